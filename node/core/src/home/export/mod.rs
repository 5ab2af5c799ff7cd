//! A key with its settings, decks and finished matches, in one file for another computer.
//!
//! No match's secrets are ever in it. So nothing that is imported can be signed on, and no copy
//! can make its player sign one position twice.

mod format;
mod import;

use facedown_protocol::{Identity, Log, PlayerKey};
use serde::Serialize;

use self::format::{EXTENSION, ExportedBot, Writer};
pub use self::format::{MAX_EXPORT_BYTES, SECRET_KEY_WARNING};
pub use self::import::{Imported, KeyChange, Preview};
use super::Home;
use super::cache::Entry;
use crate::error::{Error, Result};
use crate::games::GameId;
use crate::text::counted;
use crate::with_game;

/// An export, and what it holds.
#[derive(Serialize)]
pub struct Export {
    /// The file.
    #[serde(skip)]
    pub bytes: Vec<u8>,
    pub key: PlayerKey,
    pub decks: usize,
    pub matches: usize,
    /// A sentence for each kind of thing that stays behind.
    pub left_out: Vec<String>,
}

impl Export {
    /// A name for its file.
    pub fn file_name(&self) -> String {
        format!("facedown-{:.12}.{EXTENSION}", self.key)
    }
}

impl Home {
    /// Gathers an export. It may verify each match, so call it off the async threads.
    pub fn export(&self) -> Result<Export> {
        let secret = self.stored_secret()?.ok_or_else(|| {
            Error::new(format!("there is no key in {} to export", self.path().display()))
        })?;
        let key = Identity::from_secret(secret).key();
        let mut writer = Writer::new(secret, self.settings(), self.preferences());
        let (mut left_out, mut without_room) = (self.warnings(), 0);
        for &game in GameId::ALL {
            let decks = with_game!(game, G => self.decks::<G>());
            left_out.extend(decks.warnings);
            for deck in decks.all.into_iter().filter(|deck| !deck.built_in) {
                let Ok(list) = deck.list else { continue };
                without_room += usize::from(!writer.add_deck(game, deck.name, &list)?);
            }
        }
        let (mut unfinished, mut foreign) = (0, 0);
        for entry in self.entries()? {
            match (entry.summary.is_finished, entry.report().keys.contains(&key.to_string())) {
                (false, _) => unfinished += 1,
                (true, false) => foreign += 1,
                (true, true) => without_room += usize::from(!add_match(&mut writer, &entry)?),
            }
        }
        let counts = [
            (
                unfinished,
                "unfinished or damaged match",
                "unfinished or damaged matches",
                "a match goes on only where it began",
            ),
            (foreign, "match of other keys", "matches of other keys", "an export is for one key"),
            (
                self.kept_sets().0.len(),
                "custom card set",
                "custom card sets",
                "load the file again there",
            ),
            (
                self.pictures().map_or(0, |keys| keys.len()),
                "card picture",
                "card pictures",
                "add yours again there",
            ),
            (without_room, "old match or deck", "old matches or decks", "the file is full"),
        ];
        left_out.extend(counts.into_iter().filter(|(count, ..)| *count > 0).map(
            |(count, one, many, why)| {
                format!("The export leaves out {}: {why}.", counted(count, one, many))
            },
        ));
        let (decks, matches) = (writer.manifest.decks.len(), writer.manifest.matches.len());
        Ok(Export { bytes: writer.finish()?, key, decks, matches, left_out })
    }
}

fn add_match(writer: &mut Writer, Entry { files, updated, summary, .. }: &Entry) -> Result<bool> {
    let log = files.log()?;
    let practice = summary.is_practice.then(|| files.practice(&Log::read(&log).ok()?)).flatten();
    let bot = practice.map(|practice| ExportedBot {
        bot: practice.bot,
        pace_ms: practice.pace_ms.try_into().unwrap_or(u16::MAX),
    });
    writer.add_match((files.name().into(), updated.as_millis() as u64, bot), &log)
}
