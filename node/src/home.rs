//! A player's folder on this computer.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use facedown_core::error::{Error, Result};
use facedown_core::home::{Settings, StoredMatch};

use crate::files::{FileSystem, program_revision};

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

    /// The saved settings, or the defaults if there are none. A broken file is an error.
    pub fn settings(&self) -> Result<Settings> {
        self.core().saved_settings()
    }

    /// Checks `settings` and saves them. A broken file is kept beside them.
    pub fn save_settings(&self, settings: &Settings) -> Result<()> {
        self.core().save_settings(settings)
    }

    /// Every stored match, newest first. It may verify each, so call it off the async threads.
    pub fn matches(&self) -> Result<Vec<StoredMatch>> {
        self.core().matches()
    }

    /// The log of the stored match with this name.
    pub fn match_log(&self, name: &str) -> Result<Vec<u8>> {
        self.core().match_log(name)
    }

    pub(crate) fn core(&self) -> facedown_core::home::Home {
        // Taken once, since an update may replace the program's file while it runs.
        static BUILD: LazyLock<Option<u64>> = LazyLock::new(program_revision);
        facedown_core::home::Home::new(Arc::new(FileSystem), &self.0).cached_for(*BUILD)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::Native;

    #[test]
    fn the_key_lasts_and_a_damaged_one_is_never_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path().join("home")).core();
        assert_eq!(home.secret_key(&Native).unwrap(), home.secret_key(&Native).unwrap());
        let path = home.path().join("identity.key");
        std::fs::write(&path, "junk").unwrap();
        assert!(home.secret_key(&Native).unwrap_err().to_string().contains("damaged"));
        assert_eq!(std::fs::read(&path).unwrap(), b"junk");
    }

    #[test]
    fn settings_come_back_and_bad_ones_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let mut settings = Settings::default();
        settings.name = Some("Zoë".into());
        settings.relays = vec!["/ip4/127.0.0.1/tcp/1".parse().unwrap()];
        home.save_settings(&settings).unwrap();
        for name in [" ", "a\nb", &"x".repeat(65)] {
            let mut bad = Settings::default();
            bad.name = Some(name.into());
            assert!(home.save_settings(&bad).is_err());
        }
        assert_eq!(home.settings().unwrap(), settings);
        std::fs::write(home.path().join("settings.json"), r#"{"version":2,"name":[]}"#).unwrap();
        assert!(home.settings().unwrap_err().to_string().contains("newer version"));
    }
}
