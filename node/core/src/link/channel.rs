//! The two channels between a match and the network. Nothing here knows libp2p or any game.

use std::fmt;

use facedown_protocol::PlayerKey;
use serde::Serialize;
use tokio::sync::mpsc;

use super::{Invite, Route};

/// Events that may wait for the match before the network stops reading from the opponent.
const EVENT_QUEUE: usize = 16;

/// A match's end of its link. Messages arrive in order, but any may be lost before an [`Event::Up`].
#[derive(Debug)]
pub struct Link {
    /// What the match asks of the network.
    pub commands: mpsc::UnboundedSender<Command>,
    /// What the network tells the match.
    pub events: mpsc::Receiver<Event>,
}

/// The network's end of a [`Link`]. Practice holds two, to stand in for the network.
#[derive(Debug)]
pub struct LinkEnd {
    /// What the match has asked. It ends when the match closes or drops the link.
    pub commands: mpsc::UnboundedReceiver<Command>,
    /// Where to tell the match what happened.
    pub events: mpsc::Sender<Event>,
}

impl Link {
    /// Both ends of a link with no network behind it.
    pub fn pair() -> (Link, LinkEnd) {
        let (commands, commands_end) = mpsc::unbounded_channel();
        let (events_end, events) = mpsc::channel(EVENT_QUEUE);
        (Link { commands, events }, LinkEnd { commands: commands_end, events: events_end })
    }

    /// Hangs up, after waiting a few seconds at most for what was sent or published to arrive.
    pub async fn close(self) {
        let Link { commands, mut events } = self;
        drop(commands);
        while events.recv().await.is_some() {}
    }
}

/// What a match asks of the network. A key is given as its bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Sends the opponent one message. It is dropped if the link is down.
    Send(Vec<u8>),
    /// Gives the seat to this key for good: it needs no secret from now on, and no other gets in.
    /// Both players send it once an acceptance is stored, and again after each resume.
    Seat([u8; 32]),
    /// Answers a request for the seat from the local network.
    Answer {
        /// Who knocked.
        peer: [u8; 32],
        /// Whether they may sit down.
        admit: bool,
    },
    /// Appends to the log that spectators read, each at their own pace. A host publishes its stored
    /// log from the first byte, then whatever it adds.
    Publish(Vec<u8>),
}

/// What the network tells a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The route changed: store it beside the match. The first comes before any invite.
    Route(Route),
    /// How to reach this node. It comes once its addresses are known, and again when they change.
    Invites(Invites),
    /// A step on the way to a connection, in words for the player.
    Progress(String),
    /// Someone on the local network asks for the seat; reply with [`Command::Answer`].
    Knock {
        /// Their authenticated key.
        peer: PlayerKey,
        /// What they call themselves, without control characters.
        name: String,
    },
    /// The host did not answer this key's [`Event::Knock`] in time.
    KnockLapsed(PlayerKey),
    /// A new stream replaces any earlier one. Until [`Command::Seat`], a host may see the key change.
    Up {
        /// The other side's authenticated key.
        peer: PlayerKey,
        /// How the stream travels.
        path: Path,
    },
    /// A message from the peer of the last [`Event::Up`]. A spectator gets the next bytes of the log,
    /// cut anywhere, with no gap or repeat even across an [`Event::Up`].
    Message(Vec<u8>),
    /// No path is left. Redialling goes on until the link is closed.
    Down,
    /// A newcomer has not found the table so far. Redialling goes on.
    Missed(Miss),
    /// Dialling has failed for a while: what was tried, and what to do next. Redialling goes on.
    Unreachable(String),
    /// The host said no. The link is over, unless this node was seated; then it tries again.
    Refused(Refusal),
}

/// What a guest or a spectator met in place of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    /// No address has answered.
    NoAnswer,
    /// The host's node has, but the table is not open on it.
    NoTable,
}

/// The invites that lead to this node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invites {
    /// For the opponent: it offers the seat, or once that is taken, a way back to this node.
    pub player: Invite,
    /// For spectators, if this node hosts a match that allows them.
    pub watch: Option<Invite>,
    /// Set when they can work only on this machine or this network; says what to do about it.
    pub warning: Option<String>,
}

/// How a stream travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Path {
    /// Straight to the other node, through a punched hole if need be.
    Direct,
    /// Through a relay, which sees only ciphertext.
    Relayed,
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Path::Direct => "direct",
            Path::Relayed => "relayed",
        })
    }
}

/// Why a host turned this node away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The secret is not this table's.
    #[error("the host did not accept this invite's secret; ask them for a new invite")]
    WrongSecret,
    /// Another key has the seat.
    #[error("someone else has taken the seat; ask the host for a new invite")]
    SeatTaken,
    /// This node speaks a newer version than the host.
    #[error("the host runs an older version of facedown; ask them to update it")]
    HostIsOlder,
    /// The host speaks a newer version than this node.
    #[error("the host runs a newer version of facedown; update yours")]
    HostIsNewer,
    /// The match's terms allow no spectators.
    #[error("this match does not allow spectators")]
    NoSpectators,
    /// Every place for a spectator, or in the queue for approval, is in use.
    #[error("the host has no room for anyone else just now; try again later")]
    Full,
    /// The host did not approve the request.
    #[error("the host did not let you sit down")]
    Declined,
}
