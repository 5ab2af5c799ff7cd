//! The `facedown` program as its users run it, over loopback.

mod commands;
mod crashes;
mod golden;
mod homes;
mod log;
mod matches;
mod moving;
mod prizes;
mod programs;
mod record;
mod recovery;
mod relay;
mod seeds;
mod sim;
mod stalling;
mod stopping;
mod tuning;
mod verifying;
mod witness;

use facedown_tests::{Ended, Process, QUIC, TCP, User, assert_verified, await_event, text, words};
use serde_json::Value;

/// Asserts exit code 2, with an error that says this.
fn assert_error(ended: &Ended, cause: &str) {
    assert_eq!(ended.code, Some(2), "{ended:?}");
    assert!(ended.stderr.contains(cause), "{cause:?} is not in: {}", ended.stderr);
}
