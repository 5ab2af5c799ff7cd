//! A checked card set, with what the rules need of each card worked out once.

mod check;
pub(crate) mod circumstances;
mod footprint;
mod language;
mod scope;
mod steps;
mod warnings;

use std::ops::RangeInclusive;

use serde::Deserialize;

pub(crate) use self::check::MAX_LIST;
use self::circumstances::Circumstances;
pub(crate) use self::footprint::Footprint;
pub(crate) use self::language::*;
pub(crate) use self::steps::*;
use super::traits::{Layer, Traits};
use super::view::{Printed, Stats};
use super::wording;
use crate::cards::read_ron;
use crate::decklist::names::fold;
use crate::set_file::{Misreading, misread_start};
use crate::vetting::{Format, Roster};
use crate::{CardInfo, CardSet, CardSetError, Face};

/// A set of Echoes of Astra cards.
#[derive(Debug)]
pub struct Cards {
    source: String,
    cards: Vec<Card>,
    facts: Vec<Facts>,
    scripts: Vec<Script>,
    /// Subtypes and counters, by [`Name::number`].
    names: Vec<String>,
    /// By set of affinities, the lowest cost of any counter card and of any territory.
    cheapest: [Cheapest; 32],
}

/// The lowest costs that a hidden card could have; `None` if there is no such card.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cheapest {
    pub counter: Option<u8>,
    pub territory: Option<u8>,
}

/// What the fast path asks about a card.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Facts {
    pub kind: Kind,
    pub cost: u8,
    pub affinity: Affinity,
    pub renowned: bool,
    /// Whether it can be played in a counter step.
    pub is_counter: bool,
    /// Whether playing it needs more than supply: a target, an extra cost or a condition.
    pub has_demands: bool,
    pub from_graveyard: bool,
    pub has_activated: bool,
    /// A bit for each [`Layer`] that its continuous abilities work in.
    pub layers: u8,
    /// What those abilities depend on.
    pub minds: Circumstances,
    /// Whether its `Static` abilities reach the same units from any copy on one side.
    pub copies_reach_alike: bool,
    /// The events that it triggers on when they happen to itself, and when they do not.
    pub own_events: u32,
    pub other_events: u32,
    pub printed: Traits,
    /// The costs, conditions and (for a tactic) steps of playing it.
    pub play: ScriptId,
}

/// An effect, and what it takes to start it.
#[derive(Debug, Default)]
pub(crate) struct Script {
    pub steps: Vec<Step>,
    pub targets: Vec<Target>,
    pub costs: Vec<Cost>,
    pub only_if: Vec<Condition>,
    /// The event that triggers it, if one does.
    pub event: Option<Event>,
    pub once_per_turn: bool,
    /// The type of the card that "this" stands for.
    pub noun: &'static str,
    pub footprint: Footprint,
}

#[derive(Debug)]
pub(crate) struct Target {
    pub var: Var,
    pub filter: Filter,
    pub optional: bool,
}

#[derive(Deserialize)]
#[serde(rename = "CardSet", deny_unknown_fields)]
struct WrittenSet {
    #[serde(rename = "format")]
    _format: Format,
    cards: Vec<Card>,
}

impl Cards {
    /// Read again, since loading moves the steps out of the cards, and numbers the names in a way
    /// that depends on the other cards.
    fn as_written(&self) -> Vec<Card> {
        read_ron::<WrittenSet>(&self.source).map_or(Vec::new(), |set| set.cards)
    }

    #[inline]
    pub(crate) fn card(&self, face: Face) -> &Card {
        &self.cards[usize::from(face.index())]
    }

    #[inline]
    pub(crate) fn facts(&self, face: Face) -> &Facts {
        &self.facts[usize::from(face.index())]
    }

    #[inline]
    pub(crate) fn script(&self, script: ScriptId) -> &Script {
        &self.scripts[usize::from(script)]
    }

    pub(crate) fn counter_name(&self, number: u16) -> &str {
        &self.names[usize::from(number)]
    }

    /// The number of the counter with this name, or else with one that is spelled almost alike.
    pub(crate) fn counter_called(&self, text: &str) -> Option<u16> {
        let almost = || self.names.iter().position(|name| fold(name) == fold(text));
        self.names.iter().position(|name| name == text).or_else(almost).map(|number| number as u16)
    }

    /// The scripts of a card's text. They are numbered in a row, up to the one for playing it.
    pub(crate) fn scripts_of(&self, face: Face) -> RangeInclusive<ScriptId> {
        let before = face.index().checked_sub(1).map(|index| self.facts(Face::new(index)).play);
        before.map_or(0, |play| play + 1)..=self.facts(face).play
    }

    pub(crate) fn cheapest(&self, affinities: u8) -> Cheapest {
        self.cheapest[usize::from(affinities & 31)]
    }

    /// Whether a card outside the battlefield matches.
    pub(crate) fn matches(&self, face: Face, filter: &Filter) -> bool {
        let kind = self.facts(face).kind;
        let mut is_of_type = None;
        for term in &filter.0 {
            let fits = match term {
                Term::Unit => kind.is_unit(),
                Term::Item => kind.is_item(),
                Term::Territory => kind == Kind::Territory,
                Term::Tactic => kind == Kind::Tactic,
                _ if self.is_printed(face, term) => continue,
                _ => return false,
            };
            is_of_type = Some(fits || is_of_type == Some(true));
        }
        is_of_type != Some(false)
    }

