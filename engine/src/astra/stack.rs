//! The effect stack (408): its entries, their targets and costs, and their resolution.

use super::board::{Place, Places, Zone};
use super::cards::{Cards, Cost, Destination, Event, Kind, Script, ScriptId, Trait, Var};
use super::happening::{Deed, Exit, Limit, Thing};
use super::lasting::Permit;
use super::referee::{Asking, Next, Options, Referee, Task, Topic};
use super::select::Context;
use super::state::Astra;
use super::triggers::Tier;
use crate::frame::Cursor;
use crate::{CardRef, Face, Seat};

pub(super) const MAX_STACK: usize = 64;

/// An entry's height on the stack, from 0.
pub(super) type At = u8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum What {
    /// A card being played, which is nowhere else meanwhile.
    Card(CardRef, Face, Permit),
    Flip,
    Activated,
    Triggered,
    Keyword(Trait),
    /// One player's share of an `EachPlayer` step.
    Share,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// Triggered since the stack last resolved anything.
    Fresh(Tier),
    /// In the batch that starts at this height, waiting for its targets and order.
    Sealed(Tier, At),
    /// A counter that has not begun to resolve.
    Waiting,
    /// A counter that will do nothing. It keeps its height, since tasks refer to those above it.
    Negated,
    /// Ready to resolve, or resolving.
    Set,
}

impl Stage {
    pub fn tier(self) -> Option<Tier> {
        if let Stage::Fresh(tier) | Stage::Sealed(tier, _) = self { Some(tier) } else { None }
    }
}

/// What a trigger's event happened to, as last known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Subject {
    pub place: Option<Place>,
    pub card: Option<CardRef>,
    pub controller: Seat,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub what: What,
    pub stage: Stage,
    /// Meaningless for a flip or a keyword.
    pub script: ScriptId,
    pub source: Thing,
    /// `here` counts only once the source has left; see [`Astra::context`].
    pub context: Context,
    pub it: Option<Subject>,
    pub cursor: Cursor,
    /// For `A` and `B`: what is still on the battlefield, how many were bound, and the last-known
    /// attack of those that have left.
    pub vars: [Places; 2],
    pub counts: [u8; 2],
    pub lost_attack: [u16; 2],
    /// Where the last thing chosen was.
    pub that_zone: Option<Zone>,
    /// Whether the last step really happened.
    pub did: bool,
    /// Whether a `May` was turned down.
    pub declined: bool,
}

impl Entry {
    pub fn new(what: What, script: ScriptId, source: Thing, context: Context) -> Entry {
        Entry {
            what,
            stage: Stage::Set,
            script,
            source,
            context,
            it: None,
            cursor: Cursor::default(),
            vars: [Places::NONE; 2],
            counts: [0; 2],
            lost_attack: [0; 2],
            that_zone: None,
            did: false,
            declined: false,
        }
    }

    #[inline]
    pub fn script<'a>(&self, cards: &'a Cards) -> Option<&'a Script> {
        (!matches!(self.what, What::Flip | What::Keyword(_))).then(|| cards.script(self.script))
    }

    pub fn bind(&mut self, var: Var, set: Places) {
        let var = var as usize;
        (self.vars[var], self.counts[var], self.lost_attack[var]) = (set, set.len() as u8, 0);
    }

    /// Keeps only the last-known facts of an object that is leaving.
    pub fn forget(&mut self, place: Place, zone: Option<Zone>, attack: u16) {
        if self.context.this == Some(place) {
            (self.context.this, self.context.here) = (None, zone);
        }
        if let Some(it) = &mut self.it {
            it.place = it.place.filter(|held| *held != place);
        }
        for (set, lost) in self.vars.iter_mut().zip(&mut self.lost_attack) {
            if set.has(place) {
                *set -= Places::only(place);
                *lost = lost.saturating_add(attack);
            }
        }
    }

    /// Only a tactic has targets while it is a card on the stack.
    fn is_card(&self) -> bool {
        matches!(self.what, What::Card(..))
    }

    /// Whether its player chose to use it, as against a trigger.
    pub fn is_voluntary(&self) -> bool {
        matches!(self.what, What::Card(..) | What::Activated)
    }
}

