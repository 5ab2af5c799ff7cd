//! The folder that holds a player's key, settings, decks and matches.

mod bookmarks;
mod broken;
mod cache;
mod dead_invites;
mod deck_edits;
mod deck_names;
mod decks;
mod drafts;
mod export;
mod finding;
mod json;
mod key;
mod listing;
mod matches;
mod names;
mod pictures;
mod sets;
mod settings;
mod stale;
mod summary;
mod totals;
mod tournaments;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use bookmarks::{Bookmark, Bookmarks};
pub use dead_invites::DeadInvite;
pub(crate) use deck_edits::{split_set_mark, with_set_mark};
pub use deck_names::PlayedDeck;
pub use decks::{Decks, NamedDeck};
pub(crate) use drafts::{DeckRevision, Draft};
pub use export::{Export, Imported, KeyChange, MAX_EXPORT_BYTES, Preview, SECRET_KEY_WARNING};
pub use listing::{Filter, Listing, StoredMatch};
pub use matches::LOG_EXTENSION;
pub(crate) use matches::{About, Ending, LockedMatch, MatchFiles, Practice, new_match_name};
pub(crate) use pictures::{MAX_PICTURE_BYTES, MAX_PICTURES, picture_key};
pub(crate) use sets::{set_id, usual_set_name};
pub use settings::Settings;
pub(crate) use summary::{CUT_SHORT, IN_TOURNAMENT};
pub use summary::{MatchResult, Opponent};
pub use totals::{DeckTotal, OpponentTotal, Tally, Totals};
pub(crate) use tournaments::{OwnEntry, Part, TournamentFiles};
pub use tournaments::{Procedure, StoredTournament, TOURNAMENT_EXTENSION};

use crate::storage::Storage;

/// A player's folder. Nothing is created in it until it is needed.
#[derive(Clone)]
pub struct Home {
    storage: Arc<dyn Storage>,
    folder: Arc<Path>,
    /// The build whose verdicts may be cached here.
    build: Option<u64>,
}

impl Home {
    /// The home in `folder` of `storage`.
    pub fn new(storage: Arc<dyn Storage>, folder: impl Into<PathBuf>) -> Home {
        Home { storage, folder: folder.into().into(), build: None }
    }

    /// The same home, with a cache of verdicts if `build` tells this program from every other.
    pub fn cached_for(self, build: Option<u64>) -> Home {
        Home { build, ..self }
    }

    /// Its folder.
    pub fn path(&self) -> &Path {
        &self.folder
    }

    /// Another home, in a folder inside this one.
    pub fn inner(&self, folder: impl AsRef<Path>) -> Home {
        Home::new(self.storage.clone(), self.folder.join(folder))
    }

    fn has_file(&self, path: &Path) -> bool {
        self.storage.modified(path).is_some()
    }
}

/// Whether `text` is so many hex digits in lower case, and so safe in a file's name.
fn is_hex(text: &str, digits: usize) -> bool {
    text.len() == digits && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

/// Whether `typed` is enough of the start of an id, key or fingerprint to name it.
fn starts_hex(whole: &str, typed: &str) -> bool {
    const MIN_DIGITS: usize = 4;
    let start = whole.get(..typed.len());
    typed.len() >= MIN_DIGITS && start.is_some_and(|start| start.eq_ignore_ascii_case(typed))
}
