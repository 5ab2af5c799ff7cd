//! What a witness's testimony adds up to, and when it makes a forfeit.

use facedown_engine::{Game, Outcome, Seat};

use super::{Match, Statements};
use crate::format::testimony::TestimonyBody;
use crate::{Closing, Hash, Log};

/// What the witness has stated in testimony whose signatures fit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Testimonies {
    pub(crate) has_started: bool,
    /// A second one proves the witness false, and a third could add nothing.
    closings: Vec<Closing>,
    vouchers: [Option<(u32, Hash)>; 2],
}

/// A claim that the witness has upheld and the claimant has not undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Forfeit {
    pub(crate) claimant: Seat,
    pub(crate) position: u32,
}

impl Testimonies {
    /// Takes in testimony, and says whether it added anything.
    pub(crate) fn add(&mut self, body: TestimonyBody) -> bool {
        match (body, body.closing()) {
            (_, Some(closing)) => {
                let is_new = !self.is_false() && !self.closings.contains(&closing);
                self.closings.extend(is_new.then_some(closing));
                is_new
            }
            (TestimonyBody::Voucher { seat, position, head }, _) => {
                let is_new = !self.has_voucher(seat.0);
                self.vouchers[seat.0.index()].get_or_insert((position, head));
                is_new
            }
            _ => !std::mem::replace(&mut self.has_started, true),
        }
    }

    /// Whether the witness has signed any closing, after which it keeps no time.
    pub(crate) fn has_closed(&self) -> bool {
        !self.closings.is_empty()
    }

    /// Whether the witness has signed two closings, so that its word counts for nothing.
    pub(crate) fn is_false(&self) -> bool {
        self.closings.len() > 1
    }

    /// The one closing, on whichever branch it is.
    pub(crate) fn closing(&self) -> Option<Closing> {
        self.closings.first().copied().filter(|_| !self.is_false())
    }

    /// The one closing, if it names a point in this chain.
    pub(crate) fn closing_on(&self, log: &Log) -> Option<Closing> {
        self.closing().filter(|closing| log.has_head(closing.position, &closing.head))
    }

    pub(crate) fn has_voucher(&self, seat: Seat) -> bool {
        self.vouchers[seat.index()].is_some()
    }

    /// Where in this chain the witness says that the seat audited soundly.
    pub(crate) fn vouched_at(&self, seat: Seat, log: &Log) -> Option<u32> {
        let (position, head) = self.vouchers[seat.index()]?;
        (!self.is_false() && log.has_head(position, &head)).then_some(position)
    }

    /// The forfeit that this log shows, though the claimant's audit may be still to come.
    pub(crate) fn forfeit<G: Game>(
        &self,
        log: &Log,
        state: &Match<G>,
        statements: &Statements,
    ) -> Option<Forfeit> {
        let closing = self.closing_on(log)?;
        let (claimant, position) = (closing.claimant()?, closing.position);
        // An event that was replayed there was rightful, and the next test is that it was not theirs.
        let was_waiting = position < state.events()
            || (position == state.events()
                && state.owes().is_some_and(|(owing, _)| owing != claimant));
        let is_kept = statements.has_claimed_at(claimant, position)
            && !statements.has_withdrawn_claims(claimant)
            && log.events_since(claimant, position).next().is_none();
        // Only with the audit does a forfeit outrank an ending that came too late.
        let fits_audit = match statements.audited_at(claimant).or(self.vouched_at(claimant, log)) {
            Some(audited) => audited == position,
            None => statements.outcome(state).is_none(),
        };
        (was_waiting && is_kept && fits_audit).then_some(Forfeit { claimant, position })
    }
}

impl Forfeit {
    pub(crate) fn outcome(self) -> Outcome {
        Outcome::Won(self.claimant)
    }
}
