//! The options that say who plays a seat.

use std::time::Duration;

use facedown_core::driver::Pacing;
use facedown_core::error::{Error, Result};
use facedown_core::play::{Controller, Node};
use facedown_engine::Seat;
use facedown_engine::bot::BotKind;

/// An hour.
pub(super) const MAX_PACE_MS: u64 = 3_600_000;

#[derive(clap::Args)]
#[command(next_help_heading = "Headless play")]
pub(super) struct SeatArgs {
    /// Let a bot play: random, greedy, search, search-easy, search-hard or search:N
    #[arg(long, group = "headless")]
    bot: Option<BotKind>,
    /// Let an outside program play, through JSON lines
    #[arg(long, value_name = "COMMAND", group = "headless")]
    bot_cmd: Option<String>,
    #[command(flatten)]
    program: ProgramArgs,
    /// The least time that the bot takes over each decision, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 0)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=MAX_PACE_MS))]
    pace: u64,
    /// When the opponent's time runs out, wait on instead of claiming a timeout and leaving
    #[arg(long)]
    keep_waiting: bool,
    /// For tests: take the bot's key and chances from this number, which gives its cards away
    #[arg(long)]
    seed: Option<u64>,
}

impl SeatArgs {
    pub(super) fn is_headless(&self) -> bool {
        self.bot.is_some() || self.bot_cmd.is_some()
    }

    /// `node`, or under `--seed` the one that stands in for it in `seat`.
    pub(super) fn node(&self, node: Node, seat: Seat) -> Result<Node> {
        match self.seed {
            Some(seed) => node.seeded(seed, seat, &self.player()),
            None => Ok(node),
        }
    }

    pub(super) fn refuse_seed(&self) -> Result<()> {
        let refusal =
            "--seed is for single matches, since a tournament's entry is under your own key";
        self.seed.map_or(Ok(()), |_| Err(Error::new(refusal)))
    }

    pub(super) fn player(&self) -> Controller {
        let pacing = Pacing { pace: Duration::from_millis(self.pace), waits: self.keep_waiting };
        match (self.bot, self.bot_cmd.clone()) {
            (Some(kind), _) => Controller::Bot(kind, pacing),
            (_, Some(command)) => {
                Controller::Program { command, timeout: self.program.timeout(), pacing }
            }
            (None, None) => Controller::Person,
        }
    }
}

/// The option that limits a program's thinking.
#[derive(clap::Args, Clone, Copy, Debug)]
pub(super) struct ProgramArgs {
    /// How long a --bot-cmd program may take over one answer, looking ahead included
    #[arg(long, value_name = "SECONDS", default_value_t = 15)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=86_400))]
    bot_timeout: u64,
}

impl ProgramArgs {
    pub(super) fn timeout(self) -> Duration {
        Duration::from_secs(self.bot_timeout)
    }
}
