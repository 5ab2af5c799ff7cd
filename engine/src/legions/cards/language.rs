//! The closed language that abilities are written in. `docs/legions-cards.md` is its manual.

use serde::{Deserialize, Serialize};

use super::numbers::Numbers;
use super::{Subtype, Type};
use crate::frame::Nested;

/// The most targets that one ability has.
pub const MAX_TARGETS: usize = 3;

/// One line of a card's text box.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub enum Ability {
    /// What an action does when it resolves.
    Effect {
        #[serde(default)]
        targets: Vec<Filter>,
        steps: Vec<Step>,
    },
    /// What a trap does, and what must be happening to its base.
    Trap {
        when: Vec<Window>,
        #[serde(default)]
        targets: Vec<Filter>,
        steps: Vec<Step>,
    },
    /// Goes on the chain by itself.
    Triggered {
        on: Trigger,
        #[serde(default)]
        targets: Vec<Filter>,
        steps: Vec<Step>,
    },
    /// Used once a turn in its controller's main phase.
    Activated {
        #[serde(default)]
        cost: u8,
        #[serde(default)]
        rest: bool,
        #[serde(default)]
        sacrifice: bool,
        #[serde(default)]
        targets: Vec<Filter>,
        steps: Vec<Step>,
    },
    /// A bonus that lasts while the card is face up on the battlefield.
    Static {
        to: Who,
        bonus: Numbers,
        #[serde(default)]
        when: Option<Condition>,
    },
    /// Changes a player's maximum hand size.
    HandSize(Party, i8),
    /// Lowers what its controller pays for cards of a type.
    Discount(Type, u8),
}

impl Ability {
    /// Its targets and steps; both are empty for an ability that never goes on the chain.
    pub fn script(&self) -> (&[Filter], &[Step]) {
        match self {
            Ability::Effect { targets, steps }
            | Ability::Trap { targets, steps, .. }
            | Ability::Triggered { targets, steps, .. }
            | Ability::Activated { targets, steps, .. } => (targets, steps),
            Ability::Static { .. } | Ability::HandSize(..) | Ability::Discount(..) => (&[], &[]),
        }
    }
}

/// What may be happening to a trap's base for the trap to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Window {
    Attacked,
    Targeted,
    Destroyed,
}

/// What sets off a triggered ability.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Trigger {
    /// Its controller's effect step.
    TurnStart,
    /// Its controller's end phase.
    TurnEnd,
    When(Who, Occurrence),
}

/// Something that a card does or undergoes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Occurrence {
    IsPlayed,
    Enters,
    Moves,
    Attacks,
    Falters,
    Blocks,
    HitsBase,
    IsAttacked,
    IsActivated,
    IsDestroyed,
}

/// One thing that an effect does.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub enum Step {
    Damage(Who, Amount),
    Repair(Who),
    Destroy(Who),
    /// Until the turn ends.
    Boost(Who, Numbers),
    AddCounters(Who, Counter, Amount),
    RemoveCounters(Who, Counter),
    Rest(Who),
    Reset(Who),
    Fatigue(Who),
    Reveal(Who),
    Activate(Who),
    Negate(Who),
    ToHand(Who),
    ToDeck(Who),
    Move(Who),
    Deploy(Who),
    TakeControl(Who),
    Become(Who),
    Gain(Party, Amount),
    Lose(Party, Amount),
    Draw(Party, u8),
    Discard(Party, u8),
    Mill(Party, u8),
    RevealHand(Party),
    Sacrifice(Party, Filter),
    Search(Filter),
    If {
        test: Condition,
        then: Vec<Step>,
        #[serde(default)]
        otherwise: Vec<Step>,
    },
    Roll {
        at_least: u8,
        then: Vec<Step>,
        #[serde(default)]
        otherwise: Vec<Step>,
    },
    May {
        #[serde(default)]
        pay: u8,
        then: Vec<Step>,
    },
    OneOf(Vec<Vec<Step>>),
}

impl Step {
    /// The cards that it acts on, if it names any.
    pub fn who(&self) -> Option<&Who> {
        match self {
            Step::Damage(who, _)
            | Step::Repair(who)
            | Step::Destroy(who)
            | Step::Boost(who, _)
            | Step::AddCounters(who, ..)
            | Step::RemoveCounters(who, _)
            | Step::Rest(who)
            | Step::Reset(who)
            | Step::Fatigue(who)
            | Step::Reveal(who)
            | Step::Activate(who)
            | Step::Negate(who)
            | Step::ToHand(who)
            | Step::ToDeck(who)
            | Step::Move(who)
            | Step::Deploy(who)
            | Step::TakeControl(who)
            | Step::Become(who) => Some(who),
            _ => None,
        }
    }

