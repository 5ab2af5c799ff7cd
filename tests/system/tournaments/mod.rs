//! Tournaments between real processes, over loopback.

mod bots;
#[cfg(target_os = "linux")]
mod load;
mod night;
mod wire_tap;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use facedown_protocol::tournament::Tournament;
use facedown_tests::{PATIENCE, Process, User, key_of, text};
use serde_json::Value;

/// Starts an organiser, and gives the line with its invites.
fn organise(user: &User, flags: &str) -> (Process, Value) {
    let mut process = user.start(&format!("tournament host {flags}"));
    let first = process.next_within(PATIENCE, |_| true).unwrap();
    assert_eq!(first["type"], "invite", "{}", process.stderr());
    (process, first)
}

/// The file with this extension of the only stored tournament.
fn stored(user: &User, extension: &str) -> Option<PathBuf> {
    let mut files = user.path("tournaments").read_dir().ok()?.map(|entry| entry.unwrap().path());
    files.find(|path| path.extension().is_some_and(|it| it == extension))
}

fn until<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "it did not come");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// Waits until the records in a home are as wanted.
fn await_records(user: &User, wanted: impl Fn(&Tournament) -> bool) -> Tournament {
    until(|| {
        Tournament::resume(&std::fs::read(stored(user, "records")?).ok()?).ok()?.filter(&wanted)
    })
}
