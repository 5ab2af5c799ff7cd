//! The side of a guest or a spectator, which opens the stream and so chooses its path.

use std::collections::BTreeMap;
use std::time::Duration;

use facedown_core::link::seating::{KNOCK_WAIT, Purpose};
use facedown_core::link::{Event, Miss, Path, Refusal, Role};

use super::dialer::Aim;
use super::keeper::StreamKeeper;
use super::{Action, ConnectionId, HANDSHAKE, Input, PeerConnection, StreamId, earliest};
use crate::wire::{Hello, Reply};

/// How long a connection is left alone after a hello or a stream on it has failed.
const REST: Duration = Duration::from_secs(1);
const REST_AFTER_REFUSAL: Duration = Duration::from_secs(5);
/// How long a hello has before a newer connection is tried instead, in case its own has died.
const HEAD_START: Duration = Duration::from_secs(1);

/// A hello that awaits its reply.
struct Greeting {
    stream: StreamId,
    connection: PeerConnection,
    /// The newest connection that there was to choose from.
    newest: ConnectionId,
    since: Duration,
    fails_at: Duration,
}

pub(super) struct Guest {
    name: String,
    greeting: Option<Greeting>,
    resting: BTreeMap<ConnectionId, Duration>,
    /// When to look for a better connection again, if time alone matters.
    review_at: Option<Duration>,
    /// Whether the host knew this node when the present stream's circuit was made, and so is punching it.
    was_known: bool,
    is_known: bool,
    /// Whether the host is deciding, which stops the clock on reaching them.
    has_knocked: bool,
}

impl Guest {
    pub(super) fn new(keeper: &mut StreamKeeper, name: String) -> Guest {
        let (whom, ways) = (keeper.whom(), keeper.targets().len());
        let noun = if ways == 1 { "address" } else { "addresses" };
        keeper.actions.progress(format!("Dialling {whom} at {ways} {noun}"));
        Guest {
            name,
            greeting: None,
            resting: BTreeMap::new(),
            review_at: None,
            was_known: keeper.route.seated,
            is_known: keeper.route.seated,
            has_knocked: false,
        }
    }

    /// A recall says that the host has no stream, so the one that this node may think it has is dead.
    pub(super) fn receive(
        &mut self,
        now: Duration,
        keeper: &mut StreamKeeper,
        (stream, from): (StreamId, PeerConnection),
        purpose: &Purpose,
    ) {
        keeper.actions.push(Action::Drop(stream));
        let greeted = self.greeting.as_ref().map(|greeting| greeting.connection);
        let is_in_use =
            [keeper.connection(), greeted].iter().flatten().any(|used| used.id == from.id);
        if *purpose == Purpose::Recall && keeper.peer == Some(from.key) && !is_in_use {
            keeper.lose_stream(now);
            self.greet(now, keeper, from);
        }
    }

    pub(super) fn handle(
        &mut self,
        now: Duration,
        keeper: &mut StreamKeeper,
        input: Input,
    ) -> Result<(), Refusal> {
        let Some(greeting) = &mut self.greeting else { return Ok(()) };
        match input {
            Input::Written(stream) if stream == greeting.stream => {
                greeting.fails_at = greeting.fails_at.max(now + HANDSHAKE);
            }
            Input::Reply(stream, reply) if stream == greeting.stream => match reply {
                Reply::Welcome => {
                    keeper.take_stream(now, stream, greeting.connection);
                    (self.greeting, self.has_knocked) = (None, false);
                    (self.was_known, self.is_known) = (self.is_known, true);
                }
                Reply::Wait => {
                    greeting.fails_at = now + KNOCK_WAIT + HANDSHAKE;
                    self.has_knocked = true;
                    keeper.stop_missing_peer();
                    keeper.actions.progress("Waiting for the host to let you sit down");
                }
                // A host who is losing may say anything, so a seated guest keeps trying.
                Reply::Refused(refusal) if keeper.route.seated => {
                    let connection = greeting.connection.id;
                    self.give_up_greeting(now, keeper);
                    self.resting.insert(connection, now + REST_AFTER_REFUSAL);
                    keeper.actions.tell(Event::Refused(refusal));
                }
                Reply::Refused(refusal) => return Err(refusal),
                Reply::NoTable | Reply::Tables(_) => {
                    self.give_up_greeting(now, keeper);
                    keeper.report_miss(Miss::NoTable);
                }
            },
            Input::Ended(stream) if stream == greeting.stream => self.give_up_greeting(now, keeper),
            _ => {}
        }
        Ok(())
    }

