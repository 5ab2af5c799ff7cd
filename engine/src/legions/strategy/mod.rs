//! What the built-in bots know about this game.

mod forecast;
mod instinct;
mod outlook;
mod standing;
mod urge;
mod worth;

use arrayvec::ArrayVec;

use self::standing::Standing;
use super::Legions;
use super::action::Action;
use super::cards::{Cards, Type};
use super::chain::Event;
use super::state::{BASES, bases_of};
use crate::bot::{Bot, Strategy};
use crate::{CardRef, CardSet, Chance, Face, Faces, Position, Prompt, Seat};

/// How many faces a guess draws before it settles for the first that fits.
const TRIES: usize = 32;

/// A random one of the faces that `fits` allows, if there is one.
fn draw(cards: &Cards, chance: &mut impl Chance, fits: impl Fn(Face) -> bool) -> Option<Face> {
    let drawn = (0..TRIES).map(|_| Face::new(chance.below(cards.size().into()) as u16));
    drawn.chain(cards.faces()).find(|face| fits(*face))
}

/// The sum of amounts, each after its weight.
fn weigh<const N: usize>(terms: [(i32, i32); N]) -> i32 {
    terms.iter().map(|(weight, amount)| weight * amount).sum()
}

impl Strategy for Legions {
    const CLEAR_LEAD: i32 = 150;
    const ITERATIONS: u32 = 600;
    const LOOKAHEAD: u16 = 3;
    const TRUST: i64 = 1000;

    #[inline(never)]
    fn think(
        bot: &mut Bot,
        cards: &Cards,
        position: &Position<Self>,
        prompt: Prompt,
        legal: &[Action],
    ) -> Action {
        bot.think(cards, position, prompt, legal)
    }

    fn guess(&self, cards: &Cards, owner: Seat, known: &mut Faces, chance: &mut impl Chance) {
        for base in
            bases_of(owner).filter(|base| known.get(*base).is_none()).collect::<ArrayVec<_, 3>>()
        {
            let cost = self.base(base).cost;
            let fits = |face| {
                cards[face].kind() == Type::Base
                    && cost.is_none_or(|cost| cost == cards[face].cost())
                    && self.contradiction(cards, base, face, |other| known.get(other)).is_none()
            };
            let face = draw(cards, chance, fits);
            known.set(base, face);
        }
        let deck = (BASES..self.side(owner).sleeves).map(|slot| CardRef { owner, slot });
        let seen: ArrayVec<Face, 256> = deck.clone().filter_map(|card| known.get(card)).collect();
        for card in deck {
            if known.get(card).is_some() {
                continue;
            }
            let is_trap = self.permanent(card).is_some()
                || self.chain.iter().any(|link| link.event == Event::SetTrap(card));
            let fits = |face: Face| match cards[face].kind() {
                Type::Trap => true,
                kind => kind != Type::Base && !is_trap,
            };
            // Decks run several copies, so the more has been seen, the likelier a card repeats it.
            let repeat = seen.get(chance.below(seen.len() as u32 + 6) as usize).copied();
            known
                .set(card, repeat.filter(|face| fits(*face)).or_else(|| draw(cards, chance, fits)));
        }
    }

    fn evaluate(&self, cards: &Cards, known: &Faces, seat: Seat) -> i32 {
        self.strength(cards, known, seat) - self.strength(cards, known, seat.other())
    }

    fn urge(&self, cards: &Cards, known: &Faces, action: Action) -> i32 {
        self.asked().map_or(0, |(seat, ask)| self.urge_to(cards, known, (seat, ask), action))
    }

    fn instinct(&self, cards: &Cards, known: &Faces, action: Action) -> i32 {
        let of = |seat| Standing { game: self, cards, known, seat };
        self.asked().map_or(0, |(seat, ask)| of(seat).instinct(ask, action))
    }

    fn outlook(&self, cards: &Cards, known: &Faces, seat: Seat) -> i32 {
        Standing { game: self, cards, known, seat }.outlook()
    }

    fn merit(cards: &Cards, face: Face) -> i32 {
        worth::printed(&cards[face]) - worth::RESOURCE * i32::from(cards[face].cost())
    }
}
