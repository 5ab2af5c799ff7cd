//! Whatever fills a seat without a person: a built-in bot or an outside program.

use std::fmt;
use std::time::Duration;

use facedown_engine::bot::{Bot, BotKind, Strategy};
use facedown_engine::{Deck, Game, Outcome, Position, Seat, Told};

use super::Program;
use crate::{Error, Result};

/// Which player to start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PlayerKind {
    Bot(BotKind),
    Program { command: String, timeout: Duration },
}

impl fmt::Display for PlayerKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            PlayerKind::Bot(kind) => kind.fmt(f),
            PlayerKind::Program { command, .. } => f.pad(command),
        }
    }
}

/// A started player, for any number of games. Its methods are those of [`Program`], and may block.
pub(crate) enum Player {
    Bot(BotKind, Bot),
    Program(Program),
}

impl Player {
    pub(crate) fn start<G: Game>(kind: &PlayerKind, cards: &G::Cards) -> Result<Player> {
        Ok(match kind {
            PlayerKind::Bot(kind) => Player::Bot(*kind, Bot::new(*kind, 0)),
            PlayerKind::Program { command, timeout } => {
                Player::Program(Program::start::<G>(command, *timeout, cards)?)
            }
        })
    }

    pub(crate) fn begin_game(&mut self, seat: Seat, deck: &Deck, seed: u64) -> Result<()> {
        match self {
            Player::Bot(kind, bot) => *bot = Bot::new(*kind, seed),
            // Every language's JSON holds 32 bits exactly.
            Player::Program(program) => program.begin_game(seat, deck, seed as u32)?,
        }
        Ok(())
    }

    /// Only a program reads `happened`.
    pub(crate) fn hear(&mut self, happened: impl IntoIterator<Item = Told>) {
        if let Player::Program(program) = self {
            program.hear(happened);
        }
    }

    #[inline]
    pub(crate) fn choose<G: Strategy>(
        &mut self,
        cards: &G::Cards,
        position: &Position<G>,
        legal: &[G::Action],
    ) -> Result<G::Action> {
        let chosen = match self {
            Player::Bot(_, bot) => bot.choose(cards, position, legal),
            Player::Program(program) => program.choose(cards, position, legal)?,
        };
        chosen.ok_or_else(|| Error::new("the rules list no legal action"))
    }

    pub(crate) fn end_game(&mut self, outcome: Outcome) -> Result<()> {
        match self {
            Player::Bot(..) => Ok(()),
            Player::Program(program) => program.end_game(outcome),
        }
    }

    pub(crate) fn sideboard<G: Strategy>(&mut self, cards: &G::Cards, deck: &Deck) -> Result<Deck> {
        match self {
            Player::Bot(_, bot) => Ok(bot.sideboard::<G>(cards, deck)),
            Player::Program(program) => program.sideboard::<G>(cards, deck),
        }
    }
}
