//! Noun phrases and predicates: filters, traits, conditions, costs and durations.

use super::amounts::comparison;
use crate::astra::cards::{Condition, Cost, Filter, Term, Trait, Until, has_term};
use crate::english::{counted, listed, with_article};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Number {
    One,
    Many,
}

impl Number {
    /// A verb given in the singular, made to agree.
    pub fn verb(self, singular: &str) -> &str {
        match (self, singular) {
            (Number::One, _) => singular,
            (Number::Many, "has") => "have",
            (Number::Many, "is") => "are",
            (Number::Many, _) => singular.strip_suffix('s').unwrap_or(singular),
        }
    }

    pub fn noun(self, singular: &str) -> String {
        match (self, singular) {
            (Number::One, _) => singular.to_owned(),
            (Number::Many, "territory") => "territories".to_owned(),
            (Number::Many, _) => format!("{singular}s"),
        }
    }
}

/// "a unit", "another unit".
pub(super) fn article(phrase: &str) -> String {
    if phrase.starts_with("other ") { format!("an{phrase}") } else { with_article(phrase) }
}

/// A filter's words, sorted into where they stand.
#[derive(Default)]
struct Words {
    before: Vec<String>,
    types: Vec<&'static str>,
    after: Vec<String>,
}

impl Words {
    fn of(filter: &Filter, number: Number) -> Words {
        let mut words = Words::default();
        for term in &filter.0 {
            match term {
                Term::Unit => words.types.push("unit"),
                Term::Item => words.types.push("item"),
                Term::Territory => words.types.push("territory"),
                Term::Tactic => words.types.push("tactic"),
                Term::Other => {}
                Term::Friendly => words.before.push("friendly".into()),
                Term::Enemy => words.before.push("enemy".into()),
                Term::Ready => words.before.insert(0, "ready".into()),
                Term::Exhausted => words.before.push("exhausted".into()),
                Term::FaceDown => words.before.push("face-down".into()),
                Term::Attacker => words.before.push("attacking".into()),
                Term::Defender => words.before.push("defending".into()),
                Term::NonRenowned => words.before.push("non-Renowned".into()),
                Term::Affinity(affinity) => words.before.push(affinity.name().into()),
                Term::Subtype(names) => {
                    let names: Vec<_> = names.iter().map(|name| &name.text).collect();
                    words.before.push(listed(&names, "or"));
                }
                Term::Here if has_term!(filter, Term::Controlling) => {}
                Term::Here => words.after.push("here".into()),
                Term::Controlling if has_term!(filter, Term::Here) => {
                    words.after.push("in control of this zone".into());
                }
                Term::Controlling => words.after.push("in control of a combat zone".into()),
                Term::InZone if number == Number::Many => {
                    words.after.push("in combat zones".into())
                }
                Term::InZone => words.after.push("in a combat zone".into()),
                Term::InStaging
                    if has_term!(
                        filter,
                        Term::Friendly | Term::Enemy | Term::This | Term::Host
                    ) =>
                {
                    words.after.push("in staging".into());
                }
                Term::InStaging => words.after.push("in either player's staging area".into()),
                // First, or the cost would read as the zone's.
                Term::CostAtMost(most) => words.after.insert(0, format!("of cost {most} or less")),
                Term::HighestCost => words.after.push("of the highest cost".into()),
                Term::This | Term::Host => {}
            }
        }
        if has_term!(filter, Term::Other) {
            words.before.insert(0, "other".into());
        }
        words
    }

    fn around(&self, head: &str) -> String {
        let words = self.before.iter().map(String::as_str).chain([head]);
        words.chain(self.after.iter().map(String::as_str)).collect::<Vec<_>>().join(" ")
    }
}

