//! A match's files: its log, its secrets, what the node remembers about it, and its lock.

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::time::Duration;

use facedown_engine::Seat;
use facedown_protocol::{Log, MAX_LOG_BYTES, Secrets};
use serde::{Deserialize, Serialize};

use super::Home;
use super::broken::Fault;
use crate::error::{Error, Explain, Result};
use crate::games::GameId;
use crate::link::{Address, Role, Route};
use crate::model::Jottings;
use crate::platform::Platform;
use crate::remedy::SEE_THE_VERDICT;
use crate::storage::{Disk, Lock, Stamp, if_present};

/// The extension of a log file.
pub const LOG_EXTENSION: &str = "fdlog";
const SECRETS: &str = "secrets";
const ABOUT: &str = "json";
const JOTTINGS: &str = "jottings";
const LOCK: &str = "lock";
const ABOUT_VERSION: u32 = 1;
const JOTTINGS_VERSION: u32 = 1;
const MAX_SECRETS_BYTES: usize = 1 << 16;
/// The pace of a practice bot whose own is forgotten.
const USUAL_PACE_MS: u64 = 450;

/// What a node remembers about a match beyond its log and secrets.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct About {
    pub(crate) hosting: bool,
    /// How to find the opponent again.
    pub(crate) route: Option<Route>,
    /// Whether either player has had to make the route anew. Its table may then not be the other's.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_table_unsure: bool,
    /// Where the match's witness is, if it has one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) witness: Vec<Address>,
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

    /// Whether it can be about this seat of this log, and says who is in the other.
    pub(crate) fn fits(&self, log: &Log, seat: Seat) -> bool {
        let opponent = log.players().get(seat.other().index()).map(|player| player.key);
        let leads_there = |route: &Route| {
            route.role == [Role::Host, Role::Guest][seat.index()]
                && route.peer.zip(opponent).is_none_or(|(peer, opponent)| peer == opponent)
        };
        let needs_no_route = self.practice.is_some() || log.terms().options.pairing.is_some();
        self.seat() == seat && (needs_no_route || self.route.as_ref().is_some_and(leads_there))
    }
}

