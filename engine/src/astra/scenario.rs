//! Sets up the positions that scenarios describe, and lists them back.

use super::board::{Object, Place, Places, Zone};
use super::cards::{Ability, Cards, Destination, Kind, Step};
use super::happening::Thing;
use super::lasting::Effect;
use super::referee::{Referee, Task};
use super::setup::SetupStep;
use super::stack::What;
use super::state::{Astra, Phase};
use super::turn::{LAST_TURN, TurnStep};
use crate::pile::Pile;
use crate::scenario::{self, Arrangement, Board, Fact, Fault, Marks, Piece, Placed, Staged};
use crate::{CardRef, CardSet, Face, Faces, Seat};

const ZONES: [&str; 3] = ["left", "centre", "right"];

impl Staged for Astra {
    const PLACES: &'static [scenario::Place] = &[
        scenario::Place::unordered("hand"),
        scenario::Place::ordered("deck"),
        scenario::Place::unordered("supply"),
        scenario::Place::unordered("graveyard"),
        scenario::Place::unordered("banish"),
        scenario::Place::unordered("staging"),
        scenario::Place::unordered(ZONES[0]),
        scenario::Place::unordered(ZONES[1]).or(&["center", "middle"]),
        scenario::Place::unordered(ZONES[2]),
        scenario::Place::shared("stack"),
    ];
    const FACTS: &'static [&'static str] = &["phase"];
    const SEAT_FACTS: &'static [&'static str] = &["vp", "floating", "drawn"];
    const MARKS: &'static [&'static str] = &["exhausted", "damage", "face-down", "counters"];
    const STATS: &'static [&'static str] =
        &["ready", "attack", "health", "influence", "attacker", "defender"];
    const AMOUNTS: &'static [&'static str] =
        &["damage", "counters", "attack", "health", "influence"];
    const VERBS: &'static [&'static str] = &[
        "declare",
        "go-first",
        "go-second",
        "keep",
        "mulligan",
        "play",
        "extend-supply",
        "set-territory",
        "flip",
        "attack",
        "retreat",
        "activate",
        "end-turn",
        "pass",
        "pick",
        "pick-supply",
        "trigger",
        "option",
        "yes",
        "no",
        "done",
    ];
    const QUESTIONS: &'static [&'static str] = &[
        "declare",
        "first-player",
        "mulligan",
        "supply",
        "main",
        "respond",
        "set-territory",
        "zone",
        "host",
        "target",
        "choose",
        "choose-card",
        "discard",
        "bottom",
        "may",
        "option",
        "order-triggers",
    ];
    const DEFAULTS: &'static str = "host deck: 10 cards\nguest deck: 10 cards";

    fn arrange(cards: &Cards, position: &Arrangement) -> Result<Astra, Fault> {
        let mut game = Astra::blank(position.sizes);
        let phase = position.fact::<String>(None, "phase")?;
        if phase.as_deref() == Some("setup") {
            if let Some(placed) = position.pieces.iter().find(|placed| placed.place != "deck") {
                return Err(placed.fault("before set-up, every card is in a deck"));
            }
            game.tasks.push(Task::Setup(SetupStep::Declare, Seat::Host));
        } else {
            game.stage_turn(position, phase.as_deref().unwrap_or("main"))?;
            let mut silence = ();
            let mut referee = Referee::new(&mut game, cards, &mut silence);
            position.pieces.iter().try_for_each(|placed| referee.stage(placed))?;
            referee.settle_position(position)?;
        }
        Referee::new(&mut game, cards, &mut ()).run();
        Ok(game)
    }

    fn board(&self, cards: &Cards, known: &Faces) -> Board {
        let mut facts = vec![Fact::new(None, "phase", self.current_phase().name())];
        let mut pieces = Vec::new();
        for (seat, side) in Seat::BOTH.into_iter().zip(&self.sides) {
            let counts = [side.points, side.floating.into(), side.drawn_this_turn.into()];
            let named = Astra::SEAT_FACTS.iter().zip(counts);
            facts.extend(named.map(|(name, count)| Fact::new(Some(seat), name, count)));
            let mut list = |place, slots: Vec<u8>| {
                for (index, slot) in slots.into_iter().enumerate() {
                    let card = CardRef { owner: seat, slot };
                    let is_ready = index < side.ready_supply.into();
                    let marks = if place == "supply" { readiness(is_ready) } else { Vec::new() };
                    pieces.extend(piece(seat, place, Thing::Card(card, known.get(card)), marks));
                }
            };
            list("hand", side.hand.iter().collect());
            let top = side.deck.top();
            let rest = side.deck.slots().iter().filter(|slot| !top.contains(slot));
            list("deck", top.iter().copied().chain(rest).collect());
            list("supply", side.supply.iter().collect());
            list("graveyard", side.graveyard.to_vec());
            list("banish", side.banish.iter().collect());
        }
        let holders = self.board.all().keep(|place| self.board[place].host.is_none());
        pieces.extend(holders.iter().filter_map(|place| self.piece(cards, known, place)));
        for entry in self.stack.iter().rev().filter(|entry| entry.what != What::Share) {
            pieces.extend(piece(entry.context.you, "stack", entry.source, Vec::new()));
        }
        Board { turn: self.active, facts, pieces }
    }
}

