//! Relays and other nodes that are known by their libp2p id.

use std::fmt;

use facedown_core::link::Address;
use facedown_core::link::address::{distinct, is_ipv6, is_quic, split_peer};
use multiaddr::{Multiaddr, PeerId};

/// A relay, or an entry point to the public network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contact {
    /// Its id.
    pub peer: PeerId,
    /// Never empty. QUIC and IPv4 come first, so that two players see their NATs alike.
    pub addresses: Vec<Multiaddr>,
}

impl Contact {
    /// The most addresses kept for one contact.
    pub(crate) const MAX_ADDRESSES: usize = 4;

    /// One contact for each peer among the addresses.
    pub(crate) fn group(addresses: impl IntoIterator<Item = (PeerId, Multiaddr)>) -> Vec<Contact> {
        let addresses: Vec<_> = addresses.into_iter().collect();
        let contact = |peer| {
            let own = addresses
                .iter()
                .filter(|(owner, _)| *owner == peer)
                .map(|(_, address)| address.clone());
            let mut addresses = distinct(own, Contact::MAX_ADDRESSES);
            addresses.sort_by_key(|address| (is_ipv6(address), !is_quic(address)));
            Contact { peer, addresses }
        };
        distinct(addresses.iter().map(|(peer, _)| *peer), usize::MAX)
            .into_iter()
            .map(contact)
            .collect()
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
