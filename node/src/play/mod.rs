//! Running matches of any game: starting them, showing them and taking a person's commands.

mod command;
mod orders;
mod snapshot;

pub use command::Command;
pub use orders::{Orders, Pass};
pub use snapshot::{
    Asked, Chat, Connection, Knock, Line, LinkState, MatchTerms, Queued, Sideboarding, Snapshot,
    Stage, Waiting,
};

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use facedown_engine::Seat;
use facedown_engine::bot::BotKind;
use serde::Serialize;
use tokio::sync::watch;

use crate::net::{Invite, NetArgs};
use crate::{GameId, Home, Report, Result};

/// The limit for each wait unless the host chooses another.
pub const DEFAULT_CLOCK_SECONDS: u32 = 300;

/// What a host chooses.
#[derive(Clone, Debug)]
pub struct Hosting {
    /// The card game.
    pub game: GameId,
    /// The text of a custom card set.
    pub cards: Option<String>,
    /// The most games: 1 or 3.
    pub best_of: u8,
    /// The limit for each wait, if any.
    pub clock_seconds: Option<u32>,
    /// Whether others may watch.
    pub spectators: bool,
}

/// Where a deck comes from.
#[derive(Clone, Debug)]
pub enum DeckChoice {
    /// A built-in or saved deck.
    Named(String),
    /// The text of a deck list.
    List(String),
    /// A `DECK` argument: a file, or else a built-in or saved deck.
    Argument(PathBuf),
}

/// Who makes a seat's decisions.
#[derive(Clone, Debug)]
pub enum Player {
    /// Someone who sends [`Command`]s.
    Person,
    /// A built-in bot.
    Bot {
        /// Which.
        kind: BotKind,
        /// Its pause at each prompt.
        pace: Duration,
    },
}

/// A running match. It goes on until it ends, [`MatchHandle::leave`] or the last clone is dropped.
#[derive(Clone)]
pub struct MatchHandle;

impl MatchHandle {
    /// The match as it changes. The last snapshot stays readable after the match has ended.
    pub fn snapshots(&self) -> watch::Receiver<Arc<Snapshot>> {
        unimplemented!()
    }
    /// Applies a command, or says why not. The snapshot shows its result before this returns.
    pub async fn send(&self, _command: Command) -> Result<()> {
        unimplemented!()
    }
    /// The text of the match's card set.
    pub fn card_source(&self) -> &str {
        unimplemented!()
    }
    /// The log as stored so far.
    pub fn log(&self) -> Result<Vec<u8>> {
        unimplemented!()
    }
    /// Stops, and waits until the match is free to be resumed.
    pub async fn leave(&self) {
        unimplemented!()
    }
}

/// What a host offers.
#[derive(Clone, Debug, Serialize)]
pub struct Offered {
    /// The host's name, which proves nothing.
    pub name: String,
    /// The host's key in hex.
    pub key: String,
    /// The terms.
    pub terms: MatchTerms,
}

/// A host's offer, with the link still open. Dropping it declines.
pub struct Invitation;

impl Invitation {
    /// Who is hosting, and on what terms.
    pub fn offered(&self) -> &Offered {
        unimplemented!()
    }
    /// The text of the card set.
    pub fn card_source(&self) -> &str {
        unimplemented!()
    }
    /// Sits down. If the deck is refused, the invitation can still be accepted with another.
    pub async fn accept(&mut self, _deck: &DeckChoice, _player: Player) -> Result<MatchHandle> {
        unimplemented!()
    }
}

/// A match in a home.
#[derive(Clone, Debug, Serialize)]
pub struct StoredMatch {
    /// Its name for [`Node::resume`] and [`Home::match_log`].
    pub name: String,
    /// The seat of the home's owner.
    pub you: Option<Seat>,
    /// When its log last grew, in Unix milliseconds.
    pub updated_ms: u64,
    /// Whether a process is playing it now.
    pub running: bool,
    /// Whether there is anything left to play or sign.
    pub resumable: bool,
    /// Whether the opponent is a practice bot.
    pub practice: bool,
    /// Its terms, unless the log is unreadable.
    pub terms: Option<MatchTerms>,
    /// Its verdict so far.
    pub verdict: Report,
}

impl Home {
    /// Every stored match, newest first. It verifies each, so call it off the async threads.
    pub fn matches(&self) -> Result<Vec<StoredMatch>> {
        unimplemented!()
    }
    /// The log of the stored match with this name.
    pub fn match_log(&self, _name: &str) -> Result<Vec<u8>> {
        unimplemented!()
    }
}

/// A player's node. Keep one for each home and clone it.
#[derive(Clone)]
pub struct Node;

impl Node {
    /// The node of this home. It opens no socket yet.
    pub fn open(_home: Home) -> Result<Node> {
        unimplemented!()
    }
    /// Its home.
    pub fn home(&self) -> &Home {
        unimplemented!()
    }
    /// Its public key in hex.
    pub fn key(&self) -> String {
        unimplemented!()
    }
    /// Offers a match. The invite appears in its snapshots.
    pub async fn host(
        &self,
        _hosting: &Hosting,
        _deck: &DeckChoice,
        _player: Player,
        _net: &NetArgs,
    ) -> Result<MatchHandle> {
        unimplemented!()
    }
    /// Reaches a host and fetches the offer, telling `progress` each step. Drop it to give up.
    pub async fn approach(
        &self,
        _invite: &Invite,
        _net: &NetArgs,
        _progress: impl FnMut(&str) + Send,
    ) -> Result<Invitation> {
        unimplemented!()
    }
    /// A person's match against a bot in this process, through the whole protocol.
    pub async fn practise(
        &self,
        _hosting: &Hosting,
        _deck: &DeckChoice,
        _bot: BotKind,
        _bot_deck: &DeckChoice,
        _pace: Duration,
    ) -> Result<MatchHandle> {
        unimplemented!()
    }
    /// Goes on with a stored match, by default the newest unfinished one.
    pub async fn resume(
        &self,
        _name: Option<&str>,
        _fresh: Option<&Invite>,
        _player: Player,
        _net: &NetArgs,
    ) -> Result<MatchHandle> {
        unimplemented!()
    }
    /// Follows a match as a spectator. It returns once the terms have arrived.
    pub async fn watch(
        &self,
        _invite: &Invite,
        _net: &NetArgs,
        _progress: impl FnMut(&str) + Send,
    ) -> Result<MatchHandle> {
        unimplemented!()
    }
}