    /// Each of its inner lists.
    pub fn branches(&self) -> impl Iterator<Item = &[Step]> {
        (0..u8::MAX).map_while(|index| self.branch(index))
    }
}

impl Nested for Step {
    fn branch(&self, index: u8) -> Option<&[Step]> {
        match (self, index) {
            (Step::If { then, .. } | Step::Roll { then, .. } | Step::May { then, .. }, 0) => {
                Some(then)
            }
            (Step::If { otherwise, .. } | Step::Roll { otherwise, .. }, 1) => Some(otherwise),
            (Step::OneOf(modes), _) => modes.get(usize::from(index)).map(Vec::as_slice),
            _ => None,
        }
    }
}

/// The cards that a step or an ability concerns.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Who {
    This,
    /// The base that this card is attached to.
    ThisBase,
    /// What set off the trigger.
    That,
    /// One of the ability's targets, from 1.
    Target(u8),
    Each(Filter),
}

/// A player, as the ability's controller sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "Player")] // The manual's word, which load errors quote.
pub enum Party {
    You,
    Opponent,
}

/// A number that is worked out when the step runs.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Amount {
    N(u8),
    Count(Filter),
    PowerOf(Who),
}

/// A public fact that is true or false.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Condition {
    AtLeast(u8, Filter),
    Reserve(Party, u8),
    YourTurn,
}

/// The rulebook's three counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Counter {
    Poison,
    Ice,
    Will,
}

/// A description that cards fit or do not.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(from = "WrittenFilter", into = "WrittenFilter")]
pub struct Filter {
    /// `None` fits every type but bases.
    pub noun: Option<Type>,
    pub place: Place,
    pub traits: Vec<Trait>,
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "Filter")]
enum WrittenFilter {
    Unit(Vec<Trait>),
    Upgrade(Vec<Trait>),
    Trap(Vec<Trait>),
    Action(Vec<Trait>),
    Base(Vec<Trait>),
    Card(Vec<Trait>),
}

impl From<WrittenFilter> for Filter {
    fn from(written: WrittenFilter) -> Filter {
        let (noun, traits) = match written {
            WrittenFilter::Unit(traits) => (Some(Type::Unit), traits),
            WrittenFilter::Upgrade(traits) => (Some(Type::Upgrade), traits),
            WrittenFilter::Trap(traits) => (Some(Type::Trap), traits),
            WrittenFilter::Action(traits) => (Some(Type::Action), traits),
            WrittenFilter::Base(traits) => (Some(Type::Base), traits),
            WrittenFilter::Card(traits) => (None, traits),
        };
        let place = traits.iter().find_map(Trait::place).unwrap_or(Place::Battlefield);
        Filter { noun, place, traits }
    }
}

impl From<Filter> for WrittenFilter {
    fn from(Filter { noun, traits, .. }: Filter) -> WrittenFilter {
        match noun {
            Some(Type::Unit) => WrittenFilter::Unit(traits),
            Some(Type::Upgrade) => WrittenFilter::Upgrade(traits),
            Some(Type::Trap) => WrittenFilter::Trap(traits),
            Some(Type::Action) => WrittenFilter::Action(traits),
            Some(Type::Base) => WrittenFilter::Base(traits),
            None => WrittenFilter::Card(traits),
        }
    }
}

/// Where a filter looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Permanents and face-up bases.
    Battlefield,
    /// Face-down bases.
    FaceDown,
    Graveyard,
    Chain,
}

/// One demand of a filter.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Trait {
    Yours,
    Enemy,
    Other,
    Here,
    /// Attached to the first target, which is a base.
    AtTarget,
    Attacking,
    AttackingHere,
    Blocking,
    Rested,
    Has(Counter),
    Legendary,
    Subtype(Subtype),
    PowerAtMost(u8),
    PowerAtLeast(u8),
    CostAtMost(u8),
    FaceDown,
    InGraveyard,
    OnChain,
}

impl Trait {
    /// Where it makes the filter look, if it is one of the traits that say so.
    pub fn place(&self) -> Option<Place> {
        match self {
            Trait::FaceDown => Some(Place::FaceDown),
            Trait::InGraveyard => Some(Place::Graveyard),
            Trait::OnChain => Some(Place::Chain),
            _ => None,
        }
    }
}
