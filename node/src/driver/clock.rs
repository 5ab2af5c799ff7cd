//! Everything that depends on time. Time is how long the process has run, never a wall clock.

use std::time::Duration;

use facedown_engine::Seat;

const FIRST_RESYNC: Duration = Duration::from_secs(3);
const SLOWEST_RESYNC: Duration = Duration::from_secs(60);
const CHAT_INTERVAL: Duration = Duration::from_secs(1);
const CHAT_BURST: u32 = 10;

/// What is being waited for. The clock starts again whenever this changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wait {
    pub(crate) seat: Seat,
    pub(crate) events: u32,
}

/// Times the current wait against the terms' limit.
#[derive(Debug)]
pub(crate) struct Clock {
    limit: Option<Duration>,
    running: Option<(Wait, Duration)>,
}

impl Clock {
    pub(crate) fn new(seconds: Option<u32>) -> Clock {
        Clock { limit: seconds.map(|seconds| Duration::from_secs(seconds.into())), running: None }
    }

    pub(crate) fn follow(&mut self, now: Duration, wait: Option<Wait>) {
        if wait != self.wait() {
            self.running = wait.map(|wait| (wait, now));
        }
    }

    pub(crate) fn wait(&self) -> Option<Wait> {
        self.running.map(|(wait, _)| wait)
    }

    pub(crate) fn deadline(&self) -> Option<Duration> {
        Some(self.running?.1 + self.limit?)
    }

    pub(crate) fn has_run_out(&self, now: Duration) -> bool {
        self.deadline().is_some_and(|deadline| deadline <= now)
    }
}

/// When to swap heads again: soon after the log last grew, then less and less often.
#[derive(Debug)]
pub(super) struct Resync {
    pub(super) at: Duration,
    pause: Duration,
}

impl Resync {
    pub(super) fn after(now: Duration) -> Resync {
        Resync { at: now + FIRST_RESYNC, pause: FIRST_RESYNC }
    }

    pub(super) fn take_due(&mut self, now: Duration) -> bool {
        let due = self.at <= now;
        if due {
            self.pause = (self.pause * 2).min(SLOWEST_RESYNC);
            self.at = now + self.pause;
        }
        due
    }
}

/// Lets through a burst of chat, then one line a second.
#[derive(Debug, Default)]
pub(super) struct ChatRate {
    busy_until: Duration,
}

impl ChatRate {
    pub(super) fn admit(&mut self, now: Duration) -> bool {
        let busy_until = self.busy_until.max(now) + CHAT_INTERVAL;
        let admitted = busy_until <= now + CHAT_INTERVAL * CHAT_BURST;
        if admitted {
            self.busy_until = busy_until;
        }
        admitted
    }
}
