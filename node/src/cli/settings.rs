//! `facedown settings`.

use std::process::ExitCode;

use facedown_core::error::Result;
use facedown_core::link::Address;
use serde_json::json;

use super::Context;

/// Show your settings, and save the relays to use when a command names none
#[derive(clap::Args)]
#[command(after_help = "Examples:
  facedown settings
  facedown settings --relay /dns/relay.example.org/tcp/4001/p2p/12D3KooW...
  facedown settings --no-relay")]
pub(super) struct Args {
    /// Save this relay in place of the saved ones (repeatable)
    #[arg(long, value_name = "MULTIADDR", value_parser = Address::parse_relay)]
    relay: Vec<Address>,
    /// Forget the saved relays
    #[arg(long, conflicts_with = "relay")]
    no_relay: bool,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let (home, out) = (context.home_with_settings()?, &context.out);
        let mut settings = home.settings();
        if self.no_relay || !self.relay.is_empty() {
            settings.relays = self.relay;
            home.save_settings(&settings)?;
        }
        out.json(&json!({"type": "settings", "name": settings.name, "relays": settings.relays}));
        out.text(format_args!("name   {}", settings.name.as_deref().unwrap_or("none")));
        settings.relays.iter().for_each(|relay| out.text(format_args!("relay  {relay}")));
        if settings.relays.is_empty() {
            out.text("relay  none");
        }
        Ok(ExitCode::SUCCESS)
    }
}
