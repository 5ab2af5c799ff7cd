//! SHA-256 under a domain tag.

use std::fmt;

use bincode::{Decode, Encode};
use facedown_engine::{Chance, Seat};
use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::{Serialize, Serializer};
use sha2::{Digest, Sha256};

use crate::format::Format;

/// A SHA-256 hash, shown and serialised as lower-case hex.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
pub struct Hash(pub(crate) [u8; 32]);

impl Hash {
    /// Any 32 bytes.
    pub fn from_bytes(bytes: [u8; 32]) -> Hash {
        Hash(bytes)
    }

    /// Its 32 bytes.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&hex::encode(self.0))
    }
}

impl fmt::Debug for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Hash {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Hashes `facedown/<format>/<tag>`, a zero byte, then fields. Under one tag the fields have fixed
/// lengths, except the last, so no two inputs run together.
pub(crate) struct Hasher(Sha256);

impl Hasher {
    /// For what is the same in every format: cards, sleeves, coins and states.
    #[inline]
    pub(crate) fn new(tag: &str) -> Hasher {
        Hasher::of(Format::One, tag)
    }

    #[inline]
    pub(crate) fn of(format: Format, tag: &str) -> Hasher {
        let prefix = match format {
            Format::One => "facedown/1/",
            Format::Two => "facedown/2/",
        };
        let mut hasher = Sha256::new();
        for part in [prefix, tag, "\0"] {
            hasher.update(part);
        }
        Hasher(hasher)
    }

    #[inline]
    pub(crate) fn bytes(mut self, bytes: &[u8]) -> Hasher {
        self.0.update(bytes);
        self
    }

    #[inline]
    pub(crate) fn hash(self, hash: &Hash) -> Hasher {
        self.bytes(&hash.0)
    }

    #[inline]
    pub(crate) fn seat(self, seat: Seat) -> Hasher {
        self.bytes(&[seat.index() as u8])
    }

    #[inline]
    pub(crate) fn u16(self, value: u16) -> Hasher {
        self.bytes(&value.to_le_bytes())
    }

    #[inline]
    pub(crate) fn u32(self, value: u32) -> Hasher {
        self.bytes(&value.to_le_bytes())
    }

    #[inline]
    pub(crate) fn finish(self) -> Hash {
        Hash(self.0.finalize().into())
    }

    /// The ChaCha20 key stream under this hash.
    pub(crate) fn stream(self) -> Stream {
        Stream(ChaCha20Rng::from_seed(self.finish().0))
    }
}

/// A ChaCha20 key stream, read as bytes or as little-endian words.
pub(crate) struct Stream(ChaCha20Rng);

impl Stream {
    pub(crate) fn fill(&mut self, bytes: &mut [u8]) {
        self.0.fill_bytes(bytes);
    }
}

impl Chance for Stream {
    fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }
}
