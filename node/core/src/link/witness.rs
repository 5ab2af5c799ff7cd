//! A player's way to a witness, and what the two say outside the match's own messages.
//! `docs/wire.md` gives the bytes.

use facedown_protocol::{Offer, PlayerKey};
use multiaddr::{Multiaddr, PeerId, Protocol};

use super::address::{split_circuit, split_peer};
use super::fields::{Reader, label_bytes};
use super::{Address, Secret, TableId};

/// A match's own messages begin with its format, which is never this.
const ASIDE: u8 = 0;
/// What an Ed25519 key begins with inside a libp2p id.
const ED25519_PREFIX: [u8; 4] = [0x08, 0x01, 0x12, 0x20];

/// What a witness knows a match by: the start of its offer's hash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Docket(pub [u8; 24]);

impl Docket {
    pub fn of(offer: &Offer) -> Docket {
        let hash = offer.hash();
        Docket(std::array::from_fn(|index| hash.as_bytes()[index]))
    }

    /// It travels in a hello, in the place of a table and its secret.
    pub fn from_hello(table: TableId, secret: Secret) -> Docket {
        let bytes = [&table[..], &secret].concat();
        Docket(std::array::from_fn(|index| bytes[index]))
    }

    pub(super) fn to_hello(self) -> (TableId, Secret) {
        let from = |start: usize| move |index: usize| self.0[start + index];
        (std::array::from_fn(from(0)), std::array::from_fn(from(size_of::<TableId>())))
    }
}

impl Address {
    /// Reads the address of a witness, which ends in its id.
    pub fn parse_witness(text: &str) -> Result<Address, String> {
        let address = text.parse().ok().filter(|address: &Address| address.witness().is_some());
        address.ok_or_else(|| {
            "expected an address that ends in /p2p/ID, as `facedown witness` prints it".into()
        })
    }

    /// The key of the witness that it leads to.
    pub fn witness(&self) -> Option<PlayerKey> {
        key_in(&split_peer(&self.0)?.0)
    }
}

fn key_in(id: &PeerId) -> Option<PlayerKey> {
    let key = id.as_ref().digest().strip_prefix(&ED25519_PREFIX)?;
    Some(PlayerKey::from_bytes(key.try_into().ok()?))
}

/// The relays that a node's addresses lead through. A host's witness is one of them.
pub(crate) fn relays_in<'a>(addresses: impl IntoIterator<Item = &'a Multiaddr>) -> Vec<Address> {
    let relays = addresses.into_iter().filter_map(split_circuit);
    relays.map(|(id, address)| Address(address.with(Protocol::P2p(id)))).collect()
}

/// What a player sends a witness.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request<'a> {
    /// A message of the match.
    Match(&'a [u8]),
    /// The host has let this key in, so the witness may take its acceptance.
    Admit(PlayerKey),
    /// Asks for the sender's newest log whose match id begins so in hex, from this byte on.
    Fetch { id: String, offset: u32 },
}

/// What a witness sends a player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice<'a> {
    /// A message of the match.
    Match(&'a [u8]),
    /// The last request changed nothing.
    Denied(Denial),
    /// The log that was asked for has this length, and goes on with these bytes.
    Log { length: u32, bytes: &'a [u8] },
}

/// Why a witness does nothing for a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Denial {
    #[error("the host is not connected to the witness")]
    HostAway = 0,
    #[error("the witness serves only the keys that it lists; ask its keeper to add yours")]
    Unlisted = 1,
    #[error("the witness has no room for another match just now; try again later")]
    Full = 2,
    #[error("someone else has taken the seat; ask the host for a new invite")]
    SeatTaken = 3,
    #[error("the witness has no record of this match, or keeps it no longer")]
    Unknown = 4,
    #[error("the witness cannot follow these terms; its keeper may have to update it")]
    Terms = 5,
    #[error("the witness cannot read or write its disk")]
    Disk = 6,
}

impl<'a> Request<'a> {
    pub fn encode(&self) -> Vec<u8> {
        match self {
            Request::Match(message) => message.to_vec(),
            Request::Admit(key) => [&[ASIDE, 0][..], key.as_bytes()].concat(),
            Request::Fetch { id, offset } => {
                [&[ASIDE, 1][..], &offset.to_be_bytes(), &label_bytes(id)].concat()
            }
        }
    }

    pub fn decode(bytes: &'a [u8]) -> Option<Request<'a>> {
        let Some(aside) = bytes.strip_prefix(&[ASIDE]) else { return Some(Request::Match(bytes)) };
        let mut reader = Reader(aside);
        let request = match reader.byte()? {
            0 => Request::Admit(PlayerKey::from_bytes(reader.array()?)),
            1 => {
                let offset = u32::from_be_bytes(reader.array()?);
                Request::Fetch { id: reader.label()?, offset }
            }
            _ => return None,
        };
        reader.end(request)
    }
}

impl<'a> Notice<'a> {
    pub fn encode(&self) -> Vec<u8> {
        match self {
            Notice::Match(message) => message.to_vec(),
            Notice::Denied(denial) => vec![ASIDE, 0, *denial as u8],
            Notice::Log { length, bytes } => {
                [&[ASIDE, 1][..], &length.to_be_bytes(), bytes].concat()
            }
        }
    }

    pub fn decode(bytes: &'a [u8]) -> Option<Notice<'a>> {
        use Denial::{Disk, Full, HostAway, SeatTaken, Terms, Unknown, Unlisted};
        let Some(aside) = bytes.strip_prefix(&[ASIDE]) else { return Some(Notice::Match(bytes)) };
        let mut reader = Reader(aside);
        match reader.byte()? {
            0 => {
                let denials = [HostAway, Unlisted, Full, SeatTaken, Unknown, Terms, Disk];
                let denial = *denials.get(usize::from(reader.byte()?))?;
                reader.end(Notice::Denied(denial))
            }
            1 => Some(Notice::Log { length: u32::from_be_bytes(reader.array()?), bytes: reader.0 }),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_request_and_notice_has_the_bytes_that_the_docs_give() {
        let requests = [
            (Request::Match(&[2, 9]), vec![2, 9]),
            (Request::Admit(PlayerKey::from_bytes([7; 32])), [vec![0, 0], vec![7; 32]].concat()),
            (Request::Fetch { id: "a".into(), offset: 258 }, vec![0, 1, 0, 0, 1, 2, 1, b'a']),
        ];
        for (request, bytes) in requests {
            assert_eq!((request.encode(), Request::decode(&bytes)), (bytes.clone(), Some(request)));
        }
        let log = Notice::Log { length: 3, bytes: &[8] };
        assert_eq!(log.encode(), [0, 1, 0, 0, 0, 3, 8]);
        assert_eq!(Notice::decode(&log.encode()), Some(log));
        for code in 0..7 {
            assert_eq!(Notice::decode(&[0, 0, code]).unwrap().encode(), [0, 0, code]);
        }
        assert_eq!((Notice::decode(&[0, 0, 7]), Request::decode(&[0])), (None, None));
    }

    #[test]
    fn a_docket_survives_a_hello() {
        let docket = Docket(std::array::from_fn(|index| index as u8));
        let (table, secret) = docket.to_hello();
        assert_eq!(Docket::from_hello(table, secret), docket);
    }
}
