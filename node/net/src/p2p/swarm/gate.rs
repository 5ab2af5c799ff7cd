//! Limits on incoming connections, applied before any handshake is paid for.

use std::{
    collections::HashMap,
    convert::Infallible,
    net::IpAddr,
    task::{Context, Poll},
};

use facedown_core::link::address;
use facedown_core::timing::{Allowance, Rate};
use libp2p::{
    Multiaddr, PeerId,
    core::{Endpoint, transport::PortUse},
    swarm::{ConnectionDenied, ConnectionId, FromSwarm, NetworkBehaviour, ToSwarm, dummy},
};

use crate::system::now;

/// How many sources' rates are tracked before newcomers must wait.
const MAX_SOURCES: usize = 4096;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub in_all: usize,
    pub each_source: usize,
}

/// An IPv4 address or an IPv6 /64. Everything that comes through a relay counts as one source.
type Source = Option<IpAddr>;

pub(crate) struct Gate {
    handshakes: Limit,
    pub connections: Limit,
    rate: Rate,
    /// Each incoming connection's source, and whether it is still in its handshake.
    incoming: HashMap<ConnectionId, (Source, bool)>,
    allowances: HashMap<Source, Allowance>,
    /// Sockets that were bound only to dial from.
    pub dialling_sockets: Vec<Multiaddr>,
}

impl Gate {
    pub(crate) fn new(handshakes: Limit, connections: Limit, rate: Rate) -> Gate {
        Gate {
            handshakes,
            connections,
            rate,
            incoming: HashMap::new(),
            allowances: HashMap::new(),
            dialling_sockets: Vec::new(),
        }
    }

    fn has_room(&self, source: Source, limit: Limit, only_handshakes: bool) -> bool {
        let counted =
            self.incoming.values().filter(|(_, in_handshake)| *in_handshake || !only_handshakes);
        counted.clone().count() < limit.in_all
            && counted.filter(|(from, _)| *from == source).count() < limit.each_source
    }

    fn is_within_rate(&mut self, source: Source) -> bool {
        let now = now();
        self.allowances.retain(|_, allowance| !allowance.is_full(now));
        (self.allowances.len() < MAX_SOURCES || self.allowances.contains_key(&source))
            && self.allowances.entry(source).or_default().take(now, self.rate)
    }
}

impl NetworkBehaviour for Gate {
    type ConnectionHandler = dummy::ConnectionHandler;
    type ToSwarm = Infallible;

    fn handle_pending_inbound_connection(
        &mut self,
        id: ConnectionId,
        local: &Multiaddr,
        remote: &Multiaddr,
    ) -> Result<(), ConnectionDenied> {
        let source = address::ip_of(remote).map(address::subscriber_of);
        let has_room = self.has_room(source, self.handshakes, true)
            && self.has_room(source, self.connections, false);
        if self.dialling_sockets.contains(local) || !has_room || !self.is_within_rate(source) {
            return Err(ConnectionDenied::new("too many connections"));
        }
        self.incoming.insert(id, (source, true));
        Ok(())
    }

    fn handle_established_inbound_connection(
        &mut self,
        id: ConnectionId,
        _: PeerId,
        _: &Multiaddr,
        _: &Multiaddr,
    ) -> Result<dummy::ConnectionHandler, ConnectionDenied> {
        self.incoming.entry(id).and_modify(|(_, in_handshake)| *in_handshake = false);
        Ok(dummy::ConnectionHandler)
    }

    fn handle_established_outbound_connection(
        &mut self,
        _: ConnectionId,
        _: PeerId,
        _: &Multiaddr,
        _: Endpoint,
        _: PortUse,
    ) -> Result<dummy::ConnectionHandler, ConnectionDenied> {
        Ok(dummy::ConnectionHandler)
    }

    fn on_swarm_event(&mut self, event: FromSwarm) {
        match event {
            FromSwarm::ListenFailure(failure) => self.incoming.remove(&failure.connection_id),
            FromSwarm::ConnectionClosed(closed) => self.incoming.remove(&closed.connection_id),
            _ => None,
        };
    }

    fn on_connection_handler_event(&mut self, _: PeerId, _: ConnectionId, event: Infallible) {
        match event {}
    }

    fn poll(&mut self, _: &mut Context<'_>) -> Poll<ToSwarm<Infallible, Infallible>> {
        Poll::Pending
    }
}
