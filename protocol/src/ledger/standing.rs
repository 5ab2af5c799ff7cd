//! How far a ledger's match has come.

use facedown_engine::{Game, Outcome, Seat};

use super::Ledger;
use crate::fold::Forfeit;
use crate::{Signatures, Verdict, verify};

impl<G: Game> Ledger<G> {
    /// How the match ended: by an offence, else by forfeit, else by resignation or its events.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        match self.culprits {
            [true, true] => None,
            [true, false] => Some(Outcome::Won(Seat::Guest)),
            [false, true] => Some(Outcome::Won(Seat::Host)),
            [false, false] => match self.forfeit() {
                Some(forfeit) => Some(forfeit.outcome()),
                None => self.statements.outcome(self.state.as_ref()?),
            },
        }
    }

    pub(crate) fn has_culprit(&self) -> bool {
        self.culprits.contains(&true)
    }

    /// The forfeit, unless an offence outranks it.
    pub(crate) fn forfeit(&self) -> Option<Forfeit> {
        let state = self.state.as_ref().filter(|_| !self.has_culprit())?;
        self.testimonies.forfeit(&self.log, state, &self.statements)
    }

    pub(crate) fn is_vouched_for(&self, seat: Seat) -> bool {
        self.testimonies.vouched_at(seat, &self.log).is_some()
    }

    /// Whether the seat has audited, in the open or to the witness.
    pub(crate) fn has_audited(&self, seat: Seat) -> bool {
        self.statements.audit(seat).is_some() || self.is_vouched_for(seat)
    }

    /// Whether every record that the verdict could still gain is here.
    pub(crate) fn is_settled(&self) -> bool {
        let is_done =
            |seat, outcome| self.has_audited(seat) && self.statements.signed_result(seat, outcome);
        match self.outcome() {
            // The loser of these owes nothing.
            Some(Outcome::Won(winner)) if self.has_culprit() || self.forfeit().is_some() => {
                self.has_audited(winner)
            }
            Some(end) => self.halted || Seat::BOTH.into_iter().all(|seat| is_done(seat, end)),
            None => self.halted,
        }
    }

    /// Whether the result needs nothing more from the loser.
    pub(crate) fn is_decided(&self) -> bool {
        let closed = self.testimonies.closing_on(&self.log).map(|closing| closing.outcome);
        let is_borne_out = |outcome: Outcome| {
            let is_due = |seat: &Seat| outcome != Outcome::Won(seat.other());
            Seat::BOTH.into_iter().filter(is_due).all(|seat| self.has_audited(seat))
        };
        self.is_settled() || (closed == self.outcome() && closed.is_some_and(is_borne_out))
    }

    pub(crate) fn verdict(&self) -> Verdict {
        verify::<G>(&[&self.log], Signatures::Newest).remove(0)
    }
}
