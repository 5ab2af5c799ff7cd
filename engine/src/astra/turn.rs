//! The phases of a turn (301, 302, 304) and scoring (410).

use super::action::Action;
use super::board::Places;
use super::cards::Event;
use super::cards::circumstances::TURN;
use super::happening::{Deed, Limit};
use super::lasting::Expiry;
use super::referee::{Asking, Next, Options, Referee, Task, Topic};
use super::state::Phase;
use super::traits::Flag;
use crate::{Outcome, Seat};

pub(super) const GOAL: u16 = 20;
pub(super) const HAND_LIMIT: usize = 10;
const DECK_OUT_POINTS: u16 = 3;
pub(super) const LAST_TURN: u16 = 200;
/// Plays and counters in one turn, after which it can only be ended.
pub(super) const MAX_PLAYS_IN_TURN: u16 = 1000;
/// Each re-sleeves a deck, and one event must have room for two turns of them.
pub(super) const MAX_SEARCHES_IN_TURN: u8 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TurnStep {
    Ready,
    Start,
    Draw,
    MainStart,
    Main,
    Score,
    EndTriggers,
    Cleanup,
    HandLimit,
    Finish,
}

impl Referee<'_> {
    pub fn turn_step(&mut self, step: TurnStep) -> Next {
        if !self.stack.is_empty() {
            self.push(Task::Resolve(0));
            return Ok(Some(Task::Turn(step)));
        }
        self.steps_this_resolution = 0;
        let seat = self.active;
        let next = match step {
            TurnStep::Ready => {
                self.ready_phase(seat);
                TurnStep::Start
            }
            TurnStep::Start => {
                self.expire(Expiry::start_of);
                self.raise_moment(Event::YourTurnStart, self.board.side(seat));
                TurnStep::Draw
            }
            TurnStep::Draw => {
                self.phase = Phase::Draw;
                if self.turn > 1 {
                    let due = self.rules.extra_draws.saturating_add(1);
                    for _ in self.draw(seat, due)?..due {
                        self.note(seat, Deed::DeckOut, None);
                        self.gain(seat.other(), DECK_OUT_POINTS);
                    }
                }
                TurnStep::MainStart
            }
            TurnStep::MainStart => {
                self.phase = Phase::Main;
                self.return_the_rescued(seat);
                TurnStep::Main
            }
            TurnStep::Main => match self.ask(Asking::new(seat, Topic::Main, Options::Plays))? {
                Action::EndTurn => TurnStep::Score,
                action => {
                    self.make_play(seat, action)?;
                    TurnStep::Main
                }
            },
            TurnStep::Score => {
                self.phase = Phase::End;
                self.score(seat);
                TurnStep::EndTriggers
            }
            TurnStep::EndTriggers => {
                self.raise_moment(Event::YourTurnEnd, self.board.side(seat));
                self.raise_moment(Event::EveryTurnEnd, self.board.all());
                TurnStep::Cleanup
            }
            TurnStep::Cleanup => {
                self.clean_up();
                let is_quiet = self.side(seat).hand.len() <= HAND_LIMIT && !self.stale;
                if is_quiet { TurnStep::Finish } else { TurnStep::HandLimit }
            }
            TurnStep::HandLimit => {
                let excess = self.side(seat).hand.len().saturating_sub(HAND_LIMIT);
                if excess > 0 {
                    self.push(Task::Discard(seat, excess as u8, None));
                }
                TurnStep::Finish
            }
            TurnStep::Finish => {
                self.finish_turn(seat);
                TurnStep::Ready
            }
        };
        Ok(Some(Task::Turn(next)))
    }

    fn ready_phase(&mut self, seat: Seat) {
        self.turn += 1;
        (self.phase, self.plays_this_turn, self.searches_this_turn) = (Phase::Ready, 0, 0);
        self.disturb(TURN);
        (self.board.flanked, self.board.spent) = (Places::NONE, Places::NONE);
        for side in &mut self.sides {
            (side.drawn_this_turn, side.extended) = (0, false);
        }
        self.note(seat, Deed::Turn, None);

        let side = self.side_mut(seat);
        side.ready_supply = side.supply.len() as u8 - std::mem::take(&mut side.held_supply);
        let own = self.board.side(seat);
        let readied = (own & self.board.exhausted) - self.board.held;
        self.board.held -= own;
        self.ready_quietly(readied);
    }

    fn score(&mut self, seat: Seat) {
        let barred = self.rules.no_scoring[seat.index()];
        let (mut scorers, mut total) = (Places::NONE, 0u16);
        for zone in (0..3).filter(|zone| barred & (1 << zone) == 0) {
            let Some(unit) = self.board.occupant(zone) else { continue };
            let traits = self.board[unit].traits;
            if self.board.controller(unit) == seat && !traits.has(Flag::CannotScore) {
                scorers |= Places::only(unit);
                total = total.saturating_add(traits.influence());
                self.note_of(unit, Deed::Score(traits.influence()));
            }
        }
        self.gain(seat, total);
        scorers.iter().for_each(|unit| self.raise(Event::Score, unit));
    }

    /// Damage goes before the bonuses that may have let a unit survive it.
    fn clean_up(&mut self) {
        self.heal(self.board.damaged);
        self.expire(Expiry::end_of);
    }

    fn finish_turn(&mut self, seat: Seat) {
        // What a bonus's end set off may have dealt damage or begun effects of its own.
        self.clean_up();
        self.sides.iter_mut().for_each(|side| side.floating = 0);
        if self.side(seat).points >= GOAL {
            self.note(seat, Deed::Win, None);
            self.end(Outcome::Won(seat));
        } else if self.turn >= LAST_TURN {
            self.draw_game(Limit::Turns);
        } else {
            self.active = seat.other();
            self.disturb(TURN);
        }
    }

    /// Gives victory points, and says whether any were gained.
    pub fn gain(&mut self, seat: Seat, points: u16) -> bool {
        let total = self.side(seat).points.saturating_add(points);
        !self.rules.cannot_gain[seat.index()] && self.set_points(seat, total)
    }

    /// Takes victory points, and says whether any were lost.
    pub fn lose(&mut self, seat: Seat, points: u16) -> bool {
        self.set_points(seat, self.side(seat).points.saturating_sub(points))
    }

    fn set_points(&mut self, seat: Seat, total: u16) -> bool {
        let total = total.min(i16::MAX as u16);
        let change =
            total as i16 - std::mem::replace(&mut self.side_mut(seat).points, total) as i16;
        if change != 0 {
            self.note(seat, Deed::Points(change, total), None);
        }
        change != 0
    }
}
