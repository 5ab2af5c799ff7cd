//! The options by which `verify` and `join` require terms.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use facedown_core::error::Result;
use facedown_core::games::GameId;
use facedown_core::report::Requirements;

use super::GameArgs;

#[derive(clap::Args)]
#[command(next_help_heading = "Requirements")]
pub(super) struct TermsArgs {
    /// The match must be of this game
    #[arg(long, value_enum)]
    game: Option<GameId>,
    /// The match must use this card set
    #[arg(long, value_name = "FILE")]
    cards: Option<PathBuf>,
    /// The match must use a released card set
    #[arg(long, conflicts_with = "cards")]
    no_custom_cards: bool,
    /// The match must be a best of this many games
    #[arg(long, value_name = "N")]
    best_of: Option<u8>,
    /// The match must have this limit for each wait: a number of seconds, or off
    #[arg(long, value_name = "SECONDS")]
    clock: Option<Clock>,
    /// The match must have exactly this label
    #[arg(long, value_name = "TEXT")]
    label: Option<String>,
}

impl TermsArgs {
    pub(super) fn requirements(&self) -> Result<Requirements> {
        Ok(Requirements {
            game: self.game,
            cards: self.card_set()?,
            no_custom_cards: self.no_custom_cards,
            best_of: self.best_of,
            clock_seconds: self.clock.map(|clock| clock.0),
            label: self.label.clone(),
            ..Requirements::default()
        })
    }

    /// The file's text, if it is a card set for a game that the match may be of.
    fn card_set(&self) -> Result<Option<String>> {
        let games = self.game.as_ref().map_or(GameId::ALL, std::slice::from_ref);
        let load =
            |game: &GameId| GameArgs { game: *game, cards: self.cards.clone() }.custom_source();
        games
            .iter()
            .map(load)
            .reduce(|first, other| first.or_else(|error| other.or(Err(error))))
            .unwrap_or(Ok(None))
    }
}

/// The limit for each wait, as it is typed.
#[derive(Clone, Copy)]
pub(super) struct Clock(pub(super) Option<u32>);

impl FromStr for Clock {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Clock, &'static str> {
        match text {
            "off" | "0" => Ok(Clock(None)),
            _ => text
                .parse()
                .map(|seconds| Clock(Some(seconds)))
                .or(Err("give a number of seconds, or off")),
        }
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.map_or("off".into(), |seconds| seconds.to_string()))
    }
}
