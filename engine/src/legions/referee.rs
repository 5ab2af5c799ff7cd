//! Runs the game from one input to the next.
//!
//! Anything that needs a coin or an opening asks for it before it changes the state, and is simply
//! run again once the answer is in. So a pause never leaves half a rule on the call stack.

use std::ops::{Deref, DerefMut};

use super::Legions;
use super::action::Action;
use super::cards::Cards;
use super::happening::{Happening, Thing};
use super::state::{DIE, Group, cards_of};
use super::waiting::{Ask, Coin, Waiting};
use crate::{CardRef, Chance, Observer, Outcome, Prompt, Reason, Seat, SlotSet, Wait};

/// A resolution that takes more steps than this draws the game.
const MAX_STEPS: u16 = 10_000;

/// The game now waits for an input.
pub(super) struct Paused;

pub(super) type Flow = Result<(), Paused>;

/// A game with all that it takes to change it.
pub(super) struct Referee<'a> {
    pub game: &'a mut Legions,
    pub cards: &'a Cards,
    pub log: &'a mut dyn Observer<Legions>,
}

impl Deref for Referee<'_> {
    type Target = Legions;

    fn deref(&self) -> &Legions {
        self.game
    }
}

impl DerefMut for Referee<'_> {
    fn deref_mut(&mut self) -> &mut Legions {
        self.game
    }
}

