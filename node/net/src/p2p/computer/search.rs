//! Finds relays on the public libp2p network.

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use facedown_core::link::address::{self, Scope};
use facedown_core::timing::Backoff;
use futures::{StreamExt, stream::FuturesUnordered};
use libp2p::{Multiaddr, PeerId, multiaddr::Protocol};
use tokio::time::{Instant, sleep};

use crate::contact::Contact;
use crate::p2p::swarm::relays::{FOUND_RELAYS, Search, hold, reach};
use crate::p2p::swarm::{Hub, View};

/// The entry points of the public libp2p network.
const ENTRY_POINTS: [&str; 5] = [
    "/dnsaddr/bootstrap.libp2p.io/p2p/QmNnooDu7bfjPFoTZYxMNLWUQJyrVwtbZg5gBMjTezGAJN",
    "/dnsaddr/bootstrap.libp2p.io/p2p/QmQCU2EcMqAqQPR2i9bChDtGNJchTbq5TbXJJ16u19uLTa",
    "/dnsaddr/bootstrap.libp2p.io/p2p/QmbLHAnMoJPWSCR5Zhtx6BHJX9KiKNN6tpvbUcqanj75Nb",
    "/dnsaddr/bootstrap.libp2p.io/p2p/QmcZf59bWwK5XFi76CZX8cbJ4BhTzzA3gU1ZjYZcYW3dwt",
    "/ip4/104.131.131.82/tcp/4001/p2p/QmaCpDMGvV2BGHeYERUEnRQAwe3N8SzbUtfsmvsqQLuvuJ",
];

/// Walks the DHT until it holds a place on [`FOUND_RELAYS`] relays, and again whenever one is lost.
/// If a browser can dial none of them, it takes one more that it can, should the walk meet one.
pub(super) async fn search(hub: Hub, Search { bootstrap, mut earlier }: Search) {
    // On a network of one's own, relays need not have public addresses.
    let least_scope =
        bootstrap.iter().map(|entry| Scope::of(&entry.addresses[0])).min().unwrap_or(Scope::Public);
    let entries = if bootstrap.is_empty() && !hub.view().is_confined() {
        Contact::among(&ENTRY_POINTS.map(|entry| entry.parse().expect("a valid address")))
    } else {
        bootstrap
    };
    let mut held = FuturesUnordered::new();
    let mut holding = HashMap::new();
    let mut tried = HashSet::new();
    let mut between_walks = Backoff::new(Duration::from_secs(5), Duration::from_secs(30));
    let mut next_walk = Instant::now();
    loop {
        let is_short = holding.len() < FOUND_RELAYS;
        let lacks_browsers = !holding.values().any(|suits_browsers| *suits_browsers);
        let is_wanted = |relay: &Contact| {
            let is_new = !tried.contains(&relay.peer) && !holding.contains_key(&relay.peer);
            is_new && (is_short || relay.suits_browsers())
        };
        let candidate = async {
            match earlier.pop() {
                Some(relay) => relay,
                None => {
                    hub.until(|view| {
                        let wanted = connected_relays(view, least_scope).filter(is_wanted);
                        wanted.min_by_key(|relay| !relay.suits_browsers())
                    })
                    .await
                }
            }
        };
        tokio::select! {
            relay = candidate, if is_short || lacks_browsers => {
                tried.insert(relay.peer);
                holding.insert(relay.peer, relay.suits_browsers());
                let hub = &hub;
                held.push(async move {
                    let Err(cause) = hold(hub, &relay, |view| &mut view.found_relays).await;
                    tracing::debug!(%relay, cause, "no place on a public relay");
                    sleep(Duration::from_millis(200)).await;
                    relay.peer
                });
            }
            Some(lost) = held.next() => drop(holding.remove(&lost)),
            () = tokio::time::sleep_until(next_walk), if is_short => {
                tried.clear();
                walk(&hub, entries.clone());
                next_walk = Instant::now() + between_walks.pause();
            }
        }
    }
}

/// Looks up a random key, which connects this node to a few dozen others.
fn walk(hub: &Hub, entries: Vec<Contact>) {
    let entering = hub.clone();
    tokio::spawn(async move {
        let mut entered: FuturesUnordered<_> = entries
            .iter()
            .map(|entry| async { reach(&entering, entry).await.map(|_| entry.clone()) })
            .collect();
        while let Some(outcome) = entered.next().await {
            let Ok(Contact { peer, addresses }) = outcome else { continue };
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
