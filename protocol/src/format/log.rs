//! A match's records, read from a file and linked, but not yet judged.

use facedown_engine::Seat;

use super::Format;
use super::event::{Anchor, Event, Evidence, MAX_BODY_BYTES};
use super::frame::{self, Record};
use super::note::{MAX_NOTE_BYTES, Note};
use super::setup::Acceptance;
use super::testimony::Testimony;
use crate::{Hash, Offer, Player, Terms};

/// The longest log, in bytes.
pub const MAX_LOG_BYTES: usize = 64 << 20;
pub(crate) const MAX_NOTES: usize = 512;
const MAX_EVIDENCE: usize = 8;
const MAX_TESTIMONY: usize = 8;

/// Why bytes cannot be read as a log.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LogError {
    /// They are in a later format.
    #[error("the log is in format {0}, from a newer version of facedown; update to read it")]
    Newer(u16),
    /// They end before the offer does.
    #[error("the log ends before its first record does")]
    Empty,
    /// They are not a log, or not what was written.
    #[error("{0}")]
    Damaged(String),
}

/// The records of one match. Nothing in it is to be believed until [`crate::verify`] says so.
#[derive(Clone, Debug)]
pub struct Log {
    pub(crate) offer: Offer,
    pub(crate) acceptance: Option<Acceptance>,
    pub(crate) events: Vec<Event>,
    pub(crate) notes: Vec<Note>,
    /// For each note, how many events the file holds before it.
    pub(crate) events_before_note: Vec<u32>,
    pub(crate) evidence: Vec<Evidence>,
    pub(crate) testimony: Vec<Testimony>,
    pub(crate) format: Format,
    /// The match id, then the head after each event.
    links: Vec<Hash>,
    /// Where an incomplete last record begins.
    pub(crate) torn_at: Option<usize>,
    /// Why reading stopped early. The records before it may still prove a cheat.
    pub(crate) damage: Option<String>,
}

impl Log {
    /// Reads as far as the records are whole. A torn or damaged tail shows in the verdict.
    pub fn read(bytes: &[u8]) -> Result<Log, LogError> {
        let mut reader = Reader::default();
        // What fails is only torn if, without the zeroes at the end, it is merely incomplete.
        let written =
            if bytes.len() > MAX_LOG_BYTES { bytes } else { frame::before_zero_tail(bytes) };
        let offer = reader.offer(bytes).or_else(|_| Reader::default().offer(written))?;
        let mut log = Log::new(offer.ok_or(LogError::Empty)?);
        log.damage = loop {
            match reader.next(bytes).or_else(|_| reader.next(written)) {
                Ok(Some(record)) => match log.push(record) {
                    Ok(()) => {}
                    Err(why) => break Some(why.to_owned()),
                },
                Ok(None) => break None,
                Err(error) => break Some(error.to_string()),
            }
        };
        log.torn_at =
            (log.damage.is_none() && reader.offset < bytes.len()).then_some(reader.offset);
        Ok(log)
    }

    pub(crate) fn new(offer: Offer) -> Log {
        Log {
            format: offer.terms().format(),
            offer,
            acceptance: None,
            events: Vec::new(),
            notes: Vec::new(),
            events_before_note: Vec::new(),
            evidence: Vec::new(),
            testimony: Vec::new(),
            links: Vec::new(),
            torn_at: None,
            damage: None,
        }
    }

    /// The host's offer.
    pub fn offer(&self) -> &Offer {
        &self.offer
    }

    /// What was offered.
    pub fn terms(&self) -> &Terms {
        self.offer.terms()
    }

    /// The host, then the guest if one has accepted.
    pub fn players(&self) -> Vec<&Player> {
        Seat::BOTH.into_iter().filter_map(|seat| self.player(seat)).collect()
    }

    pub(crate) fn player(&self, seat: Seat) -> Option<&Player> {
        match seat {
            Seat::Host => Some(self.offer.host()),
            Seat::Guest => self.acceptance.as_ref().map(|acceptance| &acceptance.guest),
        }
    }

    /// The match's id, once the offer is accepted.
    pub fn match_id(&self) -> Option<Hash> {
        self.links.first().copied()
    }

    /// How many events the chain holds.
    pub fn events(&self) -> u32 {
        self.events.len() as u32
    }

