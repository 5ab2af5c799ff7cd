//! The closed language of cards and their abilities. `docs/astra-cards.md` is its manual.

use serde::{Deserialize, Serialize};

use super::steps::{Amount, Step};

/// A card as its set writes it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Card {
    pub id: String,
    pub name: String,
    pub affinity: Affinity,
    pub rarity: Rarity,
    pub cost: u8,
    pub kind: Kind,
    #[serde(default)]
    pub renowned: bool,
    #[serde(default)]
    pub subtypes: Vec<Name>,
    #[serde(default)]
    pub abilities: Vec<Ability>,
}

/// The one subtype that has a rule of its own.
pub(super) const COUNTER: &str = "Counter";

impl Card {
    pub fn is_counter_tactic(&self) -> bool {
        self.kind == Kind::Tactic && self.subtypes.iter().any(|name| name.text == COUNTER)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) enum Affinity {
    Lux,
    Nox,
    Solara,
    Caelum,
    Terra,
    Neutral,
}

impl Affinity {
    /// The five that count towards a deck's two, in the order of their bits.
    pub const COUNTED: [Affinity; 5] =
        [Affinity::Lux, Affinity::Nox, Affinity::Solara, Affinity::Caelum, Affinity::Terra];

    /// Its bit in a set of affinities. Neutral has none.
    pub fn bit(self) -> u8 {
        (1 << self as u8) & 31
    }

    pub fn name(self) -> &'static str {
        ["Lux", "Nox", "Solara", "Caelum", "Terra", "Neutral"][self as usize]
    }

    /// The names of a set of affinities.
    pub fn names(set: u8) -> Vec<&'static str> {
        Affinity::COUNTED.iter().filter(|one| one.bit() & set != 0).map(|one| one.name()).collect()
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) enum Rarity {
    Common,
    Uncommon,
    Rare,
    Legendary,
    Promo,
    Token,
}

impl Rarity {
    pub fn name(self) -> &'static str {
        ["Common", "Uncommon", "Rare", "Legendary", "Promo", "Token"][self as usize]
    }
}

/// A primary type, with attack, health and influence where it has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Kind {
    Unit(u8, u8, u8),
    Token(u8, u8, u8),
    Item(u8, u8, u8),
    Tactic,
    Territory,
}

impl Kind {
    pub fn is_unit(self) -> bool {
        matches!(self, Kind::Unit(..) | Kind::Token(..))
    }

    pub fn is_token(self) -> bool {
        matches!(self, Kind::Token(..))
    }

    pub fn is_item(self) -> bool {
        matches!(self, Kind::Item(..))
    }

    pub fn stats(self) -> Option<[u8; 3]> {
        match self {
            Kind::Unit(attack, health, influence)
            | Kind::Token(attack, health, influence)
            | Kind::Item(attack, health, influence) => Some([attack, health, influence]),
            Kind::Tactic | Kind::Territory => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Kind::Unit(..) => "unit",
            Kind::Token(..) => "token",
            Kind::Item(..) => "item",
            Kind::Tactic => "tactic",
            Kind::Territory => "territory",
        }
    }
}

/// A subtype, counter or token name. Loading numbers it, so that the rules compare no strings.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub(crate) struct Name {
    pub text: String,
    #[serde(skip)]
    pub number: u16,
}

/// A script's place in its set.
pub(crate) type ScriptId = u16;

/// Steps that run as one effect. Loading moves them into the set's table of scripts.
#[derive(Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub(crate) struct Body {
    pub steps: Vec<Step>,
    #[serde(skip)]
    pub script: ScriptId,
}

#[derive(Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) enum Ability {
    /// A keyword or other trait of the unit itself.
    Has(Trait),
    /// What a tactic does.
    Does(Body),
    /// A trigger on something that happens to this card, or on a moment of the turn.
    On(Event, Body),
    When {
        event: Event,
        #[serde(default)]
        of: Option<Filter>,
        #[serde(default)]
        only_if: Vec<Condition>,
        #[serde(default)]
        once_per_turn: bool,
        does: Body,
    },
    Activated {
        cost: Vec<Cost>,
        #[serde(default)]
        only_if: Vec<Condition>,
        does: Body,
    },
    Static {
        of: Filter,
        #[serde(default)]
        only_if: Vec<Condition>,
        gives: Vec<Trait>,
    },
    /// The units that match have a trigger as their own.
    Grants {
        of: Filter,
        on: Event,
        does: Body,
    },
    Rule {
        #[serde(default)]
        only_if: Vec<Condition>,
        rule: Rule,
    },
    ExtraCost(Vec<Cost>),
    PlayOnlyIf(Vec<Condition>),
    FromGraveyard {
        #[serde(default)]
        ready: bool,
        #[serde(default)]
        gains: Option<Trait>,
    },
    /// The unit's base influence is X.
    InfluenceIs(Amount),
}

