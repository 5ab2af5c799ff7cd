//! The `--game` and `--cards` options that several commands share.

use std::path::PathBuf;
use std::sync::Arc;

use facedown_core::error::{Explain, Result};
use facedown_core::games::{GameId, newest_cards};
use facedown_core::set_file::load_cards;
use facedown_core::with_game;
use facedown_engine::{CardSet, CardSetError, Game, MAX_CARD_SET_BYTES, set_file};

use crate::files;

#[derive(clap::Args, Clone, Debug)]
pub(crate) struct GameArgs {
    /// The card game
    #[arg(long, value_enum, default_value = "astra")]
    pub(crate) game: GameId,
    /// A custom card set or an overlay, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    pub(crate) cards: Option<PathBuf>,
}

impl GameArgs {
    /// The whole text of the custom set, if one is named and loads.
    pub(crate) fn custom_source(&self) -> Result<Option<String>> {
        let source = || with_game!(self.game, G => Ok(self.load_cards::<G>()?.source().to_owned()));
        self.cards.is_some().then(source).transpose()
    }

    /// The chosen card set.
    pub(crate) fn load_cards<G: Game>(&self) -> Result<Arc<G::Cards>> {
        Ok(self.load::<G>()?.0)
    }

    /// The chosen card set, with a warning for whatever in it can never work.
    pub(super) fn vet_cards<G: Game>(&self) -> Result<(Arc<G::Cards>, Vec<CardSetError>)> {
        let (cards, text) = self.load::<G>()?;
        let warnings = set_file::warnings::<G>(&text, &cards);
        Ok((cards, warnings))
    }

    fn load<G: Game>(&self) -> Result<(Arc<G::Cards>, String)> {
        let Some(path) = &self.cards else { return Ok((newest_cards::<G>(), String::new())) };
        let source =
            files::read_text(path, MAX_CARD_SET_BYTES).cannot("read the card set", path)?;
        let cards = load_cards::<G>(&source, |game| format!("use --game {game}"));
        Ok((cards.explain(path.display())?, source))
    }
}
