//! Bounded reads, and writes that a crash cannot leave half done.

use std::fs::{DirBuilder, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::error::Explain;
use crate::{Error, Result};

const MAX_JSON_BYTES: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// A file that [`write_json`] wrote in format `version` or an older one; `None` if there is none.
pub(crate) fn read_json<T: DeserializeOwned>(path: &Path, version: u32) -> Result<Option<T>> {
    let bytes = if_present(read_at_most(path, MAX_JSON_BYTES)).cannot("read", path)?;
    let Some(bytes) = bytes else { return Ok(None) };
    let file: Versioned<serde_json::Value> = serde_json::from_slice(&bytes).cannot("read", path)?;
    if file.version > version {
        let path = path.display();
        return Err(Error::new(format!("{path} is from a newer version of facedown; update")));
    }
    serde_json::from_value(file.content).cannot("read", path)
}

/// Durably replaces `path` by `content` as a JSON object, with a `version` field added.
pub(crate) fn write_json(path: &Path, version: u32, content: &impl Serialize) -> Result<()> {
    let text = serde_json::to_string_pretty(&Versioned { version, content });
    replace(path, (text.cannot("write", path)? + "\n").as_bytes()).cannot("write", path)
}

/// The whole file, unless it is longer than `limit` bytes.
pub(crate) fn read_at_most(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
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

/// `None` in place of "not found".
pub(crate) fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

/// What is in a folder, in name order; nothing if there is no such folder.
pub(crate) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = if_present(folder.read_dir())?.into_iter().flatten();
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Makes a folder and any missing parents, which only their owner can enter.
pub(crate) fn create_folder(folder: &Path) -> io::Result<()> {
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
    staged(path, bytes)?.persist(path)?;
    sync_name(path)
}

/// As [`replace`], but fails with `AlreadyExists` rather than overwrite.
pub(crate) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    staged(path, bytes)?.persist_noclobber(path)?;
    sync_name(path)
}

/// Makes the folder's entry for `path` durable. Only Unix needs, or allows, this.
pub(crate) fn sync_name(path: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder_of(path))?.sync_all() } else { Ok(()) }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A synced temporary file beside `path`. On Unix its mode is 0600.
fn staged(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    create_folder(folder_of(path))?;
    let mut file = NamedTempFile::new_in(folder_of(path))?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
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
}
