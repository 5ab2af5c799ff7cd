//! Turns a scenario's position lines into a game.

use std::collections::BTreeSet;

use super::Fault;
use super::effect::Effect;
use super::inventory::Inventory;
use super::labels::Labels;
use super::parse::MARKS;
use super::record::Record;
use super::script::{Clauses, Item, State, What, seat_name};
use super::stage::{Arrangement, Placed, Staged};
use crate::{CardRef, CardSet, Face, Faces, Position, Seat, Slot, SlotSet, Wait};

/// Late enough that no first-turn rule applies.
const USUAL_TURN: u16 = 3;
const MAX_PIECES: usize = 600;

/// Later layers replace the places that they name in earlier ones: the game's defaults, the
/// file's opening lines, then the scenario's own.
pub(super) fn set_up<'a, G: Staged>(
    cards: &G::Cards,
    layers: &[&[(usize, State)]],
    effects: impl Iterator<Item = &'a (usize, Box<Clauses>)>,
    filler: Face,
    tokens: &BTreeSet<Face>,
    log: &mut Record<G>,
) -> Result<(Position<G>, Labels), Fault> {
    let mut states: Vec<&(usize, State)> = Vec::new();
    for layer in layers {
        let given: BTreeSet<_> = layer.iter().filter_map(|(_, state)| place_of(state)).collect();
        states.retain(|(_, old)| place_of(old).is_none_or(|place| !given.contains(&place)));
        states.extend(*layer);
    }
    let mut placer = Placer::<G> {
        cards,
        filler,
        tokens,
        known: Faces::default(),
        labels: Labels::default(),
        sizes: [0; 2],
        pieces: 0,
    };
    let (mut pieces, mut facts) = (Vec::new(), Vec::new());
    for (line, state) in states {
        match state {
            State::Fact(fact) => facts.push((*line, fact.clone())),
            State::Place(Some(seat), place, items) => {
                pieces.extend(placer.place(*line, *seat, place.name, items)?)
            }
            State::Place(None, place, _) => {
                let cause = format!("the {} cannot be set: play what should be on it", place.name);
                return Err(Fault { line: *line, cause });
            }
        }
    }
    placer.give_slots(&mut pieces)?;
    let mut position = Arrangement {
        turn: Seat::Host,
        turn_number: USUAL_TURN,
        sizes: placer.sizes,
        pieces,
        facts,
    };
    read_turn(&mut position)?;
    let Placer { known, labels, .. } = placer;
    let mut game = G::arrange(cards, &position)?;
    let mut effects = effects.peekable();
    if effects.peek().is_some() {
        let table = Inventory::of(cards, &Position::new(game.clone(), known.clone()), &labels);
        for (line, clauses) in effects {
            let effect = Effect::read(clauses, &table, position.turn, position.turn_number);
            let imposed = effect.and_then(|effect| game.impose(cards, &effect));
            imposed.map_err(|cause| Fault { line: *line, cause })?;
        }
    }
    game.begin(cards, &position, log)?;
    check_asked(cards, &game, &position)?;
    let is_at_start = game.is_between_plays();
    let game = Position::new(game, known);
    let table = Inventory::of(cards, &game, &labels);
    // A game that starts at another phase may rightly have changed its marks already.
    match position.fact::<String>(None, "phase")? {
        None => check_marks(cards, &position.pieces, &table, &[G::ORDER])?,
        Some(phase) if is_at_start && phase == table.fact(None, "phase") => check_marks(
            cards,
            &position.pieces,
            &table,
            &[G::MARKS, &["stolen", G::ORDER]].concat(),
        )?,
        Some(_) => {}
    }
    Ok((game, labels))
}

