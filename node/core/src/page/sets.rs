//! The card sets that the page can show and build decks from: the released ones, those that the
//! home keeps, and those that a match or a replay has brought for this run.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use facedown_engine::{CardSet, Game};
use serde::Serialize;

use super::SetFile;
use super::cards::Set;
use super::numbered::Numbered;
use crate::error::{Error, Explain, Result};
use crate::games::{GameId, newest_cards};
use crate::home::{Home, usual_set_name};
use crate::set_file::load_cards;
use crate::with_game;

/// The most sets that are in memory at once. The oldest custom one makes room.
const MAX_SETS: usize = 32;

pub(super) struct Sets {
    home: Home,
    held: Numbered<Set>,
    /// The ids of those that the player has removed, which an open match may still be showing.
    removed: Mutex<BTreeSet<String>>,
}

/// A set as the lobby lists it.
#[derive(Serialize)]
pub(super) struct Playable {
    pub(super) id: String,
    game: GameId,
    /// The game's.
    title: &'static str,
    custom: bool,
    /// A custom set's own.
    name: Option<String>,
    /// Whether it will be here at the next run.
    kept: bool,
}

impl Sets {
    pub(super) fn of(home: Home) -> Sets {
        let sets = Sets { home, held: Numbered::after(0, MAX_SETS), removed: Mutex::default() };
        for &game in GameId::ALL {
            with_game!(game, G => sets.hold(Set::new::<G>(game, newest_cards::<G>())));
        }
        sets
    }

    /// The set with this text, or that this overlay flattens to, for this run.
    pub(super) fn load(&self, game: GameId, text: &str) -> Result<Arc<Set>> {
        let held = |source: &str| self.find(|set| set.game == game && set.cards.source() == source);
        if let Some(set) = held(text) {
            return Ok(set);
        }
        with_game!(game, G => {
            let cards = load_cards::<G>(text, |_| "choose that game".into());
            let cards = cards.explain(format_args!("that is no card set for {}", G::TITLE))?;
            Ok(held(cards.source()).unwrap_or_else(|| self.hold(Set::new::<G>(game, cards))))
        })
    }

    /// Loads and keeps the player's file, and gives the set's id.
    pub(super) fn bring(&self, file: &SetFile) -> Result<String> {
        let set = self.load(file.game, &file.source)?;
        // It can be played all the same. The lobby shows that it is not kept, and Keep says why.
        self.keep(&set, file.name.as_deref()).ok();
        Ok(set.id.clone())
    }

    /// Makes sure that the set outlasts this run.
    pub(super) fn keep(&self, set: &Set, name: Option<&str>) -> Result<()> {
        self.removed().remove(&set.id);
        if set.custom { self.home.keep_set(set.game, set.cards.source(), name) } else { Ok(()) }
    }

    pub(super) fn rename(&self, id: &str, name: &str) -> Result<()> {
        self.keep(&*self.get(id)?, None)?;
        self.home.rename_set(id, name)
    }

    pub(super) fn remove(&self, id: &str) -> Result<()> {
        self.home.remove_set(id)?;
        self.removed().extend(self.find(|set| set.id == id).map(|set| set.id.clone()));
        Ok(())
    }

    pub(super) fn get(&self, id: &str) -> Result<Arc<Set>> {
        if let Some(set) = self.find(|set| set.id == id) {
            return Ok(set);
        }
        let kept = self.home.kept_set(id)?;
        let (game, source) = kept.ok_or_else(|| Error::new("that card set is not loaded"))?;
        self.load(game, &source)
    }

    /// The sets to start a match with, and a sentence for each kept one that is broken.
    pub(super) fn playable(&self) -> (Vec<Playable>, Vec<String>) {
        let listed = |id: &str, game: GameId, name: Option<String>, kept| Playable {
            id: id.into(),
            game,
            title: game.title(),
            custom: name.is_some(),
            name,
            kept,
        };
        let (kept, warnings) = self.home.kept_sets();
        let mut sets: Vec<_> =
            GameId::ALL.iter().map(|&game| listed(game.id(), game, None, true)).collect();
        sets.extend(kept.into_iter().map(|set| listed(&set.id, set.game, Some(set.name), true)));
        for (_, set) in self.held.all() {
            let is_listed = sets.iter().any(|other| other.id == set.id);
            if set.custom && !is_listed && !self.removed().contains(&set.id) {
                sets.push(listed(&set.id, set.game, Some(usual_set_name(&set.id)), false));
            }
        }
        (sets, warnings)
    }

    fn find(&self, wanted: impl Fn(&Set) -> bool) -> Option<Arc<Set>> {
        self.held.all().into_iter().map(|(_, set)| set).find(|set| wanted(set))
    }

    fn hold(&self, set: Set) -> Arc<Set> {
        let set = Arc::new(set);
        self.held.add(set.clone(), |held| held.custom);
        set
    }

    fn removed(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.removed.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
