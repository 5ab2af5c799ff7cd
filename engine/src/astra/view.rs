//! The table as one observer sees it, and the vocabulary of choices, questions and commentary.
//!
//! Keys: `c0.17` is a card (wherever it is), `t3` a token, `z0` to `z2` the left, centre and right
//! zones, `p0` a player. Arrays of two are indexed by seat.
//!
//! # `Choice::verb`
//!
//! | verb | subject | target | number | meaning |
//! |---|---|---|---|---|
//! | `declare` | | | | the deck's affinities; only the truth is listed |
//! | `go-first`, `go-second`, `keep`, `mulligan` | | | | set-up |
//! | `play` | card | | | from hand, graveyard, banish or deck top; its zone, host, costs and targets are asked next |
//! | `extend-supply` | none, or a revealed top card | | | with no subject, a `supply` question follows |
//! | `set-territory` | zone | | | face down; a `set-territory` question follows |
//! | `flip` | territory | | | turn it face up |
//! | `attack` | unit | zone | | |
//! | `retreat` | unit | | | |
//! | `activate` | unit, item or territory | | ability | |
//! | `end-turn`, `pass` | | | | `pass` declines to counter |
//! | `pick` | card, token or zone | | | a target, cost, host, zone or card |
//! | `pick-supply` | player | | 1 ready, 2 exhausted | one of that player's supply cards |
//! | `trigger` | its source | | place in the list | resolve this trigger before the others left |
//! | `option` | | | mode | one of a card's alternatives |
//! | `yes`, `no` | | | | |
//! | `done` | | | | pick nothing, or nothing more |
//!
//! A secret pick re-sleeves the cards first, so their keys change between `extend-supply` or
//! `set-territory` and the `pick` that follows: follow a card by its face.
//!
//! # `Question::kind`
//!
//! `declare`, `first-player`, `mulligan`, `supply` (a hand card for the supply), `main`, `respond`,
//! `set-territory` (a hand card to place face down), `zone`, `host`, `target`, `choose` (things on
//! the battlefield), `choose-card` (in a hand, graveyard, supply or among cards looked at),
//! `discard`, `bottom` (the next card to go under the deck), `may`, `option`, `order-triggers`,
//! `search` (a card in the deck, which is not in the view).
//!
//! # `Narration::kind`
//!
//! `declare`, `first-player`, `keep`, `mulligan`, `turn`, `draw`, `deck-out`, `supply`, `play`,
//! `counter` (put on the stack), `set-territory`, `flip`, `activate`, `trigger`, `target`, `fizzle`,
//! `enter`, `attack`, `control`, `retreat`, `move`, `damage`, `prevent`, `heal`, `destroy`,
//! `banish`, `to-hand`, `to-deck`, `discard`, `reveal`, `look`, `ready`, `exhaust`, `modify`,
//! `counters`, `steal`, `floating`, `score`, `points`, `limit`, `end`, `mill`, `shuffle`, `negate`.

use serde::Serialize;

use crate::{Face, Named, Seat};

/// A card's printed facts, serialised beside its id, name, type and text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Stats {
    /// `Lux`, `Nox`, `Solara`, `Caelum`, `Terra` or `Neutral`.
    pub affinity: &'static str,
    /// `Common`, `Uncommon`, `Rare`, `Legendary`, `Promo` or `Token`.
    pub rarity: &'static str,
    /// Whether a player may control only one.
    pub renowned: bool,
    /// Its supply cost.
    pub cost: u8,
    /// A unit's attack, or an item's bonus to its host's.
    pub attack: Option<u8>,
    /// A unit's health, or an item's bonus.
    pub health: Option<u8>,
    /// A unit's influence, or an item's bonus.
    pub influence: Option<Printed>,
}

/// A printed stat that the card's text may define.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Printed {
    /// Serialised as `"X"`.
    X,
    /// Serialised as the number.
    #[serde(untagged)]
    Number(u8),
}

/// The whole table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct View {
    /// From 1; 0 during set-up.
    pub turn: u16,
    /// `setup`, `ready`, `draw`, `main`, `combat`, `end` or `over`.
    pub phase: &'static str,
    /// Whose turn it is; `None` during set-up.
    pub active: Option<Seat>,
    /// The victory points that win.
    pub goal: u16,
    /// Each seat's side.
    pub players: [PlayerView; 2],
    /// Left, centre and right.
    pub zones: [ZoneView; 3],
    /// Counters and abilities waiting or resolving. The last resolves first.
    pub stack: Vec<StackView>,
}

