//! What a game adds so that scenarios can set it up and read it back.

use std::str::FromStr;

use super::Fault;
use super::effect::Effect;
use crate::printable::quoted;
use crate::{CardRef, Face, Faces, Game, Observer, Seat, Slot, SlotSet};

/// The verbs that can answer a question which picks something.
pub(super) const PICKING: &[&str] = &["pick", "done"];

/// A game that scenarios can stage. Its words are lower case, with hyphens between their parts.
pub(crate) trait Staged: Game {
    /// Where cards can be.
    const PLACES: &'static [Place];
    /// Facts about the whole game, such as `phase`. The runner adds `turn`, `turn-number` and
    /// `winner`.
    const FACTS: &'static [&'static str];
    /// Facts about each player, such as `vp`. The runner adds `asked`.
    const SEAT_FACTS: &'static [&'static str];
    /// What a position may say of a card: `exhausted`, `damage`. The runner adds `stolen` (its
    /// owner is the other player) and `public` (everyone knows its face).
    const MARKS: &'static [&'static str];
    /// Further marks that a position may give. Unlike [`Staged::MARKS`], they never make an action
    /// ambiguous between two copies of a card. The runner adds `shuffled` and `stand-in`.
    const DETAILS: &'static [&'static str];
    /// The detail that orders the battlefield. No two pieces have the same.
    const ORDER: &'static str;
    /// The marks that only sum up what a detail or an effect says in full.
    const TOTALS: &'static [&'static str] = &[];
    /// What can be expected of a card but not set: `attack`, `attacker`.
    const STATS: &'static [&'static str];
    /// Which of those marks and stats are numbers, not flags: `damage`, `attack`.
    const AMOUNTS: &'static [&'static str];
    /// Every [`crate::Choice::verb`].
    const VERBS: &'static [&'static str];
    /// Every [`crate::Question::kind`].
    const QUESTIONS: &'static [&'static str];
    /// The verbs that can answer each kind of question, besides any that it offers. A kind that is
    /// not listed is a pick: see [`PICKING`].
    const ANSWERS: &'static [(&'static str, &'static [&'static str])];
    /// Position lines that hold unless a scenario gives that place or fact itself.
    const DEFAULTS: &'static str;
    /// How many slots are kept for cards that start aside, even if a scenario lists fewer.
    const ASIDE: u8 = 0;

    /// The cards and facts of a position, under the newest rules, before any rule has applied.
    /// What cannot be set up is a fault, never ignored.
    fn arrange(cards: &Self::Cards, position: &Arrangement) -> Result<Self, Fault>;

    /// Adds one of the position's effects to an arranged game, or says what is wrong with it.
    fn impose(&mut self, cards: &Self::Cards, effect: &Effect) -> Result<(), String>;

    /// Runs an arranged game on to where it waits. No card has just entered, so nothing triggers.
    fn begin(
        &mut self,
        cards: &Self::Cards,
        position: &Arrangement,
        log: &mut impl Observer<Self>,
    ) -> Result<(), Fault>;

    /// The key of the place with this name, if an action can be aimed at it.
    fn key_of(_place: &str) -> Option<String> {
        None
    }

    /// Whether position lines can state the game as it is: a decision with no play under way.
    fn is_between_plays(&self) -> bool;

    /// Every card and token, wherever it is, and every fact. `known` has all the faces.
    fn board(&self, cards: &Self::Cards, known: &Faces) -> Board;

    /// How many sleeves a seat laid out.
    fn sleeves(&self, seat: Seat) -> u8;

    /// What the waiting coin decides.
    fn luck(&self) -> Luck;

    /// Whether the public facts, and the other faces in `known`, let a hidden card have this face.
    fn could_be(&self, cards: &Self::Cards, known: &Faces, card: CardRef, face: Face) -> bool;
}

/// What a coin decides, in the order in which it takes its numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Luck {
    /// Who chooses the first player.
    Toss,
    /// One die for each [`crate::Chance::below`].
    Dice,
    /// For the host and then the guest: the shuffled cards, and how many of them come to the top.
    Draws([(SlotSet, usize); 2]),
}

