//! The core on a platform with one thread, no runtime, no files and a clock that only jumps.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use facedown_core::error::{Error, Result};
use facedown_core::home::Home;
use facedown_core::link::{LanTable, Link, NetOptions, Network, Route};
use facedown_core::page::{Page, Request, Response};
use facedown_core::platform::{Pipe, Platform};
use facedown_core::play::Node;
use facedown_core::storage::{Disk, Lock, Storage};
use facedown_engine::SeededChance;
use futures::FutureExt;
use futures::channel::oneshot;
use futures::executor::LocalPool;
use futures::future::BoxFuture;
use futures::task::SpawnExt;
use serde_json::{Value, json};

#[derive(Clone, Default)]
struct Memory(Arc<Mutex<BTreeMap<PathBuf, Vec<u8>>>>);

struct MemoryLog(Memory, PathBuf);

impl Storage for Memory {
    fn read(&self, path: &Path, _: usize) -> io::Result<Vec<u8>> {
        self.0.lock().unwrap().get(path).cloned().ok_or(ErrorKind::NotFound.into())
    }

    fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        assert_eq!(self.modified(path), None);
        self.replace(path, bytes)
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.0.lock().unwrap().insert(path.into(), bytes.into());
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.0.lock().unwrap().remove(path).map(drop).ok_or(ErrorKind::NotFound.into())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.create(to, &self.read(from, 0)?)?;
        self.remove(from)
    }

    fn set_modified(&self, _: &Path, _: Duration) -> io::Result<()> {
        Ok(())
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let files = self.0.lock().unwrap();
        Ok(files.keys().filter(|path| path.parent() == Some(folder)).cloned().collect())
    }

    fn modified(&self, path: &Path) -> Option<Duration> {
        self.0.lock().unwrap().get(path).map(|_| Duration::ZERO)
    }

    fn create_log(&self, path: &Path) -> io::Result<Box<dyn Disk>> {
        self.create(path, &[])?;
        self.open_log(path)
    }

    fn open_log(&self, path: &Path) -> io::Result<Box<dyn Disk>> {
        Ok(Box::new(MemoryLog(self.clone(), path.into())))
    }

    fn lock(&self, _: &Path) -> io::Result<Lock> {
        Ok(Box::new(()))
    }

    fn is_locked(&self, _: &Path) -> bool {
        false
    }
}

impl Disk for MemoryLog {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.replace(&self.1, &[&self.0.read(&self.1, 0)?, bytes].concat())
    }

    fn truncate(&mut self, length: usize) -> io::Result<()> {
        self.0.replace(&self.1, &self.0.read(&self.1, 0)?[..length])
    }

    fn sync(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Toy {
    now: Mutex<Duration>,
    chance: Mutex<SeededChance>,
    sleepers: Mutex<Vec<(Duration, oneshot::Sender<()>)>>,
    new_tasks: Mutex<Vec<BoxFuture<'static, ()>>>,
}

const UNIX_START: Duration = Duration::from_secs(86_400);

impl Platform for Toy {
    fn now(&self) -> Duration {
        *self.now.lock().unwrap()
    }

    fn sleep_until(&self, at: Duration) -> BoxFuture<'static, ()> {
        let (wake, woken) = oneshot::channel();
        self.sleepers.lock().unwrap().push((at, wake));
        woken.map(drop).boxed()
    }

    fn unix_time(&self) -> Duration {
        UNIX_START + self.now()
    }

    fn fill_random(&self, bytes: &mut [u8]) -> Result<()> {
        bytes.fill_with(|| self.chance.lock().unwrap().next_u64() as u8);
        Ok(())
    }

    fn spawn(&self, task: BoxFuture<'static, ()>) {
        self.new_tasks.lock().unwrap().push(task);
    }

    fn spawn_blocking(&self, task: BoxFuture<'static, ()>) {
        self.spawn(task);
    }

    fn spawn_bot(&self, task: BoxFuture<'static, ()>) -> io::Result<()> {
        self.spawn(task);
        Ok(())
    }

    fn network(&self, _: [u8; 32]) -> Arc<dyn Network> {
        Arc::new(Offline)
    }

    fn start_program(&self, _: &str) -> io::Result<Box<dyn Pipe>> {
        Err(ErrorKind::Unsupported.into())
    }
}

struct Offline;

