//! Runs the game from one input to the next.
//!
//! What is left to do is a list of tasks. A task that needs an input pauses, and once it has the
//! input runs again from its start. So it changes nothing before its last pause, and it asks for at
//! most one decision.

use std::ops::{Deref, DerefMut};

use super::action::Action;
use super::board::{Place, Places, Zone, ZoneSet, zones_in};
use super::cards::circumstances::COUNTS;
use super::cards::{Affinity, Cards};
use super::combat::CombatStep;
use super::happening::{Cause, Deed, Happening, Limit, Thing};
use super::loops::STEPS_BEFORE_WATCHING;
use super::setup::SetupStep;
use super::stack::{At, What};
use super::state::{Astra, Phase};
use super::turn::TurnStep;
use crate::{CardRef, Face, Observer, Outcome, Prompt, Reason, Seat, Slot, SlotSet, Wait};

/// More than a full stack of effects can need.
const MAX_TASKS: usize = 256;

/// With a plain tag, which is quicker to dispatch on than one hidden in a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Task {
    Setup(SetupStep, Seat),
    Turn(TurnStep),
    Combat(CombatStep),
    Draw(Seat, u8),
    /// That many cards, at the demand of an entry or of the hand limit.
    Discard(Seat, u8, Option<At>),
    /// Opens a card that has reached the graveyard unseen.
    Show(CardRef),
    Extend(Seat),
    SetTerritory(Seat, Zone),
    /// Finds a stolen item a new host.
    Rehost(Place),
    /// Resolves the stack until this many entries are left.
    Resolve(At),
    /// Has the triggers of the batch that starts here targeted and ordered.
    Arrange(At),
    /// Has one player order the triggers in this range.
    Order(At, At),
    /// Declares an entry's targets, from this one on.
    Target(At, u8),
    /// Pays an entry's costs, from this one on.
    Pay(At, u8),
    /// Begins to resolve an entry.
    Start(At),
    /// Runs an entry's next step.
    Step(At),
}

/// The game now waits for an input.
pub(super) struct Paused;

pub(super) type Flow<T> = Result<T, Paused>;

/// What takes the place of the task that ran, beneath any that it pushed.
pub(super) type Next = Flow<Option<Task>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coin {
    /// Who chooses the first player.
    Chooser,
    /// How many of each deck's top cards are needed.
    Tops([u8; 2]),
}

/// The waiting decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Asking {
    pub seat: Seat,
    pub topic: Topic,
    pub options: Options,
    /// Whether [`Action::Done`] is an answer too.
    pub optional: bool,
    /// The stack entry that asks.
    pub entry: Option<At>,
}

impl Asking {
    pub const NOTHING: Asking = Asking::new(Seat::Host, Topic::Declare, Options::Affinities);

    pub const fn new(seat: Seat, topic: Topic, options: Options) -> Asking {
        Asking { seat, topic, options, optional: false, entry: None }
    }

    pub fn by(self, entry: At) -> Asking {
        Asking { entry: Some(entry), ..self }
    }

    pub fn optional(self, optional: bool) -> Asking {
        Asking { optional, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Topic {
    Declare,
    FirstPlayer,
    Mulligan,
    Supply,
    Main,
    Respond,
    SetTerritory,
    TerritoryZone,
    Advance,
    Host,
    /// The entry's target with this index.
    Target(u8),
    SacrificeCost,
    Discard,
    Fortify,
    /// The triggers from here up; option 0 is the highest.
    Order(At, At),
    /// Whatever the entry's current step needs.
    Step,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Options {
    Affinities,
    Either(Action, Action),
    /// Everything that can be done in the Main Phase, or as a counter.
    Plays,
    Objects(Places),
    Zones(ZoneSet),
    Cards(SlotSet, CardTest),
    Supply,
    /// A bit for each [`Action::Option`].
    Numbers(u64),
}

/// What a picked card's face must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CardTest {
    Any,
    Territory,
    Affinity(Affinity),
    /// Whatever the entry's current step says.
    Step,
}

impl Options {
    /// The only answer, if public facts leave just one.
    fn forced(self) -> Option<Action> {
        match self {
            Options::Objects(places) if places.len() == 1 => places.first().map(Action::PickObject),
            Options::Zones(zones) if zones.is_power_of_two() => {
                zones_in(zones).next().map(Action::PickZone)
            }
            Options::Cards(slots, CardTest::Any | CardTest::Territory) if slots.len() == 1 => {
                slots.iter().next().map(Action::PickCard)
            }
            Options::Numbers(bits) if bits.is_power_of_two() => {
                Some(Action::Option(bits.trailing_zeros() as u8))
            }
            _ => None,
        }
    }

    fn is_empty(self) -> bool {
        match self {
            Options::Objects(places) => places.is_empty(),
            Options::Zones(zones) => zones == 0,
            Options::Cards(slots, _) => slots.is_empty(),
            Options::Numbers(bits) => bits == 0,
            _ => false,
        }
    }
}

/// A game being advanced, with its cards and whoever listens.
pub(super) struct Referee<'a> {
    game: &'a mut Astra,
    pub cards: &'a Cards,
    log: &'a mut dyn Observer<Astra>,
    /// What the commentary gives as the cause of whatever happens now.
    pub cause: Option<Cause>,
}

impl Deref for Referee<'_> {
    type Target = Astra;

    #[inline]
    fn deref(&self) -> &Astra {
        self.game
    }
}

impl DerefMut for Referee<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Astra {
        self.game
    }
}

