//! The chain of events: what goes on it, who may respond, and how it resolves.

use super::Legions;
use super::cards::{Ability, Cards, Filter, MAX_TARGETS, Occurrence, Step, Trigger, Type, Who};
use super::happening::{Fate, Happening};
use super::referee::{Flow, Referee};
use super::select::Source;
use super::state::{BaseState, all_bases, bases_of};
use super::turn::Phase;
use super::waiting::Ask;
use crate::frame::Cursor;
use crate::{CardRef, Face, Reason, Seat};

/// Something that players may respond to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    Phase(Phase),
    Income,
    EndTurn,
    Attack,
    Block,
    /// Every base that is [`BaseState::Falling`] is destroyed.
    Falling,
    /// [`Context::this`] moves to [`Context::here`].
    Move,
    /// A face-down card is attached to [`Context::here`].
    SetTrap(CardRef),
    /// An action, or a unit or an upgrade for [`Context::here`].
    Play(CardRef, Face),
    Trap(CardRef, Face),
    Ability(CardRef, Face, u8),
}

/// What the words of an ability refer to. A card that changes zone drops out of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Context {
    pub seat: Seat,
    pub this: Option<CardRef>,
    pub here: Option<CardRef>,
    pub that: Option<CardRef>,
    pub targets: [Option<CardRef>; MAX_TARGETS],
}

impl Context {
    pub fn of(seat: Seat) -> Context {
        Context { seat, this: None, here: None, that: None, targets: [None; MAX_TARGETS] }
    }

    /// For the card `this` at the base `here`.
    pub fn at(this: CardRef, here: CardRef) -> Context {
        Context { this: Some(this), here: Some(here), ..Context::of(here.owner) }
    }
}

/// An event on the chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Link {
    pub event: Event,
    pub context: Context,
    /// How many of its targets have been settled.
    pub aimed: u8,
}

impl Link {
    /// The card that is on the chain with it, and nowhere else.
    pub fn held(&self) -> Option<CardRef> {
        match self.event {
            Event::SetTrap(card) | Event::Play(card, _) | Event::Trap(card, _) => Some(card),
            _ => None,
        }
    }

    /// The face-up card that it comes from.
    pub fn source(&self) -> Option<(CardRef, Face)> {
        match self.event {
            Event::Play(card, face) | Event::Trap(card, face) | Event::Ability(card, face, _) => {
                Some((card, face))
            }
            _ => None,
        }
    }

    /// The ability that resolves with it, as a face and an index.
    pub fn ability(&self, cards: &Cards) -> Option<(Face, u8)> {
        match self.event {
            Event::Play(_, face) if cards[face].kind() == Type::Action => Some((face, 0)),
            Event::Trap(_, face) => Some((face, 0)),
            Event::Ability(_, face, index) => Some((face, index)),
            _ => None,
        }
    }

    /// Whether its player chose to use it, as against a trigger.
    fn is_voluntary(&self, cards: &Cards) -> bool {
        let Event::Ability(_, face, index) = self.event else { return true };
        matches!(cards[face].abilities[usize::from(index)], Ability::Activated { .. })
    }

    pub fn script<'c>(&self, cards: &'c Cards) -> (&'c [Filter], &'c [Step]) {
        self.ability(cards).map_or((&[], &[]), |(face, index)| cards[face].script(index))
    }
}

/// An effect in mid-resolution.
#[derive(Clone, Debug)]
pub(super) struct Frame {
    pub link: Link,
    pub cursor: Cursor,
}

/// [`Legions::passes`] once both players have passed.
const RESOLVING: u8 = 2;

impl Legions {
    /// The chain with the resolving effect on top.
    pub(super) fn links(&self) -> impl Iterator<Item = &Link> {
        self.chain.iter().chain(self.frame.as_ref().map(|frame| &frame.link))
    }

