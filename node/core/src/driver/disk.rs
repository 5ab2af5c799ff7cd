//! The order of calls that keeps a log whole.

use std::io;

use crate::storage::Disk;

/// Durably adds `bytes` to a file of `length` bytes.
pub(crate) fn store(disk: &mut dyn Disk, length: usize, bytes: &[u8]) -> io::Result<()> {
    // After a failed sync, a later reader could see bytes that the disk never got. They have not
    // been sent, so they can go; if even that fails, resuming drops whatever is torn.
    disk.append(bytes).and_then(|()| disk.sync()).inspect_err(|_| {
        let _ = disk.truncate(length);
    })
}

/// Drops a torn tail, and syncs the rest: the process that wrote it may have died before it could.
pub(crate) fn repair(disk: &mut dyn Disk, length: usize, whole: usize) -> io::Result<()> {
    if whole < length {
        disk.truncate(whole)?;
    }
    disk.sync()
}
