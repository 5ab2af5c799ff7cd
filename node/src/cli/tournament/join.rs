//! `facedown tournament join` and `facedown tournament watch`.

use std::path::PathBuf;
use std::process::ExitCode;

use facedown_core::error::{Error, Result};
use facedown_core::link::Invite;
use facedown_core::play::{Controller, DeckChoice};

use super::following::{Following, ShowArgs, check_out};
use crate::cli::Context;
use crate::cli::seat_args::SeatArgs;
use crate::cli::signals::{INTERRUPTED_EXIT, Interrupt};

/// Enter a tournament. Your node checks each pairing, and seats you for every round
#[derive(clap::Args)]
#[command(after_help = "Examples:
  facedown tournament join facedown1aiag... --deck my-deck.txt
  facedown tournament join facedown1aiag... --deck unity --bot search")]
pub(super) struct Args {
    /// What the organiser posted
    invite: String,
    /// A deck list file, or the name of a built-in or saved deck
    #[arg(long)]
    deck: PathBuf,
    #[command(flatten)]
    seat: SeatArgs,
    #[command(flatten)]
    show: ShowArgs,
}

/// Follow a tournament's rounds and standings
#[derive(clap::Args)]
#[command(after_help = "Examples:
  facedown tournament watch facedown1aiag... --table
  facedown tournament watch facedown1aiag... --out night.fdtour")]
pub(super) struct WatchArgs {
    /// The organiser's invite to follow
    invite: String,
    #[command(flatten)]
    show: ShowArgs,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        self.seat.refuse_seed()?;
        let entry = (self.seat.player(), DeckChoice::Argument(self.deck));
        attend(context, &self.invite, Some(entry), &self.show)
    }
}

impl WatchArgs {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        attend(context, &self.invite, None, &self.show)
    }
}

fn attend(
    context: &Context,
    invite: &str,
    entry: Option<(Controller, DeckChoice)>,
    args: &ShowArgs,
) -> Result<ExitCode> {
    let (invite, out): (Invite, _) = (invite.parse().map_err(Error::new)?, &context.out);
    args.out.as_deref().map(check_out).transpose()?;
    let (player, deck) = entry.unzip();
    let is_person = matches!(player, Some(Controller::Person));
    context.block_on(async {
        let (node, interrupt) = (context.node()?, Interrupt::listen()?);
        let role = (player.unwrap_or(Controller::Person), args.wants_file(is_person));
        let handle = node.attend(&invite, role, &args.net.options()).await?;
        if interrupt.unless(handle.arrived()).await?.is_none() {
            return Ok(INTERRUPTED_EXIT.into());
        }
        let status = handle.status();
        match deck {
            Some(_) if status.name.is_some() && !status.can_enter => {
                out.note(
                    "You have entered this tournament already, so it is resumed with that deck.",
                );
            }
            Some(deck) => handle.enter(deck).await?,
            None => {}
        }
        Following { out, node, interrupt, args }.run(handle, is_person).await
    })
}
