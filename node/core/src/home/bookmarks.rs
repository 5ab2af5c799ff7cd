//! The matches that a browser's page had open, so that a reload can open them again.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Home;
use crate::error::Result;
use crate::games::GameId;

const VERSION: u32 = 1;

/// How to open one again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Bookmark {
    Stored {
        name: String,
        has_ended: bool,
    },
    /// An offer that is being read, or a match that is being watched.
    Invited {
        invite: String,
    },
    Lesson {
        game: GameId,
    },
}

impl Bookmark {
    pub(crate) fn is_under_way(&self) -> bool {
        matches!(self, Bookmark::Stored { has_ended: false, .. })
    }
}

/// By the number under which the page knows each.
pub(crate) type Bookmarks = BTreeMap<u32, Bookmark>;

#[derive(Serialize, Deserialize)]
struct File {
    open: Vec<(u32, Bookmark)>,
}

impl Home {
    /// A broken file costs only a click on Resume, so it counts as an empty one.
    pub(crate) fn bookmarks(&self) -> Bookmarks {
        let file = self.read_json::<File>(&self.bookmarks_path(), VERSION).ok().flatten();
        file.into_iter().flat_map(|file| file.open).collect()
    }

    pub(crate) fn save_bookmarks(&self, bookmarks: &Bookmarks) -> Result<()> {
        let file = File { open: bookmarks.clone().into_iter().collect() };
        self.write_json(&self.bookmarks_path(), VERSION, &file)
    }

    fn bookmarks_path(&self) -> PathBuf {
        self.folder.join("open.json")
    }
}
