//! One entry of a list: a card, and a count before or after it.
//!
//! The card's name is found among the entry's words first. Every word left over must then be
//! accounted for, so no layout needs a pattern of its own and nothing is passed over.

use std::ops::Range;

use super::names::{Names, fold, words};
use crate::printable::quoted;
use crate::{CardSet, Face};

/// The most copies that a legal deck has of a card. A larger number may be a total or a year.
pub(super) const MOST_COPIES: usize = 4;
/// More words than this are a sentence or a whole list.
const MAX_WORDS: usize = 40;
/// Words that only say that a number is a count.
const COUNT_WORDS: [&str; 7] = ["x", "copy", "copies", "of", "qty", "count", "pcs"];
const SPELT_COUNTS: [&str; 4] = ["one", "two", "three", "four"];

/// A card, and how many if the entry says.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) face: Face,
    pub(super) count: Option<usize>,
}

/// Why some text is no entry.
pub(super) enum Miss {
    /// It names no card.
    Unknown { name: String, count: Option<usize> },
    /// It names a card, but something else is wrong.
    Unclear(String),
}

pub(super) fn read_entry<C: CardSet>(names: &Names<C>, text: &str) -> Result<Entry, Miss> {
    let text = text.trim();
    let (count, name) = split_count(text);
    // What `export` writes always reads back, whatever a custom set calls its cards.
    if let Some(face) = names.exactly(text) {
        return Ok(Entry { face, count: None });
    }
    if let Some(face) =
        names.exactly(name).filter(|_| text == format!("{} {name}", count.unwrap_or(0)))
    {
        return Ok(Entry { face, count });
    }
    let mut typed = words(&without_zero_decimals(text));
    let mut entry = match_words(names, text, typed.clone());
    if let (None, [number, glued, ..]) = (&entry, typed.as_mut_slice())
        && is_number(number)
        && glued.starts_with('x')
    {
        glued.remove(0);
        entry = match_words(names, text, typed);
    }
    match entry {
        Some(entry) => entry.map_err(Miss::Unclear),
        None => Err(Miss::Unknown { name: name.to_string(), count }),
    }
}

/// `None` if the words are not one card's name or id with a count.
fn match_words<C: CardSet>(
    names: &Names<C>,
    text: &str,
    mut rest: Vec<String>,
) -> Option<Result<Entry, String>> {
    if rest.len() > MAX_WORDS {
        return None;
    }
    let cards = names.cards;
    let named = take(names.longest_name(&rest), &mut rest);
    let with_id = take(names.longest_id(&rest), &mut rest);
    for word in &mut rest {
        if let Some(less) = SPELT_COUNTS.iter().position(|spelt| spelt == word) {
            *word = (less + 1).to_string();
        }
    }
    let faces = if named.is_empty() { with_id } else { named };
    let face = *faces.iter().find(|face| with_id.contains(face)).or(faces.first())?;
    let (numbers, others): (Vec<&String>, Vec<&String>) =
        rest.iter().filter(|word| !word.is_empty()).partition(|word| is_number(word));
    let mut others =
        others.into_iter().filter(|word| !COUNT_WORDS.contains(&word.as_str())).peekable();
    if others.peek().is_some() {
        let facts = [words(cards.id(face)), kinds_of(cards, face)].concat();
        if !others.all(|word| facts.contains(word)) {
            return None;
        }
    }
    let name = cards.name(face);
    Some(match (with_id.first(), numbers.as_slice()) {
        (Some(other), _) if !with_id.contains(&face) => {
            Err(format!("{} is \"{}\", not \"{name}\"", cards.id(*other), cards.name(*other)))
        }
        (None, _) if faces.len() > 1 => {
            Err(format!("{} fits several cards: write the name exactly", quoted(text)))
        }
        (_, []) => Ok(Entry { face, count: None }),
        (_, [number]) if !is_signed(text) => {
            Ok(Entry { face, count: Some(number.parse().unwrap_or(usize::MAX)) })
        }
        _ => Err(format!(
            "cannot tell how many copies {} means: write one whole number, as in \"2 {name}\"",
            quoted(text)
        )),
    })
}

/// Blanks out a run of words, and returns the cards that it stood for.
fn take<'a>((run, faces): (Range<usize>, &'a [Face]), words: &mut [String]) -> &'a [Face] {
    words[run].iter_mut().for_each(String::clear);
    faces
}

/// The words that a list may add to describe the card: its type, affinity and so on.
pub(super) fn kinds_of<C: CardSet>(cards: &C, face: Face) -> Vec<String> {
    let info = cards.info(face);
    let mut about = [info.kind.to_string(), info.subtypes.join(" ")].join(" ");
    if let Ok(serde_json::Value::Object(stats)) = serde_json::to_value(info.stats) {
        for value in stats.values().filter_map(|value| value.as_str()) {
            about.extend([" ", value]);
        }
    }
    words(&about)
}

pub(super) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a number has a minus sign, as in a sideboarding plan's `-2`. `Name-2` has none.
fn is_signed(text: &str) -> bool {
    text.split([' ', '\t', ',', ';', '(', '"']).any(|part| {
        let digits = part.strip_prefix(['-', '−', '–']);
        digits.is_some_and(|digits| digits.starts_with(|digit: char| digit.is_ascii_digit()))
    })
}

/// Spreadsheets write 3 as `3.0` or `3,00`.
fn without_zero_decimals(text: &str) -> String {
    let mut kept = String::new();
    let mut rest = text;
    while let Some(point) = rest.find(['.', ',']) {
        let (before, after) = (&rest[..point], &rest[point + 1..]);
        let digits = after.bytes().take_while(u8::is_ascii_digit).count();
        let is_zeros = before.ends_with(|digit: char| digit.is_ascii_digit())
            && ["0", "00"].contains(&&after[..digits]);
        kept.push_str(if is_zeros { before } else { &rest[..=point] });
        rest = if is_zeros { &after[digits..] } else { after };
    }
    kept + rest
}

/// A count on its own, such as a spreadsheet's cell.
pub(super) fn read_count(text: &str) -> Option<usize> {
    // A spreadsheet's scientific format: 3.00E+00.
    if let Ok(number @ 0.0..1e9) = text.trim().parse::<f64>()
        && text.contains(['e', 'E'])
    {
        return (number.fract() == 0.0).then_some(number as usize);
    }
    let words = words(&without_zero_decimals(text));
    match words.iter().filter(|word| *word != "x").collect::<Vec<_>>()[..] {
        [number] if is_number(number) && !is_signed(text) => {
            Some(number.parse().unwrap_or(usize::MAX))
        }
        _ => None,
    }
}

/// The likely count and name of an entry, for when the name is not known.
pub(super) fn split_count(text: &str) -> (Option<usize>, &str) {
    let is_gap = |letter: char| letter.is_whitespace() || ",;|:".contains(letter);
    let trimmed = text.trim_matches(is_gap);
    let leading = trimmed.split_once(is_gap);
    let trailing = trimmed.rsplit_once(is_gap).map(|(name, count)| (count, name));
    for (count, name) in [leading, trailing].into_iter().flatten() {
        if let Some(count) = read_count(count) {
            let name = name.trim_matches(is_gap);
            let name = name.split_once(' ').filter(|(x, _)| fold(x) == "x").map_or(name, |x| x.1);
            return (Some(count), name);
        }
    }
    (None, trimmed)
}
