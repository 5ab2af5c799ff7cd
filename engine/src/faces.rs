//! Sets of sleeves, and what is known about their contents.

use crate::{CardRef, Face, Seat, Slot};

/// A set of one owner's slots. It iterates in ascending order, so it never encodes a secret one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SlotSet([u64; 4]);

impl SlotSet {
    /// No slots.
    pub const EMPTY: SlotSet = SlotSet([0; 4]);

    /// Just `slot`.
    #[inline]
    pub fn only(slot: Slot) -> SlotSet {
        let mut set = SlotSet::EMPTY;
        set.insert(slot);
        set
    }

    /// Adds `slot`.
    #[inline]
    pub fn insert(&mut self, slot: Slot) {
        self.0[usize::from(slot >> 6)] |= 1 << (slot & 63);
    }

    /// Takes `slot` out, and says whether it was there.
    #[inline]
    pub fn remove(&mut self, slot: Slot) -> bool {
        let present = self.contains(slot);
        self.0[usize::from(slot >> 6)] &= !(1 << (slot & 63));
        present
    }

    /// Whether `slot` is in the set.
    #[inline]
    pub fn contains(&self, slot: Slot) -> bool {
        self.0[usize::from(slot >> 6)] & (1 << (slot & 63)) != 0
    }

    /// How many slots it holds.
    #[inline]
    pub fn len(&self) -> usize {
        // Counting bits is slow without a newer processor's instruction, and most decks fit a word.
        let [low, high @ ..] = self.0;
        let above = if are_zero(high) { 0 } else { high.iter().map(|it| it.count_ones()).sum() };
        (low.count_ones() + above) as usize
    }

    /// Whether it holds none.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        let [low, high @ ..] = self.0;
        (low == 0) & are_zero(high)
    }

    /// Whether `slots` has each of these once, and no other.
    pub(crate) fn is_ordered_by(self, slots: &[Slot]) -> bool {
        slots.len() == self.len() && self == slots.iter().copied().collect()
    }

    /// The slots in either set.
    #[inline]
    pub fn union(self, other: SlotSet) -> SlotSet {
        SlotSet(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    /// The slot that has `skipped` lower ones in the set.
    pub(crate) fn nth(self, mut skipped: usize) -> Option<Slot> {
        for (index, mut word) in self.0.into_iter().enumerate() {
            let count = word.count_ones() as usize;
            if skipped < count {
                (0..skipped).for_each(|_| word &= word - 1);
                return Some((index as u32 * 64 + word.trailing_zeros()) as Slot);
            }
            skipped -= count;
        }
        None
    }

    /// The slots that are wanted. It does not branch on the answers, which nothing can predict.
    #[inline]
    pub(crate) fn keep(self, mut wanted: impl FnMut(Slot) -> bool) -> SlotSet {
        let mut kept = SlotSet::EMPTY;
        for (index, (mut word, kept)) in self.0.into_iter().zip(&mut kept.0).enumerate() {
            while word != 0 {
                let bit = word.trailing_zeros();
                *kept |= u64::from(wanted((index as u32 * 64 + bit) as Slot)) << bit;
                word &= word - 1;
            }
        }
        kept
    }

    /// The slots in ascending order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Slot> + Clone {
        let [word, later @ ..] = self.0;
        Ascending { word, later, base: 0 }
    }
}

/// Comparing arrays calls `memcmp` in a crate that is built for size.
#[inline(always)]
fn are_zero([first, second, third]: [u64; 3]) -> bool {
    first | second | third == 0
}

#[derive(Clone)]
struct Ascending {
    word: u64,
    later: [u64; 3],
    base: u32,
}

impl Iterator for Ascending {
    type Item = Slot;

    #[inline(always)]
    fn next(&mut self) -> Option<Slot> {
        while self.word == 0 {
            if are_zero(self.later) {
                return None;
            }
            let [word, second, third] = self.later;
            *self = Ascending { word, later: [second, third, 0], base: self.base + 64 };
        }
        let bit = self.word.trailing_zeros();
        self.word &= self.word - 1;
        Some((self.base + bit) as Slot)
    }
}

impl FromIterator<Slot> for SlotSet {
    fn from_iter<I: IntoIterator<Item = Slot>>(slots: I) -> SlotSet {
        let mut set = SlotSet::EMPTY;
        slots.into_iter().for_each(|slot| set.insert(slot));
        set
    }
}

/// The faces that somebody knows, by owner and slot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Faces([[Option<Face>; 256]; 2]);

impl Default for Faces {
    fn default() -> Faces {
        Faces([[None; 256]; 2])
    }
}

impl Faces {
    /// The card's face, if it is known.
    #[inline]
    pub fn get(&self, card: CardRef) -> Option<Face> {
        self.0[card.owner.index()][usize::from(card.slot)]
    }

    /// Records the card's face, or that it is unknown.
    #[inline]
    pub fn set(&mut self, card: CardRef, face: Option<Face>) {
        self.0[card.owner.index()][usize::from(card.slot)] = face;
    }

    /// Records a whole layout: `layout[n]` is in the owner's slot `n`.
    pub fn lay_out(&mut self, owner: Seat, layout: &[Face]) {
        for (known, face) in self.0[owner.index()].iter_mut().zip(layout) {
            *known = Some(*face);
        }
    }

    /// Forgets what is in these slots, as everyone but the owner does at a re-sleeving.
    pub fn forget(&mut self, owner: Seat, slots: SlotSet) {
        slots.iter().for_each(|slot| self.set(CardRef { owner, slot }, None));
    }

    /// Replaces `out` by those of the slots whose faces are known, with their faces.
    pub(crate) fn list(&self, owner: Seat, slots: SlotSet, out: &mut Vec<(Slot, Face)>) {
        out.clear();
        out.extend(
            slots.iter().filter_map(|slot| Some((slot, self.get(CardRef { owner, slot })?))),
        );
    }

    /// Follows a re-sleeving: the nth of `slots` now holds what slot `sources[n]` held.
    pub(crate) fn permute(&mut self, owner: Seat, slots: SlotSet, sources: &[Slot]) {
        let before = self.0[owner.index()];
        for (slot, source) in slots.iter().zip(sources) {
            self.set(CardRef { owner, slot }, before[usize::from(*source)]);
        }
    }

    /// Replaces what is known of `owner`'s cards by what `other` knows of them.
    pub(crate) fn copy_side(&mut self, owner: Seat, other: &Faces) {
        self.0[owner.index()] = other.0[owner.index()];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_iterates_in_ascending_order_across_words() {
        let set: SlotSet = [255, 64, 0, 63, 130].into_iter().collect();
        assert_eq!(set.iter().collect::<Vec<_>>(), [0, 63, 64, 130, 255]);
        assert_eq!(set.len(), 5);
        assert_eq!([1, 2, 4, 5].map(|n| set.nth(n)), [Some(63), Some(64), Some(255), None]);
        assert_eq!(set.keep(|slot| slot % 2 == 1).iter().collect::<Vec<_>>(), [63, 255]);
    }

    #[test]
    fn faces_follow_a_permutation() {
        let mut faces = Faces::default();
        faces.lay_out(Seat::Guest, &[0, 1, 2].map(Face::new));
        faces.permute(Seat::Guest, [0, 2].into_iter().collect(), &[2, 0]);
        let at = |slot| faces.get(CardRef { owner: Seat::Guest, slot }).map(Face::index);
        assert_eq!([at(0), at(1), at(2)], [Some(2), Some(1), Some(0)]);
    }
}
