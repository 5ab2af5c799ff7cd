//! Adding, listing and removing the player's own card pictures.

mod archive;
mod matching;
mod raster;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use self::archive::Archive;
pub(super) use self::archive::{MAX_FILES, MAX_ZIP_BYTES};
use self::matching::{Card, Matcher, is_clutter};
use super::Page;
use crate::error::{Error, Result};
use crate::home::{Home, MAX_PICTURES, picture_key};
use crate::text::{printable, quoted};

/// How many files of one zip are told the card that they may have meant, which is slow to find.
const MAX_SUGGESTIONS: usize = 200;

/// What became of one file.
#[derive(Serialize)]
pub(super) struct Outcome {
    file: String,
    #[serde(flatten)]
    fate: Fate,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Fate {
    Kept(Card),
    LeftOut { why: String },
}

/// One upload, on its way into the home.
struct Intake<'a> {
    home: &'a Home,
    matcher: Matcher,
    /// The keys of the home's pictures.
    held: BTreeSet<String>,
    /// The file that gave each picture so far, by its key.
    given: BTreeMap<String, String>,
    unmatched: usize,
    outcomes: Vec<Outcome>,
}

impl Page {
    /// Takes a zip, or one picture that is called `file`. The cards of `first` are tried before
    /// those of the other sets.
    pub(super) fn add_pictures(
        &self,
        first: &str,
        file: &str,
        bytes: &[u8],
    ) -> Result<Vec<Outcome>> {
        let home = self.node.home();
        let others = self.sets.playable().0.into_iter().filter(|set| set.id != first);
        let others = others.filter_map(|set| self.sets.get(&set.id).ok());
        let mut intake = Intake {
            home,
            matcher: Matcher::new(self.sets.get(first).into_iter().chain(others).collect()),
            held: home.pictures()?.into_iter().collect(),
            given: BTreeMap::new(),
            unmatched: 0,
            outcomes: Vec::new(),
        };
        if archive::is_zip(file, bytes) {
            let mut archive = Archive::open(bytes)?;
            for (index, spellings) in archive.files() {
                intake.take(&spellings, || archive.unpack(index));
            }
        } else {
            intake.take(&[file.into()], || Ok(bytes.into()));
        }
        Ok(intake.outcomes)
    }

    /// The key of each picture that the cards of this set have, by the card's name.
    pub(super) fn pictures_for(&self, set: &str) -> Result<BTreeMap<String, String>> {
        let (set, held) = (self.sets.get(set)?, self.node.home().pictures()?);
        let held: BTreeSet<String> = held.into_iter().collect();
        let names = if held.is_empty() { Vec::new() } else { set.cards.ids_and_names() };
        let keyed = names.into_iter().map(|(_, name)| (name.into(), picture_key(set.game, name)));
        Ok(keyed.filter(|(_, key)| held.contains(key)).collect())
    }

    pub(super) fn remove_all_pictures(&self) -> Result<()> {
        let home = self.node.home();
        home.pictures()?.iter().try_for_each(|key| home.remove_picture(key))
    }
}

impl Intake<'_> {
    /// `spellings` are the ways to read one file's path, the likeliest first. Only a file that
    /// names a card is read.
    fn take(&mut self, spellings: &[String], read: impl FnOnce() -> Result<Vec<u8>>) {
        if is_clutter(&spellings[0]) {
            return;
        }
        let named = spellings.iter().find_map(|path| Some((path, self.matcher.card(path)?)));
        let (path, kept) = match named {
            Some((path, card)) => (path, self.keep(path, card, read)),
            None => (&spellings[0], Err(self.no_card(&spellings[0]))),
        };
        let fate = kept.map_or_else(|why| Fate::LeftOut { why: why.to_string() }, Fate::Kept);
        self.outcomes.push(Outcome { file: printable(path), fate });
    }

    fn keep(
        &mut self,
        path: &str,
        card: Card,
        read: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Result<Card> {
        if let Some(earlier) = self.given.get(&card.key) {
            return Err(Error::new(format!("{} is for the same card", quoted(earlier))));
        }
        if self.held.len() >= MAX_PICTURES && !self.held.contains(&card.key) {
            return Err(Error::new(format!("{MAX_PICTURES} pictures are kept already")));
        }
        let picture = read()?;
        raster::check(&picture)?;
        self.home.save_picture(&card.key, &picture)?;
        self.held.insert(card.key.clone());
        self.given.insert(card.key.clone(), path.into());
        Ok(card)
    }

    fn no_card(&mut self, path: &str) -> Error {
        self.unmatched += 1;
        let nearest = (self.unmatched <= MAX_SUGGESTIONS).then(|| self.matcher.nearest(path));
        let hint = nearest.flatten().map(|name| format!("; is it for {}?", quoted(name)));
        Error::new(format!("no card has that name or id{}", hint.unwrap_or_default()))
    }
}
