//! The public state of a game.

use arrayvec::ArrayVec;
use smallvec::SmallVec;

use super::action::Action;
use super::board::Board;
use super::combat::Combat;
use super::lasting::Lasting;
use super::referee::{Asking, Coin, Task};
use super::stack::Entry;
use super::statics::Rules;
use crate::pile::{Pile, Slots};
use crate::{Faces, Seat, SlotSet, Wait};

/// A game of Echoes of Astra between two players.
// Search clones it, so its lists hold what ordinary games need, and move to the heap beyond that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Astra {
    pub(super) sides: [Side; 2],
    pub(super) board: Board,
    pub(super) shown: Faces,
    pub(super) lasting: SmallVec<[Lasting; 18]>,
    pub(super) stack: SmallVec<[Entry; 8]>,
    /// The combats under way, innermost last. A zone has at most one.
    pub(super) combats: ArrayVec<Combat, 3>,
    pub(super) rules: Rules,
    pub(super) turn: u16,
    pub(super) phase: Phase,
    /// The turn player; during set-up, the first player once there is one.
    pub(super) active: Seat,
    pub(super) first: Option<Seat>,

    /// What is left to do; the last is next.
    pub(super) tasks: SmallVec<[Task; 28]>,
    pub(super) wait: Wait,
    pub(super) asking: Asking,
    pub(super) coin: Coin,
    /// The decision and the re-sleeving that the current task has been given.
    pub(super) answer: Option<Action>,
    pub(super) resleeved: bool,
    /// Whether traits and rules need working out again.
    pub(super) stale: bool,
    /// Whether a unit may have lethal damage.
    pub(super) hurt: bool,
    pub(super) plays_this_turn: u16,
    pub(super) searches_this_turn: u8,
    pub(super) steps_this_resolution: u16,
    pub(super) arrivals: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Setup,
    Ready,
    Draw,
    Main,
    Combat,
    End,
    Over,
}

impl Phase {
    pub fn name(self) -> &'static str {
        ["setup", "ready", "draw", "main", "combat", "end", "over"][self as usize]
    }
}

/// One player's cards outside the battlefield, and their counts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Side {
    /// How many sleeves they laid out.
    pub size: u8,
    pub affinities: u8,
    pub points: u16,
    pub deck: Pile,
    pub hand: SlotSet,
    pub supply: SlotSet,
    /// Oldest first.
    pub graveyard: Slots,
    pub banish: SlotSet,
    /// The cards in the graveyard that can be played from there.
    pub revenants: SlotSet,
    /// Sleeves that were placed face down, and so must hold territories.
    pub placed_down: SlotSet,
    pub ready_supply: u8,
    /// Exhausted supply cards that skip their next Ready Phase.
    pub held_supply: u8,
    pub floating: u8,
    pub extended: bool,
    pub drawn_this_turn: u8,
    /// How many of the deck's top cards a resolving effect lets them see.
    pub looking: u8,
}

impl Side {
    /// The supply that they could spend now.
    #[inline]
    pub fn spendable(&self) -> u8 {
        self.ready_supply.saturating_add(self.floating)
    }

    /// Spends floating supply, then supply cards (403.2).
    pub fn pay(&mut self, cost: u8) {
        let floated = cost.min(self.floating);
        self.floating -= floated;
        self.ready_supply = self.ready_supply.saturating_sub(cost - floated);
    }

    pub fn exhausted_supply(&self) -> u8 {
        self.supply.len() as u8 - self.ready_supply
    }

    pub fn looked_at(&self) -> SlotSet {
        self.deck.top().iter().take(self.looking.into()).copied().collect()
    }
}

impl Astra {
    /// A game with every card in its deck and nothing to do yet.
    pub(super) fn blank(sizes: [u8; 2]) -> Astra {
        let side =
            |size| Side { size, deck: Pile::unordered((0..size).collect()), ..Side::default() };
        Astra {
            sides: sizes.map(side),
            board: Board::empty(),
            shown: Faces::default(),
            lasting: SmallVec::new(),
            stack: SmallVec::new(),
            combats: ArrayVec::new(),
            rules: Rules::default(),
            turn: 0,
            phase: Phase::Setup,
            active: Seat::Host,
            first: None,
            tasks: SmallVec::new(),
            wait: Wait::Coin,
            asking: Asking::NOTHING,
            coin: Coin::Chooser,
            answer: None,
            resleeved: false,
            stale: false,
            hurt: false,
            plays_this_turn: 0,
            searches_this_turn: 0,
            steps_this_resolution: 0,
            arrivals: 0,
        }
    }

    #[inline]
    pub(super) fn side(&self, seat: Seat) -> &Side {
        &self.sides[seat.index()]
    }

    #[inline]
    pub(super) fn side_mut(&mut self, seat: Seat) -> &mut Side {
        &mut self.sides[seat.index()]
    }

    /// The phase as players see it: a combat interrupts whichever one it began in.
    pub(super) fn current_phase(&self) -> Phase {
        if self.combats.is_empty() || self.phase == Phase::Over {
            self.phase
        } else {
            Phase::Combat
        }
    }
}
