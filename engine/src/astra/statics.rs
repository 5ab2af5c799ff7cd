//! Continuous effects (406, 411.2): works out every unit's traits, and the rules that cards change.

use super::board::{ALL_ZONES, Place, Places, ZoneSet, zone_set};
use super::cards::circumstances::Circumstances;
use super::cards::{Ability, Cards, MAX_LIST, Rule, Zones};
use super::lasting::Effect;
use super::select::Context;
use super::state::Astra;
use super::traits::{Flag, Layer};
use crate::{Face, Seat};

/// The rules that cards on the battlefield have changed. Arrays are by the seat affected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Rules {
    pub cannot_gain: [bool; 2],
    pub no_scoring: [ZoneSet; 2],
    pub no_attacks: ZoneSet,
    pub extra_draws: u8,
    /// The sum of their discounts, whatever cards those are for.
    pub discounts: [u8; 2],
}

/// The units that each `Static` of the last source reached. Its next copy need not look again,
/// which keeps a side full of tokens cheap.
#[derive(Default)]
struct Reach {
    source: Option<(Face, Seat)>,
    units: [Places; MAX_LIST],
}

impl Astra {
    /// Has traits worked out again, if an ability on the battlefield minds what has changed.
    #[inline]
    pub(super) fn disturb(&mut self, changed: Circumstances) {
        self.stale |= self.board.gist.minds & changed != 0;
    }

    #[inline]
    pub(super) fn refresh(&mut self, cards: &Cards) {
        if self.stale {
            self.work_out_traits(cards);
        }
    }

    fn work_out_traits(&mut self, cards: &Cards) {
        (self.stale, self.rules) = (false, Rules::default());
        self.hurt = true;
        for place in std::mem::take(&mut self.board.altered).iter() {
            let object = &mut self.board[place];
            object.traits = object.face.map(|face| cards.facts(face).printed).unwrap_or_default();
        }
        let mut layers = self.board.gist.layers;
        for lasting in &self.lasting {
            layers |= lasting.effect.layer().bit();
        }
        for layer in Layer::ALL.into_iter().filter(|layer| layers & layer.bit() != 0) {
            let mut reach = Reach::default();
            for source in self.board.with_statics.iter() {
                self.apply_statics(cards, source, layer, &mut reach);
            }
            for index in 0..self.lasting.len() {
                self.apply_lasting(index, layer);
            }
        }
        for item in self.board.items.iter() {
            if let Some(host) = self.board[item].host {
                let bonus = self.board[item].traits.stats;
                self.board[host].traits.modify(bonus);
                self.board.altered |= Places::only(host);
            }
        }
    }

    /// The abilities that an object has now, as printed.
    #[inline]
    pub(super) fn abilities<'a>(&self, cards: &'a Cards, place: Place) -> &'a [Ability] {
        match self.board[place].face {
            Some(face) if !self.board[place].traits.has(Flag::Silenced) => {
                &cards.card(face).abilities
            }
            _ => &[],
        }
    }

    fn apply_statics(&mut self, cards: &Cards, source: Place, layer: Layer, reach: &mut Reach) {
        let abilities = self.abilities(cards, source);
        let is_at_work =
            |face: &Face| !abilities.is_empty() && cards.facts(*face).layers & layer.bit() != 0;
        let Some(face) = self.board[source].face.filter(is_at_work) else { return };
        let context = self.context_of(source);
        let is_known = reach.source.replace((face, context.you)) == Some((face, context.you))
            && cards.facts(face).copies_reach_alike;
        for (ability, reached) in abilities.iter().zip(&mut reach.units) {
            match ability {
                Ability::Static { of, only_if, gives } => {
                    if !is_known {
                        *reached = match self.holds(cards, only_if, &context) {
                            true => self.select(cards, of, &context) & self.board.units,
                            false => Places::NONE,
                        };
                    }
                    let units = *reached;
                    self.board.altered |= units;
                    for given in gives.iter().filter(|given| Layer::of(**given) == layer) {
                        units
                            .iter()
                            .for_each(|unit| self.board[unit].traits.receive(*given, false));
                    }
                }
                Ability::InfluenceIs(amount) if layer == Layer::Base => {
                    let influence = self.tally(cards, amount, &context, context.you);
                    self.board[source].traits.stats[2] = influence as i16;
                    self.board.altered |= Places::only(source);
                }
                Ability::Grants { of, .. } if layer == Layer::Modifiers => {
                    let units = self.select(cards, of, &context) & self.board.units;
                    self.board.altered |= units;
                    units.iter().for_each(|unit| self.board[unit].traits.set(Flag::Granted));
                }
                Ability::Rule { only_if, rule }
                    if layer == Layer::Modifiers && self.holds(cards, only_if, &context) =>
                {
                    self.apply_rule(rule, &context);
                }
                _ => {}
            }
        }
    }

    fn apply_rule(&mut self, rule: &Rule, context: &Context) {
        let (you, enemy, here) =
            (context.you.index(), context.you.other().index(), zone_set(context.here));
        let (board, rules) = (&self.board, &mut self.rules);
        let zones = |zones: &Zones| match zones {
            Zones::Here => here,
            Zones::Elsewhere => ALL_ZONES & !here,
            Zones::WithYourTerritory => {
                board.zones_with((board.territories & board.side(context.you)) - board.face_down)
            }
        };
        match rule {
            Rule::Discount(_, less) => {
                rules.discounts[you] = rules.discounts[you].saturating_add(*less)
            }
            Rule::OpponentCannotGain => rules.cannot_gain[enemy] = true,
            Rule::ExtraDraws(more) => rules.extra_draws = rules.extra_draws.saturating_add(*more),
            Rule::NoAttacksHere => rules.no_attacks |= here,
            Rule::NoScoring(which) => {
                rules.no_scoring = rules.no_scoring.map(|set| set | zones(which))
            }
            Rule::NoEnemyScoring(which) => rules.no_scoring[enemy] |= zones(which),
        }
    }

    fn apply_lasting(&mut self, index: usize, layer: Layer) {
        let lasting = self.lasting[index];
        if lasting.effect.layer() != layer {
            return;
        }
        self.board.altered |= Places::maybe(lasting.effect.object());
        match lasting.effect {
            Effect::Change(unit, change) => {
                self.board[unit].traits.receive(change.given, change.as_ability);
            }
            Effect::Watch(place, ..) => self.board[place].traits.set(Flag::Watched),
            Effect::BarScoring(zone) => {
                self.rules.no_scoring[lasting.by.other().index()] |= 1 << zone
            }
            _ => {}
        }
    }

    /// The supply that `seat` would pay to play this card.
    #[inline]
    pub(super) fn cost_to_play(&self, cards: &Cards, seat: Seat, face: Face) -> u8 {
        let mut cost = cards.facts(face).cost;
        if self.rules.discounts[seat.index()] == 0 {
            return cost;
        }
        for source in (self.board.with_statics & self.board.side(seat)).iter() {
            for ability in self.abilities(cards, source) {
                if let Ability::Rule { only_if, rule: Rule::Discount(filter, less) } = ability
                    && cards.matches(face, filter)
                    && self.holds(cards, only_if, &self.context_of(source))
                {
                    cost = cost.saturating_sub(*less);
                }
            }
        }
        cost
    }
}

impl Effect {
    fn layer(self) -> Layer {
        if let Effect::Change(_, change) = self {
            Layer::of(change.given)
        } else {
            Layer::Modifiers
        }
    }
}
