//! Two versions of a deck against a gauntlet, game for game on the same chances.
//!
//! The protocol's chances depend on the decks' commitments, so one changed card would change every
//! shuffle. These games have the engine's dealer instead, and so cannot become logs.

mod pair;
mod report;

use std::sync::Arc;
use std::time::Instant;

use facedown_core::bot::BotSpec;
use facedown_core::error::{Error, Result};
use facedown_engine::bot::Strategy;
use facedown_engine::{Deck, Game};

use self::pair::Worker;
use self::report::{Pairs, Report};
use super::Shard;
use super::pool::{Queue, share_out};

/// A deck, and what it was called.
pub(crate) struct Named<D> {
    pub(crate) name: String,
    pub(crate) deck: D,
}

/// A run. In each round, both versions play each opponent once.
pub(crate) struct Comparison<G: Game> {
    pub(crate) cards: Arc<G::Cards>,
    /// The old one, then the new.
    pub(crate) versions: [Named<Deck>; 2],
    /// `None` is a new random deck in each round.
    pub(crate) gauntlet: Vec<Named<Option<Deck>>>,
    /// The versions' player, then the opponents'.
    pub(crate) bots: [BotSpec; 2],
    pub(crate) seed: u64,
    /// How many all shards play together.
    pub(crate) rounds: u64,
    pub(crate) shard: Shard,
}

/// Why a run stopped, and in which round; 0 if none had begun.
struct Failure(u64, Error);

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure(0, error)
    }
}

impl<G: Strategy> Comparison<G> {
    /// Plays this shard's rounds, telling `progress` now and then how many games are finished.
    pub(crate) fn run(&self, threads: u16, mut progress: impl FnMut(u64, u64)) -> Result<Report> {
        let (started, share) = (Instant::now(), self.shard.share_of(self.rounds));
        let games = |rounds: u64| rounds * 2 * self.gauntlet.len() as u64;
        let progress = |done| progress(games(done), games(share));
        let (tallies, failures) = share_out(share, threads, progress, |queue| self.work(queue));
        if let Some(Failure(_, error)) = failures.into_iter().min_by_key(|failure| failure.0) {
            return Err(error);
        }
        let against = |opponent: usize| tallies.iter().map(|tally| tally[opponent]).sum();
        let pairs: Vec<Pairs> = (0..self.gauntlet.len()).map(against).collect();
        Ok(Report::new(self, &pairs, started.elapsed()))
    }

    fn work(&self, queue: &Queue) -> Result<Vec<Pairs>, Failure> {
        let mut worker = Worker::new(self)?;
        let mut tally = vec![Pairs::default(); self.gauntlet.len()];
        queue.drain(|index| {
            let round = self.shard.game_number(index);
            tally.iter_mut().enumerate().try_for_each(|(opponent, pairs)| {
                worker.play(round, opponent).map(|won| pairs.add(won)).map_err(|cause| {
                    let name = &self.gauntlet[opponent].name;
                    let alone = format!("to play it alone, use --shard {round}/{}", self.rounds);
                    let error = format!("game {round} against {name} ({alone}): {cause}");
                    Failure(round, Error::new(error))
                })
            })
        })?;
        Ok(tally)
    }
}
