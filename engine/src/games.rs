//! The engine's one list of its games. Code that is written over the trait names none of them.

use crate::astra::Astra;
use crate::legions::Legions;
use crate::scenario::{Fault, Runner, ScenarioFile};

const GAMES: &[Runner] = &[Runner::of::<Astra>(), Runner::of::<Legions>()];

// Here, so that the games import `scenario` and it imports none of them.
impl ScenarioFile {
    /// Splits a file into its scenarios. A mistake inside one fails only that one, when it runs.
    // Inlined so that the caller's crate compiles the runners: this one is built for speed, at
    // twice their size.
    #[inline]
    pub fn read(text: &str) -> Result<ScenarioFile, Fault> {
        ScenarioFile::read_for(GAMES, text)
    }
}