fn readiness(is_ready: bool) -> Marks {
    vec![(if is_ready { "ready" } else { "exhausted" }, 1)]
}

fn piece(seat: Seat, place: &'static str, thing: Thing, marks: Marks) -> Option<Piece> {
    Some(Piece { seat, place, key: thing.key(), face: thing.face()?, marks, attached: Vec::new() })
}

/// The counters that a card's own text puts on it.
fn own_counters(cards: &Cards, face: Face) -> Option<u16> {
    cards.card(face).abilities.iter().find_map(|ability| {
        let (Ability::On(_, does) | Ability::When { does, .. } | Ability::Activated { does, .. }) =
            ability
        else {
            return None;
        };
        cards.script(does.script).steps.iter().find_map(|step| match step {
            Step::Counters(_, name, _) => Some(name.number),
            _ => None,
        })
    })
}

impl Astra {
    fn stage_turn(&mut self, position: &Arrangement, phase: &str) -> Result<(), Fault> {
        let step = match phase {
            "ready" => TurnStep::Ready,
            "main" => TurnStep::Main,
            _ => return Err(position.bad_fact(None, "phase", "it can be setup, ready or main")),
        };
        if !(1..=LAST_TURN).contains(&position.turn_number) {
            return Err(position.bad_fact(None, "turn-number", "a game has 1 to 200 turns"));
        }
        self.tasks.push(Task::Turn(step));
        (self.phase, self.active) = (Phase::Main, position.turn);
        self.first = Some(position.first_player());
        for (seat, side) in Seat::BOTH.into_iter().zip(&mut self.sides) {
            side.deck = Pile::default();
            side.points = position.fact::<u8>(Some(seat), "vp")?.unwrap_or(0).into();
            side.floating = position.fact(Some(seat), "floating")?.unwrap_or(0);
            side.drawn_this_turn = position.fact(Some(seat), "drawn")?.unwrap_or(0);
        }
        Ok(())
    }

    fn piece(&self, cards: &Cards, known: &Faces, place: Place) -> Option<Piece> {
        let (board, object) = (&self.board, self.board[place]);
        let zone = board.zone_of(place);
        let counters = self.lasting.iter().map(|lasting| match lasting.effect {
            Effect::Counters(on, _, count) if on == place => i32::from(count),
            _ => 0,
        });
        let is_fought_over = zone.is_some_and(|zone| self.zones_in_combat() & (1 << zone) != 0);
        let mut marks = vec![
            ("damage", object.damage.into()),
            ("face-down", board.face_down.has(place).into()),
            ("counters", counters.sum()),
            ("attacker", board.attackers.has(place).into()),
            ("defender", (is_fought_over && board.occupants().has(place)).into()),
        ];
        if board.units.has(place) {
            let traits = object.traits;
            let stats = [traits.attack(), traits.health(), traits.influence()].map(i32::from);
            marks.extend(["attack", "health", "influence"].into_iter().zip(stats));
        }
        if board.units.has(place) || board.exhausted.has(place) {
            marks.extend(readiness(!board.exhausted.has(place)));
        }
        let items = board.equipment(Places::only(place)).iter();
        Some(Piece {
            seat: board.controller(place),
            place: zone.map_or("staging", |zone| ZONES[usize::from(zone)]),
            key: board.thing(place).key(),
            face: self.name_object(cards, known, place)?.face?,
            marks,
            attached: items.filter_map(|item| self.piece(cards, known, item)).collect(),
        })
    }
}

