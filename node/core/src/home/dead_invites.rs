//! Removes what is left of invites that led to no match. A signed event is never removed.

use facedown_engine::Seat;
use serde::Serialize;

use super::cache::Entry;
use super::summary::{Progress, Summary};
use super::{Home, MatchFiles};
use crate::error::{Error, Result};

/// A stored match that no process is playing, and whose log holds no event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum DeadInvite {
    /// An offer that nobody accepted. No match exists, so removing it harms nobody.
    Offer,
    /// An acceptance that got no answer. The host may hold it, and then has a match that this
    /// player could never go on with, so it is only ever removed by name.
    Acceptance,
}

impl Summary {
    fn dead_invite(&self) -> Option<DeadInvite> {
        match (self.progress, self.you()) {
            (Progress::Offered, _) => Some(DeadInvite::Offer),
            (Progress::Accepted, Some(Seat::Guest)) => Some(DeadInvite::Acceptance),
            _ => None,
        }
    }
}

impl Entry {
    pub(super) fn dead_invite(&self) -> Option<DeadInvite> {
        self.summary.dead_invite().filter(|_| !self.files.is_running())
    }
}

impl Home {
    /// Removes every offer that nobody accepted and no process holds open, and gives their names.
    pub fn remove_dead_offers(&self) -> Result<Vec<String>> {
        let mut removed = Vec::new();
        for entry in self.entries()? {
            if entry.dead_invite() == Some(DeadInvite::Offer)
                && self.discard(&entry.files)?.is_some()
            {
                removed.push(entry.files.name().to_owned());
            }
        }
        Ok(removed)
    }

    /// Removes the dead invite that `wanted` names, and gives its name and kind.
    pub fn remove_dead_invite(&self, wanted: &str) -> Result<(String, DeadInvite)> {
        let files = self.find_match(wanted)?;
        let why = match self.discard(&files)? {
            Some(kind) => return Ok((files.name().into(), kind)),
            None if files.is_running() => "it is open now",
            None => "only an invite that led to no match can be",
        };
        Err(Error::new(format!("{} was not removed: {why}", files.name())))
    }

    /// It goes by the files as they are under the lock, since a guest may just have sat down.
    fn discard(&self, files: &MatchFiles) -> Result<Option<DeadInvite>> {
        if files.is_running() {
            return Ok(None);
        }
        let (locked, _) = files.clone().open()?;
        let kind = locked.examine(self.identity().as_ref()).summary.dead_invite();
        kind.map(|kind| locked.discard().map(|()| kind)).transpose()
    }
}
