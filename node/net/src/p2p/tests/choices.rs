//! Which addresses go into an invite and a punch, on a machine that has many.

use facedown_core::link::address::{self, Socket};
use libp2p::{Multiaddr, PeerId};

use super::*;
use crate::contact::Contact;
use crate::p2p::swarm::View;

fn sockets_at(ip: &str) -> [Socket; 2] {
    [address::Transport::Quic, address::Transport::Tcp].map(|transport| Socket {
        ip: ip.parse().unwrap(),
        port: 4001,
        transport,
    })
}

fn addresses_at(ips: &[&str]) -> Vec<Multiaddr> {
    ips.iter().flat_map(|ip| sockets_at(ip)).map(Socket::address).collect()
}

/// A machine with eight container bridges, a VPN and four IPv6 addresses, that listens on them all.
fn crowded() -> View {
    let bound = [sockets_at("0.0.0.0"), sockets_at("::")].concat();
    let mut ips = vec!["127.0.0.1".to_owned(), "192.168.1.2".into(), "100.64.0.7".into()];
    ips.extend((1..=8).map(|bridge| format!("10.0.{bridge}.1")));
    ips.extend((1..=4).map(|host| format!("2001:db8:1::{host}")));
    let listening = ips.iter().flat_map(|ip| sockets_at(ip)).map(|at| {
        let is_its =
            |own: &&Socket| own.transport == at.transport && own.ip.is_ipv4() == at.ip.is_ipv4();
        (*bound.iter().find(is_its).unwrap(), at.address())
    });
    let default_ips = ["192.168.1.2", "2001:db8:1::3"].map(|ip| ip.parse().unwrap()).into();
    View { listening: listening.collect(), bound, default_ips, ..View::default() }
}

fn invite_with_relays(mut view: View, relays: u8) -> Vec<Multiaddr> {
    for relay in 1..=relays {
        let addresses = addresses_at(&[&format!("11.0.0.{relay}"), &format!("2001:db8::{relay}")]);
        view.found_relays.insert(PeerId::random(), Ok(addresses));
    }
    let mut route = Route::host(false, random());
    route.internet = true;
    presence::addresses(&view, &view.bound, &route)
}

#[test]
fn an_invite_has_the_default_route_first_and_one_address_of_each_ipv6_network() {
    let invite = invite_with_relays(crowded(), 2);
    let own = addresses_at(&["2001:db8:1::3", "192.168.1.2", "100.64.0.7", "10.0.1.1"]);
    let sorted = |addresses: &[Multiaddr]| {
        let mut pairs = spelt(addresses);
        pairs.chunks_mut(2).for_each(<[_]>::sort);
        pairs
    };
    assert_eq!(sorted(&invite[8..]), sorted(&own));
}

#[test]
fn forwarded_ports_and_many_relays_leave_room_for_the_lan_and_for_each_other() {
    let mapped = addresses_at(&["11.0.1.1", "11.0.1.2", "11.0.1.3"]);
    let invite = invite_with_relays(View { mapped, ..crowded() }, 3);
    assert!(addresses_at(&["192.168.1.2"]).iter().all(|lan| invite.contains(lan)), "{invite:?}");
    let relayed = invite.iter().filter_map(|each| Some(address::split_circuit(each)?.1));
    let mut relayed: Vec<_> = relayed.collect();
    relayed.sort_by_key(|each| (address::ip_of(each), !address::is_quic(each)));
    assert_eq!(relayed, addresses_at(&["11.0.0.1", "11.0.0.2", "11.0.0.3"]));
}

#[test]
fn a_listener_is_not_ready_until_it_has_heard_of_the_default_route() {
    let mut view = crowded();
    assert!(view.listens_on_default_route());
    view.listening.retain(|(_, address)| *address != addresses_at(&["192.168.1.2"])[1]);
    assert!(!view.listens_on_default_route());
}

#[test]
fn a_relay_with_many_ipv6_addresses_keeps_its_ipv4_one() {
    let offered = addresses_at(&["2001:db8::1", "2001:db8::2", "11.0.0.1"]);
    let kept = Contact::new(PeerId::random(), offered).addresses;
    assert_eq!(kept, addresses_at(&["11.0.0.1", "2001:db8::1"]));
}

#[test]
fn a_punch_offers_the_newest_sighting_of_each_family_and_transport() {
    let mut view = crowded();
    let seen = ["11.0.0.10", "11.0.0.11", "2001:db8:1::1", "2001:db8:1::2", "2001:db8:1::3"];
    seen.into_iter().flat_map(sockets_at).for_each(|seen| view.sightings.note(seen));
    let offered = |view: &View| {
        let mut candidates = view.punch_candidates();
        candidates.sort_by_key(|each| (address::ip_of(each), !address::is_quic(each)));
        candidates
    };
    assert_eq!(offered(&view), addresses_at(&["11.0.0.11", "2001:db8:1::3"]));
    view.sightings.forget_family_of("192.168.1.2".parse().unwrap());
    assert_eq!(offered(&view), addresses_at(&["2001:db8:1::3"]));
}
