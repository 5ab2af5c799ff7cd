//! Every stored match's summary and verdict, kept from one listing to the next.
//!
//! An entry serves only the build and the key that made it, and only while none of its match's
//! files has changed. The file is a hash of the rest, so that a spoilt one counts as none; then the
//! summaries on one line; then a line for each report.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use facedown_protocol::{Identity, PlayerKey};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::stale::mark_stale;
use super::summary::{Examined, Progress, Summary};
use super::{Home, MatchFiles};
use crate::error::Result;
use crate::report::{Report, verify_log};
use crate::storage::Stamp;

const MAX_BYTES: usize = 256 << 20;
const HASH_DIGITS: usize = 64;

/// Those of a match's three files, with `None` for a file that is not there.
type Revisions = [Option<u64>; 3];

#[derive(Serialize, Deserialize)]
struct Summaries<M> {
    made_by: String,
    matches: M,
}

#[derive(Serialize, Deserialize)]
struct Known {
    /// `None` if what was found holds only for now.
    revisions: Option<Revisions>,
    summary: Summary,
    /// Left as text until somebody wants it, since most are never shown.
    #[serde(skip)]
    report: String,
}

impl Known {
    /// When the log last grew, if the files are as they were.
    fn updated_if_current(&self, files: &MatchFiles) -> Option<Duration> {
        let known = self.revisions?;
        let (log, is_current) = if self.summary.is_closed {
            let log = files.log_stamp()?;
            (log, log.revision.is_some() && log.revision == known[0])
        } else {
            let stamps = files.stamps();
            (stamps[0]?, revisions(stamps) == Some(known))
        };
        is_current.then_some(log.modified)
    }
}

/// A stored match.
pub(super) struct Entry {
    pub(super) files: MatchFiles,
    /// When its log last grew, since the Unix epoch.
    pub(super) updated: Duration,
    pub(super) summary: Summary,
    report: String,
}

impl Entry {
    pub(super) fn why_not_resumable(&self) -> Option<String> {
        let obstacle = self.summary.obstacle.as_ref()?;
        Some(format!("{} cannot be resumed: {obstacle}", self.files.name()))
    }

    pub(super) fn report(&self) -> Report {
        let report = serde_json::from_str(&self.report)
            .unwrap_or_else(|_| verify_log(&self.files.log().unwrap_or_default()));
        Report { log: Some(self.files.log_path()), ..report }
    }
}

impl Home {
    /// Every match that has begun, newest first.
    pub(super) fn entries(&self) -> Result<Vec<Entry>> {
        self.entries_where(|_| true)
    }

    /// As [`Home::entries`], but a match that is not cached is left out unless it `may_matter`.
    pub(super) fn entries_where(
        &self,
        mut may_matter: impl FnMut(&MatchFiles) -> bool,
    ) -> Result<Vec<Entry>> {
        let identity = self.identity();
        let key = identity.as_ref().map(|identity| identity.key());
        let made_by = self.build.map(|build| format!("{build} {key:?}"));
        let mut cached = made_by.as_deref().and_then(|by| self.load_cache(by)).unwrap_or_default();
        let (mut found, mut left_out, mut has_news) = (Vec::new(), Vec::new(), false);
        for files in self.all_match_files()? {
            let known = cached.remove(files.name());
            if let Some((updated, known)) =
                known.and_then(|it| Some((it.updated_if_current(&files)?, it)))
            {
                found.push((files, updated, known));
            } else if may_matter(&files) {
                let (updated, known) = learn(&files, identity.as_ref());
                has_news |= known.revisions.is_some();
                found.push((files, updated, known));
            } else {
                left_out.push(files);
            }
        }
        if let Some(made_by) = made_by.filter(|_| has_news || !cached.is_empty()) {
            let lasting = found.iter().filter(|(.., known)| known.revisions.is_some());
            let matches = lasting.map(|(files, _, known)| (files.name(), known)).collect();
            self.save_cache(&Summaries { made_by, matches });
        }
        found.retain(|(.., known)| known.summary.progress != Progress::NeverBegan);
        let bot = self.practice_home().key();
        let entry = |(files, updated, Known { mut summary, report, .. })| {
            self.look_for_bot(&files, &mut summary, bot);
            Entry { files, updated, summary, report }
        };
        let mut entries: Vec<_> = found.into_iter().rev().map(entry).collect();
        mark_stale(&mut entries, &left_out);
        entries.sort_by_key(|entry| Reverse(entry.updated));
        Ok(entries)
    }

    /// Adds what depends on the practice bot's home, whose files the cache does not watch.
    fn look_for_bot(&self, files: &MatchFiles, summary: &mut Summary, bot: Option<PlayerKey>) {
        let is_against_bot = bot.is_some_and(|bot| summary.is_against(bot));
        summary.is_practice |= is_against_bot;
        if summary.is_practice && summary.is_resumable() {
            let theirs = self.practice_home().match_files(files.name());
            let has_key = is_against_bot || summary.opponent.is_none();
            if !(has_key && theirs.updated().is_some() && theirs.has_secrets()) {
                summary.obstruct("the bot's key or files are missing");
            }
        }
    }

    fn load_cache(&self, made_by: &str) -> Option<BTreeMap<String, Known>> {
        let bytes = self.storage.read(&self.cache_path(), MAX_BYTES).ok()?;
        let (hash, text) = bytes.split_at_checked(HASH_DIGITS)?;
        (hash == hex::encode(Sha256::digest(text)).as_bytes()).then_some(())?;
        let mut lines = str::from_utf8(text).ok()?.split('\n');
        let mut all: Summaries<BTreeMap<String, Known>> =
            serde_json::from_str(lines.next()?).ok()?;
        (all.made_by == made_by).then_some(())?;
        for known in all.matches.values_mut() {
            known.report = lines.next()?.into();
        }
        Some(all.matches)
    }

    fn save_cache(&self, all: &Summaries<BTreeMap<&str, &Known>>) {
        let mut text = serde_json::to_string(all).expect("the cache has only string keys");
        text.extend(all.matches.values().flat_map(|known| ["\n", &known.report]));
        text.insert_str(0, &hex::encode(Sha256::digest(&text)));
        if text.len() <= MAX_BYTES {
            // A home that cannot be written is only slower to list.
            let _ = self.storage.replace(&self.cache_path(), text.as_bytes());
        }
    }

    fn cache_path(&self) -> PathBuf {
        self.folder.join("matches.cache")
    }
}

/// Examines a match, and gives the time of its log too.
fn learn(files: &MatchFiles, identity: Option<&Identity>) -> (Duration, Known) {
    // The stamps come first, so that a change during the reading outdates them.
    let stamps = files.stamps();
    let Examined { summary, report, is_lasting } = files.examine(identity);
    // A running match would have the cache rewritten for each of its moves.
    let revisions = revisions(stamps).filter(|_| is_lasting && !files.is_running());
    let report = serde_json::to_string(&report).expect("a report has only string keys");
    (stamps[0].map_or(Duration::ZERO, |log| log.modified), Known { revisions, summary, report })
}

/// `None` if any of the files might change without its stamp showing it.
fn revisions(stamps: [Option<Stamp>; 3]) -> Option<Revisions> {
    let can_be_watched = stamps.iter().flatten().all(|stamp| stamp.revision.is_some());
    can_be_watched.then(|| stamps.map(|stamp| stamp?.revision))
}
