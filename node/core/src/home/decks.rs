//! Saved deck lists, and what a `DECK` argument may name.

use std::path::{Path, PathBuf};

use facedown_engine::decklist::{MAX_LIST_BYTES, fold};
use facedown_engine::{Game, decode_text};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::Home;
use super::broken::Fault;
use super::names::{check_name, is_same_name};
use crate::error::{Error, Explain, Result};
use crate::games::GameId;
use crate::with_game;

/// Even with every byte escaped, such a name fits any file system.
pub(super) const MAX_NAME_BYTES: usize = 64;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b' ').remove(b'-').remove(b'_');
/// Ends a saved deck's file name. Windows reserves names such as `con`, so they also get a prefix.
const SUFFIX: &str = ".txt";
const PREFIX: &str = "deck-";

/// A built-in or saved deck.
pub struct NamedDeck {
    /// What `--deck` and the lobby call it.
    pub name: String,
    /// Whether it comes with the game.
    pub built_in: bool,
    /// Its list, or why its file gives none.
    pub list: Result<Vec<u8>>,
}

/// One game's decks: the built-in ones, then the saved ones in order.
pub struct Decks {
    /// The decks, broken ones included.
    pub all: Vec<NamedDeck>,
    /// A sentence for each broken file.
    pub warnings: Vec<String>,
}

impl Home {
    /// Every deck for this game.
    pub fn decks<G: Game>(&self) -> Decks {
        let built_in = |(name, list): &(&str, &str)| NamedDeck {
            name: name.to_string(),
            built_in: true,
            list: Ok(list.as_bytes().into()),
        };
        let (mut all, mut warnings): (Vec<_>, _) =
            (G::STARTER_DECKS.iter().map(built_in).collect(), Vec::new());
        let files = self.deck_files::<G>().unwrap_or_else(|error| {
            warnings.push(format!("{error}. No saved deck for {} can be played.", G::TITLE));
            Vec::new()
        });
        for (name, path) in files {
            let list = if self.is_deck_file::<G>(&name, &path) {
                self.read_saved_list(&path)
            } else {
                Err(Fault::Garbled(Error::new(format!(
                    "{} has a name that no saved deck can have; drop it on the deck builder",
                    path.display()
                ))))
            };
            let list = list.map_err(Error::from);
            warnings.extend(
                list.as_ref().err().map(|error| format!("{error}. That deck is not used.")),
            );
            all.push(NamedDeck { name, built_in: false, list });
        }
        Decks { all, warnings }
    }

    fn deck_files<G: Game>(&self) -> Result<Vec<(String, PathBuf)>> {
        let folder = self.decks_folder::<G>();
        let named = |path: PathBuf| {
            let stem = path.file_name()?.to_str()?.strip_prefix(PREFIX)?.strip_suffix(SUFFIX)?;
            Some((percent_decode_str(stem).decode_utf8().ok()?.into_owned(), path))
        };
        let paths = self.storage.list(&folder).cannot("list", &folder)?;
        Ok(paths.into_iter().filter_map(named).collect())
    }

    /// The name and file of the saved deck that is called `name`, in whatever case. A home from
    /// the first release may have several, so the very name comes first.
    pub(super) fn saved_deck<G: Game>(&self, name: &str) -> Option<(String, PathBuf)> {
        let mut namesakes = self.deck_files::<G>().ok()?;
        namesakes.retain(|(saved, file)| {
            is_same_name(saved, name) && self.is_deck_file::<G>(saved, file)
        });
        namesakes.into_iter().min_by_key(|(saved, _)| saved != name)
    }

    /// That deck's file, or where it would be.
    pub(super) fn deck_file<G: Game>(&self, name: &str) -> Result<PathBuf> {
        let path = self.deck_path::<G>(name)?;
        let namesake = if self.has_file(&path) { None } else { self.saved_deck::<G>(name) };
        Ok(namesake.map_or(path, |(_, file)| file))
    }

    /// The saved deck that saving under `name` would replace.
    pub(crate) fn namesake<G: Game>(&self, name: &str) -> Option<NamedDeck> {
        let (name, file) = self.saved_deck::<G>(name)?;
        Some(NamedDeck {
            name,
            built_in: false,
            list: self.read_saved_list(&file).map_err(Error::from),
        })
    }

    fn is_deck_file<G: Game>(&self, name: &str, file: &Path) -> bool {
        self.deck_path::<G>(name).is_ok_and(|own| self.storage.is_same_file(&own, file))
    }

    /// The list of a built-in or saved deck. It reads no other file, whatever `name` is.
    pub fn named_deck_list<G: Game>(&self, name: &str) -> Result<Vec<u8>> {
        if let Some(list) = starter::<G>(name) {
            return Ok(list.into());
        }
        if let Some(path) = self.deck_file::<G>(name).ok().filter(|path| self.has_file(path)) {
            return self.read_list(&path);
        }
        let has_deck = |game: &GameId| {
            with_game!(*game, Other => starter::<Other>(name).is_some()
                || self.deck_file::<Other>(name).is_ok_and(|path| self.has_file(&path)))
        };
        if let Some(game) = GameId::ALL.iter().copied().find(has_deck) {
            return Err(Error::new(format!(
                "{name:?} is a deck for {} (--game {game}), not for {}",
                game.title(),
                G::TITLE
            )));
        }
        let mut names: Vec<_> = G::STARTER_DECKS.iter().map(|deck| deck.0.to_owned()).collect();
        names.extend(self.deck_files::<G>().into_iter().flatten().map(|(name, _)| name));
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

    pub(super) fn read_list(&self, path: &Path) -> Result<Vec<u8>> {
        self.storage.read(path, MAX_LIST_BYTES).cannot("read the deck list", path)
    }

    pub(super) fn read_saved_list(&self, path: &Path) -> Result<Vec<u8>, Fault> {
        let list = self.read_list(path).map_err(Fault::Unreadable)?;
        decode_text(&list).cannot("read the deck list", path).map_err(Fault::Garbled)?;
        Ok(list)
    }

    fn decks_folder<G: Game>(&self) -> PathBuf {
        self.folder.join("decks").join(G::ID)
    }

    pub(super) fn deck_path<G: Game>(&self, name: &str) -> Result<PathBuf> {
        check_deck_name(name)?;
        let stem = utf8_percent_encode(name, ESCAPED);
        Ok(self.decks_folder::<G>().join(format!("{PREFIX}{stem}{SUFFIX}")))
    }
}

pub(super) fn check_deck_name(name: &str) -> Result<()> {
    check_name("a deck's name", name, MAX_NAME_BYTES)
}

pub(super) fn starter<G: Game>(name: &str) -> Option<&'static str> {
    G::STARTER_DECKS.iter().find(|deck| fold(deck.0) == fold(name)).map(|deck| deck.1)
}
