//! What the built-in bots know about this game. Worth is in points: about 12 for a card in hand.

use arrayvec::ArrayVec;

use super::action::Action;
use super::board::{Place, Places, Zone};
use super::cards::{Cards, Cost, Kind, Ref, Step, Trait, Var};
use super::referee::Topic;
use super::state::Astra;
use super::traits::Flag;
use super::turn::GOAL;
use crate::bot::{Bot, Strategy};
use crate::{CardRef, CardSet, Chance, Face, Faces, Position, Prompt, Seat};

const CARD_IN_HAND: i32 = 12;
const SUPPLY: i32 = 16;
/// Supply beyond this has nothing more to buy.
const USEFUL_SUPPLY: i32 = 8;
const VICTORY_POINT: i32 = 14;
/// A point of influence in a zone: it scores about this often before it is driven out.
const INFLUENCE_IN_ZONE: i32 = 20;
const ABILITY: i32 = 6;
/// How many faces a guess draws before it settles for the first that fits.
const TRIES: usize = 32;

/// What a card is worth on the battlefield, as printed.
fn printed(cards: &Cards, face: Face) -> i32 {
    let card = cards.card(face);
    match card.kind.stats().map(|stats| stats.map(i32::from)) {
        Some([attack, health, influence]) => {
            4 + 5 * attack + 4 * health + 8 * influence + ABILITY * card.abilities.len() as i32
        }
        None => CARD_IN_HAND + 4 * i32::from(card.cost),
    }
}

/// The first of `steps` that acts on `var`.
fn first_use(steps: &[Step], var: Var) -> Option<&Step> {
    steps.iter().find_map(|step| match step.subject().and_then(Ref::var) {
        Some(subject) if subject == var => Some(step),
        _ => step.branches().iter().find_map(|branch| first_use(branch, var)),
    })
}

/// Whether a step is bad for what it acts on.
fn harms(step: &Step) -> bool {
    match step {
        Step::Give(_, given, _) | Step::Grant(_, given, _) => match given {
            Trait::Stats(attack, health) => *attack < 0 || *health < 0,
            Trait::NoAbilities | Trait::CannotScore | Trait::CannotRetreat => true,
            _ => false,
        },
        Step::Damage(..)
        | Step::Destroy(_)
        | Step::Sacrifice(_)
        | Step::Put(..)
        | Step::Exhaust(_)
        | Step::SkipReady(_)
        | Step::Retreat(_)
        | Step::Steal(_) => true,
        _ => false,
    }
}

impl Strategy for Astra {
    const CLEAR_LEAD: i32 = 120;
    const ITERATIONS: u32 = 1600;
    const LOOKAHEAD: u16 = 4;

    #[inline(never)]
    fn think(
        bot: &mut Bot,
        cards: &Cards,
        position: &Position<Self>,
        prompt: Prompt,
        legal: &[Action],
    ) -> Action {
        bot.think(cards, position, prompt, legal)
    }

    fn guess(&self, cards: &Cards, owner: Seat, known: &mut Faces, chance: &mut impl Chance) {
        let side = self.side(owner);
        let sleeves = (0..side.size).map(|slot| CardRef { owner, slot });
        let seen: ArrayVec<Face, 256> =
            sleeves.clone().filter_map(|card| known.get(card)).collect();
        for card in sleeves {
            if known.get(card).is_some() {
                continue;
            }
            let is_territory = side.placed_down.contains(card.slot);
            let fits = |face: &Face| {
                let facts = cards.facts(*face);
                facts.affinity.bit() & !side.affinities == 0
                    && !facts.kind.is_token()
                    && (!is_territory || facts.kind == Kind::Territory)
            };
            // Decks run several copies, so the more has been seen, the likelier a card repeats it.
            let repeat = seen.get(chance.below(seen.len() as u32 + 20) as usize).copied();
            let drawn = (0..TRIES).map(|_| Face::new(chance.below(cards.size().into()) as u16));
            known.set(card, repeat.into_iter().chain(drawn).chain(cards.faces()).find(fits));
        }
    }

    fn evaluate(&self, cards: &Cards, _: &Faces, seat: Seat) -> i32 {
        self.strength(cards, seat) - self.strength(cards, seat.other())
    }

