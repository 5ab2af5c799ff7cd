//! Answers the streams that players open to a witness.

use std::collections::HashMap;
use std::sync::Arc;

use facedown_core::link::Refusal;
use facedown_core::link::calls::{Caller, Switchboard};
use facedown_core::link::seating::Purpose;
use facedown_core::witness::Limits;
use facedown_protocol::PlayerKey;
use libp2p::Stream;
use libp2p::swarm::ConnectionId;
use tokio::sync::Semaphore;

use crate::calls::carry;
use crate::link::HANDSHAKE;
use crate::p2p::swarm::door::turn_away;
use crate::system::time::timeout;
use crate::wire::{self, Hello, Reply};

const CALLS_EACH_CONNECTION: usize = 4;

/// What makes a relay a witness too.
#[derive(Clone)]
pub struct Reception {
    pub limits: Arc<Limits>,
    pub switchboard: Switchboard,
}

pub(super) struct Calls {
    reception: Reception,
    connections: HashMap<ConnectionId, (PlayerKey, Arc<Semaphore>)>,
}

impl Calls {
    pub(super) fn new(reception: Reception) -> Calls {
        Calls { reception, connections: HashMap::new() }
    }

    pub(super) fn connect(&mut self, id: ConnectionId, key: Option<PlayerKey>) {
        let room = Arc::new(Semaphore::new(CALLS_EACH_CONNECTION));
        self.connections.extend(key.map(|key| (id, (key, room))));
    }

    pub(super) fn disconnect(&mut self, id: ConnectionId) {
        self.connections.remove(&id);
    }

    pub(super) fn answer(&mut self, id: ConnectionId, stream: Stream) {
        let Some((key, room)) = self.connections.get(&id).cloned() else { return };
        let (Ok(place), reception) = (room.try_acquire_owned(), self.reception.clone()) else {
            return;
        };
        tokio::spawn(async move {
            reception.answer(key, stream).await;
            drop(place);
        });
    }
}

impl Reception {
    async fn answer(&self, key: PlayerKey, mut stream: Stream) {
        let hello = timeout(HANDSHAKE, wire::read(&mut stream, wire::MAX_HELLO, Hello::decode));
        let reply = match hello.await {
            Ok(Ok(Hello::Visit(table, Purpose::Play(secret)))) if self.limits.admits(key) => {
                return carry(&self.switchboard, Caller { key, table, secret }, stream).await;
            }
            Ok(Ok(Hello::Visit(_, Purpose::Play(_)))) => Reply::Refused(Refusal::Declined),
            Ok(Ok(Hello::OtherVersion)) => Reply::Refused(Refusal::HostIsOlder),
            Ok(Ok(_)) => Reply::NoTable,
            _ => return,
        };
        turn_away(stream, reply).await;
    }
}
