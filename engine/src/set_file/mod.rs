//! Card sets as their authors write them: whole, or as an overlay on a released set.
//! `docs/card-sets.md` is the manual.
//!
//! [`CardSet::parse`] reads a whole set alone, since that is all that a match's terms may hold.

mod bans;
mod misreading;
mod mistakes;
mod overlay;
mod tokens;

pub use bans::{Ban, bans};
pub(crate) use bans::{refusal, with_banned};
#[doc(hidden)]
pub use misreading::Misreading;
pub(crate) use misreading::{misread_start, read};
pub use mistakes::{Mistake, Mistakes};
pub use overlay::released;

use crate::cards::check_size;
use crate::{CardSet, CardSetError, Game};
use tokens::{card_starts, tokens};

/// How many of a file's first cards are read to tell its game.
const CARDS_SAMPLED: usize = 20;

/// Reads a whole set or an overlay. The [`CardSet::source`] of either is a whole set.
pub fn load<G: Game>(text: &str) -> Result<G::Cards, Mistakes> {
    let whole =
        |text| G::Cards::parse(text).map_err(|refusal| mistakes::in_set::<G::Cards>(text, refusal));
    let loaded = match check_start(text) {
        Err(misreading) => Err(vec![misreading]),
        Ok(()) if !overlay::is_overlay(text) => whole(text),
        Ok(()) => match &overlay::flatten::<G>(text) {
            Ok(flat) => whole(&flat.text)
                .map_err(|found| found.into_iter().map(|it| flat.trace(it, text)).collect()),
            Err(found) => Err(found.clone()),
        },
    };
    loaded.map_err(|found| Mistakes::new(text, found))
}

/// The [`CardSet::warnings`] of `cards`, at their lines in the `text` that they were loaded from.
pub fn warnings<G: Game>(text: &str, cards: &G::Cards) -> Vec<CardSetError> {
    let mut warnings = cards.warnings();
    if let Some(Ok(flat)) = overlay::is_overlay(text).then(|| overlay::flatten::<G>(text)) {
        for CardSetError { line, .. } in &mut warnings {
            let span = mistakes::line_span(&flat.text, *line);
            let at = flat.origin(span.end - flat.text[span].trim_start().len()).unwrap_or(0);
            *line = 1 + text[..at].matches('\n').count();
        }
    }
    warnings
}

/// Refuses a file that is too long, or is something else altogether, such as a deck list.
fn check_start(text: &str) -> Result<(), Misreading> {
    check_size(text).map_err(|error| Misreading { at: 0, cause: error.cause })?;
    let mut first = tokens(text);
    match (first.next(), first.next()) {
        (Some(first), Some(second))
            if first.text == "("
                || matches!((first.text, second.text), ("#", "!"))
                || second.text == "(" && !tokens::starts_card(&[first, second]) =>
        {
            Ok(())
        }
        (first, _) => Err(Misreading {
            at: first.map_or(0, |first| first.at),
            cause: "a card set starts with `CardSet(`, and an overlay with `Overlay(`".into(),
        }),
    }
}

/// Whether the file is evidently meant for this game, whatever mistakes it has: an overlay names
/// one of its sets, or some card is in its language.
pub fn is_for<G: Game>(text: &str) -> bool {
    if check_start(text).is_err() {
        return false;
    }
    if overlay::is_overlay(text) {
        return overlay::base_name(text).is_some_and(|name| name.to_lowercase().starts_with(G::ID));
    }
    let starts = card_starts(&tokens(text).collect::<Vec<_>>(), &["cards"]);
    starts.iter().take(CARDS_SAMPLED).any(|at| G::Cards::misread_card(&text[*at..]).is_none())
}
