//! Bounded reads, and writes that a crash cannot leave half done.

mod busy;

use std::fs::{DirBuilder, File, Metadata, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use facedown_core::storage::{Disk, Lock, Stamp, Storage, if_present};
use tempfile::TempPath;

use self::busy::patiently;

/// A process that was just killed, or one that is listing matches, may hold a lock a moment.
const LOCK_TRIES: u32 = 20;
const LOCK_PAUSE: Duration = Duration::from_millis(50);
/// Two changes within one tick of a file system's clock get the same time. FAT's ticks last two
/// seconds, and where times have fractions, ticks last under 20 ms.
const COARSE_TICK: Duration = Duration::from_millis(2100);
const FINE_TICK: Duration = Duration::from_millis(50);

/// This computer's files, as the core asks for them.
pub(crate) struct FileSystem;

impl Storage for FileSystem {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        read_at_most(path, limit)
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        create(path, bytes)
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        replace(path, bytes)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        remove(path)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        patiently(|| std::fs::rename(from, to))?;
        sync_name(to)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        list(folder)
    }

    fn modified(&self, path: &Path) -> Option<Duration> {
        self.stamp(path).map(|stamp| stamp.modified)
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let now = since_epoch(Ok(SystemTime::now()));
        let file = path.metadata().ok().filter(|file| !file.is_dir())?;
        let (revision, changed) = revision(&file);
        let tick = if changed.subsec_nanos() == 0 { COARSE_TICK } else { FINE_TICK };
        let revision = (now.abs_diff(changed) > tick).then_some(revision);
        Some(Stamp { modified: since_epoch(file.modified()), revision })
    }

    fn set_modified(&self, path: &Path, modified: Duration) -> io::Result<()> {
        let time = UNIX_EPOCH.checked_add(modified).ok_or(ErrorKind::InvalidInput)?;
        open_to_write(path)?.set_modified(time.min(SystemTime::now()))
    }

    fn is_same_file(&self, one: &Path, other: &Path) -> bool {
        one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
    }

    fn create_log(&self, path: &Path) -> io::Result<Box<dyn Disk>> {
        create_folder(folder_of(path))?;
        let log = patiently(|| File::create_new(path))?;
        sync_name(path)?;
        Ok(Box::new(log))
    }

    fn open_log(&self, path: &Path) -> io::Result<Box<dyn Disk>> {
        Ok(Box::new(open_to_write(path)?))
    }

    fn lock(&self, path: &Path) -> io::Result<Lock> {
        let lock = open_lock(path)?;
        for _ in 0..LOCK_TRIES {
            match lock.try_lock() {
                Ok(()) => return Ok(Box::new(lock)),
                Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
                Err(TryLockError::Error(error)) => return Err(error),
            }
        }
        Err(ErrorKind::WouldBlock.into())
    }

    fn is_locked(&self, path: &Path) -> bool {
        let lock = File::open(path);
        lock.is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }
}

/// A hash of all that a change to the file would alter, and when that last happened. On Unix this
/// includes the inode's time, which no program can set back.
fn revision(file: &Metadata) -> (u64, Duration) {
    let modified = since_epoch(file.modified());
    #[cfg(unix)]
    let (identity, changed) = {
        use std::os::unix::fs::MetadataExt;
        (file.ino(), Duration::new(file.ctime().max(0) as u64, file.ctime_nsec() as u32))
    };
    #[cfg(not(unix))]
    let (identity, changed) = (since_epoch(file.created()), modified);
    let mut hasher = DefaultHasher::new();
    (file.len(), modified, identity, changed).hash(&mut hasher);
    (hasher.finish(), changed)
}

/// What tells the running program from every other build, even of the same version.
pub(crate) fn program_revision() -> Option<u64> {
    Some(revision(&std::env::current_exe().ok()?.metadata().ok()?).0)
}

fn since_epoch(time: io::Result<SystemTime>) -> Duration {
    time.ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default()
}

/// Opens a file to read it.
pub(crate) fn open(path: &Path) -> io::Result<File> {
    patiently(|| File::open(path))
}

