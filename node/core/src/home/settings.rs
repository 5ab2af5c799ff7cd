//! The choices that a player makes once.

use std::path::PathBuf;

use facedown_protocol::MAX_NAME_BYTES;
use serde::{Deserialize, Serialize};

use super::Home;
use super::broken::Fault;
use super::names::check_name;
use crate::error::{Error, Explain, Result};
use crate::link::Address;
use crate::link::site::parse_site;

const MAX_RELAYS: usize = 16;
const MAX_WITNESSES: usize = 32;
const VERSION: u32 = 1;
const PREFERENCES_VERSION: u32 = 1;

/// The lobby's last choices. A browser would forget them, since the port changes with each run.
pub(super) type Preferences = serde_json::Map<String, serde_json::Value>;

/// What `settings.json` holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Settings {
    /// What opponents see. Without one, a player is called `host` or `guest`.
    pub name: Option<String>,
    /// The relays to use when a command names none.
    pub relays: Vec<Address>,
    /// The site at which invites open, when a command names none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub site: Option<String>,
    /// Whether the lobby's matches use the internet, once the player has said. Commands go by their flags.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub internet: Option<bool>,
    /// The witnesses that the player trusts with time. One may have several addresses.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub witnesses: Vec<Address>,
}

impl Settings {
    pub(super) fn check(&self) -> Result<()> {
        if let Some(name) = &self.name {
            check_name("a name", name, MAX_NAME_BYTES)?;
        }
        if self.relays.len() > MAX_RELAYS {
            return Err(Error::new(format!("at most {MAX_RELAYS} relays can be saved")));
        }
        if self.witnesses.len() > MAX_WITNESSES {
            return Err(Error::new(format!("at most {MAX_WITNESSES} witnesses can be saved")));
        }
        for witness in &self.witnesses {
            Address::parse_witness(&witness.to_string()).explain(witness)?;
        }
        self.site.as_deref().map(parse_site).transpose().map(drop)
    }
}

impl Home {
    /// The saved settings, or the defaults if there are none. A broken file is an error.
    pub fn saved_settings(&self) -> Result<Settings> {
        Ok(self.read_settings()?)
    }

    /// The settings to go by. A broken file gives the defaults, and one of [`Home::warnings`].
    pub fn settings(&self) -> Settings {
        self.read_settings().unwrap_or_default()
    }

    /// Checks `settings` and saves them. A broken file is kept beside them.
    pub fn save_settings(&self, settings: &Settings) -> Result<()> {
        settings.check()?;
        self.make_way(&self.settings_path(), self.read_settings().err())?;
        self.write_json(&self.settings_path(), VERSION, settings)
    }

    /// The site that a command names, or else the saved one.
    pub fn site(&self, named: Option<&str>) -> Option<String> {
        parse_site(named.or(self.settings().site.as_deref())?).ok()
    }

    pub(crate) fn preferences(&self) -> Preferences {
        without_version(self.read_preferences().unwrap_or_default())
    }

    pub(crate) fn save_preferences(&self, chosen: Preferences) -> Result<()> {
        self.make_way(&self.preferences_path(), self.read_preferences().err())?;
        self.write_json(&self.preferences_path(), PREFERENCES_VERSION, &without_version(chosen))
    }

    /// A sentence for each of these two files that is broken, and so ignored.
    pub fn warnings(&self) -> Vec<String> {
        let files = [
            (self.read_settings().err(), self.settings_path(), "Your name and saved relays"),
            (self.read_preferences().err(), self.preferences_path(), "The lobby's last choices"),
        ];
        let warning = |(fault, path, what): (Option<Fault>, PathBuf, &str)| {
            Some(self.warning(&path, &fault?, &format!("{what} are not used")))
        };
        files.into_iter().filter_map(warning).collect()
    }

    fn read_settings(&self) -> Result<Settings, Fault> {
        let path = self.settings_path();
        let settings: Settings = self.read_json(&path, VERSION)?.unwrap_or_default();
        settings.check().cannot("read", &path).map_err(Fault::Garbled)?;
        Ok(settings)
    }

    fn read_preferences(&self) -> Result<Preferences, Fault> {
        Ok(self.read_json(&self.preferences_path(), PREFERENCES_VERSION)?.unwrap_or_default())
    }

    fn preferences_path(&self) -> PathBuf {
        self.folder.join("table.json")
    }

    fn settings_path(&self) -> PathBuf {
        self.folder.join("settings.json")
    }
}

/// That field is the file's own.
fn without_version(mut preferences: Preferences) -> Preferences {
    preferences.remove("version");
    preferences
}
