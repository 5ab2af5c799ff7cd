//! A home's JSON files, each of which carries its format's version.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Home;
use crate::error::{Error, Explain, Result};
use crate::storage::if_present;

const MAX_BYTES: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

impl Home {
    /// A file that was written in format `version` or an older one; `None` if there is none.
    pub(super) fn read_json<T: DeserializeOwned>(
        &self,
        path: &Path,
        version: u32,
    ) -> Result<Option<T>> {
        let bytes = if_present(self.storage.read(path, MAX_BYTES)).cannot("read", path)?;
        let Some(bytes) = bytes else { return Ok(None) };
        let file: Versioned<serde_json::Value> =
            serde_json::from_slice(&bytes).cannot("read", path)?;
        if file.version > version {
            let path = path.display();
            return Err(Error::new(format!("{path} is from a newer version of facedown; update")));
        }
        serde_json::from_value(file.content).cannot("read", path)
    }

    /// Replaces `path` by `content` as a JSON object, with a `version` field added.
    pub(super) fn write_json(
        &self,
        path: &Path,
        version: u32,
        content: &impl Serialize,
    ) -> Result<()> {
        let text = serde_json::to_string_pretty(&Versioned { version, content });
        let text = text.cannot("write", path)? + "\n";
        self.storage.replace(path, text.as_bytes()).cannot("write", path)
    }
}
