//! A log that grows one checked record at a time: the common part of playing, resuming and watching.

use std::collections::VecDeque;
use std::sync::Arc;

use facedown_engine::{Breach, Game, Outcome, Seat};
use serde::Serialize;

use crate::fold::{Rejection, Statements};
use crate::format::codec::{self, SeatByte};
use crate::format::event::{Anchor, Body, Event, Evidence, MAX_BODY_BYTES};
use crate::format::frame::{self, Record};
use crate::format::log::{MAX_NOTES, Reader};
use crate::format::note::{MAX_NOTE_BYTES, Note, NoteBody};
use crate::format::setup::Acceptance;
use crate::keys::Verifier;
use crate::{
    Applied, Hash, Identity, Log, LogError, MAX_LOG_BYTES, Match, Offer, OpenError, Secrets,
    Signatures, Verdict, card_set, verify,
};

/// Events stop this far short of the log's limit, so that there is always room to end the match.
const ROOM_FOR_NOTES: usize = 4 << 20;

/// What kind of note one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum NoteKind {
    /// Gives up the match.
    Resignation,
    /// Says that the opponent ran out of time. It proves nothing.
    TimeoutClaim,
    /// Publishes seed and deck list.
    Audit,
    /// Signs how the match ended.
    Result,
}

/// Something new in a match. Opening a stored log repeats all but chat.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Update<G: Game> {
    /// The offer was accepted, and the match has its id.
    Accepted,
    /// An event joined the chain.
    Event(Applied<G>),
    /// A player signed a note.
    Note(Seat, NoteKind),
    /// The opponent said something. It is their text: show it as text.
    Chat(String),
    /// A player signed something that cannot stand, so no more events will. The verdict says what.
    Halted,
}

/// Why a record was left out of the log.
pub(crate) type Dropped = String;

pub(crate) struct Ledger<G: Game> {
    pub(crate) log: Log,
    /// The log as a file.
    pub(crate) bytes: Vec<u8>,
    pub(crate) cards: Arc<G::Cards>,
    pub(crate) state: Option<Match<G>>,
    pub(crate) statements: Statements,
    /// The hash of each of the log's notes.
    pub(crate) note_hashes: Vec<Hash>,
    pub(crate) halted: bool,
    pub(crate) updates: VecDeque<Update<G>>,
    verifiers: Vec<Verifier>,
    secrets: [Option<Arc<Secrets>>; 2],
}

impl<G: Game> Ledger<G> {
    pub(crate) fn new(offer: Offer, secrets: [Option<Arc<Secrets>>; 2]) -> Result<Self, OpenError> {
        let host = offer.check().map_err(LogError::Damaged)?;
        let cards = card_set::<G>(offer.terms())?;
        let mut bytes = frame::header();
        frame::append(&mut bytes, &Record::Offer(Box::new(offer.clone())));
        Ok(Ledger {
            log: Log::new(offer),
            bytes,
            cards,
            state: None,
            statements: Statements::default(),
            note_hashes: Vec::new(),
            halted: false,
            updates: VecDeque::new(),
            verifiers: vec![host],
            secrets,
        })
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.statements.outcome(self.state.as_ref()?)
    }

    /// Whether every record that the verdict could still gain is here.
    pub(crate) fn is_settled(&self) -> bool {
        let closed = |seat, outcome| {
            self.statements.audit(seat).is_some() && self.statements.signed_result(seat, outcome)
        };
        self.halted || self.outcome().is_some_and(|end| Seat::BOTH.iter().all(|s| closed(*s, end)))
    }

    pub(crate) fn verdict(&self) -> Verdict {
        verify::<G>(&[&self.log], Signatures::Newest).remove(0)
    }

    /// Takes the whole records that `reader` has not yet taken. Each must be one that this ledger
    /// would itself have stored.
    pub(crate) fn catch_up(&mut self, reader: &mut Reader, file: &[u8]) -> Result<(), LogError> {
        loop {
            let start = reader.offset;
            let Some(record) = reader.next(file)? else { return Ok(()) };
            let admitted = match record {
                Record::Offer(_) => Err("it is a second offer".into()),
                Record::Acceptance(acceptance) => self.admit_acceptance(*acceptance),
                Record::Event(event) => self.admit_event(self.log.events(), event),
                Record::Evidence(evidence) => self.admit_event(evidence.position, evidence.event),
                Record::Note(note) => self.admit_note(note),
            };
            let why = match admitted {
                Ok(()) if self.bytes[start..] == file[start..reader.offset] => continue,
                Ok(()) => "it does not belong there".into(),
                Err(why) => why,
            };
            return Err(LogError::Damaged(format!("the record at byte {start} is refused: {why}")));
        }
    }

    fn append(&mut self, record: Record) -> Result<(), Dropped> {
        let end = self.bytes.len();
        frame::append(&mut self.bytes, &record);
        self.log.push(record).inspect_err(|_| self.bytes.truncate(end)).map_err(Dropped::from)
    }