    /// The target that the newest event needs next.
    pub(super) fn next_target<'c>(&self, cards: &'c Cards) -> Option<(&Link, &'c Filter)> {
        let link = self.chain.last()?;
        Some((link, link.script(cards).0.get(usize::from(link.aimed))?))
    }

    pub(super) fn reason_to_respond(&self, seat: Seat) -> Reason {
        let falling = bases_of(seat).any(|base| self.base(base).state == BaseState::Falling);
        let provokes = |link: &Link| {
            link.context.seat != seat
                && (link.event == Event::Block || link.held().is_some() || link.source().is_some())
        };
        if falling || self.battle.attackers().any(|attack| attack.base.owner == seat) {
            Reason::Attack
        } else if self.chain.iter().any(provokes) {
            Reason::Response
        } else {
            Reason::Quiet
        }
    }

    /// Drops a card that has changed zone from every event that has yet to resolve.
    pub(super) fn lose_track_of(&mut self, card: CardRef) {
        for link in self.chain.iter_mut().chain(&mut self.triggers) {
            let Context { this, that, targets, .. } = &mut link.context;
            for named in [this, that].into_iter().chain(targets) {
                named.take_if(|named| *named == card);
            }
        }
    }
}

impl Referee<'_> {
    /// Puts an event on the chain, if there is room; whoever puts a card there has checked that.
    pub fn push(&mut self, event: Event, context: Context) {
        if self.chain.try_push(Link { event, context, aimed: 0 }).is_ok() {
            self.passes = 0;
        }
    }

    /// Puts an event that concerns no one card on the chain.
    pub fn announce(&mut self, seat: Seat, event: Event) {
        self.push(event, Context::of(seat));
    }

    /// Sets off the abilities that watch for `subject` doing this.
    pub fn trigger(&mut self, subject: CardRef, occurrence: Occurrence) {
        let cards = self.cards;
        self.trigger_where(Some(subject), |game, trigger, context| match trigger {
            Trigger::When(who, watched) if *watched == occurrence => match who {
                Who::Each(filter) => game.fits(cards, filter, subject, context),
                _ => game.single(who, context) == Some(subject),
            },
            _ => false,
        });
    }

    pub fn trigger_for_active(&mut self, wanted: impl Fn(&Trigger) -> bool) {
        self.trigger_where(None, |game, trigger, context| {
            context.seat == game.active && wanted(trigger)
        });
    }

    fn trigger_where(
        &mut self,
        that: Option<CardRef>,
        applies: impl Fn(&Legions, &Trigger, &Context) -> bool,
    ) {
        let cards = self.cards;
        for place in self.source_places() {
            let Some(Source { card, face, base }) = self.source(place) else { continue };
            for (index, ability) in (0..).zip(&cards[face].abilities) {
                let Ability::Triggered { on, .. } = ability else { continue };
                let context = Context { that, ..Context::at(card, base) };
                if applies(self, on, &context) && !self.triggers.is_full() {
                    let event = Event::Ability(card, face, index);
                    self.triggers.push(Link { event, context, aimed: 0 });
                }
            }
        }
    }

    /// Resolves, builds or offers the chain; with none, the turn goes on.
    pub fn tend_chain(&mut self) -> Flow {
        if self.passes == RESOLVING && !self.chain.is_empty() {
            return self.resolve_newest();
        }
        if let Some((link, _)) = self.next_target(self.cards) {
            let seat = link.context.seat;
            if self.candidates(self.cards, seat, Ask::Target).is_empty() {
                self.aim(None);
                return Ok(());
            }
            // A play's only target may be the player's own unit, so they get to see it first.
            if link.is_voluntary(self.cards) {
                return self.ask(seat, Ask::Target);
            }
            return self.ask_pick(seat, Ask::Target);
        }
        if self.chain.is_empty() && self.announce_falls() || self.stack_next_trigger() {
            return Ok(());
        }
        let Some(&newest) = self.chain.last() else {
            self.steps = 0;
            return self.proceed();
        };
        // Whatever one could do in answer to one's own main phase, one can do in that phase.
        let is_main = matches!(newest.event, Event::Phase(Phase::FirstMain | Phase::SecondMain));
        while self.passes < RESOLVING {
            let is_own = self.passes == 1;
            let seat = if is_own { newest.context.seat } else { newest.context.seat.other() };
            if !(is_own && is_main) && self.could_respond(self.cards, seat) {
                return self.ask(seat, Ask::Respond);
            }
            self.passes += 1;
        }
        Ok(())
    }

    /// Settles the newest event's next target.
    pub fn aim(&mut self, target: Option<CardRef>) {
        let Some(link) = self.game.chain.last_mut() else { return };
        link.context.targets[usize::from(link.aimed)] = target;
        link.aimed += 1;
        if let (Some((card, face)), Some(target)) = (link.source(), target) {
            self.note(Happening::Targeted(card, face, self.thing(target)));
        }
    }

    /// Starts a chain with the destruction of every doomed base, if there is one.
    fn announce_falls(&mut self) -> bool {
        let mut cause = None;
        for base in all_bases() {
            if self.base(base).state == BaseState::Doomed {
                self.base_mut(base).state = BaseState::Falling;
                // It counts as the enemy's event, so that the base's owner responds first.
                cause = if cause == Some(self.active) { cause } else { Some(base.owner.other()) };
            }
        }
        cause.inspect(|seat| self.announce(*seat, Event::Falling)).is_some()
    }

    /// Moves one trigger to the chain: the active player's go first, each in the order that they
    /// arose. One that lacks a target is dropped.
    fn stack_next_trigger(&mut self) -> bool {
        if self.triggers.is_empty() {
            return false;
        }
        let place = self.triggers.iter().position(|link| link.context.seat == self.active);
        let link = self.triggers.remove(place.unwrap_or(0));
        self.steps += 1;
        if let Event::Ability(_, face, index) = link.event
            && !self.chain.is_full()
            && self.has_targets(self.cards, self.cards[face].script(index).0, &link.context)
        {
            self.start_ability(link.event, link.context);
        }
        true
    }

    pub fn start_ability(&mut self, event: Event, context: Context) {
        if let Event::Ability(card, face, index) = event {
            self.note(Happening::Ability(context.seat, card, face, index));
        }
        self.push(event, context);
    }

    fn resolve_newest(&mut self) -> Flow {
        let Some(&link) = self.chain.last() else { return Ok(()) };
        let Context { seat, this, here, .. } = link.context;
        let with_room = here.filter(|base| self.room(*base) > 0);
        match link.event {
            Event::Falling => self.show(self.on_falling_bases())?,
            Event::SetTrap(card) if with_room.is_none() => {
                self.show([card].into_iter().collect())?
            }
            _ => {}
        }
        self.chain.pop();
        self.steps += 1;
        self.refill_due = true;
        match link.event {
            _ if link.ability(self.cards).is_some() => self.start_effect(link),
            Event::Income => self.gain(seat, self.side(seat).production().into()),
            Event::Falling => return self.destroy_falling_bases(),
            Event::Move => {
                if let (Some(unit), Some(base)) = (this, with_room)
                    && self.permanent(unit).is_some_and(|unit| unit.controller() == seat)
                {
                    self.relocate(unit, base);
                }
            }
            Event::SetTrap(card) | Event::Play(card, _) => {
                self.lose_track_of(card);
                match with_room {
                    Some(base) => self.attach(card, base),
                    None => self.bury(card, Fate::Crowded),
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Starts to resolve an effect, without the targets that no longer fit.
    fn start_effect(&mut self, mut link: Link) {
        let (context, (filters, _)) = (link.context, link.script(self.cards));
        for (target, filter) in link.context.targets.iter_mut().zip(filters) {
            target.take_if(|card| !self.can_target(self.cards, filter, *card, &context));
        }
        if let Some((card, face)) = link.source() {
            // Not `note`: nothing has changed yet, so no check of the state is due.
            self.log.note(Happening::Resolves(context.seat, card, face));
        }
        self.frame = Some(Frame { link, cursor: Cursor::default() });
    }
}
