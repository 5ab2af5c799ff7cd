//! Checks a set that anyone may have written, and numbers its names and scripts.

use std::collections::BTreeMap;
use std::mem::{discriminant, take};

use super::language::*;
use super::scope::Scope;
use super::steps::*;
use super::{Footprint, Script, Target};
use crate::frame::{MAX_NESTING, nesting};
use crate::vetting::{Checked, MAX_WORD, plain_text, require};

/// The most abilities, subtypes, terms, conditions, traits or alternatives in one list.
pub(crate) const MAX_LIST: usize = 8;
const MAX_STEPS_ON_CARD: usize = 64;
const MAX_NUMBER: u8 = 99;
/// The most scripts in a set, and the most distinct subtypes and counters.
const MAX_NUMBERED: usize = 30_000;

#[derive(Default)]
pub(super) struct Numbered {
    pub scripts: Vec<Script>,
    /// Each card's script for playing it.
    pub plays: Vec<ScriptId>,
    pub names: Vec<String>,
}

/// Checks and numbers every card, or gives the index of the first bad one and the cause.
pub(super) fn check(cards: &mut [Card]) -> Result<Numbered, (usize, String)> {
    let tokens = (cards.iter().zip(0..))
        .filter(|(card, _)| card.kind.is_token())
        .map(|(card, index)| (card.name.clone(), index))
        .collect();
    let mut checker = Checker { tokens, ..Checker::default() };
    for (index, card) in cards.iter_mut().enumerate() {
        checker.card(card).map_err(|cause| (index, cause))?;
    }
    Ok(checker.numbered)
}

#[derive(Default)]
struct Checker {
    numbered: Numbered,
    tokens: BTreeMap<String, u16>,
    numbers: BTreeMap<String, u16>,
    steps_on_card: usize,
    /// Whether the card is a tactic that cannot be played as a counter.
    is_slow: bool,
}

fn number(value: u8) -> Checked {
    require(value <= MAX_NUMBER, &format!("{value} is over the limit of {MAX_NUMBER}"))
}

fn positive(value: u8) -> Checked {
    require(value > 0, "an amount must be at least 1")?;
    number(value)
}

fn short<T>(list: &[T], what: &str) -> Checked {
    require(list.len() <= MAX_LIST, &format!("at most {MAX_LIST} {what} are allowed"))
}

fn filled<T>(list: &[T], what: &str) -> Checked {
    require(!list.is_empty(), &format!("a list of {what} is empty"))?;
    short(list, what)
}

fn given(given: Trait) -> Checked {
    match given {
        Trait::Glory(count) | Trait::Impede(count) => positive(count),
        Trait::SafeFromAttackUpTo(attack) => number(attack),
        Trait::BaseStats(attack, health) => number(attack.max(health)),
        Trait::Stats(attack, health) => number(attack.unsigned_abs().max(health.unsigned_abs())),
        Trait::Influence(influence) => number(influence.unsigned_abs()),
        Trait::Swift => Err("`Swift` can only be printed, with `Has`".into()),
        _ => Ok(()),
    }
}

/// A trait that holds for as long as an ability does, and so cannot be used up.
fn continuous(continuous: Trait) -> Checked {
    let is_used_up = matches!(continuous, Trait::Shielded | Trait::Rescued);
    require(!is_used_up, "`Shielded` and `Rescued` can only be given by a step")?;
    given(continuous)
}

fn uses(steps: &[Step], var: Var) -> bool {
    steps.iter().any(|step| {
        step.subject().and_then(Ref::var) == Some(var)
            || step.amount().and_then(Amount::var) == Some(var)
            || step.branches().iter().any(|branch| uses(branch, var))
    })
}

fn uses_that_card(steps: &[Step]) -> bool {
    let uses = |step: &Step| step.branches().iter().any(|branch| uses_that_card(branch));
    steps.iter().any(|step| step.uses_that_card() || uses(step))
}

