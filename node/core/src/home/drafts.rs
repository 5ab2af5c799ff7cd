//! Decks that are being built, kept so that closing the page loses nothing.
//!
//! A draft is never changed: each edit writes a new one, and removes the one that it came from.
//! So two tabs that start from one draft end with one each.

use std::cmp::Reverse;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Home;
use crate::error::{Error, Explain, Result};
use crate::storage::if_present;

const VERSION: u32 = 1;
/// The most drafts for one card set.
const MAX_DRAFTS: usize = 50;
const ID_DIGITS: usize = 32;

#[derive(Serialize, Deserialize)]
pub(crate) struct Draft {
    /// The id of its card set.
    pub(crate) set: String,
    pub(crate) name: String,
    pub(crate) origin: Option<DeckRevision>,
    pub(crate) list: String,
}

/// A saved deck as it was at one time.
#[derive(Serialize, Deserialize)]
pub(crate) struct DeckRevision {
    pub(crate) name: String,
    pub(crate) revision: String,
}

impl Home {
    /// One set's drafts with their ids, newest first. A broken file is passed over, and stays.
    pub(crate) fn drafts(&self, set: &str) -> Result<Vec<(String, Draft)>> {
        let folder = self.drafts_folder();
        let mut paths = self.storage.list(&folder).cannot("list", &folder)?;
        paths.sort_by_cached_key(|path| Reverse(self.storage.modified(path)));
        let read = |path: &PathBuf| {
            let id = path.file_name()?.to_str()?.strip_suffix(".json")?;
            let draft: Draft = self.read_json(&self.draft_path(id).ok()?, VERSION).ok()??;
            (draft.set == set).then(|| (id.to_owned(), draft))
        };
        Ok(paths.iter().filter_map(read).collect())
    }

    /// Keeps `draft` in place of the `earlier` ones.
    pub(crate) fn keep_draft(&self, id: &str, draft: &Draft, earlier: &[String]) -> Result<()> {
        let is_kept = |id: &String| self.draft_path(id).is_ok_and(|path| self.has_file(&path));
        if !earlier.iter().any(is_kept) && self.drafts(&draft.set)?.len() >= MAX_DRAFTS {
            return Err(Error::new(format!(
                "{MAX_DRAFTS} unsaved decks are kept already; save or discard one of them"
            )));
        }
        self.write_json(&self.draft_path(id)?, VERSION, draft)?;
        earlier.iter().filter(|old| *old != id).try_for_each(|old| self.discard_draft(old))
    }

    /// Removes a draft, unless another tab has.
    pub(crate) fn discard_draft(&self, id: &str) -> Result<()> {
        let path = self.draft_path(id)?;
        if_present(self.storage.remove(&path)).cannot("delete", &path).map(drop)
    }

    fn drafts_folder(&self) -> PathBuf {
        self.folder.join("drafts")
    }

    fn draft_path(&self, id: &str) -> Result<PathBuf> {
        if !super::is_hex(id, ID_DIGITS) {
            return Err(Error::new(format!("a draft's id is {ID_DIGITS} hex digits")));
        }
        Ok(self.drafts_folder().join(format!("{id}.json")))
    }
}
