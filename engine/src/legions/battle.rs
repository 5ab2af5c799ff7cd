//! The battle phase: attacking against the will, blocking, and damage.

use arrayvec::ArrayVec;

use super::Legions;
use super::action::Action;
use super::cards::{Counter, Keyword, Occurrence};
use super::chain::Event;
use super::happening::Happening;
use super::referee::{Flow, Referee};
use super::state::{Group, MAX_PERMANENTS, Permanent};
use super::turn::Stage;
use super::waiting::{Ask, Coin};
use crate::{CardRef, Seat};

/// This turn's attacks and blocks.
#[derive(Clone, Debug, Default)]
pub(super) struct Battle {
    pub attacks: ArrayVec<Attack, MAX_PERMANENTS>,
    pub clashes: ArrayVec<Clash, { 2 * MAX_PERMANENTS }>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Attack {
    pub unit: CardRef,
    pub base: CardRef,
    /// The will that it was declared with; 0 for a fearless unit.
    pub will: u8,
    pub die: Option<u8>,
    pub status: Status,
    pub blocked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Declared,
    Faltered,
    Attacking,
    Finished,
}

/// One block. Both arrays go by [`ATTACKER`] and [`BLOCKER`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Clash {
    pub units: [CardRef; 2],
    /// What each deals to the other, once that is settled.
    pub dealt: [Option<u8>; 2],
}

pub(super) const ATTACKER: usize = 0;
pub(super) const BLOCKER: usize = 1;

impl Attack {
    /// Every roll meets a will of 1, so that needs no die.
    pub fn needs_die(&self) -> bool {
        self.will > 1 && self.die.is_none()
    }
}

impl Battle {
    /// The attacks that have met their will and have yet to deal damage.
    pub fn attackers(&self) -> impl Iterator<Item = &Attack> {
        self.attacks.iter().filter(|attack| attack.status == Status::Attacking)
    }

    /// The clashes that have `unit` on this side.
    pub fn clashes_of(&self, side: usize, unit: CardRef) -> impl Iterator<Item = &Clash> {
        self.clashes.iter().filter(move |clash| clash.units[side] == unit)
    }

    pub fn is_blocking(&self, unit: CardRef) -> bool {
        self.attackers().next().is_some() && self.clashes_of(BLOCKER, unit).next().is_some()
    }

    pub fn stop_blocking(&mut self, unit: CardRef) {
        self.clashes.retain(|clash| clash.units[BLOCKER] != unit);
    }

    /// Takes a unit out of the battle. What it blocked stays blocked.
    pub fn withdraw(&mut self, unit: CardRef) {
        self.attacks.retain(|attack| attack.unit != unit);
        self.clashes.retain(|clash| !clash.units.contains(&unit));
    }
}

impl Legions {
    /// The active player's units that could still be declared as attackers.
    pub(super) fn able_attackers(&self) -> impl Iterator<Item = &Permanent> {
        self.controlled(self.active).filter(|unit| {
            unit.is_ready()
                && !unit.has(Keyword::Garrison)
                && (unit.moves == 0 || unit.has(Keyword::Nimble))
                && self.battle.attacks.iter().all(|attack| attack.unit != unit.card)
        })
    }

    /// The defending player's units that could still be declared as blockers.
    pub(super) fn able_blockers(&self) -> impl Iterator<Item = &Permanent> {
        self.controlled(self.active.other()).filter(|unit| {
            let most = 1 + usize::from(unit.has(Keyword::Bulwark));
            unit.is_ready()
                && !unit.has(Keyword::Reckless)
                && self.battle.clashes_of(BLOCKER, unit.card).count() < most
        })
    }

    /// Whether one of the able blockers may block this attack.
    pub(super) fn can_block(&self, unit: &Permanent, attack: &Attack) -> bool {
        let has = |keyword| self.permanent(attack.unit).is_some_and(|it| it.has(keyword));
        let mut blocks = self.battle.clashes_of(BLOCKER, unit.card);
        (attack.base == unit.base || unit.has(Keyword::Sentry))
            && self.base(attack.base).is_up()
            && !(has(Keyword::Elusive) || attack.blocked && has(Keyword::Duelist))
            && blocks.all(|clash| clash.units[ATTACKER] != attack.unit)
    }

    /// Each blocker with each attacker that it could still block.
    pub(super) fn possible_blocks(&self) -> impl Iterator<Item = (CardRef, CardRef)> {
        self.able_blockers().flat_map(move |unit| {
            let reachable = self.battle.attackers().filter(move |it| self.can_block(unit, it));
            reachable.map(move |attack| (unit.card, attack.unit))
        })
    }

    /// The damage that would destroy the foes in all these clashes of a unit on `side`.
    fn lethal<'a>(&self, side: usize, clashes: impl Iterator<Item = &'a Clash>) -> u8 {
        let foes = clashes.filter_map(|clash| self.permanent(clash.units[1 - side]));
        foes.fold(0, |sum, foe| sum.saturating_add(foe.health()))
    }

    /// What an attacker deals to the base.
    pub(super) fn breakthrough(&self, attack: &Attack) -> u8 {
        match self.permanent(attack.unit) {
            Some(unit) if !attack.blocked || unit.has(Keyword::Overrun) => {
                let clashes = self.battle.clashes_of(ATTACKER, attack.unit);
                unit.power().saturating_sub(self.lethal(ATTACKER, clashes))
            }
            _ => 0,
        }
    }
}

