//! The table as pages and programs read it. Fields are serialised under these names.
//!
//! Everything clickable has a `key` that [`crate::Named::key`] matches: `p0` for a player and
//! `c0.17` for any card. Bases are cards too: `c0.0` to `c0.2` and `c1.0` to `c1.2`.
//!
//! # Questions and their choices
//!
//! | [`crate::Question::kind`] | [`crate::Choice::verb`]s |
//! |---|---|
//! | `declare` | `declare` (subject: a base; number: its activation cost) |
//! | `first-player` | `go-first`, `go-second` |
//! | `starting-base` | `pick` (a base) |
//! | `mulligan` | `keep`, `mulligan` (number: how many cards go back) |
//! | `put-back` | `pick` (a card in hand) |
//! | `main` | `play` (subject: a card in hand; target: a base, unless it is an action), `redeem` (a card in hand), `set-trap` (subject: a base), `activate` (a face-down base), `use` (subject: a permanent or base; number: which ability), `move` (subject: a unit; target: a base), `battle`, `end-turn` |
//! | `set-trap` | `pick` (a trap in hand) |
//! | `respond` | `play`, `redeem`, `spring` (a trap), `pass` |
//! | `attack` | `attack` (subject: a unit; target: an enemy base), `done` |
//! | `block` | `block` (subject: a unit; target: an attacker), `done` |
//! | `divide` | `assign` (subject: the unit that takes it; number: the damage, from 0) |
//! | `target` | `pick` (a base, a permanent, or a card in a graveyard or on the chain) |
//! | `destination` | `pick` (a base) |
//! | `give-up` | `pick` (a permanent) |
//! | `discard` | `pick` (a card in hand) |
//! | `search` | `pick` (a card in the deck, which is not in the view), `done` |
//! | `may` | `yes`, `no` |
//! | `mode` | `mode` (number: which) |
//!
//! # What is told
//!
//! | [`crate::Narration::kind`] | subject, target, amount |
//! |---|---|
//! | `first-player`, `shuffle` | |
//! | `turn` | amount: its number |
//! | `phase` | |
//! | `mulligan`, `draw` | amount: cards |
//! | `resource` | amount: the change |
//! | `activate`, `base-falling`, `base-destroyed` | the base |
//! | `play`, `enter`, `move`, `take-control` | the card; target: its base, if it has one |
//! | `set-trap` | target: the base |
//! | `redeem`, `spring`, `ability`, `negate`, `discard`, `reveal`, `return`, `destroy`, `graveyard`, `rest`, `reset`, `fatigue`, `boost`, `repair` | the card |
//! | `resolve` | the card whose effect causes what follows |
//! | `target`, `copy` | the source; target: what it chose |
//! | `attack`, `falter` | the unit; target: the base; amount: its die, if it rolled |
//! | `block` | the blocker; target: the attacker |
//! | `damage` | what took it; amount |
//! | `poison`, `ice`, `will` | the permanent; amount: the change in counters |
//! | `roll` | the card that rolled; amount: the die |
//! | `over` | |

use serde::Serialize;

use crate::{Face, Seat};

/// A card's printed numbers. Those that its type lacks are `null`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Stats {
    /// `common`, `uncommon`, `rare` or `legendary`.
    pub rarity: &'static str,
    /// What it costs to play; for a base or a trap, to activate. Setting a trap always costs 2.
    pub cost: u8,
    /// The damage that a unit deals, and the damage that destroys it.
    pub power: Option<u8>,
    /// The least roll of a d12 with which a unit attacks.
    pub will: Option<u8>,
    /// A base's defense, or what an upgrade adds to it.
    pub defense: Option<i16>,
    /// A base's capacity, or what an upgrade adds to it.
    pub capacity: Option<i16>,
    /// A base's production, or what an upgrade adds to it.
    pub production: Option<i16>,
    /// A unit's keywords, as the glossary names them.
    pub keywords: Vec<&'static str>,
}

/// The whole table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct View {
    /// From 1; 0 during set-up.
    pub turn: u16,
    /// Whose turn it is; `null` during set-up.
    pub active: Option<Seat>,
    /// `setup`, `begin`, `main-1`, `battle`, `main-2` or `end`.
    pub phase: &'static str,
    /// `reset`, `effect` or `resource` in the begin phase; `attack`, `block` or `damage` in battle.
    pub step: Option<&'static str>,
    /// The host's side, then the guest's.
    pub players: [PlayerView; 2],
    /// This turn's attacks, which stay listed until it ends so that their dice can be read.
    pub attacks: Vec<AttackView>,
    /// The chain of events, oldest first. The last resolves first.
    pub chain: Vec<LinkView>,
}

