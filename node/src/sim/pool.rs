//! Shares numbered jobs out among threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use facedown_core::error::{Error, Explain};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// What the threads share.
#[derive(Default)]
pub(super) struct Queue {
    jobs: u64,
    taken: AtomicU64,
    finished: AtomicU64,
    stopped: AtomicBool,
}

impl Queue {
    /// Does jobs, numbered from 0, until none is left or any thread's has failed.
    pub(super) fn drain<E>(&self, mut job: impl FnMut(u64) -> Result<(), E>) -> Result<(), E> {
        while !self.stopped.load(Relaxed)
            && let index = self.taken.fetch_add(1, Relaxed)
            && index < self.jobs
        {
            job(index)?;
            self.finished.fetch_add(1, Relaxed);
        }
        Ok(())
    }
}

/// Runs `work` on each thread, telling `progress` now and then how many jobs are finished. Jobs
/// begin in order and are all done to their end, so the earliest failure is among those given.
pub(super) fn share_out<T: Send, E: Send + From<Error>>(
    jobs: u64,
    threads: u16,
    mut progress: impl FnMut(u64),
    work: impl Fn(&Queue) -> Result<T, E> + Sync,
) -> (Vec<T>, Vec<E>) {
    let (queue, work) = (&Queue { jobs, ..Queue::default() }, &work);
    let (mut done, mut failures) = (Vec::new(), Vec::new());
    let (sender, results) = channel();
    thread::scope(|scope| {
        for _ in 0..jobs.min(threads.into()) {
            let sender = sender.clone();
            let work = move || drop(sender.send(work(queue)));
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
                Ok(Ok(result)) => done.push(result),
                Ok(Err(failure)) => failures.push(failure),
                Err(RecvTimeoutError::Timeout) => progress(queue.finished.load(Relaxed)),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
    });
    (done, failures)
}
