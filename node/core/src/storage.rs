//! Where a node keeps what must last. A path is only a name here: nothing else in this crate opens one.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Files in folders. Each write is durable once it returns, and a crash never leaves it half done.
/// Folders come into being as they are needed.
pub trait Storage: Send + Sync {
    /// The whole file. It fails with `FileTooLarge` if that is over `limit` bytes.
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;

    /// Writes a private file, or fails with `AlreadyExists`.
    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Writes a private file in place of whatever was there.
    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Deletes a file.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Gives a file another name, which must be free.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// What is in a folder, in name order; nothing if there is no such folder.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// When the file last changed, since the Unix epoch; `None` if there is no such file.
    fn modified(&self, path: &Path) -> Option<Duration>;

    /// As [`Storage::modified`], with a way to tell later whether the file has changed.
    fn stamp(&self, path: &Path) -> Option<Stamp> {
        self.modified(path).map(|modified| Stamp { modified, revision: None })
    }

    /// Dates a file that was made from an older one.
    fn set_modified(&self, path: &Path, modified: Duration) -> io::Result<()>;

    /// Whether both paths lead to one file.
    fn is_same_file(&self, one: &Path, other: &Path) -> bool {
        one == other
    }

    /// Makes an empty log, or fails with `AlreadyExists`.
    fn create_log(&self, path: &Path) -> io::Result<Box<dyn Disk>>;

    /// Opens a log to add to it.
    fn open_log(&self, path: &Path) -> io::Result<Box<dyn Disk>>;

    /// Takes the lock of this name, or fails with `WouldBlock` if it stays in other hands.
    fn lock(&self, path: &Path) -> io::Result<Lock>;

    /// Whether anyone holds that lock.
    fn is_locked(&self, path: &Path) -> bool;
}

/// How a file stands at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Stamp {
    /// When it last changed, since the Unix epoch.
    pub modified: Duration,
    /// Any later change gives another number. `None` if that cannot be promised.
    pub revision: Option<u64>,
}

/// Holds a lock until it is dropped.
pub type Lock = Box<dyn Send + Sync>;

/// One log file. A crash may lose any part of what has not been synced, from the end backwards.
pub trait Disk: Send + Sync {
    /// Adds bytes at the end. After an error, some of them may be there.
    fn append(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Cuts the file to `length` bytes.
    fn truncate(&mut self, length: usize) -> io::Result<()>;

    /// Returns once the file would outlast a power cut.
    fn sync(&mut self) -> io::Result<()>;
}

/// `None` in place of "not found".
pub fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}
