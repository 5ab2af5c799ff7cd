//! Triggered abilities (801, 803) and the order in which they resolve (409).

use arrayvec::ArrayVec;

use super::board::{Object, Place, Places};
use super::cards::{Ability, Cards, Event, Footprint, ScriptId, Trait, Until};
use super::lasting::{Change, Effect};
use super::referee::{Asking, CardTest, Flow, Next, Options, Referee, Task, Topic};
use super::select::Context;
use super::stack::{At, Entry, MAX_STACK, Stage, Subject, What};
use super::state::Astra;
use super::traits::Flag;
use crate::Seat;

/// Which of several simultaneous triggers goes higher on the stack, whoever controls them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tier {
    /// Triggers before On Enter (404.1.b), so resolves after it.
    OnPlay,
    Ordinary,
    /// Resolves before On Attack (303).
    OnDefend,
    /// Resolves before anything else that the death set off is even ordered (409.4).
    OnDeath,
}

impl Tier {
    fn of_own(event: Event) -> Tier {
        match event {
            Event::Play => Tier::OnPlay,
            Event::Defend => Tier::OnDefend,
            Event::Death => Tier::OnDeath,
            _ => Tier::Ordinary,
        }
    }
}

impl Entry {
    fn footprint(&self, cards: &Cards) -> Footprint {
        match self.what {
            What::Keyword(keyword) => Footprint::of_keyword(keyword),
            _ => {
                let footprint = cards.script(self.script).footprint;
                let is_idle = !footprint.acts_untargeted && self.vars == [Places::NONE; 2];
                if is_idle { Footprint::default() } else { footprint }
            }
        }
    }

    pub fn commutes_with(&self, other: &Entry, cards: &Cards) -> bool {
        let footprint = self.footprint(cards);
        let is_twin = (self.what, self.script, self.vars) == (other.what, other.script, other.vars)
            && (!footprint.personal || (self.context, self.it) == (other.context, other.it));
        is_twin || !footprint.clashes(other.footprint(cards))
    }
}

impl Astra {
    /// The triggers that other cards grant to `unit`.
    pub(super) fn granted<'a>(
        &'a self,
        cards: &'a Cards,
        unit: Place,
    ) -> impl Iterator<Item = (Event, ScriptId)> {
        let traits = self.board[unit].traits;
        let has_any = traits.has(Flag::Granted) && !traits.has(Flag::Silenced);
        let sources = if has_any { self.board.with_statics } else { Places::NONE };
        sources.iter().flat_map(move |source| {
            self.abilities(cards, source).iter().filter_map(move |ability| match ability {
                Ability::Grants { of, on, does }
                    if self.select(cards, of, &self.context_of(source)).has(unit) =>
                {
                    Some((*on, does.script))
                }
                _ => None,
            })
        })
    }
}

