//! What happens in a game, kept only if a program is there to hear it.

use facedown_core::bot::RunningBot;
use facedown_engine::{Game, Observer};

/// How commentary and saved logs name the sides.
pub(super) const NAMES: [&str; 2] = ["A", "B"];

pub(super) struct Commentary<G: Game>(Option<Vec<G::Happening>>);

impl<G: Game> Commentary<G> {
    pub(super) fn to(players: &[RunningBot; 2]) -> Self {
        Commentary(players.iter().any(RunningBot::listens).then(Vec::new))
    }

    /// Tells the players what has happened since they were last told.
    #[inline(always)]
    pub(super) fn tell(&mut self, cards: &G::Cards, players: &mut [RunningBot; 2]) {
        if let Some(happenings) = &mut self.0 {
            let told = |happening: &G::Happening| G::tell(cards, *happening, NAMES);
            players.iter_mut().for_each(|bot| bot.hear(happenings.iter().map(told)));
            happenings.clear();
        }
    }
}

impl<G: Game> Observer<G> for Commentary<G> {
    fn note(&mut self, happening: G::Happening) {
        if let Some(happenings) = &mut self.0 {
            happenings.push(happening);
        }
    }
}
