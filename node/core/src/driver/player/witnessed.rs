//! The driver's side of the link to a witness: heartbeats, denials, and saying when it is lost.

use std::time::Duration;

use facedown_engine::{Game, Seat};
use facedown_protocol::{HEARTBEAT, PlayerKey};

use super::{End, Output, PlayerDriver};
use crate::error::Error;
use crate::link::witness::{Denial, Notice, Request};
use crate::model::{Duty, News, WitnessLink, Witnessing};

/// A witness that misses two heartbeats is lost.
const LOST_AFTER: Duration = Duration::from_secs(12);
/// How often a guest asks to be seated.
const ASK_FOR_SEAT: Duration = Duration::from_secs(1);
/// How long a bot that does not wait stays with a witness that does nothing for it.
const BOT_PATIENCE: Duration = Duration::from_secs(120);

const LOST: &str = "THE LINK TO THE WITNESS IS LOST. Your time may be running there, and you can \
    lose by it. This node keeps trying; check your connection";
const UNREACHED: &str = "THE WITNESS DOES NOT ANSWER, and the match cannot begin without it. This \
    node keeps trying; check the witness's address";

pub(super) struct WitnessWatch {
    key: PlayerKey,
    link: WitnessLink,
    /// When it last did anything for us, or else when this run began.
    heard_at: Duration,
    heartbeat_at: Duration,
    /// The opponent's deadline at which it was last asked.
    asked_about: Option<Duration>,
    denial: Option<Denial>,
    /// Whom a host has let in, which the witness is told with each heartbeat.
    admitted: Option<PlayerKey>,
    owes_admission: bool,
    was_turned_away: bool,
}

impl WitnessWatch {
    pub(super) fn new(now: Duration, key: PlayerKey) -> WitnessWatch {
        WitnessWatch {
            key,
            link: WitnessLink::Connecting,
            heard_at: now,
            heartbeat_at: now,
            asked_about: None,
            denial: None,
            admitted: None,
            owes_admission: false,
            was_turned_away: false,
        }
    }

    pub(super) fn admit(&mut self, guest: PlayerKey) {
        (self.admitted, self.owes_admission) = (Some(guest), true);
    }

    pub(super) fn is_up(&self) -> bool {
        self.link == WitnessLink::Up
    }

    pub(super) fn wake_at(&self) -> Duration {
        let silence = (self.link != WitnessLink::Lost).then(|| self.heard_at + LOST_AFTER);
        silence.map_or(self.heartbeat_at, |at| at.min(self.heartbeat_at))
    }

    /// Silence while this node was not listening says nothing about the witness.
    pub(super) fn handle_suspension(&mut self, now: Duration) {
        (self.heard_at, self.heartbeat_at) = (now, now);
    }
}

impl<G: Game> PlayerDriver<G> {
    /// A stream to the witness has opened or replaced the last, or else that link is down.
    pub fn handle_witness_link(&mut self, now: Duration, is_up: bool) {
        if is_up {
            self.session.witness_link_up();
            self.witness.iter_mut().for_each(|watch| watch.heartbeat_at = now);
        } else {
            self.session.witness_link_down();
            self.lose_witness();
        }
        self.step(now);
    }

    /// Takes a message from the witness's link.
    pub fn handle_witness_message(&mut self, now: Duration, bytes: &[u8]) {
        let Some(key) = self.witness.as_ref().filter(|_| self.end.is_none()).map(|it| it.key)
        else {
            return;
        };
        match Notice::decode(bytes) {
            Some(Notice::Match(message)) => {
                self.hear_witness(now);
                if let Err(fault) = self.session.handle_witness_message(key, message) {
                    self.handle_fault(fault);
                }
            }
            Some(Notice::Denied(denial)) => self.take_denial(denial),
            Some(Notice::Log { .. }) | None => {}
        }
        self.step(now);
    }

    /// Whether the witness would not begin the match, so that nothing of it is worth keeping.
    pub(crate) fn was_turned_away(&self) -> bool {
        self.witness.as_ref().is_some_and(|watch| watch.was_turned_away)
    }

    fn hear_witness(&mut self, now: Duration) {
        let Some(watch) = &mut self.witness else { return };
        (watch.heard_at, watch.denial) = (now, None);
        if std::mem::replace(&mut watch.link, WitnessLink::Up) == WitnessLink::Lost {
            let text = "The link to the witness is back".into();
            self.outputs.push_back(Output::News(News::Testimony { kind: "link", text }));
        }
    }

