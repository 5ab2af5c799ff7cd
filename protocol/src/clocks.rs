//! How much time each player has. It reads no clock: its owner says how much has passed.

use std::time::Duration;

use bincode::{Decode, Encode};
use facedown_engine::Seat;

use crate::format::codec::SeatByte;
use crate::{EventKind, Terms};

/// What each event may take without charge, so that coin shares cost a slow link nothing.
const FREE_MS: u64 = 1000;

/// Both players' time. A witness keeps the one that counts; without a witness a node can keep its
/// own, for the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clocks {
    wait_limit_ms: Option<u64>,
    increment_ms: u64,
    has_banks: bool,
    pub(crate) reading: Reading,
}

/// The part of the clocks that changes, as it is stored and sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) struct Reading {
    /// Whose time runs.
    pub(crate) running: Option<SeatByte>,
    /// Each bank when the current wait began; zeroes if the terms have none.
    banks_ms: [u64; 2],
    pub(crate) waited_ms: u64,
    /// How much time must pass before any more is charged.
    pub(crate) grace_ms: u64,
}

pub(crate) fn millis(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}

impl Clocks {
    /// The clocks before the first event, which the host owes.
    pub fn new(terms: &Terms) -> Clocks {
        let (ms, bank) = (|seconds: u32| u64::from(seconds) * 1000, terms.options.time_bank);
        Clocks {
            wait_limit_ms: terms.clock_seconds.map(ms),
            increment_ms: bank.map_or(0, |bank| ms(bank.increment_seconds)),
            has_banks: bank.is_some(),
            reading: Reading {
                running: Some(SeatByte(Seat::Host)),
                banks_ms: [bank.map_or(0, |bank| ms(bank.seconds)); 2],
                waited_ms: 0,
                grace_ms: 0,
            },
        }
    }

    /// Whose time runs.
    pub fn running(&self) -> Option<Seat> {
        self.reading.running.map(|seat| seat.0)
    }

    /// What is left in a seat's bank, if the terms have one.
    pub fn bank(&self, seat: Seat) -> Option<Duration> {
        self.has_banks.then(|| Duration::from_millis(self.bank_ms(seat)))
    }

    /// How long until the running seat's bank is empty, with the time that is free of charge.
    pub fn bank_lasts(&self) -> Option<Duration> {
        let Reading { banks_ms, waited_ms, grace_ms, .. } = self.reading;
        let whole = banks_ms[self.running()?.index()].saturating_add(FREE_MS);
        let left = whole.saturating_sub(waited_ms).saturating_add(grace_ms);
        self.has_banks.then(|| Duration::from_millis(left))
    }

    /// Puts back the banks that a node without a witness had before a restart.
    pub fn restore_banks(&mut self, banks: [Duration; 2]) {
        (self.reading.banks_ms, self.reading.waited_ms) = (banks.map(millis), 0);
    }

    /// How long until the running seat is out of time, by its bank or by the limit on one wait.
    pub fn time_left(&self) -> Option<Duration> {
        let left = self.allowance_ms()?.saturating_sub(self.reading.waited_ms);
        Some(Duration::from_millis(left.saturating_add(self.reading.grace_ms)))
    }

    /// The seat whose time is out.
    pub fn late(&self) -> Option<Seat> {
        self.running().filter(|_| self.time_left() == Some(Duration::ZERO))
    }

    /// Charges the running seat.
    pub fn run(&mut self, time: Duration) {
        let (most, reading) = (self.allowance_ms().unwrap_or(0), &mut self.reading);
        let charged = millis(time).saturating_sub(reading.grace_ms);
        reading.grace_ms = reading.grace_ms.saturating_sub(millis(time));
        reading.waited_ms = reading.waited_ms.saturating_add(charged).min(most);
    }

    /// Ends the wait with an event of this kind, and starts the time of `next`.
    pub fn pass(&mut self, kind: EventKind, next: Option<Seat>) {
        if let Some(seat) = self.running() {
            let increment = if kind == EventKind::Play { self.increment_ms } else { 0 };
            self.reading.banks_ms[seat.index()] = self.bank_ms(seat).saturating_add(increment);
        }
        self.reading.waited_ms = 0;
        self.reading.running = next.map(SeatByte);
    }

    fn bank_ms(&self, seat: Seat) -> u64 {
        let waited = if self.running() == Some(seat) { self.reading.waited_ms } else { 0 };
        self.reading.banks_ms[seat.index()].saturating_sub(waited.saturating_sub(FREE_MS))
    }

    /// How long the current wait may last in all.
    pub(crate) fn allowance_ms(&self) -> Option<u64> {
        let bank = self.has_banks.then_some(self.reading.banks_ms[self.running()?.index()]);
        Some(bank.into_iter().chain(self.wait_limit_ms).min()?.saturating_add(FREE_MS))
    }
}
