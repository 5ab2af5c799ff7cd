//! Where one table can be reached: what it asks of the swarm, and the addresses that come of it.

use std::time::Duration;

use facedown_core::error::{Error, Result};
use facedown_core::link::address::{self, MAX_ADDRESSES, Scope, Socket, Transport};
use facedown_core::link::{Address, Role, Route};
use facedown_core::remedy::{LEAVE_THIS_MACHINE, NAME_A_RELAY, USE_THE_INTERNET};
use libp2p::{Multiaddr, PeerId, multiaddr::Protocol};

use super::swarm::relays::{FOUND_RELAYS, Search};
use super::swarm::{Hub, Needs, View, listen};
use crate::contact::Contact;
use crate::system::IS_BROWSER;
use crate::system::time::{sleep, timeout};

/// The longest that an invite waits for relays and the router.
const PATIENCE: Duration = Duration::from_secs(20);
/// How long it then waits for more, once one relay holds a place.
const STRAGGLERS: Duration = Duration::from_secs(2);
/// Half an invite's room at most goes to relays, so that a direct path is always offered.
const MAX_RELAYED: usize = MAX_ADDRESSES / 2;

const NO_RELAY: &str = "a browser can host only through a relay, and this site names none. \
    Add one that ends in /ws or /webtransport under Settings, or let your friend host";
const NO_WAY_IN: &str = "a browser cannot reach this table, since its host uses no relay that takes \
    browsers. Ask them to host through one, host a match here yourself, or paste the invite into \
    the facedown program";
const NO_WAY_TO_WITNESS: &str = "the witness has no address that can be dialled from here: a browser \
    needs one that ends in /ws, and the program one that does not end in /webtransport";

/// What a route asks of the swarm. Nobody dials a spectator, so it listens only if told to.
pub(crate) fn needs(route: &Route, listen: &[Address]) -> Result<Needs> {
    for named in route.relays.iter().chain(&route.bootstrap) {
        Address::parse_relay(&named.to_string())
            .map_err(|problem| Error::new(format!("{named}: {problem}")))?;
    }
    if route.is_to_witness {
        let can_dial = route.peer_addresses.iter().any(|each| address::suits(&each.0, IS_BROWSER));
        return can_dial.then(Needs::default).ok_or_else(|| Error::new(NO_WAY_TO_WITNESS));
    }
    if IS_BROWSER {
        return browser_needs(route);
    }
    if listen.iter().any(|each| Transport::of(&each.0) == Some(Transport::SecureWebSocket)) {
        return Err(Error::new("only a relay takes a certificate: listen on …/ws behind a proxy"));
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
        is_hall: route.is_tournament && route.role == Role::Host,
    })
}

/// A browser can only dial, so a route with no way for it is refused before anyone waits.
fn browser_needs(route: &Route) -> Result<Needs> {
    let mut relays = Contact::among(&route.relays);
    relays.retain(|relay| route.role != Role::Spectator && relay.suits_browsers());
    let can_dial = route.peer_addresses.iter().any(|each| address::suits(&each.0, true));
    match route.role {
        // Its opponent may yet dial it, or give it a new invite.
        _ if route.seated => {}
        Role::Host if relays.is_empty() => return Err(Error::new(NO_RELAY)),
        Role::Guest | Role::Spectator if !can_dial => return Err(Error::new(NO_WAY_IN)),
        _ => {}
    }
    Ok(Needs { relays, ..Needs::default() })
}

/// Waits until a table's addresses are as good as they will soon get.
pub(crate) async fn settle(hub: Hub, sockets: Vec<Socket>, route: Route) {
    let until = |done: fn(&View, &[Socket], &Route) -> bool| {
        let (sockets, route) = (&sockets, &route);
        hub.until(move |view| done(view, sockets, route).then_some(()))
    };
    let listening = until(|view, sockets, _| {
        sockets.iter().all(|socket| view.listening.iter().any(|(bound, _)| bound == socket))
            && view.listens_on_default_route()
    });
    let _ = timeout(Duration::from_millis(500), listening).await;
    if sockets.iter().any(|socket| socket.ip.is_unspecified()) {
        // Interfaces are reported one by one.
        sleep(Duration::from_millis(100)).await;
    }
    let is_complete = |view: &View, _: &[Socket], route: &Route| {
        let is_searching = route.internet && !(view.is_confined() && route.bootstrap.is_empty());
        let named = Contact::among(&route.relays);
        let mut asked = named.iter().filter(|relay| !IS_BROWSER || relay.suits_browsers());
        asked.all(|relay| view.relays.contains_key(&relay.peer))
            && (!is_searching || view.found_relays.len() >= FOUND_RELAYS)
    };
    let is_reachable = async {
        // A forwarded port is not enough, since this machine's firewall may still shut it.
        until(|view, _, route| !circuits(view, route).is_empty()).await;
        sleep(STRAGGLERS).await;
    };
    tokio::select! {
        () = until(is_complete) => {}
        () = is_reachable => {}
        () = sleep(PATIENCE) => {}
    }
}

