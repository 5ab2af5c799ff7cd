//! The witness's end of one match: it keeps the log and the time, and says how the match ended.

mod books;
mod journal;
mod rulings;
mod sync;

use std::time::Duration;

use facedown_engine::{Game, Seat};

use self::books::Books;
use self::journal::Entry;
use self::sync::Line;
use crate::format::frame::{self, Record};
use crate::format::message::Item;
use crate::format::note::Note;
use crate::format::testimony::TestimonyBody;
use crate::ledger::{Dropped, Ledger};
use crate::{
    Clocks, Closing, Identity, Log, LogError, Offer, OpenError, PlayerKey, Signatures, Verdict,
    verify,
};

/// How often a player's node calls [`crate::Session::resync_witness`].
pub const HEARTBEAT: Duration = Duration::from_secs(5);

/// The witness of one match, with no socket, file or clock. It needs no timer: time moves on only
/// when a player is heard.
///
/// After every call that takes `&mut self`: append [`Witness::unstored`] to the match's journal and
/// flush it to disk, call [`Witness::mark_stored`], then send what [`Witness::poll_message`] yields.
///
/// Never open a second witness for one [`Offer::hash`], even after its journal is deleted: it could
/// sign a second closing, which proves a witness false.
#[cfg_attr(feature = "model-checking", derive(Clone))]
pub struct Witness<G: Game> {
    identity: Identity,
    books: Books<G>,
    /// Each seat's private audit, whether or not it has been published since.
    audits: [Option<Note>; 2],
    clocks: Clocks,
    /// How much of the current wait the journal has.
    saved_wait_ms: u64,
    lines: [Line; 2],
    /// How much of the journal is on disk.
    stored: usize,
    unstored: Vec<u8>,
}

impl<G: Game> Witness<G> {
    /// Agrees to keep an offer from [`Offer::from_message`], which `sender` has sent. Pass that
    /// message to [`Witness::handle_message`] too.
    pub fn open(identity: Identity, sender: PlayerKey, offer: Offer) -> Result<Self, OpenError> {
        (sender == offer.host().key).then_some(()).ok_or(OpenError::NotOurs)?;
        let unstored = journal::begin(&offer);
        Ok(Witness { unstored, ..Witness::new(identity, offer)? })
    }

    /// Reopens a journal, whose game [`Log::heading_of_journal`] tells. If its last entry is torn,
    /// [`Witness::stored_len`] is less than its length: cut the file to that before appending.
    pub fn resume(identity: Identity, file: &[u8]) -> Result<Self, OpenError> {
        let (offer, mut entries) = journal::read(file)?;
        let mut witness = Witness::new(identity, offer)?;
        while let Some(entry) = entries.next_entry()? {
            witness.apply(entry).map_err(LogError::Damaged)?;
        }
        witness.stored = entries.offset;
        witness.clocks.reading.grace_ms = rulings::GRACE_MS;
        witness.rule();
        Ok(witness)
    }

    fn new(identity: Identity, offer: Offer) -> Result<Self, OpenError> {
        let is_named = offer.terms().options.witness == Some(identity.key());
        is_named.then_some(()).ok_or(OpenError::NotOurs)?;
        Ok(Witness {
            identity,
            clocks: Clocks::new(offer.terms()),
            books: Books::new(Ledger::new(offer, [None, None])?),
            audits: [None, None],
            saved_wait_ms: 0,
            lines: Default::default(),
            stored: 0,
            unstored: Vec::new(),
        })
    }

    /// The bytes to append to the journal. No message leaves while there are any.
    pub fn unstored(&self) -> &[u8] {
        &self.unstored
    }

    /// Says that [`Witness::unstored`] is on disk.
    pub fn mark_stored(&mut self) {
        self.stored += std::mem::take(&mut self.unstored).len();
    }

    /// How many bytes of the journal are on disk.
    pub fn stored_len(&self) -> usize {
        self.stored
    }

    /// The log that it has kept time by. Its chain ends at the closing.
    pub fn log(&self) -> &Log {
        &self.books.main().log
    }

