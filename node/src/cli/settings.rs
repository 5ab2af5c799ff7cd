//! `facedown settings`.

use std::process::ExitCode;

use facedown_core::error::Result;
use facedown_core::link::Address;
use facedown_core::link::site::parse_site;
use serde_json::json;

use super::Context;

/// Show your settings, and save the relays and the site to use and the witnesses to trust
#[derive(clap::Args)]
#[command(after_help = "Examples:
  facedown settings
  facedown settings --relay /dns/relay.example.org/tcp/4001/p2p/12D3KooW...
  facedown settings --no-relay
  facedown settings --site https://cards.example.org/")]
pub(super) struct Args {
    /// Save this relay in place of the saved ones (repeatable)
    #[arg(long, value_name = "MULTIADDR", value_parser = Address::parse_relay)]
    relay: Vec<Address>,
    /// Forget the saved relays
    #[arg(long, conflicts_with = "relay")]
    no_relay: bool,
    /// Save this site, at which invites open as links
    #[arg(long, value_name = "URL", value_parser = parse_site)]
    site: Option<String>,
    /// Forget the saved site
    #[arg(long, conflicts_with = "site")]
    no_site: bool,
    /// Trust this witness from now on, in place of the saved ones (repeatable)
    #[arg(long, value_name = "ADDRESS", value_parser = Address::parse_witness)]
    witness: Vec<Address>,
    /// Forget the saved witnesses
    #[arg(long, conflicts_with = "witness")]
    no_witness: bool,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let (home, out) = (context.home_with_settings()?, &context.out);
        let mut settings = home.settings();
        let changes_relays = self.no_relay || !self.relay.is_empty();
        let changes_site = self.no_site || self.site.is_some();
        if changes_relays {
            settings.relays = self.relay;
        }
        if changes_site {
            settings.site = self.site;
        }
        let changes_witnesses = self.no_witness || !self.witness.is_empty();
        if changes_witnesses {
            settings.witnesses = self.witness;
        }
        if changes_relays || changes_site || changes_witnesses {
            home.save_settings(&settings)?;
        }
        out.json(&json!({
            "type": "settings",
            "name": settings.name,
            "relays": settings.relays,
            "site": settings.site,
            "internet": settings.internet,
            "witnesses": settings.witnesses,
        }));
        out.text(format_args!("name   {}", settings.name.as_deref().unwrap_or("none")));
        settings.relays.iter().for_each(|relay| out.text(format_args!("relay  {relay}")));
        if settings.relays.is_empty() {
            out.text("relay  none");
        }
        out.text(format_args!("site   {}", settings.site.as_deref().unwrap_or("none")));
        settings.witnesses.iter().for_each(|at| out.text(format_args!("witness {at}")));
        out.text(match settings.internet {
            Some(true) => "lobby  uses the internet",
            Some(false) => "lobby  stays on your network",
            None => "lobby  asks whether to use the internet",
        });
        Ok(ExitCode::SUCCESS)
    }
}
