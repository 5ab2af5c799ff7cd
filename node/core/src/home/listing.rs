//! Lists and finds the matches in a home.

use std::path::Path;

use facedown_engine::Seat;
use facedown_protocol::{Log, LogError, VerdictKind};
use serde::Serialize;

use super::{About, Home, MatchFiles};
use crate::error::{Error, Result};
use crate::link::Invite;
use crate::model::MatchTerms;
use crate::report::{Report, verify_read};

/// The shortest start of a match id that names it.
const MIN_ID_DIGITS: usize = 4;

/// A match in a home.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StoredMatch {
    /// The name by which to resume it, or to ask for its log.
    pub name: String,
    /// The seat of the home's owner.
    pub you: Option<Seat>,
    /// When its log last grew, in Unix milliseconds.
    pub updated_ms: u64,
    /// Whether a process is playing it now.
    pub running: bool,
    /// Whether there is anything left to play or sign.
    pub resumable: bool,
    /// Whether the opponent is a practice bot.
    pub practice: bool,
    /// Its terms, unless the log is unreadable.
    pub terms: Option<MatchTerms>,
    /// Its verdict so far.
    pub verdict: Report,
}

/// Whether a crash cut the match off before its first record was whole, so that nothing was sent.
fn never_began(read: &Result<Log, LogError>, about: Option<&About>) -> bool {
    match (read, about) {
        (Err(LogError::Empty), _) => true,
        (Ok(log), Some(about)) => {
            let unaccepted = !about.hosting && log.match_id().is_none();
            unaccepted && verify_read(read).verdict == VerdictKind::Unfinished
        }
        _ => false,
    }
}

fn describe(files: &MatchFiles) -> Option<StoredMatch> {
    let about = files.about().ok().flatten();
    let log = files.log().map_err(|error| LogError::Damaged(error.to_string()));
    let log = log.and_then(|bytes| Log::read(&bytes));
    if never_began(&log, about.as_ref()) {
        return None;
    }
    let mut verdict = verify_read(&log);
    verdict.log = Some(files.log_path());
    let sound = !matches!(verdict.verdict, VerdictKind::Damaged | VerdictKind::Incompatible);
    Some(StoredMatch {
        name: files.name().into(),
        you: about.as_ref().map(About::seat),
        updated_ms: files.updated().map_or(0, |time| time.as_millis() as u64),
        running: files.is_running(),
        resumable: sound && about.as_ref().is_some_and(|about| about.ending.is_none()),
        practice: about.is_some_and(|about| about.practice.is_some()),
        terms: verdict.terms.clone(),
        verdict,
    })
}

impl Home {
    /// Every stored match, newest first. It verifies each, so call it off the async threads.
    pub fn matches(&self) -> Result<Vec<StoredMatch>> {
        Ok(self.all_match_files()?.iter().filter_map(describe).collect())
    }

    /// The log of the stored match with this name.
    pub fn match_log(&self, name: &str) -> Result<Vec<u8>> {
        self.find_match(name)?.log()
    }

    /// The match that `wanted` names: by its name, its log's path, or the start of its id.
    pub(crate) fn find_match(&self, wanted: &str) -> Result<MatchFiles> {
        let all = self.all_match_files()?;
        let is_named = |files: &&MatchFiles| {
            files.name() == wanted
                || self.storage.is_same_file(Path::new(wanted), &files.log_path())
        };
        if let Some(files) = all.iter().find(is_named) {
            return Ok(files.clone());
        }
        let digits = wanted.to_ascii_lowercase();
        let has_id = |files: &MatchFiles| {
            let id = files.log().ok().and_then(|bytes| Log::read(&bytes).ok()?.match_id());
            digits.len() >= MIN_ID_DIGITS
                && id.is_some_and(|id| id.to_string().starts_with(&digits))
        };
        let mut found = all.into_iter().filter(has_id);
        let problem = match (found.next(), found.next()) {
            (Some(files), None) => return Ok(files),
            (None, _) => "no match",
            _ => "more than one match",
        };
        Err(Error::new(format!(
            "{problem} in {} is called {wanted:?}; `facedown matches` lists them",
            self.path().display()
        )))
    }

    /// The newest match with anything left to do; failing that, the newest of all.
    pub(crate) fn newest_match(&self) -> Result<MatchFiles> {
        let mut finished = None;
        for files in self.all_match_files()? {
            let Some(about) = files.about()? else { continue };
            if about.ending.is_some() {
                finished.get_or_insert(files);
            } else if !never_began(&Log::read(&files.log()?), Some(&about)) {
                return Ok(files);
            }
        }
        finished.ok_or_else(|| {
            Error::new(format!(
                "there is no match to resume in {}; start one with `facedown host` or `facedown join`",
                self.path().display()
            ))
        })
    }

    /// The name of the match that this home has already accepted through `invite`.
    pub fn joined_with(&self, invite: &Invite) -> Result<Option<String>> {
        let joined = |files: &MatchFiles| {
            let about = files.about().ok().flatten().filter(|about| !about.hosting)?;
            about.route.clone()?.take_invite(invite).ok()?;
            let began = !never_began(&Log::read(&files.log().ok()?), Some(&about));
            began.then(|| files.name().to_owned())
        };
        Ok(self.all_match_files()?.iter().find_map(joined))
    }
}
