//! Carries one caller's stream to and from a witness or an organiser.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use facedown_core::link::calls::{Call, CallEvent, Caller, Handset, Switchboard};
use futures::AsyncReadExt;
use libp2p::Stream;
use tokio::sync::Semaphore;

use crate::system::time::timeout;
use crate::wire::{self, Frame, Reply};

/// A caller's node speaks every few seconds, so a stream that is silent for this long is dead.
const SILENCE: Duration = Duration::from_secs(60);

static LAST_CALL: AtomicU64 = AtomicU64::new(0);

/// Welcomes a stream whose hello has been read, and runs until either side hangs up.
pub(crate) async fn carry(switchboard: &Switchboard, caller: Caller, stream: Stream) {
    let call = Call(LAST_CALL.fetch_add(1, Ordering::Relaxed));
    let ((mut reader, mut writer), (handset, mut unsent)) = (stream.split(), Handset::pair());
    switchboard(CallEvent::Opened(call, caller, handset));
    let writing = async {
        wire::write(&mut writer, &Reply::Welcome.encode()).await.ok()?;
        loop {
            let (message, _room) = unsent.recv().await?;
            wire::write(&mut writer, &Frame::Message(message).encode()).await.ok()?;
        }
    };
    let reading = async {
        let turns = Arc::new(Semaphore::new(1));
        loop {
            let turn = turns.clone().acquire_owned().await.ok()?;
            let frame = timeout(SILENCE, wire::read(&mut reader, wire::MAX_FRAME, Frame::decode));
            if let Frame::Message(message) = frame.await.ok()?.ok()? {
                switchboard(CallEvent::Message(call, message, turn));
            }
        }
    };
    let _: Option<()> = tokio::select! {
        ended = writing => ended,
        ended = reading => ended,
    };
    switchboard(CallEvent::Ended(call));
}
