//! Asks the router to forward ports (UPnP), to the address on the default route alone.
//!
//! The stock behaviour asks for every private address, such as a container bridge's, and a router
//! forwards a port to just one. It also never looks for the router of the machine's next network.

use std::convert::Infallible;
use std::task::{Context, Poll};

use libp2p::{
    Multiaddr, PeerId,
    core::{
        Endpoint,
        transport::{ListenerId, PortUse},
    },
    swarm::{
        ConnectionDenied, ConnectionId, FromSwarm, NetworkBehaviour, NewListenAddr, ToSwarm, dummy,
    },
    upnp,
};

#[derive(Default)]
pub(crate) struct Router {
    upnp: Option<upnp::tokio::Behaviour>,
    asked: Vec<(ListenerId, Multiaddr)>,
}

impl Router {
    /// Asks for just these to be forwarded. Says whether earlier answers no longer hold.
    pub(super) fn forward(&mut self, wanted: Vec<(ListenerId, Multiaddr)>) -> bool {
        let starts_over = self.asked.iter().any(|asked| !wanted.contains(asked));
        if starts_over {
            *self = Router::default();
        }
        for (listener_id, addr) in wanted.iter().filter(|each| !self.asked.contains(each)) {
            let new = NewListenAddr { listener_id: *listener_id, addr };
            self.upnp.get_or_insert_default().on_swarm_event(FromSwarm::NewListenAddr(new));
        }
        self.asked = wanted;
        starts_over
    }
}

impl NetworkBehaviour for Router {
    type ConnectionHandler = dummy::ConnectionHandler;
    type ToSwarm = upnp::Event;

    fn handle_established_inbound_connection(
        &mut self,
        _: ConnectionId,
        _: PeerId,
        _: &Multiaddr,
        _: &Multiaddr,
    ) -> Result<dummy::ConnectionHandler, ConnectionDenied> {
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

    fn on_swarm_event(&mut self, _: FromSwarm) {}

    fn on_connection_handler_event(&mut self, _: PeerId, _: ConnectionId, event: Infallible) {
        match event {}
    }

    fn poll(&mut self, context: &mut Context<'_>) -> Poll<ToSwarm<upnp::Event, Infallible>> {
        self.upnp.as_mut().map_or(Poll::Pending, |upnp| upnp.poll(context))
    }
}
