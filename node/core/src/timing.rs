//! Rate limits and back-off. Time is how long since any fixed moment, never a wall clock.

use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBuilder};

/// So many at once, then one for each interval.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    /// How many at once.
    pub burst: u32,
    /// How long each takes to come back.
    pub interval: Duration,
}

/// How much of a [`Rate`] is used up. At first, none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    full_at: Duration,
}

impl Allowance {
    /// Whether it is as good as new.
    pub fn is_full(self, now: Duration) -> bool {
        self.full_at <= now
    }

    /// Uses up one, if one is left.
    pub fn take(&mut self, now: Duration, rate: Rate) -> bool {
        let full_at = self.full_at.max(now) + rate.interval;
        let allowed = full_at <= now + rate.interval * rate.burst;
        if allowed {
            self.full_at = full_at;
        }
        allowed
    }
}

/// Pauses that double up to a limit, and never run out.
#[derive(Debug)]
pub struct Backoff(<ExponentialBuilder as BackoffBuilder>::Backoff);

impl Backoff {
    /// From exactly `shortest` to exactly `longest`.
    pub fn new(shortest: Duration, longest: Duration) -> Backoff {
        Backoff(doubling(shortest, longest).build())
    }

    /// Uneven ones between those bounds, so that two nodes do not keep trying in step.
    pub fn uneven(shortest: Duration, longest: Duration, seed: u64) -> Backoff {
        // The jitter adds up to a whole pause again.
        Backoff(doubling(shortest, longest / 2).with_jitter().with_jitter_seed(seed).build())
    }

    /// The next one.
    pub fn pause(&mut self) -> Duration {
        self.0.next().expect("the pauses never run out")
    }
}

fn doubling(shortest: Duration, longest: Duration) -> ExponentialBuilder {
    ExponentialBuilder::new().with_min_delay(shortest).with_max_delay(longest).without_max_times()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn an_allowance_gives_its_burst_and_then_one_an_interval() {
        let (rate, mut allowance) = (Rate { burst: 3, interval: SECOND }, Allowance::default());
        let mut taken = |now| (0..9).filter(|_| allowance.take(now, rate)).count();
        assert_eq!([0, 0, 1, 60].map(|seconds| taken(SECOND * seconds)), [3, 0, 1, 3]);
    }

    #[test]
    fn uneven_pauses_keep_within_their_bounds() {
        for seed in 0..50 {
            let mut backoff = Backoff::uneven(SECOND, 10 * SECOND, seed);
            let pauses: Vec<_> = (0..20).map(|_| backoff.pause()).collect();
            assert!(pauses.iter().all(|pause| (SECOND..=10 * SECOND).contains(pause)));
            assert!(pauses[0] <= 2 * SECOND && pauses[19] >= 5 * SECOND);
        }
    }
}
