//! A match's terms, as commands print them and screens show them.

use std::fmt;

use facedown_protocol::Terms;
use serde::{Deserialize, Serialize};

use crate::games::GameId;
use crate::text::quoted;

/// The terms of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MatchTerms {
    /// The card game.
    pub game: GameId,
    /// The most games.
    pub best_of: u8,
    /// The limit for each wait, if there is one.
    pub clock_seconds: Option<u32>,
    /// Whether others may watch.
    pub spectators: bool,
    /// Whether the card set is the host's own instead of a released one.
    pub custom_cards: bool,
    /// The card set's hash in hex.
    pub card_set: String,
    /// What the players say that the match is. It proves nothing more.
    pub label: Option<String>,
    /// When the host says that they wrote the label, in seconds since 1970.
    pub label_date: Option<u64>,
    /// The one key that could accept, in hex.
    pub opponent: Option<String>,
    /// Each player's time for the whole match.
    pub bank_seconds: Option<u32>,
    /// What each play adds to its author's bank.
    #[serde(default)]
    pub increment_seconds: u32,
    /// Whether the players may agree to undo plays.
    #[serde(default)]
    pub take_backs: bool,
    /// The key of the node that keeps the time, in hex.
    pub witness: Option<String>,
    /// Whether audits go to the witness alone.
    #[serde(default)]
    pub private_audit: bool,
    /// The id of the tournament that paired it, in hex.
    pub tournament: Option<String>,
}

impl MatchTerms {
    pub(crate) fn new(game: GameId, terms: &Terms) -> MatchTerms {
        let options = &terms.options;
        MatchTerms {
            game,
            best_of: terms.best_of,
            clock_seconds: terms.clock_seconds,
            spectators: terms.spectators,
            custom_cards: terms.custom_cards.is_some(),
            card_set: terms.card_set.to_string(),
            label: options.label.as_ref().map(|label| label.text.clone()),
            label_date: options.label.as_ref().map(|label| label.date),
            opponent: options.opponent.map(|key| key.to_string()),
            bank_seconds: options.time_bank.map(|bank| bank.seconds),
            increment_seconds: options.time_bank.map_or(0, |bank| bank.increment_seconds),
            take_backs: options.take_backs,
            witness: options.witness.map(|key| key.to_string()),
            private_audit: options.private_audit,
            tournament: options.pairing.map(|pairing| pairing.tournament.to_string()),
        }
    }
}

/// Such as "Echoes of Astra, best of 3, 300 s for each move".
impl fmt::Display for MatchTerms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let clock = match (self.clock_seconds, self.bank_seconds) {
            (None, Some(_)) => "no limit for one move".into(),
            (limit, _) => clock_in_words(limit),
        };
        write!(f, "{}, best of {}, {clock}", self.game.title(), self.best_of)?;
        if let Some(seconds) = self.bank_seconds {
            write!(f, ", a bank of {seconds} s each")?;
        }
        if self.increment_seconds > 0 {
            write!(f, " and {} s more for each play", self.increment_seconds)?;
        }
        if self.take_backs {
            f.write_str(", take-backs")?;
        }
        if let Some(key) = &self.witness {
            write!(f, ", timed by the witness {key:.12}")?;
        }
        if self.private_audit {
            f.write_str(", private audits")?;
        }
        if let Some(key) = &self.opponent {
            write!(f, ", offered to {key:.12} alone")?;
        }
        if self.spectators {
            f.write_str(", open to spectators")?;
        }
        if self.custom_cards {
            write!(f, ", a custom card set ({:.16})", self.card_set)?;
        }
        if let Some(label) = &self.label {
            write!(f, ", labelled {}", quoted(label))?;
        }
        Ok(())
    }
}

pub(super) fn clock_in_words(seconds: Option<u32>) -> String {
    seconds.map_or("no clock".into(), |limit| format!("{limit} s for each move"))
}
