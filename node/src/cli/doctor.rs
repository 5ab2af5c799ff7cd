//! `facedown doctor`.

use std::process::ExitCode;

use facedown_core::error::Result;
use facedown_net::doctor::{Finding, Status, examine};
use serde_json::json;

use super::{Context, Tone};
use crate::net::NetArgs;

/// Report what this machine can reach and be reached by
#[derive(clap::Args)]
#[command(
    after_help = "It contacts only what its flags and your saved relay name, and exits with 1 if any of that fails.

Examples:
  facedown doctor               Show this machine's addresses
  facedown doctor --internet    Also try the router and the public network"
)]
pub(super) struct Args {
    #[command(flatten)]
    net: NetArgs,
}

impl Args {
    pub(super) fn run(mut self, context: &Context) -> Result<ExitCode> {
        if self.net.relay.is_empty() {
            self.net.relay.extend(context.home_with_settings()?.settings().relays);
        }
        context.out.progress("Checking, which can take half a minute");
        let findings = context.block_on(examine(&self.net.options()));
        context.out.progress("");
        let findings = findings?;
        for Finding { check, status, text } in &findings {
            context
                .out
                .json(&json!({"type": "check", "check": check, "status": status, "text": text}));
            match status {
                Status::Ok => context.out.text(format!("ok      {text}")),
                Status::Note => context.out.styled(Tone::Caution, format!("note    {text}")),
                Status::Failed => context.out.styled(Tone::Bad, format!("failed  {text}")),
            }
        }
        Ok(ExitCode::from(u8::from(
            findings.iter().any(|finding| finding.status == Status::Failed),
        )))
    }
}
