//! What loads but can never work as its author meant. A set with these faults may be in a log
//! already, so none of them is an error.

use std::collections::BTreeSet;

use super::{
    Ability, Amount, Card, Cards, Condition, Filter, Occurrence, REDEEM, Step, Trait, Trigger,
    Type, Who,
};
use crate::CardSetError;
use crate::english::with_article;
use crate::vetting::{Vocabulary, clashes, warnings};

const OPPOSITES: &[(&str, &[&str])] = &[
    ("Yours", &["Enemy"]),
    ("Blocking", &["Attacking", "AttackingHere"]),
    ("InGraveyard", &["Here", "AtTarget", "Attacking", "AttackingHere", "Blocking", "Rested"]),
];

pub(super) fn of(cards: &Cards) -> Vec<CardSetError> {
    let readings: Vec<Reading> = cards.cards.iter().map(Reading::of).collect();
    let subtypes = Vocabulary::new(
        cards.cards.iter().flat_map(|card| &card.subtypes).map(|subtype| &*subtype.name),
        readings.iter().flat_map(|it| &it.subtypes_asked).copied().chain([REDEEM]),
    );
    warnings(cards, |face| {
        let reading = &readings[usize::from(face.index())];
        let mut doubts = reading.doubts.clone();
        let printed = cards[face].subtypes.iter().map(|subtype| &*subtype.name);
        doubts.extend(subtypes.subtype_doubts(printed, reading.subtypes_asked.iter().copied()));
        doubts
    })
}

fn happens_to(occurrence: Occurrence, kind: Type) -> bool {
    match occurrence {
        Occurrence::Attacks | Occurrence::Falters | Occurrence::Blocks | Occurrence::HitsBase => {
            kind == Type::Unit
        }
        Occurrence::IsAttacked | Occurrence::IsActivated => kind == Type::Base,
        Occurrence::IsPlayed => kind != Type::Base,
        Occurrence::Enters | Occurrence::Moves => !matches!(kind, Type::Base | Type::Action),
        Occurrence::IsDestroyed => kind != Type::Action,
    }
}

/// One pass over a card's text.
#[derive(Default)]
struct Reading<'a> {
    subtypes_asked: BTreeSet<&'a str>,
    doubts: BTreeSet<String>,
}

impl<'a> Reading<'a> {
    fn of(card: &'a Card) -> Reading<'a> {
        let mut reading = Reading::default();
        if card.subtypes.iter().any(|it| it.is_redeem) && !card.redeems() {
            reading.doubts.insert("the subtype \"Redeem\" works only on an action".into());
        }
        for ability in &card.abilities {
            match ability {
                Ability::Static { to, when, .. } => {
                    reading.who(to);
                    when.iter().for_each(|when| reading.condition(when));
                }
                Ability::Triggered { on: Trigger::When(who, occurrence), .. } => {
                    reading.trigger(card.kind(), who, *occurrence);
                }
                _ => {}
            }
            let (targets, steps) = ability.script();
            targets.iter().for_each(|target| reading.filter(target));
            reading.steps(steps);
        }
        reading
    }

    fn trigger(&mut self, own: Type, who: &'a Who, occurrence: Occurrence) {
        self.who(who);
        let kind = match who {
            Who::This => Some(own),
            Who::ThisBase => Some(Type::Base),
            Who::Each(filter) => filter.noun,
            Who::That | Who::Target(_) => None,
        };
        if let Some(kind) = kind.filter(|kind| !happens_to(occurrence, *kind)) {
            let kind = with_article(kind.word());
            self.doubts.insert(format!("`{occurrence:?}` never happens to {kind}"));
        }
    }

    fn steps(&mut self, steps: &'a [Step]) {
        for step in steps {
            step.who().into_iter().for_each(|who| self.who(who));
            match step {
                Step::Damage(_, Amount::Count(filter))
                | Step::AddCounters(.., Amount::Count(filter))
                | Step::Gain(_, Amount::Count(filter))
                | Step::Lose(_, Amount::Count(filter))
                | Step::Sacrifice(_, filter)
                | Step::Search(filter) => self.filter(filter),
                Step::If { test, .. } => self.condition(test),
                _ => {}
            }
            step.branches().for_each(|branch| self.steps(branch));
        }
    }

    fn who(&mut self, who: &'a Who) {
        if let Who::Each(filter) = who {
            self.filter(filter);
        }
    }

    fn condition(&mut self, condition: &'a Condition) {
        if let Condition::AtLeast(_, filter) = condition {
            self.filter(filter);
        }
    }

    fn filter(&mut self, filter: &'a Filter) {
        let words: Vec<_> = filter.traits.iter().map(|demand| format!("{demand:?}")).collect();
        self.doubts.extend(clashes(&words, OPPOSITES));
        let (mut least, mut most) = (0, u8::MAX);
        for demand in &filter.traits {
            match demand {
                Trait::PowerAtLeast(power) => least = least.max(*power),
                Trait::PowerAtMost(power) => most = most.min(*power),
                Trait::Attacking | Trait::AttackingHere | Trait::Blocking => {}
                Trait::Subtype(subtype) => {
                    self.subtypes_asked.insert(&subtype.name);
                    continue;
                }
                _ => continue,
            }
            if filter.noun.is_some_and(|noun| noun != Type::Unit) {
                self.doubts.insert(format!("only a unit can fit `{demand:?}`"));
            }
        }
        if least > most {
            self.doubts.insert(format!("no power is at least {least} and at most {most}"));
        }
    }
}
