//! What passes between a tournament's organiser and those who attend it. `docs/wire.md` gives the bytes.

use facedown_protocol::tournament::Petition;

use super::fields::{Reader, label_bytes};
use super::witness::Docket;

/// Something that grows, and is read piece by piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// The tournament's records.
    Records,
    /// The match logs that follow them, once it has ended. An empty piece ends them.
    Logs,
    /// A live match's log, as a spectator may see it. Both count from 0.
    Table { round: u8, table: u16 },
}

/// What an attendee sends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Plea<'a> {
    /// Asks for the piece at this offset, as soon as there is one.
    Read(Topic, u32),
    Petition(Petition),
    /// What a player would send the witness of this match.
    Match(Docket, &'a [u8]),
    /// A guest asks for their host's offer.
    Offer,
}

/// What the organiser sends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply<'a> {
    Piece(Topic, u32, &'a [u8]),
    /// The entry waits for the organiser's approval.
    Waiting,
    /// The entry is refused, in these words.
    Refused(String),
    /// What the witness of this match would send.
    Match(Docket, &'a [u8]),
    /// The offer at the player's table, as a message of the match.
    Offer(&'a [u8]),
}

impl Topic {
    fn encode(self, offset: u32) -> Vec<u8> {
        let topic = match self {
            Topic::Records => vec![0],
            Topic::Logs => vec![1],
            Topic::Table { round, table } => [&[2, round][..], &table.to_be_bytes()].concat(),
        };
        [&topic[..], &offset.to_be_bytes()].concat()
    }

    fn decode(reader: &mut Reader) -> Option<(Topic, u32)> {
        let topic = match reader.byte()? {
            0 => Topic::Records,
            1 => Topic::Logs,
            2 => Topic::Table { round: reader.byte()?, table: u16::from_be_bytes(reader.array()?) },
            _ => return None,
        };
        Some((topic, u32::from_be_bytes(reader.array()?)))
    }
}

impl<'a> Plea<'a> {
    pub fn encode(&self) -> Vec<u8> {
        match self {
            Plea::Read(topic, offset) => [vec![0], topic.encode(*offset)].concat(),
            Plea::Petition(petition) => [vec![1], petition.to_bytes()].concat(),
            Plea::Match(docket, message) => [&[2][..], &docket.0, message].concat(),
            Plea::Offer => vec![3],
        }
    }

    pub fn decode(bytes: &'a [u8]) -> Option<Plea<'a>> {
        let mut reader = Reader(bytes);
        match reader.byte()? {
            0 => {
                Topic::decode(&mut reader).and_then(|(topic, at)| reader.end(Plea::Read(topic, at)))
            }
            1 => Petition::from_bytes(reader.0).map(Plea::Petition),
            2 => Some(Plea::Match(Docket(reader.array()?), reader.0)),
            3 => reader.end(Plea::Offer),
            _ => None,
        }
    }
}

impl<'a> Reply<'a> {
    pub fn encode(&self) -> Vec<u8> {
        match self {
            Reply::Piece(topic, offset, bytes) => {
                [&[0][..], &topic.encode(*offset), bytes].concat()
            }
            Reply::Waiting => vec![1],
            Reply::Refused(why) => [vec![2], label_bytes(why)].concat(),
            Reply::Match(docket, message) => [&[3][..], &docket.0, message].concat(),
            Reply::Offer(message) => [&[4][..], message].concat(),
        }
    }

    pub fn decode(bytes: &'a [u8]) -> Option<Reply<'a>> {
        let mut reader = Reader(bytes);
        match reader.byte()? {
            0 => Topic::decode(&mut reader).map(|(topic, at)| Reply::Piece(topic, at, reader.0)),
            1 => reader.end(Reply::Waiting),
            2 => reader.label().and_then(|why| reader.end(Reply::Refused(why))),
            3 => Some(Reply::Match(Docket(reader.array()?), reader.0)),
            4 => Some(Reply::Offer(reader.0)),
            _ => None,
        }
    }
}
