//! Finds the stored match that a player means. None of this verifies a match that cannot be it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use facedown_engine::Seat;
use facedown_protocol::Log;

use super::cache::Entry;
use super::summary::Progress;
use super::{Home, MatchFiles, starts_hex};
use crate::error::{Error, Result};
use crate::link::{Invite, WrongInvite};
use crate::remedy::SEE_THE_LIST;

impl Home {
    /// The log of the stored match with this name.
    pub fn match_log(&self, name: &str) -> Result<Vec<u8>> {
        self.find_match(name)?.log()
    }

    /// Where that log is.
    pub fn match_log_path(&self, name: &str) -> Result<PathBuf> {
        Ok(self.find_match(name)?.log_path())
    }

    /// The match that `wanted` names: by its name, its log's path, or the start of its id.
    pub(crate) fn find_match(&self, wanted: &str) -> Result<MatchFiles> {
        let (all, path) = (self.all_match_files()?, Path::new(wanted));
        let is_log = |files: &&MatchFiles| self.storage.is_same_file(path, &files.log_path());
        let named = all.iter().find(|files| files.name() == wanted);
        if let Some(files) =
            named.or_else(|| self.has_file(path).then(|| all.iter().find(is_log))?)
        {
            return Ok(files.clone());
        }
        let by_id = self.matches_by_id()?.into_iter().filter(|(id, _)| starts_hex(id, wanted));
        let problem = match &by_id.collect::<Vec<_>>()[..] {
            // Of several logs of one match, only one that has secrets can go on.
            [(_, logs)] => {
                return Ok(logs
                    .iter()
                    .find(|files| files.has_secrets())
                    .unwrap_or(&logs[0])
                    .clone());
            }
            [] => "no match",
            _ => "more than one match",
        };
        Err(Error::new(format!(
            "{problem} in {} is called {wanted:?}; {SEE_THE_LIST}",
            self.path().display()
        )))
    }

    /// The files of each accepted match. A home may hold several logs of one.
    pub(super) fn matches_by_id(&self) -> Result<BTreeMap<String, Vec<MatchFiles>>> {
        let mut by_id = BTreeMap::<_, Vec<_>>::new();
        let cached = self.entries_where(|files| {
            if let Some(id) = files.match_id() {
                by_id.entry(id).or_default().push(files.clone());
            }
            false
        })?;
        for Entry { summary, files, .. } in cached {
            if let Some(id) = summary.id {
                by_id.entry(id).or_default().push(files);
            }
        }
        Ok(by_id)
    }

    /// The match that most needs going on with; failing that, the newest that was played here.
    /// With it comes a warning for each newer match that cannot go on.
    pub(crate) fn match_to_resume(&self) -> Result<(MatchFiles, Vec<String>)> {
        let all = self.all_match_files()?;
        let newest =
            all.iter().filter(|files| files.has_secrets()).max_by_key(|files| files.updated());
        let mut entries = self.entries_where(|files| {
            let may_be_open = || match files.about() {
                Ok(Some(about)) => about.ending.is_none(),
                _ => files.has_secrets(),
            };
            newest.is_some_and(|newest| newest.name() == files.name()) || may_be_open()
        })?;
        entries.retain(is_played_here);
        let open = entries.iter().enumerate().filter(|(_, entry)| entry.summary.is_resumable());
        let best = open.min_by_key(|(place, entry)| {
            (Reverse(urgency(entry, *place == 0)), entry.files.is_running())
        });
        let (newer, rest) = entries.split_at(best.map_or(0, |(place, _)| place));
        let chosen = rest.first().ok_or_else(|| {
            Error::new(format!(
                "there is no match to resume in {}; start one with `facedown host` or `facedown join`",
                self.path().display()
            ))
        })?;
        Ok((chosen.files.clone(), newer.iter().filter_map(Entry::why_not_resumable).collect()))
    }

    /// The match that a fresh invite leads back to, which must be `named` if one is.
    pub(crate) fn match_invited_to(
        &self,
        invite: &Invite,
        named: Option<&MatchFiles>,
    ) -> Result<MatchFiles> {
        let is_named = |files: &MatchFiles| named.is_some_and(|named| named.name() == files.name());
        let entries = self.entries_where(|files| is_named(files) || may_be_at(files, invite))?;
        let own = entries.iter().find(|entry| is_named(&entry.files));
        if let Some(why) = own.and_then(Entry::why_not_resumable) {
            return Err(Error::new(why));
        }
        let entries =
            entries.iter().filter(|entry| is_named(&entry.files) || entry.files.has_secrets());
        let (sure, others): (Vec<_>, Vec<_>) =
            entries.partition(|entry| entry.summary.is_named_by(invite));
        let is_possible = |entry: &&Entry| {
            let Entry { summary, files, .. } = entry;
            summary.is_table_unsure
                && summary.is_against(invite.key)
                && named.map_or(summary.is_resumable(), |_| is_named(files))
        };
        if let Some(entry) = sure.iter().find(|entry| named.is_none() || is_named(&entry.files)) {
            return Ok(entry.files.clone());
        }
        let possible: Vec<_> = others.into_iter().filter(is_possible).collect();
        match (sure.first(), &possible[..]) {
            (Some(other), _) => Err(Error::new(format!(
                "this invite leads back to another match, {}",
                other.files.name()
            ))),
            (None, [entry]) => Ok(entry.files.clone()),
            (None, []) if named.is_some() => Err(Error::new(WrongInvite::OtherMatch)),
            (None, []) => Err(Error::new(format!(
                "this invite does not come from your opponent in any match in {} that can be \
                 resumed; {SEE_THE_LIST}",
                self.path().display()
            ))),
            (None, several) => {
                let names: Vec<_> = several.iter().map(|entry| entry.files.name()).collect();
                Err(Error::new(format!(
                    "this invite could lead back to any of these matches, so name the one that \
                     your opponent resumed: {}",
                    names.join(", ")
                )))
            }
        }
    }

    /// The name of the match that this home has already accepted through `invite`.
    pub fn joined_with(&self, invite: &Invite) -> Result<Option<String>> {
        let entries = self.entries_where(|files| may_be_at(files, invite))?;
        let joined = entries.into_iter().find(|Entry { summary, .. }| {
            summary.you() == Some(Seat::Guest) && summary.is_named_by(invite)
        });
        Ok(joined.map(|entry| entry.files.name().to_owned()))
    }
}

/// A half-played match comes before an acceptance, and that before an offer. One that lacks only
/// the closing notes of a loser who has left would otherwise come first for ever.
fn urgency(entry: &Entry, is_newest: bool) -> u8 {
    match entry.summary.progress {
        Progress::Closing if entry.summary.is_verified && !is_newest => 0,
        Progress::Offered => 1,
        Progress::Accepted => 2,
        _ => 3,
    }
}

/// Whether it is more than a log that was copied or imported.
fn is_played_here(entry: &Entry) -> bool {
    entry.files.has_secrets()
        || (!entry.summary.is_finished && entry.files.about().is_ok_and(|about| about.is_some()))
}

/// A quick test that every match which `invite` could lead back to passes.
fn may_be_at(files: &MatchFiles, invite: &Invite) -> bool {
    match files.about().ok().flatten() {
        Some(about) if about.ending.is_some() => {
            about.is_table_unsure || about.route.is_some_and(|route| route.table == invite.table)
        }
        about if about.is_none() && !files.has_secrets() => false,
        _ => files
            .log()
            .ok()
            .and_then(|log| Log::read(&log).ok())
            .is_some_and(|log| log.players().iter().any(|player| player.key == invite.key)),
    }
}
