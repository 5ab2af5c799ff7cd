//! Making a play (302, 404, 405): in the Main Phase it resolves at once, and as a counter it waits.

use super::action::Action;
use super::board::{ALL_ZONES, Object, Place, Places, Zone};
use super::cards::circumstances::READINESS;
use super::cards::{Ability, Cards, Destination, Event, Kind, ScriptId, Until, Waive};
use super::happening::{Deed, Thing};
use super::lasting::{Change, Effect, Lasting, Permit};
use super::referee::{Asking, CardTest, Flow, Next, Options, Referee, Task, Topic};
use super::select::Context;
use super::stack::{At, Entry, Stage, What};
use super::state::Astra;
use super::traits::Flag;
use crate::{CardRef, Face, Seat};

impl Astra {
    /// The script of an object's activated ability, if it has that ability now.
    pub(super) fn activated(&self, cards: &Cards, place: Place, index: u8) -> Option<ScriptId> {
        match self.abilities(cards, place).get(usize::from(index))? {
            Ability::Activated { does, .. } => Some(does.script),
            _ => None,
        }
    }

    /// What comes with playing this card from where it is.
    fn permit(&self, cards: &Cards, card: CardRef, face: Face) -> Permit {
        if let Some((_, permit)) = self.permits(card.owner).find(|(held, _)| *held == card) {
            return permit;
        }
        if self.side(card.owner).revenants.contains(card.slot) {
            for ability in &cards.card(face).abilities {
                if let Ability::FromGraveyard { ready, gains } = *ability {
                    return Permit { enters_ready: ready, gains, or_supply: false };
                }
            }
        }
        Permit::default()
    }
}

