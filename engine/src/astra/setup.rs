//! Game set-up (200).

use super::action::Action;
use super::happening::Deed;
use super::referee::{Asking, Coin, Next, Options, Referee, Task, Topic};
use super::turn::TurnStep;
use crate::{Seat, SlotSet};

const OPENING_HAND: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SetupStep {
    Declare,
    Toss,
    ChooseFirst,
    Deal,
    Mulligan,
}

impl Referee<'_> {
    pub fn set_up(&mut self, step: SetupStep, seat: Seat) -> Next {
        let then = |step, seat| Ok(Some(Task::Setup(step, seat)));
        match step {
            SetupStep::Declare => {
                let asking = Asking::new(seat, Topic::Declare, Options::Affinities);
                if let Action::Declare(affinities) = self.ask(asking)? {
                    self.side_mut(seat).affinities = affinities;
                    self.note(seat, Deed::Declare(affinities), None);
                }
                then(if seat == Seat::Host { step } else { SetupStep::Toss }, seat.other())
            }
            SetupStep::Toss => match self.answer {
                Some(Action::Option(winner)) => {
                    then(SetupStep::ChooseFirst, Seat::BOTH[usize::from(winner)])
                }
                _ => self.toss(Coin::Chooser),
            },
            SetupStep::ChooseFirst => {
                let options = Options::Either(Action::GoFirst, Action::GoSecond);
                let answer = self.ask(Asking::new(seat, Topic::FirstPlayer, options))?;
                let first = if answer == Action::GoFirst { seat } else { seat.other() };
                (self.first, self.active) = (Some(first), first);
                self.note(first, Deed::GoFirst, None);
                then(SetupStep::Deal, first)
            }
            SetupStep::Deal => {
                self.settle_decks([OPENING_HAND; 2])?;
                for seat in [seat.other(), seat] {
                    self.push(Task::Extend(seat));
                }
                for seat in [seat.other(), seat] {
                    self.push(Task::Setup(SetupStep::Mulligan, seat));
                }
                self.draw(seat, OPENING_HAND)?;
                self.draw(seat.other(), OPENING_HAND)?;
                Ok(Some(Task::Turn(TurnStep::Ready)))
            }
            SetupStep::Mulligan => {
                let options = Options::Either(Action::Keep, Action::Mulligan);
                if self.ask(Asking::new(seat, Topic::Mulligan, options))? == Action::Keep {
                    self.note(seat, Deed::Keep, None);
                    return Ok(None);
                }
                let hand = self.side(seat).hand;
                self.resleeve(seat, self.side(seat).deck.slots().union(hand))?;
                let side = self.side_mut(seat);
                side.hand = SlotSet::EMPTY;
                side.deck.shuffle_in(hand);
                self.note(seat, Deed::Mulligan, None);
                Ok(Some(Task::Draw(seat, OPENING_HAND)))
            }
        }
    }
}
