//! A home's JSON files, each of which carries its format's version.

use std::path::Path;

use facedown_engine::decode_text;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Home;
use super::broken::Fault;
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
    ) -> Result<Option<T>, Fault> {
        let bytes = if_present(self.storage.read(path, MAX_BYTES)).cannot("read", path);
        let Some(bytes) = bytes.map_err(Fault::Unreadable)? else { return Ok(None) };
        let file = parse(&bytes).cannot("read", path).map_err(Fault::Garbled)?;
        if file.version > version {
            let why = format!("{} is from a newer version of facedown; update", path.display());
            return Err(Fault::Newer(Error::new(why)));
        }
        serde_json::from_value(file.content).cannot("read", path).map_err(Fault::Garbled)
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

/// An editor may have saved the file in another encoding.
fn parse(bytes: &[u8]) -> Result<Versioned<serde_json::Value>> {
    serde_json::from_slice(bytes).or_else(|_| match decode_text(bytes).map_err(Error::new)? {
        text if text.trim().is_empty() => Err(Error::new("it is empty")),
        text => serde_json::from_str(&text).map_err(Error::new),
    })
}
