//! What the workers in `web/` call.

mod file;
mod platform;

use std::sync::Arc;

use facedown_core::bot::Mind;
use facedown_core::home::Home;
use facedown_core::link::Address;
use facedown_core::page::{Page, Request, Response, body_limit};
use facedown_core::play::Node;
use js_sys::{Array, Function, Uint8Array};
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;
use web_sys::FileSystemSyncAccessHandle;

use self::file::PrivateFile;
use self::platform::{Browser, unix_time};
use crate::store::Store;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportError)]
    fn report_error(error: JsError);
}

/// A node and its page's requests.
#[wasm_bindgen]
pub struct TabNode(Arc<Page>);

#[wasm_bindgen]
impl TabNode {
    /// Opens the home in `file`, and the matches that were open when it last ran. `build` is a
    /// hash of this module in hex, and `site` the address that its links start with.
    pub async fn start(
        file: FileSystemSyncAccessHandle,
        build: String,
        site: String,
        relays: Vec<String>,
        start_bot_worker: Function,
    ) -> Result<TabNode, JsError> {
        std::panic::set_hook(Box::new(|panic| report_error(JsError::new(&panic.to_string()))));
        let store = Store::open(PrivateFile(SendWrapper::new(file)), unix_time)?;
        let home =
            Home::new(Arc::new(store), "home").cached_for(u64::from_str_radix(&build, 16).ok());
        let platform = Browser { start_bot_worker: SendWrapper::new(start_bot_worker) };
        let node = Node::open(home, Arc::new(platform))?;
        let relays = relays.iter().filter_map(|relay| Address::parse_relay(relay).ok());
        Ok(TabNode(Page::in_browser(node, &site, relays.collect()).await))
    }

    /// Answers one of the page's requests with an HTTP status, a body and a file's name.
    #[wasm_bindgen(unchecked_return_type = "[number, Uint8Array<ArrayBuffer>, string | undefined]")]
    pub async fn answer(
        &self,
        method: String,
        target: String,
        body: Vec<u8>,
        is_json: bool,
    ) -> Array {
        let limit = body_limit(&target);
        let response = if body.len() > limit {
            let why = format!("the request is over the limit of {limit} bytes");
            Response::Refused { status: 413, why }
        } else {
            self.0.answer(Request { method, target, body, is_json }).await
        };
        let (status, body, name) = match response {
            Response::Done => (200, Vec::new(), None),
            Response::Json(text) => (200, text.into_bytes(), None),
            Response::File { name, bytes } => (200, bytes, Some(name)),
            Response::Refused { status, why } => (status, why.into_bytes(), None),
        };
        Array::of3(&status.into(), &Uint8Array::from(&body[..]), &name.into())
    }
}

/// One bot's thinking, in a worker of its own.
#[wasm_bindgen]
#[derive(Default)]
pub struct TabMind(Mind);

#[wasm_bindgen]
impl TabMind {
    #[wasm_bindgen(constructor)]
    pub fn new() -> TabMind {
        TabMind::default()
    }

    /// Answers a puzzle from the node's worker.
    pub fn think(&mut self, puzzle: &[u8]) -> Result<String, JsError> {
        Ok(self.0.think(puzzle)?)
    }
}
