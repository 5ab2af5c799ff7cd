//! Deck lists as players save and type them, for any game. `docs/decks.md` has the formats.
//!
//! Nothing that could be a card or could start a section is dropped or guessed in silence: a line
//! that might be a card and cannot be read is a problem, and all else that is in doubt gets a note.

mod aside;
mod columns;
mod entry;
mod export;
mod foreign;
mod gaps;
mod heading;
mod json;
mod lines;
mod loose_json;
mod markup;
pub(crate) mod names;
mod prose;
mod record;
mod several;
mod spelling;
mod tally;
mod totals;

use std::fmt;

pub use export::{Format, canonical_text, counts, export};
pub use names::{fold, nearest_name};

use crate::set_file::with_banned;
use crate::{CardSet, Deck, Game, decode_text};
use names::Names;
use tally::Tally;

/// The longest list, in bytes.
pub const MAX_LIST_BYTES: usize = 1 << 18;
const MAX_LINES: usize = 5000;
const MAX_CARDS_IN_LIST: usize = 2000;

/// What a list was found to hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeckList {
    /// The cards that could be read, legal or not.
    pub deck: Deck,
    /// Whether every line could be read, so that `deck` is all of the list.
    pub is_whole: bool,
    /// The title above them.
    pub title: Option<String>,
    /// Every line that could not be read, then every rule that the deck breaks.
    pub problems: Vec<Remark>,
    /// What was passed over or could be read in two ways, which the player should be shown.
    pub notes: Vec<Remark>,
}

impl DeckList {
    /// The deck, if the list has no problem.
    pub fn legal(self) -> Result<Deck, IllegalDeck> {
        if self.problems.is_empty() { Ok(self.deck) } else { Err(IllegalDeck(self.problems)) }
    }

    fn refused(text: String) -> DeckList {
        let problems = vec![Remark { line: None, text, suggestion: None }];
        DeckList { problems, ..DeckList::default() }
    }
}

/// Something to tell the player about their list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remark {
    /// The line, from 1, if it concerns one.
    pub line: Option<usize>,
    /// What to say.
    pub text: String,
    /// The likely mend, if the line misspells a card.
    pub suggestion: Option<Suggestion>,
}

/// A name that no card has, and the card that was probably meant.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Suggestion {
    /// The name as the list has it.
    pub typed: String,
    /// The card's name.
    pub meant: String,
}

impl fmt::Display for Remark {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "line {line}: {}", self.text),
            None => formatter.write_str(&self.text),
        }
    }
}

/// A list's problems, shown one a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(Remark::to_string).collect::<Vec<_>>().join("\n"))]
pub struct IllegalDeck(pub Vec<Remark>);

/// Reads a list in any format, and checks the deck against the game's rules.
pub fn read<G: Game>(cards: &G::Cards, text: &str) -> DeckList {
    read_bytes::<G>(cards, text.as_bytes())
}

/// As [`read`], for a file in any encoding that [`decode_text`] knows.
pub fn read_bytes<G: Game>(cards: &G::Cards, bytes: &[u8]) -> DeckList {
    if bytes.len() > MAX_LIST_BYTES {
        return DeckList::refused(format!("a deck list may be at most {MAX_LIST_BYTES} bytes"));
    }
    let text = match decode_text(bytes) {
        Ok(text) => text,
        Err(error) => return DeckList::refused(error.to_string()),
    };
    if let Some(refusal) = foreign::refusal(&text) {
        return DeckList::refused(refusal);
    }
    if text.lines().count() > MAX_LINES {
        return DeckList::refused(format!("a deck list may have at most {MAX_LINES} lines"));
    }
    // Banned cards are read too, so that no spelling of one is taken for a typo or for prose.
    let whole = with_banned::<G>(cards);
    let names = Names::new(whole.as_ref().unwrap_or(cards));
    let mut tally = Tally::new::<G>(&names, cards.size());
    match loose_json::as_json(&text) {
        Some(json) => json::read_json(&json, &mut tally),
        None => lines::read_lines(&text, &mut tally),
    }
    tally.finish::<G>()
}

/// The built-in deck of that name, however it is spelled, if it is legal with these cards.
pub fn starter<G: Game>(cards: &G::Cards, name: &str) -> Option<Deck> {
    let (_, list) = G::STARTER_DECKS.iter().find(|(known, _)| fold(known) == fold(name))?;
    read::<G>(cards, list).legal().ok()
}
