//! A home's files, kept in one database in one file.
//!
//! A browser opens files only by waiting, and the core's storage never waits. So one file is opened
//! beforehand, and each change to a home's file is a transaction in it.

mod tables;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use facedown_core::storage::{Disk, Lock, Stamp, Storage};
use redb::{Database, ReadableDatabase, StorageBackend};

use self::tables::{Failure, Reading, Writing};

const CACHE_BYTES: usize = 16 << 20;

type Opener = Box<dyn Fn() -> Result<Database, redb::DatabaseError> + Send + Sync>;

/// Files in a database that nobody else has open.
#[derive(Clone)]
pub struct Store(Arc<Shared>);

struct Shared {
    open: Opener,
    /// `None` after a failure, since a database takes no more work until it is opened again.
    database: Mutex<Option<Database>>,
    locked: Mutex<HashSet<PathBuf>>,
    unix_time: fn() -> Duration,
}

impl Store {
    /// Opens the database in `file`, or makes one if that is empty.
    pub fn open(
        file: impl StorageBackend + Clone,
        unix_time: fn() -> Duration,
    ) -> io::Result<Store> {
        if was_never_finished(&file).map_err(Failure::from)? {
            file.set_len(0).map_err(Failure::from)?;
        }
        let open = Box::new(move || {
            Database::builder().set_cache_size(CACHE_BYTES).create_with_backend(file.clone())
        });
        let (database, locked) = Default::default();
        let store = Store(Arc::new(Shared { open, database, locked, unix_time }));
        store.writing(|_| Ok(()))?;
        Ok(store)
    }

    fn using<T>(&self, work: impl FnOnce(&Database) -> Result<T, Failure>) -> io::Result<T> {
        let mut kept = self.0.database.lock().expect("no holder panics");
        let database = kept.take().map_or_else(&self.0.open, Ok).map_err(Failure::from)?;
        let outcome = work(&database);
        if !matches!(outcome, Err(Failure::Database(_))) {
            *kept = Some(database);
        }
        Ok(outcome?)
    }

    fn reading<T>(&self, work: impl FnOnce(&Reading) -> Result<T, Failure>) -> io::Result<T> {
        self.using(|database| work(&Reading::new(&database.begin_read()?)?))
    }

    /// All of `work` is durable once this returns, or none of it is done.
    fn writing(&self, work: impl FnOnce(&mut Writing) -> Result<(), Failure>) -> io::Result<()> {
        self.using(|database| {
            let transaction = database.begin_write()?;
            work(&mut Writing::new(&transaction, (self.0.unix_time)())?)?;
            Ok(transaction.commit()?)
        })
    }

    fn locked(&self) -> MutexGuard<'_, HashSet<PathBuf>> {
        self.0.locked.lock().expect("no holder panics")
    }
}

/// A browser that is killed while the database is made leaves a file that redb refuses: it has
/// no magic number yet, and nothing after its header.
fn was_never_finished(file: &impl StorageBackend) -> Result<bool, redb::BackendError> {
    const MAGIC_BYTES: usize = 9;
    const HEADER_BYTES: usize = 4096;
    let is_blank = |range: Range<usize>| {
        let mut bytes = vec![0; range.len()];
        file.read(range.start as u64, &mut bytes).map(|()| bytes.iter().all(|&byte| byte == 0))
    };
    let length = file.len()? as usize;
    Ok(length > HEADER_BYTES && is_blank(0..MAGIC_BYTES)? && is_blank(HEADER_BYTES..length)?)
}

/// A path as the database knows it: with one `/` between its parts, on any system.
fn name_of(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

impl Storage for Store {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let name = name_of(path);
        self.reading(|files| {
            if files.entry(&name)?.length > limit as u64 {
                let why = format!("it is over the limit of {limit} bytes");
                return Err(Failure::Refused(io::Error::new(ErrorKind::FileTooLarge, why)));
            }
            files.bytes(&name)
        })
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.writing(|files| files.create(&name_of(path), bytes))
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.writing(|files| files.write_from(&name_of(path), 0, bytes))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.writing(|files| files.remove(&name_of(path)).map(drop))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.writing(|files| {
            let (entry, bytes) = files.remove(&name_of(from))?;
            files.create(&name_of(to), &bytes)?;
            files.date(&name_of(to), entry.modified)
        })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let names = self.reading(|files| files.names_in(&name_of(folder)))?;
        Ok(names.iter().map(|name| folder.join(name)).collect())
    }

    fn modified(&self, path: &Path) -> Option<Duration> {
        self.stamp(path).map(|stamp| stamp.modified)
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let entry = self.reading(|files| files.entry(&name_of(path))).ok()?;
        Some(Stamp { modified: entry.modified, revision: Some(entry.revision) })
    }

    fn set_modified(&self, path: &Path, modified: Duration) -> io::Result<()> {
        self.writing(|files| files.date(&name_of(path), modified))
    }

    fn create_log(&self, path: &Path) -> io::Result<Box<dyn Disk>> {
        self.create(path, &[])?;
        self.open_log(path)
    }

    fn open_log(&self, path: &Path) -> io::Result<Box<dyn Disk>> {
        let name = name_of(path);
        let synced = self.reading(|files| files.entry(&name))?.length;
        Ok(Box::new(Log { store: self.clone(), name, synced, unsynced: Vec::new() }))
    }

    fn lock(&self, path: &Path) -> io::Result<Lock> {
        if !self.locked().insert(path.into()) {
            return Err(ErrorKind::WouldBlock.into());
        }
        Ok(Box::new(Held(self.clone(), path.into())))
    }

    fn is_locked(&self, path: &Path) -> bool {
        self.locked().contains(path)
    }
}

struct Held(Store, PathBuf);

impl Drop for Held {
    fn drop(&mut self) {
        self.0.locked().remove(&self.1);
    }
}

struct Log {
    store: Store,
    name: String,
    synced: u64,
    unsynced: Vec<u8>,
}

impl Disk for Log {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.unsynced.extend(bytes);
        Ok(())
    }

    fn truncate(&mut self, length: usize) -> io::Result<()> {
        if let Some(kept) = length.checked_sub(self.synced as usize) {
            self.unsynced.truncate(kept);
            return Ok(());
        }
        let bytes = self.store.reading(|files| files.bytes(&self.name))?;
        let kept = bytes.get(..length).ok_or(ErrorKind::UnexpectedEof)?;
        self.store.writing(|files| files.write_from(&self.name, 0, kept))?;
        (self.synced, self.unsynced) = (length as u64, Vec::new());
        Ok(())
    }

    /// It writes at a known place, so a second try is right whatever became of the first.
    fn sync(&mut self) -> io::Result<()> {
        if !self.unsynced.is_empty() {
            self.store.writing(|files| {
                files.entry(&self.name)?;
                files.write_from(&self.name, self.synced, &self.unsynced)
            })?;
            self.synced += std::mem::take(&mut self.unsynced).len() as u64;
        }
        Ok(())
    }
}