impl Checker {
    fn card(&mut self, card: &mut Card) -> Checked {
        self.steps_on_card = 0;
        self.is_slow = card.kind == Kind::Tactic && !card.is_counter_tactic();
        number(card.cost)?;
        card.kind.stats().into_iter().flatten().try_for_each(number)?;
        let is_dead = matches!(card.kind, Kind::Unit(_, 0, _) | Kind::Token(_, 0, _));
        require(!is_dead, "a unit needs at least 1 health")?;
        require(!card.kind.is_token() || card.cost == 0, "a token costs 0")?;
        short(&card.subtypes, "subtypes")?;
        card.subtypes.iter_mut().try_for_each(|name| self.name(name))?;
        short(&card.abilities, "abilities")?;
        let limited =
            |ability: &&Ability| matches!(ability, Ability::When { once_per_turn: true, .. });
        let limited = card.abilities.iter().filter(limited).count();
        require(limited <= 1, "only one ability of a card can be `once_per_turn`")?;

        let mut play = Script::default();
        for ability in &mut card.abilities {
            self.ability(ability, card.kind, &mut play)?;
        }
        let play = self.script(play, Scope::on(card.kind, None))?;
        self.numbered.plays.push(play);
        Ok(())
    }

    fn name(&mut self, name: &mut Name) -> Checked {
        plain_text(&name.text, "a subtype or counter", MAX_WORD)?;
        let names = &mut self.numbered.names;
        name.number = *self.numbers.entry(name.text.clone()).or_insert_with(|| {
            names.push(name.text.clone());
            names.len() as u16 - 1
        });
        require(names.len() <= MAX_NUMBERED, "the set has too many subtypes and counters")
    }

    fn ability(&mut self, ability: &mut Ability, kind: Kind, play: &mut Script) -> Checked {
        let scope = Scope::on(kind, None);
        let suits = match ability {
            Ability::Does(_) => kind == Kind::Tactic,
            Ability::Has(_) | Ability::InfluenceIs(_) => kind.is_unit(),
            Ability::FromGraveyard { .. } => matches!(kind, Kind::Unit(..)),
            Ability::ExtraCost(_) | Ability::PlayOnlyIf(_) => !kind.is_token(),
            _ => kind != Kind::Tactic,
        };
        require(suits, &format!("one of its abilities does not suit the type {}", kind.name()))?;
        match ability {
            Ability::Has(Trait::Swift) => Ok(()),
            Ability::Has(
                Trait::Stats(..) | Trait::Influence(_) | Trait::BaseStats(..) | Trait::NoAbilities,
            ) => Err("stat changes and `NoAbilities` belong in `Static`, not in `Has`".into()),
            Ability::Has(printed) => continuous(*printed),
            Ability::Does(body) => {
                require(play.steps.is_empty(), "a tactic has one `Does`")?;
                play.steps = take(&mut body.steps);
                require(!play.steps.is_empty(), "a list of steps is empty")
            }
            Ability::On(event, body) => self.body(body, Script::default(), kind, Some(*event)),
            Ability::When { event, of, only_if, once_per_turn, does } => {
                if let Some(of) = of {
                    require(event.has_subject(), &format!("`{event:?}` takes no `of`"))?;
                    self.filter(of, &scope)?;
                }
                let (only_if, once_per_turn) = (take(only_if), *once_per_turn);
                let script = Script { only_if, once_per_turn, ..Script::default() };
                self.body(does, script, kind, Some(*event))
            }
            Ability::Activated { cost, only_if, does } => {
                filled(cost, "costs")?;
                let (costs, only_if) = (take(cost), take(only_if));
                self.body(does, Script { costs, only_if, ..Script::default() }, kind, None)
            }
            Ability::Static { of, only_if, gives } => {
                self.filter(of, &scope)?;
                self.continuous_conditions(only_if, &scope)?;
                filled(gives, "traits")?;
                gives.iter().copied().try_for_each(continuous)
            }
            Ability::Grants { of, on, does } => {
                require(on.has_subject(), "a granted trigger needs an event of the unit's own")?;
                self.filter(of, &scope)?;
                self.body(does, Script::default(), Kind::Unit(0, 1, 0), Some(*on))
            }
            Ability::Rule { only_if, rule } => {
                match rule {
                    Rule::Discount(filter, less) => {
                        self.card_filter(filter).and(positive(*less))?
                    }
                    Rule::ExtraDraws(more) => positive(*more)?,
                    _ => {}
                }
                self.continuous_conditions(only_if, &scope)
            }
            Ability::ExtraCost(costs) => {
                filled(costs, "costs")?;
                let is_extra = |cost: &Cost| !matches!(cost, Cost::Exhaust | Cost::Supply(_));
                require(costs.iter().all(is_extra), "an extra cost is not `Exhaust` or `Supply`")?;
                require(play.costs.is_empty(), "a card has one `ExtraCost`")?;
                play.costs = take(costs);
                Ok(())
            }
            Ability::PlayOnlyIf(conditions) => {
                filled(conditions, "conditions")?;
                require(play.only_if.is_empty(), "a card has one `PlayOnlyIf`")?;
                play.only_if = take(conditions);
                Ok(())
            }
            Ability::FromGraveyard { gains, .. } => gains.map_or(Ok(()), given),
            Ability::InfluenceIs(amount) => self.amount(amount, &scope),
        }
    }

