//! What hosts, guests and spectators do alike: keep the match's stream, and the way to each other.

use std::collections::VecDeque;
use std::mem;
use std::time::Duration;

use facedown_core::link::address::{Scope, suits};
use facedown_core::link::{Address, Command, Event, Invites, Miss, Path, Role, Route};
use facedown_core::remedy::{HAVE_THEM_REACH_OUT, HAVE_THEM_RESUME, SEE_THE_DOCTOR};
use facedown_core::timing::{Allowance, Rate};
use facedown_protocol::{MAX_MESSAGE_BYTES, PlayerKey};
use multiaddr::Multiaddr;

use super::dialer::{Aim, Dialer, Target};
use super::interface::Actions;
use super::{Action, Input, PeerConnection, StreamId, Surroundings, earliest, take_due};
use crate::wire::{Frame, Reply};

/// How long dialling may fail before the player is told that it goes on.
const SLOW_AFTER: Duration = Duration::from_secs(5);
/// How long dialling may fail before the player is told what was tried.
const UNREACHABLE_AFTER: Duration = Duration::from_secs(20);
/// How long a move to another connection may take before the link counts as down.
const HANDOVER: Duration = Duration::from_secs(3);
/// How long a stream may go on yielding frames after its connection has closed.
const LAST_FRAMES: Duration = Duration::from_secs(1);
/// Each announcement of addresses may be a write to disk.
const ANNOUNCEMENT_RATE: Rate = Rate { burst: 32, interval: Duration::from_secs(1) };
/// Bytes that may wait for an opponent who does not read, before the stream is given up.
const MAX_UNSENT: usize = 64 << 20;
/// What a queued frame costs besides its message, and the most that one of addresses does.
const FRAME_COST: usize = 64;
const ADDRESSES_COST: usize = 4096;

pub(super) struct StreamKeeper {
    pub(super) actions: Actions,
    pub(super) surroundings: Surroundings,
    pub(super) route: Route,
    /// The other side, or whoever was last let in to a seat that is still free.
    pub(super) peer: Option<PlayerKey>,
    /// Message bytes received, which for a spectator is its place in the log.
    pub(super) received: u64,
    key: PlayerKey,
    stored_route: Option<Route>,
    /// The addresses in the newest invites.
    invited_at: Option<Vec<Multiaddr>>,
    stream: Option<MatchStream>,
    /// What a newcomer announced, which is stored only if they get the seat.
    newcomer_addresses: Vec<Multiaddr>,
    dialer: Dialer,
    down_at: Option<Duration>,
    slow_at: Option<Duration>,
    unreachable_at: Option<Duration>,
    /// What a newcomer was last told of the table that they have not found.
    miss: Option<Miss>,
}

/// The one stream that carries the match's messages.
struct MatchStream {
    id: StreamId,
    connection: PeerConnection,
    /// The addresses that its peer was last told.
    announced: Vec<Multiaddr>,
    announcements: Allowance,
    /// The cost of each thing that waits to be written, and their sum.
    unsent: (VecDeque<usize>, usize),
    /// Set once its connection has closed.
    abandon_at: Option<Duration>,
}

impl StreamKeeper {
    pub(super) fn new(
        now: Duration,
        (key, route): (PlayerKey, Route),
        surroundings: Surroundings,
        seed: u64,
    ) -> StreamKeeper {
        let mut keeper = StreamKeeper {
            actions: Actions::default(),
            surroundings,
            peer: route.peer,
            route,
            received: 0,
            key,
            stored_route: None,
            invited_at: None,
            stream: None,
            newcomer_addresses: Vec::new(),
            dialer: Dialer::new(seed),
            down_at: None,
            slow_at: None,
            unreachable_at: None,
            miss: None,
        };
        keeper.start_missing_peer(now);
        keeper.store_route();
        if keeper.route.internet {
            keeper.actions.progress("Asking the router for a port and looking for public relays");
        } else if !keeper.route.relays.is_empty() && keeper.route.role == Role::Host {
            keeper.actions.progress("Asking the relay for a place");
        }
        keeper.share_addresses(now);
        keeper
    }

    /// Takes an input, or gives it back if it is for a host or a guest to take in its own way.
    pub(super) fn handle(&mut self, now: Duration, input: Input) -> Option<Input> {
        let ours = self.stream.as_ref().map(|stream| stream.id);
        match input {
            Input::Command(Command::Seat(key)) => self.seat(now, PlayerKey::from_bytes(key)),
            Input::Command(Command::Send(message)) if message.len() > MAX_MESSAGE_BYTES => {
                tracing::error!(bytes = message.len(), "a message is too long to send");
            }
            Input::Command(Command::Send(message)) => self.send(now, Frame::Message(message)),
            Input::Surroundings(surroundings) => {
                self.surroundings = surroundings;
                self.share_addresses(now);
            }
            Input::Dialled(dial, outcome) => {
                self.dialer.handle_outcome(now, dial, outcome, &mut self.actions);
            }
            Input::Frame(id, Frame::Message(message)) if ours == Some(id) => {
                self.received += message.len() as u64;
                self.actions.tell(Event::Message(message));
            }
            Input::Frame(id, Frame::Addresses(addresses))
                if ours == Some(id) && !self.route.is_to_witness =>
            {
                self.learn(now, addresses);
            }
            Input::Written(id) if ours == Some(id) => {
                let (costs, sum) = &mut self.stream.as_mut()?.unsent;
                *sum -= costs.pop_front()?;
            }
            Input::Ended(id) if ours == Some(id) => self.lose_stream(now),
            other => return Some(other),
        }
        None
    }