    /// The hash that covers the whole chain; the match id before any event.
    pub fn head(&self) -> Option<Hash> {
        self.links.last().copied()
    }

    /// The point after `position` events, if the chain gets that far.
    pub(crate) fn anchor(&self, position: u32) -> Option<Anchor> {
        let head = *self.links.get(position as usize)?;
        Some(Anchor { format: self.format, match_id: self.links[0], position, head })
    }

    /// Whether the chain passes through this point.
    pub(crate) fn has_head(&self, position: u32, head: &Hash) -> bool {
        self.links.get(position as usize) == Some(head)
    }

    pub(crate) fn is_witnessed(&self) -> bool {
        self.terms().options.witness.is_some()
    }

    /// Each event with its position, in the chain or kept as evidence.
    pub(crate) fn placed_events(&self) -> impl Iterator<Item = (u32, &Event)> {
        let evidence = self.evidence.iter().map(|evidence| (evidence.position, &evidence.event));
        (0..).zip(&self.events).chain(evidence)
    }

    /// The seat's events from `position` on, in the chain or kept as evidence.
    pub(crate) fn events_since(
        &self,
        seat: Seat,
        position: u32,
    ) -> impl Iterator<Item = (u32, &Event)> {
        self.placed_events().filter(move |(at, event)| *at >= position && event.author() == seat)
    }

    pub(crate) fn tip(&self) -> Option<Anchor> {
        self.anchor(self.events())
    }

    /// Adds a record that is in its place and within the limits.
    pub(crate) fn push(&mut self, record: Record) -> Result<(), &'static str> {
        match (record, self.tip()) {
            (Record::Acceptance(acceptance), None) => {
                self.links.push(acceptance.match_id(&self.offer));
                self.acceptance = Some(*acceptance);
            }
            (Record::Offer(_) | Record::Acceptance(_), _) | (_, None) => {
                return Err("the log does not start with one offer and one acceptance");
            }
            (Record::Event(event), Some(tip)) if event.body.len() <= MAX_BODY_BYTES => {
                self.links.push(event.link(&tip));
                self.events.push(event);
            }
            (Record::Note(note), _)
                if self.notes.len() < MAX_NOTES && note.body.len() <= MAX_NOTE_BYTES =>
            {
                self.notes.push(note);
                self.events_before_note.push(self.events());
            }
            (Record::Evidence(evidence), _) if self.evidence.len() < MAX_EVIDENCE => {
                self.evidence.push(evidence);
            }
            (Record::Testimony(_), _) if !self.is_witnessed() => {
                return Err("the log holds a witness's testimony, but the match has no witness");
            }
            (Record::Testimony(testimony), _) if self.testimony.len() < MAX_TESTIMONY => {
                self.testimony.push(testimony);
            }
            _ => return Err("the log has more or longer records than the limits allow"),
        }
        Ok(())
    }
}

/// Takes records from a file that may still be growing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reader {
    /// Where the last whole record ends.
    pub(crate) offset: usize,
}

impl Reader {
    /// Reads the header and the first record; `None` until both are whole.
    pub(crate) fn offer(&mut self, file: &[u8]) -> Result<Option<Offer>, LogError> {
        let Some(format) = frame::read_header(file)? else { return Ok(None) };
        self.offset = frame::HEADER_BYTES;
        match self.next(file)? {
            Some(Record::Offer(offer)) if offer.terms().format() != format => {
                Err(LogError::Damaged("the log's header and its terms differ in format".into()))
            }
            Some(Record::Offer(offer)) => Ok(Some(*offer)),
            Some(_) => Err(LogError::Damaged("the log does not start with an offer".into())),
            None => Ok(None),
        }
    }

    pub(crate) fn next(&mut self, file: &[u8]) -> Result<Option<Record>, LogError> {
        if file.len() > MAX_LOG_BYTES {
            let why = format!("the log is longer than the limit of {MAX_LOG_BYTES} bytes");
            return Err(LogError::Damaged(why));
        }
        let found = frame::next(file.get(self.offset..).unwrap_or_default()).map_err(|why| {
            LogError::Damaged(format!("the record at byte {} {why}", self.offset))
        })?;
        Ok(found.map(|(record, size)| {
            self.offset += size;
            record
        }))
    }
}
