//! Follows someone else's match, checking every record and storing none.

use std::sync::Arc;
use std::time::Duration;

use facedown_engine::{CardSet, Game};
use facedown_protocol::{Follower, Log, LogError, card_set};
use tokio::time::{Instant, sleep_until};

use super::guest::Arrival;
use super::handle::{Outlet, Request};
use super::{Connection, DEFAULT_CLOCK_SECONDS, MatchHandle, Node, Snapshot, Waiting};
use crate::driver::{Chronicle, Clock, Wait};
use crate::error::Explain;
use crate::games::with_game;
use crate::net::{Event, Invite, Link, NetArgs, Route};
use crate::{Error, GameId, Report, Result};

const BAD_LOG: &str = "the host sent a log that cannot be followed";

impl Node {
    /// Follows a match as a spectator. It returns once the terms have arrived.
    pub async fn watch(
        &self,
        invite: &Invite,
        net: &NetArgs,
        mut progress: impl FnMut(&str) + Send,
    ) -> Result<MatchHandle> {
        let route = Route::watch(invite).map_err(Error::new)?;
        let mut arrival = Arrival::open(self, route, invite, net).await?;
        let mut start = Vec::new();
        let log = loop {
            start.extend(arrival.next_message(&mut progress).await?);
            match Log::read(&start) {
                Err(LogError::Empty) => {}
                log => break log.explain(BAD_LOG)?,
            }
        };
        if *log.offer().host().key.as_bytes() != invite.key() {
            return Err(Error::new("the match is not hosted by the key in the invite"));
        }
        let game: GameId = log.terms().game.parse()?;
        with_game!(game, G => Spectator::<G>::start(game, &start, arrival))
    }
}

struct Spectator<G: Game> {
    follower: Follower<G>,
    cards: Arc<G::Cards>,
    chronicle: Chronicle,
    connection: Connection,
    clock: Clock,
    started: Instant,
}

impl<G: Game> Spectator<G> {
    fn start(game: GameId, start: &[u8], arrival: Arrival) -> Result<MatchHandle> {
        let follower = Follower::<G>::new(start).explain(BAD_LOG)?;
        let log = follower.log();
        let mut spectator = Spectator {
            cards: card_set::<G>(log.terms()).explain(BAD_LOG)?,
            chronicle: Chronicle::new(game, log, None),
            connection: Connection::default(),
            clock: Clock::new(log.terms().clock_seconds),
            started: Instant::now(),
            follower,
        };
        let (mut outlet, handle) = Outlet::new(spectator.snapshot(), spectator.cards.source());
        let Arrival { mut link, state, .. } = arrival;
        // Catching up can take a while, so it stays off the threads that run the network.
        let runtime = tokio::runtime::Handle::current();
        tokio::task::spawn_blocking(move || {
            let error = runtime.block_on(spectator.follow(&mut link, state, &mut outlet)).err();
            let mut last = spectator.snapshot();
            last.verdict = Some(spectator.report());
            outlet.show(last.stopped(error), spectator.follower.log_bytes());
            runtime.block_on(link.close());
        });
        Ok(handle)
    }

    /// Runs until the log is complete, the spectator leaves, or the host has been out of reach for
    /// as long as a player would wait.
    async fn follow(
        &mut self,
        link: &mut Link,
        mut event: Option<Event>,
        outlet: &mut Outlet,
    ) -> Result<()> {
        let limit = self.follower.log().terms().clock_seconds.unwrap_or(DEFAULT_CLOCK_SECONDS);
        let (patience, mut lost_at) = (Duration::from_secs(limit.into()), None);
        loop {
            let news = event.as_ref().map(|event| self.connection.follow(event));
            news.into_iter().flatten().for_each(|news| outlet.tell(news));
            match event.take() {
                Some(Event::Message(bytes)) => self.follower.feed(&bytes).explain(BAD_LOG)?,
                Some(Event::Refused(refusal)) => return Err(Error::new(refusal)),
                Some(Event::Down) => lost_at = lost_at.or(Some(Instant::now())),
                Some(Event::Up { .. }) => lost_at = None,
                _ => {}
            }
            while let Some(update) = self.follower.poll_update() {
                let news = self.chronicle.record(&*self.cards, self.follower.log(), &update);
                news.into_iter().for_each(|news| outlet.tell(news));
            }
            if self.follower.is_settled() {
                return Ok(());
            }
            outlet.show(self.snapshot(), self.follower.log_bytes());
            tokio::select! {
                next = link.events.recv() => {
                    event = Some(next.ok_or_else(|| Error::new("the link has closed"))?);
                }
                () = sleep_until(lost_at.unwrap_or_else(Instant::now) + patience), if lost_at.is_some() => {
                    return Ok(());
                }
                request = outlet.requests.recv() => {
                    let Some(Request::Command(_, reply)) = request else { return Ok(()) };
                    let _ = reply.send(Err(Error::new("a spectator can only watch")));
                }
            }
        }
    }

    fn report(&self) -> Report {
        Report::new(&self.follower.verdict(), Some(self.follower.log()))
    }

    fn snapshot(&mut self) -> Snapshot {
        let (follower, now) = (&self.follower, self.started.elapsed());
        let (log, state, outcome) = (follower.log(), follower.state(), follower.outcome());
        let owing = state.and_then(|state| state.owes()).filter(|_| outcome.is_none());
        self.clock.follow(now, owing.map(|(seat, _)| Wait { seat, events: log.events() }));
        Snapshot {
            connection: self.connection.clone(),
            waiting: owing.map(|(seat, _)| Waiting::new(seat, &self.clock, now)),
            verdict: outcome.map(|_| self.report()),
            ..self.chronicle.snapshot(log, state, outcome, follower.is_settled())
        }
    }
}
