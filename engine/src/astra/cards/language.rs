//! The closed language that cards are written in. `docs/astra-cards.md` is its manual.

use serde::Deserialize;

use crate::frame::Nested;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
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
#[derive(Clone, Debug, Deserialize)]
#[serde(transparent)]
pub(crate) struct Name {
    pub text: String,
    #[serde(skip)]
    pub number: u16,
}

/// A script's place in its set.
pub(crate) type ScriptId = u16;

/// Steps that run as one effect. Loading moves them into the set's table of scripts.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub(crate) struct Body {
    pub steps: Vec<Step>,
    #[serde(skip)]
    pub script: ScriptId,
}

#[derive(Debug, Deserialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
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
#[derive(Debug, Deserialize)]
pub(crate) enum Rule {
    Discount(Filter, u8),
    OpponentCannotGain,
    ExtraDraws(u8),
    NoAttacksHere,
    NoScoring(Zones),
    NoEnemyScoring(Zones),
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) enum Zones {
    Here,
    Elsewhere,
    WithYourTerritory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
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
#[derive(Clone, Debug, Deserialize)]
#[serde(transparent)]
pub(crate) struct Filter(pub Vec<Term>);

#[derive(Clone, Debug, Deserialize)]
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

#[derive(Clone, Debug, Deserialize)]
pub(crate) enum Condition {
    Exists(Filter),
    AtLeast(u8, Filter),
    Counters(Name, u8),
    ThatCardIs(Filter),
    YourTurn,
    InCombat,
    OutOfCombat,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) enum Cost {
    Supply(u8),
    Exhaust,
    Sacrifice(Filter),
    Discard(u8),
    Points(u8),
}

/// A name for what an effect has targeted or chosen. It ends with the effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Var {
    A,
    B,
}

/// Things on the battlefield.
#[derive(Debug, Deserialize)]
pub(crate) enum Ref {
    This,
    Host,
    /// What the triggering event happened to.
    It,
    A,
    B,
    Each(Filter),
    EachOf(Vec<Filter>),
}

impl Ref {
    pub fn var(&self) -> Option<Var> {
        match self {
            Ref::A => Some(Var::A),
            Ref::B => Some(Var::B),
            _ => None,
        }
    }

    pub fn filters(&self) -> &[Filter] {
        match self {
            Ref::Each(filter) => std::slice::from_ref(filter),
            Ref::EachOf(filters) => filters,
            _ => &[],
        }
    }
}

/// A card outside the battlefield.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Which {
    /// The source's card, in the graveyard.
    This,
    /// The card of what the event happened to, in the graveyard.
    Its,
    /// The card last chosen, looked at or revealed.
    That,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Player {
    You,
    Opponent,
    ItsController,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Amount {
    N(u8),
    CountOf(Var),
    AttackOf(Var),
    DrawnUpTo(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Count {
    One,
    Exactly(u8),
    UpTo(Amount),
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Until {
    ThisCombat,
    ThisTurn,
    YourNextTurnStart,
    YourNextTurnEnd,
    Forever,
}

/// Where a card goes outside the battlefield. It is always its owner's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Destination {
    Hand,
    DeckTop,
    DeckBottom,
    Supply,
    Graveyard,
    Banish,
}

/// Where a card of your own is chosen from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Source {
    Hand,
    Graveyard,
    Supply,
    LookedAt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Heading {
    AnotherZone,
    /// The zone where the last thing chosen was.
    ThatZone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Aim {
    AnyZone,
    EnemyZone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Waive {
    SupplyCost,
    AllCosts,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Step {
    Target(Var, Filter),
    MayTarget(Var, Filter),
    Choose(Var, Count, Filter),

    Damage(Ref, Amount),
    Heal(Ref),
    Destroy(Ref),
    Sacrifice(Ref),
    OpponentSacrifices(Filter),
    Put(Ref, Destination),
    Ready(Ref),
    Exhaust(Ref),
    SkipReady(Ref),
    Retreat(Ref),
    Move(Ref, Heading),
    Attack(Ref, Aim),
    Steal(Ref),
    Flip(Ref),
    Give(Ref, Trait, Until),
    /// Like `Give`, but as an ability, which `NoAbilities` switches off.
    Grant(Ref, Trait, Until),
    Counters(Ref, Name, i8),
    Watch(Ref, Event, Until, Body),
    Make(u8, Name),

    Draw(Player, Amount),
    Discard(Player, u8),
    Gain(Player, Amount),
    Lose(Player, Amount),
    Float(u8),
    Pay(u8),
    HoldSupply,
    BarScoring(Until),
    Advance,

    Look(u8),
    RevealTop,
    ChooseCard(Source, Filter),
    MayChooseCard(Source, Filter),
    PutCard(Which, Destination),
    Deploy(Which),
    BottomTheRest,
    Allow {
        until: Until,
        #[serde(default)]
        or_supply: bool,
        #[serde(default)]
        gains: Option<Trait>,
    },
    MayPlay(Filter, Waive),

    May(Vec<Step>),
    IfSo(Vec<Step>),
    If(Vec<Condition>, Vec<Step>),
    OneOf(Vec<Vec<Step>>),
    EachPlayer(Body),
}

/// The things on the battlefield that a step acts on, by shared or unique reference.
macro_rules! subject_of {
    ($step:expr) => {
        match $step {
            Step::Damage(subject, _)
            | Step::Heal(subject)
            | Step::Destroy(subject)
            | Step::Sacrifice(subject)
            | Step::Put(subject, _)
            | Step::Ready(subject)
            | Step::Exhaust(subject)
            | Step::SkipReady(subject)
            | Step::Retreat(subject)
            | Step::Move(subject, _)
            | Step::Attack(subject, _)
            | Step::Steal(subject)
            | Step::Flip(subject)
            | Step::Give(subject, ..)
            | Step::Grant(subject, ..)
            | Step::Counters(subject, ..)
            | Step::Watch(subject, ..) => Some(subject),
            _ => None,
        }
    };
}

impl Step {
    pub fn subject(&self) -> Option<&Ref> {
        subject_of!(self)
    }

    pub fn subject_mut(&mut self) -> Option<&mut Ref> {
        subject_of!(self)
    }

    pub fn amount(&self) -> Option<Amount> {
        match self {
            Step::Damage(_, amount)
            | Step::Draw(_, amount)
            | Step::Gain(_, amount)
            | Step::Lose(_, amount)
            | Step::Choose(_, Count::UpTo(amount), _) => Some(*amount),
            _ => None,
        }
    }

    pub fn player(&self) -> Option<Player> {
        match self {
            Step::Draw(player, _)
            | Step::Discard(player, _)
            | Step::Gain(player, _)
            | Step::Lose(player, _) => Some(*player),
            _ => None,
        }
    }

    pub fn branches(&self) -> &[Vec<Step>] {
        match self {
            Step::May(steps) | Step::IfSo(steps) | Step::If(_, steps) => {
                std::slice::from_ref(steps)
            }
            Step::OneOf(branches) => branches,
            _ => &[],
        }
    }
}

impl Nested for Step {
    fn branch(&self, index: u8) -> Option<&[Step]> {
        self.branches().get(usize::from(index)).map(Vec::as_slice)
    }
}
