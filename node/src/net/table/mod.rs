//! One task for each link. This is what hosts, guests and spectators do alike.

mod dialer;
mod guest;
mod host;
mod line;
mod spectators;

use std::{mem, time::Duration};

use libp2p::{Multiaddr, PeerId, Stream};
use tokio::{
    sync::watch,
    time::{Instant, sleep_until, timeout},
};

use self::{
    dialer::{Aim, Dialer, Target},
    line::Line,
};
use super::{
    Address, Command, Event, Invites, Key, LinkEnd, MAX_MESSAGE, Path, Route,
    address::Scope,
    pace::{Rate, Task, when},
    presence,
    route::{Hex, Role},
    swarm::{Connection, Lease, Pass, Standing, View, Visitor, transport},
    wire::Frame,
};

/// How long dialling may fail before the player is told that it goes on.
const SLOW_AFTER: Duration = Duration::from_secs(5);
/// How long dialling may fail before the player is told what was tried.
const UNREACHABLE_AFTER: Duration = Duration::from_secs(20);
/// How long a move to another connection may take before the link counts as down.
const HANDOVER: Duration = Duration::from_secs(3);
/// How long closing waits for the last messages to arrive.
const FAREWELL: Duration = Duration::from_secs(5);
const ANNOUNCEMENT_RATE: Rate = Rate { burst: 32, interval: Duration::from_secs(1) };

/// Runs a link until it is closed or refused.
pub(crate) async fn run(lease: Lease, route: Route, label: String, end: LinkEnd) {
    let mut table = Table::new(lease, route, end);
    table.start_missing_peer();
    table.store_route().await;
    if table.route.internet {
        table.progress("Asking the router for a port and looking for public relays").await;
    } else if !table.route.relays.is_empty() && table.route.role == Role::Host {
        table.progress("Asking the relay for a place").await;
    }
    match table.route.role {
        Role::Host => host::run(&mut table, label).await,
        Role::Guest | Role::Spectator => guest::run(&mut table, label).await,
    }
    let Table { lease, end, dialer, line, .. } = table;
    drop((dialer, line));
    lease.release().await;
    drop(end);
}

/// Why the task woke.
enum Wake {
    Command(Option<Command>),
    Frame(Option<Frame>),
    Visitor(Box<Visitor>),
    Settled,
    HandoverFailed,
    Slow,
    Unreachable,
    ViewChanged,
}

/// What is left for a host or a guest to do its own way.
enum Duty {
    Visitor(Box<Visitor>),
    Answer(Key, bool),
    Publish(Vec<u8>),
    Close,
}

struct Table {
    lease: Lease,
    end: LinkEnd,
    view: watch::Receiver<View>,
    route: Route,
    stored_route: Option<Route>,
    /// Runs until the first invite is worth giving out.
    settling: Option<Task>,
    invites: Option<Invites>,
    /// The addresses that the present line's peer was last told.
    announced: Vec<Multiaddr>,
    line: Option<Line>,
    /// The opponent, or whoever was last let in to a seat that is still free.
    opponent: Option<Pass>,
    /// What that newcomer announced, which is stored only if they get the seat.
    newcomer_addresses: Vec<Multiaddr>,
    dialer: Dialer,
    down_at: Option<Instant>,
    slow_at: Option<Instant>,
    unreachable_at: Option<Instant>,
    /// Message bytes received, which for a spectator is its place in the log.
    received: u64,
}

impl Table {
    fn new(lease: Lease, mut route: Route, end: LinkEnd) -> Table {
        route.listen = lease.sockets.iter().map(|socket| Address(socket.address())).collect();
        let hub = &lease.hub;
        // A spectator takes no part in punching, so its host is no more than a visitor to it.
        let standing =
            if route.role == Role::Spectator { Standing::Visitor } else { Standing::Opponent };
        let peer = route.peer.and_then(|key| transport::peer_of(&key.0));
        Table {
            view: hub.watch(),
            stored_route: None,
            settling: Some(Task::spawn(presence::settle(
                hub.clone(),
                lease.sockets.clone(),
                route.clone(),
            ))),
            invites: None,
            announced: Vec::new(),
            line: None,
            opponent: peer.map(|peer| hub.passes.issue(peer, standing)),
            newcomer_addresses: Vec::new(),
            dialer: Dialer::new(hub.clone()),
            down_at: None,
            slow_at: None,
            unreachable_at: None,
            received: 0,
            lease,
            route,
            end,
        }
    }

