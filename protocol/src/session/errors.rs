//! What a session refuses, from its caller, its files and its peer.

use facedown_engine::DeckProblem;

use crate::{LogError, MAX_NAME_BYTES, PlayerKey, TermsError};

/// Why a match cannot be started, resumed, replayed or followed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// The log cannot be trusted, so nothing may be signed on top of it.
    #[error(transparent)]
    Log(#[from] LogError),
    /// This build cannot play under the terms.
    #[error(transparent)]
    Terms(#[from] TermsError),
    /// The player's deck is illegal.
    #[error("the deck is illegal: {}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("; "))]
    Deck(Vec<DeckProblem>),
    /// The player's name is not allowed.
    #[error("a name may be at most {MAX_NAME_BYTES} bytes, with no control characters")]
    Name,
    /// The key and secrets belong to neither player of the log, or to another card set.
    #[error("the key or the secrets do not belong to this match")]
    NotOurs,
    /// The log stops before anybody has accepted.
    #[error("the log ends before the offer was accepted")]
    NotAccepted,
    /// The offer is for another key.
    #[error("the match is offered to another player ({0:.16})")]
    OtherOpponent(PlayerKey),
    /// The offer names this witness, whom the guest has not chosen to trust.
    #[error("the match has a witness ({0:.16}) that you have not chosen to trust")]
    UntrustedWitness(PlayerKey),
}

/// A message that was dropped, in whole or from some point on. It proves nothing against anyone,
/// and the session stays usable.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PeerFault {
    /// It is in a later format.
    #[error(
        "the other node speaks protocol version {0}, from a newer facedown; update to play them"
    )]
    Newer(u8),
    /// The sender is not the opponent, or the offer has gone to another acceptance.
    #[error("the seat at this match is already taken")]
    SeatTaken,
    /// The opponent's chain is not ours.
    #[error("the other node's log differs from ours; one may be a restored backup or a copy")]
    Diverged,
    /// It does not decode, or is not validly signed.
    #[error("the other node sent something unusable: {0}")]
    Junk(String),
    /// It came on the witness's link, from another key.
    #[error("the other node is not this match's witness")]
    NotWitness,
    /// It accepts an offer whose host is not linked to the witness. It may be sent again.
    #[error("the host is not connected to the witness")]
    HostAway,
}

impl PeerFault {
    pub(crate) fn junk(why: impl Into<String>) -> PeerFault {
        PeerFault::Junk(why.into())
    }
}

/// Why the player's own request changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refused {
    /// It answers a prompt that is no longer open.
    #[error("that question has already been answered")]
    Stale,
    /// The rules or the state of the match forbid it.
    #[error("{0}")]
    NotAllowed(String),
}

impl Refused {
    pub(super) fn unless(allowed: bool, why: &str) -> Result<(), Refused> {
        allowed.then_some(()).ok_or_else(|| Refused::NotAllowed(why.to_owned()))
    }
}
