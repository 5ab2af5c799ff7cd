//! The task that owns the swarm: it dials, keeps the view current and sees strangers out.

use std::{collections::HashMap, time::Duration};

use facedown_core::link::Path;
use facedown_core::link::address::{self, Socket};
use facedown_core::remedy::QUIC_IS_CONFINED;
use facedown_core::timing::{Allowance, Rate};
use futures::StreamExt;
use libp2p::{
    Multiaddr, PeerId, Stream, Swarm,
    core::{ConnectedPoint, transport::ListenerId},
    identify,
    identity::Keypair,
    ping, relay,
    swarm::{
        ConnectionId, NetworkBehaviour, SwarmEvent,
        dial_opts::{DialOpts, PeerCondition},
    },
};
use tokio::sync::{mpsc, oneshot};

use super::gate::{Gate, Limit};
use super::services::Services;
use super::sightings::Sightings;
use super::streams::Streams;
use super::{Hub, Job, SwarmConnection, door, failure, listen, transport};
use crate::link::{self, Trust};
use crate::p2p::machine;
use crate::system::{now, task::JoinSet, time};

const HANDSHAKES: Limit = Limit { in_all: 128, each_source: 32 };
const CONNECTIONS: Limit = Limit { in_all: 1024, each_source: 256 };
/// A tournament's players may all come through one relay, or from one venue.
const HALL_CONNECTIONS: Limit = Limit { in_all: 4096, each_source: 2560 };
const CONNECTION_RATE: Rate = Rate { burst: 64, interval: Duration::from_millis(50) };
/// A connection that opens streams faster than this is closed.
const STREAM_RATE: Rate = Rate { burst: 32, interval: Duration::from_millis(250) };
/// Past this many, the stranger who came first makes room.
const MAX_STRANGERS: usize = 64;
const STRANGER_STAY: Duration = Duration::from_secs(15);
/// Past this many connections from one admitted key, new ones are closed.
const MAX_EACH_PEER: usize = 32;
const MAX_BROWSER_ADDRESSES: usize = 8;

#[derive(NetworkBehaviour)]
pub(crate) struct Behaviour {
    gate: Gate,
    streams: Streams,
    relay: relay::client::Behaviour,
    identify: identify::Behaviour,
    ping: ping::Behaviour,
    pub discovery: machine::Discovery,
}

/// Who is being dialled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dial {
    /// Another player's node. TCP leaves from a new port, so two nodes that dial at once do not collide.
    Player,
    /// A relay. It must see the listening port, and only one connection to it can hold a reservation.
    Relay,
}

type Waiter = oneshot::Sender<Result<ConnectionId, String>>;

struct Dialling {
    peer: PeerId,
    address: Multiaddr,
    dial: Dial,
    waiters: Vec<Waiter>,
}

pub(crate) struct Owner {
    pub swarm: Swarm<Behaviour>,
    pub hub: Hub,
    pub services: Services,
    /// Hears a reservation's addresses, then why it ended.
    pub reservations: HashMap<ListenerId, mpsc::UnboundedSender<Result<Multiaddr, String>>>,
    dialling: HashMap<ConnectionId, Dialling>,
    /// Second connections to relays, each with the first. One lasts until the relay has said where it
    /// sees this node by that family and transport, which may be all that the opponent can punch.
    spares: HashMap<ConnectionId, ConnectionId>,
    stream_allowances: HashMap<ConnectionId, Allowance>,
    hellos: JoinSet<()>,
    connections_made: u64,
}

impl Owner {
    pub(crate) fn new(keypair: &Keypair, hub: Hub) -> Owner {
        let me = keypair.public().to_peer_id();
        let (circuits, relay) = relay::client::new(me);
        let behaviour = Behaviour {
            gate: Gate::new(HANDSHAKES, CONNECTIONS, CONNECTION_RATE),
            streams: Streams::default(),
            relay,
            identify: transport::identify(keypair),
            ping: transport::ping(),
            discovery: machine::discovery(me, &hub),
        };
        let transports =
            transport::either(transport::secured(circuits, keypair), machine::direct(keypair));
        Owner {
            swarm: transport::swarm(transports, behaviour, keypair),
            hub,
            services: Services::default(),
            reservations: HashMap::new(),
            dialling: HashMap::new(),
            spares: HashMap::new(),
            stream_allowances: HashMap::new(),
            hellos: JoinSet::new(),
            connections_made: 0,
        }
    }

    pub(crate) async fn run(mut self, mut jobs: mpsc::UnboundedReceiver<Job>) {
        let mut sweeps = time::interval(Duration::from_secs(1));
        loop {
            tokio::select! {
                Some(job) = jobs.recv() => job(&mut self),
                event = self.swarm.select_next_some() => self.on_swarm(event),
                Some(_) = self.hellos.join_next() => {}
                _ = sweeps.tick() => {
                    self.see_strangers_out();
                    self.follow_network();
                }
            }
        }
    }

