//! Rules of thumb for quick play. Doing nothing is 0.

use super::worth;
use crate::legions::Legions;
use crate::legions::action::Action;
use crate::legions::battle::{ATTACKER, BLOCKER};
use crate::legions::cards::{Card, Cards, Keyword};
use crate::legions::chain::{Context, Event};
use crate::legions::state::{Permanent, is_base};
use crate::legions::waiting::Ask;
use crate::{CardRef, Faces, Seat};

/// An attack is worth its risk from this [`Legions::prospects`] up.
const PROMISING: i32 = -30;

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
            (Action::Pick(card), _) => self.urge_to_pick(cards, known, ask, card),
            (Action::Play(card, Some(slot)), _) => {
                let company = self.attached(own(slot)).filter(|it| it.is_ready()).count() as i32;
                40 + printed(card).map_or(0, worth::printed) - 3 * company
            }
            (Action::Play(card, None), _) => {
                printed(card).map_or(-1, |card| self.urge_to_act(cards, seat, card))
            }
            (Action::Redeem(_), Ask::Main) if self.side(seat).reserve > 5 => 1,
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

    /// The units that could now block at a base.
    pub(super) fn ready_blockers(&self, base: CardRef) -> impl Iterator<Item = &Permanent> {
        self.field.iter().filter(move |it| {
            let is_near = (it.base.slot == base.slot) | it.has(Keyword::Sentry);
            (it.controller() == base.owner) & it.is_ready() & !it.has(Keyword::Reckless) & is_near
        })
    }

    /// In twelfths, the damage that would get past a base's blockers if every unit that still can
    /// joined the attack on it, less what the base can take.
    pub(super) fn prospects(&self, base: CardRef) -> i32 {
        let declared = self.battle.attacks.iter().filter(|attack| attack.base == base);
        let declared = declared.filter_map(|attack| self.permanent(attack.unit));
        let (mut total, mut blockable, mut count) = (0, 0, 0);
        for unit in declared.chain(self.able_attackers()) {
            let expected = i32::from(unit.power()) * worth::twelfths(unit);
            total += expected;
            if !unit.has(Keyword::Elusive) {
                blockable += expected;
                count += worth::twelfths(unit);
            }
        }
        let blockers = self.ready_blockers(base);
        let blocks: i32 =
            blockers.map(|unit| 12 + 12 * i32::from(unit.has(Keyword::Bulwark))).sum();
        total - blockable * blocks.min(count) / count.max(1) - 12 * self.margin(base)
    }

    /// How much more power an attacker's blockers need to destroy it.
    pub(super) fn power_lacking(&self, attacker: &Permanent) -> i32 {
        let clashes = self.battle.clashes_of(ATTACKER, attacker.card);
        let blockers = clashes.filter_map(|clash| self.permanent(clash.units[BLOCKER]));
        i32::from(attacker.health()) - blockers.map(|it| i32::from(it.power())).sum::<i32>()
    }

    fn urge_to_block(&self, unit: CardRef, attacker: CardRef) -> Option<i32> {
        let attack = self.battle.attackers().find(|attack| attack.unit == attacker)?;
        let (blocker, foe) = (self.permanent(unit)?, self.permanent(attacker)?);
        let lacking = self.power_lacking(foe);
        let (power, threat) = (i32::from(blocker.power()), i32::from(foe.power()));
        let kills = (1..=power).contains(&lacking);
        let trade = if kills { 4 * threat + 1 } else { 0 }
            - if blocker.health() <= foe.power() && !attack.blocked { 4 * power } else { 0 };
        let must = self.margin(attack.base) <= 0;
        let stopped = i32::from(self.breakthrough(attack));
        Some(if must && stopped > 0 { 100 + 8 * stopped + trade } else { 2 * trade - 1 })
    }

    /// Whether the newest event is one that every turn has.
    pub(super) fn is_routine(&self) -> bool {
        self.chain.last().is_some_and(|link| {
            matches!(link.event, Event::Phase(_) | Event::Income | Event::EndTurn)
        })
    }

    /// An action goes once it pays for itself; the place that it frees in the hand counts too.
    fn urge_to_act(&self, cards: &Cards, seat: Seat, card: &Card) -> i32 {
        if self.is_routine() {
            return -1;
        }
        let gain = self.best_forecast(cards, card.script(0), Context::of(seat), 0);
        let freed = if self.chain.is_empty() { 15 } else { -worth::RESOURCE * 2 };
        gain + freed - worth::RESOURCE * i32::from(card.cost())
    }

    fn urge_to_pick(&self, cards: &Cards, known: &Faces, ask: Ask, card: CardRef) -> i32 {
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
            Ask::Target => self.chain.last().map_or(0, |link| {
                let (mut context, aimed) = (link.context, usize::from(link.aimed));
                context.targets[aimed] = Some(card);
                16 * self.best_forecast(cards, link.script(cards), context, aimed + 1) + worth
            }),
            _ => worth,
        }
    }
}