impl Astra {
    pub(super) fn is_stack_full(&self) -> bool {
        self.stack.len() >= MAX_STACK
    }

    #[inline]
    pub(super) fn entry(&self, at: At) -> &Entry {
        &self.stack[usize::from(at)]
    }

    #[inline]
    pub(super) fn entry_mut(&mut self, at: At) -> &mut Entry {
        &mut self.stack[usize::from(at)]
    }

    pub(super) fn entry_of(&self, source: Place, what: What, script: ScriptId) -> Entry {
        Entry::new(what, script, self.board.thing(source), self.context_of(source))
    }

    /// An entry's context, with "here" wherever its source is now, or last was.
    #[inline]
    pub(super) fn context(&self, at: At) -> Context {
        let context = self.entry(at).context;
        Context {
            here: context.this.map_or(context.here, |this| self.board.zone_of(this)),
            ..context
        }
    }

    /// The newest counter of `seat`'s opponent that could still be negated.
    pub(super) fn answered_counter(&self, seat: Seat) -> Option<At> {
        let is_it = |entry: &Entry| entry.stage == Stage::Waiting && entry.context.you != seat;
        self.stack.iter().rposition(is_it).map(|at| at as At)
    }

    /// Whether a trigger's conditions hold. They must, both when it fires and when it resolves.
    pub(super) fn may_trigger(&self, cards: &Cards, entry: &Entry) -> bool {
        let script = cards.script(entry.script);
        let is_spent = entry.context.this.is_some_and(|this| self.board.spent.has(this));
        !(script.once_per_turn && is_spent) && self.holds(cards, &script.only_if, &entry.context)
    }
}