/// One player's side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PlayerView {
    /// `p0` or `p1`.
    pub key: String,
    /// Resource in reserve, 0 to 20.
    pub reserve: u8,
    /// What their face-up bases produce each turn.
    pub production: u8,
    /// The size that their hand refills to.
    pub hand_size: u8,
    /// Their hand.
    pub hand: Vec<CardView>,
    /// How many cards their deck holds.
    pub deck: usize,
    /// Their graveyard, oldest first.
    pub graveyard: Vec<CardView>,
    /// Their three bases.
    pub bases: Vec<BaseView>,
}

/// A card outside the battlefield.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CardView {
    /// Its key.
    pub key: String,
    /// Its face, if the reader knows it.
    pub face: Option<Face>,
    /// Whether both players know it.
    pub shown: bool,
}

/// A base and what is attached to it. Its current numbers are 0 while it is face down.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct BaseView {
    /// Its `key`, `face` and `shown`. A face-down base that is shown has been destroyed or revealed.
    #[serde(flatten)]
    pub card: CardView,
    /// Whether it is active.
    pub face_up: bool,
    /// Whether its destruction is waiting to resolve.
    pub falling: bool,
    /// The activation cost on its back; `null` until it is declared.
    pub cost: Option<u8>,
    /// The damage in one turn that destroys it.
    pub defense: u8,
    /// How many permanents it can hold.
    pub capacity: u8,
    /// The resource that it produces.
    pub production: u8,
    /// The damage that it has taken this turn.
    pub damage: u8,
    /// Its capacity less what it holds.
    pub free: u8,
    /// Its units, in order of arrival on the battlefield.
    pub units: Vec<PermanentView>,
    /// Its upgrades.
    pub upgrades: Vec<PermanentView>,
    /// Its traps, which lie face down.
    pub traps: Vec<PermanentView>,
}

/// A unit, an upgrade or a trap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PermanentView {
    /// Its `key`, `face` and `shown`. A copy has the face of what it copies.
    #[serde(flatten)]
    pub card: CardView,
    /// Its number, from 1, if its controller has others of this name: `#2` in a label.
    pub twin: Option<u8>,
    /// A unit's current power.
    pub power: Option<u8>,
    /// A unit's current will, counters included.
    pub will: Option<u8>,
    /// A unit's current keywords.
    pub keywords: Vec<&'static str>,
    /// The damage that it has taken this turn.
    pub damage: u8,
    /// Its counters.
    pub counters: Counters,
    /// Whether it is rested.
    pub rested: bool,
    /// Whether it is a fatigued trap.
    pub fatigued: bool,
    /// Whether it came onto the battlefield this turn.
    pub entered: bool,
    /// Whether it changed base this turn.
    pub moved: bool,
}

/// The counters on a permanent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Counters {
    /// They grow each turn, and destroy a unit when they reach its power.
    pub poison: u8,
    /// They stop a unit or an upgrade, and one melts each turn.
    pub ice: u8,
    /// Each lowers a unit's will by 1.
    pub will: u8,
}

/// One unit's attack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct AttackView {
    /// The unit's key.
    pub unit: String,
    /// The key of the base that it attacks.
    pub base: String,
    /// The will that its die must reach.
    pub will: u8,
    /// Its die; `null` before the roll, or if it needed none.
    pub die: Option<u8>,
    /// `declared` before the roll, then `faltered` or `attacking`, and `finished` after damage.
    pub status: &'static str,
    /// Whether it was blocked, even if its blockers have left.
    pub blocked: bool,
    /// Its blockers' keys.
    pub blockers: Vec<String>,
}

/// One event on the chain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LinkView {
    /// `phase`, `income`, `end-turn`, `play`, `set-trap`, `trap`, `ability`, `move`, `attack`,
    /// `block` or `base-falling`.
    pub kind: &'static str,
    /// Whose event it is.
    pub seat: Seat,
    /// The card that is played, used or moved.
    pub card: Option<CardView>,
    /// The event in words, with the ability's text if it has one.
    pub text: String,
    /// The keys of its targets, or of the bases that it concerns.
    pub targets: Vec<String>,
    /// Whether it is resolving now.
    pub resolving: bool,
}
