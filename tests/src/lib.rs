//! What the whole-system tests share.

mod page_server;
mod process;
mod user;

pub use page_server::{PageServer, Reply};
pub use process::{Ended, PATIENCE, Process, binary, stop_signals};
pub use user::{
    QUIC, TCP, User, assert_verified, await_event, copy_folder, golden, key_of, text, words,
};
