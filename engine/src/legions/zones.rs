//! Moving cards between deck, hand, battlefield and graveyard, and resource in and out of reserve.

use super::cards::{Counter, Occurrence, Type};
use super::happening::{Fate, Happening};
use super::referee::{Flow, Referee};
use super::state::{Group, MAX_RESERVE, Permanent};
use super::waiting::Coin;
use crate::{CardRef, Seat, SlotSet};

impl Referee<'_> {
    /// Changes a reserve, as far as its limits allow.
    pub fn gain(&mut self, seat: Seat, amount: i16) {
        let reserve = &mut self.side_mut(seat).reserve;
        let before = i16::from(*reserve);
        let after = (before + amount).clamp(0, MAX_RESERVE.into());
        *reserve = after as u8;
        if after != before {
            self.note(Happening::Resource(seat, after - before));
        }
    }

    pub fn pay(&mut self, seat: Seat, cost: u8) {
        let side = self.side_mut(seat);
        side.reserve = side.reserve.saturating_sub(cost);
        self.unchecked = true;
    }

    /// Pauses for a coin unless this many cards on top of each deck are settled.
    pub fn settle_decks(&mut self, counts: [u8; 2]) -> Flow {
        let unsettled = |seat: Seat| self.side(seat).deck.needs_coin(counts[seat.index()].into());
        if Seat::BOTH.into_iter().any(unsettled) { self.toss(Coin::Tops(counts)) } else { Ok(()) }
    }

    /// Each player draws their count, or what is left of their deck.
    pub fn draw(&mut self, counts: [u8; 2]) -> Flow {
        self.settle_decks(counts)?;
        for seat in self.turn_order() {
            let side = self.side_mut(seat);
            let drawn: SlotSet =
                (0..counts[seat.index()]).map_while(|_| side.deck.draw()).collect();
            side.hand = side.hand.union(drawn);
            if !drawn.is_empty() {
                self.note(Happening::Drew(seat, drawn.len() as u8));
            }
        }
        Ok(())
    }

    pub fn refill(&mut self) -> Flow {
        let lacking = Seat::BOTH.map(|seat| {
            let side = self.side(seat);
            side.hand_size.unsigned_abs().saturating_sub(side.hand.len() as u8)
        });
        if lacking != [0, 0] {
            self.draw(lacking)?;
        }
        self.refill_due = false;
        Ok(())
    }

    pub fn shuffle_in(&mut self, seat: Seat, slots: SlotSet) {
        let side = self.side_mut(seat);
        side.deck.shuffle_in(slots);
        if !std::mem::replace(&mut side.resleeve_due, true) {
            self.note(Happening::Shuffled(seat));
        }
    }

    /// Takes a card off the battlefield or out of a graveyard, and says whether it was in either.
    pub fn lift(&mut self, card: CardRef) -> bool {
        if let Some(place) = self.field.iter().position(|permanent| permanent.card == card) {
            self.field.remove(place);
            self.battle.withdraw(card);
        } else if self.in_graveyard(card) {
            self.side_mut(card.owner).graveyard.retain(|slot| *slot != card.slot);
        } else {
            return false;
        }
        self.unchecked = true;
        self.lose_track_of(card);
        true
    }

    /// Puts a shown card that is in no zone into its owner's graveyard, without a word.
    pub fn lay_to_rest(&mut self, card: CardRef) {
        self.side_mut(card.owner).graveyard.push(card.slot);
        self.unchecked = true;
    }

    /// Puts a shown card that is on the battlefield, or in no zone, into its owner's graveyard.
    pub fn bury(&mut self, card: CardRef, fate: Fate) {
        self.befall(card, fate);
        self.lift(card);
        self.lay_to_rest(card);
    }

    /// Puts a shown card from its owner's hand into their graveyard.
    pub fn discard(&mut self, card: CardRef, fate: Fate) {
        self.side_mut(card.owner).hand.remove(card.slot);
        self.befall(card, fate);
        self.lay_to_rest(card);
    }

    pub fn befall(&mut self, card: CardRef, fate: Fate) {
        let seat = self.permanent(card).map_or(card.owner, Permanent::controller);
        self.note(Happening::Befell(seat, self.thing(card), fate));
    }

    /// Destroys shown permanents all at once, so that each sees the others go.
    pub fn destroy(&mut self, doomed: Group) {
        for card in doomed.iter() {
            self.befall(card, Fate::Destroyed);
            self.lose_track_of(card);
        }
        doomed.iter().for_each(|card| self.trigger(card, Occurrence::IsDestroyed));
        // Not `lift`: the triggers that have just arisen follow these cards to the graveyard.
        for card in doomed.iter() {
            self.field.retain(|permanent| permanent.card != card);
            self.battle.withdraw(card);
            self.lay_to_rest(card);
        }
    }

    /// Puts a card that is in no zone onto a base with room. Any but a unit or an upgrade is a trap.
    pub fn attach(&mut self, card: CardRef, base: CardRef) {
        let printed = self.shown.get(card).map(|face| (self.cards[face].kind(), face));
        let permanent = match printed {
            Some((kind @ (Type::Unit | Type::Upgrade), face)) => {
                self.note(Happening::Entered(self.thing(card), self.thing(base)));
                Permanent::new(card, kind, Some(face), base)
            }
            _ => Permanent::new(card, Type::Trap, None, base),
        };
        self.field.push(permanent);
        self.unchecked = true;
        self.game.refresh(self.cards);
        self.trigger(card, Occurrence::Enters);
    }

    /// Moves a permanent to a base with room, whose owner then controls it.
    pub fn relocate(&mut self, card: CardRef, base: CardRef) {
        let Some(permanent) = self.permanent_mut(card) else { return };
        let changes_sides = permanent.controller() != base.owner;
        if permanent.is_unit() && permanent.is_iced() && !changes_sides {
            return;
        }
        permanent.base = base;
        let (thing, place) = (self.thing(card), self.thing(base));
        if changes_sides {
            self.battle.withdraw(card);
            self.note(Happening::Taken(thing, place));
        } else {
            self.battle.stop_blocking(card);
            self.note(Happening::Moved(thing, place));
            self.trigger(card, Occurrence::Moves);
        }
    }

    /// Only units take counters, but for ice, which upgrades take too.
    pub fn change_counters(&mut self, card: CardRef, counter: Counter, change: i16) {
        let Some(permanent) = self.permanent_mut(card) else { return };
        if !(permanent.is_unit() || permanent.kind == Type::Upgrade && counter == Counter::Ice) {
            return;
        }
        let before = i16::from(permanent.count(counter));
        let after = (before + change).clamp(0, u8::MAX.into());
        permanent.counters[counter as usize] = after as u8;
        if after != before {
            self.note(Happening::Counters(self.thing(card), counter, after - before));
        }
    }

    /// Only units and face-up bases take damage.
    pub fn damage(&mut self, card: CardRef, amount: u8) {
        if amount > 0
            && self.permanent(card).is_none_or(Permanent::is_unit)
            && let Some(body) = self.body_mut(card)
        {
            body.damage = body.damage.saturating_add(amount);
            self.note(Happening::Damaged(self.thing(card), amount));
        }
    }
}
