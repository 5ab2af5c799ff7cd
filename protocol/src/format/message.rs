//! What nodes send each other.

use bincode::{Decode, Encode};

use super::event::{Event, Evidence};
use super::note::Note;
use super::setup::{Acceptance, Offer};
use super::testimony::Testimony;
use super::{Format, codec};
use crate::clocks::Reading;
use crate::keys::Signature;
use crate::{Hash, PeerFault};

/// The longest message, in bytes.
pub const MAX_MESSAGE_BYTES: usize = 2 << 20;
/// The longest chat line, in bytes.
pub const MAX_CHAT_BYTES: usize = 1000;

/// A run of no events in format 1, by which a node announces signals in a match of any format.
const PROBE: &[u8] = &[1, 2, 0, 0];

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) enum Message {
    Offer(Box<Offer>),
    Hello(Box<Hello>),
    Events { from: u32, events: Vec<Event> },
    Note(Note),
    Chat(String),
    // Format 1 ends here.
    Testimony(Testimony),
    Evidence(Evidence),
    Proposal(Proposal),
    Start(Box<Start>),
    Status(Status),
    PrivateAudit(Note),
}

/// What a node holds. The other answers with whatever that lacks.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) struct Hello {
    pub(crate) acceptance: Acceptance,
    pub(crate) events: u32,
    pub(crate) head: Hash,
    /// The name of each [`Item`].
    pub(crate) items: Vec<Hash>,
    pub(crate) wants_reply: bool,
}

/// A record that nodes pass on beside the chain. Without a witness, only notes are.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) enum Item {
    Note(Note),
    Testimony(Testimony),
    /// An event that is kept as evidence, or the one in the chain that it is a rival of.
    Evidence(Evidence),
}

/// One step towards taking back the play at `target`. It lapses with the next event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) struct Proposal {
    pub(crate) position: u32,
    pub(crate) target: u32,
    pub(crate) word: Word,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) enum Word {
    Request(Signature),
    Consent(Signature),
    Refusal,
}

/// The acceptance that a witness keeps, for the host.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) struct Start {
    pub(crate) acceptance: Acceptance,
    pub(crate) testimony: Testimony,
}

/// A witness's figures, which follow all the records that it had for this player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) struct Status {
    pub(crate) position: u32,
    pub(crate) head: Hash,
    /// How many of this player's own notes it holds.
    pub(crate) own_notes: u32,
    pub(crate) reading: Reading,
}

impl Item {
    /// How many events a log must hold to take it.
    pub(crate) fn position(&self) -> u32 {
        match self {
            Item::Note(note) => note.position,
            Item::Testimony(_) => 0,
            Item::Evidence(evidence) => evidence.position,
        }
    }
}

impl From<Item> for Message {
    fn from(item: Item) -> Message {
        match item {
            Item::Note(note) => Message::Note(note),
            Item::Testimony(testimony) => Message::Testimony(testimony),
            Item::Evidence(evidence) => Message::Evidence(evidence),
        }
    }
}

impl Message {
    pub(crate) fn to_bytes(&self, format: Format) -> Vec<u8> {
        codec::encode(&(format as u8, self))
    }

    /// Reads a message of a match that is played in `format`.
    pub(crate) fn from_bytes(bytes: &[u8], format: Format) -> Result<Message, PeerFault> {
        let body = match bytes {
            _ if bytes.len() > MAX_MESSAGE_BYTES => Err(PeerFault::junk("a message is too long")),
            [version, body @ ..] if *version == format as u8 || bytes == PROBE => Ok(body),
            [version, ..] if *version > format as u8 => Err(PeerFault::Newer(*version)),
            [1, ..] => Err(PeerFault::junk("a message is in another format than the match")),
            _ => Err(PeerFault::junk("a message has no version")),
        };
        let message: Message =
            codec::decode(body?).map_err(|why| PeerFault::junk(format!("a message {why}")))?;
        let fits = match &message {
            Message::Offer(offer) => offer.terms().format() == format,
            Message::Hello(_) | Message::Events { .. } | Message::Note(_) | Message::Chat(_) => {
                true
            }
            _ => format == Format::Two,
        };
        fits.then_some(message).ok_or_else(|| PeerFault::junk("a message does not fit its version"))
    }
}

impl Offer {
    /// Reads and checks the first message of a host whose seat is still free.
    pub fn from_message(bytes: &[u8]) -> Result<Offer, PeerFault> {
        let format = if bytes.first() == Some(&1) { Format::One } else { Format::Two };
        match Message::from_bytes(bytes, format)? {
            Message::Offer(offer) => offer.check().map(|_| *offer).map_err(PeerFault::Junk),
            _ => Err(PeerFault::SeatTaken),
        }
    }
}
