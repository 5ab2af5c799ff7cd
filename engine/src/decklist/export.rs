//! Decks as text.

use std::collections::BTreeMap;

use serde_json::json;

use crate::{CardSet, Deck, Face, Game};

/// A way to write a deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A count and a name on each line.
    Text,
    /// An array of objects with a `count` and a `name`.
    Json,
}

/// How many copies of each name there are among `faces`.
pub fn counts<'a, C: CardSet>(cards: &'a C, faces: &[Face]) -> BTreeMap<&'a str, usize> {
    let mut counts = BTreeMap::new();
    for face in faces {
        *counts.entry(cards.name(*face)).or_default() += 1;
    }
    counts
}

/// The deck as a list that [`super::read`] turns back into it.
pub fn export<G: Game>(cards: &G::Cards, deck: &Deck, format: Format) -> String {
    match format {
        Format::Text => {
            let (bases, rest): (Vec<Face>, Vec<Face>) =
                deck.main().iter().partition(|face| G::starts_aside(cards, **face));
            let mut text = lines(cards, &rest);
            for (heading, faces) in [("Bases", bases.as_slice()), ("Sideboard", deck.side())] {
                if !faces.is_empty() {
                    text += &format!("\n{heading}\n{}", lines(cards, faces));
                }
            }
            text
        }
        Format::Json => {
            // A sideboard entry has no count, so a program that knows no sideboards skips it.
            let parts = [("count", deck.main()), ("sideboard", deck.side())];
            let entries = parts.into_iter().flat_map(|(field, faces)| {
                let counts = counts(cards, faces).into_iter();
                counts.map(move |(name, count)| json!({ field: count, "name": name }))
            });
            format!("{:#}\n", entries.collect::<serde_json::Value>())
        }
    }
}

/// The text that a deck's fingerprint is the hash of. It never changes; `docs/decks.md` has it.
pub fn canonical_text<C: CardSet>(cards: &C, deck: &Deck) -> String {
    format!("main\n{}side\n{}", lines(cards, deck.main()), lines(cards, deck.side()))
}

fn lines<C: CardSet>(cards: &C, faces: &[Face]) -> String {
    counts(cards, faces).iter().map(|(name, count)| format!("{count} {name}\n")).collect()
}
