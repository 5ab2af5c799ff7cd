//! One player's match, with its log kept durable, its clock and its seat.

mod bot;
mod guide;
mod person;
mod take_back;
mod talk;
mod witnessed;

use std::collections::{HashSet, VecDeque};
use std::mem::{Discriminant, discriminant};
use std::time::Duration;

use facedown_engine::{Game, Seat};
use facedown_protocol::{
    EventKind, Identity, NoteKind, OpenError, PeerFault, PlayerKey, Secrets, Session, Update,
};

use self::bot::Asking;
pub use self::bot::{BotMessage, Decision, Pacing};
use self::guide::Guide;
use self::take_back::Undoing;
use self::witnessed::WitnessWatch;
use super::chronicle::Chronicle;
use super::clock::{Clock, Resync, Wait};
use super::figures::Figures;
use super::{Conversation, Heard, disk};
use crate::error::{Error, Explain, Result};
use crate::link;
use crate::model::{News, Orders, Swaps, UndoFailure};
use crate::report::Report;
use crate::storage::Disk;

/// How long a node that has every record stays to hear that the opponent has them too.
const GRACE: Duration = Duration::from_secs(15);
/// How long it stays for the loser's last notes, which the witness's closing has made needless.
const LOSER_GRACE: Duration = Duration::from_secs(3);

/// Who decides for a seat.
#[derive(Clone, Copy, Debug, Default)]
pub struct SeatControl {
    /// The standing orders to start with.
    pub orders: Orders,
    /// Set if a bot answers [`BotMessage`]s. Otherwise a person sends commands.
    pub bot: Option<Pacing>,
}

/// Something for the driver's caller to do, in order.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a release has `News` unboxed")]
pub enum Output<G: Game> {
    /// Pass it to the link. Whatever it carries is on disk already.
    Net(link::Command),
    /// Pass it to the bot.
    Cue(BotMessage<G>),
    /// Show it.
    News(News),
    /// Send it to the witness, and to nobody else. It is dropped if that link is down.
    ToWitness(Vec<u8>),
}

/// Why a driver has stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// The log is complete.
    Settled {
        /// Whether the opponent said that theirs is too.
        delivered: bool,
    },
    /// A bot has waited as long as the clock allows. The match can be resumed.
    TimedOut,
    /// It cannot go on, and has sent nothing that it has not stored.
    Failed(Error),
}

/// One player's running match.
pub struct PlayerDriver<G: Game> {
    session: Session<G>,
    disk: Box<dyn Disk>,
    outputs: VecDeque<Output<G>>,
    end: Option<End>,
    chronicle: Chronicle,
    /// The verdict, and the length of the log that it is for.
    report: Option<(usize, Report)>,

    /// The authenticated key at the other end of the link, while that is up.
    peer: Option<PlayerKey>,
    /// Each kind is told once, so that a peer cannot flood the screen.
    faults_told: HashSet<Discriminant<PeerFault>>,
    published: usize,

    orders: Orders,
    /// The game and turn in which the orders were given.
    ordered_in: Option<(usize, u16)>,
    pacing: Option<Pacing>,
    asking: Option<Asking<G>>,
    guide: Option<Guide<G>>,

    clock: Clock,
    /// How many events there were at each seat's last timeout claim.
    claims: [Option<u32>; 2],
    /// The events that updates have told of so far.
    told: u32,
    resync: Resync,
    settled_at: Option<Duration>,
    is_resumed: bool,
    witness: Option<WitnessWatch>,
    undoing: Undoing,

    conversation: Conversation,
    /// The position of the newest offer of a draw.
    draw_offered_at: u32,
    /// Lines that the session holds until the link is back.
    unsent_chat: Vec<String>,
    swaps: Option<Swaps>,
    has_jotted: bool,
    /// The banks as the jottings have them.
    jotted_banks_ms: Option<[u64; 2]>,
}

impl<G: Game> PlayerDriver<G> {
    /// Begins a new session's log on an empty disk. Its secrets must be durable already.
    pub fn start(
        now: Duration,
        session: Session<G>,
        disk: Box<dyn Disk>,
        control: SeatControl,
    ) -> Result<PlayerDriver<G>> {
        let mut driver = PlayerDriver::new(now, session, disk, control)?;
        driver.store(now)?;
        driver.step(now);
        Ok(driver)
    }