impl Referee<'_> {
    pub fn make_play(&mut self, seat: Seat, action: Action) -> Flow<()> {
        let own = |slot| CardRef { owner: seat, slot };
        let is_counter = !self.combats.is_empty();
        match action {
            Action::Play(slot) => {
                let face = self.show(own(slot))?;
                self.play_card(own(slot), face, None, is_counter);
            }
            Action::Flip(territory) => {
                let Some(card) = self.board[territory].card() else { return Ok(()) };
                let face = self.show(card)?;
                let cost = self.cards.facts(face).cost;
                self.side_mut(seat).pay(cost);
                let source = Thing::Card(card, Some(face));
                if is_counter {
                    self.note(seat, Deed::Counter, Some(source));
                }
                self.announce(
                    Entry::new(What::Flip, 0, source, self.context_of(territory)),
                    is_counter,
                );
            }
            Action::Activate(place, index) => {
                let Some(script) = self.activated(self.cards, place, index) else { return Ok(()) };
                self.note_of(place, Deed::Activate);
                self.announce(self.entry_of(place, What::Activated, script), is_counter);
            }
            Action::Extend => self.push(Task::Extend(seat)),
            Action::ExtendWith(slot) => self.extend_supply(own(slot)),
            Action::Set(zone) => self.push(Task::SetTerritory(seat, zone)),
            Action::SetRevealed(slot, zone) => self.set_territory(own(slot), zone),
            Action::Attack(unit, zone) => self.attack(unit, zone, 0),
            Action::Retreat(unit) => _ = self.retreat(Places::only(unit)),
            _ => {}
        }
        self.plays_this_turn += 1;
        Ok(())
    }

    pub fn set_territory_from_hand(&mut self, seat: Seat, zone: Zone) -> Next {
        if let Some(card) = self.ask_in_secret(seat, Topic::SetTerritory, CardTest::Territory)? {
            self.set_territory(card, zone);
        }
        Ok(None)
    }

    /// Takes a card from where it is and pays its supply cost.
    pub fn play_card(&mut self, card: CardRef, face: Face, waive: Option<Waive>, is_counter: bool) {
        let (seat, source) = (card.owner, Thing::Card(card, Some(face)));
        let permit = self.permit(self.cards, card, face);
        if waive.is_none() {
            let cost = self.cost_to_play(self.cards, seat, face);
            self.side_mut(seat).pay(cost);
        }
        self.take_card(card);
        self.note(seat, if is_counter { Deed::Counter } else { Deed::Play }, Some(source));
        let (what, script) = (What::Card(card, face, permit), self.cards.facts(face).play);
        self.announce(Entry::new(what, script, source, Context::of_player(seat)), is_counter);
        if waive == Some(Waive::AllCosts) {
            let costs = Task::Pay(self.stack.len() as At - 1, 0);
            if let Some(index) = self.tasks.iter().rposition(|task| *task == costs) {
                self.tasks.remove(index);
            }
        }
    }

    /// Puts an entry on the stack, to have its targets declared and then its costs paid.
    fn announce(&mut self, entry: Entry, waits: bool) {
        let script = entry.script(self.cards);
        let Some(at) = self.stack_up(entry) else { return };
        if waits {
            self.entry_mut(at).stage = Stage::Waiting;
        } else {
            self.push(Task::Start(at));
        }
        if script.is_some_and(|script| !script.costs.is_empty()) {
            self.push(Task::Pay(at, 0));
        }
        if script.is_some_and(|script| !script.targets.is_empty()) {
            self.push(Task::Target(at, 0));
        }
    }

    /// Resolves a unit, item or territory card (404.5).
    pub fn put_into_play(&mut self, at: At, card: CardRef, face: Face, permit: Permit) -> Flow<()> {
        let (seat, object) = (card.owner, Object::new(card.owner, Some(card.slot), Some(face)));
        let asking = |topic, options| Asking::new(seat, topic, options).by(at);
        let entered = match self.cards.facts(face).kind {
            Kind::Territory => {
                let zone =
                    self.ask_zone(asking(Topic::TerritoryZone, Options::Zones(ALL_ZONES)))?;
                let territory = self.create(seat, object, zone);
                territory.inspect(|territory| self.note_of(*territory, Deed::Enter(zone)))
            }
            Kind::Item(..) => {
                match self.ask_object(asking(Topic::Host, Options::Objects(self.hosts(seat))))? {
                    Some(host) => {
                        self.create(seat, object, None).inspect(|item| self.attach(*item, host))
                    }
                    None => {
                        self.put_card(card, Destination::Graveyard);
                        self.note(seat, Deed::Fizzle, Some(Thing::Card(card, Some(face))));
                        None
                    }
                }
            }
            _ => {
                let advances = |held: &Lasting| held.effect == Effect::Advance && held.by == seat;
                let may_advance = self.lasting.iter().any(advances);
                let empty = ALL_ZONES & !self.board.zones_with(self.board.units);
                let zones = Options::Zones(if may_advance { empty } else { 0 });
                let zone = self.ask_zone(asking(Topic::Advance, zones).optional(true))?;
                self.end_effects(advances);
                self.create(seat, object, None).inspect(|unit| self.field(*unit, zone, permit, at))
            }
        };
        if let Some(place) = entered {
            self.raise(Event::Play, place);
            self.raise(Event::Enter, place);
        }
        Ok(())
    }

    /// Settles a unit that was just played: exhausted in staging, unless something says otherwise.
    fn field(&mut self, unit: Place, zone: Option<Zone>, permit: Permit, at: At) {
        self.note_of(unit, Deed::Enter(None));
        if let Some(given) = permit.gains {
            let (seat, thing) = (self.board.controller(unit), self.board.thing(unit));
            let effect = Effect::Change(unit, Change { given, as_ability: true });
            self.begin_effect(seat, thing, effect, Until::Forever);
        }
        self.update();
        if let Some(zone) = zone {
            self.put_in_zone(unit, zone, at);
        } else if !permit.enters_ready && !self.board[unit].traits.has(Flag::Blitz) {
            self.board.exhausted |= Places::only(unit);
            self.disturb(READINESS);
        }
    }
}
