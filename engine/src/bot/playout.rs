//! Playing on in an imagined world, where guesses stand in for the hidden faces.

use std::cmp::Reverse;

use super::Strategy;
use crate::{Chance, Observer, Outcome, Position, Prompt, Seat, SeededChance, Wait};

/// The value of a certain win. A certain loss is its negative.
pub(super) const WIN: i64 = 1 << 20;
/// The most decisions in one playout, unless [`World::lasting`] allows more.
const MAX_STEPS: u32 = 400;

/// One way that the game could be, and the luck that lies ahead in it. Clones share that luck, so
/// that actions are compared on equal terms.
pub(super) struct World<'a, G: Strategy> {
    cards: &'a G::Cards,
    /// Whether it goes by instinct and outlook, in place of urges and the plain evaluation.
    is_studied: bool,
    position: Position<G>,
    luck: SeededChance,
    /// Breaks ties between urges. Kept apart, so that a longer play does not shift the draws.
    whim: SeededChance,
    steps_left: u32,
}

impl<G: Strategy> Clone for World<'_, G> {
    fn clone(&self) -> Self {
        let (position, luck, whim) = (self.position.clone(), self.luck.clone(), self.whim.clone());
        World { position, luck, whim, ..*self }
    }
}

impl<'a, G: Strategy> World<'a, G> {
    /// A world that agrees with everything that `own`, the position of `seat`, knows.
    pub(super) fn imagine(
        cards: &'a G::Cards,
        own: &Position<G>,
        seat: Seat,
        chance: &mut SeededChance,
    ) -> Self {
        let mut known = own.known().clone();
        own.game().guess(cards, seat.other(), &mut known, chance);
        World {
            cards,
            is_studied: false,
            position: Position::new(own.game().clone(), known),
            luck: SeededChance::new(chance.next_u64()),
            whim: SeededChance::new(chance.next_u64()),
            steps_left: MAX_STEPS,
        }
    }

    /// The same world, for a playout of at most so many decisions.
    pub(super) fn lasting(self, steps: u32) -> Self {
        World { steps_left: steps, ..self }
    }

    /// The game, guesses included.
    pub(super) fn position(&self) -> &Position<G> {
        &self.position
    }

    pub(super) fn turn(&self) -> u16 {
        self.position.game().turn()
    }

    pub(super) fn is_over(&self) -> bool {
        matches!(self.position.game().wait(), Wait::Over(_))
    }

    /// Takes `action` and runs on to the next decision, whose actions replace `legal`. `None` if
    /// the playout cannot go on: the game is over, it is too long, or a guess proved impossible.
    #[inline]
    pub(super) fn step(&mut self, action: G::Action, legal: &mut Vec<G::Action>) -> Option<Prompt> {
        self.step_observed(action, legal, &mut ())
    }

    /// As [`World::step`], telling `log` what happens.
    #[inline]
    pub(super) fn step_observed(
        &mut self,
        action: G::Action,
        legal: &mut Vec<G::Action>,
        log: &mut impl Observer<G>,
    ) -> Option<Prompt> {
        self.position.apply_listed(self.cards, action, log);
        self.steps_left = self.steps_left.saturating_sub(1);
        let Ok(Wait::Decision(prompt)) =
            self.position.run_to_decision(self.cards, &mut self.luck, log)
        else {
            return None;
        };
        self.position.legal(self.cards, legal);
        (self.steps_left > 0 && !legal.is_empty()).then_some(prompt)
    }

    #[inline]
    pub(super) fn urge(&self, action: G::Action) -> i32 {
        let urge = if self.is_studied { G::instinct } else { G::urge };
        urge(self.position.game(), self.cards, self.position.known(), action)
    }

    /// The same world, played by [`Strategy::instinct`] and judged by [`Strategy::outlook`].
    pub(super) fn studied(self) -> Self {
        World { is_studied: true, ..self }
    }

    /// Puts the strongest urge first.
    pub(super) fn rank(&self, actions: &mut [G::Action]) {
        actions.sort_by_cached_key(|action| Reverse(self.urge(*action)));
    }

    /// What a quick player would do, given at least one action.
    #[inline]
    pub(super) fn hunch(&mut self, legal: &[G::Action]) -> G::Action {
        let mut best = ((i32::MIN, 0), legal[0]);
        if legal.len() > 1 {
            for &action in legal {
                let key = (self.urge(action), self.whim.next_u32());
                if key > best.0 {
                    best = (key, action);
                }
            }
        }
        best.1
    }

    /// How good this world is for `seat`, from `-WIN` to `WIN`. A sooner win is a little better.
    pub(super) fn value(&self, seat: Seat) -> i64 {
        let game = self.position.game();
        let decisive = WIN - 256 * i64::from(game.turn());
        match game.wait() {
            Wait::Over(Outcome::Won(winner)) if winner == seat => decisive,
            Wait::Over(Outcome::Won(_)) => -decisive,
            Wait::Over(Outcome::Drawn) => 0,
            _ => {
                let evaluate = if self.is_studied { G::outlook } else { G::evaluate };
                let lead = i64::from(evaluate(game, self.cards, self.position.known(), seat));
                decisive * lead / (lead.abs() + i64::from(G::CLEAR_LEAD))
            }
        }
    }
}
