//! Opens and accepts plain streams on a chosen connection, so that a match knows which path it is on.

use std::{
    collections::VecDeque,
    task::{Context, Poll},
};

use libp2p::{
    Multiaddr, PeerId, Stream, StreamProtocol,
    core::{Endpoint, transport::PortUse, upgrade::ReadyUpgrade},
    swarm::{
        ConnectionDenied, ConnectionHandler, ConnectionHandlerEvent, ConnectionId, FromSwarm,
        NetworkBehaviour, NotifyHandler, SubstreamProtocol, ToSwarm, handler::ConnectionEvent,
    },
};
use tokio::sync::oneshot;

/// The version is in the first frame instead, where a mismatch can be explained.
const PROTOCOL: StreamProtocol = StreamProtocol::new("/facedown/link");

/// Takes the new stream; it is dropped if there will be none.
type Opener = oneshot::Sender<Stream>;
type LinkProtocol = ReadyUpgrade<StreamProtocol>;

/// Reports each stream that a peer opens. The swarm polls it again after every call, so it needs no waker.
#[derive(Default)]
pub(crate) struct Streams(VecDeque<ToSwarm<(ConnectionId, Stream), Opener>>);

impl Streams {
    pub(crate) fn open(&mut self, peer_id: PeerId, connection: ConnectionId, opener: Opener) {
        self.0.push_back(ToSwarm::NotifyHandler {
            peer_id,
            handler: NotifyHandler::One(connection),
            event: opener,
        });
    }
}

impl NetworkBehaviour for Streams {
    type ConnectionHandler = Handler;
    type ToSwarm = (ConnectionId, Stream);

    fn handle_established_inbound_connection(
        &mut self,
        _: ConnectionId,
        _: PeerId,
        _: &Multiaddr,
        _: &Multiaddr,
    ) -> Result<Handler, ConnectionDenied> {
        Ok(Handler::default())
    }

    fn handle_established_outbound_connection(
        &mut self,
        _: ConnectionId,
        _: PeerId,
        _: &Multiaddr,
        _: Endpoint,
        _: PortUse,
    ) -> Result<Handler, ConnectionDenied> {
        Ok(Handler::default())
    }

    fn on_swarm_event(&mut self, _: FromSwarm) {}

    fn on_connection_handler_event(&mut self, _: PeerId, connection: ConnectionId, stream: Stream) {
        self.0.push_back(ToSwarm::GenerateEvent((connection, stream)));
    }

    fn poll(&mut self, _: &mut Context<'_>) -> Poll<ToSwarm<Self::ToSwarm, Opener>> {
        self.0.pop_front().map_or(Poll::Pending, Poll::Ready)
    }
}

#[derive(Default)]
pub(crate) struct Handler(VecDeque<ConnectionHandlerEvent<LinkProtocol, Opener, Stream>>);

impl ConnectionHandler for Handler {
    type FromBehaviour = Opener;
    type ToBehaviour = Stream;
    type InboundProtocol = LinkProtocol;
    type OutboundProtocol = LinkProtocol;
    type InboundOpenInfo = ();
    type OutboundOpenInfo = Opener;

    fn listen_protocol(&self) -> SubstreamProtocol<LinkProtocol, ()> {
        SubstreamProtocol::new(ReadyUpgrade::new(PROTOCOL), ())
    }

    fn on_behaviour_event(&mut self, opener: Opener) {
        let protocol = SubstreamProtocol::new(ReadyUpgrade::new(PROTOCOL), opener);
        self.0.push_back(ConnectionHandlerEvent::OutboundSubstreamRequest { protocol });
    }

    fn on_connection_event(
        &mut self,
        event: ConnectionEvent<LinkProtocol, LinkProtocol, (), Opener>,
    ) {
        match event {
            ConnectionEvent::FullyNegotiatedInbound(inbound) => {
                self.0.push_back(ConnectionHandlerEvent::NotifyBehaviour(inbound.protocol))
            }
            ConnectionEvent::FullyNegotiatedOutbound(outbound) => {
                drop(outbound.info.send(outbound.protocol))
            }
            _ => {}
        }
    }

    fn poll(
        &mut self,
        _: &mut Context<'_>,
    ) -> Poll<ConnectionHandlerEvent<LinkProtocol, Opener, Stream>> {
        self.0.pop_front().map_or(Poll::Pending, Poll::Ready)
    }
}
