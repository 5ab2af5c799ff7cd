//! What a scenario calls single cards: labels, and the numbers of sleeves.

use std::collections::BTreeMap;

use crate::{CardRef, Seat, Slot, SlotSet};

#[derive(Clone, Default)]
pub(super) struct Labels {
    /// The key of the card that has each label.
    keys: BTreeMap<String, String>,
    /// The number of each slot's sleeve. They differ where a position leaves numbers out, since
    /// slots have no gaps. A slot that is not listed goes by its own number.
    sleeves: [Vec<Slot>; 2],
}

impl Labels {
    pub(super) fn give(&mut self, label: String, card: CardRef) {
        self.keys.insert(label, card.key());
    }

    pub(super) fn key(&self, label: &str) -> Option<&String> {
        self.keys.get(label)
    }

    /// Numbers an owner's sleeves, from the first slot on.
    pub(super) fn number(&mut self, owner: Seat, sleeves: impl Iterator<Item = Slot>) {
        self.sleeves[owner.index()] = sleeves.collect();
    }

    /// The number of the sleeve of the card with this key; a token has none.
    pub(super) fn sleeve(&self, key: &str) -> Option<Slot> {
        let CardRef { owner, slot } = CardRef::from_key(key)?;
        Some(self.sleeves[owner.index()].get(usize::from(slot)).copied().unwrap_or(slot))
    }

    pub(super) fn slot(&self, owner: Seat, sleeve: Slot) -> Option<Slot> {
        self.sleeves[owner.index()].iter().position(|held| *held == sleeve).map(|slot| slot as Slot)
    }

    /// Keeps each label with its card through a re-sleeving.
    pub(super) fn follow(&mut self, owner: Seat, slots: SlotSet, sources: &[Slot]) {
        let key = |slot| CardRef { owner, slot }.key();
        for held in self.keys.values_mut() {
            if let Some((slot, _)) =
                slots.iter().zip(sources).find(|(_, from)| key(**from) == *held)
            {
                *held = key(slot);
            }
        }
    }
}
