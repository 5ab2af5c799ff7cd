//! Sets up the position that a scenario describes.

use super::ZONES;
use crate::astra::board::{Object, PLACES, Place, Places, Zone};
use crate::astra::cards::{Ability, Affinity, Cards, Destination, Kind, Step, Until};
use crate::astra::lasting::Effect;
use crate::astra::referee::{Referee, Task};
use crate::astra::setup::SetupStep;
use crate::astra::state::{Astra, Phase};
use crate::astra::turn::{LAST_TURN, MAX_PLAYS_IN_TURN, TurnStep};
use crate::decklist::names::words;
use crate::pile::Pile;
use crate::scenario::{Arrangement, Fault, Placed, Staged};
use crate::{CardSet, Face, Observer, Seat};

pub(super) fn arrange(cards: &Cards, position: &Arrangement) -> Result<Astra, Fault> {
    let mut game = Astra::blank(position.sizes);
    let phase = position.fact::<String>(None, "phase")?;
    match (phase.as_deref(), position.asked()) {
        (Some("setup"), None) => {
            refuse_outside(position, &["deck"], "before set-up, every card is in a deck")?;
            game.tasks.push(Task::Setup(SetupStep::Declare, Seat::Host));
            return Ok(game);
        }
        (Some("setup"), Some(asked)) => game.stage_setup(position, asked)?,
        (phase, _) => game.stage_turn(position, phase.unwrap_or("main"))?,
    }
    game.sides.iter_mut().for_each(|side| side.deck = Pile::default());
    let mut silence = ();
    let referee = Referee::new(&mut game, cards, &mut silence);
    let mut stager = Stager { referee, position, reserved: reserve_places(position)? };
    position.pieces.iter().try_for_each(|placed| stager.stage(placed))?;
    Seat::BOTH.into_iter().try_for_each(|seat| game.stage_counts(position, seat))?;
    // The clock starts after everything is placed, so that it all dates from an earlier turn.
    if game.phase != Phase::Setup {
        game.turn = position.turn_number - u16::from(game.tasks[0] == Task::Turn(TurnStep::Ready));
    }
    Ok(game)
}

pub(super) fn begin(
    game: &mut Astra,
    cards: &Cards,
    position: &Arrangement,
    log: &mut dyn Observer<Astra>,
) -> Result<(), Fault> {
    game.stale = true;
    game.refresh(cards);
    let board = &game.board;
    let dead = board.units.keep(|unit| board.is_lethally_hurt(unit)).first();
    game.hurt = dead.is_some();
    if let Some(dead) = dead {
        let is_it = |placed: &&Placed| {
            Some(placed.face) == board[dead].face && placed.card == board[dead].card()
        };
        if let Some(placed) = position.pieces.iter().find(is_it) {
            let cause = "that unit would already be destroyed: its damage has reached its health";
            return Err(placed.fault(cause));
        }
    }
    Referee::new(game, cards, log).run();
    Ok(())
}

fn refuse_outside(position: &Arrangement, places: &[&str], cause: &str) -> Result<(), Fault> {
    let stray = position.pieces.iter().find(|placed| !places.contains(&placed.place));
    stray.map_or(Ok(()), |placed| Err(placed.fault(cause)))
}

/// The places that `spot` marks ask for. Spots count from 1.
fn reserve_places(position: &Arrangement) -> Result<Places, Fault> {
    let mut reserved = Places::NONE;
    for placed in position.pieces.iter().flat_map(|it| std::iter::once(it).chain(&it.attached)) {
        let Some(place) = placed.mark("spot").checked_sub(1) else { continue };
        if usize::from(place) >= PLACES || reserved.has(place) {
            return Err(
                placed.fault(format!("each spot, from 1 to {PLACES}, holds one card or token"))
            );
        }
        reserved |= Places::only(place);
    }
    Ok(reserved)
}

