//! The folder that holds a player's key, settings, decks and matches.

mod decks;
mod matches;
mod settings;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub(crate) use matches::{About, Ending, LOG, MatchFiles, OpenMatch, Practice, new_match_name};
pub use settings::Settings;

use crate::error::Explain;
use crate::{Error, Result, files};

/// What an identity file holds before the secret key, which is in hex.
const IDENTITY_PREFIX: &str = "facedown-secret-key-1:";

/// A player's folder. Nothing is created in it until it is needed.
#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    /// The home in `folder`.
    pub fn at(folder: impl Into<PathBuf>) -> Home {
        Home(folder.into())
    }

    /// The home in the platform's data folder.
    pub fn standard() -> Result<Home> {
        let data = dirs::data_local_dir()
            .ok_or_else(|| Error::new("this system has no data folder; name one with --home"))?;
        Ok(Home(data.join("facedown")))
    }

    /// Its folder.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The lasting Ed25519 secret key, which is made on first use.
    pub(crate) fn secret_key(&self) -> Result<[u8; 32]> {
        let path = self.0.join("identity.key");
        if !path.exists() {
            let text = format!("{IDENTITY_PREFIX}{}\n", hex::encode(entropy()?));
            match files::create(&path, text.as_bytes()) {
                // Another process made one first, and both use that.
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                result => result.cannot("save your key in", &path)?,
            }
        }
        let bytes = files::read_at_most(&path, 1024).cannot("read your key in", &path)?;
        let digits = bytes.trim_ascii().strip_prefix(IDENTITY_PREFIX.as_bytes());
        digits.and_then(|digits| hex::FromHex::from_hex(digits).ok()).ok_or_else(|| {
            Error::new(format!(
                "{} is damaged or from a newer version of facedown; restore it, or move it away \
                 to get a new key",
                path.display()
            ))
        })
    }
}

/// 32 random bytes from the operating system.
pub(crate) fn entropy() -> Result<[u8; 32]> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).explain("the system gave no random bytes")?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_key_lasts_and_a_damaged_one_is_never_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().join("home"));
        assert_eq!(home.secret_key().unwrap(), home.secret_key().unwrap());
        let path = home.path().join("identity.key");
        std::fs::write(&path, "junk").unwrap();
        assert!(home.secret_key().unwrap_err().to_string().contains("damaged"));
        assert_eq!(std::fs::read(&path).unwrap(), b"junk");
    }
}
