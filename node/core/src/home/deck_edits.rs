//! Saving, renaming and deleting decks, and the mark that ties one to its custom card set.

use std::io::ErrorKind;

use facedown_engine::Game;
use facedown_engine::decklist::MAX_LIST_BYTES;

use super::Home;
use super::decks::{MAX_NAME_BYTES, starter};
use super::names::{MAX_NAMESAKES, numbered_names};
use crate::error::{Error, Explain, Result};

/// Starts a list's last line. That is a comment in every format, so any version reads the list,
/// and the mark goes wherever the file does.
const SET_MARK: &str = "// For the custom card set ";

/// `list`, marked as a deck for the custom set with this id, if any.
pub(crate) fn with_set_mark(list: &str, set: Option<&str>) -> String {
    match set {
        Some(set) => format!("{}\n\n{SET_MARK}{set}\n", list.trim_end()),
        None => list.into(),
    }
}

/// A list without its mark, and the id that this gave.
pub(crate) fn split_set_mark(text: &str) -> (&str, Option<&str>) {
    match text.trim_end().rsplit_once(SET_MARK) {
        Some((list, set)) if !set.contains(char::is_whitespace) => (list.trim_end(), Some(set)),
        _ => (text, None),
    }
}

impl Home {
    /// Saves `list` under `name`, in place of any saved deck of just that name. It need not be
    /// legal. A broken file is kept beside it.
    pub(crate) fn save_deck<G: Game>(&self, name: &str, list: &str) -> Result<()> {
        refuse_built_in::<G>(name)?;
        if list.len() > MAX_LIST_BYTES {
            return Err(Error::new(format!("a deck list may be at most {MAX_LIST_BYTES} bytes")));
        }
        let path = self.deck_path::<G>(name)?;
        if self.has_file(&path) {
            self.make_way(&path, self.read_saved_list(&path).err())?;
        }
        self.storage.replace(&path, list.as_bytes()).cannot("write", &path)
    }

    /// Gives a saved deck a name that no other has.
    pub(crate) fn rename_deck<G: Game>(&self, from: &str, to: &str) -> Result<()> {
        refuse_built_in::<G>(to)?;
        let path = self.deck_path::<G>(to)?;
        let (from, file) = self
            .saved_deck::<G>(from)
            .ok_or_else(|| Error::new(format!("there is no longer a deck called {from:?}")))?;
        match self.saved_deck::<G>(to) {
            Some((taken, _)) if taken != from => {
                Err(Error::new(format!("you already have a deck called {taken:?}")))
            }
            _ if from == to => Ok(()),
            _ => self.storage.rename(&file, &path).cannot("rename", &file),
        }
    }

    /// Saves `list` under `name`, or under one like it if that holds another list. It gives the
    /// name, unless the list was there already.
    pub(super) fn adopt_deck<G: Game>(&self, name: &str, list: &[u8]) -> Result<Option<String>> {
        for name in numbered_names(name, MAX_NAME_BYTES).filter(|name| starter::<G>(name).is_none())
        {
            let path = self.deck_file::<G>(&name)?;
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
}

fn refuse_built_in<G: Game>(name: &str) -> Result<()> {
    match starter::<G>(name) {
        Some(_) => Err(Error::new(format!("{name:?} is a built-in deck; choose another name"))),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use facedown_engine::astra::Astra;
    use facedown_engine::decklist::{self, Format};

    use super::*;
    use crate::games::newest_cards;

    #[test]
    fn a_mark_changes_nothing_that_is_read_from_a_list() {
        let (cards, set) = (newest_cards::<Astra>(), format!("astra-{}", "5b".repeat(32)));
        let deck = decklist::starter::<Astra>(&cards, "unity").unwrap();
        for format in [Format::Text, Format::Json] {
            let list = decklist::export::<Astra>(&cards, &deck, format);
            let marked = with_set_mark(&list, Some(&set));
            assert_eq!(
                decklist::read::<Astra>(&cards, &marked),
                decklist::read::<Astra>(&cards, &list)
            );
            assert_eq!(split_set_mark(&marked), (list.trim_end(), Some(set.as_str())));
            assert_eq!(split_set_mark(&list), (list.as_str(), None));
        }
    }
}
