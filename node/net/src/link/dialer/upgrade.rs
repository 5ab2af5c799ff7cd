//! Looks for a direct path now and then, while the match is relayed.

use std::time::Duration;

use facedown_core::timing::Backoff;
use facedown_engine::SeededChance;
use facedown_protocol::PlayerKey;

use super::Target;
use crate::link::interface::Actions;
use crate::link::{Action, DialId, Surroundings, earliest, take_due};

/// Three punches over TCP take this long, and two rounds at once would get in each other's way.
const SHORTEST_PAUSE: Duration = Duration::from_secs(30);
const LONGEST_PAUSE: Duration = Duration::from_secs(400);

pub(super) struct Upgrade {
    peer: PlayerKey,
    /// Each round dials all the direct addresses at once.
    direct: Rounds,
    /// Each round opens one more circuit, since each new one is punched anew.
    punch: Rounds,
    /// The relays that this round of `punch` has yet to try, best last.
    untried: Vec<Target>,
}

/// Rounds of dials, with a growing pause after each.
struct Rounds {
    backoff: Backoff,
    /// Set between rounds.
    next_at: Option<Duration>,
    dials: Vec<DialId>,
}

impl Rounds {
    fn new(now: Duration, seed: u64) -> Rounds {
        let backoff = Backoff::uneven(SHORTEST_PAUSE, LONGEST_PAUSE, seed);
        Rounds { backoff, next_at: Some(now), dials: Vec::new() }
    }

    fn pause_if_done(&mut self, now: Duration) {
        if self.dials.is_empty() {
            self.next_at.get_or_insert_with(|| now + self.backoff.pause());
        }
    }

    fn cancel(&mut self, actions: &mut Actions) {
        self.dials.drain(..).for_each(|dial| actions.push(Action::CancelDial(dial)));
    }
}

impl Upgrade {
    pub(super) fn new(
        now: Duration,
        peer: PlayerKey,
        punch_at_once: bool,
        seeds: &mut SeededChance,
    ) -> Upgrade {
        let [direct, mut punch] = [(); 2].map(|()| Rounds::new(now, seeds.next_u64()));
        if !punch_at_once {
            punch.next_at = Some(now + punch.backoff.pause());
        }
        Upgrade { peer, direct, punch, untried: Vec::new() }
    }

    /// The host has announced other addresses.
    pub(super) fn try_new_addresses(&mut self, now: Duration, actions: &mut Actions) {
        self.direct.cancel(actions);
        self.direct.next_at = Some(now);
    }

    pub(super) fn handle_outcome(&mut self, dial: DialId, is_connected: bool) {
        if is_connected && self.punch.dials.contains(&dial) {
            self.untried.clear();
        }
        for rounds in [&mut self.direct, &mut self.punch] {
            rounds.dials.retain(|other| *other != dial);
        }
    }

    pub(super) fn advance(
        &mut self,
        now: Duration,
        targets: &[Target],
        surroundings: &Surroundings,
        actions: &mut Actions,
    ) {
        if take_due(&mut self.direct.next_at, now) {
            let direct = targets.iter().filter(|target| target.is_direct());
            self.direct.dials =
                direct.map(|target| actions.dial(self.peer, target.clone())).collect();
        }
        if take_due(&mut self.punch.next_at, now) {
            self.untried =
                targets.iter().rev().filter(|target| !target.is_direct()).cloned().collect();
            // A relay that is connected already is known to work.
            self.untried.sort_by_key(|target| {
                matches!(target, Target::Through(relay) if surroundings.relays.contains(&relay.peer))
            });
        }
        if self.punch.dials.is_empty() {
            self.punch.dials.extend(self.untried.pop().map(|relay| actions.dial(self.peer, relay)));
        }
        self.direct.pause_if_done(now);
        self.punch.pause_if_done(now);
    }

    pub(super) fn stop(mut self, actions: &mut Actions) {
        self.direct.cancel(actions);
        self.punch.cancel(actions);
    }

    pub(super) fn wake_at(&self) -> Option<Duration> {
        earliest([self.direct.next_at, self.punch.next_at])
    }
}