    /// Goes on from `file`, which is what `disk` holds. A damaged log is left as it is.
    pub fn resume(
        now: Duration,
        (identity, secrets): (Identity, Secrets),
        file: &[u8],
        mut disk: Box<dyn Disk>,
        control: SeatControl,
    ) -> Result<PlayerDriver<G>> {
        let session = Session::<G>::resume(identity, secrets, file).map_err(unresumable)?;
        let whole = session.stored_len();
        disk::repair(&mut *disk, file.len(), whole).explain("cannot write the log")?;
        let mut driver = PlayerDriver::new(now, session, disk, control)?;
        driver.is_resumed = true;
        driver.store(now)?;
        driver.take_updates(now);
        driver.drop_old_outputs();
        if whole < file.len() {
            driver
                .warn("the log ended in a torn record, which was never sent and has been dropped");
        }
        driver.step(now);
        Ok(driver)
    }

    fn new(
        now: Duration,
        session: Session<G>,
        disk: Box<dyn Disk>,
        control: SeatControl,
    ) -> Result<PlayerDriver<G>> {
        let terms = session.log().terms();
        let mut clock = Clock::new(terms.clock_seconds);
        clock.figures = Figures::new(now, terms);
        Ok(PlayerDriver {
            chronicle: Chronicle::new(G::ID.parse()?, session.log(), Some(session.seat())),
            clock,
            witness: terms.options.witness.map(|key| WitnessWatch::new(now, key)),
            session,
            disk,
            outputs: VecDeque::new(),
            end: None,
            report: None,
            peer: None,
            faults_told: HashSet::new(),
            published: 0,
            orders: control.orders,
            ordered_in: None,
            pacing: control.bot,
            asking: None,
            guide: None,
            claims: [None; 2],
            told: 0,
            resync: Resync::after(now),
            settled_at: None,
            is_resumed: false,
            undoing: Undoing::default(),
            conversation: Conversation::new(control.bot.is_some()),
            draw_offered_at: 0,
            unsent_chat: Vec::new(),
            swaps: None,
            has_jotted: false,
            jotted_banks_ms: None,
        })
    }

    /// A resumed match is not told again, except that a bot hears the current game.
    fn drop_old_outputs(&mut self) {
        let begins = |output: &Output<G>| matches!(output, Output::Cue(BotMessage::Begin(..)));
        let current = self.outputs.iter().rposition(begins).unwrap_or(0);
        let outputs = std::mem::take(&mut self.outputs).into_iter().enumerate();
        let kept = outputs.filter(|(place, output)| match output {
            Output::Net(_) | Output::ToWitness(_) | Output::News(News::Match { .. }) => true,
            Output::Cue(_) => *place >= current,
            Output::News(_) => false,
        });
        self.outputs = kept.map(|(_, output)| output).collect();
    }

    /// The protocol's side of the match.
    pub fn session(&self) -> &Session<G> {
        &self.session
    }

    /// A stream from `peer` has opened or replaced the last; with `None`, the link is down.
    pub fn handle_link(&mut self, now: Duration, peer: Option<PlayerKey>) {
        self.peer = peer.filter(|peer| self.opponent().is_none_or(|opponent| opponent == *peer));
        match self.peer {
            Some(_) => self.session.link_up(),
            None => self.session.link_down(),
        }
        if let Some((watch, guest)) = self.witness.as_mut().zip(self.peer) {
            watch.admit(guest);
        }
        self.conversation.handle_link();
        self.resync = Resync::after(now);
        self.step(now);
    }

    /// Takes a message from the other end of the link.
    pub fn handle_message(&mut self, now: Duration, bytes: &[u8]) {
        let Some(peer) = self.peer.filter(|_| self.end.is_none()) else { return };
        let is_seated = self.opponent() == Some(peer);
        match is_seated.then(|| self.conversation.handle_message(now, bytes)) {
            None | Some(Heard::Protocol) => match self.session.handle_message(peer, bytes) {
                Ok(()) => self.has_jotted |= self.unsent_chat.drain(..).count() > 0,
                Err(fault) => self.handle_fault(fault),
            },
            // The opponent's match may end a moment before ours.
            Some(Heard::Chat(text)) => {
                self.chronicle.record_chat(self.session.seat().other(), &text);
            }
            Some(Heard::Signal) => {}
        }
        self.step(now);
    }

