//! Resolving an effect, one step at a time.

use super::action::Action;
use super::cards::{Party, Step, Type};
use super::chain::{Context, Link};
use super::happening::{Fate, Happening};
use super::referee::{Flow, Referee};
use super::state::{Group, Permanent, is_base};
use super::waiting::{Ask, Coin, Excess};
use crate::frame::Cursor;
use crate::{CardRef, Seat, SlotSet};

impl Referee<'_> {
    /// Runs the resolving effect's current step, or finishes the effect.
    pub fn run_step(&mut self) -> Flow {
        let cards = self.cards;
        let Some(frame) = &mut self.game.frame else { return Ok(()) };
        let link = frame.link;
        let Some(step) = frame.cursor.current(link.script(cards).1) else {
            self.frame = None;
            if let Some(card) = link.held() {
                self.lose_track_of(card);
                self.lay_to_rest(card);
            }
            return Ok(());
        };
        let stage = frame.cursor.stage;
        self.steps += 1;
        match self.question_of(step, stage, &link.context) {
            Some((seat, ask @ (Ask::May(_) | Ask::Mode(_) | Ask::Search))) => self.ask(seat, ask),
            Some((seat, ask)) => self.ask_pick(seat, ask),
            None => self.perform(step, stage, &link),
        }
    }

    fn steer(&mut self, change: impl FnOnce(&mut Cursor)) {
        if let Some(frame) = &mut self.frame {
            change(&mut frame.cursor);
        }
    }

    /// The choice that a step calls for next, if it calls for one that can be made.
    fn question_of(&self, step: &Step, stage: u8, context: &Context) -> Option<(Seat, Ask)> {
        let seat = context.seat;
        let (chooser, ask) = match step {
            Step::May { pay, .. } => {
                return (self.side(seat).reserve >= *pay).then_some((seat, Ask::May(*pay)));
            }
            Step::OneOf(modes) => return Some((seat, Ask::Mode(modes.len() as u8))),
            Step::Search(_) => {
                return (!self.side(seat).deck.is_empty()).then_some((seat, Ask::Search));
            }
            Step::Discard(player, count) if stage < *count => {
                (context.player(*player), Ask::Discard)
            }
            Step::Sacrifice(player, _) => (context.player(*player), Ask::GiveUp(Excess::Sacrifice)),
            Step::Move(who) => {
                let permanent = self.permanent(self.single(who, context)?)?;
                if permanent.is_unit() && permanent.is_iced() {
                    return None;
                }
                (seat, Ask::Destination(permanent.card, permanent.controller()))
            }
            Step::TakeControl(who) => {
                let permanent = self.permanent(self.single(who, context)?)?;
                if permanent.kind == Type::Trap || permanent.controller() == seat {
                    return None;
                }
                (seat, Ask::Destination(permanent.card, seat))
            }
            Step::Deploy(who) => {
                let card = self.single(who, context).filter(|card| self.in_graveyard(*card))?;
                if !matches!(self.cards[self.shown.get(card)?].kind(), Type::Unit | Type::Upgrade) {
                    return None;
                }
                (seat, Ask::Destination(card, seat))
            }
            _ => return None,
        };
        (!self.candidates(self.cards, chooser, ask).is_empty()).then_some((chooser, ask))
    }

    /// Takes the answer to a question that an effect, a target or a limit has raised.
    pub fn answer_effect(&mut self, seat: Seat, ask: Ask, action: Action) {
        match (ask, action) {
            (Ask::Target, Action::Pick(card)) => return self.aim(Some(card)),
            (Ask::Mode(_), Action::Number(mode)) => return self.steer(|cursor| cursor.enter(mode)),
            (Ask::May(cost), Action::Yes) => {
                self.pay(seat, cost);
                return self.steer(|cursor| cursor.enter(0));
            }
            (Ask::Discard, Action::Pick(card)) => {
                self.discard(card, Fate::Discarded);
                return self.steer(|cursor| cursor.stage += 1);
            }
            (Ask::GiveUp(excess), Action::Pick(card)) => {
                let fate = match excess {
                    Excess::Capacity(_) => Fate::Crowded,
                    Excess::Legend(_) => Fate::Surplus,
                    Excess::Sacrifice => Fate::Sacrificed,
                };
                self.bury(card, fate);
                if excess != Excess::Sacrifice {
                    return;
                }
            }
            (Ask::Search, Action::Pick(card)) => {
                let side = self.side_mut(seat);
                side.deck.remove(card.slot);
                side.hand.insert(card.slot);
                self.befall(card, Fate::Found);
            }
            (Ask::Destination(card, _), Action::Pick(base)) => {
                if self.permanent(card).is_some() {
                    self.relocate(card, base);
                } else if self.lift(card) {
                    self.attach(card, base);
                }
            }
            _ => {}
        }
        self.steer(Cursor::advance);
    }

    /// Does a step that needs no choice.
    fn perform(&mut self, step: &Step, stage: u8, link: &Link) -> Flow {
        let (cards, context) = (self.cards, &link.context);
        let only = |player: &Party, count: u8| {
            Seat::BOTH.map(|seat| if seat == context.player(*player) { count } else { 0 })
        };
        let mut branch = None;
        match step {
            Step::If { test, .. } => branch = Some(self.holds(cards, test, context)),
            Step::Roll { .. } if stage == 0 => return self.toss(Coin::EffectDie),
            Step::Roll { at_least, .. } => {
                if let Some((card, face)) = link.source() {
                    self.note(Happening::Die(context.seat, card, face, stage));
                }
                branch = Some(stage >= *at_least);
            }
            Step::Gain(player, amount) | Step::Lose(player, amount) => {
                let amount = i16::from(self.amount(cards, amount, context));
                let change = if matches!(step, Step::Gain(..)) { amount } else { -amount };
                self.gain(context.player(*player), change);
            }
            Step::Draw(player, count) => self.draw(only(player, *count))?,
            Step::Mill(player, count) => {
                self.settle_decks(only(player, *count))?;
                self.mill(context.player(*player), *count)?;
            }
            Step::RevealHand(player) => {
                let seat = context.player(*player);
                self.reveal(Group::of(seat, self.side(seat).hand))?;
            }
            _ => {
                if let Some(who) = step.who() {
                    self.affect(step, self.group(cards, who, context), context)?;
                }
            }
        }
        self.steer(|cursor| match branch {
            Some(passed) => cursor.enter(u8::from(!passed)),
            None => cursor.advance(),
        });
        Ok(())
    }

    fn mill(&mut self, seat: Seat, count: u8) -> Flow {
        let top = self.side(seat).deck.top().iter().copied().take(count.into());
        let milled = Group::of(seat, top.collect());
        self.show(milled)?;
        for card in milled.iter() {
            self.side_mut(seat).deck.remove(card.slot);
            self.bury(card, Fate::Milled);
        }
        Ok(())
    }

    fn reveal(&mut self, group: Group) -> Flow {
        self.show(group)?;
        group.iter().for_each(|card| self.befall(card, Fate::Revealed));
        Ok(())
    }

    /// Does a step to the cards that it names. It passes over any that it cannot apply to.
    fn affect(&mut self, step: &Step, group: Group, context: &Context) -> Flow {
        let those = |wanted: &dyn Fn(CardRef) -> bool| -> Group {
            group.iter().filter(|card| wanted(*card)).collect()
        };
        match step {
            Step::Reveal(_) => {
                self.reveal(those(&|card| is_base(card) || self.permanent(card).is_some()))?;
            }
            Step::Destroy(_) => {
                let permanents = those(&|card| self.permanent(card).is_some());
                self.show(permanents)?;
                group.iter().for_each(|card| self.doom(card));
                self.destroy(permanents);
            }
            Step::Activate(_) => {
                let bases = those(&|card| is_base(card) && !self.base(card).is_up());
                self.show(bases)?;
                bases.iter().for_each(|base| self.activate(base));
            }
            Step::Damage(_, amount) => {
                let amount = self.amount(self.cards, amount, context);
                group.iter().for_each(|card| self.damage(card, amount));
            }
            Step::AddCounters(_, counter, amount) => {
                let amount = self.amount(self.cards, amount, context).into();
                group.iter().for_each(|card| self.change_counters(card, *counter, amount));
            }
            _ => group.iter().for_each(|card| self.affect_one(step, card, context)),
        }
        Ok(())
    }

    fn affect_one(&mut self, step: &Step, card: CardRef, context: &Context) {
        match step {
            Step::RemoveCounters(_, counter) => {
                self.change_counters(card, *counter, -i16::from(u8::MAX));
            }
            Step::Repair(_) => {
                if let Some(body) = self.body_mut(card).filter(|body| body.damage > 0) {
                    body.damage = 0;
                    self.befall(card, Fate::Repaired);
                }
            }
            Step::Boost(_, bonus) => {
                if self.permanent(card).is_none_or(Permanent::is_unit)
                    && let Some(body) = self.body_mut(card)
                {
                    body.boost += *bonus;
                    self.note(Happening::Boosted(self.thing(card), *bonus));
                }
            }
            Step::Rest(_) | Step::Fatigue(_) | Step::Reset(_) => {
                let Some(permanent) = self.permanent_mut(card) else { return };
                let fate = match (step, permanent.spent, permanent.kind) {
                    (Step::Reset(_), true, _) => Fate::Reset,
                    (Step::Fatigue(_), false, Type::Trap) => Fate::Fatigued,
                    (Step::Rest(_), false, Type::Unit | Type::Upgrade) => Fate::Rested,
                    _ => return,
                };
                permanent.spent = fate != Fate::Reset;
                self.befall(card, fate);
            }
            Step::Negate(_) => {
                let is_it = |link: &Link| link.held() == Some(card) && link.source().is_some();
                if let Some(place) = self.chain.iter().position(is_it) {
                    self.chain.remove(place);
                    self.befall(card, Fate::Negated);
                    self.lose_track_of(card);
                    self.lay_to_rest(card);
                }
            }
            Step::ToHand(_) | Step::ToDeck(_) => {
                let thing = self.thing(card);
                if !self.lift(card) {
                    return;
                }
                if matches!(step, Step::ToHand(_)) {
                    self.side_mut(card.owner).hand.insert(card.slot);
                    self.note(Happening::Befell(card.owner, thing, Fate::ToHand));
                } else {
                    self.note(Happening::Befell(card.owner, thing, Fate::ToDeck));
                    self.shuffle_in(card.owner, SlotSet::only(card.slot));
                }
            }
            Step::Become(_) => {
                let unit = |card| self.permanent(card).filter(|it| it.is_unit()).copied();
                if let (Some(this), Some(model)) = (context.this.and_then(unit), unit(card)) {
                    self.note(Happening::Copied(self.thing(this.card), self.thing(card)));
                    self.permanent_mut(this.card).into_iter().for_each(|it| it.face = model.face);
                }
            }
            _ => {}
        }
    }
}