    /// A seat's log as a file: [`Witness::log`], or the branch on which that seat audited. Give it
    /// out only while nothing is unstored.
    pub fn log_bytes(&self, seat: Seat) -> &[u8] {
        &self.books.of(seat).bytes
    }

    /// The seat that a key holds.
    pub fn seat_of(&self, key: PlayerKey) -> Option<Seat> {
        self.log().players().iter().position(|player| player.key == key).and_then(Seat::from_index)
    }

    /// Its closing, once it has signed one.
    pub fn closing(&self) -> Option<Closing> {
        self.books.main().testimonies.closing()
    }

    /// Whether the result needs nothing more from either player.
    pub fn is_decided(&self) -> bool {
        self.books.all().iter().any(Ledger::is_decided)
    }

    /// The strongest verdict of its logs. It replays each of them.
    pub fn verdict(&self) -> Verdict {
        let logs: Vec<&Log> = self.books.all().iter().map(|ledger| &ledger.log).collect();
        let mut verdicts = verify::<G>(&logs, Signatures::Newest);
        verdicts.swap_remove(Verdict::strongest(&verdicts).unwrap_or(0))
    }

    /// The players' time, as of the last message.
    pub fn clocks(&self) -> Clocks {
        self.clocks
    }

    /// Whether it holds the seat's audit, private or not.
    pub fn has_audit(&self, seat: Seat) -> bool {
        self.audits[seat.index()].is_some() || self.books.of(seat).statements.audit(seat).is_some()
    }

    /// The seats' logs as they would be with the private audits published: one, or two after a
    /// branch. Nothing is published by this.
    pub fn audited_logs(&self) -> Vec<Vec<u8>> {
        let mut logs = Seat::BOTH.map(|seat| self.log_bytes(seat).to_vec()).to_vec();
        logs.dedup();
        for seat in Seat::BOTH {
            let is_private = self.books.of(seat).statements.audit(seat).is_none();
            if let Some(audit) = self.audits[seat.index()].clone().filter(|_| is_private) {
                let own = seat.index().min(logs.len() - 1);
                frame::append(&mut logs[own], &Record::Note(audit));
            }
        }
        logs
    }

    /// Puts the private audits that it holds into the logs, for when they need be secret no longer.
    pub fn publish_audits(&mut self) {
        Seat::BOTH.into_iter().for_each(|seat| self.publish_audit(seat));
    }

    /// Applies an entry, and journals it if it has changed anything.
    fn record(&mut self, entry: Entry) -> Result<(), Dropped> {
        let extent = |witness: &Self| {
            (witness.books.size(), witness.audits.iter().flatten().count(), witness.saved_wait_ms)
        };
        let before = extent(self);
        let applied = self.apply(entry.clone());
        if extent(self) != before {
            journal::append(&mut self.unstored, &entry);
        }
        applied
    }

    /// The only way in which anything that outlasts a restart changes.
    fn apply(&mut self, entry: Entry) -> Result<(), Dropped> {
        match entry {
            Entry::Acceptance(acceptance) => {
                let match_id = acceptance.match_id(&self.log().offer);
                self.books.accept(*acceptance, TestimonyBody::Start.sign(&self.identity, &match_id))
            }
            Entry::Event { sender, position, event, reading } => {
                if let Some((kind, next)) = self.books.admit_event(sender.0, position, event)? {
                    self.clocks.reading = reading;
                    self.clocks.pass(kind, next);
                    self.saved_wait_ms = 0;
                }
                Ok(())
            }
            Entry::Item { sender, item } => self.books.admit_item(sender.0, item),
            Entry::PrivateAudit(note) => {
                self.books.of(note.author()).check_note(&note)?;
                self.audits[note.author().index()].get_or_insert(note);
                Ok(())
            }
            Entry::Time(reading) => {
                (self.clocks.reading, self.saved_wait_ms) = (reading, reading.waited_ms);
                Ok(())
            }
        }
    }

    /// Records what we have made or already checked, which no ledger refuses.
    fn record_own(&mut self, seat: Seat, item: Item) {
        let recorded = self.record(Entry::item(seat, item));
        debug_assert_eq!(recorded, Ok(()));
    }
}
