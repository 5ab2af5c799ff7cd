//! The loop that joins a tournament's organiser to its hall, its files and its screen.

mod callers;
mod petitions;
mod progress;
mod round_time;
mod tables;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use facedown_protocol::tournament::{Entry, List, Number, Record, Tournament};
use facedown_protocol::{Identity, PlayerKey};
use tokio::sync::mpsc;

use self::callers::Attendance;
use self::tables::TableWatch;
use super::handle::{Board, Request, Screen, Viewer};
use super::{Status, TournamentHandle, TournamentNews};
use crate::error::{Error, Result};
use crate::home::{Procedure, TournamentFiles};
use crate::link::calls::{Call, CallEvent};
use crate::link::{Event, Link, NetOptions, Route};
use crate::model::Knock;
use crate::platform::Platform;
use crate::play::Node;
use crate::witness::{Limits, Office};

/// How often deadlines are looked at, and results are passed on to everyone.
const TICK: Duration = Duration::from_millis(500);
/// A longer gap between two ticks is a suspension, for which no player is to blame.
const SUSPENSION: Duration = Duration::from_secs(10);
/// How long players have to come back after that or a restart, before any deadline runs.
const RECONNECTING: Duration = Duration::from_secs(30);
/// How many messages may share one round of writes.
const BATCH: usize = 64;
/// After the end it stays until all have left, or nobody has read anything for this long.
const FAREWELL: Duration = Duration::from_secs(20);

type Arrivals = mpsc::UnboundedReceiver<(Duration, CallEvent)>;

/// A hall that is open on the network.
pub(super) struct Hall {
    link: Link,
    arrivals: Arrivals,
}

struct Organiser {
    identity: Identity,
    tournament: Tournament,
    files: TournamentFiles,
    procedure: Procedure,
    office: Office,
    calls: BTreeMap<Call, Attendance>,
    /// Each player's newest call.
    players: BTreeMap<PlayerKey, Call>,
    applicants: Vec<Entry>,
    /// Why each entry that waited was turned down.
    turned_down: BTreeMap<PlayerKey, String>,
    /// The closed lists that players have shown.
    lists: BTreeMap<Number, List>,
    /// One for each table of the newest round.
    tables: Vec<TableWatch>,
    /// When the check-in, the round or the pause began, or else when players should be back.
    since: Duration,
    /// The match logs, once it has ended.
    logs: Option<Vec<u8>>,
    last_read: Duration,
    viewers: Vec<Viewer>,
    screen: Screen,
    status: Status,
}

pub(super) async fn open_hall(node: &Node, route: Route, net: &NetOptions) -> Result<Hall> {
    let (mut net, platform) = (net.clone(), node.platform.clone());
    if net.relay.is_empty() {
        net.relay = node.home().settings().relays;
    }
    let (events, arrivals) = mpsc::unbounded_channel();
    let switchboard = Arc::new(move |event| drop(events.send((platform.now(), event))));
    Ok(Hall { link: node.network.open_hall(route, &net, switchboard).await?, arrivals })
}

pub(super) fn start(
    node: &Node,
    (files, tournament): (TournamentFiles, Tournament),
    hall: Hall,
) -> Result<TournamentHandle> {
    let max_matches = tournament.rules().max_players.into();
    let limits = Limits { max_matches, keep: Duration::MAX, admitted: Vec::new() };
    let office = Office::open(node.identity.clone(), files.office(), limits)?;
    let status = Status {
        name: Some(files.name().into()),
        is_organiser: true,
        procedure: files.part.procedure,
        out: files.part.out.clone(),
        ..Status::default()
    };
    let board =
        Board { tournament: Some(tournament.clone()), status: status.clone(), ..Board::default() };
    let ((screen, handle), now) = (Screen::new(node, board), node.platform.now());
    let since = if tournament.has_closed() { now + RECONNECTING } else { now };
    let mut organiser = Organiser {
        identity: node.identity.clone(),
        procedure: files.part.procedure.unwrap_or_default(),
        tournament,
        files,
        office,
        calls: BTreeMap::new(),
        players: BTreeMap::new(),
        applicants: Vec::new(),
        turned_down: BTreeMap::new(),
        lists: BTreeMap::new(),
        tables: Vec::new(),
        since,
        logs: None,
        last_read: now,
        viewers: Vec::new(),
        screen,
        status,
    };
    organiser.recall_lists()?;
    organiser.watch_tables(since);
    let platform = node.platform.clone();
    node.platform.spawn_blocking(Box::pin(async move {
        let Hall { mut link, mut arrivals } = hall;
        let outcome = organiser.run(&*platform, &mut link, &mut arrivals).await;
        let Organiser { screen, status, calls, files, office, .. } = organiser;
        drop((calls, arrivals, files, office));
        link.close().await;
        screen.stop(status, outcome);
    }));
    Ok(handle)
}

