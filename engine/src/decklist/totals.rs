//! The numbers in a list's headings and totals. Where one disagrees with the cards, a line was lost
//! in copying, or some cards are not where the player takes them to be.

use std::ops::Range;

use super::counts;
use super::names::words;
use super::tally::{Held, Section, Tally};
use crate::CardSet;
use crate::printable::quoted;

/// What a heading's number counts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// `Sideboard (3)`.
    Section(Section),
    /// `Units (12)`.
    Group,
    /// `50 cards`, which may stand above or below what it counts.
    Total,
}

/// A heading or a total, with or without a number.
pub(super) struct Heading {
    pub(super) line: Option<usize>,
    pub(super) text: String,
    pub(super) scope: Scope,
    /// How many copies come before it.
    pub(super) at: usize,
}

/// Notes each number that no usual way of counting gives.
pub(super) fn check<C: CardSet>(tally: &mut Tally<C>) {
    let headings = std::mem::take(&mut tally.headings);
    for (index, heading) in headings.iter().enumerate() {
        let stated: Vec<usize> =
            words(&heading.text).iter().filter_map(|word| word.parse().ok()).collect();
        // Untap numbers its sections, as in `deck-1`.
        if stated.is_empty() || heading.text.ends_with("-1") {
            continue;
        }
        let meanings = meanings(&tally.cards, heading, &headings[..index], &headings[index + 1..]);
        let agrees = |cards: &Vec<Held>| {
            let faces = || cards.iter().map(|copy| copy.face);
            let without_bases = faces().filter(|face| !tally.starts_aside(*face)).count();
            // Pokémon TCG Live counts a group's lines.
            let different = || counts(tally.names.cards, &faces().collect::<Vec<_>>()).len();
            stated.contains(&cards.len())
                || stated.contains(&without_bases)
                || (heading.scope == Scope::Group && stated.contains(&different()))
        };
        if let Some(likeliest) = meanings.first().filter(|_| !meanings.iter().any(agrees)) {
            let (text, count) = (quoted(&heading.text), likeliest.len());
            tally.line = heading.line;
            tally.note(format!("{text} disagrees with the cards, which come to {count}"));
        }
    }
}

/// The cards that a heading's number may be of, the likeliest first.
fn meanings(
    cards: &[Held],
    heading: &Heading,
    earlier: &[Heading],
    later: &[Heading],
) -> Vec<Vec<Held>> {
    let until = |next: Option<&Heading>| heading.at..next.map_or(cards.len(), |next| next.at);
    let within = |range: Range<usize>, section| -> Vec<Held> {
        cards[range].iter().filter(|copy| copy.section == section).copied().collect()
    };
    let whole = |section| within(0..cards.len(), section);
    let below = until(later.first());
    match heading.scope {
        Scope::Section(section @ (Section::Main | Section::Side)) => {
            let next = later.iter().find(|next| matches!(next.scope, Scope::Section(_)));
            let mut meanings = vec![within(until(next), section), whole(section)];
            meanings.extend((section == Section::Main).then(|| cards.to_vec()));
            meanings
        }
        Scope::Section(_) => Vec::new(),
        // A group of groups has no cards of its own.
        Scope::Group if below.is_empty() && !later.is_empty() => Vec::new(),
        Scope::Group => {
            vec![within(below, cards.get(heading.at).map_or(Section::Main, |copy| copy.section))]
        }
        Scope::Total => {
            let above = earlier.last().map_or(0, |last| last.at)..heading.at;
            let parts = [0..cards.len(), above, below].map(|range| cards[range].to_vec());
            [[whole(Section::Main), whole(Section::Side)].as_slice(), &parts].concat()
        }
    }
}
