//! A table's process, and just enough HTTP to send it requests that no browser would.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;

use facedown_tests::{Process, binary};
use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Table {
    /// Such as `127.0.0.1:4000`.
    pub host: String,
    pub token: String,
    pub process: Process,
    pub home: TempDir,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Table {
    pub fn start() -> Table {
        let home = tempfile::tempdir().unwrap();
        let mut command = Command::new(binary());
        command.args(["--json", "--no-open", "--listen", "/ip4/127.0.0.1/tcp/0", "--home"]);
        let mut process = Process::start(command.arg(home.path()));
        let url = process.next("table")["url"].as_str().unwrap().to_owned();
        let ["http:", "", host, token, ""] = url.split('/').collect::<Vec<_>>()[..] else {
            panic!("{url}")
        };
        Table { host: host.into(), token: token.into(), process, home }
    }

    /// Sends exactly these headers, beside the body's length.
    pub fn raw(&self, method: &str, target: &str, headers: &[(&str, &str)], body: &str) -> Reply {
        let mut request = format!("{method} {target} HTTP/1.0\r\n");
        for (name, value) in headers {
            request += &format!("{name}: {value}\r\n");
        }
        request += &format!("Content-Length: {}\r\n\r\n{body}", body.len());
        let mut stream = TcpStream::connect(&self.host).unwrap();
        // The table may answer and hang up without reading a body that it refuses.
        let _ = stream.write_all(request.as_bytes());
        let mut reply = Vec::new();
        let _ = stream.read_to_end(&mut reply);
        let reply = String::from_utf8_lossy(&reply);
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        Reply { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    /// A request as the page makes it.
    pub fn send(&self, method: &str, path: &str, body: &str) -> Reply {
        let origin = format!("http://{}", self.host);
        let headers =
            [("Host", &*self.host), ("Origin", &origin), ("Content-Type", "application/json")];
        self.raw(method, &format!("/{}/{path}", self.token), &headers, body)
    }

    pub fn get(&self, route: &str) -> Value {
        self.send("GET", &format!("api/{route}"), "").json()
    }

    pub fn post(&self, route: &str, body: &Value) -> Reply {
        self.send("POST", &format!("api/{route}"), &body.to_string())
    }

    /// Starts a practice match, and gives the route of its sitting.
    pub fn practise(&self, game: &str, deck: &str) -> String {
        let practice = json!({
            "set": game, "deck": deck, "best_of": 1, "bot": "greedy", "bot_deck": deck, "pace_ms": 0,
        });
        format!("sittings/{}", self.post("practise", &practice).json())
    }

    /// Gives `each` the sitting's snapshots until one has a prompt or is the last, and returns that.
    pub fn next_prompt(&self, sitting: &str, mut each: impl FnMut(&Value)) -> Value {
        let mut seen = 0;
        loop {
            let mut shown = self.get(&format!("{sitting}?after={seen}"));
            seen = shown["revision"].as_u64().unwrap();
            let snapshot = shown["snapshot"].take();
            assert_eq!(snapshot["error"], Value::Null);
            each(&snapshot);
            if !snapshot["prompt"].is_null() || snapshot["stage"] == "over" {
                return snapshot;
            }
        }
    }
}

impl Reply {
    pub fn json(self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }
}