    fn body(&mut self, body: &mut Body, rest: Script, kind: Kind, event: Option<Event>) -> Checked {
        self.body_in(body, rest, Scope::on(kind, event))
    }

    fn body_in(&mut self, body: &mut Body, rest: Script, scope: Scope) -> Checked {
        require(!body.steps.is_empty(), "a list of steps is empty")?;
        body.script = self.script(Script { steps: take(&mut body.steps), ..rest }, scope)?;
        Ok(())
    }

    fn script(&mut self, mut script: Script, scope: Scope) -> Checked<ScriptId> {
        let cause = format!("steps may nest at most {MAX_NESTING} deep");
        require(nesting(&script.steps) <= MAX_NESTING, &cause)?;
        self.conditions(&mut script.only_if, &scope)?;
        self.costs(&mut script.costs, &scope)?;
        self.steps(&mut script.steps, scope)?;
        for step in &script.steps {
            if let Step::Target(var, filter) | Step::MayTarget(var, filter) = step {
                let optional = matches!(step, Step::MayTarget(..));
                script.targets.push(Target { var: *var, filter: filter.clone(), optional });
            }
        }
        script.event = scope.event;
        script.noun = if scope.kind.is_unit() { "unit" } else { scope.kind.name() };
        script.footprint =
            Footprint::of(&script.steps, &script.only_if, scope.kind == Kind::Territory);
        let scripts = &mut self.numbered.scripts;
        require(scripts.len() < MAX_NUMBERED, "the set has too many abilities")?;
        scripts.push(script);
        Ok(scripts.len() as ScriptId - 1)
    }

    fn costs(&mut self, costs: &mut [Cost], scope: &Scope) -> Checked {
        // Two of a kind could each be payable alone but not together.
        let mut kinds = Vec::new();
        for cost in costs {
            require(!kinds.contains(&discriminant(cost)), "each kind of cost may appear once")?;
            kinds.push(discriminant(cost));
            match cost {
                Cost::Supply(count) | Cost::Discard(count) | Cost::Points(count) => {
                    positive(*count)?
                }
                Cost::Sacrifice(filter) => self.filter(filter, scope)?,
                Cost::Exhaust => {}
            }
        }
        Ok(())
    }

    fn conditions(&mut self, conditions: &mut [Condition], scope: &Scope) -> Checked {
        short(conditions, "conditions")?;
        conditions.iter_mut().try_for_each(|condition| match condition {
            Condition::Exists(filter) => self.filter(filter, scope),
            Condition::AtLeast(count, filter) => positive(*count).and(self.filter(filter, scope)),
            Condition::Counters(name, count) => {
                scope.needs_this().and(positive(*count)).and(self.name(name))
            }
            Condition::ThatCardIs(filter) => scope.needs_card().and(self.card_filter(filter)),
            Condition::YourTurn | Condition::InCombat | Condition::OutOfCombat => Ok(()),
            Condition::Compare(left, _, right) => {
                require(!matches!(left, Amount::N(_)), "`Compare` starts with what is counted")?;
                self.compared(left, scope).and(self.compared(right, scope))
            }
            Condition::Answering(filter) => self.needs_counter().and(self.card_filter(filter)),
        })
    }

    fn continuous_conditions(&mut self, conditions: &mut [Condition], scope: &Scope) -> Checked {
        let answers = conditions.iter().any(|it| matches!(it, Condition::Answering(_)));
        require(!answers, "`Static` and `Rule` cannot depend on `Answering`")?;
        self.conditions(conditions, scope)
    }

