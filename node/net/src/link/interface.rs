//! What a link's driver and its transport say to each other.

use std::collections::VecDeque;

use facedown_core::link::{Address, Command, Event, Path};
use facedown_protocol::PlayerKey;
use multiaddr::{Multiaddr, PeerId};

use super::Target;
use crate::wire::{Frame, Hello, Reply};

/// The transport numbers its connections: a newer one has a higher number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub u64);

/// The driver numbers its streams, and ignores news of one that it has dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StreamId(u64);

/// The driver numbers its dials, and ignores news of one that it has cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DialId(u64);

/// A connection to another player's or spectator's node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PeerConnection {
    pub id: ConnectionId,
    /// Their authenticated key.
    pub key: PlayerKey,
    pub path: Path,
    /// Whether it comes straight from this machine or its local network.
    pub is_local: bool,
}

/// What the transport knows at one moment. It must be current before any other input.
#[derive(Clone, Debug, Default)]
pub struct Surroundings {
    pub connections: Vec<PeerConnection>,
    /// The relays that this node is connected to.
    pub relays: Vec<PeerId>,
    /// Nodes heard on the local network.
    pub neighbours: Vec<(PlayerKey, Multiaddr)>,
    /// Where this table can be dialled, furthest-reaching first.
    pub addresses: Vec<Multiaddr>,
    /// Whether those are as good as they will soon get, and so worth an invite.
    pub is_settled: bool,
    /// Why they do not reach just anywhere, and what to do about it.
    pub warning: Option<String>,
    /// The public relays that an invite may name, whether or not they hold a place just now.
    pub found_relays: Vec<Address>,
    /// Whether this node is in a browser, which dials other transports and punches no holes.
    pub is_browser: bool,
}

impl Surroundings {
    pub(super) fn connections_to(&self, key: PlayerKey) -> impl Iterator<Item = &PeerConnection> {
        self.connections.iter().filter(move |connection| connection.key == key)
    }

    pub(super) fn is_open(&self, id: ConnectionId) -> bool {
        self.connections.iter().any(|connection| connection.id == id)
    }
}

/// How far the transport may go for a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Trust {
    /// They are shown out after a while.
    Stranger,
    /// A spectator, or someone waiting for approval: they may stay connected.
    Admitted,
    /// They may also have this node dial the addresses that they name.
    Opponent,
}

/// Something that has happened.
#[derive(Clone, Debug)]
pub enum Input {
    /// The match asks for this.
    Command(Command),
    /// The match has let go of its link.
    Close,
    /// The transport's knowledge has changed.
    Surroundings(Surroundings),
    /// A dial has ended. A failure is in a player's words.
    Dialled(DialId, Result<ConnectionId, String>),
    /// A hello of ours was answered.
    Reply(StreamId, Reply),
    /// A frame came, after a welcome.
    Frame(StreamId, Frame),
    /// The oldest hello, reply or frame that was waiting has left.
    Written(StreamId),
    /// Nothing more will come on a stream, or it could not be opened.
    Ended(StreamId),
    /// The time that the driver asked for has come. An early or extra one is harmless.
    Timeout,
}

/// Something for the transport to do, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Tell the match.
    Tell(Event),
    /// Make a new connection to this key.
    Dial(DialId, PlayerKey, Target),
    /// Take no further step in a dial. Its connection may still come.
    CancelDial(DialId),
    /// Open a stream and say hello.
    Greet(StreamId, ConnectionId, Hello),
    /// Answer a visitor's hello.
    Reply(StreamId, Reply),
    /// Queue a frame.
    Send(StreamId, Frame),
    /// Close our half once all is written, and read on.
    Finish(StreamId),
    /// Forget a stream at once.
    Drop(StreamId),
}

/// The actions that wait for the transport, and the numbers in them.
#[derive(Default)]
pub(crate) struct Actions {
    queue: VecDeque<Action>,
    last_number: u64,
}

impl Actions {
    pub(super) fn push(&mut self, action: Action) {
        self.queue.push_back(action);
    }

    pub(super) fn pop(&mut self) -> Option<Action> {
        self.queue.pop_front()
    }

    pub(super) fn tell(&mut self, event: Event) {
        self.push(Action::Tell(event));
    }

    pub(super) fn progress(&mut self, text: impl Into<String>) {
        self.tell(Event::Progress(text.into()));
    }

    pub(crate) fn new_stream(&mut self) -> StreamId {
        self.last_number += 1;
        StreamId(self.last_number)
    }

    pub(super) fn greet(&mut self, connection: ConnectionId, hello: Hello) -> StreamId {
        let stream = self.new_stream();
        self.push(Action::Greet(stream, connection, hello));
        stream
    }

    pub(super) fn dial(&mut self, key: PlayerKey, target: Target) -> DialId {
        self.last_number += 1;
        let dial = DialId(self.last_number);
        self.push(Action::Dial(dial, key, target));
        dial
    }
}
