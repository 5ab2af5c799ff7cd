//! The numbers and keywords that cards print, grant and end up with, and what the words mean.

use std::ops::AddAssign;

use serde::Deserialize;

/// A card's numbers, or a change to them. Sums stop at the ends of `i8`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Numbers {
    pub power: i8,
    pub will: i8,
    pub defense: i8,
    pub capacity: i8,
    pub production: i8,
    pub keywords: Keywords,
}

impl Numbers {
    /// Each number with its name.
    pub fn named(self) -> [(&'static str, i8); 5] {
        [
            ("power", self.power),
            ("will", self.will),
            ("defense", self.defense),
            ("capacity", self.capacity),
            ("production", self.production),
        ]
    }
}

impl AddAssign for Numbers {
    #[inline]
    fn add_assign(&mut self, more: Numbers) {
        self.power = self.power.saturating_add(more.power);
        self.will = self.will.saturating_add(more.will);
        self.defense = self.defense.saturating_add(more.defense);
        self.capacity = self.capacity.saturating_add(more.capacity);
        self.production = self.production.saturating_add(more.production);
        self.keywords = self.keywords.union(more.keywords);
    }
}

/// A named exception to the rules for units, in the order of [`GLOSSARY`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Keyword {
    Bulwark,
    Duelist,
    Elusive,
    Fearless,
    Garrison,
    Nimble,
    Overrun,
    Reckless,
    Roaming,
    Sentry,
    Tireless,
    Venomous,
    Warded,
}

/// A set of keywords.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "Vec<Keyword>")]
pub struct Keywords(u16);

impl From<Vec<Keyword>> for Keywords {
    fn from(keywords: Vec<Keyword>) -> Keywords {
        Keywords(keywords.into_iter().fold(0, |bits, keyword| bits | 1 << keyword as u16))
    }
}

impl Keywords {
    #[inline]
    fn union(self, other: Keywords) -> Keywords {
        Keywords(self.0 | other.0)
    }

    #[inline]
    pub fn has(self, keyword: Keyword) -> bool {
        self.0 & 1 << keyword as u16 != 0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn names(self) -> Vec<&'static str> {
        (0..=Keyword::Warded as usize)
            .filter(|bit| self.0 & 1 << bit != 0)
            .map(|bit| GLOSSARY[bit].0)
            .collect()
    }
}

/// The keywords, then the rulebook's own terms.
pub const GLOSSARY: &[(&str, &str)] = &[
    ("Bulwark", "This unit may block two attackers."),
    ("Duelist", "At most one unit may block this unit."),
    ("Elusive", "This unit cannot be blocked."),
    ("Fearless", "This unit attacks without rolling against its will."),
    ("Garrison", "This unit cannot attack."),
    ("Nimble", "This unit may move on the turn that it enters, and may attack after moving."),
    (
        "Overrun",
        "When this unit is blocked, damage beyond what destroys its blockers hits the base.",
    ),
    ("Reckless", "This unit cannot block."),
    ("Roaming", "This unit may move twice each turn."),
    ("Sentry", "This unit may block at any of your bases."),
    ("Tireless", "Attacking does not rest this unit."),
    ("Venomous", "A unit that this unit damages in battle gets a poison counter."),
    ("Warded", "Your opponent cannot target this unit."),
    ("Power", "The damage that a unit deals, and the damage in one turn that destroys it."),
    (
        "Will",
        "A unit attacks only if a d12 rolls at least its will. Each will counter lowers it by 1.",
    ),
    (
        "Defense",
        "The damage in one turn that destroys a base. Lose every face-up base and you lose.",
    ),
    ("Capacity", "How many units, upgrades and traps a base can hold."),
    ("Production", "The resource that a base adds to your reserve each turn, up to 20 in all."),
    (
        "Redeem",
        "Instead of playing this action, you may pay its cost to discard it; your hand then refills.",
    ),
    (
        "Trap",
        "Set it face down for 2. Pay its own cost to activate it when its base is in the danger that it names.",
    ),
    ("Fatigue", "A fatigued trap cannot be activated until its controller's next reset step."),
    ("Rest", "A rested unit cannot attack, block or move until its controller's next reset step."),
    (
        "Poison",
        "A poisoned unit gets one more counter on each of its controller's turns, and is destroyed when they reach its power.",
    ),
    (
        "Ice",
        "An iced unit cannot attack, block or move, and an iced upgrade adds nothing to its base. One counter melts on each of its controller's turns.",
    ),
    ("Negate", "A negated card leaves the chain for the graveyard without its effect."),
    ("Legendary", "A deck holds one copy, and one legendary base, which cannot start face up."),
    (
        "Built-in cards",
        "The built-in set, First Muster, is facedown's own and model-authored. It is not the publisher's.",
    ),
];
