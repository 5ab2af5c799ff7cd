//! What always holds on the battlefield: current numbers, deaths, capacity, legends, fallen bases.

use super::Legions;
use super::cards::{Ability, Cards, Counter, Numbers, Occurrence, Type};
use super::chain::Context;
use super::happening::Happening;
use super::referee::{Flow, Referee};
use super::select::Source;
use super::state::{
    Base, BaseState, Group, HAND_SIZE, MAX_HAND_SIZE, Permanent, all_bases, bases_of, is_base,
};
use super::waiting::{Ask, Excess};
use crate::{CardRef, Outcome, Seat};

/// A player may control this many copies of a legendary permanent.
const LEGENDARY_COPIES: usize = 2;

impl Legions {
    /// Works out every current number from printed ones, boosts, upgrades and static abilities.
    pub(super) fn refresh(&mut self, cards: &Cards) {
        for side in &mut self.sides {
            (side.hand_size, side.discounts) = (HAND_SIZE, [0; 3]);
        }
        for card in all_bases() {
            let face = self.shown.get(card);
            let base = self.base_mut(card);
            let printed = face.filter(|_| base.is_up()).map(|face| cards[face].numbers());
            base.body.now = printed.unwrap_or_default();
            base.body.now += base.body.boost;
        }
        for permanent in &mut self.field {
            let printed = permanent.face.map_or(Numbers::default(), |face| cards[face].numbers());
            if permanent.is_unit() {
                permanent.body.now = printed;
                permanent.body.now += permanent.body.boost;
            } else if !permanent.is_iced() {
                let CardRef { owner, slot } = permanent.base;
                self.sides[owner.index()].bases[usize::from(slot)].body.now += printed;
            }
        }
        for place in self.source_places() {
            if let Some(source) = self.source(place) {
                for ability in &cards[source.face].abilities {
                    self.apply_static(cards, source, ability);
                }
            }
        }
        for side in &mut self.sides {
            side.hand_size = side.hand_size.clamp(0, MAX_HAND_SIZE);
        }
    }

    #[inline]
    fn apply_static(&mut self, cards: &Cards, source: Source, ability: &Ability) {
        let context = Context::at(source.card, source.base);
        match ability {
            Ability::Static { to, bonus, when } => {
                if when.as_ref().is_some_and(|when| !self.holds(cards, when, &context)) {
                    return;
                }
                let frozen_upgrade =
                    self.permanent(source.card).is_some_and(|it| !it.is_unit() && it.is_iced());
                for card in self.group(cards, to, &context).iter() {
                    let takes_it = match self.permanent(card) {
                        Some(permanent) => permanent.is_unit(),
                        None => !frozen_upgrade,
                    };
                    if let Some(body) = self.body_mut(card).filter(|_| takes_it) {
                        body.now += *bonus;
                    }
                }
            }
            Ability::HandSize(player, change) => {
                let side = self.side_mut(context.player(*player));
                side.hand_size = side.hand_size.saturating_add(*change);
            }
            Ability::Discount(kind, less) => {
                let discount = &mut self.side_mut(context.seat).discounts[*kind as usize];
                *discount = discount.saturating_add(*less);
            }
            _ => {}
        }
    }

    /// Whatever a player holds more of than the rules allow.
    fn excess(&self, cards: &Cards) -> Option<(Seat, Excess)> {
        let mut held = [[0; 3]; 2];
        for Permanent { base, .. } in &self.field {
            held[base.owner.index()][usize::from(base.slot)] += 1;
        }
        let is_over = |base: &CardRef| {
            held[base.owner.index()][usize::from(base.slot)] > self.base(*base).capacity()
        };
        self.turn_order().into_iter().find_map(|seat| {
            let faces = || self.controlled(seat).filter_map(|permanent| permanent.face);
            let legend = || {
                faces().find(|face| {
                    cards[*face].is_legendary()
                        && faces().filter(|other| other == face).count() > LEGENDARY_COPIES
                })
            };
            let crowded = bases_of(seat).find(is_over).map(Excess::Capacity);
            Some((seat, crowded.or_else(|| legend().map(Excess::Legend))?))
        })
    }

    pub(super) fn is_falling(&self, base: CardRef) -> bool {
        self.base(base).state == BaseState::Falling
    }

    pub(super) fn on_falling_bases(&self) -> Group {
        self.field.iter().filter(|it| self.is_falling(it.base)).map(|it| it.card).collect()
    }
}

impl Referee<'_> {
    /// Applies the first rule that the state calls for. Any change brings the check round again.
    pub fn check_state(&mut self) -> Flow {
        self.unchecked = false;
        self.game.refresh(self.cards);
        let is_dead = |it: &&Permanent| {
            it.kind == Type::Unit && it.body.damage.max(it.count(Counter::Poison)) >= it.power()
        };
        for card in all_bases() {
            let base = self.base(card);
            if base.body.damage >= base.defense() {
                self.doom(card);
            }
        }
        if self.field.iter().any(|it| is_dead(&it)) {
            self.destroy(self.field.iter().filter(is_dead).map(|it| it.card).collect());
        } else if let Some((seat, excess)) = self.excess(self.cards) {
            return self.ask_pick(seat, Ask::GiveUp(excess));
        }
        Ok(())
    }

    /// Marks a face-up base as destroyed. Nothing saves it, but its traps may answer first.
    pub fn doom(&mut self, card: CardRef) {
        if is_base(card) && self.base(card).state == BaseState::FaceUp {
            self.base_mut(card).state = BaseState::Doomed;
            self.note(Happening::Falling(self.thing(card)));
        }
    }

    /// Turns a shown, face-down base face up.
    pub fn activate(&mut self, base: CardRef) {
        self.base_mut(base).state = BaseState::FaceUp;
        self.refill_due = true;
        self.note(Happening::Activated(self.thing(base)));
        self.trigger(base, Occurrence::IsActivated);
    }

    /// Turns the falling bases face down, once their traps are shown, and sees who has lost.
    pub fn destroy_falling_bases(&mut self) -> Flow {
        let fallen: Group = all_bases().filter(|base| self.is_falling(*base)).collect();
        for base in fallen.iter() {
            self.note(Happening::Fell(self.thing(base)));
        }
        // First, so that what the bases hold still sees them go.
        fallen.iter().for_each(|base| self.trigger(base, Occurrence::IsDestroyed));
        self.destroy(self.on_falling_bases());
        for base in fallen.iter() {
            *self.base_mut(base) = Base { cost: self.base(base).cost, ..Base::default() };
            let lost = &mut self.side_mut(base.owner).bases_lost;
            *lost = lost.saturating_add(1);
        }
        let has = |seat, wanted: fn(&Base) -> bool| self.side(seat).bases.iter().any(wanted);
        let Some(loser) = Seat::BOTH.into_iter().find(|seat| !has(*seat, Base::is_up)) else {
            return Ok(());
        };
        let survives = has(loser.other(), |base| base.state == BaseState::FaceUp);
        self.game.refresh(self.cards);
        self.end(if survives { Outcome::Won(loser.other()) } else { Outcome::Drawn })
    }
}
