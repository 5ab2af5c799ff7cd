//! Where one table can be reached: what it asks of the swarm, and the addresses that come of it.

use std::{cmp::Reverse, time::Duration};

use facedown_core::error::{Error, Result};
use facedown_core::link::address::{self, MAX_ADDRESSES, Scope, Socket};
use facedown_core::link::{Address, Role, Route};
use facedown_core::remedy::{LEAVE_THIS_MACHINE, NAME_A_RELAY, USE_THE_INTERNET};
use libp2p::{Multiaddr, PeerId, multiaddr::Protocol};
use tokio::time::{sleep, timeout};

use super::swarm::relays::{FOUND_RELAYS, Search};
use super::swarm::{Hub, Needs, View, listen};
use crate::contact::Contact;

/// The longest that an invite waits for relays and the router.
const PATIENCE: Duration = Duration::from_secs(20);
/// How long it then waits for more, once one way in is known.
const STRAGGLERS: Duration = Duration::from_secs(2);

/// What a route asks of the swarm. Nobody dials a spectator, so it listens only if told to.
pub(super) fn needs(route: &Route, listen: &[Address]) -> Result<Needs> {
    for named in route.relays.iter().chain(&route.bootstrap) {
        Address::parse_relay(&named.to_string())
            .map_err(|problem| Error::new(format!("{named}: {problem}")))?;
    }
    if route.role == Role::Spectator {
        return Ok(Needs {
            listen: if listen.is_empty() { Vec::new() } else { listen::wishes(listen, &[], 0)? },
            ..Needs::default()
        });
    }
    let search = || Search {
        bootstrap: Contact::among(&route.bootstrap),
        earlier: Contact::among(&route.found_relays),
    };
    Ok(Needs {
        listen: listen::wishes(listen, &route.listen, 0)?,
        relays: Contact::among(&route.relays),
        lan: route.lan,
        internet: route.internet.then(search),
    })
}

/// Waits until a table's addresses are as good as they will soon get.
pub(super) async fn settle(hub: Hub, sockets: Vec<Socket>, route: Route) {
    let until = |done: fn(&View, &[Socket], &Route) -> bool| {
        let (sockets, route) = (&sockets, &route);
        hub.until(move |view| done(view, sockets, route).then_some(()))
    };
    let listening = until(|view, sockets, _| {
        sockets.iter().all(|socket| view.listening.iter().any(|(bound, _)| bound == socket))
    });
    let _ = timeout(Duration::from_millis(500), listening).await;
    if sockets.iter().any(|socket| socket.ip.is_unspecified()) {
        // Interfaces are reported one by one.
        sleep(Duration::from_millis(100)).await;
    }
    let is_complete = |view: &View, _: &[Socket], route: &Route| {
        let is_searching = route.internet && !(view.is_confined() && route.bootstrap.is_empty());
        Contact::among(&route.relays).iter().all(|relay| view.relays.contains_key(&relay.peer))
            && (!is_searching || view.found_relays.len() >= FOUND_RELAYS)
    };
    let is_reachable = async {
        until(|view, _, route| {
            !circuits(view, route).is_empty() || (route.internet && !view.mapped.is_empty())
        })
        .await;
        sleep(STRAGGLERS).await;
    };
    tokio::select! {
        () = until(is_complete) => {}
        () = is_reachable => {}
        () = sleep(PATIENCE) => {}
    }
}

/// Where the table can be dialled now, furthest-reaching first.
pub(super) fn addresses(view: &View, sockets: &[Socket], route: &Route) -> Vec<Multiaddr> {
    let own = view
        .listening
        .iter()
        .filter(|(socket, address)| sockets.contains(socket) && address::is_dialable(address));
    // The loopback side of a wildcard is worth naming only on a machine with no network.
    let is_networked = own.clone().any(|(_, address)| Scope::of(address) > Scope::Machine);
    let own = own.filter(|(socket, address)| {
        !(is_networked && socket.ip.is_unspecified() && Scope::of(address) == Scope::Machine)
    });
    let mut own: Vec<_> = own.map(|(_, address)| address.clone()).collect();
    own.sort_by_key(|address| (Reverse(Scope::of(address)), address.to_vec()));

    let announced =
        route.announce.iter().map(|announced| announced.0.clone()).filter(address::is_dialable);
    let mapped = view.mapped.iter().filter(|_| route.internet).cloned();
    // Half the room at most goes to relays, so that a direct path is always offered.
    let relayed = circuits(view, route).into_iter().take(MAX_ADDRESSES / 2);
    address::distinct(announced.chain(mapped).chain(relayed).chain(own), MAX_ADDRESSES)
}

fn circuits(view: &View, route: &Route) -> Vec<Multiaddr> {
    let named = Contact::among(&route.relays);
    let named =
        view.relays.iter().filter(|(peer, _)| named.iter().any(|relay| relay.peer == **peer));
    let found = view.found_relays.iter().filter(|_| route.internet);
    held(named.chain(found)).map(|(relay, address)| address::circuit(relay, address)).collect()
}

/// The public relays that hold a place for this node, as a route stores them.
pub(super) fn found_relays(view: &View) -> Vec<Address> {
    held(view.found_relays.iter())
        .map(|(relay, address)| Address(address.clone().with(Protocol::P2p(relay))))
        .collect()
}

fn held<'a>(
    reservations: impl Iterator<Item = (&'a PeerId, &'a Result<Vec<Multiaddr>, String>)>,
) -> impl Iterator<Item = (PeerId, &'a Multiaddr)> {
    reservations.flat_map(|(relay, reservation)| {
        reservation.iter().flatten().map(|address| (*relay, address))
    })
}

/// Says so if these addresses cannot be reached from just anywhere, with why and what to do.
pub(super) fn warning(view: &View, addresses: &[Multiaddr], route: &Route) -> Option<String> {
    let is_public = |address: &&Multiaddr| Scope::of(address) == Scope::Public;
    if addresses.iter().filter(is_public).any(|address| !address::is_ipv6(address)) {
        return None;
    }
    let mut warning = match addresses.iter().map(Scope::of).max() {
        Some(Scope::Public) => "Beyond your local network this invite works only over IPv6, and only if your router lets it in.",
        Some(Scope::Local) => "This invite works only on your local network.",
        Some(Scope::Machine) | None => "This invite works only on this machine.",
    }
    .to_owned();
    for relay in Contact::among(&route.relays) {
        match view.relays.get(&relay.peer) {
            Some(Ok(_)) => {}
            Some(Err(cause)) => {
                warning += &format!(" The relay at {relay} cannot be used: {cause}.")
            }
            None => warning += &format!(" The relay at {relay} has not answered."),
        }
    }
    warning += &match (view.is_confined(), route.internet) {
        (true, _) => format!(" {LEAVE_THIS_MACHINE}"),
        (false, false) => format!(" {USE_THE_INTERNET}"),
        (false, true) => {
            format!(" The router forwarded no port and no public relay was found: {NAME_A_RELAY}")
        }
    };
    Some(warning)
}
