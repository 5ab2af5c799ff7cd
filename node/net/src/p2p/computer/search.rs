//! Finds relays on the public libp2p network.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use facedown_core::link::address::{self, Scope};
use facedown_core::timing::Backoff;
use futures::{StreamExt, stream::FuturesUnordered};
use libp2p::{Multiaddr, PeerId, multiaddr::Protocol};
use tokio::time::{Instant, sleep, sleep_until};

use crate::contact::Contact;
use crate::p2p::swarm::relays::{FOUND_RELAYS, Origin, Retries, hold, reach};
use crate::p2p::swarm::{Hub, View};

/// The entry points of the public libp2p network, as Kubo has them. The last needs no name server.
const ENTRY_POINTS: [&str; 7] = [
    "/dnsaddr/bootstrap.libp2p.io/p2p/QmNnooDu7bfjPFoTZYxMNLWUQJyrVwtbZg5gBMjTezGAJN",
    "/dnsaddr/bootstrap.libp2p.io/p2p/QmQCU2EcMqAqQPR2i9bChDtGNJchTbq5TbXJJ16u19uLTa",
    "/dnsaddr/bootstrap.libp2p.io/p2p/QmbLHAnMoJPWSCR5Zhtx6BHJX9KiKNN6tpvbUcqanj75Nb",
    "/dnsaddr/bootstrap.libp2p.io/p2p/QmcZf59bWwK5XFi76CZX8cbJ4BhTzzA3gU1ZjYZcYW3dwt",
    "/dnsaddr/va1.bootstrap.libp2p.io/p2p/12D3KooWKnDdG3iXw9eTFijk3EWSunZcFi54Zka4wmtqtt6rPxc8",
    "/ip4/104.131.131.82/udp/4001/quic-v1/p2p/QmaCpDMGvV2BGHeYERUEnRQAwe3N8SzbUtfsmvsqQLuvuJ",
    "/ip4/104.131.131.82/tcp/4001/p2p/QmaCpDMGvV2BGHeYERUEnRQAwe3N8SzbUtfsmvsqQLuvuJ",
];

/// A relay that is being asked for a place, or holds one.
struct Request {
    suits_browsers: bool,
    /// Until it first fails, a relay is counted on as if it held a place.
    has_failed: bool,
    retries: Retries,
}

/// What the search still looks for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lack {
    AnyRelay,
    OneForBrowsers,
    Nothing,
}

fn lack(view: &View, requests: &HashMap<PeerId, Request>) -> Lack {
    let mut counted = requests
        .iter()
        .filter(|(peer, request)| !request.has_failed || view.found_relays.contains_key(peer));
    if counted.clone().count() < FOUND_RELAYS {
        Lack::AnyRelay
    } else if counted.any(|(_, request)| request.suits_browsers) {
        Lack::Nothing
    } else {
        Lack::OneForBrowsers
    }
}

