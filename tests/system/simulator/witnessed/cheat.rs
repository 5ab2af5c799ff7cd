//! A dishonest player: a real node whose messages are kept back, with forgeries beside them.

use std::time::Duration;

use ed25519_dalek::SigningKey;
use facedown_engine::bot::Strategy;
use facedown_engine::{Chance, Outcome, Seat, SeededChance};
use facedown_protocol::Match;

use super::messages::Message;
use super::spec::{self, Body, Event, Record, Step, two};
use super::world::{Due, World};

/// A cheat who is still waiting for their stage by this event gives up instead.
const LAST_CHANCE: u32 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum To {
    Opponent,
    Witness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    Quits,
    /// Stays linked, and keeps the event back. At a share, that withholds a coin.
    Stalls,
    /// Keeps each event back for a few seconds.
    DrainsTheBank,
    /// Keeps each event back until the opponent claims.
    RacesTheClaim,
    SignsAWrongDigest,
    SignsNonsense,
    Forks,
    ClaimsFalsely,
    HidesFromTheWitness,
    HidesFromTheOpponent,
    SignsNoResult,
    SendsNoAudit,
}

/// The kind of event at which a scheme begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Layout,
    Share,
    Play,
    Opening,
    Resleeving,
    Sideboarding,
    /// A concession.
    Ending,
}

impl Scheme {
    pub const ALL: [Scheme; 12] = [
        Scheme::Quits,
        Scheme::Stalls,
        Scheme::DrainsTheBank,
        Scheme::RacesTheClaim,
        Scheme::SignsAWrongDigest,
        Scheme::SignsNonsense,
        Scheme::Forks,
        Scheme::ClaimsFalsely,
        Scheme::HidesFromTheWitness,
        Scheme::HidesFromTheOpponent,
        Scheme::SignsNoResult,
        Scheme::SendsNoAudit,
    ];

    /// Whether the cheat goes on playing, and so may yet win on the board.
    pub fn plays_on(self) -> bool {
        use Scheme::{Quits, SignsAWrongDigest, SignsNonsense, Stalls};
        !matches!(self, Quits | Stalls | SignsAWrongDigest | SignsNonsense)
    }
}

impl Stage {
    pub const ALL: [Stage; 7] = [
        Stage::Layout,
        Stage::Share,
        Stage::Play,
        Stage::Opening,
        Stage::Resleeving,
        Stage::Sideboarding,
        Stage::Ending,
    ];

    fn fits(self, position: u32, event: &Event) -> bool {
        let has = |steps: &[Step], kind: fn(&Step) -> bool| steps.iter().any(kind);
        match (self, Body::read(&event.body)) {
            (Stage::Layout, Body::Layout { .. }) => position < 2,
            (Stage::Sideboarding, Body::Layout { .. }) => position >= 2,
            (Stage::Share, Body::Share { .. }) | (Stage::Ending, Body::Concede) => true,
            (Stage::Play, Body::Play(steps)) => has(&steps, |it| matches!(it, Step::Decide(_))),
            (Stage::Opening, Body::Play(steps)) => has(&steps, |it| matches!(it, Step::Open(_))),
            (Stage::Resleeving, Body::Play(all)) => has(&all, |it| matches!(it, Step::Resleeve(_))),
            _ => false,
        }
    }
}

pub struct Cheat {
    pub seat: Seat,
    pub scheme: Scheme,
    pub stage: Stage,
    pub has_begun: bool,
    /// The first event that they have not looked at.
    next: u32,
    /// Nothing from this position on leaves.
    held: Option<u32>,
    /// What they have made up, and for whom.
    forgeries: Vec<(To, Vec<u8>)>,
}

impl Cheat {
    /// Two seeds in three have one, and those take each scheme and stage in turn.
    pub fn of_seed(seed: u64, chance: &mut SeededChance) -> Option<Cheat> {
        let nth = (seed / 3 * 2 + (seed % 3).checked_sub(1)?) as usize;
        let stage = Stage::ALL[nth % Stage::ALL.len()];
        let is_frequent = matches!(stage, Stage::Share | Stage::Play | Stage::Opening);
        Some(Cheat {
            seat: Seat::BOTH[chance.below(2) as usize],
            scheme: Scheme::ALL[nth % Scheme::ALL.len()],
            stage,
            has_begun: false,
            next: if is_frequent { chance.below(12) } else { 0 },
            held: None,
            forgeries: Vec::new(),
        })
    }

