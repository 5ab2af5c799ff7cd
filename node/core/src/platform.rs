//! What a node needs of the system that it runs on, apart from storage.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use futures::future::BoxFuture;
use tokio::sync::oneshot;

use crate::error::{Explain, Result};
use crate::link::Network;

/// Time, chance, tasks and the network.
pub trait Platform: Send + Sync {
    /// The time since any fixed moment. It never goes back.
    fn now(&self) -> Duration;

    /// Waits until [`Platform::now`] reaches `at`.
    fn sleep_until(&self, at: Duration) -> BoxFuture<'static, ()>;

    /// The wall clock, since the Unix epoch. It is only ever shown: nothing is timed by it.
    fn unix_time(&self) -> Duration;

    /// Fills `bytes` from a generator that is fit for keys.
    fn fill_random(&self, bytes: &mut [u8]) -> Result<()>;

    /// Runs a task that never takes long between two waits.
    fn spawn(&self, task: BoxFuture<'static, ()>);

    /// Runs a task that may take long or wait for storage, where that holds up no other.
    fn spawn_blocking(&self, task: BoxFuture<'static, ()>);

    /// Runs a bot, which needs no timer and may think on after its match has been left.
    fn spawn_bot(&self, task: BoxFuture<'static, ()>) -> io::Result<()>;

    /// Somewhere else to think, if a bot's task would hold up the others.
    fn thinker(&self) -> Option<Box<dyn Thinker>> {
        None
    }

    /// The network as the holder of this Ed25519 secret. It opens nothing yet.
    fn network(&self, secret: [u8; 32]) -> Arc<dyn Network>;

    /// Starts an outside program by its shell command.
    fn start_program(&self, command: &str) -> io::Result<Box<dyn Pipe>>;
}

/// Carries puzzles to a [`crate::bot::Mind`] of its own, one at a time. Dropping it ends that.
pub trait Thinker: Send {
    /// The mind's answer.
    fn think(&mut self, puzzle: Vec<u8>) -> BoxFuture<'static, Result<String>>;
}

/// An outside program that is spoken to in lines. Dropping it ends the program. Each error
/// finishes a sentence that begins with the program's name.
pub trait Pipe: Send {
    /// Queues a line, which has no line break yet.
    fn send(&mut self, line: Vec<u8>) -> Result<()>;

    /// Blocks until the program's next line; `None` if there is none within `timeout`.
    fn receive(&mut self, timeout: Duration) -> Result<Option<Vec<u8>>>;

    /// How long ago the program was started.
    fn age(&self) -> Duration;
}

impl dyn Platform + '_ {
    /// Bytes that are fit for a key.
    pub fn random<const N: usize>(&self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        self.fill_random(&mut bytes)?;
        Ok(bytes)
    }

    /// The output of `future`, unless `limit` passes first.
    pub(crate) async fn within<F: Future>(&self, limit: Duration, future: F) -> Option<F::Output> {
        tokio::select! {
            biased;
            output = future => Some(output),
            () = self.sleep_until(self.now() + limit) => None,
        }
    }

    /// Does `work` as a blocking task, which goes on even if its caller stops waiting.
    pub(crate) async fn unblock<T: Send + 'static>(
        &self,
        work: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Result<T> {
        let (done, result) = oneshot::channel();
        self.spawn_blocking(Box::pin(async { drop(done.send(work.await)) }));
        result.await.explain("the node failed")?
    }
}
