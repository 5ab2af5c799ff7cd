//! A match's files: its log, its secrets, what the node remembers about it, and its lock.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::Duration;

use facedown_engine::Seat;
use facedown_protocol::{MAX_LOG_BYTES, Secrets};
use serde::{Deserialize, Serialize};

use super::Home;
use crate::error::{Error, Explain, Result};
use crate::games::GameId;
use crate::link::Route;
use crate::platform::Platform;
use crate::storage::{Disk, Lock, if_present};

/// The extension of a log file.
pub const LOG_EXTENSION: &str = "fdlog";
const SECRETS: &str = "secrets";
const ABOUT: &str = "json";
const LOCK: &str = "lock";
const ABOUT_VERSION: u32 = 1;
const MAX_SECRETS_BYTES: usize = 1 << 16;

/// What a node remembers about a match beyond its log and secrets.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct About {
    pub(crate) hosting: bool,
    /// How to find the opponent again.
    pub(crate) route: Option<Route>,
    pub(crate) practice: Option<Practice>,
    pub(crate) ending: Option<Ending>,
    /// The seed that a bot under test plays from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) seed: Option<u64>,
}

impl About {
    pub(crate) fn seat(&self) -> Seat {
        if self.hosting { Seat::Host } else { Seat::Guest }
    }
}

/// The opponent in a practice match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Practice {
    pub(crate) bot: String,
    /// Its deck list, for a rematch.
    pub(crate) deck: String,
    pub(crate) pace_ms: u64,
}

/// What is known of the opponent's log, once ours is complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Ending {
    Delivered,
    Unconfirmed,
}

/// Where a match's files are. Anyone may read them.
#[derive(Clone)]
pub(crate) struct MatchFiles {
    home: Home,
    name: String,
}

/// A match that this process alone may write to, for as long as it keeps this.
pub(crate) struct LockedMatch {
    files: MatchFiles,
    about: About,
    _lock: Lock,
}

impl Home {
    /// Where the matches' files are.
    pub fn matches_folder(&self) -> PathBuf {
        self.folder.join("matches")
    }

    /// The files of the match with this name, which must be a plain file name.
    pub(crate) fn match_files(&self, name: &str) -> MatchFiles {
        MatchFiles { home: self.clone(), name: name.into() }
    }

    /// The files of each match that has a log, newest first.
    pub(crate) fn all_match_files(&self) -> Result<Vec<MatchFiles>> {
        let folder = self.matches_folder();
        let paths = self.storage.list(&folder).cannot("list", &folder)?;
        let logs =
            paths.iter().filter(|path| path.extension().is_some_and(|kind| kind == LOG_EXTENSION));
        let mut all: Vec<_> =
            logs.filter_map(|path| Some(self.match_files(path.file_stem()?.to_str()?))).collect();
        all.sort_by_cached_key(MatchFiles::updated);
        all.reverse();
        Ok(all)
    }
}

/// A name for a match that begins now, such as `2026-03-14-1905-astra-3fa9c1`. The time is UTC.
pub(crate) fn new_match_name(game: GameId, platform: &dyn Platform) -> Result<String> {
    let now = time::OffsetDateTime::UNIX_EPOCH + platform.unix_time();
    let unique = hex::encode(platform.random::<3>()?);
    Ok(format!("{}-{:02}{:02}-{game}-{unique}", now.date(), now.hour(), now.minute()))
}

impl MatchFiles {
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    fn path(&self, extension: &str) -> PathBuf {
        self.home.matches_folder().join(format!("{}.{extension}", self.name))
    }

    pub(crate) fn log_path(&self) -> PathBuf {
        self.path(LOG_EXTENSION)
    }

    /// When the log last grew, since the Unix epoch; `None` if there is no log.
    pub(crate) fn updated(&self) -> Option<Duration> {
        self.home.storage.modified(&self.log_path())
    }

    pub(crate) fn log(&self) -> Result<Vec<u8>> {
        let path = self.log_path();
        self.home.storage.read(&path, MAX_LOG_BYTES).cannot("read", &path)
    }

    pub(crate) fn secrets(&self) -> Result<Secrets> {
        let path = self.path(SECRETS);
        let bytes = self.home.storage.read(&path, MAX_SECRETS_BYTES).cannot("read", &path)?;
        Secrets::from_bytes(&bytes).explain(path.display())
    }

    /// `None` for a log that was only copied here.
    pub(crate) fn about(&self) -> Result<Option<About>> {
        self.home.read_json(&self.path(ABOUT), ABOUT_VERSION)
    }

    /// Whether some process has the match open.
    pub(crate) fn is_running(&self) -> bool {
        self.home.storage.is_locked(&self.path(LOCK))
    }

    /// Makes a new match, and gives its empty log. The secrets are durable before the log exists.
    pub(crate) fn create(
        self,
        secrets: &Secrets,
        about: About,
    ) -> Result<(LockedMatch, Box<dyn Disk>)> {
        let mut locked = LockedMatch { _lock: self.lock()?, files: self, about };
        let path = locked.path(SECRETS);
        locked.home.storage.create(&path, &secrets.to_bytes()).cannot("write", &path)?;
        locked.update(|_| {})?;
        let path = locked.log_path();
        let log = locked.home.storage.create_log(&path).cannot("create", &path)?;
        Ok((locked, log))
    }

    /// Takes a stored match for this process, and gives its log.
    pub(crate) fn open(self) -> Result<(LockedMatch, Box<dyn Disk>)> {
        let lock = self.lock()?;
        let path = self.log_path();
        let log = self.home.storage.open_log(&path).cannot("write", &path)?;
        let about = self.about()?.unwrap_or_default();
        Ok((LockedMatch { files: self, about, _lock: lock }, log))
    }

    /// The lock is a file of its own, since on Windows a locked log could not be verified.
    fn lock(&self) -> Result<Lock> {
        let path = self.path(LOCK);
        match self.home.storage.lock(&path) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => Err(Error::new(format!(
                "another facedown process is playing the match {}; stop that one first",
                self.name
            ))),
            lock => lock.cannot("lock", &path),
        }
    }
}

impl std::ops::Deref for LockedMatch {
    type Target = MatchFiles;

    fn deref(&self) -> &MatchFiles {
        &self.files
    }
}

impl LockedMatch {
    /// What is remembered now.
    pub(crate) fn remembered(&self) -> &About {
        &self.about
    }

    /// Changes what is remembered, durably.
    pub(crate) fn update(&mut self, change: impl FnOnce(&mut About)) -> Result<()> {
        change(&mut self.about);
        self.home.write_json(&self.path(ABOUT), ABOUT_VERSION, &self.about)
    }

    /// Deletes the match. The log goes first, so that no log is ever without its secrets.
    pub(crate) fn discard(&self) -> Result<()> {
        [LOG_EXTENSION, SECRETS, ABOUT, LOCK].into_iter().try_for_each(|extension| {
            let path = self.path(extension);
            if_present(self.home.storage.remove(&path)).map(drop).cannot("delete", &path)
        })
    }
}
