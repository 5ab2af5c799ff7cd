//! A log that grows one checked record at a time: the common part of playing, resuming and watching.

mod events;
mod items;
mod standing;

use std::collections::VecDeque;
use std::sync::Arc;

use facedown_engine::{Game, Seat};
use serde::Serialize;

pub(crate) use self::events::Admit;
pub(crate) use self::items::ENDING_NOTES;
use crate::fold::{Statements, Testimonies};
use crate::format::Format;
use crate::format::event::Anchor;
use crate::format::frame::{self, Record};
use crate::format::log::Reader;
use crate::format::message::Item;
use crate::format::setup::Acceptance;
use crate::keys::{Signature, Verifier};
use crate::{Applied, Closing, Hash, Log, LogError, Match, Offer, OpenError, Secrets, card_set};

/// What kind of note one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum NoteKind {
    /// Gives up the match.
    Resignation,
    /// Says that the opponent ran out of time. Only a witness's closing makes it count.
    TimeoutClaim,
    /// Publishes seed and deck list.
    Audit,
    /// Signs how the match ended.
    Result,
    /// Stops relying on the witness.
    Dismissal,
}

/// Something new in a match. Opening a stored log repeats those that the log holds.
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
    /// The witness has said that it keeps the match, so play can begin.
    Started,
    /// The witness has signed a closing.
    Closed(Closing),
    /// The witness says that this seat's private audit is sound.
    Vouched(Seat),
    /// The witness has sent new figures, which [`crate::Session::witness_clocks`] has.
    Clocks,
    /// The opponent asks for [`crate::Session::take_back_to_answer`].
    TakeBackAsked,
    /// The opponent has refused our take-back.
    TakeBackRefused,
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
    pub(crate) testimonies: Testimonies,
    /// What we can pass on beside the chain, by name.
    pub(crate) items: Vec<(Hash, Item)>,
    pub(crate) halted: bool,
    /// Who has lost the match by an offence, which in format 1 nobody does.
    pub(crate) culprits: [bool; 2],
    pub(crate) updates: VecDeque<Update<G>>,
    verifiers: Vec<Verifier>,
    secrets: [Option<Arc<Secrets>>; 2],
}

// Derived, it would ask for the shared card set to be `Clone` too.
#[cfg(feature = "model-checking")]
impl<G: Game> Clone for Ledger<G> {
    fn clone(&self) -> Ledger<G> {
        Ledger {
            log: self.log.clone(),
            bytes: self.bytes.clone(),
            cards: self.cards.clone(),
            state: self.state.clone(),
            statements: self.statements.clone(),
            testimonies: self.testimonies.clone(),
            items: self.items.clone(),
            updates: VecDeque::new(),
            verifiers: self.verifiers.clone(),
            secrets: self.secrets.clone(),
            ..*self
        }
    }
}

impl<G: Game> Ledger<G> {
    pub(crate) fn new(offer: Offer, secrets: [Option<Arc<Secrets>>; 2]) -> Result<Self, OpenError> {
        let host = offer.check().map_err(LogError::Damaged)?;
        let cards = card_set::<G>(offer.terms())?;
        let mut bytes = frame::header(offer.terms().format());
        frame::append(&mut bytes, &Record::Offer(Box::new(offer.clone())));
        Ok(Ledger {
            log: Log::new(offer),
            bytes,
            cards,
            state: None,
            statements: Statements::default(),
            testimonies: Testimonies::default(),
            items: Vec::new(),
            halted: false,
            culprits: [false; 2],
            updates: VecDeque::new(),
            verifiers: vec![host],
            secrets,
        })
    }

    /// A ledger with this one's first `events` events, and no notes.
    pub(crate) fn prefix(&self, events: u32) -> Result<Self, Dropped> {
        let mut prefix = Ledger::new(self.log.offer.clone(), self.secrets.clone())
            .map_err(|why| why.to_string())?;
        self.log.acceptance.clone().map_or(Ok(()), |signed| prefix.admit_acceptance(signed))?;
        for (position, event) in (0..events).zip(&self.log.events) {
            prefix.admit_event(position, event.clone(), Admit::Again)?;
        }
        Ok(prefix)
    }

    /// Takes the whole records that `reader` has not yet taken. Each must be one that this ledger
    /// would itself have stored.
    pub(crate) fn catch_up(&mut self, reader: &mut Reader, file: &[u8]) -> Result<(), LogError> {
        self.catch_up_knowing(0, reader, file)
    }

    /// The same, where this node is sure to have admitted the file's first `known` events before.
    pub(crate) fn catch_up_knowing(
        &mut self,
        known: u32,
        reader: &mut Reader,
        file: &[u8],
    ) -> Result<(), LogError> {
        loop {
            let start = reader.offset;
            let Some(record) = reader.next(file)? else { return Ok(()) };
            let admitted = match record {
                Record::Offer(_) => Err("it is a second offer".into()),
                Record::Acceptance(acceptance) => self.admit_acceptance(*acceptance),
                Record::Event(event) => {
                    let position = self.log.events();
                    let admit = if position < known { Admit::Again } else { Admit::ToChain };
                    self.admit_event(position, event, admit)
                }
                Record::Evidence(evidence) => self.admit_item(Item::Evidence(evidence)),
                Record::Note(note) => self.admit_item(Item::Note(note)),
                Record::Testimony(testimony) => self.admit_item(Item::Testimony(testimony)),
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

    fn convict(&mut self, seat: Seat) {
        self.culprits[seat.index()] |= self.log.format == Format::Two;
        self.halt();
    }

    fn anchor(&self, position: u32) -> Result<Anchor, Dropped> {
        self.log.anchor(position).ok_or_else(|| "it follows events that are not in the log".into())
    }

    pub(crate) fn is_signed_by(&self, seat: Seat, hash: &Hash, signature: &Signature) -> bool {
        self.verifiers.get(seat.index()).is_some_and(|key| key.signed(hash, signature))
    }

    pub(crate) fn is_signed_by_witness(&self, hash: &Hash, signature: &Signature) -> bool {
        let witness = self.log.terms().options.witness.and_then(|key| key.verifier());
        witness.is_some_and(|key| key.signed(hash, signature))
    }

    pub(crate) fn admit_acceptance(&mut self, acceptance: Acceptance) -> Result<(), Dropped> {
        let guest = acceptance.check(&self.log.offer)?;
        self.append(Record::Acceptance(Box::new(acceptance)))?;
        self.verifiers.push(guest);
        self.state = Match::new(&self.log, self.cards.clone(), self.secrets.clone());
        self.updates.push_back(Update::Accepted);
        Ok(())
    }
}
