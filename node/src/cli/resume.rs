//! `facedown resume`.

use std::process::ExitCode;

use facedown_core::error::{Error, Result};
use facedown_core::link::Invite;
use facedown_engine::Seat;

use super::Context;
use super::follow::{Follow, Inviting};
use super::seat_args::SeatArgs;
use super::table::TableArgs;
use crate::net::NetArgs;

/// Go on with a stored match, after a crash, a lost link or Ctrl-C
#[derive(clap::Args)]
#[command(after_help = "Examples:
  facedown resume
  facedown resume 3fa9c1d2 --bot greedy
  facedown resume --invite facedown1aeag...")]
pub(super) struct Args {
    /// Its name, the start of its id, or its log [default: the one that --invite leads to, or
    /// the newest half-played match, or else the newest invite]
    #[arg(value_name = "MATCH")]
    name: Option<String>,
    /// The invite that your opponent's resume printed, if your nodes cannot find each other
    #[arg(long)]
    invite: Option<String>,
    #[command(flatten)]
    seat: SeatArgs,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    net: NetArgs,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let fresh =
            self.invite.as_deref().map(str::parse::<Invite>).transpose().map_err(Error::new)?;
        context.block_on(async {
            // The stored match settles the seat.
            let node = self.seat.node(context.node()?, Seat::Host)?;
            let table = (!self.seat.is_headless()).then_some((&node, &self.net, &self.table));
            let site = node.home().site(self.net.site.as_deref());
            let follow = Follow { table, site, ..Follow::new(&context.out, Inviting::Back)? };
            let player = self.seat.player();
            let handle = node
                .resume(self.name.as_deref(), fresh.as_ref(), player, &self.net.options())
                .await?;
            follow.run(handle).await.map(ExitCode::from)
        })
    }
}