fn open_to_write(path: &Path) -> io::Result<File> {
    patiently(|| File::options().write(true).open(path))
}

/// Opens or makes a file that is only ever locked.
pub(crate) fn open_lock(path: &Path) -> io::Result<File> {
    create_folder(folder_of(path))?;
    patiently(|| File::options().create(true).truncate(false).write(true).open(path))
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    patiently(|| std::fs::remove_file(path))
}

/// The whole file, unless it is longer than `limit` bytes.
pub(crate) fn read_at_most(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let file = open(path)?;
    let too_long = || {
        io::Error::new(ErrorKind::FileTooLarge, format!("it is over the limit of {limit} bytes"))
    };
    let length = file.metadata()?.len();
    if length > limit as u64 {
        return Err(too_long());
    }
    // Pipes and devices report no length, so the read is bounded too.
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(too_long()) } else { Ok(bytes) }
}

/// As [`read_at_most`], for text that a person may have saved in any editor.
pub(crate) fn read_text(path: &Path, limit: usize) -> io::Result<String> {
    facedown_engine::decode_text(&read_at_most(path, limit)?).map_err(io::Error::other)
}

/// What is in a folder, in name order; nothing if there is no such folder.
pub(crate) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = if_present(folder.read_dir())?.into_iter().flatten();
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    // Much quicker than comparing paths, and within one folder the same.
    paths.sort_unstable_by(|one, other| one.as_os_str().cmp(other.as_os_str()));
    Ok(paths)
}

/// Makes a folder and any missing parents, which only their owner can enter.
fn create_folder(folder: &Path) -> io::Result<()> {
    if folder.as_os_str().is_empty() || folder.is_dir() {
        return Ok(());
    }
    create_folder(folder_of(folder))?;
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    sync_name(folder)
}

/// Durably puts `bytes` at `path`, readable by the owner alone, in place of whatever was there.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut staged = staged(path, bytes)?;
    // Unlike tempfile's own, this replaces a file that Windows has open for a reader.
    patiently(|| std::fs::rename(&staged, path))?;
    staged.disable_cleanup(true);
    sync_name(path)
}

/// As [`replace`], but fails with `AlreadyExists` rather than overwrite.
pub(crate) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut staged = Some(staged(path, bytes)?);
    patiently(|| {
        let file = staged.take().expect("a failure puts it back");
        file.persist_noclobber(path).map_err(|failure| {
            staged = Some(failure.path);
            failure.error
        })
    })?;
    sync_name(path)
}

/// Makes the folder's entry for `path` durable. Only Unix needs, or allows, this.
fn sync_name(path: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder_of(path))?.sync_all() } else { Ok(()) }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A synced temporary file beside `path`. On Unix its mode is 0600.
fn staged(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    create_folder(folder_of(path))?;
    // tempfile would open it with a mark that Windows keeps after a rename, and writes back late.
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = tempfile::Builder::new().make_in(folder_of(path), |name| options.open(name))?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file.into_temp_path())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn create_never_overwrites_and_reads_are_bounded() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/file");
        create(&path, b"first").unwrap();
        assert_eq!(create(&path, b"second").unwrap_err().kind(), ErrorKind::AlreadyExists);
        assert_eq!(read_at_most(&path, 5).unwrap(), b"first");
        assert_eq!(read_at_most(&path, 4).unwrap_err().kind(), ErrorKind::FileTooLarge);
        assert_eq!(list(&folder.path().join("new")).unwrap(), [path]);
    }

    #[test]
    fn a_file_is_replaced_under_a_reader_and_a_failure_leaves_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        let (path, taken) = (folder.path().join("file"), folder.path().join("folder"));
        replace(&path, b"old").unwrap();
        let reader = open(&path).unwrap();
        replace(&path, b"new").unwrap();
        assert_eq!(io::read_to_string(reader).unwrap(), "old");
        assert_eq!(read_text(&path, 3).unwrap(), "new");
        create_folder(&taken).unwrap();
        assert!(replace(&taken, b"new").is_err());
        assert_eq!(list(folder.path()).unwrap(), [path, taken]);
    }
}