    pub(crate) fn dial(&mut self, peer: PeerId, address: Multiaddr, dial: Dial, waiter: Waiter) {
        if let Some(same) =
            self.dialling.values_mut().find(|other| other.peer == peer && other.address == address)
        {
            return same.waiters.push(waiter);
        }
        match self.start_dial(peer, &address, dial) {
            Ok(id) => drop(
                self.dialling.insert(id, Dialling { peer, address, dial, waiters: vec![waiter] }),
            ),
            Err(cause) => drop(waiter.send(Err(cause))),
        }
    }

    fn start_dial(
        &mut self,
        peer: PeerId,
        address: &Multiaddr,
        dial: Dial,
    ) -> Result<ConnectionId, String> {
        let is_confined = self.hub.view().is_confined();
        let mut options = DialOpts::peer_id(peer)
            .condition(PeerCondition::Always)
            .addresses(vec![address.clone()]);
        if address::split_circuit(address).is_none() {
            if !address::is_quic(address) {
                if dial == Dial::Player || is_confined {
                    options = options.allocate_new_port();
                }
            } else if let Some(socket) =
                Socket::of(address).filter(|socket| socket.ip.is_loopback())
            {
                self.bind_to_dial(socket);
            } else if is_confined {
                return Err(format!("not tried, since {QUIC_IS_CONFINED}"));
            }
        }
        let options = options.build();
        let id = options.connection_id();
        self.swarm.dial(options).map(|()| id).map_err(|error| failure::explain_dial(&error))
    }

    /// Without a listener to dial from, QUIC would bind every interface to reach a loopback address.
    fn bind_to_dial(&mut self, target: Socket) {
        let earlier = self.swarm.behaviour().gate.dialling_sockets.iter().filter_map(Socket::of);
        let serves = |own: Socket| {
            own.is_quic()
                && own.ip.is_ipv4() == target.ip.is_ipv4()
                && (own.ip.is_loopback() || own.ip.is_unspecified())
        };
        if self.hub.view().bound.iter().copied().chain(earlier).any(serves) {
            return;
        }
        if let Ok(socket) = listen::probe(Socket { port: 0, ..target })
            && self.swarm.listen_on(socket.address()).is_ok()
        {
            self.swarm.behaviour_mut().gate.dialling_sockets.push(socket.address());
        }
    }

    pub(super) fn widen_gate(&mut self, is_hall: bool) {
        self.swarm.behaviour_mut().gate.connections =
            if is_hall { HALL_CONNECTIONS } else { CONNECTIONS };
    }

    pub(crate) fn open_stream(&mut self, id: ConnectionId, opener: oneshot::Sender<Stream>) {
        if let Some(connection) = self.hub.view().connection(id) {
            self.swarm.behaviour_mut().streams.open(connection.peer, id, opener);
        }
    }

    /// Forgets the connection at once, since closing a dead one can take long.
    pub(crate) fn close(&mut self, id: ConnectionId) {
        self.swarm.close_connection(id);
        self.stream_allowances.remove(&id);
        self.spares.remove(&id);
        self.hub.view.send_modify(|view| view.connections.retain(|connection| connection.id != id));
    }

    /// Each connection leaves the view once its peer has been told.
    pub(crate) fn close_all(&mut self) {
        for connection in &self.hub.view().connections {
            self.swarm.close_connection(connection.id);
        }
    }

    fn on_swarm(&mut self, event: SwarmEvent<BehaviourEvent>) {
        tracing::trace!(?event);
        match event {
            SwarmEvent::Behaviour(event) => self.on_behaviour(event),
            SwarmEvent::ConnectionEstablished { peer_id, connection_id, endpoint, .. } => {
                self.on_connection(connection_id, peer_id, &endpoint)
            }
            SwarmEvent::ConnectionClosed { connection_id, cause, .. } => {
                tracing::debug!(%connection_id, ?cause, "closed");
                self.close(connection_id);
            }
            SwarmEvent::OutgoingConnectionError { connection_id, error, .. } => {
                self.end_dial(connection_id, &Err(failure::explain_dial(&error)))
            }
            SwarmEvent::NewListenAddr { listener_id, address } => {
                if let Some(reservation) = self.reservations.get(&listener_id) {
                    let _ = reservation.send(Ok(address));
                } else if let Some(socket) = self.services.socket_of(listener_id) {
                    self.hub.view.send_modify(|view| view.listening.push((socket, address)));
                    self.follow_network();
                }
            }
            SwarmEvent::ExpiredListenAddr { address, .. } => self
                .hub
                .view
                .send_modify(|view| view.listening.retain(|(_, listening)| *listening != address)),
            SwarmEvent::ListenerClosed { listener_id, reason, .. } => {
                if let Some(reservation) = self.reservations.remove(&listener_id) {
                    let cause = reason.map_or_else(
                        |error| failure::explain(&error),
                        |()| "the connection was lost".into(),
                    );
                    let _ = reservation.send(Err(cause));
                }
            }
            _ => {}
        }
    }

