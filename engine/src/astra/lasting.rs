//! Effects that outlast their resolution, and counters (411).

use super::board::{Place, Places, Zone};
use super::cards::circumstances::COUNTS;
use super::cards::{Event, ScriptId, Trait, Until};
use super::happening::{Deed, Limit, Thing};
use super::referee::Referee;
use super::state::Astra;
use super::traits::Flag;
use crate::{CardRef, Seat};

pub(super) const MAX_LASTING: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lasting {
    pub effect: Effect,
    pub expiry: Expiry,
    /// Who controlled the effect that made it.
    pub by: Seat,
    pub source: Thing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    Change(Place, Change),
    /// A trigger that fires once.
    Watch(Place, Event, ScriptId),
    /// A name's number, and how many.
    Counters(Place, u16, u8),
    /// The maker's enemies cannot score this zone.
    BarScoring(Zone),
    /// The maker's next unit may enter an unoccupied zone.
    Advance,
    Playable(CardRef, Permit),
    /// A rescued card, which comes back when the maker's next Main Phase starts.
    Returns(CardRef),
}

/// A trait given to a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Change {
    pub given: Trait,
    pub as_ability: bool,
}

/// Leave to play a card from outside the hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Permit {
    pub or_supply: bool,
    pub enters_ready: bool,
    pub gains: Option<Trait>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Expiry {
    Never,
    Combat(Zone),
    /// Twice the turn's number at its start, and one more at its end.
    Moment(u16),
}

impl Expiry {
    pub fn start_of(turn: u16) -> u16 {
        2 * turn
    }

    pub fn end_of(turn: u16) -> u16 {
        2 * turn + 1
    }
}

impl Effect {
    pub fn object(self) -> Option<Place> {
        match self {
            Effect::Change(place, _) | Effect::Watch(place, ..) | Effect::Counters(place, ..) => {
                Some(place)
            }
            _ => None,
        }
    }

    pub fn card(self) -> Option<CardRef> {
        if let Effect::Playable(card, _) | Effect::Returns(card) = self { Some(card) } else { None }
    }

    fn gives(self, unit: Place, given: Trait) -> bool {
        matches!(self, Effect::Change(place, change) if place == unit && change.given == given)
    }
}

impl Astra {
    /// Whether there was room for it.
    pub(super) fn add_lasting(&mut self, lasting: Lasting) -> bool {
        let has_room = self.lasting.len() < MAX_LASTING;
        if has_room {
            self.lasting.push(lasting);
        }
        has_room
    }

    pub(super) fn counters(&self, place: Place, name: u16) -> u8 {
        let count = self.lasting.iter().find_map(|lasting| match lasting.effect {
            Effect::Counters(on, kind, count) if (on, kind) == (place, name) => Some(count),
            _ => None,
        });
        count.unwrap_or(0)
    }

    /// The cards that an effect lets `seat` play from outside their hand.
    pub(super) fn permits(&self, seat: Seat) -> impl Iterator<Item = (CardRef, Permit)> {
        self.lasting.iter().filter_map(move |lasting| match lasting.effect {
            Effect::Playable(card, permit) if card.owner == seat => Some((card, permit)),
            _ => None,
        })
    }

    /// When an effect of `seat`'s that begins now ends; `None` for "this combat" outside one.
    pub(super) fn expiry(&self, seat: Seat, until: Until) -> Option<Expiry> {
        let next_turn = self.turn + if self.active == seat { 2 } else { 1 };
        Some(match until {
            Until::ThisCombat => Expiry::Combat(self.combats.last()?.zone),
            Until::ThisTurn => Expiry::Moment(Expiry::end_of(self.turn)),
            Until::YourNextTurnStart => Expiry::Moment(Expiry::start_of(next_turn)),
            Until::YourNextTurnEnd => Expiry::Moment(Expiry::end_of(next_turn)),
            Until::Forever => Expiry::Never,
        })
    }

