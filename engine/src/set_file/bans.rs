//! Bans. A banned card is left out of the flattened set, so that every version of facedown enforces
//! the ban. A comment in its place lets this one say why the card is not there.

use std::collections::BTreeSet;

use super::tokens::{Token, field, parts, span, tokens, top};
use crate::decklist::names::fold;
use crate::printable::quoted;
use crate::{CardSet, Face, Game, MAX_CARDS_IN_SET};

const MARK: &str = "// Banned: ";

/// A card that a set says it has left out. Anyone may have written these words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ban<'a> {
    /// The card's id in the released set.
    pub id: &'a str,
    /// Its name.
    pub name: &'a str,
}

impl Ban<'_> {
    /// Whether `text` is its name, its id or its name up to a comma, however spelled.
    pub fn is_called(&self, text: &str) -> bool {
        let first_part = self.name.split(',').next().unwrap_or_default();
        [self.name, self.id, first_part].map(fold).contains(&fold(text))
    }

    /// Why the card cannot be used.
    pub fn refusal(&self) -> String {
        refusal(self.name)
    }
}

pub(crate) fn refusal(name: &str) -> String {
    format!("{} is banned in this card set", quoted(name))
}

pub(super) fn ban_line(cards: &impl CardSet, face: Face) -> String {
    format!("{MARK}{} {}", cards.id(face), cards.name(face))
}

/// The set's bans. A comment about a card that the set has after all is none.
pub fn bans(cards: &impl CardSet) -> Vec<Ban<'_>> {
    let marked = cards.source().lines().filter_map(|line| line.trim().strip_prefix(MARK));
    let labels = marked.filter_map(|rest| rest.split_once(' ')).take(MAX_CARDS_IN_SET);
    let mut bans: Vec<Ban> = labels.map(|(id, name)| Ban { id, name }).collect();
    if !bans.is_empty() {
        let mut held = BTreeSet::new();
        held.extend(cards.faces().flat_map(|face| [cards.id(face), cards.name(face)]));
        bans.retain(|ban| !held.contains(ban.id) && !held.contains(ban.name));
    }
    bans
}

/// The set with its banned cards put back after all the others, whose faces so stay the same.
/// `None` if it bans none.
pub(crate) fn with_banned<G: Game>(cards: &G::Cards) -> Option<G::Cards> {
    let mut wanted = BTreeSet::new();
    wanted.extend(bans(cards).iter().map(|ban| ban.id));
    if wanted.is_empty() {
        return None;
    }
    let own: Vec<Token> = tokens(cards.source()).collect();
    let [.., last, close] = field(top(&own)?, "cards") else { return None };
    let mut text = cards.source()[..close.at].to_owned() + if last.text == "," { "" } else { "," };
    for released in G::released_sets().iter().rev() {
        let theirs: Vec<Token> = tokens(released.source()).collect();
        for (face, card) in released.faces().zip(parts(field(top(&theirs)?, "cards"))) {
            if wanted.remove(released.id(face)) {
                text.extend([&released.source()[span(card)], ","]);
            }
        }
    }
    G::Cards::parse(&(text + &cards.source()[close.at..])).ok()
}
