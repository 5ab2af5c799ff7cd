//! The player's lasting key.

use std::io::ErrorKind;
use std::path::PathBuf;

use facedown_protocol::{Identity, PlayerKey};

use super::Home;
use crate::error::{Error, Explain, Result};
use crate::platform::Platform;
use crate::storage::if_present;

/// What the file holds before the secret key, which is in hex.
const PREFIX: &str = "facedown-secret-key-1:";
const MAX_FILE_BYTES: usize = 1024;

impl Home {
    /// The lasting Ed25519 secret key, which is made on first use.
    pub fn secret_key(&self, platform: &dyn Platform) -> Result<[u8; 32]> {
        self.stored_secret()?.map_or_else(|| self.offer_secret(platform.random()?), Ok)
    }

    /// The public key, if there is a sound one yet.
    pub(crate) fn key(&self) -> Option<PlayerKey> {
        self.identity().map(|identity| identity.key())
    }

    pub(super) fn identity(&self) -> Option<Identity> {
        self.stored_secret().ok().flatten().map(Identity::from_secret)
    }

    pub(super) fn stored_secret(&self) -> Result<Option<[u8; 32]>> {
        let path = self.key_path();
        let bytes = if_present(self.storage.read(&path, MAX_FILE_BYTES));
        let Some(bytes) = bytes.cannot("read your key in", &path)? else { return Ok(None) };
        let digits = bytes.trim_ascii().strip_prefix(PREFIX.as_bytes());
        digits.and_then(|digits| hex::FromHex::from_hex(digits).ok()).map(Some).ok_or_else(|| {
            Error::new(format!(
                "{} is damaged or from a newer version of facedown; restore it, or move it away \
                 to get a new key",
                path.display()
            ))
        })
    }

    /// Stores `secret` unless another process has been first, and gives whichever is stored.
    pub(super) fn offer_secret(&self, secret: [u8; 32]) -> Result<[u8; 32]> {
        let path = self.key_path();
        match self.storage.create(&path, key_file(secret).as_bytes()) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                self.stored_secret()?.ok_or(error).cannot("save your key in", &path)
            }
            saved => saved.cannot("save your key in", &path).map(|()| secret),
        }
    }

    /// The key that is there must have been kept elsewhere.
    pub(super) fn replace_secret(&self, secret: [u8; 32]) -> Result<()> {
        let path = self.key_path();
        self.storage.replace(&path, key_file(secret).as_bytes()).cannot("save your key in", &path)
    }

    pub(super) fn key_path(&self) -> PathBuf {
        self.folder.join("identity.key")
    }
}

fn key_file(secret: [u8; 32]) -> String {
    format!("{PREFIX}{}\n", hex::encode(secret))
}
