//! The settings that every swarm shares: a player's, on a computer or in a browser, and a relay's.

use std::{io, time::Duration};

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
    swarm::NetworkBehaviour,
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
        .map(|(peer, muxer), _| (peer, StreamMuxerBox::new(muxer)))
        // An `Either` would hide the error inside it from whoever looks for its type.
        .map_err(|error| {
            error.either(|error| error.either(io::Error::other, io::Error::other), io::Error::other)
        })
        .boxed()
}

/// Tries `first`, then `second` for the addresses that `first` does not speak.
pub(crate) fn either(first: Muxed, second: Muxed) -> Muxed {
    let both = first.or_transport(second).map(|output, _| output.into_inner());
    both.map_err(|error| error.into_inner()).boxed()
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
