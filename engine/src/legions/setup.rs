//! Getting started: base costs, the first player, starting bases, hands and mulligans.

use arrayvec::ArrayVec;

use super::Legions;
use super::action::Action;
use super::battle::Battle;
use super::happening::Happening;
use super::referee::{Flow, Referee};
use super::state::{BASES, BaseState, HAND_SIZE, Side, all_bases};
use super::turn::Stage;
use super::waiting::{Ask, Coin, Waiting};
use crate::pile::Pile;
use crate::{CardRef, Faces, Outcome, Seat, Setup, SlotSet, Wait};

pub(super) const MULLIGANS: u8 = 2;

impl Legions {
    /// The table before anything has been asked.
    pub(super) fn laid_out(setup: Setup) -> Legions {
        Legions {
            wait: Wait::Coin,
            waiting: Waiting::Nothing,
            shown: Faces::default(),
            sides: setup.sizes.map(|sleeves| Side {
                sleeves,
                deck: Pile::unordered((BASES..sleeves).collect()),
                hand: SlotSet::EMPTY,
                graveyard: ArrayVec::new(),
                bases: Default::default(),
                reserve: 0,
                hand_size: HAND_SIZE,
                discounts: [0; 3],
                mulligans_left: MULLIGANS,
                plays: 0,
                bases_lost: 0,
                resleeve_due: false,
            }),
            field: ArrayVec::new(),
            battle: Battle::default(),
            chain: ArrayVec::new(),
            triggers: ArrayVec::new(),
            frame: None,
            passes: 0,
            stage: Stage::Preparing,
            turn: 0,
            active: Seat::Host,
            chooser: setup.previous.and_then(Outcome::winner).map(Seat::other),
            first: None,
            unchecked: false,
            refill_due: false,
            steps: 0,
        }
    }
}

impl Referee<'_> {
    /// Asks for the next thing that must be settled before hands are drawn.
    pub fn prepare(&mut self) -> Flow {
        if let Some(base) = all_bases().find(|base| self.base(*base).cost.is_none()) {
            return self.ask(base.owner, Ask::Declare(base.slot));
        }
        let Some(chooser) = self.chooser else { return self.toss(Coin::Chooser) };
        if self.first.is_none() {
            return self.ask(chooser, Ask::FirstPlayer);
        }
        for seat in self.turn_order() {
            if self.face_up_bases(seat).next().is_none() {
                return self.ask(seat, Ask::StartingBase);
            }
        }
        self.refill_due = true;
        self.stage = Stage::Mulligans;
        Ok(())
    }

    pub fn offer_mulligans(&mut self) -> Flow {
        for seat in self.turn_order() {
            let side = self.side(seat);
            if side.mulligans_left > 0 && !side.hand.is_empty() {
                return self.ask(seat, Ask::Mulligan);
            }
        }
        self.start_turn(self.active)
    }

    pub fn answer_setup(&mut self, seat: Seat, ask: Ask, action: Action) -> Flow {
        let hand = self.side(seat).hand;
        match (ask, action) {
            (Ask::Declare(slot), Action::Number(cost)) => {
                self.base_mut(CardRef { owner: seat, slot }).cost = Some(cost);
            }
            (Ask::FirstPlayer, _) => {
                let first = if action == Action::Yes { seat } else { seat.other() };
                (self.first, self.active) = (Some(first), first);
                self.note(Happening::First(first));
            }
            (Ask::StartingBase, Action::Pick(base)) => {
                self.base_mut(base).state = BaseState::FaceUp;
                self.note(Happening::Activated(self.thing(base)));
            }
            (Ask::Mulligan, Action::Number(count)) => {
                self.side_mut(seat).mulligans_left -= 1;
                self.note(Happening::Mulligan(seat, count));
                if usize::from(count) < hand.len() {
                    return self.resleeve(seat, hand, Some(Ask::PutBack(count)));
                }
                self.put_back(seat, hand);
            }
            (Ask::PutBack(left), Action::Pick(card)) => {
                self.put_back(seat, SlotSet::only(card.slot));
                if left > 1 {
                    return self.ask(seat, Ask::PutBack(left - 1));
                }
            }
            _ => {
                self.side_mut(seat).mulligans_left = 0;
                self.note(Happening::Mulligan(seat, 0));
            }
        }
        Ok(())
    }

    fn put_back(&mut self, seat: Seat, slots: SlotSet) {
        for slot in slots.iter() {
            self.side_mut(seat).hand.remove(slot);
        }
        self.shuffle_in(seat, slots);
        self.refill_due = true;
    }
}
