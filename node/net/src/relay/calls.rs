//! Carries the streams of a witness's players to and from its office.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use facedown_core::link::Refusal;
use facedown_core::link::seating::Purpose;
use facedown_core::link::witness::Docket;
use facedown_core::witness::{Call, Limits};
use facedown_protocol::PlayerKey;
use futures::AsyncReadExt;
use libp2p::Stream;
use libp2p::swarm::ConnectionId;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};

use crate::link::HANDSHAKE;
use crate::p2p::swarm::door::turn_away;
use crate::system::time::timeout;
use crate::wire::{self, Frame, Hello, Reply};

const CALLS_EACH_CONNECTION: usize = 4;
/// A player's node speaks every few seconds, so a stream that is silent for this long is dead.
const SILENCE: Duration = Duration::from_secs(60);
/// Bytes that may wait for a player who does not read. They then catch up on a new stream.
const MAX_UNSENT: usize = 4 << 20;
/// What a queued message costs besides its bytes.
const MESSAGE_COST: usize = 64;

/// What the network tells a witness's office.
pub enum CallEvent {
    /// A player has opened a stream, which lasts until its handset is dropped.
    Opened(Call, PlayerKey, Docket, Handset),
    /// The next of the stream's messages is not read until this has been dropped.
    Message(Call, Vec<u8>, OwnedSemaphorePermit),
    Ended(Call),
}

/// The office's end of one stream.
pub struct Handset {
    unsent: mpsc::UnboundedSender<(Vec<u8>, OwnedSemaphorePermit)>,
    room: Arc<Semaphore>,
}

impl Handset {
    /// Queues a message, and says whether there was room.
    pub fn send(&self, message: Vec<u8>) -> bool {
        let room = self.room.clone().try_acquire_many_owned((message.len() + MESSAGE_COST) as u32);
        room.is_ok_and(|room| self.unsent.send((message, room)).is_ok())
    }
}

/// What makes a relay a witness too.
#[derive(Clone)]
pub struct Switchboard {
    pub limits: Arc<Limits>,
    /// It must not block. Each stream has at most one message on its way through it.
    pub tell: Arc<dyn Fn(CallEvent) + Send + Sync>,
}

pub(super) struct Calls {
    switchboard: Switchboard,
    connections: HashMap<ConnectionId, (PlayerKey, Arc<Semaphore>)>,
    last_number: u64,
}

impl Calls {
    pub(super) fn new(switchboard: Switchboard) -> Calls {
        Calls { switchboard, connections: HashMap::new(), last_number: 0 }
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
        let Ok(place) = room.try_acquire_owned() else { return };
        self.last_number += 1;
        let (call, switchboard) = (Call(self.last_number), self.switchboard.clone());
        tokio::spawn(async move {
            switchboard.answer(call, key, stream).await;
            drop(place);
        });
    }
}

impl Switchboard {
    async fn answer(&self, call: Call, key: PlayerKey, mut stream: Stream) {
        let hello = timeout(HANDSHAKE, wire::read(&mut stream, wire::MAX_HELLO, Hello::decode));
        let reply = match hello.await {
            Ok(Ok(Hello::Visit(table, Purpose::Play(secret)))) if self.limits.admits(key) => {
                return self.carry((call, key, Docket::from_hello(table, secret)), stream).await;
            }
            Ok(Ok(Hello::Visit(_, Purpose::Play(_)))) => Reply::Refused(Refusal::Declined),
            Ok(Ok(Hello::OtherVersion)) => Reply::Refused(Refusal::HostIsOlder),
            Ok(Ok(_)) => Reply::NoTable,
            _ => return,
        };
        turn_away(stream, reply).await;
    }

    async fn carry(&self, (call, key, docket): (Call, PlayerKey, Docket), stream: Stream) {
        let ((mut reader, mut writer), (unsent, mut queue)) =
            (stream.split(), mpsc::unbounded_channel());
        let handset = Handset { unsent, room: Arc::new(Semaphore::new(MAX_UNSENT)) };
        (self.tell)(CallEvent::Opened(call, key, docket, handset));
        let writing = async {
            wire::write(&mut writer, &Reply::Welcome.encode()).await.ok()?;
            loop {
                let (message, _room) = queue.recv().await?;
                wire::write(&mut writer, &Frame::Message(message).encode()).await.ok()?;
            }
        };
        let reading = async {
            let turns = Arc::new(Semaphore::new(1));
            loop {
                let turn = turns.clone().acquire_owned().await.ok()?;
                let frame =
                    timeout(SILENCE, wire::read(&mut reader, wire::MAX_FRAME, Frame::decode));
                if let Frame::Message(message) = frame.await.ok()?.ok()? {
                    (self.tell)(CallEvent::Message(call, message, turn));
                }
            }
        };
        let _: Option<()> = tokio::select! {
            ended = writing => ended,
            ended = reading => ended,
        };
        (self.tell)(CallEvent::Ended(call));
    }
}
