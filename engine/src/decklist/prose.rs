//! Tells a title, a heading or a line of chat from a card that could not be read.

use super::entry::{MOST_COPIES, Miss, read_entry};
use super::markup::has_time;
use super::names::{Names, fold, words};
use crate::CardSet;

/// A title may start with a deck's size or a year, but not with a number below this.
const SMALLEST_DECK: usize = 40;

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
    !could_be_card(names, name)
        && (is_heading
            || has_time(line)
            || (stands_apart && !is_counted && !setting.has_bare_names))
}

/// Whether `text` is a card's name or close to one, or holds a card with a count.
pub(super) fn could_be_card<C: CardSet>(names: &Names<C>, text: &str) -> bool {
    let words = words(text);
    let is_counted_name = |start: usize| {
        let name = &words[start + 1..];
        let name = name.strip_prefix(&["x".to_string()]).unwrap_or(name);
        let is_name = |length: usize| !names.named(&name[..length].concat()).is_empty();
        words[start].parse::<u8>().is_ok() && (1..=name.len().min(8)).any(is_name)
    };
    // "Unity" is only part of a name, and may be a title.
    let is_meant = |face| !fold(names.cards.name(face)).contains(&words.concat());
    (0..words.len()).any(is_counted_name)
        || names.called(text).is_some()
        || read_entry(names, text).is_ok()
        || names.nearest(text).is_some_and(|(face, is_close)| is_close && is_meant(face))
}

/// Two or more words that start with capitals, short words aside: `Lightning Bolt`.
fn is_written_as_name(text: &str) -> bool {
    let mut long_words = text.split_whitespace().filter(|word| word.chars().count() > 3).peekable();
    text.contains(' ')
        && !text.ends_with(['.', '!', '?'])
        && long_words.peek().is_some()
        && long_words.all(|word| word.starts_with(char::is_uppercase))
}
