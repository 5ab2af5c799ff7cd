//! A worker's clock, chance and tasks, as the core asks for them.

use std::io;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use facedown_core::error::{Error, Explain, Result};
use facedown_core::link::Network;
use facedown_core::platform::{Pipe, Platform, Thinker};
use facedown_net::p2p::Libp2p;
use futures::future::BoxFuture;
use js_sys::{Function, Promise};
use n0_future::time::{Instant, sleep};
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

#[wasm_bindgen]
extern "C" {
    /// Another worker, as `web/node-worker.js` starts it.
    type BotWorker;
    #[wasm_bindgen(method)]
    fn think(this: &BotWorker, puzzle: Vec<u8>) -> Promise;
    #[wasm_bindgen(method)]
    fn stop(this: &BotWorker);
}

pub(super) struct Browser {
    pub start_bot_worker: SendWrapper<Function>,
}

pub(super) fn unix_time() -> Duration {
    Duration::from_millis(js_sys::Date::now() as u64)
}

impl Platform for Browser {
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn sleep_until(&self, at: Duration) -> BoxFuture<'static, ()> {
        Box::pin(sleep(at.saturating_sub(self.now())))
    }

    fn unix_time(&self) -> Duration {
        unix_time()
    }

    fn fill_random(&self, bytes: &mut [u8]) -> Result<()> {
        getrandom::fill(bytes).explain("the browser gave no random bytes")
    }

    fn spawn(&self, task: BoxFuture<'static, ()>) {
        spawn_local(task);
    }

    fn spawn_blocking(&self, task: BoxFuture<'static, ()>) {
        spawn_local(task);
    }

    fn spawn_bot(&self, task: BoxFuture<'static, ()>) -> io::Result<()> {
        spawn_local(task);
        Ok(())
    }

    fn thinker(&self) -> Option<Box<dyn Thinker>> {
        let worker = self.start_bot_worker.call0(&JsValue::NULL).ok()?;
        Some(Box::new(WorkerThinker(SendWrapper::new(worker.unchecked_into()))))
    }

    fn network(&self, secret: [u8; 32]) -> Arc<dyn Network> {
        Arc::new(Libp2p::new(secret))
    }

    fn start_program(&self, _: &str) -> io::Result<Box<dyn Pipe>> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "a browser cannot start a program"))
    }
}

struct WorkerThinker(SendWrapper<BotWorker>);

impl Thinker for WorkerThinker {
    fn think(&mut self, puzzle: Vec<u8>) -> BoxFuture<'static, Result<String>> {
        let answer = JsFuture::from(self.0.think(puzzle));
        Box::pin(SendWrapper::new(async {
            let text = answer.await.ok().and_then(|answer| answer.as_string());
            text.ok_or_else(|| Error::new("the bot's worker has stopped"))
        }))
    }
}

impl Drop for WorkerThinker {
    fn drop(&mut self) {
        self.0.stop();
    }
}
