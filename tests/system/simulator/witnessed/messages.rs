//! Looks into the messages of a match, as the protocol's page gives them.

use super::spec::{Event, Note, Reader, two};

pub enum Message<'a> {
    Events(u32, Vec<Event>),
    Note(Note),
    PrivateAudit(Note),
    Evidence,
    /// All its bytes.
    Closing(&'a [u8]),
    /// How many events the witness holds.
    Status(u32),
    Other,
}

impl Message<'_> {
    pub fn read(bytes: &[u8]) -> Message<'_> {
        let [2, variant, fields @ ..] = bytes else { return Message::Other };
        let from = &mut Reader(fields);
        match *variant {
            2 => Message::Events(from.int(), from.list(Event::read)),
            3 => Message::Note(Note::read(from)),
            5 if from.byte() == 1 => Message::Closing(bytes),
            6 => Message::Evidence,
            two::STATUS => Message::Status(from.int()),
            two::PRIVATE_AUDIT => Message::PrivateAudit(Note::read(from)),
            _ => Message::Other,
        }
    }
}

pub fn contains(bytes: &[u8], secret: &[u8; 32]) -> bool {
    bytes.windows(secret.len()).any(|window| window[0] == secret[0] && window == secret)
}
