//! A unit's stats and traits once everything that affects it is added up (411).

use super::cards::{Kind, Trait};

/// The order in which continuous effects apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Silence,
    Base,
    Modifiers,
}

impl Layer {
    pub const ALL: [Layer; 3] = [Layer::Silence, Layer::Base, Layer::Modifiers];

    pub fn of(given: Trait) -> Layer {
        match given {
            Trait::NoAbilities => Layer::Silence,
            Trait::BaseStats(..) => Layer::Base,
            _ => Layer::Modifiers,
        }
    }

    pub fn bit(self) -> u8 {
        1 << self as u8
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Flag {
    Blitz,
    Flanking,
    Fortify,
    Provoke,
    Swift,
    Silenced,
    CannotScore,
    CannotRetreat,
    Untargetable,
    NoCombatDamage,
    AttacksOnlyUnoccupied,
    BanishedOnDeath,
    Shielded,
    Rescued,
    /// Another card grants it a trigger.
    Granted,
    /// A delayed trigger waits on it.
    Watched,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Traits {
    /// Attack, health and influence, which modifiers may take below 0.
    pub stats: [i16; 3],
    flags: u16,
    pub glory: u8,
    pub impede: u8,
    /// The least attack with which a unit may attack it.
    pub least_attacker: u8,
}

impl Traits {
    pub fn printed(kind: Kind) -> Traits {
        Traits { stats: kind.stats().unwrap_or_default().map(i16::from), ..Traits::default() }
    }

    #[inline]
    pub fn attack(self) -> u16 {
        self.stats[0].max(0) as u16
    }

    #[inline]
    pub fn health(self) -> u16 {
        self.stats[1].max(0) as u16
    }

    #[inline]
    pub fn influence(self) -> u16 {
        self.stats[2].max(0) as u16
    }

    #[inline]
    pub fn has(self, flag: Flag) -> bool {
        self.flags & (1 << flag as u16) != 0
    }

    #[inline]
    pub fn set(&mut self, flag: Flag) {
        self.flags |= 1 << flag as u16;
    }

    pub fn modify(&mut self, changes: [i16; 3]) {
        for (stat, change) in self.stats.iter_mut().zip(changes) {
            *stat = stat.saturating_add(change);
        }
    }

    /// Adds a trait, unless it is an ability and the unit has lost those.
    pub fn receive(&mut self, given: Trait, as_ability: bool) {
        if !((as_ability || given.is_keyword()) && self.has(Flag::Silenced)) {
            self.add(given);
        }
    }

    pub fn add(&mut self, given: Trait) {
        match given {
            Trait::Stats(attack, health) => self.modify([attack.into(), health.into(), 0]),
            Trait::Influence(influence) => self.modify([0, 0, influence.into()]),
            Trait::BaseStats(attack, health) => {
                self.stats = [attack.into(), health.into(), self.stats[2]];
            }
            Trait::Glory(points) => self.glory = self.glory.saturating_add(points),
            Trait::Impede(less) => self.impede = self.impede.saturating_add(less),
            Trait::SafeFromAttackUpTo(attack) => {
                self.least_attacker = self.least_attacker.max(attack.saturating_add(1));
            }
            Trait::NoAbilities => {
                *self = Traits { stats: self.stats, ..Traits::default() };
                self.set(Flag::Silenced);
            }
            Trait::Blitz => self.set(Flag::Blitz),
            Trait::Flanking => self.set(Flag::Flanking),
            Trait::Fortify => self.set(Flag::Fortify),
            Trait::Provoke => self.set(Flag::Provoke),
            Trait::Swift => self.set(Flag::Swift),
            Trait::CannotScore => self.set(Flag::CannotScore),
            Trait::CannotRetreat => self.set(Flag::CannotRetreat),
            Trait::Untargetable => self.set(Flag::Untargetable),
            Trait::NoCombatDamage => self.set(Flag::NoCombatDamage),
            Trait::AttacksOnlyUnoccupied => self.set(Flag::AttacksOnlyUnoccupied),
            Trait::BanishedOnDeath => self.set(Flag::BanishedOnDeath),
            Trait::Shielded => self.set(Flag::Shielded),
            Trait::Rescued => self.set(Flag::Rescued),
        }
    }

    /// The keywords that it has now.
    pub fn keywords(self) -> impl Iterator<Item = Trait> {
        [
            (self.has(Flag::Blitz), Trait::Blitz),
            (self.has(Flag::Flanking), Trait::Flanking),
            (self.has(Flag::Fortify), Trait::Fortify),
            (self.glory > 0, Trait::Glory(self.glory)),
            (self.impede > 0, Trait::Impede(self.impede)),
            (self.has(Flag::Provoke), Trait::Provoke),
            (self.has(Flag::Swift), Trait::Swift),
        ]
        .into_iter()
        .filter_map(|(has, keyword)| has.then_some(keyword))
    }
}
