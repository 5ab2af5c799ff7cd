//! What a player is told when a connection fails.

use std::io;

use libp2p::relay::client::transport::Error as RelayError;
use libp2p::relay::outbound::hop::{ProtocolViolation, ReserveError};
use libp2p_websocket::{error::Error as WebSocketError, tls};
use rustls::CertificateError;

use super::*;
use crate::contact::Contact;
use crate::p2p::swarm::relays::{Origin, hold};
use crate::p2p::swarm::{Dial, Needs, failure::explain, listen, transport};

#[tokio::test]
async fn real_failures_are_known_through_every_layer() {
    let options = listening_on(TCP);
    let needs =
        Needs { listen: listen::wishes(&options.listen, &[], 0).unwrap(), ..Needs::default() };
    let lease = Running::start(random()).lease(random(), needs).await.unwrap();
    // These hold their ports and never answer.
    let udp = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let tcp = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let closed = tokio::net::TcpSocket::new_v4().unwrap();
    closed.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let [udp_port, tcp_port, closed_port] =
        [udp.local_addr(), tcp.local_addr(), closed.local_addr()].map(|at| at.unwrap().port());
    let failures = [
        (format!("/ip4/127.0.0.1/udp/{udp_port}/quic-v1"), "no answer"),
        (format!("/ip4/127.0.0.1/tcp/{tcp_port}"), "no answer"),
        (format!("/ip4/127.0.0.1/tcp/{closed_port}"), "nothing listens there"),
        (format!("/dns4/localhost/tcp/{closed_port}/ws"), "nothing listens there"),
    ];
    let (hub, absent) = (&lease.hub, transport::peer_of(&key(3)).unwrap());
    let checks = failures.iter().map(|(address, cause)| async move {
        let outcome = hub.dial(absent, address.parse().unwrap(), Dial::Player).await;
        assert_eq!(outcome.unwrap_err(), *cause, "{address}");
    });
    futures::future::join_all(checks).await;

    let (_player, invites) = Peer::host(&options).await;
    let player = Contact::new(transport::peer_of(&key(1)).unwrap(), invites.player.addresses);
    let Err(cause) = hold(hub, &player, Origin::Named).await;
    assert_eq!(cause, "that node is not a relay");
}

#[test]
fn a_clock_that_is_far_off_is_named() {
    let of_certificate = |fault| {
        let refusal =
            io::Error::new(io::ErrorKind::InvalidData, rustls::Error::InvalidCertificate(fault));
        explain(&io::Error::other(WebSocketError::<io::Error>::Tls(tls::Error::Io(refusal))))
    };
    let expired = ReserveError::Protocol(ProtocolViolation::InvalidReservationExpiration);
    for cause in [
        explain(&io::Error::other(RelayError::Reservation(expired))),
        of_certificate(CertificateError::Expired),
        of_certificate(CertificateError::NotValidYet),
    ] {
        assert!(cause.ends_with("check your clock"), "{cause}");
    }
    assert_eq!(of_certificate(CertificateError::UnknownIssuer), "its certificate is not trusted");
}

#[test]
fn words_inside_an_error_do_not_decide_its_cause() {
    let error = io::Error::other("/dns/Timeout.NoReservation.example");
    assert_eq!(explain(&error), "the connection failed");
}