/// `lux nox`, or `none`.
fn read_affinities(text: &str) -> Option<u8> {
    let bit = |word: &String| match word.as_str() {
        "none" | "neutral" | "and" => Some(0),
        _ => Affinity::COUNTED
            .iter()
            .find(|one| one.name().eq_ignore_ascii_case(word))
            .map(|one| one.bit()),
    };
    words(text).iter().try_fold(0, |set, word| Some(set | bit(word)?))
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
        self.searches_this_turn = position.fact(None, "searches")?.unwrap_or(0);
        self.plays_this_turn = position.fact(None, "plays")?.unwrap_or(0);
        if self.plays_this_turn > MAX_PLAYS_IN_TURN {
            return Err(position.bad_fact(
                None,
                "plays",
                &format!("write 0 to {MAX_PLAYS_IN_TURN}"),
            ));
        }
        Ok(())
    }

    /// Leaves the tasks that are still to do when this question is asked.
    fn stage_setup(
        &mut self,
        position: &Arrangement,
        (seat, kind): (Seat, &str),
    ) -> Result<(), Fault> {
        let (first, second) = (position.turn, position.turn.other());
        let next = match kind {
            "declare" => Task::Setup(SetupStep::Declare, seat),
            "first-player" => Task::Setup(SetupStep::ChooseFirst, seat),
            "mulligan" => Task::Setup(SetupStep::Mulligan, seat),
            "supply" => Task::Extend(seat),
            _ => {
                let allowed = "set-up asks declare, first-player, mulligan or supply";
                return Err(position.bad_fact(Some(seat), "asked", allowed));
            }
        };
        if matches!(kind, "declare" | "first-player") {
            refuse_outside(position, &["deck"], "until hands are dealt, every card is in a deck")?;
        } else {
            let cause = "in set-up, every card is in a deck, a hand or a supply";
            refuse_outside(position, &["deck", "hand", "supply"], cause)?;
            let mulligan = |seat| Task::Setup(SetupStep::Mulligan, seat);
            let tasks = [
                Task::Turn(TurnStep::Ready),
                Task::Extend(second),
                Task::Extend(first),
                mulligan(second),
                mulligan(first),
            ];
            self.tasks.extend(tasks.into_iter().take_while(|task| *task != next));
            (self.first, self.active, self.resleeved) = (Some(first), first, kind == "supply");
        }
        self.tasks.push(next);
        Ok(())
    }

    /// A player's facts, once their cards are placed.
    fn stage_counts(&mut self, position: &Arrangement, seat: Seat) -> Result<(), Fault> {
        let is_undeclared =
            position.asked().is_some_and(|(asked, kind)| kind == "declare" && asked <= seat);
        let (whose, side) = (Some(seat), self.side_mut(seat));
        side.points = position.fact(whose, "vp")?.unwrap_or(0);
        if i16::try_from(side.points).is_err() {
            return Err(position.bad_fact(whose, "vp", &format!("write 0 to {}", i16::MAX)));
        }
        side.floating = position.fact(whose, "floating")?.unwrap_or(0);
        side.drawn_this_turn = position.fact(whose, "drawn")?.unwrap_or(0);
        side.extended = position.flag(whose, "extended")?;
        side.held_supply = position.fact(whose, "held")?.unwrap_or(0);
        if side.held_supply > side.exhausted_supply() {
            return Err(position.bad_fact(whose, "held", "only exhausted supply cards are held"));
        }
        if let Some(text) = position.fact::<String>(whose, "affinities")? {
            let allowed = "write none, or some of Lux, Nox, Solara, Caelum and Terra";
            side.affinities = read_affinities(&text)
                .ok_or_else(|| position.bad_fact(whose, "affinities", allowed))?;
        }
        if is_undeclared {
            side.affinities = 0;
        }
        Ok(())
    }
}

/// Puts a position's cards and tokens where they go.
struct Stager<'a> {
    referee: Referee<'a>,
    position: &'a Arrangement,
    /// The places that only a `spot` mark gets.
    reserved: Places,
}