/// Somewhere that cards can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(super) name: &'static str,
    pub(super) aliases: &'static [&'static str],
    pub(super) is_ordered: bool,
    pub(super) is_shared: bool,
}

impl Place {
    /// Each player has one, and the order of its cards means nothing.
    pub(crate) const fn unordered(name: &'static str) -> Place {
        Place { name, aliases: &[], is_ordered: false, is_shared: false }
    }

    /// Each player has one, listed from the top.
    pub(crate) const fn ordered(name: &'static str) -> Place {
        Place { is_ordered: true, ..Place::unordered(name) }
    }

    /// The stack or chain, listed from the top. It can be expected but not set.
    pub(crate) const fn shared(name: &'static str) -> Place {
        Place { is_shared: true, ..Place::ordered(name) }
    }

    /// The same place, which scenarios may also call by these names.
    pub(crate) const fn or(self, aliases: &'static [&'static str]) -> Place {
        Place { aliases, ..self }
    }
}

/// A card's marks, each with its number: 1 for a bare `exhausted`. One that is missing is 0.
pub(crate) type Marks = Vec<(&'static str, i32)>;

fn mark(marks: &Marks, name: &str) -> i32 {
    marks.iter().find(|mark| mark.0 == name).map_or(0, |mark| mark.1)
}

/// The position that a scenario asks for.
#[derive(Debug)]
pub(crate) struct Arrangement {
    /// Whose turn it is: the host's unless the scenario says.
    pub(crate) turn: Seat,
    /// The turn's number, from 1. Unless the scenario says, it is 3, so that no first-turn rule
    /// applies. Whoever has the odd turns went first.
    pub(crate) turn_number: u16,
    /// How many slots each seat's cards take. Those that start aside have the first.
    pub(crate) sizes: [u8; 2],
    /// The cards and tokens, in the order written.
    pub(crate) pieces: Vec<Placed>,
    pub(super) facts: Vec<(usize, Fact)>,
}

impl Arrangement {
    /// Who took the first turn.
    pub(crate) fn first_player(&self) -> Seat {
        if self.turn_number % 2 == 1 { self.turn } else { self.turn.other() }
    }

    /// A fact's value, if the scenario gives it: a number, or any type that parses from a word.
    pub(crate) fn fact<T: FromStr>(
        &self,
        seat: Option<Seat>,
        name: &str,
    ) -> Result<Option<T>, Fault> {
        let parse = |fact: &Fact| fact.value.parse().map_err(|_| self.bad_fact(seat, name, ""));
        self.given(seat, name).map(|(_, fact)| parse(fact)).transpose()
    }

    /// A fact that is `yes` or `no`, and `no` unless the scenario says.
    pub(crate) fn flag(&self, seat: Option<Seat>, name: &str) -> Result<bool, Fault> {
        match self.fact::<String>(seat, name)?.as_deref() {
            None | Some("no") => Ok(false),
            Some("yes") => Ok(true),
            Some(_) => Err(self.bad_fact(seat, name, "write yes or no")),
        }
    }

    /// Who is asked which kind of question, if the scenario says. It picks a stage of set-up.
    pub(crate) fn asked(&self) -> Option<(Seat, &str)> {
        let (_, fact) = self.facts.iter().rev().find(|(_, fact)| fact.name == "asked")?;
        Some((fact.seat?, &fact.value))
    }

    /// A fault at the line that gives a fact. `allowed` may say what it can be.
    pub(crate) fn bad_fact(&self, seat: Option<Seat>, name: &str, allowed: &str) -> Fault {
        let (line, value) =
            self.given(seat, name).map_or((0, ""), |(line, fact)| (*line, &fact.value));
        let hint = if allowed.is_empty() { String::new() } else { format!(": {allowed}") };
        Fault { line, cause: format!("{name} cannot be set to {}{hint}", quoted(value)) }
    }

    pub(super) fn given(&self, seat: Option<Seat>, name: &str) -> Option<&(usize, Fact)> {
        self.facts.iter().rev().find(|(_, fact)| fact.seat == seat && fact.name == name)
    }
}

/// A card or token that a scenario puts somewhere.
#[derive(Debug)]
pub(crate) struct Placed {
    /// Who controls it.
    pub(crate) seat: Seat,
    /// The name of one of [`Staged::PLACES`].
    pub(crate) place: &'static str,
    /// Its owner and slot; `None` for a token.
    pub(crate) card: Option<CardRef>,
    pub(crate) face: Face,
    /// What follows it after `+` signs. These have no attachments of their own.
    pub(crate) attached: Vec<Placed>,
    pub(super) marks: Marks,
    pub(super) label: Option<String>,
    /// The number after its `@`.
    pub(super) sleeve: Option<Slot>,
    pub(super) is_token: bool,
    pub(super) line: usize,
}

impl Placed {
    /// The number of one of its [`Staged::MARKS`]; 0 if it lacks that mark.
    pub(crate) fn mark(&self, name: &str) -> u8 {
        mark(&self.marks, name) as u8
    }

    /// Whether it has one of [`Staged::MARKS`].
    pub(crate) fn is(&self, name: &str) -> bool {
        self.mark(name) != 0
    }

    /// Whether both players know its face: as `usual` there, unless the scenario says.
    pub(crate) fn is_public(&self, usual: bool) -> bool {
        self.marks.iter().find(|mark| mark.0 == "public").map_or(usual, |mark| mark.1 != 0)
    }

    /// A fault at the line that placed it.
    pub(crate) fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault { line: self.line, cause: cause.into() }
    }
}

