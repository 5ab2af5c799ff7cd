//! How facedown nodes find and keep each other.
//!
//! A [`link::LinkDriver`] decides whom to dial, greet and let in, and knows no transport, executor
//! or clock. [`native`] pumps one over libp2p and tokio; a test can pump one over fakes.
//!
//! This crate is a private part of `facedown`, and changes with it. Only what that crate re-exports
//! is promised to last.

pub mod contact;
pub mod link;
#[cfg(feature = "native")]
pub mod native;
pub mod stream;
pub mod wire;
