//! A transport for the real link drivers, whose connections die and whose addresses change.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use facedown_core::link::{Event, Path, Route, address};
use facedown_engine::{Chance, SeededChance};
use facedown_net::link::{
    Action, ConnectionId, DialId, Input, LinkDriver, PeerConnection, StreamId, Surroundings, Target,
};
use facedown_net::wire::{Frame, Hello, Reply};
use facedown_protocol::PlayerKey;
use multiaddr::{Multiaddr, PeerId};

/// The longest that a dead connection or an unanswered dial goes unnoticed, in milliseconds.
const SLOWEST_NOTICE: u32 = 10_000;

/// A computer's place in the list of sites.
pub type SiteId = usize;

/// Where one computer is on the network.
pub struct Site {
    pub key: PlayerKey,
    /// Whether its own address can be dialled.
    pub is_reachable: bool,
    address: Multiaddr,
    link: Option<(LinkDriver, Route)>,
    /// Counts its links, so that nothing meant for one reaches the next.
    run: u32,
    /// The connections that it believes in.
    connections: Vec<PeerConnection>,
}

/// One end of a stream or a connection: a site, in one of its runs.
type End = (SiteId, u32);

struct Stream {
    connection: ConnectionId,
    /// The opener's end, then the other. That has a number once the hello has arrived.
    ends: [(End, Option<StreamId>); 2],
    /// When the last thing arrives at each end, so that nothing overtakes it.
    busy_until: [Duration; 2],
}

enum Carried {
    Hello(Hello),
    Reply(Reply),
    Frame(Frame),
    Hangup,
}

enum Due {
    Input(Input),
    /// A dial, or with `None` a punch, has got through.
    Connect(End, Path, Option<DialId>),
    Disconnect(ConnectionId),
    /// Something reaches this end of the stream at this place in the list.
    Arrive(usize, usize, Carried),
}

pub struct Network {
    pub sites: Vec<Site>,
    /// Whether every site has a place on one relay.
    has_relay: bool,
    /// Whether a relayed connection leads to a direct one.
    can_punch: bool,
    /// Nothing can be dialled before this.
    pub outage_until: Duration,
    now: Duration,
    chance: SeededChance,
    agenda: BTreeMap<(Duration, u64), (End, Due)>,
    numbers: u64,
    /// The connections that really work.
    alive: BTreeMap<ConnectionId, [End; 2]>,
    streams: Vec<Stream>,
    stream_places: BTreeMap<(End, StreamId), (usize, usize)>,
    events: VecDeque<(SiteId, Event)>,
}

fn circuit() -> Multiaddr {
    let relay = PeerId::from_bytes(&[0, 1, 7]).unwrap();
    address::circuit(relay, &"/ip4/192.0.2.1/tcp/4001".parse().unwrap())
}

impl Network {
    /// The first key is the host's, whom there is always a way to reach.
    pub fn new(keys: &[PlayerKey], is_lan: bool, seed: u64) -> Network {
        let mut chance = SeededChance::new(seed);
        let has_relay = !is_lan && chance.below(3) > 0;
        let site = |key: &PlayerKey| Site {
            key: *key,
            is_reachable: !has_relay || chance.below(2) == 0,
            address: Multiaddr::empty(),
            link: None,
            run: 0,
            connections: Vec::new(),
        };
        let mut network = Network {
            sites: keys.iter().map(site).collect(),
            has_relay,
            can_punch: chance.below(2) == 0,
            outage_until: Duration::ZERO,
            now: Duration::ZERO,
            chance,
            agenda: BTreeMap::new(),
            numbers: 0,
            alive: BTreeMap::new(),
            streams: Vec::new(),
            stream_places: BTreeMap::new(),
            events: VecDeque::new(),
        };
        (0..keys.len()).for_each(|site| network.relocate(site));
        network
    }

    /// Gives a site a new address, for its next link.
    pub fn relocate(&mut self, site: SiteId) {
        self.numbers += 1;
        let ip = std::net::Ipv4Addr::from_bits(0x0a00_0000 + self.numbers as u32);
        self.sites[site].address = format!("/ip4/{ip}/tcp/4001").parse().unwrap();
    }

    /// Whether a route holds an address that leads to `site` now.
    pub fn leads_to(&self, route: &Route, site: SiteId) -> bool {
        let site = &self.sites[site];
        let works = |known: &Multiaddr| {
            *known == circuit() || (site.is_reachable && *known == site.address)
        };
        route.peer_addresses.iter().any(|known| works(&known.0))
    }

    pub fn is_open(&self, site: SiteId) -> bool {
        self.sites[site].link.is_some()
    }

