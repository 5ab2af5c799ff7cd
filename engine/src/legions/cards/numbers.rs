//! The numbers and keywords that cards print, grant and end up with.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use crate::legions::glossary::GLOSSARY;

/// A card's numbers, or a change to them. Sums stop at the ends of `i8`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(from = "Vec<Keyword>", into = "Vec<&'static str>")]
pub struct Keywords(u16);

impl From<Vec<Keyword>> for Keywords {
    fn from(keywords: Vec<Keyword>) -> Keywords {
        Keywords(keywords.into_iter().fold(0, |bits, keyword| bits | 1 << keyword as u16))
    }
}

impl From<Keywords> for Vec<&'static str> {
    fn from(keywords: Keywords) -> Self {
        keywords.names()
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

    /// The set of the one keyword with this name, in any letter case.
    pub fn called(name: &str) -> Option<Keywords> {
        let is_called = |bit: &usize| GLOSSARY[*bit].0.eq_ignore_ascii_case(name);
        (0..=Keyword::Warded as usize).find(is_called).map(|bit| Keywords(1 << bit))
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
