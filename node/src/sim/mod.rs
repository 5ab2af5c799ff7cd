//! Many games between two players, shared out among threads. A game depends on the run's seed and
//! its own number alone, so neither threads nor shards change any result. Its chances are the
//! protocol's own, so that any game can become a log afterwards.

mod game;
mod report;
mod saved;
mod shard;
mod tally;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use facedown_core::bot::BotSpec;
use facedown_core::error::{Error, Explain, Result};
use facedown_engine::bot::Strategy;
use facedown_engine::{CardSet, Deck, Game};
use facedown_protocol::Terms;

use self::game::Worker;
pub(crate) use self::report::Report;
use self::saved::Script;
pub(crate) use self::shard::Shard;
use self::tally::Tally;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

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

/// What the threads share.
#[derive(Default)]
struct Queue {
    taken: AtomicU64,
    finished: AtomicU64,
    stopped: AtomicBool,
}

impl<G: Strategy> Plan<G> {
    /// Plays this shard's games, telling `progress` now and then how many of them are finished.
    /// Games begin in order and are all played out, so the failure given is always the earliest.
    pub(crate) fn run(
        &self,
        threads: u16,
        mut progress: impl FnMut(u64, u64),
    ) -> Result<Report, Failure<G>> {
        let started = std::time::Instant::now();
        let (queue, share) = (&Queue::default(), self.shard.share_of(self.games));
        let (mut total, mut failures) = (Tally::new(self.cards.size()), Vec::new());
        let (sender, results) = channel();
        thread::scope(|scope| {
            for _ in 0..share.min(threads.into()) {
                let sender = sender.clone();
                let work = move || drop(sender.send(self.work(queue, share)));
                let spawned = thread::Builder::new().spawn_scoped(scope, work);
                if let Err(error) = spawned.explain("no more threads") {
                    failures.push(error.into());
                    break;
                }
            }
            drop(sender);
            loop {
                queue.stopped.fetch_or(!failures.is_empty(), Relaxed);
                match results.recv_timeout(PROGRESS_INTERVAL) {
                    Ok(Ok(tally)) => total.merge(&tally),
                    Ok(Err(failure)) => failures.push(failure),
                    Err(RecvTimeoutError::Timeout) => progress(queue.finished.load(Relaxed), share),
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
        });
        match failures.into_iter().min_by_key(|failure| failure.number) {
            Some(failure) => Err(failure),
            None => Ok(Report::new(self, &total, started.elapsed())),
        }
    }

    fn work(&self, queue: &Queue, share: u64) -> Result<Tally, Failure<G>> {
        let mut worker = Worker::new(self)?;
        let mut tally = Tally::new(self.cards.size());
        while !queue.stopped.load(Relaxed)
            && let index = queue.taken.fetch_add(1, Relaxed)
            && index < share
        {
            worker.play(self.shard.game_number(index), &mut tally)?;
            queue.finished.fetch_add(1, Relaxed);
        }
        Ok(tally)
    }
}
