//! The public state of a game, and the limits that keep it small.

use arrayvec::ArrayVec;

use super::battle::Battle;
use super::cards::{Counter, Keyword, Numbers, Type};
use super::chain::{Frame, Link};
use super::turn::Stage;
use super::waiting::Waiting;
use crate::pile::Pile;
use crate::{CardRef, Face, Faces, Seat, Slot, SlotSet, Wait};

/// Each player's bases, which take the first slots.
pub(super) const BASES: Slot = 3;
pub(super) const MAX_RESERVE: u8 = 20;
pub(super) const HAND_SIZE: i8 = 2;
/// Effects cannot raise a maximum hand size past this.
pub(super) const MAX_HAND_SIZE: i8 = 10;
/// Effects cannot raise a base's capacity past this, which bounds the battlefield.
pub(super) const MAX_CAPACITY: usize = 10;
/// The most permanents that one player can control.
pub(super) const MAX_PERMANENTS: usize = MAX_CAPACITY * BASES as usize;
/// A full chain takes no response, and a trigger that finds no room is lost.
pub(super) const MAX_CHAIN: usize = 32;
pub(super) const DIE: u8 = 12;

/// Legions of Will: the public state of one game, and its rules.
#[derive(Clone, Debug)]
pub struct Legions {
    pub(super) wait: Wait,
    pub(super) waiting: Waiting,
    pub(super) shown: Faces,
    pub(super) sides: [Side; 2],
    /// Both players' permanents, in order of arrival.
    pub(super) field: ArrayVec<Permanent, { 2 * MAX_PERMANENTS }>,
    pub(super) battle: Battle,
    pub(super) chain: ArrayVec<Link, MAX_CHAIN>,
    /// Triggers that have arisen and are not on the chain yet.
    pub(super) triggers: ArrayVec<Link, MAX_CHAIN>,
    /// The effect that is resolving.
    pub(super) frame: Option<Frame>,
    /// How many players have passed since the last event; after two, the whole chain resolves.
    pub(super) passes: u8,
    pub(super) stage: Stage,
    pub(super) turn: u16,
    pub(super) active: Seat,
    /// Who chooses the first player, once that is known.
    pub(super) chooser: Option<Seat>,
    pub(super) first: Option<Seat>,
    /// Whether anything has happened since current numbers were worked out and checked.
    pub(super) unchecked: bool,
    pub(super) refill_due: bool,
    /// Steps of resolution since the chain was last at rest.
    pub(super) steps: u16,
}

