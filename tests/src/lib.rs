//! What the whole-system tests share.

mod process;

pub use process::{Ended, Process, binary, stop_signals};
