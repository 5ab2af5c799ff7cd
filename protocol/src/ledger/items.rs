//! Takes in the records that stand beside the chain.

use facedown_engine::{Game, Seat};

use super::{Admit, Dropped, Ledger, Update};
use crate::format::Format;
use crate::format::codec::{self, SeatByte};
use crate::format::frame::Record;
use crate::format::log::MAX_NOTES;
use crate::format::message::Item;
use crate::format::note::{MAX_NOTE_BYTES, Note, NoteBody};
use crate::format::testimony::{Testimony, TestimonyBody};
use crate::{Hash, Identity};

/// Timeout claims and repeats leave each seat this many notes for ending the match.
pub(crate) const ENDING_NOTES: usize = 8;

impl<G: Game> Ledger<G> {
    /// What nodes call an item when they compare what they hold, if the chain reaches it.
    pub(crate) fn name(&self, item: &Item) -> Option<Hash> {
        let anchor = self.log.anchor(item.position())?;
        Some(match item {
            Item::Note(note) => note.hash(&anchor),
            Item::Testimony(testimony) => testimony.body.hash(&anchor.match_id),
            Item::Evidence(evidence) => evidence.event.link(&anchor),
        })
    }

    pub(crate) fn holds_item(&self, name: &Hash) -> bool {
        self.items.iter().any(|(held, _)| held == name)
    }

    pub(crate) fn admit_item(&mut self, item: Item) -> Result<(), Dropped> {
        match item {
            Item::Note(note) => self.admit_note(note),
            Item::Testimony(testimony) => self.admit_testimony(testimony),
            Item::Evidence(evidence) => {
                self.admit_event(evidence.position, evidence.event, Admit::AsEvidence)
            }
        }
    }

    /// The note's name, if it was signed in this chain and is not too long.
    pub(crate) fn check_note(&self, note: &Note) -> Result<Hash, Dropped> {
        let hash = note.hash(&self.anchor(note.position)?);
        if note.body.len() > MAX_NOTE_BYTES {
            return Err("a note is past the limits".into());
        }
        if !self.is_signed_by(note.author(), &hash, &note.signature) {
            return Err("the signature of a note does not fit this match and chain".into());
        }
        Ok(hash)
    }

    fn admit_note(&mut self, note: Note) -> Result<(), Dropped> {
        if self.holds_item(&note.hash(&self.anchor(note.position)?)) {
            return Ok(());
        }
        let (hash, author) = (self.check_note(&note)?, note.author());
        let mut statements = self.statements.clone();
        let kind = statements.add(&note, &self.log, &*self.cards);
        // Else a seat could fill its half at one node, and end the match where that node cannot follow.
        let is_news = match kind {
            _ if self.log.format == Format::One => true,
            Ok(_) => statements.distinct(author) > self.statements.distinct(author),
            Err(_) => !self.culprits[author.index()],
        };
        if self.notes_left(author) <= if is_news { 0 } else { ENDING_NOTES } {
            return Err("a note is past the limits".into());
        }
        let is_new_audit = statements.audited_at(author) != self.statements.audited_at(author);
        self.statements = statements;
        match kind {
            Ok(kind) => self.updates.push_back(Update::Note(author, kind)),
            Err(_) => self.convict(author),
        }
        self.items.push((hash, Item::Note(note.clone())));
        self.append(Record::Note(note))?;
        if is_new_audit {
            self.replay_audit(author);
        }
        Ok(())
    }

    /// In format 2 an unsound audit changes who has won, so it cannot wait for the verdict.
    fn replay_audit(&mut self, seat: Seat) {
        let is_open = self.secrets[seat.index()].is_none() && !self.culprits[seat.index()];
        if self.log.format == Format::Two && is_open && self.verdict().culprits().contains(&seat) {
            self.convict(seat);
        }
    }

    fn admit_testimony(&mut self, testimony: Testimony) -> Result<(), Dropped> {
        let (body, hash) = (testimony.body, testimony.body.hash(&self.anchor(0)?.match_id));
        if self.holds_item(&hash) {
            return Ok(());
        }
        if !self.is_signed_by_witness(&hash, &testimony.signature) {
            return Err("testimony is not signed by this match's witness".into());
        }
        if !self.testimonies.add(body) {
            return Ok(());
        }
        self.updates.push_back(match (body, body.closing()) {
            (_, Some(closing)) => Update::Closed(closing),
            (TestimonyBody::Voucher { seat, .. }, _) => Update::Vouched(seat.0),
            _ => Update::Started,
        });
        self.items.push((hash, Item::Testimony(testimony.clone())));
        self.append(Record::Testimony(testimony))
    }

    pub(crate) fn notes_by(&self, seat: Seat) -> usize {
        self.log.notes.iter().filter(|note| note.author() == seat).count()
    }

    /// Each seat has half the log's notes, so that neither can crowd the other out.
    pub(crate) fn notes_left(&self, seat: Seat) -> usize {
        MAX_NOTES / 2 - self.notes_by(seat)
    }

    /// Our note at `position`, which is not put in the log.
    pub(crate) fn compose_note(
        &self,
        identity: &Identity,
        seat: Seat,
        position: u32,
        body: &NoteBody,
    ) -> Result<Note, Dropped> {
        let body = codec::encode(body);
        let mut note = Note { author: SeatByte(seat), position, body, signature: [0; 64] };
        note.signature = identity.sign(&note.hash(&self.anchor(position)?));
        Ok(note)
    }
}
