//! An admitted stream, read and written by a task of its own.

use std::{sync::Arc, time::Duration};

use futures::{AsyncReadExt, AsyncWriteExt};
use libp2p::Stream;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore, mpsc},
    time::sleep,
};

use crate::net::{
    pace::{Allowance, Task},
    swarm::{Connection, Hub},
    wire::{self, Frame},
};

/// Bytes that may wait for an opponent who does not read, before the stream is given up.
const MAX_UNSENT: usize = 64 << 20;
/// What a queued frame costs besides its bytes.
const FRAME_COST: usize = 64;

pub(crate) struct Line {
    pub connection: Connection,
    /// How often the peer may still announce addresses, each of which may be a write to disk.
    pub announcements: Allowance,
    /// Ends when the stream does.
    pub inbox: mpsc::Receiver<Frame>,
    outbox: mpsc::UnboundedSender<(Vec<u8>, OwnedSemaphorePermit)>,
    room: Arc<Semaphore>,
    _pump: Task,
}

impl Line {
    pub(crate) fn start(hub: Hub, connection: Connection, stream: Stream) -> Line {
        let (outbox, mut unsent) = mpsc::unbounded_channel::<(Vec<u8>, _)>();
        let (received, inbox) = mpsc::channel(1);
        let (mut reader, mut writer) = stream.split();
        let write = async move {
            while let Some((payload, _room)) = unsent.recv().await {
                if wire::write(&mut writer, &payload).await.is_err() {
                    break;
                }
            }
            let _ = writer.close().await;
            // What the peer sent before it stopped reading is still wanted.
            std::future::pending().await
        };
        let read = async move {
            while let Ok(frame) = wire::read(&mut reader, wire::MAX_FRAME, Frame::decode).await {
                if received.send(frame).await.is_err() {
                    break;
                }
            }
        };
        let id = connection.id;
        let abandoned = async move {
            hub.closed(id).await;
            sleep(Duration::from_secs(1)).await;
        };
        let pump = Task::spawn(async {
            tokio::select! {
                () = read => {}
                () = write => {}
                () = abandoned => {}
            }
        });
        Line {
            connection,
            announcements: Allowance::full(),
            inbox,
            outbox,
            room: Arc::new(Semaphore::new(MAX_UNSENT)),
            _pump: pump,
        }
    }

    /// Queues a payload. False means that too much is waiting already.
    pub(crate) fn send(&self, payload: Vec<u8>) -> bool {
        let Ok(room) =
            self.room.clone().try_acquire_many_owned((payload.len() + FRAME_COST) as u32)
        else {
            return false;
        };
        let _ = self.outbox.send((payload, room));
        true
    }

    /// Sends what is queued, then waits for the peer to hang up, which shows that it has read everything.
    pub(crate) async fn finish(mut self) {
        drop(self.outbox);
        while self.inbox.recv().await.is_some() {}
    }
}
