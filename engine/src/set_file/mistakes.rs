//! Finds as many of a card set's mistakes as one reading can, and shows each in its line.

use std::fmt;
use std::ops::Range;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::misreading::{Misreading, read};
use super::tokens::{Token, card_starts, field, parts, span, tokens, top};
use crate::printable::printable;
use crate::vetting::Format;
use crate::{CardSet, CardSetError};

/// The search stops at this many.
pub(super) const MAX_MISTAKES: usize = 10;
/// How many characters an excerpt has, at most, on each side of a mistake.
const EXCERPT_REACH: usize = 44;

/// One thing that is wrong in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// What is wrong, and the likely fix.
    pub cause: String,
    /// The line, or the part of it around the mistake.
    pub excerpt: String,
    /// How many characters of the excerpt come before the mistake.
    lead: usize,
}

impl Mistake {
    fn new(text: &str, Misreading { at, cause }: Misreading) -> Mistake {
        let (before, after) = text.split_at(at);
        let left = before.rsplit('\n').next().unwrap_or_default();
        let right = after.lines().next().unwrap_or_default().trim_end();
        let mut lead: Vec<char> = clipped(left.trim_start().chars().rev()).collect();
        lead.reverse();
        Mistake {
            line: before.matches('\n').count() + 1,
            column: left.chars().count() + 1,
            cause,
            lead: lead.len(),
            excerpt: lead.into_iter().chain(clipped(right.chars())).collect(),
        }
    }
}

fn clipped(letters: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    let shown = |(index, letter)| if index < EXCERPT_REACH { printable(letter) } else { '…' };
    letters.take(EXCERPT_REACH + 1).enumerate().map(shown)
}

impl fmt::Display for Mistake {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Mistake { line, column, cause, excerpt, lead } = self;
        write!(formatter, "line {line}, column {column}: {cause}")?;
        if excerpt.is_empty() {
            return Ok(());
        }
        write!(formatter, "\n    {excerpt}\n    {:lead$}^", "")
    }
}

/// Why a file does not load. It displays as lines for a person.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistakes(Vec<Mistake>);

impl Mistakes {
    /// `found` holds at least one.
    pub(super) fn new(text: &str, mut found: Vec<Misreading>) -> Mistakes {
        found.sort_by_key(|misreading| misreading.at);
        found.truncate(MAX_MISTAKES);
        Mistakes(found.into_iter().map(|misreading| Mistake::new(text, misreading)).collect())
    }

    /// Each mistake, in the file's order. There is at least one.
    pub fn all(&self) -> &[Mistake] {
        &self.0
    }
}

impl fmt::Display for Mistakes {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.0.len() {
            1 => {}
            MAX_MISTAKES => writeln!(formatter, "{MAX_MISTAKES} mistakes, and perhaps more")?,
            count => writeln!(formatter, "{count} mistakes")?,
        }
        formatter.write_str(&self.0.iter().map(Mistake::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Mistakes {}

impl From<Mistakes> for CardSetError {
    /// The first of them.
    fn from(mut mistakes: Mistakes) -> CardSetError {
        let Mistake { line, cause, .. } = mistakes.0.swap_remove(0);
        CardSetError { line, cause }
    }
}

/// A set of either game, without a look at what its cards say.
#[derive(Deserialize)]
#[serde(rename = "CardSet", deny_unknown_fields)]
struct AnySet {
    #[serde(rename = "format")]
    _format: Format,
    #[serde(rename = "cards")]
    _cards: Vec<IgnoredAny>,
}

/// What is wrong with a whole set, for which [`CardSet::parse`] gave `refusal`.
pub(super) fn in_set<C: CardSet>(text: &str, refusal: CardSetError) -> Vec<Misreading> {
    let tokens: Vec<Token> = tokens(text).collect();
    let starts = card_starts(&tokens, &["cards"]);
    let unread = in_each_card(text, &starts, read::<AnySet>(text).err(), C::misread_card);
    if unread.is_empty() { refused_cards::<C>(text, &tokens, refusal) } else { unread }
}

/// The first misreading in each card, and `around`, the whole file's first, unless it is theirs.
pub(super) fn in_each_card(
    text: &str,
    starts: &[usize],
    around: Option<Misreading>,
    misread_card: fn(&str) -> Option<Misreading>,
) -> Vec<Misreading> {
    let card_at = |at: usize| starts.partition_point(|start| *start <= at);
    // What comes before the cards says how to read them: a newer format has other words.
    if let Some(heading) = around.clone().filter(|around| card_at(around.at) == 0) {
        return vec![heading];
    }
    let misread = |start: &usize| {
        let Misreading { at, cause } = misread_card(&text[*start..])?;
        Some(Misreading { at: start + at, cause })
    };
    let mut found: Vec<Misreading> = starts.iter().filter_map(misread).take(MAX_MISTAKES).collect();
    // A card that is left open swallows the next, so the whole file fails there or later.
    let is_new = |around: &Misreading| found.iter().all(|it| card_at(it.at) > card_at(around.at));
    found.extend(around.filter(is_new));
    found
}

/// The game's checks stop at the first card that they refuse, so each is left out in turn.
fn refused_cards<C: CardSet>(text: &str, tokens: &[Token], first: CardSetError) -> Vec<Misreading> {
    let mut cards = parts(field(top(tokens).unwrap_or_default(), "cards"));
    let name = |card: &[Token]| &text[span(field(card, "name"))];
    let (mut rest, mut found, mut left_out) = (text.to_owned(), Vec::new(), Vec::new());
    let mut refusal = Some(first);
    while let Some(CardSetError { line, cause }) = refusal.filter(|_| left_out.len() < MAX_MISTAKES)
    {
        let line = line_span(text, line);
        let on_line = |card: &&[Token]| span(card).start < line.end && line.start < span(card).end;
        let is_named = |card: &&[Token]| {
            on_line(card) && cause.starts_with(&format!("{}: ", name(card).trim_matches('"')))
        };
        let index = cards.iter().position(is_named).or_else(|| cards.iter().rposition(on_line));
        let card = index.map(|index| cards.remove(index));
        // A card that makes a token which was left out has no fault of its own.
        let is_knock_on = left_out.iter().any(|name: &&str| cause.contains(name));
        if !is_knock_on && found.last().is_none_or(|last: &Misreading| last.cause != cause) {
            let start = card.map_or(0, |card| card[0].at).max(line.start);
            let at = text.len() - text[start..].trim_start_matches([' ', '\t']).len();
            found.push(Misreading { at, cause });
        }
        let Some(card) = card.filter(|_| !cards.is_empty()) else { break };
        left_out.push(name(card));
        let comma = tokens.iter().find(|it| it.at >= span(card).end).filter(|it| it.text == ",");
        let gap = card[0].at..comma.map_or(span(card).end, Token::end);
        let blank = text[gap.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' });
        rest.replace_range(gap, &blank.collect::<String>());
        refusal = C::parse(&rest).err();
    }
    found
}

pub(super) fn line_span(text: &str, line: usize) -> Range<usize> {
    let mut lengths = text.split_inclusive('\n').map(str::len);
    let start = lengths.by_ref().take(line.saturating_sub(1)).sum();
    start..start + lengths.next().unwrap_or(0)
}
