//! A home's files that cannot be used. They stop nothing else, and are never written over.

use std::path::{Path, PathBuf};

use super::Home;
use crate::error::{Error, Explain, Result};

/// Why a file gives nothing. Each error names it.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Fault {
    /// The system would not hand it over, which may pass.
    #[error(transparent)]
    Unreadable(Error),
    #[error(transparent)]
    Garbled(Error),
    /// It is sound, for a later version.
    #[error(transparent)]
    Newer(Error),
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Error {
        Error::new(fault)
    }
}

impl Home {
    /// Readies `path`, whose file has this fault if any, for being written.
    pub(super) fn make_way(&self, path: &Path, fault: Option<Fault>) -> Result<()> {
        match fault {
            None => Ok(()),
            Some(Fault::Newer(error)) => Err(error),
            Some(_) => self.set_aside(path).map(drop),
        }
    }

    /// Renames a broken file, and gives its new path.
    pub(super) fn set_aside(&self, path: &Path) -> Result<PathBuf> {
        let aside = self.aside_path(path);
        self.storage.rename(path, &aside).cannot("set aside", path).map(|()| aside)
    }

    /// Says what is wrong with a file, what follows from that, and what saving will do.
    pub(super) fn warning(&self, path: &Path, fault: &Fault, consequence: &str) -> String {
        if matches!(fault, Fault::Newer(_)) {
            return format!("{fault}. {consequence}, and this version will not save over them.");
        }
        let aside = self.aside_path(path);
        let aside = aside.file_name().unwrap_or_default().display();
        format!("{fault}. {consequence}. Saving new ones keeps that file as {aside}.")
    }

    fn aside_path(&self, path: &Path) -> PathBuf {
        let mut paths =
            (1u32..).map(|number| path.with_added_extension(format!("broken-{number}")));
        paths.find(|aside| !self.has_file(aside)).expect("no folder holds that many files")
    }
}
