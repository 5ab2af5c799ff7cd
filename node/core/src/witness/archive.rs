//! A witness's files: a journal for each match, and an empty file for each that has been pruned.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use facedown_protocol::{Hash, Log, LogError, MAX_LOG_BYTES, Pairing, PlayerKey};

use crate::driver::disk;
use crate::error::{Error, Explain, Result};
use crate::link::witness::Docket;
use crate::storage::{Lock, Storage, if_present};

const JOURNAL_EXTENSION: &str = "journal";
/// A journal holds a log, a branch of it for each player, and the clocks.
const MAX_JOURNAL_BYTES: usize = 4 * MAX_LOG_BYTES;
/// No new match is taken while the disk holds this many, or this much.
const MAX_MATCHES: usize = 50_000;
const MAX_BYTES: u64 = 4 << 30;
/// Pruning holds up every match, so it goes in small steps.
const MAX_PRUNED_AT_ONCE: usize = 16;

pub(super) struct Archive {
    storage: Arc<dyn Storage>,
    folder: PathBuf,
    index: BTreeMap<Docket, Heading>,
    _lock: Lock,
}

/// What is known of a journal without reading it.
struct Heading {
    id: Option<Hash>,
    players: Vec<PlayerKey>,
    pairing: Option<Pairing>,
    length: usize,
    /// When it last grew, since the Unix epoch.
    modified: Duration,
}