/// Where the table can be dialled now, furthest-reaching first.
pub(crate) fn addresses(view: &View, sockets: &[Socket], route: &Route) -> Vec<Multiaddr> {
    let announced =
        route.announce.iter().map(|announced| announced.0.clone()).filter(address::is_dialable);
    let mapped = view.mapped.iter().filter(|_| route.internet).cloned();
    let far = announced.chain(mapped).chain(circuits(view, route));
    let own = view.own_addresses(sockets);
    // Whatever else there is, an opponent in the same house must find this machine.
    let spared = own.iter().filter(|address| view.is_on_default_route(address)).count();
    let far = address::distinct(far, MAX_ADDRESSES - spared.min(MAX_ADDRESSES / 4));
    address::distinct(far.into_iter().chain(own), MAX_ADDRESSES)
}

fn circuits(view: &View, route: &Route) -> Vec<Multiaddr> {
    let named = Contact::among(&route.relays);
    let named =
        view.relays.iter().filter(|(peer, _)| named.iter().any(|relay| relay.peer == **peer));
    let found = view.found_relays.iter().filter(|_| route.internet);
    let mut held: Vec<_> = held(named.chain(found)).collect();
    // Where there is no room for all, one address for browsers of each relay is among the first.
    let for_browsers = held.iter().filter(|(_, address)| address::suits(address, true));
    let mut first: Vec<_> = for_browsers.copied().collect();
    first.dedup_by_key(|(relay, _)| *relay);
    first.truncate(MAX_RELAYED / 2);
    held.retain(|each| !first.contains(each));
    // Then every relay has its best of each transport before any has a second.
    held = address::in_turns(held, |(relay, address)| (*relay, address::is_quic(address)));
    held.truncate(MAX_RELAYED - first.len());
    held.into_iter().chain(first).map(|(relay, address)| address::circuit(relay, address)).collect()
}

/// The public relays that an invite may name, as a route stores them.
pub(crate) fn found_relays(view: &View) -> Vec<Address> {
    let mut relays: Vec<_> = view.promised_relays.iter().collect();
    // A route is written anew whenever it differs.
    relays.sort_by_key(|relay| relay.peer);
    let addresses = relays.into_iter().flat_map(|relay| {
        relay.addresses.iter().map(|at| Address(at.clone().with(Protocol::P2p(relay.peer))))
    });
    addresses.collect()
}

fn held<'a>(
    reservations: impl Iterator<Item = (&'a PeerId, &'a Result<Vec<Multiaddr>, String>)>,
) -> impl Iterator<Item = (PeerId, &'a Multiaddr)> {
    reservations.flat_map(|(relay, reservation)| {
        reservation.iter().flatten().map(|address| (*relay, address))
    })
}

/// Says so if these addresses cannot be reached from just anywhere, with why and what to do.
pub(crate) fn warning(view: &View, addresses: &[Multiaddr], route: &Route) -> Option<String> {
    let is_public = |address: &&Multiaddr| Scope::of(address) == Scope::Public;
    if addresses.iter().filter(is_public).any(|address| !address::is_ipv6(address)) {
        return None;
    }
    let mut warning = match addresses.iter().map(Scope::of).max() {
        None if IS_BROWSER => "Nobody can reach this table yet.",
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
        _ if IS_BROWSER => " Check your connection, or save another relay in Settings.".into(),
        (true, _) => format!(" {LEAVE_THIS_MACHINE}"),
        (false, false) => format!(" {USE_THE_INTERNET}"),
        (false, true) => {
            let why = search_trouble(view).map(|why| format!(" ({why})")).unwrap_or_default();
            format!(
                " The router forwarded no port and no public relay was found{why}: {NAME_A_RELAY}"
            )
        }
    };
    Some(warning)
}

/// Why the search for public relays has come to nothing, if anything failed.
pub(crate) fn search_trouble(view: &View) -> Option<String> {
    if let Some(cause) = &view.relay_trouble {
        return Some(format!("the last one asked: {cause}"));
    }
    let failures = view.entry_points.values().map(|(_, outcome)| outcome.clone().err());
    let causes = address::distinct(failures.collect::<Option<Vec<_>>>()?, 3);
    (!causes.is_empty()).then(|| format!("at each entry point: {}", causes.join(", or ")))
}
