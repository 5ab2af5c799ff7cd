//! A witness's file for one match: whatever has changed its state, in order.

use bincode::{Decode, Encode};
use facedown_engine::Seat;

use crate::clocks::Reading;
use crate::format::codec::SeatByte;
use crate::format::event::Event;
use crate::format::frame::{self, Record};
use crate::format::message::Item;
use crate::format::note::Note;
use crate::format::setup::Acceptance;
use crate::{Log, LogError, Offer};

const MAGIC: &[u8] = b"facedown witness";
const VERSION: u16 = 1;

/// What follows the offer.
#[derive(Clone, Debug, Encode, Decode)]
pub(super) enum Entry {
    Acceptance(Box<Acceptance>),
    /// `reading` is the clocks' when it came.
    Event {
        sender: SeatByte,
        position: u32,
        event: Event,
        reading: Reading,
    },
    /// For the witness's own, `sender` only picks the log that takes it first.
    Item {
        sender: SeatByte,
        item: Item,
    },
    PrivateAudit(Note),
    Time(Reading),
}

impl Entry {
    pub(super) fn item(sender: Seat, item: Item) -> Entry {
        Entry::Item { sender: SeatByte(sender), item }
    }
}

pub(super) fn begin(offer: &Offer) -> Vec<u8> {
    let mut file = [MAGIC, &VERSION.to_le_bytes()].concat();
    frame::append(&mut file, offer);
    file
}

pub(super) fn append(file: &mut Vec<u8>, entry: &Entry) {
    frame::append(file, entry);
}

pub(super) struct Entries<'a> {
    file: &'a [u8],
    /// Where the last whole entry ends.
    pub(super) offset: usize,
}

pub(super) fn read(file: &[u8]) -> Result<(Offer, Entries<'_>), LogError> {
    let damaged = || LogError::Damaged("this is not a witness's journal".into());
    let written = frame::before_zero_tail(file);
    if !written.iter().zip(MAGIC).all(|(found, expected)| found == expected) {
        return Err(damaged());
    }
    let version = file.get(MAGIC.len()..).and_then(<[u8]>::first_chunk).ok_or(LogError::Empty)?;
    match u16::from_le_bytes(*version) {
        VERSION => {}
        0 if written.len() <= MAGIC.len() => return Err(LogError::Empty),
        0 => return Err(damaged()),
        newer => return Err(LogError::Newer(newer)),
    }
    let mut entries = Entries { file, offset: MAGIC.len() + version.len() };
    Ok((entries.next_entry()?.ok_or(LogError::Empty)?, entries))
}

impl Entries<'_> {
    /// `None` at the end, and at a torn entry as a log has them.
    pub(super) fn next_entry<T: Encode + Decode<()>>(&mut self) -> Result<Option<T>, LogError> {
        let (file, offset) = (self.file, self.offset);
        let next = |file: &[u8]| frame::next(file.get(offset..).unwrap_or_default());
        let found = next(file).or_else(|_| next(frame::before_zero_tail(file))).map_err(|why| {
            LogError::Damaged(format!("the journal's entry at byte {offset} {why}"))
        })?;
        Ok(found.map(|(entry, size)| {
            self.offset += size;
            entry
        }))
    }
}

impl Log {
    /// The offer and any acceptance that a witness's journal begins with, which tell the game and
    /// the players. It holds no event.
    pub fn heading_of_journal(file: &[u8]) -> Result<Log, LogError> {
        let (offer, mut entries) = read(file)?;
        let mut log = Log::new(offer);
        if let Some(Entry::Acceptance(acceptance)) = entries.next_entry()? {
            log.push(Record::Acceptance(acceptance))
                .map_err(|why| LogError::Damaged(why.into()))?;
        }
        Ok(log)
    }
}