impl Referee<'_> {
    /// Triggers everything that waits for `event` to happen to this object.
    #[inline]
    pub fn raise(&mut self, event: Event, subject: Place) {
        self.update();
        let Object { face, traits, .. } = self.board[subject];
        let own = face.map_or(0, |face| self.cards.facts(face).own_events);
        let heard = own | self.board.gist.other_events | Event::Defend.bit() | Event::Defeat.bit();
        if (heard & event.bit() != 0) | traits.has(Flag::Granted) | traits.has(Flag::Watched) {
            self.raise_heard(event, subject);
        }
    }

    fn raise_heard(&mut self, event: Event, subject: Place) {
        let (cards, object) = (self.cards, self.board[subject]);
        if object.face.is_some_and(|face| cards.facts(face).own_events & event.bit() != 0) {
            for ability in self.abilities(cards, subject) {
                if let Ability::On(on, does) | Ability::When { event: on, of: None, does, .. } =
                    ability
                    && *on == event
                {
                    self.trigger(subject, does.script, Some(subject), Tier::of_own(event));
                }
            }
        }
        self.raise_keywords(event, subject);
        if object.traits.has(Flag::Granted) {
            let granted = self.granted(cards, subject).filter(|(on, _)| *on == event);
            for (_, script) in granted.take(MAX_STACK).collect::<ArrayVec<_, MAX_STACK>>() {
                self.trigger(subject, script, Some(subject), Tier::of_own(event));
            }
        }
        for listener in self.listening(event, self.board.listeners).iter() {
            let (context, only) = (self.context_of(listener), Places::only(subject));
            let tier = if listener == subject { Tier::of_own(event) } else { Tier::Ordinary };
            for ability in self.abilities(cards, listener) {
                if let Ability::When { event: on, of: Some(of), does, .. } = ability
                    && *on == event
                    && !(self.select(cards, of, &context) & only).is_empty()
                {
                    self.trigger(listener, does.script, Some(subject), tier);
                }
            }
        }
        if object.traits.has(Flag::Watched) {
            self.raise_watches(event, subject);
        }
    }

    /// Triggers those of `among` that wait for a moment of the turn.
    pub fn raise_moment(&mut self, event: Event, among: Places) {
        let cards = self.cards;
        self.update();
        for listener in self.listening(event, among).iter() {
            for ability in self.abilities(cards, listener) {
                if let Ability::On(on, does) | Ability::When { event: on, does, .. } = ability
                    && *on == event
                {
                    self.trigger(listener, does.script, None, Tier::Ordinary);
                }
            }
        }
    }

    #[inline]
    fn listening(&self, event: Event, among: Places) -> Places {
        if self.board.gist.other_events & event.bit() == 0 {
            return Places::NONE;
        }
        let hears = |face| self.cards.facts(face).other_events & event.bit() != 0;
        (among & self.board.listeners).keep(|place| self.board[place].face.is_some_and(hears))
    }

    #[inline]
    fn raise_keywords(&mut self, event: Event, unit: Place) {
        let traits = self.board[unit].traits;
        let keywords = match event {
            Event::Defend => [
                (traits.impede > 0).then_some(Trait::Impede(traits.impede)),
                traits.has(Flag::Fortify).then_some(Trait::Fortify),
            ],
            Event::Defeat if traits.glory > 0 && self.board.attackers.has(unit) => {
                [Some(Trait::Glory(traits.glory)), None]
            }
            _ => return,
        };
        for keyword in keywords.into_iter().flatten() {
            let entry = self.entry_of(unit, What::Keyword(keyword), 0);
            self.stack_trigger(entry, Some(unit), Tier::of_own(event));
        }
    }

    fn raise_watches(&mut self, event: Event, subject: Place) {
        let mut index = 0;
        while let Some(&lasting) = self.lasting.get(index) {
            match lasting.effect {
                Effect::Watch(place, on, script) if (place, on) == (subject, event) => {
                    self.lasting.remove(index);
                    let context = Context::of_player(lasting.by);
                    let entry = Entry::new(What::Triggered, script, lasting.source, context);
                    self.stack_trigger(entry, Some(subject), Tier::Ordinary);
                    self.stale = true;
                }
                _ => index += 1,
            }
        }
    }

    fn trigger(&mut self, source: Place, script: ScriptId, subject: Option<Place>, tier: Tier) {
        let entry = self.entry_of(source, What::Triggered, script);
        if self.may_trigger(self.cards, &entry) {
            self.stack_trigger(entry, subject, tier);
        }
    }

    fn stack_trigger(&mut self, mut entry: Entry, subject: Option<Place>, tier: Tier) {
        entry.stage = Stage::Fresh(tier);
        entry.it = subject.map(|place| Subject {
            place: Some(place),
            card: self.board[place].card(),
            controller: self.board.controller(place),
        });
        self.stack_up(entry);
    }

    /// Closes the batch of triggers on top of the stack: the turn player's go beneath (409.1.a), and
    /// of one player's the first to trigger is the highest.
    pub fn seal_triggers(&mut self, floor: At) {
        let above = &self.stack[usize::from(floor)..];
        let fresh = above.iter().rev().take_while(|entry| matches!(entry.stage, Stage::Fresh(_)));
        let (base, active) = (self.stack.len() - fresh.count(), self.active);
        let batch = &mut self.stack[base..];
        batch.reverse();
        batch.sort_by_key(|entry| (entry.stage.tier(), entry.context.you != active));
        let before_deaths = batch.partition_point(|entry| entry.stage.tier() < Some(Tier::OnDeath));
        for (index, entry) in batch.iter_mut().enumerate() {
            let base = base + if index < before_deaths { 0 } else { before_deaths };
            entry.stage = Stage::Sealed(entry.stage.tier().unwrap_or(Tier::Ordinary), base as At);
        }
    }

    /// Has the lowest unarranged group of a batch choose its targets, then its order.
    pub fn arrange(&mut self, base: At) -> Option<Task> {
        let is_sealed = |entry: &Entry| matches!(entry.stage, Stage::Sealed(_, of) if of == base);
        let from = self.stack.iter().position(is_sealed)?;
        let group = (self.stack[from].stage, self.stack[from].context.you);
        let same =
            self.stack[from..].iter().take_while(|entry| (entry.stage, entry.context.you) == group);
        let to = from + same.count();
        if to - from > 1 {
            self.push(Task::Order(from as At, to as At));
        }
        for at in from..to {
            self.stack[at].stage = Stage::Set;
            if self.stack[at].script(self.cards).is_some_and(|script| !script.targets.is_empty()) {
                self.push(Task::Target(at as At, 0));
            }
        }
        (to < self.stack.len()).then_some(Task::Arrange(base))
    }

    /// Asks which of these triggers resolves first, unless that cannot matter (409.1.b).
    pub fn order(&mut self, from: At, to: At) -> Next {
        let group = &self.stack[usize::from(from)..usize::from(to)];
        let all_commute = group.iter().enumerate().all(|(index, entry)| {
            group[..index].iter().all(|other| entry.commutes_with(other, self.cards))
        });
        if all_commute {
            return Ok(None);
        }
        let options = Options::Numbers(u64::MAX >> (64 - group.len()));
        let asking = Asking::new(group[0].context.you, Topic::Order(from, to), options);
        let chosen = to - 1 - self.ask_number(asking)?.unwrap_or(0);
        self.stack[usize::from(chosen)..usize::from(to)].rotate_left(1);
        Ok(Some(Task::Order(from, to - 1)))
    }

    /// Fortify, Glory or Impede. A unit's instances of one add up to a single trigger (406.3).
    pub fn resolve_keyword(&mut self, at: At, keyword: Trait) -> Flow<()> {
        let (context, source) = (self.context(at), self.entry(at).source);
        match keyword {
            Trait::Glory(points) => _ = self.gain(context.you, points.into()),
            Trait::Impede(less) => {
                let attacker =
                    self.combats.last().and_then(|combat| self.board.attacker(combat.zone));
                let given = Trait::Stats(-(less.min(i8::MAX as u8) as i8), 0);
                if let Some(attacker) = attacker {
                    let effect = Effect::Change(attacker, Change { given, as_ability: false });
                    self.begin_effect(context.you, source, effect, Until::ThisCombat);
                }
            }
            _ => self.fortify(at, context.you, context.this)?,
        }
        Ok(())
    }

    fn fortify(&mut self, at: At, seat: Seat, unit: Option<Place>) -> Flow<()> {
        let Some(face) = unit.and_then(|unit| self.board[unit].face) else { return Ok(()) };
        let test = CardTest::Affinity(self.cards.facts(face).affinity);
        let asking = Asking::new(seat, Topic::Fortify, Options::Cards(self.side(seat).hand, test));
        if let Some(card) = self.ask_card(asking.by(at).optional(true))? {
            self.discard_card(card)?;
            self.ready(Places::maybe(unit));
        }
        Ok(())
    }
}
