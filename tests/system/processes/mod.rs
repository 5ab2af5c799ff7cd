//! The `facedown` program as its users run it, over loopback.

mod commands;
mod crashes;
mod golden;
mod matches;
mod relay;
mod seeds;
mod sim;
mod stopping;
mod verifying;

use std::path::{Path, PathBuf};
use std::process::Command;

use facedown_tests::{Ended, Process, binary};
use serde_json::Value;
use tempfile::TempDir;

const TCP: &str = "/ip4/127.0.0.1/tcp/0";
const QUIC: &str = "/ip4/127.0.0.1/udp/0/quic-v1";

/// Someone with a home of their own.
struct User {
    home: TempDir,
    listen: &'static str,
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace()
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("not a string: {value}")).to_owned()
}

impl User {
    fn new() -> User {
        User::on(TCP)
    }

    fn on(listen: &'static str) -> User {
        User { home: tempfile::tempdir().unwrap(), listen }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// A command line, run in the home. Any that opens a socket does so on loopback alone.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(binary());
        command.current_dir(self.home.path()).arg("--home").arg(self.home.path()).args(words(line));
        if matches!(words(line).next(), Some("host" | "join" | "resume" | "watch")) {
            command.args(["--listen", self.listen]);
        }
        command
    }

    fn start(&self, line: &str) -> Process {
        Process::start(self.command(line).arg("--json"))
    }

    fn run(&self, line: &str) -> Ended {
        self.start(line).finish()
    }

    fn run_as_text(&self, line: &str) -> Ended {
        Process::start(&mut self.command(line)).finish()
    }

    /// Hosts with `greedy`, and gives the invite.
    fn host(&self, flags: &str) -> (Process, String) {
        let mut host = self.start(&format!("host --bot greedy {flags}"));
        let invite = text(&host.next("invite")["invite"]);
        (host, invite)
    }

    fn join(&self, invite: &str, flags: &str) -> Process {
        self.start(&format!("join {invite} --bot greedy {flags}"))
    }

    /// The file with this extension of the only stored match.
    fn match_file(&self, extension: &str) -> PathBuf {
        let files = self.path("matches").read_dir().unwrap().map(|entry| entry.unwrap().path());
        let mut found: Vec<_> =
            files.filter(|path| path.extension().unwrap_or_default() == extension).collect();
        assert_eq!(found.len(), 1, "{found:?}");
        found.remove(0)
    }
}

/// Asserts that both ended `verified` at one head, and that a third party agrees. Gives the verdict.
fn assert_verified(host: &Ended, guest: &Ended) -> Value {
    let (ours, theirs) = (host.last(), guest.last());
    assert_eq!(
        (host.code, guest.code),
        (Some(0), Some(0)),
        "{ours}\n{}\n{theirs}\n{}",
        host.stderr,
        guest.stderr
    );
    let (third, logs) = (User::new(), [&ours, &theirs].map(|verdict| text(&verdict["log"])));
    for (name, log) in ["host.fdlog", "guest.fdlog"].into_iter().zip(&logs) {
        std::fs::copy(Path::new(log), third.path(name)).unwrap();
    }
    let checked = third.run("verify host.fdlog guest.fdlog --every-signature");
    assert_eq!((checked.code, checked.lines.len()), (Some(0), 2), "{checked:?}");
    for verdict in checked.json().iter().chain([&theirs]) {
        assert_eq!(verdict["verdict"], "verified");
        for field in ["match", "head", "winner", "events", "keys", "decks"] {
            assert_eq!(verdict[field], ours[field], "{field}");
        }
    }
    ours
}

/// Asserts exit code 2, with an error that says this.
fn assert_error(ended: &Ended, cause: &str) {
    assert_eq!(ended.code, Some(2), "{ended:?}");
    assert!(ended.stderr.contains(cause), "{cause:?} is not in: {}", ended.stderr);
}

fn await_event(process: &mut Process, seq: u64) {
    while process.next("event")["seq"].as_u64() < Some(seq) {}
}
