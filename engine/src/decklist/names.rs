//! Finds cards by name or id, however those are spelled.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::{Bound, Range};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::spelling::{Spelling, Typed};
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
    Names::new(cards).resembled(text).map(|face| cards.name(face))
}

type Index = BTreeMap<String, Vec<Face>>;

/// A card set's names and ids, folded.
pub(crate) struct Names<'a, C> {
    pub(crate) cards: &'a C,
    by_name: Index,
    by_id: Index,
    /// What comes before a name's comma.
    by_first_part: Index,
    spellings: OnceCell<Vec<(Spelling, Face)>>,
}

impl<'a, C: CardSet> Names<'a, C> {
    pub(crate) fn new(cards: &'a C) -> Names<'a, C> {
        let [by_name, by_id, by_first_part] = Default::default();
        let mut names = Names { cards, by_name, by_id, by_first_part, spellings: OnceCell::new() };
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

    /// The longest run of `words` that is a name, and its cards.
    pub(super) fn longest_name(&self, words: &[String]) -> (Range<usize>, &[Face]) {
        longest_run(&self.by_name, words, |_| true)
    }

    /// The longest run of `words` that is an id. One that is only digits could as well be a count.
    pub(super) fn longest_id(&self, words: &[String]) -> (Range<usize>, &[Face]) {
        longest_run(&self.by_id, words, |run| !run.bytes().all(|byte| byte.is_ascii_digit()))
    }

    /// A card whose name or id stands somewhere in `text`.
    pub(super) fn mentioned(&self, text: &str) -> Option<Face> {
        let by_id = || {
            // A hash is full of what look like short ids.
            let parts = text.split(|letter: char| !letter.is_alphanumeric());
            let words: Vec<_> = parts.filter(|part| part.len() < 16).flat_map(words).collect();
            self.longest_id(&words).1.first()
        };
        self.longest_name(&words(text)).1.first().or_else(by_id).copied()
    }

    /// Whether the folded `word` is one of those in some card's name.
    pub(super) fn is_word_of_name(&self, word: &str) -> bool {
        let holders =
            self.by_name.iter().filter(|(name, _)| !word.is_empty() && name.contains(word));
        holders
            .take(8)
            .any(|(_, faces)| words(self.cards.name(faces[0])).iter().any(|it| it == word))
    }

    /// The card that `text` is probably a misspelling or a part of.
    pub(super) fn resembled(&self, text: &str) -> Option<Face> {
        let typed = Typed::new(&fold(text));
        self.least_distant(&typed, |name| match typed.is_part_of(name) {
            true => name.length,
            false => name.length.div_ceil(4),
        })
    }

    /// Whether `folded` is a name but for a slip. It is strict, since any run of words may be tried.
    pub(super) fn is_nearly_name(&self, folded: &str) -> bool {
        let typed = Typed::new(folded);
        let is_near = |name: &Spelling| typed.distance_within(name, name.length / 5).is_some();
        self.spellings().iter().any(|(name, _)| is_near(name))
    }

    /// Of the names within their `allowed` distance, the one with the least share of it wrong.
    fn least_distant(&self, typed: &Typed, allowed: impl Fn(&Spelling) -> usize) -> Option<Face> {
        let scored = self.spellings().iter().filter_map(|(name, face)| {
            let distance = typed.distance_within(name, allowed(name))?;
            Some((1000 * distance / name.length.max(typed.spelling.length).max(1), *face))
        });
        scored.min().map(|(_, face)| face)
    }

    fn spellings(&self) -> &[(Spelling, Face)] {
        self.spellings.get_or_init(|| {
            let names = self.by_name.iter();
            names.map(|(name, faces)| (Spelling::new(name.clone()), faces[0])).collect()
        })
    }

    /// Says that no card is called `text`, and which comes nearest.
    pub(crate) fn unknown(&self, text: &str) -> String {
        let hint = if let Some(face) = self.resembled(text) {
            format!("; did you mean \"{}\"?", self.cards.name(face))
        } else if let Some(face) = self.least_distant(&Typed::new(&fold(text)), |_| usize::MAX) {
            format!("; the nearest name is \"{}\"", self.cards.name(face))
        } else {
            String::new()
        };
        format!("no card is called {}{hint}", quoted(text))
    }
}

/// An empty word ends a run.
fn longest_run<'a>(
    index: &'a Index,
    words: &[String],
    counts: fn(&str) -> bool,
) -> (Range<usize>, &'a [Face]) {
    let mut best: (usize, Range<usize>, &[Face]) = (0, 0..0, &[]);
    let mut run = String::new();
    for start in 0..words.len() {
        run.clear();
        for (end, word) in words.iter().enumerate().skip(start) {
            run.push_str(word);
            let mut later =
                index.range::<str, _>((Bound::Included(run.as_str()), Bound::Unbounded));
            let next = later.next().filter(|(key, _)| !word.is_empty() && key.starts_with(&run));
            let Some((key, faces)) = next else { break };
            if *key == run && run.len() > best.0 && counts(&run) {
                best = (run.len(), start..end + 1, faces);
            }
        }
    }
    (best.1, best.2)
}
