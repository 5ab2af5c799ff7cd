//! Both players' banks as one player has them: from the witness, or else by this node's own time.

use std::time::Duration;

use facedown_engine::Seat;
use facedown_protocol::{Clocks, EventKind, Terms};

use crate::model::Banks;

/// A witness may send any number, and none that is honest comes near this.
const LONGEST: Duration = Duration::from_secs(1 << 40);

#[derive(Debug)]
pub(super) struct Figures {
    clocks: Clocks,
    /// When `clocks` was true.
    read_at: Duration,
    /// Whether a witness keeps the time, so that these only run on from what it last said.
    pub(super) are_the_witnesses: bool,
}

impl Figures {
    /// `None` if the terms need none.
    pub(super) fn new(now: Duration, terms: &Terms) -> Option<Figures> {
        let is_needed = terms.options.time_bank.is_some() || terms.options.witness.is_some();
        let mut figures =
            Figures { clocks: Clocks::new(terms), read_at: now, are_the_witnesses: false };
        figures.charge(now, None);
        is_needed.then_some(figures)
    }

    pub(super) fn replace(&mut self, now: Duration, clocks: Clocks) {
        (self.clocks, self.read_at) = (clocks, now);
    }

    /// Runs this seat's time from now on.
    pub(super) fn charge(&mut self, now: Duration, seat: Option<Seat>) {
        if self.clocks.running() != seat {
            self.end_wait(now, EventKind::Share, seat);
        }
    }

    /// Ends the author's wait with their event.
    pub(super) fn pass(&mut self, now: Duration, author: Seat, kind: EventKind) {
        self.charge(now, Some(author));
        self.end_wait(now, kind, None);
    }

    /// Charges nobody for the current wait so far, unless a witness does.
    pub(super) fn forgive(&mut self, now: Duration) {
        if !self.are_the_witnesses {
            self.read_at = now;
        }
    }

    pub(super) fn restore(&mut self, banks_ms: [u64; 2]) {
        self.clocks.restore_banks(banks_ms.map(Duration::from_millis));
    }

    /// When the running seat is out of time.
    pub(super) fn deadline(&self) -> Option<Duration> {
        let clocks = &self.clocks;
        let left = if self.are_the_witnesses { clocks.time_left() } else { clocks.bank_lasts() };
        Some(self.read_at + left?.min(LONGEST))
    }

    pub(super) fn banks(&self, now: Duration) -> Option<Banks> {
        let (clocks, ms) = (self.at(now), |time: Duration| time.min(LONGEST).as_millis() as u64);
        Some(Banks {
            left_ms: [ms(clocks.bank(Seat::Host)?), ms(clocks.bank(Seat::Guest)?)],
            running: clocks.running(),
            lasts_ms: clocks.bank_lasts().map(ms),
            empty_at_ms: None,
        })
    }

    fn at(&self, now: Duration) -> Clocks {
        let mut clocks = self.clocks;
        clocks.run(now.saturating_sub(self.read_at));
        clocks
    }

    fn end_wait(&mut self, now: Duration, kind: EventKind, next: Option<Seat>) {
        self.replace(now, self.at(now));
        self.clocks.pass(kind, next);
    }
}