    pub fn open(&mut self, now: Duration, site: SiteId, route: Route) {
        self.kill(now, site);
        let (own, seed) = ((self.sites[site].key, route.clone()), self.chance.next_u64());
        let driver = LinkDriver::new(now, own, "someone".into(), self.surroundings(site), seed);
        self.sites[site].link = Some((driver, route));
        self.tell(now, site, Input::Timeout);
    }

    /// Ends a site's link with no word to anyone.
    pub fn kill(&mut self, now: Duration, site: SiteId) {
        self.cut(now, site);
        self.events.retain(|(to, _)| *to != site);
        let site = &mut self.sites[site];
        (site.link, site.run) = (None, site.run + 1);
        site.connections.clear();
    }

    /// Breaks every connection of a site. Each end finds out in its own time.
    pub fn cut(&mut self, now: Duration, site: SiteId) {
        self.now = now;
        let is_theirs =
            |_: &ConnectionId, ends: &mut [End; 2]| ends.iter().any(|end| end.0 == site);
        for (id, ends) in self.alive.extract_if(.., is_theirs).collect::<Vec<_>>() {
            for end in ends {
                let within = self.notice_time();
                self.plan(end, within, Due::Disconnect(id));
            }
        }
    }

    /// Gives a site's link an input, and carries out what comes of it.
    pub fn tell(&mut self, now: Duration, site: SiteId, input: Input) {
        self.now = now;
        let Some((driver, _)) = &mut self.sites[site].link else { return };
        driver.handle(now, input);
        while let Some(action) =
            self.sites[site].link.as_mut().and_then(|link| link.0.poll_action())
        {
            self.carry_out(self.end(site), action);
        }
        if self.sites[site].link.as_ref().is_some_and(|link| link.0.has_ended()) {
            let told = std::mem::take(&mut self.events);
            self.kill(now, site);
            self.events = told;
        }
    }

    pub fn poll_event(&mut self) -> Option<(SiteId, Event)> {
        self.events.pop_front()
    }

    pub fn wake_at(&self) -> Option<Duration> {
        let alarms = self.sites.iter().filter_map(|site| site.link.as_ref()?.0.wake_at());
        alarms.chain(self.agenda.keys().next().map(|(at, _)| *at)).min()
    }

    /// Does one thing that is due.
    pub fn step(&mut self, now: Duration) {
        self.now = now;
        if let Some(next) = self.agenda.first_entry().filter(|next| next.key().0 <= now) {
            let (end, due) = next.remove();
            return if end == self.end(end.0) {
                self.deliver(end, due)
            };
        }
        let is_due = |site: &Site| {
            site.link.as_ref().and_then(|link| link.0.wake_at()).is_some_and(|at| at <= now)
        };
        let site = self.sites.iter().position(is_due).unwrap();
        self.tell(now, site, Input::Timeout);
    }

    fn end(&self, site: SiteId) -> End {
        (site, self.sites[site].run)
    }

    fn notice_time(&mut self) -> u32 {
        if self.chance.below(4) == 0 { SLOWEST_NOTICE } else { 500 }
    }

    fn plan(&mut self, end: End, within_ms: u32, due: Due) {
        let delay = Duration::from_millis(self.chance.below(within_ms).into());
        self.plan_at(end, self.now + delay, due);
    }

    fn plan_at(&mut self, end: End, at: Duration, due: Due) {
        self.numbers += 1;
        self.agenda.insert((at, self.numbers), (end, due));
    }

    fn surroundings(&self, site: SiteId) -> Surroundings {
        let site = &self.sites[site];
        Surroundings {
            connections: site.connections.clone(),
            addresses: self
                .has_relay
                .then(circuit)
                .into_iter()
                .chain([site.address.clone()])
                .collect(),
            is_settled: true,
            ..Surroundings::default()
        }
    }

    fn carry_out(&mut self, from: End, action: Action) {
        match action {
            Action::Tell(event) => self.events.push_back((from.0, event)),
            Action::Dial(dial, key, target) => self.dial(from, dial, key, &target),
            Action::CancelDial(_) => {}
            Action::Greet(id, connection, hello) => {
                // A stream on a dead connection ends only when that is noticed.
                let ends = self.alive.get(&connection).into_iter().flatten();
                let other = ends.copied().find(|end| *end != from).unwrap_or(from);
                let ends = [(from, Some(id)), (other, None)];
                self.stream_places.insert((from, id), (self.streams.len(), 0));
                self.streams.push(Stream { connection, ends, busy_until: [self.now; 2] });
                self.write(from, id, Carried::Hello(hello));
            }
            Action::Reply(id, reply) => self.write(from, id, Carried::Reply(reply)),
            Action::Send(id, frame) => self.write(from, id, Carried::Frame(frame)),
            Action::Finish(id) | Action::Drop(id) => self.write(from, id, Carried::Hangup),
        }
    }