    fn needs_counter(&self) -> Checked {
        require(
            !self.is_slow,
            "a tactic with `Negate` or `Answering` needs the subtype \"Counter\"",
        )
    }

    /// A condition is tested outside effects too, so it knows no variable and no event.
    fn compared(&mut self, amount: &mut Amount, scope: &Scope) -> Checked {
        match amount {
            Amount::N(count) => number(*count),
            Amount::CountOf(_)
            | Amount::AttackOf(_)
            | Amount::CardsIn(Party::ItsController, _)
            | Amount::InGraveyard(Party::ItsController, _)
            | Amount::PointsOf(Party::ItsController) => {
                Err("`Compare` takes no `A`, `B` or `ItsController`".into())
            }
            _ => self.amount(amount, scope),
        }
    }

    fn amount(&mut self, amount: &mut Amount, scope: &Scope) -> Checked {
        match amount {
            Amount::N(count) | Amount::DrawnUpTo(count) => positive(*count),
            Amount::CountOf(var) | Amount::AttackOf(var) => scope.needs_var(*var),
            Amount::Count(filter) => self.filter(filter, scope),
            Amount::CardsIn(party, _) | Amount::PointsOf(party) => scope.needs_party(*party),
            Amount::InGraveyard(party, filter) => {
                scope.needs_party(*party).and(self.card_filter(filter))
            }
            Amount::CountersOnThis(name) => scope.needs_this().and(self.name(name)),
        }
    }

