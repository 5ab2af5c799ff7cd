//! An export's bytes: a ZIP archive without compression, which holds a manifest, deck lists and
//! logs. `docs/record.md` describes it. Nothing in it is ever used as a path.

use std::io::{Cursor, Read, Write};

use serde::{Deserialize, Serialize};
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::error::{Error, Explain, Result};
use crate::games::GameId;
use crate::home::Settings;
use crate::home::settings::Preferences;
use crate::link::Hex;
use crate::text::quoted;

/// The longest export, in bytes.
pub const MAX_EXPORT_BYTES: usize = 256 << 20;
/// What to tell whoever makes an export.
pub const SECRET_KEY_WARNING: &str = "This file holds your secret key: whoever has it can play \
    and sign as you. Give it to nobody, and delete it once it is imported.";
pub(super) const EXTENSION: &str = "fdexport";
const MAX_DECKS: usize = 10_000;
const MAX_MATCHES: usize = 50_000;
const MAX_MANIFEST_BYTES: usize = 32 << 20;
const VERSION: u32 = 1;
const MANIFEST: &str = "export.json";

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    version: u32,
    #[serde(skip_deserializing)]
    warning: &'static str,
    pub(super) secret_key: Hex<[u8; 32]>,
    pub(super) settings: Settings,
    pub(super) preferences: Preferences,
    pub(super) decks: Vec<ExportedDeck>,
    pub(super) matches: Vec<ExportedMatch>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ExportedDeck {
    /// A later version may have more games.
    pub(super) game: String,
    pub(super) name: String,
    pub(super) entry: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ExportedMatch {
    pub(super) name: String,
    pub(super) entry: String,
    pub(super) updated_ms: u64,
    pub(super) practice: Option<ExportedBot>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ExportedBot {
    pub(super) bot: String,
    pub(super) pace_ms: u16,
}

/// An export that is being written.
pub(super) struct Writer {
    pub(super) manifest: Manifest,
    archive: ZipWriter<Cursor<Vec<u8>>>,
    /// No less than the finished file will take.
    bytes: usize,
}

impl Writer {
    pub(super) fn new(secret: [u8; 32], settings: Settings, preferences: Preferences) -> Writer {
        let manifest = Manifest {
            version: VERSION,
            warning: SECRET_KEY_WARNING,
            secret_key: Hex(secret),
            settings,
            preferences,
            decks: Vec::new(),
            matches: Vec::new(),
        };
        Writer { manifest, archive: ZipWriter::new(Cursor::default()), bytes: MAX_MANIFEST_BYTES }
    }

    /// Whether there was room for it.
    pub(super) fn add_deck(&mut self, game: GameId, name: String, list: &[u8]) -> Result<bool> {
        let entry = format!("decks/{}.txt", self.manifest.decks.len() + 1);
        let fits = self.manifest.decks.len() < MAX_DECKS && self.add(&entry, list)?;
        self.manifest.decks.extend(fits.then(|| ExportedDeck {
            game: game.id().into(),
            name,
            entry,
        }));
        Ok(fits)
    }

    /// Whether there was room for it.
    pub(super) fn add_match(
        &mut self,
        (name, updated_ms, practice): (String, u64, Option<ExportedBot>),
        log: &[u8],
    ) -> Result<bool> {
        let entry = format!("matches/{}.fdlog", self.manifest.matches.len() + 1);
        let fits = self.manifest.matches.len() < MAX_MATCHES && self.add(&entry, log)?;
        self.manifest.matches.extend(fits.then_some(ExportedMatch {
            name,
            entry,
            updated_ms,
            practice,
        }));
        Ok(fits)
    }

    pub(super) fn finish(mut self) -> Result<Vec<u8>> {
        let manifest = serde_json::to_vec_pretty(&self.manifest).expect("it has only string keys");
        let archive = self.put(MANIFEST, &manifest).and_then(|()| self.archive.finish());
        Ok(archive.explain("cannot write the export")?.into_inner())
    }

    fn add(&mut self, entry: &str, content: &[u8]) -> Result<bool> {
        /// An entry's two headers.
        const OVERHEAD_BYTES: usize = 256;
        let bytes = self.bytes + content.len() + OVERHEAD_BYTES;
        if bytes <= MAX_EXPORT_BYTES {
            self.bytes = bytes;
            self.put(entry, content).explain("cannot write the export")?;
        }
        Ok(bytes <= MAX_EXPORT_BYTES)
    }

    fn put(&mut self, entry: &str, content: &[u8]) -> ZipResult<()> {
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        self.archive.start_file(entry, stored.unix_permissions(0o600))?;
        Ok(self.archive.write_all(content)?)
    }
}

/// An export that is being read.
#[derive(Clone)]
pub(super) struct Reader<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// Entries can overlap or be named twice, but may not add up to more than the file.
    unread: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn open(file: &'a [u8]) -> Result<(Manifest, Reader<'a>)> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        if file.len() > MAX_EXPORT_BYTES {
            return Err(Error::new(format!("an export may be at most {MAX_EXPORT_BYTES} bytes")));
        }
        let archive = ZipArchive::new(Cursor::new(file)).ok();
        let archive = archive.filter(|archive| archive.index_for_name(MANIFEST).is_some());
        let archive = archive
            .ok_or_else(|| Error::new("that is not an export from facedown, or it is cut short"))?;
        let mut reader = Reader { archive, unread: file.len() };
        let json = reader.entry(MANIFEST, MAX_MANIFEST_BYTES)?;
        let Versioned { version } = serde_json::from_slice(&json).map_err(damaged)?;
        if version > VERSION {
            return Err(Error::new("the export is from a newer version of facedown; update"));
        }
        let manifest: Manifest = serde_json::from_slice(&json).map_err(damaged)?;
        if manifest.decks.len() > MAX_DECKS || manifest.matches.len() > MAX_MATCHES {
            return Err(damaged(format!(
                "it may hold {MAX_DECKS} decks and {MAX_MATCHES} matches"
            )));
        }
        Ok((manifest, reader))
    }

    /// An entry's bytes, which are held to their checksum.
    pub(super) fn entry(&mut self, name: &str, limit: usize) -> Result<Vec<u8>> {
        let (limit, mut bytes) = (limit.min(self.unread), Vec::new());
        let entry = self.archive.by_name(name);
        let read =
            entry.and_then(|entry| Ok(entry.take(limit as u64 + 1).read_to_end(&mut bytes)?));
        read.map_err(|why| damaged(format!("{}: {why}", quoted(name))))?;
        if bytes.len() > limit {
            return Err(damaged(format!("{} is too long", quoted(name))));
        }
        self.unread -= bytes.len();
        Ok(bytes)
    }
}

pub(super) fn damaged(why: impl std::fmt::Display) -> Error {
    Error::new(format!("the export is damaged or was changed, so nothing was imported: {why}"))
}
