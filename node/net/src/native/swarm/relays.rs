//! Reaching relays, holding a place on them, and finding some on the public libp2p network.

use std::{
    collections::{BTreeMap, HashSet},
    time::Duration,
};

use facedown_core::link::address::{self, Scope};
use facedown_core::timing::Backoff;
use futures::{StreamExt, stream::FuturesUnordered};
use libp2p::{
    Multiaddr, PeerId, core::transport::ListenerId, multiaddr::Protocol, swarm::ConnectionId,
};
use tokio::{
    sync::mpsc,
    time::{Instant, sleep, timeout},
};

use super::view::Reservation;
use super::{Dial, Hub, View};
use crate::contact::Contact;
use crate::link::HANDSHAKE;
use crate::native::system::random_seed;

/// How many public relays to hold a place on.
pub(crate) const FOUND_RELAYS: usize = 2;
/// The head start that each of a relay's addresses has over the next.
const HEAD_START: Duration = Duration::from_secs(1);

/// The entry points of the public libp2p network.
const ENTRY_POINTS: [&str; 5] = [
    "/dnsaddr/bootstrap.libp2p.io/p2p/QmNnooDu7bfjPFoTZYxMNLWUQJyrVwtbZg5gBMjTezGAJN",
    "/dnsaddr/bootstrap.libp2p.io/p2p/QmQCU2EcMqAqQPR2i9bChDtGNJchTbq5TbXJJ16u19uLTa",
    "/dnsaddr/bootstrap.libp2p.io/p2p/QmbLHAnMoJPWSCR5Zhtx6BHJX9KiKNN6tpvbUcqanj75Nb",
    "/dnsaddr/bootstrap.libp2p.io/p2p/QmcZf59bWwK5XFi76CZX8cbJ4BhTzzA3gU1ZjYZcYW3dwt",
    "/ip4/104.131.131.82/tcp/4001/p2p/QmaCpDMGvV2BGHeYERUEnRQAwe3N8SzbUtfsmvsqQLuvuJ",
];

/// Where a search for public relays starts.
#[derive(Clone, Debug)]
pub(crate) struct Search {
    /// If empty, the default entry points.
    pub bootstrap: Vec<Contact>,
    /// Relays from the last run, which the opponent knows, so they are tried first.
    pub earlier: Vec<Contact>,
}

/// Connects to a relay and waits until it has said where it sees this node, which punching needs.
pub(crate) async fn reach(hub: &Hub, relay: &Contact) -> Result<ConnectionId, String> {
    let existing = hub.view().connections_to(relay.peer).next().map(|connection| connection.id);
    let id = match existing {
        Some(id) => id,
        None => dial_in_turn(hub, relay).await?,
    };
    let identified = hub.until(|view| match view.connection(id) {
        Some(connection) => {
            (connection.is_relay.is_some() || connection.incoming).then_some(Ok(id))
        }
        None => Some(Err("it closed the connection".to_owned())),
    });
    timeout(HANDSHAKE, identified).await.unwrap_or_else(|_| {
        hub.close(id);
        Err("it did not say what it is".into())
    })
}

async fn dial_in_turn(hub: &Hub, relay: &Contact) -> Result<ConnectionId, String> {
    let mut waiting = relay.addresses.iter();
    let mut dials = FuturesUnordered::new();
    let mut failure = String::new();
    loop {
        dials.extend(
            waiting.next().map(|address| hub.dial(relay.peer, address.clone(), Dial::Relay)),
        );
        match timeout(HEAD_START, dials.next()).await {
            Ok(Some(Ok(id))) => return Ok(id),
            Ok(Some(Err(cause))) => failure = cause,
            Ok(None) => return Err(failure),
            Err(_) => {}
        }
    }
}

/// The part of the view in which a reservation is shown.
type Shelf = fn(&mut View) -> &mut BTreeMap<PeerId, Reservation>;

/// A request for a place on a relay, which is given up when this is dropped.
struct Place<'a> {
    hub: &'a Hub,
    relay: PeerId,
    shelf: Shelf,
    listener: ListenerId,
    granted: bool,
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        let Place { relay, listener, granted, .. } = *self;
        self.hub.view.send_modify(|view| drop((self.shelf)(view).remove(&relay)));
        self.hub.tell(move |owner| {
            if owner.reservations.remove(&listener).is_none() {
                return;
            }
            // libp2p's relay client panics if a place is granted after its listener was removed.
            _ = if granted {
                owner.swarm.remove_listener(listener)
            } else {
                owner.swarm.disconnect_peer_id(relay).is_ok()
            };
        });
    }
}

