//! Joins a [`Driver`] to the real link, clock, bot and screen.

use std::time::Duration;

use facedown_engine::bot::Strategy;
use facedown_engine::{CardSet, Seat};
use facedown_protocol::PlayerKey;
use tokio::time::{Instant, sleep_until, timeout};

use super::handle::{Outlet, Request};
use super::seat::Thinker;
use super::{Command, Connection, MatchHandle, News, Snapshot};
use crate::driver::{Decision, Driver, End, Output};
use crate::home::{Ending, OpenMatch};
use crate::net::{self, Event, Link};
use crate::{Error, Result};

/// How long an outside program has to hear the end of its match.
const BOT_FAREWELL: Duration = Duration::from_secs(2);

/// Everything that a player's match runs on. The driver's time starts at zero.
pub(super) struct Rig<G: Strategy> {
    pub(super) driver: Driver<G>,
    pub(super) files: OpenMatch,
    pub(super) thinker: Option<Thinker<G>>,
    /// What to tell the player first.
    pub(super) warnings: Vec<String>,
}

struct Pump<G: Strategy> {
    rig: Rig<G>,
    link: Link,
    outlet: Outlet,
    connection: Connection,
    started: Instant,
    /// Whether the host turned this guest away before any event.
    refused: bool,
}

impl<G: Strategy> Rig<G> {
    /// Runs the match. `earlier` are the events that were taken from `link` before it began.
    pub(super) fn run(mut self, link: Link, earlier: Vec<Event>) -> MatchHandle {
        let connection = Connection::default();
        let first = self.snapshot(Duration::ZERO, &connection);
        let (outlet, handle) = Outlet::new(first, self.driver.session().cards().source());
        self.warnings.drain(..).for_each(|text| outlet.tell(News::Warning { text }));
        let mut pump =
            Pump { rig: self, link, outlet, connection, started: Instant::now(), refused: false };
        pump.show();
        // Each step may wait for the disk, so the match has a thread to itself.
        let runtime = tokio::runtime::Handle::current();
        tokio::task::spawn_blocking(move || runtime.block_on(pump.run(earlier)));
        handle
    }

    fn snapshot(&mut self, now: Duration, connection: &Connection) -> Snapshot {
        let mut snapshot = self.driver.snapshot(now);
        snapshot.name = Some(self.files.name().into());
        snapshot.connection = connection.clone();
        snapshot.verdict.iter_mut().for_each(|report| report.log = Some(self.files.log_path()));
        snapshot
    }
}

impl<G: Strategy> Pump<G> {
    async fn run(mut self, earlier: Vec<Event>) {
        let stopped = self.pump(earlier).await;
        let (error, end) = match (stopped, self.rig.driver.end().cloned()) {
            (_, Some(End::Failed(error))) => (Some(error), None),
            // Nothing that goes wrong after the log is complete takes the verdict away.
            (Err(error), end) if !self.rig.driver.session().is_settled() => (Some(error), end),
            (_, end) => (None, end),
        };
        let mut last = self.rig.snapshot(self.now(), &self.connection);
        last.verdict = self.rig.driver.report().filter(|_| last.id.is_some());
        let Pump { rig: Rig { driver, mut files, thinker, .. }, link, outlet, refused, .. } = self;
        let session = driver.session();
        last.verdict.iter_mut().for_each(|report| report.log = Some(files.log_path()));
        let tidied = match end {
            Some(End::Settled { delivered }) => files.update(|about| {
                about.ending =
                    Some(if delivered { Ending::Delivered } else { Ending::Unconfirmed });
            }),
            // Nobody took up the offer, or the host turned the acceptance down.
            _ if last.id.is_none() || refused => {
                (last.name, last.verdict) = (None, None);
                files.discard()
            }
            _ => Ok(()),
        };
        tidied.unwrap_or_else(|error| outlet.tell(News::Warning { text: error.to_string() }));
        outlet.show(last.stopped(error), &session.log_bytes()[..session.stored_len()]);
        let farewell = async {
            if let Some(thinker) = thinker {
                let _ = timeout(BOT_FAREWELL, thinker.stop()).await;
            }
        };
        tokio::join!(link.close(), farewell);
        drop((driver, files));
        drop(outlet);
    }