    /// Ends the effects that fit, and says whether there were any.
    #[inline]
    pub(super) fn end_effects(&mut self, ends: impl Fn(&Lasting) -> bool) -> bool {
        let any = self.lasting.iter().any(&ends);
        if any {
            self.lasting.retain(|lasting| !ends(lasting));
            self.stale = true;
        }
        any
    }

    /// Ends the effects that last until this moment of the current turn.
    pub(super) fn expire(&mut self, moment: fn(u16) -> u16) {
        let now = moment(self.turn);
        self.end_effects(|lasting| matches!(lasting.expiry, Expiry::Moment(end) if end <= now));
    }

    pub(super) fn end_combat_effects(&mut self, zone: Zone) {
        self.end_effects(|lasting| lasting.expiry == Expiry::Combat(zone));
    }

    pub(super) fn end_effects_on_object(&mut self, place: Place) {
        self.end_effects(|lasting| lasting.effect.object() == Some(place));
    }

    pub(super) fn end_effects_on_card(&mut self, card: CardRef) {
        self.end_effects(|lasting| lasting.effect.card() == Some(card));
    }

    /// Ends the oldest effect that gives `unit` this trait.
    pub(super) fn use_up(&mut self, unit: Place, given: Trait) {
        if let Some(index) = self.lasting.iter().position(|held| held.effect.gives(unit, given)) {
            self.lasting.remove(index);
            self.stale = true;
        }
    }

    /// Whose effect, from which card, would banish this unit in place of its death.
    pub(super) fn rescuer(&self, unit: Place) -> Option<(Seat, Thing)> {
        let rescue = self.lasting.iter().find(|held| held.effect.gives(unit, Trait::Rescued))?;
        self.board[unit].traits.has(Flag::Rescued).then_some((rescue.by, rescue.source))
    }
}

impl Referee<'_> {
    /// Begins an effect, and says whether there was room and a time for it.
    pub fn begin_effect(&mut self, by: Seat, source: Thing, effect: Effect, until: Until) -> bool {
        let Some(expiry) = self.expiry(by, until) else { return false };
        if !self.add_lasting(Lasting { effect, expiry, by, source }) {
            self.note_limit(Limit::Effects);
            return false;
        }
        if let Effect::Change(unit, change) = effect {
            self.note_of(unit, Deed::Change(change));
        }
        self.stale = true;
        true
    }

    pub fn promise_return(&mut self, card: CardRef, by: Seat, source: Thing) {
        self.begin_effect(by, source, Effect::Returns(card), Until::Forever);
    }

    pub fn return_the_rescued(&mut self, seat: Seat) {
        while let Some(card) = self.lasting.iter().find_map(|lasting| match lasting.effect {
            Effect::Returns(card) if lasting.by == seat => Some(card),
            _ => None,
        }) {
            self.end_effects_on_card(card);
            self.deploy_card(seat, card);
        }
    }

    /// Adds or removes counters, and says whether their number changed anywhere.
    pub fn change_counters(&mut self, set: Places, name: u16, change: i8) -> bool {
        let mut changed = false;
        for place in set.iter() {
            let before = self.counters(place, name);
            let count = before.saturating_add_signed(change);
            if count == before {
                continue;
            }
            changed = true;
            let was_stale = self.stale;
            self.end_effects(|lasting| lasting.effect == Effect::Counters(place, name, before));
            if count > 0 {
                let (seat, thing) = (self.board.controller(place), self.board.thing(place));
                self.begin_effect(
                    seat,
                    thing,
                    Effect::Counters(place, name, count),
                    Until::Forever,
                );
            }
            // Counters alter no trait unless an ability counts them.
            self.stale = was_stale;
            self.disturb(COUNTS);
            self.board.altered |= Places::only(place);
            self.note_of(place, Deed::Counters(name, count));
            if count > before {
                self.raise(Event::Counted, place);
            }
        }
        changed
    }
}
