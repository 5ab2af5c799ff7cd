//! Turns and phases. Each stage ends when the chain is empty.

use super::Legions;
use super::battle::Battle;
use super::cards::{Counter, Numbers, Trigger};
use super::chain::Event;
use super::happening::Happening;
use super::referee::{Flow, Referee};
use super::state::{Body, Group};
use super::waiting::Ask;
use crate::{Outcome, Seat};

/// A game that would pass this turn is drawn.
pub(super) const LAST_TURN: u16 = 200;

/// How far the game has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Preparing,
    Mulligans,
    Begin,
    Effect,
    Resource,
    FirstMain,
    Declaring,
    Rolling,
    Attacked,
    Blocking,
    Blocked,
    Damaged,
    SecondMain,
    End,
    EndEffects,
    Ending,
}

/// The rulebook's five phases, and what comes before them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Setup,
    Begin,
    FirstMain,
    Battle,
    SecondMain,
    End,
}

impl Phase {
    /// Its name in views and scenarios.
    pub fn key(self) -> &'static str {
        ["setup", "begin", "main-1", "battle", "main-2", "end"][self as usize]
    }

    pub fn words(self) -> &'static str {
        [
            "set-up",
            "begin phase",
            "first main phase",
            "battle phase",
            "second main phase",
            "end phase",
        ][self as usize]
    }
}

impl Stage {
    pub fn phase(self) -> Phase {
        match self {
            Stage::Preparing | Stage::Mulligans => Phase::Setup,
            Stage::Begin | Stage::Effect | Stage::Resource => Phase::Begin,
            Stage::FirstMain => Phase::FirstMain,
            Stage::SecondMain => Phase::SecondMain,
            Stage::End | Stage::EndEffects | Stage::Ending => Phase::End,
            _ => Phase::Battle,
        }
    }

    /// The rulebook's step, in the phases that have them.
    pub fn step(self) -> Option<&'static str> {
        match self {
            Stage::Begin => Some("reset"),
            Stage::Effect => Some("effect"),
            Stage::Resource => Some("resource"),
            Stage::Declaring | Stage::Rolling | Stage::Attacked => Some("attack"),
            Stage::Blocking | Stage::Blocked => Some("block"),
            Stage::Damaged => Some("damage"),
            _ => None,
        }
    }
}

impl Legions {
    /// The active player, then the other.
    pub(super) fn turn_order(&self) -> [Seat; 2] {
        [self.active, self.active.other()]
    }
}

impl Referee<'_> {
    /// Goes on from the current stage, now that the chain is empty.
    pub fn proceed(&mut self) -> Flow {
        let seat = self.active;
        match self.stage {
            Stage::Preparing => return self.prepare(),
            Stage::Mulligans => return self.offer_mulligans(),
            Stage::Begin => self.reset_and_effect_steps(),
            Stage::Effect => {
                self.stage = Stage::Resource;
                self.announce(seat, Event::Income);
            }
            Stage::Resource => self.enter(Stage::FirstMain),
            Stage::FirstMain | Stage::SecondMain => return self.ask(seat, Ask::Main),
            Stage::Declaring => return self.offer_attacks(),
            Stage::Rolling => return self.launch_attacks(),
            Stage::Attacked | Stage::Blocking => return self.offer_blocks(),
            Stage::Blocked => return self.damage_step(),
            Stage::Damaged => self.finish_battle(),
            Stage::End => {
                let side = self.side(seat);
                if side.hand.len() > side.hand_size as usize {
                    return self.ask_pick(seat, Ask::Discard);
                }
                self.stage = Stage::EndEffects;
                self.trigger_for_active(|trigger| matches!(trigger, Trigger::TurnEnd));
            }
            Stage::EndEffects => {
                self.stage = Stage::Ending;
                self.announce(seat, Event::EndTurn);
            }
            Stage::Ending => {
                self.clean_up();
                return self.start_turn(seat.other());
            }
        }
        Ok(())
    }

    /// Moves to the first stage of a phase, which is an event.
    pub fn enter(&mut self, stage: Stage) {
        self.stage = stage;
        self.note(Happening::Phase(self.active, stage.phase()));
        self.announce(self.active, Event::Phase(stage.phase()));
    }

    pub fn start_turn(&mut self, seat: Seat) -> Flow {
        if self.turn >= LAST_TURN {
            return self.end(Outcome::Drawn);
        }
        self.turn += 1;
        self.active = seat;
        self.stage = Stage::Begin;
        self.note(Happening::Turn(seat, self.turn));
        self.announce(seat, Event::Phase(Phase::Begin));
        Ok(())
    }

    fn reset_and_effect_steps(&mut self) {
        self.stage = Stage::Effect;
        self.unchecked = true;
        let own: Group = self.controlled(self.active).map(|permanent| permanent.card).collect();
        for card in own.iter() {
            let Some(permanent) = self.permanent_mut(card) else { continue };
            permanent.spent = false;
            if permanent.count(Counter::Poison) > 0 {
                self.change_counters(card, Counter::Poison, 1);
            }
            self.change_counters(card, Counter::Ice, -1);
        }
        self.trigger_for_active(|trigger| matches!(trigger, Trigger::TurnStart));
    }

    /// Damage and boosts end together, so a unit never dies of losing a boost that it has outlived.
    fn clean_up(&mut self) {
        let rested = |body: Body| Body { boost: Numbers::default(), damage: 0, used: 0, ..body };
        for permanent in &mut self.field {
            permanent.body = rested(permanent.body);
            (permanent.entered, permanent.attacked, permanent.moves) = (false, false, 0);
        }
        for side in &mut self.sides {
            side.plays = 0;
            side.bases.iter_mut().for_each(|base| base.body = rested(base.body));
        }
        self.battle = Battle::default();
    }
}