impl Referee<'_> {
    /// Plays on to the next wait, unless `flow` has reached one already.
    pub fn run(&mut self, mut flow: Flow) {
        while flow.is_ok() {
            flow = self.advance();
        }
    }

    /// Does the most urgent thing that is due.
    fn advance(&mut self) -> Flow {
        if self.unchecked {
            return self.check_state();
        }
        if let Some(seat) = Seat::BOTH.into_iter().find(|seat| self.side(*seat).resleeve_due) {
            self.side_mut(seat).resleeve_due = false;
            return self.resleeve(seat, self.side(seat).deck.slots(), None);
        }
        if self.steps > MAX_STEPS {
            return self.end(Outcome::Drawn);
        }
        if self.frame.is_some() {
            return self.run_step();
        }
        if self.refill_due {
            return self.refill();
        }
        self.tend_chain()
    }

    /// Reports a change, after which the state must be checked again.
    pub fn note(&mut self, happening: Happening) {
        self.unchecked = true;
        self.log.note(happening);
    }

    /// The card with the face that everyone sees on it.
    pub fn thing(&self, card: CardRef) -> Thing {
        Thing { card, face: self.face_of(&self.shown, card) }
    }

    fn pause(&mut self, wait: Wait, waiting: Waiting) -> Flow {
        (self.game.wait, self.game.waiting) = (wait, waiting);
        Err(Paused)
    }

    pub fn end(&mut self, outcome: Outcome) -> Flow {
        self.note(Happening::Over(outcome));
        self.pause(Wait::Over(outcome), Waiting::Nothing)
    }

    pub fn toss(&mut self, coin: Coin) -> Flow {
        self.pause(Wait::Coin, Waiting::Coin(coin))
    }

    pub fn ask(&mut self, seat: Seat, ask: Ask) -> Flow {
        let (reason, starts_play) = match ask {
            Ask::Declare(slot) => (Reason::Declaration, slot == 0),
            Ask::FirstPlayer | Ask::StartingBase | Ask::Mulligan => (Reason::Setup, true),
            Ask::PutBack(_) => (Reason::Setup, false),
            Ask::Main => (Reason::Turn, true),
            Ask::Respond => (self.reason_to_respond(seat), true),
            Ask::Attack => (Reason::Turn, self.battle.attacks.is_empty()),
            Ask::Block => (Reason::Attack, self.battle.clashes.is_empty()),
            _ => (Reason::Choice, false),
        };
        self.pause(Wait::Decision(Prompt { seat, reason, starts_play }), Waiting::Decision(ask))
    }

    /// Asks for one of at least one candidate, unless there is only one.
    pub fn ask_pick(&mut self, seat: Seat, ask: Ask) -> Flow {
        let candidates = self.candidates(self.cards, seat, ask);
        match candidates.iter().next() {
            Some(only) if candidates.len() == 1 => {
                let (game, cards, pick) = (&*self.game, self.cards, Action::Pick(only));
                self.log.note_unasked(seat, &|| game.word_choice(cards, &game.shown, pick));
                self.decide(seat, ask, pick)
            }
            _ => self.ask(seat, ask),
        }
    }

    /// Pauses for an opening unless everyone knows all of these cards.
    pub fn show(&mut self, group: Group) -> Flow {
        for owner in Seat::BOTH {
            let hidden: SlotSet = cards_of(owner, group.0[owner.index()])
                .filter(|card| self.shown.get(*card).is_none())
                .map(|card| card.slot)
                .collect();
            if !hidden.is_empty() {
                return self.pause(Wait::Open(owner, hidden), Waiting::Opening(None));
            }
        }
        Ok(())
    }

    /// Pauses for a re-sleeving of any `slots`, to be followed by the secret pick `then`.
    pub fn resleeve(&mut self, seat: Seat, slots: SlotSet, then: Option<Ask>) -> Flow {
        if slots.is_empty() {
            return Ok(());
        }
        self.pause(Wait::Resleeve(seat, slots), Waiting::Resleeving(then))
    }

    /// Takes a legal decision, first having the card that it rests on opened.
    pub fn decide(&mut self, seat: Seat, ask: Ask, action: Action) -> Flow {
        if let Some(card) = card_to_open(seat, ask, action)
            && self.shown.get(card).is_none()
        {
            let wait = Wait::Open(seat, SlotSet::only(card.slot));
            return self.pause(wait, Waiting::Opening(Some((ask, action))));
        }
        match ask {
            Ask::Declare(_)
            | Ask::FirstPlayer
            | Ask::StartingBase
            | Ask::Mulligan
            | Ask::PutBack(_) => return self.answer_setup(seat, ask, action),
            Ask::Main | Ask::SetTrap(_) | Ask::Respond => return self.play(seat, ask, action),
            Ask::Attack | Ask::Block | Ask::Divide { .. } => self.answer_battle(seat, ask, action),
            _ => self.answer_effect(seat, ask, action),
        }
        Ok(())
    }

    /// Takes the numbers that `coin` needs: the host's deck before the guest's, and attack dice in
    /// the order declared.
    pub fn roll(&mut self, coin: Coin, chance: &mut impl Chance) {
        let mut die = || chance.below(DIE.into()) as u8 + 1;
        match coin {
            Coin::Chooser => self.chooser = Seat::from_index(chance.below(2) as usize),
            Coin::Tops(counts) => {
                for (side, count) in self.sides.iter_mut().zip(counts) {
                    side.deck.settle(count.into(), chance);
                }
            }
            Coin::AttackDice => {
                let rolling = self.battle.attacks.iter_mut().filter(|attack| attack.needs_die());
                rolling.for_each(|attack| attack.die = Some(die()));
            }
            Coin::EffectDie => {
                if let Some(frame) = &mut self.frame {
                    frame.cursor.stage = die();
                }
            }
        }
    }
}

/// The player's own card that a decision makes public.
fn card_to_open(seat: Seat, ask: Ask, action: Action) -> Option<CardRef> {
    match (ask, action) {
        (_, Action::Play(card, _) | Action::Redeem(card) | Action::Spring(card))
        | (Ask::StartingBase | Ask::GiveUp(_) | Ask::Discard | Ask::Search, Action::Pick(card)) => {
            Some(card)
        }
        (_, Action::Activate(slot)) => Some(CardRef { owner: seat, slot }),
        _ => None,
    }
}
