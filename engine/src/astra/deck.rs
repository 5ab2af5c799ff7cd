//! Deck construction (100).

use super::cards::{Affinity, Cards};
use super::happening::affinities;
use crate::{CardSet, Chance, Deck, DeckProblem, Face};

pub(super) const MIN_DECK: usize = 50;
pub(super) const MAX_DECK: usize = 250;
pub(super) const MAX_SIDEBOARD: usize = 10;
pub(super) const MAX_AFFINITIES: u32 = 2;
const MAX_COPIES: usize = 3;

pub(super) fn problems(cards: &Cards, deck: &Deck) -> Vec<DeckProblem> {
    let mut problems = Vec::new();
    let mut report = |rule, text| problems.push(DeckProblem { text, rule });
    let (size, side) = (deck.main().len(), deck.side().len());
    if size < MIN_DECK {
        report(
            "rule 100.2",
            format!("a deck needs at least {MIN_DECK} cards, and this has {size}"),
        );
    }
    if size > MAX_DECK {
        report(
            "facedown's limit",
            format!("a deck holds at most {MAX_DECK} cards, and this has {size}"),
        );
    }
    if side > MAX_SIDEBOARD {
        let text = format!("a sideboard holds at most {MAX_SIDEBOARD} cards, and this has {side}");
        report("rule 100.3.a", text);
    }

    let used = deck.main().iter().fold(0, |used, face| used | cards.facts(*face).affinity.bit());
    if used.count_ones() > MAX_AFFINITIES {
        let count = |affinity: &Affinity| {
            deck.main().iter().filter(|face| cards.facts(**face).affinity == *affinity).count()
        };
        let present = Affinity::COUNTED.iter().filter(|affinity| count(affinity) > 0);
        let counts: Vec<_> = present.map(|one| format!("{} {}", count(one), one.name())).collect();
        let text = format!(
            "a deck may use {MAX_AFFINITIES} affinities besides Neutral, and this uses {}: {}",
            affinities(used),
            counts.join(", ")
        );
        report("rule 100.1a", text);
    }

    let mut all = [deck.main(), deck.side()].concat();
    all.sort_unstable();
    for copies in all.chunk_by(|one, other| one == other) {
        let (name, count) = (cards.name(copies[0]), copies.len());
        if cards.facts(copies[0]).kind.is_token() {
            report("rule 102.8.a", format!("{name} is a token, which cannot be in a deck"));
        } else if count > MAX_COPIES {
            let with = if deck.side().contains(&copies[0]) { " with the sideboard" } else { "" };
            let text =
                format!("there are {count} copies of {name}{with}, and the most is {MAX_COPIES}");
            report("rule 100.2.a", text);
        }
    }
    problems
}

/// The smallest legal deck, from a random pair of affinities that has enough cards.
pub(super) fn random(cards: &Cards, chance: &mut impl Chance) -> Option<Deck> {
    let mut pairs: Vec<u8> =
        (0..32).filter(|set: &u8| set.count_ones() == MAX_AFFINITIES).collect();
    chance.shuffle(&mut pairs);
    pairs.into_iter().find_map(|pair| {
        let is_allowed = |face: &Face| {
            let facts = cards.facts(*face);
            !facts.kind.is_token() && facts.affinity.bit() & !pair == 0
        };
        let mut pool = cards.faces().filter(is_allowed).collect::<Vec<_>>().repeat(MAX_COPIES);
        chance.shuffle(&mut pool);
        Some(Deck::new(pool.get(..MIN_DECK)?.to_vec(), Vec::new()))
    })
}