/// "enemy unit in a combat zone", with no article.
pub(super) fn noun(filter: &Filter, number: Number, this: &str) -> String {
    let mut words = Words::of(filter, number);
    if has_term!(filter, Term::This | Term::Host) {
        words.after.push(format!("that is {}", definite(filter, this).0));
    }
    if words.types.is_empty() {
        let is_unit = has_term!(filter, Term::Attacker | Term::Defender | Term::Controlling);
        words.types.push(if is_unit { "unit" } else { "card" });
    }
    let types: Vec<_> = words.types.iter().map(|name| number.noun(name)).collect();
    words.around(&listed(&types, if number == Number::One { "or" } else { "and" }))
}

/// "each enemy unit", or "the defending unit here" where there can be only one.
pub(super) fn each(filter: &Filter, this: &str) -> String {
    let is_single = has_term!(filter, Term::Here)
        && has_term!(filter, Term::Attacker | Term::Defender | Term::Controlling);
    format!("{} {}", if is_single { "the" } else { "each" }, noun(filter, Number::One, this))
}

/// "target enemy unit", "other target unit".
pub(super) fn target(filter: &Filter, this: &str) -> String {
    let noun = noun(filter, Number::One, this);
    noun.strip_prefix("other ")
        .map_or(format!("target {noun}"), |rest| format!("other target {rest}"))
}

/// "non-Renowned unit card", with no article.
pub(super) fn card_noun(filter: &Filter, number: Number) -> String {
    let words = Words::of(filter, number);
    words.around(format!("{} {}", listed(&words.types, "or"), number.noun("card")).trim_start())
}

/// For a filter on `This` or `Host`: that one object, and the state that it must be in.
pub(super) fn definite(filter: &Filter, this: &str) -> (String, Option<String>) {
    let is_host = has_term!(filter, Term::Host);
    let subject = if is_host { "the equipped unit".to_owned() } else { format!("this {this}") };
    let Words { mut before, after, .. } = Words::of(filter, Number::One);
    before.extend(after);
    (subject, (!before.is_empty()).then(|| listed(&before, "and")))
}

/// Everything that a filter means, as the subject of a sentence.
pub(super) fn group(filter: &Filter, this: &str) -> (String, Number) {
    if !has_term!(filter, Term::This | Term::Host) {
        if has_term!(filter, Term::Here) && has_term!(filter, Term::Controlling) {
            return (each(filter, this), Number::One);
        }
        return (noun(filter, Number::Many, this), Number::Many);
    }
    match definite(filter, this) {
        (subject, None) => (subject, Number::One),
        (subject, Some(state)) => (format!("while {state}, {subject}"), Number::One),
    }
}

/// "Provoke", "Glory 2".
pub(in crate::astra) fn keyword(keyword: Trait) -> String {
    match keyword {
        Trait::Glory(points) => format!("Glory {points}"),
        Trait::Impede(less) => format!("Impede {less}"),
        _ => format!("{keyword:?}"),
    }
}

/// What having these traits means, after its subject. `has` is the verb for a keyword.
pub(super) fn traits(given: &[Trait], number: Number, has: &str) -> String {
    let verb = |singular| number.verb(singular);
    let (it, its) = if number == Number::One { ("it", "its") } else { ("they", "their") };
    let predicate = |given: &Trait| match *given {
        Trait::Stats(attack, health) => {
            let sign = |stat: i8| {
                if stat < 0 || (stat == 0 && attack.min(health) < 0) { '-' } else { '+' }
            };
            let [attack, health] =
                [attack, health].map(|stat| format!("{}{}", sign(stat), stat.unsigned_abs()));
            format!("{} {attack}/{health}", verb("gets"))
        }
        Trait::Influence(influence) => format!("{} {influence:+} influence", verb("gets")),
        Trait::BaseStats(attack, health) => {
            format!("{} base attack {attack} and base health {health}", verb("has"))
        }
        Trait::NoAbilities => format!("{} no abilities", verb("has")),
        Trait::CannotScore => "cannot score".to_owned(),
        Trait::CannotRetreat => "cannot retreat".to_owned(),
        Trait::Untargetable => "cannot be targeted by your opponent's tactics".to_owned(),
        Trait::NoCombatDamage => format!("{} no combat damage", verb("takes")),
        Trait::SafeFromAttackUpTo(attack) => {
            format!("cannot be attacked by a unit with {attack} attack or less")
        }
        Trait::AttacksOnlyUnoccupied => "can attack only unoccupied zones".to_owned(),
        Trait::BanishedOnDeath => format!("{} banished when {it} {}", verb("is"), verb("dies")),
        Trait::Shielded => format!("{} {its} next combat damage", verb("ignores")),
        Trait::Rescued => format!(
            "{} banished instead of dying (and then, when your next Main Phase starts, {} your \
             staging area exhausted)",
            verb("is"),
            verb("enters")
        ),
        _ => format!("{} {}", number.verb(has), keyword(*given)),
    };
    listed(&given.iter().map(predicate).collect::<Vec<_>>(), "and")
}