    fn halt(&mut self) {
        if !std::mem::replace(&mut self.halted, true) {
            self.updates.push_back(Update::Halted);
        }
    }

    fn anchor(&self, position: u32) -> Result<Anchor, Dropped> {
        self.log.anchor(position).ok_or_else(|| "it follows events that are not in the log".into())
    }

    fn has_room_for(&self, body: &[u8]) -> bool {
        body.len() <= MAX_BODY_BYTES && self.bytes.len() + ROOM_FOR_NOTES < MAX_LOG_BYTES
    }

    pub(crate) fn admit_acceptance(&mut self, acceptance: Acceptance) -> Result<(), Dropped> {
        let guest = acceptance.check(&self.log.offer)?;
        self.append(Record::Acceptance(Box::new(acceptance)))?;
        self.verifiers.push(guest);
        self.state = Match::new(&self.log, self.cards.clone(), self.secrets.clone());
        self.updates.push_back(Update::Accepted);
        Ok(())
    }

    /// Adds an event to the chain, or keeps it as evidence if it is validly signed but cannot join.
    pub(crate) fn admit_event(&mut self, position: u32, event: Event) -> Result<(), Dropped> {
        let held = self.log.events.get(position as usize);
        if self.halted || held == Some(&event) {
            return Ok(());
        }
        let anchor = self.anchor(position)?;
        if !self.has_room_for(&event.body) {
            return Err("an event is past the size limits".into());
        }
        let author = event.author();
        if !self.verifiers[author.index()].signed(&event.hash(&anchor), &event.signature) {
            return Err(format!(
                "the signature of event {position} does not fit this match and chain"
            ));
        }
        let resigned = self.outcome().is_some();
        if held.is_none()
            && self.statements.allows_event(author, position).is_ok()
            && let Some(state) = &mut self.state
        {
            match state.apply(author, &event.body, Some(&event.digest)) {
                Ok((applied, _)) => {
                    self.updates.push_back(Update::Event(applied));
                    return self.append(Record::Event(event));
                }
                // Stored, it would turn the win into `incompatible`, and so undo the resignation.
                Err(Rejection::Digest) if resigned => {
                    return Err(
                        "an event with another state digest came after a resignation".into()
                    );
                }
                Err(_) => {}
            }
        }
        self.halt();
        self.append(Record::Evidence(Evidence { position, event }))
    }

    /// Signs our own event, after the same checks that the opponent will make.
    pub(crate) fn sign_event(
        &mut self,
        identity: &Identity,
        seat: Seat,
        body: &Body,
    ) -> Result<(), Breach> {
        let body = codec::encode(body);
        let fits = self.has_room_for(&body);
        let (Some(state), Some(tip), true) = (&mut self.state, self.log.tip(), fits) else {
            return Err(Breach("the log has reached its size limit".into()));
        };
        let (applied, digest) =
            state.apply(seat, &body, None).map_err(|rejection| match rejection {
                Rejection::Illegal(breach) => breach,
                Rejection::Digest => Breach("the state digest differs".into()),
            })?;
        let mut event = Event { author: SeatByte(seat), body, digest, signature: [0; 64] };
        event.signature = identity.sign(&event.hash(&tip));
        self.updates.push_back(Update::Event(applied));
        self.append(Record::Event(event)).map_err(Breach)
    }

    pub(crate) fn admit_note(&mut self, note: Note) -> Result<(), Dropped> {
        let hash = note.hash(&self.anchor(note.position)?);
        if self.note_hashes.contains(&hash) {
            return Ok(());
        }
        if note.body.len() > MAX_NOTE_BYTES || self.notes_left(note.author()) == 0 {
            return Err("a note is past the limits".into());
        }
        if !self.verifiers[note.author().index()].signed(&hash, &note.signature) {
            return Err("the signature of a note does not fit this match and chain".into());
        }
        let author = note.author();
        match self.statements.add(&note, self.log.players()[author.index()], &*self.cards) {
            Ok(kind) => self.updates.push_back(Update::Note(author, kind)),
            Err(_) => self.halt(),
        }
        self.note_hashes.push(hash);
        self.append(Record::Note(note))
    }

    /// Each seat has half the log's notes, so that neither can crowd the other out.
    pub(crate) fn notes_left(&self, seat: Seat) -> usize {
        MAX_NOTES / 2 - self.log.notes.iter().filter(|note| note.author() == seat).count()
    }

    pub(crate) fn sign_note(
        &mut self,
        identity: &Identity,
        seat: Seat,
        body: &NoteBody,
    ) -> Result<(), Dropped> {
        let tip = self.anchor(self.log.events())?;
        let body = codec::encode(body);
        let mut note =
            Note { author: SeatByte(seat), position: tip.position, body, signature: [0; 64] };
        note.signature = identity.sign(&note.hash(&tip));
        self.admit_note(note)
    }
}