    /// The connection under the match's stream, if there is one.
    pub(super) fn connection(&self) -> Option<PeerConnection> {
        self.stream.as_ref().map(|stream| stream.connection)
    }

    /// Makes a stream the match's own. A host welcomes it before anything else goes out.
    pub(super) fn take_stream(&mut self, now: Duration, id: StreamId, connection: PeerConnection) {
        let PeerConnection { key, path, .. } = connection;
        if self.peer.replace(key) != Some(key) {
            self.newcomer_addresses.clear();
        }
        tracing::debug!(connection = connection.id.0, %path, "a new stream");
        let mut stream = MatchStream {
            id,
            connection,
            announced: Vec::new(),
            announcements: Allowance::default(),
            unsent: Default::default(),
            abandon_at: None,
        };
        if self.route.role == Role::Host {
            stream.unsent.0.push_back(0);
            self.actions.push(Action::Reply(id, Reply::Welcome));
        }
        if let Some(replaced) = self.stream.replace(stream) {
            self.actions.push(Action::Drop(replaced.id));
        }
        (self.down_at, self.miss) = (None, None);
        self.stop_missing_peer();
        self.share_addresses(now);
        self.actions.tell(Event::Up { peer: key, path });
    }

    pub(super) fn lose_stream(&mut self, now: Duration) {
        let Some(MatchStream { id, connection, .. }) = self.stream.take() else { return };
        self.actions.push(Action::Drop(id));
        let has_other =
            self.surroundings.connections_to(connection.key).any(|other| other.id != connection.id);
        // Relays cut circuits as a matter of course, and a new one is quickly made.
        let may_move = has_other || connection.path == Path::Relayed;
        self.down_at = Some(now + if may_move { HANDOVER } else { Duration::ZERO });
        self.start_missing_peer(now);
    }

    /// The peer hangs up in turn once it has read everything.
    pub(super) fn finish_stream(&mut self) {
        if let Some(stream) = &self.stream {
            self.actions.push(Action::Finish(stream.id));
        }
    }

    pub(super) fn abandon_dead_stream(&mut self, now: Duration) {
        if let Some(stream) = &mut self.stream
            && !self.surroundings.is_open(stream.connection.id)
            && *stream.abandon_at.get_or_insert(now + LAST_FRAMES) <= now
        {
            self.lose_stream(now);
        }
    }

    pub(super) fn abandons_at(&self) -> Option<Duration> {
        self.stream.as_ref()?.abandon_at
    }

    fn send(&mut self, now: Duration, frame: Frame) {
        let is_player = self.route.role != Role::Spectator;
        let Some(stream) = self.stream.as_mut().filter(|_| is_player) else { return };
        let cost = match &frame {
            Frame::Message(message) => message.len() + FRAME_COST,
            Frame::Addresses(_) => ADDRESSES_COST,
        };
        let (costs, sum) = &mut stream.unsent;
        if *sum + cost > MAX_UNSENT {
            return self.lose_stream(now);
        }
        costs.push_back(cost);
        *sum += cost;
        self.actions.push(Action::Send(stream.id, frame));
    }

    fn seat(&mut self, now: Duration, key: PlayerKey) {
        if self.route.role == Role::Spectator || self.route.peer.is_some_and(|known| known != key) {
            return tracing::error!("the seat cannot go to another key");
        }
        (self.route.peer, self.route.seated) = (Some(key), true);
        if self.peer.replace(key) == Some(key) {
            self.route.learn(&mem::take(&mut self.newcomer_addresses));
        } else {
            self.lose_stream(now);
        }
        self.store_route();
    }

    fn learn(&mut self, now: Duration, addresses: Vec<Multiaddr>) {
        let is_too_fast =
            |stream: &mut MatchStream| !stream.announcements.take(now, ANNOUNCEMENT_RATE);
        if self.stream.as_mut().is_some_and(is_too_fast) {
            self.lose_stream(now);
        } else if self.route.peer.is_some() {
            self.route.learn(&addresses);
            self.store_route();
        } else {
            self.newcomer_addresses = addresses;
        }
    }

    fn store_route(&mut self) {
        if self.stored_route.as_ref() != Some(&self.route) {
            self.stored_route = Some(self.route.clone());
            self.actions.tell(Event::Route(self.route.clone()));
        }
    }

