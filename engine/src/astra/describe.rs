//! Questions and choices in words. `view.rs` lists their vocabulary.

use super::action::Action;
use super::board::{Place, Places};
use super::cards::{Amount, Cards, Cost, Count, Heading, Source, Step};
use super::happening::{Thing, affinities};
use super::referee::{Asking, Options, Task, Topic};
use super::stack::{At, Entry, Stage, What};
use super::state::{Astra, Phase};
use super::turn::HAND_LIMIT;
use super::wording::{self, Writer};
use crate::english::{capitalised, listed};
use crate::{CardRef, CardSet, Choice, Faces, Named, Prompt, Question, Reason, Wait};

impl Entry {
    /// What it will do.
    pub fn text(&self, cards: &Cards) -> String {
        match self.what {
            _ if self.stage == Stage::Negated => "Negated: it does nothing.".to_owned(),
            What::Card(_, face, _) => cards.info(face).text,
            What::Flip => "Turn this territory face up.".to_owned(),
            What::Keyword(keyword) => wording::keyword_effect(keyword),
            _ => wording::effect(cards, cards.script(self.script)),
        }
    }
}

impl Astra {
    /// An object as someone who knows `known` sees it.
    pub(super) fn seen(&self, known: &Faces, place: Place) -> Option<Thing> {
        let thing = self.board.all().has(place).then(|| self.board.thing(place))?;
        Some(thing.card().map_or(thing, |card| Thing::Card(card, known.get(card))))
    }

    pub(super) fn name_object(&self, cards: &Cards, known: &Faces, place: Place) -> Option<Named> {
        self.seen(known, place).map(|thing| thing.named(cards))
    }

    pub(super) fn is_deciding(&self) -> bool {
        matches!(self.wait, Wait::Decision(_))
    }

    fn asking_entry(&self) -> Option<At> {
        self.asking.entry.filter(|_| self.is_deciding())
    }

    pub(super) fn word_question(&self, cards: &Cards) -> Option<Question> {
        let mut question = self.word_gist(cards)?;
        if let Some(entry) = self.quoted_entry() {
            let (name, effect) = (self.title(cards, entry.source), entry.text(cards));
            question.text = match effect.starts_with(&question.text) {
                true => format!("{name}: {effect}"),
                false => format!("{} {name}: {effect}", question.text),
            };
        }
        Some(question)
    }

    /// The entry whose text the question quotes.
    pub(super) fn quoted_entry(&self) -> Option<&Entry> {
        let quotes = matches!(self.asking.topic, Topic::Target(_) | Topic::Step);
        self.asking_entry().filter(|_| quotes).map(|at| self.entry(at))
    }

