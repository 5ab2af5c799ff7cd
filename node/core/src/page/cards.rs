//! One card set, and the decks that are read and checked against it, whatever its game.

use std::sync::Arc;

use facedown_engine::decklist::{self, Format, Remark, Suggestion};
use facedown_engine::{CardSet, Deck, Face, Game, decode_text, set_file};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::games::{GameId, newest_cards};
use crate::home::{set_id, split_set_mark};

pub(super) struct Set {
    /// The game's id for its newest set; any other adds a hash of its text.
    pub(super) id: String,
    pub(super) game: GameId,
    pub(super) custom: bool,
    pub(super) cards: Box<dyn Cards>,
}

impl Set {
    pub(super) fn new<G: Game>(game: GameId, cards: Arc<G::Cards>) -> Set {
        let source = cards.source();
        let is_newest = source == newest_cards::<G>().source();
        let id = if is_newest { game.id().to_owned() } else { set_id(game, source) };
        let custom = G::released_sets().iter().all(|released| released.source() != source);
        Set { id, game, custom, cards: Box::new(Of::<G>(cards)) }
    }
}

/// A deck as the page holds it: a face for each copy.
#[derive(Deserialize)]
pub(super) struct Faces {
    main: Vec<u16>,
    side: Vec<u16>,
}

/// A deck list as it was read.
#[derive(Default, Serialize)]
pub(super) struct Reading {
    main: Vec<Face>,
    side: Vec<Face>,
    title: Option<String>,
    /// All that keeps it from being played.
    problems: Vec<String>,
    /// What of the list is not in `main` or `side`: `unread`, then `notes`.
    remarks: Vec<String>,
    unread: Vec<Unread>,
    /// What was passed over as no part of the deck.
    notes: Vec<String>,
    /// The list itself, if it is text and there are remarks on it.
    text: Option<String>,
}

/// A part of a list that may be a card, and could not be read.
#[derive(Serialize)]
struct Unread {
    line: Option<usize>,
    why: String,
    suggestion: Option<Suggestion>,
}

impl Reading {
    pub(super) fn failed(error: &Error) -> Reading {
        let problems = vec![error.to_string()];
        let unread = vec![Unread { line: None, why: error.to_string(), suggestion: None }];
        Reading { remarks: problems.clone(), problems, unread, ..Reading::default() }
    }
}

#[derive(Serialize)]
pub(super) struct Checked {
    problems: Vec<String>,
    pub(super) text: String,
    /// For a program that knows no sideboards.
    text_without_side: String,
    json: String,
}

/// One game's cards, with the game erased.
pub(super) trait Cards: Send + Sync {
    fn source(&self) -> &str;
    fn catalog(&self) -> Value;
    fn ids_and_names(&self) -> Vec<(&str, &str)>;
    fn nearest_name(&self, typed: &str) -> Option<&str>;
    /// Whatever can never work, by its line in the `file` that these cards came from.
    fn warnings(&self, file: &str) -> Vec<String>;
    fn read(&self, list: &[u8]) -> Reading;
    fn check(&self, deck: &Faces) -> Result<Checked>;
}

struct Of<G: Game>(Arc<G::Cards>);

impl<G: Game> Cards for Of<G> {
    fn source(&self) -> &str {
        self.0.source()
    }

    fn catalog(&self) -> Value {
        let cards = &*self.0;
        let aside = cards.faces().filter(|face| G::starts_aside(cards, *face));
        json!({
            "game": G::ID,
            "title": G::TITLE,
            "cards": cards.faces().map(|face| cards.info(face)).collect::<Vec<_>>(),
            "glossary": G::GLOSSARY,
            "sideboard": G::SIDEBOARD,
            "aside": aside.collect::<Vec<_>>(),
        })
    }

    fn ids_and_names(&self) -> Vec<(&str, &str)> {
        self.0.faces().map(|face| (self.0.id(face), self.0.name(face))).collect()
    }

    fn nearest_name(&self, typed: &str) -> Option<&str> {
        decklist::nearest_name(&*self.0, typed)
    }

    fn warnings(&self, file: &str) -> Vec<String> {
        sentences(&set_file::warnings::<G>(file, &self.0))
    }

    fn read(&self, bytes: &[u8]) -> Reading {
        let decoded = decode_text(bytes).ok();
        let text = decoded.as_deref().map(|text| split_set_mark(text).0);
        let is_marked = text != decoded.as_deref();
        let list = decklist::read_bytes::<G>(
            &self.0,
            text.filter(|_| is_marked).map_or(bytes, str::as_bytes),
        );
        // A problem with no line is a broken rule, unless nothing else explains what is missing.
        let has_lines = list.problems.iter().any(|problem| problem.line.is_some());
        let is_unread = |problem: &&Remark| !list.is_whole && problem.line.is_some() == has_lines;
        let unread = list.problems.iter().filter(is_unread);
        let remarks: Vec<_> = unread.clone().chain(&list.notes).map(Remark::to_string).collect();
        // A deck with no cards yet has nothing to mend.
        let is_blank = text.is_some_and(|text| text.trim().is_empty());
        let unread = unread.filter(|_| !is_blank).cloned();
        Reading {
            main: list.deck.main().to_vec(),
            side: list.deck.side().to_vec(),
            text: text.filter(|_| !is_blank && !remarks.is_empty()).map(str::to_owned),
            remarks,
            unread: unread
                .map(|Remark { line, text, suggestion, .. }| Unread { line, why: text, suggestion })
                .collect(),
            notes: sentences(&list.notes),
            problems: sentences(&list.problems),
            title: list.title,
        }
    }

    fn check(&self, deck: &Faces) -> Result<Checked> {
        let faces = |indices: &[u16]| {
            let faces: Option<Vec<_>> = indices.iter().map(|index| self.0.face(*index)).collect();
            faces.ok_or_else(|| Error::new("the deck holds a card that is not in this set"))
        };
        let deck = Deck::new(faces(&deck.main)?, faces(&deck.side)?);
        let without_side = Deck::new(deck.main().to_vec(), Vec::new());
        Ok(Checked {
            problems: sentences(&G::deck_problems(&self.0, &deck)),
            text: decklist::export::<G>(&self.0, &deck, Format::Text),
            text_without_side: decklist::export::<G>(&self.0, &without_side, Format::Text),
            json: decklist::export::<G>(&self.0, &deck, Format::Json),
        })
    }
}

fn sentences(items: &[impl ToString]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}
