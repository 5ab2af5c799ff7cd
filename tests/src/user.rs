//! Someone who runs the program from a home of their own, over loopback.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::{Ended, Process, binary};

pub const TCP: &str = "/ip4/127.0.0.1/tcp/0";
pub const QUIC: &str = "/ip4/127.0.0.1/udp/0/quic-v1";

/// Someone with a home of their own.
pub struct User {
    home: TempDir,
    program: PathBuf,
    listen: &'static str,
}

pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace()
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("not a string: {value}")).to_owned()
}

pub fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy_folder(&from, &to);
        } else {
            std::fs::copy(from, to).unwrap();
        }
    }
}

/// A file or folder of `tests/golden`.
pub fn golden(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("golden").join(name)
}

impl Default for User {
    fn default() -> User {
        User::new()
    }
}

impl User {
    pub fn new() -> User {
        User::on(TCP)
    }

    pub fn on(listen: &'static str) -> User {
        User { home: tempfile::tempdir().unwrap(), program: binary(), listen }
    }

    /// The same person and home, with another build of the program.
    pub fn using(self, program: &Path) -> User {
        User { program: program.into(), ..self }
    }

    /// Someone whose home starts as a copy of `folder`.
    pub fn with_copy_of(folder: &Path) -> User {
        let user = User::new();
        copy_folder(folder, user.home.path());
        user
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// A command line, run in the home. Any that opens a socket does so on loopback alone.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.current_dir(self.home.path()).arg("--home").arg(self.home.path()).args(words(line));
        let name = words(line).next().unwrap_or_default();
        let opens_socket = name == "tournament" && words(line).nth(1) != Some("export");
        if opens_socket
            || matches!(name, "host" | "join" | "resume" | "watch" | "replay" | "--no-open")
        {
            command.args(["--listen", self.listen]);
        }
        command
    }

    pub fn start(&self, line: &str) -> Process {
        Process::start(self.command(line).arg("--json"))
    }

    pub fn run(&self, line: &str) -> Ended {
        self.start(line).finish()
    }

    pub fn run_as_text(&self, line: &str) -> Ended {
        Process::start(&mut self.command(line)).finish()
    }

    /// Hosts with `greedy`, and gives the invite.
    pub fn host(&self, flags: &str) -> (Process, String) {
        let mut host = self.start(&format!("host --bot greedy {flags}"));
        let invite = text(&host.next("invite")["invite"]);
        (host, invite)
    }

    pub fn join(&self, invite: &str, flags: &str) -> Process {
        self.start(&format!("join {invite} --bot greedy {flags}"))
    }

    /// The file with this extension of the only stored match.
    pub fn match_file(&self, extension: &str) -> PathBuf {
        let files = self.path("matches").read_dir().unwrap().map(|entry| entry.unwrap().path());
        let mut found: Vec<_> =
            files.filter(|path| path.extension().unwrap_or_default() == extension).collect();
        assert_eq!(found.len(), 1, "{found:?}");
        found.remove(0)
    }
}

/// Asserts that both ended `verified` at one head, and that a third party agrees. Gives the verdict.
pub fn assert_verified(host: &Ended, guest: &Ended) -> Value {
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

pub fn await_event(process: &mut Process, seq: u64) {
    while process.next("event")["seq"].as_u64() < Some(seq) {}
}

/// The public key of a user's home, in hex.
pub fn key_of(user: &User) -> String {
    text(&user.run("id").last()["key"])
}
