//! `facedown publish`.

use std::process::ExitCode;

use facedown_core::error::Result;

use super::{Context, verdict};

/// Put your private audit into a finished match's log, which shows your deck to whoever gets that
#[derive(clap::Args)]
#[command(after_help = "Example:
  facedown publish 3fa9c1d2")]
pub(super) struct Args {
    /// Its name, the start of its id, or its log
    #[arg(value_name = "MATCH")]
    name: String,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let report = context.node()?.publish_audit(&self.name)?;
        verdict::print(&context.out, &report);
        Ok(report.verdict.exit_code().into())
    }
}
