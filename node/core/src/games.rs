//! The games that a node plays. Nothing else in it names one.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use facedown_engine::Game;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// One of the games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum GameId {
    /// Echoes of Astra
    #[default]
    Astra,
    /// Legions of Will
    Legions,
}

/// `with_game!(id, G => body)` runs `body` with the type `G` standing for that game's rules.
#[macro_export]
macro_rules! with_game {
    ($id:expr, $game:ident => $body:expr) => {
        match $id {
            $crate::games::GameId::Astra => {
                type $game = facedown_engine::astra::Astra;
                $body
            }
            $crate::games::GameId::Legions => {
                type $game = facedown_engine::legions::Legions;
                $body
            }
            // `GameId` is open to new games, so other crates need this arm.
            #[allow(unreachable_patterns)]
            _ => unreachable!("every game is listed above"),
        }
    };
}

impl GameId {
    /// Every game.
    pub const ALL: &'static [GameId] = &[GameId::Astra, GameId::Legions];

    /// Its name in commands and logs.
    pub fn id(self) -> &'static str {
        with_game!(self, G => G::ID)
    }

    /// Its name for people.
    pub fn title(self) -> &'static str {
        with_game!(self, G => G::TITLE)
    }

    /// The script of its guided game.
    pub(crate) fn lesson(self) -> &'static str {
        match self {
            GameId::Astra => include_str!("../lessons/astra.ron"),
            GameId::Legions => include_str!("../lessons/legions.ron"),
        }
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}

impl FromStr for GameId {
    type Err = Error;

    fn from_str(id: &str) -> Result<GameId> {
        GameId::ALL.iter().copied().find(|game| game.id() == id).ok_or_else(|| {
            Error::new(format!("this version of facedown has no game {id:?}; a newer one may"))
        })
    }
}

/// The card set that new matches use.
pub fn newest_cards<G: Game>() -> Arc<G::Cards> {
    G::released_sets().last().expect("every game ships a card set").clone()
}