    /// Waits for something to happen. Nothing is lost if this is cancelled.
    async fn wait(&mut self) -> Wake {
        tokio::select! {
            command = self.end.commands.recv() => Wake::Command(command),
            frame = when(self.line.as_mut().map(|line| line.inbox.recv())) => Wake::Frame(frame),
            Some(visitor) = self.lease.visitors.recv() => Wake::Visitor(Box::new(visitor)),
            _ = when(self.settling.as_mut().map(|task| &mut task.0)) => Wake::Settled,
            () = when(self.down_at.map(sleep_until)) => Wake::HandoverFailed,
            () = when(self.slow_at.map(sleep_until)) => Wake::Slow,
            () = when(self.unreachable_at.map(sleep_until)) => Wake::Unreachable,
            _ = self.view.changed() => Wake::ViewChanged,
        }
    }

    async fn handle(&mut self, wake: Wake) -> Option<Duty> {
        match wake {
            Wake::Command(None) => return Some(Duty::Close),
            Wake::Command(Some(Command::Answer { peer, admit })) => {
                return Some(Duty::Answer(peer, admit));
            }
            Wake::Command(Some(Command::Publish(bytes))) => return Some(Duty::Publish(bytes)),
            Wake::Visitor(visitor) => return Some(Duty::Visitor(visitor)),
            Wake::Command(Some(Command::Seat(key))) => self.seat(key).await,
            Wake::Command(Some(Command::Send(message))) if message.len() > MAX_MESSAGE => {
                tracing::error!(bytes = message.len(), "a message is too long to send")
            }
            Wake::Command(Some(Command::Send(message))) => self.send(&Frame::Message(message)),
            Wake::Frame(Some(Frame::Message(message))) => {
                self.received += message.len() as u64;
                self.emit(Event::Message(message)).await;
            }
            Wake::Frame(Some(Frame::Addresses(addresses))) => self.learn(addresses).await,
            Wake::Frame(None) => self.lose_line(),
            Wake::Settled => {
                self.settling = None;
                self.share_addresses().await;
            }
            Wake::ViewChanged => self.share_addresses().await,
            Wake::HandoverFailed => {
                self.down_at = None;
                self.emit(Event::Down).await;
            }
            Wake::Slow => {
                self.slow_at = None;
                self.progress(&format!("No answer from {} yet; still trying", self.whom())).await;
            }
            Wake::Unreachable => {
                self.unreachable_at = None;
                self.emit(Event::Unreachable(self.failure_report())).await;
            }
        }
        None
    }

    fn emit(&self, event: Event) -> impl Future<Output = ()> + use<> {
        let events = self.end.events.clone();
        async move { drop(events.send(event).await) }
    }

    fn progress(&self, text: &str) -> impl Future<Output = ()> + use<> {
        self.emit(Event::Progress(text.into()))
    }

    fn send(&mut self, frame: &Frame) {
        let is_player = self.route.role != Role::Spectator;
        if is_player && self.line.as_ref().is_some_and(|line| !line.send(frame.encode())) {
            self.lose_line();
        }
    }

    /// Makes a stream the match's own. `reply` goes out on it before anything else.
    async fn take_line(
        &mut self,
        key: Key,
        connection: Connection,
        stream: Stream,
        reply: Option<Vec<u8>>,
    ) {
        if self.peer() != Some(connection.peer) {
            self.opponent = Some(self.lease.hub.passes.issue(connection.peer, Standing::Opponent));
            self.newcomer_addresses.clear();
        }
        let path = connection.path;
        tracing::debug!(connection = %connection.id, %path, "a new stream");
        let line = self.line.insert(Line::start(self.lease.hub.clone(), connection, stream));
        if let Some(reply) = reply {
            line.send(reply);
        }
        self.down_at = None;
        self.stop_missing_peer();
        self.announced.clear();
        self.share_addresses().await;
        self.emit(Event::Up { peer: key, path }).await;
    }

    fn lose_line(&mut self) {
        let Some(Line { connection, .. }) = self.line.take() else { return };
        let has_other = self
            .view
            .borrow()
            .connections_to(connection.peer)
            .any(|other| other.id != connection.id);
        // Relays cut circuits as a matter of course, and a new one is quickly made.
        let may_move = has_other || connection.path == Path::Relayed;
        self.down_at = Some(Instant::now() + if may_move { HANDOVER } else { Duration::ZERO });
        self.start_missing_peer();
    }

    fn start_missing_peer(&mut self) {
        let after = |wait| self.route.peer.map(|_| Instant::now() + wait);
        (self.slow_at, self.unreachable_at) = (after(SLOW_AFTER), after(UNREACHABLE_AFTER));
    }

    fn stop_missing_peer(&mut self) {
        (self.slow_at, self.unreachable_at) = (None, None);
    }

