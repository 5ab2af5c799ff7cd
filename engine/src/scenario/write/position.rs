//! A game between plays, as position lines.

use super::{words, wrap};
use crate::decklist::names::Names;
use crate::scenario::effect::Origin;
use crate::scenario::inventory::{Inventory, count_runs};
use crate::scenario::labels::Labels;
use crate::scenario::script::seat_name;
use crate::scenario::stage::{Fact, Piece, Staged};
use crate::{CardRef, Face, Position, Seat, SlotSet, Wait};

/// Every card keeps its sleeve, so the game that these lines set up is the very same.
pub(super) fn write<G: Staged>(
    names: &Names<G::Cards>,
    position: &Position<G>,
    stand_ins: [SlotSet; 2],
) -> Vec<String> {
    let labels = Labels::default();
    let table = Inventory::of(names.cards, position, &labels);
    let writer = PositionWriter { names, position, stand_ins, table };
    let mut lines = writer.facts(None);
    if let (0, Wait::Decision(prompt), Some(question)) =
        (position.game().turn(), position.game().wait(), position.game().question(names.cards))
    {
        lines.push(format!("{} asked: {}", seat_name(prompt.seat), question.kind));
    }
    for seat in Seat::BOTH {
        lines.push(String::new());
        lines.extend(writer.facts(Some(seat)));
        lines.extend(writer.places(seat));
    }
    lines.extend(writer.table.effects.first().map(|_| String::new()));
    lines.extend(writer.effects());
    lines
}

struct PositionWriter<'a, G: Staged> {
    names: &'a Names<'a, G::Cards>,
    position: &'a Position<G>,
    stand_ins: [SlotSet; 2],
    table: Inventory<'a, G::Cards>,
}

impl<G: Staged> PositionWriter<'_, G> {
    fn facts(&self, seat: Option<Seat>) -> Vec<String> {
        let whose = seat.map_or(String::new(), |seat| format!("{} ", seat_name(seat)));
        // The rest are as they start, or can only be expected, such as `winner: none`.
        let needs_saying = |fact: &&Fact| {
            let is_nothing = match fact.value.as_str() {
                "0" => true,
                "none" => seat.is_none(),
                _ => false,
            };
            fact.seat == seat && !fact.is_usual && !is_nothing
        };
        let facts = self.table.facts.iter().filter(needs_saying);
        facts.map(|fact| format!("{whose}{}: {}", fact.name, fact.value)).collect()
    }

    fn places(&self, seat: Seat) -> Vec<String> {
        let mut lines = Vec::new();
        for place in G::PLACES.iter().filter(|place| !place.is_shared) {
            let head = format!("{} {}", seat_name(seat), place.name);
            let pieces = self.table.contents(Some(seat), *place);
            if pieces.is_empty() && G::DEFAULTS.contains(&head) {
                lines.push(format!("{head}: nothing"));
            }
            for part in pieces.chunk_by(|one, other| is_shuffled(one) == is_shuffled(other)) {
                let marks = if is_shuffled(part[0]) { " (shuffled)" } else { "" };
                let entries: Vec<String> = part.iter().map(|piece| self.entry(piece)).collect();
                let lists = wrap(&count_runs(&entries));
                lines.extend(lists.iter().map(|list| format!("{head}{marks}: {list}")));
            }
        }
        lines
    }

    /// Shuffled cards come in the order of their sleeves, so they take the numbers that are left.
    fn entry(&self, piece: &Piece) -> String {
        let face = self.printed(piece);
        let mut text = words::name(self.names, face);
        if !is_shuffled(piece) && !G::starts_aside(self.names.cards, face) {
            text += &words::sleeve(piece);
        }
        let can_be_set = |name: &&str| G::MARKS.contains(name) || *name == "stolen";
        let marks = piece
            .marks
            .iter()
            .filter(|(name, number)| *number != 0 && can_be_set(name) && !G::TOTALS.contains(name));
        let details = piece.details.iter().filter(|(name, _)| *name != "shuffled");
        let is_made_up = |card: &CardRef| self.stand_ins[card.owner.index()].contains(card.slot);
        let stand_in = CardRef::from_key(&piece.key).filter(is_made_up).map(|_| &("stand-in", 1));
        text += &self.table.write_marks(marks.chain(details).chain(stand_in));
        piece.attached.iter().for_each(|held| text += &format!(" + {}", self.entry(held)));
        text
    }

    /// A copy is placed as the card that it is, and an effect makes it the copy.
    fn printed(&self, piece: &Piece) -> Face {
        let card = CardRef::from_key(&piece.key);
        card.and_then(|card| self.position.known().get(card)).unwrap_or(piece.face)
    }

    fn effects(&self) -> impl Iterator<Item = String> {
        let name = |face| words::name(self.names, face);
        let in_full = move |piece: &Piece| {
            words::in_full::<G>(&self.table, piece, &name(self.printed(piece)))
        };
        let piece = move |key: &str| self.table.piece(key).map(in_full).unwrap_or_default();
        // Its sleeve may since have gone to another card, or its place to another token.
        let origin = move |from: &Origin| {
            let piece = from.key.as_ref().and_then(|key| self.table.piece(key));
            piece.filter(|piece| piece.face == from.face).map_or_else(|| name(from.face), in_full)
        };
        self.table.effects.iter().map(move |effect| {
            format!("{} effect: {}", seat_name(effect.seat), effect.write(piece, origin, name))
        })
    }
}

fn is_shuffled(piece: &Piece) -> bool {
    piece.mark("shuffled") != 0
}
