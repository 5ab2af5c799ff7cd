//! What the two players agree to play.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use facedown_engine::{CardSet, CardSetError, Game};

use super::Format;
use super::options::MAX_INCREMENT_SECONDS;
use crate::hash::Hasher;
use crate::{Hash, MAX_LABEL_BYTES, Options};

const MAX_BEST_OF: u8 = 9;
pub(crate) const MAX_CLOCK_SECONDS: u32 = 7 * 24 * 60 * 60;

/// The terms of a match, which the host signs and the guest accepts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Terms {
    /// [`Game::ID`].
    pub game: String,
    /// One of [`Game::RULES_VERSIONS`].
    pub rules_version: u16,
    /// The hash of the card set's text.
    pub card_set: Hash,
    /// That text, unless the set ships with facedown.
    pub custom_cards: Option<String>,
    /// The most games that are played: an odd number up to 9.
    pub best_of: u8,
    /// How long either player may keep the other waiting for one event: up to a week.
    pub clock_seconds: Option<u32>,
    /// Whether others may watch live.
    pub spectators: bool,
    /// Whatever goes beyond a plain duel.
    pub options: Options,
}

/// Why this build cannot play under some terms.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TermsError {
    /// They name another game.
    #[error(
        "the match is of the game {0:?}, which this version lacks; a newer facedown may have it"
    )]
    Game(String),
    /// They name rules that it lacks.
    #[error(
        "the match uses rules version {0}, which this version lacks; a newer facedown may have it"
    )]
    RulesVersion(u16),
    /// They name a card set that it lacks.
    #[error(
        "the match uses a card set that this version lacks ({0:.16}); a newer facedown may have it"
    )]
    CardSet(Hash),
    /// Their custom set does not load. The cause is quoted, since it repeats the host's words.
    #[error("the match's custom card set does not load, perhaps as it needs a newer facedown: {:?}", .0.to_string())]
    CustomCards(CardSetError),
    /// The number of games is out of range.
    #[error("best of {0} is not allowed: use an odd number from 1 to {MAX_BEST_OF}")]
    BestOf(u8),
    /// The clock is out of range.
    #[error("a clock of {0} seconds is not allowed: use 1 to {MAX_CLOCK_SECONDS}")]
    Clock(u32),
    /// They have an option that it lacks.
    #[error("the match uses option {0}, which this version lacks; a newer facedown may have it")]
    UnknownOption(u16),
    /// The label is not allowed.
    #[error("a label may be at most {MAX_LABEL_BYTES} bytes, with no control characters")]
    Label,
    /// The time bank is out of range.
    #[error(
        "a time bank is 1 to {MAX_CLOCK_SECONDS} seconds, and its increment at most {MAX_INCREMENT_SECONDS}"
    )]
    TimeBank,
    /// The witness's key is weak, or is no key.
    #[error("the witness has a weak key, under which anyone could sign")]
    WitnessKey,
    /// They name a witness, but no time for it to keep.
    #[error("a match with a witness needs a clock or a time bank")]
    NoTimeLimit,
    /// They have an option that needs a witness, and no witness.
    #[error("a match with private audits or in a tournament needs a witness")]
    NoWitness,
}

impl TermsError {
    pub(crate) fn other_game(terms: &Terms) -> TermsError {
        TermsError::Game(terms.game.chars().take(32).collect())
    }
}

fn set_hash(source: &str) -> Hash {
    Hasher::new("cards").bytes(source.as_bytes()).finish()
}

/// As [`set_hash`], worked out once for each set: it would be 3% of verifying a game.
fn released_set_hash(source: &'static str) -> Hash {
    static BY_PLACE: Mutex<BTreeMap<(usize, usize), Hash>> = Mutex::new(BTreeMap::new());
    let mut hashes = BY_PLACE.lock().unwrap_or_else(PoisonError::into_inner);
    *hashes.entry((source.as_ptr().addr(), source.len())).or_insert_with(|| set_hash(source))
}

impl Terms {
    /// One game under the newest rules, with no clock, spectators or options.
    pub fn new<G: Game>(cards: &G::Cards) -> Terms {
        let released = G::released_sets().iter().any(|set| set.source() == cards.source());
        Terms {
            game: G::ID.to_owned(),
            rules_version: *G::RULES_VERSIONS.end(),
            card_set: set_hash(cards.source()),
            custom_cards: (!released).then(|| cards.source().to_owned()),
            best_of: 1,
            clock_seconds: None,
            spectators: false,
            options: Options::default(),
        }
    }

    pub(crate) fn format(&self) -> Format {
        if self.options == Options::default() { Format::One } else { Format::Two }
    }

    /// Refuses an option from a later version, whose records would look like damage.
    pub(crate) fn check_options_known(&self) -> Result<(), TermsError> {
        self.options.check_known()
    }

    pub(crate) fn custom_cards_fit(&self) -> bool {
        self.custom_cards.as_deref().is_none_or(|source| set_hash(source) == self.card_set)
    }
}

/// The cards that `terms` name, if this build can play under them.
pub fn card_set<G: Game>(terms: &Terms) -> Result<Arc<G::Cards>, TermsError> {
    if terms.game != G::ID {
        return Err(TermsError::other_game(terms));
    }
    if !G::RULES_VERSIONS.contains(&terms.rules_version) {
        return Err(TermsError::RulesVersion(terms.rules_version));
    }
    if terms.best_of.is_multiple_of(2) || terms.best_of > MAX_BEST_OF {
        return Err(TermsError::BestOf(terms.best_of));
    }
    if let Some(seconds) = terms.clock_seconds.filter(|s| !(1..=MAX_CLOCK_SECONDS).contains(s)) {
        return Err(TermsError::Clock(seconds));
    }
    terms.check_options_known()?;
    terms.options.check(terms.clock_seconds.is_some())?;
    let is_named = |set: &&'static Arc<G::Cards>| released_set_hash(set.source()) == terms.card_set;
    let found = match &terms.custom_cards {
        Some(source) if set_hash(source) == terms.card_set => {
            Some(Arc::new(G::Cards::parse(source).map_err(TermsError::CustomCards)?))
        }
        Some(_) => None,
        None => G::released_sets().iter().rev().find(is_named).cloned(),
    };
    found.ok_or(TermsError::CardSet(terms.card_set))
}
