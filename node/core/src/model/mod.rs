//! The page's model: what a screen shows of a match, and what a person can ask of one.

mod advice;
mod command;
mod connection;
mod jottings;
mod news;
mod options;
mod orders;
mod snapshot;
mod talk;

pub use advice::{Advice, CoachNote, CoachedStep, Coaching, LaterAnswer};
pub use command::Command;
pub(crate) use jottings::{Jottings, Swaps};
pub use news::News;
pub use options::{Banks, Duty, KnownCard, TakeBacks, Undo, UndoFailure, WitnessLink, Witnessing};
pub use orders::{Orders, Pass};
pub use snapshot::{
    Asked, Chat, Connection, Knock, Line, LinkState, Queued, Sideboarding, Snapshot, Stage, Waiting,
};
pub(crate) use talk::RematchTable;
pub use talk::{Peer, Rematch, Talk};

pub use crate::report::MatchTerms;
