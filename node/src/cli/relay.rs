//! `facedown relay`.

use std::process::ExitCode;

use serde_json::json;

use super::Context;
use crate::net::relay::{Relay, RelayArgs};
use crate::{Error, Result};

/// Run a relay, through which players behind home routers reach each other
#[derive(clap::Args)]
#[command(after_help = "Example:
  facedown relay --listen /ip4/0.0.0.0/udp/4001/quic-v1 --listen /ip4/0.0.0.0/tcp/4001")]
pub(super) struct Args {
    #[command(flatten)]
    relay: RelayArgs,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let secret = context.home()?.secret_key()?;
        context.block_on(async {
            let mut relay =
                Relay::start(secret, &self.relay).map_err(|error| Error::new(error.to_string()))?;
            context.out.text("Relaying until Ctrl-C. Players name this relay with one or more of:");
            loop {
                tokio::select! {
                    address = relay.next_address() => {
                        context.out.json(&json!({"type": "relay", "address": address}));
                        context.out.text(format!("  --relay {address}"));
                    }
                    _ = tokio::signal::ctrl_c() => return Ok(ExitCode::SUCCESS),
                }
            }
        })
    }
}
