//! `facedown relay`.

use std::process::ExitCode;

use facedown_core::error::Result;
use facedown_net::relay::Relay;

use super::Context;
use super::serving::ServingArgs;
use crate::platform::Native;

/// Run a relay, through which players behind home routers reach each other
#[derive(clap::Args)]
#[command(after_help = "Examples:
  facedown relay --listen /ip4/0.0.0.0/udp/4001/quic-v1 --listen /ip4/0.0.0.0/tcp/4001
  facedown relay --log-connections --metrics 127.0.0.1:9464
  facedown relay --listen /ip4/127.0.0.1/tcp/4001 --listen /ip4/127.0.0.1/tcp/4002/ws --serve target/site")]
pub(super) struct Args {
    /// The most matches to carry at once
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = clap::value_parser!(u16).range(1..))]
    max_matches: u16,
    #[command(flatten)]
    serving: ServingArgs,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let secret = context.home()?.secret_key(&Native)?;
        let heading = "Relaying until Ctrl-C. Players name this relay with one or more of:";
        context.block_on(self.serving.run(
            &context.out,
            ("relay", heading),
            self.max_matches,
            |options| Relay::start(secret, options),
        ))
    }
}
