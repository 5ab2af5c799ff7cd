//! What an organiser fixes before anyone enters.

use bincode::{Decode, Encode};
use facedown_engine::Face;

use crate::format::setup::is_valid_name;
use crate::format::terms::MAX_CLOCK_SECONDS;
use crate::{Hash, Options, PlayerKey, Terms};

pub const MAX_PLAYERS: u16 = 1024;
pub const MAX_ROUND_ROBIN_PLAYERS: u16 = 64;
pub const MAX_SWISS_ROUNDS: u8 = 16;
const MAX_BANNED: usize = 1024;

/// A tournament's first record.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Rules {
    /// It signs every record, and is every match's witness.
    pub organiser: PlayerKey,
    /// It keeps two tournaments with the same rules apart.
    pub nonce: Hash,
    /// As long as a player's name may be.
    pub title: String,
    /// By the organiser's word, in seconds since 1970.
    pub date: u64,
    /// Every match's, but for the options that name its table. It may have a time bank.
    pub terms: Terms,
    /// The faces that no list may hold, ascending.
    pub banned: Vec<u16>,
    pub structure: Structure,
    pub max_players: u16,
    /// Whether the lists stay secret until the end.
    pub has_closed_lists: bool,
    /// How long a player has to check in, to offer or accept a match, and to audit one.
    pub show_up_seconds: u32,
    /// How long a round may last.
    pub round_seconds: Option<u32>,
}

/// Who plays whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Structure {
    Swiss {
        /// Without a number, as many as leave at most one player unbeaten.
        rounds: Option<u8>,
        /// How many of the best then play on by elimination.
        top: Option<u16>,
    },
    Elimination,
    RoundRobin,
}

impl Rules {
    pub fn is_banned(&self, face: Face) -> bool {
        self.banned.binary_search(&face.index()).is_ok()
    }

    /// All that can be checked without knowing the game.
    pub(super) fn check(&self) -> Result<(), String> {
        let most = match self.structure {
            Structure::RoundRobin => MAX_ROUND_ROBIN_PLAYERS,
            _ => MAX_PLAYERS,
        };
        let (rounds, top) = match self.structure {
            Structure::Swiss { rounds, top } => (rounds, top),
            _ => (None, None),
        };
        let mut plain = Options::default();
        plain.time_bank = self.terms.options.time_bank;
        let is_time = |seconds: u32| (1..=MAX_CLOCK_SECONDS).contains(&seconds);
        Err(if !is_valid_name(&self.title) {
            format!("a title may be at most {} bytes, on one line", crate::MAX_NAME_BYTES)
        } else if !(2..=most).contains(&self.max_players) {
            format!("this kind of tournament takes 2 to {most} players")
        } else if rounds.is_some_and(|rounds| !(1..=MAX_SWISS_ROUNDS).contains(&rounds)) {
            format!("a Swiss tournament has 1 to {MAX_SWISS_ROUNDS} rounds")
        } else if top.is_some_and(|top| !(2..=self.max_players).contains(&top)) {
            format!("the top cut takes 2 to {} players", self.max_players)
        } else if self.banned.len() > MAX_BANNED || !self.banned.is_sorted_by(|a, b| a < b) {
            format!("at most {MAX_BANNED} cards can be banned, each once and in order")
        } else if !is_time(self.show_up_seconds) || !self.round_seconds.is_none_or(is_time) {
            format!("a deadline is 1 to {MAX_CLOCK_SECONDS} seconds")
        } else if self.terms.clock_seconds.is_none() && plain.time_bank.is_none() {
            "a tournament needs a clock or a time bank".into()
        } else if self.terms.options != plain {
            "a tournament's terms may have no option but a time bank".into()
        } else {
            return Ok(());
        })
    }
}
