//! `facedown replay`: a log in the browser.

use std::path::PathBuf;
use std::process::ExitCode;

use facedown_protocol::MAX_LOG_BYTES;

use super::Context;
use crate::error::Explain;
use crate::net::NetArgs;
use crate::table::{Opening, TableArgs};
use crate::{Result, files};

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
        super::table::serve(context, &self.net, &self.table, Opening::Replay(log))
    }
}
