//! A facedown node on a computer: its files, its sockets, its web server and its command line.
//! What the node itself does is in `facedown-core`, and how it connects in `facedown-net`.

mod batch;
pub mod cli;
pub mod driver;
mod files;
mod home;
pub mod net;
mod pipe;
mod platform;
pub mod play;
mod server;
mod sim;
mod witness;

pub use facedown_core::error::{Error, Result};
pub use facedown_core::games::GameId;
pub use facedown_core::home::Settings;
pub use facedown_core::report::{Fact, Report, verify_log};
pub use home::Home;
