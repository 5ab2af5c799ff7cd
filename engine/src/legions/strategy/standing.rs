//! Quick measures of one player's side of the table, which `search` weighs.
//!
//! The weights in `instinct` and `outlook` were fitted together, by policy gradient and logistic
//! regression over games of `instinct` against itself with the starter decks.

use super::worth;
use crate::legions::Legions;
use crate::legions::cards::{Card, Cards, Counter, Keyword, Type};
use crate::legions::state::{Permanent, bases_of};
use crate::{CardRef, Faces, Seat};

/// The damage that one blocker is taken to stop.
const BLOCKED: i32 = 3;

#[derive(Clone, Copy)]
pub(super) struct Standing<'a> {
    pub game: &'a Legions,
    pub cards: &'a Cards,
    pub known: &'a Faces,
    pub seat: Seat,
}

impl<'a> Standing<'a> {
    pub fn opponent(self) -> Self {
        Standing { seat: self.seat.other(), ..self }
    }

    pub fn printed(self, card: CardRef) -> Option<&'a Card> {
        self.known.get(card).map(|face| &self.cards[face])
    }

    pub fn units(self) -> impl Iterator<Item = &'a Permanent> {
        self.game.field.iter().filter(move |it| self.is_own_unit(it))
    }

    /// Playouts ask this so often that it and its callers avoid branches, with `&` for `&&`.
    fn is_own_unit(self, permanent: &Permanent) -> bool {
        (permanent.controller() == self.seat) & permanent.is_unit()
    }

    pub fn hand(self) -> impl Iterator<Item = &'a Card> {
        self.game.hand_cards(self.seat).filter_map(move |card| self.printed(card))
    }

    pub fn actions_held(self) -> i32 {
        self.hand().filter(|card| card.kind() == Type::Action).count() as i32
    }

    pub fn reserve(self) -> i32 {
        self.game.side(self.seat).reserve.into()
    }

    pub fn production(self) -> i32 {
        self.game.side(self.seat).production().into()
    }

    pub fn bases(self) -> i32 {
        self.game.face_up_bases(self.seat).count() as i32
    }

    /// The cost of the cheapest base that is still face down.
    pub fn next_base(self) -> Option<i32> {
        let bases = bases_of(self.seat).map(|base| self.game.base(base));
        bases.filter(|base| !base.is_up()).filter_map(|base| base.cost).min().map(i32::from)
    }

    /// The damage to expect from its next attack, if nothing blocks.
    pub fn offence(self) -> i32 {
        let twelfths = |it: &Permanent| {
            let is_able =
                self.is_own_unit(it) & !it.has(Keyword::Garrison) & (it.count(Counter::Ice) < 2);
            i32::from(is_able) * i32::from(it.power()) * worth::twelfths(it)
        };
        self.game.field.iter().map(twelfths).sum::<i32>() / 12
    }

    /// The damage that it would take to destroy one of its bases past the blockers.
    pub fn guard(self, base: CardRef) -> i32 {
        i32::from(self.game.base(base).defense())
            + BLOCKED * self.game.ready_blockers(base).count() as i32
    }

    /// By how much the opponent's next attack should outdo the base's guard.
    pub fn danger(self, base: CardRef) -> i32 {
        (self.opponent().offence() - self.guard(base)).clamp(-8, 6)
    }
}
