//! Whatever fills a seat without a person: a built-in bot or an outside program.

mod hint;
mod mind;
mod program;

use std::fmt;
use std::time::Duration;

use facedown_engine::bot::{Bot, BotKind, Strategy};
use facedown_engine::{Deck, Game, Narration, Outcome, Position, Seat};

pub(crate) use self::hint::hint;
pub use self::mind::Mind;
pub(crate) use self::mind::{Puzzle, Task};
use self::program::Program;
#[cfg(feature = "schema")]
pub use self::program::schema;
use crate::error::{Error, Result};
use crate::platform::Platform;

/// Saying that a browser has none keeps their protocol out of the site's download.
const HAS_PROGRAMS: bool = !cfg!(target_family = "wasm");

/// What a bot does at a decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move<A> {
    /// One of the legal actions.
    Take(A),
    /// Gives up the game.
    Concede,
}

/// Which bot to start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BotSpec {
    BuiltIn(BotKind),
    Program { command: String, timeout: Duration },
}

impl BotSpec {
    /// All of it that a seeded game depends on. A program's command is left out, so that it meets
    /// the same game from another folder or under a debugger.
    pub fn kind(&self) -> String {
        match self {
            BotSpec::BuiltIn(kind) => kind.to_string(),
            BotSpec::Program { .. } => "program".into(),
        }
    }
}

impl fmt::Display for BotSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            BotSpec::BuiltIn(kind) => kind.fmt(f),
            BotSpec::Program { command, .. } => f.pad(command),
        }
    }
}

/// A started bot, for any number of games. Its methods may block.
pub enum RunningBot {
    BuiltIn(BotKind, Bot),
    Program(Program),
}

impl RunningBot {
    pub fn start<G: Game>(
        spec: &BotSpec,
        cards: &G::Cards,
        platform: &dyn Platform,
    ) -> Result<RunningBot> {
        Ok(match spec {
            BotSpec::BuiltIn(kind) => RunningBot::BuiltIn(*kind, Bot::new(*kind, 0)),
            BotSpec::Program { command, timeout } if HAS_PROGRAMS => {
                RunningBot::Program(Program::start::<G>(command, *timeout, cards, platform)?)
            }
            BotSpec::Program { .. } => return Err(Error::new("a browser cannot run a program")),
        })
    }

    pub fn begin_game(&mut self, seat: Seat, deck: &Deck, seed: u64) -> Result<()> {
        match self {
            RunningBot::BuiltIn(kind, bot) => *bot = Bot::new(*kind, seed),
            RunningBot::Program(program) => program.begin_game(seat, deck, seed)?,
        }
        Ok(())
    }

    /// Takes its chances from `seed` from here on.
    pub(crate) fn reseed(&mut self, seed: u64) {
        match self {
            RunningBot::BuiltIn(_, bot) => bot.reseed(seed),
            RunningBot::Program(program) => program.reseed(seed),
        }
    }

    /// Whether it reads what [`RunningBot::hear`] gives it, as only a program does.
    pub fn listens(&self) -> bool {
        matches!(self, RunningBot::Program(_))
    }

    pub fn hear(&mut self, happened: impl IntoIterator<Item = Narration>) {
        if let RunningBot::Program(program) = self {
            program.hear(happened);
        }
    }

    #[inline(always)]
    pub fn choose<G: Strategy>(
        &mut self,
        cards: &G::Cards,
        position: &Position<G>,
        legal: &[G::Action],
    ) -> Result<Move<G::Action>> {
        let chosen = match self {
            RunningBot::BuiltIn(_, bot) => bot.choose(cards, position, legal).map(Move::Take),
            RunningBot::Program(program) if HAS_PROGRAMS && legal.len() > 1 => {
                program.choose(cards, position, legal)?
            }
            RunningBot::Program(_) => legal.first().copied().map(Move::Take),
        };
        chosen.ok_or_else(|| Error::new("the rules list no legal action"))
    }

    pub fn end_game(&mut self, outcome: Outcome) -> Result<()> {
        match self {
            RunningBot::BuiltIn(..) => Ok(()),
            RunningBot::Program(program) => program.end_game(outcome),
        }
    }

    pub fn sideboard<G: Strategy>(&mut self, cards: &G::Cards, deck: &Deck) -> Result<Deck> {
        match self {
            RunningBot::BuiltIn(_, bot) => Ok(bot.sideboard::<G>(cards, deck)),
            RunningBot::Program(program) => program.sideboard::<G>(cards, deck),
        }
    }
}
