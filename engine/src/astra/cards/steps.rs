//! The steps that an effect is made of, and what they refer to.

use serde::{Deserialize, Serialize};

use super::language::{Body, Condition, Event, Filter, Name, Trait};
use crate::frame::Nested;

/// A name for what an effect has targeted or chosen. It ends with the effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) enum Var {
    A,
    B,
}

/// Things on the battlefield.
#[derive(Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) enum Which {
    /// The source's card, in the graveyard.
    This,
    /// The card of what the event happened to, in the graveyard.
    Its,
    /// The card last chosen, looked at or revealed.
    That,
}

/// A player, as the effect's controller sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "Player")] // The manual's word, which load errors quote.
pub(crate) enum Party {
    You,
    Opponent,
    ItsController,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) enum Amount {
    N(u8),
    CountOf(Var),
    AttackOf(Var),
    DrawnUpTo(u8),
    Count(Filter),
    CardsIn(Party, Area),
    /// The only cards outside the battlefield whose faces are all public.
    InGraveyard(Party, Filter),
    CountersOnThis(Name),
    PointsOf(Party),
}

impl Amount {
    pub fn var(&self) -> Option<Var> {
        if let Amount::CountOf(var) | Amount::AttackOf(var) = self { Some(*var) } else { None }
    }
}

/// Cards that anyone can count, though not see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) enum Area {
    Hand,
    Deck,
    Supply,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) enum Count {
    One,
    Exactly(u8),
    UpTo(Amount),
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) enum Until {
    ThisCombat,
    ThisTurn,
    YourNextTurnStart,
    YourNextTurnEnd,
    Forever,
}

/// Where a card goes outside the battlefield. It is always its owner's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) enum Destination {
    Hand,
    DeckTop,
    DeckBottom,
    Supply,
    Graveyard,
    Banish,
}

/// Where a card of your own is chosen from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) enum Source {
    Hand,
    Graveyard,
    Supply,
    LookedAt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) enum Heading {
    AnotherZone,
    /// The zone where the last thing chosen was.
    ThatZone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) enum Aim {
    AnyZone,
    EnemyZone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) enum Waive {
    SupplyCost,
    AllCosts,
}

#[derive(Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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

    Draw(Party, Amount),
    Discard(Party, u8),
    Mill(Party, Amount),
    Gain(Party, Amount),
    Lose(Party, Amount),
    Float(u8),
    Pay(u8),
    HoldSupply,
    BarScoring(Until),
    Advance,
    Negate,

    Look(u8),
    RevealTop,
    Search(Filter),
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

/// The number that a step works with, by shared or unique reference.
macro_rules! amount_of {
    ($step:expr) => {
        match $step {
            Step::Damage(_, amount)
            | Step::Draw(_, amount)
            | Step::Mill(_, amount)
            | Step::Gain(_, amount)
            | Step::Lose(_, amount)
            | Step::Choose(_, Count::UpTo(amount), _) => Some(amount),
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

    pub fn amount(&self) -> Option<&Amount> {
        amount_of!(self)
    }

    pub fn amount_mut(&mut self) -> Option<&mut Amount> {
        amount_of!(self)
    }

    /// Whether it takes `That` somewhere, or lets it be played.
    pub fn uses_that_card(&self) -> bool {
        matches!(
            self,
            Step::PutCard(Which::That, _) | Step::Deploy(Which::That) | Step::Allow { .. }
        )
    }

    pub fn player(&self) -> Option<Party> {
        match self {
            Step::Draw(player, _)
            | Step::Discard(player, _)
            | Step::Mill(player, _)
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
