//! Small tools for time: back-off, rate limits, deadlines and tasks that end with their owner.

use std::time::Duration;

use tokio::{task::JoinHandle, time::Instant};

/// Bytes from the operating system's generator.
pub(super) fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system supplies random bytes");
    bytes
}

/// Pauses that double up to a limit.
pub(super) struct Backoff {
    next: Duration,
    longest: Duration,
}

impl Backoff {
    pub(crate) fn new(first: Duration, longest: Duration) -> Backoff {
        Backoff { next: first, longest }
    }

    /// Sleeps up to a quarter less than is due, so that two nodes do not keep dialling in step.
    pub(crate) async fn pause(&mut self) {
        let pause = self.next.mul_f64(1.0 - f64::from(random::<1>()[0]) / 1024.0);
        self.next = self.longest.min(self.next * 2);
        tokio::time::sleep(pause).await;
    }
}

/// So many at once, then one for each interval.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rate {
    pub burst: u32,
    pub interval: Duration,
}

/// How much of a [`Rate`] is used up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    full_at: Instant,
}

impl Allowance {
    pub(crate) fn full() -> Allowance {
        Allowance { full_at: Instant::now() }
    }

    pub(crate) fn is_full(self) -> bool {
        self.full_at <= Instant::now()
    }

    /// Uses up one, if one is left.
    pub(crate) fn take(&mut self, rate: Rate) -> bool {
        let now = Instant::now();
        let full_at = self.full_at.max(now) + rate.interval;
        let allowed = full_at <= now + rate.interval * rate.burst;
        if allowed {
            self.full_at = full_at;
        }
        allowed
    }
}

/// Waits for a future if there is one, else for ever.
pub(super) async fn when<F: Future>(future: Option<F>) -> F::Output {
    match future {
        Some(future) => future.await,
        None => std::future::pending().await,
    }
}

/// A task that is cancelled when this is dropped.
pub(super) struct Task<T = ()>(pub JoinHandle<T>);

impl<T: Send + 'static> Task<T> {
    pub(crate) fn spawn(future: impl Future<Output = T> + Send + 'static) -> Task<T> {
        Task(tokio::spawn(future))
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.0.abort();
    }
}
