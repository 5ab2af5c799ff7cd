//! The players' processes, and the real link between them.

use std::time::Duration;

use facedown_core::driver::{End, Output};
use facedown_core::link::{Command, Event, Route};
use facedown_core::model::News;
use facedown_engine::Seat;
use facedown_engine::bot::Strategy;
use facedown_net::link::Input;
use facedown_protocol::{EventKind, NoteKind, Offer, Session};

use super::cheat::To;
use super::world::{Due, World};
use crate::simulator::machine::assert_injected;

impl<G: Strategy> World<G> {
    pub(super) fn boot(&mut self, seat: Seat) {
        let (index, power_cut) = (seat.index(), self.happens(500));
        self.machines[index].disk.platter().reboot(power_cut);
        if self.may_crash(60) {
            self.rig_disk("player", self.machines[index].disk.clone());
        }
        self.boots[index] += 1;
        self.machines[index].boot(self.now, &self.terms, &mut self.chance);
        let has_begun = self.machines[index].driver.is_some();
        let route = match (seat, self.routes[index].clone()) {
            _ if !self.machines[index].running => None,
            (Seat::Host, None) => Some(Route::host(true, std::array::from_fn(|at| at as u8))),
            (_, Some(route)) if has_begun => Some(route),
            _ => self.invite.as_ref().map(|invite| Route::join(invite).unwrap()),
        };
        match route {
            Some(route) => self.network.open(self.now, index, route),
            None => return self.exit(seat, true),
        }
        if has_begun {
            self.redial(seat, 300);
        }
    }

    pub(super) fn exit(&mut self, seat: Seat, comes_back: bool) {
        let index = seat.index();
        let is_proper = self.driver(seat).is_some_and(|driver| driver.end().is_some());
        match is_proper {
            true => self.network.tell(self.now, index, Input::Close),
            false => self.network.kill(self.now, index),
        }
        self.leave_witness(seat, is_proper);
        self.outcomes[index] = self.machines[index].session().and_then(Session::outcome);
        self.machines[index].stop();
        (self.gone[index], self.is_linked[index]) = (!comes_back, false);
        if comes_back {
            let within = if self.happens(100) { 60_000 } else { 2000 };
            self.plan(within, Due::Boot(seat));
        }
    }

    pub(super) fn handle_link_event(&mut self, seat: Seat, event: Event) {
        let (now, index) = (self.now, seat.index());
        let peer = match event {
            _ if !self.machines[index].running => return,
            Event::Message(bytes) => return self.jumble(seat, bytes),
            Event::Route(route) => return self.routes[index] = Some(route),
            Event::Invites(all) if seat == Seat::Host => return self.invite = Some(all.player),
            Event::Refused(refusal) => panic!("the guest was refused: {refusal}"),
            Event::Up { peer, .. } => Some(peer),
            Event::Down => None,
            _ => return,
        };
        self.is_linked[index] = peer.is_some();
        self.driver(seat).into_iter().for_each(|driver| driver.handle_link(now, peer));
    }

    pub(super) fn maybe_part(&mut self) {
        if self.are_parted && self.keeper.has_started && self.network.outage_until < Duration::MAX {
            self.count("players parted for good");
            self.network.cut(self.now, Seat::Host.index());
            self.network.outage_until = Duration::MAX;
        }
    }

    fn jumble(&mut self, to: Seat, bytes: Vec<u8>) {
        if self.may_cut() {
            self.count("link between the players cut");
            self.network.cut(self.now, to.index());
        }
        if self.happens(self.weather.drop) {
            return self.count("message dropped");
        }
        if self.happens(self.weather.repeat) {
            self.count("message repeated");
            self.plan(5000, Due::Message(to, bytes.clone()));
        }
        let within = if self.happens(self.weather.delay) { 5000 } else { 40 };
        self.plan(within, Due::Message(to, bytes));
    }

    pub(super) fn take_message(&mut self, seat: Seat, bytes: &[u8]) {
        let (now, opponent) = (self.now, self.machines[seat.other().index()].identity.key());
        let machine = &mut self.machines[seat.index()];
        if let Some(driver) = &mut machine.driver {
            driver.handle_message(now, bytes);
        } else if self.is_linked[seat.index()] {
            machine.join(now, Offer::from_message(bytes).unwrap(), &mut self.chance);
            let Some(driver) = &mut machine.driver else { return self.exit(seat, true) };
            driver.handle_link(now, Some(opponent));
            self.redial(seat, 300);
        }
    }

    /// Carries out a node's outputs, unless it dies among them.
    pub(super) fn pump(&mut self, seat: Seat) {
        self.plot(seat);
        while let Some(output) = self.driver(seat).and_then(|driver| driver.poll_output()) {
            let phase = self.machines[seat.index()].phase();
            if self.may_crash(self.weather.crash * if phase == "audit" { 2 } else { 1 }) {
                if self.happens(500) {
                    self.count(&format!("player killed in {phase}"));
                    return self.exit(seat, true);
                }
                self.rig_disk("player", self.machines[seat.index()].disk.clone());
            }
            self.carry_out(seat, output);
        }
        match self.driver(seat).and_then(|driver| driver.end()).cloned() {
            None => self.draw_attention(seat),
            Some(End::Settled { delivered }) => self.exit(seat, !delivered),
            Some(End::Failed(error)) => {
                assert_injected(&error);
                self.exit(seat, true);
            }
            Some(_) => {
                self.count("bot tired of waiting");
                self.exit(seat, true);
            }
        }
    }

    fn carry_out(&mut self, seat: Seat, output: Output<G>) {
        let machine = &mut self.machines[seat.index()];
        match output {
            Output::Net(Command::Send(bytes)) => self.let_out(seat, To::Opponent, bytes),
            Output::ToWitness(bytes) => self.let_out(seat, To::Witness, bytes),
            Output::Net(command) => {
                machine.promise();
                if let Command::Publish(bytes) = &command {
                    self.expect_no_private_audit(bytes);
                }
                self.network.tell(self.now, seat.index(), Input::Command(command));
            }
            Output::Cue(message) => {
                if let Some(decision) = machine.think(message) {
                    self.plan(50, Due::Decision(seat, self.boots[seat.index()], decision));
                }
            }
            Output::News(News::Event { author, kind: EventKind::TakeBack, .. })
                if author == seat =>
            {
                self.count("play taken back");
            }
            Output::News(News::Note { author, kind: NoteKind::TimeoutClaim, .. })
                if author == seat =>
            {
                self.count("claim");
                self.race_claim(seat);
            }
            Output::News(News::Warning { text }) if text.contains("torn record") => {
                self.count("torn record");
            }
            Output::News(News::Warning { text }) => {
                let is_about_link = ["WITNESS", "cannot begin"].iter().any(|it| text.contains(it));
                assert!(is_about_link || self.cheat.is_some(), "a node was suspected: {text}");
            }
            _ => {}
        }
    }

    fn let_out(&mut self, seat: Seat, to: To, bytes: Vec<u8>) {
        self.machines[seat.index()].promise();
        self.inspect(seat, to, &bytes);
        if let Some(bytes) = self.censor(seat, to, bytes) {
            self.send(seat, to, bytes);
        }
    }

    pub(super) fn send(&mut self, seat: Seat, to: To, bytes: Vec<u8>) {
        match to {
            To::Witness => self.send_to_witness(seat, bytes),
            To::Opponent => {
                self.network.tell(self.now, seat.index(), Input::Command(Command::Send(bytes)));
            }
        }
    }
}