/// A duration, to open a sentence; `None` for one that does not end.
pub(super) fn lasts(until: Until) -> Option<&'static str> {
    match until {
        Until::ThisCombat => Some("this combat"),
        Until::ThisTurn => Some("this turn"),
        Until::YourNextTurnStart => Some("until your next turn starts"),
        Until::YourNextTurnEnd => Some("until your next turn ends"),
        Until::Forever => None,
    }
}

/// The time in which something must happen, to follow its verb: " this turn".
pub(super) fn within(until: Until) -> String {
    lasts(until).map_or(String::new(), |lasts| format!(" {}", lasts.replace("until", "before")))
}

pub(super) fn conditions(conditions: &[Condition], this: &str) -> String {
    let clause = |condition: &Condition| match condition {
        Condition::Exists(filter) if has_term!(filter, Term::This | Term::Host) => {
            let (subject, state) = definite(filter, this);
            format!("{subject} is {}", state.as_deref().unwrap_or("on the battlefield"))
        }
        Condition::Exists(filter) => {
            format!("there is {}", article(&noun(filter, Number::One, this)))
        }
        Condition::AtLeast(count, filter) => {
            format!("there are {count} or more {}", noun(filter, Number::Many, this))
        }
        Condition::Counters(name, count) => {
            format!("this {this} has {count} or more {} counters", name.text)
        }
        Condition::ThatCardIs(filter) => {
            format!("it is {}", article(&card_noun(filter, Number::One)))
        }
        Condition::YourTurn => "it is your turn".to_owned(),
        Condition::InCombat => "a combat is under way".to_owned(),
        Condition::OutOfCombat => "no combat is under way".to_owned(),
        Condition::Compare(left, relation, right) => comparison(left, *relation, right, this),
        Condition::Answering(filter) if filter.0.is_empty() => {
            "an enemy counter is waiting to resolve".to_owned()
        }
        Condition::Answering(filter) => {
            let card = article(&card_noun(filter, Number::One));
            format!("the newest enemy counter comes from {card}")
        }
    };
    listed(&conditions.iter().map(clause).collect::<Vec<_>>(), "and")
}

pub(super) fn costs(costs: &[Cost], this: &str) -> String {
    let clause = |cost: &Cost| match cost {
        Cost::Supply(supply) => format!("pay {supply} supply"),
        Cost::Exhaust => format!("exhaust this {this}"),
        Cost::Sacrifice(filter) if has_term!(filter, Term::This | Term::Host) => {
            format!("sacrifice {}", definite(filter, this).0)
        }
        Cost::Sacrifice(filter) => {
            format!("sacrifice {}", article(&noun(filter, Number::One, this)))
        }
        Cost::Discard(count) => format!("discard {}", counted(*count, "card")),
        Cost::Points(points) => format!("pay {points} VP"),
    };
    listed(&costs.iter().map(clause).collect::<Vec<_>>(), "and")
}
