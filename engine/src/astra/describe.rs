//! Questions, choices and refusals in words. `view.rs` lists their vocabulary.

use super::action::Action;
use super::board::{Place, Places};
use super::cards::{Cards, Cost, Heading, Step};
use super::happening::{Thing, affinities};
use super::legal::Refusal;
use super::referee::{Options, Topic};
use super::stack::{At, Entry, What};
use super::state::{Astra, Phase};
use super::traits::Flag;
use super::turn::{HAND_LIMIT, MAX_PLAYS_IN_TURN};
use super::wording::{self, Writer};
use crate::english::capitalised;
use crate::{CardRef, CardSet, Choice, Faces, Named, Question, Wait};

impl Refusal {
    fn text(self) -> String {
        let text = match self {
            Refusal::Supply(cost, supply) => {
                return format!("it costs {cost} supply and you have {supply}");
            }
            Refusal::NotACounter => "it cannot be used as a counter",
            Refusal::NotACard => "a token cannot be played",
            Refusal::NotATerritory => "it is not a territory",
            Refusal::Renowned => "it is Renowned and you already control one",
            Refusal::NoTarget => "it has no valid target",
            Refusal::NoHost => "you have no unit in staging to equip",
            Refusal::NoRoom => "your side of the battlefield is full",
            Refusal::NoSacrifice => "you have nothing to sacrifice for it",
            Refusal::NoDiscard => "you have too few other cards to discard for it",
            Refusal::NoPoints => "you have too few VP to pay for it",
            Refusal::Exhausted => "it is exhausted",
            Refusal::Condition => "its condition is not met",
            Refusal::PlacedThisTurn => "it was placed this turn, and can be flipped on a later one",
            Refusal::BeingFlipped => "it is already being flipped",
        };
        text.to_owned()
    }
}

impl Entry {
    /// What it will do.
    pub fn text(&self, cards: &Cards) -> String {
        match self.what {
            What::Card(_, face, _) => cards.info(face).text,
            What::Flip => "Turn this territory face up.".to_owned(),
            What::Keyword(keyword) => wording::keyword_effect(keyword),
            _ => wording::effect(cards, cards.script(self.script)),
        }
    }
}

impl Astra {
    /// An object as someone who knows `known` sees it.
    fn seen(&self, known: &Faces, place: Place) -> Option<Thing> {
        let thing = self.board.all().has(place).then(|| self.board.thing(place))?;
        Some(thing.card().map_or(thing, |card| Thing::Card(card, known.get(card))))
    }

    pub(super) fn name_object(&self, cards: &Cards, known: &Faces, place: Place) -> Option<Named> {
        self.seen(known, place).map(|thing| thing.named(cards))
    }

    fn is_deciding(&self) -> bool {
        matches!(self.wait, Wait::Decision(_))
    }

    fn asking_entry(&self) -> Option<At> {
        self.asking.entry.filter(|_| self.is_deciding())
    }