    async fn seat(&mut self, key: Key) {
        let Some(peer) = transport::peer_of(&key) else { return };
        if self.route.role == Role::Spectator || self.route.peer.is_some_and(|known| known.0 != key)
        {
            return tracing::error!("the seat cannot go to another key");
        }
        (self.route.peer, self.route.seated) = (Some(Hex(key)), true);
        if self.peer() == Some(peer) {
            self.route.learn(&mem::take(&mut self.newcomer_addresses));
        } else {
            self.opponent = Some(self.lease.hub.passes.issue(peer, Standing::Opponent));
            self.lose_line();
        }
        self.store_route().await;
    }

    async fn learn(&mut self, addresses: Vec<Multiaddr>) {
        if self.line.as_mut().is_some_and(|line| !line.announcements.take(ANNOUNCEMENT_RATE)) {
            self.lose_line();
        } else if self.route.peer.is_some() {
            self.route.learn(&addresses);
            self.store_route().await;
        } else {
            self.newcomer_addresses = addresses;
        }
    }

    async fn store_route(&mut self) {
        if self.stored_route.as_ref() != Some(&self.route) {
            self.stored_route = Some(self.route.clone());
            self.emit(Event::Route(self.route.clone())).await;
        }
    }

    /// Tells the opponent and the player where this node is now, if that has changed.
    async fn share_addresses(&mut self) {
        if self.route.role == Role::Spectator {
            return;
        }
        let (addresses, found_relays) = {
            let view = self.view.borrow();
            (
                presence::addresses(&view, &self.lease.sockets, &self.route),
                presence::found_relays(&view),
            )
        };
        if self.route.internet && !found_relays.is_empty() {
            self.route.found_relays = found_relays;
            self.store_route().await;
        }
        if self.line.is_some() && addresses != self.announced {
            self.send(&Frame::Addresses(addresses.clone()));
            self.announced.clone_from(&addresses);
        }
        if self.settling.is_none()
            && self.invites.as_ref().is_none_or(|invites| invites.player.addresses != addresses)
        {
            let (player, watch) = self.route.invites(self.lease.hub.key, &addresses);
            let invites = Invites {
                player,
                watch,
                warning: presence::warning(&self.view.borrow(), &addresses, &self.route),
            };
            self.invites = Some(invites.clone());
            self.emit(Event::Invites(invites)).await;
        }
    }

    fn peer(&self) -> Option<PeerId> {
        self.opponent.as_ref().map(|pass| pass.peer)
    }

    fn targets(&self) -> Vec<Target> {
        let view = self.view.borrow();
        let heard = view
            .neighbours
            .iter()
            .filter(|(peer, _)| self.route.lan && Some(*peer) == self.peer())
            .take(4);
        let known = self.route.peer_addresses.iter().map(|address| &address.0);
        Target::among(known.chain(heard.map(|(_, address)| address)).cloned())
    }

    fn pursue(&mut self, aim: Aim) {
        if let Some(peer) = self.peer() {
            let targets = if aim == Aim::Nothing { Vec::new() } else { self.targets() };
            self.dialer.pursue(aim, peer, targets);
        }
    }

    fn whom(&self) -> &'static str {
        if self.route.seated { "your opponent" } else { "the host" }
    }

    fn failure_report(&self) -> String {
        let tried = self.dialer.tried();
        let tried = if tried.is_empty() {
            "No address is known.".into()
        } else {
            format!("Tried:\n  {}", tried.join("\n  "))
        };
        let is_local = |address: &Address| Scope::of(&address.0) < Scope::Public;
        let advice = if self.route.seated {
            "Ask them to run `facedown resume`. If you have both changed address, one of you gives the other the invite that `resume` prints."
        } else if self.route.peer_addresses.iter().all(is_local) {
            "This invite works only on the host's own network. Check that they are still hosting; if you are elsewhere, ask them to host with --internet or --relay and send the new invite."
        } else {
            "Check that they are still hosting and that this is their newest invite. If so, ask them to host with --internet or --relay, or host yourself; `facedown doctor` tests your connection."
        };
        format!("Could not reach {}. {tried}\n{advice}", self.whom())
    }

    /// Waits a limited time for the opponent to read the last messages, and for `others` to end.
    async fn hang_up(&mut self, others: impl Future<Output = ()>) {
        self.pursue(Aim::Nothing);
        let line = self.line.take();
        let finished = futures::future::OptionFuture::from(line.map(Line::finish));
        let _ = timeout(FAREWELL, async { tokio::join!(finished, others) }).await;
    }
}
