//! Two players, no server, no trust: the signed chain, sleeves, coins, audit and verdicts of a
//! match, for any [`facedown_engine::Game`] and without any I/O.
//!
//! A [`Session`] is one player's end of a match. Its caller carries messages between the two ends
//! and appends bytes to a file. Anyone can then [`verify`] that file. A [`Witness`] is a third
//! node that both players may trust with time, so that a loser who leaves still loses.
//!
#![doc = include_str!("example.md")]
//!
//! `docs/protocol.md` in the repository specifies every byte.

mod clocks;
mod fold;
mod follower;
mod format;
mod hash;
mod keys;
mod ledger;
mod link;
mod secrets;
mod session;
#[doc(hidden)]
pub mod tournament;
mod verify;
mod witness;

pub use clocks::Clocks;
pub use fold::{Applied, Entrant, EventKind, Match, Owed, Rehearsal, TakeBack};
pub use follower::Follower;
pub use format::log::{Log, LogError, MAX_LOG_BYTES};
pub use format::message::{MAX_CHAT_BYTES, MAX_MESSAGE_BYTES};
pub use format::options::{Label, MAX_LABEL_BYTES, Options, Pairing, TimeBank};
pub use format::setup::{MAX_NAME_BYTES, Offer, Player};
pub use format::terms::{Terms, TermsError, card_set};
pub use format::testimony::{Closing, Ground};
pub use hash::Hash;
pub use keys::{Identity, KeyError, PlayerKey};
pub use ledger::{NoteKind, Update};
#[cfg(feature = "fixed-entropy")]
pub use secrets::fixed_entropy;
pub use secrets::{Secrets, SecretsError, fingerprint};
pub use session::{OpenError, PeerFault, PromptId, Refused, Session, Turn};
pub use verify::{Accusation, Checked, Ending, Replay, Signatures, Verdict, VerdictKind, verify};
pub use witness::{HEARTBEAT, Witness};
