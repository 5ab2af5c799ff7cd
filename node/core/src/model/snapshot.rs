//! Everything that a screen shows of a running match. It holds nothing that its seat may not see.

use std::collections::BTreeMap;
use std::time::Duration;

use facedown_engine::{Briefing, Choice, Face, Named, Narration, Question, Reason, Seat};
use serde::Serialize;

use super::{Banks, Coaching, Orders, TakeBacks, Talk, Witnessing};
use crate::games::GameId;
use crate::report::{MatchTerms, Report};

/// A match at one moment. Pairs hold the host's value, then the guest's.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Snapshot {
    /// The match id in hex, once both players are seated.
    #[serde(rename = "match")]
    pub id: Option<String>,
    /// Its name in the home; `None` for a spectator.
    pub name: Option<String>,
    /// The card game.
    pub game: GameId,
    /// The viewer's seat; `None` for a spectator.
    pub you: Option<Seat>,
    /// The players' names, which prove nothing.
    pub names: [String; 2],
    /// Whether each player gave a name.
    pub named: [bool; 2],
    /// The players' keys in hex; the guest's is `None` until they sit down.
    pub keys: [Option<String>; 2],
    /// What was agreed.
    pub terms: MatchTerms,
    /// Which screen suits the moment.
    pub stage: Stage,
    /// How the node is connected.
    #[serde(flatten)]
    pub connection: Connection,
    /// The game in progress, from 1.
    pub game_number: u8,
    /// Games won.
    pub wins: [u8; 2],
    /// The turn, from 1; 0 during set-up.
    pub turn: u16,
    /// How many events are signed.
    pub events: u32,
    /// The game's own view of the table, with any draft applied; `None` before the first game.
    pub view: Option<serde_json::Value>,
    /// The decision that the viewer must make now.
    pub prompt: Option<Asked>,
    /// Set in a guided game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coaching: Option<Coaching>,
    /// Whether the node gives hints, as it does in practice.
    pub gives_hints: bool,
    /// Who owes the next event.
    pub waiting: Option<Waiting>,
    /// The newest thousand lines of commentary, oldest first. An unnamed viewer is "you".
    pub history: Vec<Line>,
    /// What the open draft would add to the history. Cancelling takes it back.
    pub draft: Vec<Narration>,
    /// The newest two hundred messages, oldest first.
    pub chat: Vec<Chat>,
    /// The viewer's standing orders.
    pub orders: Orders,
    /// Whose offer of a draw stands.
    pub draw_offer: Option<Seat>,
    /// What the viewer has asked for that waits for their turn.
    pub queued: Option<Queued>,
    /// Set while the viewer must choose a sideboard.
    pub sideboarding: Option<Sideboarding>,
    /// Set once the match is over, and after a timeout claim. It can improve until [`Stage::Over`].
    pub verdict: Option<Report>,
    /// Why the node has stopped, or cannot make its move.
    pub error: Option<String>,
    /// Who won by play or resignation. Only the verdict says whether that counts.
    pub winner: Option<Seat>,
    /// What has passed between the players outside the log.
    pub talk: Talk,
    /// Set for a player, if the terms have a time bank.
    pub banks: Option<Banks>,
    /// Set for a player, if the terms name a witness.
    pub witness: Option<Witnessing>,
    /// Set for a person in a seat, if the terms allow take-backs.
    pub take_backs: Option<TakeBacks>,
}

impl Snapshot {
    /// Puts the deadline on the wall clock, which a driver does not know.
    #[doc(hidden)]
    pub fn dated(mut self, unix_time: Duration) -> Snapshot {
        let after = |left: u64| left.saturating_add(unix_time.as_millis() as u64);
        if let Some(waiting) = &mut self.waiting {
            waiting.deadline_ms = waiting.left_ms.map(after);
        }
        if let Some(banks) = &mut self.banks {
            banks.empty_at_ms = banks.lasts_ms.map(after);
        }
        self
    }
}

/// How far a match has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stage {
    /// The guest's seat is empty.
    Inviting,
    /// A game is being set up or played.
    Playing,
    /// Between games.
    Sideboarding,
    /// The play is over, and an audit or a signature is still to come.
    Auditing,
    /// The verdict is final.
    Over,
    /// The node has left, or failed. The match can be resumed.
    Stopped,
}

/// How a node is connected, and how to reach it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Connection {
    /// The path to the opponent, or for a spectator to the host.
    pub link: LinkState,
    /// For the opponent: the seat, or after a resume a way back to this node.
    pub invite: Option<String>,
    /// For spectators.
    pub watch_invite: Option<String>,
    /// The newest step towards a connection, while the link is down.
    pub progress: Option<String>,
    /// What may keep the opponent from connecting, and what to do about it.
    pub warning: Option<String>,
    /// Who on the local network is asking for the seat.
    pub knocks: Vec<Knock>,
}

/// The state of a link.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum LinkState {
    /// Straight to the other node.
    Direct,
    /// Through a relay.
    Relayed,
    /// Not connected; the node keeps trying.
    #[default]
    Down,
}

/// A request for the seat, which [`super::Command::Approve`] answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Knock {
    /// Their key in hex.
    pub key: String,
    /// What they call themselves.
    pub name: String,
}

/// A decision for the viewer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Asked {
    /// Names this prompt in [`super::Command::Answer`]. No other prompt of the match has it.
    pub id: u64,
    /// Why it is asked.
    pub reason: Reason,
    /// What is asked.
    pub question: Question,
    /// The legal answers.
    pub choices: Vec<Choice>,
    /// What it is about.
    #[serde(flatten)]
    pub briefing: Briefing,
    /// Why each of the viewer's cards cannot be used now, by card key.
    pub why_not: BTreeMap<String, String>,
    /// Whether a draft is open.
    pub can_cancel: bool,
}

/// The wait in progress.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Waiting {
    /// Who is awaited.
    pub seat: Seat,
    /// Their time left when the snapshot was made; `None` with the clock off.
    pub left_ms: Option<u64>,
    /// When that runs out by this machine's wall clock, in Unix milliseconds. For display only.
    pub deadline_ms: Option<u64>,
    /// Whether the viewer may claim a timeout now.
    pub can_claim: bool,
    /// Whether a timeout has been claimed for this wait.
    pub claimed: bool,
}

/// A line of commentary.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Line {
    /// Its place among all the match's lines, from 0.
    pub index: usize,
    /// The event that caused it.
    pub seq: u32,
    /// The game, from 1.
    pub game: u8,
    /// The turn.
    pub turn: u16,
    /// What happened.
    #[serde(flatten)]
    pub told: Narration,
    /// The card that it gives as the cause.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Named>,
    /// For a take-back, the `seq` of the first event that it undid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undoes: Option<u32>,
}

/// A chat message. It is not in the log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Chat {
    /// Who wrote it.
    pub seat: Seat,
    /// What they wrote.
    pub text: String,
}

/// A decision that the node signs at its next turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Queued {
    /// Giving up this game.
    Concede,
    /// Offering a draw.
    OfferDraw,
    /// Accepting one.
    AcceptDraw,
}

/// The viewer's cards between games, one entry for each copy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Sideboarding {
    /// The deck of the last game.
    pub main: Vec<Face>,
    /// Its sideboard.
    pub side: Vec<Face>,
    /// The next game's sideboard so far, once anything has been swapped.
    pub swapped_side: Option<Vec<Face>>,
}
