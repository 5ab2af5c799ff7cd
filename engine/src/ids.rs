//! The small `Copy` names that state and actions are made of.

use std::num::NonZeroU16;

use serde::{Serialize, Serializer};

/// One of the two players. Serialised as its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(with = "u8", extend("maximum" = 1)))]
pub enum Seat {
    /// Seat 0, who made the offer.
    Host,
    /// Seat 1, who accepted it.
    Guest,
}

impl Seat {
    /// Both seats, host first.
    pub const BOTH: [Seat; 2] = [Seat::Host, Seat::Guest];

    /// 0 for the host, 1 for the guest.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The seat with this index, if it is 0 or 1.
    #[inline]
    pub fn from_index(index: usize) -> Option<Seat> {
        Seat::BOTH.get(index).copied()
    }

    /// The opponent.
    #[inline]
    pub const fn other(self) -> Seat {
        match self {
            Seat::Host => Seat::Guest,
            Seat::Guest => Seat::Host,
        }
    }
}

impl Serialize for Seat {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(*self as u8)
    }
}

/// The number of one of an owner's sleeves. A card keeps its slot wherever it goes, until a
/// re-sleeving permutes the cards among the slots that it covers.
pub type Slot = u8;

/// A physical card: an owner's slot, whether or not its face is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CardRef {
    /// Whose deck it came from.
    pub owner: Seat,
    /// Its sleeve among that player's.
    pub slot: Slot,
}

impl CardRef {
    /// The card's name in views and choices, such as `c1.17`.
    pub fn key(self) -> String {
        format!("c{}.{}", self.owner.index(), self.slot)
    }

    /// The card that `key` names, if it names one.
    pub fn from_key(key: &str) -> Option<CardRef> {
        let (owner, slot) = key.strip_prefix('c')?.split_once('.')?;
        Some(CardRef { owner: Seat::from_index(owner.parse().ok()?)?, slot: slot.parse().ok()? })
    }
}

/// What is printed on a card: its place in the card set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "u16"))]
pub struct Face(NonZeroU16);

impl Face {
    /// The face at `index` in its set. [`crate::CardSet::face`] checks that there is one.
    #[inline]
    pub const fn new(index: u16) -> Face {
        Face(NonZeroU16::MIN.saturating_add(index))
    }

    /// Its place in the set, from 0.
    #[inline]
    pub const fn index(self) -> u16 {
        self.0.get() - 1
    }
}

impl Serialize for Face {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u16(self.index())
    }
}
