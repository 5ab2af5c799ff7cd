//! The system's clock, chance and tasks.

use std::sync::LazyLock;
use std::time::Duration;

use tokio::time::Instant;
use tokio_util::task::AbortOnDropHandle;

static START: LazyLock<Instant> = LazyLock::new(Instant::now);

/// The time since this process first asked.
pub(super) fn now() -> Duration {
    START.elapsed()
}

/// Waits until [`now`] reaches `at`.
pub(super) async fn sleep_until(at: Duration) {
    tokio::time::sleep_until(*START + at).await;
}

/// Bytes from the operating system's generator.
pub(super) fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system supplies random bytes");
    bytes
}

pub(super) fn random_seed() -> u64 {
    u64::from_le_bytes(random())
}

/// Starts a task that ends with its handle.
pub(super) fn spawn<T: Send + 'static>(
    task: impl Future<Output = T> + Send + 'static,
) -> AbortOnDropHandle<T> {
    AbortOnDropHandle::new(tokio::spawn(task))
}
