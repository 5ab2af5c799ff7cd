//! What a coach or a hint tells a person to do.

use facedown_engine::Choice;
use serde::{Deserialize, Serialize};

/// An answer to a prompt, and to those that would follow it in the same play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// The prompt's id.
    pub prompt: u64,
    /// The answer's place among the prompt's choices.
    pub choice: usize,
    /// The rest of the play, in order.
    pub then: Vec<LaterAnswer>,
}

/// An answer to a prompt that is still to come. A re-sleeving may change its keys before then.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LaterAnswer {
    /// The kind of its question.
    pub kind: &'static str,
    /// The answer.
    pub choice: Choice,
}

/// Where a guided game stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Coaching {
    /// How many steps the learner takes in all.
    pub steps: usize,
    /// The one to take now, if a prompt is open.
    pub step: Option<CoachedStep>,
}

/// The only move that a guided game takes now, and what the coach says of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CoachedStep {
    /// From 1.
    pub number: usize,
    /// What to read first.
    pub notes: Vec<CoachNote>,
    /// What to do, and why.
    pub says: String,
    /// The move.
    pub advice: Advice,
}

/// Something that the coach explains without asking for a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CoachNote {
    /// The words.
    pub says: String,
    /// The key of what they are about, if that is on the board.
    pub about: Option<String>,
}