    /// Runs until the driver ends or the player leaves.
    async fn pump(&mut self, earlier: Vec<Event>) -> Result<()> {
        self.flush();
        earlier.into_iter().try_for_each(|event| self.handle_event(event))?;
        loop {
            self.flush();
            if self.rig.driver.end().is_some() {
                return Ok(());
            }
            if self.rig.thinker.is_none() {
                self.show();
            }
            let wake_at = self.started + self.rig.driver.wake_at(self.now());
            tokio::select! {
                event = self.link.events.recv() => {
                    self.handle_event(event.ok_or_else(|| Error::new("the link has closed"))?)?;
                }
                decision = next_decision(&mut self.rig.thinker) => {
                    let now = self.now();
                    self.rig.driver.handle_decision(now, decision?);
                }
                request = self.outlet.requests.recv() => {
                    let Some(Request::Command(command, reply)) = request else { return Ok(()) };
                    let result = self.handle_command(command);
                    self.flush();
                    self.show();
                    let _ = reply.send(result);
                }
                () = sleep_until(wake_at) => {
                    let now = self.now();
                    self.rig.driver.handle_timeout(now);
                }
            }
        }
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn handle_event(&mut self, event: Event) -> Result<()> {
        let now = self.now();
        let news = self.connection.follow(&event);
        let driver = &mut self.rig.driver;
        match event {
            Event::Message(bytes) => driver.handle_message(now, &bytes),
            Event::Up { peer, .. } => driver.handle_link(now, Some(PlayerKey::from_bytes(peer))),
            Event::Down => driver.handle_link(now, None),
            Event::Route(route) => {
                // The match can go on without it, and a fresh invite can stand in for it.
                if let Err(error) = self.rig.files.update(|about| about.route = Some(route)) {
                    self.outlet.tell(News::Warning { text: error.to_string() });
                }
            }
            Event::Refused(refusal) => {
                let session = driver.session();
                if session.seat() == Seat::Guest && session.log().events() == 0 {
                    self.refused = true;
                }
                return Err(Error::new(refusal));
            }
            _ => {}
        }
        if !news.is_empty() {
            self.show();
            news.into_iter().for_each(|news| self.outlet.tell(news));
        }
        Ok(())
    }

    fn handle_command(&mut self, command: Command) -> Result<()> {
        if let Command::Approve { key, admit } = &command
            && let Some(place) = self.connection.knocks.iter().position(|knock| knock.key == *key)
        {
            self.connection.knocks.remove(place);
            let peer = *key.parse::<PlayerKey>().map_err(Error::new)?.as_bytes();
            self.command_link(net::Command::Answer { peer, admit: *admit });
            return Ok(());
        }
        let now = self.now();
        self.rig.driver.handle_command(now, command)
    }

    fn command_link(&self, command: net::Command) {
        // A link that has closed says so through its events.
        let _ = self.link.commands.send(command);
    }

    fn flush(&mut self) {
        while let Some(output) = self.rig.driver.poll_output() {
            match output {
                Output::Net(command) => {
                    if matches!(command, net::Command::Seat(_)) {
                        self.connection.knocks.clear();
                    }
                    self.command_link(command);
                }
                Output::News(news) => self.outlet.tell(news),
                // A bot that has failed says so through its decisions.
                Output::Cue(cue) => drop(self.rig.thinker.as_ref().map(|bot| bot.cues.send(cue))),
            }
        }
    }

    fn show(&mut self) {
        // After a failed write the session is ahead of the disk, and that must not be shown.
        if self.rig.driver.session().unstored().is_empty() {
            let snapshot = self.rig.snapshot(self.now(), &self.connection);
            self.outlet.show(snapshot, self.rig.driver.session().log_bytes());
        }
    }
}

async fn next_decision<G: Strategy>(thinker: &mut Option<Thinker<G>>) -> Result<Decision<G>> {
    let Some(thinker) = thinker else { return std::future::pending().await };
    thinker.decisions.recv().await.unwrap_or_else(|| Err(Error::new("the bot has stopped")))
}
