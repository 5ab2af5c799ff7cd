//! Testimony: what a witness signs about a match.

use bincode::{Decode, Encode};
use facedown_engine::{Outcome, Seat};
use serde::Serialize;

use super::Format;
use super::codec::{self, SeatByte};
use crate::hash::Hasher;
use crate::keys::Signature;
use crate::{Hash, Identity};

/// It is signed over the match id and no head, so that any of the match's logs can hold it.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) struct Testimony {
    pub(crate) body: TestimonyBody,
    pub(crate) signature: Signature,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) enum TestimonyBody {
    /// The witness keeps this match, and no other from its offer.
    Start,
    Closing {
        position: u32,
        head: Hash,
        winner: Option<SeatByte>,
        ground: WireGround,
    },
    /// The seat's private audit, signed at that position and head, is sound.
    Voucher {
        seat: SeatByte,
        position: u32,
        head: Hash,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) enum WireGround {
    Ended,
    Offence,
    Forfeit,
}

/// Why a witness closed a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ground {
    /// Its events or a resignation ended it.
    Ended,
    /// The loser committed an offence.
    Offence,
    /// The loser's time ran out, and the winner claimed it.
    Forfeit,
}

/// A witness's word on how a match ended. It is no result until a log bears it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Closing {
    /// How many events the witness's chain held.
    pub position: u32,
    /// The hash that covers them.
    pub head: Hash,
    /// How the match ended.
    pub outcome: Outcome,
    /// Why.
    pub ground: Ground,
}

impl TestimonyBody {
    /// What its signature is over, and its name when nodes compare what they hold.
    pub(crate) fn hash(&self, match_id: &Hash) -> Hash {
        Hasher::of(Format::Two, "testimony").hash(match_id).bytes(&codec::encode(self)).finish()
    }

    pub(crate) fn sign(self, identity: &Identity, match_id: &Hash) -> Testimony {
        Testimony { body: self, signature: identity.sign(&self.hash(match_id)) }
    }

    pub(crate) fn closing(self) -> Option<Closing> {
        let TestimonyBody::Closing { position, head, winner, ground } = self else { return None };
        let outcome = winner.map_or(Outcome::Drawn, |seat| Outcome::Won(seat.0));
        let ground = match ground {
            WireGround::Ended => Ground::Ended,
            WireGround::Offence => Ground::Offence,
            WireGround::Forfeit => Ground::Forfeit,
        };
        Some(Closing { position, head, outcome, ground })
    }
}

impl Closing {
    /// Whom it says has won by forfeit.
    pub(crate) fn claimant(&self) -> Option<Seat> {
        self.outcome.winner().filter(|_| self.ground == Ground::Forfeit)
    }
}
