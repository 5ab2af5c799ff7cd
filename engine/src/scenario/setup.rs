//! Turns a scenario's position lines into a game.

use super::Fault;
use super::inventory::{Inventory, Labels};
use super::script::{Item, State, What, seat_name};
use super::stage::{Arrangement, Placed, Staged};
use crate::{CardRef, CardSet, Face, Faces, Position, Seat, Slot};

/// Late enough that no first-turn rule applies.
const USUAL_TURN: u16 = 3;
const MAX_PIECES: usize = 600;

/// Later layers replace the places that they name in earlier ones: the game's defaults, the
/// file's opening lines, then the scenario's own.
pub(super) fn set_up<G: Staged>(
    cards: &G::Cards,
    layers: &[&[(usize, State)]],
    filler: Face,
) -> Result<(Position<G>, Labels), Fault> {
    let mut states: Vec<&(usize, State)> = Vec::new();
    for layer in layers {
        states.retain(|(_, old)| !layer.iter().any(|(_, new)| is_same_place(old, new)));
        states.extend(*layer);
    }
    let mut placer = Placer::<G> {
        cards,
        filler,
        known: Faces::default(),
        labels: Labels::new(),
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
    for aside in [true, false] {
        placer.give_slots(&mut pieces, aside)?;
        placer.sizes = placer.sizes.map(|size| size.max(G::ASIDE));
    }
    let mut position = Arrangement {
        turn: Seat::Host,
        turn_number: USUAL_TURN,
        sizes: placer.sizes,
        pieces,
        facts,
    };
    read_turn(&mut position)?;
    let game = Position::new(G::arrange(cards, &position)?, placer.known);
    // A game that starts at another phase may rightly have changed its marks already.
    if position.given(None, "phase").is_none() {
        check_marks(cards, &position.pieces, &Inventory::of(cards, &game, &placer.labels))?;
    }
    Ok((game, placer.labels))
}

fn is_same_place(one: &State, other: &State) -> bool {
    match (one, other) {
        (State::Place(a, here, _), State::Place(b, there, _)) => (a, here) == (b, there),
        _ => false,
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
) -> Result<(), Fault> {
    for placed in pieces {
        let piece = placed.card.and_then(|card| inventory.piece(&card.key()));
        let is_lost = |mark: &&(&str, i32)| {
            piece.is_some_and(|piece| super::stage::mark(&piece.marks, mark.0) != mark.1)
        };
        if let Some((name, _)) = placed.marks.iter().find(is_lost) {
            return Err(placed.fault(format!(
                "\"{}\" cannot have the mark {name} there",
                cards.name(placed.face)
            )));
        }
        check_marks(cards, &placed.attached, inventory)?;
    }
    Ok(())
}

struct Placer<'a, G: Staged> {
    cards: &'a G::Cards,
    filler: Face,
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
                if !G::MARKS.contains(name) && *name != "stolen" {
                    return Err(fault(&format!("{name} can be expected but not set")));
                } else if *number > 100 {
                    return Err(fault(&format!("{name} may be at most 100")));
                }
            }
            for _ in 0..*count {
                self.pieces += 1;
                if self.pieces > MAX_PIECES {
                    return Err(fault(&format!(
                        "a position may hold at most {MAX_PIECES} cards and tokens"
                    )));
                }
                let attached = self.place(line, seat, place, attached.as_deref().unwrap_or(&[]))?;
                let (marks, label) = (thing.marks.clone(), label.clone());
                placed.push(Placed { seat, place, card: None, face, attached, marks, label, line });
            }
        }
        Ok(placed)
    }

    /// Numbers the cards that do, or do not, start aside.
    fn give_slots(&mut self, pieces: &mut [Placed], aside: bool) -> Result<(), Fault> {
        for piece in pieces {
            if self.cards.info(piece.face).kind == "token" {
                if piece.label.is_some() || piece.is("stolen") {
                    return Err(piece.fault("a token takes no label and cannot be marked stolen"));
                }
            } else if G::starts_aside(self.cards, piece.face) == aside {
                let owner = if piece.is("stolen") { piece.seat.other() } else { piece.seat };
                let (slot, most): (Slot, _) = (self.sizes[owner.index()], *G::LAYOUT_SIZES.end());
                if usize::from(slot) >= most {
                    return Err(piece.fault(format!("a player may own at most {most} cards")));
                }
                self.sizes[owner.index()] += 1;
                let card = CardRef { owner, slot };
                piece.card = Some(card);
                self.known.set(card, Some(piece.face));
                self.labels.extend(piece.label.take().map(|label| (label, card.key())));
            }
            self.give_slots(&mut piece.attached, aside)?;
        }
        Ok(())
    }
}
