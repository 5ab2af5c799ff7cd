//! A witness's files, each on a disk that fails as a player's does.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use facedown_core::memory::Memory;
use facedown_core::storage::{Disk, Lock, Storage};

use crate::simulator::disk::FakeDisk;

/// It has room for one journal. The other files are written whole or not at all, so plain memory
/// does for them.
pub struct FakeStorage {
    pub disk: FakeDisk,
    journal: Mutex<Option<PathBuf>>,
    others: Memory,
}

impl FakeStorage {
    pub fn new(disk: FakeDisk) -> FakeStorage {
        FakeStorage { disk, journal: Mutex::default(), others: Memory::default() }
    }

    fn is_journal(&self, path: &Path) -> bool {
        self.journal.lock().unwrap().as_deref() == Some(path)
    }
}

impl Storage for FakeStorage {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let listed = self.others.read(path, limit)?;
        Ok(if self.is_journal(path) { self.disk.platter().bytes.clone() } else { listed })
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.others.create(path, bytes)
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.others.replace(path, bytes)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        if self.journal.lock().unwrap().take_if(|journal| journal == path).is_some() {
            self.disk.platter().erase();
        }
        self.others.remove(path)
    }

    fn rename(&self, _: &Path, _: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.others.list(folder)
    }

    fn modified(&self, path: &Path) -> Option<Duration> {
        self.others.modified(path)
    }

    fn set_modified(&self, path: &Path, modified: Duration) -> io::Result<()> {
        self.others.set_modified(path, modified)
    }

    fn create_log(&self, path: &Path) -> io::Result<Box<dyn Disk>> {
        self.others.create(path, &[])?;
        let earlier = self.journal.lock().unwrap().replace(path.into());
        assert_eq!(earlier, None, "one match got two journals");
        self.open_log(path)
    }

    fn open_log(&self, path: &Path) -> io::Result<Box<dyn Disk>> {
        let disk = self.is_journal(path).then(|| Box::new(self.disk.clone()) as _);
        disk.ok_or(ErrorKind::NotFound.into())
    }

    fn lock(&self, path: &Path) -> io::Result<Lock> {
        self.others.lock(path)
    }

    fn is_locked(&self, path: &Path) -> bool {
        self.others.is_locked(path)
    }
}