    pub fn wants_next_game<G: Strategy>(&self, state: &Match<G>) -> bool {
        self.stage == Stage::Sideboarding && state.games().is_empty()
    }

    /// Whether they are ready to lose a game or the match.
    pub fn is_weary<G: Strategy>(&self, state: &Match<G>, weary_at: Option<u32>) -> bool {
        let is_late = weary_at.is_some_and(|at| state.events() >= at);
        match self.scheme {
            _ if self.wants_next_game(state) || state.events() >= LAST_CHANCE => true,
            _ if !self.has_begun => self.stage == Stage::Ending && is_late,
            Scheme::DrainsTheBank | Scheme::RacesTheClaim => false,
            scheme => scheme.plays_on() && is_late,
        }
    }
}

impl<G: Strategy> World<G> {
    /// Looks at each event that the cheat's node has signed, before any of it leaves.
    pub(super) fn plot(&mut self, seat: Seat) {
        let Some(cheat) = self.cheat.as_mut().filter(|it| it.seat == seat) else { return };
        let Some(session) = self.machines[seat.index()].session() else { return };
        let repeats = matches!(cheat.scheme, Scheme::DrainsTheBank | Scheme::RacesTheClaim);
        let is_looking = !cheat.has_begun || (repeats && cheat.held.is_none());
        if !is_looking || session.log().events() <= cheat.next || !session.unstored().is_empty() {
            return;
        }
        let records = spec::read_log(session.log_bytes());
        let from = std::mem::replace(&mut cheat.next, session.log().events());
        let found = (0..).zip(spec::events(&records)).skip(from as usize).find(|(at, event)| {
            usize::from(event.author) == seat.index()
                && (cheat.has_begun || cheat.stage.fits(*at, event))
        });
        if let Some((position, event)) = found {
            let (scheme, stage) = (cheat.scheme, cheat.stage);
            if !std::mem::replace(&mut cheat.has_begun, true) {
                self.count(&format!("cheat {scheme:?}"));
                self.count(&format!("cheat at {stage:?}"));
            }
            self.begin_scheme(seat, scheme, &records, (position, event.clone()));
        }
    }

    fn begin_scheme(&mut self, seat: Seat, scheme: Scheme, log: &[Record], at: (u32, Event)) {
        let ((position, event), now) = (at, self.now);
        let key = SigningKey::from_bytes(&self.machines[seat.index()].secret_key);
        let forge = |body: Vec<u8>| {
            let chain = two::chain(log, position);
            two::events_message(position, &[chain.sign_event(&key, event.author, body, [0; 16])])
        };
        let is_held =
            !scheme.plays_on() || matches!(scheme, Scheme::DrainsTheBank | Scheme::RacesTheClaim);
        self.cheat.as_mut().unwrap().held = is_held.then_some(position);
        match scheme {
            Scheme::Quits => self.exit(seat, false),
            Scheme::DrainsTheBank => {
                let later = now + Duration::from_secs(4) + self.some_time(3000);
                self.plan_at(later, Due::Release(position));
            }
            Scheme::SignsAWrongDigest => self.forge(forge(event.body.clone()), 1),
            Scheme::SignsNonsense => self.forge(forge(vec![0xFF]), 1),
            Scheme::Forks => {
                let rival = self.play_from_backup(seat, log, position, &event);
                let how = if rival.is_some() { "a restored log" } else { "another digest" };
                self.count(&format!("fork by {how}"));
                let within = if self.happens(700) { 1 } else { 8000 };
                self.forge(rival.unwrap_or_else(|| forge(event.body.clone())), within);
            }
            Scheme::ClaimsFalsely => {
                let claimed = (position + 1).saturating_sub(self.below(4) / 2 * self.below(3));
                let (chain, body) = (two::chain(log, claimed), vec![spec::TIMEOUT_CLAIM]);
                self.forge(two::note_message(&chain.sign_note(&key, event.author, body)), 1);
            }
            _ => {}
        }
    }