impl Archive {
    /// It also says which journals cannot be read. Those are left as they are.
    pub(super) fn open(
        storage: Arc<dyn Storage>,
        folder: PathBuf,
    ) -> Result<(Archive, Vec<Error>)> {
        let path = folder.join("lock");
        let lock = match storage.lock(&path) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => Err(Error::new(
                "another witness is running in this home; stop it, or give this one another --home",
            )),
            lock => lock.cannot("lock", &path),
        };
        let mut archive = Archive { storage, folder, index: BTreeMap::new(), _lock: lock? };
        let journals = archive.folder.join("matches");
        let paths = archive.storage.list(&journals).cannot("list", &journals)?;
        let dockets = paths.iter().filter_map(|path| {
            path.extension().filter(|kind| *kind == JOURNAL_EXTENSION)?;
            hex::FromHex::from_hex(path.file_stem()?.to_str()?).ok().map(Docket)
        });
        let troubles = dockets.filter_map(|docket| archive.take_in(docket).err()).collect();
        Ok((archive, troubles))
    }

    fn take_in(&mut self, docket: Docket) -> Result<()> {
        let path = self.journal_path(docket);
        let journal = self.storage.read(&path, MAX_JOURNAL_BYTES).cannot("read", &path)?;
        match Log::heading_of_journal(&journal) {
            // A crash cut off its first entry, so nothing was said of it.
            Err(LogError::Empty) => self.storage.remove(&path).cannot("delete", &path),
            heading => {
                self.note(&heading.cannot("read", &path)?, journal.len());
                Ok(())
            }
        }
    }

    fn note(&mut self, log: &Log, length: usize) {
        let docket = Docket::of(log.offer());
        let players = log.players().iter().map(|player| player.key).collect();
        let modified = self.storage.modified(&self.journal_path(docket)).unwrap_or(Duration::MAX);
        let (id, pairing) = (log.match_id(), log.terms().options.pairing);
        self.index.insert(docket, Heading { id, players, pairing, length, modified });
    }

    pub(super) fn docket_at(&self, pairing: Pairing) -> Option<Docket> {
        self.index.iter().find(|(_, it)| it.pairing == Some(pairing)).map(|(docket, _)| *docket)
    }

    /// The host, and the guest once there is one.
    pub(super) fn players(&self, docket: Docket) -> Option<&[PlayerKey]> {
        self.index.get(&docket).map(|heading| &*heading.players)
    }

    /// Whether a match that is not in the index has been here: it is pruned, or unreadable.
    pub(super) fn was_kept(&mut self, docket: Docket) -> Result<bool> {
        let (mark, journal) = (self.mark_path(docket), self.journal_path(docket));
        if if_present(self.storage.read(&mark, 0)).cannot("read", &mark)?.is_some() {
            return Ok(true);
        }
        // A first write that failed leaves a file which can go.
        if self.storage.modified(&journal).is_some() {
            self.take_in(docket)?;
        }
        Ok(self.index.contains_key(&docket))
    }

    pub(super) fn is_full(&self) -> bool {
        let bytes: u64 = self.index.values().map(|heading| heading.length as u64).sum();
        self.index.len() >= MAX_MATCHES || bytes >= MAX_BYTES
    }

    /// The newest match of this player's whose id begins with these hex digits.
    pub(super) fn newest_of(&self, key: PlayerKey, id: &str) -> Option<Docket> {
        let fits = |(_, heading): &(&Docket, &Heading)| {
            heading.players.contains(&key)
                && heading.id.is_some_and(|whole| whole.to_string().starts_with(id))
        };
        let newest = self.index.iter().filter(fits).max_by_key(|(_, heading)| heading.modified);
        newest.map(|(docket, _)| *docket)
    }

    /// Adds to the journal of `log`'s match, which is `length` bytes so far.
    pub(super) fn append(&mut self, log: &Log, length: usize, bytes: &[u8]) -> Result<()> {
        let path = self.journal_path(Docket::of(log.offer()));
        // It is opened each time, so that a busy witness needs no file handle for each match.
        let file = match length {
            0 => self.storage.create_log(&path),
            _ => self.storage.open_log(&path),
        };
        file.and_then(|mut file| disk::store(&mut *file, length, bytes)).cannot("write", &path)?;
        self.note(log, length + bytes.len());
        Ok(())
    }

    /// Has `resume` read a journal and say how much of it is whole, and drops the rest.
    pub(super) fn reopen<T>(
        &mut self,
        docket: Docket,
        resume: impl FnOnce(&[u8]) -> Result<(usize, T)>,
    ) -> Result<T> {
        let path = self.journal_path(docket);
        let journal = self.storage.read(&path, MAX_JOURNAL_BYTES).cannot("read", &path)?;
        let (whole, resumed) = resume(&journal).cannot("go on from", &path)?;
        let file = self.storage.open_log(&path);
        let repaired = file.and_then(|mut file| disk::repair(&mut *file, journal.len(), whole));
        repaired.cannot("write", &path)?;
        // A write that failed may have left the acceptance, and the match then counts as begun.
        self.note(&Log::heading_of_journal(&journal).cannot("read", &path)?, whole);
        Ok(resumed)
    }

    /// Deletes some of the matches that are not open and last grew before `cutoff`, or never began.
    pub(super) fn prune(
        &mut self,
        cutoff: Duration,
        is_open: impl Fn(&Docket) -> bool,
    ) -> Result<()> {
        let is_due = |(docket, heading): &(&Docket, &Heading)| {
            (heading.id.is_none() || heading.modified < cutoff) && !is_open(docket)
        };
        let due = self.index.iter().filter(is_due).take(MAX_PRUNED_AT_ONCE);
        let due: Vec<_> = due.map(|(docket, heading)| (*docket, heading.id.is_some())).collect();
        for (docket, has_started) in due {
            let (mark, journal) = (self.mark_path(docket), self.journal_path(docket));
            if has_started {
                self.storage.replace(&mark, &[]).cannot("write", &mark)?;
            }
            if_present(self.storage.remove(&journal)).cannot("delete", &journal)?;
            self.index.remove(&docket);
        }
        Ok(())
    }

    fn journal_path(&self, docket: Docket) -> PathBuf {
        self.folder.join("matches").join(format!("{}.{JOURNAL_EXTENSION}", hex::encode(docket.0)))
    }

    fn mark_path(&self, docket: Docket) -> PathBuf {
        self.folder.join("pruned").join(hex::encode(docket.0))
    }
}
