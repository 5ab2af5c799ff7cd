//! The battlefield (402): its objects, and sets of them that the rules combine as bits.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Index, IndexMut, Sub, SubAssign};

use super::cards::Facts;
use super::cards::circumstances::Circumstances;
use super::happening::Thing;
use super::traits::Traits;
use crate::{CardRef, Face, Seat, Slot};

/// The most units, items and territories that one player controls.
pub(super) const MAX_CONTROLLED: usize = 48;
pub(super) const PLACES: usize = 2 * MAX_CONTROLLED;

/// An object's number: the lowest that was free when it entered.
pub(super) type Place = u8;
/// A combat zone: 0 is the left.
pub(super) type Zone = u8;
/// A bit for each combat zone.
pub(super) type ZoneSet = u8;

pub(super) const ALL_ZONES: ZoneSet = 0b111;
pub(super) const ZONE_NAMES: [&str; 3] = ["left zone", "centre zone", "right zone"];

pub(super) fn zones_in(set: ZoneSet) -> impl Iterator<Item = Zone> {
    let mut rest = set & ALL_ZONES;
    std::iter::from_fn(move || {
        let zone = (rest != 0).then(|| rest.trailing_zeros() as Zone)?;
        rest &= rest - 1;
        Some(zone)
    })
}

pub(super) fn zone_set(zone: Option<Zone>) -> ZoneSet {
    zone.map_or(0, |zone| 1 << zone)
}

/// A set of objects. It iterates in ascending order of place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Places(u128);

impl Places {
    pub const NONE: Places = Places(0);

    #[inline]
    pub fn only(place: Place) -> Places {
        // Quicker than a shift across two words.
        static ONLY: [Places; 128] = {
            let (mut all, mut place) = ([Places::NONE; 128], 0);
            while place < all.len() {
                all[place] = Places(1 << place);
                place += 1;
            }
            all
        };
        ONLY[usize::from(place & 127)]
    }

    #[inline]
    pub fn maybe(place: Option<Place>) -> Places {
        place.map_or(Places::NONE, Places::only)
    }

    #[inline]
    pub fn has(self, place: Place) -> bool {
        !(self & Places::only(place)).is_empty()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub fn first(self) -> Option<Place> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as Place)
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Place> {
        std::iter::from_fn(move || {
            let place = self.first()?;
            self.0 &= self.0 - 1;
            Some(place)
        })
    }

    #[inline]
    pub fn keep(self, mut wanted: impl FnMut(Place) -> bool) -> Places {
        self.iter().fold(Places::NONE, |kept, place| {
            kept | select_unpredictable(wanted(place), Places::only(place), Places::NONE)
        })
    }
}

macro_rules! set_operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$left:ident, $right:ident| $bits:expr) => {
        impl $Op for Places {
            type Output = Places;

            #[inline]
            fn $op(self, other: Places) -> Places {
                let ($left, $right) = (self.0, other.0);
                Places($bits)
            }
        }

        impl $Assign for Places {
            #[inline]
            fn $assign(&mut self, other: Places) {
                *self = self.$op(other);
            }
        }
    };
}
set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |left, right| left & right);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, |left, right| left | right);
set_operator!(Sub sub, SubAssign sub_assign, |left, right| left & !right);

/// A unit, item or territory (102.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Object {
    /// `None` while it is face down.
    pub face: Option<Face>,
    pub owner: Seat,
    /// `None` for a token.
    pub slot: Option<Slot>,
    /// An item's unit.
    pub host: Option<Place>,
    pub damage: u16,
    /// The turn in which it entered.
    pub since: u16,
    /// Orders the staging area for display.
    pub arrival: u16,
    /// As of the last refresh, which is the last-known information for one that is leaving.
    pub traits: Traits,
}

impl Object {
    pub fn new(owner: Seat, slot: Option<Slot>, face: Option<Face>) -> Object {
        let traits = Traits::default();
        Object { face, owner, slot, host: None, damage: 0, since: 0, arrival: 0, traits }
    }

    #[inline]
    pub fn card(&self) -> Option<CardRef> {
        self.slot.map(|slot| CardRef { owner: self.owner, slot })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Board {
    objects: [Object; PLACES],
    /// What each seat controls.
    pub sides: [Places; 2],
    /// What is in each combat zone. An item is where its host is.
    pub zones: [Places; 3],
    pub units: Places,
    pub items: Places,
    pub territories: Places,
    pub attackers: Places,
    pub exhausted: Places,
    pub face_down: Places,
    pub damaged: Places,
    /// Those that skip their next Ready Phase.
    pub held: Places,
    /// Those that have attacked from a zone this turn.
    pub flanked: Places,
    /// Those whose once-a-turn ability is used.
    pub spent: Places,
    /// Those whose traits may differ from the printed ones.
    pub altered: Places,
    pub with_statics: Places,
    pub with_activated: Places,
    /// Those that trigger on what happens to others, or on moments of the turn.
    pub listeners: Places,
    pub gist: Gist,
}

/// What any face-up object can do. It spares the rules a look at each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Gist {
    pub layers: u8,
    pub minds: Circumstances,
    pub other_events: u32,
}

impl Gist {
    pub fn add(&mut self, facts: &Facts) {
        self.layers |= facts.layers;
        self.minds |= facts.minds;
        self.other_events |= facts.other_events;
    }
}

impl Board {
    pub fn empty() -> Board {
        let none = Places::NONE;
        Board {
            objects: [Object::new(Seat::Host, None, None); PLACES],
            sides: [none; 2],
            zones: [none; 3],
            units: none,
            items: none,
            territories: none,
            attackers: none,
            exhausted: none,
            face_down: none,
            damaged: none,
            held: none,
            flanked: none,
            spent: none,
            altered: none,
            with_statics: none,
            with_activated: none,
            listeners: none,
            gist: Gist::default(),
        }
    }