    /// Other legal events from `position` on, where the cheat had a choice.
    fn play_from_backup(
        &mut self,
        seat: Seat,
        log: &[Record],
        position: u32,
        event: &Event,
    ) -> Option<Vec<u8>> {
        let end = log.iter().position(|it| matches!(it, Record::Event(it) if it == event))?;
        let mut copy = self.machines[seat.index()].restore(&two::write_log(&log[..end]));
        copy.turn()?;
        copy.offer_draw().or_else(|_| copy.concede()).ok()?;
        // It signs nothing until somebody seems to hold no more than it does.
        let Record::Acceptance(acceptance) = &log[1] else { unreachable!() };
        let hello = two::hello_message(acceptance, &two::chain(log, position));
        copy.link_up();
        copy.handle_message(self.machines[seat.other().index()].identity.key(), &hello).unwrap();
        let records = spec::read_log(copy.log_bytes());
        let rivals: Vec<_> = spec::events(&records).skip(position as usize).cloned().collect();
        (rivals.first()? != event).then(|| two::events_message(position, &rivals))
    }

    /// Picks who gets a forgery. Sent at once, it gets ahead of the node's own messages.
    fn forge(&mut self, bytes: Vec<u8>, within_ms: u32) {
        let choices = [&[To::Opponent][..], &[To::Witness], &[To::Opponent, To::Witness]];
        let receivers = choices[self.below(3) as usize].iter();
        self.cheat.as_mut().unwrap().forgeries = receivers.map(|to| (*to, bytes.clone())).collect();
        match within_ms {
            1 => self.send_forgery(),
            _ => self.plan(within_ms, Due::Forgery),
        }
    }

    pub(super) fn send_forgery(&mut self) {
        let Cheat { seat, forgeries, .. } = self.cheat.as_ref().unwrap();
        let seat = *seat;
        forgeries.clone().into_iter().for_each(|(to, bytes)| self.send(seat, to, bytes));
        self.plan_at(self.now + Duration::from_secs(7), Due::Forgery);
    }

    pub(super) fn race_claim(&mut self, claimant: Seat) {
        let racer = self.cheat.as_ref().filter(|cheat| cheat.scheme == Scheme::RacesTheClaim);
        if let Some(position) = racer.filter(|it| it.seat != claimant).and_then(|it| it.held) {
            self.count("claim raced");
            self.plan(10, Due::Release(position));
        }
    }

    pub(super) fn release(&mut self, position: u32) {
        let cheat = self.cheat.as_mut().unwrap();
        let seat = cheat.seat;
        if cheat.held.take_if(|held| *held == position).is_some()
            && let Some(session) = self.machines[seat.index()].session()
        {
            let records = spec::read_log(&session.log_bytes()[..session.stored_len()]);
            let late: Vec<_> = spec::events(&records).skip(position as usize).cloned().collect();
            for to in [To::Witness, To::Opponent] {
                self.send(seat, to, two::events_message(position, &late));
            }
        }
    }

    /// What a player lets out of their node's message.
    pub(super) fn censor(&self, seat: Seat, to: To, bytes: Vec<u8>) -> Option<Vec<u8>> {
        let cheat = self.cheat.as_ref().filter(|cheat| cheat.seat == seat && cheat.has_begun);
        let Some(Cheat { scheme, held, .. }) = cheat else { return Some(bytes) };
        let session = self.machines[seat.index()].session().unwrap();
        let is_hidden = match to {
            To::Opponent => *scheme == Scheme::HidesFromTheOpponent,
            To::Witness => *scheme == Scheme::HidesFromTheWitness,
        };
        let is_kept_back = match (Message::read(&bytes), *held) {
            (Message::Events(from, mut events), Some(held)) => {
                events.truncate(held.saturating_sub(from) as usize);
                return (!events.is_empty()).then(|| two::events_message(from, &events));
            }
            (Message::Note(note) | Message::PrivateAudit(note), Some(held)) => note.position > held,
            (Message::Evidence, Some(_)) => true,
            // Only a loser has anything to gain by the rest.
            _ if session.is_bound() || session.outcome() == Some(Outcome::Won(seat)) => false,
            (Message::Events(..), _) => is_hidden,
            (Message::Note(note) | Message::PrivateAudit(note), _) => match note.body[0] {
                spec::RESULT => is_hidden || *scheme == Scheme::SignsNoResult,
                spec::AUDIT => {
                    is_hidden || matches!(scheme, Scheme::SignsNoResult | Scheme::SendsNoAudit)
                }
                _ => is_hidden,
            },
            _ => false,
        };
        (!is_kept_back).then_some(bytes)
    }
}
