//! A relay that anyone can run, with limits that suit long matches.

use std::{num::NonZeroU32, time::Duration};

use futures::StreamExt;
use libp2p::{
    Multiaddr, Swarm, identify,
    multiaddr::Protocol,
    ping, relay,
    swarm::{NetworkBehaviour, SwarmEvent},
};
use sha2::{Digest, Sha256};

use super::{
    Address, NetError, address,
    pace::Rate,
    swarm::{
        gate::{Gate, Limit},
        listen, transport,
    },
};

/// The port that a relay takes unless told otherwise.
const USUAL_PORT: u16 = 4001;
/// A circuit is cut after this long or this many bytes. Its players redial and play on.
const CIRCUIT_TIME: Duration = Duration::from_secs(24 * 60 * 60);
const CIRCUIT_BYTES: u64 = 64 << 20;
const CIRCUITS_EACH_KEY: usize = 16;
/// While a match is being punched it has a second circuit, and each player may hold a reservation.
const EACH_MATCH: usize = 2;

/// Where a relay listens and how much it carries.
#[derive(Clone, Debug, clap::Args)]
pub(crate) struct RelayArgs {
    /// Listen only here (repeatable) [default: QUIC and TCP on port 4001 of every interface]
    #[arg(long, value_name = "MULTIADDR", value_parser = Address::parse_listen)]
    pub listen: Vec<Address>,
    /// Also tell players this address: a forwarded port, or a DNS name (repeatable)
    #[arg(long, value_name = "MULTIADDR", value_parser = Address::parse_announce)]
    pub announce: Vec<Address>,
    /// The most matches to carry at once
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = clap::value_parser!(u16).range(1..))]
    pub max_matches: u16,
    /// The most connections from one IP address
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = clap::value_parser!(u16).range(1..))]
    pub max_per_address: u16,
}

#[derive(NetworkBehaviour)]
struct Behaviour {
    gate: Gate,
    relay: relay::Behaviour,
    identify: identify::Behaviour,
    ping: ping::Behaviour,
}

/// A running relay. It works only while [`Relay::next_address`] is awaited.
pub(crate) struct Relay {
    swarm: Swarm<Behaviour>,
    announced: Vec<Address>,
}

impl Relay {
    /// Its identity derives from the player's secret, so it lasts, and its keeper can play through it.
    pub(crate) fn start(secret: [u8; 32], args: &RelayArgs) -> Result<Relay, NetError> {
        let keypair = transport::keypair(
            Sha256::new()
                .chain_update(b"facedown relay key")
                .chain_update(secret)
                .finalize()
                .into(),
        );
        let (places, each_source) =
            (EACH_MATCH * usize::from(args.max_matches), usize::from(args.max_per_address));
        let connections = Limit { in_all: places + 64, each_source };
        let rate = Rate {
            burst: 2 * u32::from(args.max_per_address),
            interval: Duration::from_secs(8) / u32::from(args.max_per_address),
        };
        let behaviour = Behaviour {
            gate: Gate::new(
                Limit { in_all: connections.in_all / 2, each_source },
                connections,
                rate,
            ),
            relay: relay::Behaviour::new(
                keypair.public().to_peer_id(),
                limits(places, args.max_per_address),
            ),
            identify: transport::identify(&keypair),
            ping: transport::ping(),
        };
        let mut swarm = transport::swarm(transport::direct(&keypair), behaviour, &keypair);
        for socket in listen::choose(&listen::wishes(&args.listen, &[], USUAL_PORT)?, &[])? {
            swarm
                .listen_on(socket.address())
                .map_err(|error| listen::cannot_listen(socket, &transport::explain(&error)))?;
        }
        Ok(Relay { swarm, announced: args.announce.iter().rev().cloned().collect() })
    }

    /// Relays until there is another address to give out, in the form that `--relay` takes.
    pub(crate) async fn next_address(&mut self) -> Address {
        if let Some(Address(address)) = self.announced.pop() {
            return self.give_out(address);
        }
        loop {
            match self.swarm.select_next_some().await {
                SwarmEvent::NewListenAddr { address, .. } if address::is_dialable(&address) => {
                    return self.give_out(address);
                }
                SwarmEvent::ExpiredListenAddr { address, .. } => {
                    self.swarm.remove_external_address(&address)
                }
                SwarmEvent::Behaviour(BehaviourEvent::Ping(event))
                    if transport::is_dead(&event) =>
                {
                    self.swarm.close_connection(event.connection);
                }
                SwarmEvent::Behaviour(BehaviourEvent::Relay(event)) => tracing::debug!(?event),
                _ => {}
            }
        }
    }

    /// libp2p relays nothing until it has an external address.
    fn give_out(&mut self, address: Multiaddr) -> Address {
        self.swarm.add_external_address(address.clone());
        Address(address.with(Protocol::P2p(*self.swarm.local_peer_id())))
    }
}

/// The rates leave room for every player at an address to redial every few seconds, for ever.
fn limits(places: usize, each_address: u16) -> relay::Config {
    let burst = NonZeroU32::new(60).expect("not zero");
    let address_burst = burst.saturating_add(8 * u32::from(each_address));
    let (interval, address_interval) =
        (Duration::from_secs(1), Duration::from_secs(2) / u32::from(each_address));
    let config = relay::Config {
        max_reservations: places,
        max_circuits: places,
        max_circuits_per_peer: CIRCUITS_EACH_KEY,
        max_circuit_duration: CIRCUIT_TIME,
        max_circuit_bytes: CIRCUIT_BYTES,
        reservation_rate_limiters: Vec::new(),
        circuit_src_rate_limiters: Vec::new(),
        ..relay::Config::default()
    };
    config
        .reservation_rate_per_peer(burst, interval)
        .circuit_src_per_peer(burst, interval)
        .reservation_rate_per_ip(address_burst, address_interval)
        .circuit_src_per_ip(address_burst, address_interval)
}
