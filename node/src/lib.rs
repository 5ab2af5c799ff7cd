//! A facedown node: its files, its connections, the seats at a match and the command line.

pub mod cli;
mod error;
mod files;
mod games;
mod home;
pub mod net;
mod text;

pub use error::{Error, Result};
pub use games::GameId;
pub use home::{Home, Settings};
