//! Reaching relays, and holding a place on them.

use std::{collections::BTreeMap, time::Duration};

use facedown_core::link::address::{self, Scope};
use facedown_core::timing::Backoff;
use libp2p::{Multiaddr, PeerId, core::transport::ListenerId, swarm::ConnectionId};
use tokio::sync::mpsc;

use super::view::Reservation;
use super::{Dial, Hub, View};
use crate::contact::Contact;
use crate::link::HANDSHAKE;
use crate::p2p::race::first_to_succeed;
use crate::system::time::{Instant, sleep, timeout};
use crate::system::{IS_BROWSER, random_seed, spawn};

/// How many public relays to hold a place on.
pub(crate) const FOUND_RELAYS: usize = 2;
/// The head start that each of a relay's addresses has over the next.
const HEAD_START: Duration = Duration::from_secs(1);
/// The longest that a dial waits for this machine's interfaces to be reported.
const INTERFACES: Duration = Duration::from_secs(2);
/// A place that lasted this long was no refusal, so it is asked for again at once.
const LASTING: Duration = Duration::from_secs(30);

/// Where a search for public relays starts.
#[derive(Clone, Debug)]
pub(crate) struct Search {
    /// If empty, the default entry points.
    pub bootstrap: Vec<Contact>,
    /// Relays from the last run, which an invite or the opponent may name.
    pub earlier: Vec<Contact>,
}

/// Connects to a relay and waits until it has said where it sees this node, which punching needs.
pub(crate) async fn reach(hub: &Hub, relay: &Contact) -> Result<ConnectionId, String> {
    let existing = hub.view().connections_to(relay.peer).next().map(|connection| connection.id);
    let id = match existing {
        Some(id) => id,
        None => dial_in_turn(hub, relay).await?,
    };
    if IS_BROWSER {
        return Ok(id);
    }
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
    // Until then TCP would leave from a new port, and the relay would see one that cannot be punched.
    let _ =
        timeout(INTERFACES, hub.until(|view| view.listens_on_default_route().then_some(()))).await;
    let dialable = relay.addresses.iter().filter(|each| address::suits(each, IS_BROWSER));
    let dials = dialable.map(|address| hub.dial(relay.peer, address.clone(), Dial::Relay));
    let only = if IS_BROWSER { "the program" } else { "a browser" };
    first_to_succeed(dials.collect(), HEAD_START).await.map_err(|mut failures| {
        failures.pop().unwrap_or_else(|| format!("only {only} can dial it"))
    })
}

/// Has a relay say where it sees this node over IPv4, unless one has. A machine knows its own IPv6
/// address but not its NAT's, and an opponent may have IPv4 alone.
async fn be_seen_over_ipv4(hub: Hub, mut relay: Contact) {
    relay.addresses.retain(|address| !address::is_ipv6(address));
    if !IS_BROWSER && !hub.view().seen_by_relays().any(|seen| seen.ip.is_ipv4()) {
        let _ = dial_in_turn(&hub, &relay).await;
    }
}

/// How this node came by a relay.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Named,
    Found,
}

impl Origin {
    fn shelf(self, view: &mut View) -> &mut BTreeMap<PeerId, Reservation> {
        match self {
            Origin::Named => &mut view.relays,
            Origin::Found => &mut view.found_relays,
        }
    }
}

/// A request for a place on a relay, which is given up when this is dropped.
struct Place<'a> {
    hub: &'a Hub,
    relay: PeerId,
    origin: Origin,
    listener: ListenerId,
    granted: bool,
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        let Place { relay, listener, granted, .. } = *self;
        self.hub.view.send_modify(|view| drop(self.origin.shelf(view).remove(&relay)));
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
pub(crate) async fn hold(
    hub: &Hub,
    relay: &Contact,
    origin: Origin,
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
    let mut place = Place { hub, relay: relay.peer, origin, listener, granted: false };
    let mut known = relay.clone();
    let mut looking = None;
    loop {
        let heard = match place.granted {
            true => news.recv().await,
            false => timeout(HANDSHAKE, news.recv()).await.ok().flatten(),
        };
        let mut granted: Multiaddr = heard.ok_or("no answer")??;
        place.granted = true;
        // The relay's other addresses may suit an opponent who lacks UDP or IPv6, or is in a browser.
        granted.pop();
        let other = address::split_circuit(&granted).map(|(_, other)| other);
        let other = other.filter(|other| Scope::of(other) >= Scope::of(&relay.addresses[0]));
        // An address for browsers names a certificate, so the newest must take an earlier one's place.
        let (newest, other): (Vec<_>, Vec<_>) =
            other.into_iter().partition(|other| address::suits(other, true));
        known = Contact::new(relay.peer, [newest, known.addresses, other].concat());
        looking.replace(spawn(be_seen_over_ipv4(hub.clone(), known.clone())));
        hub.change_view(|view| {
            origin.shelf(view).insert(relay.peer, Ok(known.addresses.clone()));
            if origin == Origin::Found {
                view.promise(known.clone());
            }
        });
    }
}

/// The pauses between requests for a place on one relay.
pub(crate) struct Retries(Backoff);

impl Retries {
    pub(crate) fn new() -> Retries {
        Retries(Backoff::uneven(Duration::from_millis(375), Duration::from_secs(10), random_seed()))
    }

    /// The pause after a request, and any place that came of it, lasted this long.
    pub(crate) fn pause_after(&mut self, lasted: Duration) -> Duration {
        if lasted > LASTING {
            *self = Retries::new();
        }
        self.0.pause()
    }
}

/// Holds a place on a named relay, and asks again whenever it is lost.
pub(crate) async fn keep(hub: Hub, relay: Contact) {
    let mut retries = Retries::new();
    loop {
        let start = Instant::now();
        let Err(cause) = hold(&hub, &relay, Origin::Named).await;
        hub.view.send_modify(|view| drop(view.relays.insert(relay.peer, Err(cause))));
        sleep(retries.pause_after(start.elapsed())).await;
    }
}
