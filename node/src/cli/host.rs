//! `facedown host`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use facedown_core::error::Result;
use facedown_core::play::{DeckChoice, only_witness};
use facedown_engine::Seat;
use facedown_protocol::PlayerKey;

use super::follow::{Admit, Follow, Inviting, NO_GUEST_EXIT};
use super::match_args::MatchArgs;
use super::seat_args::SeatArgs;
use super::table::TableArgs;
use super::{Context, verdict};
use crate::net::NetArgs;

/// A week, in seconds.
const MAX_GUEST_TIMEOUT: u64 = 7 * 24 * 60 * 60;

/// Offer a match, and print the invite for your opponent
#[derive(clap::Args)]
#[command(after_help = "Examples:
  facedown host --deck blood-pact --internet
  facedown host --deck my-deck.txt --best-of 3 --spectators
  facedown host --deck unity --witness /dns/witness.example.org/tcp/4001/p2p/12D3KooW... --bank 1200
  facedown host --game legions --deck ember-host --bot search --matches 10")]
pub(super) struct Args {
    /// A deck list file, or the name of a built-in or saved deck
    #[arg(long)]
    deck: PathBuf,
    #[command(flatten)]
    terms: MatchArgs,
    /// Let the players agree to undo plays
    #[arg(long)]
    take_backs: bool,
    /// Write into the log what the match is, such as a league's round and table
    #[arg(long, value_name = "TEXT")]
    label: Option<String>,
    /// Offer the match to this key alone, and say so in the log
    #[arg(long, value_name = "KEY", conflicts_with = "admit")]
    opponent: Option<PlayerKey>,
    /// Show the decks only to the witness afterwards, and not to the opponent
    #[arg(long, requires = "witness")]
    private_audit: bool,
    /// Withdraw the invite, and exit with 124, if nobody has sat down after this long
    #[arg(long, value_name = "SECONDS")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_GUEST_TIMEOUT))]
    guest_timeout: Option<u64>,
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
        let mut hosting = self.terms.hosting()?;
        hosting.spectators = self.spectators;
        hosting.guests = Admit::only_keys(&self.admit);
        (hosting.label, hosting.opponent) = (self.label.clone(), self.opponent);
        (hosting.take_backs, hosting.private_audit) = (self.take_backs, self.private_audit);
        hosting.witness = only_witness(&self.net.witness)?;
        let (deck, net) = (DeckChoice::Argument(self.deck.clone()), self.net.options());
        context.block_on(async {
            let node = self.seat.node(context.node()?, Seat::Host)?;
            let table = (!self.seat.is_headless()).then_some((&node, &self.net, &self.table));
            let guest_timeout = self.guest_timeout.map(Duration::from_secs);
            let follow = Follow {
                admit: &self.admit,
                table,
                guest_timeout,
                site: node.home().site(self.net.site.as_deref()),
                ..Follow::new(&context.out, Inviting::Guest)?
            };
            let mut code = 0;
            for _ in 0..self.matches {
                let handle = node.host(&hosting, &deck, self.seat.player(), &net).await?;
                // An error is this node's own, and would come again.
                let ended = follow.run(handle).await?;
                code = verdict::worst([code, ended]);
                if ended == NO_GUEST_EXIT || follow.interrupt.has_come() {
                    break;
                }
            }
            Ok(code.into())
        })
    }
}
