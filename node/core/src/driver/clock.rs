//! Everything that depends on time. Time is how long the process has run, never a wall clock.

use std::time::Duration;

use facedown_engine::Seat;

use super::figures::Figures;
use crate::model::Waiting;
use crate::timing::Backoff;

const FIRST_RESYNC: Duration = Duration::from_secs(3);
const SLOWEST_RESYNC: Duration = Duration::from_secs(60);

/// What is being waited for. The clock starts again whenever this changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Wait {
    pub(super) seat: Seat,
    pub(super) events: u32,
}

/// Times the current wait against the terms' limit and, for a player, their bank.
#[derive(Debug)]
pub(super) struct Clock {
    limit: Option<Duration>,
    running: Option<(Wait, Duration)>,
    /// Set for a player whose match has a bank or a witness.
    pub(super) figures: Option<Figures>,
}

impl Clock {
    pub(super) fn new(seconds: Option<u32>) -> Clock {
        let limit = seconds.map(|seconds| Duration::from_secs(seconds.into()));
        Clock { limit, running: None, figures: None }
    }

    pub(super) fn follow(&mut self, now: Duration, wait: Option<Wait>) {
        if wait != self.wait() {
            self.running = wait.map(|wait| (wait, now));
        }
    }

    pub(super) fn restart(&mut self, now: Duration) {
        self.running = self.wait().map(|wait| (wait, now));
        self.figures.iter_mut().for_each(|figures| figures.forgive(now));
    }

    pub(super) fn wait(&self) -> Option<Wait> {
        self.running.map(|(wait, _)| wait)
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        let own = self.limit.zip(self.running).map(|(limit, (_, since))| since + limit);
        match self.figures.as_ref().filter(|_| self.running.is_some()) {
            Some(figures) if figures.are_the_witnesses => figures.deadline(),
            Some(figures) => own.into_iter().chain(figures.deadline()).min(),
            None => own,
        }
    }

    pub(super) fn has_run_out(&self, now: Duration) -> bool {
        self.deadline().is_some_and(|deadline| deadline <= now)
    }

    /// The wait as a screen shows it, with nothing claimed.
    pub(super) fn waiting(&self, now: Duration) -> Option<Waiting> {
        let left = self.deadline().map(|deadline| deadline.saturating_sub(now));
        Some(Waiting {
            seat: self.wait()?.seat,
            left_ms: left.map(|left| left.as_millis() as u64),
            deadline_ms: None,
            can_claim: false,
            claimed: false,
        })
    }
}

/// When to swap heads again: soon after the log last grew, then less and less often.
#[derive(Debug)]
pub(super) struct Resync {
    pub(super) at: Duration,
    backoff: Backoff,
}

impl Resync {
    pub(super) fn after(now: Duration) -> Resync {
        let mut backoff = Backoff::new(FIRST_RESYNC, SLOWEST_RESYNC);
        Resync { at: now + backoff.pause(), backoff }
    }

    pub(super) fn take_due(&mut self, now: Duration) -> bool {
        let due = self.at <= now;
        if due {
            self.at = now + self.backoff.pause();
        }
        due
    }
}
