//! One match as a player or a spectator has it, with no socket, thread or clock of its own.
//!
//! Inputs enter a driver by `handle_*`, with the time since any fixed moment, and outputs leave by
//! `poll_output`. A [`crate::play::Node`] pumps one over the real things, and a test over fakes.

mod asking;
mod chronicle;
mod clock;
mod conversation;
pub(crate) mod disk;
mod figures;
mod player;
mod spectator;
mod voice;

pub(crate) use asking::asked;
pub(crate) use chronicle::{Chronicle, KEPT_CHAT, take_back_words};
pub(crate) use conversation::{Conversation, Heard};
pub use player::{BotMessage, Decision, End, Output, Pacing, PlayerDriver, SeatControl};
pub(crate) use spectator::{BAD_LOG, SpectatorDriver};
pub(crate) use voice::Voice;

/// The limit for each wait unless the host chooses another.
pub const DEFAULT_CLOCK_SECONDS: u32 = 300;
