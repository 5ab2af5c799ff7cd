//! The one loop that joins a player or a spectator to the real link, clock and screen.

use std::future::poll_fn;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use facedown_protocol::PlayerKey;
use futures::future::{BoxFuture, OptionFuture};

use super::MatchHandle;
use super::handle::{HandleEnd, Request};
use crate::error::{Error, Result};
use crate::link::{self, Event, Link};
use crate::model::{Command, Connection, News, Snapshot};
use crate::platform::Platform;

/// How long an outside program has to hear the end of its match.
const BOT_FAREWELL: Duration = Duration::from_secs(2);

/// A player or a spectator, with the game erased. Its time starts at zero.
pub(super) trait Participant: Send {
    fn card_source(&self) -> &str;

    /// An error ends the match for now.
    fn handle_event(&mut self, now: Duration, event: Event) -> Result<()>;

    /// An error only refuses the command.
    fn handle_command(&mut self, now: Duration, command: Command) -> Result<()>;

    fn handle_timeout(&mut self, now: Duration);

    fn wake_at(&self, now: Duration) -> Option<Duration>;

    fn poll_output(&mut self) -> Option<Outgoing>;

    fn has_ended(&self) -> bool;

    fn snapshot(&mut self, now: Duration) -> Snapshot;

    /// The log as far as it may be shown. It only ever grows.
    fn log(&self) -> &[u8];

    /// Tidies up once the loop has ended, through `error` if any, and gives the last snapshot.
    fn conclude(&mut self, now: Duration, error: Option<Error>) -> Snapshot;

    /// Whether a snapshot would show more than is stored, as after a failed write.
    fn is_ahead_of_storage(&self) -> bool {
        false
    }

    /// Whether a bot decides, so that nobody needs a snapshot of every step.
    fn has_bot(&self) -> bool {
        false
    }

    /// Takes the bot's next decision, once there is one.
    fn poll_bot(&mut self, _: &mut Context<'_>, _now: Duration) -> Poll<Result<()>> {
        Poll::Pending
    }

    /// Tells the bot to stop, and gives the wait until it has.
    fn stop_bot(&mut self) -> Option<BoxFuture<'static, ()>> {
        None
    }
}

/// Something for the pump to pass on, in order.
pub(super) enum Outgoing {
    Link(link::Command),
    News(News),
}

struct Pump {
    platform: Arc<dyn Platform>,
    participant: Box<dyn Participant>,
    link: Link,
    screen: HandleEnd,
    connection: Connection,
    started: Duration,
}

/// Runs a match. `earlier` is the link's state, if that was taken from it before the match began.
pub(super) fn start(
    platform: &Arc<dyn Platform>,
    mut participant: Box<dyn Participant>,
    link: Link,
    earlier: Option<Event>,
) -> MatchHandle {
    let first = participant.snapshot(Duration::ZERO);
    let (screen, handle) = HandleEnd::new(first, participant.card_source());
    let (started, connection) = (platform.now(), Connection::default());
    let mut pump =
        Pump { platform: platform.clone(), participant, link, screen, connection, started };
    pump.show();
    // Each step may wait for the disk, or check a whole log.
    platform.spawn_blocking(Box::pin(pump.run(earlier)));
    handle
}

impl Pump {
    async fn run(mut self, earlier: Option<Event>) {
        let error = self.pump(earlier).await.err();
        let last = self.participant.conclude(self.now(), error);
        self.flush();
        self.publish(last);
        let Pump { platform, mut participant, link, screen, .. } = self;
        let farewell = participant.stop_bot().map(|bot| platform.within(BOT_FAREWELL, bot));
        tokio::join!(link.close(), OptionFuture::from(farewell));
        // The match's lock goes before the screen hears that it is free.
        drop(participant);
        drop(screen);
    }

    /// Runs until the participant has ended or leaves.
    async fn pump(&mut self, earlier: Option<Event>) -> Result<()> {
        self.flush();
        earlier.map_or(Ok(()), |event| self.handle_event(event))?;
        loop {
            self.flush();
            if self.participant.has_ended() {
                return Ok(());
            }
            if !self.participant.has_bot() {
                self.show();
            }
            let wake_at = self.participant.wake_at(self.now());
            let alarm = wake_at.map(|at| self.platform.sleep_until(self.started + at));
            let decision =
                poll_fn(|cx| self.participant.poll_bot(cx, self.platform.now() - self.started));
            tokio::select! {
                event = self.link.events.recv() => {
                    self.handle_event(event.ok_or_else(|| Error::new("the link has closed"))?)?;
                }
                decided = decision => decided?,
                request = self.screen.requests.recv() => match request {
                    Some(Request::Command(command, reply)) => {
                        let result = self.handle_command(command);
                        self.flush();
                        self.show();
                        let _ = reply.send(result);
                    }
                    Some(Request::Withdraw(reply)) => {
                        if self.participant.snapshot(self.now()).id.is_none() {
                            let _ = reply.send(());
                            return Ok(());
                        }
                    }
                    Some(Request::Leave) | None => return Ok(()),
                },
                Some(()) = OptionFuture::from(alarm) => self.participant.handle_timeout(self.now()),
            }
        }
    }

    fn now(&self) -> Duration {
        self.platform.now() - self.started
    }

    fn handle_event(&mut self, event: Event) -> Result<()> {
        let news = self.connection.follow(&event);
        self.participant.handle_event(self.now(), event)?;
        if !news.is_empty() {
            self.show();
            news.into_iter().for_each(|news| self.screen.tell(news));
        }
        Ok(())
    }

    fn handle_command(&mut self, command: Command) -> Result<()> {
        if let Command::Approve { key, admit } = &command
            && let Some(place) = self.connection.knocks.iter().position(|knock| knock.key == *key)
        {
            self.connection.knocks.remove(place);
            let peer = *key.parse::<PlayerKey>().map_err(Error::new)?.as_bytes();
            self.command_link(link::Command::Answer { peer, admit: *admit });
            return Ok(());
        }
        self.participant.handle_command(self.now(), command)
    }

    fn command_link(&mut self, command: link::Command) {
        if matches!(command, link::Command::Seat(_)) {
            self.connection.knocks.clear();
        }
        // A link that has closed says so through its events.
        let _ = self.link.commands.send(command);
    }

    fn flush(&mut self) {
        while let Some(outgoing) = self.participant.poll_output() {
            match outgoing {
                Outgoing::Link(command) => self.command_link(command),
                Outgoing::News(news) => self.screen.tell(news),
            }
        }
    }

    fn show(&mut self) {
        if !self.participant.is_ahead_of_storage() {
            let snapshot = self.participant.snapshot(self.now());
            self.publish(snapshot);
        }
    }

    fn publish(&self, snapshot: Snapshot) {
        let snapshot = Snapshot { connection: self.connection.clone(), ..snapshot };
        self.screen.show(snapshot.dated(self.platform.unix_time()), self.participant.log());
    }
}
