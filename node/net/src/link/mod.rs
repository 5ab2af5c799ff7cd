//! One link's seating, dialling and redialling, with no socket, task or clock of its own.

mod dialer;
mod guest;
mod host;
mod interface;
mod keeper;
mod spectators;
#[cfg(test)]
mod tests;

use std::time::Duration;

use facedown_core::link::seating::Purpose;
use facedown_core::link::{Event, Role, Route};
use facedown_protocol::PlayerKey;

use self::dialer::Aim;
pub use self::dialer::Target;
use self::guest::Guest;
use self::host::Host;
#[cfg(test)]
pub(crate) use self::interface::Actions;
pub use self::interface::{
    Action, ConnectionId, DialId, Input, PeerConnection, StreamId, Surroundings, Trust,
};
use self::keeper::StreamKeeper;

/// How long a dial or a handshake may take.
pub(crate) const HANDSHAKE: Duration = Duration::from_secs(10);
/// How long closing waits for the last messages to arrive.
const FAREWELL: Duration = Duration::from_secs(5);

/// One end of a link. Time is how long since any fixed moment. After each input, bring the
/// transport in line with [`LinkDriver::trusted`], and then drain [`LinkDriver::poll_action`].
pub struct LinkDriver {
    keeper: StreamKeeper,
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
        let mut keeper = StreamKeeper::new(now, (key, route), surroundings, seed);
        let side = match keeper.route.role {
            Role::Host => Side::Host(Host::new(label)),
            Role::Guest | Role::Spectator => Side::Guest(Guest::new(&mut keeper, label)),
        };
        let mut driver = LinkDriver { keeper, side, close_by: None, has_ended: false };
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
        } else if let Some(input) = self.keeper.handle(now, input) {
            match &mut self.side {
                Side::Host(host) => host.handle(now, &mut self.keeper, input),
                Side::Guest(guest) => {
                    if let Err(refusal) = guest.handle(now, &mut self.keeper, input) {
                        self.keeper.actions.tell(Event::Refused(refusal));
                        return self.has_ended = true;
                    }
                }
            }
        }
        self.advance(now);
    }

    /// Takes a hello that names this table, and numbers its stream.
    pub fn handle_hello(
        &mut self,
        now: Duration,
        from: PeerConnection,
        purpose: Purpose,
    ) -> StreamId {
        let keeper = &mut self.keeper;
        let stream = keeper.actions.new_stream();
        match &mut self.side {
            _ if self.has_ended || self.close_by.is_some() => {
                keeper.actions.push(Action::Drop(stream))
            }
            Side::Host(host) => host.receive(now, keeper, (stream, from), purpose),
            Side::Guest(guest) => guest.receive(now, keeper, (stream, from), &purpose),
        }
        self.handle(now, Input::Timeout);
        stream
    }

    /// The next thing to do.
    pub fn poll_action(&mut self) -> Option<Action> {
        self.keeper.actions.pop()
    }

    /// When it wants an [`Input::Timeout`], if no other input comes first.
    pub fn wake_at(&self) -> Option<Duration> {
        let side = match (&self.side, self.close_by) {
            (Side::Host(host), None) => earliest([host.wake_at(), self.keeper.wake_at()]),
            (Side::Guest(guest), None) => earliest([guest.wake_at(), self.keeper.wake_at()]),
            (Side::Host(host), Some(_)) => host.spectators.wake_at(),
            (Side::Guest(_), Some(_)) => None,
        };
        earliest([side, self.close_by, self.keeper.abandons_at()]).filter(|_| !self.has_ended)
    }

    /// Everyone who is more than a stranger to this link.
    pub fn trusted(&self) -> Vec<(PlayerKey, Trust)> {
        // A spectator takes no part in punching, so its host is merely admitted.
        let is_watching = self.keeper.route.role == Role::Spectator;
        let trust = if is_watching { Trust::Admitted } else { Trust::Opponent };
        // A witness is only ever dialled, as a relay is.
        let peer = self.keeper.peer.filter(|_| !self.keeper.route.is_to_witness);
        let mut trusted: Vec<_> = peer.map(|key| (key, trust)).into_iter().collect();
        if let Side::Host(host) = &self.side {
            trusted.extend(host.visitors().map(|key| (key, Trust::Admitted)));
        }
        trusted
    }

    /// What to show the local network, while the seat is free.
    pub fn listing(&self) -> Option<&str> {
        let Route { lan, seated, is_tournament, .. } = self.keeper.route;
        match &self.side {
            Side::Host(host) if lan && !seated && !is_tournament => Some(&host.label),
            _ => None,
        }
    }

    /// Whether it has closed or been refused. Its last actions are still to be carried out.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    fn close(&mut self, now: Duration) {
        self.close_by.get_or_insert(now + FAREWELL);
        self.keeper.pursue(now, Aim::Nothing);
        self.keeper.finish_stream();
        if let Side::Host(host) = &mut self.side {
            host.spectators.finish();
        }
    }

    /// Does whatever is due.
    fn advance(&mut self, now: Duration) {
        let keeper = &mut self.keeper;
        keeper.abandon_dead_stream(now);
        let Some(close_by) = self.close_by else {
            keeper.report_absence(now);
            match &mut self.side {
                Side::Host(host) => host.advance(now, keeper),
                Side::Guest(guest) => guest.advance(now, keeper),
            }
            return keeper.dial_what_is_due(now);
        };
        let mut is_read = keeper.connection().is_none();
        if let Side::Host(host) = &mut self.side {
            host.spectators.advance(now, &mut keeper.actions);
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
