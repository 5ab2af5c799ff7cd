//! The bytes on a stream: a hello, a reply, then frames. `docs/wire.md` gives their layout.

use std::io;

use facedown_core::link::fields::{Reader, address_bytes, label_bytes};
use facedown_core::link::seating::Purpose;
use facedown_core::link::{Refusal, TableId};
use facedown_protocol::MAX_MESSAGE_BYTES;
use futures::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use multiaddr::Multiaddr;

const VERSION: u8 = 1;
/// The most that a stranger can make a node read from one stream.
pub const MAX_HELLO: usize = 256;
pub(crate) const MAX_REPLY: usize = 4096;
pub(crate) const MAX_FRAME: usize = MAX_MESSAGE_BYTES + 1;
/// The most tables in one listing.
const MAX_LISTED: usize = 16;

/// What the opener of a stream wants.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hello {
    /// Something of one table.
    Visit(TableId, Purpose),
    /// The tables that are open to the local network.
    List,
    /// Something in another version, which is not read further.
    OtherVersion,
}

/// What the opener is told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Welcome,
    /// The host is deciding; a second reply follows.
    Wait,
    /// Not final, since the table may yet be resumed, or be in another process with the same key.
    NoTable,
    Tables(Vec<(TableId, String)>),
    Refused(Refusal),
}

/// What travels after a welcome.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Frame {
    Message(Vec<u8>),
    /// Where the sender can be dialled now.
    Addresses(Vec<Multiaddr>),
}

impl Hello {
    pub fn encode(&self) -> Vec<u8> {
        let visit =
            |code: u8, table: &TableId, rest: &[u8]| [&[VERSION, code], &table[..], rest].concat();
        match self {
            Hello::Visit(table, Purpose::Play(secret)) => visit(0, table, secret),
            Hello::Visit(table, Purpose::Watch { secret, offset }) => {
                visit(1, table, &[&secret[..], &offset.to_be_bytes()].concat())
            }
            Hello::Visit(table, Purpose::Ask { name }) => visit(2, table, &label_bytes(name)),
            Hello::Visit(table, Purpose::Recall) => visit(3, table, &[]),
            Hello::List => vec![VERSION, 4],
            Hello::OtherVersion => vec![VERSION + 1],
        }
    }

    pub fn decode(bytes: &[u8]) -> Option<Hello> {
        let mut reader = Reader(bytes);
        if reader.byte()? != VERSION {
            return Some(Hello::OtherVersion);
        }
        let hello = match reader.byte()? {
            0 => Hello::Visit(reader.array()?, Purpose::Play(reader.array()?)),
            1 => Hello::Visit(
                reader.array()?,
                Purpose::Watch {
                    secret: reader.array()?,
                    offset: u64::from_be_bytes(reader.array()?),
                },
            ),
            2 => Hello::Visit(reader.array()?, Purpose::Ask { name: reader.label()? }),
            3 => Hello::Visit(reader.array()?, Purpose::Recall),
            4 => Hello::List,
            _ => return None,
        };
        reader.end(hello)
    }
}

impl Reply {
    pub fn encode(&self) -> Vec<u8> {
        let code = match self {
            Reply::Welcome => 0,
            Reply::Wait => 1,
            Reply::NoTable => 2,
            Reply::Tables(_) => 3,
            Reply::Refused(Refusal::HostIsOlder | Refusal::HostIsNewer) => 4,
            Reply::Refused(Refusal::WrongSecret) => 5,
            Reply::Refused(Refusal::SeatTaken) => 6,
            Reply::Refused(Refusal::NoSpectators) => 7,
            Reply::Refused(Refusal::Full) => 8,
            Reply::Refused(Refusal::Declined) => 9,
        };
        let mut bytes = vec![VERSION, code];
        if let Reply::Tables(tables) = self {
            bytes.push(tables.len().min(MAX_LISTED) as u8);
            for (table, label) in tables.iter().take(MAX_LISTED) {
                bytes.extend(table);
                bytes.extend(label_bytes(label));
            }
        }
        bytes
    }

    pub fn decode(bytes: &[u8]) -> Option<Reply> {
        let mut reader = Reader(bytes);
        if reader.byte()? > VERSION {
            return Some(Reply::Refused(Refusal::HostIsNewer));
        }
        let reply = match reader.byte()? {
            0 => Reply::Welcome,
            1 => Reply::Wait,
            2 => Reply::NoTable,
            3 => Reply::Tables(
                reader.list(MAX_LISTED, |reader| Some((reader.array()?, reader.label()?)))?,
            ),
            4 => Reply::Refused(Refusal::HostIsOlder),
            5 => Reply::Refused(Refusal::WrongSecret),
            6 => Reply::Refused(Refusal::SeatTaken),
            7 => Reply::Refused(Refusal::NoSpectators),
            8 => Reply::Refused(Refusal::Full),
            9 => Reply::Refused(Refusal::Declined),
            _ => return None,
        };
        reader.end(reply)
    }
}

impl Frame {
    pub fn encode(&self) -> Vec<u8> {
        match self {
            Frame::Message(message) => [&[0], &message[..]].concat(),
            Frame::Addresses(addresses) => [vec![1], address_bytes(addresses)].concat(),
        }
    }

    pub fn decode(bytes: &[u8]) -> Option<Frame> {
        let mut reader = Reader(bytes);
        match reader.byte()? {
            0 => Some(Frame::Message(reader.0.to_vec())),
            1 => reader.addresses().and_then(|addresses| reader.end(Frame::Addresses(addresses))),
            _ => None,
        }
    }
}

/// Writes a length and a payload.
pub(crate) async fn write(
    stream: &mut (impl AsyncWrite + Unpin),
    payload: &[u8],
) -> io::Result<()> {
    stream.write_all(&[&(payload.len() as u32).to_be_bytes(), payload].concat()).await?;
    stream.flush().await
}

/// Reads a payload and decodes it. Memory is taken only as bytes arrive, and none for one over `limit`.
pub async fn read<T>(
    stream: &mut (impl AsyncRead + Unpin),
    limit: usize,
    decode: fn(&[u8]) -> Option<T>,
) -> io::Result<T> {
    let mut length = [0; 4];
    stream.read_exact(&mut length).await?;
    let length = u64::from(u32::from_be_bytes(length));
    if length > limit as u64 {
        return Err(io::Error::new(
            io::ErrorKind::InvalidData,
            format!("a message over {limit} bytes"),
        ));
    }
    let mut payload = Vec::new();
    if stream.take(length).read_to_end(&mut payload).await? as u64 != length {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    decode(&payload)
        .ok_or_else(|| io::Error::new(io::ErrorKind::InvalidData, "an unreadable message"))
}

/// For the fuzzer: whatever one of the stream's decoders accepts must survive being sent again.
#[cfg(fuzzing)]
pub fn fuzz_stream(bytes: &[u8]) {
    fn check<T>(bytes: &[u8], decode: fn(&[u8]) -> Option<T>, encode: fn(&T) -> Vec<u8>) {
        if let Some(value) = decode(bytes) {
            assert!(decode(&encode(&value)).is_some());
        }
    }
    check(bytes, Hello::decode, Hello::encode);
    check(bytes, Reply::decode, Reply::encode);
    check(bytes, Frame::decode, Frame::encode);
}
