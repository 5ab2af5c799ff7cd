//! Steps through a stored match.

use facedown_engine::Game;

use super::examination::Examination;
use crate::{Applied, Log, Match, Verdict};

/// A log's events, one at a time, through the very fold that gives its verdict. It knows the faces
/// of each seat that has audited; [`facedown_engine::Position::seen_by`] hides them again. A clone
/// is a bookmark.
#[derive(Clone)]
pub struct Replay<'a, G: Game>(Examination<'a, G>);

impl<'a, G: Game> Replay<'a, G> {
    /// The match before its first event, or the verdict that says why there is none to replay.
    pub fn new(log: &'a Log) -> Result<Replay<'a, G>, Box<Verdict>> {
        Examination::begin(log).map(Replay)
    }

    /// The match after the events taken so far.
    pub fn state(&self) -> &Match<G> {
        &self.0.state
    }
}

impl<G: Game> Iterator for Replay<'_, G> {
    type Item = Applied<G>;

    /// Applies the next event. It ends with the chain, or at an event that cannot be applied.
    fn next(&mut self) -> Option<Applied<G>> {
        self.0.step()
    }
}
