//! A match's terms, as commands print them and screens show them.

use std::fmt;

use facedown_protocol::Terms;
use serde::{Deserialize, Serialize};

use crate::games::GameId;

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
}

impl MatchTerms {
    pub(crate) fn new(game: GameId, terms: &Terms) -> MatchTerms {
        MatchTerms {
            game,
            best_of: terms.best_of,
            clock_seconds: terms.clock_seconds,
            spectators: terms.spectators,
            custom_cards: terms.custom_cards.is_some(),
            card_set: terms.card_set.to_string(),
        }
    }
}

/// Such as "Echoes of Astra, best of 3, 300 s for each move".
impl fmt::Display for MatchTerms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let clock = clock_in_words(self.clock_seconds);
        write!(f, "{}, best of {}, {clock}", self.game.title(), self.best_of)?;
        if self.spectators {
            f.write_str(", open to spectators")?;
        }
        if self.custom_cards {
            write!(f, ", a custom card set ({:.16})", self.card_set)?;
        }
        Ok(())
    }
}

pub(super) fn clock_in_words(seconds: Option<u32>) -> String {
    seconds.map_or("no clock".into(), |limit| format!("{limit} s for each move"))
}
