//! The lines of a list that group its cards.

use super::entry::MOST_COPIES;
use super::names::{is_slip, words};
use super::tally::Section;

const MAIN: [&str; 9] =
    ["main", "maindeck", "mainboard", "deck", "decklist", "md", "mb", "base", "bases"];
const SIDE: [&str; 5] = ["sideboard", "side", "sidedeck", "sb", "sideboards"];
const MAYBE: [&str; 5] = ["maybe", "maybeboard", "considering", "wishlist", "cuts"];
/// Words that go with any heading.
const PADDING: [&str; 9] = ["card", "cards", "total", "sum", "size", "x", "my", "the", "and"];

/// The section that `text` starts, if it is a heading such as `Sideboard (10 cards):`.
pub(super) fn section(text: &str) -> Option<Section> {
    let sections = [(&MAIN[..], Section::Main), (&SIDE, Section::Side), (&MAYBE, Section::Maybe)];
    let named = |text: &str| {
        let name = heading_words(text).concat();
        sections.iter().find(|(names, _)| names.contains(&name.as_str())).map(|found| found.1)
    };
    let remark =
        text.split_once('(').filter(|cut| !cut.1.contains(|digit: char| digit.is_ascii_digit()));
    named(text).or_else(|| named(remark?.0))
}

/// Whether `text` may be meant to start the sideboard, though it is no heading that we know.
pub(super) fn hints_at_sideboard(text: &str) -> bool {
    let words = heading_words(text);
    is_slip(&words.concat(), "sideboard") || words.iter().any(|word| is_slip(word, "sideboard"))
}

/// Whether `text` is a total, a rule, or a heading made of `kinds`, such as `Nox units (12)`.
pub(super) fn is_grouping(text: &str, kinds: &[String]) -> bool {
    let is_kind = |word: &String| {
        let plural = |kind: &String| match kind.strip_suffix('y') {
            Some(stem) => format!("{stem}ies"),
            None => format!("{kind}s"),
        };
        kinds.iter().any(|kind| word == kind || *word == plural(kind))
    };
    // "3 Demons" is a card that we do not know, not a heading.
    let starts_with_count = words(text)
        .first()
        .is_some_and(|word| word.parse().is_ok_and(|count: usize| count <= MOST_COPIES));
    let words = heading_words(text);
    words.is_empty() || (words.iter().all(is_kind) && !starts_with_count)
}

fn heading_words(text: &str) -> Vec<String> {
    let mut words = words(text);
    words.retain(|word| !PADDING.contains(&word.as_str()) && word.parse::<u64>().is_err());
    words
}