    fn on_connection(&mut self, id: ConnectionId, peer: PeerId, endpoint: &ConnectedPoint) {
        let path = if endpoint.is_relayed() { Path::Relayed } else { Path::Direct };
        let remote = endpoint.get_remote_address().clone();
        tracing::debug!(%id, %peer, %remote, %path, "connected");
        let incoming = endpoint.is_listener();
        let earlier: Vec<_> =
            self.hub.view().connections_to(peer).map(|connection| connection.id).collect();
        let is_to_relay =
            self.dialling.get(&id).is_some_and(|dialling| dialling.dial == Dial::Relay);
        if is_to_relay && let Some(&first) = earlier.first() {
            self.spares.insert(id, first);
            return self.end_dial(id, &Ok(first));
        }
        if incoming && earlier.len() >= MAX_EACH_PEER {
            return self.close(id);
        }
        self.connections_made += 1;
        let connection = SwarmConnection {
            id,
            number: link::ConnectionId(self.connections_made),
            peer,
            key: transport::key_of(&peer),
            path,
            remote,
            incoming,
            since: time::Instant::now(),
            is_relay: None,
            sees_us_at: Sightings::default(),
            browser_addresses: Vec::new(),
        };
        self.hub.view.send_modify(|view| view.connections.push(connection));
        self.end_dial(id, &Ok(id));
        self.see_strangers_out();
    }

    fn end_dial(&mut self, id: ConnectionId, outcome: &Result<ConnectionId, String>) {
        for waiter in self.dialling.remove(&id).into_iter().flat_map(|dialling| dialling.waiters) {
            let _ = waiter.send(outcome.clone());
        }
    }

    fn see_strangers_out(&mut self) {
        let view = self.hub.view();
        let newest_first = view.connections.iter().rev();
        let strangers = newest_first.filter(|connection| {
            connection.incoming && self.hub.permits.trust(connection.peer) == Trust::Stranger
        });
        let unwelcome = strangers.enumerate().filter(|(newer, connection)| {
            *newer >= MAX_STRANGERS || connection.since.elapsed() > STRANGER_STAY
        });
        let unwelcome: Vec<_> = unwelcome.map(|(_, connection)| connection.id).collect();
        drop(view);
        unwelcome.into_iter().for_each(|id| self.close(id));
    }

    fn on_behaviour(&mut self, event: BehaviourEvent) {
        match event {
            BehaviourEvent::Streams((id, stream)) => self.on_stream(id, stream),
            BehaviourEvent::Ping(event) if transport::is_dead(&event) => {
                self.close(event.connection)
            }
            BehaviourEvent::Identify(identify::Event::Received { connection_id, info, .. }) => {
                self.on_identity(connection_id, &info)
            }
            BehaviourEvent::Discovery(event) => {
                self.hub.change_view(|view| machine::note_discovery(view, event))
            }
            _ => {}
        }
    }

    fn on_identity(&mut self, id: ConnectionId, info: &identify::Info) {
        let kept = self.spares.get(&id).copied().unwrap_or(id);
        if kept != id {
            self.close(id);
        }
        self.hub.view.send_modify(|view| {
            let dialled = view
                .connections
                .iter_mut()
                .find(|connection| connection.id == kept && !connection.incoming);
            if let Some(connection) = dialled {
                connection.is_relay = Some(
                    connection.path == Path::Direct
                        && info.protocols.contains(&relay::HOP_PROTOCOL_NAME),
                );
                if let Some(seen) = Socket::of(&info.observed_addr) {
                    connection.sees_us_at.note(seen);
                    // A player is dialled from a new port, or sees this node from inside its NAT.
                    if self.hub.permits.trust(connection.peer) == Trust::Stranger {
                        view.sightings.note(seen);
                    }
                }
                let offered = info.listen_addrs.iter().map(address::by_name);
                let offered =
                    offered.filter(|each| address::is_dialable(each) && address::suits(each, true));
                connection.browser_addresses = address::distinct(offered, MAX_BROWSER_ADDRESSES);
            }
        });
    }

    fn on_stream(&mut self, id: ConnectionId, stream: Stream) {
        let Some(connection) = self.hub.view().connection(id).cloned() else { return };
        if self.stream_allowances.entry(id).or_default().take(now(), STREAM_RATE) {
            self.hellos.spawn(door::receive(self.hub.clone(), connection, stream));
        } else {
            self.close(id);
        }
    }
}
