//! What each step of the card language does (406.1.d: as much as is possible).

use super::action::Action;
use super::board::{ALL_ZONES, Object, Places, ZoneSet, zone_set};
use super::cards::{
    Aim, Amount, Cards, Count, Destination, Filter, Heading, Party, Ref, ScriptId, Source, Step,
    Until, Var, Which,
};
use super::happening::{Deed, Exit, Limit, Thing};
use super::lasting::{Change, Effect, Permit};
use super::referee::{Asking, CardTest, Flow, Next, Options, Referee, Task, Topic};
use super::select::Context;
use super::stack::{At, Entry, What};
use super::state::Astra;
use super::turn::MAX_SEARCHES_IN_TURN;
use crate::{CardRef, Face, Seat};

/// Steps without a return to the turn, after which the game is drawn.
pub(super) const MAX_STEPS_IN_RESOLUTION: u16 = 10_000;

/// How a step left off.
enum StepResult {
    /// Finished; whether it really happened.
    Did(bool),
    /// Finished, with no bearing on a following `IfSo`.
    Skipped,
    Branch(u8),
    /// It has more to do.
    Again,
}

impl Astra {
    /// The step that an entry is resolving.
    pub(super) fn current_step<'a>(&self, cards: &'a Cards, at: At) -> Option<&'a Step> {
        let entry = self.entry(at);
        entry.cursor.clone().current(&entry.script(cards)?.steps)
    }

    /// What a step acts on.
    pub(super) fn objects(&self, cards: &Cards, at: At, subject: &Ref) -> Places {
        let entry = self.entry(at);
        match subject {
            Ref::This => Places::maybe(entry.context.this),
            Ref::Host => self.host_of(&entry.context),
            Ref::It => Places::maybe(entry.it.and_then(|it| it.place)),
            Ref::A => entry.vars[0],
            Ref::B => entry.vars[1],
            Ref::Each(_) | Ref::EachOf(_) => {
                let each =
                    subject.filters().iter().map(|of| self.select(cards, of, &self.context(at)));
                each.fold(Places::NONE, |all, some| all | some)
            }
        }
    }

    /// Whether a card is somewhere that it can stay, revealed, until it is played.
    pub(super) fn can_wait(&self, card: CardRef) -> bool {
        let side = self.side(card.owner);
        side.banish.contains(card.slot)
            || side.graveyard.contains(&card.slot)
            || side.deck.top().first() == Some(&card.slot)
    }

    fn which_card(&self, at: At, which: Which) -> Option<CardRef> {
        let entry = self.entry(at);
        let card = match which {
            Which::That => return entry.context.card,
            Which::This => entry.source.card()?,
            Which::Its => entry.it?.card?,
        };
        self.side(card.owner).graveyard.contains(&card.slot).then_some(card)
    }

    fn player(&self, at: At, player: Party) -> Seat {
        let entry = self.entry(at);
        match (player, entry.it) {
            (Party::Opponent, _) => entry.context.you.other(),
            (Party::ItsController, Some(it)) => it.controller,
            _ => entry.context.you,
        }
    }

    pub(super) fn amount(&self, cards: &Cards, at: At, amount: &Amount) -> u16 {
        let entry = self.entry(at);
        match *amount {
            Amount::N(count) => count.into(),
            Amount::CountOf(var) => entry.counts[var as usize].into(),
            Amount::AttackOf(var) => (entry.vars[var as usize] & self.board.units)
                .iter()
                .map(|unit| self.board[unit].traits.attack())
                .fold(entry.lost_attack[var as usize], u16::saturating_add),
            _ => {
                self.tally(cards, amount, &self.context(at), self.player(at, Party::ItsController))
            }
        }
    }

    /// Whether a branch can begin. One that cannot is never offered.
    pub(super) fn is_possible(&self, cards: &Cards, at: At, branch: &[Step]) -> bool {
        let is_declared = |step: &&Step| matches!(step, Step::Target(..) | Step::MayTarget(..));
        let Some(step) = branch.iter().find(|step| !is_declared(step)) else { return true };
        let (board, context) = (&self.board, self.context(at));
        let side = self.side(step.player().map_or(context.you, |player| self.player(at, player)));
        let set = step.subject().map(|subject| self.objects(cards, at, subject));
        match (step, set) {
            (Step::Ready(_), Some(set)) => !(set & board.exhausted).is_empty(),
            (Step::Exhaust(_), Some(set)) => !(set - board.exhausted).is_empty(),
            (Step::Sacrifice(_), Some(set)) => !(set & board.side(context.you)).is_empty(),
            (Step::Retreat(_), Some(set)) => !self.able_to_retreat(set).is_empty(),
            (_, Some(set)) => !set.is_empty(),
            (Step::Choose(.., filter), _) => !self.select(cards, filter, &context).is_empty(),
            (Step::May(branch), _) => self.is_possible(cards, at, branch),
            (Step::Pay(supply), _) => side.spendable() >= *supply,
            (
                Step::Draw(..) | Step::Mill(..) | Step::Look(_) | Step::RevealTop | Step::Search(_),
                _,
            ) => !side.deck.is_empty(),
            (Step::Negate, _) => self.answered_counter(context.you).is_some(),
            (Step::Discard(..), _) => !side.hand.is_empty(),
            (Step::Lose(..), _) => side.points > 0,
            (Step::PutCard(which, _) | Step::Deploy(which), _) => {
                self.which_card(at, *which).is_some()
            }
            _ => true,
        }
    }
}