    /// Checks a term about what is printed; `false` if it is of another sort.
    fn printed_term(&mut self, term: &mut Term) -> Checked<bool> {
        match term {
            Term::Subtype(names) => {
                filled(names, "subtypes")?;
                names.iter_mut().try_for_each(|name| self.name(name))?;
            }
            Term::CostAtMost(cost) => number(*cost)?,
            Term::Unit | Term::Item | Term::Territory | Term::Tactic => {}
            Term::NonRenowned | Term::Affinity(_) => {}
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn card_filter(&mut self, filter: &mut Filter) -> Checked {
        short(&filter.0, "terms")?;
        for term in &mut filter.0 {
            let is_printed = self.printed_term(term)?;
            require(is_printed, &format!("`{term:?}` means nothing outside the battlefield"))?;
        }
        Ok(())
    }

    fn filter(&mut self, filter: &mut Filter, scope: &Scope) -> Checked {
        filled(&filter.0, "terms")?;
        filter.0.iter_mut().try_for_each(|term| match term {
            Term::Tactic => Err("a `Tactic` is never on the battlefield".into()),
            Term::This | Term::Other | Term::Here => scope.needs_this(),
            Term::Host => scope.needs_host(),
            _ => self.printed_term(term).map(drop),
        })
    }

    fn steps(&mut self, steps: &mut [Step], mut scope: Scope) -> Checked {
        self.steps_on_card += steps.len();
        let cause = format!("a card has at most {MAX_STEPS_ON_CARD} steps");
        require(self.steps_on_card <= MAX_STEPS_ON_CARD, &cause)?;
        require(!matches!(steps.first(), Some(Step::IfSo(_))), "`IfSo` needs a step before it")?;
        for index in 0..steps.len() {
            if let Step::Target(var, _) | Step::MayTarget(var, _) | Step::Choose(var, ..) =
                steps[index]
            {
                require(uses(&steps[index + 1..], var), &format!("`{var:?}` is never used"))?;
            }
            if matches!(steps[index], Step::Search(_)) {
                let cause = "after `Search`, use `That` with `PutCard`, `Deploy` or `Allow`";
                require(uses_that_card(&steps[index + 1..]), cause)?;
            }
            self.references(&mut steps[index], &scope)?;
            self.step(&mut steps[index], &mut scope)?;
        }
        Ok(())
    }

    fn references(&mut self, step: &mut Step, scope: &Scope) -> Checked {
        step.amount_mut().map_or(Ok(()), |amount| self.amount(amount, scope))?;
        step.player().map_or(Ok(()), |party| scope.needs_party(party))?;
        match step.subject_mut() {
            None => Ok(()),
            Some(Ref::This) => scope.needs_this(),
            Some(Ref::Host) => scope.needs_host(),
            Some(Ref::It) => scope.needs_it(),
            Some(Ref::A) => scope.needs_var(Var::A),
            Some(Ref::B) => scope.needs_var(Var::B),
            Some(Ref::Each(filter)) => self.filter(filter, scope),
            Some(Ref::EachOf(filters)) => {
                filled(filters, "filters")?;
                filters.iter_mut().try_for_each(|filter| self.filter(filter, scope))
            }
        }
    }

    fn branch(&mut self, steps: &mut [Step], scope: &Scope) -> Checked {
        require(!steps.is_empty(), "a list of steps is empty")?;
        self.steps(steps, Scope { may_target: false, ..*scope })
    }

    fn step(&mut self, step: &mut Step, scope: &mut Scope) -> Checked {
        match step {
            Step::Target(var, filter) | Step::MayTarget(var, filter) => {
                require(scope.may_target, "a target is declared outside every branch")?;
                self.filter(filter, scope).and(scope.bind(*var))
            }
            Step::Choose(var, count, filter) => {
                if let Count::Exactly(count) = count {
                    positive(*count)?;
                }
                self.filter(filter, scope).and(scope.bind(*var))
            }
            Step::OpponentSacrifices(filter) => self.filter(filter, scope),
            Step::Give(_, gift, _) | Step::Grant(_, gift, _) => given(*gift),
            Step::Counters(_, name, change) => positive(change.unsigned_abs()).and(self.name(name)),
            Step::Watch(_, event, _, body) => {
                require(event.has_subject(), "`Watch` needs an event that happens to something")?;
                // Its source may be long gone, so like a tactic it has no `This`.
                self.body(body, Script::default(), Kind::Tactic, Some(*event))
            }
            Step::Make(count, token) => {
                let missing = || format!("the set has no token named {:?}", token.text);
                token.number = *self.tokens.get(&token.text).ok_or_else(missing)?;
                positive(*count)
            }
            Step::Discard(_, count) | Step::Float(count) | Step::Pay(count) => positive(*count),
            Step::BarScoring(_) => scope.needs_this(),
            Step::Look(count) => {
                (scope.has_card, scope.has_looked) = (true, true);
                positive(*count)
            }
            Step::RevealTop => {
                scope.has_card = true;
                Ok(())
            }
            Step::Search(filter) => {
                // The shuffle takes in whatever was being looked at.
                (scope.has_card, scope.has_looked) = (true, false);
                self.card_filter(filter)
            }
            Step::Negate => self.needs_counter(),
            Step::ChooseCard(source, filter) | Step::MayChooseCard(source, filter) => {
                require(
                    *source != Source::LookedAt || scope.has_looked,
                    "`LookedAt` needs `Look`",
                )?;
                scope.has_card = true;
                self.card_filter(filter)
            }
            Step::PutCard(Which::That, _) | Step::Deploy(Which::That) => scope.needs_card(),
            Step::PutCard(Which::This, _) | Step::Deploy(Which::This) => scope.needs_this(),
            Step::PutCard(Which::Its, _) | Step::Deploy(Which::Its) => scope.needs_it(),
            Step::BottomTheRest => require(scope.has_looked, "`BottomTheRest` needs `Look`"),
            Step::Allow { gains, .. } => scope.needs_card().and(gains.map_or(Ok(()), given)),
            Step::MayPlay(filter, _) => self.card_filter(filter),
            Step::May(steps) | Step::IfSo(steps) => self.branch(steps, scope),
            Step::If(conditions, steps) => {
                filled(conditions, "conditions")?;
                self.conditions(conditions, scope).and(self.branch(steps, scope))
            }
            Step::OneOf(branches) => {
                filled(branches, "alternatives")?;
                let mut acting = branches.iter_mut().filter(|branch| !branch.is_empty());
                acting.try_for_each(|branch| self.branch(branch, scope))
            }
            Step::EachPlayer(body) => {
                let scope = Scope { may_target: false, ..Scope::on(Kind::Tactic, None) };
                self.body_in(body, Script::default(), scope)
            }
            _ => Ok(()),
        }
    }
}
