//! A relay that anyone can run, with limits that suit long matches. A witness runs one too.

mod activity;
mod calls;
mod metrics;
#[cfg(test)]
mod tests;

use std::{num::NonZeroU32, time::Duration};

use facedown_core::error::{Error, Explain, Result};
use facedown_core::link::Address;
use facedown_core::link::address::{self, Transport::SecureWebSocket, is_websocket};
use facedown_core::timing::Rate;
use futures::StreamExt;
use libp2p::{
    Multiaddr, Swarm, Transport,
    core::muxing::StreamMuxerBox,
    identify,
    metrics::{BandwidthTransport, Registry},
    multiaddr::Protocol,
    ping, relay,
    swarm::{NetworkBehaviour, SwarmEvent, behaviour::toggle::Toggle},
};
use libp2p_websocket::tls;
use sha2::{Digest, Sha256};

pub use self::activity::Activity;
use self::calls::Calls;
pub use self::calls::Reception;
use self::metrics::Meter;
pub use self::metrics::MetricsReader;
use crate::p2p::machine;
use crate::p2p::swarm::gate::{Gate, Limit};
use crate::p2p::swarm::streams::Streams;
use crate::p2p::swarm::{listen, transport};

/// The port that a relay takes unless told otherwise.
const USUAL_PORT: u16 = 4001;
/// A circuit is cut after this long or this many bytes. Its players redial and play on.
const CIRCUIT_TIME: Duration = Duration::from_secs(24 * 60 * 60);
const CIRCUIT_BYTES: u64 = 64 << 20;
const CIRCUITS_EACH_KEY: usize = 16;
/// While a match is being punched it has a second circuit, and each player may hold a reservation.
const EACH_MATCH: usize = 2;

/// Where a relay listens and how much it carries.
#[derive(Clone)]
pub struct RelayOptions {
    /// The only sockets to listen on. If there are none, QUIC and TCP on the usual port.
    pub listen: Vec<Address>,
    /// More addresses to tell players.
    pub announce: Vec<Address>,
    /// The most matches to carry at once; not 0.
    pub max_matches: u16,
    /// The most connections from one IP address; not 0.
    pub max_per_address: u16,
    /// What a socket that ends in `/tls/ws` shows to browsers.
    pub certificate: Option<Certificate>,
}

/// A chain of certificates and its private key, in DER. The key must be well formed.
#[derive(Clone)]
pub struct Certificate {
    pub chain: Vec<Vec<u8>>,
    pub key: Vec<u8>,
}

impl RelayOptions {
    fn tls(&self) -> Result<tls::Config> {
        let is_secure = |each: &Address| address::Transport::of(&each.0) == Some(SecureWebSocket);
        match self.certificate.clone() {
            Some(Certificate { chain, key }) => {
                let chain = chain.into_iter().map(tls::Certificate::new);
                tls::Config::new(tls::PrivateKey::new(key), chain).explain("a bad certificate")
            }
            None if self.listen.iter().any(is_secure) => {
                Err(Error::new("to listen on …/tls/ws, give --cert and --cert-key"))
            }
            None => Ok(tls::Config::client()),
        }
    }
}

#[derive(NetworkBehaviour)]
struct Behaviour {
    gate: Gate,
    streams: Toggle<Streams>,
    relay: relay::Behaviour,
    identify: identify::Behaviour,
    ping: ping::Behaviour,
}

/// What a relay reports.
#[derive(Clone, Debug)]
pub enum RelayNews {
    /// Another address to give out, in the form that `--relay` takes.
    Address(Address),
    /// Something that a peer did.
    Activity(Activity),
}

/// A running relay. It works only while [`Relay::next_news`] is awaited.
pub struct Relay {
    swarm: Swarm<Behaviour>,
    announced: Vec<Address>,
    /// A WebSocket that is announced by name stands for those that it listens on: they are behind
    /// a proxy, or their certificate is for that name.
    hides_websockets: bool,
    meter: Meter,
    calls: Option<Calls>,
}

impl Relay {
    /// Its identity derives from the player's secret, so it lasts, and its keeper can play through it.
    pub fn start(secret: [u8; 32], options: &RelayOptions) -> Result<Relay> {
        let derived = Sha256::new().chain_update(b"facedown relay key").chain_update(secret);
        Relay::with_key(derived.finalize().into(), options, None)
    }