    fn urge(&self, cards: &Cards, known: &Faces, action: Action) -> i32 {
        let seat = self.asking.seat;
        let face = |slot| known.get(CardRef { owner: seat, slot });
        match action {
            Action::Extend | Action::ExtendWith(_) => 400,
            Action::Play(slot) => face(slot).map_or(-1, |face| self.urge_to_play(cards, face)),
            Action::Attack(unit, zone) => self.urge_to_attack(cards, unit, zone),
            Action::Flip(_) if self.combats.is_empty() => 40,
            Action::Flip(territory) => {
                let fought_over = self.combats.last().map(|combat| combat.zone);
                if self.board.zone_of(territory) == fought_over { 15 } else { -1 }
            }
            Action::Set(zone) | Action::SetRevealed(_, zone) => self.urge_to_settle(zone) / 2,
            Action::PickZone(zone) if self.asking.topic == Topic::TerritoryZone => {
                self.urge_to_settle(zone)
            }
            Action::Activate(place, index) => self.urge_to_activate(cards, place, index),
            Action::PickObject(place) => self.urge_to_pick(cards, place),
            Action::PickCard(slot) => face(slot).map_or(0, |face| match self.asking.topic {
                Topic::Supply | Topic::Discard => -self.need(cards, face),
                _ => self.need(cards, face),
            }),
            Action::PickSupply(owner, ready) => {
                if owner == seat {
                    -1
                } else {
                    1 + i32::from(ready)
                }
            }
            Action::Mulligan => {
                let mut facts =
                    self.side(seat).hand.iter().filter_map(face).map(|it| cards.facts(it));
                if facts.any(|it| it.kind.is_unit() && it.cost <= 2) { 0 } else { 2 }
            }
            Action::Yes => {
                let step = self.asking.entry.and_then(|at| self.current_step(cards, at));
                let first = step.and_then(|step| step.branches().first()?.first());
                let costs_itself =
                    |step: &Step| harms(step) && matches!(step.subject(), Some(Ref::This));
                if first.is_some_and(costs_itself) { -1 } else { 1 }
            }
            Action::GoFirst | Action::Keep | Action::PickZone(_) | Action::Option(_) => 1,
            Action::Retreat(_) => -5,
            _ => 0,
        }
    }

    fn merit(cards: &Cards, face: Face) -> i32 {
        printed(cards, face) - 8 * i32::from(cards.facts(face).cost)
    }
}

impl Astra {
    fn worth(&self, cards: &Cards, place: Place) -> i32 {
        self.board[place].face.map_or(CARD_IN_HAND, |face| printed(cards, face))
    }

    fn strength(&self, cards: &Cards, seat: Seat) -> i32 {
        let (board, side) = (&self.board, self.side(seat));
        let held: i32 = board.side(seat).iter().map(|place| self.worth(cards, place)).sum();
        let scorers = (board.side(seat) & board.units & board.in_zones()).iter();
        let scoring =
            scorers.map(|unit| board[unit].traits).filter(|it| !it.has(Flag::CannotScore));
        let influence: i32 = scoring.map(|traits| i32::from(traits.influence())).sum();
        let (points, supply) = (i32::from(side.points.min(GOAL)), side.supply.len() as i32);
        // The nearer the goal, the more each point decides.
        let pace = (VICTORY_POINT * points + INFLUENCE_IN_ZONE * influence) * (20 + points) / 20;
        pace + held
            + CARD_IN_HAND * side.hand.len() as i32
            + SUPPLY * supply.min(USEFUL_SUPPLY)
            + supply
    }

    /// How much the player wants to have a card in hand: most, a unit that they can soon pay for.
    fn need(&self, cards: &Cards, face: Face) -> i32 {
        let (facts, supply) = (cards.facts(face), self.side(self.asking.seat).supply.len() as i32);
        let cost = i32::from(facts.cost);
        let timing =
            if cost > supply + 2 { 4 * (cost - supply - 2) } else { (supply - cost).max(0) };
        (if facts.kind.is_unit() { 30 } else { 20 } - timing).max(1)
    }

    /// Whether `unit` dies of one blow from `foe`.
    fn falls_to(&self, unit: Place, foe: Place) -> bool {
        let victim = &self.board[unit];
        !self.board.exhausted.has(foe)
            && !victim.traits.has(Flag::NoCombatDamage)
            && !victim.traits.has(Flag::Shielded)
            && self.board[foe].traits.attack().saturating_add(victim.damage)
                >= victim.traits.health()
    }

    /// Whether the combat is going against the player, so that a counter could turn it.
    fn is_losing_combat(&self) -> bool {
        let fighters = self.combats.last().and_then(|combat| {
            self.board.attacker(combat.zone).zip(self.board.occupant(combat.zone))
        });
        fighters.is_some_and(|(attacker, defender)| {
            if self.board.controller(attacker) == self.asking.seat {
                self.falls_to(attacker, defender) || !self.falls_to(defender, attacker)
            } else {
                self.falls_to(defender, attacker)
            }
        })
    }