    fn dial(&mut self, from: End, dial: DialId, key: PlayerKey, target: &Target) {
        let to = self.sites.iter().position(|site| site.key == key).unwrap();
        let site = &self.sites[to];
        let (path, leads_there) = match target {
            Target::Direct(address) => {
                (Path::Direct, site.is_reachable && *address == site.address)
            }
            Target::Through(_) => (Path::Relayed, true),
        };
        if leads_there {
            self.plan(from, 300, Due::Connect(self.end(to), path, Some(dial)));
        } else {
            self.fail(from, dial);
        }
    }

    fn fail(&mut self, from: End, dial: DialId) {
        let within = self.notice_time();
        self.plan(from, within, Due::Input(Input::Dialled(dial, Err("no answer".into()))));
    }

    fn write(&mut self, from: End, id: StreamId, carried: Carried) {
        let (place, side) = self.stream_places[&(from, id)];
        if !matches!(carried, Carried::Hangup) {
            self.plan(from, 5, Due::Input(Input::Written(id)));
        }
        self.carry(place, 1 - side, carried);
    }

    fn carry(&mut self, place: usize, to: usize, carried: Carried) {
        let delay = Duration::from_millis(self.chance.below(20).into());
        let stream = &mut self.streams[place];
        stream.busy_until[to] = stream.busy_until[to].max(self.now + delay);
        let (end, at) = (stream.ends[to].0, stream.busy_until[to]);
        self.plan_at(end, at, Due::Arrive(place, to, carried));
    }

    fn deliver(&mut self, end: End, due: Due) {
        match due {
            Due::Input(input) => self.tell(self.now, end.0, input),
            Due::Connect(to, path, dial) => self.connect([end, to], path, dial),
            Due::Disconnect(id) => {
                self.sites[end.0].connections.retain(|connection| connection.id != id);
                self.tell(self.now, end.0, Input::Surroundings(self.surroundings(end.0)));
            }
            Due::Arrive(place, side, carried)
                if self.alive.contains_key(&self.streams[place].connection) =>
            {
                let input = match (self.streams[place].ends[side].1, carried) {
                    (_, Carried::Hello(hello)) => return self.receive(end, place, hello),
                    (None, _) => return,
                    (Some(id), Carried::Reply(reply)) => Input::Reply(id, reply),
                    (Some(id), Carried::Frame(frame)) => Input::Frame(id, frame),
                    (Some(id), Carried::Hangup) => Input::Ended(id),
                };
                self.tell(self.now, end.0, input);
            }
            Due::Arrive(..) => {}
        }
    }

    fn connect(&mut self, ends: [End; 2], path: Path, dial: Option<DialId>) {
        let [from, to] = ends;
        if self.now < self.outage_until || to != self.end(to.0) || !self.is_open(to.0) {
            return dial.into_iter().for_each(|dial| self.fail(from, dial));
        }
        self.numbers += 1;
        let id = ConnectionId(self.numbers);
        self.alive.insert(id, ends);
        for (site, other) in [(to.0, from.0), (from.0, to.0)] {
            let connection = PeerConnection {
                id,
                key: self.sites[other].key,
                path,
                is_local: path == Path::Direct,
            };
            self.sites[site].connections.push(connection);
            self.tell(self.now, site, Input::Surroundings(self.surroundings(site)));
        }
        dial.into_iter().for_each(|dial| self.tell(self.now, from.0, Input::Dialled(dial, Ok(id))));
        if path == Path::Relayed && self.can_punch {
            self.plan(from, 3000, Due::Connect(to, Path::Direct, None));
        }
    }

    fn receive(&mut self, end: End, place: usize, hello: Hello) {
        let (site, stream) = (&mut self.sites[end.0], &mut self.streams[place]);
        let from = site.connections.iter().find(|connection| connection.id == stream.connection);
        match (&mut site.link, hello) {
            (Some((driver, route)), Hello::Visit(table, purpose)) if table == route.table => {
                let id = driver.handle_hello(self.now, *from.unwrap(), purpose);
                stream.ends[1].1 = Some(id);
                self.stream_places.insert((end, id), (place, 1));
                self.tell(self.now, end.0, Input::Timeout);
            }
            _ => self.carry(place, 0, Carried::Reply(Reply::NoTable)),
        }
    }
}
