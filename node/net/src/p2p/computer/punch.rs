//! Hole punching (DCUtR), for opponents only and with addresses of our own choosing.
//!
//! The stock behaviour dials whatever any relayed peer names, never forgets an address, and is told the
//! listening port where a NAT shows another. So each circuit to an opponent gets a fresh one.

use std::{
    collections::HashMap,
    task::{Context, Poll},
};

use either::Either;
use libp2p::{
    Multiaddr, PeerId,
    core::{Endpoint, transport::PortUse},
    dcutr,
    multiaddr::Protocol,
    swarm::{
        ConnectionDenied, ConnectionId, FromSwarm, NetworkBehaviour, NewExternalAddrCandidate,
        THandler, THandlerInEvent, THandlerOutEvent, ToSwarm, dummy,
    },
};
use tokio::sync::watch;

use crate::link::Trust;
use crate::p2p::swarm::{Permits, View};

pub(crate) struct Punch {
    me: PeerId,
    permits: Permits,
    view: watch::Receiver<View>,
    circuits: HashMap<ConnectionId, dcutr::Behaviour>,
}

impl Punch {
    pub(crate) fn new(me: PeerId, permits: Permits, view: watch::Receiver<View>) -> Punch {
        Punch { me, permits, view, circuits: HashMap::new() }
    }

    fn start(
        &mut self,
        id: ConnectionId,
        peer: PeerId,
        address: &Multiaddr,
    ) -> Option<&mut dcutr::Behaviour> {
        let is_relayed = address.iter().any(|part| part == Protocol::P2pCircuit);
        if !is_relayed
            || self.permits.trust(peer) != Trust::Opponent
            || self.view.borrow().is_confined()
        {
            return None;
        }
        let mut punch = dcutr::Behaviour::new(self.me);
        for addr in &self.view.borrow().punch_candidates() {
            punch.on_swarm_event(FromSwarm::NewExternalAddrCandidate(NewExternalAddrCandidate {
                addr,
            }));
        }
        Some(self.circuits.entry(id).or_insert(punch))
    }
}

impl NetworkBehaviour for Punch {
    type ConnectionHandler = THandler<dcutr::Behaviour>;
    type ToSwarm = dcutr::Event;

    fn handle_established_inbound_connection(
        &mut self,
        id: ConnectionId,
        peer: PeerId,
        local: &Multiaddr,
        remote: &Multiaddr,
    ) -> Result<THandler<Self>, ConnectionDenied> {
        match self.start(id, peer, local) {
            Some(punch) => punch.handle_established_inbound_connection(id, peer, local, remote),
            None => Ok(Either::Right(dummy::ConnectionHandler)),
        }
    }

    fn handle_established_outbound_connection(
        &mut self,
        id: ConnectionId,
        peer: PeerId,
        address: &Multiaddr,
        role: Endpoint,
        port_use: PortUse,
    ) -> Result<THandler<Self>, ConnectionDenied> {
        match self.start(id, peer, address) {
            Some(punch) => {
                punch.handle_established_outbound_connection(id, peer, address, role, port_use)
            }
            None => Ok(Either::Right(dummy::ConnectionHandler)),
        }
    }

    fn on_swarm_event(&mut self, event: FromSwarm) {
        match event {
            FromSwarm::DialFailure(_) => {
                self.circuits.values_mut().for_each(|punch| punch.on_swarm_event(event))
            }
            FromSwarm::ConnectionClosed(closed) => {
                drop(self.circuits.remove(&closed.connection_id))
            }
            _ => {}
        }
    }

    fn on_connection_handler_event(
        &mut self,
        peer: PeerId,
        id: ConnectionId,
        event: THandlerOutEvent<Self>,
    ) {
        if let Some(punch) = self.circuits.get_mut(&id) {
            punch.on_connection_handler_event(peer, id, event);
        }
    }

    fn poll(
        &mut self,
        context: &mut Context<'_>,
    ) -> Poll<ToSwarm<dcutr::Event, THandlerInEvent<Self>>> {
        self.circuits
            .values_mut()
            .map(|punch| punch.poll(context))
            .find(Poll::is_ready)
            .unwrap_or(Poll::Pending)
    }
}
