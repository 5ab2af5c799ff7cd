//! `facedown tournament`.

mod export;
mod following;
mod host;
mod join;
mod printing;
mod resume;

use std::process::ExitCode;

use facedown_core::error::Result;

pub(super) use self::export::read_file;
pub(super) use self::printing::print_report;
use super::Context;

/// Run a tournament that anyone can verify from one file, or play in one
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Host(Box<host::Args>),
    Join(Box<join::Args>),
    Watch(Box<join::WatchArgs>),
    Resume(Box<resume::Args>),
    Export(export::Args),
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        match self.command {
            Command::Host(args) => args.run(context),
            Command::Join(args) => args.run(context),
            Command::Watch(args) => args.run(context),
            Command::Resume(args) => args.run(context),
            Command::Export(args) => args.run(context),
        }
    }
}
