//! A facedown node in a browser tab. The node is `facedown-core`'s and the network `facedown-net`'s:
//! this crate gives them a browser's storage, clock and workers.

#[cfg(target_family = "wasm")]
mod browser;
pub mod store;
