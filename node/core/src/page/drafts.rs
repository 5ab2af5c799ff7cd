//! The deck builder's unsaved work. A browser would forget it, since the port changes with each run.

use serde::{Deserialize, Serialize};

use super::Page;
use super::cards::Reading;
use super::decks::Content;
use crate::error::Result;
use crate::home::{DeckRevision, Draft};

#[derive(Deserialize)]
pub(super) struct Edited {
    name: String,
    /// The saved deck that it came from.
    origin: Option<DeckRevision>,
    content: Content,
    /// The ids of the drafts that it takes the place of.
    replaces: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct Unsaved {
    id: String,
    name: String,
    origin: Option<DeckRevision>,
    #[serde(flatten)]
    reading: Reading,
}

impl Page {
    /// Newest first.
    pub(super) fn drafts(&self, set: &str) -> Result<Vec<Unsaved>> {
        let set = self.sets.get(set)?;
        let read = |(id, Draft { name, origin, list, .. })| Unsaved {
            id,
            name,
            origin,
            reading: set.cards.read(list.as_bytes()),
        };
        Ok(self.node.home().drafts(&set.id)?.into_iter().map(read).collect())
    }

    /// It is kept by its cards' names, which a newer release's set will still know.
    pub(super) fn keep_draft(&self, set: &str, id: &str, edited: Edited) -> Result<()> {
        let (set, Edited { name, origin, content, replaces }) = (self.sets.get(set)?, edited);
        let draft = Draft { set: set.id.clone(), name, origin, list: content.into_list(&set)? };
        self.sets.keep(&set, None)?;
        self.node.home().keep_draft(id, &draft, &replaces)
    }
}
