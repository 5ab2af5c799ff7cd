//! Objects entering, changing and leaving the battlefield (102, 409.4, 412).

use super::board::{Gist, Object, Place, Places, Zone};
use super::cards::circumstances::READINESS;
use super::cards::{Destination, Event, Kind};
use super::happening::{Deed, Exit, Limit, Thing};
use super::referee::{Asking, Next, Options, Referee, Task, Topic};
use super::state::Astra;
use super::traits::Flag;
use crate::{CardRef, Face, Seat};

impl Astra {
    /// What `seat` controls with this face.
    pub(super) fn copies(&self, seat: Seat, face: Face) -> Places {
        self.board.side(seat).keep(|place| self.board[place].face == Some(face))
    }

    /// The units that `seat` may equip.
    #[inline]
    pub(super) fn hosts(&self, seat: Seat) -> Places {
        (self.board.units & self.board.side(seat)) - self.board.in_zones()
    }
}

impl Referee<'_> {
    /// Puts an object under `seat`'s control, in place of a Renowned twin (102.7.c) or, in a zone,
    /// of their territory there (102.5.c). With no room, its card goes to the graveyard instead.
    pub fn create(&mut self, seat: Seat, object: Object, zone: Option<Zone>) -> Option<Place> {
        self.make_way(seat, object.face);
        if let Some(zone) = zone {
            self.destroy(self.board.territory(seat, zone), Exit::Replaced);
        }
        if !self.board.has_room(seat) {
            self.note_limit(Limit::Battlefield);
            self.put_card(object.card()?, Destination::Graveyard);
            return None;
        }
        let place = self.board.free_place();
        self.install(place, seat, object, zone);
        Some(place)
    }

    /// Puts an object at a free place, with no regard to what else is on the battlefield.
    pub fn install(&mut self, place: Place, seat: Seat, object: Object, zone: Option<Zone>) {
        self.arrivals = self.arrivals.saturating_add(1);
        self.board[place] = Object { since: self.turn, arrival: self.arrivals, ..object };
        let (board, only) = (&mut self.board, Places::only(place));
        board.sides[seat.index()] |= only;
        if let Some(zone) = zone {
            board.zones[usize::from(zone)] |= only;
        }
        match object.face {
            Some(face) => self.print(place, face),
            None => {
                board.territories |= only;
                board.face_down |= only;
            }
        }
        self.stale = true;
    }

    fn make_way(&mut self, seat: Seat, face: Option<Face>) {
        if let Some(face) = face.filter(|face| self.cards.facts(*face).renowned) {
            self.destroy(self.copies(seat, face), Exit::Replaced);
        }
    }

    /// Gives an object its face, and files it under what that face can do.
    fn print(&mut self, place: Place, face: Face) {
        let facts = self.cards.facts(face);
        let board = &mut self.board;
        let only_if = |holds: bool| if holds { Places::only(place) } else { Places::NONE };
        (board[place].face, board[place].traits) = (Some(face), facts.printed);
        board.face_down -= Places::only(place);
        board.units |= only_if(facts.kind.is_unit());
        board.items |= only_if(facts.kind.is_item());
        board.territories |= only_if(facts.kind == Kind::Territory);
        board.with_statics |= only_if(facts.layers != 0);
        board.with_activated |= only_if(facts.has_activated);
        board.listeners |= only_if(facts.other_events != 0);
        board.gist.add(facts);
    }

    /// Brings a unit that was not played into staging, exhausted, and says whether it came.
    pub fn deploy(&mut self, seat: Seat, unit: Object) -> bool {
        let Some(unit) = self.create(seat, unit, None) else { return false };
        self.board.exhausted |= Places::only(unit);
        self.note_of(unit, Deed::Enter(None));
        self.raise(Event::Enter, unit);
        true
    }

    /// Deploys a unit card from whichever pile holds it.
    pub fn deploy_card(&mut self, seat: Seat, card: CardRef) -> bool {
        let face = self.shown.get(card).filter(|face| self.cards.facts(*face).kind.is_unit());
        face.is_some()
            && self.take_card(card)
            && self.deploy(seat, Object::new(card.owner, Some(card.slot), face))
    }

    pub fn turn_face_up(&mut self, territory: Place, face: Face) {
        self.make_way(self.board.controller(territory), Some(face));
        self.print(territory, face);
        self.stale = true;
        self.note_of(territory, Deed::Flip);
        self.raise(Event::Flip, territory);
    }

    pub fn attach(&mut self, item: Place, host: Place) {
        self.board[item].host = Some(host);
        self.stale = true;
        self.note_of(item, Deed::Equip(self.board.thing(host)));
    }

    pub fn ready(&mut self, set: Places) -> bool {
        let readied = set & self.board.exhausted;
        readied.iter().for_each(|place| self.note_of(place, Deed::Ready));
        self.ready_quietly(readied);
        !readied.is_empty()
    }

    pub fn ready_quietly(&mut self, exhausted: Places) {
        self.board.exhausted -= exhausted;
        self.disturb(READINESS);
        exhausted.iter().for_each(|place| self.raise(Event::Ready, place));
    }

    pub fn exhaust(&mut self, set: Places) -> bool {
        let tired = set - self.board.exhausted;
        tired.iter().for_each(|place| self.note_of(place, Deed::Exhaust));
        self.board.exhausted |= tired;
        self.disturb(READINESS);
        !tired.is_empty()
    }

    pub fn damage(&mut self, set: Places, damage: u16) -> bool {
        let units = if damage == 0 { Places::NONE } else { set & self.board.units };
        for unit in units.iter() {
            self.board[unit].damage = self.board[unit].damage.saturating_add(damage);
            self.board.damaged |= Places::only(unit);
            self.hurt = true;
            self.note_of(unit, Deed::Damage(damage));
            self.raise(Event::Damaged, unit);
        }
        !units.is_empty()
    }

    pub fn heal(&mut self, set: Places) {
        (set & self.board.damaged).iter().for_each(|unit| self.board[unit].damage = 0);
        self.board.damaged -= set;
    }

    /// Destroys every unit whose damage has reached its health (102.3.c, 411.2.c), and any that
    /// their loss dooms in turn.
    #[inline]
    pub fn bury_the_dead(&mut self) {
        if self.stale | self.hurt {
            self.look_for_the_dead();
        }
    }

    fn look_for_the_dead(&mut self) {
        self.update();
        while std::mem::take(&mut self.hurt) {
            let suspects = (self.board.damaged | self.board.altered) & self.board.units;
            self.destroy(suspects.keep(|unit| self.board.is_lethally_hurt(unit)), Exit::Sent);
            self.update();
        }
    }

    #[inline]
    pub fn destroy(&mut self, set: Places, exit: Exit) -> bool {
        !set.is_empty() && self.remove(set, exit, Destination::Graveyard)
    }

    /// Takes objects off the battlefield together, and destroys the equipment that they leave
    /// behind. Everything triggers first, while all of them can still be seen as they were.
    pub fn remove(&mut self, set: Places, exit: Exit, to: Destination) -> bool {
        if set.is_empty() {
            return false;
        }
        self.update();
        let loose = self.board.equipment(set) - set;
        let leaving = || {
            let loose = loose.iter().map(|item| (item, Destination::Graveyard));
            set.iter().map(move |place| (place, to)).chain(loose)
        };
        for (place, to) in leaving() {
            if to == Destination::Graveyard && !self.board[place].traits.has(Flag::Rescued) {
                self.raise(Event::Death, place);
            } else if (self.board.units & self.board.in_zones()).has(place) {
                self.raise(Event::Leave, place);
            }
        }
        for (place, mut to) in leaving() {
            let object = self.board[place];
            let rescuer = if to == Destination::Graveyard { self.rescuer(place) } else { None };
            if to == Destination::Graveyard
                && (rescuer.is_some() || object.traits.has(Flag::BanishedOnDeath))
            {
                to = Destination::Banish;
            }
            let exit = if set.has(place) { exit } else { Exit::Unhosted };
            self.note(object.owner, Deed::Leave(exit, to), Some(self.board.thing(place)));
            self.lift(place);
            let Some(card) = object.card() else { continue };
            self.put_card(card, to);
            if let Some((seat, source)) = rescuer {
                self.promise_return(card, seat, source);
            }
        }
        true
    }

    /// Ends an object's existence, and every reference to it (102.2.c).
    fn lift(&mut self, place: Place) {
        let (zone, attack) = (self.board.zone_of(place), self.board[place].traits.attack());
        self.stack.iter_mut().for_each(|entry| entry.forget(place, zone, attack));
        self.end_effects_on_object(place);
        self.board.vacate(place);
        let mut gist = Gist::default();
        let able = (self.board.with_statics | self.board.listeners).iter();
        let faces = able.filter_map(|place| self.board[place].face);
        faces.for_each(|face| gist.add(self.cards.facts(face)));
        self.board.gist = gist;
        self.stale = true;
    }

    /// Gives `seat` control of a face-up enemy object, reset (412), and says whether it did.
    pub fn steal(&mut self, seat: Seat, place: Place) -> bool {
        let (board, only) = (&self.board, Places::only(place));
        if !(board.side(seat.other()) - board.face_down).has(place) || !board.has_room(seat) {
            return false;
        }
        let (Object { owner, slot, face, .. }, is_unit) = (board[place], board.units.has(place));
        let zone = board.zone_of(place);
        if is_unit && zone.is_some() {
            self.raise(Event::Leave, place);
        }
        self.note(seat, Deed::Steal, Some(self.board.thing(place)));
        self.destroy(self.board.equipment(only), Exit::Unhosted);
        self.lift(place);
        let zone = zone
            .filter(|_| face.is_some_and(|face| self.cards.facts(face).kind == Kind::Territory));
        let Some(place) = self.create(seat, Object::new(owner, slot, face), zone) else {
            return false;
        };
        if is_unit {
            self.board.exhausted |= Places::only(place);
        } else if zone.is_none() {
            self.push(Task::Rehost(place));
        }
        true
    }

    pub fn rehost(&mut self, item: Place) -> Next {
        if !self.board.items.has(item) || self.board[item].host.is_some() {
            return Ok(None);
        }
        let seat = self.board.controller(item);
        match self.ask_object(Asking::new(seat, Topic::Host, Options::Objects(self.hosts(seat))))? {
            Some(host) => self.attach(item, host),
            None => _ = self.destroy(Places::only(item), Exit::Unhosted),
        }
        Ok(None)
    }

    /// Moves a territory to another zone, where it replaces its controller's own.
    pub fn move_territory(&mut self, territory: Place, zone: Zone) {
        let seat = self.board.controller(territory);
        self.destroy(self.board.territory(seat, zone) - Places::only(territory), Exit::Replaced);
        self.board.relocate(territory, Some(zone));
        self.stale = true;
        self.note_of(territory, Deed::Move(Some(zone)));
    }

    /// Places a territory face down, for free (102.5.b).
    pub fn set_territory(&mut self, card: CardRef, zone: Zone) {
        self.take_card(card);
        self.side_mut(card.owner).placed_down.insert(card.slot);
        self.note(card.owner, Deed::Set(zone), Some(Thing::Card(card, None)));
        self.create(card.owner, Object::new(card.owner, Some(card.slot), None), Some(zone));
    }
}