    pub(super) fn word_question(&self, cards: &Cards) -> Option<Question> {
        if !self.is_deciding() {
            return None;
        }
        let entry = self.asking.entry.map(|at| self.entry(at));
        let source = entry.map(|entry| entry.source.named(cards));
        let name = source.as_ref().map_or("this item", |source| &source.name);
        let script = entry.and_then(|entry| entry.script(cards));
        let this = script.map_or("card", |script| script.noun);
        let (kind, text) = match self.asking.topic {
            Topic::Declare => ("declare", "Declare your deck's affinities.".to_owned()),
            Topic::FirstPlayer => {
                ("first-player", "You won the toss. Go first or second?".to_owned())
            }
            Topic::Mulligan => {
                ("mulligan", "Keep this hand, or shuffle it away and draw 6 new cards?".to_owned())
            }
            Topic::Supply if self.phase == Phase::Setup => {
                ("supply", "Choose a card to start your supply. You will draw another.".to_owned())
            }
            Topic::Supply => {
                ("supply", "Choose a card for your supply. You will draw another.".to_owned())
            }
            Topic::Main => ("main", "Your Main Phase: play, attack or end the turn.".to_owned()),
            Topic::Respond => ("respond", self.word_window(cards)),
            Topic::SetTerritory => {
                ("set-territory", "Choose a territory to place face down.".to_owned())
            }
            Topic::TerritoryZone => ("zone", format!("Choose a zone for {name}.")),
            Topic::Advance => {
                ("zone", format!("You may put {name} into an unoccupied zone, ready."))
            }
            Topic::Host => ("host", format!("Choose a unit to equip with {name}.")),
            Topic::Target(index) => {
                let target = &script?.targets[usize::from(index)];
                let verb = if target.optional { "You may target" } else { "Target" };
                let effect = wording::effect(cards, script?);
                (
                    "target",
                    format!("{verb} {}. {name}: {effect}", wording::one_of(&target.filter, this)),
                )
            }
            Topic::SacrificeCost => {
                let filter = script?.costs.iter().find_map(|cost| match cost {
                    Cost::Sacrifice(filter) => Some(filter),
                    _ => None,
                });
                (
                    "choose",
                    format!("Sacrifice {} to pay for {name}.", wording::one_of(filter?, this)),
                )
            }
            Topic::Discard if entry.is_none() => {
                ("discard", format!("Discard down to {HAND_LIMIT} cards."))
            }
            Topic::Discard => ("discard", format!("Discard a card for {name}.")),
            Topic::Fortify => (
                "discard",
                format!("Fortify: you may discard a card of its affinity to ready {name}."),
            ),
            Topic::Order(..) => ("order-triggers", "Which trigger resolves first?".to_owned()),
            Topic::Step => {
                let (kind, text) = self.word_step(cards, self.asking.entry?)?;
                (kind, format!("{text} {name}: {}", wording::effect(cards, script?)))
            }
        };
        Some(Question { kind, text, source })
    }

    fn word_window(&self, cards: &Cards) -> String {
        let zone = self.combats.last().map_or(0, |combat| combat.zone);
        let is_counter =
            |entry: &&Entry| matches!(entry.what, What::Card(..) | What::Flip | What::Activated);
        let floor = self.combats.last().map_or(0, |combat| combat.floor.into());
        let cause = match (self.stack[floor..].iter().rfind(is_counter), self.board.attacker(zone))
        {
            (Some(entry), _) => {
                format!("Your opponent counters with {}", entry.source.named(cards).name)
            }
            (None, attacker) => {
                let attacker = attacker.map(|unit| self.board.thing(unit).named(cards).name);
                let zone = Thing::Zone(zone).named(cards).name;
                format!("{} attacks the {zone}", attacker.as_deref().unwrap_or("Your opponent"))
            }
        };
        format!("{cause}. Counter or pass?")
    }

    fn word_step(&self, cards: &Cards, at: At) -> Option<(&'static str, String)> {
        let script = self.entry(at).script(cards)?;
        let mut writer = Writer::new(cards, script);
        Some(match self.current_step(cards, at)? {
            Step::May(steps) => {
                let binds =
                    steps.iter().take_while(|step| matches!(step, Step::Choose(..))).count();
                ("may", format!("{}?", capitalised(&writer.clause(steps.get(..=binds)?))))
            }
            Step::OneOf(_) => ("option", "Choose one.".to_owned()),
            Step::Choose(_, count, filter) => {
                ("choose", format!("Choose {}.", writer.choice(*count, filter)))
            }
            Step::OpponentSacrifices(_) => ("choose", "Choose what to sacrifice.".to_owned()),
            Step::ChooseCard(_, filter)
            | Step::MayChooseCard(_, filter)
            | Step::MayPlay(filter, _) => {
                ("choose-card", format!("Choose {}.", wording::one_card_of(filter)))
            }
            Step::BottomTheRest => {
                ("bottom", "Choose the next card to go under your deck.".to_owned())
            }
            Step::HoldSupply => ("target", "Target a supply card.".to_owned()),
            Step::Move(_, Heading::AnotherZone) => ("zone", "Choose where it moves.".to_owned()),
            _ => ("zone", "Choose the zone that it attacks.".to_owned()),
        })
    }