/// Holds a place on a relay for as long as it lasts, and returns why it ended or never began.
async fn hold(
    hub: &Hub,
    relay: &Contact,
    shelf: Shelf,
) -> Result<std::convert::Infallible, String> {
    reach(hub, relay).await?;
    let (sender, mut news) = mpsc::unbounded_channel();
    let circuit = address::circuit(relay.peer, &relay.addresses[0]);
    let listener = hub.ask(move |owner| {
        let listener = owner.swarm.listen_on(circuit).ok()?;
        owner.reservations.insert(listener, sender);
        Some(listener)
    });
    let listener = listener.await.flatten().ok_or("it cannot be asked for a place")?;
    let mut place = Place { hub, relay: relay.peer, shelf, listener, granted: false };
    let mut addresses = relay.addresses.clone();
    loop {
        let patience = if place.granted { Duration::MAX } else { HANDSHAKE };
        let mut granted: Multiaddr =
            timeout(patience, news.recv()).await.ok().flatten().ok_or("no answer")??;
        place.granted = true;
        // The relay's other addresses may suit an opponent who lacks UDP or IPv6.
        granted.pop();
        let other = address::split_circuit(&granted).map(|(_, other)| other);
        let other = other.filter(|other| Scope::of(other) >= Scope::of(&relay.addresses[0]));
        addresses = address::distinct(addresses.into_iter().chain(other), Contact::MAX_ADDRESSES);
        hub.view.send_modify(|view| drop(shelf(view).insert(relay.peer, Ok(addresses.clone()))));
    }
}

/// Holds a place on a named relay, and asks again whenever it is lost.
pub(crate) async fn keep(hub: Hub, relay: Contact) {
    let fresh =
        || Backoff::uneven(Duration::from_millis(375), Duration::from_secs(10), random_seed());
    let mut backoff = fresh();
    loop {
        let start = Instant::now();
        let Err(cause) = hold(&hub, &relay, |view| &mut view.relays).await;
        hub.view.send_modify(|view| drop(view.relays.insert(relay.peer, Err(cause))));
        if start.elapsed() > 3 * HANDSHAKE {
            backoff = fresh();
        }
        sleep(backoff.pause()).await;
    }
}

/// Walks the DHT until it holds a place on [`FOUND_RELAYS`] relays, and again whenever one is lost.
pub(crate) async fn search(hub: Hub, Search { bootstrap, mut earlier }: Search) {
    // On a network of one's own, relays need not have public addresses.
    let least_scope =
        bootstrap.iter().map(|entry| Scope::of(&entry.addresses[0])).min().unwrap_or(Scope::Public);
    let entries = if bootstrap.is_empty() && !hub.view().is_confined() {
        Contact::among(&ENTRY_POINTS.map(|entry| entry.parse().expect("a valid address")))
    } else {
        bootstrap
    };
    let mut held = FuturesUnordered::new();
    let mut holding = HashSet::new();
    let mut tried = HashSet::new();
    let mut between_walks = Backoff::new(Duration::from_secs(5), Duration::from_secs(30));
    let mut next_walk = Instant::now();
    loop {
        let is_short = holding.len() < FOUND_RELAYS;
        let is_new = |peer: &PeerId| !tried.contains(peer) && !holding.contains(peer);
        let candidate = async {
            match earlier.pop() {
                Some(relay) => relay,
                None => {
                    hub.until(|view| {
                        connected_relays(view, least_scope).find(|relay| is_new(&relay.peer))
                    })
                    .await
                }
            }
        };
        tokio::select! {
            relay = candidate, if is_short => {
                tried.insert(relay.peer);
                holding.insert(relay.peer);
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
                let kad = &mut owner.swarm.behaviour_mut().kad;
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
            (address::is_dialable(&address) && Scope::of(&address) >= least_scope)
                .then(|| Contact { peer: connection.peer, addresses: vec![address] })
        },
    )
}
