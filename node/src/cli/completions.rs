//! `facedown completions`.

use std::process::ExitCode;

use clap::CommandFactory;
use facedown_core::error::Result;
use serde_json::json;

use super::{Cli, Context};

/// Print a script that completes facedown's commands in your shell
#[derive(clap::Args)]
#[command(after_help = "Example:
  facedown completions bash > ~/.local/share/bash-completion/completions/facedown")]
pub(super) struct Args {
    /// The shell to write it for
    shell: clap_complete::Shell,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "facedown", &mut script);
        let script = String::from_utf8_lossy(&script);
        context.out.json(&json!({"type": "completions", "script": script}));
        context.out.raw(script.trim_end());
        Ok(ExitCode::SUCCESS)
    }
}