    /// An action's verb, subject and target.
    pub(super) fn parts(
        &self,
        known: &Faces,
        action: Action,
    ) -> (&'static str, Option<Thing>, Option<Thing>) {
        let card = |slot| {
            let card = CardRef { owner: self.asking.seat, slot };
            let is_hidden = self.side(card.owner).deck.slots().contains(slot)
                && !self.side(card.owner).deck.top().contains(&slot);
            Some(Thing::Card(card, known.get(card).filter(|_| !is_hidden)))
        };
        let object = |place| self.seen(known, place);
        let zone = |zone| Some(Thing::Zone(zone));
        match action {
            Action::Pass => ("pass", None, None),
            Action::EndTurn => ("end-turn", None, None),
            Action::Yes => ("yes", None, None),
            Action::No => ("no", None, None),
            Action::Done => ("done", None, None),
            Action::GoFirst => ("go-first", None, None),
            Action::GoSecond => ("go-second", None, None),
            Action::Keep => ("keep", None, None),
            Action::Mulligan => ("mulligan", None, None),
            Action::Extend => ("extend-supply", None, None),
            Action::Declare(_) => ("declare", None, None),
            Action::Play(slot) => ("play", card(slot), None),
            Action::ExtendWith(slot) => ("extend-supply", card(slot), None),
            Action::Set(to) => ("set-territory", zone(to), None),
            Action::SetRevealed(slot, to) => ("set-territory", card(slot), zone(to)),
            Action::Flip(place) => ("flip", object(place), None),
            Action::Attack(place, to) => ("attack", object(place), zone(to)),
            Action::Retreat(place) => ("retreat", object(place), None),
            Action::Activate(place, _) => ("activate", object(place), None),
            Action::PickCard(slot) => ("pick", card(slot), None),
            Action::PickObject(place) => ("pick", object(place), None),
            Action::PickZone(to) => ("pick", zone(to), None),
            Action::PickSupply(seat, _) => ("pick-supply", Some(Thing::Player(seat)), None),
            Action::Option(index) => match self.trigger_to_order(index) {
                Some(entry) => ("trigger", Some(entry.source), None),
                None => ("option", None, None),
            },
        }
    }

    pub(super) fn word_choice(&self, cards: &Cards, known: &Faces, action: Action) -> Choice {
        let (verb, subject, target) = self.parts(known, action);
        let [subject, target] = [subject, target].map(|thing| thing.map(|it| it.named(cards)));
        let number = match action {
            Action::Activate(_, index) | Action::Option(index) => Some(u16::from(index) + 1),
            Action::PickSupply(_, ready) => Some(if ready { 1 } else { 2 }),
            _ => None,
        };
        let [it, there] =
            [&subject, &target].map(|named| named.as_ref().map_or("nothing", |it| &it.name));
        let label = self
            .label(cards, action, it, there)
            .unwrap_or_else(|| capitalised(&verb.replace('-', " ")));
        Choice { verb, subject, target, number, label }
    }

    fn trigger_to_order(&self, index: u8) -> Option<&Entry> {
        let Topic::Order(from, to) = self.asking.topic else { return None };
        let group =
            self.stack.get(usize::from(from)..usize::from(to)).filter(|_| self.is_deciding())?;
        group.iter().rev().nth(index.into())
    }

