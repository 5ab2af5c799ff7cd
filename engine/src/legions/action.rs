//! The steps that a player takes, and their numbers in a log (`docs/legions-encoding.md`).

use super::state::BASES;
use crate::{CardRef, Seat, Slot};

/// One step of a play. A bare [`Slot`] is a base: the player's own, or the enemy's in an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Declines: passes priority, keeps a hand, goes second, stops declaring or ends the turn.
    Pass,
    /// Accepts an offer, goes first, or enters the battle phase.
    Yes,
    /// A base's cost, the size of a mulligan, a share of damage or a mode.
    Number(u8),
    /// A card that the question asks for.
    Pick(CardRef),
    /// Plays a unit or an upgrade at a base, or an action.
    Play(CardRef, Option<Slot>),
    /// Pays for an action to discard it.
    Redeem(CardRef),
    /// Starts to set a trap; the card is picked after a re-sleeving.
    SetTrap(Slot),
    /// Activates a trap.
    Spring(CardRef),
    /// Activates a base.
    Activate(Slot),
    /// Uses a card's ability, from 0.
    Use(CardRef, u8),
    /// Moves a unit.
    Move(CardRef, Slot),
    /// Declares an attacker.
    Attack(CardRef, Slot),
    /// Declares a blocker of an attacker.
    Block(CardRef, CardRef),
}

const TAG_BITS: u32 = 4;
const FIELD_BITS: u32 = 9;

fn field(card: CardRef) -> u32 {
    u32::from(card.slot) << 1 | card.owner.index() as u32
}

fn card(field: u32) -> CardRef {
    CardRef { owner: Seat::BOTH[field as usize & 1], slot: (field >> 1) as Slot }
}

fn base(field: u32) -> Option<Slot> {
    (field < u32::from(BASES)).then_some(field as Slot)
}

impl crate::Action for Action {
    const PASS: Action = Action::Pass;

    fn pick(card: CardRef) -> Action {
        Action::Pick(card)
    }

    fn code(self) -> u32 {
        let (tag, first, second) = match self {
            Action::Pass => (0, 0, 0),
            Action::Yes => (1, 0, 0),
            Action::Number(number) => (2, number.into(), 0),
            Action::Pick(card) => (3, field(card), 0),
            Action::Play(card, None) => (4, field(card), 0),
            Action::Play(card, Some(base)) => (5, field(card), base.into()),
            Action::Redeem(card) => (6, field(card), 0),
            Action::SetTrap(base) => (7, base.into(), 0),
            Action::Spring(card) => (8, field(card), 0),
            Action::Activate(base) => (9, base.into(), 0),
            Action::Use(card, ability) => (10, field(card), ability.into()),
            Action::Move(unit, base) => (11, field(unit), base.into()),
            Action::Attack(unit, base) => (12, field(unit), base.into()),
            Action::Block(unit, attacker) => (13, field(unit), field(attacker)),
        };
        tag | first << TAG_BITS | second << (TAG_BITS + FIELD_BITS)
    }

    fn from_code(code: u32) -> Option<Action> {
        let first = code >> TAG_BITS & ((1 << FIELD_BITS) - 1);
        let second = code >> (TAG_BITS + FIELD_BITS);
        let action = match code & ((1 << TAG_BITS) - 1) {
            0 => Action::Pass,
            1 => Action::Yes,
            2 => Action::Number(first as u8),
            3 => Action::Pick(card(first)),
            4 => Action::Play(card(first), None),
            5 => Action::Play(card(first), Some(base(second)?)),
            6 => Action::Redeem(card(first)),
            7 => Action::SetTrap(base(first)?),
            8 => Action::Spring(card(first)),
            9 => Action::Activate(base(first)?),
            10 => Action::Use(card(first), second as u8),
            11 => Action::Move(card(first), base(second)?),
            12 => Action::Attack(card(first), base(second)?),
            13 => Action::Block(card(first), card(second)),
            _ => return None,
        };
        // Stray bits would give one action two codes.
        (action.code() == code).then_some(action)
    }
}
