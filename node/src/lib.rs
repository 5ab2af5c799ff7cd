//! Crate root.

pub mod net;
