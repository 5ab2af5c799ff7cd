//! The bytes that a state digest is taken over.

use crate::{Face, Slot};

/// Collects a game's public facts in the fixed layout that `docs/protocol.md` gives.
#[derive(Clone, Debug, Default)]
pub struct PublicEncoder(Vec<u8>);

impl PublicEncoder {
    /// Empties it, keeping its memory.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// What has been written.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// One byte.
    #[inline]
    pub fn u8(&mut self, value: u8) {
        self.0.push(value);
    }

    #[inline]
    pub(crate) fn extend(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    /// Two bytes, little-endian.
    #[inline]
    pub fn u16(&mut self, value: u16) {
        self.0.extend_from_slice(&value.to_le_bytes());
    }

    /// Two bytes, little-endian, in two's complement.
    #[inline]
    pub fn i16(&mut self, value: i16) {
        self.0.extend_from_slice(&value.to_le_bytes());
    }

    /// A face's index as a `u16`, or 65535 for an unknown one.
    #[inline]
    pub fn face(&mut self, face: Option<Face>) {
        self.u16(face.map_or(u16::MAX, Face::index));
    }

    /// A one-byte count, then each slot.
    #[inline]
    pub fn slots(&mut self, slots: impl IntoIterator<Item = Slot>) {
        let start = self.0.len();
        self.0.push(0);
        slots.into_iter().for_each(|slot| self.0.push(slot));
        self.0[start] = (self.0.len() - start - 1) as u8;
    }
}
