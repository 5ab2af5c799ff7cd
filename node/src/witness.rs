//! The thread that joins a witness's office to its sockets, its files and the clock.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use facedown_core::error::{Explain, Result};
use facedown_core::link::calls::{CallEvent, Caller, Handset};
use facedown_core::link::witness::Docket;
use facedown_core::platform::Platform;
use facedown_core::witness::{Activity, Call, Limits, Office, Output};
use facedown_net::relay::Reception;
use facedown_protocol::Identity;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::files::FileSystem;
use crate::platform::Native;

const TIDY_EVERY: Duration = Duration::from_secs(5);
/// How many inputs may share one round of writes.
const BATCH: usize = 64;

/// Runs until the switchboard is dropped. The receiver ends if the thread does.
pub(crate) fn start(
    identity: Identity,
    folder: &Path,
    limits: Arc<Limits>,
) -> Result<(Reception, UnboundedReceiver<Activity>)> {
    let office =
        Office::open(identity, (Arc::new(FileSystem), folder.into()), Limits::clone(&limits))?;
    let ((events, arrivals), (reports, activities)) = (mpsc::channel(), unbounded_channel());
    let thread = std::thread::Builder::new().name("witness".into());
    thread.spawn(move || pump(office, &arrivals, &reports)).explain("cannot start a thread")?;
    let switchboard = Arc::new(move |event| drop(events.send((Native.now(), event))));
    Ok((Reception { limits, switchboard }, activities))
}

fn pump(
    mut office: Office,
    arrivals: &mpsc::Receiver<(Duration, CallEvent)>,
    reports: &UnboundedSender<Activity>,
) {
    let (mut handsets, mut tidy_at) = (HashMap::<Call, Handset>::new(), Duration::ZERO);
    loop {
        let first = match arrivals.recv_timeout(tidy_at.saturating_sub(Native.now())) {
            Err(mpsc::RecvTimeoutError::Disconnected) => return,
            arrival => arrival.ok(),
        };
        for (at, event) in first.into_iter().chain(arrivals.try_iter()).take(BATCH) {
            match event {
                CallEvent::Opened(call, Caller { key, table, secret }, handset) => {
                    handsets.insert(call, handset);
                    office.handle_call(call, key, Docket::from_hello(table, secret));
                }
                CallEvent::Message(call, bytes, _turn) => office.handle_message(at, call, &bytes),
                CallEvent::Ended(call) => {
                    handsets.remove(&call);
                    office.handle_hang_up(at, call);
                }
            }
        }
        office.flush();
        if tidy_at <= Native.now() {
            office.tidy(Native.now(), Native.unix_time());
            tidy_at = Native.now() + TIDY_EVERY;
        }
        while let Some(output) = office.poll_output() {
            match output {
                Output::Send(call, message) => {
                    if handsets.get(&call).is_some_and(|handset| !handset.send(message)) {
                        handsets.remove(&call);
                    }
                }
                Output::HangUp(call) => drop(handsets.remove(&call)),
                Output::Report(activity) => drop(reports.send(activity)),
            }
        }
    }
}
