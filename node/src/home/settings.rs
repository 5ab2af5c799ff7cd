//! The choices that a player makes once.

use std::path::PathBuf;

use facedown_protocol::MAX_NAME_BYTES;
use serde::{Deserialize, Serialize};

use super::Home;
use crate::error::Explain;
use crate::net::Address;
use crate::{Error, Result, files, text};

const MAX_RELAYS: usize = 16;
const VERSION: u32 = 1;

/// What `settings.json` holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Settings {
    /// What opponents see. Without one, a player is called `host` or `guest`.
    pub name: Option<String>,
    /// The relays to use when a command names none.
    pub relays: Vec<Address>,
}

impl Settings {
    fn check(&self) -> Result<()> {
        let fits = |name: &str| {
            !name.trim().is_empty()
                && name.len() <= MAX_NAME_BYTES
                && !name.contains(text::is_command)
        };
        if !self.name.as_deref().is_none_or(fits) {
            return Err(Error::new(format!(
                "a name needs 1 to {MAX_NAME_BYTES} bytes of text, without control characters"
            )));
        }
        if self.relays.len() > MAX_RELAYS {
            return Err(Error::new(format!("at most {MAX_RELAYS} relays can be saved")));
        }
        Ok(())
    }
}

impl Home {
    /// The saved settings, or the defaults.
    pub fn settings(&self) -> Result<Settings> {
        let path = self.settings_path();
        let settings: Settings = files::read_json(&path, VERSION)?.unwrap_or_default();
        settings.check().explain(path.display())?;
        Ok(settings)
    }

    /// Checks `settings` and saves them.
    pub fn save_settings(&self, settings: &Settings) -> Result<()> {
        settings.check()?;
        files::write_json(&self.settings_path(), VERSION, settings)
    }

    fn settings_path(&self) -> PathBuf {
        self.0.join("settings.json")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_come_back_and_bad_ones_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let relays = vec!["/ip4/127.0.0.1/tcp/1".parse().unwrap()];
        let settings = Settings { name: Some("Zoë".into()), relays };
        home.save_settings(&settings).unwrap();
        for name in [" ", "a\nb", &"x".repeat(65)] {
            let bad = Settings { name: Some(name.into()), relays: vec![] };
            assert!(home.save_settings(&bad).is_err());
        }
        assert_eq!(home.settings().unwrap(), settings);
        std::fs::write(home.settings_path(), r#"{"version":2,"name":[]}"#).unwrap();
        assert!(home.settings().unwrap_err().to_string().contains("newer version"));
    }
}
