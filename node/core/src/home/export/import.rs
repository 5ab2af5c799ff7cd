//! Adds an export to a home. It checks the whole file before it writes anything, writes over
//! nothing, and skips what is there already.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::Duration;

use facedown_engine::bot::BotKind;
use facedown_engine::decklist::MAX_LIST_BYTES;
use facedown_protocol::{Identity, Log, MAX_LOG_BYTES, PlayerKey};
use serde::Serialize;

use super::format::{EXTENSION, ExportedMatch, Manifest, Reader, Writer, damaged};
use crate::error::{Error, Explain, Result};
use crate::games::GameId;
use crate::home::decks::check_deck_name;
use crate::home::{Home, MatchFiles, Practice};
use crate::text::quoted;
use crate::with_game;

const MAX_MATCH_NAME_BYTES: usize = 64;
/// How many names are tried for one log.
const MAX_NAMESAKES: usize = 99;

/// What an export holds, and what importing it would do to the home's key.
#[derive(Debug, Serialize)]
pub struct Preview {
    pub key: PlayerKey,
    pub name: Option<String>,
    pub decks: usize,
    pub matches: usize,
    /// Set if the home has another key, or a damaged one.
    pub key_change: Option<KeyChange>,
}

/// The key that would make way for an export's.
#[derive(Debug, Serialize)]
pub struct KeyChange {
    /// `None` if it is damaged.
    pub key: Option<PlayerKey>,
    /// How many matches it has here, and how many of those could go on only after switching back.
    pub matches: usize,
    pub resumable: usize,
}

/// What an import added.
#[derive(Debug, Serialize)]
pub struct Imported {
    pub key: PlayerKey,
    pub decks: usize,
    pub matches: usize,
    /// How many decks and matches the home had already.
    pub already_here: usize,
    /// A sentence for each thing that was set aside, renamed or left out.
    pub notes: Vec<String>,
}

impl Home {
    /// Checks an export, and changes nothing.
    pub fn preview_import(&self, file: &[u8]) -> Result<Preview> {
        let (manifest, reader) = Reader::open(file)?;
        let key = check(&manifest, reader)?;
        let Manifest { settings, decks, matches, .. } = manifest;
        let (decks, matches) = (decks.len(), matches.len());
        Ok(Preview { key, name: settings.name, decks, matches, key_change: self.key_change(key)? })
    }

