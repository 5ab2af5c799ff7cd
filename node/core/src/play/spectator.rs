//! A spectator's part in a running match.

use std::time::Duration;

use facedown_engine::{CardSet, Game};
use facedown_protocol::{Log, LogError};

use super::arrival::{Arrival, steps};
use super::handle::Errand;
use super::pump::{self, Outgoing, Participant};
use super::{MatchHandle, Node};
use crate::driver::{BAD_LOG, SpectatorDriver};
use crate::error::{Error, Explain, Result};
use crate::games::GameId;
use crate::link::{Event, Invite, Link, NetOptions, Route};
use crate::model::{Command, Snapshot};
use crate::with_game;

impl Node {
    /// Follows a match as a spectator. It returns once the terms have arrived.
    pub async fn watch(
        &self,
        invite: &Invite,
        net: &NetOptions,
        progress: impl FnMut(&str) + Send,
    ) -> Result<MatchHandle> {
        self.watch_hearing(invite, net, steps(progress)).await
    }

    /// As [`Node::watch`], for a caller that words the link's events itself.
    pub(crate) async fn watch_hearing(
        &self,
        invite: &Invite,
        net: &NetOptions,
        mut hear: impl FnMut(&Event) + Send,
    ) -> Result<MatchHandle> {
        let route = Route::watch(invite).map_err(Error::new)?;
        let mut arrival = Arrival::open(self, route, invite, net).await?;
        let mut start = Vec::new();
        let log = loop {
            start.extend(arrival.next_message(&*self.platform, &mut hear).await?);
            match Log::read(&start) {
                Err(LogError::Empty) => {}
                log => break log.explain(BAD_LOG)?,
            }
        };
        if log.offer().host().key != invite.key {
            return Err(Error::new("the match is not hosted by the key in the invite"));
        }
        self.spectate(&start, arrival.link, arrival.state)
    }

    /// Follows the log that begins with `start`, which holds its offer, and goes on over `link`.
    pub(crate) fn spectate(
        &self,
        start: &[u8],
        link: Link,
        state: Option<Event>,
    ) -> Result<MatchHandle> {
        let game: GameId = Log::read(start).explain(BAD_LOG)?.terms().game.parse()?;
        let spectator: Box<dyn Participant> =
            with_game!(game, G => Box::new(SpectatorDriver::<G>::new(start)?));
        Ok(pump::start(&self.platform, spectator, (link, None), state))
    }
}

impl<G: Game> Participant for SpectatorDriver<G> {
    fn card_source(&self) -> &str {
        self.cards().source()
    }

    fn handle_event(&mut self, now: Duration, event: Event) -> Result<()> {
        match event {
            Event::Message(bytes) => self.handle_message(now, &bytes)?,
            Event::Up { .. } => self.handle_link(now, true),
            Event::Down => self.handle_link(now, false),
            Event::Refused(refusal) => return Err(Error::new(refusal)),
            _ => {}
        }
        Ok(())
    }

    fn handle_command(&mut self, _: Duration, _: Command) -> Result<()> {
        Err(Error::new("a spectator can only watch"))
    }

    fn handle_errand(&mut self, errand: Errand) {
        if matches!(errand, Errand::Attend) {
            self.attend();
        }
    }

    fn handle_timeout(&mut self, now: Duration) {
        SpectatorDriver::handle_timeout(self, now);
    }

    fn handle_suspension(&mut self, now: Duration) {
        SpectatorDriver::handle_suspension(self, now);
    }

    fn wake_at(&self, _: Duration) -> Option<Duration> {
        SpectatorDriver::wake_at(self)
    }

    fn poll_output(&mut self) -> Option<Outgoing> {
        SpectatorDriver::poll_output(self).map(Box::new).map(Outgoing::News)
    }

    fn has_ended(&self) -> bool {
        SpectatorDriver::has_ended(self)
    }

    fn snapshot(&mut self, now: Duration) -> Snapshot {
        SpectatorDriver::snapshot(self, now)
    }

    fn log(&self) -> &[u8] {
        self.log_bytes()
    }

    fn conclude(&mut self, now: Duration, error: Option<Error>) -> Snapshot {
        let last = SpectatorDriver::snapshot(self, now);
        Snapshot { verdict: Some(self.report()), ..last }.stopped(error)
    }
}
