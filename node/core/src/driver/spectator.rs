//! Someone else's match, with every record checked and none stored.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use facedown_engine::Game;
use facedown_protocol::{Follower, card_set};

use super::DEFAULT_CLOCK_SECONDS;
use super::chronicle::Chronicle;
use super::clock::{Clock, Wait};
use crate::error::{Explain, Result};
use crate::model::{News, Snapshot};
use crate::report::Report;

pub(crate) const BAD_LOG: &str = "the host sent a log that cannot be followed";

/// One spectator's running match. It tells nothing until its first input.
pub(crate) struct SpectatorDriver<G: Game> {
    follower: Follower<G>,
    cards: Arc<G::Cards>,
    chronicle: Chronicle,
    clock: Clock,
    news: VecDeque<News>,
    /// When to leave, while the host is out of reach.
    leave_at: Option<Duration>,
    /// Whether someone is looking, who can leave when they like.
    is_attended: bool,
    is_up: bool,
    has_ended: bool,
}

impl<G: Game> SpectatorDriver<G> {
    /// `start` is the beginning of the log, to the end of its offer at least.
    pub(crate) fn new(start: &[u8]) -> Result<SpectatorDriver<G>> {
        let follower = Follower::<G>::new(start).explain(BAD_LOG)?;
        let log = follower.log();
        Ok(SpectatorDriver {
            cards: card_set::<G>(log.terms()).explain(BAD_LOG)?,
            chronicle: Chronicle::new(G::ID.parse()?, log, None),
            clock: Clock::new(log.terms().clock_seconds),
            follower,
            news: VecDeque::new(),
            leave_at: None,
            is_attended: false,
            is_up: true,
            has_ended: false,
        })
    }

    pub(crate) fn cards(&self) -> &G::Cards {
        &self.cards
    }

    pub(crate) fn log_bytes(&self) -> &[u8] {
        self.follower.log_bytes()
    }

    /// From now on it waits for a lost host without limit.
    pub(crate) fn attend(&mut self) {
        (self.is_attended, self.leave_at) = (true, None);
    }

    /// A spectator that nobody attends waits for a lost host as long as a player would.
    pub(crate) fn handle_link(&mut self, now: Duration, is_up: bool) {
        let limit = self.follower.log().terms().clock_seconds.unwrap_or(DEFAULT_CLOCK_SECONDS);
        let patience = Duration::from_secs(limit.into());
        self.is_up = is_up;
        self.leave_at =
            (!is_up && !self.is_attended).then(|| self.leave_at.unwrap_or(now + patience));
        self.handle_timeout(now);
    }

    /// Time in which this node was not listening is not held against the host.
    pub(crate) fn handle_suspension(&mut self, now: Duration) {
        self.clock.restart(now);
        if self.leave_at.take().is_some() {
            self.handle_link(now, false);
        }
    }

    /// Takes the log's next bytes. After an error, stop following.
    pub(crate) fn handle_message(&mut self, now: Duration, bytes: &[u8]) -> Result<()> {
        self.follower.feed(bytes).explain(BAD_LOG)?;
        self.handle_timeout(now);
        Ok(())
    }

    pub(crate) fn handle_timeout(&mut self, now: Duration) {
        while let Some(update) = self.follower.poll_update() {
            self.news.extend(self.chronicle.record(&*self.cards, self.follower.log(), &update));
        }
        let follower = &self.follower;
        let owing = follower.state().and_then(|state| state.owes());
        let owing = owing.filter(|_| follower.outcome().is_none());
        self.clock
            .follow(now, owing.map(|(seat, _)| Wait { seat, events: follower.log().events() }));
        let gives_up = self.leave_at.is_some_and(|at| at <= now);
        if gives_up && !self.has_ended {
            let text = "the host has been out of reach for longer than a move may take".into();
            self.news.push_back(News::Warning { text });
        }
        // A host leaves without the loser's last notes once the witness has closed the match.
        self.has_ended =
            follower.is_settled() || (follower.is_decided() && !self.is_up) || gives_up;
    }

    pub(crate) fn wake_at(&self) -> Option<Duration> {
        self.leave_at
    }

    pub(crate) fn poll_output(&mut self) -> Option<News> {
        self.news.pop_front()
    }

    /// Whether the log is complete, or the host has been out of reach for too long.
    pub(crate) fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub(crate) fn report(&self) -> Report {
        Report::new(&self.follower.verdict(), Some(self.follower.log()))
    }

    pub(crate) fn snapshot(&self, now: Duration) -> Snapshot {
        let (follower, outcome) = (&self.follower, self.follower.outcome());
        Snapshot {
            waiting: self.clock.waiting(now),
            verdict: outcome.map(|_| self.report()),
            ..self.chronicle.snapshot(
                follower.log(),
                follower.state(),
                outcome,
                follower.is_decided(),
            )
        }
    }
}
