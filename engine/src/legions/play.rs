//! Carrying out what a player does with priority or in a main phase.

use super::action::Action;
use super::cards::{Ability, Occurrence};
use super::chain::{Context, Event};
use super::happening::{Fate, Happening};
use super::legal::TRAP_COST;
use super::referee::{Flow, Referee};
use super::turn::Stage;
use super::waiting::Ask;
use crate::{CardRef, Face, Seat};

impl Referee<'_> {
    /// Takes a legal action, whose card has been shown if it must be.
    pub fn play(&mut self, seat: Seat, ask: Ask, action: Action) -> Flow {
        let own = |slot| CardRef { owner: seat, slot };
        match (ask, action) {
            (Ask::Respond, Action::Pass) => self.passes += 1,
            (_, Action::Pass) => self.enter(Stage::End),
            (_, Action::Yes) => self.enter(Stage::Declaring),
            (_, Action::SetTrap(base)) => {
                return self.resleeve(seat, self.side(seat).hand, Some(Ask::SetTrap(base)));
            }
            (Ask::SetTrap(base), Action::Pick(card)) => {
                self.spend(seat, TRAP_COST);
                self.side_mut(seat).hand.remove(card.slot);
                self.note(Happening::TrapSet(self.thing(own(base))));
                self.push(Event::SetTrap(card), Context::at(card, own(base)));
            }
            (_, Action::Activate(base)) => {
                self.spend(seat, self.base(own(base)).cost.unwrap_or(0));
                self.activate(own(base));
            }
            (_, Action::Move(unit, base)) => {
                self.spend(seat, 0);
                self.permanent_mut(unit).into_iter().for_each(|unit| unit.moves += 1);
                self.push(Event::Move, Context::at(unit, own(base)));
            }
            (
                _,
                Action::Play(card, _)
                | Action::Redeem(card)
                | Action::Spring(card)
                | Action::Use(card, _),
            ) => {
                if let Some(face) = self.face_of(&self.shown, card) {
                    self.play_card(seat, action, card, face);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Pays for one of the turn's plays.
    fn spend(&mut self, seat: Seat, cost: u8) {
        self.pay(seat, cost);
        self.side_mut(seat).plays += 1;
    }

    fn play_card(&mut self, seat: Seat, action: Action, card: CardRef, face: Face) {
        let printed = &self.cards[face];
        let price = self.price(seat, printed.kind(), printed.cost());
        let base = self.permanent(card).map_or(card, |permanent| permanent.base);
        match action {
            Action::Play(_, slot) => {
                let here = slot.map(|slot| CardRef { owner: seat, slot });
                self.spend(seat, price);
                self.side_mut(seat).hand.remove(card.slot);
                self.note(Happening::Played(self.thing(card), here.map(|base| self.thing(base))));
                let context = Context { this: Some(card), here, ..Context::of(seat) };
                self.push(Event::Play(card, face), context);
                self.trigger(card, Occurrence::IsPlayed);
            }
            Action::Redeem(_) => {
                self.spend(seat, price);
                self.discard(card, Fate::Redeemed);
                self.refill_due = true;
            }
            Action::Use(_, index) => self.use_ability(card, face, index, base),
            _ => {
                self.spend(seat, price);
                self.befall(card, Fate::Sprung);
                self.lift(card);
                self.push(Event::Trap(card, face), Context::at(card, base));
            }
        }
    }

    fn use_ability(&mut self, card: CardRef, face: Face, index: u8, base: CardRef) {
        let Some(&Ability::Activated { cost, rest, sacrifice, .. }) =
            self.cards[face].abilities.get(usize::from(index))
        else {
            return;
        };
        self.spend(base.owner, cost);
        self.body_mut(card).into_iter().for_each(|body| body.used |= 1 << index);
        self.permanent_mut(card).into_iter().for_each(|permanent| permanent.spent |= rest);
        self.start_ability(Event::Ability(card, face, index), Context::at(card, base));
        if sacrifice {
            self.bury(card, Fate::Sacrificed);
        }
    }
}
