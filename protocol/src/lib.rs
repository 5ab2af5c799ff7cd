//! Two players, no server, no trust: the signed chain, sleeves, coins, audit and verdicts of a
//! match, for any [`facedown_engine::Game`] and without any I/O.
//!
//! A [`Session`] is one player's end of a match. Its caller carries messages between the two ends
//! and appends bytes to a file. Anyone can then [`verify`] that file.
//!
#![doc = include_str!("example.md")]
//!
//! `docs/protocol.md` in the repository specifies every byte.

mod fold;
mod follower;
mod format;
mod hash;
mod keys;
mod ledger;
mod secrets;
mod session;
mod verify;

pub use fold::{Applied, Entrant, EventKind, Match, Owed, Rehearsal};
pub use follower::Follower;
pub use format::log::{Log, LogError, MAX_LOG_BYTES};
pub use format::message::{MAX_CHAT_BYTES, MAX_MESSAGE_BYTES};
pub use format::setup::{MAX_NAME_BYTES, Offer, Player};
pub use format::terms::{Terms, TermsError, card_set};
pub use hash::Hash;
pub use keys::{Identity, KeyError, PlayerKey};
pub use ledger::{NoteKind, Update};
#[cfg(feature = "fixed-entropy")]
pub use secrets::fixed_entropy;
pub use secrets::{Secrets, SecretsError, fingerprint};
pub use session::{OpenError, PeerFault, PromptId, Refused, Session, Turn};
pub use verify::{Accusation, Checked, Ending, Replay, Signatures, Verdict, VerdictKind, verify};
