//! Makes the page's requests, and notes each answer under its route.

use std::time::{Duration, Instant};

use facedown_tests::{Ended, PATIENCE, PageServer, Reply, User, text};
use serde_json::{Value, json};

use super::Observed;

const POLL_PAUSE: Duration = Duration::from_millis(10);

pub struct Page<'a> {
    seen: &'a Observed,
    pub server: PageServer,
}

/// A match that is open on a page.
pub struct OpenMatch<'a> {
    page: &'a Page<'a>,
    id: String,
}

/// Writes `deck.txt`, a legal deck for Astra.
pub fn write_deck_with_sideboard(user: &User) {
    let main = text(&user.run("deck export unity").last()["list"]);
    std::fs::write(user.path("deck.txt"), main + "\nSideboard\n1 Sylvan Trainee\n").unwrap();
}

/// Asks again and again until there is an answer.
pub fn wait_for<T>(mut ask: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(Instant::now() < deadline, "the page never showed what a release would");
        std::thread::sleep(POLL_PAUSE);
    }
}

/// Waits until one of them has a prompt, and gives that one first.
pub fn mover_and_other<'a>(seats: &'a [OpenMatch<'a>; 2]) -> [&'a OpenMatch<'a>; 2] {
    let mover = wait_for(|| seats.iter().position(|seat| !seat.snapshot()["prompt"].is_null()));
    [&seats[mover], &seats[1 - mover]]
}

impl<'a> Page<'a> {
    /// See [`PageServer::run_by`].
    pub fn run_by(seen: &'a Observed, user: User, line: &str) -> Page<'a> {
        Page { seen, server: PageServer::run_by(user, line) }
    }

    /// Sends a request such as `GET api/sets/{}/cards`, with `values` in place of the braces.
    pub fn request(&self, route: &str, values: &[&str], body: impl AsRef<[u8]>) -> Reply {
        let filled = values.iter().fold(route.to_owned(), |it, value| it.replacen("{}", value, 1));
        let (method, path) = filled.split_once(" /").unwrap();
        let reply = self.server.send(method, path, body);
        let media_type = reply.header("content-type").and_then(|it| it.split(';').next());
        let content = media_type.unwrap_or("no content");
        self.seen.fact(route, format_args!("answers {} with {content}", reply.status));
        reply
    }

    /// A request that must succeed. Its answer's fields are noted, and it is null if there is none.
    pub fn call(&self, route: &str, values: &[&str], body: impl AsRef<[u8]>) -> Value {
        let reply = self.request(route, values, body);
        assert_eq!(reply.status, 200, "{route}: {}", reply.body);
        if reply.body.is_empty() {
            return Value::Null;
        }
        let answer = reply.json();
        self.seen.json(route, &answer);
        answer
    }

    /// Makes a request that opens a match.
    pub fn open(&self, route: &str, body: &Value) -> OpenMatch<'_> {
        OpenMatch { page: self, id: self.call(route, &[], body.to_string()).to_string() }
    }

    /// The match that the command line opened.
    pub fn first_match(&self) -> OpenMatch<'_> {
        OpenMatch { page: self, id: self.call("GET /api/sittings", &[], "")[0]["id"].to_string() }
    }

    /// Presses Ctrl-C.
    pub fn quit(self) -> Ended {
        self.server.process.signal("INT");
        self.server.process.finish()
    }
}

impl OpenMatch<'_> {
    pub fn call(&self, route: &str, body: &Value) -> Value {
        self.page.call(route, &[&self.id], body.to_string())
    }

    pub fn request(&self, route: &str) -> Reply {
        self.page.request(route, &[&self.id], "")
    }

    /// What the page is told of it now. Each phase has fields of its own.
    pub fn shown(&self) -> Value {
        const ROUTE: &str = "GET /api/sittings/{}?after=0";
        let (seen, mut shown) = (self.page.seen, self.request(ROUTE).json());
        if let Some(snapshot) = shown.get_mut("snapshot") {
            assert_eq!(snapshot["error"], Value::Null);
            let game = text(&snapshot["game"]);
            if let Some(view) = snapshot.get_mut("view") {
                seen.take_view(&game, view);
            }
        }
        seen.json(&format!("{ROUTE}, {}", text(&shown["phase"])), &shown);
        shown
    }

    pub fn until_phase(&self, phase: &str) -> Value {
        wait_for(|| Some(self.shown()).filter(|shown| shown["phase"] == phase))
    }

    pub fn snapshot(&self) -> Value {
        self.until_phase("seated")["snapshot"].take()
    }

    /// The first snapshot that is `wanted`.
    pub fn until(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        wait_for(|| Some(self.snapshot()).filter(&wanted))
    }

    pub fn send(&self, command: &Value) {
        self.call("POST /api/sittings/{}/commands", command);
        self.page.seen.word("a command from the page", command, "type");
    }

    /// Sends a command that has no fields.
    pub fn command(&self, kind: &str) {
        self.send(&json!({"type": kind}));
    }

    /// Answers the snapshot's prompt, if it has one, counting round its choices up to `choice`.
    pub fn answer(&self, snapshot: &Value, choice: usize) {
        if let Some(choices) = snapshot["prompt"]["choices"].as_array() {
            let (prompt, choice) = (&snapshot["prompt"]["id"], choice % choices.len());
            self.send(&json!({"type": "answer", "prompt": prompt, "choice": choice}));
        }
    }
}
