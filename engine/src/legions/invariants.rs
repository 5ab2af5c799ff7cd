//! What must be true of the state whenever it waits.

use super::Legions;
use super::cards::{Cards, Counter, Type};
use super::chain::Link;
use super::state::{BASES, MAX_RESERVE, Permanent, all_bases, cards_of};
use super::waiting::Ask;
use crate::vetting::{Checked, require};
use crate::{CardRef, Seat, SlotSet};

impl Legions {
    pub(super) fn check(&self, cards: &Cards) -> Checked {
        Seat::BOTH.into_iter().try_for_each(|seat| self.check_side(seat))?;
        for base in all_bases() {
            let is_up = self.base(base).is_up();
            require(!is_up || self.shown.get(base).is_some(), "a face-up base is not shown")?;
            require(
                is_up || self.attached(base).next().is_none(),
                "a face-down base holds a card",
            )?;
        }
        self.field.iter().try_for_each(|permanent| self.check_permanent(cards, permanent))?;
        let fighters = self.battle.clashes.iter().flat_map(|clash| clash.units);
        let mut fighters = fighters.chain(self.battle.attacks.iter().map(|attack| attack.unit));
        let is_unit = |card| self.permanent(card).is_some_and(Permanent::is_unit);
        require(fighters.all(is_unit), "something in the battle is not a unit")?;
        match self.asked() {
            Some((_, Ask::Main | Ask::Respond | Ask::Attack | Ask::Block)) => {
                self.check_at_rest(cards)
            }
            _ => Ok(()),
        }
    }

    fn check_side(&self, seat: Seat) -> Checked {
        let side = self.side(seat);
        require(side.reserve <= MAX_RESERVE, "a reserve is over its limit")?;
        let buried = side.graveyard.iter().map(|&slot| CardRef { owner: seat, slot });
        require(
            buried.clone().all(|card| self.shown.get(card).is_some()),
            "a graveyard hides a card",
        )?;
        let everywhere =
            (cards_of(seat, side.deck.slots()).chain(self.hand_cards(seat)).chain(buried))
                .chain(self.field.iter().map(|permanent| permanent.card))
                .chain(self.links().filter_map(Link::held));
        let mut unplaced: SlotSet = (BASES..side.sleeves).collect();
        for card in everywhere.filter(|card| card.owner == seat) {
            if !unplaced.remove(card.slot) {
                return Err(format!("{} is in two places", card.key()));
            }
        }
        require(unplaced.is_empty(), "a card is nowhere")
    }

    pub(super) fn check_permanent(&self, cards: &Cards, permanent: &Permanent) -> Checked {
        let kind = permanent.face.map_or(Type::Trap, |face| cards[face].kind());
        require(kind == permanent.kind, "a permanent is not of its face's type")?;
        let [poison, ice, will] = permanent.counters;
        let is_marked = poison > 0 || will > 0 || permanent.body.damage > 0;
        require(
            kind == Type::Unit || !is_marked,
            "only a unit takes damage, poison or will counters",
        )?;
        let is_sound = ice == 0 && permanent.controller() == permanent.card.owner;
        require(kind != Type::Trap || is_sound, "a trap is iced or stolen")
    }

    /// When a player may act, the rules that apply by themselves have all applied.
    fn check_at_rest(&self, cards: &Cards) -> Checked {
        let mut fresh = self.clone();
        fresh.refresh(cards);
        let bases_agree = all_bases().all(|base| fresh.base(base) == self.base(base));
        require(fresh.field == self.field && bases_agree, "current numbers are stale")?;
        let fits = |base| self.attached(base).count() <= self.base(base).capacity().into();
        require(all_bases().all(fits), "a base is over its capacity")?;
        let lives = |it: &Permanent| it.health() > 0 && it.count(Counter::Poison) < it.power();
        require(self.field.iter().all(|it| !it.is_unit() || lives(it)), "a dead unit is in play")?;
        require(self.frame.is_none() && self.triggers.is_empty(), "an effect was left behind")?;
        let stands = |seat| self.face_up_bases(seat).next().is_some();
        require(Seat::BOTH.into_iter().all(stands), "a player without a base plays on")
    }
}