    /// A button's words, where the verb alone would not do.
    fn label(&self, cards: &Cards, action: Action, it: &str, there: &str) -> Option<String> {
        Some(match action {
            Action::Done if self.asking.topic == Topic::Advance => "Enter staging".to_owned(),
            Action::Done if self.asking.topic == Topic::Fortify => "Do not discard".to_owned(),
            Action::Done if matches!(self.asking.topic, Topic::Target(_)) => "No target".to_owned(),
            Action::Declare(0) => "Declare Neutral only".to_owned(),
            Action::Declare(set) => format!("Declare {}", affinities(set)),
            Action::Play(_) => format!("Play {it}"),
            Action::ExtendWith(_) => format!("Extend supply with {it}"),
            Action::Set(_) => format!("Place a territory face down in the {it}"),
            Action::SetRevealed(..) => format!("Place {it} face down in the {there}"),
            Action::Flip(_) => format!("Flip {it}"),
            Action::Attack(..) => format!("Attack the {there} with {it}"),
            Action::Retreat(_) => format!("Retreat {it}"),
            Action::Activate(place, index) => {
                let script =
                    self.board.all().has(place).then(|| self.activated(cards, place, index))??;
                format!("Activate {it}: {}", wording::effect(cards, cards.script(script)))
            }
            Action::PickCard(_) | Action::PickObject(_) | Action::PickZone(_) => capitalised(it),
            Action::PickSupply(seat, ready) => {
                let whose = if seat == self.asking.seat { "your" } else { "your opponent's" };
                format!("One of {whose} {} supply cards", if ready { "ready" } else { "exhausted" })
            }
            Action::Option(index) => match self.trigger_to_order(index) {
                Some(entry) => format!("{it}: {}", entry.text(cards)),
                None => {
                    let at = self.asking_entry()?;
                    let branch =
                        self.current_step(cards, at)?.branches().get(usize::from(index))?;
                    capitalised(&Writer::new(cards, self.entry(at).script(cards)?).clause(branch))
                }
            },
            _ => return None,
        })
    }

    pub(super) fn word_refusal(
        &self,
        cards: &Cards,
        known: &Faces,
        card: CardRef,
    ) -> Option<String> {
        if !self.is_deciding() {
            return Some("no decision is due".to_owned());
        }
        let mut legal = Vec::new();
        self.list_legal(cards, known, &mut legal);
        let place = self.board.all().keep(|place| self.board[place].card() == Some(card)).first();
        let is_own = card.owner == self.asking.seat;
        let uses_it = |action: &Action| match *action {
            Action::Play(slot) | Action::PickCard(slot) => is_own && slot == card.slot,
            Action::Flip(used)
            | Action::Attack(used, _)
            | Action::Retreat(used)
            | Action::Activate(used, _)
            | Action::PickObject(used) => Some(used) == place,
            _ => false,
        };
        if legal.iter().any(uses_it) {
            return None;
        }
        let face = known.get(card);
        let text = match place {
            _ if self.asking.options != Options::Plays => "it is not one of the choices",
            _ if self.plays_this_turn >= MAX_PLAYS_IN_TURN => "this turn has had all its plays",
            Some(place) if !self.board.side(self.asking.seat).has(place) => "you do not control it",
            Some(place) if self.board.face_down.has(place) => {
                return self.check_flip(cards, place, face).err().map(Refusal::text);
            }
            Some(place) => return Some(self.why_idle(cards, place)),
            None if !is_own => "it is not yours",
            None if !self.within_reach(card.owner).contains(card.slot) => {
                "it cannot be played from where it is"
            }
            None => {
                let refusal = face.and_then(|face| self.check_play(cards, card, face).err());
                return Some(
                    refusal.map_or("no counter costs so little".to_owned(), Refusal::text),
                );
            }
        };
        Some(text.to_owned())
    }

    /// Why a face-up object of the deciding player's can do nothing.
    fn why_idle(&self, cards: &Cards, place: Place) -> String {
        let abilities = 0..self.abilities(cards, place).len() as u8;
        let refusal =
            abilities.filter_map(|index| self.check_activation(cards, place, index)?.err()).next();
        let (board, traits) = (&self.board, self.board[place].traits);
        let enemies = board.occupants() - board.side(self.asking.seat);
        let provokers: Places = enemies.keep(|unit| board[unit].traits.has(Flag::Provoke));
        let text = match refusal {
            Some(refusal) if !self.combats.is_empty() || !board.units.has(place) => {
                return refusal.text();
            }
            _ if !board.units.has(place) => "it has no ability to activate",
            _ if !self.combats.is_empty() => "it has no ability to use as a counter",
            _ if board.exhausted.has(place) => "it is exhausted",
            _ if traits.has(Flag::CannotRetreat) => "it cannot retreat from there",
            _ if !provokers.is_empty() => "it must attack a unit with Provoke, and cannot",
            _ if traits.has(Flag::AttacksOnlyUnoccupied) => "it can attack only unoccupied zones",
            _ => "there is no zone that it can attack",
        };
        text.to_owned()
    }
}
