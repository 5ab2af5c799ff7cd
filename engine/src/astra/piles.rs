//! Cards outside the battlefield (402.3 to 402.7, 403.1): drawing, discarding, milling and moving them.

use super::cards::Destination;
use super::cards::circumstances::TURN;
use super::happening::{Deed, Thing};
use super::referee::{Asking, CardTest, Flow, Next, Options, Referee, Task, Topic};
use super::stack::At;
use crate::{CardRef, Seat, SlotSet};

impl Referee<'_> {
    /// Draws as many of `count` cards as there are, and says how many.
    pub fn draw(&mut self, seat: Seat, count: u8) -> Flow<u8> {
        self.settle_deck(seat, count)?;
        let mut drawn = 0;
        while drawn < count
            && let Some(slot) = self.side_mut(seat).deck.draw()
        {
            self.end_effects_on_card(CardRef { owner: seat, slot });
            self.side_mut(seat).hand.insert(slot);
            drawn += 1;
        }
        if drawn > 0 {
            let side = self.side_mut(seat);
            side.drawn_this_turn = side.drawn_this_turn.saturating_add(drawn);
            side.looking = side.looking.saturating_sub(drawn);
            self.disturb(TURN);
            self.note(seat, Deed::Draw(drawn), None);
        }
        Ok(drawn)
    }

    /// Puts as many of the top `count` cards as there are into the graveyard, and says if any went.
    pub fn mill(&mut self, owner: Seat, count: u8) -> Flow<bool> {
        self.settle_deck(owner, count)?;
        let milled: SlotSet =
            self.side(owner).deck.top().iter().take(count.into()).copied().collect();
        self.show_all(owner, milled)?;
        for _ in 0..milled.len() {
            let card = CardRef { owner, slot: self.side(owner).deck.top()[0] };
            self.take_card(card);
            self.put_card(card, Destination::Graveyard);
            self.note(owner, Deed::Mill, Some(Thing::Card(card, self.shown.get(card))));
        }
        Ok(!milled.is_empty())
    }

    /// Shuffles a deck, so that neither the opponent nor an effect can follow a card in it.
    pub fn shuffle(&mut self, owner: Seat) -> Flow<()> {
        let slots = self.side(owner).deck.slots();
        self.resleeve(owner, slots)?;
        let side = self.side_mut(owner);
        side.deck.shuffle_in(SlotSet::EMPTY);
        side.looking = 0;
        let is_lost = |card: &mut CardRef| card.owner == owner && slots.contains(card.slot);
        self.end_effects(|lasting| lasting.effect.card().as_mut().is_some_and(is_lost));
        for entry in &mut self.stack {
            entry.context.card.take_if(is_lost);
            entry.it.as_mut().and_then(|it| it.card.take_if(is_lost));
        }
        self.note(owner, Deed::Search, None);
        Ok(())
    }

    /// Reveals a card that a search has found, and leaves it on top for the steps that follow.
    pub fn bring_to_top(&mut self, card: CardRef) -> Flow<()> {
        self.reveal(card)?;
        self.take_card(card);
        self.put_card(card, Destination::DeckTop);
        Ok(())
    }

    pub fn discard(&mut self, seat: Seat, count: u8, entry: Option<At>) -> Next {
        let options = Options::Cards(self.side(seat).hand, CardTest::Any);
        let asking = Asking { entry, ..Asking::new(seat, Topic::Discard, options) };
        let Some(card) = self.ask_card(asking)? else { return Ok(None) };
        self.discard_card(card)?;
        Ok((count > 1).then(|| Task::Discard(seat, count - 1, entry)))
    }

    pub fn discard_card(&mut self, card: CardRef) -> Flow<()> {
        let face = self.show(card)?;
        self.take_card(card);
        self.put_card(card, Destination::Graveyard);
        self.note(card.owner, Deed::Discard, Some(Thing::Card(card, Some(face))));
        Ok(())
    }

    pub fn supply_from_hand(&mut self, seat: Seat) -> Next {
        if let Some(card) = self.ask_in_secret(seat, Topic::Supply, CardTest::Any)? {
            self.extend_supply(card);
        }
        Ok(None)
    }

    /// Adds a ready supply card and draws its replacement.
    pub fn extend_supply(&mut self, card: CardRef) {
        self.move_card(card, Destination::Supply);
        let side = self.side_mut(card.owner);
        side.ready_supply += 1;
        side.extended = true;
        self.push(Task::Draw(card.owner, 1));
    }

    /// Moves a card from one pile to another, and says whether it was in one.
    pub fn move_card(&mut self, card: CardRef, to: Destination) -> bool {
        let found = self.take_card(card);
        if found {
            self.put_card(card, to);
            self.note(card.owner, Deed::Put(to), Some(Thing::Card(card, self.shown.get(card))));
        }
        found
    }

    /// Takes a card out of whichever pile holds it, and says whether one did.
    pub fn take_card(&mut self, card: CardRef) -> bool {
        self.end_effects_on_card(card);
        let (side, slot) = (self.side_mut(card.owner), card.slot);
        if side.hand.remove(slot) || side.banish.remove(slot) {
            return true;
        }
        if let Some(index) = side.graveyard.iter().position(|held| *held == slot) {
            side.graveyard.remove(index);
            side.revenants.remove(slot);
            return true;
        }
        if side.supply.contains(slot) {
            // Only counts matter, so the card that goes is the least useful.
            side.ready_supply -= u8::from(side.exhausted_supply() == 0);
            side.held_supply = side.held_supply.saturating_sub(1);
            return side.supply.remove(slot);
        }
        side.looking -= u8::from(side.looked_at().contains(slot));
        side.deck.remove(slot)
    }

    /// Puts a card that is nowhere into one of its owner's piles. Supply enters exhausted.
    pub fn put_card(&mut self, card: CardRef, to: Destination) {
        let CardRef { owner, slot } = card;
        match to {
            Destination::Hand => self.side_mut(owner).hand.insert(slot),
            Destination::Supply => self.side_mut(owner).supply.insert(slot),
            Destination::Banish => self.side_mut(owner).banish.insert(slot),
            Destination::DeckBottom => self.side_mut(owner).deck.put_on_bottom(slot),
            Destination::DeckTop => {
                if let Some(&covered) = self.side(owner).deck.top().first() {
                    self.end_effects_on_card(CardRef { owner, slot: covered });
                }
                self.side_mut(owner).deck.put_on_top(slot);
            }
            Destination::Graveyard => {
                self.side_mut(owner).graveyard.push(slot);
                match self.shown.get(card) {
                    None => self.push(Task::Show(card)),
                    Some(face) if self.cards.facts(face).from_graveyard => {
                        self.side_mut(owner).revenants.insert(slot);
                    }
                    Some(_) => {}
                }
            }
        }
    }
}