fn check_asked<G: Staged>(cards: &G::Cards, game: &G, position: &Arrangement) -> Result<(), Fault> {
    let Some((seat, kind)) = position.asked() else { return Ok(()) };
    let hint = match (game.wait(), game.question(cards)) {
        (Wait::Decision(prompt), Some(question))
            if (prompt.seat, question.kind) == (seat, kind) =>
        {
            return Ok(());
        }
        (Wait::Decision(prompt), Some(question)) => {
            format!("in this position {} is asked {}", seat_name(prompt.seat), question.kind)
        }
        _ => "in this position nobody is asked".into(),
    };
    Err(position.bad_fact(Some(seat), "asked", &hint))
}

fn place_of(state: &State) -> Option<(Option<Seat>, &'static str)> {
    match state {
        State::Place(seat, place, _) => Some((*seat, place.name)),
        State::Fact(_) => None,
    }
}

fn read_turn(position: &mut Arrangement) -> Result<(), Fault> {
    if let Some(name) = position.fact::<String>(None, "turn")? {
        let seat = Seat::BOTH.into_iter().find(|seat| seat_name(*seat) == name);
        position.turn =
            seat.ok_or_else(|| position.bad_fact(None, "turn", "write host or guest"))?;
    }
    match position.fact(None, "turn-number")? {
        Some(number @ 1..=1000) => position.turn_number = number,
        Some(_) => return Err(position.bad_fact(None, "turn-number", "write 1 to 1000")),
        None => {}
    }
    match position.given(None, "winner") {
        Some(_) => Err(position.bad_fact(None, "winner", "it can only be expected")),
        None => Ok(()),
    }
}

/// Refuses a mark that the game had no use for, such as damage on a card in hand.
fn check_marks<C: CardSet>(
    cards: &C,
    pieces: &[Placed],
    inventory: &Inventory<C>,
    unchecked: &[&str],
) -> Result<(), Fault> {
    for placed in pieces {
        let marked = placed.card.filter(|_| !placed.marks.is_empty());
        let piece = marked.and_then(|card| inventory.piece(&card.key()));
        let is_lost = |mark: &&(&str, i32)| {
            let is_checked = mark.0 != "stand-in" && !unchecked.contains(&mark.0);
            is_checked && piece.is_some_and(|piece| piece.mark(mark.0) != mark.1)
        };
        if let Some((name, _)) = placed.marks.iter().find(is_lost) {
            return Err(placed.fault(format!(
                "\"{}\" cannot have the mark {name} there",
                cards.name(placed.face)
            )));
        }
        check_marks(cards, &placed.attached, inventory, unchecked)?;
    }
    Ok(())
}

struct Placer<'a, G: Staged> {
    cards: &'a G::Cards,
    filler: Face,
    tokens: &'a BTreeSet<Face>,
    known: Faces,
    labels: Labels,
    sizes: [u8; 2],
    pieces: usize,
}

