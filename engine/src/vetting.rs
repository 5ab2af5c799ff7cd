//! The checks that every game's card set shares, since anyone may have written one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use crate::decklist::names::{fold, is_slip};
use crate::{CardSet, CardSetError, Face, MAX_CARDS_IN_SET};

/// The most characters in a card's name.
const MAX_NAME: usize = 60;
/// The most characters in an id or a subtype.
pub(crate) const MAX_WORD: usize = 24;

/// The most warnings that are listed for one set.
const MAX_WARNINGS: usize = 100;
/// How many of a set's commonest words a word is compared with, to find what it misspells.
const MAX_MODELS: usize = 100;

/// A check's result, with the cause of a failure.
pub(crate) type Checked<T = ()> = Result<T, String>;

/// A set's `format` field. It is checked as it is read, so that a newer file is named as such
/// before its new words are met.
#[derive(Deserialize)]
#[serde(try_from = "u32")]
pub(crate) struct Format;

impl TryFrom<u32> for Format {
    type Error = String;

    fn try_from(format: u32) -> Checked<Format> {
        let cause = format!("this facedown reads card format 1; format {format} needs a newer one");
        require(format == 1, &cause).map(|()| Format)
    }
}

pub(crate) fn require(holds: bool, cause: &str) -> Checked {
    if holds { Ok(()) } else { Err(cause.to_owned()) }
}

/// Refuses text that is empty, too long, or could hide or rearrange what is shown beside it.
pub(crate) fn plain_text(text: &str, what: &str, longest: usize) -> Checked {
    let length = text.chars().count();
    require((1..=longest).contains(&length), &format!("{what} has 1 to {longest} characters"))?;
    let is_plain = |letter: char| {
        letter.is_alphanumeric() || letter.is_ascii_graphic() || " ‘’“”–—".contains(letter)
    };
    let cause =
        format!("{what} holds only letters, digits, punctuation and inner spaces: {text:?}");
    require(text.chars().all(is_plain) && text.trim() == text, &cause)
}

/// Each card's id and name, in the order of the text that they were read from.
pub(crate) struct Roster<'a> {
    source: &'a str,
    labels: Vec<(String, String)>,
}

impl<'a> Roster<'a> {
    /// Checks the number of cards, and that their ids and names are plain and all different.
    /// Deck lists take either, so the two share one space.
    pub(crate) fn check(
        source: &'a str,
        labels: impl Iterator<Item = (String, String)>,
    ) -> Result<Roster<'a>, CardSetError> {
        let roster = Roster { source, labels: labels.collect() };
        if !(1..=MAX_CARDS_IN_SET).contains(&roster.labels.len()) {
            let cause = format!("a set holds 1 to {MAX_CARDS_IN_SET} cards");
            return Err(CardSetError { line: roster.line_of(MAX_CARDS_IN_SET), cause });
        }
        let mut taken = BTreeSet::new();
        for (index, (id, name)) in roster.labels.iter().enumerate() {
            identify(id, name, &mut taken)
                .map_err(|cause| CardSetError { line: roster.line_of(index), cause })?;
        }
        Ok(roster)
    }

    /// An error that names card `index` and gives its line.
    pub(crate) fn blame(&self, index: usize, cause: &str) -> CardSetError {
        let cause = format!("{}: {cause}", self.labels[index].1);
        CardSetError { line: self.line_of(index), cause }
    }

    /// Where the id of card `index` stands, after those of the cards before it.
    fn line_of(&self, index: usize) -> usize {
        let mut at = 0;
        for (id, _) in self.labels.iter().take(index + 1) {
            let quoted = format!("\"{id}\"");
            let Some(found) = self.source[at..].find(&quoted) else { break };
            at += found + quoted.len();
        }
        self.source[..at].matches('\n').count() + 1
    }
}

fn identify(id: &str, name: &str, taken: &mut BTreeSet<String>) -> Checked {
    plain_text(id, "an id", MAX_WORD)?;
    let is_simple = id.chars().all(|letter| letter.is_ascii_alphanumeric());
    require(is_simple, &format!("an id holds only ASCII letters and digits: {id:?}"))?;
    plain_text(name, "a name", MAX_NAME)?;
    [id, name].into_iter().try_for_each(|label| {
        let cause = format!("{label:?} is already an id or a name in this set");
        require(taken.insert(label.to_lowercase()), &cause)
    })
}

