//! The streams of the many nodes that call on a witness or an organiser.

use std::sync::Arc;

use facedown_protocol::PlayerKey;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};

use super::{Secret, TableId};

/// Bytes that may wait for a caller who does not read. They then catch up on a new stream.
const MAX_UNSENT: usize = 4 << 20;
/// What a queued message costs besides its bytes.
const MESSAGE_COST: usize = 64;

/// One stream. The transport numbers them, and uses no number twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Call(pub u64);

/// Who has opened a stream, and what their hello named.
#[derive(Clone, Copy)]
pub struct Caller {
    /// As the transport has authenticated it.
    pub key: PlayerKey,
    pub table: TableId,
    pub secret: Secret,
}

/// What the network says of a call.
pub enum CallEvent {
    /// It lasts until its handset is dropped.
    Opened(Call, Caller, Handset),
    /// The stream's next message is not read until this has been dropped.
    Message(Call, Vec<u8>, OwnedSemaphorePermit),
    Ended(Call),
}

/// Takes those events. It must not block, and each stream has at most one message on its way.
pub type Switchboard = Arc<dyn Fn(CallEvent) + Send + Sync>;

/// Messages that wait to be written, each with the room that it takes.
pub type Unsent = mpsc::UnboundedReceiver<(Vec<u8>, OwnedSemaphorePermit)>;

/// The answering end of a call.
pub struct Handset {
    unsent: mpsc::UnboundedSender<(Vec<u8>, OwnedSemaphorePermit)>,
    room: Arc<Semaphore>,
}

impl Handset {
    pub fn pair() -> (Handset, Unsent) {
        let (unsent, queue) = mpsc::unbounded_channel();
        (Handset { unsent, room: Arc::new(Semaphore::new(MAX_UNSENT)) }, queue)
    }

    /// Queues a message, and says whether there was room.
    pub fn send(&self, message: Vec<u8>) -> bool {
        let room = self.room.clone().try_acquire_many_owned((message.len() + MESSAGE_COST) as u32);
        room.is_ok_and(|room| self.unsent.send((message, room)).is_ok())
    }
}
