//! The checks that every game's card set shares, since anyone may have written one.

use std::collections::BTreeSet;

use serde::Deserialize;

use crate::{CardSetError, MAX_CARDS_IN_SET};

/// The most characters in a card's name.
const MAX_NAME: usize = 60;
/// The most characters in an id or a subtype.
pub(crate) const MAX_WORD: usize = 24;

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
