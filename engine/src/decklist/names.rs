//! Finds cards by name or id, however those are spelled.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::printable::quoted;
use crate::{CardSet, Face};

/// Runs of letters and runs of digits, in lower case, without accents or apostrophes.
pub(crate) fn words(text: &str) -> Vec<String> {
    let silent = |letter: &char| "'’‘`´ʼ′\u{ad}\u{200b}\u{200c}\u{200d}\u{2060}".contains(*letter);
    let letters = text.chars().filter(|letter| !silent(letter)).nfkd();
    let mut words: Vec<String> = Vec::new();
    let mut in_digits = None;
    for letter in letters.filter(|letter| !is_combining_mark(*letter)) {
        let letter = if letter == '×' { 'x' } else { letter };
        let kind = letter.is_alphanumeric().then(|| letter.is_ascii_digit());
        match words.last_mut() {
            _ if kind.is_none() => {}
            // Leading zeros go, so that IMP013 is (IMP) 13.
            Some(word) if kind == in_digits && word == "0" => *word = letter.to_string(),
            Some(word) if kind == in_digits => word.extend(letter.to_lowercase()),
            _ => words.push(letter.to_lowercase().collect()),
        }
        in_digits = kind;
    }
    words
}

/// What is left of a name when case, accents, spaces and punctuation are ignored.
pub fn fold(text: &str) -> String {
    words(text).concat()
}

/// Whether `typed` could be a slip of the fingers for `meant`. Both are folded.
pub(crate) fn is_slip(typed: &str, meant: &str) -> bool {
    let allowed = meant.len().div_ceil(4);
    typed.len().abs_diff(meant.len()) <= allowed && strsim::osa_distance(typed, meant) <= allowed
}

/// The name that `text` is probably a misspelling or a part of.
pub fn nearest_name<'a, C: CardSet>(cards: &'a C, text: &str) -> Option<&'a str> {
    Names::new(cards)
        .nearest(text)
        .filter(|(_, is_close)| *is_close)
        .map(|(face, _)| cards.name(face))
}

/// A card set's names and ids, folded.
pub(crate) struct Names<'a, C> {
    pub(crate) cards: &'a C,
    by_name: BTreeMap<String, Vec<Face>>,
    by_id: BTreeMap<String, Vec<Face>>,
    /// What comes before a name's comma.
    by_first_part: BTreeMap<String, Vec<Face>>,
}

impl<'a, C: CardSet> Names<'a, C> {
    pub(crate) fn new(cards: &'a C) -> Names<'a, C> {
        let [by_name, by_id, by_first_part] = Default::default();
        let mut names = Names { cards, by_name, by_id, by_first_part };
        for face in cards.faces() {
            names.by_name.entry(fold(cards.name(face))).or_default().push(face);
            names.by_id.entry(fold(cards.id(face))).or_default().push(face);
            if let Some((first, _)) = cards.name(face).split_once(',') {
                names.by_first_part.entry(fold(first)).or_default().push(face);
            }
        }
        names
    }

    /// The cards with this folded name: several only if a custom set spells two almost alike.
    pub(crate) fn named(&self, folded: &str) -> &[Face] {
        self.by_name.get(folded).map_or(&[], Vec::as_slice)
    }

    /// The cards with this folded id.
    pub(crate) fn with_id(&self, folded: &str) -> &[Face] {
        self.by_id.get(folded).map_or(&[], Vec::as_slice)
    }

    /// The card whose name or id is written exactly so.
    pub(crate) fn exactly(&self, text: &str) -> Option<Face> {
        let folded = fold(text);
        let named = self.named(&folded).iter().find(|face| self.cards.name(**face) == text);
        let with_id = || self.with_id(&folded).iter().find(|face| self.cards.id(**face) == text);
        named.or_else(with_id).copied()
    }

    /// The one card that goes by this name, id, or part of a name before its comma.
    pub(crate) fn called(&self, text: &str) -> Option<Face> {
        let folded = fold(text);
        let indexes = [&self.by_name, &self.by_id, &self.by_first_part];
        match indexes.iter().find_map(|index| index.get(&folded))?[..] {
            [face] => Some(face),
            _ => self.exactly(text.trim()),
        }
    }

    /// The card that `text` most resembles, and whether it is close enough to be what was meant.
    pub(crate) fn nearest(&self, text: &str) -> Option<(Face, bool)> {
        let typed: String = fold(text).chars().take(80).collect();
        let scored = self.by_name.iter().map(|(name, faces)| {
            let is_part = typed.len() >= 4 && name.contains(&typed);
            let close = is_part || is_slip(&typed, name);
            let distance = strsim::osa_distance(&typed, name);
            (!close, 1000 * distance / name.len().max(typed.len()).max(1), faces[0])
        });
        scored.min().map(|(far, _, face)| (face, !far))
    }

    /// Says that no card is called `text`, and which comes nearest.
    pub(crate) fn unknown(&self, text: &str) -> String {
        let hint = match self.nearest(text) {
            Some((face, true)) => format!("; did you mean \"{}\"?", self.cards.name(face)),
            Some((face, false)) => format!("; the nearest name is \"{}\"", self.cards.name(face)),
            None => String::new(),
        };
        format!("no card is called {}{hint}", quoted(text))
    }
}
