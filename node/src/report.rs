//! A log's verdict, as commands print it and screens show it.

use std::path::PathBuf;

use facedown_engine::Seat;
use serde::Serialize;

use crate::GameId;

/// What checking a log found. Pairs hold the host's value, then the guest's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename = "verdict")]
#[non_exhaustive]
pub struct Report {
    /// `cheated`, `damaged`, `incompatible`, `unfinished`, `unaudited`, `unsigned` or `verified`.
    pub verdict: &'static str,
    /// The match id in hex, if the log gets that far.
    #[serde(rename = "match")]
    pub id: Option<String>,
    /// The card game, if it is one that this version knows.
    pub game: Option<GameId>,
    /// Whose win stands.
    pub winner: Option<Seat>,
    /// Who cheated.
    pub culprits: Vec<Seat>,
    /// The first event in which they did.
    pub offence: Option<u32>,
    /// The verdict in plain words.
    pub reason: String,
    /// What was checked, a phrase each.
    pub checked: Vec<String>,
    /// The names of those seated, which prove nothing.
    pub names: Vec<String>,
    /// Their keys in hex.
    pub keys: Vec<String>,
    /// The fingerprint of each deck that was opened.
    pub decks: [Option<String>; 2],
    /// Games won.
    pub wins: [u8; 2],
    /// How many events the chain holds.
    pub events: u32,
    /// The hash of the last one in hex.
    pub head: Option<String>,
    /// The log's file, if it has one.
    pub log: Option<PathBuf>,
}

/// Checks the bytes of one log, of any game.
pub fn verify_log(_bytes: &[u8]) -> Report {
    unimplemented!()
}
