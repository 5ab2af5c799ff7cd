//! What lasts in a position beyond its cards' marks. Each game has its own words for the kinds.

use std::str::FromStr;

use super::inventory::Inventory;
use super::script::{Clauses, Thing, What};
use crate::decklist::names::fold;
use crate::printable::quoted;
use crate::{CardSet, Face, Seat};

/// One `effect:` line.
#[derive(Clone, Debug)]
pub(crate) struct Effect {
    /// Whose effect it is.
    pub(crate) seat: Seat,
    /// Its kind and that kind's numbers, such as `give stats 2 0`.
    pub(crate) words: String,
    /// What it affects.
    pub(crate) on: Option<Subject>,
    /// What that is aimed at.
    pub(crate) at: Option<Subject>,
    /// The card whose text it uses.
    pub(crate) of: Option<Face>,
    /// What made it.
    pub(crate) from: Option<Origin>,
    pub(crate) until: Option<Until>,
}

/// A card or token by its [`crate::Named::key`], or a place by its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Piece(String),
    Place(&'static str),
}

/// The card or token that made an effect.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub(crate) face: Face,
    /// `None` if only its name is left.
    pub(crate) key: Option<String>,
}

/// When an effect ends: in which turn, or with a combat, which no position has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Until<Turn = u16> {
    StartOf(Turn),
    EndOf(Turn),
    CombatEnds,
}

impl Effect {
    /// One with no clauses.
    pub(crate) fn new(seat: Seat, words: impl Into<String>) -> Effect {
        Effect { seat, words: words.into(), on: None, at: None, of: None, from: None, until: None }
    }

    /// Finds on the table what the clauses name.
    pub(super) fn read<C: CardSet>(
        clauses: &Clauses,
        table: &Inventory<C>,
        turn: Seat,
        turn_number: u16,
    ) -> Result<Effect, String> {
        let piece = |thing: &Thing| match table.find(thing)[..] {
            [piece] => Ok(piece),
            [] => Err("the position has no such card".to_string()),
            _ => {
                Err("this fits several cards: say whose, \"in\" where, or give one a label".into())
            }
        };
        let subject = |thing: &Thing| match thing.what {
            What::Place(place) => Ok(Subject::Place(place.name)),
            _ => piece(thing).map(|piece| Subject::Piece(piece.key.clone())),
        };
        let origin = |thing: &Thing| match thing.what {
            What::Face(face) if thing.is_bare() => Ok(Origin { face, key: None }),
            _ => {
                piece(thing).map(|piece| Origin { face: piece.face, key: Some(piece.key.clone()) })
            }
        };
        let until = clauses.until.map(|until| match until {
            Until::StartOf(turn) => Until::StartOf(turn.unwrap_or(turn_number)),
            Until::EndOf(turn) => Until::EndOf(turn.unwrap_or(turn_number)),
            Until::CombatEnds => Until::CombatEnds,
        });
        Ok(Effect {
            on: clauses.on.as_ref().map(subject).transpose()?,
            at: clauses.at.as_ref().map(subject).transpose()?,
            of: clauses.of,
            from: clauses.from.as_ref().map(origin).transpose()?,
            until,
            ..Effect::new(clauses.seat.unwrap_or(turn), &clauses.words)
        })
    }

    /// Which of `kinds` it is, and its other words. Each kind lists the clauses that it may have.
    pub(crate) fn kind(
        &self,
        kinds: &[(&'static str, &[&str])],
    ) -> Result<(&'static str, Vec<&str>), String> {
        let mut words = self.words.split([' ', ',', '(', ')']).filter(|word| !word.is_empty());
        let first = words.next().unwrap_or_default();
        let Some((kind, allowed)) = kinds.iter().find(|(kind, _)| fold(kind) == fold(first)) else {
            let kinds: Vec<&str> = kinds.iter().map(|(kind, _)| *kind).collect();
            return Err(format!("{} is no effect; there are: {}", quoted(first), kinds.join(", ")));
        };
        let clauses = [
            ("on", self.on.is_some()),
            ("at", self.at.is_some()),
            ("of", self.of.is_some()),
            ("from", self.from.is_some()),
            ("until", self.until.is_some()),
        ];
        match clauses.iter().find(|(clause, is_given)| *is_given && !allowed.contains(clause)) {
            Some((clause, _)) => Err(format!("the effect {kind} takes no \"{clause}\"")),
            None => Ok((kind, words.collect())),
        }
    }

    /// One of an effect's words as a number.
    pub(crate) fn number<T: FromStr>(word: Option<&&str>) -> Result<T, String> {
        let word = word.ok_or("a number is missing")?;
        word.parse().map_err(|_| format!("{} is no number that fits here", quoted(word)))
    }

    /// The effect as a line says it after the colon, with these words for what it names.
    pub(super) fn write(
        &self,
        piece: impl Fn(&str) -> String,
        origin: impl Fn(&Origin) -> String,
        name: impl Fn(Face) -> String,
    ) -> String {
        let subject = |subject: &Subject| match subject {
            Subject::Piece(key) => piece(key),
            Subject::Place(place) => place.to_string(),
        };
        let parts = [
            Some(self.words.clone()),
            self.on.as_ref().map(|on| format!("on {}", subject(on))),
            self.at.as_ref().map(|at| format!("at {}", subject(at))),
            self.of.map(|face| format!("of {}", name(face))),
            self.from.as_ref().map(|from| format!("from {}", origin(from))),
            self.until.map(|until| match until {
                Until::StartOf(turn) => format!("until start of turn {turn}"),
                Until::EndOf(turn) => format!("until end of turn {turn}"),
                Until::CombatEnds => "until end of combat".into(),
            }),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }
}

impl Subject {
    /// Its key, if it is a card or token.
    pub(crate) fn key(&self) -> Option<&str> {
        if let Subject::Piece(key) = self { Some(key) } else { None }
    }
}
