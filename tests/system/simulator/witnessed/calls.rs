//! Each player's stream to the witness, which dies, stalls, and loses and repeats messages.

use std::time::Duration;

use facedown_core::link::witness::Docket;
use facedown_core::witness::Call;
use facedown_engine::Seat;
use facedown_engine::bot::Strategy;
use facedown_protocol::HEARTBEAT;

use super::world::{Due, World};

/// The longest that an undisturbed message takes, in milliseconds.
const LATENCY: u32 = 60;
/// Time for the greetings on a new stream, and for what they ask for.
const GREETINGS: Duration = Duration::from_millis(4 * LATENCY as u64);

#[derive(Default)]
pub struct Line {
    /// The stream that the player believes in.
    call: Option<Call>,
    /// The stream that really works.
    alive: Option<Call>,
    /// When the last thing arrives at the witness and at the player, so that nothing overtakes it.
    busy_until: [Duration; 2],
    /// Nothing can be dialled before this.
    outage_until: Duration,
    /// Whether it is down through a fault at the player's end.
    is_own_fault: bool,
    /// When the last fault at the player's end has surely been got over.
    disturbed_until: Duration,
}

impl Line {
    /// Until when the player answers for its state.
    pub fn faulty_until(&self) -> Duration {
        if self.is_own_fault { Duration::MAX } else { self.disturbed_until }
    }

    fn disturb(&mut self, until: Duration) {
        self.disturbed_until = self.disturbed_until.max(until);
    }
}

pub enum Traffic {
    /// By this boot of a player.
    Dial(Seat, u32),
    ToWitness(Call, Vec<u8>),
    FromWitness(Call, Vec<u8>),
    Close(Call),
    PlayerNoticesLoss(Seat, Call),
    WitnessNoticesLoss(Call),
}

impl<G: Strategy> World<G> {
    pub(super) fn redial(&mut self, seat: Seat, within_ms: u32) {
        self.plan(within_ms, Due::Traffic(Traffic::Dial(seat, self.boots[seat.index()])));
    }

    pub(super) fn carry(&mut self, traffic: Traffic) {
        let now = self.now;
        match traffic {
            Traffic::Dial(seat, boot) if boot == self.boots[seat.index()] => self.dial(seat),
            Traffic::Dial(..) => {}
            Traffic::ToWitness(call, bytes) => {
                if self.caller(call).is_some() {
                    self.tell_office(|office, now| office.handle_message(now, call, &bytes));
                }
            }
            Traffic::FromWitness(call, bytes) => {
                let seat = self.caller(call).filter(|it| self.lines[it.index()].call == Some(call));
                if let Some(driver) = seat.and_then(|seat| self.driver(seat)) {
                    driver.handle_witness_message(now, &bytes);
                }
            }
            Traffic::Close(call) => self.caller(call).into_iter().for_each(|it| self.sever(it)),
            Traffic::PlayerNoticesLoss(seat, call) => {
                if self.lines[seat.index()].call.take_if(|known| *known == call).is_some() {
                    self.driver(seat).unwrap().handle_witness_link(now, false);
                    self.redial(seat, 1000);
                }
            }
            Traffic::WitnessNoticesLoss(call) => {
                self.tell_office(|office, now| office.handle_hang_up(now, call));
            }
        }
    }

    fn dial(&mut self, seat: Seat) {
        let (now, index) = (self.now, seat.index());
        let Some(session) = self.machines[index].session() else { return };
        let docket = Docket::of(session.log().offer());
        if self.keeper.office.is_none() || now < self.lines[index].outage_until {
            return self.redial(seat, 5000);
        }
        self.sever(seat);
        self.calls += 1;
        let (call, line) = (Call(self.calls), &mut self.lines[index]);
        (line.call, line.alive, line.busy_until) = (Some(call), Some(call), [now; 2]);
        if std::mem::take(&mut line.is_own_fault) {
            line.disturb(now + GREETINGS);
        }
        self.driver(seat).unwrap().handle_witness_link(now, true);
        self.call_witness(call, seat, docket);
    }

    fn caller(&self, call: Call) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|seat| self.lines[seat.index()].alive == Some(call))
    }

    /// Breaks a stream. Each end finds out in its own time.
    fn sever(&mut self, seat: Seat) {
        let Some(call) = self.lines[seat.index()].alive.take() else { return };
        for notice in [Traffic::PlayerNoticesLoss(seat, call), Traffic::WitnessNoticesLoss(call)] {
            let within = if self.happens(250) { 10_000 } else { 500 };
            self.plan(within, Due::Traffic(notice));
        }
    }

    pub(super) fn drop_every_call(&mut self) {
        Seat::BOTH.into_iter().for_each(|seat| self.sever(seat));
    }

    /// The witness ends a stream, after what it has written.
    pub(super) fn hang_up_on(&mut self, call: Call) {
        if let Some(seat) = self.caller(call) {
            let written = self.lines[seat.index()].busy_until[1];
            self.plan_at(written, Due::Traffic(Traffic::Close(call)));
        }
    }

    /// A player's process ends. If it does so properly, what it has written still arrives.
    pub(super) fn leave_witness(&mut self, seat: Seat, is_proper: bool) {
        let line = &mut self.lines[seat.index()];
        line.is_own_fault = true;
        match (line.call.take(), line.busy_until[0]) {
            (Some(call), at) if is_proper => self.plan_at(at, Due::Traffic(Traffic::Close(call))),
            _ => self.sever(seat),
        }
    }

    pub(super) fn send_to_witness(&mut self, seat: Seat, bytes: Vec<u8>) {
        if let Some(call) = self.lines[seat.index()].alive {
            self.transmit(seat, 0, || Traffic::ToWitness(call, bytes.clone()));
        }
    }

    pub(super) fn send_from_witness(&mut self, call: Call, bytes: Vec<u8>) {
        if let Some(seat) = self.caller(call) {
            self.transmit(seat, 1, || Traffic::FromWitness(call, bytes.clone()));
        }
    }

    fn transmit(&mut self, seat: Seat, way: usize, message: impl Fn() -> Traffic) {
        let (now, index) = (self.now, seat.index());
        if self.may_cut() {
            self.count(&format!("{seat:?}'s link to the witness cut"));
            let within = if self.happens(200) { 60_000 } else { 1 };
            self.lines[index].outage_until = now + self.some_time(within);
            self.lines[index].is_own_fault = true;
            return self.sever(seat);
        }
        let is_delayed = self.happens(self.weather.witness_delay);
        let arrival = now + self.some_time(if is_delayed { 3000 } else { LATENCY });
        let line = &mut self.lines[index];
        line.busy_until[way] = line.busy_until[way].max(arrival);
        let arrival = line.busy_until[way];
        if is_delayed {
            line.disturb(arrival);
            self.count("witness message delayed");
        }
        if self.happens(self.weather.witness_drop) {
            // Only the next heartbeat can show that it is missing.
            self.lines[index].disturb(arrival + HEARTBEAT + GREETINGS);
            return self.count("witness message dropped");
        }
        self.plan_at(arrival, Due::Traffic(message()));
        if self.happens(self.weather.repeat / 3) {
            self.count("witness message repeated");
            let later = arrival + self.some_time(5000);
            self.plan_at(later, Due::Traffic(message()));
        }
    }
}
