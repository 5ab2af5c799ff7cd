//! What the two nodes send each other.

use bincode::{Decode, Encode};

use super::codec;
use super::event::Event;
use super::note::Note;
use super::setup::{Acceptance, Offer};
use crate::{Hash, PeerFault};

const VERSION: u8 = 1;

/// The longest message, in bytes.
pub const MAX_MESSAGE_BYTES: usize = 2 << 20;
/// The longest chat line, in bytes.
pub const MAX_CHAT_BYTES: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) enum Message {
    Offer(Box<Offer>),
    Hello(Box<Hello>),
    Events { from: u32, events: Vec<Event> },
    Note(Note),
    Chat(String),
}

/// What a node holds. The other answers with whatever that lacks.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) struct Hello {
    pub(crate) acceptance: Acceptance,
    pub(crate) events: u32,
    pub(crate) head: Hash,
    pub(crate) notes: Vec<Hash>,
    pub(crate) wants_reply: bool,
}

impl Message {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        codec::encode(&(VERSION, self))
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Message, PeerFault> {
        match bytes {
            _ if bytes.len() > MAX_MESSAGE_BYTES => Err(PeerFault::junk("a message is too long")),
            [VERSION, rest @ ..] => {
                codec::decode(rest).map_err(|why| PeerFault::junk(format!("a message {why}")))
            }
            [version, ..] if *version > VERSION => Err(PeerFault::Newer(*version)),
            _ => Err(PeerFault::junk("a message has no version")),
        }
    }
}

impl Offer {
    /// Reads and checks the first message of a host whose seat is still free.
    pub fn from_message(bytes: &[u8]) -> Result<Offer, PeerFault> {
        match Message::from_bytes(bytes)? {
            Message::Offer(offer) => offer.check().map(|_| *offer).map_err(PeerFault::Junk),
            _ => Err(PeerFault::SeatTaken),
        }
    }
}
