//! A player's part in a running match: their driver, their files and their bot.

use std::collections::VecDeque;
use std::task::{Context, Poll};
use std::time::Duration;

use facedown_engine::CardSet;
use facedown_engine::bot::Strategy;
use futures::future::BoxFuture;
use tokio::sync::oneshot;

use super::bot_task::BotTask;
use super::handle::Errand;
use super::hint::Thinking;
use super::pump::{Outgoing, Participant};
use crate::driver::{Conversation, End, Output, PlayerDriver};
use crate::error::{Error, Result};
use crate::home::{About, Ending, LockedMatch};
use crate::link::witness::{Denial, Notice};
use crate::link::{Event, Link, Refusal};
use crate::model::{Command, Jottings, News, Peer, Snapshot};
use crate::report::Report;

pub(super) struct TakenSeat<G: Strategy> {
    /// Boxed, since it holds several copies of a game, and passes through futures and their stacks.
    pub(super) driver: Box<PlayerDriver<G>>,
    pub(super) files: LockedMatch,
    bot: Option<BotTask<G>>,
    /// The pump takes it when the match runs.
    pub(super) witness_link: Option<Link>,
    /// Told once the log shows the ending.
    pub(super) on_ending: Option<oneshot::Sender<()>>,
    /// What to tell the player before anything else.
    pub(super) warnings: VecDeque<String>,
    /// Whether the host turned this guest away before any event.
    was_refused: bool,
    /// The jottings as they are stored.
    kept: Jottings,
}

impl<G: Strategy> TakenSeat<G> {
    pub(super) fn new(
        driver: PlayerDriver<G>,
        files: LockedMatch,
        bot: Option<BotTask<G>>,
    ) -> Self {
        TakenSeat {
            driver: Box::new(driver),
            files,
            bot,
            witness_link: None,
            on_ending: None,
            warnings: VecDeque::new(),
            was_refused: false,
            kept: Jottings::default(),
        }
    }

    /// The match can go on without what is remembered, so a failure is only a warning.
    pub(super) fn remember(&mut self, change: impl FnOnce(&mut About)) {
        self.warnings.extend(self.files.update(change).err().map(|error| error.to_string()));
    }

    /// Takes up the stored jottings, or says why they are lost.
    pub(super) fn restore(&mut self, read: Result<Jottings>) {
        match read {
            Ok(jottings) => {
                self.driver.restore(jottings);
                self.kept = self.driver.poll_jottings().unwrap_or_default();
            }
            Err(error) => {
                self.warnings.push_back(format!("{error}; chat and standing orders start afresh"));
            }
        }
    }

    fn keep_jottings(&mut self) {
        let is_needed = self.bot.is_none() && !self.has_ended();
        if let Some(new) = self.driver.poll_jottings().filter(|new| is_needed && *new != self.kept)
        {
            self.warnings.extend(self.files.keep_jottings(&new).err().map(|why| why.to_string()));
            self.kept = new;
        }
    }

    fn filed(&self, report: Option<Report>) -> Option<Report> {
        report.map(|report| Report { log: Some(self.files.log_path()), ..report })
    }
}

impl<G: Strategy> Participant for TakenSeat<G> {
    fn card_source(&self) -> &str {
        self.driver.session().cards().source()
    }

    fn handle_event(&mut self, now: Duration, event: Event) -> Result<()> {
        match event {
            Event::Message(bytes) => self.driver.handle_message(now, &bytes),
            Event::Up { peer, .. } => self.driver.handle_link(now, Some(peer)),
            Event::Down => self.driver.handle_link(now, None),
            Event::Route(route) => self.remember(|about| about.route = Some(route)),
            Event::Refused(refusal) if self.driver.session().log().events() == 0 => {
                self.was_refused = true;
                return Err(Error::new(refusal));
            }
            _ => {}
        }
        Ok(())
    }

    fn handle_witness_event(&mut self, now: Duration, event: Event) {
        match event {
            Event::Message(bytes) => self.driver.handle_witness_message(now, &bytes),
            Event::Up { .. } => self.driver.handle_witness_link(now, true),
            Event::Down => self.driver.handle_witness_link(now, false),
            Event::Refused(Refusal::Declined) => {
                self.driver.handle_witness_message(now, &Notice::Denied(Denial::Unlisted).encode());
            }
            Event::Unreachable(text) if self.driver.session().awaits_start() => {
                self.warnings.push_back(text);
            }
            _ => {}
        }
    }

