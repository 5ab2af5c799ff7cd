//! What a match's notes add up to.

use std::sync::Arc;

use facedown_engine::{Breach, CardSet, Game, Outcome, Seat};

use super::{Match, breach};
use crate::format::codec;
use crate::format::note::{Note, NoteBody};
use crate::{Log, NoteKind, Secrets};

/// What each seat has stated in notes whose signatures fit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Statements([SeatStatements; 2]);

/// Positions are the earliest at which the seat said so.
#[derive(Clone, Debug, Default)]
struct SeatStatements {
    resigned: Option<u32>,
    audit: Option<(u32, Arc<Secrets>)>,
    results: Vec<Outcome>,
    result_at: Option<u32>,
    timeout_claims: Vec<u32>,
    has_dismissed: bool,
}

impl Statements {
    /// Takes in a note of this log, or says what makes it illegal.
    ///
    /// A note that looks early or names another result is no cheat: an honest one looks so once
    /// somebody has cut a resignation out of the log.
    pub(crate) fn add(
        &mut self,
        note: &Note,
        log: &Log,
        cards: &impl CardSet,
    ) -> Result<NoteKind, Breach> {
        let said = &mut self.0[note.author().index()];
        let (at, player) = (note.position, log.players()[note.author().index()]);
        Ok(match codec::decode(&note.body).map_err(|why| Breach(format!("a note {why}")))? {
            NoteBody::Resignation => {
                said.resigned = Some(said.resigned.map_or(at, |earlier| earlier.min(at)));
                NoteKind::Resignation
            }
            NoteBody::TimeoutClaim => {
                said.timeout_claims.push(at);
                NoteKind::TimeoutClaim
            }
            NoteBody::Audit(disclosure) => {
                let secrets = disclosure.secrets();
                let Some(secrets) = secrets.filter(|s| s.commitment(&player.key) == player.secrets)
                else {
                    return breach(
                        "the audit is not the seed and deck list that were committed to",
                    );
                };
                if let Some(field) = player.field_not_from(note.author(), &secrets) {
                    return breach(format!("the {field} does not come from the audited seed"));
                }
                if !secrets.fit(cards) {
                    return breach("the audited deck list holds a card that is not in the set");
                }
                if said.audit.as_ref().is_none_or(|(earlier, _)| at < *earlier) {
                    said.audit = Some((at, Arc::new(secrets)));
                }
                NoteKind::Audit
            }
            NoteBody::Result { winner } => {
                let outcome = winner.map_or(Outcome::Drawn, |seat| Outcome::Won(seat.0));
                if !said.results.contains(&outcome) {
                    said.results.push(outcome);
                }
                said.result_at = Some(said.result_at.map_or(at, |earlier| earlier.min(at)));
                NoteKind::Result
            }
            NoteBody::Dismissal => {
                if !log.is_witnessed() || log.terms().options.pairing.is_some() {
                    return breach("a witness was dismissed where none could be");
                }
                said.has_dismissed = true;
                NoteKind::Dismissal
            }
        })
    }

    pub(crate) fn audit(&self, seat: Seat) -> Option<&Arc<Secrets>> {
        self.0[seat.index()].audit.as_ref().map(|(_, secrets)| secrets)
    }

    pub(crate) fn audited_at(&self, seat: Seat) -> Option<u32> {
        self.0[seat.index()].audit.as_ref().map(|(position, _)| *position)
    }

    pub(crate) fn result_at(&self, seat: Seat) -> Option<u32> {
        self.0[seat.index()].result_at
    }

    pub(crate) fn audits(&self) -> [Option<Arc<Secrets>>; 2] {
        Seat::BOTH.map(|seat| self.audit(seat).cloned())
    }

    /// Refuses an event that its author signed after publishing their seed.
    pub(crate) fn allows_event(&self, author: Seat, position: u32) -> Result<(), Breach> {
        match self.0[author.index()].audit {
            Some((audited, _)) if audited <= position => {
                breach("an event was signed after the audit")
            }
            _ => Ok(()),
        }
    }

    /// Whether the seat resigned while there was still a match to resign.
    pub(crate) fn resigned<G: Game>(&self, seat: Seat, state: &Match<G>) -> bool {
        let in_time = |at| state.outcome().is_none() || at < state.events();
        self.0[seat.index()].resigned.is_some_and(in_time)
    }

    /// How the match ended, by resignation or else by its events.
    pub(crate) fn outcome<G: Game>(&self, state: &Match<G>) -> Option<Outcome> {
        match Seat::BOTH.map(|seat| self.resigned(seat, state)) {
            [true, true] => Some(Outcome::Drawn),
            [true, false] => Some(Outcome::Won(Seat::Guest)),
            [false, true] => Some(Outcome::Won(Seat::Host)),
            [false, false] => state.outcome(),
        }
    }

    pub(crate) fn signed_result(&self, seat: Seat, outcome: Outcome) -> bool {
        self.0[seat.index()].results.contains(&outcome)
    }

    /// Whether the seat has put its name to not winning, by result or resignation.
    pub(crate) fn accepts(&self, seat: Seat, outcome: Outcome) -> bool {
        self.signed_result(seat, outcome) || self.0[seat.index()].resigned.is_some()
    }

    /// Whether the seat has resigned, audited or signed a result.
    pub(crate) fn has_finished(&self, seat: Seat) -> bool {
        let said = &self.0[seat.index()];
        said.resigned.is_some() || said.audit.is_some() || !said.results.is_empty()
    }

    /// The position of the seat's latest timeout claim.
    pub(crate) fn timeout_claim(&self, seat: Seat) -> Option<u32> {
        self.0[seat.index()].timeout_claims.iter().copied().max()
    }

    pub(crate) fn timeout_claims(&self, seat: Seat) -> usize {
        self.0[seat.index()].timeout_claims.len()
    }

    pub(crate) fn has_claimed_at(&self, seat: Seat, position: u32) -> bool {
        self.0[seat.index()].timeout_claims.contains(&position)
    }

    pub(crate) fn has_dismissed(&self, seat: Seat) -> bool {
        self.0[seat.index()].has_dismissed
    }

    /// Whether the seat has said anything that a win by forfeit would contradict.
    pub(crate) fn has_withdrawn_claims(&self, seat: Seat) -> bool {
        let said = &self.0[seat.index()];
        let is_contrary = |result: &Outcome| *result != Outcome::Won(seat);
        said.resigned.is_some() || said.has_dismissed || said.results.iter().any(is_contrary)
    }

    /// How many different things the seat has said, timeout claims aside: at most six.
    pub(crate) fn distinct(&self, seat: Seat) -> usize {
        let said = &self.0[seat.index()];
        let once = [said.resigned.is_some(), said.audit.is_some(), said.has_dismissed];
        said.results.len() + once.into_iter().filter(|said| *said).count()
    }
}
