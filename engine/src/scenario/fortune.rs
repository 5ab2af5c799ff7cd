//! What a script says of chance: its dice, its draws and the order of its re-sleevings.

use std::collections::VecDeque;

use super::inventory::Inventory;
use super::labels::Labels;
use super::script::{Thing, seat_name};
use super::stage::Luck;
use crate::{CardRef, CardSet, Chance, Seat, SeededChance, Slot, SlotSet};

/// What the script has given and the game has not yet used.
#[derive(Clone)]
pub(super) struct Fortune {
    pub(super) dice: Dice,
    pub(super) draws: [VecDeque<Thing>; 2],
    /// The sleeves of each `resleeves:` line.
    pub(super) orders: [VecDeque<Vec<Slot>>; 2],
    /// For the toss, and for draws that the script leaves open.
    seeded: SeededChance,
}

impl Default for Fortune {
    fn default() -> Fortune {
        let (dice, draws, orders) = Default::default();
        Fortune { dice, draws, orders, seeded: SeededChance::new(0) }
    }
}

impl Fortune {
    /// The numbers for a coin that rolls no dice.
    pub(super) fn picks<'t, C: CardSet + 't>(
        &mut self,
        luck: Luck,
        table: impl Fn() -> Inventory<'t, C>,
    ) -> Result<Picks<'_>, String> {
        let mut picks = VecDeque::new();
        let decks = if let Luck::Draws(decks) = &luck { &decks[..] } else { &[] };
        for (owner, &(shuffled, count)) in Seat::BOTH.into_iter().zip(decks) {
            let mut left: Vec<Slot> = shuffled.iter().collect();
            for _ in 0..count {
                let pick = match self.draws[owner.index()].pop_front() {
                    Some(wanted) => {
                        find_draw(&table(), &wanted, owner, &left).ok_or_else(|| {
                            format!(
                                "{} is to draw a card that is not among the shuffled ones",
                                seat_name(owner)
                            )
                        })?
                    }
                    None => self.seeded.below(left.len() as u32) as usize,
                };
                left.remove(pick);
                picks.push_back(pick as u32);
            }
        }
        Ok(Picks { picks, seeded: &mut self.seeded })
    }

    /// Where the card in each of `slots` comes from. Unless the script says, none moves.
    pub(super) fn sources(&mut self, owner: Seat, slots: SlotSet, labels: &Labels) -> Vec<Slot> {
        let orders = &mut self.orders[owner.index()];
        let sources: Option<Vec<Slot>> = orders
            .front()
            .and_then(|order| order.iter().map(|sleeve| labels.slot(owner, *sleeve)).collect());
        match sources.filter(|sources| slots == sources.iter().copied().collect()) {
            Some(sources) => {
                orders.pop_front();
                sources
            }
            None => slots.iter().collect(),
        }
    }

    pub(super) fn check_used(&self) -> Result<(), String> {
        if let Some(die) = self.dice.waiting.front() {
            return Err(format!("the die showing {die} was never rolled"));
        }
        for (seat, name) in Seat::BOTH.map(|seat| (seat.index(), seat_name(seat))) {
            if !self.draws[seat].is_empty() {
                return Err(format!(
                    "a card after \"{name} draws:\" never came from shuffled cards"
                ));
            } else if !self.orders[seat].is_empty() {
                return Err(format!(
                    "the sleeves after \"{name} resleeves:\" were never re-sleeved together"
                ));
            }
        }
        Ok(())
    }
}

/// Which of an owner's shuffled cards a `draws:` line means: the first that fits.
pub(super) fn find_draw<C: CardSet>(
    table: &Inventory<C>,
    wanted: &Thing,
    owner: Seat,
    shuffled: &[Slot],
) -> Option<usize> {
    let fitting = table.find(wanted);
    let key = |slot: &Slot| CardRef { owner, slot: *slot }.key();
    shuffled.iter().map(key).position(|key| fitting.iter().any(|piece| piece.key == key))
}

/// Numbers that are settled, and after them the seed's.
pub(super) struct Picks<'a> {
    picks: VecDeque<u32>,
    seeded: &'a mut SeededChance,
}

impl Chance for Picks<'_> {
    fn next_u32(&mut self) -> u32 {
        self.seeded.next_u32()
    }

    fn below(&mut self, bound: u32) -> u32 {
        self.picks.pop_front().unwrap_or_else(|| self.seeded.below(bound))
    }
}

/// The dice that the script has given and the game has not yet rolled.
#[derive(Clone, Default)]
pub(super) struct Dice {
    pub(super) waiting: VecDeque<u32>,
    pub(super) fault: Option<String>,
}

impl Chance for Dice {
    fn next_u32(&mut self) -> u32 {
        self.below(u32::MAX)
    }

    fn below(&mut self, bound: u32) -> u32 {
        let fault = match self.waiting.pop_front() {
            Some(die) if (1..=bound).contains(&die) => return die - 1,
            Some(die) => format!("a die with {bound} sides cannot show {die}"),
            None => format!("a die with {bound} sides is rolled: put \"dice: N\" before this line"),
        };
        self.fault.get_or_insert(fault);
        0
    }
}
