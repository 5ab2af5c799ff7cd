//! One player's end of a match.

mod ending;
mod errors;
mod parcel;
mod sync;
mod take_back;
mod turn;
mod witnessed;

use std::collections::VecDeque;
use std::sync::Arc;

use facedown_engine::{Deck, Game, Outcome, Seat};

pub use self::errors::{OpenError, PeerFault, Refused};
use self::take_back::Proposals;
use self::turn::Intents;
pub use self::turn::{PromptId, Turn};
use self::witnessed::WitnessSide;
use crate::format::log::Reader;
use crate::format::setup::{Acceptance, is_valid_name};
use crate::ledger::Ledger;
use crate::link::Link;
use crate::{Identity, Log, LogError, Match, Offer, PlayerKey, Secrets, Terms, Update, Verdict};

/// One player's end of a match, with no socket, file or clock.
///
/// After every call that takes `&mut self`: append [`Session::unstored`] to the log file and flush
/// it to disk, call [`Session::mark_stored`], then send what [`Session::poll_message`] and
/// [`Session::poll_witness_message`] yield. The secrets must be on disk before the first of those
/// messages leaves.
///
/// It lays out, tosses coins, opens, re-sleeves, audits and signs the result by itself, and asks
/// its player only what [`Session::turn`] and [`Session::sideboarding`] show.
#[cfg_attr(feature = "model-checking", derive(Clone))]
pub struct Session<G: Game> {
    identity: Identity,
    seat: Seat,
    secrets: Arc<Secrets>,
    ledger: Ledger<G>,
    /// How much of the log is on disk.
    stored: usize,
    /// To the opponent, then to the witness.
    links: [Link; 2],
    chat: VecDeque<String>,
    witness: WitnessSide,
    proposals: Proposals,
    /// Whether we are sure that we have signed nothing that the log lacks. A reopened log may be a
    /// restored backup, until the opponent or the witness has once listed no more than it holds.
    knows_own_history: bool,
    /// Whether an event is ready, and waits only for that.
    is_held_back: bool,
    intents: Intents<G>,
    turn: Option<Turn<G>>,
    stuck: Option<String>,
}

/// How many of a stored log's events come before our newest, or 0 unless we did sign that one.
///
/// We sign only on a chain that we have checked, and the signature covers all of it, other
/// signatures included. The opponent's would not do: they can sign on top of a forgery.
fn events_admitted_before(log: &Log, seat: Seat, key: PlayerKey) -> u32 {
    let mut events = (0..log.events()).zip(&log.events);
    let Some((position, newest)) = events.rfind(|(_, event)| event.author() == seat) else {
        return 0;
    };
    let is_ours = (key.verifier().zip(log.anchor(position)))
        .is_some_and(|(key, anchor)| key.signed(&newest.hash(&anchor), &newest.signature));
    if is_ours { position } else { 0 }
}

impl<G: Game> Session<G> {
    /// Offers a match.
    pub fn host(
        identity: Identity,
        name: &str,
        terms: Terms,
        secrets: Secrets,
    ) -> Result<Self, OpenError> {
        is_valid_name(name).then_some(()).ok_or(OpenError::Name)?;
        let offer = Offer::sign(&identity, name, terms, &secrets);
        Session::new(identity, Seat::Host, offer, secrets)
    }

    /// Accepts an offer from [`Offer::from_message`], unless it names a witness.
    pub fn join(
        identity: Identity,
        name: &str,
        offer: Offer,
        secrets: Secrets,
    ) -> Result<Self, OpenError> {
        Session::join_trusting(identity, name, offer, secrets, &[])
    }

    /// Accepts an offer that names no witness, or one of `witnesses`.
    pub fn join_trusting(
        identity: Identity,
        name: &str,
        offer: Offer,
        secrets: Secrets,
        witnesses: &[PlayerKey],
    ) -> Result<Self, OpenError> {
        let options = &offer.terms().options;
        if let Some(named) = options.opponent.filter(|named| *named != identity.key()) {
            return Err(OpenError::OtherOpponent(named));
        }
        if let Some(named) = options.witness.filter(|named| !witnesses.contains(named)) {
            return Err(OpenError::UntrustedWitness(named));
        }
        is_valid_name(name).then_some(()).ok_or(OpenError::Name)?;
        let acceptance = Acceptance::sign(&identity, name, &offer, &secrets);
        let mut session = Session::new(identity, Seat::Guest, offer, secrets)?;
        session.ledger.admit_acceptance(acceptance).map_err(LogError::Damaged)?;
        Ok(session)
    }

