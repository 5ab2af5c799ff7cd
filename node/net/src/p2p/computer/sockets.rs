//! QUIC, TCP and WebSockets.

use std::{error::Error, time::Duration};

use libp2p::{
    Transport,
    core::{muxing::StreamMuxerBox, transport::Boxed},
    identity::Keypair,
    quic, swarm, tcp,
};
use libp2p_websocket::tls;
use rustls::CertificateError::{Expired, ExpiredContext, NotValidYet, NotValidYetContext};

use super::dials::{dialling_with, from_any_port};
use super::names::by_name;
use crate::p2p::swarm::failure::Cause;
use crate::p2p::swarm::transport::{Muxed, either, secured};

/// What a peer can make this node buffer before it has shown a key.
const MAX_WEBSOCKET_FRAME: usize = 1 << 20;

pub(crate) fn direct(keypair: &Keypair) -> Muxed {
    direct_with_certificate(keypair, tls::Config::client())
}

/// As [`direct`], and able to listen for browsers if `tls` has a certificate.
pub(crate) fn direct_with_certificate(keypair: &Keypair, tls: tls::Config) -> Muxed {
    let plain = dialling_with(either(quic(keypair), secured(tcp(), keypair)), by_name);
    // WebSockets come first and look up names themselves, since a certificate is checked by name.
    either(websockets(keypair, tls), plain)
}

fn quic(keypair: &Keypair) -> Muxed {
    let mut config = quic::Config::new(keypair);
    config.handshake_timeout = Duration::from_secs(8);
    config.keep_alive_interval = Duration::from_secs(3);
    // What a peer can make this node buffer.
    config.max_stream_data = 512 << 10;
    config.max_connection_data = 2 << 20;
    let quic = quic::tokio::Transport::new(config);
    quic.map(|(peer, muxer), _| (peer, StreamMuxerBox::new(muxer))).boxed()
}

fn tcp() -> Boxed<tcp::tokio::TcpStream> {
    dialling_with(tcp::tokio::Transport::default().boxed(), from_any_port)
}

fn websockets(keypair: &Keypair, tls: tls::Config) -> Muxed {
    let mut websockets = libp2p_websocket::Config::new(dialling_with(tcp(), by_name));
    websockets.set_tls_config(tls).set_max_data_size(MAX_WEBSOCKET_FRAME);
    secured(websockets, keypair)
}

/// What one layer of an error means, if it is of a type that only these transports give.
pub(crate) fn cause_of(error: &(dyn Error + 'static)) -> Option<Cause> {
    if let Some(rustls::Error::InvalidCertificate(fault)) = error.downcast_ref() {
        let is_dates = matches!(
            fault,
            Expired | ExpiredContext { .. } | NotValidYet | NotValidYetContext { .. }
        );
        return Some(if is_dates { Cause::CertificateDates } else { Cause::Untrusted });
    }
    match error.downcast_ref()? {
        quic::Error::HandshakeTimedOut => Some(Cause::NoAnswer),
        quic::Error::Io(error) => Cause::of_kind(error.kind()),
        // libp2p keeps this one's contents private, so there is only its text to go by.
        quic::Error::Connection(error) => match error.to_string() {
            text if text == "timed out" => Some(Cause::NoAnswer),
            text if text.contains("InvalidCertValidity") => Some(Cause::CertificateDates),
            _ => None,
        },
        _ => None,
    }
}

pub(crate) fn swarm_config() -> swarm::Config {
    swarm::Config::with_tokio_executor()
}
