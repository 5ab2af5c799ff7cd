//! A list that names a banned card.

use super::DeckList;
use super::names::fold;
use crate::set_file::refusal;
use crate::{CardSet, Deck, Face, decode_text};

/// Turns each banned card into a problem. The list was read with `whole`, which has the banned
/// cards after the first `allowed`, so that no spelling of one is taken for a typo or for prose.
pub(super) fn refuse(list: &mut DeckList, bytes: &[u8], whole: &impl CardSet, allowed: u16) {
    let is_allowed = |face: &Face| face.index() < allowed;
    let (main, side) = (list.deck.main(), list.deck.side());
    let banned = whole.faces().filter(|it| !is_allowed(it));
    let banned: Vec<Face> = banned.filter(|it| main.contains(it) || side.contains(it)).collect();
    if banned.is_empty() {
        return;
    }
    let kept = |faces: &[Face]| faces.iter().copied().filter(is_allowed).collect();
    (list.deck, list.is_whole) = (Deck::new(kept(main), kept(side)), false);
    let lines: Vec<String> = decode_text(bytes).unwrap_or_default().lines().map(fold).collect();
    let problem = |face: &Face| {
        let labels = [whole.name(*face), whole.id(*face)].map(fold);
        let names_it = |line: &String| labels.iter().any(|label| line.contains(label));
        let mut problem = DeckList::refused(refusal(whole.name(*face))).problems.remove(0);
        let (first, last) = (lines.iter().position(names_it), lines.iter().rposition(names_it));
        problem.line = first.filter(|_| first == last).map(|index| index + 1);
        problem
    };
    list.problems.splice(..0, banned.iter().map(problem));
}
