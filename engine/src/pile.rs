//! A deck that has no order until a card is needed.

use smallvec::SmallVec;

use crate::{Chance, PublicEncoder, Slot, SlotSet};

/// Cards in order. Those of a usual deck need no heap.
pub(crate) type Slots = SmallVec<[Slot; 56]>;

/// A known top, an unordered middle and a known bottom.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pile {
    /// The known top then the known bottom, each from the top down.
    ordered: Slots,
    top_len: u8,
    middle: SlotSet,
}

impl Pile {
    pub(crate) fn unordered(middle: SlotSet) -> Pile {
        Pile { middle, ..Pile::default() }
    }

    pub(crate) fn len(&self) -> usize {
        self.ordered.len() + self.middle.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.ordered.is_empty() && self.middle.is_empty()
    }

    pub(crate) fn slots(&self) -> SlotSet {
        self.middle.union(self.ordered.iter().copied().collect())
    }

    /// Whether the top `count` cards are unsettled until a coin has been through [`Pile::settle`].
    pub(crate) fn needs_coin(&self, count: usize) -> bool {
        usize::from(self.top_len) < count && !self.middle.is_empty()
    }

    /// The middle, and how many of its cards [`Pile::settle`] would pick for the top `count`.
    pub(crate) fn unsettled(&self, count: usize) -> (SlotSet, usize) {
        (self.middle, count.saturating_sub(self.top_len.into()).min(self.middle.len()))
    }

    /// Every card from the top down, and whether it is in the middle.
    pub(crate) fn listed(&self) -> impl Iterator<Item = (Slot, bool)> {
        let (top, bottom) = self.ordered.split_at(usize::from(self.top_len));
        let settled = |slot: &Slot| (*slot, false);
        let middle = self.middle.iter().map(|slot| (slot, true));
        top.iter().map(settled).chain(middle).chain(bottom.iter().map(settled))
    }

    /// Adds the next card of a list that goes from the top down. A pile has only one middle.
    pub(crate) fn list_next(&mut self, slot: Slot, in_middle: bool) -> Result<(), &'static str> {
        if !in_middle {
            self.put_on_bottom(slot);
            return Ok(());
        }
        if self.middle.is_empty() {
            self.top_len = self.ordered.len() as u8;
        } else if self.ordered.len() > self.top_len.into() {
            return Err("a deck's shuffled cards go together, between its top and its bottom");
        }
        self.middle.insert(slot);
        Ok(())
    }

    /// Picks cards from the middle until the top `count` are settled.
    pub(crate) fn settle(&mut self, count: usize, chance: &mut impl Chance) {
        self.settle_by(count, &mut |bound| chance.below(bound));
    }

    fn settle_by(&mut self, count: usize, below: &mut dyn FnMut(u32) -> u32) {
        while self.needs_coin(count) {
            let pick = below(self.middle.len() as u32) as usize;
            let Some(slot) = self.middle.nth(pick) else { return };
            self.middle.remove(slot);
            self.ordered.insert(usize::from(self.top_len), slot);
            self.top_len += 1;
        }
    }

    /// The cards whose place is settled, from the top down.
    pub(crate) fn top(&self) -> &[Slot] {
        if self.middle.is_empty() {
            &self.ordered
        } else {
            &self.ordered[..usize::from(self.top_len)]
        }
    }

    /// Takes the top card, if it is settled.
    pub(crate) fn draw(&mut self) -> Option<Slot> {
        let slot = *self.top().first()?;
        self.remove(slot);
        Some(slot)
    }

    /// Takes `slot` out from wherever it is, and says whether it was in the pile.
    pub(crate) fn remove(&mut self, slot: Slot) -> bool {
        let Some(place) = self.ordered.iter().position(|held| *held == slot) else {
            return self.middle.remove(slot);
        };
        self.ordered.remove(place);
        self.top_len -= u8::from(place < usize::from(self.top_len));
        true
    }

    pub(crate) fn put_on_top(&mut self, slot: Slot) {
        self.ordered.insert(0, slot);
        self.top_len += 1;
    }

    pub(crate) fn put_on_bottom(&mut self, slot: Slot) {
        self.ordered.push(slot);
    }

    /// Adds `returned` and forgets all order. The caller then asks for [`Pile::slots`] to be
    /// re-sleeved, or the opponent could follow cards through the shuffle.
    pub(crate) fn shuffle_in(&mut self, returned: SlotSet) {
        *self = Pile::unordered(self.slots().union(returned));
    }

    /// The top, the size of the middle and the bottom.
    pub(crate) fn encode(&self, out: &mut PublicEncoder) {
        let (top, bottom) = self.ordered.split_at(usize::from(self.top_len));
        out.slots(top.iter().copied());
        out.u8(self.middle.len() as u8);
        out.slots(bottom.iter().copied());
    }
}

#[cfg(test)]
impl Pile {
    /// The same pile in one form: without a middle, nothing tells its top from its bottom.
    pub(crate) fn level(&mut self) {
        self.top_len = if self.middle.is_empty() { 0 } else { self.top_len };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SeededChance;

    #[test]
    fn draws_take_the_top_then_the_middle_then_the_bottom() {
        let mut pile = Pile::unordered(SlotSet::only(5));
        pile.put_on_bottom(7);
        pile.put_on_bottom(8);
        pile.put_on_top(2);
        pile.put_on_top(1);
        assert!(!pile.needs_coin(2));
        assert_eq!([pile.draw(), pile.draw(), pile.draw()], [Some(1), Some(2), None]);
        assert!(pile.needs_coin(1));
        pile.settle(2, &mut SeededChance::new(0));
        assert_eq!([pile.draw(), pile.draw(), pile.draw()], [Some(5), Some(7), Some(8)]);
        assert!(pile.is_empty());
    }
}
