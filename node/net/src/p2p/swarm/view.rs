//! What the swarm knows at this moment, for any task to read or wait on.

use std::{collections::BTreeMap, net::IpAddr};

use facedown_core::link::Path;
use facedown_core::link::address::{self, Scope, Socket};
use facedown_protocol::PlayerKey;
use libp2p::{Multiaddr, PeerId, swarm::ConnectionId};

use super::sightings::{self, Sightings};
use crate::contact::Contact;
use crate::link;
use crate::system::time::Instant;

/// libp2p dials this many addresses at once, and a punch works only if both sides dial together.
const MAX_CANDIDATES: usize = 8;
/// The most public relays that are kept for the sake of earlier invites.
const MAX_PROMISED: usize = 8;

#[derive(Clone, Debug)]
pub(crate) struct SwarmConnection {
    pub id: ConnectionId,
    pub number: link::ConnectionId,
    pub peer: PeerId,
    /// `None` for a node that cannot be a player, since its key is of another kind.
    pub key: Option<PlayerKey>,
    pub path: Path,
    pub remote: Multiaddr,
    pub incoming: bool,
    pub since: Instant,
    /// Whether the peer offers to relay, once it has said. Only peers that this node dialled are heard.
    pub is_relay: Option<bool>,
    /// Where the peer has seen this node.
    pub sees_us_at: Sightings,
    /// Where the peer says that a browser can dial it.
    pub browser_addresses: Vec<Multiaddr>,
}

/// A relay's addresses while it holds a place for this node, or why it does not.
pub(crate) type Reservation = Result<Vec<Multiaddr>, String>;

#[derive(Debug, Default)]
pub(crate) struct View {
    /// Oldest first.
    pub connections: Vec<SwarmConnection>,
    /// The sockets that are bound.
    pub bound: Vec<Socket>,
    /// Each bound socket with each of this machine's addresses that it answers at.
    pub listening: Vec<(Socket, Multiaddr)>,
    /// This machine's address on the default route of each family.
    pub default_ips: Vec<IpAddr>,
    /// Where relays and the public network have seen this node, even if those connections have closed.
    pub sightings: Sightings,
    /// Outside addresses that the router forwards here.
    pub mapped: Vec<Multiaddr>,
    /// Why the router forwards nothing, once that is known.
    pub router_trouble: Option<&'static str>,
    /// The relays that were named.
    pub relays: BTreeMap<PeerId, Reservation>,
    /// The relays that were found on the public network, while they hold a place.
    pub found_relays: BTreeMap<PeerId, Reservation>,
    /// The found relays that an invite or an opponent may name, last heard from first.
    pub promised_relays: Vec<Contact>,
    /// How the last dial of each entry point to the public network ended.
    pub entry_points: BTreeMap<PeerId, (Contact, Result<(), String>)>,
    /// Why the last public relay to fail gave no place.
    pub relay_trouble: Option<String>,
    /// Nodes heard on the local network.
    pub neighbours: Vec<(PeerId, Multiaddr)>,
}

impl View {
    pub(crate) fn connection(&self, id: ConnectionId) -> Option<&SwarmConnection> {
        self.connections.iter().find(|connection| connection.id == id)
    }

    pub(crate) fn connections_to(&self, peer: PeerId) -> impl Iterator<Item = &SwarmConnection> {
        self.connections.iter().filter(move |connection| connection.peer == peer)
    }

    /// Whether this node listens on loopback alone, and so must bind nothing else.
    pub(crate) fn is_confined(&self) -> bool {
        !self.bound.is_empty() && self.bound.iter().all(|socket| socket.ip.is_loopback())
    }

    /// Whether a connection comes straight from this machine or its local network.
    pub(crate) fn is_local(&self, connection: &SwarmConnection) -> bool {
        let ip = address::ip_of(&connection.remote);
        let was_heard = self.neighbours.iter().any(|(_, heard)| address::ip_of(heard) == ip);
        connection.path == Path::Direct
            && (Scope::of(&connection.remote) < Scope::Public || was_heard)
    }

    /// A connection as a link's driver knows it.
    pub(crate) fn for_link(&self, connection: &SwarmConnection) -> Option<link::PeerConnection> {
        let SwarmConnection { number: id, key, path, .. } = *connection;
        Some(link::PeerConnection { id, key: key?, path, is_local: self.is_local(connection) })
    }

    /// Keeps a found relay from now on. If there are too many, the one that has been silent longest goes.
    pub(crate) fn promise(&mut self, relay: Contact) {
        let promised = &mut self.promised_relays;
        promised.retain(|other| other.peer != relay.peer);
        promised.insert(0, relay);
        if promised.len() > MAX_PROMISED {
            let lost = promised.iter().rposition(|it| !self.found_relays.contains_key(&it.peer));
            promised.remove(lost.filter(|place| *place > 0).unwrap_or(MAX_PROMISED));
        }
    }

    pub(crate) fn promised(&self, peer: PeerId) -> Option<&Contact> {
        self.promised_relays.iter().find(|relay| relay.peer == peer)
    }

    /// Where each connected relay sees this node.
    pub(crate) fn seen_by_relays(&self) -> impl Iterator<Item = Socket> {
        let relays = self.connections.iter().filter(|connection| connection.is_relay == Some(true));
        relays.flat_map(|relay| relay.sees_us_at.iter())
    }

    /// Where an opponent should aim to punch a hole: where this node is seen, what its router forwards,
    /// its listening ports at the addresses that are seen, and its public addresses. The opponent may
    /// have just one family and one transport, so each pair of those has its turn.
    pub(crate) fn punch_candidates(&self) -> Vec<Multiaddr> {
        let seen =
            address::distinct(self.seen_by_relays().chain(self.sightings.iter()), usize::MAX);
        // A symmetric NAT shows each relay another port, and none of those is of use.
        let mut seen = address::in_turns(seen, sightings::kind);
        seen.truncate(MAX_CANDIDATES / 2);
        let guessed = seen.iter().flat_map(|seen| {
            let same_family =
                self.bound.iter().filter(|socket| socket.ip.is_ipv4() == seen.ip.is_ipv4());
            same_family.map(|socket| Socket { ip: seen.ip, ..*socket })
        });
        let own = self.own_addresses(&self.bound);
        let public = own.iter().filter(|address| Scope::of(address) == Scope::Public);
        let mapped = self.mapped.iter().filter_map(Socket::of);
        let all =
            seen.iter().copied().chain(mapped).chain(guessed).chain(public.filter_map(Socket::of));
        let in_turns = address::in_turns(address::distinct(all, usize::MAX), sightings::kind);
        in_turns.into_iter().take(MAX_CANDIDATES).map(Socket::address).collect()
    }
}
