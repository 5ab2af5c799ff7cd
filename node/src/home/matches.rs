//! A match's files: its log, its secrets, what the node remembers about it, and its lock.

use std::fs::{File, TryLockError};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use facedown_engine::Seat;
use facedown_protocol::{MAX_LOG_BYTES, Secrets};
use serde::{Deserialize, Serialize};

use super::{Home, entropy};
use crate::error::Explain;
use crate::net::Route;
use crate::{Error, GameId, Result, files};

/// The extension of a log file.
pub(crate) const LOG: &str = "fdlog";
const SECRETS: &str = "secrets";
const ABOUT: &str = "json";
const LOCK: &str = "lock";
const ABOUT_VERSION: u32 = 1;
const MAX_SECRETS_BYTES: usize = 1 << 16;
/// A process that was just killed, or one that is listing matches, may hold the lock a moment.
const LOCK_TRIES: u32 = 20;
const LOCK_PAUSE: Duration = Duration::from_millis(50);

/// What a node remembers about a match beyond its log and secrets.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct About {
    pub(crate) hosting: bool,
    /// How to find the opponent again.
    pub(crate) route: Option<Route>,
    pub(crate) practice: Option<Practice>,
    pub(crate) ending: Option<Ending>,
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
#[derive(Clone, Debug)]
pub(crate) struct MatchFiles {
    folder: PathBuf,
    name: String,
}

/// A match that this process alone may write to, for as long as it keeps this.
pub(crate) struct OpenMatch {
    files: MatchFiles,
    about: About,
    _lock: File,
}

impl Home {
    /// The files of the match with this name, which must be a plain file name.
    pub(crate) fn match_files(&self, name: &str) -> MatchFiles {
        MatchFiles { folder: self.0.join("matches"), name: name.into() }
    }

    /// The files of each match that has a log, newest first.
    pub(crate) fn all_match_files(&self) -> Result<Vec<MatchFiles>> {
        let folder = self.0.join("matches");
        let paths = files::list(&folder).cannot("list", &folder)?;
        let logs = paths.iter().filter(|path| path.extension().is_some_and(|kind| kind == LOG));
        let mut all: Vec<_> =
            logs.filter_map(|path| Some(self.match_files(path.file_stem()?.to_str()?))).collect();
        all.sort_by_cached_key(MatchFiles::updated);
        all.reverse();
        Ok(all)
    }
}

/// A name for a match that begins now, such as `2026-03-14-1905-astra-3fa9c1`. The time is UTC.
pub(crate) fn new_match_name(game: GameId) -> Result<String> {
    let now = time::OffsetDateTime::from(SystemTime::now());
    let unique = hex::encode(&entropy()?[..3]);
    Ok(format!("{}-{:02}{:02}-{game}-{unique}", now.date(), now.hour(), now.minute()))
}

impl MatchFiles {
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    fn path(&self, extension: &str) -> PathBuf {
        self.folder.join(format!("{}.{extension}", self.name))
    }

    pub(crate) fn log_path(&self) -> PathBuf {
        self.path(LOG)
    }

    pub(crate) fn updated(&self) -> SystemTime {
        let modified = self.log_path().metadata().and_then(|file| file.modified());
        modified.unwrap_or(SystemTime::UNIX_EPOCH)
    }

    pub(crate) fn log(&self) -> Result<Vec<u8>> {
        let path = self.log_path();
        files::read_at_most(&path, MAX_LOG_BYTES).cannot("read", &path)
    }

    pub(crate) fn secrets(&self) -> Result<Secrets> {
        let path = self.path(SECRETS);
        let bytes = files::read_at_most(&path, MAX_SECRETS_BYTES).cannot("read", &path)?;
        Secrets::from_bytes(&bytes).explain(path.display())
    }

    /// `None` for a log that was only copied here.
    pub(crate) fn about(&self) -> Result<Option<About>> {
        files::read_json(&self.path(ABOUT), ABOUT_VERSION)
    }

    /// Whether some process has the match open.
    pub(crate) fn is_running(&self) -> bool {
        let lock = File::open(self.path(LOCK));
        lock.is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// Makes a new match, and gives its empty log. The secrets are durable before the log exists.
    pub(crate) fn create(self, secrets: &Secrets, about: About) -> Result<(OpenMatch, File)> {
        files::create_folder(&self.folder).cannot("create", &self.folder)?;
        let mut open = OpenMatch { _lock: self.lock()?, files: self, about };
        let path = open.files.path(SECRETS);
        files::create(&path, &secrets.to_bytes()).cannot("write", &path)?;
        open.update(|_| {})?;
        let path = open.log_path();
        let log = File::create_new(&path).cannot("create", &path)?;
        files::sync_name(&path).cannot("create", &path)?;
        Ok((open, log))
    }

    /// Takes a stored match for this process, and gives its log.
    pub(crate) fn open(self) -> Result<(OpenMatch, File)> {
        let lock = self.lock()?;
        let path = self.log_path();
        let log = File::options().write(true).open(&path).cannot("write", &path)?;
        let about = self.about()?.unwrap_or_default();
        Ok((OpenMatch { files: self, about, _lock: lock }, log))
    }

    /// The lock is a file of its own, since on Windows a locked log could not be verified.
    fn lock(&self) -> Result<File> {
        let path = self.path(LOCK);
        let lock = File::options().create(true).truncate(false).write(true).open(&path);
        let lock = lock.cannot("lock", &path)?;
        for _ in 0..LOCK_TRIES {
            match lock.try_lock() {
                Ok(()) => return Ok(lock),
                Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
                Err(TryLockError::Error(error)) => return Err(error).cannot("lock", &path),
            }
        }
        Err(Error::new(format!(
            "another facedown process is playing the match {}; stop that one first",
            self.name
        )))
    }
}

impl std::ops::Deref for OpenMatch {
    type Target = MatchFiles;

    fn deref(&self) -> &MatchFiles {
        &self.files
    }
}

impl OpenMatch {
    /// What is remembered now.
    pub(crate) fn remembered(&self) -> &About {
        &self.about
    }

    /// Changes what is remembered, durably.
    pub(crate) fn update(&mut self, change: impl FnOnce(&mut About)) -> Result<()> {
        change(&mut self.about);
        files::write_json(&self.path(ABOUT), ABOUT_VERSION, &self.about)
    }

    /// Deletes the match. The log goes first, so that no log is ever without its secrets.
    pub(crate) fn discard(&self) -> Result<()> {
        [LOG, SECRETS, ABOUT, LOCK].into_iter().try_for_each(|extension| {
            let path = self.path(extension);
            files::if_present(std::fs::remove_file(&path)).map(drop).cannot("delete", &path)
        })
    }
}
