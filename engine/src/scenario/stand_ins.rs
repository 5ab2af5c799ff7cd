//! Finds faces for the cards that a transcript never shows, since a scenario names every card.

use super::opening::fillers;
use super::stage::Staged;
use super::transcript::Input;
use crate::{CardRef, Face, Position, Reason, Seat, Slot, SlotSet, Wait};

/// A stretch of a game with every face and every re-sleeving's order filled in.
pub(super) struct Filled<G: Staged> {
    pub(super) start: Position<G>,
    pub(super) inputs: Vec<Input<G::Action>>,
    /// Each seat's slots whose faces at the start are made up.
    pub(super) stand_ins: [SlotSet; 2],
}

/// What can be in a sleeve, given all that comes later.
#[derive(Clone)]
enum Contents {
    Known(Face),
    /// The plainest first.
    OneOf(Vec<Face>),
}

/// `positions` are the one before each input and the one after the last. `None` if no cards of
/// the set could have done what was done.
pub(super) fn fill_in<G: Staged>(
    cards: &G::Cards,
    positions: &[Position<G>],
    inputs: &[Input<G::Action>],
) -> Option<Filled<G>> {
    let (start, mut inputs) = (positions.first()?, inputs.to_vec());
    let (mut known, mut stand_ins) = (start.known().clone(), [SlotSet::EMPTY; 2]);
    for owner in Seat::BOTH {
        let card = |slot| CardRef { owner, slot };
        let size = start.game().sleeves(owner);
        if (0..size).all(|slot| known.get(card(slot)).is_some()) {
            continue;
        }
        let mut contents = vec![Contents::OneOf(fillers::<G>(cards)); size.into()];
        for (index, position) in positions.iter().enumerate().rev() {
            if let (Wait::Resleeve(seat, slots), Some(Input::Resleeving(order))) =
                (position.game().wait(), inputs.get_mut(index))
                && seat == owner
            {
                let before = |slot| position.known().get(card(slot));
                let sources = order.take().or_else(|| find_order(slots, before, &contents))?;
                let after = contents.clone();
                for (slot, source) in slots.iter().zip(&sources) {
                    contents[usize::from(*source)] = after[usize::from(slot)].clone();
                }
                *order = Some(sources);
            }
            for (slot, held) in (0..size).zip(&mut contents) {
                let (game, known) = (position.game(), position.known());
                match (known.get(card(slot)), held) {
                    (Some(face), held) => *held = Contents::Known(face),
                    (None, Contents::OneOf(faces)) => {
                        faces.retain(|face| game.could_be(cards, known, card(slot), *face))
                    }
                    (None, Contents::Known(_)) => {}
                }
            }
            if matches!(position.game().wait(), Wait::Decision(prompt) if prompt.seat == owner) {
                keep_legal(cards, position, inputs.get(index), &mut contents);
            }
        }
        for (slot, held) in (0..size).zip(&contents) {
            if let Contents::Known(face) = held {
                known.set(card(slot), Some(*face));
            }
        }
        for (slot, held) in (0..size).zip(&contents) {
            if let Contents::OneOf(faces) = held {
                let fits = |face: &&Face| start.game().could_be(cards, &known, card(slot), **face);
                known.set(card(slot), Some(*faces.iter().find(fits)?));
                stand_ins[owner.index()].insert(slot);
            }
        }
    }
    Some(Filled { start: Position::new(start.game().clone(), known), inputs, stand_ins })
}

/// Drops the faces that would have forbidden the owner's move. One that is still to come in the
/// middle of a play, such as picking the trap to set, must be possible too.
fn keep_legal<G: Staged>(
    cards: &G::Cards,
    position: &Position<G>,
    input: Option<&Input<G::Action>>,
    contents: &mut [Contents],
) {
    let (game, mut known, mut legal) = (position.game(), position.known().clone(), Vec::new());
    let Wait::Decision(prompt) = game.wait() else { return };
    position.legal(cards, &mut legal);
    let action = match (input, legal.first()) {
        (Some(Input::Decision(action)), _) => *action,
        (None, Some(first)) if prompt.reason == Reason::Choice => *first,
        _ => return,
    };
    let named: SlotSet = (legal.iter().filter_map(|it| game.subject_card(cards, &known, *it)))
        .filter_map(|card| (card.owner == prompt.seat).then_some(card.slot))
        .collect();
    for slot in named.iter() {
        let Contents::OneOf(faces) = &mut contents[usize::from(slot)] else { continue };
        let card = CardRef { owner: prompt.seat, slot };
        let allows = |face: &Face| {
            known.set(card, Some(*face));
            legal.clear();
            game.legal(cards, &known, &mut legal);
            legal.contains(&action)
        };
        let allowing: Vec<Face> = faces.iter().copied().filter(allows).collect();
        if !allowing.is_empty() {
            *faces = allowing;
        }
        known.set(card, None);
    }
}

/// An order for a secret re-sleeving that takes each face known `before` to a sleeve that can
/// hold it `after`.
fn find_order(
    slots: SlotSet,
    before: impl Fn(Slot) -> Option<Face>,
    after: &[Contents],
) -> Option<Vec<Slot>> {
    let mut free: Vec<Slot> = slots.iter().collect();
    let mut moves = Vec::new();
    let (seen, unseen): (Vec<Slot>, Vec<Slot>) =
        slots.iter().partition(|slot| before(*slot).is_some());
    for source in seen {
        let face = before(source)?;
        // The choosiest sleeve first, which leaves the others for any card.
        let choices = |(at, slot): (usize, &Slot)| match &after[usize::from(*slot)] {
            Contents::Known(held) => (*held == face).then_some((0, at)),
            Contents::OneOf(faces) => faces.contains(&face).then_some((faces.len(), at)),
        };
        let (_, at) = free.iter().enumerate().filter_map(choices).min()?;
        moves.push((free.remove(at), source));
    }
    moves.extend(free.into_iter().zip(unseen));
    moves.sort_unstable();
    Some(moves.into_iter().map(|(_, source)| source).collect())
}
