//! What a player signs once their own log shows that the match has ended.

use facedown_engine::{Game, Outcome, Seat};

use super::{Refused, Session};
use crate::format::Format;
use crate::format::codec::SeatByte;
use crate::format::message::Item;
use crate::format::note::{Note, NoteBody};
use crate::ledger::Dropped;

impl<G: Game> Session<G> {
    /// Whether the result needs nothing more from the loser: the match is settled, or the log has
    /// the witness's closing and the winner's audit.
    pub fn is_decided(&self) -> bool {
        self.ledger.is_decided()
    }

    /// Whether the witness says that the seat's private audit is sound.
    pub fn is_vouched_for(&self, seat: Seat) -> bool {
        self.ledger.is_vouched_for(seat)
    }

    /// Puts our private audit in the log, where the opponent and any spectator will see it.
    pub fn publish_audit(&mut self) -> Result<(), Refused> {
        Refused::unless(self.audit_position().is_some(), "we have no audit to publish")?;
        self.sign_audit().map_err(Refused::NotAllowed)
    }

    pub(super) fn sign_ending(&mut self, outcome: Outcome) -> Result<(), Dropped> {
        let (tip, forfeit) = (self.log().events(), self.ledger.forfeit());
        if self.log().format == Format::One {
            if self.ledger.statements.audit(self.seat).is_none() {
                self.sign_note_at(tip, &self.audit())?;
            }
            return self.sign_result(tip, outcome);
        }
        let is_late = forfeit.is_some_and(|forfeit| forfeit.claimant != self.seat);
        if is_late || self.is_bound() || self.ledger.culprits[self.seat.index()] {
            return Ok(());
        }
        // The result comes first: once it is stored we sign no event, whatever becomes of the audit.
        self.sign_result(forfeit.map_or(tip, |forfeit| forfeit.position), outcome)?;
        if self.log().terms().options.private_audit { Ok(()) } else { self.sign_audit() }
    }

    fn sign_result(&mut self, position: u32, outcome: Outcome) -> Result<(), Dropped> {
        if self.ledger.statements.signed_result(self.seat, outcome) {
            return Ok(());
        }
        self.sign_note_at(position, &NoteBody::Result { winner: outcome.winner().map(SeatByte) })
    }

    fn sign_audit(&mut self) -> Result<(), Dropped> {
        self.audit_position().map_or(Ok(()), |position| self.sign_note_at(position, &self.audit()))
    }

    fn audit(&self) -> NoteBody {
        NoteBody::Audit(self.secrets.disclosure())
    }

    /// Where we audit, unless the log has our audit already or shows no ending. It is where we
    /// signed the result, so that a private audit is the same note however often it is sent.
    fn audit_position(&self) -> Option<u32> {
        let statements = &self.ledger.statements;
        let is_due = self.outcome().is_some() && statements.audit(self.seat).is_none();
        statements.result_at(self.seat).filter(|_| is_due)
    }

    pub(super) fn owes_private_audit(&self) -> bool {
        self.log().terms().options.private_audit
            && self.audit_position().is_some()
            && !self.is_vouched_for(self.seat)
            && !self.ledger.culprits[self.seat.index()]
    }

    pub(super) fn next_private_audit(&mut self) -> Option<Note> {
        if !self.owes_private_audit() || std::mem::replace(&mut self.witness.is_audit_sent, true) {
            return None;
        }
        let position = self.audit_position()?;
        self.ledger.compose_note(&self.identity, self.seat, position, &self.audit()).ok()
    }

    pub(super) fn sign_note_at(&mut self, position: u32, body: &NoteBody) -> Result<(), Dropped> {
        let note = self.ledger.compose_note(&self.identity, self.seat, position, body)?;
        self.ledger.admit_item(Item::Note(note))
    }
}
