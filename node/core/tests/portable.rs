//! The core on a platform with one thread, no runtime, no files and a clock that only jumps.

use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use facedown_core::error::{Error, Result};
use facedown_core::home::Home;
use facedown_core::link::{LanTable, Link, NetOptions, Network, Route};
use facedown_core::memory::Memory;
use facedown_core::page::{Page, Request, Response};
use facedown_core::platform::{Pipe, Platform};
use facedown_core::play::Node;
use facedown_engine::SeededChance;
use futures::FutureExt;
use futures::channel::oneshot;
use futures::executor::LocalPool;
use futures::future::BoxFuture;
use futures::task::SpawnExt;
use serde_json::{Value, json};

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
    fn reply(&mut self, method: &str, target: &str, body: &Value) -> Response {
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
                Some(response) => return response,
                None => self.go_on(),
            }
        }
    }

    fn ask(&mut self, method: &str, target: &str, body: &Value) -> Value {
        match self.reply(method, target, body) {
            Response::Json(text) => serde_json::from_str(&text).unwrap(),
            Response::Done => Value::Null,
            other => panic!("{target}: {other:?}"),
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

#[test]
fn a_guided_game_takes_only_the_coachs_moves_is_won_and_leaves_no_trace() {
    for game in ["astra", "legions"] {
        let mut browser = Browser::open();
        let lesson = json!({"game": game, "pace_ms": 500});
        browser.ask("POST", "lessons", &lesson);
        let id = browser.ask("POST", "lessons", &lesson);
        assert_eq!(browser.get("lessons"), json!([{"id": id, "game": game}]));
        assert_eq!(browser.get("sittings"), json!([]));
        let (commands, mut seen) = (format!("sittings/{id}/commands"), json!(0));
        let last = loop {
            let mut shown = browser.get(&format!("sittings/{id}?after={seen}"));
            let snapshot = shown["snapshot"].take();
            seen = shown["revision"].take();
            assert_eq!(snapshot["error"], Value::Null);
            if snapshot["stage"] == "over" {
                break snapshot;
            }
            let advice = &snapshot["coaching"]["step"]["advice"];
            assert_eq!(advice["prompt"], snapshot["prompt"]["id"]);
            let Some(choice) = advice["choice"].as_u64() else { continue };
            let answer =
                |choice| json!({"type": "answer", "prompt": advice["prompt"], "choice": choice});
            for stray in [answer(choice ^ 1), json!({"type": "offer-draw"})] {
                let refusal = browser.reply("POST", &commands, &stray);
                assert!(format!("{refusal:?}").contains("the coach shows"), "{refusal:?}");
            }
            browser.ask("POST", &commands, &answer(choice));
        };
        assert_eq!(last["verdict"]["verdict"], "verified");
        assert_eq!(last["verdict"]["winner"], last["you"]);
        assert!(!last["keys"].as_array().unwrap().contains(&browser.get("about")["key"]));
        assert_eq!([browser.get("matches"), browser.get("lessons")], [json!([]), json!([])]);
    }
}
