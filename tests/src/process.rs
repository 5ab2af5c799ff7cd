//! Runs the `facedown` program and reads what it prints.

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use serde_json::Value;

/// Long enough for a busy machine. It bounds a failure, and measures nothing.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// The program in `FACEDOWN`, or else the copy that cargo builds along with these tests.
pub fn binary() -> PathBuf {
    std::env::var_os("FACEDOWN").map(PathBuf::from).unwrap_or_else(|| {
        let test = std::env::current_exe().expect("the test's own path");
        let name = format!("facedown-under-test{}", std::env::consts::EXE_SUFFIX);
        test.ancestors().nth(2).expect("a test lies in target/PROFILE/deps").join(name)
    })
}

/// The signals beside `INT` that stop a node. Under `nohup` it rightly ignores `HUP`.
pub fn stop_signals() -> &'static [&'static str] {
    let trial = Command::new("sh").args(["-c", "kill -HUP $$"]).status().expect("a shell");
    if trial.success() { &["TERM"] } else { &["TERM", "HUP"] }
}

/// A running process. Dropping it kills it, and shows its standard error if the test is failing.
pub struct Process {
    child: Child,
    title: String,
    incoming: Receiver<String>,
    lines: Vec<String>,
    stderr: Arc<Mutex<Vec<u8>>>,
    stderr_reader: Option<JoinHandle<()>>,
}

/// What a process left behind.
#[derive(Clone, Debug)]
pub struct Ended {
    /// Its exit code; `None` if a signal ended it.
    pub code: Option<i32>,
    /// Every line of its standard output.
    pub lines: Vec<String>,
    /// Its standard error.
    pub stderr: String,
}

fn parse(line: &str) -> Value {
    let object = serde_json::from_str(line).ok().filter(Value::is_object);
    object.unwrap_or_else(|| panic!("not a JSON object: {line}"))
}

impl Ended {
    /// Its lines, each of which must be a JSON object.
    pub fn json(&self) -> Vec<Value> {
        self.lines.iter().map(|line| parse(line)).collect()
    }

    /// Its last line, as JSON.
    pub fn last(&self) -> Value {
        parse(self.lines.last().unwrap_or_else(|| panic!("it printed nothing: {self:?}")))
    }
}

impl Process {
    /// Starts `command` with no input.
    pub fn start(command: &mut Command) -> Process {
        let title = format!("{command:?}");
        let piped = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap_or_else(|error| panic!("{title}: {error}"));
        let (stdout, mut errors) = child.stdout.take().zip(child.stderr.take()).expect("pipes");
        let (sender, incoming) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(stdout)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        let stderr = Arc::new(Mutex::new(Vec::new()));
        let shared = stderr.clone();
        let stderr_reader = Some(std::thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(length @ 1..) = errors.read(&mut chunk) {
                shared.lock().expect("no panic").extend_from_slice(&chunk[..length]);
            }
        }));
        Process { child, title, incoming, lines: Vec::new(), stderr, stderr_reader }
    }

    /// Its process id.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Its peak resident megabytes and its seconds of CPU, while it runs on Linux.
    pub fn usage(&self) -> Option<(f64, f64)> {
        let read = |file| std::fs::read_to_string(format!("/proc/{}/{file}", self.id())).ok();
        let (status, stat) = (read("status")?, read("stat")?);
        let peak: f64 = status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()?;
        let ticks = stat.rsplit(')').next()?.split_whitespace().skip(11).take(2);
        let ticks: f64 = ticks.filter_map(|ticks| ticks.parse::<f64>().ok()).sum();
        Some((peak * 1024.0 / 1e6, ticks / 100.0))
    }

    /// Its standard error so far.
    pub fn stderr(&self) -> String {
        String::from_utf8_lossy(&self.stderr.lock().expect("no panic")).into_owned()
    }

    /// The next JSON line that `wanted` accepts; `None` if the output ends or `limit` passes first.
    pub fn next_within(
        &mut self,
        limit: Duration,
        wanted: impl Fn(&Value) -> bool,
    ) -> Option<Value> {
        let deadline = Instant::now() + limit;
        loop {
            let line = self
                .incoming
                .recv_timeout(deadline.checked_duration_since(Instant::now())?)
                .ok()?;
            let object = parse(&line);
            self.lines.push(line);
            if wanted(&object) {
                return Some(object);
            }
        }
    }

    /// The next JSON line of this `type`, which must come.
    pub fn next(&mut self, kind: &str) -> Value {
        let found = self.next_within(PATIENCE, |line| line["type"] == kind);
        found.unwrap_or_else(|| panic!("no {kind} came from {}", self.title))
    }

    /// Whether it is still running.
    pub fn is_running(&mut self) -> bool {
        self.child.try_wait().expect("a child of ours").is_none()
    }

    /// Sends it a signal such as `INT` or `STOP`.
    pub fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.id());
        assert!(Command::new("sh").args(["-c", &script]).status().expect("a shell").success());
    }

    /// Ends it as `kill -9` does.
    pub fn kill(mut self) -> Ended {
        self.child.kill().expect("a child of ours");
        self.finish()
    }

    /// Waits for it to end by itself.
    pub fn finish(self) -> Ended {
        self.finish_within(PATIENCE)
    }

    /// As [`Process::finish`], for one that may take longer.
    pub fn finish_within(mut self, limit: Duration) -> Ended {
        let deadline = Instant::now() + limit;
        loop {
            match self.incoming.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(line) => self.lines.push(line),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("{} did not end", self.title),
            }
        }
        let code = self.child.wait().expect("a child of ours").code();
        self.stderr_reader.take().map(JoinHandle::join).transpose().expect("no panic");
        let stderr = self.stderr();
        assert!(!stderr.contains("panicked at"), "{} panicked", self.title);
        Ended { code, lines: std::mem::take(&mut self.lines), stderr }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        if std::thread::panicking() {
            let last = self.lines.last().map_or("", String::as_str);
            eprintln!("--- {}\nlast line: {last}\n{}", self.title, self.stderr());
        }
    }
}
