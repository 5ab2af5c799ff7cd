//! `facedown tournament resume`.

use std::process::ExitCode;

use facedown_core::error::Result;
use facedown_core::tournament::Order;

use super::following::{Following, ShowArgs, check_out};
use crate::cli::Context;
use crate::cli::seat_args::SeatArgs;
use crate::cli::signals::Interrupt;

/// Go on with a stored tournament, as its organiser or as a player
#[derive(clap::Args)]
#[command(after_help = "Examples:
  facedown tournament resume
  facedown tournament resume 3fa9c1d2 --bot search
  facedown tournament resume --drop")]
pub(super) struct Args {
    /// Its name, or the start of its id [default: the newest that has not ended]
    #[arg(value_name = "TOURNAMENT")]
    name: Option<String>,
    /// Play no further round
    #[arg(long)]
    drop: bool,
    #[command(flatten)]
    seat: SeatArgs,
    #[command(flatten)]
    show: ShowArgs,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        self.seat.refuse_seed()?;
        self.show.out.as_deref().map(check_out).transpose()?;
        let is_person = !self.seat.is_headless();
        context.block_on(async {
            let (node, interrupt, net) =
                (context.node()?, Interrupt::listen()?, self.show.net.options());
            let role = (self.seat.player(), self.show.wants_file(is_person));
            let handle = node.resume_tournament(self.name.as_deref(), role, &net).await?;
            if self.drop {
                handle.send(Order::Drop).await?;
            }
            let needs_table = is_person && !handle.status().is_organiser;
            Following { out: &context.out, node, interrupt, args: &self.show }
                .run(handle, needs_table)
                .await
        })
    }
}
