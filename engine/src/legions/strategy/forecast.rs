//! A rough forecast of what an effect would gain its controller, without playing it out.

use super::worth::{self, RESOURCE};
use crate::CardRef;
use crate::legions::Legions;
use crate::legions::cards::{Cards, Counter, Filter, Party, Step, Type};
use crate::legions::chain::Context;
use crate::legions::state::{Permanent, is_base};
use crate::legions::turn::Stage;

/// What an effect is taken to gain when nothing here says more.
const SOMETHING: i32 = 8;

impl Legions {
    /// The forecast with the best choice for each target from number `aimed` on, taken in turn.
    pub(super) fn best_forecast(
        &self,
        cards: &Cards,
        (targets, steps): (&[Filter], &[Step]),
        mut context: Context,
        aimed: usize,
    ) -> i32 {
        for (number, filter) in targets.iter().enumerate().skip(aimed) {
            let open = self.targets(cards, filter, &context).iter();
            let open = open.filter(|card| !context.targets.contains(&Some(*card)));
            context.targets[number] = open.max_by_key(|card| {
                let mut tried = context;
                tried.targets[number] = Some(*card);
                self.forecast(cards, steps, &tried)
            });
        }
        self.forecast(cards, steps, &context)
    }

    fn forecast(&self, cards: &Cards, steps: &[Step], context: &Context) -> i32 {
        let of_step = |step: &Step| match (step, step.who()) {
            (Step::Gain(player, amount) | Step::Lose(player, amount), _) => {
                let helps = matches!(step, Step::Gain(..)) == (*player == Party::You);
                let worth = RESOURCE * i32::from(self.amount(cards, amount, context));
                if helps { worth } else { -worth }
            }
            (_, Some(who)) => {
                let group = self.group(cards, who, context).iter();
                group.map(|card| self.forecast_for(cards, step, card, context)).sum()
            }
            _ => {
                let branches = step.branches().map(|steps| self.forecast(cards, steps, context));
                branches.max().unwrap_or(SOMETHING)
            }
        };
        steps.iter().map(of_step).sum()
    }

    fn forecast_for(&self, cards: &Cards, step: &Step, card: CardRef, context: &Context) -> i32 {
        let permanent = self.permanent(card);
        let good_for_it = match (permanent, step) {
            (Some(permanent), _) => self.good_for(cards, step, permanent, context),
            (None, _) if is_base(card) => self.good_for_base(cards, step, card, context),
            (None, _) => {
                let worth = self.shown.get(card).map_or(0, |face| worth::printed(&cards[face]));
                match step {
                    Step::Negate(_) => -worth,
                    Step::Deploy(_) => return worth,
                    _ => worth / 4,
                }
            }
        };
        let is_own = permanent.map_or(card.owner, Permanent::controller) == context.seat;
        if is_own { good_for_it } else { -good_for_it }
    }

    /// How much a step helps a permanent's controller.
    fn good_for(&self, cards: &Cards, step: &Step, it: &Permanent, context: &Context) -> i32 {
        let worth = self.worth(cards, it);
        let fights = self.battle.attackers().any(|attack| attack.unit == it.card && attack.blocked)
            || self.battle.is_blocking(it.card);
        match step {
            Step::Damage(_, amount) if it.is_unit() => {
                if self.amount(cards, amount, context) >= it.health() {
                    -worth
                } else {
                    -worth / 10
                }
            }
            Step::AddCounters(_, counter, _) if it.kind != Type::Trap => match counter {
                Counter::Will => i32::from(it.power().min(it.will())),
                _ if it.count(*counter) > 0 => -worth / 10,
                Counter::Poison => -worth * 2 / 3,
                Counter::Ice => -worth / 4,
            },
            Step::Boost(_, bonus)
                if it.is_unit() && -i32::from(bonus.power) >= it.health().into() =>
            {
                -worth
            }
            Step::Boost(_, bonus) => i32::from(bonus.power) * if fights { 10 } else { 1 },
            Step::RemoveCounters(_, counter) if *counter != Counter::Will => {
                10 * i32::from(it.count(*counter))
            }
            Step::Destroy(_) | Step::ToDeck(_) => -worth,
            Step::TakeControl(_) => -2 * worth,
            Step::ToHand(_) => -worth * 2 / 3,
            Step::Rest(_) | Step::Fatigue(_) if !it.spent => -worth / 8,
            Step::Become(_) if it.controller() == context.seat => worth,
            Step::Become(_) => -worth,
            _ => 0,
        }
    }

    /// How much a step helps a base's owner.
    fn good_for_base(&self, cards: &Cards, step: &Step, base: CardRef, context: &Context) -> i32 {
        let (margin, stake) = (self.margin(base), self.holding(cards, base));
        match step {
            Step::Damage(_, amount)
                if (1..=self.amount(cards, amount, context).into()).contains(&margin) =>
            {
                -stake
            }
            Step::Boost(_, bonus) if margin <= 0 && margin + i32::from(bonus.defense) > 0 => stake,
            Step::Destroy(_) => -stake,
            Step::Activate(_) => 100,
            _ => 0,
        }
    }

    /// The further damage that would destroy a base, after the attack that is coming at it.
    pub(super) fn margin(&self, card: CardRef) -> i32 {
        let attacks = self.battle.attackers().filter(|attack| attack.base == card);
        let pending = attacks.filter(|_| self.stage != Stage::Damaged);
        let incoming: i32 = pending.map(|attack| i32::from(self.breakthrough(attack))).sum();
        i32::from(self.base(card).defense()) - i32::from(self.base(card).body.damage) - incoming
    }
}