/// What one player owns, but for permanents.
#[derive(Clone, Debug)]
pub(super) struct Side {
    pub sleeves: u8,
    pub deck: Pile,
    pub hand: SlotSet,
    pub graveyard: ArrayVec<Slot, 256>,
    pub bases: [Base; BASES as usize],
    pub reserve: u8,
    pub hand_size: i8,
    /// What comes off the cost of units, upgrades and actions.
    pub discounts: [u8; 3],
    pub mulligans_left: u8,
    /// Cards played and abilities used this turn.
    pub plays: u8,
    pub bases_lost: u16,
    /// Whether the deck has been shuffled and not yet re-sleeved.
    pub resleeve_due: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Base {
    pub cost: Option<u8>,
    pub state: BaseState,
    pub body: Body,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum BaseState {
    #[default]
    FaceDown,
    FaceUp,
    /// Destroyed, but that event is not on the chain yet.
    Doomed,
    /// Its destruction is on the chain.
    Falling,
}

/// What bases and permanents both have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Body {
    /// Printed numbers with every bonus; [`Legions::refresh`] works them out.
    pub now: Numbers,
    /// Bonuses that end with the turn.
    pub boost: Numbers,
    pub damage: u8,
    /// A bit for each ability that has been used this turn.
    pub used: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Permanent {
    pub card: CardRef,
    pub kind: Type,
    /// The face whose text applies: a copy's is what it copies, and a trap has none.
    pub face: Option<Face>,
    /// Its base, whose owner controls it.
    pub base: CardRef,
    pub body: Body,
    /// By [`Counter`].
    pub counters: [u8; 3],
    /// Rested or, for a trap, fatigued: the reset step ends both.
    pub spent: bool,
    pub entered: bool,
    pub attacked: bool,
    pub moves: u8,
}

/// A set of cards, which iterates by owner and then by slot.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Group(pub [SlotSet; 2]);

impl Group {
    pub fn of(owner: Seat, slots: SlotSet) -> Group {
        let mut group = Group::default();
        group.0[owner.index()] = slots;
        group
    }

    pub fn len(self) -> usize {
        self.0[0].len() + self.0[1].len()
    }

    pub fn is_empty(self) -> bool {
        self.0[0].is_empty() && self.0[1].is_empty()
    }

    pub fn iter(self) -> impl Iterator<Item = CardRef> {
        cards_of(Seat::Host, self.0[0]).chain(cards_of(Seat::Guest, self.0[1]))
    }
}

impl FromIterator<CardRef> for Group {
    fn from_iter<I: IntoIterator<Item = CardRef>>(cards: I) -> Group {
        let mut group = Group::default();
        cards.into_iter().for_each(|card| group.0[card.owner.index()].insert(card.slot));
        group
    }
}

pub(super) fn cards_of(owner: Seat, slots: SlotSet) -> impl Iterator<Item = CardRef> {
    slots.iter().map(move |slot| CardRef { owner, slot })
}

pub(super) fn bases_of(owner: Seat) -> impl Iterator<Item = CardRef> + Clone {
    (0..BASES).map(move |slot| CardRef { owner, slot })
}

pub(super) fn all_bases() -> impl Iterator<Item = CardRef> {
    (0..2 * BASES)
        .map(|index| CardRef { owner: Seat::BOTH[usize::from(index / BASES)], slot: index % BASES })
}

pub(super) fn is_base(card: CardRef) -> bool {
    card.slot < BASES
}

fn at_least(floor: i8, number: i8) -> u8 {
    number.max(floor).unsigned_abs()
}

impl Base {
    pub fn is_up(&self) -> bool {
        self.state != BaseState::FaceDown
    }

    pub fn defense(&self) -> u8 {
        at_least(self.is_up().into(), self.body.now.defense)
    }

    pub fn capacity(&self) -> u8 {
        at_least(0, self.body.now.capacity).min(MAX_CAPACITY as u8)
    }

    pub fn production(&self) -> u8 {
        at_least(0, self.body.now.production)
    }
}

impl Permanent {
    pub fn new(card: CardRef, kind: Type, face: Option<Face>, base: CardRef) -> Permanent {
        Permanent {
            card,
            kind,
            face,
            base,
            body: Body::default(),
            counters: [0; 3],
            spent: false,
            entered: true,
            attacked: false,
            moves: 0,
        }
    }

    pub fn controller(&self) -> Seat {
        self.base.owner
    }

    pub fn is_unit(&self) -> bool {
        self.kind == Type::Unit
    }

    pub fn power(&self) -> u8 {
        at_least(0, self.body.now.power)
    }

    pub fn will(&self) -> u8 {
        at_least(0, self.body.now.will).saturating_sub(self.count(Counter::Will))
    }

    /// The further damage that would destroy it.
    pub fn health(&self) -> u8 {
        self.power().saturating_sub(self.body.damage)
    }

    pub fn count(&self, counter: Counter) -> u8 {
        self.counters[counter as usize]
    }

    pub fn is_iced(&self) -> bool {
        self.count(Counter::Ice) > 0
    }

    pub fn has(&self, keyword: Keyword) -> bool {
        self.body.now.keywords.has(keyword)
    }

    /// Whether it is a unit that is neither rested nor iced.
    pub fn is_ready(&self) -> bool {
        self.is_unit() & !self.spent & !self.is_iced()
    }
}

impl Side {
    pub fn production(&self) -> u8 {
        self.bases.iter().fold(0, |sum, base| sum.saturating_add(base.production()))
    }
}

impl Legions {
    pub(super) fn side(&self, seat: Seat) -> &Side {
        &self.sides[seat.index()]
    }

    pub(super) fn side_mut(&mut self, seat: Seat) -> &mut Side {
        &mut self.sides[seat.index()]
    }

    pub(super) fn base(&self, base: CardRef) -> &Base {
        &self.side(base.owner).bases[usize::from(base.slot)]
    }

    pub(super) fn base_mut(&mut self, base: CardRef) -> &mut Base {
        &mut self.side_mut(base.owner).bases[usize::from(base.slot)]
    }

    pub(super) fn permanent(&self, card: CardRef) -> Option<&Permanent> {
        // One branch for both parts, since that on the owner alone cannot be predicted.
        self.field.iter().find(|it| (it.card.slot == card.slot) & (it.card.owner == card.owner))
    }

    pub(super) fn permanent_mut(&mut self, card: CardRef) -> Option<&mut Permanent> {
        self.field.iter_mut().find(|permanent| permanent.card == card)
    }

    /// The body of a face-up base or a permanent.
    pub(super) fn body_mut(&mut self, card: CardRef) -> Option<&mut Body> {
        if is_base(card) {
            let base = self.base_mut(card);
            base.is_up().then_some(&mut base.body)
        } else {
            self.permanent_mut(card).map(|permanent| &mut permanent.body)
        }
    }

    pub(super) fn controlled(&self, seat: Seat) -> impl Iterator<Item = &Permanent> {
        self.field.iter().filter(move |permanent| permanent.controller() == seat)
    }

    pub(super) fn attached(&self, base: CardRef) -> impl Iterator<Item = &Permanent> {
        self.field.iter().filter(move |permanent| permanent.base == base)
    }

    pub(super) fn face_up_bases(&self, seat: Seat) -> impl Iterator<Item = CardRef> {
        bases_of(seat).filter(|base| self.base(*base).is_up())
    }

    /// A base's capacity less what it holds; a face-down base has none.
    pub(super) fn room(&self, base: CardRef) -> u8 {
        self.base(base).capacity().saturating_sub(self.attached(base).count() as u8)
    }

    pub(super) fn hand_cards(&self, seat: Seat) -> impl Iterator<Item = CardRef> + use<> {
        cards_of(seat, self.side(seat).hand)
    }

    pub(super) fn in_graveyard(&self, card: CardRef) -> bool {
        self.side(card.owner).graveyard.contains(&card.slot)
    }
}
