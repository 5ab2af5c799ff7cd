//! The folder that holds a player's key, settings, decks and matches.

mod decks;
mod json;
mod listing;
mod matches;
mod settings;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use facedown_engine::is_unsafe_character;
pub use listing::StoredMatch;
pub use matches::LOG_EXTENSION;
pub(crate) use matches::{About, Ending, LockedMatch, MatchFiles, Practice, new_match_name};
pub use settings::Settings;

use crate::error::{Error, Explain, Result};
use crate::platform::Platform;
use crate::storage::Storage;

/// What an identity file holds before the secret key, which is in hex.
const IDENTITY_PREFIX: &str = "facedown-secret-key-1:";

/// A player's folder. Nothing is created in it until it is needed.
#[derive(Clone)]
pub struct Home {
    storage: Arc<dyn Storage>,
    folder: PathBuf,
}

impl Home {
    /// The home in `folder` of `storage`.
    pub fn new(storage: Arc<dyn Storage>, folder: impl Into<PathBuf>) -> Home {
        Home { storage, folder: folder.into() }
    }

    /// Its folder.
    pub fn path(&self) -> &Path {
        &self.folder
    }

    /// Another home, in a folder inside this one.
    pub fn inner(&self, folder: impl AsRef<Path>) -> Home {
        Home::new(self.storage.clone(), self.folder.join(folder))
    }

    /// The lasting Ed25519 secret key, which is made on first use.
    pub fn secret_key(&self, platform: &dyn Platform) -> Result<[u8; 32]> {
        let path = self.folder.join("identity.key");
        if !self.has_file(&path) {
            let text = format!("{IDENTITY_PREFIX}{}\n", hex::encode(platform.random::<32>()?));
            match self.storage.create(&path, text.as_bytes()) {
                // Another process made one first, and both use that.
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                result => result.cannot("save your key in", &path)?,
            }
        }
        let bytes = self.storage.read(&path, 1024).cannot("read your key in", &path)?;
        let digits = bytes.trim_ascii().strip_prefix(IDENTITY_PREFIX.as_bytes());
        digits.and_then(|digits| hex::FromHex::from_hex(digits).ok()).ok_or_else(|| {
            Error::new(format!(
                "{} is damaged or from a newer version of facedown; restore it, or move it away \
                 to get a new key",
                path.display()
            ))
        })
    }

    fn has_file(&self, path: &Path) -> bool {
        self.storage.modified(path).is_some()
    }
}

/// Whether a name that a player chose shows as something, and as nothing but text.
fn is_plain_name(name: &str, max_bytes: usize) -> bool {
    !name.trim().is_empty() && name.len() <= max_bytes && !name.contains(is_unsafe_character)
}
