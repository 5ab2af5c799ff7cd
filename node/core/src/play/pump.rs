//! The one loop that joins a player or a spectator to the real link, clock and screen.

use std::future::poll_fn;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use facedown_protocol::PlayerKey;
use futures::future::{BoxFuture, OptionFuture};

use super::MatchHandle;
use super::after_match::AfterMatch;
use super::handle::{Errand, HandleEnd, ToMatch};
use super::hint::{self, Adviser, Thinking};
use crate::driver::Conversation;
use crate::error::{Error, Result};
use crate::link::{self, Event, Link};
use crate::model::{Command, Connection, News, Snapshot};
use crate::platform::Platform;

/// How long an outside program has to hear the end of its match.
const BOT_FAREWELL: Duration = Duration::from_secs(2);
/// How often a pump looks at the time, and the gap between two looks that shows a suspension. Both
/// are under the shortest limit that a match can have.
const HEARTBEAT: Duration = Duration::from_millis(250);
const SUSPENSION: Duration = Duration::from_millis(900);

/// A player or a spectator, with the game erased. Its time starts at zero.
pub(super) trait Participant: Send {
    fn card_source(&self) -> &str;

    /// An error ends the match for now.
    fn handle_event(&mut self, now: Duration, event: Event) -> Result<()>;

    /// Takes what the link to the match's witness says.
    fn handle_witness_event(&mut self, _now: Duration, _: Event) {}

    /// An error only refuses the command.
    fn handle_command(&mut self, now: Duration, command: Command) -> Result<()>;

    fn handle_errand(&mut self, errand: Errand);

    fn handle_timeout(&mut self, now: Duration);

    /// The node has not been listening for a while. It comes before any input that waited.
    fn handle_suspension(&mut self, now: Duration);

    fn wake_at(&self, now: Duration) -> Option<Duration>;

    fn poll_output(&mut self) -> Option<Outgoing>;

    fn has_ended(&self) -> bool;

    fn snapshot(&mut self, now: Duration) -> Snapshot;

    /// The log as far as it may be shown. It only ever grows.
    fn log(&self) -> &[u8];

    /// Tidies up once the loop has ended, through `error` if any, and gives the last snapshot.
    fn conclude(&mut self, now: Duration, error: Option<Error>) -> Snapshot;

    /// What can go on being said, once the match has ended.
    fn lasting_conversation(&self) -> Option<Conversation> {
        None
    }

    /// Whether a snapshot would show more than is stored, as after a failed write.
    fn is_ahead_of_storage(&self) -> bool {
        false
    }

    /// What a hint at the open prompt takes, or why there is none.
    fn hint(&self) -> Result<Thinking> {
        Err(hint::only_in_practice())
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
    Witness(Vec<u8>),
    News(Box<News>),
}

struct Pump {
    participant: Box<dyn Participant>,
    link: Link,
    witness: Option<Link>,
    screen: HandleEnd,
    connection: Connection,
    watch: Watch,
    adviser: Adviser,
    is_attended: bool,
}

/// A match's time, which also notices when nobody has looked at it for a while.
struct Watch {
    platform: Arc<dyn Platform>,
    started: Duration,
    last_look: Duration,
}

impl Watch {
    fn look(&mut self, participant: &mut dyn Participant) -> Duration {
        let now = self.platform.now() - self.started;
        if now - std::mem::replace(&mut self.last_look, now) > SUSPENSION {
            participant.handle_suspension(now);
        }
        now
    }

    /// Waits until `at`, or for one heartbeat if that is sooner.
    fn tick(&self, at: Option<Duration>) -> BoxFuture<'static, ()> {
        let heartbeat = self.last_look + HEARTBEAT;
        self.platform.sleep_until(self.started + at.map_or(heartbeat, |at| at.min(heartbeat)))
    }
}

/// Runs a match over its links to the opponent and to any witness. `earlier` is the first one's
/// state, if that was taken from it before the match began.
pub(super) fn start(
    platform: &Arc<dyn Platform>,
    mut participant: Box<dyn Participant>,
    (link, witness): (Link, Option<Link>),
    earlier: Option<Event>,
) -> MatchHandle {
    let first = participant.snapshot(Duration::ZERO);
    let (screen, handle) = HandleEnd::new(first, participant.card_source());
    let watch =
        Watch { platform: platform.clone(), started: platform.now(), last_look: Duration::ZERO };
    let (connection, adviser) = (Connection::default(), Adviser::default());
    let mut pump =
        Pump { participant, link, witness, screen, connection, watch, adviser, is_attended: false };
    pump.show();
    // Each step may wait for the disk, or check a whole log.
    platform.spawn_blocking(Box::pin(pump.run(earlier)));
    handle
}

