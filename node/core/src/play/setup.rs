//! What a player chooses before a match, and the checks on it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use facedown_engine::bot::{BotKind, Strategy};
use facedown_engine::decklist;
use facedown_engine::{Deck, Game, set_file};
use facedown_protocol::{Label, PlayerKey, Terms, TimeBank};

use super::bot_task::BotTask;
use super::seed::Seed;
use crate::bot::BotSpec;
use crate::driver::{DEFAULT_CLOCK_SECONDS, Pacing, SeatControl};
use crate::error::{Error, Explain, Result};
use crate::games::{self, GameId};
use crate::home::Home;
use crate::model::Orders;
use crate::platform::Platform;

/// What a host chooses.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hosting {
    /// The card game.
    pub game: GameId,
    /// The text of a custom card set.
    pub cards: Option<String>,
    /// The most games: an odd number up to 9.
    pub best_of: u8,
    /// The limit for each wait, if any.
    pub clock_seconds: Option<u32>,
    /// Whether others may watch.
    pub spectators: bool,
    /// If there are any, the only keys for which the invite opens the seat.
    pub guests: Vec<PlayerKey>,
    /// What the players say that the match is. With this or any field below it, a guest needs a
    /// later version than the first.
    pub label: Option<String>,
    /// The one key that may accept, which the log then shows.
    pub opponent: Option<PlayerKey>,
    /// Each player's time for the whole match.
    pub bank: Option<TimeBank>,
    /// Whether the players may agree to undo plays.
    pub take_backs: bool,
    /// The node that keeps the time. Its address must be among the network options or the settings.
    pub witness: Option<PlayerKey>,
    /// Whether audits go to the witness alone.
    pub private_audit: bool,
}

impl Hosting {
    /// One game with the released cards, the default clock and no spectators.
    pub fn new(game: GameId) -> Hosting {
        let clock_seconds = Some(DEFAULT_CLOCK_SECONDS);
        Hosting {
            game,
            cards: None,
            best_of: 1,
            clock_seconds,
            spectators: false,
            guests: Vec::new(),
            label: None,
            opponent: None,
            bank: None,
            take_backs: false,
            witness: None,
            private_audit: false,
        }
    }

    /// A match's terms again, without its label and its named opponent.
    pub(super) fn repeating(terms: &Terms) -> Result<Hosting> {
        Ok(Hosting {
            cards: terms.custom_cards.clone(),
            best_of: terms.best_of,
            clock_seconds: terms.clock_seconds,
            spectators: terms.spectators,
            bank: terms.options.time_bank,
            take_backs: terms.options.take_backs,
            witness: terms.options.witness,
            private_audit: terms.options.private_audit,
            ..Hosting::new(terms.game.parse()?)
        })
    }

    pub(crate) fn terms<G: Game>(&self, unix_time: Duration) -> Result<(Terms, Arc<G::Cards>)> {
        let cards = match &self.cards {
            Some(source) => Arc::new(set_file::load::<G>(source).explain("the card set")?),
            None => games::newest_cards::<G>(),
        };
        let mut terms = Terms::new::<G>(&cards);
        terms.best_of = self.best_of;
        terms.clock_seconds = self.clock_seconds;
        terms.spectators = self.spectators;
        let options = &mut terms.options;
        options.label = self.label.clone().map(|text| Label { text, date: unix_time.as_secs() });
        (options.opponent, options.time_bank) = (self.opponent, self.bank);
        (options.witness, options.private_audit) = (self.witness, self.private_audit);
        options.take_backs = self.take_backs;
        Ok((terms, cards))
    }
}

/// Where a deck comes from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum DeckChoice {
    /// A built-in or saved deck.
    Named(String),
    /// The text of a deck list.
    List(String),
    /// A `DECK` argument: a file, or else a built-in or saved deck.
    Argument(PathBuf),
}

impl DeckChoice {
    /// The deck, if it is legal, and a warning for each line that was skipped.
    #[doc(hidden)]
    pub fn deck<G: Game>(&self, home: &Home, cards: &G::Cards) -> Result<(Deck, Vec<String>)> {
        let (bytes, title) = match self {
            DeckChoice::Named(name) => (home.named_deck_list::<G>(name)?, name.clone()),
            DeckChoice::List(list) => (list.clone().into_bytes(), "the deck".into()),
            DeckChoice::Argument(deck) => (home.deck_list::<G>(deck)?, deck.display().to_string()),
        };
        let list = decklist::read_bytes::<G>(cards, &bytes);
        let warnings = list.notes.iter().map(|note| format!("{title}: {note}")).collect();
        let deck = list.legal().map_err(|problems| {
            Error::new(format!("{title} is not a legal deck for {}:\n{problems}", G::TITLE))
        })?;
        Ok((deck, warnings))
    }
}

/// Who makes a seat's decisions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Controller {
    /// Someone who sends commands.
    Person,
    /// A built-in bot.
    Bot(BotKind, Pacing),
    /// An outside program, which speaks the JSON lines of `docs/bots.md`.
    Program {
        /// The shell command that starts it.
        command: String,
        /// How long it may take over one answer.
        timeout: Duration,
        /// How it treats time.
        pacing: Pacing,
    },
}

impl Controller {
    /// The bot, unless a person has the seat.
    pub(super) fn bot(&self) -> Option<(BotSpec, Pacing)> {
        match self.clone() {
            Controller::Person => None,
            Controller::Bot(kind, pacing) => Some((BotSpec::BuiltIn(kind), pacing)),
            Controller::Program { command, timeout, pacing } => {
                Some((BotSpec::Program { command, timeout }, pacing))
            }
        }
    }

    /// Starts whatever fills the seat.
    pub(super) fn start<G: Strategy>(
        self,
        cards: &Arc<G::Cards>,
        seed: Option<&Seed>,
        platform: &dyn Platform,
    ) -> Result<(SeatControl, Option<BotTask<G>>)> {
        let Some((spec, pacing)) = self.bot() else {
            return match seed {
                Some(_) => Err(Seed::not_for_people()),
                None => Ok((SeatControl { orders: Orders::USUAL, bot: None }, None)),
            };
        };
        let secret = seed.map_or_else(|| platform.random(), |seed| Ok(seed.for_bot()))?;
        let control = SeatControl { orders: Orders::default(), bot: Some(pacing) };
        Ok((control, Some(BotTask::start(&spec, cards.clone(), secret, platform)?)))
    }
}
