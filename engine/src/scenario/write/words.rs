//! Words for cards that a scenario reads back as the same cards.

use crate::decklist::names::Names;
use crate::scenario::inventory::Inventory;
use crate::scenario::script::seat_name;
use crate::scenario::stage::{Piece, Staged};
use crate::scenario::tidy;
use crate::{CardRef, CardSet, Face};

/// The card's name, or its id if a line could take the name for something else.
pub(super) fn name<C: CardSet>(names: &Names<C>, face: Face) -> String {
    let name = names.cards.name(face);
    let is_plain = name.starts_with(char::is_alphabetic)
        && name.chars().all(|letter| letter.is_alphanumeric() || " ,.!?&'’-".contains(letter))
        && !name
            .to_lowercase()
            .split(' ')
            .any(|word| ["as", "nothing", "none", "empty"].contains(&word))
        && tidy(name) == name
        && names.called(name) == Some(face);
    if is_plain { name } else { names.cards.id(face) }.to_string()
}

/// ` @12` for a card, and nothing for a token.
pub(super) fn sleeve(piece: &Piece) -> String {
    CardRef::from_key(&piece.key).map_or(String::new(), |card| format!(" @{}", card.slot))
}

/// What tells a piece from every other on the table, after its name.
pub(super) fn identity<G: Staged>(table: &Inventory<G::Cards>, piece: &Piece) -> String {
    if CardRef::from_key(&piece.key).is_none() {
        return format!(" ({} {})", G::ORDER, piece.mark(G::ORDER));
    }
    // Both players number their sleeves from 0, and one of them may control cards of both.
    let is_rival = |other: &Piece| {
        other.key != piece.key && other.seat == piece.seat && sleeve(other) == sleeve(piece)
    };
    let stolen = table.all().any(is_rival).then_some(("stolen", piece.mark("stolen")));
    sleeve(piece) + &table.write_marks(stolen.iter())
}

/// The one piece, which is called `name`.
pub(super) fn in_full<G: Staged>(table: &Inventory<G::Cards>, piece: &Piece, name: &str) -> String {
    format!("{} {name}{}", seat_name(piece.seat), identity::<G>(table, piece))
}