    /// Only a host's refusal ends a match, and only one that has not begun. Anything else that a
    /// peer sends amiss just lets their clock run.
    fn handle_fault(&mut self, fault: PeerFault) {
        let unseated = self.session.seat() == Seat::Guest && self.session.log().events() == 0;
        if unseated && matches!(fault, PeerFault::SeatTaken | PeerFault::Newer(_)) {
            self.end = Some(End::Failed(Error::new(fault)));
        } else if self.faults_told.insert(discriminant(&fault)) {
            self.warn(&fault.to_string());
        }
    }

    /// Call this at [`PlayerDriver::wake_at`]. An early or extra call is harmless.
    pub fn handle_timeout(&mut self, now: Duration) {
        if self.resync.take_due(now) && self.peer.is_some() {
            self.session.resync();
        }
        self.step(now);
    }

    /// Says that the node has not been listening, as when it is stopped or its machine sleeps. Call
    /// it before any other input. The opponent may have moved long ago, so their time starts again.
    pub fn handle_suspension(&mut self, now: Duration) {
        if self.clock.wait().is_some_and(|wait| wait.seat != self.session.seat()) {
            self.clock.restart(now);
        }
        self.settled_at = self.settled_at.map(|_| now);
        self.witness.iter_mut().for_each(|watch| watch.handle_suspension(now));
    }

    /// When it next has something to do, if no input comes first.
    pub fn wake_at(&self, now: Duration) -> Duration {
        let deadline = self.clock.deadline().filter(|deadline| *deadline > now);
        let answer = self.asking.as_ref().and_then(Asking::wake_at);
        let answer = answer.or(self.guide.as_ref().and_then(Guide::wake_at));
        let leaving = self.settled_at.map(|settled| match settled + LOSER_GRACE {
            sooner if sooner > now && self.witness.is_some() => sooner,
            _ => settled + GRACE,
        });
        let witness = self.witness.as_ref().map(WitnessWatch::wake_at);
        let times = [deadline, answer, leaving, witness];
        times.into_iter().flatten().fold(self.resync.at, Duration::min)
    }

    /// The next thing to do. Drain these after every input, also once it has ended.
    pub fn poll_output(&mut self) -> Option<Output<G>> {
        self.outputs.pop_front()
    }

    /// Why it has stopped, once it has. It then ignores every input.
    pub fn end(&self) -> Option<&End> {
        self.end.as_ref()
    }

    fn opponent(&self) -> Option<PlayerKey> {
        let players = self.session.log().players();
        players.get(self.session.seat().other().index()).map(|player| player.key)
    }

    fn warn(&mut self, text: &str) {
        self.outputs.push_back(Output::News(News::Warning { text: text.into() }));
    }

    fn step(&mut self, now: Duration) {
        if self.end.is_none() {
            self.end = self.advance(now).unwrap_or_else(|error| Some(End::Failed(error)));
        }
    }

    /// Decides what can be decided, stores it, and only then lets anything out.
    fn advance(&mut self, now: Duration) -> Result<Option<End>> {
        self.play_answer(now)?;
        self.follow_plan(now)?;
        if self.pacing.is_some() {
            self.answer_take_back_as_bot();
        }
        if self.session.log().terms().options.take_backs {
            // The standing orders must know of a take-back before they act on its prompt.
            self.store(now)?;
            self.take_updates(now);
            self.renew_take_back(now);
        }
        self.follow_orders();
        self.store(now)?;
        self.take_updates(now);
        self.follow_clock(now);
        self.keep_in_touch(now);
        self.claim_in_tournament(now);
        let gave_up = self.pacing.and_then(|pacing| self.give_up(now, pacing));
        self.store(now)?;
        self.take_updates(now);
        if self.pacing.is_some() && self.draw_offer().is_some() {
            // A bot plays on. This fails only if it has answered already.
            let _ = self.decline_draw();
        }
        self.send();
        if let Some(pacing) = self.pacing {
            self.session.stuck().map_or(Ok(()), |why| Err(stuck(why)))?;
            self.ask_bot(now, pacing);
        }
        Ok(gave_up.or_else(|| self.settle(now)))
    }

