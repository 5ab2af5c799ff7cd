//! The witness's computer: the real office, pumped as the program does, and killed.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use facedown_core::link::witness::{Docket, Notice};
use facedown_core::witness::{Activity, Call, Limits, Office, Output};
use facedown_engine::Seat;
use facedown_engine::bot::Strategy;
use facedown_protocol::{Identity, Log};

use super::messages::Message;
use super::storage::FakeStorage;
use super::world::{Due, World};
use crate::simulator::disk::FakeDisk;
use crate::simulator::machine::assert_injected;

/// What a test can build into a witness, to show that the checks would find it.
#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
    LyingDisk,
    FastClock,
}

pub struct Keeper {
    pub identity: Identity,
    pub office: Option<Office>,
    storage: Arc<FakeStorage>,
    /// The journal as it was when anything of the match last left.
    promised: Vec<u8>,
    /// Each different closing that it has sent.
    closings: BTreeSet<Vec<u8>>,
    pub has_started: bool,
    /// Each process counts time from its own start.
    booted_at: Duration,
    clock_rate: u32,
}

impl Keeper {
    pub fn new(identity: Identity, disk_seed: u64, flaw: Option<Flaw>) -> Keeper {
        let disk = FakeDisk::new(disk_seed, flaw == Some(Flaw::LyingDisk));
        Keeper {
            identity,
            office: None,
            storage: Arc::new(FakeStorage::new(disk)),
            promised: Vec::new(),
            closings: BTreeSet::new(),
            has_started: false,
            booted_at: Duration::ZERO,
            clock_rate: if flaw == Some(Flaw::FastClock) { 5 } else { 1 },
        }
    }

    /// What the next process finds.
    pub fn journal(&self, power_cut: bool) -> Vec<u8> {
        let mut platter = self.storage.disk.platter();
        platter.reboot(power_cut);
        let is_kept = platter.bytes.starts_with(&self.promised);
        assert!(is_kept, "the witness lost something after it had been sent");
        platter.bytes.clone()
    }
}

impl<G: Strategy> World<G> {
    pub(super) fn boot_witness(&mut self) {
        let power_cut = self.happens(500);
        self.keeper.journal(power_cut);
        if self.may_crash(100) {
            self.rig_disk("witness", self.keeper.storage.disk.clone());
        }
        let limits = Limits { max_matches: 1, keep: Duration::MAX, admitted: Vec::new() };
        let folder = (self.keeper.storage.clone() as _, "witness".into());
        let office = Office::open(self.keeper.identity.clone(), folder, limits).unwrap();
        (self.keeper.office, self.keeper.booted_at) = (Some(office), self.now);
        self.pump_witness();
    }

    fn kill_witness(&mut self) {
        self.keeper.office = None;
        self.drop_every_call();
        let within = match self.below(20) {
            0 => 200_000,
            1..=3 => 40_000,
            _ => 2000,
        };
        self.plan(within, Due::BootWitness);
    }

    pub(super) fn call_witness(&mut self, call: Call, seat: Seat, docket: Docket) {
        let key = self.machines[seat.index()].identity.key();
        self.tell_office(|office, _| office.handle_call(call, key, docket));
    }

    /// Gives the office an input, if it runs. Long-idle matches leave its memory first.
    pub(super) fn tell_office(&mut self, input: impl FnOnce(&mut Office, Duration)) {
        let now = (self.now - self.keeper.booted_at) * self.keeper.clock_rate;
        let Some(office) = &mut self.keeper.office else { return };
        office.tidy(now, self.now);
        input(office, now);
        if self.may_crash(self.weather.witness_crash) {
            if self.happens(300) {
                self.count("witness killed before storing");
                return self.kill_witness();
            }
            self.rig_disk("witness", self.keeper.storage.disk.clone());
        }
        self.pump_witness();
    }

    fn pump_witness(&mut self) {
        self.keeper.office.as_mut().unwrap().flush();
        if self.keeper.storage.disk.platter().dead {
            return self.kill_witness();
        }
        while let Some(output) = self.keeper.office.as_mut().unwrap().poll_output() {
            let is_closing = matches!(&output, Output::Send(_, bytes)
                if matches!(Message::read(bytes), Message::Closing(_)));
            if self.may_crash(if is_closing { 60 } else { self.weather.witness_crash / 2 }) {
                let when = if is_closing { "with a closing unsent" } else { "while sending" };
                self.count(&format!("witness killed {when}"));
                return self.kill_witness();
            }
            match output {
                Output::Send(call, bytes) => {
                    self.overhear_witness(&bytes);
                    self.send_from_witness(call, bytes);
                }
                Output::HangUp(call) => self.hang_up_on(call),
                Output::Report(Activity::Trouble(error)) => assert_injected(&error),
                Output::Report(Activity::Started(..) | Activity::Closed(..)) => {}
            }
        }
    }

    fn overhear_witness(&mut self, bytes: &[u8]) {
        self.expect_no_private_audit(bytes);
        let keeper = &mut self.keeper;
        if let Some(Notice::Match(_)) = Notice::decode(bytes) {
            // An offer that nobody has accepted may be pruned.
            let journal = &keeper.storage.disk.platter().bytes;
            keeper.has_started = keeper.has_started
                || Log::heading_of_journal(journal).unwrap().match_id().is_some();
            if keeper.has_started {
                keeper.promised.extend_from_slice(&journal[keeper.promised.len()..]);
            }
        }
        match Message::read(bytes) {
            Message::Status(position) => self.timesheet.mark(position),
            Message::Closing(closing) => {
                keeper.closings.insert(closing.into());
                assert_eq!(keeper.closings.len(), 1, "the witness signed two closings");
                self.timesheet.close();
            }
            _ => {}
        }
    }
}
