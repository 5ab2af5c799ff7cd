//! Many games between two players, shared out among threads. A game depends on the run's seed and
//! its own number alone, so neither threads nor shards change any result.

mod game;
mod report;
mod saved;
mod shard;
mod tally;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use facedown_core::bot::BotSpec;
use facedown_core::error::{Error, Explain, Result};
use facedown_engine::bot::Strategy;
use facedown_engine::{CardSet, Deck, Game};

use self::game::Table;
pub(crate) use self::report::Report;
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

/// What runs each game.
pub(crate) enum Mode {
    /// The engine alone.
    Plain,
    /// The engine under the conformance suite, probing one decision in so many.
    Checked(u32),
    /// The whole protocol, with a log for each game in this folder.
    Saved(PathBuf),
}

/// A run.
pub(crate) struct Plan<G: Game> {
    pub(crate) cards: Arc<G::Cards>,
    pub(crate) sides: [Side; 2],
    pub(crate) mode: Mode,
    pub(crate) seed: u64,
    /// How many games all shards play together.
    pub(crate) games: u64,
    pub(crate) shard: Shard,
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
    pub(crate) fn run(&self, threads: u16, mut progress: impl FnMut(u64, u64)) -> Result<Report> {
        let started = std::time::Instant::now();
        let (queue, share) = (&Queue::default(), self.shard.share_of(self.games));
        let mut total = Tally::new(self.cards.size());
        let (sender, results) = channel();
        thread::scope(|scope| {
            let outcome = (|| {
                for _ in 0..share.min(threads.into()) {
                    let sender = sender.clone();
                    let work = move || drop(sender.send(self.work(queue, share)));
                    thread::Builder::new().spawn_scoped(scope, work).explain("no more threads")?;
                }
                drop(sender);
                loop {
                    match results.recv_timeout(PROGRESS_INTERVAL) {
                        Ok(tally) => total.merge(&tally?),
                        Err(RecvTimeoutError::Timeout) => {
                            progress(queue.finished.load(Relaxed), share);
                        }
                        Err(RecvTimeoutError::Disconnected) => return Ok::<_, Error>(()),
                    }
                }
            })();
            queue.stopped.store(true, Relaxed);
            outcome
        })?;
        Ok(Report::new(self, &total, started.elapsed()))
    }

    fn work(&self, queue: &Queue, share: u64) -> Result<Tally> {
        let mut worker = Table::new(self)?;
        let mut tally = Tally::new(self.cards.size());
        while !queue.stopped.load(Relaxed)
            && let index = queue.taken.fetch_add(1, Relaxed)
            && index < share
        {
            let number = self.shard.game_number(index);
            catch_unwind(AssertUnwindSafe(|| worker.play(number, &mut tally)))
                .unwrap_or_else(|_| Err(Error::new("the rules panicked")))
                .explain(format_args!(
                    "game {number} (to play it alone, use --shard {number}/{})",
                    self.games
                ))?;
            queue.finished.fetch_add(1, Relaxed);
        }
        Ok(tally)
    }
}