    /// Whether a term about cost, affinity, subtype or renown holds.
    pub(crate) fn is_printed(&self, face: Face, term: &Term) -> bool {
        let card = self.card(face);
        match term {
            Term::NonRenowned => !card.renowned,
            Term::CostAtMost(most) => card.cost <= *most,
            Term::Affinity(affinity) => card.affinity == *affinity,
            Term::Subtype(any) => {
                any.iter().any(|name| card.subtypes.iter().any(|has| has.number == name.number))
            }
            _ => false,
        }
    }
}

impl Facts {
    fn of(card: &Card, play: ScriptId, script: &Script) -> Facts {
        let mut facts = Facts {
            kind: card.kind,
            cost: card.cost,
            affinity: card.affinity,
            renowned: card.renowned,
            is_counter: card.is_counter_tactic(),
            has_demands: script.targets.len() + script.costs.len() + script.only_if.len() > 0,
            from_graveyard: false,
            has_activated: false,
            layers: 0,
            minds: 0,
            copies_reach_alike: true,
            own_events: 0,
            other_events: 0,
            printed: Traits::printed(card.kind),
            play,
        };
        for ability in &card.abilities {
            facts.minds |= circumstances::of(ability);
            match ability {
                Ability::Has(printed) => {
                    facts.printed.add(*printed);
                    facts.is_counter |= *printed == Trait::Swift;
                }
                Ability::On(event, _) | Ability::When { event, of: None, .. }
                    if event.has_subject() =>
                {
                    facts.own_events |= event.bit();
                }
                Ability::On(event, _) | Ability::When { event, .. } => {
                    facts.other_events |= event.bit();
                }
                Ability::Activated { .. } => facts.has_activated = true,
                Ability::Static { of, only_if, gives } => {
                    facts.copies_reach_alike &= !Footprint::is_personal(of, only_if);
                    gives.iter().for_each(|given| facts.layers |= Layer::of(*given).bit());
                }
                Ability::Grants { .. } | Ability::Rule { .. } => {
                    facts.layers |= Layer::Modifiers.bit();
                }
                Ability::InfluenceIs(_) => facts.layers |= Layer::Base.bit(),
                Ability::FromGraveyard { .. } => facts.from_graveyard = true,
                Ability::Does(_) | Ability::ExtraCost(_) | Ability::PlayOnlyIf(_) => {}
            }
        }
        facts
    }
}

impl CardSet for Cards {
    type Stats = Stats;

    fn parse(source: &str) -> Result<Cards, CardSetError> {
        let WrittenSet { mut cards, .. } = read_ron(source)?;
        let labels = cards.iter().map(|card| (card.id.clone(), card.name.clone()));
        let roster = Roster::check(source, labels)?;
        let numbered =
            check::check(&mut cards).map_err(|(index, cause)| roster.blame(index, &cause))?;
        let facts: Vec<Facts> = (cards.iter().zip(numbered.plays))
            .map(|(card, play)| Facts::of(card, play, &numbered.scripts[usize::from(play)]))
            .collect();
        let cheapest = std::array::from_fn(|affinities| {
            let lowest = |wanted: fn(&Facts) -> bool| {
                let allowed = |card: &&Facts| card.affinity.bit() & !(affinities as u8) == 0;
                facts.iter().filter(allowed).filter(|card| wanted(card)).map(|card| card.cost).min()
            };
            Cheapest {
                counter: lowest(|card| card.is_counter),
                territory: lowest(|card| card.kind == Kind::Territory),
            }
        });
        let (scripts, names) = (numbered.scripts, numbered.names);
        Ok(Cards { source: source.to_owned(), cards, facts, scripts, names, cheapest })
    }

    fn source(&self) -> &str {
        &self.source
    }

    fn definitions(&self) -> Vec<String> {
        self.as_written().iter().map(|card| format!("{card:?}")).collect()
    }

    fn warnings(&self) -> Vec<CardSetError> {
        warnings::of(self)
    }

    fn abilities(&self) -> Vec<serde_json::Value> {
        self.as_written().iter().map(|card| serde_json::json!(card.abilities)).collect()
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
        &self.card(face).id
    }

    fn name(&self, face: Face) -> &str {
        &self.card(face).name
    }

    fn info(&self, face: Face) -> CardInfo<Stats> {
        let card = self.card(face);
        let stat = |index: usize| card.kind.stats().map(|stats| stats[index]);
        let is_x = card.abilities.iter().any(|ability| matches!(ability, Ability::InfluenceIs(_)));
        CardInfo {
            face,
            id: card.id.clone(),
            name: card.name.clone(),
            kind: card.kind.name(),
            subtypes: card.subtypes.iter().map(|name| name.text.clone()).collect(),
            stats: Stats {
                affinity: card.affinity.name(),
                rarity: card.rarity.name(),
                renowned: card.renowned,
                cost: card.cost,
                attack: stat(0),
                health: stat(1),
                influence: if is_x { Some(Printed::X) } else { stat(2).map(Printed::Number) },
            },
            text: wording::card(self, card, self.script(self.facts(face).play)),
        }
    }
}
