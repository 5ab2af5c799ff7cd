//! Swapping cards between games, one for one, so that the deck is legal after every swap.

use super::Strategy;
use crate::{Chance, Deck, Face, Game};

/// Brings in each sideboard card, where that is legal, for a card picked at random.
pub(super) fn at_random<G: Game>(cards: &G::Cards, deck: &Deck, chance: &mut impl Chance) -> Deck {
    let mut leavers: Vec<Face> =
        deck.main().iter().copied().filter(|face| !deck.side().contains(face)).collect();
    chance.shuffle(&mut leavers);
    swap_each::<G>(cards, deck, leavers, |_, _| true)
}

/// Brings in each sideboard card, where that is legal, for the worst card that it betters.
pub(super) fn by_merit<G: Strategy>(cards: &G::Cards, deck: &Deck) -> Deck {
    let mut leavers = deck.main().to_vec();
    leavers.sort_by_key(|face| G::merit(cards, *face));
    swap_each::<G>(cards, deck, leavers, |joiner, leaver| {
        G::merit(cards, joiner) > G::merit(cards, leaver)
    })
}

fn swap_each<G: Game>(
    cards: &G::Cards,
    registered: &Deck,
    mut leavers: Vec<Face>,
    wanted: impl Fn(Face, Face) -> bool,
) -> Deck {
    let mut deck = registered.clone();
    let mut side = deck.side().to_vec();
    for (place, &joiner) in registered.side().iter().enumerate() {
        let swap = leavers.iter().enumerate().find_map(|(index, &leaver)| {
            side[place] = wanted(joiner, leaver).then_some(leaver)?;
            let swapped = deck.with_side(&side)?;
            G::deck_problems(cards, &swapped).is_empty().then_some((index, swapped))
        });
        match swap {
            Some((index, swapped)) => {
                leavers.remove(index);
                deck = swapped;
            }
            None => side[place] = joiner,
        }
    }
    deck
}
