//! Many games between two players, shared out among threads. A game depends on the run's seed and
//! its own number alone, so neither threads nor shards change any result. Its chances are the
//! protocol's own, so that any game can become a log afterwards.

mod commentary;
mod comparison;
mod game;
mod pool;
mod report;
mod saved;
mod shard;
mod tally;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use facedown_core::bot::BotSpec;
use facedown_core::error::{Error, Result};
use facedown_engine::bot::Strategy;
use facedown_engine::{CardSet, Deck, Game};
use facedown_protocol::Terms;

pub(crate) use self::comparison::{Comparison, Named};
use self::game::Worker;
use self::pool::{Queue, share_out};
pub(crate) use self::report::Report;
use self::saved::Script;
pub(crate) use self::shard::Shard;
use self::tally::Tally;

/// One of the two sides. The first is always the host.
pub(crate) struct Side {
    /// The deck as it was named.
    pub(crate) name: String,
    /// `None` for a new random deck in each game.
    pub(crate) deck: Option<Deck>,
    pub(crate) bot: BotSpec,
}

/// A run.
pub(crate) struct Plan<G: Game> {
    pub(crate) cards: Arc<G::Cards>,
    pub(crate) sides: [Side; 2],
    pub(crate) terms: Terms,
    /// Runs the conformance suite, probing one decision in so many.
    pub(crate) check: Option<u32>,
    /// The folder for a log of each game.
    pub(crate) save: Option<PathBuf>,
    pub(crate) seed: u64,
    /// How many games all shards play together.
    pub(crate) games: u64,
    pub(crate) shard: Shard,
}

/// Why a run stopped.
pub(crate) struct Failure<G: Game> {
    /// The game that failed; 0 if none had begun.
    pub(crate) number: u64,
    pub(crate) error: Error,
    script: Option<Box<Script<G>>>,
}

impl<G: Game> From<Error> for Failure<G> {
    fn from(error: Error) -> Self {
        Failure { number: 0, error, script: None }
    }
}

impl<G: Game> Failure<G> {
    /// Writes the game as far as it went into `folder`, if a bot or the rules failed in one.
    pub(crate) fn save(&self, terms: &Terms, folder: &Path) -> Result<Option<PathBuf>> {
        self.script.as_ref().map(|script| script.save(terms, folder)).transpose()
    }
}

impl<G: Strategy> Plan<G> {
    /// Plays this shard's games, telling `progress` now and then how many of them are finished.
    /// The failure given is always the earliest.
    pub(crate) fn run(
        &self,
        threads: u16,
        mut progress: impl FnMut(u64, u64),
    ) -> Result<Report, Failure<G>> {
        let (started, share) = (std::time::Instant::now(), self.shard.share_of(self.games));
        let (tallies, failures) =
            share_out(share, threads, |done| progress(done, share), |queue| self.work(queue));
        if let Some(failure) = failures.into_iter().min_by_key(|failure| failure.number) {
            return Err(failure);
        }
        let mut total = Tally::new(self.cards.size());
        tallies.iter().for_each(|tally| total.merge(tally));
        Ok(Report::new(self, &total, started.elapsed()))
    }

    fn work(&self, queue: &Queue) -> Result<Tally, Failure<G>> {
        let mut worker = Worker::new(self)?;
        let mut tally = Tally::new(self.cards.size());
        queue.drain(|index| worker.play(self.shard.game_number(index), &mut tally))?;
        Ok(tally)
    }
}