    fn handle_command(&mut self, now: Duration, command: Command) -> Result<()> {
        self.driver.handle_command(now, command)
    }

    fn handle_errand(&mut self, errand: Errand) {
        if let Errand::Inherit(jottings) = errand {
            self.driver.restore(*jottings);
        }
    }

    fn handle_timeout(&mut self, now: Duration) {
        self.driver.handle_timeout(now);
    }

    fn handle_suspension(&mut self, now: Duration) {
        self.driver.handle_suspension(now);
    }

    fn wake_at(&self, now: Duration) -> Option<Duration> {
        Some(self.driver.wake_at(now))
    }

    fn poll_output(&mut self) -> Option<Outgoing> {
        self.keep_jottings();
        let ending = self.on_ending.take_if(|_| self.driver.session().outcome().is_some());
        let _ = ending.map(|tell| tell.send(()));
        if let Some(text) = self.warnings.pop_front() {
            return Some(Outgoing::News(Box::new(News::Warning { text })));
        }
        loop {
            match (self.driver.poll_output()?, &self.bot) {
                (Output::Net(command), _) => return Some(Outgoing::Link(command)),
                (Output::ToWitness(message), _) => return Some(Outgoing::Witness(message)),
                (Output::News(news), _) => return Some(Outgoing::News(Box::new(news))),
                (Output::Cue(message), Some(bot)) => bot.send(message, self.driver.session()),
                (Output::Cue(_), None) => {}
            }
        }
    }

    fn has_ended(&self) -> bool {
        self.driver.end().is_some()
    }

    fn snapshot(&mut self, now: Duration) -> Snapshot {
        let mut snapshot = self.driver.snapshot(now);
        if self.files.remembered().practice.is_some() {
            snapshot.talk.peer = Peer::Practice;
        }
        let (name, verdict) = (Some(self.files.name().into()), self.filed(snapshot.verdict));
        Snapshot { name, verdict, gives_hints: self.gives_hints(), ..snapshot }
    }

    fn log(&self) -> &[u8] {
        let session = self.driver.session();
        &session.log_bytes()[..session.stored_len()]
    }

    fn conclude(&mut self, now: Duration, error: Option<Error>) -> Snapshot {
        let mut last = self.snapshot(now);
        let report = self.driver.report().filter(|_| last.id.is_some());
        last.verdict = self.filed(report);
        let end = self.driver.end().cloned();
        if let Some(End::Settled { delivered }) = end {
            let ending = if delivered { Ending::Delivered } else { Ending::Unconfirmed };
            self.remember(|about| about.ending = Some(ending));
            self.warnings.extend(self.files.discard_jottings().err().map(|why| why.to_string()));
        } else if last.terms.tournament.is_some() {
            // The organiser holds a host to their first offer, so it is kept.
        } else if last.id.is_none() || self.was_refused || self.driver.was_turned_away() {
            // Nobody took up the offer, or the host turned the acceptance down.
            (last.name, last.verdict) = (None, None);
            self.warnings.extend(self.files.discard().err().map(|error| error.to_string()));
        }
        last.stopped(match end {
            Some(End::Failed(failure)) => Some(failure),
            // Nothing that goes wrong after the log is complete takes the verdict away.
            _ => error.filter(|_| !self.driver.session().is_decided()),
        })
    }

    fn lasting_conversation(&self) -> Option<Conversation> {
        self.driver.lasting_conversation()
    }

    fn is_ahead_of_storage(&self) -> bool {
        !self.driver.session().unstored().is_empty()
    }

    fn hint(&self) -> Result<Thinking> {
        self.thinking()
    }

    fn has_bot(&self) -> bool {
        self.bot.is_some()
    }

    fn poll_bot(&mut self, cx: &mut Context<'_>, now: Duration) -> Poll<Result<()>> {
        let decision = self.bot.as_mut().map_or(Poll::Pending, |bot| bot.poll_decision(cx));
        decision.map_ok(|decision| self.driver.handle_decision(now, decision))
    }

    fn stop_bot(&mut self) -> Option<BoxFuture<'static, ()>> {
        Some(Box::pin(self.bot.take()?.stop()))
    }
}