    /// The question without that quotation.
    pub(super) fn word_gist(&self, cards: &Cards) -> Option<Question> {
        if !self.is_deciding() {
            return None;
        }
        let entry = self.asking.entry.map(|at| self.entry(at));
        let source = entry.map(|entry| entry.source).or(self.rehosted());
        let name = source.map_or(String::new(), |source| self.title(cards, source));
        let to_go = match self.tasks.last() {
            Some(Task::Discard(_, count @ 2.., _)) => format!(" ({count} to go)"),
            _ => String::new(),
        };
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
            Topic::TerritoryZone => {
                ("zone", format!("Choose a zone for {name}.{}", self.word_replacing(None)))
            }
            Topic::Advance => {
                ("zone", format!("You may put {name} into an unoccupied zone, ready."))
            }
            Topic::Host => ("host", format!("Choose a unit to equip with {name}.")),
            Topic::Target(index) => {
                let target = &script?.targets[usize::from(index)];
                let verb = if target.optional { "You may target" } else { "Target" };
                ("target", format!("{verb} {}.", wording::one_of(&target.filter, this)))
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
                ("discard", format!("Discard down to {HAND_LIMIT} cards{to_go}."))
            }
            Topic::Discard => ("discard", format!("Discard a card for {name}{to_go}.")),
            Topic::Fortify => (
                "discard",
                format!("Fortify: you may discard a card of its affinity to ready {name}."),
            ),
            Topic::Order(..) => ("order-triggers", "Which trigger resolves first?".to_owned()),
            Topic::Step => self.word_step(cards, self.asking.entry?)?,
        };
        Some(Question { kind, text, source: source.map(|source| source.named(cards)) })
    }

    fn word_window(&self, cards: &Cards) -> String {
        let zone = self.combats.last().map_or(0, |combat| combat.zone);
        let title = |place| self.title(cards, self.board.thing(place));
        let cause = match (self.newest_counter(), self.board.attacker(zone)) {
            (Some(entry), _) => {
                let targets: Vec<_> = (entry.vars[0] | entry.vars[1]).iter().map(title).collect();
                let aim = match targets.is_empty() {
                    true => String::new(),
                    false => format!(", targeting {}", listed(&targets, "and")),
                };
                format!("Your opponent counters with {}{aim}", self.title(cards, entry.source))
            }
            (None, attacker) => {
                let attacker = attacker.map_or("Your opponent".to_owned(), title);
                let defender = self.board.occupant(zone).map(|it| format!("{} in ", title(it)));
                let zone = Thing::Zone(zone).named(cards).name;
                format!("{attacker} attacks {}the {zone}", defender.unwrap_or_default())
            }
        };
        format!("{cause}. Counter or pass?")
    }

    fn word_step(&self, cards: &Cards, at: At) -> Option<(&'static str, String)> {
        let script = self.entry(at).script(cards)?;
        let mut writer = Writer::new(cards, script);
        Some(match self.current_step(cards, at)? {
            Step::May(_) => ("may", format!("{}?", self.word_offer(cards, at)?)),
            Step::OneOf(_) => ("option", "Choose one.".to_owned()),
            Step::Choose(_, count, filter) => {
                let deed = self.deed_of_choice(cards, at);
                // "Up to that many" is a number by now.
                let count = match count {
                    Count::UpTo(most) => {
                        Count::UpTo(Amount::N(self.amount(cards, at, most).min(255) as u8))
                    }
                    count => count.clone(),
                };
                ("choose", format!("{deed} {}.", writer.choice(&count, filter)))
            }
            Step::OpponentSacrifices(_) => ("choose", "Choose what to sacrifice.".to_owned()),
            Step::ChooseCard(source, filter) | Step::MayChooseCard(source, filter) => {
                let place = match source {
                    Source::Hand => "from your hand",
                    Source::Graveyard => "from your graveyard",
                    Source::Supply => "from your supply",
                    Source::LookedAt => "from among these",
                };
                ("choose-card", format!("Choose {} {place}.", wording::one_card_of(filter)))
            }
            Step::Search(filter) => {
                ("search", format!("Choose {} from your deck.", wording::one_card_of(filter)))
            }
            Step::MayPlay(filter, _) => {
                ("choose-card", format!("Choose {} to play.", wording::one_card_of(filter)))
            }
            Step::BottomTheRest => {
                ("bottom", "Choose the next card to go to the very bottom of your deck.".to_owned())
            }
            Step::HoldSupply => ("target", "Target a supply card.".to_owned()),
            step => {
                let place = self.objects(cards, at, step.subject()?).first()?;
                let it = self.title(cards, self.board.thing(place));
                match step {
                    Step::Move(_, Heading::AnotherZone) => {
                        let is_territory = self.board.territories.has(place);
                        let warning =
                            if is_territory { self.word_replacing(Some(place)) } else { "" };
                        ("zone", format!("Choose where {it} moves.{warning}"))
                    }
                    _ => ("zone", format!("Choose the zone that {it} attacks.")),
                }
            }
        })
    }

    /// A warning, if a territory that is played or `moved` could take another's place.
    fn word_replacing(&self, moved: Option<Place>) -> &'static str {
        let seat = moved.map_or(self.asking.seat, |place| self.board.controller(place));
        let others = (self.board.territories & self.board.side(seat)) - Places::maybe(moved);
        match (others.is_empty(), seat == self.asking.seat) {
            (true, _) => "",
            (_, true) => " A territory of yours in that zone is destroyed.",
            (_, false) => " A territory of theirs in that zone is destroyed.",
        }
    }

    /// The first thing that the waiting `May` step would do.
    fn word_offer(&self, cards: &Cards, at: At) -> Option<String> {
        let Step::May(steps) = self.current_step(cards, at)? else { return None };
        let binds = steps.iter().take_while(|step| matches!(step, Step::Choose(..))).count();
        let mut writer = Writer::new(cards, self.entry(at).script(cards)?);
        Some(capitalised(&writer.clause(steps.get(..=binds)?)))
    }

    /// What picking nothing more comes to.
    fn word_done(&self, cards: &Cards) -> Option<String> {
        let at = self.asking_entry()?;
        let text = match (self.asking.topic, self.current_step(cards, at)) {
            (Topic::Advance, _) => "Enter staging",
            (Topic::Fortify, _) => "Do not discard",
            (Topic::Target(_), _) => "No target",
            (_, Some(Step::MayPlay(..))) => "Play nothing",
            (_, Some(Step::Choose(..))) => {
                let deed = self.deed_of_choice(cards, at);
                return Some(match self.picks(cards).map_or(0, |picks| picks.chosen.len()) {
                    0 => format!("{deed} nothing"),
                    count => format!("{deed} the {count} chosen"),
                });
            }
            _ => "Take nothing",
        };
        Some(text.to_owned())
    }

    /// An action's verb, subject and target.
    pub(super) fn parts(
        &self,
        known: &Faces,
        action: Action,
    ) -> (&'static str, Option<Thing>, Option<Thing>) {
        let card = |slot| {
            let card = CardRef { owner: self.asking.seat, slot };
            let is_offered = self.is_deciding()
                && matches!(self.asking.options, Options::Cards(slots, _) if slots.contains(slot));
            let is_hidden = !is_offered
                && self.side(card.owner).deck.slots().contains(slot)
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
        let [it, there] = [subject, target]
            .map(|thing| thing.map_or("nothing".to_owned(), |thing| self.title(cards, thing)));
        let [subject, target] = [subject, target].map(|thing| thing.map(|it| it.named(cards)));
        let number = match action {
            Action::Activate(_, index) | Action::Option(index) => Some(u16::from(index) + 1),
            Action::PickSupply(_, ready) => Some(if ready { 1 } else { 2 }),
            _ => None,
        };
        let label = self
            .label(cards, action, &it, &there)
            .unwrap_or_else(|| capitalised(&verb.replace('-', " ")));
        Choice { verb, subject, target, number, label }
    }

    /// The only answer to a question that is not put, as it would have been offered.
    pub(super) fn word_unasked(&self, cards: &Cards, asking: Asking, only: Action) -> Choice {
        let prompt = Prompt { seat: asking.seat, reason: Reason::Choice, starts_play: false };
        let asked = Astra { asking, wait: Wait::Decision(prompt), ..self.clone() };
        asked.word_choice(cards, &self.shown, only)
    }

    /// " on Ragetusk", for the trigger of an item that its player has several of.
    fn word_host(&self, cards: &Cards, entry: &Entry) -> Option<String> {
        let item = entry.context.this.filter(|item| self.twin(*item).is_some())?;
        Some(format!(" on {}", self.title(cards, self.board.thing(self.board[item].host?))))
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
            Action::Done => self.word_done(cards)?,
            Action::Yes => self.word_offer(cards, self.asking_entry()?)?,
            Action::No => "Decline".to_owned(),
            Action::Keep => "Keep this hand".to_owned(),
            Action::Mulligan => "Draw a new hand".to_owned(),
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
                Some(entry) => {
                    let host = self.word_host(cards, entry).unwrap_or_default();
                    format!("{it}{host}: {}", entry.text(cards))
                }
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
}
