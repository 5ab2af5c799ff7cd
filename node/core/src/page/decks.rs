//! What the deck builder loads, lists and saves.

use std::sync::PoisonError;

use facedown_engine::decode_text;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::cards::{Faces, Reading, Set};
use super::{Page, SetFile};
use crate::error::{Explain, Result};
use crate::games::GameId;
use crate::home::{NamedDeck, split_set_mark, with_set_mark};
use crate::with_game;

#[derive(Serialize)]
pub(super) struct Listed {
    name: String,
    built_in: bool,
    /// The id of the custom set that it was saved for.
    set: Option<String>,
    /// Differs after any change to the list.
    revision: String,
    #[serde(flatten)]
    reading: Reading,
}

/// What the builder holds: cards, or a list as it was typed while some of it cannot be read.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Content {
    Cards(Faces),
    Text(String),
}

#[derive(Deserialize)]
pub(super) struct Saving {
    name: String,
    content: Content,
    /// The revision that the player knows to be under that name, if any.
    over: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Saved {
    Revision(String),
    /// Nothing was saved, since the player has not seen this deck.
    InTheWay(Box<Listed>),
}

impl Content {
    pub(super) fn into_list(self, set: &Set) -> Result<String> {
        match self {
            Content::Cards(deck) => Ok(set.cards.check(&deck)?.text),
            Content::Text(text) => Ok(text),
        }
    }
}

impl Page {
    /// Loads and keeps a card set's file, and gives the set's id.
    pub(super) fn load_set(
        &self,
        game: GameId,
        name: Option<String>,
        file: &[u8],
    ) -> Result<String> {
        let source = decode_text(file).explain("that is no card set")?;
        self.sets.bring(&SetFile { game, source, name })
    }

    pub(super) fn set_warnings(&self, set: &str, file: &[u8]) -> Result<Vec<String>> {
        let text = decode_text(file).explain("that is no card set")?;
        Ok(self.sets.get(set)?.cards.warnings(&text))
    }

    pub(super) fn catalog(&self, set: &str) -> Result<Value> {
        let set = self.sets.get(set)?;
        let mut catalog = set.cards.catalog();
        catalog["id"] = json!(set.id);
        catalog["custom"] = json!(set.custom);
        Ok(catalog)
    }

    /// The game's built-in decks, then its saved ones, each read with the cards of `set`.
    pub(super) fn decks(&self, set: &str) -> Result<Vec<Listed>> {
        let set = self.sets.get(set)?;
        let decks = with_game!(set.game, G => self.node.home().decks::<G>());
        Ok(decks.all.into_iter().map(|deck| listed(&set, deck)).collect())
    }

    /// Saves over whatever has the name.
    pub(super) fn save_deck(&self, set: &str, name: &str, deck: &Faces) -> Result<()> {
        let set = self.sets.get(set)?;
        self.write_deck(&set, name, &set.cards.check(deck)?.text).map(drop)
    }

    /// Saves over nothing but the revision that the request names.
    pub(super) fn save_over(&self, set: &str, saving: Saving) -> Result<Saved> {
        let (set, Saving { name, content, over }) = (self.sets.get(set)?, saving);
        let list = content.into_list(&set)?;
        let _saving = self.saving.lock().unwrap_or_else(PoisonError::into_inner);
        let namesake = with_game!(set.game, G => self.node.home().namesake::<G>(&name));
        match namesake.map(|deck| listed(&set, deck)) {
            Some(deck) if Some(&deck.revision) != over.as_ref() => Ok(Saved::InTheWay(deck.into())),
            Some(_) => {
                // It may be spelt in another case.
                with_game!(set.game, G => self.node.home().rename_deck::<G>(&name, &name))?;
                self.write_deck(&set, &name, &list).map(Saved::Revision)
            }
            None => self.write_deck(&set, &name, &list).map(Saved::Revision),
        }
    }

    pub(super) fn rename_deck(&self, set: &str, from: &str, to: &str) -> Result<()> {
        let _saving = self.saving.lock().unwrap_or_else(PoisonError::into_inner);
        with_game!(self.sets.get(set)?.game, G => self.node.home().rename_deck::<G>(from, to))
    }

    pub(super) fn delete_deck(&self, set: &str, name: &str) -> Result<()> {
        with_game!(self.sets.get(set)?.game, G => self.node.home().delete_deck::<G>(name))
    }

    /// Gives the new revision. The set is kept too, or the deck could not be opened again.
    fn write_deck(&self, set: &Set, name: &str, list: &str) -> Result<String> {
        let list = with_set_mark(list, set.custom.then_some(&set.id));
        self.sets.keep(set, None)?;
        with_game!(set.game, G => self.node.home().save_deck::<G>(name, &list))?;
        Ok(revision(list.as_bytes()))
    }
}

/// A deck that cannot be read is listed with the cause.
fn listed(set: &Set, NamedDeck { name, built_in, list }: NamedDeck) -> Listed {
    let bytes = list.as_deref().unwrap_or_default();
    let text = decode_text(bytes).unwrap_or_default();
    Listed {
        name,
        built_in,
        set: split_set_mark(&text).1.map(str::to_owned),
        revision: revision(bytes),
        reading: list.as_ref().map_or_else(Reading::failed, |list| set.cards.read(list)),
    }
}

fn revision(list: &[u8]) -> String {
    hex::encode(Sha256::digest(list))
}
