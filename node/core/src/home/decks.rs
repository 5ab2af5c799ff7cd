//! Saved deck lists, and what a `DECK` argument may name.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use facedown_engine::decklist::{MAX_LIST_BYTES, fold};
use facedown_engine::{Game, decode_text};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::broken::Fault;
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
/// How many different lists of one name imports can bring together.
const MAX_NAMESAKES: usize = 99;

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
            let list = match self.deck_path::<G>(&name) {
                Ok(own) if self.storage.is_same_file(&own, &path) => self.read_saved_list(&path),
                _ => Err(Fault::Garbled(Error::new(format!(
                    "{} has a name that no saved deck can have; drop it on the deck builder",
                    path.display()
                )))),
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

    /// Saves `list` under `name`, in place of any saved deck of that name. It need not be legal.
    /// A broken file is kept beside it.
    pub(crate) fn save_deck<G: Game>(&self, name: &str, list: &str) -> Result<()> {
        if starter::<G>(name).is_some() {
            return Err(Error::new(format!("{name:?} is a built-in deck; choose another name")));
        }
        let path = self.deck_path::<G>(name)?;
        if self.has_file(&path) {
            self.make_way(&path, self.read_saved_list(&path).err())?;
        }
        self.storage.replace(&path, list.as_bytes()).cannot("write", &path)
    }

    /// Saves `list` under `name`, or under one like it if that holds another list. It gives the
    /// name, unless the list was there already.
    pub(super) fn adopt_deck<G: Game>(&self, name: &str, list: &[u8]) -> Result<Option<String>> {
        let names = (1..=MAX_NAMESAKES).map(|number| {
            let ending = if number == 1 { String::new() } else { format!(" ({number})") };
            format!("{}{ending}", &name[..name.floor_char_boundary(MAX_NAME_BYTES - ending.len())])
        });
        for name in names.filter(|name| starter::<G>(name).is_none()) {
            let path = self.deck_path::<G>(&name)?;
            match self.storage.create(&path, list) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                saved => return saved.cannot("write", &path).map(|()| Some(name)),
            }
            if self.read_list(&path).is_ok_and(|saved| saved == list) {
                return Ok(None);
            }
        }
        Err(Error::new(format!("{MAX_NAMESAKES} decks are called {name:?} already")))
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

    fn read_list(&self, path: &Path) -> Result<Vec<u8>> {
        self.storage.read(path, MAX_LIST_BYTES).cannot("read the deck list", path)
    }

    fn read_saved_list(&self, path: &Path) -> Result<Vec<u8>, Fault> {
        let list = self.read_list(path).map_err(Fault::Unreadable)?;
        decode_text(&list).cannot("read the deck list", path).map_err(Fault::Garbled)?;
        Ok(list)
    }

    fn decks_folder<G: Game>(&self) -> PathBuf {
        self.folder.join("decks").join(G::ID)
    }

    fn deck_path<G: Game>(&self, name: &str) -> Result<PathBuf> {
        if !is_deck_name(name) {
            return Err(Error::new(format!(
                "a deck's name needs 1 to {MAX_NAME_BYTES} bytes of text, without control \
                 characters"
            )));
        }
        let stem = utf8_percent_encode(name, ESCAPED);
        Ok(self.decks_folder::<G>().join(format!("{PREFIX}{stem}{SUFFIX}")))
    }
}

pub(super) fn is_deck_name(name: &str) -> bool {
    is_plain_name(name, MAX_NAME_BYTES)
}

fn starter<G: Game>(name: &str) -> Option<&'static str> {
    G::STARTER_DECKS.iter().find(|deck| fold(deck.0) == fold(name)).map(|deck| deck.1)
}