impl Referee<'_> {
    fn stage(&mut self, placed: &Placed) -> Result<(), Fault> {
        let to = match placed.place {
            "hand" => Destination::Hand,
            "deck" => Destination::DeckBottom,
            "supply" => Destination::Supply,
            "graveyard" => Destination::Graveyard,
            "banish" => Destination::Banish,
            place => {
                let zone = ZONES.iter().position(|name| *name == place).map(|zone| zone as Zone);
                return self.stage_object(placed, zone, None);
            }
        };
        let card = placed.card.filter(|card| card.owner == placed.seat);
        let card =
            card.ok_or_else(|| placed.fault("only the battlefield holds tokens and stolen cards"))?;
        let is_marked =
            |mark: &&str| placed.is(mark) && (*mark, to) != ("exhausted", Destination::Supply);
        if !placed.attached.is_empty() || Astra::MARKS.iter().any(is_marked) {
            return Err(placed
                .fault(format!("a card in the {} has no such marks or equipment", placed.place)));
        }
        self.introduce(placed, matches!(to, Destination::Graveyard | Destination::Banish));
        self.put_card(card, to);
        self.side_mut(card.owner).ready_supply +=
            u8::from(to == Destination::Supply && !placed.is("exhausted"));
        Ok(())
    }

    /// Counts a card's affinity as declared, and shows its face if everyone would know it.
    fn introduce(&mut self, placed: &Placed, is_public: bool) {
        let Some(card) = placed.card else { return };
        self.side_mut(card.owner).affinities |= self.cards.facts(placed.face).affinity.bit();
        self.shown.set(card, is_public.then_some(placed.face));
    }

    fn stage_object(
        &mut self,
        placed: &Placed,
        zone: Option<Zone>,
        host: Option<Place>,
    ) -> Result<(), Fault> {
        let (seat, face, is_down) = (placed.seat, placed.face, placed.is("face-down"));
        let facts = self.cards.facts(face);
        let (is_unit, is_territory) = (facts.kind.is_unit(), facts.kind == Kind::Territory);
        let rivals =
            if is_unit { self.board.units } else { self.board.territories & self.board.side(seat) };
        let counter = own_counters(self.cards, face).filter(|_| !is_down);
        let faults = [
            (facts.kind == Kind::Tactic, "is a tactic, which never stays on the battlefield"),
            (facts.kind.is_item() && host.is_none(), "must be attached to a unit with +"),
            (!facts.kind.is_item() && host.is_some(), "is not an item, so it cannot be attached"),
            (!is_unit && !placed.attached.is_empty(), "is not a unit, so it cannot be equipped"),
            (is_territory && zone.is_none(), "is a territory, which must be in a combat zone"),
            (is_down && (!is_territory || placed.is("stolen")), "cannot be face down"),
            (placed.is("damage") && !is_unit, "is not a unit, so it takes no damage"),
            (placed.is("counters") && counter.is_none(), "does not use counters"),
            (
                host.is_none()
                    && zone.is_some_and(|zone| !(rivals & self.board.zone(zone)).is_empty()),
                "does not fit: a zone holds one unit, and one territory for each player",
            ),
            (
                !is_down && facts.renowned && !self.copies(seat, face).is_empty(),
                "is Renowned: a player controls only one",
            ),
            (!self.board.has_room(seat), "does not fit: that side of the battlefield is full"),
        ];
        if let Some((_, cause)) = faults.iter().find(|(is_wrong, _)| *is_wrong) {
            return Err(placed.fault(format!("{} {cause}", self.cards.name(face))));
        }
        self.introduce(placed, !is_down);
        let (owner, slot) = placed.card.map_or((seat, None), |card| (card.owner, Some(card.slot)));
        let object = Object {
            host,
            damage: placed.mark("damage").into(),
            ..Object::new(owner, slot, (!is_down).then_some(face))
        };
        let Some(place) = self.create(seat, object, zone.filter(|_| is_territory)) else {
            return Ok(());
        };
        let only_if = |holds: bool| Places::maybe(holds.then_some(place));
        self.board.relocate(place, zone);
        self.board.exhausted |= only_if(placed.is("exhausted"));
        self.board.damaged |= only_if(placed.is("damage"));
        if let Some(name) = counter.filter(|_| placed.is("counters")) {
            let effect = Effect::Counters(place, name, placed.mark("counters"));
            self.begin_effect(seat, self.board.thing(place), effect, super::cards::Until::Forever);
        }
        placed.attached.iter().try_for_each(|item| self.stage_object(item, zone, Some(place)))
    }

    /// Starts the clock after everything is placed, so that it all dates from an earlier turn.
    fn settle_position(&mut self, position: &Arrangement) -> Result<(), Fault> {
        self.turn = position.turn_number - u16::from(self.tasks[0] == Task::Turn(TurnStep::Ready));
        self.stale = true;
        self.update();
        let Some(dead) = self.board.units.keep(|unit| self.board.is_lethally_hurt(unit)).first()
        else {
            return Ok(());
        };
        let is_it = |placed: &&Placed| {
            Some(placed.face) == self.board[dead].face && placed.card == self.board[dead].card()
        };
        let cause = "that unit would already be destroyed: its damage has reached its health";
        position.pieces.iter().find(is_it).map_or(Ok(()), |placed| Err(placed.fault(cause)))
    }
}
