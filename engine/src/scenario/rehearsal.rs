//! The decisions that scenarios pass through, for showing each as its player would be asked it.

use super::ScenarioFile;
use super::opening::Opening;
use super::run::run;
use super::stage::Staged;
use crate::decklist::names::Names;
use crate::{Game, Position};

/// A game that waits for a decision in the course of a scenario.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Moment<G: Game> {
    /// The game, with every face known.
    pub position: Position<G>,
    /// All that has happened since the scenario began.
    pub happenings: Vec<G::Happening>,
}

/// A game whose scenarios can be followed step by step. The built-in ones can.
pub trait Rehearsed: Game {
    /// Gives `see` the scenario's name and the moment, for each decision that a scenario takes
    /// and the one at which it ends. A scenario that fails is followed as far as it goes.
    fn rehearse(cards: &Self::Cards, file: &ScenarioFile, see: &mut dyn FnMut(&str, Moment<Self>));
}

impl<G: Staged> Rehearsed for G {
    fn rehearse(cards: &G::Cards, file: &ScenarioFile, see: &mut dyn FnMut(&str, Moment<G>)) {
        let names = Names::new(cards);
        let opening = Opening::<G>::read(&names, &file.opening);
        for written in &file.scenarios {
            let mut see = |moment| see(&written.name, moment);
            _ = run(&opening, written, &mut Vec::new(), Some(&mut see));
        }
    }
}
