//! Where a match's log goes, and the order of calls that keeps it whole.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

/// One log file. A crash may lose any part of what has not been synced, from the end backwards.
pub trait Disk: Send + Sync {
    /// Adds bytes at the end. After an error, some of them may be there.
    fn append(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Cuts the file to `length` bytes.
    fn truncate(&mut self, length: usize) -> io::Result<()>;

    /// Returns once the file would outlast a power cut.
    fn sync(&mut self) -> io::Result<()>;
}

impl Disk for File {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.seek(SeekFrom::End(0))?;
        self.write_all(bytes)
    }

    fn truncate(&mut self, length: usize) -> io::Result<()> {
        self.set_len(length as u64)
    }

    fn sync(&mut self) -> io::Result<()> {
        self.sync_data()
    }
}

/// Durably adds `bytes` to a file of `length` bytes.
pub(super) fn store(disk: &mut dyn Disk, length: usize, bytes: &[u8]) -> io::Result<()> {
    // After a failed sync, a later reader could see bytes that the disk never got. They have not
    // been sent, so they can go; if even that fails, resuming drops whatever is torn.
    disk.append(bytes).and_then(|()| disk.sync()).inspect_err(|_| {
        let _ = disk.truncate(length);
    })
}

/// Drops a torn tail, and syncs the rest: the process that wrote it may have died before it could.
pub(super) fn repair(disk: &mut dyn Disk, length: usize, whole: usize) -> io::Result<()> {
    if whole < length {
        disk.truncate(whole)?;
    }
    disk.sync()
}
