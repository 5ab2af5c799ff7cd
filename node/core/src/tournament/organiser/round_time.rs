//! Who has used a match's time, so that nobody can stall or leave to get the deadline's draw.

use std::time::Duration;

use facedown_engine::Seat;
use facedown_protocol::tournament::Score;

/// Whoever has taken more hundredths of the time than this loses at the deadline.
const FAIR_SHARE: u32 = 60;

/// Unlike a bank, it has no free second and no increment.
pub(super) struct RoundTime {
    taken: [Duration; 2],
    read_at: Duration,
    running: Option<Seat>,
}

impl RoundTime {
    pub(super) fn new(now: Duration) -> RoundTime {
        RoundTime { taken: [Duration::ZERO; 2], read_at: now, running: None }
    }

    /// Charges the time since the last call to the seat that the match now waits for.
    pub(super) fn charge(&mut self, now: Duration, running: Option<Seat>) {
        let passed = now.saturating_sub(self.read_at);
        running.inspect(|seat| self.taken[seat.index()] += passed);
        (self.read_at, self.running) = (now, running);
    }

    pub(super) fn ruling(&self, is_present: [bool; 2]) -> ([Score; 2], &'static str) {
        let whole = self.taken[0] + self.taken[1];
        let is_slow = |seat: &Seat| self.taken[seat.index()] * 100 > whole * FAIR_SHARE;
        let against =
            |loser| Seat::BOTH.map(|it| if it == loser { Score::Loss } else { Score::Win });
        if is_present == [false; 2] {
            ([Score::Loss; 2], "both players had left")
        } else if let Some(away) = self.running.filter(|seat| !is_present[seat.index()]) {
            (against(away), "the other player had left")
        } else if let Some(slow) = Seat::BOTH.into_iter().find(is_slow) {
            (against(slow), "the other player took most of the time")
        } else {
            ([Score::Draw; 2], "the round's time ran out")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Score::{Draw, Loss, Win};
    use super::*;

    #[test]
    fn only_a_player_who_stays_and_keeps_up_gets_the_draw() {
        for (hosts_seconds, is_present, scores) in [
            (40, [true, true], [Draw, Draw]),
            (60, [true, true], [Draw, Draw]),
            (61, [true, true], [Loss, Win]),
            (39, [true, true], [Win, Loss]),
            (90, [true, false], [Win, Loss]),
            (50, [false, true], [Draw, Draw]),
            (50, [false, false], [Loss, Loss]),
        ] {
            let mut time = RoundTime::new(Duration::ZERO);
            time.charge(Duration::from_secs(hosts_seconds), Some(Seat::Host));
            time.charge(Duration::from_secs(100), Some(Seat::Guest));
            assert_eq!(time.ruling(is_present).0, scores, "{hosts_seconds} {is_present:?}");
        }
    }
}
