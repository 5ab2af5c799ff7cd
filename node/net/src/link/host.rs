//! The host's side: it carries out the seating's rulings, and recalls a guest who is missing.

use std::collections::BTreeMap;
use std::time::Duration;

use facedown_core::link::seating::{Attendance, Purpose, Ruling, Seating, Visitor};
use facedown_core::link::{Command, Event, Refusal};
use facedown_protocol::PlayerKey;

use super::dialer::Aim;
use super::keeper::StreamKeeper;
use super::spectators::Spectators;
use super::{Action, HANDSHAKE, Input, PeerConnection, StreamId, earliest};
use crate::wire::Reply;

/// A visitor's stream, and the connection that it is on.
type Incoming = (StreamId, PeerConnection);

pub(super) struct Host {
    pub(super) label: String,
    pub(super) spectators: Spectators,
    seating: Seating<Incoming>,
    /// Refused streams, which are held until the refusal has been read.
    farewells: BTreeMap<StreamId, Farewell>,
}

struct Farewell {
    until: Duration,
    /// Someone who has waited for the answer is not shown out before it arrives.
    waited: Option<PlayerKey>,
}

impl Host {
    pub(super) fn new(label: String) -> Host {
        let (spectators, seating, farewells) = Default::default();
        Host { label, spectators, seating, farewells }
    }

    pub(super) fn receive(
        &mut self,
        now: Duration,
        keeper: &mut StreamKeeper,
        stream: Incoming,
        purpose: Purpose,
    ) {
        let visitor = Visitor { key: stream.1.key, is_local: stream.1.is_local, stream };
        let table = (&keeper.route, self.attendance(keeper));
        let ruling = self.seating.receive(now, table, visitor, purpose);
        self.carry_out(now, keeper, ruling, false);
    }

    pub(super) fn handle(&mut self, now: Duration, keeper: &mut StreamKeeper, input: Input) {
        match input {
            Input::Command(Command::Answer { peer, admit }) => {
                let table = (&keeper.route, self.attendance(keeper));
                if let Some(ruling) = self.seating.answer(table, PlayerKey::from_bytes(peer), admit)
                {
                    self.carry_out(now, keeper, ruling, true);
                }
            }
            Input::Command(Command::Publish(bytes)) if keeper.route.watch_secret.is_some() => {
                self.spectators.publish(&bytes);
            }
            Input::Written(stream) => self.spectators.handle_written(now, stream),
            Input::Ended(stream)
                if self.spectators.remove(stream) || self.farewells.remove(&stream).is_some() =>
            {
                keeper.actions.push(Action::Drop(stream));
            }
            _ => {}
        }
    }

    pub(super) fn advance(&mut self, now: Duration, keeper: &mut StreamKeeper) {
        while let Some((visitor, refusal)) = self.seating.poll_dismissal(now, &keeper.route) {
            if refusal == Refusal::Declined {
                keeper.actions.tell(Event::KnockLapsed(visitor.key));
            }
            self.carry_out(now, keeper, Ruling::Refuse(visitor, refusal), true);
        }
        for (stream, _) in self.farewells.extract_if(.., |_, farewell| farewell.until <= now) {
            keeper.actions.push(Action::Drop(stream));
        }
        self.spectators.advance(now, &mut keeper.actions);
        let is_missing_guest = keeper.route.seated && keeper.connection().is_none();
        let aim = if is_missing_guest { Aim::Guest(keeper.route.table) } else { Aim::Nothing };
        keeper.pursue(now, aim);
    }

    pub(super) fn wake_at(&self) -> Option<Duration> {
        let farewell = self.farewells.values().map(|farewell| farewell.until).min();
        earliest([farewell, self.seating.wake_at(), self.spectators.wake_at()])
    }

    /// Those who may stay connected although they have no seat.
    pub(super) fn visitors(&self) -> impl Iterator<Item = PlayerKey> {
        let dismissed = self.farewells.values().filter_map(|farewell| farewell.waited);
        self.spectators.keys().chain(self.seating.waiting()).chain(dismissed)
    }

    fn attendance(&self, keeper: &StreamKeeper) -> Attendance {
        Attendance {
            guest: keeper.peer,
            is_guest_present: keeper.connection().is_some(),
            spectators: self.spectators.count(),
        }
    }

    fn carry_out(
        &mut self,
        now: Duration,
        keeper: &mut StreamKeeper,
        ruling: Ruling<Incoming>,
        has_waited: bool,
    ) {
        let actions = &mut keeper.actions;
        match ruling {
            Ruling::Seat(Visitor { stream: (stream, connection), .. }) => {
                keeper.take_stream(now, stream, connection);
            }
            Ruling::Watch(Visitor { key, stream: (stream, _), .. }, offset) => {
                self.spectators.admit(now, (stream, key), offset, actions);
            }
            Ruling::Ask(Visitor { key, stream: (stream, _), .. }, name) => {
                actions.push(Action::Reply(stream, Reply::Wait));
                actions.tell(Event::Knock { peer: key, name });
            }
            Ruling::KeepWaiting(Visitor { stream: (stream, _), .. }, (replaced, _)) => {
                actions.push(Action::Reply(stream, Reply::Wait));
                actions.push(Action::Drop(replaced));
            }
            Ruling::Refuse(Visitor { key, stream: (stream, _), .. }, refusal) => {
                actions.push(Action::Reply(stream, Reply::Refused(refusal)));
                actions.push(Action::Finish(stream));
                let farewell =
                    Farewell { until: now + HANDSHAKE, waited: has_waited.then_some(key) };
                self.farewells.insert(stream, farewell);
            }
            Ruling::Ignore(Visitor { stream: (stream, _), .. }) => {
                actions.push(Action::Drop(stream))
            }
        }
    }
}
