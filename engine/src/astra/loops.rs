//! Cuts short a resolution that goes round in a circle.
//!
//! Such a game is drawn at the limit on steps, in a state that logs have signed. So whole laps are
//! counted without being run, and the last part of one is played out.

use super::board::{PLACES, Place};
use super::effects::MAX_STEPS_IN_RESOLUTION;
use super::referee::Referee;
use super::state::Astra;

/// Watching copies the state, so ordinary resolutions are over before it begins.
pub(super) const STEPS_BEFORE_WATCHING: u16 = 64;

impl Astra {
    /// The state without the count of steps and the order of arrival, which only the screen shows.
    fn timeless(&self) -> Astra {
        let mut game = Astra { steps_this_resolution: 0, arrivals: 0, ..self.clone() };
        (0..PLACES as Place).for_each(|place| game.board[place].arrival = 0);
        game
    }

    fn is_back_at(&self, mark: &Astra) -> bool {
        self.tasks == mark.tasks
            && self.sides == mark.sides
            && self.lasting == mark.lasting
            && self.stack == mark.stack
            && self.timeless() == *mark
    }
}

impl Referee<'_> {
    /// Does tasks until one pauses or the game ends, comparing each state with a mark that moves
    /// on after twice as many tasks each time (Brent's method).
    #[cold]
    #[inline(never)]
    pub fn run_watching_for_a_loop(&mut self) {
        for tasks in (4..).map(|doublings| 1u64 << doublings) {
            let (mark, marked_at) = (self.timeless(), self.steps_this_resolution);
            for _ in 0..tasks {
                if !self.do_next_task() {
                    return;
                }
                let steps = self.steps_this_resolution;
                if steps > marked_at && self.is_back_at(&mark) {
                    let left = MAX_STEPS_IN_RESOLUTION.saturating_sub(steps);
                    self.steps_this_resolution += left - left % (steps - marked_at);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::astra::Cards;
    use crate::astra::board::Object;
    use crate::astra::referee::Task;
    use crate::astra::turn::TurnStep;
    use crate::{CardSet, Face, Outcome, Seat, Wait};

    /// The game once a token with these abilities has entered, and how much happened in it.
    fn entering(abilities: &str, run: impl Fn(&mut Referee)) -> (Astra, usize) {
        let source = format!(
            "CardSet(format: 1, cards: [(id: \"T\", name: \"Imp\", affinity: Neutral, \
             rarity: Token, cost: 0, kind: Token(1, 9, 0), abilities: [{abilities}])])"
        );
        let (cards, mut game) = (Cards::parse(&source).unwrap(), Astra::blank([0; 2]));
        let mut happenings = Vec::new();
        let mut referee = Referee::new(&mut game, &cards, &mut happenings);
        referee.push(Task::Turn(TurnStep::Main));
        referee.deploy(Seat::Host, Object::new(Seat::Host, None, Some(Face::new(0))));
        run(&mut referee);
        (game, happenings.len())
    }

    #[test]
    fn skipping_laps_ends_in_the_state_that_running_them_does() {
        for (abilities, repeats) in [
            ("On(Enter, [Make(1, \"Imp\"), Destroy(This)])", true),
            ("On(Enter, [Ready(This)]), On(Ready, [Exhaust(This), Heal(This), Ready(This)])", true),
            ("On(Enter, [Ready(This)]), On(Ready, [Exhaust(This), Float(1), Ready(This)])", true),
            (
                "On(Enter, [Ready(This)]), On(Ready, [Exhaust(This), Gain(You, N(1)), Ready(This)])",
                false,
            ),
        ] {
            let (short, told) = entering(abilities, |referee| referee.run());
            let (long, all) = entering(abilities, |referee| while referee.do_next_task() {});
            assert_eq!(long.wait, Wait::Over(Outcome::Drawn), "{abilities}");
            assert_eq!(short.steps_this_resolution, long.steps_this_resolution, "{abilities}");
            assert!(short.timeless() == long.timeless(), "{abilities}");
            assert_eq!(told * 4 < all, repeats, "{abilities}: {told} of {all}");
        }
    }
}
