//! The operating system, tokio and libp2p, as the core asks for them.

use std::io;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use facedown_core::error::{Explain, Result};
use facedown_core::link::Network;
use facedown_core::platform::{Pipe, Platform};
use facedown_net::p2p::Libp2p;
use futures::future::BoxFuture;

use crate::pipe::ChildPipe;

/// Its tasks and sockets need a tokio runtime.
pub(crate) struct Native;

impl Platform for Native {
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    /// Not tokio's timer, which panics in a blocking task that outlives its runtime.
    fn sleep_until(&self, at: Duration) -> BoxFuture<'static, ()> {
        Box::pin(futures_timer::Delay::new(at.saturating_sub(self.now())))
    }

    fn unix_time(&self) -> Duration {
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
    }

    fn fill_random(&self, bytes: &mut [u8]) -> Result<()> {
        getrandom::fill(bytes).explain("the system gave no random bytes")
    }

    fn spawn(&self, task: BoxFuture<'static, ()>) {
        tokio::spawn(task);
    }

    fn spawn_blocking(&self, task: BoxFuture<'static, ()>) {
        let runtime = tokio::runtime::Handle::current();
        tokio::task::spawn_blocking(move || runtime.block_on(task));
    }

    /// A thread of its own, since a runtime that ends waits for its blocking tasks.
    fn spawn_bot(&self, task: BoxFuture<'static, ()>) -> io::Result<()> {
        let thread = std::thread::Builder::new().name("bot".into());
        thread.spawn(|| futures::executor::block_on(task)).map(drop)
    }

    fn network(&self, secret: [u8; 32]) -> Arc<dyn Network> {
        Arc::new(Libp2p::new(secret))
    }

    fn start_program(&self, command: &str) -> io::Result<Box<dyn Pipe>> {
        Ok(Box::new(ChildPipe::open(command)?))
    }
}