/// Walks the DHT until it holds a place on [`FOUND_RELAYS`] relays, and again whenever it has fewer.
/// If a browser can dial none of them, it takes one more that it can, should the walk meet one.
/// A relay that has once given a place is asked again whenever that is lost, since invites name it.
pub(super) async fn search(hub: Hub, bootstrap: Vec<Contact>) {
    // On a network of one's own, relays need not have public addresses.
    let least_scope =
        bootstrap.iter().map(|entry| Scope::of(&entry.addresses[0])).min().unwrap_or(Scope::Public);
    let entries = if bootstrap.is_empty() && !hub.view().is_confined() {
        Contact::among(&ENTRY_POINTS.map(|entry| entry.parse().expect("a valid address")))
    } else {
        bootstrap
    };
    let mut attempts = FuturesUnordered::new();
    let mut requests = HashMap::new();
    let mut tried = HashSet::new();
    let mut between_walks = Backoff::new(Duration::from_secs(5), Duration::from_secs(30));
    let mut next_walk = Instant::now();
    loop {
        let candidate = hub.until(|view| {
            let is_new = |relay: &Contact| !requests.contains_key(&relay.peer);
            let promised = view.promised_relays.iter().find(|relay| is_new(relay)).cloned();
            let lack = lack(view, &requests);
            let wanted = connected_relays(view, least_scope).filter(|relay| match lack {
                _ if !is_new(relay) || tried.contains(&relay.peer) => false,
                Lack::AnyRelay => true,
                Lack::OneForBrowsers => relay.suits_browsers(),
                Lack::Nothing => false,
            });
            promised.or_else(|| wanted.min_by_key(|relay| !relay.suits_browsers()))
        });
        let is_short = lack(&hub.view(), &requests) == Lack::AnyRelay;
        tokio::select! {
            biased;
            relay = candidate => {
                tried.insert(relay.peer);
                let (suits_browsers, retries) = (relay.suits_browsers(), Retries::new());
                requests.insert(relay.peer, Request { suits_browsers, has_failed: false, retries });
                attempts.push(attempt(&hub, relay, Duration::ZERO));
            }
            Some((peer, lasted)) = attempts.next() => {
                let promised = hub.view().promised(peer).cloned();
                if let Some((relay, mut request)) = promised.zip(requests.remove(&peer)) {
                    attempts.push(attempt(&hub, relay, request.retries.pause_after(lasted)));
                    requests.insert(peer, Request { has_failed: true, ..request });
                }
            }
            () = sleep_until(next_walk), if is_short => {
                tried.clear();
                walk(&hub, entries.clone());
                next_walk = Instant::now() + between_walks.pause();
            }
        }
    }
}

/// Holds a place after a pause, and gives how long that lasted.
async fn attempt(hub: &Hub, relay: Contact, pause: Duration) -> (PeerId, Duration) {
    sleep(pause).await;
    let start = Instant::now();
    // A relay has one place for each key, and another table may have named this one.
    if !hub.view().relays.contains_key(&relay.peer) {
        let Err(cause) = hold(hub, &relay, Origin::Found).await;
        tracing::debug!(%relay, cause, "no place on a public relay");
        hub.change_view(|view| view.relay_trouble = Some(cause));
    }
    sleep(Duration::from_millis(200)).await;
    (relay.peer, start.elapsed())
}

/// Looks up a random key, which connects this node to a few dozen others.
fn walk(hub: &Hub, entries: Vec<Contact>) {
    let entering = hub.clone();
    tokio::spawn(async move {
        let mut entered: FuturesUnordered<_> = entries
            .iter()
            .map(|entry| async { (entry.clone(), reach(&entering, entry).await.map(drop)) })
            .collect();
        while let Some((entry, outcome)) = entered.next().await {
            let (Contact { peer, addresses }, has_failed) = (entry.clone(), outcome.is_err());
            entering.change_view(|view| drop(view.entry_points.insert(peer, (entry, outcome))));
            if has_failed {
                continue;
            }
            entering.tell(move |owner| {
                let kad = &mut owner.swarm.behaviour_mut().discovery.kad;
                for address in addresses {
                    kad.add_address(&peer, address);
                }
                if kad.iter_queries().count() < 2 {
                    kad.get_closest_peers(PeerId::random());
                }
            });
        }
    });
}

/// The connected peers that offer to relay and were not named with `--relay`.
fn connected_relays(view: &View, least_scope: Scope) -> impl Iterator<Item = Contact> {
    let relays = view.connections.iter().filter(|connection| connection.is_relay == Some(true));
    relays.filter(|connection| !view.relays.contains_key(&connection.peer)).filter_map(
        move |connection| {
            let address: Multiaddr =
                connection.remote.iter().filter(|part| !matches!(part, Protocol::P2p(_))).collect();
            let is_in_reach = |address: &Multiaddr| Scope::of(address) >= least_scope;
            let for_browsers =
                connection.browser_addresses.iter().filter(|each| is_in_reach(each)).cloned();
            (address::is_dialable(&address) && is_in_reach(&address))
                .then(|| Contact::new(connection.peer, [address].into_iter().chain(for_browsers)))
        },
    )
}