    /// A witness's relay, whose id holds the key that it signs with.
    pub fn for_witness(
        secret: [u8; 32],
        options: &RelayOptions,
        reception: Reception,
    ) -> Result<Relay> {
        Relay::with_key(secret, options, Some(reception))
    }

    fn with_key(
        secret: [u8; 32],
        options: &RelayOptions,
        reception: Option<Reception>,
    ) -> Result<Relay> {
        let keypair = transport::keypair(secret);
        let (places, each_source) =
            (EACH_MATCH * usize::from(options.max_matches), usize::from(options.max_per_address));
        let connections = Limit { in_all: places + 64, each_source };
        let rate = Rate {
            burst: 2 * u32::from(options.max_per_address),
            interval: Duration::from_secs(8) / u32::from(options.max_per_address),
        };
        let mut config = limits(places, options.max_per_address);
        if let Some(limits) = reception.as_ref().map(|reception| reception.limits.clone()) {
            let is_listed = move |peer, _: &Multiaddr, _| {
                transport::key_of(&peer).is_some_and(|key| limits.admits(key))
            };
            config.reservation_rate_limiters.push(Box::new(is_listed));
        }
        let behaviour = Behaviour {
            streams: reception.as_ref().map(|_| Streams::default()).into(),
            gate: Gate::new(
                Limit { in_all: connections.in_all / 2, each_source },
                connections,
                rate,
            ),
            relay: relay::Behaviour::new(keypair.public().to_peer_id(), config),
            identify: transport::identify(&keypair),
            ping: transport::ping(),
        };
        let mut registry = Registry::default();
        let sockets = machine::direct_with_certificate(&keypair, options.tls()?);
        let metered = BandwidthTransport::new(sockets, &mut registry)
            .map(|(peer, muxer), _| (peer, StreamMuxerBox::new(muxer)));
        let mut swarm = transport::swarm(metered.boxed(), behaviour, &keypair);
        let wishes = listen::wishes(&options.listen, &[], USUAL_PORT)?;
        let opened =
            listen::open(&wishes, &[], |socket| swarm.listen_on(socket.address()).map(drop))?;
        opened.troubles.iter().for_each(|trouble| tracing::warn!("{trouble}"));
        let announced = options.announce.iter().rev().cloned().collect();
        let hides_websockets = options.announce.iter().any(|each| is_websocket(&each.0));
        Ok(Relay {
            swarm,
            announced,
            hides_websockets,
            meter: Meter::new(registry, connections.in_all),
            calls: reception.map(Calls::new),
        })
    }

    /// Its metrics.
    pub fn metrics(&self) -> MetricsReader {
        self.meter.reader.clone()
    }

    /// Relays until there is something to report.
    pub async fn next_news(&mut self) -> RelayNews {
        if let Some(Address(address)) = self.announced.pop() {
            return self.give_out(address);
        }
        loop {
            let event = self.swarm.select_next_some().await;
            self.meter.record(&event);
            let activity = Activity::of(&event);
            match event {
                SwarmEvent::NewListenAddr { address, .. }
                    if address::is_dialable(&address)
                        && !(self.hides_websockets && is_websocket(&address)) =>
                {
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
                SwarmEvent::Behaviour(BehaviourEvent::Streams((id, stream))) => {
                    if let Some(calls) = &mut self.calls {
                        calls.answer(id, stream);
                    }
                }
                SwarmEvent::ConnectionEstablished { connection_id: id, peer_id, .. } => {
                    let key = transport::key_of(&peer_id);
                    self.calls.iter_mut().for_each(|calls| calls.connect(id, key));
                }
                SwarmEvent::ConnectionClosed { connection_id: id, .. } => {
                    self.calls.iter_mut().for_each(|calls| calls.disconnect(id));
                }
                _ => {}
            }
            if let Some(activity) = activity {
                return RelayNews::Activity(activity);
            }
        }
    }

    /// libp2p relays nothing until it has an external address.
    fn give_out(&mut self, address: Multiaddr) -> RelayNews {
        self.swarm.add_external_address(address.clone());
        RelayNews::Address(Address(address.with(Protocol::P2p(*self.swarm.local_peer_id()))))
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