    fn urge_to_play(&self, cards: &Cards, face: Face) -> i32 {
        let (facts, seat) = (cards.facts(face), self.asking.seat);
        let cost = i32::from(facts.cost);
        if !self.combats.is_empty() {
            let has_answered = self.stack.iter().any(|entry| entry.context.you == seat);
            return if !has_answered && self.is_losing_combat() { 20 - cost } else { -1 };
        }
        let script = cards.script(facts.play);
        let sacrifices = script.costs.iter().any(|cost| matches!(cost, Cost::Sacrifice(_)));
        match facts.kind {
            Kind::Territory if (0..3).all(|zone| self.urge_to_settle(zone) < 0) => -1,
            Kind::Territory => 50,
            Kind::Item(..) => 90 + 10 * cost,
            Kind::Tactic => {
                let aim = script.targets.first().and_then(|it| first_use(&script.steps, it.var));
                let has_foes = !(self.board.units & self.board.side(seat.other())).is_empty();
                match aim {
                    Some(Step::Sacrifice(_)) => -1,
                    Some(Step::Damage(..) | Step::Destroy(_) | Step::Put(..)) if has_foes => 60,
                    Some(step) if harms(step) => -1,
                    _ if facts.is_counter => -1,
                    _ => 10,
                }
            }
            _ if sacrifices => 70,
            _ => 100 + 10 * cost,
        }
    }

    fn urge_to_attack(&self, cards: &Cards, unit: Place, zone: Zone) -> i32 {
        let (board, traits) = (&self.board, self.board[unit].traits);
        let Some(foe) = board.occupant(zone) else {
            let stats = 10 * i32::from(traits.influence()) + i32::from(traits.health());
            return if board.in_zones().has(unit) { -1 } else { 200 + stats.min(49) };
        };
        let prize =
            self.worth(cards, foe) + INFLUENCE_IN_ZONE * i32::from(board[foe].traits.influence());
        let ready =
            (board.units & board.side(self.asking.seat)) - board.exhausted - board.in_zones();
        let together: u32 = ready.iter().map(|it| u32::from(board[it].traits.attack())).sum();
        let can_wear_down =
            together + u32::from(board[foe].damage) >= board[foe].traits.health().into();
        let gain = match (self.falls_to(foe, unit), can_wear_down && traits.attack() > 0) {
            (true, _) => prize,
            (false, true) => prize / 2,
            (false, false) => 0,
        } - if self.falls_to(unit, foe) { self.worth(cards, unit) } else { 0 };
        if gain > 0 { 170 + gain } else { -1 }
    }

    /// For a territory: best under one's own unit, and never over one's own territory.
    fn urge_to_settle(&self, zone: Zone) -> i32 {
        let seat = self.asking.seat;
        let is_held = self.board.occupant(zone).is_some_and(|it| self.board.controller(it) == seat);
        if self.board.territory(seat, zone).is_empty() { 4 + 6 * i32::from(is_held) } else { -10 }
    }

    /// Only abilities that cost supply or exhaustion, which come back, and which run out.
    fn urge_to_activate(&self, cards: &Cards, place: Place, index: u8) -> i32 {
        let costs =
            self.activated(cards, place, index).map_or(&[][..], |it| &cards.script(it).costs);
        let renews = |cost: &Cost| matches!(cost, Cost::Exhaust | Cost::Supply(1..));
        let is_due = self.combats.is_empty() || self.is_losing_combat();
        if is_due && !costs.is_empty() && costs.iter().all(renews) { 3 } else { -1 }
    }

    fn urge_to_pick(&self, cards: &Cards, place: Place) -> i32 {
        let (board, worth) = (&self.board, self.worth(cards, place));
        let is_own = board.controller(place) == self.asking.seat;
        let script = self.asking.entry.and_then(|at| self.entry(at).script(cards));
        let var = match (self.asking.topic, self.asking.entry) {
            (Topic::Host, _) => return worth + 30 * i32::from(!board.exhausted.has(place)),
            (Topic::Target(index), _) => {
                script.and_then(|script| Some(script.targets.get(usize::from(index))?.var))
            }
            (Topic::Step, Some(at)) => match self.current_step(cards, at) {
                Some(Step::Choose(var, ..)) => Some(*var),
                _ => return -worth,
            },
            _ => return -worth,
        };
        let step = script.zip(var).and_then(|(script, var)| first_use(&script.steps, var));
        let fighting = self.combats.last().map_or(Places::NONE, |combat| board.zone(combat.zone));
        let weight = worth
            + 20 * i32::from(board.in_zones().has(place))
            + 60 * i32::from(fighting.has(place))
            + match step {
                Some(Step::Damage(..)) => -10 * i32::from(board[place].traits.health()),
                _ => 0,
            };
        if step.map_or(!is_own, harms) == is_own { -weight.max(1) } else { weight.max(1) }
    }
}
