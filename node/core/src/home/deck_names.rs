//! Names the decks that matches were played with, by their fingerprints.

use facedown_engine::Game;
use facedown_engine::decklist::{self, fold};
use facedown_protocol::fingerprint;
use serde::Serialize;

use super::{Home, starts_hex};
use crate::games::{GameId, newest_cards};
use crate::with_game;

/// The deck that a player brought to a match.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlayedDeck {
    /// What `facedown deck check` gives for it.
    pub fingerprint: String,
    /// The name of a saved or built-in deck that has just these cards now.
    pub name: Option<String>,
    /// Whether that deck comes with the game.
    pub built_in: bool,
}

pub(super) struct DeckNames {
    /// Saved decks come before built-in ones, since the player chose their names.
    legal: Vec<(GameId, PlayedDeck)>,
    pub(super) warnings: Vec<String>,
}

impl DeckNames {
    pub(super) fn of(home: &Home, games: impl Iterator<Item = GameId>) -> DeckNames {
        let mut names = DeckNames { legal: Vec::new(), warnings: Vec::new() };
        games.for_each(|game| with_game!(game, G => names.add::<G>(home, game)));
        names.legal.sort_by_key(|(_, deck)| deck.built_in);
        names
    }

    fn add<G: Game>(&mut self, home: &Home, game: GameId) {
        let (cards, decks) = (newest_cards::<G>(), home.decks::<G>());
        self.warnings.extend(decks.warnings);
        self.legal.extend(decks.all.into_iter().filter_map(|named| {
            let deck = decklist::read_bytes::<G>(&cards, &named.list.ok()?).legal().ok()?;
            let fingerprint = fingerprint::<G>(&cards, &deck);
            Some((
                game,
                PlayedDeck { fingerprint, name: Some(named.name), built_in: named.built_in },
            ))
        }));
    }

    pub(super) fn deck(&self, game: GameId, fingerprint: &str) -> PlayedDeck {
        let mut named = self.legal.iter().filter(|(of, _)| *of == game).map(|(_, deck)| deck);
        let unnamed =
            || PlayedDeck { fingerprint: fingerprint.into(), name: None, built_in: false };
        named.find(|deck| deck.fingerprint == fingerprint).cloned().unwrap_or_else(unnamed)
    }

    /// A test for the fingerprints that `typed` means, as a deck's name or the start of one.
    pub(super) fn meant_by<'a>(&'a self, typed: &'a str) -> impl Fn(&str) -> bool + 'a {
        let is_meant = |deck: &&PlayedDeck| deck.name.as_deref().map(fold) == Some(fold(typed));
        let named: Vec<_> = self.legal.iter().map(|(_, deck)| deck).filter(is_meant).collect();
        move |fingerprint| {
            starts_hex(fingerprint, typed)
                || named.iter().any(|deck| deck.fingerprint == fingerprint)
        }
    }
}
