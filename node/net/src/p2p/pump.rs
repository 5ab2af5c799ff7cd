//! Joins a link's driver to the swarm, the clock and its match.

use std::collections::HashMap;

use facedown_core::link::calls::{Caller, Switchboard};
use facedown_core::link::seating::{Purpose, opens};
use facedown_core::link::{Address, Event, LinkEnd, Refusal, Route, address};
use facedown_protocol::PlayerKey;
use futures::channel::mpsc;
use futures::future::OptionFuture;
use futures::{SinkExt, Stream, StreamExt};
use tokio::sync::watch;

use super::presence;
use super::swarm::{Dial, Hub, IncomingHello, Lease, Permit, View, door, relays, transport};
use crate::calls;
use crate::contact::Contact;
use crate::link::{
    Action, ConnectionId, DialId, Input, LinkDriver, PeerConnection, StreamId, Surroundings,
    Target, Trust,
};
use crate::stream::{self, Reports, Writer};
use crate::system::{AbortOnDropHandle, IS_BROWSER, now, random_seed, sleep_until, spawn, task};
use crate::wire::Reply;

struct Pump {
    driver: LinkDriver,
    lease: Lease,
    end: LinkEnd,
    /// As the link began. The parts of it that the transport reads do not change.
    route: Route,
    view: watch::Receiver<View>,
    is_settled: bool,
    is_listed: bool,
    permits: HashMap<(PlayerKey, Trust), Option<Permit>>,
    /// For the tasks below to report through.
    reports: Reports,
    dials: HashMap<DialId, AbortOnDropHandle<()>>,
    /// Each has its writer until it is finished.
    streams: HashMap<StreamId, (Option<Writer>, AbortOnDropHandle<()>)>,
    /// Set at a tournament's hall, whose visitors are not the driver's.
    hall: Option<Switchboard>,
}

/// Runs a link until it is closed or refused.
pub(super) async fn run(
    lease: Lease,
    mut route: Route,
    label: String,
    (end, hall): (LinkEnd, Option<Switchboard>),
) {
    route.listen = lease.sockets.iter().map(|socket| Address(socket.address())).collect();
    for trouble in &lease.troubles {
        let _ = end.events.send(Event::Progress(trouble.clone())).await;
    }
    let mut view = lease.hub.watch();
    let surroundings = survey(&view.borrow_and_update(), &lease, &route, false);
    let driver =
        LinkDriver::new(now(), (lease.hub.key, route.clone()), label, surroundings, random_seed());
    let ((read, reads), (written, writes)) = (mpsc::channel(0), mpsc::unbounded());
    let (reports, (permits, dials, streams)) = (Reports { read, written }, Default::default());
    let (is_settled, is_listed) = (false, false);
    let mut pump = Pump {
        driver,
        lease,
        end,
        route,
        view,
        is_settled,
        is_listed,
        permits,
        reports,
        dials,
        streams,
        hall,
    };
    pump.run(futures::stream::select(reads, writes)).await;
    let Pump { lease, end, permits, dials, streams, .. } = pump;
    drop((permits, dials, streams));
    lease.release().await;
    drop(end);
}

impl Pump {
    async fn run(&mut self, mut reported: impl Stream<Item = Input> + Unpin) {
        let Lease { hub, sockets, .. } = &self.lease;
        let mut settling =
            spawn(presence::settle(hub.clone(), sockets.clone(), self.route.clone()));
        let mut is_closing = false;
        loop {
            self.carry_out().await;
            if self.driver.has_ended() {
                return;
            }
            let input = tokio::select! {
                command = self.end.commands.recv(), if !is_closing => {
                    is_closing = command.is_none();
                    command.map_or(Input::Close, Input::Command)
                }
                Some(input) = reported.next() => input,
                Some(visitor) = self.lease.visitors.recv() => {
                    match self.hall.clone() {
                        Some(switchboard) => self.let_into_hall(switchboard, visitor),
                        None => self.receive(visitor),
                    }
                    continue;
                }
                _ = &mut settling, if !self.is_settled => {
                    self.is_settled = true;
                    self.view.mark_changed();
                    Input::Timeout
                }
                _ = self.view.changed() => {
                    self.view.mark_changed();
                    Input::Timeout
                }
                Some(()) = OptionFuture::from(self.driver.wake_at().map(sleep_until)) => Input::Timeout,
            };
            if let Input::Dialled(dial, _) = &input {
                self.dials.remove(dial);
            }
            self.refresh();
            self.driver.handle(now(), input);
        }
    }

    /// Brings the driver's surroundings up to date.
    fn refresh(&mut self) {
        if self.view.has_changed().unwrap_or(false) {
            let surroundings =
                survey(&self.view.borrow_and_update(), &self.lease, &self.route, self.is_settled);
            self.driver.handle(now(), Input::Surroundings(surroundings));
        }
    }

    fn receive(&mut self, IncomingHello { connection, purpose, stream }: IncomingHello) {
        self.refresh();
        let (writer, carrier) = stream::incoming(matches!(purpose, Purpose::Watch { .. }));
        let id = self.driver.handle_hello(now(), connection, purpose);
        let task = spawn(carrier.run(id, Some(stream), self.reports.clone()));
        self.streams.insert(id, (Some(writer), task));
    }

