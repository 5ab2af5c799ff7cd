//! A tournament's files: its records, what the node remembers about it, and an organiser's papers.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use facedown_protocol::MAX_LOG_BYTES;
use facedown_protocol::tournament::{MAX_FILE_BYTES, MAX_RECORD_BYTES, Tournament};
use serde::{Deserialize, Serialize};

use super::{Home, starts_hex};
use crate::driver::disk;
use crate::error::{Error, Explain, Result};
use crate::link::{Hex, Route};
use crate::storage::{Lock, Storage, if_present};

/// The extension of a finished tournament's one file.
pub const TOURNAMENT_EXTENSION: &str = "fdtour";
const RECORDS: &str = "records";
const ABOUT: &str = "json";
const ABOUT_VERSION: u32 = 1;

/// What a node remembers about a tournament beyond its records.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Part {
    /// In hex.
    pub(crate) id: String,
    pub(crate) title: String,
    pub(crate) route: Route,
    /// Set for its organiser.
    pub(crate) procedure: Option<Procedure>,
    /// Set for a player.
    pub(crate) entry: Option<OwnEntry>,
    #[serde(default)]
    pub(crate) has_ended: bool,
    /// Where its organiser wants a copy of the one file.
    pub(crate) out: Option<PathBuf>,
}

/// What an organiser does by hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Procedure {
    /// Whether each entry waits for approval.
    pub approves: bool,
    /// Whether the close of entries, each round after the first and the end wait for an order.
    pub is_manual: bool,
    /// Otherwise, the pause between two rounds.
    pub pause_seconds: u32,
}

/// What a player's entry commits to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct OwnEntry {
    pub(crate) name: String,
    /// A face for each copy.
    pub(crate) main: Vec<u16>,
    pub(crate) side: Vec<u16>,
    pub(crate) salt: Hex<[u8; 32]>,
    pub(crate) nonce: Hex<[u8; 32]>,
    #[serde(default)]
    pub(crate) wants_out: bool,
}

/// A tournament in a home.
#[derive(Clone, Debug, Serialize)]
pub struct StoredTournament {
    pub name: String,
    pub id: String,
    pub title: String,
    pub is_organiser: bool,
    pub has_ended: bool,
    /// When its records last grew, in Unix milliseconds.
    pub updated_ms: u64,
}

/// A tournament that this process alone may write to, for as long as it keeps this.
pub(crate) struct TournamentFiles {
    home: Home,
    name: String,
    pub(crate) part: Part,
    /// How many bytes of records are on disk.
    stored: usize,
    _lock: Lock,
}

impl Home {
    fn tournament_path(&self, name: &str, extension: &str) -> PathBuf {
        self.folder.join("tournaments").join(format!("{name}.{extension}"))
    }

    fn part_in(&self, name: &str) -> Result<Part> {
        let part = self.read_json(&self.tournament_path(name, ABOUT), ABOUT_VERSION)?;
        part.ok_or_else(|| Error::new(format!("there is no tournament called {name} here")))
    }

    fn parts(&self) -> Result<Vec<(String, Part)>> {
        let folder = self.folder.join("tournaments");
        let paths = self.storage.list(&folder).cannot("list", &folder)?;
        let abouts = paths.iter().filter(|path| path.extension().is_some_and(|it| it == ABOUT));
        let names = abouts.filter_map(|path| path.file_stem()?.to_str());
        Ok(names.filter_map(|name| Some((name.to_owned(), self.part_in(name).ok()?))).collect())
    }

    /// Those that can be read, newest first.
    pub fn tournaments(&self) -> Result<Vec<StoredTournament>> {
        let stored = |(name, part): (String, Part)| {
            let updated = self.storage.modified(&self.tournament_path(&name, RECORDS));
            StoredTournament {
                updated_ms: updated.unwrap_or(Duration::ZERO).as_millis() as u64,
                is_organiser: part.procedure.is_some(),
                name,
                id: part.id,
                title: part.title,
                has_ended: part.has_ended,
            }
        };
        let mut all: Vec<_> = self.parts()?.into_iter().map(stored).collect();
        all.sort_by_key(|each| std::cmp::Reverse(each.updated_ms));
        Ok(all)
    }

    /// The one with this name or start of an id; by default the newest, and first one that is still on.
    pub(crate) fn find_tournament(&self, typed: Option<&str>) -> Result<String> {
        let mut all = self.tournaments()?;
        all.retain(|it| typed.is_none_or(|typed| it.name == typed || starts_hex(&it.id, typed)));
        match (all.into_iter().min_by_key(|each| each.has_ended), typed) {
            (Some(found), _) => Ok(found.name),
            (None, Some(typed))
                if typed.chars().all(|it| it.is_ascii_alphanumeric() || it == '-') =>
            {
                self.part_in(typed).map(|_| typed.into())
            }
            (None, _) => Err(Error::new("this home has no such tournament")),
        }
    }

    /// The one that was entered at this hall.
    pub(crate) fn tournament_at(&self, hall: &Route) -> Result<Option<String>> {
        let is_there = |(_, part): &(String, Part)| {
            part.route.table == hall.table && part.route.peer == hall.peer
        };
        Ok(self.parts()?.into_iter().find(is_there).map(|(name, _)| name))
    }

