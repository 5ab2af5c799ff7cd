//! What loads but can never work as its author meant. A set with these faults may be in a log
//! already, so none of them is an error.

use std::collections::BTreeSet;

use super::{
    Ability, Amount, COUNTER, Cards, Condition, Cost, Event, Filter, Kind, Rule, Step, Term,
    has_term,
};
use crate::vetting::{Vocabulary, clashes, warnings};
use crate::{CardSet, CardSetError, Face};

/// Sets of the types on the battlefield.
const UNIT: u8 = 1;
const ITEM: u8 = 2;
const TERRITORY: u8 = 4;
const ANY: u8 = UNIT | ITEM | TERRITORY;

const OPPOSITES: &[(&str, &[&str])] = &[
    ("Friendly", &["Enemy"]),
    ("This", &["Other", "Host", "Enemy"]),
    ("Host", &["Enemy"]),
    ("Ready", &["Exhausted"]),
    ("InStaging", &["InZone", "Here", "Attacker", "Defender", "Controlling"]),
    ("Attacker", &["Defender", "Controlling"]),
    ("InCombat", &["OutOfCombat"]),
];

pub(super) fn of(cards: &Cards) -> Vec<CardSetError> {
    let readings: Vec<Reading> = cards.faces().map(|face| Reading::of(cards, face)).collect();
    let subtypes = Vocabulary::new(
        cards.cards.iter().flat_map(|card| &card.subtypes).map(|name| &*name.text),
        readings.iter().flat_map(|it| &it.subtypes_asked).copied().chain([COUNTER]),
    );
    let counters = Vocabulary::new(
        readings.iter().flat_map(|it| &it.counters_put).copied(),
        readings.iter().flat_map(|it| &it.counters_asked).copied(),
    );
    warnings(cards, |face| {
        let reading = &readings[usize::from(face.index())];
        let mut doubts = reading.doubts.clone();
        let printed = cards.card(face).subtypes.iter().map(|name| &*name.text);
        doubts.extend(subtypes.subtype_doubts(printed, reading.subtypes_asked.iter().copied()));
        doubts.extend(reading.counters_asked.iter().filter_map(|name| {
            Some(format!("no card puts {name:?} counters on anything{}", counters.lacks(name)?))
        }));
        doubts.extend(reading.counters_put.iter().filter_map(|name| {
            let meant = counters.misspelt(name)?;
            Some(format!("nothing counts {name:?} counters; did you mean {meant:?}?"))
        }));
        doubts
    })
}

/// The types that an event happens to.
fn subjects(event: Event) -> u8 {
    match event {
        Event::Flip => TERRITORY,
        Event::Attack | Event::Defend | Event::Retreat | Event::Score => UNIT,
        Event::TakeControl | Event::TakeUnoccupied | Event::Leave => UNIT,
        Event::Defeat | Event::Damaged => UNIT,
        _ => ANY,
    }
}

fn type_called(noun: &str) -> u8 {
    match noun {
        "unit" | "token" => UNIT,
        "item" => ITEM,
        "territory" => TERRITORY,
        _ => ANY,
    }
}

/// One pass over a card's text.
#[derive(Default)]
struct Reading<'a> {
    /// The type that `This` has in the part being read.
    this: u8,
    subtypes_asked: BTreeSet<&'a str>,
    counters_put: BTreeSet<&'a str>,
    counters_asked: BTreeSet<&'a str>,
    counts_own_counters: bool,
    doubts: BTreeSet<String>,
}

