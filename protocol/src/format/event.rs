//! Events: the links of the chain.

use bincode::{Decode, Encode};
use facedown_engine::{Seat, Slot};

use super::Format;
use super::codec::SeatByte;
use crate::hash::Hasher;
use crate::keys::Signature;
use crate::{EventKind, Hash};

/// The longest event or note body, in bytes.
pub(crate) const MAX_BODY_BYTES: usize = 512 << 10;

pub(crate) type Salt = [u8; 16];
pub(crate) type StateDigest = [u8; 16];

/// The body stays as bytes, so that one that does not decode can still be held against its author.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) struct Event {
    pub(crate) author: SeatByte,
    pub(crate) body: Vec<u8>,
    pub(crate) digest: StateDigest,
    pub(crate) signature: Signature,
}

/// A point in a match's chain: what is signed but not stored.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Anchor {
    pub(crate) format: Format,
    pub(crate) match_id: Hash,
    /// How many events come before it.
    pub(crate) position: u32,
    pub(crate) head: Hash,
}

impl Anchor {
    #[inline(always)]
    pub(crate) fn hasher(&self, tag: &str, author: Seat) -> Hasher {
        let hasher = Hasher::of(self.format, tag).hash(&self.match_id);
        hasher.seat(author).u32(self.position).hash(&self.head)
    }

    /// What a seat signs here to ask that the play at `target` be taken back.
    pub(crate) fn request_hash(&self, seat: Seat, target: u32) -> Hash {
        self.hasher("take-back-request", seat).u32(target).finish()
    }

    /// What the other seat signs to grant that.
    pub(crate) fn consent_hash(&self, seat: Seat, target: u32) -> Hash {
        self.hasher("take-back-consent", seat).u32(target).finish()
    }
}

impl Event {
    pub(crate) fn author(&self) -> Seat {
        self.author.0
    }

    /// What its signature is over.
    pub(crate) fn hash(&self, anchor: &Anchor) -> Hash {
        anchor.hasher("event", self.author()).bytes(&self.digest).bytes(&self.body).finish()
    }

    /// The chain's head once it is appended.
    pub(crate) fn link(&self, anchor: &Anchor) -> Hash {
        Hasher::of(anchor.format, "link").hash(&self.hash(anchor)).bytes(&self.signature).finish()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) enum Body {
    Layout(Layout),
    Share {
        share: Hash,
        next: Hash,
    },
    Play(Vec<Step>),
    Concede,
    OfferDraw,
    AcceptDraw,
    /// Only where the terms allow take-backs.
    TakeBack {
        target: u32,
        request: Box<Signature>,
        consent: Box<Signature>,
    },
}

impl Body {
    pub(crate) fn kind(&self) -> EventKind {
        match self {
            Body::Layout(_) => EventKind::Layout,
            Body::Share { .. } => EventKind::Share,
            Body::Play(_) => EventKind::Play,
            Body::Concede => EventKind::Concede,
            Body::OfferDraw => EventKind::OfferDraw,
            Body::AcceptDraw => EventKind::AcceptDraw,
            Body::TakeBack { .. } => EventKind::TakeBack,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) struct Layout {
    pub(crate) sleeves: Vec<Hash>,
    /// The cards left out of this game, encrypted.
    pub(crate) sideboard: Vec<u8>,
}

/// Steps name their slots, so that sleeves can be checked without the game's rules.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) enum Step {
    Decide(u32),
    Open(Vec<Opening>),
    Resleeve(Vec<(Slot, Hash)>),
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) struct Opening {
    pub(crate) slot: Slot,
    /// From the outside in: which of the re-sleeved sleeves is inside, and the salt.
    pub(crate) layers: Vec<(u8, Salt)>,
    /// Absent where peeling stops at a card that was shown before.
    pub(crate) salt: Option<Salt>,
    pub(crate) face: u16,
}

/// A validly signed event that cannot join the chain.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) struct Evidence {
    pub(crate) position: u32,
    pub(crate) event: Event,
}