    /// Reopens a stored match. If the file's last record is torn, [`Session::stored_len`] is less
    /// than its length: cut the file to that before appending.
    pub fn resume(identity: Identity, secrets: Secrets, file: &[u8]) -> Result<Self, OpenError> {
        let log = Log::read(file)?;
        let file = &file[..log.torn_at.unwrap_or(file.len())];
        let commitment = secrets.commitment(&identity.key());
        let ours = log.players().iter().position(|player| player.secrets == commitment);
        let seat = match (ours.and_then(Seat::from_index), log.damage.clone()) {
            (_, Some(why)) => return Err(LogError::Damaged(why).into()),
            (Some(seat), None) => seat,
            (None, None) if log.acceptance.is_none() => return Err(OpenError::NotAccepted),
            (None, None) => return Err(OpenError::NotOurs),
        };
        let mut reader = Reader::default();
        let offer = reader.offer(file)?.ok_or(LogError::Empty)?;
        let known = events_admitted_before(&log, seat, identity.key());
        let mut session = Session::new(identity, seat, offer, secrets)?;
        session.knows_own_history = false;
        session.ledger.catch_up_knowing(known, &mut reader, file)?;
        session.mark_stored();
        session.advance();
        Ok(session)
    }

    fn new(
        identity: Identity,
        seat: Seat,
        offer: Offer,
        secrets: Secrets,
    ) -> Result<Self, OpenError> {
        let secrets = Arc::new(secrets);
        let known = Seat::BOTH.map(|each| (each == seat).then(|| secrets.clone()));
        let ledger = Ledger::<G>::new(offer, known)?;
        secrets.fit(&*ledger.cards).then_some(()).ok_or(OpenError::NotOurs)?;
        let problems = G::deck_problems(&ledger.cards, secrets.deck());
        if !problems.is_empty() {
            return Err(OpenError::Deck(problems));
        }
        Ok(Session {
            identity,
            seat,
            secrets,
            ledger,
            stored: 0,
            links: Default::default(),
            chat: VecDeque::new(),
            witness: WitnessSide::default(),
            proposals: Proposals::default(),
            knows_own_history: true,
            is_held_back: false,
            intents: Intents::default(),
            turn: None,
            stuck: None,
        })
    }

    /// Our seat.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The card set in use.
    pub fn cards(&self) -> &Arc<G::Cards> {
        &self.ledger.cards
    }

    /// Our registered deck and sideboard.
    pub fn deck(&self) -> &Deck {
        self.secrets.deck()
    }

    /// The match as we know it, once it is accepted.
    pub fn state(&self) -> Option<&Match<G>> {
        self.ledger.state.as_ref()
    }

    /// The records so far.
    pub fn log(&self) -> &Log {
        &self.ledger.log
    }

    /// The whole log file, stored or not.
    pub fn log_bytes(&self) -> &[u8] {
        &self.ledger.bytes
    }

    /// How many of those bytes are on disk, and so may be shown to spectators.
    pub fn stored_len(&self) -> usize {
        self.stored
    }

    /// The bytes to append to the log file. No message leaves while there are any.
    pub fn unstored(&self) -> &[u8] {
        &self.ledger.bytes[self.stored..]
    }

    /// Says that [`Session::unstored`] is on disk.
    pub fn mark_stored(&mut self) {
        self.stored = self.ledger.bytes.len();
    }

    /// The oldest update that has not been taken.
    pub fn poll_update(&mut self) -> Option<Update<G>> {
        self.ledger.updates.pop_front()
    }

    /// How the match ended, with resignations, forfeits and, in format 2, offences.
    pub fn outcome(&self) -> Option<Outcome> {
        self.ledger.outcome()
    }

    /// Whether nothing more is to come: the match has halted, or both have audited and signed, or
    /// the winner by an offence or a forfeit has audited.
    pub fn is_settled(&self) -> bool {
        self.ledger.is_settled()
    }

    /// Whose event or last notes are awaited, or after a resume whose greeting, if our event
    /// waits for nothing else. Only that player's clock runs.
    pub fn awaited(&self) -> Option<Seat> {
        match self.outcome() {
            _ if self.is_settled() || self.awaits_start() => None,
            Some(_) => Some(self.seat.other()),
            None if self.is_held_back => Some(self.seat.other()),
            None => self.state()?.owes().map(|(seat, _)| seat),
        }
    }

    /// Why we cannot make the event that we owe: a full log, or a fault in the rules. Nothing was
    /// signed, and the match can still be resigned.
    pub fn stuck(&self) -> Option<&str> {
        self.stuck.as_deref()
    }

    /// Verifies the log as it stands. It replays the whole match.
    pub fn verdict(&self) -> Verdict {
        self.ledger.verdict()
    }
}
