//! Finding relays in a DHT of our own, and keeping them.

use facedown_core::link::address::{split_circuit, split_peer};
use facedown_core::link::{Address, Invite, NetOptions, Route};
use futures::StreamExt;
use libp2p::{
    Multiaddr, PeerId, identify, kad,
    multiaddr::Protocol,
    swarm::{NetworkBehaviour, SwarmEvent},
};

use super::start;
use crate::contact::Contact;
use crate::p2p::swarm::{View, transport};
use crate::p2p::tests::{Peer, TCP, key, listening_on};
use crate::p2p::{Libp2p, machine};
use crate::system::{random, spawn};

#[derive(NetworkBehaviour)]
struct DhtNode {
    kad: kad::Behaviour<kad::store::MemoryStore>,
    identify: identify::Behaviour,
}

/// The address of a DHT node that knows of these peers, and what keeps it running.
async fn entry_point(known: Vec<(PeerId, Multiaddr)>) -> (Address, impl Sized) {
    let keypair = transport::keypair(random());
    let me = keypair.public().to_peer_id();
    let mut config = kad::Config::new(kad::PROTOCOL_NAME);
    config.set_max_packet_size(4 << 20).set_periodic_bootstrap_interval(None);
    let mut kad = kad::Behaviour::with_config(me, kad::store::MemoryStore::new(me), config);
    kad.set_mode(Some(kad::Mode::Server));
    for (peer, address) in known {
        kad.add_address(&peer, address);
    }
    let node = DhtNode { kad, identify: transport::identify(&keypair) };
    let mut swarm = transport::swarm(machine::direct(&keypair), node, &keypair);
    swarm.listen_on(TCP.parse().unwrap()).unwrap();
    let address = loop {
        if let SwarmEvent::NewListenAddr { address, .. } = swarm.select_next_some().await {
            break Address(address.with(Protocol::P2p(me)));
        }
    };
    (address, spawn(swarm.for_each(|_| async {})))
}

fn on_the_internet(bootstrap: Vec<Address>) -> NetOptions {
    NetOptions { internet: true, bootstrap, ..listening_on(TCP) }
}

/// Waits for an invite that names just these relays, and leaves only them in it.
async fn invite_through(host: &mut Peer, relays: &[&Address]) -> Invite {
    loop {
        let mut invite = host.invites().await.player;
        invite.addresses.retain(|address| split_circuit(address).is_some());
        let is_named = |relay: &&Address| {
            invite.addresses.contains(&relay.0.clone().with(Protocol::P2pCircuit))
        };
        if invite.addresses.len() == relays.len() && relays.iter().all(is_named) {
            return invite;
        }
    }
}

#[tokio::test]
async fn a_relay_is_found_in_a_reply_as_long_as_those_of_the_public_network() {
    let (relay, _relay) = start(9, TCP).await;
    let mut known = vec![split_peer(&relay.0).unwrap()];
    // Some 50 KB of addresses, of a kind that nobody dials.
    for peer in [(); 10].map(|()| PeerId::random()) {
        known.extend((1..=100).map(|port| (peer, Protocol::Memory(port).into())));
    }
    let (entry, _entry) = entry_point(known).await;
    let (_host, invites) = Peer::host(&on_the_internet(vec![entry])).await;
    assert!(invites.player.addresses.contains(&relay.0.with(Protocol::P2pCircuit)));
}

#[tokio::test]
async fn a_lost_relay_stays_in_the_route_and_is_asked_again() {
    let ((lost, running), (other, _other)) = (start(8, TCP).await, start(9, TCP).await);
    let known = [&lost, &other].map(|relay| split_peer(&relay.0).unwrap());
    let (entry, entry_running) = entry_point(known.to_vec()).await;
    let route = Route::host(false, random());
    let mut host = Peer::open(1, route, &on_the_internet(vec![entry])).await;
    let mut invite = invite_through(&mut host, &[&lost, &other]).await;
    invite.addresses.retain(|address| split_circuit(address).unwrap().0 == known[0].0);

    drop((running, entry_running));
    invite_through(&mut host, &[&other]).await;
    let route = host.close().await;
    assert!(route.found_relays.contains(&lost), "{:?}", route.found_relays);

    // Another table of this key is searching already, and the relay is still away.
    let (network, options) = (Libp2p::new([1; 32]), on_the_internet(Vec::new()));
    let _first = Peer::open_on(&network, Route::host(false, random()), &options).await;
    let mut host = Peer::open_on(&network, route, &options).await;
    invite_through(&mut host, &[&other]).await;
    let _back = start(8, &known[0].1.to_string()).await;
    let _guest = Peer::join(2, &invite).await;
    assert_eq!(host.up().await, key(2));
}

#[test]
fn past_eight_relays_the_one_that_has_been_silent_longest_is_given_up() {
    let peers = [(); 9].map(|()| PeerId::random());
    let mut view = View::default();
    view.found_relays.insert(peers[0], Ok(Vec::new()));
    for peer in peers {
        view.promise(Contact::new(peer, ["/ip4/192.0.2.1/tcp/1".parse().unwrap()]));
    }
    let given_up: Vec<_> =
        peers.into_iter().filter(|peer| view.promised(*peer).is_none()).collect();
    assert_eq!(given_up, [peers[1]]);
}
