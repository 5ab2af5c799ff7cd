//! Real `facedown` processes in a lab.

use std::time::{Duration, Instant};

use facedown_tests::{Process, binary};
use serde_json::Value;

use super::lab::{Lab, SERVER_IP};

const MINUTE: Duration = Duration::from_secs(60);

/// Starts `facedown --json` in a namespace, with the named home. A failing test shows its diagnostics.
pub fn facedown(lab: &Lab, place: &str, home: &str, args: &[&str]) -> Process {
    let mut command = lab.command(place, binary());
    command.args(args).arg("--json").arg("--home").arg(lab.path(home));
    Process::start(command.env("FACEDOWN_LOG", "facedown_net=debug"))
}

/// Passes over what a process has printed so far.
pub fn catch_up(process: &mut Process) {
    while process.next_within(Duration::from_millis(1), |_| true).is_some() {}
}

/// `facedown relay` on the server.
pub struct Relay {
    pub process: Process,
    /// The flags with which a player uses it over both transports.
    flags: Vec<String>,
}

impl Relay {
    pub fn start(lab: &Lab) -> Relay {
        Relay::start_at(lab, &format!("/ip4/{SERVER_IP}"), &[])
    }

    pub fn start_at(lab: &Lab, host: &str, options: &[&str]) -> Relay {
        let (quic, tcp) = (format!("{host}/udp/4001/quic-v1"), format!("{host}/tcp/4001"));
        let args = [&["relay", "--listen", &quic, "--listen", &tcp], options].concat();
        let mut process = facedown(lab, "server", "relay", &args);
        let flags = vec![next_flag(&mut process), next_flag(&mut process)];
        Relay { process, flags }
    }

    /// For a relay with `more` addresses than the usual two: players are given those that have `part`.
    pub fn keep_only(&mut self, part: &str, more: usize) {
        self.flags.extend((0..more).map(|_| next_flag(&mut self.process)));
        self.flags.retain(|flag| flag.contains(part));
    }

    pub fn flags(&self) -> Vec<&str> {
        self.flags.iter().map(String::as_str).collect()
    }
}

fn next_flag(relay: &mut Process) -> String {
    format!("--relay={}", relay.next("relay")["address"].as_str().unwrap())
}

/// Two bots: the host behind the first router, the guest behind the second.
pub struct Match {
    pub host: Process,
    pub guest: Process,
    /// When the guest's process started.
    joined: Instant,
}

pub struct Invites {
    pub player: String,
    pub watch: Option<String>,
}

/// Starts a bot that hosts.
pub fn host(lab: &Lab, home: &str, flags: &[&str]) -> (Process, Invites) {
    let mut host = facedown(
        lab,
        "p1",
        home,
        &[&["host", "--deck", "blood-pact", "--bot", "greedy"], flags].concat(),
    );
    let line = host.next("invite");
    let text = |field: &str| line[field].as_str().map(str::to_owned);
    (host, Invites { player: text("invite").unwrap(), watch: text("watch_invite") })
}

pub fn join(lab: &Lab, home: &str, flags: &[&str]) -> Process {
    facedown(lab, "p2", home, &[&["join", "--deck", "unity", "--bot", "greedy"], flags].concat())
}

impl Match {
    /// The guest gets the invite and `both`; the host gets `hosting` and `both`.
    pub fn start(lab: &Lab, hosting: &[&str], both: &[&str]) -> Match {
        let (host, invites) = host(lab, "host", &[hosting, both].concat());
        Match::between(host, join(lab, "guest", &[&[invites.player.as_str()], both].concat()))
    }

    /// Kills both players as a crash would, and resumes them at full speed.
    pub fn restart(self, lab: &Lab) -> Match {
        drop(self);
        let args = ["resume", "--bot", "greedy"];
        Match::between(facedown(lab, "p1", "host", &args), facedown(lab, "p2", "guest", &args))
    }

    pub fn between(host: Process, guest: Process) -> Match {
        Match { host, guest, joined: Instant::now() }
    }

    /// How long after its start the guest first had a direct path, if within `limit`.
    pub fn direct_within(&mut self, limit: Duration) -> Option<Duration> {
        let is_direct = |line: &Value| line["type"] == "link" && line["path"] == "direct";
        self.guest
            .next_within(limit.saturating_sub(self.joined.elapsed()), is_direct)
            .map(|_| self.joined.elapsed())
    }

    /// Waits until both sides next report this path, and gives how long that took.
    pub fn reaches(&mut self, path: &str) -> Duration {
        let start = Instant::now();
        for player in [&mut self.guest, &mut self.host] {
            let reached = player
                .next_within(2 * MINUTE, |line| line["type"] == "link" && line["path"] == path);
            assert!(reached.is_some(), "the link never became {path}");
        }
        start.elapsed()
    }

    /// Waits until the match is past its set-up and has moved on since this call.
    pub fn goes_on(&mut self) {
        catch_up(&mut self.guest);
        for _ in 0..10 {
            self.guest.next("event");
        }
    }

    /// How many streams the guest has played on. A seamless redial shows only in its diagnostics.
    pub fn streams(&self) -> usize {
        self.guest.stderr().matches("a new stream").count()
    }

    /// Both must end `verified` on one head. Gives the paths that the guest reported, in order.
    pub fn finish(self) -> Vec<String> {
        let guest = self.guest.finish_within(20 * MINUTE);
        // A host whose guest never came would wait on.
        assert_ne!(guest.last()["type"], "error", "{}", guest.stderr);
        let host = self.host.finish_within(20 * MINUTE);
        assert_eq!(
            [&host.last()["verdict"], &guest.last()["verdict"]],
            ["verified"; 2],
            "{}{}",
            host.stderr,
            guest.stderr
        );
        assert_eq!(host.last()["head"], guest.last()["head"]);
        let links = guest.json().into_iter().filter(|line| line["type"] == "link");
        let mut paths: Vec<String> =
            links.map(|line| line["path"].as_str().unwrap().to_owned()).collect();
        // The host may leave a moment before the guest.
        paths.pop_if(|path| path == "down");
        paths.dedup();
        paths
    }
}