impl Referee<'_> {
    /// Adds an entry, if there is room, and says where.
    pub fn stack_up(&mut self, entry: Entry) -> Option<At> {
        if self.is_stack_full() {
            self.note_limit(Limit::Stack);
            return None;
        }
        self.stack.push(entry);
        Some(self.stack.len() as At - 1)
    }

    pub fn resolve_down_to(&mut self, floor: At) -> Option<Task> {
        if self.stack.len() <= floor.into() {
            return None;
        }
        self.seal_triggers(floor);
        let top = self.stack.len() as At - 1;
        self.push(match self.entry(top).stage {
            Stage::Sealed(_, base) => Task::Arrange(base),
            _ => Task::Start(top),
        });
        Some(Task::Resolve(floor))
    }

    pub fn declare_target(&mut self, at: At, index: u8) -> Next {
        let (entry, context) = (self.entry(at), self.context(at));
        let targets = &self.cards.script(entry.script).targets;
        let Some(target) = targets.get(usize::from(index)) else { return Ok(None) };
        let options = self.targets(self.cards, &target.filter, &context, entry.is_card());
        let asking = Asking::new(context.you, Topic::Target(index), Options::Objects(options));
        if let Some(place) = self.ask_object(asking.by(at).optional(target.optional))? {
            self.entry_mut(at).bind(target.var, Places::only(place));
            self.note(
                context.you,
                Deed::Target(self.board.thing(place)),
                Some(self.entry(at).source),
            );
        }
        Ok((usize::from(index) + 1 < targets.len()).then_some(Task::Target(at, index + 1)))
    }

    pub fn pay_cost(&mut self, at: At, index: u8) -> Next {
        let context = self.context(at);
        let costs = &self.cards.script(self.entry(at).script).costs;
        match costs.get(usize::from(index)) {
            None => return Ok(None),
            Some(Cost::Supply(supply)) => self.side_mut(context.you).pay(*supply),
            Some(Cost::Exhaust) => _ = self.exhaust(Places::maybe(context.this)),
            Some(Cost::Points(points)) => _ = self.lose(context.you, (*points).into()),
            Some(Cost::Discard(count)) => self.push(Task::Discard(context.you, *count, Some(at))),
            Some(Cost::Sacrifice(filter)) => {
                let own =
                    self.select_among(self.board.side(context.you), self.cards, filter, &context);
                let asking = Asking::new(context.you, Topic::SacrificeCost, Options::Objects(own));
                let victim = self.ask_object(asking.by(at))?;
                self.destroy(Places::maybe(victim), Exit::Sacrificed);
            }
        }
        Ok(Some(Task::Pay(at, index + 1)))
    }

    /// Negates the counter that `seat` answers, and says whether there was one.
    pub fn negate(&mut self, seat: Seat) -> bool {
        let Some(at) = self.answered_counter(seat) else { return false };
        self.entry_mut(at).stage = Stage::Negated;
        self.note(seat.other(), Deed::Negate, Some(self.entry(at).source));
        true
    }

    /// Begins to resolve an entry.
    pub fn start(&mut self, at: At) -> Next {
        let Entry { what, source, stage, .. } = *self.entry(at);
        if stage == Stage::Negated {
            self.stack.remove(at.into());
            if let What::Card(card, ..) = what {
                self.put_card(card, Destination::Graveyard);
            }
            return Ok(None);
        }
        let context = self.context(at);
        let entry = self.entry_mut(at);
        (entry.context, entry.stage) = (context, Stage::Set);
        let has_steps = match what {
            What::Card(card, face, permit) if self.cards.facts(face).kind != Kind::Tactic => {
                self.put_into_play(at, card, face, permit)?;
                false
            }
            What::Flip => {
                let face = source.face();
                if let Some((this, face)) =
                    context.this.zip(face).filter(|(this, _)| self.board.face_down.has(*this))
                {
                    self.turn_face_up(this, face);
                }
                false
            }
            What::Keyword(keyword) => {
                self.resolve_keyword(at, keyword)?;
                false
            }
            What::Triggered if !self.may_trigger(self.cards, self.entry(at)) => false,
            // A tactic with no target left does nothing (404.4); an ability does what it can.
            What::Card(..) => self.keeps_a_target(at),
            What::Triggered | What::Activated | What::Share => {
                self.keeps_a_target(at);
                let steps = &self.cards.script(self.entry(at).script).steps;
                if what == What::Triggered && self.is_possible(self.cards, at, steps) {
                    self.note(context.you, Deed::Trigger, Some(source));
                }
                true
            }
        };
        if has_steps {
            return Ok(Some(Task::Step(at)));
        }
        self.finish(at);
        Ok(None)
    }

    /// Drops the targets that are no longer valid. `false` if it had some, and none is left.
    fn keeps_a_target(&mut self, at: At) -> bool {
        let Entry { context, source, script, .. } = *self.entry(at);
        let (mut declared, mut kept) = (false, false);
        for target in &self.cards.script(script).targets {
            let (entry, var) = (self.entry(at), target.var as usize);
            let valid = self.targets(self.cards, &target.filter, &context, entry.is_card());
            let left = entry.vars[var] & valid;
            declared |= entry.counts[var] > 0;
            kept |= !left.is_empty();
            self.entry_mut(at).bind(target.var, left);
        }
        if declared && !kept {
            self.note(context.you, Deed::Fizzle, Some(source));
        }
        kept || !declared
    }

    /// Takes a resolved entry off the stack, from beneath whatever it triggered.
    pub fn finish(&mut self, at: At) {
        let entry = self.stack.remove(at.into());
        let seat = entry.context.you;
        self.side_mut(seat).looking = 0;
        match entry.what {
            What::Card(card, face, _) if self.cards.facts(face).kind == Kind::Tactic => {
                self.put_card(card, Destination::Graveyard);
                self.raise_moment(Event::YourTactic, self.board.side(seat));
            }
            What::Triggered
                if self.cards.script(entry.script).once_per_turn
                    && entry.did
                    && !entry.declined =>
            {
                self.board.spent |= Places::maybe(entry.context.this);
            }
            _ => {}
        }
    }
}
