//! One player's match, for a program that brings its own link, clock and disk.
//!
//! Inputs enter a [`Driver`] by `handle_*` with the time since any fixed moment; outputs leave by
//! [`Driver::poll_output`]; the log goes to a [`Disk`].

use std::time::Duration;

/// The first release's name for [`BotMessage`].
pub use facedown_core::driver::BotMessage as Cue;
use facedown_core::driver::PlayerDriver;
/// The first release's name for [`SeatControl`].
pub use facedown_core::driver::SeatControl as Conduct;
pub use facedown_core::driver::{BotMessage, Decision, End, Output, SeatControl};
use facedown_core::error::Result;
use facedown_core::model::{Command, Snapshot};
use facedown_core::platform::Platform;
use facedown_core::report::Report;
pub use facedown_core::storage::Disk;
use facedown_engine::Game;
use facedown_protocol::{Identity, PlayerKey, Secrets, Session};

use crate::platform::Native;

/// The core's driver, with the wall clock that a snapshot's `deadline_ms` needs and it must not read.
pub struct Driver<G: Game>(PlayerDriver<G>);

impl<G: Game> Driver<G> {
    /// Begins a new session's log on an empty disk. Its secrets must be durable already.
    pub fn start(
        now: Duration,
        session: Session<G>,
        disk: Box<dyn Disk>,
        control: SeatControl,
    ) -> Result<Driver<G>> {
        PlayerDriver::start(now, session, disk, control).map(Driver)
    }

    /// Goes on from `file`, which is what `disk` holds. A damaged log is left as it is.
    pub fn resume(
        now: Duration,
        keys: (Identity, Secrets),
        file: &[u8],
        disk: Box<dyn Disk>,
        control: SeatControl,
    ) -> Result<Driver<G>> {
        PlayerDriver::resume(now, keys, file, disk, control).map(Driver)
    }

    /// The protocol's side of the match.
    pub fn session(&self) -> &Session<G> {
        self.0.session()
    }

    /// A stream from `peer` has opened or replaced the last; with `None`, the link is down.
    pub fn handle_link(&mut self, now: Duration, peer: Option<PlayerKey>) {
        self.0.handle_link(now, peer);
    }

    /// Takes a message from the other end of the link.
    pub fn handle_message(&mut self, now: Duration, bytes: &[u8]) {
        self.0.handle_message(now, bytes);
    }

    /// A stream to the match's witness has opened or replaced the last, or else that link is down.
    pub fn handle_witness_link(&mut self, now: Duration, is_up: bool) {
        self.0.handle_witness_link(now, is_up);
    }

    /// Takes a message from the witness's link.
    pub fn handle_witness_message(&mut self, now: Duration, bytes: &[u8]) {
        self.0.handle_witness_message(now, bytes);
    }

    /// Takes a bot's answer. One to a question that has lapsed is dropped.
    pub fn handle_decision(&mut self, now: Duration, decision: Decision<G>) {
        self.0.handle_decision(now, decision);
    }

    /// Applies a person's command, or says why it changed nothing.
    pub fn handle_command(&mut self, now: Duration, command: Command) -> Result<()> {
        self.0.handle_command(now, command)
    }

    /// Call this at [`Driver::wake_at`]. An early or extra call is harmless.
    pub fn handle_timeout(&mut self, now: Duration) {
        self.0.handle_timeout(now);
    }

    /// When it next has something to do, if no input comes first.
    pub fn wake_at(&self, now: Duration) -> Duration {
        self.0.wake_at(now)
    }

    /// The next thing to do. Drain these after every input, also once it has ended.
    pub fn poll_output(&mut self) -> Option<Output<G>> {
        self.0.poll_output()
    }

    /// Why it has stopped, once it has. It then ignores every input.
    pub fn end(&self) -> Option<&End> {
        self.0.end()
    }

    /// The match as its seat may see it, without what only the network or the home knows.
    pub fn snapshot(&mut self, now: Duration) -> Snapshot {
        self.0.snapshot(now).dated(Native.unix_time())
    }

    /// The verdict on the stored log; `None` if the disk failed to take the last of it.
    pub fn report(&mut self) -> Option<Report> {
        self.0.report()
    }
}