/// One player's side of the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PlayerView {
    /// `p0` or `p1`.
    pub key: String,
    /// The affinities that they declared, without Neutral.
    pub affinities: Vec<&'static str>,
    /// Their victory points.
    pub victory_points: u16,
    /// Their hand.
    pub hand: Vec<CardView>,
    /// Their supply. Only counts matter, so the first `ready_supply` of these stand for the ready.
    pub supply: Vec<CardView>,
    /// How many supply cards are ready.
    pub ready_supply: u8,
    /// How many exhausted supply cards will stay so through their next Ready Phase.
    pub held_supply: u8,
    /// Supply to spend this turn beyond their cards.
    pub floating_supply: u8,
    /// Whether they have extended their supply this turn.
    pub supply_extended: bool,
    /// How many cards their deck holds, `deck_top` included.
    pub deck: u8,
    /// The top cards that are revealed or being looked at, from the top down.
    pub deck_top: Vec<CardView>,
    /// Their graveyard, oldest first.
    pub graveyard: Vec<CardView>,
    /// Their banished cards.
    pub banish: Vec<CardView>,
    /// Their units outside the combat zones, oldest first.
    pub staging: Vec<ObjectView>,
    /// Lasting effects on this player, in words.
    pub notes: Vec<String>,
}

/// A card outside the battlefield.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CardView {
    /// Its key.
    pub key: String,
    /// Its face, if this observer may know it.
    pub face: Option<Face>,
    /// Whether both players know its face.
    pub shown: bool,
    /// What it costs to play now, for a known card in a hand or playable from elsewhere.
    pub cost: Option<u8>,
    /// Lasting effects on it, in words.
    pub notes: Vec<String>,
}

/// One of the three shared combat zones.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ZoneView {
    /// `z0`, `z1` or `z2`.
    pub key: String,
    /// `left zone`, `centre zone` or `right zone`.
    pub name: &'static str,
    /// Each seat's territory here.
    pub territories: [Option<ObjectView>; 2],
    /// The unit that controls the zone: the defender, during a combat.
    pub occupant: Option<ObjectView>,
    /// The unit attacking it.
    pub attacker: Option<ObjectView>,
    /// Whether a combat is under way here.
    pub in_combat: bool,
    /// Lasting effects on the zone, in words.
    pub notes: Vec<String>,
}

/// A unit, item or territory on the battlefield.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ObjectView {
    /// A card's or token's key.
    pub key: String,
    /// Its face; `None` for a face-down territory that this observer does not know.
    pub face: Option<Face>,
    /// Its number, from 1, if its controller has others of this name: `#2` in a label.
    pub twin: Option<u8>,
    /// Who controls it.
    pub controller: Seat,
    /// Whose deck it came from, or who made the token.
    pub owner: Seat,
    /// Whether it is a token.
    pub token: bool,
    /// Whether it is a face-down territory.
    pub face_down: bool,
    /// Whether it is turned sideways.
    pub exhausted: bool,
    /// A unit's stats as they are now.
    pub current: Option<UnitStats>,
    /// A unit's stats as printed, with 0 for X.
    pub printed: Option<UnitStats>,
    /// Damage taken this turn. It is not subtracted from `current.health`.
    pub damage: u16,
    /// The named counters on it.
    pub counters: Vec<CounterView>,
    /// The items attached to it.
    pub equipment: Vec<ObjectView>,
    /// Every keyword that it has now, printed or granted: `Provoke`, `Glory 2`.
    pub keywords: Vec<String>,
    /// Whether its printed and granted abilities are switched off.
    pub silenced: bool,
    /// Granted abilities and lasting effects, in words.
    pub notes: Vec<String>,
}

/// A unit's three stats, none below 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct UnitStats {
    /// The combat damage that it deals.
    pub attack: u16,
    /// The damage that destroys it.
    pub health: u16,
    /// The victory points that it scores.
    pub influence: u16,
}

/// Counters of one kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CounterView {
    /// `progress`, `dig` and so on.
    pub name: String,
    /// How many.
    pub count: u8,
}

/// A card or ability on the stack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct StackView {
    /// `card`, `flip`, `activated` or `triggered`.
    pub kind: &'static str,
    /// Who controls it.
    pub controller: Seat,
    /// The card, or the ability's source. A card being played is nowhere else in the view.
    pub source: Named,
    /// What it will do.
    pub text: String,
    /// Its declared targets.
    pub targets: Vec<Named>,
}
