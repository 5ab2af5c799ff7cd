//! Lists the matches in a home.

use std::collections::{BTreeMap, BTreeSet};

use facedown_engine::Seat;
use serde::{Deserialize, Serialize};

use super::cache::Entry;
use super::deck_names::DeckNames;
use super::summary::Summary;
use super::{DeadInvite, Home, MatchResult, Opponent, PlayedDeck, Totals, starts_hex};
use crate::error::Result;
use crate::games::GameId;
use crate::model::MatchTerms;
use crate::report::Report;

/// A match in a home.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StoredMatch {
    /// The name by which to resume it, or to ask for its log.
    pub name: String,
    /// The seat that the home's key holds.
    pub you: Option<Seat>,
    /// When its log last grew, in Unix milliseconds.
    pub updated_ms: u64,
    /// Whether a process is playing it now.
    pub running: bool,
    /// Whether there is anything left to play or sign, and the means to do it.
    pub resumable: bool,
    /// Why it cannot be resumed, although it is not over.
    pub obstacle: Option<String>,
    /// Whether the way to the opponent is forgotten, so that resuming takes a fresh invite.
    pub needs_invite: bool,
    /// Whether the opponent is a practice bot.
    pub practice: bool,
    /// Who holds the other seat.
    pub opponent: Option<Opponent>,
    /// The player's deck, if the log or the secrets show it.
    pub deck: Option<PlayedDeck>,
    /// How it stands for the player, once it has begun.
    pub result: Option<MatchResult>,
    /// Set if nothing came of it, so that it can be removed.
    pub dead_invite: Option<DeadInvite>,
    /// Its terms, unless the log is unreadable.
    pub terms: Option<MatchTerms>,
    /// Its verdict so far.
    pub verdict: Report,
}

/// Which matches to list. Each field that is set narrows them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Filter {
    /// The card game.
    pub game: Option<GameId>,
    /// The start of a key, or else a name that it has gone by.
    pub opponent: Option<String>,
    /// A saved or built-in deck's name, or the start of a fingerprint.
    pub deck: Option<String>,
    /// How it stands for the player.
    pub result: Option<MatchResult>,
    /// Only those that can be resumed.
    pub resumable: bool,
    /// Only practice, or only the rest.
    pub practice: Option<bool>,
}

/// The matches that pass a filter, newest first.
pub struct Listing {
    entries: Vec<Entry>,
    /// The names of the logs that count. Of several logs of one match, only one does.
    counted: BTreeSet<String>,
    decks: DeckNames,
    dead_offers: usize,
}

impl Home {
    /// Every stored match, newest first. It may verify each, so call it off the async threads.
    pub fn matches(&self) -> Result<Vec<StoredMatch>> {
        Ok(self.list(&Filter::default())?.matches(0, usize::MAX))
    }

    /// The stored matches that pass `filter`. It verifies those that it has not seen as they are.
    pub fn list(&self, filter: &Filter) -> Result<Listing> {
        let mut entries = self.entries()?;
        let is_played =
            |game: &GameId| entries.iter().any(|entry| entry.summary.game == Some(*game));
        let decks = DeckNames::of(self, GameId::ALL.iter().copied().filter(is_played));
        let counted = one_log_of_each_match(&entries);
        let dead_offers =
            entries.iter().filter(|entry| entry.dead_invite() == Some(DeadInvite::Offer)).count();
        filter.apply(&mut entries, &decks);
        Ok(Listing { entries, counted, decks, dead_offers })
    }
}

impl Listing {
    /// How many matches it holds.
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// At most `limit` of them, after the newest `offset`.
    pub fn matches(&self, offset: usize, limit: usize) -> Vec<StoredMatch> {
        self.entries.iter().skip(offset).take(limit).map(|entry| self.describe(entry)).collect()
    }

    /// The player's results in all of them.
    pub fn totals(&self) -> Totals {
        let counted = self.entries.iter().filter(|entry| self.counted.contains(entry.files.name()));
        Totals::of(counted.map(|entry| &entry.summary), &self.decks)
    }

    /// How many offers [`Home::remove_dead_offers`] would remove, whatever the filter.
    pub fn dead_offers(&self) -> usize {
        self.dead_offers
    }

    /// A sentence for each saved deck that could not lend its name, being broken.
    pub fn warnings(&self) -> &[String] {
        &self.decks.warnings
    }

    fn describe(&self, entry: &Entry) -> StoredMatch {
        let (Entry { files, summary, updated, .. }, verdict) = (entry, entry.report());
        let deck = summary.game.zip(summary.deck.as_ref());
        StoredMatch {
            name: files.name().into(),
            you: summary.you(),
            updated_ms: updated.as_millis() as u64,
            running: !summary.is_closed && files.is_running(),
            resumable: summary.is_resumable(),
            obstacle: summary.obstacle.clone(),
            needs_invite: summary.is_resumable()
                && summary.is_route_lost
                && summary.opponent.is_some()
                && !summary.is_practice,
            practice: summary.is_practice,
            opponent: summary.opponent.clone(),
            deck: deck.map(|(game, fingerprint)| self.decks.deck(game, fingerprint)),
            result: summary.result,
            dead_invite: entry.dead_invite(),
            terms: verdict.terms.clone(),
            verdict,
        }
    }
}

impl Filter {
    fn apply(&self, entries: &mut Vec<Entry>, decks: &DeckNames) {
        let keys = self.opponent.as_deref().map(|typed| keys_meant_by(typed.trim(), entries));
        let is_deck = self.deck.as_deref().map(|typed| decks.meant_by(typed.trim()));
        entries.retain(|Entry { summary, .. }| {
            let Summary { opponent, deck, .. } = summary;
            self.game.is_none_or(|game| summary.game == Some(game))
                && self.result.is_none_or(|result| summary.result == Some(result))
                && self.practice.is_none_or(|practice| summary.is_practice == practice)
                && (!self.resumable || summary.is_resumable())
                && is_deck.as_ref().is_none_or(|is_deck| deck.as_deref().is_some_and(is_deck))
                && keys.as_ref().is_none_or(|keys| {
                    opponent.as_ref().is_some_and(|opponent| keys.contains(&opponent.key))
                })
        });
    }
}

/// Keys come first, since anyone can take the start of another's key as their name.
fn keys_meant_by(typed: &str, entries: &[Entry]) -> BTreeSet<String> {
    let keys = |is_meant: &dyn Fn(&Opponent) -> bool| -> BTreeSet<_> {
        let opponents = entries.iter().filter_map(|entry| entry.summary.opponent.as_ref());
        opponents
            .filter(|opponent| is_meant(opponent))
            .map(|opponent| opponent.key.clone())
            .collect()
    };
    let (by_key, name) = (keys(&|opponent| starts_hex(&opponent.key, typed)), typed.to_lowercase());
    if by_key.is_empty() {
        keys(&|opponent| opponent.name.trim().to_lowercase() == name)
    } else {
        by_key
    }
}

fn one_log_of_each_match(entries: &[Entry]) -> BTreeSet<String> {
    let mut best = BTreeMap::new();
    for entry in entries {
        let held = best.entry(&entry.summary.id).or_insert(entry);
        if entry.summary.weight > held.summary.weight {
            *held = entry;
        }
    }
    best.into_values().map(|entry| entry.files.name().to_owned()).collect()
}
