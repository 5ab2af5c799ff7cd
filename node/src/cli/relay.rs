//! `facedown relay`.

use std::process::ExitCode;

use facedown_core::error::Result;
use facedown_core::link::Address;
use facedown_net::native::relay::{Relay, RelayOptions};
use serde_json::json;

use super::Context;
use crate::platform::Native;

/// Run a relay, through which players behind home routers reach each other
#[derive(clap::Args)]
#[command(after_help = "Example:
  facedown relay --listen /ip4/0.0.0.0/udp/4001/quic-v1 --listen /ip4/0.0.0.0/tcp/4001")]
pub(super) struct Args {
    /// Listen only here (repeatable) [default: QUIC and TCP on port 4001 of every interface]
    #[arg(long, value_name = "MULTIADDR", value_parser = Address::parse_listen)]
    listen: Vec<Address>,
    /// Also tell players this address: a forwarded port, or a DNS name (repeatable)
    #[arg(long, value_name = "MULTIADDR", value_parser = Address::parse_announce)]
    announce: Vec<Address>,
    /// The most matches to carry at once
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = clap::value_parser!(u16).range(1..))]
    max_matches: u16,
    /// The most connections from one IP address
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = clap::value_parser!(u16).range(1..))]
    max_per_address: u16,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let secret = context.home()?.secret_key(&Native)?;
        let Args { listen, announce, max_matches, max_per_address } = self;
        let options = RelayOptions { listen, announce, max_matches, max_per_address };
        context.block_on(async {
            let mut relay = Relay::start(secret, &options)?;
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
