//! A guided first game: a match whose every card and die follows from a fixed seed.
//!
//! Its script is rehearsed between two sessions, which gives the answer to each prompt by the
//! prompt's id. The real match then meets the very same prompts, so it needs no place in the script.

mod rehearsal;
mod script;
#[cfg(test)]
mod tests;

use facedown_engine::{Game, Seat};
use facedown_protocol::{Secrets, Session};

pub(crate) use self::rehearsal::{Cue, Plan};
use self::script::Script;
use crate::error::{Explain, Result};
use crate::games::GameId;

pub(crate) const LEARNER: Seat = Seat::Host;

/// A guided game that is ready to begin.
pub(crate) struct Lesson<G: Game> {
    /// The learner's, then the rival's. Anyone can know their keys and secrets, so they must never
    /// be stored in a home or meet a network.
    pub(crate) seats: [(Box<Session<G>>, Secrets); 2],
    pub(crate) plan: Plan<G>,
}

impl<G: Game> Lesson<G> {
    pub(crate) fn prepare() -> Result<Lesson<G>> {
        let script = Script::read(G::ID.parse::<GameId>()?.lesson())?;
        let plan = Plan::rehearse(&script).explain("the guided game does not fit the rules")?;
        Ok(Lesson { seats: script.seats()?, plan })
    }
}
