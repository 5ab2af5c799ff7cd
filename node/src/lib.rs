//! A facedown node: its files, its connections, the seats at a match and the command line.

mod batch;
pub mod cli;
pub mod driver;
mod error;
mod files;
mod games;
mod home;
pub mod net;
pub mod play;
mod program;
mod report;
mod sim;
mod table;
mod text;

pub use error::{Error, Result};
pub use games::GameId;
pub use home::{Home, Settings};
pub use report::{Report, verify_log};
