//! Checks a card that anyone may have written: its limits, and that its words refer to something.

use super::{
    Ability, Amount, Card, Condition, Filter, MAX_TARGETS, Numbers, Place, Step, Trait, Trigger,
    Type, Who,
};
use crate::frame::{MAX_NESTING, nesting};
use crate::legions::state::{DIE, MAX_CAPACITY, MAX_RESERVE};
use crate::vetting::{Checked, MAX_WORD, plain_text, require};

/// The most abilities, subtypes, traits, modes or steps in one list.
const MAX_LIST: usize = 8;
const MAX_STEPS_IN_ABILITY: usize = 32;
const MAX_NUMBER: u8 = 50;

fn number(value: u8) -> Checked {
    require(value <= MAX_NUMBER, &format!("{value} is over the limit of {MAX_NUMBER}"))
}

fn positive(value: u8) -> Checked {
    require(value > 0, "an amount must be at least 1")?;
    number(value)
}

fn cost(value: u8) -> Checked {
    require(value <= MAX_RESERVE, &format!("a cost of {value} is more than a reserve can hold"))
}

fn short<T>(list: &[T], what: &str) -> Checked {
    require(list.len() <= MAX_LIST, &format!("a list holds at most {MAX_LIST} {what}"))
}

fn numbers(numbers: Numbers) -> Checked {
    numbers.named().into_iter().try_for_each(|(_, value)| number(value.unsigned_abs()))
}

impl Card {
    pub(super) fn check(&self) -> Checked {
        let (kind, printed) = (self.kind(), self.numbers());
        cost(self.cost())?;
        numbers(printed)?;
        let is_negative = printed.named().iter().any(|(_, value)| *value < 0);
        require(!is_negative || kind == Type::Upgrade, "only an upgrade prints negative numbers")?;
        require(kind != Type::Base || printed.defense > 0, "a base needs at least 1 defense")?;
        require(
            usize::from(printed.capacity.unsigned_abs()) <= MAX_CAPACITY,
            &format!("capacity is at most {MAX_CAPACITY}"),
        )?;
        require(kind == Type::Unit || printed.keywords.count() == 0, "only a unit has keywords")?;
        short(&self.subtypes, "subtypes")?;
        self.subtypes.iter().try_for_each(|it| plain_text(&it.name, "a subtype", MAX_WORD))?;
        short(&self.abilities, "abilities")?;
        match (kind, &self.abilities[..]) {
            (Type::Action, [Ability::Effect { .. }]) | (Type::Trap, [Ability::Trap { .. }]) => {}
            (Type::Action, _) => return Err("an action has one ability, an `Effect`".into()),
            (Type::Trap, _) => return Err("a trap has one ability, a `Trap`".into()),
            (_, abilities) => require(
                !abilities
                    .iter()
                    .any(|it| matches!(it, Ability::Effect { .. } | Ability::Trap { .. })),
                "`Effect` is for actions and `Trap` for traps",
            )?,
        }
        self.abilities.iter().try_for_each(|ability| Scope::of(kind, ability).check(ability))
    }
}

/// What the words of one ability can refer to.
struct Scope<'a> {
    kind: Type,
    targets: &'a [Filter],
    /// Which targets have been referred to so far.
    used: [bool; MAX_TARGETS],
    has_that: bool,
    is_static: bool,
    steps: usize,
}

