//! A process that serves the page, and just enough HTTP to send it requests that no browser would.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::{Process, User, text};

pub struct PageServer {
    /// Such as `127.0.0.1:4000`.
    pub host: String,
    pub token: String,
    pub process: Process,
    pub user: User,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    /// The body as text.
    pub body: String,
    pub bytes: Vec<u8>,
}

impl PageServer {
    /// The lobby of a new user.
    pub fn start() -> PageServer {
        PageServer::run_by(User::new(), "")
    }

    /// Starts a command line that serves the page. An empty one is the lobby.
    pub fn run_by(user: User, line: &str) -> PageServer {
        let mut process = user.start(&format!("{line} --no-open"));
        let url = text(&process.next("table")["url"]);
        let ["http:", "", host, token, _, ..] = url.split('/').collect::<Vec<_>>()[..] else {
            panic!("{url}")
        };
        PageServer { host: host.into(), token: token.into(), process, user }
    }

    /// Sends exactly these headers, beside the body's length.
    pub fn raw(
        &self,
        method: &str,
        target: &str,
        headers: &[(&str, &str)],
        body: impl AsRef<[u8]>,
    ) -> Reply {
        let body = body.as_ref();
        let mut request = format!("{method} {target} HTTP/1.0\r\n");
        for (name, value) in headers {
            request += &format!("{name}: {value}\r\n");
        }
        request += &format!("Content-Length: {}\r\n\r\n", body.len());
        let mut stream = TcpStream::connect(&self.host).unwrap();
        // The table may answer and hang up without reading a body that it refuses.
        let _ = stream.write_all(&[request.as_bytes(), body].concat());
        let mut reply = Vec::new();
        let _ = stream.read_to_end(&mut reply);
        let bytes =
            reply.split_off(reply.array_windows().position(|end| end == b"\r\n\r\n").unwrap() + 4);
        let [head, body] = [&reply, &bytes].map(|part| String::from_utf8_lossy(part).into_owned());
        Reply { status: head[9..12].parse().unwrap(), head, body, bytes }
    }

    /// A request as the page makes it.
    pub fn send(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> Reply {
        let origin = format!("http://{}", self.host);
        let headers =
            [("Host", &*self.host), ("Origin", &origin), ("Content-Type", "application/json")];
        self.raw(method, &format!("/{}/{path}", self.token), &headers, body)
    }

    pub fn get(&self, route: &str) -> Value {
        self.send("GET", &format!("api/{route}"), "").json()
    }

    pub fn post(&self, route: &str, body: &Value) -> Reply {
        self.send("POST", &format!("api/{route}"), body.to_string())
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
    /// The value of a header, whose name is given in lower case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    pub fn json(self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }
}