impl<'a> Referee<'a> {
    pub fn new(
        game: &'a mut Astra,
        cards: &'a Cards,
        log: &'a mut dyn Observer<Astra>,
    ) -> Referee<'a> {
        Referee { game, cards, log, cause: None }
    }

    /// Does tasks until one pauses or the game ends.
    pub fn run(&mut self) {
        if self.do_tasks(STEPS_BEFORE_WATCHING) {
            self.run_watching_for_a_loop();
        }
    }

    /// `false` if the game waits or is over.
    pub fn do_next_task(&mut self) -> bool {
        self.do_tasks(0)
    }

    /// Does one task, and more until the resolution has taken so many `steps`. `false` if the game
    /// waits or is over.
    fn do_tasks(&mut self, steps: u16) -> bool {
        while let Some(&task) = self.tasks.last().filter(|_| self.phase != Phase::Over) {
            let index = self.tasks.len() - 1;
            self.cause = self.cause_of(task);
            match self.perform(task) {
                Err(Paused) => break,
                Ok(Some(next)) => self.tasks[index] = next,
                Ok(None) if index + 1 == self.tasks.len() => _ = self.tasks.pop(),
                Ok(None) => _ = self.tasks.remove(index),
            }
            (self.answer, self.resleeved, self.cause) = (None, false, None);
            self.disturb(COUNTS);
            self.bury_the_dead();
            if self.steps_this_resolution >= steps {
                return true;
            }
        }
        false
    }

    #[inline]
    fn cause_of(&self, task: Task) -> Option<Cause> {
        let (Task::Step(at) | Task::Pay(at, _) | Task::Discard(_, _, Some(at)) | Task::Start(at)) =
            task
        else {
            return None;
        };
        let entry = self.stack.get(usize::from(at))?;
        let keyword = if let What::Keyword(keyword) = entry.what { Some(keyword) } else { None };
        // Only a keyword has its effect as it starts.
        (keyword.is_some() || task != Task::Start(at))
            .then_some(Cause { source: entry.source, keyword })
    }

    #[inline(always)]
    fn perform(&mut self, task: Task) -> Next {
        match task {
            Task::Setup(step, seat) => self.set_up(step, seat),
            Task::Turn(step) => self.turn_step(step),
            Task::Combat(step) => self.combat_step(step),
            Task::Draw(seat, count) => self.draw(seat, count).map(|_| None),
            Task::Discard(seat, count, entry) => self.discard(seat, count, entry),
            Task::Show(card) => self.reveal(card).map(|_| None),
            Task::Extend(seat) => self.supply_from_hand(seat),
            Task::SetTerritory(seat, zone) => self.set_territory_from_hand(seat, zone),
            Task::Rehost(item) => self.rehost(item),
            Task::Resolve(floor) => Ok(self.resolve_down_to(floor)),
            Task::Arrange(base) => Ok(self.arrange(base)),
            Task::Order(from, to) => self.order(from, to),
            Task::Target(at, index) => self.declare_target(at, index),
            Task::Pay(at, index) => self.pay_cost(at, index),
            Task::Start(at) => self.start(at),
            Task::Step(at) => self.step(at),
        }
    }

    /// Works out traits and rules again, if anything has changed.
    #[inline]
    pub fn update(&mut self) {
        self.game.refresh(self.cards);
    }

    /// Does `task` before everything that is already waiting.
    #[inline]
    pub fn push(&mut self, task: Task) {
        if self.tasks.len() < MAX_TASKS {
            self.tasks.push(task);
        } else {
            self.draw_game(Limit::Steps);
        }
    }

    #[inline]
    pub fn note(&mut self, seat: Seat, deed: Deed, subject: Option<Thing>) {
        self.log.note(Happening { seat, deed, subject, cause: self.cause });
    }

    /// Notes something about an object, under its controller's name.
    #[inline]
    pub fn note_of(&mut self, place: Place, deed: Deed) {
        self.note(self.board.controller(place), deed, Some(self.board.thing(place)));
    }

    pub fn note_limit(&mut self, limit: Limit) {
        self.note(self.active, Deed::Limit(limit), None);
    }

    pub fn end(&mut self, outcome: Outcome) {
        (self.phase, self.wait) = (Phase::Over, Wait::Over(outcome));
    }

    pub fn draw_game(&mut self, limit: Limit) {
        self.note_limit(limit);
        self.end(Outcome::Drawn);
    }

    /// The player's decision. Nobody is asked when public facts leave one answer, or none, which
    /// reads as [`Action::Done`].
    #[inline(always)]
    pub fn ask(&mut self, asking: Asking) -> Flow<Action> {
        if let Some(answer) = self.answer {
            return Ok(answer);
        }
        if asking.options.is_empty() {
            return Ok(Action::Done);
        }
        if !asking.optional
            && !self.completes_a_play(asking)
            && let Some(only) = asking.options.forced()
        {
            let (game, cards) = (&*self.game, self.cards);
            self.log.note_unasked(asking.seat, &|| game.word_unasked(cards, asking, only));
            return Ok(only);
        }
        let (reason, starts_play) = match asking.topic {
            Topic::Declare => (Reason::Declaration, true),
            Topic::FirstPlayer | Topic::Mulligan => (Reason::Setup, true),
            Topic::Supply if self.phase == Phase::Setup => (Reason::Setup, false),
            Topic::Main => (Reason::Turn, true),
            Topic::Respond if self.is_attacked(asking.seat) => (Reason::Attack, true),
            Topic::Respond => (Reason::Response, true),
            _ => (Reason::Choice, false),
        };
        self.asking = asking;
        self.pause(Wait::Decision(Prompt { seat: asking.seat, reason, starts_play }))
    }

    /// A play's only target or victim may be the player's own unit, so they get to see it first.
    fn completes_a_play(&self, asking: Asking) -> bool {
        matches!(asking.topic, Topic::Target(_) | Topic::SacrificeCost)
            && asking.entry.is_some_and(|at| self.entry(at).is_voluntary())
    }

    pub fn ask_object(&mut self, asking: Asking) -> Flow<Option<Place>> {
        Ok(if let Action::PickObject(place) = self.ask(asking)? { Some(place) } else { None })
    }

    pub fn ask_zone(&mut self, asking: Asking) -> Flow<Option<Zone>> {
        Ok(if let Action::PickZone(zone) = self.ask(asking)? { Some(zone) } else { None })
    }

    pub fn ask_number(&mut self, asking: Asking) -> Flow<Option<u8>> {
        Ok(if let Action::Option(index) = self.ask(asking)? { Some(index) } else { None })
    }

    pub fn ask_card(&mut self, asking: Asking) -> Flow<Option<CardRef>> {
        let Action::PickCard(slot) = self.ask(asking)? else { return Ok(None) };
        Ok(Some(CardRef { owner: asking.seat, slot }))
    }

    /// A card from the hand, picked so that the opponent cannot tell which it was.
    pub fn ask_in_secret(
        &mut self,
        seat: Seat,
        topic: Topic,
        test: CardTest,
    ) -> Flow<Option<CardRef>> {
        let hand = self.side(seat).hand;
        self.resleeve(seat, hand)?;
        self.ask_card(Asking::new(seat, topic, Options::Cards(hand, test)))
    }

    /// Has `slots` re-sleeved, if there are enough of them for that to hide anything.
    pub fn resleeve(&mut self, seat: Seat, slots: SlotSet) -> Flow<()> {
        if self.resleeved || slots.len() < 2 {
            Ok(())
        } else {
            self.pause(Wait::Resleeve(seat, slots))
        }
    }

    /// The card's face, once its owner has opened it.
    #[inline]
    pub fn show(&mut self, card: CardRef) -> Flow<Face> {
        match self.shown.get(card) {
            Some(face) => Ok(face),
            None => self.pause(Wait::Open(card.owner, SlotSet::only(card.slot))),
        }
    }

    /// Has all of these cards opened at once.
    pub fn show_all(&mut self, owner: Seat, slots: SlotSet) -> Flow<()> {
        let is_hidden = |slot: &Slot| self.shown.get(CardRef { owner, slot: *slot }).is_none();
        let hidden: SlotSet = slots.iter().filter(is_hidden).collect();
        if hidden.is_empty() { Ok(()) } else { self.pause(Wait::Open(owner, hidden)) }
    }

    /// Shows a card, and says so.
    pub fn reveal(&mut self, card: CardRef) -> Flow<Face> {
        let face = self.show(card)?;
        self.note(card.owner, Deed::Reveal, Some(Thing::Card(card, Some(face))));
        Ok(face)
    }

    /// Settles that many top cards of each deck, with one coin.
    pub fn settle_decks(&mut self, counts: [u8; 2]) -> Flow<()> {
        if !self.sides.iter().zip(counts).any(|(side, count)| side.deck.needs_coin(count.into())) {
            return Ok(());
        }
        self.toss(Coin::Tops(counts))
    }

    /// The deck's top card, once the top `count` are settled.
    pub fn settle_deck(&mut self, seat: Seat, count: u8) -> Flow<Option<Slot>> {
        self.settle_decks(Seat::BOTH.map(|each| if each == seat { count } else { 0 }))?;
        Ok(self.side(seat).deck.top().first().copied())
    }

    pub fn toss<T>(&mut self, coin: Coin) -> Flow<T> {
        self.coin = coin;
        self.pause(Wait::Coin)
    }

    #[inline]
    fn pause<T>(&mut self, wait: Wait) -> Flow<T> {
        self.wait = wait;
        Err(Paused)
    }
}