impl Referee<'_> {
    /// Runs an entry's next step.
    pub fn step(&mut self, at: At) -> Next {
        let steps = &self.cards.script(self.entry(at).script).steps;
        let Some(step) = self.entry_mut(at).cursor.current(steps) else {
            self.finish(at);
            return Ok(None);
        };
        let result = match step.subject() {
            Some(subject) => {
                let set = self.objects(self.cards, at, subject);
                StepResult::Did(self.act_on(at, step, set)?)
            }
            None => self.act(at, step)?,
        };
        let entry = self.entry_mut(at);
        match result {
            StepResult::Again => entry.cursor.stage = entry.cursor.stage.saturating_add(1),
            StepResult::Branch(branch) => entry.cursor.enter(branch),
            StepResult::Skipped => entry.cursor.advance(),
            StepResult::Did(did) => {
                entry.did = did;
                entry.cursor.advance();
            }
        }
        self.steps_this_resolution += 1;
        if self.steps_this_resolution > MAX_STEPS_IN_RESOLUTION {
            self.draw_game(Limit::Steps);
        }
        Ok(Some(Task::Step(at)))
    }

    fn asking(&self, at: At, options: Options) -> Asking {
        Asking::new(self.entry(at).context.you, Topic::Step, options).by(at)
    }

    fn begin(&mut self, at: At, effect: Effect, until: Until) -> bool {
        let entry = self.entry(at);
        self.begin_effect(entry.context.you, entry.source, effect, until)
    }

    /// A step that acts on objects. Says whether it really happened.
    fn act_on(&mut self, at: At, step: &Step, set: Places) -> Flow<bool> {
        let (you, units) = (self.entry(at).context.you, set & self.board.units);
        let done = match step {
            Step::Damage(_, amount) => {
                return Ok(self.damage(set, self.amount(self.cards, at, amount)));
            }
            Step::Destroy(_) => return Ok(self.destroy(set, Exit::Sent)),
            Step::Sacrifice(_) => {
                return Ok(self.destroy(set & self.board.side(you), Exit::Sacrificed));
            }
            Step::Put(_, to) => return Ok(self.remove(set, Exit::Sent, *to)),
            Step::Ready(_) => return Ok(self.ready(set)),
            Step::Exhaust(_) => return Ok(self.exhaust(set)),
            Step::Retreat(_) => return Ok(self.retreat(set)),
            Step::Move(_, heading) => return self.move_by_effect(at, set, *heading),
            Step::Attack(_, aim) => return self.force_attack(at, units, *aim),
            Step::Counters(_, name, change) => {
                return Ok(self.change_counters(set, name.number, *change));
            }
            Step::Heal(_) => {
                let healed = set & self.board.damaged;
                healed.iter().for_each(|unit| self.note_of(unit, Deed::Heal));
                self.heal(healed);
                healed
            }
            Step::SkipReady(_) => {
                set.iter().for_each(|place| self.note_of(place, Deed::Hold));
                self.board.held |= set;
                set
            }
            Step::Steal(_) => set.keep(|place| self.steal(you, place)),
            Step::Flip(_) => self.force_flip(at, set & self.board.face_down)?,
            Step::Give(_, given, until) | Step::Grant(_, given, until) => {
                let change = Change { given: *given, as_ability: matches!(step, Step::Grant(..)) };
                units.keep(|unit| self.begin(at, Effect::Change(unit, change), *until))
            }
            Step::Watch(_, event, until, body) => {
                set.keep(|place| self.begin(at, Effect::Watch(place, *event, body.script), *until))
            }
            _ => Places::NONE,
        };
        Ok(!done.is_empty())
    }

    /// A step that acts on players, cards or the effect itself.
    fn act(&mut self, at: At, step: &Step) -> Flow<StepResult> {
        let (cards, context) = (self.cards, self.context(at));
        let seat = step.player().map_or(context.you, |player| self.player(at, player));
        let amount = step.amount().map_or(0, |amount| self.amount(cards, at, amount));
        let did = match step {
            Step::Choose(var, count, filter) => return self.choose(at, *var, count, filter),
            Step::May(branch) => {
                let asking = self.asking(at, Options::Either(Action::Yes, Action::No));
                if self.is_possible(cards, at, branch) && self.ask(asking)? == Action::Yes {
                    return Ok(StepResult::Branch(0));
                }
                self.entry_mut(at).declined = true;
                false
            }
            Step::IfSo(_) if self.entry(at).did => return Ok(StepResult::Branch(0)),
            Step::If(conditions, _) if self.holds(cards, conditions, &context) => {
                return Ok(StepResult::Branch(0));
            }
            Step::IfSo(_) | Step::If(..) => false,
            Step::OneOf(branches) => {
                let possible = |index: &usize| self.is_possible(cards, at, &branches[*index]);
                let options = (0..branches.len()).filter(possible).map(|index| 1 << index).sum();
                self.entry_mut(at).did = false;
                let branch = self.ask_number(self.asking(at, Options::Numbers(options)))?;
                return Ok(branch.map_or(StepResult::Skipped, StepResult::Branch));
            }
            Step::EachPlayer(body) => return Ok(self.share_out(at, body.script)),
            Step::OpponentSacrifices(filter) => {
                let theirs =
                    self.select_among(self.board.side(seat.other()), cards, filter, &context);
                let asking =
                    Asking { seat: seat.other(), ..self.asking(at, Options::Objects(theirs)) };
                let victim = self.ask_object(asking)?;
                self.destroy(Places::maybe(victim), Exit::Sacrificed)
            }
            Step::Make(count, token) => {
                let token = Object::new(seat, None, Some(Face::new(token.number)));
                (0..*count).take_while(|_| self.deploy(seat, token)).count() > 0
            }
            Step::Draw(..) => self.draw(seat, amount.min(255) as u8)? > 0,
            Step::Discard(_, count) => {
                self.push(Task::Discard(seat, *count, Some(at)));
                !self.side(seat).hand.is_empty()
            }
            Step::Mill(..) => self.mill(seat, amount.min(255) as u8)?,
            Step::Gain(..) => self.gain(seat, amount),
            Step::Lose(..) => self.lose(seat, amount),
            Step::Float(supply) => {
                let side = self.side_mut(seat);
                side.floating = side.floating.saturating_add(*supply);
                self.note(seat, Deed::Float(*supply), None);
                true
            }
            Step::Pay(supply) if self.side(seat).spendable() < *supply => false,
            Step::Pay(supply) => {
                self.side_mut(seat).pay(*supply);
                true
            }
            Step::HoldSupply => self.hold_supply(at)?,
            Step::BarScoring(until) => {
                context.here.is_some_and(|zone| self.begin(at, Effect::BarScoring(zone), *until))
            }
            Step::Advance => self.begin(at, Effect::Advance, Until::ThisTurn),
            Step::Negate => self.negate(seat),
            Step::Search(_) if self.entry(at).cursor.stage == 0 => {
                if self.searches_this_turn >= MAX_SEARCHES_IN_TURN {
                    self.note_limit(Limit::Searches);
                    self.entry_mut(at).context.card = None;
                    return Ok(StepResult::Did(false));
                }
                self.shuffle(seat)?;
                self.searches_this_turn += 1;
                return Ok(StepResult::Again);
            }
            Step::BottomTheRest => return self.bottom_the_rest(at, seat),
            Step::Target(..) | Step::MayTarget(..) => return Ok(StepResult::Skipped),
            _ => self.act_on_cards(at, step, &context)?,
        };
        Ok(StepResult::Did(did))
    }

    fn act_on_cards(&mut self, at: At, step: &Step, context: &Context) -> Flow<bool> {
        let seat = context.you;
        let own = |slot| CardRef { owner: seat, slot };
        let that_card = match step {
            Step::Look(count) => {
                let top = self.settle_deck(seat, *count)?;
                let count = self.side(seat).deck.len().min(usize::from(*count)) as u8;
                self.side_mut(seat).looking = count;
                top.inspect(|_| self.note(seat, Deed::Look(count), None)).map(own)
            }
            Step::RevealTop => {
                let top = self.settle_deck(seat, 1)?.map(own);
                top.map(|card| self.reveal(card)).transpose()?;
                top
            }
            Step::ChooseCard(source, filter) | Step::MayChooseCard(source, filter) => {
                self.choose_card(at, *source, filter, matches!(step, Step::MayChooseCard(..)))?
            }
            Step::Search(_) => {
                let options = Options::Cards(self.side(seat).deck.slots(), CardTest::Step);
                let found = self.ask_card(self.asking(at, options).optional(true))?;
                found.map(|card| self.bring_to_top(card)).transpose()?;
                found
            }
            Step::PutCard(which, to) => {
                let Some(card) = self.which_card(at, *which) else { return Ok(false) };
                if *to == Destination::Graveyard {
                    self.show(card)?;
                }
                return Ok(self.move_card(card, *to));
            }
            Step::Deploy(which) => {
                let Some(card) = self.which_card(at, *which) else { return Ok(false) };
                self.show(card)?;
                return Ok(self.deploy_card(seat, card));
            }
            Step::Allow { until, or_supply, gains } => {
                let permit = Permit { or_supply: *or_supply, gains: *gains, enters_ready: false };
                let Some(card) = context.card.filter(|card| self.can_wait(*card)) else {
                    return Ok(false);
                };
                self.show(card)?;
                self.end_effects_on_card(card);
                return Ok(self.begin(at, Effect::Playable(card, permit), *until));
            }
            Step::MayPlay(_, waive) if !self.is_stack_full() => {
                let options = Options::Cards(self.side(seat).hand, CardTest::Step);
                let Some(card) = self.ask_card(self.asking(at, options).optional(true))? else {
                    return Ok(false);
                };
                let face = self.show(card)?;
                self.play_card(card, face, Some(*waive), false);
                return Ok(true);
            }
            _ => return Ok(false),
        };
        self.entry_mut(at).context.card = that_card;
        Ok(that_card.is_some())
    }

    /// Picks one more object for a `Choose` step.
    fn choose(&mut self, at: At, var: Var, count: &Count, filter: &Filter) -> Flow<StepResult> {
        let chosen = self.entry(at).vars[var as usize];
        let (most, optional) = match count {
            Count::One => (1, false),
            Count::Exactly(count) => ((*count).into(), false),
            Count::UpTo(amount) => (self.amount(self.cards, at, amount).into(), true),
            Count::Any => (usize::MAX, true),
        };
        let wanted = most.saturating_sub(chosen.len());
        let left = self.select(self.cards, filter, &self.context(at)) - chosen;
        let options = match wanted {
            0 => Places::NONE,
            // Every one that is left must be taken, so there is nothing to ask.
            _ if !optional && left.len() <= wanted => Places::maybe(left.first()),
            _ => left,
        };
        let asking = self.asking(at, Options::Objects(options)).optional(optional);
        let Some(place) = self.ask_object(asking)? else {
            return Ok(StepResult::Did(!chosen.is_empty()));
        };
        let zone = self.board.zone_of(place);
        let entry = self.entry_mut(at);
        entry.bind(var, chosen | Places::only(place));
        entry.that_zone = zone;
        Ok(if wanted == 1 { StepResult::Did(true) } else { StepResult::Again })
    }

    /// Picks and reveals one of the player's cards.
    fn choose_card(
        &mut self,
        at: At,
        source: Source,
        filter: &Filter,
        optional: bool,
    ) -> Flow<Option<CardRef>> {
        let owner = self.entry(at).context.you;
        let side = self.side(owner);
        let test = if filter.0.is_empty() { CardTest::Any } else { CardTest::Step };
        let options = match source {
            Source::Hand => Options::Cards(side.hand, test),
            Source::Supply => Options::Cards(side.supply, test),
            Source::LookedAt => Options::Cards(side.looked_at(), test),
            Source::Graveyard => {
                Options::Cards(self.buried(self.cards, owner, filter), CardTest::Any)
            }
        };
        let card = self.ask_card(self.asking(at, options).optional(optional))?;
        if source != Source::Graveyard {
            card.map(|card| self.reveal(card)).transpose()?;
        }
        Ok(card)
    }

    /// Puts the next of the cards looked at under the deck, in an order that stays secret.
    fn bottom_the_rest(&mut self, at: At, seat: Seat) -> Flow<StepResult> {
        let (rest, is_first) = (self.side(seat).looked_at(), self.entry(at).cursor.stage == 0);
        if is_first {
            self.resleeve(seat, rest)?;
        }
        let Some(card) = self.ask_card(self.asking(at, Options::Cards(rest, CardTest::Any)))?
        else {
            return Ok(StepResult::Did(!is_first));
        };
        self.move_card(card, Destination::DeckBottom);
        Ok(StepResult::Again)
    }

    /// Runs a script for the next player to have their share: the turn player is last (409.3).
    fn share_out(&mut self, at: At, script: ScriptId) -> StepResult {
        let seat = match self.entry(at).cursor.stage {
            0 => self.active.other(),
            1 => self.active,
            _ => return StepResult::Did(true),
        };
        let share =
            Entry::new(What::Share, script, self.entry(at).source, Context::of_player(seat));
        if let Some(share) = self.stack_up(share) {
            self.push(Task::Step(share));
        }
        StepResult::Again
    }

    fn hold_supply(&mut self, at: At) -> Flow<bool> {
        if self.sides.iter().all(|side| side.supply.is_empty()) {
            return Ok(false);
        }
        let Action::PickSupply(seat, ready) = self.ask(self.asking(at, Options::Supply))? else {
            return Ok(false);
        };
        let side = self.side_mut(seat);
        side.ready_supply -= u8::from(ready);
        side.held_supply = (side.held_supply + 1).min(side.exhausted_supply());
        self.note(seat, Deed::HoldSupply, Some(Thing::Player(seat)));
        Ok(true)
    }

    fn move_by_effect(&mut self, at: At, set: Places, heading: Heading) -> Flow<bool> {
        let Some(place) = (set - self.board.items).first() else { return Ok(false) };
        let zones = match heading {
            Heading::AnotherZone => ALL_ZONES & !zone_set(self.board.zone_of(place)),
            Heading::ThatZone => zone_set(self.entry(at).that_zone),
        };
        let Some(zone) = self.ask_zone(self.asking(at, Options::Zones(zones)))? else {
            return Ok(false);
        };
        if self.board.units.has(place) {
            return Ok(self.put_in_zone(place, zone, at + 1));
        }
        self.move_territory(place, zone);
        Ok(true)
    }

    /// A forced attack obeys every restriction on attacking (407.2.e).
    fn force_attack(&mut self, at: At, units: Places, aim: Aim) -> Flow<bool> {
        let Some(unit) = units.first() else { return Ok(false) };
        let aimed: ZoneSet = match aim {
            Aim::AnyZone => ALL_ZONES,
            Aim::EnemyZone => self.board.zones_with(self.board.occupants()),
        };
        let zones = aimed & self.attackable(unit, &self.openings(self.board.controller(unit)));
        let zone = self.ask_zone(self.asking(at, Options::Zones(zones)))?;
        Ok(zone.inspect(|zone| self.attack(unit, *zone, at + 1)).is_some())
    }

    /// Turns territories face up for free, and lets what that triggers resolve before going on.
    fn force_flip(&mut self, at: At, territories: Places) -> Flow<Places> {
        for territory in territories.iter() {
            self.board[territory].card().map(|card| self.show(card)).transpose()?;
        }
        for territory in territories.iter() {
            if let Some(face) = self.board[territory].card().and_then(|card| self.shown.get(card)) {
                self.turn_face_up(territory, face);
            }
        }
        self.push(Task::Resolve(at + 1));
        Ok(territories)
    }
}
