//! Which decks are legal, and how to make one at random.

use std::ops::RangeInclusive;

use super::cards::{Card, Cards, Type};
use super::state::BASES;
use crate::english::listed;
use crate::{Chance, Deck, DeckProblem, Face};

/// How many cards a deck holds besides its bases.
pub(super) const DECK_SIZES: RangeInclusive<usize> = 40..=250;
const DECK_RULE: &str = "rulebook, Game Definitions: Deck";
const BASE_RULE: &str = "rulebook, Card Types: Bases";

/// The most copies in one deck.
fn copy_limit(card: &Card) -> usize {
    if card.is_legendary() || matches!(card.kind(), Type::Upgrade | Type::Base) { 1 } else { 4 }
}

pub(super) fn problems(cards: &Cards, deck: &Deck) -> Vec<DeckProblem> {
    let mut problems = Vec::new();
    let mut report = |rule, text| problems.push(DeckProblem { text, rule });
    let (bases, rest): (Vec<&Card>, Vec<&Card>) =
        deck.main().iter().map(|face| &cards[*face]).partition(|card| card.kind() == Type::Base);
    if !DECK_SIZES.contains(&rest.len()) {
        let (size, least, most) = (rest.len(), DECK_SIZES.start(), DECK_SIZES.end());
        report(
            DECK_RULE,
            format!("a deck holds {least} to {most} cards besides its bases, not {size}"),
        );
    }
    if bases.len() != usize::from(BASES) {
        report(BASE_RULE, format!("a deck has exactly {BASES} bases, not {}", bases.len()));
    }
    let mut legends: Vec<&str> =
        bases.iter().filter(|base| base.is_legendary()).map(|base| base.name.as_str()).collect();
    legends.dedup();
    if legends.len() > 1 {
        report(
            BASE_RULE,
            format!("only one base may be legendary, not {}", listed(&legends, "and")),
        );
    }
    for copies in deck.main().chunk_by(Face::eq) {
        let (card, count) = (&cards[copies[0]], copies.len());
        let (rule, limit) = match card.kind() {
            _ if count <= copy_limit(card) => continue,
            Type::Base => (BASE_RULE, "the bases must all differ"),
            _ if card.is_legendary() => (DECK_RULE, "a legendary card is limited to 1"),
            Type::Upgrade => (DECK_RULE, "an upgrade is limited to 1"),
            _ => (DECK_RULE, "a card is limited to 4"),
        };
        report(rule, format!("{count} copies of {}: {limit}", card.name));
    }
    if !deck.side().is_empty() {
        let count = deck.side().len();
        report(DECK_RULE, format!("this game has no sideboard, but the list puts {count} there"));
    }
    problems
}

pub(super) fn random(cards: &Cards, chance: &mut impl Chance) -> Option<Deck> {
    let copies = |(face, card): (Face, &Card)| std::iter::repeat_n(face, copy_limit(card));
    let (mut bases, mut pool): (Vec<Face>, Vec<Face>) =
        cards.all().flat_map(copies).partition(|face| cards[*face].kind() == Type::Base);
    chance.shuffle(&mut bases);
    chance.shuffle(&mut pool);
    let mut has_legend = false;
    bases.retain(|face| !cards[*face].is_legendary() || !std::mem::replace(&mut has_legend, true));
    let main = [bases.get(..BASES.into())?, pool.get(..*DECK_SIZES.start())?].concat();
    Some(Deck::new(main, Vec::new()))
}
