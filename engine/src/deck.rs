//! A player's registered cards.

use crate::Face;

/// A deck and its sideboard, each sorted, so that equal lists are equal however they were typed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Deck {
    main: Vec<Face>,
    side: Vec<Face>,
}

impl Deck {
    /// One entry for each copy. Cards that start outside the deck, such as bases, go in `main`.
    pub fn new(mut main: Vec<Face>, mut side: Vec<Face>) -> Deck {
        main.sort_unstable();
        side.sort_unstable();
        Deck { main, side }
    }

    /// The cards that play.
    pub fn main(&self) -> &[Face] {
        &self.main
    }

    /// The sideboard.
    pub fn side(&self) -> &[Face] {
        &self.side
    }

    /// The same cards with `side` left out instead; `None` if they do not include all of `side`.
    pub fn with_side(&self, side: &[Face]) -> Option<Deck> {
        let mut main = [self.main(), self.side()].concat();
        for face in side {
            main.swap_remove(main.iter().position(|held| held == face)?);
        }
        Some(Deck::new(main, side.to_vec()))
    }
}

/// One way in which a deck is illegal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text} ({rule})")]
pub struct DeckProblem {
    /// What is wrong, with the cards and counts concerned.
    pub text: String,
    /// The rule that it breaks, such as `rule 100.2.a`.
    pub rule: &'static str,
}
