//! What the deck builder loads, lists and saves.

use facedown_engine::{Game, decode_text};
use serde::Serialize;
use serde_json::{Value, json};

use super::Page;
use super::sets::{Faces, Reading, Set};
use crate::error::{Explain, Result};
use crate::games::GameId;
use crate::home::{Home, NamedDeck};
use crate::with_game;

#[derive(Serialize)]
pub(super) struct Listed {
    name: String,
    built_in: bool,
    #[serde(flatten)]
    reading: Reading,
}

impl Page {
    /// Loads a card set's file, and gives the set's id.
    pub(super) fn load_set(&self, game: GameId, file: &[u8]) -> Result<String> {
        let source = decode_text(file).explain("that is no card set")?;
        Ok(self.sets.load(game, &source)?.id.clone())
    }

    pub(super) fn catalog(&self, set: &str) -> Result<Value> {
        let set = self.sets.get(set)?;
        let mut catalog = set.cards.catalog();
        catalog["id"] = json!(set.id);
        Ok(catalog)
    }

    pub(super) fn decks(&self, set: &str) -> Result<Vec<Listed>> {
        let set = self.sets.get(set)?;
        Ok(with_game!(set.game, G => list::<G>(self.node.home(), &set)))
    }

    pub(super) fn save_deck(&self, set: &str, name: &str, deck: &Faces) -> Result<()> {
        let set = self.sets.get(set)?;
        let list = set.cards.check(deck)?.text;
        with_game!(set.game, G => self.node.home().save_deck::<G>(name, &list))
    }

    pub(super) fn delete_deck(&self, set: &str, name: &str) -> Result<()> {
        with_game!(self.sets.get(set)?.game, G => self.node.home().delete_deck::<G>(name))
    }
}

/// The built-in decks, then the saved ones. One that cannot be read is listed with the cause.
fn list<G: Game>(home: &Home, set: &Set) -> Vec<Listed> {
    let listed = home.decks::<G>().all.into_iter().map(|NamedDeck { name, built_in, list }| {
        let reading =
            list.map_or_else(|error| Reading::failed(&error), |list| set.cards.read(&list));
        Listed { name, built_in, reading }
    });
    listed.collect()
}