    fn take_denial(&mut self, denial: Denial) {
        let (is_starting, seat) = (self.duty() == Duty::Starting, self.session.seat());
        let Some(watch) = &mut self.witness else { return };
        // A guest can be at the witness before its host is.
        let is_early = is_starting && seat == Seat::Guest && denial == Denial::Unknown;
        let denial = if is_early { Denial::HostAway } else { denial };
        // An acceptance that has left may be held by a witness that is only in trouble for now.
        let is_final = match denial {
            Denial::HostAway | Denial::Disk => false,
            Denial::Full if self.session.log().terms().options.pairing.is_some() => false,
            Denial::Full => seat == Seat::Host && watch.admitted.is_none() && !self.is_resumed,
            Denial::Unlisted | Denial::SeatTaken | Denial::Unknown | Denial::Terms => true,
        };
        watch.denial = Some(denial);
        if is_starting && is_final {
            watch.was_turned_away = true;
            self.end = Some(End::Failed(Error::new(denial)));
        } else if denial != Denial::HostAway {
            self.lose_witness();
        }
    }

    fn lose_witness(&mut self) {
        let duty = self.duty();
        let Some(watch) = self.witness.as_mut().filter(|it| it.link != WitnessLink::Lost) else {
            return;
        };
        watch.link = WitnessLink::Lost;
        let warning = match (duty, watch.denial) {
            (Duty::Dismissed | Duty::Closed, _) => return,
            (Duty::Starting, Some(denial)) => format!("the match cannot begin: {denial}"),
            (Duty::Starting, None) => UNREACHED.into(),
            (Duty::Timing, Some(denial)) => format!("{LOST} ({denial})"),
            (Duty::Timing, None) => LOST.into(),
        };
        self.warn(&warning);
    }

    /// The witness charges time only while it hears from a player, and answers with its figures.
    pub(super) fn keep_in_touch(&mut self, now: Duration) {
        let (seat, duty) = (self.session.seat(), self.duty());
        let is_theirs = self.clock.wait().is_some_and(|wait| wait.seat != seat);
        let deadline = self.clock.deadline().filter(|at| is_theirs && *at <= now);
        let is_unconfirmed = duty == Duty::Timing && !self.session.can_claim_forfeit();
        let Some(watch) = &mut self.witness else { return };
        let is_news = is_unconfirmed && deadline.is_some() && watch.asked_about != deadline;
        if watch.heartbeat_at <= now || is_news {
            let is_unseated = duty == Duty::Starting && seat == Seat::Guest;
            watch.heartbeat_at = now + if is_unseated { ASK_FOR_SEAT } else { HEARTBEAT };
            (watch.asked_about, watch.owes_admission) = (deadline, true);
            self.session.resync_witness();
        }
        if watch.heard_at + LOST_AFTER <= now {
            self.lose_witness();
        }
    }

    pub(super) fn send_to_witness(&mut self) {
        let is_seat_free = self.opponent().is_none();
        let Some(watch) = &mut self.witness else { return };
        while let Some(message) = self.session.poll_witness_message() {
            self.outputs.push_back(Output::ToWitness(message));
        }
        let is_due = std::mem::take(&mut watch.owes_admission) && is_seat_free;
        let admission = watch.admitted.filter(|_| is_due).map(Request::Admit);
        self.outputs.extend(admission.map(|request| Output::ToWitness(request.encode())));
    }

    /// A whole tournament waits for this table, so a person's node takes the win as a bot does.
    pub(super) fn claim_in_tournament(&mut self, now: Duration) {
        if self.session.log().terms().options.pairing.is_some() && self.session.can_claim_forfeit()
        {
            // It may have been claimed already.
            let _ = self.claim_timeout(now);
        }
    }

    /// Whether a bot has waited long enough for a witness that it needs.
    pub(super) fn has_lost_patience(&self, now: Duration) -> bool {
        let is_needed = match self.duty() {
            Duty::Starting => self.session.seat() == Seat::Guest,
            Duty::Timing => self.session.is_bound() || self.clock.has_run_out(now),
            Duty::Dismissed | Duty::Closed => false,
        };
        is_needed && self.witness.as_ref().is_some_and(|it| it.heard_at + BOT_PATIENCE <= now)
    }

    /// It means something only if the terms name a witness.
    pub(super) fn duty(&self) -> Duty {
        match &self.session {
            session if session.awaits_start() => Duty::Starting,
            session if session.is_timed() => Duty::Timing,
            session if session.closing().is_some() => Duty::Closed,
            _ => Duty::Dismissed,
        }
    }

    pub(super) fn witnessing(&self) -> Option<Witnessing> {
        let (watch, session) = (self.witness.as_ref()?, &self.session);
        Some(Witnessing {
            key: watch.key.to_string(),
            link: watch.link,
            duty: self.duty(),
            denial: watch.denial.map(|denial| denial.to_string()),
            is_bound: session.is_bound(),
            can_dismiss: session.is_timed()
                && (session.is_bound() || session.outcome().is_none())
                && session.log().terms().options.pairing.is_none(),
        })
    }
}
