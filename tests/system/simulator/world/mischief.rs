//! Machines that are suspended, and a peer that lies in its hellos.

use std::time::Duration;

use facedown_core::driver::PlayerDriver;
use facedown_engine::bot::Strategy;
use facedown_engine::{Chance, Seat};

use super::{Due, World};

/// A hello's count of events follows its version, its variant and an acceptance with no name.
const EVENTS_AT: usize = 2 + 32 + 1 + 3 * 32 + 64;

#[derive(Default)]
pub struct Mischief {
    /// Whose hellos sometimes list an event that they do not hold.
    pub liar: Option<Seat>,
    /// When each machine's last suspension ends.
    pub asleep_until: [Duration; 2],
    /// Whether each running process has signed an event, and so has been in step.
    pub has_signed: [bool; 2],
}

impl<G: Strategy> World<G> {
    fn limit(&self) -> Duration {
        Duration::from_secs(self.terms.clock_seconds.unwrap_or(20).into())
    }

    pub(super) fn is_asleep(&self, seat: Seat) -> bool {
        self.now < self.mischief.asleep_until[seat.index()]
    }

    /// Now and then a machine stops for up to twice the clock's limit, while its inputs pile up.
    pub(super) fn maybe_suspend(&mut self, seat: Seat) {
        let driver = self.machines[seat.index()].driver.as_ref();
        if driver.is_some_and(|driver| driver.session().log().events() > 0) && self.happens(5) {
            self.count("suspension");
            let until = self.now + self.limit() * self.chance.below(200) / 100;
            self.mischief.asleep_until[seat.index()] = until;
            self.contacts.calm_since = self.contacts.calm_since.max(until);
            self.defer(seat, Due::Wake);
        }
    }

    /// Holds something back until a suspended machine runs again.
    pub(super) fn defer(&mut self, seat: Seat, due: Due<G>) {
        self.planned += 1;
        self.agenda.insert((self.mischief.asleep_until[seat.index()], self.planned), (seat, due));
    }

    /// The worst order: its timers fire before it has read anything.
    pub(super) fn wake(now: Duration, driver: &mut PlayerDriver<G>) {
        driver.handle_suspension(now);
        driver.handle_timeout(now);
    }

    pub(super) fn expect_fair_timeout(&self, seat: Seat) {
        let listened = self.now.saturating_sub(self.mischief.asleep_until[seat.index()]);
        assert!(listened >= self.limit(), "a timeout was claimed for time spent suspended");
    }

    /// What `from` makes of a message of theirs.
    pub(super) fn maybe_lie(&mut self, from: Seat, message: &mut [u8]) {
        let is_liars_hello = self.mischief.liar == Some(from) && message.starts_with(&[1, 1]);
        if is_liars_hello && message[EVENTS_AT] < 250 && self.happens(400) {
            self.count("lying hello");
            message[EVENTS_AT] += 1;
        }
    }

    /// A node that has been in step once never again waits for a hello to sign.
    pub(super) fn expect_free_hand(&self, seat: Seat) {
        let Some(session) = self.machines[seat.index()].driver.as_ref().map(PlayerDriver::session)
        else {
            return;
        };
        let owes =
            session.state().and_then(|state| state.owes()).is_some_and(|(owing, _)| owing == seat);
        let is_held_back = owes && session.outcome().is_none() && session.awaited() != Some(seat);
        assert!(
            !(is_held_back && self.mischief.has_signed[seat.index()]),
            "the opponent kept a node from signing"
        );
    }
}
