//! Notes: signed statements that need no turn.

use bincode::{Decode, Encode};
use facedown_engine::Seat;

use super::codec::SeatByte;
use super::event::Anchor;
use crate::Hash;
use crate::keys::Signature;
use crate::secrets::Disclosure;

/// The longest note body, in bytes.
pub(crate) const MAX_NOTE_BYTES: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) struct Note {
    pub(crate) author: SeatByte,
    /// How many events its author held.
    pub(crate) position: u32,
    pub(crate) body: Vec<u8>,
    pub(crate) signature: Signature,
}

impl Note {
    pub(crate) fn author(&self) -> Seat {
        self.author.0
    }

    /// What its signature is over, and its name when the nodes compare notes.
    pub(crate) fn hash(&self, anchor: &Anchor) -> Hash {
        anchor.hasher("note", self.author()).bytes(&self.body).finish()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) enum NoteBody {
    Resignation,
    TimeoutClaim,
    Audit(Disclosure),
    Result {
        winner: Option<SeatByte>,
    },
    /// Only where the terms have a witness and no pairing.
    Dismissal,
}
