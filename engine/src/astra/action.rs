//! The steps that a player takes, and their codes (`docs/astra-encoding.md`).

use super::board::PLACES;
use crate::{CardRef, Seat, Slot};

/// One step of a play. A slot is the player's own; a place numbers an object on the battlefield.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Declines to counter.
    Pass,
    /// Leaves the Main Phase.
    EndTurn,
    /// Accepts an optional effect.
    Yes,
    /// Declines an optional effect.
    No,
    /// Picks nothing, or nothing more.
    Done,
    /// Takes the first turn.
    GoFirst,
    /// Gives the opponent the first turn.
    GoSecond,
    /// Keeps the opening hand.
    Keep,
    /// Shuffles the opening hand away for another.
    Mulligan,
    /// Extends the supply with a card from hand, picked next.
    Extend,
    /// Declares the deck's affinities, a bit each for Lux, Nox, Solara, Caelum and Terra.
    Declare(u8),
    /// Plays a card.
    Play(Slot),
    /// Extends the supply with a revealed card.
    ExtendWith(Slot),
    /// Places a territory from hand, picked next, face down in this zone.
    Set(u8),
    /// Places a revealed territory face down in this zone.
    SetRevealed(Slot, u8),
    /// Turns the territory at this place face up.
    Flip(u8),
    /// Attacks with the unit at this place, into this zone.
    Attack(u8, u8),
    /// Retreats the unit at this place.
    Retreat(u8),
    /// Uses the ability, counted from 0, of the object at this place.
    Activate(u8, u8),
    /// Picks a card outside the battlefield.
    PickCard(Slot),
    /// Picks the object at this place.
    PickObject(u8),
    /// Picks a zone.
    PickZone(u8),
    /// Picks one of a seat's supply cards: a ready one, or else an exhausted one.
    PickSupply(Seat, bool),
    /// Picks an alternative or a trigger, counted from 0.
    Option(u8),
}

impl crate::Action for Action {
    const PASS: Action = Action::Pass;

    fn pick(card: CardRef) -> Action {
        Action::PickCard(card.slot)
    }

    fn code(self) -> u32 {
        let (tag, first, second) = match self {
            Action::Pass => (0, 0, 0),
            Action::EndTurn => (1, 0, 0),
            Action::Yes => (2, 0, 0),
            Action::No => (3, 0, 0),
            Action::Done => (4, 0, 0),
            Action::GoFirst => (5, 0, 0),
            Action::GoSecond => (6, 0, 0),
            Action::Keep => (7, 0, 0),
            Action::Mulligan => (8, 0, 0),
            Action::Extend => (9, 0, 0),
            Action::Declare(affinities) => (10, affinities, 0),
            Action::Play(slot) => (11, slot, 0),
            Action::ExtendWith(slot) => (12, slot, 0),
            Action::Set(zone) => (13, zone, 0),
            Action::SetRevealed(slot, zone) => (14, slot, zone),
            Action::Flip(place) => (15, place, 0),
            Action::Attack(place, zone) => (16, place, zone),
            Action::Retreat(place) => (17, place, 0),
            Action::Activate(place, ability) => (18, place, ability),
            Action::PickCard(slot) => (19, slot, 0),
            Action::PickObject(place) => (20, place, 0),
            Action::PickZone(zone) => (21, zone, 0),
            Action::PickSupply(seat, ready) => (22, seat as u8, u8::from(ready)),
            Action::Option(index) => (23, index, 0),
        };
        tag | u32::from(first) << 5 | u32::from(second) << 13
    }

    fn from_code(code: u32) -> Option<Action> {
        let (first, second) = ((code >> 5) as u8, (code >> 13) as u8 & 7);
        let is_place = usize::from(first) < PLACES;
        let action = match code & 31 {
            0 => Action::Pass,
            1 => Action::EndTurn,
            2 => Action::Yes,
            3 => Action::No,
            4 => Action::Done,
            5 => Action::GoFirst,
            6 => Action::GoSecond,
            7 => Action::Keep,
            8 => Action::Mulligan,
            9 => Action::Extend,
            10 if first < 32 => Action::Declare(first),
            11 => Action::Play(first),
            12 => Action::ExtendWith(first),
            13 if first < 3 => Action::Set(first),
            14 if second < 3 => Action::SetRevealed(first, second),
            15 if is_place => Action::Flip(first),
            16 if is_place && second < 3 => Action::Attack(first, second),
            17 if is_place => Action::Retreat(first),
            18 if is_place => Action::Activate(first, second),
            19 => Action::PickCard(first),
            20 if is_place => Action::PickObject(first),
            21 if first < 3 => Action::PickZone(first),
            22 => Action::PickSupply(Seat::from_index(first.into())?, second == 1),
            23 => Action::Option(first),
            _ => return None,
        };
        (action.code() == code).then_some(action)
    }
}
