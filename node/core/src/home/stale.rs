//! Keeps a player from signing on top of an old copy of a match, where the home can tell.

use facedown_engine::Seat;
use facedown_protocol::{Log, Replay};

use super::cache::Entry;
use super::{Home, MatchFiles};
use crate::error::{Error, Result};
use crate::games::GameId;
use crate::with_game;

impl Home {
    /// Fails if these files are an old copy of their match.
    pub(crate) fn expect_not_stale(&self, files: &MatchFiles) -> Result<()> {
        let entries = self.entries_where(|other| other.name() == files.name())?;
        let own = entries.iter().find(|entry| entry.files.name() == files.name());
        let why = own.filter(|entry| entry.summary.is_stale).and_then(Entry::why_not_resumable);
        why.map_or(Ok(()), |why| Err(Error::new(why)))
    }
}

/// Obstructs each match of which another log, among them or `unexamined`, holds a later event by
/// the home's own player. The opponent's later events do not count: they can send any such log.
pub(super) fn mark_stale(entries: &mut [Entry], unexamined: &[MatchFiles]) {
    let open: Vec<_> = (0..entries.len()).filter(|at| is_at_risk(&entries[*at])).collect();
    if open.is_empty() {
        return;
    }
    let unexamined: Vec<_> = unexamined.iter().map(|files| (files, files.match_id())).collect();
    for place in open {
        let Entry { files, summary, .. } = &entries[place];
        let examined = entries.iter().map(|entry| (&entry.files, &entry.summary.id));
        let later = examined
            .chain(unexamined.iter().map(|(files, id)| (*files, id)))
            .filter(|(other, id)| **id == summary.id && other.name() != files.name())
            .find(|(other, _)| has_signed_more(summary.you(), files, other) == Some(true))
            .map(|(other, _)| other.log_path());
        if let Some(later) = later {
            let summary = &mut entries[place].summary;
            summary.is_stale = true;
            summary.obstruct(format!(
                "{} holds later moves of yours, so playing on from this copy could sign one \
                 position twice; if the match is not over, move that file over this one's log",
                later.display()
            ));
        }
    }
}

/// A seed plays the same match again on purpose, under a key that proves nothing.
fn is_at_risk(Entry { files, summary, .. }: &Entry) -> bool {
    let is_seeded = || files.about().ok().flatten().is_some_and(|about| about.seed.is_some());
    summary.is_resumable() && summary.id.is_some() && !summary.is_finished && !is_seeded()
}

fn has_signed_more(seat: Option<Seat>, own: &MatchFiles, other: &MatchFiles) -> Option<bool> {
    let known = Log::read(&own.log().ok()?).ok()?.events();
    let other = Log::read(&other.log().ok()?).ok()?;
    with_game!(other.terms().game.parse::<GameId>().ok()?, G => {
        let mut events = Replay::<G>::new(&other).ok()?;
        Some(events.any(|event| event.seq >= known && Some(event.author) == seat))
    })
}
