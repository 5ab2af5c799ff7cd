//! The clock, chance and tasks: tokio's on a computer, and their likes in a browser.

use std::sync::LazyLock;
use std::time::Duration;

#[cfg(target_family = "wasm")]
pub(crate) use n0_future::{
    task::{self, AbortOnDropHandle},
    time,
};
#[cfg(not(target_family = "wasm"))]
pub(crate) use {
    tokio::{task, time},
    tokio_util::task::AbortOnDropHandle,
};

/// A browser cannot listen, punch holes or search for relays.
pub(crate) const IS_BROWSER: bool = cfg!(target_family = "wasm");

static START: LazyLock<time::Instant> = LazyLock::new(time::Instant::now);

/// The time since this process first asked.
pub(crate) fn now() -> Duration {
    START.elapsed()
}

/// Waits until [`now`] reaches `at`.
pub(crate) async fn sleep_until(at: Duration) {
    time::sleep_until(*START + at).await;
}

/// Bytes from the operating system's generator.
pub(crate) fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system supplies random bytes");
    bytes
}

pub(crate) fn random_seed() -> u64 {
    u64::from_le_bytes(random())
}

/// Starts a task that ends with its handle.
pub(crate) fn spawn<T: Send + 'static>(
    work: impl Future<Output = T> + Send + 'static,
) -> AbortOnDropHandle<T> {
    AbortOnDropHandle::new(task::spawn(work))
}
