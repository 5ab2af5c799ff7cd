//! QUIC, TCP and WebSockets.

use std::time::Duration;

use libp2p::{
    Transport, core::muxing::StreamMuxerBox, dns, identity::Keypair, quic, swarm, tcp, websocket,
};

use crate::p2p::swarm::transport::{Muxed, either, secured};

/// With DNS names, if the system has a resolver.
pub(crate) fn direct(keypair: &Keypair) -> Muxed {
    direct_with_certificate(keypair, websocket::tls::Config::client())
}

/// As [`direct`], and able to listen for browsers if `tls` has a certificate.
pub(crate) fn direct_with_certificate(keypair: &Keypair, tls: websocket::tls::Config) -> Muxed {
    let sockets = || {
        let mut config = quic::Config::new(keypair);
        config.handshake_timeout = Duration::from_secs(8);
        config.keep_alive_interval = Duration::from_secs(3);
        // What a peer can make this node buffer.
        config.max_stream_data = 512 << 10;
        config.max_connection_data = 2 << 20;
        let quic = quic::tokio::Transport::new(config)
            .map(|(peer, muxer), _| (peer, StreamMuxerBox::new(muxer)));
        either(quic.boxed(), secured(tcp::tokio::Transport::default(), keypair))
    };
    let plain =
        dns::tokio::Transport::system(sockets()).map_or_else(|_| sockets(), Transport::boxed);
    // WebSockets come first and look up names themselves, since a certificate is checked by name.
    either(websockets(keypair, tls), plain)
}

fn websockets(keypair: &Keypair, tls: websocket::tls::Config) -> Muxed {
    let tcp = tcp::tokio::Transport::default;
    let named = dns::tokio::Transport::system(tcp());
    let mut websockets =
        websocket::Config::new(named.map_or_else(|_| tcp().boxed(), Transport::boxed));
    websockets.set_tls_config(tls).set_max_data_size(MAX_WEBSOCKET_FRAME);
    secured(websockets, keypair)
}

/// What a peer can make this node buffer before it has shown a key.
const MAX_WEBSOCKET_FRAME: usize = 1 << 20;

pub(crate) fn swarm_config() -> swarm::Config {
    swarm::Config::with_tokio_executor()
}