impl Organiser {
    async fn run(
        &mut self,
        platform: &dyn Platform,
        link: &mut Link,
        arrivals: &mut Arrivals,
    ) -> Result<()> {
        let (mut tick_at, back_by) = (platform.now(), self.since);
        loop {
            let now = platform.now();
            if now > tick_at + SUSPENSION {
                self.since = now + RECONNECTING;
                self.watch_tables(self.since);
            }
            if tick_at <= now {
                self.tick(now)?;
                tick_at = platform.now() + TICK;
                let is_needless = self.calls.is_empty() || self.last_read + FAREWELL <= now;
                if self.logs.is_some() && is_needless && back_by <= now {
                    return Ok(());
                }
            }
            tokio::select! {
                Some(first) = arrivals.recv() => {
                    let more = std::iter::from_fn(|| arrivals.try_recv().ok());
                    for (at, event) in [first].into_iter().chain(more).take(BATCH) {
                        self.handle_call_event(at, event)?;
                    }
                    self.carry_out(platform.now());
                }
                event = link.events.recv() => {
                    self.handle_link_event(event.ok_or_else(|| Error::new("the link has closed"))?)?;
                }
                request = self.screen.requests.recv() => match request {
                    Some(Request::Order(order, reply)) => {
                        let obeyed = self.obey(platform.now(), order);
                        self.tick(platform.now())?;
                        let _ = reply.send(obeyed);
                    }
                    Some(Request::Enter(_, reply)) => {
                        let _ = reply.send(Err(Error::new("to play too, enter from another home")));
                    }
                    Some(Request::Watch(viewer)) => self.viewers.push(viewer),
                    Some(Request::Leave) | None => return Ok(()),
                },
                () = platform.sleep_until(tick_at) => {}
            }
        }
    }

    fn handle_link_event(&mut self, event: Event) -> Result<()> {
        let news = self.status.connection.follow(&event);
        news.into_iter().for_each(|news| self.screen.tell(TournamentNews::Link(news.into())));
        self.screen.show(&self.status);
        match event {
            Event::Route(route) => self.files.update(|part| part.route = route),
            _ => Ok(()),
        }
    }

    /// Signs whatever has become due, stores it, and only then shows it to anyone.
    fn tick(&mut self, now: Duration) -> Result<()> {
        self.score_tables(now)?;
        self.proceed_when_due(now)?;
        self.files.store(&self.tournament)?;
        self.gather_logs(now)?;
        let shown = self.shown_bytes();
        if shown < self.tournament.bytes().len() {
            let new = &self.tournament.bytes()[shown..];
            let follow = |board: &mut Board| board.tournament.as_mut().map(|it| it.extend(new));
            self.screen.change(follow).transpose().map_err(Error::new)?;
        }
        self.answer_readers(now);
        self.office.unload(now);
        self.carry_out(now);
        self.show_status();
        Ok(())
    }

    /// How many bytes of records are on disk, and so may be sent.
    fn shown_bytes(&self) -> usize {
        self.screen.board.borrow().tournament.as_ref().map_or(0, |shown| shown.bytes().len())
    }

    fn show_status(&mut self) {
        let applicant =
            |entry: &Entry| Knock { key: entry.key.to_string(), name: entry.name.clone() };
        self.status.applicants = self.applicants.iter().map(applicant).collect();
        self.status.present = self.tournament.entered().filter(|it| self.is_present(*it)).collect();
        (self.status.next_step, self.status.step) = (self.next_step(), self.step());
        self.screen.show(&self.status);
    }

    fn is_present(&self, player: Number) -> bool {
        self.players.contains_key(&self.tournament.entrant(player).entry.key)
    }

    fn sign(&mut self, record: Record) -> Result<()> {
        self.tournament.sign(&self.identity, record).map_err(Error::new)
    }
}