impl Pump {
    async fn run(mut self, earlier: Option<Event>) {
        let mut last = self.see_through(earlier).await;
        let mut hanging_up = self.witness.take().map(Link::close);
        let now = self.now();
        if self.is_attended
            && let Some(after) = AfterMatch::following(now, &*self.participant, &last)
        {
            self.participant = Box::new(after);
            self.show();
            self.screen.finish();
            (last, _) = tokio::join!(self.see_through(None), OptionFuture::from(hanging_up.take()));
        }
        self.publish(last);
        let Pump { watch: Watch { platform, .. }, mut participant, link, screen, .. } = self;
        let farewell = participant.stop_bot().map(|bot| platform.within(BOT_FAREWELL, bot));
        tokio::join!(link.close(), OptionFuture::from(hanging_up), OptionFuture::from(farewell));
        // The match's lock goes before the screen hears that it is free.
        drop(participant);
        drop(screen);
    }

    /// Runs the participant to its end, and gives its last snapshot.
    async fn see_through(&mut self, earlier: Option<Event>) -> Snapshot {
        let error = self.pump(earlier).await.err();
        let now = self.now();
        let last = self.participant.conclude(now, error);
        self.flush();
        last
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
            if self.take_input().await?.is_break() {
                return Ok(());
            }
        }
    }

    /// Waits for one input and handles it. It breaks if the participant leaves.
    async fn take_input(&mut self) -> Result<ControlFlow<()>> {
        let now = self.now();
        let wake_at = self.participant.wake_at(now);
        loop {
            let tick = self.watch.tick(wake_at);
            let decision = poll_fn(|cx| {
                let now = self.watch.look(&mut *self.participant);
                self.participant.poll_bot(cx, now)
            });
            let testimony =
                OptionFuture::from(self.witness.as_mut().map(|link| link.events.recv()));
            tokio::select! {
                Some(event) = testimony => {
                    let event = event.ok_or_else(|| Error::new("the witness's link has closed"))?;
                    let now = self.now();
                    self.participant.handle_witness_event(now, event);
                }
                event = self.link.events.recv() => {
                    self.handle_event(event.ok_or_else(|| Error::new("the link has closed"))?)?;
                }
                decided = decision => decided?,
                request = self.screen.requests.recv() => match request {
                    Some(ToMatch::Command(command, reply)) => {
                        let result = self.handle_command(command);
                        self.flush();
                        self.show();
                        let _ = reply.send(result);
                    }
                    Some(ToMatch::Hint(reply)) => {
                        self.adviser.advise(&*self.watch.platform, self.participant.hint(), reply);
                        continue;
                    }
                    Some(ToMatch::Withdraw(reply)) => {
                        let now = self.now();
                        if self.participant.snapshot(now).id.is_none() {
                            let _ = reply.send(());
                            return Ok(ControlFlow::Break(()));
                        }
                    }
                    Some(ToMatch::Errand(errand)) => {
                        self.is_attended |= matches!(errand, Errand::Attend);
                        self.participant.handle_errand(errand);
                    }
                    Some(ToMatch::Leave) | None => return Ok(ControlFlow::Break(())),
                },
                () = tick => {
                    let now = self.now();
                    if wake_at.is_none_or(|at| now < at) {
                        continue;
                    }
                    self.participant.handle_timeout(now);
                }
            }
            return Ok(ControlFlow::Continue(()));
        }
    }

    fn now(&mut self) -> Duration {
        self.watch.look(&mut *self.participant)
    }

    fn handle_event(&mut self, event: Event) -> Result<()> {
        let (now, news) = (self.now(), self.connection.follow(&event));
        // A warning says that the node goes on trying, which after an error it does not.
        self.participant
            .handle_event(now, event)
            .inspect_err(|_| self.connection.warning = None)?;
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
        let now = self.now();
        self.participant.handle_command(now, command)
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
                Outgoing::Witness(message) => {
                    let send = |link: &Link| link.commands.send(link::Command::Send(message));
                    let _ = self.witness.as_ref().map(send);
                }
                Outgoing::News(news) => self.screen.tell(*news),
            }
        }
    }

    fn show(&mut self) {
        if !self.participant.is_ahead_of_storage() {
            let now = self.now();
            let snapshot = self.participant.snapshot(now);
            self.publish(snapshot);
        }
    }

    fn publish(&self, snapshot: Snapshot) {
        let snapshot = Snapshot { connection: self.connection.clone(), ..snapshot };
        self.screen.show(snapshot.dated(self.watch.platform.unix_time()), self.participant.log());
    }
}
