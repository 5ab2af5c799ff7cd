//! Dials one target until it answers, and again whenever that connection closes.

use std::time::Duration;

use facedown_core::link::seating::Purpose;
use facedown_core::link::{TableId, address};
use facedown_core::timing::Backoff;
use facedown_protocol::PlayerKey;

use super::Target;
use crate::link::interface::Actions;
use crate::link::{Action, ConnectionId, DialId, StreamId, Surroundings};
use crate::wire::Hello;

const SHORTEST_PAUSE: Duration = Duration::from_millis(150);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);

pub(super) struct Seeker {
    peer: PlayerKey,
    target: Target,
    /// The table to which a host recalls its guest.
    recall: Option<TableId>,
    backoff: Backoff,
    state: State,
    /// How the last dial ended.
    outcome: String,
    has_failed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Pausing { until: Duration },
    Dialling(DialId),
    Connected { connection: ConnectionId, recall: Option<StreamId> },
}

impl Seeker {
    pub(super) fn new(
        start_at: Duration,
        (peer, target): (PlayerKey, Target),
        recall: Option<TableId>,
        seed: u64,
    ) -> Seeker {
        let backoff = Backoff::uneven(SHORTEST_PAUSE, LONGEST_PAUSE, seed);
        let state = State::Pausing { until: start_at };
        Seeker {
            peer,
            target,
            recall,
            backoff,
            state,
            outcome: "no answer".into(),
            has_failed: false,
        }
    }

    pub(super) fn awaits(&self, dial: DialId) -> bool {
        self.state == State::Dialling(dial)
    }

    /// Whether the last dial that ended did so in failure.
    pub(super) fn has_failed(&self) -> bool {
        self.has_failed
    }

    pub(super) fn is_awaiting_quic(&self) -> bool {
        matches!(self.state, State::Dialling(_))
            && matches!(&self.target, Target::Direct(address) if address::is_quic(address))
    }

    pub(super) fn handle_outcome(
        &mut self,
        now: Duration,
        outcome: Result<ConnectionId, String>,
        actions: &mut Actions,
    ) {
        self.has_failed = outcome.is_err();
        (self.state, self.outcome) = match outcome {
            Ok(connection) => {
                let hello = self.recall.map(|table| Hello::Visit(table, Purpose::Recall));
                let recall = hello.map(|hello| actions.greet(connection, hello));
                let outcome = "their node answers, but this match is not open on it";
                (State::Connected { connection, recall }, outcome.into())
            }
            Err(cause) => (State::Pausing { until: now + self.backoff.pause() }, cause),
        };
    }

    pub(super) fn advance(
        &mut self,
        now: Duration,
        surroundings: &Surroundings,
        actions: &mut Actions,
    ) {
        match self.state {
            State::Pausing { until } if until <= now => {
                self.state = State::Dialling(actions.dial(self.peer, self.target.clone()));
            }
            State::Connected { connection, .. } if !surroundings.is_open(connection) => {
                self.stop(actions);
                self.state = State::Pausing { until: now + self.backoff.pause() };
            }
            _ => {}
        }
    }

    pub(super) fn stop(&self, actions: &mut Actions) {
        match self.state {
            State::Dialling(dial) => actions.push(Action::CancelDial(dial)),
            State::Connected { recall: Some(stream), .. } => actions.push(Action::Drop(stream)),
            _ => {}
        }
    }

    pub(super) fn wake_at(&self) -> Option<Duration> {
        match self.state {
            State::Pausing { until } => Some(until),
            _ => None,
        }
    }

    pub(super) fn report(&self) -> String {
        format!("{}: {}", self.target, self.outcome)
    }
}