impl<'a> Reading<'a> {
    fn of(cards: &'a Cards, face: Face) -> Reading<'a> {
        let card = cards.card(face);
        let mut reading = Reading { this: type_called(card.kind.name()), ..Reading::default() };
        if card.kind != Kind::Tactic && card.subtypes.iter().any(|name| name.text == COUNTER) {
            reading.doubt("the subtype \"Counter\" works only on a tactic; a unit needs `Swift`");
        }
        card.abilities.iter().for_each(|ability| reading.ability(ability, card.kind));
        for script in cards.scripts_of(face).map(|script| cards.script(script)) {
            reading.this = type_called(script.noun);
            reading.conditions(&script.only_if);
            for cost in &script.costs {
                if let Cost::Sacrifice(filter) = cost {
                    reading.sacrificed(filter, has_term!(filter, Term::Enemy));
                }
            }
            reading.steps(&script.steps);
        }
        for ability in &card.abilities {
            if let Ability::On(Event::Death, does) = ability {
                let mut after_death = Reading::default();
                after_death.steps(&cards.script(does.script).steps);
                if after_death.counts_own_counters {
                    reading.doubt("`CountersOnThis` is 0 once this has died");
                }
            }
        }
        reading
    }

    fn doubt(&mut self, cause: impl Into<String>) {
        self.doubts.insert(cause.into());
    }

    fn ability(&mut self, ability: &'a Ability, kind: Kind) {
        match ability {
            Ability::On(event, _) | Ability::When { event, of: None, .. }
                if subjects(*event) & self.this == 0
                    || (*event == Event::Play && kind.is_token()) =>
            {
                self.doubt(format!("`{event:?}` never happens to this {}", kind.name()));
            }
            Ability::When { event, of: Some(of), .. } => {
                let types = self.filter(of);
                self.event(*event, types);
            }
            Ability::Grants { of, on, .. } => {
                self.units(of);
                self.event(*on, UNIT);
            }
            Ability::Static { of, only_if, .. } => {
                self.units(of);
                self.conditions(only_if);
            }
            Ability::Rule { only_if, rule } => {
                self.conditions(only_if);
                if let Rule::Discount(filter, _) = rule {
                    self.printed(filter);
                }
            }
            Ability::InfluenceIs(amount) => self.amount(amount),
            _ => {}
        }
    }

    fn event(&mut self, event: Event, types: u8) {
        if types != 0 && subjects(event) & types == 0 {
            self.doubt(format!("`{event:?}` never happens to what the trigger watches"));
        }
    }

    fn units(&mut self, filter: &'a Filter) {
        let types = self.filter(filter);
        if types != 0 && types & UNIT == 0 {
            self.doubt("`Static` and `Grants` affect only units, and the filter matches none");
        }
    }

    fn sacrificed(&mut self, filter: &'a Filter, is_others: bool) {
        self.filter(filter);
        if is_others {
            self.doubt("a player sacrifices only their own, and the filter matches the other's");
        }
    }

    fn steps(&mut self, steps: &'a [Step]) {
        for step in steps {
            for filter in step.subject().map_or(&[][..], |subject| subject.filters()) {
                self.filter(filter);
            }
            step.amount().into_iter().for_each(|amount| self.amount(amount));
            match step {
                Step::Target(_, filter) | Step::MayTarget(_, filter) | Step::Choose(.., filter) => {
                    self.filter(filter);
                }
                Step::OpponentSacrifices(filter) => {
                    self.sacrificed(filter, has_term!(filter, Term::Friendly));
                }
                Step::ChooseCard(_, filter)
                | Step::MayChooseCard(_, filter)
                | Step::MayPlay(filter, _)
                | Step::Search(filter) => self.printed(filter),
                Step::Counters(_, name, 0..) => _ = self.counters_put.insert(&name.text),
                Step::Counters(_, name, _) => _ = self.counters_asked.insert(&name.text),
                Step::If(conditions, _) => self.conditions(conditions),
                _ => {}
            }
            step.branches().iter().for_each(|branch| self.steps(branch));
        }
    }

    fn conditions(&mut self, conditions: &'a [Condition]) {
        let words: Vec<_> = conditions.iter().map(|it| format!("{it:?}")).collect();
        self.doubts.extend(clashes(&words, OPPOSITES));
        for condition in conditions {
            match condition {
                Condition::Exists(filter) | Condition::AtLeast(_, filter) => {
                    _ = self.filter(filter)
                }
                Condition::ThatCardIs(filter) | Condition::Answering(filter) => {
                    self.printed(filter)
                }
                Condition::Counters(name, _) => _ = self.counters_asked.insert(&name.text),
                Condition::Compare(left, relation, right) => {
                    let is_fixed = format!("{left:?}") == format!("{right:?}")
                        || matches!(right, Amount::N(0))
                            && relation.holds(0, 0) == relation.holds(1, 0);
                    if is_fixed {
                        self.doubt("a `Compare` always comes out the same");
                    }
                    self.amount(left);
                    self.amount(right);
                }
                Condition::YourTurn | Condition::InCombat | Condition::OutOfCombat => {}
            }
        }
    }

    fn amount(&mut self, amount: &'a Amount) {
        match amount {
            Amount::Count(filter) => _ = self.filter(filter),
            Amount::InGraveyard(_, filter) => self.printed(filter),
            Amount::CountersOnThis(name) => {
                self.counters_asked.insert(&name.text);
                self.counts_own_counters = true;
            }
            _ => {}
        }
    }

    /// Reads the terms about what is printed.
    fn printed(&mut self, filter: &'a Filter) {
        let mut affinity = None;
        for term in &filter.0 {
            match term {
                Term::Subtype(names) => {
                    self.subtypes_asked.extend(names.iter().map(|it| &*it.text))
                }
                Term::Affinity(one) if affinity.replace(one).is_some_and(|other| other != one) => {
                    self.doubt("a card has one affinity, so a filter with two matches nothing");
                }
                _ => {}
            }
        }
    }

    /// Reads a filter on the battlefield, and gives the types that it can match.
    fn filter(&mut self, filter: &'a Filter) -> u8 {
        self.printed(filter);
        let words: Vec<_> = filter.0.iter().map(|term| format!("{term:?}")).collect();
        self.doubts.extend(clashes(&words, OPPOSITES));
        let (mut named, mut possible) = (0, ANY);
        for term in &filter.0 {
            match term {
                Term::Unit => named |= UNIT,
                Term::Item => named |= ITEM,
                Term::Territory => named |= TERRITORY,
                Term::This => possible &= self.this,
                Term::Host | Term::Attacker | Term::Defender | Term::Controlling => {
                    possible &= UNIT
                }
                Term::FaceDown => possible &= TERRITORY,
                Term::InStaging => possible &= UNIT | ITEM,
                Term::NonRenowned | Term::CostAtMost(_) | Term::Affinity(_) | Term::Subtype(_)
                    if has_term!(filter, Term::FaceDown) =>
                {
                    self.doubt("nothing `FaceDown` has a cost, affinity, subtype or renown");
                }
                _ => {}
            }
        }
        let types = if named == 0 { possible } else { named & possible };
        if types == 0 {
            self.doubt("a filter asks for a type that its other terms rule out");
        }
        types
    }
}
