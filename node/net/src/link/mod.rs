//! One link's seating, dialling and redialling, with no socket, task or clock of its own.

mod common;
mod dialer;
mod guest;
mod host;
mod interface;
mod spectators;
#[cfg(test)]
mod tests;

use std::time::Duration;

use facedown_core::link::seating::Purpose;
use facedown_core::link::{Event, Role, Route};
use facedown_protocol::PlayerKey;

use self::common::Common;
use self::dialer::Aim;
pub use self::dialer::Target;
use self::guest::Guest;
use self::host::Host;
pub use self::interface::{
    Action, Connection, ConnectionId, DialId, Input, StreamId, Surroundings, Trust,
};

/// How long a dial or a handshake may take.
pub(crate) const HANDSHAKE: Duration = Duration::from_secs(10);
/// How long closing waits for the last messages to arrive.
const FAREWELL: Duration = Duration::from_secs(5);

/// One end of a link. Time is how long since any fixed moment. After each input, bring the
/// transport in line with [`LinkDriver::trusted`], and then drain [`LinkDriver::poll_action`].
pub struct LinkDriver {
    common: Common,
    side: Side,
    /// When to stop waiting for the other side, once this one is closing.
    close_by: Option<Duration>,
    has_ended: bool,
}

enum Side {
    Host(Host),
    /// A guest or a spectator.
    Guest(Guest),
}

impl LinkDriver {
    /// The link of the holder of `key`. `label` is a host's description of its table, or the name
    /// under which a guest asks for a seat. `seed` keeps its pauses out of step with others'.
    pub fn new(
        now: Duration,
        (key, route): (PlayerKey, Route),
        label: String,
        surroundings: Surroundings,
        seed: u64,
    ) -> LinkDriver {
        let mut common = Common::new(now, (key, route), surroundings, seed);
        let side = match common.route.role {
            Role::Host => Side::Host(Host::new(label)),
            Role::Guest | Role::Spectator => Side::Guest(Guest::new(&mut common, label)),
        };
        let mut driver = LinkDriver { common, side, close_by: None, has_ended: false };
        driver.advance(now);
        driver
    }

    /// Takes an input.
    pub fn handle(&mut self, now: Duration, input: Input) {
        if self.has_ended {
            return;
        }
        if matches!(input, Input::Close) {
            self.close(now);
        } else if self.close_by.is_some() && matches!(input, Input::Frame(..) | Input::Reply(..)) {
            // The match has stopped listening.
        } else if let Some(input) = self.common.handle(now, input) {
            match &mut self.side {
                Side::Host(host) => host.handle(now, &mut self.common, input),
                Side::Guest(guest) => {
                    if let Err(refusal) = guest.handle(now, &mut self.common, input) {
                        self.common.actions.tell(Event::Refused(refusal));
                        return self.has_ended = true;
                    }
                }
            }
        }
        self.advance(now);
    }

    /// Takes a hello that names this table, and numbers its stream.
    pub fn handle_hello(&mut self, now: Duration, from: Connection, purpose: Purpose) -> StreamId {
        let common = &mut self.common;
        let stream = common.actions.new_stream();
        match &mut self.side {
            _ if self.has_ended || self.close_by.is_some() => {
                common.actions.push(Action::Drop(stream))
            }
            Side::Host(host) => host.receive(now, common, (stream, from), purpose),
            Side::Guest(guest) => guest.receive(now, common, (stream, from), &purpose),
        }
        self.handle(now, Input::Timeout);
        stream
    }

    /// The next thing to do.
    pub fn poll_action(&mut self) -> Option<Action> {
        self.common.actions.pop()
    }

    /// When it wants an [`Input::Timeout`], if no other input comes first.
    pub fn wake_at(&self) -> Option<Duration> {
        let side = match (&self.side, self.close_by) {
            (Side::Host(host), None) => earliest([host.wake_at(), self.common.wake_at()]),
            (Side::Guest(guest), None) => earliest([guest.wake_at(), self.common.wake_at()]),
            (Side::Host(host), Some(_)) => host.spectators.wake_at(),
            (Side::Guest(_), Some(_)) => None,
        };
        earliest([side, self.close_by, self.common.abandons_at()]).filter(|_| !self.has_ended)
    }

    /// Everyone who is more than a stranger to this link.
    pub fn trusted(&self) -> Vec<(PlayerKey, Trust)> {
        // A spectator takes no part in punching, so its host is no more than a visitor to it.
        let is_watching = self.common.route.role == Role::Spectator;
        let trust = if is_watching { Trust::Visitor } else { Trust::Opponent };
        let mut trusted: Vec<_> = self.common.peer.map(|key| (key, trust)).into_iter().collect();
        if let Side::Host(host) = &self.side {
            trusted.extend(host.visitors().map(|key| (key, Trust::Visitor)));
        }
        trusted
    }

    /// What to show the local network, while the seat is free.
    pub fn listing(&self) -> Option<&str> {
        let Route { lan, seated, .. } = self.common.route;
        match &self.side {
            Side::Host(host) if lan && !seated => Some(&host.label),
            _ => None,
        }
    }

    /// Whether it has closed or been refused. Its last actions are still to be carried out.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    fn close(&mut self, now: Duration) {
        self.close_by.get_or_insert(now + FAREWELL);
        self.common.pursue(now, Aim::Nothing);
        self.common.finish_stream();
        if let Side::Host(host) = &mut self.side {
            host.spectators.finish();
        }
    }

    /// Does whatever is due.
    fn advance(&mut self, now: Duration) {
        let common = &mut self.common;
        common.abandon_dead_stream(now);
        let Some(close_by) = self.close_by else {
            common.report_absence(now);
            match &mut self.side {
                Side::Host(host) => host.advance(now, common),
                Side::Guest(guest) => guest.advance(now, common),
            }
            return common.dial_what_is_due(now);
        };
        let mut is_read = common.connection().is_none();
        if let Side::Host(host) = &mut self.side {
            host.spectators.advance(now, &mut common.actions);
            is_read &= host.spectators.count() == 0;
        }
        self.has_ended = is_read || close_by <= now;
    }
}

fn earliest(times: impl IntoIterator<Item = Option<Duration>>) -> Option<Duration> {
    times.into_iter().flatten().min()
}

/// Clears a timer that has run out, and says whether it had.
fn take_due(timer: &mut Option<Duration>, now: Duration) -> bool {
    timer.take_if(|at| *at <= now).is_some()
}
