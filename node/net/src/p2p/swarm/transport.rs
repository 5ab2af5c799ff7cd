//! The settings that every swarm shares: a player's, on a computer or in a browser, and a relay's.

use std::{error::Error, time::Duration};

use facedown_protocol::PlayerKey;
use libp2p::{
    PeerId, Swarm, Transport,
    core::{
        muxing::StreamMuxerBox,
        transport::{Boxed, timeout::TransportTimeout},
        upgrade::Version,
    },
    identify,
    identity::{Keypair, PublicKey, ed25519},
    noise, ping,
    swarm::{DialError, NetworkBehaviour},
    yamux,
};

use crate::link::HANDSHAKE;
use crate::p2p::machine;

/// When a connection closes that carries no stream and no reservation. A match's stream never idles out.
const UNUSED: Duration = Duration::from_secs(20);

pub(crate) type Muxed = Boxed<(PeerId, StreamMuxerBox)>;

pub(crate) fn keypair(secret: [u8; 32]) -> Keypair {
    Keypair::ed25519_from_bytes(secret).expect("any 32 bytes are an Ed25519 secret")
}

/// The peer with this key, if it is a point on the curve.
pub(crate) fn peer_of(key: &PlayerKey) -> Option<PeerId> {
    Some(PublicKey::from(ed25519::PublicKey::try_from_bytes(key.as_bytes()).ok()?).to_peer_id())
}

/// The key inside a peer's id, if it is an Ed25519 key.
pub(crate) fn key_of(peer: &PeerId) -> Option<PlayerKey> {
    let key = PublicKey::try_decode_protobuf(peer.as_ref().digest()).ok()?;
    Some(PlayerKey::from_bytes(key.try_into_ed25519().ok()?.to_bytes()))
}

/// Encrypts and multiplexes a transport of plain byte streams.
pub(crate) fn secured<T>(transport: T, keypair: &Keypair) -> Muxed
where
    T: Transport<Dial: Send, ListenerUpgrade: Send, Error: Send + Sync> + Send + Unpin + 'static,
    T::Output: futures::AsyncRead + futures::AsyncWrite + Send + Unpin,
{
    let noise = noise::Config::new(keypair).expect("an Ed25519 key can sign");
    transport
        .upgrade(Version::V1Lazy)
        .authenticate(noise)
        .multiplex(yamux::Config::default())
        .boxed()
}

/// Tries `first`, then `second` for the addresses that `first` does not speak.
pub(crate) fn either(first: Muxed, second: Muxed) -> Muxed {
    first.or_transport(second).map(|output, _| output.into_inner()).boxed()
}

pub(crate) fn swarm<B: NetworkBehaviour>(
    transport: Muxed,
    behaviour: B,
    keypair: &Keypair,
) -> Swarm<B> {
    let config = machine::swarm_config()
        .with_idle_connection_timeout(UNUSED)
        .with_max_negotiating_inbound_streams(16);
    Swarm::new(
        TransportTimeout::new(transport, HANDSHAKE).boxed(),
        behaviour,
        keypair.public().to_peer_id(),
        config,
    )
}

/// Tells each peer where it is seen from, and keeps this node's own addresses for its invites.
pub(crate) fn identify(keypair: &Keypair) -> identify::Behaviour {
    let config = identify::Config::new("/facedown/1".into(), keypair.public())
        .with_agent_version(concat!("facedown/", env!("CARGO_PKG_VERSION")).into())
        .with_hide_listen_addrs(true)
        .with_cache_size(0);
    identify::Behaviour::new(config)
}

/// TCP has no keep-alive. Only the second failed ping is reported, at most 4 + 6 + 4 + 10 s after a cut.
pub(crate) fn ping() -> ping::Behaviour {
    ping::Behaviour::new(
        ping::Config::new()
            .with_interval(Duration::from_secs(4))
            .with_timeout(Duration::from_secs(6)),
    )
}

/// Whether a ping's outcome means that its connection should be closed.
pub(crate) fn is_dead(event: &ping::Event) -> bool {
    matches!(event.result, Err(ping::Failure::Timeout | ping::Failure::Other { .. }))
}

/// Why a dial failed, in a player's words.
pub(crate) fn explain_dial(error: &DialError) -> String {
    match error {
        DialError::WrongPeerId { .. } | DialError::LocalPeerId { .. } => {
            "another node answers there".into()
        }
        DialError::NoAddresses => "this node has that address itself".into(),
        DialError::Transport(errors) if !errors.is_empty() => explain(&errors[0].1),
        other => explain(other),
    }
}

/// The cause of a transport's error, which libp2p wraps in layers that only its text sees through.
pub(crate) fn explain(error: &dyn Error) -> String {
    const CAUSES: [(&str, &str); 10] = [
        ("NoReservation", "the other node is not at that relay"),
        ("ResourceLimitExceeded", "the relay is full"),
        ("ConnectionFailed", "the relay could not reach the other node"),
        ("Reservation(Unsupported", "that node is not a relay"),
        ("ConnectionRefused", "nothing listens there"),
        ("Unreachable", "no route to it from here"),
        ("Resolve", "its name could not be looked up"),
        ("InvalidCertificate", "its certificate is not trusted"),
        ("Timeout", "no answer"),
        ("TimedOut", "no answer"),
    ];
    let details = format!("{error:?}");
    tracing::debug!(details, "a connection failed");
    let known = CAUSES.iter().find(|(sign, _)| details.contains(sign));
    known.map_or("the connection failed", |(_, cause)| cause).into()
}