impl<G: Staged> Placer<'_, G> {
    fn place(
        &mut self,
        line: usize,
        seat: Seat,
        place: &'static str,
        items: &[Item],
    ) -> Result<Vec<Placed>, Fault> {
        let fault = |cause: &str| Fault { line, cause: cause.into() };
        let mut placed = Vec::new();
        for item in items {
            let Item::Cards { count, thing, attached, label } = item else {
                return Err(fault(
                    "\"...\" is for expectations; write a number of cards, as in \"5 cards\"",
                ));
            };
            let face = match thing.what {
                What::Face(face) if thing.seat.is_none() && thing.place.is_none() => face,
                What::Any => self.filler,
                _ => return Err(fault("a position lists cards by their names")),
            };
            for (name, number) in &thing.marks {
                if ![G::MARKS, G::DETAILS, &MARKS].iter().any(|marks| marks.contains(name)) {
                    return Err(fault(&format!("{name} can be expected but not set")));
                } else if *number > u8::MAX.into() {
                    return Err(fault(&format!("{name} may be at most {}", u8::MAX)));
                }
            }
            let is_token = self.tokens.contains(&face);
            for _ in 0..*count {
                self.pieces += 1;
                if self.pieces > MAX_PIECES {
                    return Err(fault(&format!(
                        "a position may hold at most {MAX_PIECES} cards and tokens"
                    )));
                }
                let attached = self.place(line, seat, place, attached.as_deref().unwrap_or(&[]))?;
                let (marks, label, sleeve) = (thing.marks.clone(), label.clone(), thing.sleeve);
                placed.push(Placed {
                    seat,
                    place,
                    card: None,
                    face,
                    attached,
                    marks,
                    label,
                    sleeve,
                    is_token,
                    line,
                });
            }
        }
        Ok(placed)
    }

    /// Cards that start aside take the first slots. The others follow in the order of their
    /// sleeves' numbers, and one that has none gets the lowest that is free.
    fn give_slots(&mut self, pieces: &mut [Placed]) -> Result<(), Fault> {
        let mut taken = [SlotSet::EMPTY; 2];
        self.each_card(pieces, true, &mut |placer, piece, owner| match piece.sleeve {
            Some(_) => {
                Err(piece.fault("such a card takes no @: its sleeve goes by the order written"))
            }
            None => placer
                .take_slot(piece, owner)
                .map(|slot| placer.put(piece, CardRef { owner, slot })),
        })?;
        let first = self.sizes.map(|size| size.max(G::ASIDE));
        self.sizes = first;
        self.each_card(pieces, false, &mut |placer, piece, owner| {
            placer.take_slot(piece, owner)?;
            let (first, taken) = (first[owner.index()], &mut taken[owner.index()]);
            match piece.sleeve {
                Some(sleeve) if sleeve < first || taken.contains(sleeve) => {
                    let cause =
                        format!("{}'s sleeve @{sleeve} holds another card", seat_name(owner));
                    return Err(piece.fault(cause));
                }
                Some(sleeve) => taken.insert(sleeve),
                None => {}
            }
            Ok(())
        })?;
        self.each_card(pieces, false, &mut |_, piece, owner| {
            let (first, taken) = (first[owner.index()], &mut taken[owner.index()]);
            let free = || (first..=Slot::MAX).find(|sleeve| !taken.contains(*sleeve));
            piece.sleeve = piece.sleeve.or_else(free);
            piece.sleeve.into_iter().for_each(|sleeve| taken.insert(sleeve));
            Ok(())
        })?;
        for seat in Seat::BOTH {
            self.labels.number(seat, (0..first[seat.index()]).chain(taken[seat.index()].iter()));
        }
        self.each_card(pieces, false, &mut |placer, piece, owner| {
            if let Some(slot) = piece.sleeve.and_then(|sleeve| placer.labels.slot(owner, sleeve)) {
                placer.put(piece, CardRef { owner, slot });
            }
            Ok(())
        })
    }

    /// Visits the cards that do, or do not, start aside, in the order written, with their owners.
    fn each_card(
        &mut self,
        pieces: &mut [Placed],
        aside: bool,
        visit: &mut impl FnMut(&mut Self, &mut Placed, Seat) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        for piece in pieces {
            if piece.is_token {
                if piece.label.is_some() || piece.sleeve.is_some() {
                    return Err(piece.fault("a token takes no label and no @"));
                }
            } else if G::starts_aside(self.cards, piece.face) == aside {
                let owner = if piece.is("stolen") { piece.seat.other() } else { piece.seat };
                visit(self, piece, owner)?;
            }
            self.each_card(&mut piece.attached, aside, visit)?;
        }
        Ok(())
    }

    fn take_slot(&mut self, piece: &Placed, owner: Seat) -> Result<Slot, Fault> {
        let (slot, most) = (self.sizes[owner.index()], *G::LAYOUT_SIZES.end());
        if usize::from(slot) >= most {
            return Err(piece.fault(format!("a player may own at most {most} cards")));
        }
        self.sizes[owner.index()] += 1;
        Ok(slot)
    }

    fn put(&mut self, piece: &mut Placed, card: CardRef) {
        piece.card = Some(card);
        self.known.set(card, Some(piece.face));
        if let Some(label) = piece.label.take() {
            self.labels.give(label, card);
        }
    }
}
