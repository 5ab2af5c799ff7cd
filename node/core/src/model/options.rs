//! What a screen shows of a match's options: the banks, the witness and take-backs.

use facedown_engine::{Face, Seat};
use serde::Serialize;

/// Each player's time for the whole match: the witness's figures, or else this node's own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Banks {
    /// What each had left when the snapshot was made.
    pub left_ms: [u64; 2],
    /// Whose time runs.
    pub running: Option<Seat>,
    /// How long their bank then had to run. It stands still while this is more than it holds.
    pub lasts_ms: Option<u64>,
    /// When it is empty by this machine's wall clock, in Unix milliseconds. For display only.
    pub empty_at_ms: Option<u64>,
}

/// How a player stands with the match's witness.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Witnessing {
    /// Its key in hex.
    pub key: String,
    /// Whether this node hears from it.
    pub link: WitnessLink,
    /// What it does for the match now.
    pub duty: Duty,
    /// Why it does nothing for this player, if it has said.
    pub denial: Option<String>,
    /// Whether the viewer's claim awaits its answer. Until then they can sign nothing else.
    pub is_bound: bool,
    /// Whether [`super::Command::DismissWitness`] would be taken.
    pub can_dismiss: bool,
}

/// The state of the link to a witness.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum WitnessLink {
    /// The node has only just begun to dial.
    Connecting,
    /// It answers.
    Up,
    /// It does not, and the player's time may be running there. The node keeps trying.
    Lost,
}

/// What a witness does for a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Duty {
    /// It has yet to seat both players.
    Starting,
    /// It keeps the time, so a claim wins the match.
    Timing,
    /// The viewer has given it up. The opponent may still rely on it.
    Dismissed,
    /// It has signed how the match ended.
    Closed,
}

/// The take-backs that are open to the viewer, or await an answer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TakeBacks {
    /// The one that the viewer could ask for.
    pub possible: Option<Undo>,
    /// The viewer's request.
    pub asked: Option<Undo>,
    /// The opponent's request.
    pub to_answer: Option<Undo>,
    /// Why the viewer's last request came to nothing, until they next ask or play.
    pub failure: Option<UndoFailure>,
}

/// One take-back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Undo {
    /// The `seq` of the play that is undone, with every event after it.
    pub target: u32,
    /// The cards that those events showed, which both players will go on knowing.
    pub known: Vec<KnownCard>,
}

/// A card that a take-back hides again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct KnownCard {
    /// Its owner.
    pub seat: Seat,
    /// Its face.
    pub face: Face,
    /// Its name.
    pub name: String,
}

/// Why a take-back did not happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum UndoFailure {
    /// The opponent said no.
    Refused,
    /// The game moved on before they answered.
    Lapsed,
}
