//! Tells a title, a heading or a line of chat from a card that could not be read.

use super::entry::{MOST_COPIES, Miss, read_entry};
use super::markup::has_time;
use super::names::{Names, fold, words};
use crate::CardSet;

/// A title may start with a deck's size or a year, but not with a number below this.
const SMALLEST_DECK: usize = 40;
/// How many of a line's numbers are tried as a card's count, and how many words as its name.
const MOST_COUNTS: usize = 12;
const LONGEST_NAME: usize = 6;

/// Where in its list a line stands.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub(super) is_above_cards: bool,
    pub(super) is_after_blank: bool,
    /// Whether some card came without a count, so that this line may be one too.
    pub(super) has_bare_names: bool,
}

/// Whether a line that is no entry can be passed over with a note.
pub(super) fn is_prose<C: CardSet>(
    names: &Names<C>,
    line: &str,
    miss: &Miss,
    setting: Setting,
) -> bool {
    let Miss::Unknown { name, count } = miss else { return false };
    let words = words(line);
    let leads_with_count =
        count.is_some() && words.first().and_then(|word| word.parse().ok()) == *count;
    let is_counted = match count {
        None => false,
        Some(count) if setting.is_above_cards => {
            *count < SMALLEST_DECK && (leads_with_count || words.iter().any(|word| word == "x"))
        }
        Some(_) => true,
    };
    let bare = line.trim_end_matches(['*', '_', '"', ',', ';']);
    let has_total = bare.ends_with(')')
        && !leads_with_count
        && (setting.is_after_blank || *count > Some(MOST_COPIES));
    let is_heading = bare.ends_with(':') || has_total;
    let stands_apart =
        setting.is_above_cards || setting.is_after_blank || !is_written_as_name(bare);
    (is_heading || has_time(line) || (stands_apart && !is_counted && !setting.has_bare_names))
        && !could_be_card(names, name)
        && (name == line || !holds_counted_card(names, line))
}

/// Whether `text` is a card's name or close to one, or holds a card with a count.
pub(super) fn could_be_card<C: CardSet>(names: &Names<C>, text: &str) -> bool {
    // "Unity" is only part of a name, and may be a title.
    let is_meant = |face| !fold(names.cards.name(face)).contains(&fold(text));
    holds_counted_card(names, text)
        || names.called(text).is_some()
        || read_entry(names, text).is_ok()
        || names.resembled(text).is_some_and(is_meant)
}

/// Whether `2 Name`, `2x Name` or `Name (2)` is anywhere in `text`, even with a slip in the name.
pub(super) fn holds_counted_card<C: CardSet>(names: &Names<C>, text: &str) -> bool {
    let untimed: Vec<&str> = text.split(' ').filter(|part| !has_time(part)).collect();
    let words = words(&untimed.join(" "));
    let counts = words.iter().enumerate().filter_map(|(at, word)| Some((at, word.parse().ok()?)));
    counts.take(MOST_COUNTS).any(|(at, count): (usize, u8)| {
        let x = ["x".to_string()];
        let after = words[at + 1..].strip_prefix(&x).unwrap_or(&words[at + 1..]);
        let is_likely = (1..=MOST_COPIES).contains(&count.into());
        let before =
            words[..at].strip_suffix(&x).unwrap_or(if is_likely { &words[..at] } else { &[] });
        let lengths = |words: &[String]| 1..=words.len().min(LONGEST_NAME);
        let mut runs = (lengths(after).map(|length| after[..length].concat()))
            .chain(lengths(before).map(|length| before[before.len() - length..].concat()));
        runs.any(|run| !names.named(&run).is_empty() || (is_likely && names.is_nearly_name(&run)))
    })
}

/// Two or more words that start with capitals, short words aside: `Lightning Bolt`.
pub(super) fn is_written_as_name(text: &str) -> bool {
    let mut long_words = text.split_whitespace().filter(|word| word.chars().count() > 3).peekable();
    text.contains(' ')
        && !text.ends_with(['.', '!', '?'])
        && long_words.peek().is_some()
        && long_words.all(|word| word.starts_with(char::is_uppercase))
}
