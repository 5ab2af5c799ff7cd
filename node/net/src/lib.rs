//! How facedown nodes find and keep each other.
//!
//! A [`link::LinkDriver`] decides whom to dial, greet and let in, and knows no transport, executor
//! or clock. [`p2p`] pumps one over libp2p, on a computer or in a browser; a test can pump one
//! over fakes.
//!
//! This crate is a private part of `facedown`, and changes with it. Only what that crate re-exports
//! is promised to last.

// A browser has no use for what the swarm keeps about sockets, routers and neighbours.
#![cfg_attr(target_family = "wasm", allow(dead_code))]

mod calls;
pub mod contact;
#[cfg(not(target_family = "wasm"))]
pub mod doctor;
pub mod link;
pub mod p2p;
#[cfg(not(target_family = "wasm"))]
pub mod relay;
pub mod stream;
mod system;
pub mod wire;