    /// Dials and greets as the present path calls for.
    pub(super) fn advance(&mut self, now: Duration, keeper: &mut StreamKeeper) {
        if self.greeting.as_ref().is_some_and(|greeting| greeting.fails_at <= now) {
            self.give_up_greeting(now, keeper);
        }
        let path = keeper.connection().map(|connection| connection.path);
        let aim = match path {
            None => Aim::Host,
            Some(Path::Relayed)
                if keeper.route.role == Role::Guest && !keeper.surroundings.is_browser =>
            {
                Aim::Direct { at_once: !self.was_known }
            }
            Some(_) => Aim::Nothing,
        };
        keeper.pursue(now, aim);
        self.resting.retain(|_, until| *until > now);
        let head_start = self.greeting.as_ref().map(|greeting| greeting.since + HEAD_START);
        match (self.better_connection(keeper), head_start) {
            (Some(_), Some(due)) if due > now => return self.review_at = Some(due),
            (Some(connection), _) => self.greet(now, keeper, connection),
            (None, _) => {}
        }
        self.review_at = self.resting.values().min().copied();
    }

    pub(super) fn wake_at(&self) -> Option<Duration> {
        earliest([self.review_at, self.greeting.as_ref().map(|greeting| greeting.fails_at)])
    }

    /// The best connection that beats the one in use and has not just been tried.
    fn better_connection(&self, keeper: &StreamKeeper) -> Option<PeerConnection> {
        let is_better = |connection: &&PeerConnection| match keeper.connection() {
            None => true,
            Some(used) => used.path == Path::Relayed && connection.path == Path::Direct,
        };
        let is_untried = |connection: &&PeerConnection| {
            !self.resting.contains_key(&connection.id)
                && self.greeting.as_ref().is_none_or(|greeting| connection.id > greeting.newest)
        };
        let fit =
            keeper.surroundings.connections_to(keeper.peer?).filter(is_better).filter(is_untried);
        fit.max_by_key(|connection| (connection.path == Path::Direct, connection.id)).copied()
    }

    fn greet(&mut self, now: Duration, keeper: &mut StreamKeeper, connection: PeerConnection) {
        let purpose = match (keeper.route.role, keeper.route.secret) {
            (Role::Spectator, Some(secret)) => {
                // Its offset must not move on while the hello is on its way.
                keeper.lose_stream(now);
                Purpose::Watch { secret: secret.0, offset: keeper.received }
            }
            (_, Some(secret)) => Purpose::Play(secret.0),
            (_, None) => Purpose::Ask { name: self.name.clone() },
        };
        let stream = keeper.actions.greet(connection.id, Hello::Visit(keeper.route.table, purpose));
        let known = keeper.surroundings.connections.iter().map(|known| known.id);
        let newest = known.fold(connection.id, Ord::max);
        let greeting =
            Greeting { stream, connection, newest, since: now, fails_at: now + HANDSHAKE };
        if let Some(earlier) = self.greeting.replace(greeting) {
            keeper.actions.push(Action::Drop(earlier.stream));
        }
        self.resting.insert(connection.id, now + REST);
    }

    fn give_up_greeting(&mut self, now: Duration, keeper: &mut StreamKeeper) {
        let Some(Greeting { stream, connection, .. }) = self.greeting.take() else { return };
        keeper.actions.push(Action::Drop(stream));
        self.resting.insert(connection.id, now + REST);
        if std::mem::take(&mut self.has_knocked) {
            keeper.start_missing_peer(now);
        }
    }
}
