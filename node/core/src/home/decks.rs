//! Saved deck lists, and what a `DECK` argument may name.

use std::path::{Path, PathBuf};

use facedown_engine::Game;
use facedown_engine::decklist::{MAX_LIST_BYTES, fold};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::{Home, is_plain_name};
use crate::error::{Error, Explain, Result};
use crate::games::GameId;
use crate::with_game;

/// Even with every byte escaped, such a name fits any file system.
const MAX_NAME_BYTES: usize = 64;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b' ').remove(b'-').remove(b'_');
/// Ends a saved deck's file name. Windows reserves names such as `con`, so they also get a prefix.
const SUFFIX: &str = ".txt";
const PREFIX: &str = "deck-";

impl Home {
    /// The names of the saved decks, in order.
    pub fn deck_names<G: Game>(&self) -> Result<Vec<String>> {
        let folder = self.decks_folder::<G>();
        let name = |path: &PathBuf| {
            let stem = path.file_name()?.to_str()?.strip_prefix(PREFIX)?.strip_suffix(SUFFIX)?;
            Some(percent_decode_str(stem).decode_utf8().ok()?.into_owned())
        };
        Ok(self.storage.list(&folder).cannot("list", &folder)?.iter().filter_map(name).collect())
    }

    /// Saves `list` under `name`, in place of any saved deck of that name. It need not be legal.
    pub(crate) fn save_deck<G: Game>(&self, name: &str, list: &str) -> Result<()> {
        if starter::<G>(name).is_some() {
            return Err(Error::new(format!("{name:?} is a built-in deck; choose another name")));
        }
        let path = self.deck_path::<G>(name)?;
        self.storage.replace(&path, list.as_bytes()).cannot("write", &path)
    }

    /// Deletes a saved deck.
    pub(crate) fn delete_deck<G: Game>(&self, name: &str) -> Result<()> {
        let path = self.deck_path::<G>(name)?;
        self.storage.remove(&path).cannot("delete", &path)
    }

    /// The list of a built-in or saved deck. It reads no other file, whatever `name` is.
    pub fn named_deck_list<G: Game>(&self, name: &str) -> Result<Vec<u8>> {
        if let Some(list) = starter::<G>(name) {
            return Ok(list.into());
        }
        if let Some(path) = self.deck_path::<G>(name).ok().filter(|path| self.has_file(path)) {
            return self.read_list(&path);
        }
        let has_deck = |game: &GameId| {
            with_game!(*game, Other => starter::<Other>(name).is_some()
                || self.deck_path::<Other>(name).is_ok_and(|path| self.has_file(&path)))
        };
        if let Some(game) = GameId::ALL.iter().copied().find(has_deck) {
            return Err(Error::new(format!(
                "{name:?} is a deck for {} (--game {game}), not for {}",
                game.title(),
                G::TITLE
            )));
        }
        let mut names: Vec<_> = G::STARTER_DECKS.iter().map(|deck| deck.0.to_owned()).collect();
        names.extend(self.deck_names::<G>()?);
        Err(Error::new(format!(
            "there is no deck or file {name:?}; the decks for {} are {}",
            G::TITLE,
            names.join(", ")
        )))
    }

    /// The list that a `DECK` argument names: a file, or else a built-in or saved deck.
    pub fn deck_list<G: Game>(&self, deck: &Path) -> Result<Vec<u8>> {
        if self.has_file(deck) {
            self.read_list(deck)
        } else {
            self.named_deck_list::<G>(&deck.to_string_lossy())
        }
    }

    fn read_list(&self, path: &Path) -> Result<Vec<u8>> {
        self.storage.read(path, MAX_LIST_BYTES).cannot("read the deck list", path)
    }

    fn decks_folder<G: Game>(&self) -> PathBuf {
        self.folder.join("decks").join(G::ID)
    }

    fn deck_path<G: Game>(&self, name: &str) -> Result<PathBuf> {
        if !is_plain_name(name, MAX_NAME_BYTES) {
            return Err(Error::new(format!(
                "a deck's name needs 1 to {MAX_NAME_BYTES} bytes of text, without control \
                 characters"
            )));
        }
        let stem = utf8_percent_encode(name, ESCAPED);
        Ok(self.decks_folder::<G>().join(format!("{PREFIX}{stem}{SUFFIX}")))
    }
}

fn starter<G: Game>(name: &str) -> Option<&'static str> {
    G::STARTER_DECKS.iter().find(|deck| fold(deck.0) == fold(name)).map(|deck| deck.1)
}
