//! Card data: what a set's RON holds, and the facts worked out from it when it loads.

mod check;
mod language;
mod numbers;
mod warnings;

use serde::{Deserialize, Serialize};

pub(super) use self::language::{
    Ability, Amount, Condition, Counter, Filter, MAX_TARGETS, Occurrence, Party, Place, Step,
    Trait, Trigger, Who, Window,
};
pub(super) use self::numbers::{Keyword, Keywords, Numbers};
use super::view::Stats;
use crate::cards::read_ron;
use crate::set_file::{Misreading, misread_start};
use crate::vetting::{Format, Roster};
use crate::{CardInfo, CardSet, CardSetError, Face};

/// A checked set of Legions of Will cards.
#[derive(Debug)]
pub struct Cards {
    source: String,
    cards: Vec<Card>,
    /// The least cost of each [`Type`] that the set has, which bounds what a hidden card can do.
    cheapest: [Option<u8>; 5],
    cheapest_redeem: Option<u8>,
}

#[derive(Deserialize)]
#[serde(rename = "CardSet", deny_unknown_fields)]
struct WrittenSet {
    #[serde(rename = "format")]
    _format: Format,
    cards: Vec<Card>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Card {
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub rarity: Rarity,
    #[serde(rename = "kind")]
    printed: Printed,
    #[serde(default)]
    pub subtypes: Vec<Subtype>,
    #[serde(default)]
    pub(super) keywords: Keywords,
    #[serde(default)]
    pub abilities: Vec<Ability>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Rarity {
    #[default]
    Common,
    Uncommon,
    Rare,
    Legendary,
}

/// A card's type with the numbers that the type prints.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename = "Kind", deny_unknown_fields)]
enum Printed {
    Unit {
        cost: u8,
        power: i8,
        will: i8,
    },
    Upgrade {
        cost: u8,
        #[serde(default)]
        defense: i8,
        #[serde(default)]
        capacity: i8,
        #[serde(default)]
        production: i8,
    },
    Action {
        cost: u8,
    },
    Trap {
        cost: u8,
    },
    Base {
        cost: u8,
        defense: i8,
        capacity: i8,
        production: i8,
    },
}

/// The rulebook's five card types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Type {
    Unit,
    Upgrade,
    Action,
    Trap,
    Base,
}

impl Type {
    pub fn word(self) -> &'static str {
        ["unit", "upgrade", "action", "trap", "base"][self as usize]
    }
}

const REDEEM: &str = "Redeem";

/// A subtype's name behind a hash of it, so that play compares numbers.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(from = "String", into = "String")]
pub struct Subtype {
    hash: u32,
    /// Whether it is the one subtype that has a rule of its own.
    is_redeem: bool,
    pub name: String,
}

impl From<String> for Subtype {
    fn from(name: String) -> Subtype {
        let mix = |hash: u32, byte: u8| hash.wrapping_mul(31).wrapping_add(byte.into());
        Subtype { hash: name.bytes().fold(0, mix), is_redeem: name == REDEEM, name }
    }
}

impl From<Subtype> for String {
    fn from(subtype: Subtype) -> String {
        subtype.name
    }
}

impl Card {
    #[inline]
    pub fn kind(&self) -> Type {
        match self.printed {
            Printed::Unit { .. } => Type::Unit,
            Printed::Upgrade { .. } => Type::Upgrade,
            Printed::Action { .. } => Type::Action,
            Printed::Trap { .. } => Type::Trap,
            Printed::Base { .. } => Type::Base,
        }
    }

    /// What it costs to play; for a base or a trap, to activate.
    #[inline]
    pub fn cost(&self) -> u8 {
        match self.printed {
            Printed::Unit { cost, .. }
            | Printed::Upgrade { cost, .. }
            | Printed::Action { cost }
            | Printed::Trap { cost }
            | Printed::Base { cost, .. } => cost,
        }
    }

    #[inline]
    pub fn numbers(&self) -> Numbers {
        let none = Numbers { keywords: self.keywords, ..Numbers::default() };
        match self.printed {
            Printed::Unit { power, will, .. } => Numbers { power, will, ..none },
            Printed::Upgrade { defense, capacity, production, .. }
            | Printed::Base { defense, capacity, production, .. } => {
                Numbers { defense, capacity, production, ..none }
            }
            Printed::Action { .. } | Printed::Trap { .. } => none,
        }
    }

