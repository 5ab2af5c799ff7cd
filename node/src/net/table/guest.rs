//! The side of a guest or a spectator, which opens the stream and so chooses its path.

use std::{collections::HashMap, time::Duration};

use futures::future::BoxFuture;
use libp2p::{Stream, swarm::ConnectionId};
use tokio::time::{Instant, sleep_until, timeout};

use super::{Duty, Table, dialer::Aim, host::KNOCK_WAIT};
use crate::net::{
    Event, Path, Refusal,
    pace::when,
    route::Role,
    swarm::{Connection, transport::HANDSHAKE},
    wire::{self, Hello, Purpose, Reply},
};

/// How long a connection is left alone after a hello or a stream on it has failed.
const REST: Duration = Duration::from_secs(1);
/// How long a hello has before a newer connection is tried instead, in case its own has died.
const HEAD_START: Duration = Duration::from_secs(1);

/// A hello that awaits its reply.
struct Greeting {
    connection: Connection,
    since: Instant,
    reply: BoxFuture<'static, Option<(Reply, Stream)>>,
}

struct Guest<'a> {
    table: &'a mut Table,
    name: String,
    greeting: Option<Greeting>,
    resting: HashMap<ConnectionId, Instant>,
    /// Whether the host knew this node when the present line's circuit was made, and so is punching it.
    was_known: bool,
    is_known: bool,
    /// Whether the host is deciding, which stops the clock on reaching them.
    has_knocked: bool,
}

pub(crate) async fn run(table: &mut Table, name: String) {
    let is_known = table.route.seated;
    let ways = table.targets().len();
    let whom = table.whom();
    table
        .progress(&format!(
            "Dialling {whom} at {ways} {}",
            if ways == 1 { "address" } else { "addresses" }
        ))
        .await;
    let mut guest = Guest {
        table,
        name,
        greeting: None,
        resting: HashMap::new(),
        was_known: is_known,
        is_known,
        has_knocked: false,
    };
    loop {
        let review_at = guest.review();
        tokio::select! {
            wake = guest.table.wait() => match guest.table.handle(wake).await {
                Some(Duty::Visitor(visitor)) if visitor.purpose == Purpose::Recall => guest.recalled(visitor.connection),
                Some(Duty::Close) => return guest.table.hang_up(async {}).await,
                _ => {}
            },
            reply = when(guest.greeting.as_mut().map(|greeting| &mut greeting.reply)) => {
                if let Err(refusal) = guest.on_reply(reply).await {
                    return guest.table.emit(Event::Refused(refusal)).await;
                }
            }
            () = when(review_at.map(sleep_until)) => {}
        }
    }
}

impl Guest<'_> {
    /// Dials and greets as the present path calls for. Returns when to look again, if time alone matters.
    fn review(&mut self) -> Option<Instant> {
        let path = self.table.line.as_ref().map(|line| line.connection.path);
        self.table.pursue(match path {
            None => Aim::Host,
            Some(Path::Relayed) if self.table.route.role == Role::Guest => {
                Aim::Direct { at_once: !self.was_known }
            }
            Some(_) => Aim::Nothing,
        });
        if path == Some(Path::Direct) {
            return None;
        }
        let now = Instant::now();
        self.resting.retain(|_, until| *until > now);
        let best = {
            let view = self.table.view.borrow();
            let better = view
                .connections_to(self.table.peer()?)
                .filter(|connection| path.is_none() || connection.path == Path::Direct);
            let untried = better.filter(|connection| {
                !self.resting.contains_key(&connection.id)
                    && self
                        .greeting
                        .as_ref()
                        .is_none_or(|greeting| connection.since > greeting.since)
            });
            untried
                .max_by_key(|connection| (connection.path == Path::Direct, connection.since))
                .cloned()
        };
        match (best, self.greeting.as_ref().map(|greeting| greeting.since + HEAD_START)) {
            (Some(_), Some(due)) if due > now => return Some(due),
            (Some(connection), _) => self.greet(connection),
            (None, _) => {}
        }
        self.resting.values().min().copied()
    }

    /// The host has no stream, so the one that this node may think it has is dead.
    fn recalled(&mut self, connection: Connection) {
        let in_use = self
            .table
            .line
            .iter()
            .map(|line| &line.connection)
            .chain(self.greeting.iter().map(|greeting| &greeting.connection));
        if self.table.peer() == Some(connection.peer)
            && in_use.map(|used| used.id).all(|id| id != connection.id)
        {
            self.table.lose_line();
            self.greet(connection);
        }
    }

    fn greet(&mut self, connection: Connection) {
        let route = &self.table.route;
        let purpose = match (route.role, route.secret) {
            (Role::Spectator, Some(secret)) => {
                Purpose::Watch { secret: secret.0, offset: self.table.received }
            }
            (_, Some(secret)) => Purpose::Play(secret.0),
            (_, None) => Purpose::Ask { name: self.name.clone() },
        };
        let (hub, hello, id) =
            (self.table.lease.hub.clone(), Hello::Visit(route.table, purpose), connection.id);
        if route.role == Role::Spectator {
            // Its offset must not move on while the hello is on its way.
            self.table.lose_line();
        }
        let reply = Box::pin(async move {
            reply_on(timeout(HANDSHAKE, hub.greet(id, &hello)).await.ok()??, HANDSHAKE).await
        });
        self.resting.insert(id, Instant::now() + REST);
        self.greeting = Some(Greeting { connection, since: Instant::now(), reply });
    }

    async fn on_reply(&mut self, reply: Option<(Reply, Stream)>) -> Result<(), Refusal> {
        let (Some(Greeting { connection, since, .. }), Some(host)) =
            (self.greeting.take(), self.table.route.peer)
        else {
            return Ok(());
        };
        match reply {
            Some((Reply::Welcome, stream)) => {
                (self.was_known, self.is_known) = (self.is_known, true);
                self.has_knocked = false;
                self.table.take_line(host.0, connection, stream, None).await;
            }
            Some((Reply::Wait, stream)) => {
                self.greeting = Some(Greeting {
                    connection,
                    since,
                    reply: Box::pin(reply_on(stream, KNOCK_WAIT + HANDSHAKE)),
                });
                self.table.stop_missing_peer();
                self.has_knocked = true;
                self.table.progress("Waiting for the host to let you sit down").await;
            }
            Some((Reply::Refused(refusal), _)) => return Err(refusal),
            Some((Reply::NoTable | Reply::Tables(_), _)) | None => {
                self.resting.insert(connection.id, Instant::now() + REST);
                if std::mem::take(&mut self.has_knocked) {
                    self.table.start_missing_peer();
                }
            }
        }
        Ok(())
    }
}

async fn reply_on(mut stream: Stream, patience: Duration) -> Option<(Reply, Stream)> {
    let reply = timeout(patience, wire::read(&mut stream, wire::MAX_REPLY, Reply::decode))
        .await
        .ok()?
        .ok()?;
    Some((reply, stream))
}