    /// Imports an export. If the home has another key, that takes `switch_key`, and the other key
    /// is kept as an export of its own.
    pub fn import(&self, file: &[u8], switch_key: bool) -> Result<Imported> {
        let (manifest, mut reader) = Reader::open(file)?;
        let key = check(&manifest, reader.clone())?;
        let lock = self.folder.join("import.lock");
        let _lock = match self.storage.lock(&lock) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                return Err(Error::new("another import is running; wait for it to end"));
            }
            locked => locked.cannot("lock", &lock)?,
        };
        let notes = self.take_key(manifest.secret_key.0, switch_key)?.into_iter().collect();
        let mut imported = Imported { key, decks: 0, matches: 0, already_here: 0, notes };
        self.take_settings(&manifest, &mut imported.notes);
        for deck in &manifest.decks {
            let Ok(game) = deck.game.parse::<GameId>() else {
                let name = quoted(&deck.name);
                imported
                    .notes
                    .push(format!("The deck {name} is for a game that this version lacks."));
                continue;
            };
            let list = reader.entry(&deck.entry, MAX_LIST_BYTES)?;
            let saved = with_game!(game, G => self.adopt_deck::<G>(&deck.name, &list))?;
            *if saved.is_some() { &mut imported.decks } else { &mut imported.already_here } += 1;
            imported.notes.extend(saved.filter(|name| *name != deck.name).map(|name| {
                format!(
                    "Another deck is called {}, so this one is {}.",
                    quoted(&deck.name),
                    quoted(&name)
                )
            }));
        }
        let mut held = self.matches_by_id()?;
        for exported in &manifest.matches {
            let log = reader.entry(&exported.entry, MAX_LOG_BYTES)?;
            let is_new = self.take_match(exported, &log, &mut held)?;
            *if is_new { &mut imported.matches } else { &mut imported.already_here } += 1;
        }
        Ok(imported)
    }

    fn key_change(&self, to: PlayerKey) -> Result<Option<KeyChange>> {
        if !self.has_file(&self.key_path()) || self.key() == Some(to) {
            return Ok(None);
        }
        let mut own = self.entries()?;
        own.retain(|entry| entry.summary.you().is_some());
        let resumable = own.iter().filter(|entry| entry.summary.is_resumable()).count();
        Ok(Some(KeyChange { key: self.key(), matches: own.len(), resumable }))
    }

    /// Makes `secret` the home's key, and says where any other has gone.
    fn take_key(&self, secret: [u8; 32], may_switch: bool) -> Result<Option<String>> {
        let present = self
            .stored_secret()
            .and_then(|stored| stored.map_or_else(|| self.offer_secret(secret), Ok));
        if present == Ok(secret) {
            return Ok(None);
        }
        if !self.has_file(&self.key_path()) {
            return present.map(|_| None);
        }
        if !may_switch {
            return Err(Error::new("this home has another key, so nothing was imported"));
        }
        if let Some(open) = self.all_match_files()?.iter().find(|files| files.is_running()) {
            return Err(Error::new(format!(
                "the key cannot change while the match {} is open; close it first",
                open.name()
            )));
        }
        let note = match present {
            Ok(earlier) => format!(
                "Your earlier key is kept in {}. Import that file to switch back.",
                self.keep_key(earlier)?.display()
            ),
            Err(_) => {
                format!(
                    "The damaged key is kept as {}.",
                    self.set_aside(&self.key_path())?.display()
                )
            }
        };
        self.replace_secret(secret).map(|()| Some(note))
    }

    /// Writes an export of nothing but this key.
    fn keep_key(&self, secret: [u8; 32]) -> Result<PathBuf> {
        let name = format!("{}.{EXTENSION}", Identity::from_secret(secret).key());
        let path = self.folder.join("keys").join(name);
        let file = Writer::new(secret, Default::default(), Default::default()).finish()?;
        if self.has_file(&path) {
            if self.storage.read(&path, file.len()).is_ok_and(|kept| kept == file) {
                return Ok(path);
            }
            self.set_aside(&path)?;
        }
        self.storage.create(&path, &file).cannot("keep your key in", &path).map(|()| path)
    }

    /// Fills in what this home has not chosen. The rest is worth importing even if that fails.
    fn take_settings(&self, manifest: &Manifest, notes: &mut Vec<String>) {
        let (ours, theirs) = (self.settings(), &manifest.settings);
        let mut settings = ours.clone();
        settings.name = ours.name.clone().or_else(|| theirs.name.clone());
        if let Some(name) = theirs.name.as_ref().filter(|_| settings.name != theirs.name) {
            notes.push(format!("Your name here stays as it is. The export's is {}.", quoted(name)));
        }
        settings.site = ours.site.clone().or_else(|| theirs.site.clone());
        if ours.witnesses.is_empty() {
            settings.witnesses.clone_from(&theirs.witnesses);
        } else if theirs.witnesses.iter().any(|witness| !ours.witnesses.contains(witness)) {
            notes.push("Your saved witnesses here stay as they are. The export has others.".into());
        }
        if ours.relays.is_empty() {
            settings.relays.clone_from(&theirs.relays);
        } else if theirs.relays.iter().any(|relay| !ours.relays.contains(relay)) {
            notes.push("Your saved relays here stay as they are. The export has others.".into());
        }
        let mut preferences = manifest.preferences.clone();
        preferences.extend(self.preferences());
        let saved = [
            (settings != ours).then(|| self.save_settings(&settings)),
            (preferences != self.preferences()).then(|| self.save_preferences(preferences)),
        ];
        let failures = saved.into_iter().flatten().filter_map(Result::err);
        notes.extend(failures.map(|error| format!("Some settings were not imported: {error}.")));
    }

    /// Stores a log, unless one that is `held` has all of it. It gives whether it did.
    fn take_match(
        &self,
        exported: &ExportedMatch,
        log: &[u8],
        held: &mut BTreeMap<String, Vec<MatchFiles>>,
    ) -> Result<bool> {
        let id = Log::read(log).ok().and_then(|log| log.match_id()).expect("it was checked");
        let copies = held.entry(id.to_string()).or_default();
        if copies.iter().any(|files| files.log().is_ok_and(|ours| ours.starts_with(log))) {
            return Ok(false);
        }
        let bot = exported.practice.as_ref().map(|bot| Practice {
            bot: bot.bot.clone(),
            deck: String::new(),
            pace_ms: bot.pace_ms.into(),
        });
        let own =
            (1..=MAX_NAMESAKES).map(|number| format!("imported-{:.12}-{number}", id.to_string()));
        for name in
            is_match_name(&exported.name).then(|| exported.name.clone()).into_iter().chain(own)
        {
            let files = self.match_files(&name);
            if files.adopt(log, Duration::from_millis(exported.updated_ms), bot.clone())? {
                copies.push(files);
                return Ok(true);
            }
        }
        Err(Error::new(format!("this home has {MAX_NAMESAKES} logs of the match {id} already")))
    }
}

/// Reads every entry that the manifest names, and gives the export's public key.
fn check(manifest: &Manifest, mut reader: Reader) -> Result<PlayerKey> {
    let key = Identity::from_secret(manifest.secret_key.0).key();
    manifest.settings.check().map_err(damaged)?;
    for deck in &manifest.decks {
        if check_deck_name(&deck.name).is_err() {
            return Err(damaged(format!("no deck can be called {}", quoted(&deck.name))));
        }
        reader.entry(&deck.entry, MAX_LIST_BYTES)?;
    }
    for ExportedMatch { entry, practice, .. } in &manifest.matches {
        let log = Log::read(&reader.entry(entry, MAX_LOG_BYTES)?);
        let is_own = |log: Log| {
            log.match_id().is_some() && log.players().iter().any(|player| player.key == key)
        };
        let is_bot = |name: &str| name.parse::<BotKind>().is_ok();
        if !log.is_ok_and(is_own) || !practice.as_ref().is_none_or(|bot| is_bot(&bot.bot)) {
            return Err(damaged(format!("{} is no match of its key", quoted(entry))));
        }
    }
    Ok(key)
}

/// Whether a name is like those that matches are given, and so safe as a file's on any system.
/// None that Windows reserves has a hyphen.
fn is_match_name(name: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-';
    name.len() <= MAX_MATCH_NAME_BYTES && name.bytes().all(is_plain) && name.find('-') > Some(0)
}
