//! Feeds the public log to spectators. Each has a place in one shared copy, so none has a queue.

use std::{io, sync::Arc, time::Duration};

use futures::{AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::{
    sync::{Mutex, watch},
    task::JoinSet,
    time::{sleep, timeout},
};

use crate::net::{
    swarm::{Hub, Standing, Visitor},
    wire::{self, Frame, Reply},
};

const MAX_SPECTATORS: usize = 32;
const CHUNK: usize = 16 << 10;
/// All spectators together get about 1 MB a second, which leaves the uplink to the match.
const TIME_PER_BYTE: Duration = Duration::from_micros(1);
/// A spectator who takes this long over one chunk is dropped.
const STALL: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(crate) struct Spectators {
    log: watch::Sender<Vec<u8>>,
    uplink: Arc<Mutex<()>>,
    feeds: JoinSet<()>,
}

impl Spectators {
    pub(crate) fn publish(&self, bytes: &[u8]) {
        self.log.send_modify(|log| log.extend(bytes));
    }

    pub(crate) fn has_room(&self) -> bool {
        self.log.receiver_count() < MAX_SPECTATORS
    }

    pub(crate) fn admit(&mut self, hub: Hub, visitor: Visitor, offset: u64) {
        while self.feeds.try_join_next().is_some() {}
        let pass = hub.passes.issue(visitor.connection.peer, Standing::Visitor);
        let (log, uplink) = (self.log.subscribe(), self.uplink.clone());
        let (mut reader, writer) = visitor.stream.split();
        self.feeds.spawn(async move {
            // A spectator has nothing to say, so any read ends with its leaving.
            let mut byte = [0];
            tokio::select! {
                _ = reader.read(&mut byte) => {}
                Err(_) = feed(writer, log, usize::try_from(offset).unwrap_or(usize::MAX), &uplink) => {}
            }
            drop(pass);
        });
    }

    /// Waits until every spectator has read the whole log.
    pub(crate) async fn finish(mut self) {
        drop(self.log);
        while self.feeds.join_next().await.is_some() {}
    }
}

async fn feed(
    mut stream: impl AsyncWrite + Unpin,
    mut log: watch::Receiver<Vec<u8>>,
    mut offset: usize,
    uplink: &Mutex<()>,
) -> io::Result<()> {
    timeout(STALL, wire::write(&mut stream, &Reply::Welcome.encode())).await??;
    loop {
        let more = log
            .wait_for(|log| log.len() > offset)
            .await
            .map(|log| log[offset..log.len().min(offset + CHUNK)].to_vec());
        let Ok(chunk) = more else { return stream.close().await };
        let length = chunk.len();
        timeout(STALL, wire::write(&mut stream, &Frame::Message(chunk).encode())).await??;
        offset += length;
        let _turn = uplink.lock().await;
        sleep(TIME_PER_BYTE * length as u32).await;
    }
}
