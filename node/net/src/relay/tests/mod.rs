mod public;

use facedown_core::link::{Event, NetOptions, Path, address};

use super::*;
use crate::p2p::swarm::{Dial, Running};
use crate::p2p::tests::{Peer, TCP, key, listening_on};
use crate::system;

/// A relay's address, and what keeps it running.
async fn start(secret: u8, listen: &str) -> (Address, impl Sized + use<>) {
    let options = RelayOptions {
        listen: vec![listen.parse().unwrap()],
        announce: Vec::new(),
        max_matches: 2,
        max_per_address: 8,
        certificate: None,
    };
    let mut relay = Relay::start([secret; 32], &options).unwrap();
    let RelayNews::Address(address) = relay.next_news().await else { panic!("no address") };
    let running = system::spawn(async move {
        loop {
            relay.next_news().await;
        }
    });
    (address, running)
}

#[tokio::test]
async fn a_relay_carries_a_link_until_a_direct_path_appears() {
    let (relay_address, _relay) = start(9, TCP).await;
    let (mut host, mut invites) =
        Peer::host(&NetOptions { relay: vec![relay_address], ..listening_on(TCP) }).await;
    invites.player.addresses.retain(|address| address::split_circuit(address).is_some());
    let mut guest = Peer::join(2, &invites.player).await;
    assert_eq!(guest.next().await, Event::Up { peer: key(1), path: Path::Relayed });
    assert_eq!(host.next().await, Event::Up { peer: key(2), path: Path::Relayed });
    // The host announces its own address in-band, and the move there shows no `Down`.
    assert_eq!(guest.next().await, Event::Up { peer: key(1), path: Path::Direct });
    assert_eq!(host.next().await, Event::Up { peer: key(2), path: Path::Direct });
    host.talk_with(&mut guest).await;
}

#[tokio::test]
async fn only_a_relay_with_a_websocket_lets_browsers_in() {
    for (listen, suits_browsers) in [(TCP, false), ("/ip4/127.0.0.1/tcp/0/ws", true)] {
        let (relay_address, _relay) = start(9, listen).await;
        let (_host, invites) =
            Peer::host(&NetOptions { relay: vec![relay_address], ..listening_on(TCP) }).await;
        assert_eq!(invites.player.suits_browsers(), suits_browsers, "{listen}");
    }
}

#[tokio::test]
async fn a_dial_for_someone_with_no_place_says_so() {
    let (relay_address, _relay) = start(9, TCP).await;
    let lease = Running::start([1; 32]).lease([0; 8], Default::default()).await.unwrap();
    let (absent, circuit) =
        (transport::peer_of(&key(2)).unwrap(), relay_address.0.with(Protocol::P2pCircuit));
    let outcome = lease.hub.dial(absent, circuit, Dial::Player).await;
    assert_eq!(outcome.unwrap_err(), "the other node is not at that relay");
}
