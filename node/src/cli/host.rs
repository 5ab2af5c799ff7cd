//! `facedown host`.

use std::path::PathBuf;
use std::process::ExitCode;

use facedown_core::driver::DEFAULT_CLOCK_SECONDS;
use facedown_core::error::Result;
use facedown_core::play::{DeckChoice, Hosting};

use super::follow::{Admit, Follow, Inviting};
use super::seat_args::SeatArgs;
use super::table::TableArgs;
use super::terms_args::Clock;
use super::{Context, GameArgs, verdict};
use crate::net::NetArgs;

/// Offer a match, and print the invite for your opponent
#[derive(clap::Args)]
#[command(after_help = "Examples:
  facedown host --deck blood-pact --internet
  facedown host --deck my-deck.txt --best-of 3 --spectators
  facedown host --game legions --deck ember-host --bot search --matches 10")]
pub(super) struct Args {
    /// A deck list file, or the name of a built-in or saved deck
    #[arg(long)]
    deck: PathBuf,
    #[command(flatten)]
    game: GameArgs,
    /// The most games: 1, 3, 5, 7 or 9
    #[arg(long, value_name = "N", default_value_t = 1)]
    best_of: u8,
    /// How long either player may keep the other waiting: a number of seconds, or off
    #[arg(long, value_name = "SECONDS", default_value_t = Clock(Some(DEFAULT_CLOCK_SECONDS)))]
    clock: Clock,
    /// Also print an invite that lets others watch
    #[arg(long)]
    spectators: bool,
    /// Let only this key use the invite, and on a --lan table seat it without asking; or "anyone" (repeatable)
    #[arg(long, value_name = "KEY")]
    admit: Vec<Admit>,
    #[command(flatten)]
    seat: SeatArgs,
    /// Host this many matches, one after another, each with an invite of its own
    #[arg(long, value_name = "N", default_value_t = 1, requires = "headless")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    matches: u32,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    net: NetArgs,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let mut hosting = Hosting::new(self.game.game);
        hosting.cards = self.game.custom_source()?;
        hosting.best_of = self.best_of;
        hosting.clock_seconds = self.clock.0;
        hosting.spectators = self.spectators;
        hosting.guests = Admit::only_keys(&self.admit);
        let (deck, net) = (DeckChoice::Argument(self.deck.clone()), self.net.options());
        context.block_on(async {
            let node = context.node()?;
            let table = (!self.seat.is_headless()).then_some((&node, &self.net, &self.table));
            let follow =
                Follow { admit: &self.admit, table, ..Follow::new(&context.out, Inviting::Guest) };
            let mut code = 0;
            for _ in 0..self.matches {
                let handle = node.host(&hosting, &deck, self.seat.player(), &net).await?;
                // An error is this node's own, and would come again.
                code = verdict::worst([code, follow.run(handle).await?]);
                if follow.interrupt.has_come() {
                    break;
                }
            }
            Ok(code.into())
        })
    }
}