    /// Stores a new tournament. It is listed only once its first records are on disk.
    pub(crate) fn create_tournament(
        &self,
        tournament: &Tournament,
        part: Part,
    ) -> Result<TournamentFiles> {
        let seconds = Duration::from_secs(tournament.rules().date.min(u32::MAX.into()));
        let date = (time::OffsetDateTime::UNIX_EPOCH + seconds).date();
        let name = format!("{date}-tournament-{:.12}", tournament.id());
        let (_lock, stored) = (self.lock_tournament(&name)?, tournament.bytes().len());
        if self.has_file(&self.tournament_path(&name, ABOUT)) {
            self.part_in(&name)?;
            return Err(Error::new(format!(
                "this home has that tournament already; resume {name}"
            )));
        }
        let path = self.tournament_path(&name, RECORDS);
        if_present(self.storage.remove(&path)).cannot("delete", &path)?;
        let file = self.storage.create_log(&path);
        file.and_then(|mut file| disk::store(&mut *file, 0, tournament.bytes()))
            .cannot("write", &path)?;
        let mut files = TournamentFiles { home: self.clone(), name, part, stored, _lock };
        files.update(|_| {}).map(|()| files)
    }

    /// Takes a stored tournament for this process, and drops any torn record.
    pub(crate) fn open_tournament(&self, name: &str) -> Result<(TournamentFiles, Tournament)> {
        let (_lock, part) = (self.lock_tournament(name)?, self.part_in(name)?);
        let path = self.tournament_path(name, RECORDS);
        let bytes = self.storage.read(&path, MAX_RECORD_BYTES).cannot("read", &path)?;
        let tournament = Tournament::resume(&bytes).cannot("go on from", &path)?;
        let tournament = tournament.ok_or("it is cut short").cannot("go on from", &path)?;
        let (file, stored) = (self.storage.open_log(&path), tournament.bytes().len());
        file.and_then(|mut file| disk::repair(&mut *file, bytes.len(), stored))
            .cannot("write", &path)?;
        Ok((
            TournamentFiles { home: self.clone(), name: name.into(), part, stored, _lock },
            tournament,
        ))
    }

    /// A finished tournament's one file, or else its records so far.
    pub(crate) fn tournament_file(&self, name: &str) -> Result<Vec<u8>> {
        let whole = self.tournament_path(name, TOURNAMENT_EXTENSION);
        let path = if self.has_file(&whole) { whole } else { self.tournament_path(name, RECORDS) };
        self.storage.read(&path, MAX_FILE_BYTES).cannot("read", &path)
    }

    fn lock_tournament(&self, name: &str) -> Result<Lock> {
        let path = self.tournament_path(name, "lock");
        match self.storage.lock(&path) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => Err(Error::new(format!(
                "another facedown process has the tournament {name} open; stop that one first"
            ))),
            lock => lock.cannot("lock", &path),
        }
    }
}

impl TournamentFiles {
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn records_path(&self) -> PathBuf {
        self.home.tournament_path(&self.name, RECORDS)
    }

    /// Changes what is remembered, durably.
    pub(crate) fn update(&mut self, change: impl FnOnce(&mut Part)) -> Result<()> {
        change(&mut self.part);
        let path = self.home.tournament_path(&self.name, ABOUT);
        self.home.write_json(&path, ABOUT_VERSION, &self.part)
    }

    /// Adds the records that the disk lacks.
    pub(crate) fn store(&mut self, tournament: &Tournament) -> Result<()> {
        let (new, path) = (&tournament.bytes()[self.stored..], self.records_path());
        if !new.is_empty() {
            let file = self.home.storage.open_log(&path);
            file.and_then(|mut file| disk::store(&mut *file, self.stored, new))
                .cannot("write", &path)?;
            self.stored += new.len();
        }
        if tournament.has_ended() && !self.part.has_ended {
            self.update(|part| part.has_ended = true)?;
        }
        Ok(())
    }

    /// Where the one file is, once it is whole.
    pub(crate) fn whole_file(&self) -> Option<PathBuf> {
        let path = self.home.tournament_path(&self.name, TOURNAMENT_EXTENSION);
        self.home.has_file(&path).then_some(path)
    }

    pub(crate) fn keep_whole_file(&self, bytes: &[u8]) -> Result<()> {
        let path = self.home.tournament_path(&self.name, TOURNAMENT_EXTENSION);
        self.home.storage.replace(&path, bytes).cannot("write", &path)
    }

    /// Where an organiser keeps journals and papers.
    pub(crate) fn office(&self) -> (Arc<dyn Storage>, PathBuf) {
        (self.home.storage.clone(), self.home.folder.join("tournaments").join(&self.name))
    }

    /// A judged log or a closed list, which an organiser holds until the end.
    pub(crate) fn paper(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let path = self.office().1.join("papers").join(name);
        if_present(self.home.storage.read(&path, 2 * MAX_LOG_BYTES)).cannot("read", &path)
    }

    pub(crate) fn keep_paper(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.office().1.join("papers").join(name);
        self.home.storage.replace(&path, bytes).cannot("write", &path)
    }
}
