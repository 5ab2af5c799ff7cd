//! What continuous abilities depend on, so that traits are worked out again only when that changes.

use super::{Ability, Amount, Condition, Filter, Rule, Term};

/// A bit for each thing that can change while the same objects and effects are in play.
pub(crate) type Circumstances = u8;

/// Where the units are, and the combats.
pub(crate) const PLACEMENT: Circumstances = 1;
pub(crate) const READINESS: Circumstances = 2;
/// Whose turn it is, and what they have drawn in it.
pub(crate) const TURN: Circumstances = 4;
/// Counters, points or the size of a pile, which any task may change.
pub(crate) const COUNTS: Circumstances = 8;

const ANY_BUT_COUNTS: Circumstances = PLACEMENT | READINESS | TURN;
const ANY: Circumstances = ANY_BUT_COUNTS | COUNTS;

pub(super) fn of(ability: &Ability) -> Circumstances {
    match ability {
        Ability::Static { of, only_if, .. } => of_filter(of) | of_conditions(only_if),
        Ability::Grants { of, .. } => of_filter(of),
        Ability::Rule { only_if, rule } => of_rule(rule) | of_conditions(only_if),
        Ability::InfluenceIs(Amount::N(_)) => 0,
        Ability::InfluenceIs(Amount::DrawnUpTo(_)) => TURN,
        Ability::InfluenceIs(_) => ANY,
        _ => 0,
    }
}

fn of_rule(rule: &Rule) -> Circumstances {
    match rule {
        Rule::Discount(..) | Rule::OpponentCannotGain | Rule::ExtraDraws(_) => 0,
        Rule::NoAttacksHere | Rule::NoScoring(_) | Rule::NoEnemyScoring(_) => PLACEMENT,
    }
}

fn of_conditions(conditions: &[Condition]) -> Circumstances {
    let of_one = |condition: &Condition| match condition {
        Condition::Exists(filter) | Condition::AtLeast(_, filter) => of_filter(filter),
        Condition::YourTurn => TURN,
        Condition::InCombat | Condition::OutOfCombat => PLACEMENT,
        Condition::Counters(..) | Condition::Compare(..) => ANY,
        Condition::ThatCardIs(_) | Condition::Answering(_) => ANY_BUT_COUNTS,
    };
    conditions.iter().fold(0, |all, condition| all | of_one(condition))
}

fn of_filter(filter: &Filter) -> Circumstances {
    let of_term = |term: &Term| match term {
        Term::Here | Term::InZone | Term::InStaging => PLACEMENT,
        Term::Attacker | Term::Defender | Term::Controlling => PLACEMENT,
        Term::Ready | Term::Exhausted => READINESS,
        Term::Unit | Term::Item | Term::Territory | Term::Tactic | Term::FaceDown => 0,
        Term::NonRenowned | Term::CostAtMost(_) | Term::Affinity(_) | Term::Subtype(_) => 0,
        Term::This | Term::Host | Term::Other | Term::Friendly | Term::Enemy => 0,
        Term::HighestCost => 0,
    };
    filter.0.iter().fold(0, |all, term| all | of_term(term))
}
