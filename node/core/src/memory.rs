//! Storage that lasts only as long as its owner.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::storage::{Disk, Lock, Storage};

/// Files for one user, so its locks keep nobody out. They have no dates.
#[derive(Clone, Default)]
pub struct Memory(Arc<Mutex<BTreeMap<PathBuf, Vec<u8>>>>);

struct MemoryLog(Memory, PathBuf);

impl Memory {
    fn files(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with<T>(&self, path: &Path, work: impl FnOnce(&mut Vec<u8>) -> T) -> io::Result<T> {
        self.files().get_mut(path).map(work).ok_or(ErrorKind::NotFound.into())
    }
}

impl Storage for Memory {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let bytes = self.with(path, |bytes| (bytes.len() <= limit).then(|| bytes.clone()))?;
        bytes.ok_or(ErrorKind::FileTooLarge.into())
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        match self.modified(path) {
            Some(_) => Err(ErrorKind::AlreadyExists.into()),
            None => self.replace(path, bytes),
        }
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.files().insert(path.into(), bytes.into());
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.files().remove(path).map(drop).ok_or(ErrorKind::NotFound.into())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.create(to, &self.read(from, usize::MAX)?)?;
        self.remove(from)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(self.files().keys().filter(|path| path.parent() == Some(folder)).cloned().collect())
    }

    fn modified(&self, path: &Path) -> Option<Duration> {
        self.with(path, |_| Duration::ZERO).ok()
    }

    fn set_modified(&self, _: &Path, _: Duration) -> io::Result<()> {
        Ok(())
    }

    fn create_log(&self, path: &Path) -> io::Result<Box<dyn Disk>> {
        self.create(path, &[])?;
        self.open_log(path)
    }

    fn open_log(&self, path: &Path) -> io::Result<Box<dyn Disk>> {
        self.with(path, |_| Box::new(MemoryLog(self.clone(), path.into())) as _)
    }

    fn lock(&self, _: &Path) -> io::Result<Lock> {
        Ok(Box::new(()))
    }

    fn is_locked(&self, _: &Path) -> bool {
        false
    }
}

impl Disk for MemoryLog {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.with(&self.1, |log| log.extend_from_slice(bytes))
    }

    fn truncate(&mut self, length: usize) -> io::Result<()> {
        self.0.with(&self.1, |log| log.truncate(length))
    }

    fn sync(&mut self) -> io::Result<()> {
        Ok(())
    }
}
