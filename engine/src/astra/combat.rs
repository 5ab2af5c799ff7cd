//! Attacks, the Combat Phase (303) and movement between zones (201.4, 405).

use super::action::Action;
use super::board::{ALL_ZONES, Place, Places, Zone, ZoneSet};
use super::cards::circumstances::{PLACEMENT, READINESS};
use super::cards::{Event, Trait};
use super::happening::{Cause, Deed};
use super::referee::{Asking, Next, Options, Referee, Task, Topic};
use super::stack::At;
use super::state::Astra;
use super::traits::Flag;
use crate::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Combat {
    pub zone: Zone,
    pub attacking: Seat,
    /// Where the attacker came from; `None` is staging.
    origin: Option<Zone>,
    /// Whether the zone had no defender when the attacker entered.
    unopposed: bool,
    /// How much of the stack belongs to whatever this combat interrupted.
    pub floor: At,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CombatStep {
    Abilities,
    /// That seat may counter.
    Window(Seat),
    Damage,
    Resolution,
}

/// Where one player may attack, before the attacker itself is considered.
pub(super) struct Openings {
    open: ZoneSet,
    unoccupied: ZoneSet,
    least_attack: [u8; 3],
}

impl Astra {
    pub(super) fn zones_in_combat(&self) -> ZoneSet {
        self.combats.iter().map(|combat| 1 << combat.zone).sum()
    }

    pub(super) fn is_attacked(&self, seat: Seat) -> bool {
        self.combats.last().is_some_and(|combat| combat.attacking != seat)
    }

    pub(super) fn openings(&self, seat: Seat) -> Openings {
        let (board, occupants) = (&self.board, self.board.occupants());
        let held = board.zones_with(occupants & board.side(seat));
        let mut openings = Openings {
            open: ALL_ZONES & !(self.rules.no_attacks | self.zones_in_combat() | held),
            unoccupied: ALL_ZONES & !board.zones_with(occupants),
            least_attack: [0; 3],
        };
        let mut provoking = 0;
        for unit in (occupants - board.side(seat)).iter() {
            let (traits, zone) = (board[unit].traits, board.zone_of(unit).unwrap_or(0));
            provoking |= u8::from(traits.has(Flag::Provoke)) << zone;
            openings.least_attack[usize::from(zone)] = traits.least_attacker;
        }
        if provoking != 0 {
            openings.open &= provoking;
        }
        openings
    }

    /// The zones that `unit` may attack now.
    #[inline]
    pub(super) fn attackable(&self, unit: Place, openings: &Openings) -> ZoneSet {
        let (board, traits) = (&self.board, self.board[unit].traits);
        let may_flank = traits.has(Flag::Flanking) && !board.flanked.has(unit);
        if board.exhausted.has(unit) || (board.in_zones().has(unit) && !may_flank) {
            return 0;
        }
        let limit = if traits.has(Flag::AttacksOnlyUnoccupied) { openings.unoccupied } else { !0 };
        let is_strong_enough = |zone: usize| traits.attack() >= openings.least_attack[zone].into();
        let reach: ZoneSet = (0..3).map(|zone| u8::from(is_strong_enough(zone)) << zone).sum();
        openings.open & limit & reach
    }

    /// Those of `units` that are in a zone and may leave it.
    #[inline]
    pub(super) fn able_to_retreat(&self, units: Places) -> Places {
        (units & self.board.units & self.board.in_zones())
            .keep(|unit| !self.board[unit].traits.has(Flag::CannotRetreat))
    }
}

impl Referee<'_> {
    /// An attack by unit action or by an effect. It uses up Flanking.
    pub fn attack(&mut self, unit: Place, zone: Zone, floor: At) {
        let flanking = Places::only(unit) & self.board.in_zones();
        self.board.flanked |= flanking;
        self.begin_combat(unit, zone, floor);
    }

    fn begin_combat(&mut self, unit: Place, zone: Zone, floor: At) {
        let (attacking, defender) = (self.board.controller(unit), self.board.occupant(zone));
        let origin = self.shift(unit, Some(zone));
        self.board.attackers |= Places::only(unit);
        self.combats.push(Combat { zone, attacking, origin, unopposed: defender.is_none(), floor });
        self.note_of(unit, Deed::Attack(zone));
        self.raise(Event::Attack, unit);
        if let Some(defender) = defender {
            self.raise(Event::Defend, defender);
        }
        self.push(Task::Combat(CombatStep::Abilities));
    }

    pub fn combat_step(&mut self, step: CombatStep) -> Next {
        let Some(&combat) = self.combats.last() else { return Ok(None) };
        let is_window = matches!(step, CombatStep::Window(_));
        if !is_window && self.stack.len() > combat.floor.into() {
            self.push(Task::Resolve(combat.floor));
            return Ok(Some(Task::Combat(step)));
        }
        let next = match step {
            CombatStep::Abilities => CombatStep::Window(combat.attacking.other()),
            CombatStep::Window(seat)
                if self.answer.is_none() && !self.may_respond(self.cards, seat) =>
            {
                CombatStep::Damage
            }
            CombatStep::Window(seat) => {
                match self.ask(Asking::new(seat, Topic::Respond, Options::Plays))? {
                    Action::Pass => CombatStep::Damage,
                    action => {
                        self.make_play(seat, action)?;
                        CombatStep::Window(seat.other())
                    }
                }
            }
            CombatStep::Damage => {
                self.combat_damage(combat.zone);
                CombatStep::Resolution
            }
            CombatStep::Resolution => {
                self.resolve_combat(combat);
                return Ok(None);
            }
        };
        Ok(Some(Task::Combat(next)))
    }

    fn combat_damage(&mut self, zone: Zone) {
        let (Some(attacker), Some(defender)) =
            (self.board.attacker(zone), self.board.occupant(zone))
        else {
            return;
        };
        let strikers = (Places::only(attacker) | Places::only(defender)) - self.board.exhausted;
        let blows = [(attacker, defender), (defender, attacker)].map(|(striker, victim)| {
            let power = if strikers.has(striker) { self.board[striker].traits.attack() } else { 0 };
            (striker, victim, self.unprevented(victim, power))
        });
        for (striker, victim, damage) in blows {
            self.cause = Some(Cause { source: self.board.thing(striker), keyword: None });
            self.damage(Places::only(victim), damage);
        }
        self.cause = None;
        self.board.exhausted |= strikers;
        self.disturb(READINESS);
        self.update();
        for (striker, victim, damage) in blows {
            let is_rescued = self.board[victim].traits.has(Flag::Rescued);
            if damage > 0 && self.board.is_lethally_hurt(victim) && !is_rescued {
                self.raise(Event::Defeat, striker);
            }
        }
    }

    /// How much of a blow gets through, using up a shield if one stops it.
    fn unprevented(&mut self, victim: Place, damage: u16) -> u16 {
        let traits = self.board[victim].traits;
        let is_immune = traits.has(Flag::NoCombatDamage);
        if damage == 0 || !(is_immune || traits.has(Flag::Shielded)) {
            return damage;
        }
        if !is_immune {
            self.use_up(victim, Trait::Shielded);
        }
        self.note_of(victim, Deed::Prevent(damage));
        0
    }

    fn resolve_combat(&mut self, combat: Combat) {
        let (attacker, defender) =
            (self.board.attacker(combat.zone), self.board.occupant(combat.zone));
        self.combats.pop();
        self.end_combat_effects(combat.zone);
        self.disturb(PLACEMENT);
        let Some(unit) = attacker else { return };
        if defender.is_none() {
            self.board.attackers -= Places::only(unit);
            return self.take_control(unit, combat.zone, combat.unopposed);
        }
        let taken = self.board.zones_with(self.board.units) | self.zones_in_combat();
        let origin = combat.origin.filter(|zone| taken & (1 << zone) == 0);
        self.update();
        let may_retreat = !self.board[unit].traits.has(Flag::CannotRetreat);
        self.shift(unit, origin);
        self.note_of(unit, Deed::Move(origin));
        match origin {
            Some(zone) => self.take_control(unit, zone, true),
            None if may_retreat => self.raise(Event::Retreat, unit),
            None => {}
        }
    }

    fn take_control(&mut self, unit: Place, zone: Zone, unopposed: bool) {
        self.note_of(unit, Deed::Control(zone));
        self.raise(Event::TakeControl, unit);
        if unopposed {
            self.raise(Event::TakeUnoccupied, unit);
        }
    }

    /// Moves a unit, and says which zone it left.
    fn shift(&mut self, unit: Place, to: Option<Zone>) -> Option<Zone> {
        let from = self.board.zone_of(unit);
        if from.is_some() {
            self.raise(Event::Leave, unit);
        }
        self.board.relocate(unit, to);
        self.disturb(PLACEMENT);
        from
    }

    /// Sends units back to staging exhausted, and says whether any went.
    pub fn retreat(&mut self, units: Places) -> bool {
        let units = self.able_to_retreat(units);
        for unit in units.iter() {
            self.shift(unit, None);
            self.note_of(unit, Deed::Retreat);
        }
        self.board.exhausted |= units;
        self.disturb(READINESS);
        units.iter().for_each(|unit| self.raise(Event::Retreat, unit));
        !units.is_empty()
    }

    /// Puts a unit into a zone by an effect. It takes an empty zone, joins a combat there, or
    /// starts one against an enemy; it gives way to a friend (201.4). Says whether it went.
    pub fn put_in_zone(&mut self, unit: Place, zone: Zone, floor: At) -> bool {
        let seat = self.board.controller(unit);
        let present = self.board.units & self.board.zone(zone);
        if !(present & self.board.side(seat)).is_empty() {
            self.retreat(Places::only(unit) - present);
            return false;
        }
        let defended = self.board.occupant(zone).is_some();
        let combat = self.combats.iter().position(|combat| combat.zone == zone);
        if defended && combat.is_none() {
            let is_allowed = self.rules.no_attacks & (1 << zone) == 0;
            if is_allowed {
                self.begin_combat(unit, zone, floor);
            }
            return is_allowed;
        }
        let origin = self.shift(unit, Some(zone));
        self.note_of(unit, Deed::Move(Some(zone)));
        match combat {
            Some(index) if defended => {
                self.board.attackers |= Places::only(unit);
                let combat = &mut self.combats[index];
                *combat = Combat { attacking: seat, origin, unopposed: false, ..*combat };
            }
            _ => self.take_control(unit, zone, present.is_empty()),
        }
        true
    }
}