    /// Takes a place out of every set.
    pub fn vacate(&mut self, place: Place) {
        let sets = [
            &mut self.units,
            &mut self.items,
            &mut self.territories,
            &mut self.attackers,
            &mut self.exhausted,
            &mut self.face_down,
            &mut self.damaged,
            &mut self.held,
            &mut self.flanked,
            &mut self.spent,
            &mut self.altered,
            &mut self.with_statics,
            &mut self.with_activated,
            &mut self.listeners,
        ];
        let gone = Places::only(place);
        sets.into_iter().for_each(|set| *set -= gone);
        self.sides.iter_mut().chain(&mut self.zones).for_each(|set| *set -= gone);
    }

    #[inline]
    pub fn all(&self) -> Places {
        self.sides[0] | self.sides[1]
    }

    #[inline]
    pub fn side(&self, seat: Seat) -> Places {
        self.sides[seat.index()]
    }

    #[inline]
    pub fn has_room(&self, seat: Seat) -> bool {
        // Counting bits is slow without a newer processor's instruction.
        self.side(seat).0 < 1 << (MAX_CONTROLLED - 1) || self.side(seat).len() < MAX_CONTROLLED
    }

    pub fn free_place(&self) -> Place {
        self.all().0.trailing_ones() as Place
    }

    #[inline]
    pub fn controller(&self, place: Place) -> Seat {
        if self.sides[0].has(place) { Seat::Host } else { Seat::Guest }
    }

    #[inline]
    pub fn zone(&self, zone: Zone) -> Places {
        self.zones[usize::from(zone)]
    }

    #[inline]
    pub fn in_zones(&self) -> Places {
        self.zones[0] | self.zones[1] | self.zones[2]
    }

    #[inline]
    pub fn zone_of(&self, place: Place) -> Option<Zone> {
        let zones = self.zones_with(Places::only(place));
        (zones != 0).then_some(zones >> 1)
    }

    /// The zones that hold any of `set`.
    #[inline]
    pub fn zones_with(&self, set: Places) -> ZoneSet {
        (0..3).map(|zone| u8::from(!(self.zone(zone) & set).is_empty()) << zone).sum()
    }

    /// The units that control a zone: alone there, or defending it.
    #[inline]
    pub fn occupants(&self) -> Places {
        (self.units & self.in_zones()) - self.attackers
    }

    #[inline]
    pub fn occupant(&self, zone: Zone) -> Option<Place> {
        ((self.units & self.zone(zone)) - self.attackers).first()
    }

    #[inline]
    pub fn attacker(&self, zone: Zone) -> Option<Place> {
        (self.attackers & self.zone(zone)).first()
    }

    pub fn territory(&self, seat: Seat, zone: Zone) -> Places {
        self.territories & self.side(seat) & self.zone(zone)
    }

    /// The items attached to any of `hosts`.
    #[inline]
    pub fn equipment(&self, hosts: Places) -> Places {
        self.items.keep(|item| self[item].host.is_some_and(|host| hosts.has(host)))
    }

    /// Moves an object and its equipment to a zone, or to staging. It is no longer an attacker.
    pub fn relocate(&mut self, place: Place, to: Option<Zone>) {
        let moving = Places::only(place) | self.equipment(Places::only(place));
        self.zones.iter_mut().for_each(|zone| *zone -= moving);
        self.attackers -= moving;
        if let Some(zone) = to {
            self.zones[usize::from(zone)] |= moving;
        }
    }

    #[inline]
    pub fn is_lethally_hurt(&self, unit: Place) -> bool {
        self[unit].damage >= self[unit].traits.health()
    }

    #[inline]
    pub fn thing(&self, place: Place) -> Thing {
        let object = &self[place];
        match object.card() {
            Some(card) => Thing::Card(card, object.face),
            None => Thing::Token(place, object.face),
        }
    }
}

impl Index<Place> for Board {
    type Output = Object;

    #[inline]
    fn index(&self, place: Place) -> &Object {
        &self.objects[usize::from(place)]
    }
}

impl IndexMut<Place> for Board {
    #[inline]
    fn index_mut(&mut self, place: Place) -> &mut Object {
        &mut self.objects[usize::from(place)]
    }
}
