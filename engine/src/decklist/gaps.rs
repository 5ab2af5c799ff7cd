//! Blank lines and rules between cards. Magic Online and others mark a sideboard with nothing more.

use super::tally::{Held, Section, Tally, deck_of};
use crate::Game;

/// No game that people copy layouts from has a larger sideboard.
const LARGEST_SIDEBOARD: usize = 15;

/// A gap between two cards that no heading explains.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub(super) line: Option<usize>,
    /// How many copies come before it.
    pub(super) at: usize,
}

/// Decides what the gaps of a list mean, and says so wherever they could mean something else.
pub(super) fn settle<G: Game>(tally: &mut Tally<G::Cards>) {
    let within = |section| -> Vec<Gap> {
        let is_within = |gap: &&Gap| {
            let around = gap.at.checked_sub(1).and_then(|last| tally.cards.get(last..=gap.at));
            around.is_some_and(|around| around.iter().all(|copy| copy.section == section))
        };
        tally.gaps.iter().filter(is_within).copied().collect()
    };
    let (in_deck, in_sideboard) = (within(Section::Main), within(Section::Side));
    if let [gap] = in_sideboard[..] {
        tally.line = gap.line;
        tally.note("the cards after this gap stay in the sideboard".into());
    }
    if tally.cards.iter().all(|copy| copy.section == Section::Main) {
        find_sideboard::<G>(tally, &in_deck);
    } else if let [gap] = in_deck[..] {
        let above = tally.cards[..gap.at].iter().filter(|copy| copy.section == Section::Main);
        if G::deck_problems(tally.names.cards, &deck_of(above)).is_empty() {
            tally.line = gap.line;
            tally.note("the cards after this gap stay in the deck".into());
        }
    }
}

fn find_sideboard<G: Game>(tally: &mut Tally<G::Cards>, gaps: &[Gap]) {
    let cards = tally.names.cards;
    // Bases may stand anywhere.
    let is_aside = |copy: &&Held| G::starts_aside(cards, copy.face);
    let aside: Vec<Held> = tally.cards.iter().filter(is_aside).copied().collect();
    let size = |part: &[Held]| part.len() - part.iter().filter(is_aside).count();
    let is_deck = |part: &[Held]| {
        let whole = part.iter().filter(|copy| !is_aside(copy)).chain(&aside);
        G::deck_problems(cards, &deck_of(whole)).is_empty()
    };
    let is_spare = |part: &[Held]| (1..=LARGEST_SIDEBOARD).contains(&size(part));
    let is_only = gaps.len() == 1;
    for gap in gaps {
        let (above, below) = tally.cards.split_at(gap.at);
        let counted = |part: &[Held]| match size(part) {
            1 => "the card".to_string(),
            count => format!("the {count} cards"),
        };
        let advice = "put \"Sideboard\" above a sideboard";
        let note = if is_only && below.len() <= G::SIDEBOARD && is_deck(above) {
            let below = counted(below);
            tally.cards[gap.at..].iter_mut().for_each(|copy| copy.section = Section::Side);
            format!("read {below} after this gap as the sideboard; if that is wrong, close the gap")
        } else if is_spare(below) && ((is_only && above.len() > below.len()) || is_deck(above)) {
            let advice = if G::SIDEBOARD > 0 { advice } else { "this game has no sideboard" };
            format!("read {} after this gap as part of the deck; {advice}", counted(below))
        } else if is_only && is_spare(above) && is_deck(below) {
            format!("read {} before this gap as part of the deck", counted(above))
        } else {
            continue;
        };
        tally.line = gap.line;
        return tally.note(note);
    }
}
