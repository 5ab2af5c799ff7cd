//! Rules of thumb for quick play. Doing nothing is 0.

use super::worth;
use crate::legions::Legions;
use crate::legions::action::Action;
use crate::legions::battle::{ATTACKER, BLOCKER};
use crate::legions::cards::{Cards, Counter, Step, Type, Who};
use crate::legions::chain::Event;
use crate::legions::state::{Permanent, is_base};
use crate::legions::turn::Stage;
use crate::legions::waiting::Ask;
use crate::{CardRef, Faces, Seat};

/// An attack is worth its risk from this [`Legions::pressure`] up.
const PROMISING: i32 = -30;

/// Whether the first thing that `steps` do to target `number` helps it.
fn helps(steps: &[Step], number: u8) -> Option<bool> {
    steps.iter().find_map(|step| match (step, step.who()) {
        (_, Some(Who::Target(named))) if *named == number => Some(match step {
            Step::Boost(_, bonus) => bonus.power >= 0 && bonus.defense >= 0,
            Step::AddCounters(_, counter, _) => *counter == Counter::Will,
            Step::Repair(_) | Step::Reset(_) | Step::RemoveCounters(..) | Step::Become(_) => true,
            _ => false,
        }),
        _ => step.branches().find_map(|branch| helps(branch, number)),
    })
}

impl Legions {
    pub(super) fn urge_to(
        &self,
        cards: &Cards,
        known: &Faces,
        (seat, ask): (Seat, Ask),
        action: Action,
    ) -> i32 {
        let own = |slot| CardRef { owner: seat, slot };
        let printed = |card| known.get(card).map(|face| &cards[face]);
        match (action, ask) {
            (Action::Pass, _) => 0,
            (Action::Yes, Ask::Main) => {
                let promising = |base| self.prospects(base) >= PROMISING;
                if self.face_up_bases(seat.other()).any(promising) { 5 } else { -1 }
            }
            (Action::Yes, _) => 5,
            (Action::Number(share), Ask::Divide { clash, side, .. }) => {
                let foe = self.battle.clashes[usize::from(clash)].units[usize::from(1 - side)];
                let kills = self.permanent(foe).is_some_and(|foe| foe.health() == share);
                2 * i32::from(kills) + i32::from(share == 0)
            }
            (Action::Number(_), Ask::Mulligan) => -1,
            (Action::Number(_), _) => 1,
            (Action::Pick(card), _) => self.urge_to_pick(cards, known, (seat, ask), card),
            (Action::Play(card, Some(slot)), _) => {
                let company = self.attached(own(slot)).filter(|it| it.is_ready()).count() as i32;
                40 + printed(card).map_or(0, worth::printed) - 3 * company
            }
            (Action::Play(card, None), _) => {
                printed(card).map_or(-1, |card| self.urge_to_act(seat, card.script(0).1))
            }
            (Action::Redeem(_), Ask::Main) if self.side(seat).reserve > 7 => 2,
            (Action::SetTrap(slot), _) => 10 + i32::from(self.room(own(slot))),
            (Action::Spring(_), _) => 20,
            (Action::Activate(_), _) => 150,
            (Action::Use(..), _) => 4,
            (Action::Attack(unit, slot), _) => {
                let base = CardRef { owner: seat.other(), slot };
                let prospects = self.prospects(base);
                let power = self.permanent(unit).map_or(0, Permanent::power);
                if prospects < PROMISING { -1 } else { 100 + prospects.min(36) + i32::from(power) }
            }
            (Action::Block(unit, attacker), _) => self.urge_to_block(unit, attacker).unwrap_or(-1),
            (Action::Redeem(_) | Action::Move(..), _) => -1,
        }
    }

    /// The pressure on a base if every unit that still can were to join the attack on it.
    fn prospects(&self, base: CardRef) -> i32 {
        let declared = self.battle.attacks.iter().filter(|attack| attack.base == base);
        let declared = declared.filter_map(|attack| self.permanent(attack.unit));
        let left = self.base(base).defense().saturating_sub(self.base(base).body.damage);
        self.pressure(base, declared.chain(self.able_attackers()), left)
    }

    fn urge_to_block(&self, unit: CardRef, attacker: CardRef) -> Option<i32> {
        let attack = self.battle.attackers().find(|attack| attack.unit == attacker)?;
        let (blocker, foe) = (self.permanent(unit)?, self.permanent(attacker)?);
        let on_base = self.battle.attackers().filter(|other| other.base == attack.base);
        let incoming: i32 = on_base.map(|other| i32::from(self.breakthrough(other))).sum();
        let base = self.base(attack.base);
        let allies = self.battle.clashes_of(ATTACKER, attacker);
        let allies = allies.filter_map(|clash| self.permanent(clash.units[BLOCKER]));
        let lacking = i32::from(foe.health()) - allies.map(|it| i32::from(it.power())).sum::<i32>();
        let (power, threat) = (i32::from(blocker.power()), i32::from(foe.power()));
        let kills = (1..=power).contains(&lacking);
        let trade = if kills { 4 * threat + 1 } else { 0 }
            - if blocker.health() <= foe.power() && !attack.blocked { 4 * power } else { 0 };
        let must = incoming + i32::from(base.body.damage) >= base.defense().into();
        let stopped = i32::from(self.breakthrough(attack));
        Some(if must && stopped > 0 { 100 + 8 * stopped + trade } else { 2 * trade - 1 })
    }

    /// Tricks wait for their moment; other actions go in one's own first main phase.
    fn urge_to_act(&self, seat: Seat, steps: &[Step]) -> i32 {
        let newest = self.chain.last();
        let is_enemy = newest.is_some_and(|link| link.context.seat != seat);
        let is_due = match steps.first() {
            Some(Step::Negate(_)) => is_enemy,
            Some(Step::Boost(..) | Step::Repair(_)) => {
                newest.is_some_and(|link| link.event == Event::Block)
            }
            _ => newest.is_none() && self.stage == Stage::FirstMain,
        };
        if is_due { 15 } else { -1 }
    }

    fn urge_to_pick(
        &self,
        cards: &Cards,
        known: &Faces,
        (seat, ask): (Seat, Ask),
        card: CardRef,
    ) -> i32 {
        let permanent = self.permanent(card);
        let worth = match permanent {
            Some(permanent) => self.worth(cards, permanent),
            None if is_base(card) && self.base(card).is_up() => self.holding(cards, card) / 4,
            None => known.get(card).map_or(1, |face| 1 + worth::printed(&cards[face])),
        };
        match ask {
            Ask::Discard | Ask::PutBack(_) | Ask::GiveUp(_) => -worth,
            Ask::StartingBase => known.get(card).map_or(0, |face| {
                let numbers = cards[face].numbers();
                i32::from(numbers.defense) + 4 * i32::from(numbers.production)
            }),
            Ask::Target if permanent.is_some_and(|it| it.kind == Type::Unit) => {
                let aiming = self.chain.last();
                let helped = aiming.and_then(|link| helps(link.script(cards).1, link.aimed + 1));
                let is_own = permanent.is_some_and(|it| it.controller() == seat);
                let fights = self.battle.clashes.iter().any(|clash| clash.units.contains(&card));
                let weight = worth + 40 * i32::from(fights);
                if helped.unwrap_or(is_own) == is_own { weight } else { -weight }
            }
            _ => worth,
        }
    }
}