/// A game as expectations read it and failures show it.
#[derive(Debug)]
pub(crate) struct Board {
    /// Whose turn it is.
    pub(crate) turn: Seat,
    /// Each of [`Staged::FACTS`], and each of [`Staged::SEAT_FACTS`] for both seats.
    pub(crate) facts: Vec<Fact>,
    /// The cards of an ordered place go from the top down.
    pub(crate) pieces: Vec<Piece>,
    /// What lasts beyond the cards' marks, oldest first.
    pub(crate) effects: Vec<Effect>,
}

/// A number or a word about the game or a player.
#[derive(Clone, Debug)]
pub(crate) struct Fact {
    pub(super) seat: Option<Seat>,
    pub(super) name: &'static str,
    pub(super) value: String,
    /// Whether it goes without saying.
    pub(super) is_usual: bool,
}

impl Fact {
    pub(crate) fn new(seat: Option<Seat>, name: &'static str, value: impl ToString) -> Fact {
        Fact { seat, name, value: value.to_string(), is_usual: false }
    }

    /// The same fact, which is left out of a written table if it has this value.
    pub(crate) fn usually(self, value: &str) -> Fact {
        Fact { is_usual: self.value == value, ..self }
    }
}

/// A card or token where it is now.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    /// Who controls it.
    pub(crate) seat: Seat,
    /// The name of one of [`Staged::PLACES`]; an attachment has its holder's.
    pub(crate) place: &'static str,
    /// Its [`crate::Named::key`].
    pub(crate) key: String,
    pub(crate) face: Face,
    /// Its [`Staged::MARKS`] and [`Staged::STATS`] as they stand.
    pub(crate) marks: Marks,
    /// What else a position must say of it: its [`Staged::DETAILS`], `shuffled`, a token's
    /// `stolen`, and `public` where that is not usual. A 0 here is written as `not`.
    pub(crate) details: Marks,
    pub(crate) attached: Vec<Piece>,
}

impl Piece {
    /// One without marks or attachments.
    pub(crate) fn plain(seat: Seat, place: &'static str, key: String, face: Face) -> Piece {
        let (marks, details, attached) = Default::default();
        Piece { seat, place, key, face, marks, details, attached }
    }

    /// Adds a detail, unless its number is 0.
    pub(crate) fn detail(&mut self, name: &'static str, number: impl Into<i32>) {
        self.details.extend(Some((name, number.into())).filter(|detail| detail.1 != 0));
    }

    /// Says whether both players know its face, if that is not as `usual` there.
    pub(crate) fn publicity(&mut self, is_public: bool, usual: bool) {
        self.details.extend((is_public != usual).then_some(("public", is_public.into())));
    }

    pub(super) fn mark(&self, name: &str) -> i32 {
        self.marks.iter().chain(&self.details).find(|mark| mark.0 == name).map_or(0, |mark| mark.1)
    }
}