/// What `doubts` says of each card, with the card's name and line.
pub(crate) fn warnings<C: CardSet>(
    cards: &C,
    doubts: impl Fn(Face) -> BTreeSet<String>,
) -> Vec<CardSetError> {
    let labels = cards.faces().map(|face| (cards.id(face).into(), cards.name(face).into()));
    let roster = Roster { source: cards.source(), labels: labels.collect() };
    let mut found = cards.faces().flat_map(|face| {
        doubts(face).into_iter().map(move |cause| (usize::from(face.index()), cause))
    });
    let listed = found.by_ref().take(MAX_WARNINGS);
    let mut warnings: Vec<_> = listed.map(|(index, cause)| roster.blame(index, &cause)).collect();
    let cause = format!("more warnings start here; only the first {MAX_WARNINGS} are listed");
    warnings.extend(found.next().map(|(index, _)| roster.blame(index, &cause)));
    warnings
}

/// Free words of one sort, such as subtypes, which some cards supply and others ask for.
pub(crate) struct Vocabulary<'a> {
    supplied: BTreeMap<&'a str, usize>,
    asked: BTreeSet<&'a str>,
    /// The commonest, each with its folded form.
    models: Vec<(&'a str, String)>,
}

impl<'a> Vocabulary<'a> {
    pub(crate) fn new(
        supplied_words: impl Iterator<Item = &'a str>,
        asked: impl Iterator<Item = &'a str>,
    ) -> Vocabulary<'a> {
        let (mut supplied, asked) = (BTreeMap::new(), asked.collect::<BTreeSet<_>>());
        supplied_words.for_each(|word| *supplied.entry(word).or_insert(0) += 1);
        let mut words: Vec<&str> = asked.iter().chain(supplied.keys()).copied().collect();
        words.sort_unstable_by_key(|word| (Reverse(supplied.get(word).copied()), *word));
        words.dedup();
        let models = words.into_iter().take(MAX_MODELS).map(|word| (word, fold(word))).collect();
        Vocabulary { supplied, asked, models }
    }

    /// For a word that is asked for but that no card supplies: a hint, which may be empty.
    pub(crate) fn lacks(&self, word: &str) -> Option<String> {
        if self.supplied.contains_key(word) {
            return None;
        }
        let typed = fold(word);
        let is_meant = |(model, folded): &&(&str, String)| {
            self.supplied.contains_key(model) && is_slip(&typed, folded)
        };
        let distance = |(_, folded): &&(&str, String)| strsim::osa_distance(&typed, folded);
        let meant = self.models.iter().filter(is_meant).min_by_key(distance);
        Some(meant.map_or(String::new(), |(meant, _)| format!("; did you mean {meant:?}?")))
    }

    /// For a word that is supplied once and never asked for, a better known one a letter away.
    pub(crate) fn misspelt(&self, word: &str) -> Option<&'a str> {
        let is_stray =
            |word: &str| !self.asked.contains(word) && self.supplied.get(word) == Some(&1);
        let typed = is_stray(word).then(|| fold(word))?;
        let allowed = usize::from(typed.chars().count() > 3);
        let is_meant = |(model, folded): &&(&str, String)| {
            !is_stray(model) && strsim::osa_distance(&typed, folded) <= allowed
        };
        self.models.iter().find(is_meant).map(|(meant, _)| *meant)
    }

    /// What is odd about a card's own subtypes, and those that it asks for.
    pub(crate) fn subtype_doubts<'w>(
        &self,
        printed: impl Iterator<Item = &'w str>,
        asked: impl Iterator<Item = &'w str>,
    ) -> impl Iterator<Item = String> {
        let strays = printed.filter_map(|word| {
            let meant = self.misspelt(word)?;
            Some(format!(
                "nothing else has or asks for the subtype {word:?}; did you mean {meant:?}?"
            ))
        });
        strays.chain(asked.filter_map(|word| {
            Some(format!("no card has the subtype {word:?}{}", self.lacks(word)?))
        }))
    }
}

/// A warning for each pair of `words` that `opposites` lists.
pub(crate) fn clashes(words: &[String], opposites: &[(&str, &[&str])]) -> Vec<String> {
    let has = |word: &str| words.iter().any(|held| held == word);
    let present = opposites.iter().filter(|(one, _)| has(one));
    let pairs = present.flat_map(|(one, others)| others.iter().map(move |other| (one, other)));
    let pairs = pairs.filter(|(_, other)| has(other));
    pairs.map(|(one, other)| format!("`{one}` and `{other}` never hold together")).collect()
}