    #[inline]
    pub fn is_legendary(&self) -> bool {
        self.rarity == Rarity::Legendary
    }

    #[inline]
    pub fn redeems(&self) -> bool {
        self.kind() == Type::Action && self.subtypes.iter().any(|it| it.is_redeem)
    }

    /// The targets and steps of its ability number `index`, from 0.
    #[inline]
    pub fn script(&self, index: u8) -> (&[Filter], &[Step]) {
        self.abilities.get(usize::from(index)).map_or((&[], &[]), Ability::script)
    }
}

impl Cards {
    /// The least printed cost of a type, or `None` if the set has no such card.
    #[inline]
    pub(super) fn cheapest(&self, kind: Type) -> Option<u8> {
        self.cheapest[kind as usize]
    }

    #[inline]
    pub(super) fn cheapest_redeem(&self) -> Option<u8> {
        self.cheapest_redeem
    }

    /// Every card with its face.
    pub(super) fn all(&self) -> impl Iterator<Item = (Face, &Card)> + Clone {
        (0..).map(Face::new).zip(&self.cards)
    }

    pub(super) fn bases(&self) -> impl Iterator<Item = (Face, &Card)> + Clone {
        self.all().filter(|(_, card)| card.kind() == Type::Base)
    }
}

impl std::ops::Index<Face> for Cards {
    type Output = Card;

    #[inline]
    fn index(&self, face: Face) -> &Card {
        &self.cards[usize::from(face.index())]
    }
}

impl CardSet for Cards {
    type Stats = Stats;

    fn parse(source: &str) -> Result<Cards, CardSetError> {
        let WrittenSet { cards, .. } = read_ron(source)?;
        let roster =
            Roster::check(source, cards.iter().map(|it| (it.id.clone(), it.name.clone())))?;
        for (index, card) in cards.iter().enumerate() {
            card.check().map_err(|cause| roster.blame(index, &cause))?;
        }
        let least = |wanted: &dyn Fn(&Card) -> bool| {
            cards.iter().filter(|card| wanted(card)).map(Card::cost).min()
        };
        let cheapest = [Type::Unit, Type::Upgrade, Type::Action, Type::Trap, Type::Base]
            .map(|kind| least(&|card| card.kind() == kind));
        let cheapest_redeem = least(&Card::redeems);
        Ok(Cards { source: source.to_owned(), cards, cheapest, cheapest_redeem })
    }

    fn source(&self) -> &str {
        &self.source
    }

    fn definitions(&self) -> Vec<String> {
        self.cards.iter().map(|card| format!("{card:?}")).collect()
    }

    fn warnings(&self) -> Vec<CardSetError> {
        warnings::of(self)
    }

    fn abilities(&self) -> Vec<serde_json::Value> {
        self.cards.iter().map(|card| serde_json::json!(card.abilities)).collect()
    }

    #[cfg(feature = "schema")]
    fn ability_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        generator.subschema_for::<Ability>()
    }

    fn misread_card(text: &str) -> Option<Misreading> {
        misread_start::<Card>(text)
    }

    fn size(&self) -> u16 {
        self.cards.len() as u16
    }

    fn id(&self, face: Face) -> &str {
        &self[face].id
    }

    fn name(&self, face: Face) -> &str {
        &self[face].name
    }

    fn info(&self, face: Face) -> CardInfo<Stats> {
        let card = &self[face];
        let (kind, numbers) = (card.kind(), card.numbers());
        let of_unit = |number: i8| (kind == Type::Unit).then_some(number.unsigned_abs());
        let of_base =
            |number: i8| matches!(kind, Type::Base | Type::Upgrade).then_some(number.into());
        CardInfo {
            face,
            id: card.id.clone(),
            name: card.name.clone(),
            kind: kind.word(),
            subtypes: card.subtypes.iter().map(|subtype| subtype.name.clone()).collect(),
            stats: Stats {
                rarity: ["common", "uncommon", "rare", "legendary"][card.rarity as usize],
                cost: card.cost(),
                power: of_unit(numbers.power),
                will: of_unit(numbers.will),
                defense: of_base(numbers.defense),
                capacity: of_base(numbers.capacity),
                production: of_base(numbers.production),
                keywords: numbers.keywords.names(),
            },
            text: card.text(),
        }
    }
}