impl Network for Offline {
    fn open<'a>(&'a self, _: Route, _: &'a NetOptions, _: &'a str) -> BoxFuture<'a, Result<Link>> {
        Box::pin(async { Err(Error::new("offline")) })
    }

    fn nearby(&self, _: Duration) -> BoxFuture<'_, Result<Vec<LanTable>>> {
        Box::pin(async { Ok(Vec::new()) })
    }
}

struct Browser {
    toy: Arc<Toy>,
    pool: LocalPool,
    page: Arc<Page>,
}

impl Browser {
    fn open() -> Browser {
        let (now, sleepers, new_tasks) = Default::default();
        let toy =
            Arc::new(Toy { now, chance: Mutex::new(SeededChance::new(1)), sleepers, new_tasks });
        let node = Node::open(Home::new(Arc::new(Memory::default()), "home"), toy.clone()).unwrap();
        Browser {
            toy,
            pool: LocalPool::new(),
            page: Arc::new(Page::new(node, NetOptions::default())),
        }
    }

    /// Runs every task, and moves the clock on whenever all of them wait, until the reply comes.
    fn ask(&mut self, method: &str, target: &str, body: &Value) -> Value {
        let request = Request {
            method: method.into(),
            target: target.into(),
            body: body.to_string().into(),
            is_json: true,
        };
        let page = self.page.clone();
        let mut reply = self
            .pool
            .spawner()
            .spawn_with_handle(async move { page.answer(request).await })
            .unwrap();
        loop {
            self.pool.run_until_stalled();
            match (&mut reply).now_or_never() {
                Some(Response::Json(text)) => return serde_json::from_str(&text).unwrap(),
                Some(Response::Done) => return Value::Null,
                Some(other) => panic!("{target}: {other:?}"),
                None => self.go_on(),
            }
        }
    }

    fn go_on(&mut self) {
        let tasks = std::mem::take(&mut *self.toy.new_tasks.lock().unwrap());
        if tasks.is_empty() {
            let mut sleepers = self.toy.sleepers.lock().unwrap();
            sleepers.retain(|(_, wake)| !wake.is_canceled());
            sleepers.sort_by_key(|(at, _)| *at);
            let (at, wake) = sleepers.remove(0);
            *self.toy.now.lock().unwrap() = at.max(self.toy.now());
            wake.send(()).unwrap();
        }
        tasks.into_iter().for_each(|task| self.pool.spawner().spawn(task).unwrap());
    }

    fn get(&mut self, target: &str) -> Value {
        self.ask("GET", target, &Value::Null)
    }
}

#[test]
fn a_practice_match_is_played_listed_and_replayed_through_plain_requests() {
    let mut browser = Browser::open();
    let deck = browser.get("sets/legions/decks")[0].take();
    browser.ask("PUT", "sets/legions/decks?name=Zo%C3%AB", &deck);
    let practice = json!({
        "set": "legions", "deck": "Zoë", "best_of": 1, "clock_seconds": 60,
        "bot": "greedy", "bot_deck": "mire-court", "pace_ms": 500,
    });
    let open = format!("sittings/{}", browser.ask("POST", "practise", &practice));
    let mut seen = json!(0);
    let last = loop {
        let mut shown = browser.get(&format!("{open}?after={seen}"));
        let snapshot = shown["snapshot"].take();
        seen = shown["revision"].take();
        if snapshot["stage"] == "over" {
            break snapshot;
        }
        if !snapshot["prompt"].is_null() {
            let deadline = browser.toy.unix_time() + Duration::from_secs(60);
            assert_eq!(snapshot["waiting"]["deadline_ms"], deadline.as_millis() as u64);
            let answer = json!({"type": "answer", "prompt": snapshot["prompt"]["id"], "choice": 0});
            browser.ask("POST", &format!("{open}/commands"), &answer);
        }
    };
    assert_eq!(last["verdict"]["verdict"], "verified");

    let stored = browser.get("matches")[0].take();
    let name = stored["name"].as_str().unwrap();
    assert!(name.starts_with("1970-01-02-0000-legions-"), "{name}");
    assert_eq!(stored["verdict"], last["verdict"]);
    let replay = browser.ask("POST", &format!("matches/{name}/replay"), &Value::Null);
    let steps = browser.get(&format!("replays/{replay}"))["steps"].take();
    assert_eq!(steps.as_array().unwrap().len(), last["events"]);
}