/// The opponent in a practice match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Practice {
    pub(crate) bot: String,
    /// Its deck list, for a rematch. If it is empty, the log's audit has to give it.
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

    /// The files of each match that has a log, in name order.
    pub(crate) fn all_match_files(&self) -> Result<Vec<MatchFiles>> {
        let folder = self.matches_folder();
        let paths = self.storage.list(&folder).cannot("list", &folder)?;
        let logs =
            paths.iter().filter(|path| path.extension().is_some_and(|kind| kind == LOG_EXTENSION));
        Ok(logs.filter_map(|path| Some(self.match_files(path.file_stem()?.to_str()?))).collect())
    }

    /// The practice bot's home.
    pub(crate) fn practice_home(&self) -> Home {
        self.inner("practice")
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

    pub(super) fn log_stamp(&self) -> Option<Stamp> {
        self.home.storage.stamp(&self.log_path())
    }

    /// Those of the log, the secrets and what is remembered.
    pub(super) fn stamps(&self) -> [Option<Stamp>; 3] {
        [LOG_EXTENSION, SECRETS, ABOUT].map(|kind| self.home.storage.stamp(&self.path(kind)))
    }

    pub(crate) fn log(&self) -> Result<Vec<u8>> {
        let path = self.log_path();
        self.home.storage.read(&path, MAX_LOG_BYTES).cannot("read", &path)
    }

    /// The id in the log, which is not verified for this.
    pub(super) fn match_id(&self) -> Option<String> {
        Some(Log::read(&self.log().ok()?).ok()?.match_id()?.to_string())
    }

    pub(crate) fn has_secrets(&self) -> bool {
        self.home.has_file(&self.path(SECRETS))
    }

    pub(super) fn secrets_file(&self) -> io::Result<Option<Vec<u8>>> {
        if_present(self.home.storage.read(&self.path(SECRETS), MAX_SECRETS_BYTES))
    }

    pub(crate) fn secrets(&self) -> Result<Secrets> {
        let path = self.path(SECRETS);
        let bytes = self.secrets_file().cannot("read", &path)?.ok_or_else(|| {
            Error::new(format!(
                "{} is missing, so nothing more can be played or signed in that match here; \
                 {SEE_THE_VERDICT} {}",
                path.display(),
                self.log_path().display()
            ))
        })?;
        Secrets::from_bytes(&bytes).explain(path.display())
    }

    pub(crate) fn about_path(&self) -> PathBuf {
        self.path(ABOUT)
    }

    /// `None` if it is lost, or the log was only copied here.
    pub(crate) fn about(&self) -> Result<Option<About>, Fault> {
        self.home.read_json(&self.about_path(), ABOUT_VERSION)
    }

    /// The bot, if this is a practice match. If that is forgotten, the log's guest shows it.
    pub(crate) fn practice(&self, log: &Log) -> Option<Practice> {
        let about = self.about().ok().flatten();
        about.and_then(|about| about.practice).or_else(|| {
            let guest = *log.players().get(Seat::Guest.index())?;
            let bot = guest.name.strip_suffix(" bot")?.to_owned();
            let is_ours = self.home.practice_home().key() == Some(guest.key);
            is_ours.then_some(Practice { bot, deck: String::new(), pace_ms: USUAL_PACE_MS })
        })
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

    /// Deletes what a crash has left of a match that never began.
    pub(crate) fn clear(&self) -> Result<()> {
        LockedMatch { _lock: self.lock()?, files: self.clone(), about: About::default() }.discard()
    }

    /// Takes a stored match for this process, and gives its log.
    pub(crate) fn open(self) -> Result<(LockedMatch, Box<dyn Disk>)> {
        let lock = self.lock()?;
        let path = self.log_path();
        let log = self.home.storage.open_log(&path).cannot("write", &path)?;
        let about = match self.about() {
            Err(Fault::Newer(error)) => return Err(error),
            about => about.ok().flatten().unwrap_or_default(),
        };
        Ok((LockedMatch { files: self, about, _lock: lock }, log))
    }

    /// Stores a log without secrets, so that nothing can be signed on top of it. It gives `false`,
    /// and changes nothing, if another match has any file of this name.
    pub(super) fn adopt(
        &self,
        log: &[u8],
        updated: Duration,
        bot: Option<Practice>,
    ) -> Result<bool> {
        if self.stamps().iter().any(Option::is_some) {
            return Ok(false);
        }
        if bot.is_some() {
            let ending = Some(Ending::Delivered);
            let about = About { hosting: true, practice: bot, ending, ..About::default() };
            self.home.write_json(&self.about_path(), ABOUT_VERSION, &about)?;
        }
        let path = self.log_path();
        self.home.storage.create(&path, log).cannot("write", &path)?;
        // Some file systems hold no such date, and the match is only listed out of order.
        let _ = self.home.storage.set_modified(&path, updated);
        Ok(true)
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
        self.home.make_way(&self.about_path(), self.about().err())?;
        self.home.write_json(&self.about_path(), ABOUT_VERSION, &self.about)
    }

    /// What the player had typed and chosen. A broken file is set aside at the next change.
    pub(crate) fn jottings(&self) -> Result<Jottings, Fault> {
        Ok(self.home.read_json(&self.path(JOTTINGS), JOTTINGS_VERSION)?.unwrap_or_default())
    }

    pub(crate) fn keep_jottings(&self, jottings: &Jottings) -> Result<()> {
        self.home.make_way(&self.path(JOTTINGS), self.jottings().err())?;
        self.home.write_json(&self.path(JOTTINGS), JOTTINGS_VERSION, jottings)
    }

    pub(crate) fn discard_jottings(&self) -> Result<()> {
        self.delete(JOTTINGS)
    }

    /// Deletes the match. The log goes first, so that no log is ever without its secrets.
    pub(crate) fn discard(&self) -> Result<()> {
        let all = [LOG_EXTENSION, SECRETS, ABOUT, JOTTINGS, LOCK];
        all.into_iter().try_for_each(|extension| self.delete(extension))
    }

    fn delete(&self, extension: &str) -> Result<()> {
        let path = self.path(extension);
        if_present(self.home.storage.remove(&path)).map(drop).cannot("delete", &path)
    }
}
