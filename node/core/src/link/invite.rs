//! One pasteable string that holds all it takes to reach a table. `docs/wire.md` gives its bytes.

use std::fmt;
use std::str::FromStr;

use data_encoding::BASE32_NOPAD;
use facedown_protocol::PlayerKey;
use multiaddr::Multiaddr;
use sha2::{Digest, Sha256};

use super::fields::{self, Reader};

const PREFIX: &str = "facedown1";
/// Bytes of version and length before the body.
const HEADER: usize = 3;
const CHECKSUM: usize = 4;
const CHECKSUM_DOMAIN: &[u8] = b"facedown invite";
/// The most text that is searched for an invite.
const MAX_TEXT: usize = 16 << 10;

/// Tells apart the tables of one key. It is not secret.
pub type TableId = [u8; 8];
/// Shows that its bearer was invited.
pub type Secret = [u8; 16];

/// What an invite lets its bearer do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InviteKind {
    /// Take the seat.
    Seat = 0,
    /// Watch the match.
    Watch = 1,
    /// Ask the host of a table on the local network for the seat.
    Ask = 2,
    /// Find the opponent of a match that has begun.
    Resume = 3,
    /// Enter a tournament, or return to it.
    Enter = 4,
    /// Follow a tournament and its tables.
    Follow = 5,
}

impl InviteKind {
    /// Whether it leads to a tournament, and not to one match.
    pub fn is_for_tournament(self) -> bool {
        matches!(self, InviteKind::Enter | InviteKind::Follow)
    }

    /// The first version that has it, so that an older node says "newer" and not "damaged".
    fn version(self) -> u8 {
        1 + u8::from(self.is_for_tournament())
    }
}

/// A node's key and addresses, one of its tables, and the secret that opens it.
#[derive(Clone, PartialEq, Eq)]
pub struct Invite {
    #[doc(hidden)]
    pub kind: InviteKind,
    #[doc(hidden)]
    pub key: PlayerKey,
    #[doc(hidden)]
    pub table: TableId,
    #[doc(hidden)]
    pub secret: Option<Secret>,
    #[doc(hidden)]
    pub addresses: Vec<Multiaddr>,
}

/// Why some text is not an invite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InviteError {
    /// Nothing in it starts like one.
    #[error(
        "that is not an invite: an invite starts with \"{PREFIX}\"; ask the host to send it again"
    )]
    Missing,
    /// Its end is missing.
    #[error("the invite is cut short; copy all of it, or ask the host to send it again")]
    Short,
    /// Its checksum or its contents are wrong.
    #[error("the invite was changed on the way; copy it again, or ask the host to send it again")]
    Damaged,
    /// Its version is unknown.
    #[error("the invite comes from a newer version of facedown; update yours")]
    Newer,
}

impl Invite {
    /// What it lets its bearer do.
    pub fn kind(&self) -> InviteKind {
        self.kind
    }

    /// The key of the node that it leads to.
    pub fn key(&self) -> [u8; 32] {
        *self.key.as_bytes()
    }

    fn body(&self) -> Vec<u8> {
        let mut body = vec![self.kind as u8];
        body.extend(self.key.as_bytes());
        body.extend(self.table);
        body.extend(self.secret.iter().flatten());
        body.extend(fields::address_bytes(&self.addresses));
        body
    }

    fn from_body(body: &[u8]) -> Option<Invite> {
        let mut reader = Reader(body);
        use InviteKind::{Ask, Enter, Follow, Resume, Seat, Watch};
        let kinds = [Seat, Watch, Ask, Resume, Enter, Follow];
        let kind = *kinds.get(usize::from(reader.byte()?))?;
        let (key, table) = (PlayerKey::from_bytes(reader.array()?), reader.array()?);
        let secret = match kind {
            Seat | Watch | Enter | Follow => Some(reader.array()?),
            Ask | Resume => None,
        };
        let addresses = reader.addresses()?;
        reader.end(Invite { kind, key, table, secret, addresses })
    }

    /// Reads the invite that `digits` start with. Its length field tells it from any words after it.
    fn from_digits(digits: &[u8]) -> Result<Invite, InviteError> {
        let header = decode(digits, HEADER)?;
        let length = HEADER + usize::from(u16::from_be_bytes([header[1], header[2]]));
        let bytes = decode(digits, length + CHECKSUM)?;
        if bytes[length..] != checksum(&bytes[..length]) {
            return Err(InviteError::Damaged);
        }
        Invite::from_body(&bytes[HEADER..length])
            .filter(|invite| header[0] == invite.kind.version())
            .ok_or(if header[0] > 1 { InviteError::Newer } else { InviteError::Damaged })
    }
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM] {
    let hash = Sha256::new().chain_update(CHECKSUM_DOMAIN).chain_update(bytes).finalize();
    std::array::from_fn(|index| hash[index])
}

/// The first `count` bytes that base 32 digits spell.
fn decode(digits: &[u8], count: usize) -> Result<Vec<u8>, InviteError> {
    let mut digits =
        digits.get(..BASE32_NOPAD.encode_len(count)).ok_or(InviteError::Short)?.to_vec();
    digits.resize(digits.len().next_multiple_of(8), b'A');
    let mut bytes = BASE32_NOPAD.decode(&digits).map_err(|_| InviteError::Damaged)?;
    bytes.truncate(count);
    Ok(bytes)
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let body = self.body();
        let mut bytes = vec![self.kind.version()];
        bytes.extend((body.len() as u16).to_be_bytes());
        bytes.extend(body);
        bytes.extend(checksum(&bytes));
        write!(f, "{PREFIX}{}", BASE32_NOPAD.encode(&bytes).to_ascii_lowercase())
    }
}

impl FromStr for Invite {
    type Err = InviteError;

    /// Finds the invite in pasted text, whatever its case, line breaks, quoting or surrounding words.
    fn from_str(text: &str) -> Result<Invite, InviteError> {
        let letters = text.chars().take(MAX_TEXT).filter(char::is_ascii_alphanumeric);
        let letters: String = letters.map(|letter| letter.to_ascii_uppercase()).collect();
        let mut outcome = Err(InviteError::Missing);
        for (start, prefix) in letters.match_indices(&PREFIX.to_ascii_uppercase()) {
            outcome = outcome
                .or_else(|_| Invite::from_digits(&letters.as_bytes()[start + prefix.len()..]));
        }
        outcome
    }
}

impl fmt::Debug for Invite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Invite({:?}, {:?})", self.kind, self.addresses)
    }
}
