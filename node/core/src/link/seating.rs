//! Whom a host lets in, to play or to watch. It only decides: its caller does the answering.

use std::time::Duration;

use facedown_protocol::PlayerKey;
use subtle::ConstantTimeEq;

use super::{Hex, Refusal, Route, Secret};
use crate::timing::{Allowance, Rate};

/// How long a request for the seat waits for the host's answer.
pub const KNOCK_WAIT: Duration = Duration::from_secs(120);
const MAX_KNOCKS: usize = 8;
/// How often the host can be asked.
const KNOCK_RATE: Rate = Rate { burst: 8, interval: Duration::from_secs(5) };
const MAX_SPECTATORS: usize = 32;

/// What a visitor wants of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To take the seat, or return to it.
    Play(Secret),
    /// To read the log from byte `offset` on.
    Watch { secret: Secret, offset: u64 },
    /// To ask for the seat of a table on the local network, or return to it.
    Ask { name: String },
    /// A host that has lost its guest asks them to open a stream on this connection.
    Recall,
}

/// Someone who has named a table and awaits a reply, which `stream` will carry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Visitor<S> {
    /// Their authenticated key.
    pub key: PlayerKey,
    /// Whether they come straight from this machine or its local network.
    pub is_local: bool,
    pub stream: S,
}

/// Who is at the table now.
#[derive(Clone, Copy, Debug)]
pub struct Attendance {
    /// The opponent, or whoever was last let in to a seat that is still free.
    pub guest: Option<PlayerKey>,
    /// Whether they have a stream. Until the seat is given for good, that holds it.
    pub is_guest_present: bool,
    pub spectators: usize,
}

/// What to do with a visitor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling<S> {
    /// Their stream becomes the match's.
    Seat(Visitor<S>),
    /// They get the log from this byte on.
    Watch(Visitor<S>, u64),
    /// They wait, while the host is asked about someone of this name.
    Ask(Visitor<S>, String),
    /// They wait on, with this stream in place of the second.
    KeepWaiting(Visitor<S>, S),
    Refuse(Visitor<S>, Refusal),
    /// They get no reply.
    Ignore(Visitor<S>),
}

/// A request for the seat that the host has yet to answer.
struct Knock<S> {
    visitor: Visitor<S>,
    lapses_at: Duration,
}

/// One table's door.
pub struct Seating<S> {
    /// Oldest first.
    knocks: Vec<Knock<S>>,
    knock_allowance: Allowance,
}

impl<S> Default for Seating<S> {
    fn default() -> Seating<S> {
        Seating { knocks: Vec::new(), knock_allowance: Allowance::default() }
    }
}

impl<S: Clone> Seating<S> {
    /// Rules on a hello.
    pub fn receive(
        &mut self,
        now: Duration,
        (route, attendance): (&Route, Attendance),
        visitor: Visitor<S>,
        purpose: Purpose,
    ) -> Ruling<S> {
        let refusal = match purpose {
            Purpose::Recall => return Ruling::Ignore(visitor),
            Purpose::Watch { .. } if route.watch_secret.is_none() => Refusal::NoSpectators,
            Purpose::Watch { secret, .. } if !opens(&secret, route.watch_secret) => {
                Refusal::WrongSecret
            }
            Purpose::Watch { .. } if attendance.spectators >= MAX_SPECTATORS => Refusal::Full,
            Purpose::Watch { offset, .. } => return Ruling::Watch(visitor, offset),
            _ if attendance.guest == Some(visitor.key) => return Ruling::Seat(visitor),
            Purpose::Play(secret) if !opens(&secret, route.secret) => Refusal::WrongSecret,
            Purpose::Ask { .. } if !route.lan || !visitor.is_local => Refusal::WrongSecret,
            _ if is_seat_taken(route, attendance) => Refusal::SeatTaken,
            Purpose::Play(_) if !is_invited(route, visitor.key) => Refusal::Declined,
            Purpose::Play(_) => return Ruling::Seat(visitor),
            Purpose::Ask { name } => return self.knock(now, visitor, name),
        };
        Ruling::Refuse(visitor, refusal)
    }

    fn knock(&mut self, now: Duration, visitor: Visitor<S>, name: String) -> Ruling<S> {
        if let Some(earlier) = self.knocks.iter_mut().find(|knock| knock.visitor.key == visitor.key)
        {
            let replaced = std::mem::replace(&mut earlier.visitor, visitor.clone());
            return Ruling::KeepWaiting(visitor, replaced.stream);
        }
        if self.knocks.len() >= MAX_KNOCKS || !self.knock_allowance.take(now, KNOCK_RATE) {
            return Ruling::Refuse(visitor, Refusal::Full);
        }
        self.knocks.push(Knock { visitor: visitor.clone(), lapses_at: now + KNOCK_WAIT });
        Ruling::Ask(visitor, name)
    }

    /// Takes the host's answer to this key's request, if that still waits.
    pub fn answer(
        &mut self,
        (route, attendance): (&Route, Attendance),
        key: PlayerKey,
        admit: bool,
    ) -> Option<Ruling<S>> {
        let place = self.knocks.iter().position(|knock| knock.visitor.key == key)?;
        let visitor = self.knocks.remove(place).visitor;
        Some(match admit {
            false => Ruling::Refuse(visitor, Refusal::Declined),
            true if is_seat_taken(route, attendance) => Ruling::Refuse(visitor, Refusal::SeatTaken),
            true => Ruling::Seat(visitor),
        })
    }

    /// The next visitor who has waited in vain, and what to tell them.
    pub fn poll_dismissal(
        &mut self,
        now: Duration,
        route: &Route,
    ) -> Option<(Visitor<S>, Refusal)> {
        let refusal = match self.knocks.first()? {
            _ if route.seated => Refusal::SeatTaken,
            oldest if oldest.lapses_at <= now => Refusal::Declined,
            _ => return None,
        };
        Some((self.knocks.remove(0).visitor, refusal))
    }

    /// When the oldest request lapses.
    pub fn wake_at(&self) -> Option<Duration> {
        self.knocks.first().map(|knock| knock.lapses_at)
    }

    /// Who is waiting for an answer.
    pub fn waiting(&self) -> impl Iterator<Item = PlayerKey> {
        self.knocks.iter().map(|knock| knock.visitor.key)
    }
}

fn is_seat_taken(route: &Route, attendance: Attendance) -> bool {
    route.seated || attendance.is_guest_present
}

fn is_invited(route: &Route, key: PlayerKey) -> bool {
    route.guests.is_empty() || route.guests.contains(&Hex(*key.as_bytes()))
}

/// Whether a visitor has shown this secret. It takes the same time either way.
pub fn opens(shown: &Secret, secret: Option<Hex<Secret>>) -> bool {
    secret.is_some_and(|secret| shown.ct_eq(&secret.0).into())
}
