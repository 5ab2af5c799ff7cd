//! Words and keys for showing a game to people and programs. None of it is on the fast path.

use std::fmt;

use serde::Serialize;

use crate::{Face, Seat};

/// Something on the table: a card, a token, a zone or a player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Named {
    /// Matches its `key` in the view: `c0.17` for a card, `t3` a token, `z1` a zone, `p0` a player.
    pub key: String,
    /// What people call it.
    pub name: String,
    /// A card's or token's face, where the reader may know it.
    pub face: Option<Face>,
}

/// A legal action, described.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Choice {
    /// One lower-case word or hyphenated phrase: `play`, `attack`, `pick`, `yes`, `pass`.
    pub verb: &'static str,
    /// What one clicks to take it.
    pub subject: Option<Named>,
    /// What one clicks next or drags it to, where the action names both.
    pub target: Option<Named>,
    /// An amount, or which of a card's abilities or modes, from 1.
    pub number: Option<u16>,
    /// The whole action as a button would word it.
    pub label: String,
}

/// The waiting decision, described from public facts alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Question {
    /// Which screen suits it: `main`, `respond`, `mulligan`, `order-triggers`, `target` and so on.
    pub kind: &'static str,
    /// The question, addressed to the player who must answer.
    pub text: String,
    /// The card that asks it.
    pub source: Option<Named>,
}

/// Something that happened in public, described.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Narration {
    /// One lower-case word or hyphenated phrase: `turn`, `draw`, `attack`, `damage`, `score`.
    pub kind: &'static str,
    /// A line of commentary without the turn number: "host attacks the left zone with Ragetusk".
    pub text: String,
    /// Who did it or had it done to them.
    pub seat: Option<Seat>,
    /// What acted or was acted on.
    pub subject: Option<Named>,
    /// What it acted on or where it went.
    pub target: Option<Named>,
    /// Damage, points, cards, or a die's result.
    pub amount: Option<i32>,
}

/// How commentary speaks of a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mention<'a> {
    /// By this name.
    Name(&'a str),
    /// As "you".
    Reader,
}

impl Mention<'_> {
    /// The verb in the form that follows them, given its plain form: "plays" or "play".
    pub fn verb(self, verb: &str) -> String {
        match (self, verb) {
            (Mention::Reader, _) => verb.to_owned(),
            (_, "have") => "has".to_owned(),
            (_, "go") => "goes".to_owned(),
            _ => format!("{verb}s"),
        }
    }

    /// "Ada plays" or "you play".
    pub fn does(self, verb: &str) -> String {
        format!("{self} {}", self.verb(verb))
    }

    /// "Ada's" or "your".
    pub fn whose(self) -> String {
        match self {
            Mention::Name(name) => format!("{name}'s"),
            Mention::Reader => "your".to_owned(),
        }
    }

    /// "their" or "your".
    pub fn their(self) -> &'static str {
        if self == Mention::Reader { "your" } else { "their" }
    }
}

impl fmt::Display for Mention<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(if let Mention::Name(name) = self { name } else { "you" })
    }
}
