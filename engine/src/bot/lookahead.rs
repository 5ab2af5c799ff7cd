//! Looking ahead for a player that has no rules engine of its own.

use super::Strategy;
use super::playout::{WIN, World};
use crate::{Observer, Outcome, Position, Prompt, Seat, SeededChance, Wait};

/// The most decisions in one imagined game, forced ones included.
const MAX_STEPS: u32 = 4000;

/// The futures of one decision, as the deciding seat can imagine them.
///
/// It keeps only what that seat may know. A *path* is some of the seat's own actions in a row.
/// Between them forced actions are taken, and the opponent follows [`Strategy::urge`].
pub struct Lookahead<'a, G: Strategy> {
    cards: &'a G::Cards,
    own: Position<G>,
    prompt: Prompt,
}

/// Where a path leads in one guessed world.
#[derive(Debug)]
#[non_exhaustive]
pub struct Sequel<G: Strategy> {
    /// The game at the seat's next choice or at its end, as the seat would know it.
    pub position: Position<G>,
    /// That choice's actions; none if the game is over.
    pub legal: Vec<G::Action>,
    /// What happened on the way.
    pub happened: Vec<G::Happening>,
    /// How good it is for the seat, within [`Appraisal::WIN`] either way.
    pub value: i64,
}

/// What the playouts of one path came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Appraisal {
    /// In how many worlds the path could be taken.
    pub playouts: u32,
    /// The sum of their values.
    pub total: i64,
    /// How many reached the end of the game, and the seat won.
    pub wins: u32,
    /// How many reached the end of the game, and the seat lost.
    pub losses: u32,
}

impl Appraisal {
    /// The value of a win at once. A later win is worth a little less, and a loss is the negative.
    pub const WIN: i64 = WIN;
}

/// Why a path cannot be followed in one world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DeadEnd {
    /// The action at this place in the path, from 0, is not legal there.
    #[error("action {0} of the path, counting from 0, is not legal in this world")]
    Illegal(usize),
    /// A guess turned out to be impossible, or the game went on too long.
    #[error("this world cannot be played on; another seed gives another")]
    Stuck,
}

impl<'a, G: Strategy> Lookahead<'a, G> {
    /// For the seat that must decide, if one must.
    pub fn new(cards: &'a G::Cards, position: &Position<G>) -> Option<Self> {
        let Wait::Decision(prompt) = position.game().wait() else { return None };
        Some(Lookahead { cards, own: position.seen_by(Some(prompt.seat)), prompt })
    }

    /// The game as the seat knows it.
    pub fn position(&self) -> &Position<G> {
        &self.own
    }

    /// The decision.
    pub fn prompt(&self) -> Prompt {
        self.prompt
    }

    /// Takes `path` in the world of `seed`.
    pub fn follow(&self, path: &[G::Action], seed: u64) -> Result<Sequel<G>, DeadEnd> {
        let mut world = self.imagine(&mut SeededChance::new(seed));
        let (mut legal, mut happened) = (Vec::new(), Vec::new());
        if !self.walk(&mut world, path, &mut legal, &mut happened)? {
            if !world.is_over() {
                return Err(DeadEnd::Stuck);
            }
            legal.clear();
        }
        let position = world.position().seen_by(Some(self.seat()));
        Ok(Sequel { position, legal, happened, value: world.value(self.seat()) })
    }

    /// Tries every path in the same `worlds`, the first of which is [`Lookahead::follow`]'s. After
    /// a path both seats play by rule of thumb, until `turns` have ended, counting the current one.
    pub fn appraise(
        &self,
        paths: &[Vec<G::Action>],
        worlds: u32,
        turns: u16,
        seed: u64,
    ) -> Vec<Appraisal> {
        let horizon = self.own.game().turn().max(1).saturating_add(turns);
        let (mut chance, mut legal) = (SeededChance::new(seed), Vec::new());
        let mut appraisals = vec![Appraisal::default(); paths.len()];
        for _ in 0..worlds {
            let start = self.imagine(&mut chance);
            for (path, appraisal) in paths.iter().zip(&mut appraisals) {
                let mut world = start.clone();
                let Some((&last, before)) = path.split_last() else {
                    start.position().legal(self.cards, &mut legal);
                    let first = world.hunch(&legal);
                    self.play_out(world, first, horizon, &mut legal, appraisal);
                    continue;
                };
                // The last action is not walked, since the seat's next choice may lie past the horizon.
                let is_open = self.walk(&mut world, before, &mut legal, &mut ()) == Ok(true);
                if is_open && legal.contains(&last) {
                    self.play_out(world, last, horizon, &mut legal, appraisal);
                }
            }
        }
        appraisals
    }

    fn seat(&self) -> Seat {
        self.prompt.seat
    }

    fn imagine(&self, chance: &mut SeededChance) -> World<'a, G> {
        World::imagine(self.cards, &self.own, self.seat(), chance).lasting(MAX_STEPS)
    }

    /// Goes to the seat's choice after `path`, and says whether there is one, among `legal`.
    fn walk(
        &self,
        world: &mut World<G>,
        path: &[G::Action],
        legal: &mut Vec<G::Action>,
        log: &mut impl Observer<G>,
    ) -> Result<bool, DeadEnd> {
        world.position().legal(self.cards, legal);
        let mut is_open = true;
        for (place, &action) in path.iter().enumerate() {
            if !is_open || !legal.contains(&action) {
                return Err(DeadEnd::Illegal(place));
            }
            let mut prompt = world.step_observed(action, legal, log);
            while prompt.is_some_and(|it| it.seat != self.seat() || legal.len() == 1) {
                let action = world.hunch(legal);
                prompt = world.step_observed(action, legal, log);
            }
            is_open = prompt.is_some();
        }
        Ok(is_open)
    }

    fn play_out(
        &self,
        mut world: World<G>,
        mut action: G::Action,
        horizon: u16,
        legal: &mut Vec<G::Action>,
        appraisal: &mut Appraisal,
    ) {
        while world.step(action, legal).is_some() && world.turn() < horizon {
            action = world.hunch(legal);
        }
        appraisal.playouts += 1;
        appraisal.total += world.value(self.seat());
        if let Wait::Over(Outcome::Won(winner)) = world.position().game().wait() {
            appraisal.wins += u32::from(winner == self.seat());
            appraisal.losses += u32::from(winner != self.seat());
        }
    }
}