    /// Tells the opponent and the player where this node is now, if that has changed.
    fn share_addresses(&mut self, now: Duration) {
        if self.route.role == Role::Spectator || self.route.is_to_witness {
            return;
        }
        if self.route.internet && !self.surroundings.found_relays.is_empty() {
            self.route.found_relays.clone_from(&self.surroundings.found_relays);
            self.store_route();
        }
        let addresses = self.surroundings.addresses.clone();
        if let Some(stream) = self.stream.as_mut().filter(|stream| stream.announced != addresses) {
            stream.announced.clone_from(&addresses);
            self.send(now, Frame::Addresses(addresses.clone()));
        }
        if self.surroundings.is_settled && self.invited_at.as_ref() != Some(&addresses) {
            let (player, watch) = self.route.invites(self.key, &addresses);
            let warning = self.surroundings.warning.clone();
            self.actions.tell(Event::Invites(Invites { player, watch, warning }));
            self.invited_at = Some(addresses);
        }
    }

    pub(super) fn targets(&self) -> Vec<Target> {
        let neighbours = self.surroundings.neighbours.iter();
        let heard = neighbours.filter(|(key, _)| self.route.lan && Some(*key) == self.peer).take(4);
        let known = self.route.peer_addresses.iter().map(|address| &address.0);
        let all = known.chain(heard.map(|(_, address)| address));
        Target::among(all.filter(|each| suits(each, self.surroundings.is_browser)).cloned())
    }

    pub(super) fn pursue(&mut self, now: Duration, aim: Aim) {
        if let Some(peer) = self.peer {
            let targets = if aim == Aim::Nothing { Vec::new() } else { self.targets() };
            self.dialer.pursue(now, (aim, peer), targets, &mut self.actions);
        }
    }

    pub(super) fn dial_what_is_due(&mut self, now: Duration) {
        self.dialer.advance(now, &self.surroundings, &mut self.actions);
    }

    pub(super) fn wake_at(&self) -> Option<Duration> {
        earliest([self.down_at, self.slow_at, self.unreachable_at, self.dialer.wake_at()])
    }

    pub(super) fn start_missing_peer(&mut self, now: Duration) {
        let after = |wait| self.route.peer.map(|_| now + wait);
        (self.slow_at, self.unreachable_at) = (after(SLOW_AFTER), after(UNREACHABLE_AFTER));
    }

    pub(super) fn stop_missing_peer(&mut self) {
        (self.slow_at, self.unreachable_at) = (None, None);
    }

    /// Tells the player how it stands, while the other side is away.
    pub(super) fn report_absence(&mut self, now: Duration) {
        if take_due(&mut self.down_at, now) {
            self.actions.tell(Event::Down);
        }
        if take_due(&mut self.slow_at, now) {
            self.actions.progress(format!("No answer from {} yet; still trying", self.whom()));
            let miss = self.miss.take();
            self.report_miss(miss.unwrap_or(Miss::NoAnswer));
        }
        if self.miss.is_none() && self.slow_at.is_some() && self.dialer.is_turned_away() {
            self.report_miss(Miss::NoAnswer);
        }
        if take_due(&mut self.unreachable_at, now) {
            self.actions.tell(Event::Unreachable(self.failure_report()));
        }
    }

    pub(super) fn report_miss(&mut self, miss: Miss) {
        let is_newcomer = self.route.role != Role::Host && !self.route.seated;
        if is_newcomer && self.miss.replace(miss) != Some(miss) {
            self.actions.tell(Event::Missed(miss));
        }
    }

    pub(super) fn whom(&self) -> &'static str {
        match self.route {
            Route { is_to_witness: true, .. } => "the witness",
            Route { is_tournament: true, .. } => "the organiser",
            Route { seated: true, .. } => "your opponent",
            _ => "the host",
        }
    }

    fn failure_report(&self) -> String {
        let tried = self.dialer.tried();
        let tried = if tried.is_empty() {
            "No address is known.".into()
        } else {
            format!("Tried:\n  {}", tried.join("\n  "))
        };
        let is_local = |address: &Address| Scope::of(&address.0) < Scope::Public;
        let advice = if self.route.is_to_witness {
            "Check its address, and that it is running.".into()
        } else if self.route.is_tournament {
            "Check that their node is running. If it has moved, open their newest invite.".into()
        } else if self.route.seated {
            HAVE_THEM_RESUME.to_string()
        } else if self.route.peer_addresses.iter().all(is_local) {
            format!(
                "This invite works only on the host's own network. Check that they are still hosting; if you are elsewhere, {HAVE_THEM_REACH_OUT} and send the new invite."
            )
        } else {
            format!(
                "Check that they are still hosting and that this is their newest invite. If so, {HAVE_THEM_REACH_OUT}, or host yourself{SEE_THE_DOCTOR}."
            )
        };
        format!("Could not reach {}. {tried}\n{advice}", self.whom())
    }
}
