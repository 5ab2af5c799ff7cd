//! The table for a person to read, with only what its observer knows.

use super::effect::Origin;
use super::inventory::{Inventory, count_runs};
use super::labels::Labels;
use super::script::seat_name;
use super::stage::{Piece, Staged};
use super::write::wrap;
use crate::{CardRef, CardSet, Face, Position, Seat};

const HIDDEN: &str = "hidden";

pub(super) fn write<G: Staged>(cards: &G::Cards, position: &Position<G>) -> Vec<String> {
    // A board lists only cards that have a face. The one that is lent here is never written.
    let mut lent = position.clone();
    for owner in Seat::BOTH {
        let all = (0..position.game().sleeves(owner)).map(|slot| CardRef { owner, slot });
        let unknown = all.filter(|card| position.known().get(*card).is_none());
        unknown.for_each(|card| lent.learn(card, Face::new(0)));
    }
    let labels = Labels::default();
    Table { cards, position, inventory: Inventory::of(cards, &lent, &labels) }.lines()
}

struct Table<'a, G: Staged> {
    cards: &'a G::Cards,
    position: &'a Position<G>,
    inventory: Inventory<'a, G::Cards>,
}

impl<G: Staged> Table<'_, G> {
    fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for seat in [None, Some(Seat::Host), Some(Seat::Guest)] {
            let facts = self
                .inventory
                .facts
                .iter()
                .filter(|fact| fact.seat == seat && !fact.is_usual && fact.value != "none");
            let facts: Vec<_> = facts.map(|fact| format!("{} {}", fact.name, fact.value)).collect();
            lines.push(format!("{}: {}", seat.map_or("game", seat_name), facts.join(", ")));
            let mut row = |label: &str, entries: &[String]| {
                for (index, text) in wrap(entries).into_iter().enumerate() {
                    lines.push(format!("  {:<10} {text}", if index == 0 { label } else { "" }));
                }
            };
            for place in G::PLACES.iter().filter(|place| place.is_shared == seat.is_none()) {
                row(place.name, &self.entries(place.name, &self.inventory.contents(seat, *place)));
            }
            for effect in self.inventory.effects.iter().filter(|effect| Some(effect.seat) == seat) {
                let name = |face| self.cards.name(face).to_string();
                let piece = |key: &str| match self.inventory.piece(key) {
                    Some(piece) => format!("{} in {}", self.name(piece), piece.place),
                    None => HIDDEN.into(),
                };
                row("effect", &[effect.write(piece, |from: &Origin| name(from.face), name)]);
            }
        }
        lines
    }

    /// Even its owner does not know a deck's order, so only a top card that both have seen is named.
    fn entries(&self, place: &str, pieces: &[&Piece]) -> Vec<String> {
        if place != "deck" {
            return count_runs(&pieces.iter().map(|piece| self.entry(piece)).collect::<Vec<_>>());
        }
        let size = format!("{} card{}", pieces.len(), if pieces.len() == 1 { "" } else { "s" });
        let top = pieces.first().filter(|top| top.mark("public") > top.mark("shuffled"));
        vec![top.map_or(size.clone(), |top| format!("{size}, with {} on top", self.name(top)))]
    }

    fn entry(&self, piece: &Piece) -> String {
        let marks = piece.marks.iter().filter(|mark| mark.1 != 0 && mark.0 != "public");
        let details = piece.details.iter().filter(|detail| detail.0 != G::ORDER);
        let mut text =
            self.name(piece).to_string() + &self.inventory.write_marks(marks.chain(details));
        piece.attached.iter().for_each(|held| text += &format!(" + {}", self.entry(held)));
        text
    }

    fn name(&self, piece: &Piece) -> &str {
        let is_hidden = |card| self.position.known().get(card).is_none();
        match CardRef::from_key(&piece.key) {
            Some(card) if is_hidden(card) => HIDDEN,
            _ => self.cards.name(piece.face),
        }
    }
}
