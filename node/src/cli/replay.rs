//! `facedown replay`: a log in the browser.

use std::path::PathBuf;
use std::process::ExitCode;

use facedown_core::error::{Explain, Result};
use facedown_core::page::FirstScreen;
use facedown_protocol::MAX_LOG_BYTES;

use super::Context;
use super::table::TableArgs;
use crate::files;
use crate::net::NetArgs;

/// Step through a match's log in the browser
#[derive(clap::Args)]
#[command(after_help = "Example:
  facedown replay final.fdlog")]
pub(super) struct Args {
    /// The log
    file: PathBuf,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    net: NetArgs,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let log = files::read_at_most(&self.file, MAX_LOG_BYTES).cannot("read", &self.file)?;
        super::table::serve(context, &self.net, &self.table, FirstScreen::Replay(log), None)
    }
}
