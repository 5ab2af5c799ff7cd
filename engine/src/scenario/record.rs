//! What a scenario's game has told its runner.

use crate::{Choice, Game, Observer, Seat};

#[derive(Clone)]
pub(super) struct Record<G: Game> {
    pub(super) happenings: Vec<G::Happening>,
    /// The choices that the rules have made since the script's last, which it may yet write out.
    pub(super) unasked: Vec<(Seat, Choice)>,
}

impl<G: Game> Default for Record<G> {
    fn default() -> Self {
        Record { happenings: Vec::new(), unasked: Vec::new() }
    }
}

impl<G: Game> Observer<G> for Record<G> {
    fn note(&mut self, happening: G::Happening) {
        self.happenings.push(happening);
    }

    fn note_unasked(&mut self, seat: Seat, choice: &dyn Fn() -> Choice) {
        self.unasked.push((seat, choice()));
    }
}