/// Something that a unit can be, printed or for a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) enum Trait {
    Blitz,
    Flanking,
    Fortify,
    Glory(u8),
    Impede(u8),
    Provoke,
    Swift,
    Stats(i8, i8),
    Influence(i8),
    BaseStats(u8, u8),
    NoAbilities,
    CannotScore,
    CannotRetreat,
    Untargetable,
    NoCombatDamage,
    SafeFromAttackUpTo(u8),
    AttacksOnlyUnoccupied,
    BanishedOnDeath,
    /// The next combat damage to it is prevented.
    Shielded,
    /// If it would die it is banished instead, and comes back.
    Rescued,
}

impl Trait {
    pub fn is_keyword(self) -> bool {
        use Trait::{Blitz, Flanking, Fortify, Glory, Impede, Provoke, Swift};
        matches!(self, Blitz | Flanking | Fortify | Glory(_) | Impede(_) | Provoke | Swift)
    }
}

/// A change to the rules for players or zones.
#[derive(Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) enum Rule {
    Discount(Filter, u8),
    OpponentCannotGain,
    ExtraDraws(u8),
    NoAttacksHere,
    NoScoring(Zones),
    NoEnemyScoring(Zones),
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) enum Zones {
    Here,
    Elsewhere,
    WithYourTerritory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) enum Event {
    Play,
    Enter,
    Death,
    Attack,
    Defend,
    Ready,
    Retreat,
    Score,
    Flip,
    TakeControl,
    TakeUnoccupied,
    Leave,
    Defeat,
    Damaged,
    Counted,
    YourTactic,
    YourTurnStart,
    YourTurnEnd,
    EveryTurnEnd,
}

impl Event {
    pub fn bit(self) -> u32 {
        1 << self as u32
    }

    /// Whether it happens to something on the battlefield.
    pub fn has_subject(self) -> bool {
        (self as u8) < Event::YourTactic as u8
    }
}

/// Terms that must all hold, except that of several types any one will do.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub(crate) struct Filter(pub Vec<Term>);

#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) enum Term {
    Unit,
    Item,
    Territory,
    Tactic,
    NonRenowned,
    CostAtMost(u8),
    Affinity(Affinity),
    Subtype(Vec<Name>),
    This,
    Host,
    Other,
    Friendly,
    Enemy,
    Here,
    InZone,
    InStaging,
    Attacker,
    Defender,
    Controlling,
    Ready,
    Exhausted,
    FaceDown,
    HighestCost,
}

/// Whether a filter has a term that fits the pattern.
macro_rules! has_term {
    ($filter:expr, $pattern:pat) => {
        $filter.0.iter().any(|term| matches!(term, $pattern))
    };
}
pub(crate) use has_term;

#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) enum Condition {
    Exists(Filter),
    AtLeast(u8, Filter),
    Counters(Name, u8),
    ThatCardIs(Filter),
    YourTurn,
    InCombat,
    OutOfCombat,
    Compare(Amount, Relation, Amount),
    /// The counter that `Negate` would stop comes from such a card.
    Answering(Filter),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) enum Relation {
    MoreThan,
    FewerThan,
    AtLeast,
    AtMost,
    Exactly,
}

impl Relation {
    pub fn holds(self, left: u16, right: u16) -> bool {
        match self {
            Relation::MoreThan => left > right,
            Relation::FewerThan => left < right,
            Relation::AtLeast => left >= right,
            Relation::AtMost => left <= right,
            Relation::Exactly => left == right,
        }
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) enum Cost {
    Supply(u8),
    Exhaust,
    Sacrifice(Filter),
    Discard(u8),
    Points(u8),
}