    fn follow_clock(&mut self, now: Duration) {
        let (session, events) = (&self.session, self.session.log().events());
        let is_live = session.outcome().is_none();
        let is_timed = is_live && session.is_timed();
        let owing = session.state().and_then(|state| state.owes()).map(|(seat, _)| seat);
        let awaited = if is_timed { owing } else { session.awaited() };
        self.clock.follow(now, awaited.map(|seat| Wait { seat, events }));
        if let Some(figures) = &mut self.clock.figures {
            figures.are_the_witnesses = is_timed;
            figures.charge(now, awaited.filter(|_| is_live));
        }
        self.jot_banks(now);
    }

    fn store(&mut self, now: Duration) -> Result<()> {
        if !self.session.unstored().is_empty() {
            disk::store(&mut *self.disk, self.session.stored_len(), self.session.unstored())
                .explain("cannot write the log, so nothing more was sent")?;
            self.session.mark_stored();
            self.resync = Resync::after(now);
        }
        Ok(())
    }

    fn take_updates(&mut self, now: Duration) {
        while let Some(update) = self.session.poll_update() {
            match &update {
                Update::Accepted => {
                    let seat = self.opponent().map(|key| link::Command::Seat(*key.as_bytes()));
                    self.outputs.extend(seat.map(Output::Net));
                }
                Update::Event(event) => {
                    self.told = event.seq + 1;
                    if event.kind == EventKind::OfferDraw {
                        self.draw_offered_at = event.seq;
                    }
                    self.undoing.follow(self.session.seat(), event);
                    if let Some(figures) = &mut self.clock.figures {
                        figures.pass(now, event.author, event.kind);
                    }
                }
                Update::Clocks => {
                    let latest = self.clock.figures.as_mut().zip(self.session.witness_clocks());
                    latest.into_iter().for_each(|(figures, clocks)| figures.replace(now, clocks));
                }
                Update::TakeBackRefused => self.undoing.fail(UndoFailure::Refused),
                Update::Note(author, NoteKind::TimeoutClaim) => {
                    self.claims[author.index()] = Some(self.told);
                }
                Update::Chat(_) if !self.conversation.admits_chat(now) => continue,
                Update::Chat(_) => self.has_jotted = true,
                _ => {}
            }
            let news = self.chronicle.record(&**self.session.cards(), self.session.log(), &update);
            if self.pacing.is_some() {
                self.tell_bot(&update, news.as_ref());
            }
            self.outputs.extend(news.map(Output::News));
        }
    }

    fn send(&mut self) {
        while let Some(message) = self.session.poll_message() {
            self.outputs.push_back(Output::Net(link::Command::Send(message)));
        }
        if self.peer.is_some() && self.session.log().events() > 0 {
            while let Some(message) = self.conversation.poll_message() {
                self.outputs.push_back(Output::Net(link::Command::Send(message)));
            }
        }
        self.send_to_witness();
        let watched = self.session.seat() == Seat::Host && self.session.log().terms().spectators;
        let unpublished = &self.session.log_bytes()[self.published..self.session.stored_len()];
        if watched && !unpublished.is_empty() {
            self.outputs.push_back(Output::Net(link::Command::Publish(unpublished.to_vec())));
            self.published = self.session.stored_len();
        }
    }

    fn settle(&mut self, now: Duration) -> Option<End> {
        if !self.session.is_decided() {
            // A late resignation can change the result that both have to sign.
            self.settled_at = None;
            return None;
        }
        let delivered = self.session.is_delivered();
        let waited = now - *self.settled_at.get_or_insert(now);
        let expects_closing =
            self.session.is_timed() && self.witness.as_ref().is_some_and(WitnessWatch::is_up);
        let has_all = (self.session.is_settled() && !expects_closing) || waited >= LOSER_GRACE;
        ((delivered && has_all) || waited >= GRACE).then_some(End::Settled { delivered })
    }
}

fn stuck(why: &str) -> Error {
    Error::new(format!("this node cannot make its next move: {why}"))
}

fn unresumable(error: OpenError) -> Error {
    Error::new(format!("the match cannot be resumed, and nothing was signed: {error}"))
}
