//! What a paused game is waiting for, in enough detail to go on from the answer.

use super::action::Action;
use crate::{CardRef, Face, Seat, Slot};

/// The detail behind a [`crate::Wait`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Waiting {
    Decision(Ask),
    Coin(Coin),
    /// With the decision that is carried out once its card is shown.
    Opening(Option<(Ask, Action)>),
    /// With the secret pick that follows.
    Resleeving(Option<Ask>),
    Nothing,
}

/// A question to one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ask {
    /// The activation cost of this base.
    Declare(Slot),
    FirstPlayer,
    StartingBase,
    Mulligan,
    /// The next of this many cards that a mulligan returns.
    PutBack(u8),
    Main,
    /// The trap for this base.
    SetTrap(Slot),
    Respond,
    Attack,
    Block,
    /// How much of the `left` damage the unit on one `side` of a clash deals to the other.
    Divide {
        clash: u8,
        side: u8,
        left: u8,
    },
    /// The next target of the newest event.
    Target,
    /// Which of this player's bases the card goes to.
    Destination(CardRef, Seat),
    GiveUp(Excess),
    Discard,
    Search,
    /// Whether to pay this much for the optional steps.
    May(u8),
    /// Which of this many modes.
    Mode(u8),
}

/// Why a permanent must go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Excess {
    Capacity(CardRef),
    Legend(Face),
    /// The resolving effect demands it.
    Sacrifice,
}

/// What a coin decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coin {
    Chooser,
    /// This many cards from the top of each deck.
    Tops([u8; 2]),
    AttackDice,
    /// The resolving effect's die.
    EffectDie,
}
