//! `facedown watch`.

use std::path::PathBuf;
use std::process::ExitCode;

use facedown_core::error::{Error, Explain, Result};
use facedown_core::text::printable;

use super::Context;
use super::follow::{Follow, Inviting};
use super::signals::INTERRUPTED_EXIT;
use super::table::TableArgs;
use crate::net::NetArgs;

/// Follow a live match as a spectator, checking every event
#[derive(clap::Args)]
#[command(after_help = "Examples:
  facedown watch facedown1aeag...
  facedown watch facedown1aeag... --headless --save final.fdlog")]
pub(super) struct Args {
    /// The watch-only invite that the host sent you
    invite: String,
    /// Print the commentary without opening the table (so does --json without --no-open)
    #[arg(long, conflicts_with_all = ["no_open", "port"])]
    headless: bool,
    /// Keep the log in this new file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    net: NetArgs,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let (invite, out) = (self.invite.parse().map_err(Error::new)?, &context.out);
        let headless = self.headless || (out.is_json() && self.table == TableArgs::default());
        if let Some(path) = self.save.as_ref().filter(|path| path.exists()) {
            return Err("it exists already").cannot("save the log as", path);
        }
        context.block_on(async {
            let node = context.node()?;
            let table = (!headless).then_some((&node, &self.net, &self.table));
            let follow =
                Follow { table, save: self.save.as_deref(), ..Follow::new(out, Inviting::Nobody)? };
            let net = self.net.options();
            let arriving = node.watch(&invite, &net, |step| out.note(printable(step)));
            let Some(handle) = follow.interrupt.unless(arriving).await? else {
                return Ok(INTERRUPTED_EXIT.into());
            };
            follow.run(handle).await.map(ExitCode::from)
        })
    }
}
