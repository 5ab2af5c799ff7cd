//! Hole punching, the public network, the local network and the router.

use std::time::Duration;

use facedown_core::link::address::{self, Scope, Socket};
use libp2p::{
    PeerId, kad, mdns,
    swarm::{FromSwarm, NetworkBehaviour, NewListenAddr, behaviour::toggle::Toggle},
    upnp,
};

use super::punch::Punch;
use super::router::Router;
use super::search::search;
use crate::p2p::swarm::{Hub, Needs, Owner, View};
use crate::system::spawn;

const MAX_NEIGHBOURS: usize = 256;
/// As in Go's DHT, whose replies list 20 peers with all their addresses.
const MAX_DHT_MESSAGE: usize = 4 << 20;

#[derive(NetworkBehaviour)]
pub(crate) struct Discovery {
    punch: Punch,
    pub(super) kad: kad::Behaviour<kad::store::MemoryStore>,
    mdns: Toggle<mdns::tokio::Behaviour>,
    router: Router,
}

pub(crate) fn discovery(me: PeerId, hub: &Hub) -> Discovery {
    // With no entries of its own making, the DHT is silent until `--internet` gives it some.
    let mut config = kad::Config::new(kad::PROTOCOL_NAME);
    config.set_kbucket_inserts(kad::BucketInserts::Manual).set_periodic_bootstrap_interval(None);
    config.set_max_packet_size(MAX_DHT_MESSAGE);
    let mut kad = kad::Behaviour::with_config(me, kad::store::MemoryStore::new(me), config);
    kad.set_mode(Some(kad::Mode::Client));
    let punch = Punch::new(me, hub.permits.clone(), hub.watch());
    Discovery { punch, kad, mdns: None.into(), router: Router::default() }
}

/// Keeps running just the discovery that some open table needs.
pub(crate) fn discover(owner: &mut Owner, needs: &[Needs]) {
    let wanted = needs.iter().find_map(|needs| needs.internet.clone());
    let may_multicast = !owner.hub.view().is_confined();
    set_mdns(owner, may_multicast && needs.iter().any(|needs| needs.lan));
    if wanted.is_none() {
        owner.hub.change_view(|view| view.promised_relays.clear());
    }
    let running = owner.services.search.take();
    let start = |bootstrap| spawn(search(owner.hub.clone(), bootstrap));
    owner.services.search = wanted.map(|wanted| running.unwrap_or_else(|| start(wanted.bootstrap)));
}

fn set_mdns(owner: &mut Owner, on: bool) {
    if on != owner.swarm.behaviour().discovery.mdns.is_enabled() {
        let config = mdns::Config {
            ttl: Duration::from_secs(60),
            query_interval: Duration::from_secs(20),
            enable_ipv6: false,
        };
        let started = on.then(|| mdns::tokio::Behaviour::new(config, *owner.swarm.local_peer_id()));
        let mdns = started.and_then(|mdns| {
            mdns.inspect_err(|error| tracing::warn!(%error, "mDNS cannot start")).ok()
        });
        owner.swarm.behaviour_mut().discovery.mdns = mdns.map(|mdns| caught_up(owner, mdns)).into();
        owner.hub.change_view(|view| view.neighbours.clear());
    }
}

/// Keeps the router's forwarding in line with the listeners and the default route.
pub(crate) fn follow_network(owner: &mut Owner) {
    let mut wanted = Vec::new();
    if owner.services.search.is_some() {
        let view = owner.hub.view();
        for &(listener, socket) in &owner.services.listeners {
            let own = view.listening.iter().filter(|(bound, address)| {
                *bound == socket && socket.ip.is_ipv4() && view.is_on_default_route(address)
            });
            wanted.extend(own.map(|(_, address)| (listener, address.clone())));
        }
    }
    if owner.swarm.behaviour_mut().discovery.router.forward(wanted) {
        owner.hub.change_view(|view| (view.mapped, view.router_trouble) = (Vec::new(), None));
    }
}

/// Tells a behaviour that starts late where this node listens.
fn caught_up<B: NetworkBehaviour>(owner: &Owner, mut behaviour: B) -> B {
    for &(listener_id, socket) in &owner.services.listeners {
        for (_, addr) in owner.hub.view().listening.iter().filter(|(bound, _)| *bound == socket) {
            behaviour.on_swarm_event(FromSwarm::NewListenAddr(NewListenAddr { listener_id, addr }));
        }
    }
    behaviour
}

pub(crate) fn note_discovery(view: &mut View, event: DiscoveryEvent) {
    match event {
        DiscoveryEvent::Mdns(mdns::Event::Discovered(heard)) => {
            let usable = heard.iter().filter_map(|(_, address)| address::split_peer(address));
            let usable = usable.filter(|(_, address)| {
                Socket::of(address).is_some() && Scope::of(address) > Scope::Machine
            });
            view.neighbours =
                address::distinct(usable.chain(view.neighbours.drain(..)), MAX_NEIGHBOURS);
        }
        DiscoveryEvent::Mdns(mdns::Event::Expired(gone)) => {
            let gone: Vec<_> =
                gone.iter().filter_map(|(_, address)| address::split_peer(address)).collect();
            view.neighbours.retain(|neighbour| !gone.contains(neighbour));
        }
        DiscoveryEvent::Router(upnp::Event::NewExternalAddr { external_addr, .. }) => {
            view.mapped.push(external_addr)
        }
        DiscoveryEvent::Router(upnp::Event::ExpiredExternalAddr { external_addr, .. }) => {
            view.mapped.retain(|mapped| *mapped != external_addr)
        }
        DiscoveryEvent::Router(upnp::Event::GatewayNotFound) => {
            view.router_trouble = Some("no router answered UPnP")
        }
        DiscoveryEvent::Router(upnp::Event::NonRoutableGateway) => {
            view.router_trouble = Some("the router is itself behind a NAT")
        }
        DiscoveryEvent::Punch(event) => tracing::debug!(?event, "hole punching"),
        DiscoveryEvent::Kad(_) => {}
    }
}