impl<'a> Scope<'a> {
    fn of(kind: Type, ability: &Ability) -> Scope<'a> {
        let is_static = matches!(ability, Ability::Static { .. });
        Scope {
            kind,
            targets: &[],
            used: [false; MAX_TARGETS],
            has_that: false,
            is_static,
            steps: 0,
        }
    }

    fn check(&mut self, ability: &'a Ability) -> Checked {
        match ability {
            Ability::Static { to, bonus, when } => {
                when.iter().try_for_each(|when| self.condition(when))?;
                self.who(to)?;
                return self.bonus(*bonus);
            }
            Ability::HandSize(_, change) => return positive(change.unsigned_abs()),
            Ability::Discount(kind, less) => {
                let is_played = !matches!(kind, Type::Trap | Type::Base);
                require(is_played, "a `Discount` is for `Unit`, `Upgrade` or `Action`")?;
                return positive(*less);
            }
            Ability::Trap { when, .. } => {
                require((1..=3).contains(&when.len()), "a trap's `when` lists 1 to 3 windows")?;
            }
            Ability::Triggered { on: Trigger::When(who, _), .. } => {
                self.who(who)?;
                self.has_that = true;
            }
            Ability::Activated { cost: price, rest, sacrifice, .. } => {
                let spends_itself = *rest || *sacrifice;
                require(
                    self.kind != Type::Base || !spends_itself,
                    "a base cannot rest or be sacrificed",
                )?;
                cost(*price)?;
            }
            Ability::Effect { .. } | Ability::Triggered { .. } => {}
        }
        let (targets, steps) = ability.script();
        require(
            targets.len() <= MAX_TARGETS,
            &format!("an ability has at most {MAX_TARGETS} targets"),
        )?;
        targets.iter().try_for_each(|filter| self.filter(filter))?;
        self.targets = targets;
        require(nesting(steps) <= MAX_NESTING, &format!("steps nest at most {MAX_NESTING} deep"))?;
        self.steps(steps)?;
        require(self.used[..targets.len()].iter().all(|used| *used), "a target is never used")
    }

    fn steps(&mut self, steps: &[Step]) -> Checked {
        require(!steps.is_empty(), "a list of steps is empty")?;
        short(steps, "steps")?;
        self.steps += steps.len();
        let cause = format!("an ability has at most {MAX_STEPS_IN_ABILITY} steps");
        require(self.steps <= MAX_STEPS_IN_ABILITY, &cause)?;
        steps.iter().try_for_each(|step| self.step(step))
    }

    fn step(&mut self, step: &Step) -> Checked {
        step.who().into_iter().try_for_each(|who| self.who(who))?;
        match step {
            Step::Damage(_, amount)
            | Step::AddCounters(_, _, amount)
            | Step::Gain(_, amount)
            | Step::Lose(_, amount) => self.amount(amount),
            Step::Boost(_, bonus) => self.bonus(*bonus),
            Step::Move(who) | Step::Deploy(who) | Step::TakeControl(who) => one_card(who),
            Step::Become(who) => {
                require(self.kind == Type::Unit, "only a unit can `Become` a copy")?;
                one_card(who)
            }
            Step::Draw(_, count) | Step::Discard(_, count) | Step::Mill(_, count) => {
                positive(*count)
            }
            Step::Sacrifice(_, filter) | Step::Search(filter) => {
                let is_plain =
                    filter.place == Place::Battlefield && filter.noun != Some(Type::Base);
                require(is_plain, "`Sacrifice` and `Search` take no base and no other place")?;
                self.filter(filter)
            }
            Step::If { test, then, otherwise } => {
                self.condition(test)?;
                self.fork(then, otherwise)
            }
            Step::Roll { at_least, then, otherwise } => {
                require((2..=DIE).contains(at_least), &format!("`at_least` is 2 to {DIE}"))?;
                self.fork(then, otherwise)
            }
            Step::May { pay, then } => cost(*pay).and_then(|()| self.steps(then)),
            Step::OneOf(modes) => {
                require(modes.len() >= 2, "`OneOf` needs at least 2 modes")?;
                short(modes, "modes")?;
                modes.iter().try_for_each(|mode| self.steps(mode))
            }
            _ => Ok(()),
        }
    }

    fn fork(&mut self, then: &[Step], otherwise: &[Step]) -> Checked {
        self.steps(then)?;
        if otherwise.is_empty() { Ok(()) } else { self.steps(otherwise) }
    }

    fn bonus(&self, bonus: Numbers) -> Checked {
        require(bonus != Numbers::default(), "a bonus gives nothing")?;
        numbers(bonus)
    }

    fn who(&mut self, who: &Who) -> Checked {
        match who {
            Who::This | Who::ThisBase => self.needs_place(),
            Who::That => require(self.has_that, "`That` needs a `When` trigger"),
            Who::Target(number) => {
                let exists = (1..=self.targets.len()).contains(&usize::from(*number));
                require(exists, &format!("there is no target {number} here"))?;
                self.used[usize::from(number - 1)] = true;
                Ok(())
            }
            Who::Each(filter) => self.filter(filter),
        }
    }

    fn needs_place(&self) -> Checked {
        require(self.kind != Type::Action, "an action has no `This`, `ThisBase`, `Other` or `Here`")
    }

    fn amount(&mut self, amount: &Amount) -> Checked {
        match amount {
            Amount::N(count) => positive(*count),
            Amount::Count(filter) => self.filter(filter),
            Amount::PowerOf(who) => one_card(who).and_then(|()| self.who(who)),
        }
    }

    fn condition(&mut self, condition: &Condition) -> Checked {
        match condition {
            Condition::AtLeast(least, filter) => {
                positive(*least).and_then(|()| self.filter(filter))
            }
            Condition::Reserve(_, least) => positive(*least).and_then(|()| cost(*least)),
            Condition::YourTurn => Ok(()),
        }
    }

    fn filter(&mut self, filter: &Filter) -> Checked {
        short(&filter.traits, "traits")?;
        let places = filter.traits.iter().filter_map(Trait::place).count();
        require(places <= 1, "a filter looks in one place")?;
        let is_base = filter.noun == Some(Type::Base);
        let is_possible = match filter.place {
            Place::Battlefield => true,
            Place::FaceDown => is_base,
            Place::Graveyard | Place::Chain => !is_base,
        };
        require(
            is_possible,
            "only a base is `FaceDown`, and none is in a graveyard or on the chain",
        )?;
        filter.traits.iter().try_for_each(|demand| match demand {
            Trait::Other | Trait::Here | Trait::AttackingHere => self.needs_place(),
            Trait::AtTarget => {
                let first = self.targets.first().and_then(|target| target.noun);
                require(
                    first == Some(Type::Base),
                    "`AtTarget` is for steps whose first target is a base",
                )?;
                self.who(&Who::Target(1))
            }
            Trait::Subtype(subtype) => plain_text(&subtype.name, "a subtype", MAX_WORD),
            Trait::PowerAtMost(power) | Trait::PowerAtLeast(power) => {
                require(!self.is_static, "a `Static` ability cannot depend on power")?;
                number(*power)
            }
            Trait::CostAtMost(most) => cost(*most),
            _ => Ok(()),
        })
    }
}

fn one_card(who: &Who) -> Checked {
    let cause = "`Move`, `Deploy`, `TakeControl`, `Become` and `PowerOf` take one card, not `Each`";
    require(!matches!(who, Who::Each(_)), cause)
}
