//! What an effect touches, so that nobody is asked to order triggers whose order cannot matter.

use super::language::*;
use super::steps::*;

const YOUR_CARDS: u16 = 1;
const THEIR_CARDS: u16 = 1 << 1;
const POINTS: u16 = 1 << 2;
const SUPPLY: u16 = 1 << 3;
const READYING: u16 = 1 << 4;
const EXHAUSTING: u16 = 1 << 5;
const BOARD: u16 = 1 << 6;
const COUNTERS: u16 = 1 << 7;
/// A change that only an effect on the whole board could notice.
const SLIGHT: u16 = 1 << 8;
const EVERYTHING: u16 = u16::MAX;

/// What an effect changes, and which changes by another would alter its result.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Footprint {
    changes: u16,
    minds: u16,
    /// Whether it depends on its source or on what triggered it.
    pub personal: bool,
    /// Whether it does anything even with no target.
    pub acts_untargeted: bool,
}

impl Footprint {
    pub(super) fn of(steps: &[Step], only_if: &[Condition], on_territory: bool) -> Footprint {
        let mut footprint = Footprint::default();
        footprint.conditions(only_if);
        footprint.steps(steps, on_territory);
        let on_target = |step: &Step| {
            matches!(step, Step::Target(..) | Step::MayTarget(..))
                || step.subject().is_some_and(|subject| subject.var().is_some())
        };
        footprint.acts_untargeted = !steps.iter().all(on_target);
        footprint
    }

    /// Whether a filter or its conditions depend on which object has them.
    pub(super) fn is_personal(filter: &Filter, only_if: &[Condition]) -> bool {
        let mut footprint = Footprint::default();
        footprint.filter(filter);
        footprint.conditions(only_if);
        footprint.personal
    }

    pub fn of_keyword(keyword: Trait) -> Footprint {
        let (changes, minds) = match keyword {
            Trait::Fortify => (YOUR_CARDS | READYING, YOUR_CARDS | EXHAUSTING),
            Trait::Glory(_) => (POINTS, 0),
            _ => (SLIGHT, 0),
        };
        Footprint { changes, minds, personal: true, acts_untargeted: true }
    }

    pub fn clashes(self, other: Footprint) -> bool {
        (self.minds & other.changes) | (other.minds & self.changes) != 0
    }

    fn conditions(&mut self, conditions: &[Condition]) {
        for condition in conditions {
            match condition {
                Condition::Exists(filter) | Condition::AtLeast(_, filter) => self.filter(filter),
                Condition::Counters(..) => {
                    self.minds |= COUNTERS;
                    self.personal = true;
                }
                Condition::Compare(left, _, right) => {
                    self.amount(left);
                    self.amount(right);
                }
                Condition::Answering(_) => self.minds = EVERYTHING,
                _ => {}
            }
        }
    }

    fn amount(&mut self, amount: &Amount) {
        match amount {
            Amount::N(_) | Amount::CountOf(_) => {}
            Amount::Count(filter) => self.filter(filter),
            Amount::AttackOf(_) | Amount::DrawnUpTo(_) => self.minds = EVERYTHING,
            Amount::CountersOnThis(_) => (self.minds, self.personal) = (EVERYTHING, true),
            Amount::CardsIn(party, _) | Amount::InGraveyard(party, _) | Amount::PointsOf(party) => {
                self.minds = EVERYTHING;
                self.personal |= *party == Party::ItsController;
            }
        }
    }

    fn filter(&mut self, filter: &Filter) {
        self.minds |= BOARD;
        if has_term!(filter, Term::Ready | Term::Exhausted) {
            self.minds |= READYING | EXHAUSTING;
        }
        self.personal |= has_term!(filter, Term::This | Term::Host | Term::Other | Term::Here);
    }

    fn steps(&mut self, steps: &[Step], on_territory: bool) {
        for step in steps {
            if let Some(subject) = step.subject() {
                self.personal |= matches!(subject, Ref::This | Ref::Host | Ref::It);
                subject.filters().iter().for_each(|filter| self.filter(filter));
            }
            self.personal |= step.player() == Some(Party::ItsController);
            step.amount().into_iter().for_each(|amount| self.amount(amount));
            match step {
                Step::Choose(.., filter) => self.filter(filter),
                Step::If(conditions, _) => self.conditions(conditions),
                Step::BarScoring(_)
                | Step::PutCard(Which::This | Which::Its, _)
                | Step::Deploy(Which::This | Which::Its) => self.personal = true,
                _ => {}
            }
            let (changes, minds) = reach(step, on_territory);
            self.changes |= changes;
            self.minds |= minds;
            step.branches().iter().for_each(|branch| self.steps(branch, on_territory));
        }
    }
}

/// What the step itself changes and minds.
fn reach(step: &Step, on_territory: bool) -> (u16, u16) {
    match step {
        Step::Target(..) | Step::MayTarget(..) | Step::Choose(..) => (0, 0),
        Step::May(_) | Step::IfSo(_) | Step::If(..) | Step::OneOf(_) => (0, 0),
        Step::Sacrifice(Ref::This) if on_territory => (SLIGHT, 0),
        Step::Give(_, given, _) | Step::Grant(_, given, _) => match given {
            Trait::NoAbilities | Trait::BaseStats(..) | Trait::Stats(_, ..0) => (BOARD, EVERYTHING),
            _ => (SLIGHT, 0),
        },
        Step::Heal(_) | Step::SkipReady(_) | Step::Watch(..) => (SLIGHT, 0),
        Step::BarScoring(_) | Step::Advance => (SLIGHT, 0),
        Step::Ready(_) => (READYING, EXHAUSTING),
        Step::Exhaust(_) => (EXHAUSTING, READYING),
        Step::Counters(..) => (COUNTERS, 0),
        Step::Make(..) => (BOARD, 0),
        Step::Gain(..) => (POINTS, 0),
        Step::Lose(Party::Opponent, _) => (SLIGHT, 0),
        Step::Lose(..) => (POINTS, POINTS),
        Step::Float(_) => (SUPPLY, 0),
        Step::Pay(_) | Step::HoldSupply => (SUPPLY, SUPPLY),
        Step::Draw(Party::You, _) => (YOUR_CARDS, 0),
        Step::Discard(Party::Opponent, _) => (THEIR_CARDS, 0),
        Step::Draw(Party::Opponent, _) | Step::Mill(Party::Opponent, _) => {
            (THEIR_CARDS, THEIR_CARDS)
        }
        Step::Discard(Party::You, _)
        | Step::Mill(Party::You, _)
        | Step::Search(_)
        | Step::Look(_)
        | Step::RevealTop
        | Step::BottomTheRest
        | Step::Allow { .. } => (YOUR_CARDS, YOUR_CARDS),
        Step::ChooseCard(Source::Supply, _)
        | Step::MayChooseCard(Source::Supply, _)
        | Step::PutCard(_, Destination::Supply) => (YOUR_CARDS | SUPPLY, YOUR_CARDS | SUPPLY),
        Step::ChooseCard(..) | Step::MayChooseCard(..) | Step::PutCard(..) => {
            (YOUR_CARDS, YOUR_CARDS)
        }
        _ => (BOARD, EVERYTHING),
    }
}