impl Stager<'_> {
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
        let is_shown = placed.is_public(matches!(to, Destination::Graveyard | Destination::Banish));
        self.introduce(placed, is_shown || to == Destination::Graveyard);
        if to == Destination::DeckBottom {
            let deck = &mut self.referee.side_mut(card.owner).deck;
            return deck
                .list_next(card.slot, placed.is("shuffled"))
                .map_err(|cause| placed.fault(cause));
        }
        self.referee.put_card(card, to);
        self.referee.side_mut(card.owner).ready_supply +=
            u8::from(to == Destination::Supply && !placed.is("exhausted"));
        Ok(())
    }

    /// Counts a card's affinity as declared, and shows its face if everyone would know it.
    fn introduce(&mut self, placed: &Placed, is_public: bool) {
        let Some(card) = placed.card else { return };
        let game = &mut self.referee;
        game.side_mut(card.owner).affinities |= game.cards.facts(placed.face).affinity.bit();
        game.shown.set(card, is_public.then_some(placed.face));
    }

    fn stage_object(
        &mut self,
        placed: &Placed,
        zone: Option<Zone>,
        host: Option<Place>,
    ) -> Result<(), Fault> {
        let (seat, face, is_down) = (placed.seat, placed.face, placed.is("face-down"));
        let game = &self.referee;
        let facts = game.cards.facts(face);
        let (is_unit, is_territory) = (facts.kind.is_unit(), facts.kind == Kind::Territory);
        let rivals =
            if is_unit { game.board.units } else { game.board.territories & game.board.side(seat) };
        let counter = own_counters(game.cards, face).filter(|_| !is_down);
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
                    && zone.is_some_and(|zone| !(rivals & game.board.zone(zone)).is_empty()),
                "does not fit: a zone holds one unit, and one territory for each player",
            ),
            (
                !is_down && facts.renowned && !game.copies(seat, face).is_empty(),
                "is Renowned: a player controls only one",
            ),
            (!game.board.has_room(seat), "does not fit: that side of the battlefield is full"),
        ];
        if let Some((_, cause)) = faults.iter().find(|(is_wrong, _)| *is_wrong) {
            return Err(placed.fault(format!("{} {cause}", game.cards.name(face))));
        }
        let taken = game.board.all() | self.reserved;
        let lowest_free = || (0..PLACES as Place).find(|place| !taken.has(*place));
        let place = placed.mark("spot").checked_sub(1).or_else(lowest_free);
        let place = place.ok_or_else(|| placed.fault("no spot on the battlefield is left"))?;
        self.introduce(placed, !is_down || placed.is_public(false));
        let owner = if placed.is("stolen") { seat.other() } else { seat };
        let slot = placed.card.map(|card| card.slot);
        let object = Object {
            host,
            damage: placed.mark("damage").into(),
            ..Object::new(owner, slot, (!is_down).then_some(face))
        };
        let game = &mut self.referee;
        game.install(place, seat, object, zone.filter(|_| is_territory));
        let only_if = |mark| Places::maybe(placed.is(mark).then_some(place));
        let board = &mut game.board;
        board.relocate(place, zone);
        board.exhausted |= only_if("exhausted");
        board.damaged |= only_if("damage");
        board.held |= only_if("held");
        board.flanked |= only_if("flanked");
        board.spent |= only_if("used");
        if placed.is("entered") {
            board[place].since = self.position.turn_number;
        }
        if let Some(slot) = slot.filter(|_| is_down) {
            game.side_mut(owner).placed_down.insert(slot);
        }
        if let Some(name) = counter.filter(|_| placed.is("counters")) {
            let effect = Effect::Counters(place, name, placed.mark("counters"));
            game.begin_effect(seat, game.board.thing(place), effect, Until::Forever);
        }
        placed.attached.iter().try_for_each(|item| self.stage_object(item, zone, Some(place)))
    }
}
