//! The page's model: what a screen shows of a match, and what a person can ask of one.

mod advice;
mod command;
mod connection;
mod news;
mod orders;
mod snapshot;

pub use advice::{Advice, CoachNote, CoachedStep, Coaching, LaterAnswer};
pub use command::Command;
pub use news::News;
pub use orders::{Orders, Pass};
pub use snapshot::{
    Asked, Chat, Connection, Knock, Line, LinkState, Queued, Sideboarding, Snapshot, Stage, Waiting,
};

pub use crate::report::MatchTerms;
