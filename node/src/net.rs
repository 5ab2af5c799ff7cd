//! Invites, addresses, and the flags that say where a node listens and whom it may contact.

use facedown_core::link::NetOptions;
use facedown_core::link::site::parse_site;
pub use facedown_core::link::{Address, Command, Invite, InviteError, InviteKind};
#[cfg(fuzzing)]
pub use facedown_net::wire::fuzz_stream;

/// The bytes of a [`facedown_protocol::PlayerKey`].
pub type Key = [u8; 32];

/// Where a node listens, and what it may contact besides its opponent.
#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
#[command(next_help_heading = "Network")]
#[non_exhaustive]
pub struct NetArgs {
    /// Listen only here, such as /ip4/0.0.0.0/udp/4001/quic-v1 or /ip4/0.0.0.0/tcp/4001 (repeatable)
    #[arg(long, value_name = "MULTIADDR", value_parser = Address::parse_listen)]
    pub listen: Vec<Address>,
    /// Also put this address in invites: a forwarded port, or a DNS name (repeatable)
    #[arg(long, value_name = "MULTIADDR", value_parser = Address::parse_announce)]
    pub announce: Vec<Address>,
    /// Be reachable through this relay, as `facedown relay` prints it (repeatable)
    #[arg(long, value_name = "MULTIADDR", value_parser = Address::parse_relay)]
    pub relay: Vec<Address>,
    /// Show and find tables on the local network (mDNS)
    #[arg(long)]
    pub lan: bool,
    /// Ask the router for a port (UPnP) and find relays on the public libp2p network
    #[arg(long)]
    pub internet: bool,
    /// With --internet, enter the public network here instead of at its default entry points (repeatable)
    #[arg(long, value_name = "MULTIADDR", value_parser = Address::parse_relay)]
    pub bootstrap: Vec<Address>,
    /// Also give invites as links to this site, where a friend plays with nothing to install
    #[arg(long, value_name = "URL", value_parser = parse_site)]
    pub site: Option<String>,
    /// Trust this witness with the clocks, as `facedown witness` prints it; a host's match is timed by it (repeatable)
    #[arg(long, value_name = "ADDRESS", value_parser = Address::parse_witness)]
    pub witness: Vec<Address>,
}

impl NetArgs {
    /// Listens on a free port of 127.0.0.1 and nowhere else: for two nodes on one machine.
    pub fn loopback() -> NetArgs {
        let address = "/ip4/127.0.0.1/tcp/0".parse().expect("a valid address");
        NetArgs { listen: vec![address], ..NetArgs::default() }
    }

    pub(crate) fn options(&self) -> NetOptions {
        let NetArgs { listen, announce, relay, lan, internet, bootstrap, site, witness } =
            self.clone();
        NetOptions { listen, announce, relay, lan, internet, bootstrap, site, witness }
    }
}
