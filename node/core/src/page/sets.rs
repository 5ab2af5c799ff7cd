//! The card sets that the page can show and build decks from, whatever their game.

use std::sync::Arc;

use facedown_engine::decklist::{self, Format, Remark};
use facedown_engine::{CardSet, Deck, Face, Game};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::numbered::Numbered;
use crate::error::{Error, Explain, Result};
use crate::games::{GameId, newest_cards};
use crate::with_game;

/// The most sets that are held at once. The oldest custom one makes room.
const MAX_SETS: usize = 32;

pub(super) struct Sets(Numbered<Set>);

#[derive(Serialize)]
pub(super) struct Set {
    /// The game's id for its newest set; any other adds a hash of its text.
    pub(super) id: String,
    pub(super) game: GameId,
    title: &'static str,
    pub(super) custom: bool,
    #[serde(skip)]
    pub(super) cards: Box<dyn Cards>,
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
    /// What of the list is not in `main` or `side`.
    remarks: Vec<String>,
}

impl Reading {
    pub(super) fn failed(error: &Error) -> Reading {
        let problems = vec![error.to_string()];
        Reading { remarks: problems.clone(), problems, ..Reading::default() }
    }
}

#[derive(Serialize)]
pub(super) struct Checked {
    problems: Vec<String>,
    pub(super) text: String,
    json: String,
}

/// One game's cards, with the game erased.
pub(super) trait Cards: Send + Sync {
    fn source(&self) -> &str;
    fn catalog(&self) -> Value;
    fn read(&self, list: &[u8]) -> Reading;
    fn check(&self, deck: &Faces) -> Result<Checked>;
}

impl Sets {
    /// Each game's newest set.
    pub(super) fn released() -> Sets {
        let sets = Sets(Numbered::new(MAX_SETS));
        for &game in GameId::ALL {
            with_game!(game, G => sets.hold::<G>(game, newest_cards::<G>()));
        }
        sets
    }

    /// The set with this text.
    pub(super) fn load(&self, game: GameId, source: &str) -> Result<Arc<Set>> {
        if let Some(set) = self.find(|set| set.game == game && set.cards.source() == source) {
            return Ok(set);
        }
        with_game!(game, G => {
            let cards = <G as Game>::Cards::parse(source);
            let cards = cards.explain(format_args!("that is no card set for {}", G::TITLE))?;
            Ok(self.hold::<G>(game, Arc::new(cards)))
        })
    }

    pub(super) fn get(&self, id: &str) -> Result<Arc<Set>> {
        self.find(|set| set.id == id).ok_or_else(|| Error::new("that card set is not loaded"))
    }

    /// The sets to start a match with: every one but those that a newer release has replaced.
    pub(super) fn playable(&self) -> Vec<Arc<Set>> {
        let sets = self.0.all().into_iter().map(|(_, set)| set);
        sets.filter(|set| set.custom || set.id == set.game.id()).collect()
    }

    fn find(&self, wanted: impl Fn(&Set) -> bool) -> Option<Arc<Set>> {
        self.0.all().into_iter().map(|(_, set)| set).find(|set| wanted(set))
    }

    fn hold<G: Game>(&self, game: GameId, cards: Arc<G::Cards>) -> Arc<Set> {
        let source = cards.source();
        let id = if source == newest_cards::<G>().source() {
            game.id().to_owned()
        } else {
            format!("{game}-{}", hex::encode(Sha256::digest(source)))
        };
        let custom = G::released_sets().iter().all(|released| released.source() != source);
        let set =
            Arc::new(Set { id, game, title: G::TITLE, custom, cards: Box::new(Of::<G>(cards)) });
        self.0.add(set.clone(), |held| held.custom);
        set
    }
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

    fn read(&self, list: &[u8]) -> Reading {
        let list = decklist::read_bytes::<G>(&self.0, list);
        // A problem with no line is a broken rule, unless nothing else explains what is missing.
        let has_lines = list.problems.iter().any(|problem| problem.line.is_some());
        let is_unread = |problem: &&Remark| !list.is_whole && problem.line.is_some() == has_lines;
        let unread = list.problems.iter().filter(is_unread);
        Reading {
            main: list.deck.main().to_vec(),
            side: list.deck.side().to_vec(),
            title: list.title,
            remarks: unread.chain(&list.notes).map(Remark::to_string).collect(),
            problems: sentences(&list.problems),
        }
    }

    fn check(&self, deck: &Faces) -> Result<Checked> {
        let faces = |indices: &[u16]| {
            let faces: Option<Vec<_>> = indices.iter().map(|index| self.0.face(*index)).collect();
            faces.ok_or_else(|| Error::new("the deck holds a card that is not in this set"))
        };
        let deck = Deck::new(faces(&deck.main)?, faces(&deck.side)?);
        Ok(Checked {
            problems: sentences(&G::deck_problems(&self.0, &deck)),
            text: decklist::export::<G>(&self.0, &deck, Format::Text),
            json: decklist::export::<G>(&self.0, &deck, Format::Json),
        })
    }
}

fn sentences(items: &[impl ToString]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}
