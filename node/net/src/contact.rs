//! Relays and other nodes that are known by their libp2p id.

use std::fmt;

use facedown_core::link::Address;
use facedown_core::link::address::{
    Transport, distinct, in_turns, ip_of, is_ipv6, is_quic, split_peer, suits,
};
use multiaddr::{Multiaddr, PeerId};

/// The most TCP and QUIC addresses that are kept for one contact.
const MAX_PLAIN_ADDRESSES: usize = 4;

/// A relay, or an entry point to the public network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contact {
    /// Its id.
    pub peer: PeerId,
    /// Never empty. QUIC and IPv4 come first, so that two players see their NATs alike.
    pub addresses: Vec<Multiaddr>,
}

impl Contact {
    /// Keeps a few addresses that only the program dials, of every family and transport, and of the
    /// others the best one for each transport. There must be at least one, and each must be dialable.
    pub(crate) fn new(peer: PeerId, addresses: impl IntoIterator<Item = Multiaddr>) -> Contact {
        let is_plain = |address: &Multiaddr| {
            matches!(Transport::of(address), None | Some(Transport::Tcp | Transport::Quic))
        };
        let (plain, mut web): (Vec<_>, Vec<_>) = addresses.into_iter().partition(is_plain);
        let kind = |address: &Multiaddr| (is_ipv6(address), !is_quic(address));
        let mut addresses = in_turns(distinct(plain, usize::MAX), kind);
        addresses.truncate(MAX_PLAIN_ADDRESSES);
        addresses.sort_by_key(kind);
        // A certificate is seldom for an IP address.
        web.sort_by_key(|each| (Transport::of(each), ip_of(each).is_some(), is_ipv6(each)));
        web.dedup_by_key(|address| Transport::of(address));
        addresses.extend(web);
        Contact { peer, addresses }
    }

    /// One contact for each peer among the addresses.
    pub(crate) fn group(addresses: impl IntoIterator<Item = (PeerId, Multiaddr)>) -> Vec<Contact> {
        let addresses: Vec<_> = addresses.into_iter().collect();
        let contact = |peer| {
            let own = addresses.iter().filter(|(owner, _)| *owner == peer);
            Contact::new(peer, own.map(|(_, address)| address.clone()))
        };
        distinct(addresses.iter().map(|(peer, _)| *peer), usize::MAX)
            .into_iter()
            .map(contact)
            .collect()
    }

    pub(crate) fn suits_browsers(&self) -> bool {
        self.addresses.iter().any(|address| suits(address, true))
    }

    /// The contacts among addresses of the form `ADDRESS/p2p/ID`.
    pub(crate) fn among(addresses: &[Address]) -> Vec<Contact> {
        Contact::group(addresses.iter().filter_map(|address| split_peer(&address.0)))
    }
}

impl fmt::Display for Contact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.addresses[0].fmt(f)
    }
}
