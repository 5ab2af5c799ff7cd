//! What the lines of a scenario say.

use super::effect::Until;
use super::stage::{Fact, Marks, Place};
use crate::{Face, Seat, Slot};

/// A scenario's lines, read.
#[derive(Default)]
pub(super) struct Script {
    pub(super) shows: Vec<super::Shown>,
    pub(super) position: Vec<(usize, State)>,
    pub(super) effects: Vec<(usize, Box<Clauses>)>,
    pub(super) steps: Vec<(usize, Line)>,
}

pub(super) enum Line {
    Shows(Vec<super::Shown>),
    /// Part of the starting position.
    State(State),
    /// Part of the starting position too.
    Effect(Box<Clauses>),
    Dice(Vec<u32>),
    /// The next cards to come out of the shuffled part of a deck.
    Draws(Seat, Vec<Thing>),
    /// For the next re-sleeving of these sleeves, where each one's card comes from.
    Resleeves(Seat, Vec<Slot>),
    Act(Seat, Vec<Move>),
    /// Both players pass until the check holds, or until nothing is pending.
    Pass(Option<Check>),
    Expect(Check),
}

pub(super) enum State {
    Fact(Fact),
    Place(Option<Seat>, Place, Vec<Item>),
}

/// An [`super::effect::Effect`] as a scenario writes it.
#[derive(Default)]
pub(super) struct Clauses {
    pub(super) seat: Option<Seat>,
    pub(super) words: String,
    pub(super) on: Option<Thing>,
    pub(super) at: Option<Thing>,
    pub(super) of: Option<Face>,
    pub(super) from: Option<Thing>,
    /// Without a turn's number, it means the position's turn.
    pub(super) until: Option<Until<Option<u16>>>,
}

pub(super) enum Check {
    State(State),
    /// One card, which must have the thing's marks.
    Card(Thing),
    Asked {
        seat: Seat,
        kind: Option<&'static str>,
        wanted: bool,
    },
    /// How many legal actions there are.
    Actions(Seat, usize),
    Commentary {
        phrases: Vec<String>,
        wanted: bool,
    },
    Offered {
        seat: Seat,
        action: Move,
        wanted: bool,
        because: Option<String>,
    },
}

/// One entry in a place's list.
pub(super) enum Item {
    Cards {
        count: usize,
        thing: Thing,
        attached: Option<Vec<Item>>,
        label: Option<String>,
    },
    /// `...`: any number of other cards.
    Others,
}

/// Something on the table, as a scenario refers to it.
#[derive(Clone)]
pub(super) struct Thing {
    pub(super) what: What,
    pub(super) seat: Option<Seat>,
    pub(super) place: Option<Place>,
    /// The number after its `@`.
    pub(super) sleeve: Option<Slot>,
    pub(super) marks: Marks,
}

impl Thing {
    /// Whether it is a name and nothing more.
    pub(super) fn is_bare(&self) -> bool {
        (self.seat, self.place, self.sleeve) == (None, None, None) && self.marks.is_empty()
    }
}

#[derive(Clone, PartialEq)]
pub(super) enum What {
    Face(Face),
    /// `card`: in a position a plain card, and elsewhere any card.
    Any,
    /// The card that was given this label, folded.
    Label(String),
    Place(Place),
    Player(Seat),
}

/// An action as a scenario writes it. A part that is left out matches anything.
pub(super) struct Move {
    pub(super) verb: &'static str,
    pub(super) subject: Option<Thing>,
    pub(super) target: Option<Thing>,
    pub(super) number: Option<u16>,
    /// Words that the action's label must hold, folded.
    pub(super) words: Option<String>,
}

pub(super) fn seat_name(seat: Seat) -> &'static str {
    ["host", "guest"][seat.index()]
}