impl Referee<'_> {
    pub fn offer_attacks(&mut self) -> Flow {
        if self.able_attackers().next().is_some() {
            return self.ask(self.active, Ask::Attack);
        }
        self.stage = Stage::Rolling;
        Ok(())
    }

    pub fn offer_blocks(&mut self) -> Flow {
        self.stage = Stage::Blocking;
        if self.possible_blocks().next().is_some() {
            return self.ask(self.active.other(), Ask::Block);
        }
        self.finish_blocking();
        Ok(())
    }

    pub fn answer_battle(&mut self, seat: Seat, ask: Ask, action: Action) {
        self.unchecked = true;
        match (ask, action) {
            (_, Action::Attack(unit, slot)) => {
                let bound = self.permanent(unit).filter(|unit| !unit.has(Keyword::Fearless));
                let (will, base) =
                    (bound.map_or(0, Permanent::will), CardRef { owner: seat.other(), slot });
                let status = Status::Declared;
                let attack = Attack { unit, base, will, die: None, status, blocked: false };
                self.battle.attacks.push(attack);
            }
            (_, Action::Block(blocker, attacker)) => {
                self.battle.clashes.push(Clash { units: [attacker, blocker], dealt: [None; 2] });
                for attack in &mut self.battle.attacks {
                    attack.blocked |= attack.unit == attacker;
                }
                self.note(Happening::Blocked(seat, self.thing(blocker), self.thing(attacker)));
            }
            (Ask::Divide { clash, side, .. }, Action::Number(share)) => {
                self.battle.clashes[usize::from(clash)].dealt[usize::from(side)] = Some(share);
            }
            (Ask::Attack, _) => self.stage = Stage::Rolling,
            _ => self.finish_blocking(),
        }
    }

    /// Rolls for the declared units. Those that meet their will attack, which is an event.
    pub fn launch_attacks(&mut self) -> Flow {
        if self.battle.attacks.iter().any(Attack::needs_die) {
            return self.toss(Coin::AttackDice);
        }
        for attack in &mut self.game.battle.attacks {
            let falters = attack.die.is_some_and(|die| die < attack.will);
            attack.status = if falters { Status::Faltered } else { Status::Attacking };
        }
        for Attack { unit, base, will, die, status, .. } in self.battle.attacks.clone() {
            let attacks = status == Status::Attacking;
            if let Some(unit) = self.permanent_mut(unit).filter(|_| attacks) {
                (unit.attacked, unit.spent) = (true, !unit.has(Keyword::Tireless));
            }
            let (unit_seen, base) = (self.thing(unit), self.thing(base));
            self.note(Happening::Rolled { unit: unit_seen, base, will, die });
            self.trigger(unit, if attacks { Occurrence::Attacks } else { Occurrence::Falters });
        }
        let attacked: Group = self.battle.attackers().map(|attack| attack.base).collect();
        attacked.iter().for_each(|base| self.trigger(base, Occurrence::IsAttacked));
        if attacked.is_empty() {
            self.stage = Stage::Damaged;
        } else {
            self.stage = Stage::Attacked;
            self.announce(self.active, Event::Attack);
        }
        Ok(())
    }

    fn finish_blocking(&mut self) {
        self.stage = Stage::Blocked;
        let blockers: Group = self.battle.clashes.iter().map(|it| it.units[BLOCKER]).collect();
        if !blockers.is_empty() {
            self.announce(self.active.other(), Event::Block);
        }
        blockers.iter().for_each(|unit| self.trigger(unit, Occurrence::Blocks));
    }

    /// Settles every share of damage, then deals it all at once.
    pub fn damage_step(&mut self) -> Flow {
        for side in [ATTACKER, BLOCKER] {
            for clash in 0..self.battle.clashes.len() {
                self.settle_share(clash, side)?;
            }
        }
        let hits: ArrayVec<_, MAX_PERMANENTS> =
            self.battle.attackers().map(|it| (it.unit, it.base, self.breakthrough(it))).collect();
        for Clash { units, dealt } in self.battle.clashes.clone() {
            for side in [ATTACKER, BLOCKER] {
                let (foe, share) = (units[1 - side], dealt[side].unwrap_or(0));
                self.damage(foe, share);
                if share > 0
                    && self.permanent(units[side]).is_some_and(|it| it.has(Keyword::Venomous))
                {
                    self.change_counters(foe, Counter::Poison, 1);
                }
            }
        }
        for (unit, base, amount) in hits {
            if amount > 0 && self.base(base).is_up() {
                self.damage(base, amount);
                self.trigger(unit, Occurrence::HitsBase);
            }
        }
        self.stage = Stage::Damaged;
        Ok(())
    }

    /// Units attack and block until all that their damage set off has resolved.
    pub fn finish_battle(&mut self) {
        for attack in self.battle.attacks.iter_mut().filter(|it| it.status == Status::Attacking) {
            attack.status = Status::Finished;
        }
        self.enter(Stage::SecondMain);
    }

    /// Settles what one unit of a clash deals to the other, asking only if it can matter.
    fn settle_share(&mut self, clash: usize, side: usize) -> Flow {
        let this = self.battle.clashes[clash];
        let Some(unit) = self.permanent(this.units[side]).filter(|_| this.dealt[side].is_none())
        else {
            return Ok(());
        };
        let all = || self.battle.clashes_of(side, unit.card);
        let open = || all().filter(|clash| clash.dealt[side].is_none());
        let attack = self.battle.attackers().find(|attack| attack.unit == unit.card);
        let given: u8 = all().filter_map(|clash| clash.dealt[side]).sum();
        let left = unit.power() - given - attack.map_or(0, |attack| self.breakthrough(attack));
        let share = if left == 0 || open().count() == 1 {
            left
        } else if left >= self.lethal(side, open()) {
            self.lethal(side, [this].iter())
        } else {
            let ask = Ask::Divide { clash: clash as u8, side: side as u8, left };
            return self.ask(unit.controller(), ask);
        };
        self.battle.clashes[clash].dealt[side] = Some(share);
        Ok(())
    }
}
