//! The options that set a match's length and time, for one match or for a tournament's.

use facedown_core::driver::DEFAULT_CLOCK_SECONDS;
use facedown_core::error::Result;
use facedown_core::play::Hosting;
use facedown_protocol::TimeBank;

use super::GameArgs;
use super::terms_args::Clock;

#[derive(clap::Args)]
pub(super) struct MatchArgs {
    #[command(flatten)]
    game: GameArgs,
    /// The most games in a match: 1, 3, 5, 7 or 9
    #[arg(long, value_name = "N", default_value_t = 1)]
    best_of: u8,
    /// How long either player may keep the other waiting: a number of seconds, or off
    #[arg(long, value_name = "SECONDS", default_value_t = Clock(Some(DEFAULT_CLOCK_SECONDS)))]
    clock: Clock,
    /// Each player's time for a whole match
    #[arg(long, value_name = "SECONDS")]
    bank: Option<u32>,
    /// What each play adds to its author's bank
    #[arg(long, value_name = "SECONDS", default_value_t = 0, requires = "bank")]
    increment: u32,
}

impl MatchArgs {
    pub(super) fn hosting(&self) -> Result<Hosting> {
        let mut hosting = Hosting::new(self.game.game);
        hosting.cards = self.game.custom_source()?;
        (hosting.best_of, hosting.clock_seconds) = (self.best_of, self.clock.0);
        hosting.bank =
            self.bank.map(|seconds| TimeBank { seconds, increment_seconds: self.increment });
        Ok(hosting)
    }
}
