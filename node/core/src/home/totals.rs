//! A player's results: in all, by deck and by opponent.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::deck_names::DeckNames;
use super::summary::Summary;
use super::{MatchResult, Opponent, PlayedDeck};
use crate::games::GameId;

/// How many matches had each result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub won: usize,
    pub lost: usize,
    pub drawn: usize,
    pub undecided: usize,
}

/// The results with one deck, or with those of a game that are not known.
#[derive(Clone, Debug, Serialize)]
pub struct DeckTotal {
    pub game: Option<GameId>,
    pub deck: Option<PlayedDeck>,
    #[serde(flatten)]
    pub tally: Tally,
}

/// The results against one key, under the last name that it gave.
#[derive(Clone, Debug, Serialize)]
pub struct OpponentTotal {
    pub opponent: Opponent,
    pub practice: bool,
    #[serde(flatten)]
    pub tally: Tally,
}

/// The rows are in order of how much was played, and then of how lately.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Totals {
    pub all: Tally,
    pub decks: Vec<DeckTotal>,
    pub opponents: Vec<OpponentTotal>,
}

impl Tally {
    /// How many matches it counts.
    pub fn matches(&self) -> usize {
        self.won + self.lost + self.drawn + self.undecided
    }

    fn add(&mut self, result: MatchResult) {
        *match result {
            MatchResult::Won => &mut self.won,
            MatchResult::Lost => &mut self.lost,
            MatchResult::Drawn => &mut self.drawn,
            MatchResult::Undecided => &mut self.undecided,
        } += 1;
    }
}

/// Such as "3 won, 1 lost, 0 drawn, 2 undecided".
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tally { won, lost, drawn, undecided } = self;
        write!(f, "{won} won, {lost} lost, {drawn} drawn, {undecided} undecided")
    }
}

impl Totals {
    /// `matches` come newest first.
    pub(super) fn of<'a>(matches: impl Iterator<Item = &'a Summary>, names: &DeckNames) -> Totals {
        let Totals { mut all, mut decks, mut opponents } = Totals::default();
        let (mut deck_rows, mut opponent_rows) = (BTreeMap::new(), BTreeMap::new());
        for Summary { result, opponent, game, deck, is_practice, .. } in matches {
            let (Some(result), Some(opponent)) = (*result, opponent) else { continue };
            let deck_row = *deck_rows.entry((game.map(GameId::id), deck)).or_insert_with(|| {
                let deck = game.zip(deck.as_ref()).map(|(game, deck)| names.deck(game, deck));
                decks.push(DeckTotal { game: *game, deck, tally: Tally::default() });
                decks.len() - 1
            });
            let opponent_row = *opponent_rows.entry(&opponent.key).or_insert_with(|| {
                let (opponent, tally) = (opponent.clone(), Tally::default());
                opponents.push(OpponentTotal { opponent, practice: *is_practice, tally });
                opponents.len() - 1
            });
            let row = &mut opponents[opponent_row];
            if row.opponent.name.is_empty() {
                row.opponent.name.clone_from(&opponent.name);
            }
            [&mut all, &mut decks[deck_row].tally, &mut row.tally]
                .into_iter()
                .for_each(|tally| tally.add(result));
        }
        decks.sort_by_key(|row| Reverse(row.tally.matches()));
        opponents.sort_by_key(|row| Reverse(row.tally.matches()));
        Totals { all, decks, opponents }
    }
}
