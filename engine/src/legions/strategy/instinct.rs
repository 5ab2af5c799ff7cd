//! How `search` plays in its playouts. Doing nothing is 0, and 256 more is e times as likely best.

use super::standing::Standing;
use super::weigh;
use crate::CardRef;
use crate::legions::action::Action;
use crate::legions::cards::{Card, Keyword, Type};
use crate::legions::legal::TRAP_COST;
use crate::legions::turn::Stage;
use crate::legions::waiting::Ask;

/// For what a playout should not do.
const NEVER: i32 = -4096;
/// What one point of an urge counts for, where the urge is good enough.
const URGE: i32 = 256;

fn flag(holds: bool) -> i32 {
    holds.into()
}

impl Standing<'_> {
    pub(super) fn instinct(self, ask: Ask, action: Action) -> i32 {
        let own = |slot| CardRef { owner: self.seat, slot };
        let urge = || self.game.urge_to(self.cards, self.known, (self.seat, ask), action);
        let weighed = match (action, ask) {
            (Action::Pass, _) => Some(0),
            (Action::Yes, Ask::Main) => self.to_battle(),
            (Action::Pick(base), Ask::StartingBase) => self.printed(base).map(to_start_with),
            (Action::Play(card, Some(slot)), _) => {
                self.printed(card).map(|card| self.to_deploy(card, own(slot)))
            }
            (Action::Play(card, None), _) if !self.game.is_routine() => {
                self.printed(card).map(|card| self.to_act(card, urge()))
            }
            (Action::Redeem(card), Ask::Main) => self.printed(card).map(|it| self.to_redeem(it)),
            (Action::Play(..) | Action::Redeem(_), _) => None,
            (Action::SetTrap(slot), _) => Some(self.to_set_trap(own(slot))),
            (Action::Activate(slot), _) => self.to_activate(own(slot)),
            (Action::Use(..), _) => Some(weigh([(1269, 1), (1528, self.after_battle())])),
            (Action::Move(unit, slot), _) => self.to_move(unit, own(slot)),
            (Action::Attack(unit, slot), _) => {
                self.to_attack(unit, CardRef { owner: self.seat.other(), slot })
            }
            (Action::Block(unit, attacker), _) => self.to_block(unit, attacker),
            _ => Some(URGE.saturating_mul(urge())),
        };
        weighed.unwrap_or(NEVER)
    }

    fn after_battle(self) -> i32 {
        flag(self.game.stage == Stage::SecondMain)
    }

    /// What paying does to the saving for another base.
    fn to_spend(self, cost: u8) -> i32 {
        let Some(price) = self.next_base() else { return 0 };
        let (cost, short, income) = (i32::from(cost), price - self.reserve(), self.production());
        let puts_off = |turns: i32| flag((1 - cost..=0).contains(&(short - turns * income)));
        let behind = (self.opponent().offence() - self.offence()).clamp(-6, 8);
        weigh([
            (-362, cost),
            (2201, puts_off(0)),
            (-194, puts_off(1)),
            (-114, puts_off(1) * behind),
            (-527, puts_off(1) * flag(self.bases() == 1)),
            (339, puts_off(1) * self.opponent().units().count().min(4) as i32),
            (640, puts_off(2)),
        ])
    }

    fn to_deploy(self, card: &Card, base: CardRef) -> i32 {
        let (numbers, abilities) = (card.numbers(), card.abilities.len() as i32);
        let (danger, defense) = (self.danger(base), self.game.base(base).defense().into());
        let wish = if card.kind() == Type::Unit {
            weigh([
                (5920, 1),
                (270, numbers.power.into()),
                (-257, numbers.will.into()),
                (182, card.cost().into()),
                (166, abilities),
                (-326, abilities * flag(self.opponent().units().next().is_none())),
                (157, self.game.ready_blockers(base).count() as i32),
                (427, danger.min(0)),
                (49, danger.max(0)),
                (64, defense),
                (462, self.game.base(base).production().into()),
                (-1870, self.after_battle()),
            ])
        } else {
            weigh([
                (478, 1),
                (1946, numbers.production.into()),
                (-143, numbers.defense.into()),
                (262, card.cost().into()),
                (-1314, abilities),
                (-263, danger),
                (112, defense),
            ])
        };
        wish + self.to_spend(card.cost())
    }

    fn to_act(self, card: &Card, urge: i32) -> i32 {
        let wish = weigh([
            (-4155, 1),
            (193, urge.clamp(-40, 0)),
            (165, urge.clamp(0, 100)),
            (-58, card.cost().into()),
            (877, self.actions_held()),
            (514, self.reserve().min(12)),
            (3812, flag(!self.game.chain.is_empty())),
            (-696, self.after_battle()),
        ]);
        wish + self.to_spend(card.cost())
    }

    fn to_redeem(self, card: &Card) -> i32 {
        let wish = weigh([
            (-3210, 1),
            (1022, self.reserve().min(12)),
            (1383, self.actions_held()),
            (-3055, card.cost().into()),
            (-73, self.after_battle()),
        ]);
        wish + self.to_spend(card.cost())
    }

    fn to_set_trap(self, base: CardRef) -> i32 {
        let wish = weigh([
            (-1538, 1),
            (365, self.game.room(base).into()),
            (374, self.danger(base)),
            (635, self.reserve().min(12)),
            (-147, self.after_battle()),
        ]);
        wish + self.to_spend(TRAP_COST)
    }

    fn to_activate(self, base: CardRef) -> Option<i32> {
        let card = self.printed(base)?;
        Some(weigh([
            (-1200, 1),
            (-1450, card.cost().into()),
            (4935, card.numbers().production.into()),
            (212, card.numbers().defense.into()),
            (-443, self.danger_to(card)),
            (789, flag(self.bases() == 1)),
        ]))
    }

    /// How far the opponent's next attack outdoes a base that stands alone.
    fn danger_to(self, base: &Card) -> i32 {
        (self.opponent().offence() - i32::from(base.numbers().defense)).clamp(-6, 6)
    }

    fn to_move(self, unit: CardRef, base: CardRef) -> Option<i32> {
        let from = self.game.permanent(unit)?.base;
        Some(weigh([
            (-3194, 1),
            (29, self.after_battle()),
            (500, self.danger(base)),
            (-724, self.danger(from)),
            (-298, flag(self.game.room(from) == 0)),
        ]))
    }

    fn to_battle(self) -> Option<i32> {
        let bases = self.game.face_up_bases(self.seat.other());
        let prospects = bases.map(|base| self.game.prospects(base)).max()?;
        self.game.able_attackers().next()?;
        Some(weigh([(2356, 1), (50, prospects.clamp(-96, 0)), (42, prospects.clamp(0, 36))]))
    }

    fn to_attack(self, unit: CardRef, base: CardRef) -> Option<i32> {
        let (game, foe, unit) = (self.game, self.opponent(), self.game.permanent(unit)?);
        let prospects = game.prospects(base);
        let joins = game.battle.attacks.iter().filter(|attack| attack.base == base).count();
        let blockers = || game.ready_blockers(base).filter(|_| !unit.has(Keyword::Elusive));
        let exposes = flag(!unit.has(Keyword::Tireless) && !unit.has(Keyword::Reckless));
        let danger = exposes * (self.danger(unit.base) + 8);
        let blocking_power: i32 = blockers().map(|it| i32::from(it.power())).sum();
        Some(weigh([
            (4521, 1),
            (209, prospects.clamp(-96, 0)),
            (34, prospects.clamp(0, 36)),
            (161, flag(prospects >= -12) * flag(foe.bases() == 1)),
            (511, flag(prospects >= -12) * game.attached(base).count() as i32),
            (648, game.base(base).production().into()),
            (1481, flag(joins > 0)),
            (96, flag(game.battle.attacks.len() > joins)),
            (-115, (joins as i32) * prospects.clamp(0, 120) / 12),
            (80, unit.power().into()),
            (-254, flag(blocking_power >= unit.health().into())),
            (
                -920,
                flag(
                    blockers().any(|it| it.power() >= unit.health() && it.health() > unit.power()),
                ),
            ),
            (-408, flag(blocking_power == 0)),
            (-30, exposes),
            (10, danger),
            (-65, danger * flag(self.bases() == 1)),
        ]))
    }

    fn to_block(self, unit: CardRef, attacker: CardRef) -> Option<i32> {
        let game = self.game;
        let attack = game.battle.attackers().find(|attack| attack.unit == attacker)?;
        let (blocker, foe) = (game.permanent(unit)?, game.permanent(attacker)?);
        let lacking = game.power_lacking(foe);
        let (power, threat) = (i32::from(blocker.power()), i32::from(foe.power()));
        let (kills, dies) =
            (flag((1..=power).contains(&lacking)), flag(blocker.health() <= foe.power()));
        let (margin, stopped) = (game.margin(attack.base), i32::from(game.breakthrough(attack)));
        let must = flag(margin <= 0 && stopped > 0);
        let helpers = game.able_blockers().filter(|it| game.can_block(it, attack));
        let could_kill = helpers.map(|it| i32::from(it.power())).sum::<i32>() >= lacking;
        Some(weigh([
            (-101, 1),
            (-1367, kills),
            (306, kills * threat),
            (947, flag(could_kill && lacking > 0) * threat),
            (-1139, dies),
            (-503, dies * power),
            (-1322, flag(attack.blocked)),
            (1279, flag(attack.blocked) * dies * power),
            (487, flag(blocker.has(Keyword::Venomous))),
            (1015, must),
            (164, must * stopped),
            (7035, must * flag(margin + stopped > 0)),
            (322, must * flag(blocker.base == attack.base)),
        ]))
    }
}

fn to_start_with(base: &Card) -> i32 {
    let numbers = base.numbers();
    weigh([
        (-43, numbers.defense.into()),
        (1556, numbers.production.into()),
        (-1356, numbers.capacity.into()),
    ])
}
