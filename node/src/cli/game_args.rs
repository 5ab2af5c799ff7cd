//! The `--game` and `--cards` options that several commands share.

use std::path::PathBuf;
use std::sync::Arc;

use facedown_engine::{CardSet, Game};

use crate::games::with_game;
use crate::{GameId, Result, games};

#[derive(clap::Args, Clone, Debug)]
pub(crate) struct GameArgs {
    /// The card game
    #[arg(long, value_enum, default_value = "astra")]
    pub(crate) game: GameId,
    /// A custom card set, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    pub(crate) cards: Option<PathBuf>,
}

impl GameArgs {
    /// The text of the custom set, if one is named and loads.
    pub(crate) fn custom_source(&self) -> Result<Option<String>> {
        let source = || with_game!(self.game, G => Ok(self.load_cards::<G>()?.source().to_owned()));
        self.cards.is_some().then(source).transpose()
    }

    /// The chosen card set.
    pub(crate) fn load_cards<G: Game>(&self) -> Result<Arc<G::Cards>> {
        games::load_cards::<G>(self.cards.as_deref())
    }
}