    /// A player may be punched through to, and a follower only stays connected.
    fn let_into_hall(&self, switchboard: Switchboard, visitor: IncomingHello) {
        let IncomingHello { connection: PeerConnection { key, .. }, purpose, stream } = visitor;
        let Route { table, secret: entering, watch_secret: following, .. } = self.route;
        let admitted = match purpose {
            Purpose::Play(secret) if opens(&secret, entering) => Some((secret, Trust::Opponent)),
            Purpose::Play(secret) if opens(&secret, following) => Some((secret, Trust::Admitted)),
            _ => None,
        };
        let permits = self.lease.hub.permits.clone();
        task::spawn(async move {
            let Some(((secret, trust), peer)) = admitted.zip(transport::peer_of(&key)) else {
                return door::turn_away(stream, Reply::Refused(Refusal::WrongSecret)).await;
            };
            let _permit = permits.issue(peer, trust);
            calls::carry(&switchboard, Caller { key, table, secret }, stream).await;
        });
    }

    async fn carry_out(&mut self) {
        let (trusted, hub) = (self.driver.trusted(), self.lease.hub.clone());
        for &(key, trust) in &trusted {
            let issue = || Some(hub.permits.issue(transport::peer_of(&key)?, trust));
            self.permits.entry((key, trust)).or_insert_with(issue);
        }
        // Only now, or a visitor who gets the seat would be a stranger for a moment.
        self.permits.retain(|held, _| trusted.contains(held));
        if self.is_listed != self.driver.listing().is_some() {
            self.is_listed = !self.is_listed;
            self.lease.list_as(self.driver.listing().map(str::to_owned));
        }
        while let Some(action) = self.driver.poll_action() {
            let (hub, mut reports) = (hub.clone(), self.reports.clone());
            match action {
                // A match that does not keep up holds back the reading from its opponent.
                Action::Tell(event) => drop(self.end.events.send(event).await),
                Action::Dial(id, key, target) => {
                    let is_witness = self.route.is_to_witness;
                    let dialling = async move {
                        let outcome = dial(&hub, key, &target, is_witness).await;
                        let _ = reports.read.send(Input::Dialled(id, outcome)).await;
                    };
                    self.dials.insert(id, spawn(dialling));
                }
                Action::CancelDial(id) => drop(self.dials.remove(&id)),
                Action::Greet(id, connection, hello) => {
                    let (writer, carrier) = stream::outgoing(&hello);
                    let carrying =
                        async move { carrier.run(id, open(&hub, connection).await, reports).await };
                    self.streams.insert(id, (Some(writer), spawn(carrying)));
                }
                Action::Reply(id, reply) => self.writer(id).for_each(|writer| writer.reply(&reply)),
                Action::Send(id, frame) => self.writer(id).for_each(|writer| writer.send(&frame)),
                Action::Finish(id) => {
                    drop(self.streams.get_mut(&id).map(|(writer, _)| writer.take()))
                }
                Action::Drop(id) => drop(self.streams.remove(&id)),
            }
        }
    }

    fn writer(&mut self, id: StreamId) -> impl Iterator<Item = &mut Writer> {
        self.streams.get_mut(&id).into_iter().flat_map(|(writer, _)| writer)
    }
}

fn survey(view: &View, lease: &Lease, route: &Route, is_settled: bool) -> Surroundings {
    let addresses = presence::addresses(view, &lease.sockets, route);
    let relays = view.connections.iter().filter(|connection| connection.is_relay == Some(true));
    let heard = |(peer, address): &(_, multiaddr::Multiaddr)| {
        Some((transport::key_of(peer)?, address.clone()))
    };
    Surroundings {
        connections: view.connections.iter().filter_map(|each| view.for_link(each)).collect(),
        relays: relays.map(|relay| relay.peer).collect(),
        neighbours: view.neighbours.iter().filter_map(heard).collect(),
        warning: presence::warning(view, &addresses, route),
        found_relays: presence::found_relays(view),
        addresses,
        is_settled,
        is_browser: IS_BROWSER,
    }
}

async fn dial(
    hub: &Hub,
    key: PlayerKey,
    target: &Target,
    is_witness: bool,
) -> Result<ConnectionId, String> {
    let peer = transport::peer_of(&key).ok_or("no node can have that key")?;
    let id = match target {
        // It is a relay too, and only one connection to a relay can hold a place.
        Target::Direct(address) if is_witness => {
            relays::reach(hub, &Contact::new(peer, [address.clone()])).await?
        }
        Target::Direct(address) => hub.dial(peer, address.clone(), Dial::Player).await?,
        Target::Through(relay) => {
            relays::reach(hub, relay).await?;
            hub.dial(peer, address::circuit(relay.peer, &relay.addresses[0]), Dial::Player).await?
        }
    };
    let number = hub.view().connection(id).map(|connection| connection.number);
    number.ok_or_else(|| "it closed the connection".into())
}

async fn open(hub: &Hub, number: ConnectionId) -> Option<libp2p::Stream> {
    let id = hub.view().connections.iter().find(|connection| connection.number == number)?.id;
    hub.open_stream(id).await
}
