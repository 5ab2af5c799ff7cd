//! Picks the first verdict that fits what an examination found.

use facedown_engine::{Game, Outcome, Seat};

use super::examination::Examination;
use super::{Accusation, Checked, Verdict, VerdictKind};
use crate::fingerprint;

fn title(seat: Seat) -> &'static str {
    match seat {
        Seat::Host => "the host",
        Seat::Guest => "the guest",
    }
}

fn titles(seats: &[Seat]) -> String {
    seats.iter().copied().map(title).collect::<Vec<_>>().join(" and ")
}

fn charge(Accusation { culprit, event, rule }: &Accusation) -> String {
    let place = event.map_or("in a note".into(), |event| format!("at event {event}"));
    format!("{} cheated {place}: {rule}", title(*culprit))
}

impl<G: Game> Examination<'_, G> {
    pub(super) fn conclude(self) -> Verdict {
        let whole = self.damage.is_none() && self.state.events() == self.log.events();
        let outcome = self.statements.outcome(&self.state).filter(|_| whole);
        let (kind, mut reason) = self.kind_and_reason(outcome);
        if self.log.torn {
            reason.push_str("; the file ends in an incomplete record, which was left out");
        }
        let audits = Seat::BOTH
            .map(|seat| whole && self.statements.audit(seat).is_some() && !self.is_accused(seat));
        let counts =
            matches!(kind, VerdictKind::Cheated | VerdictKind::Unsigned | VerdictKind::Verified);
        let cards = self.state.cards();
        Verdict {
            winner: outcome.and_then(Outcome::winner).filter(|seat| counts && audits[seat.index()]),
            decks: Seat::BOTH.map(|seat| {
                self.statements.audit(seat).map(|audit| fingerprint::<G>(cards, audit.deck()))
            }),
            games: self.state.games().to_vec(),
            to_move: self
                .state
                .owes()
                .map(|(seat, _)| seat)
                .filter(|_| kind == VerdictKind::Unfinished),
            checked: Checked {
                events: self.state.events(),
                signatures: self.signatures,
                openings: self.state.openings() as u32,
                coins: self.state.coins(),
                audits,
            },
            accusations: self.accusations,
            ..Verdict::new(Some(self.log), kind, reason)
        }
    }

    fn kind_and_reason(&self, outcome: Option<Outcome>) -> (VerdictKind, String) {
        if !self.accusations.is_empty() {
            let charges: Vec<_> = self.accusations.iter().map(charge).collect();
            return (VerdictKind::Cheated, charges.join("; "));
        }
        if let Some(why) = &self.damage {
            return (VerdictKind::Damaged, why.clone());
        }
        if let Some(why) = &self.incompatibility {
            return (VerdictKind::Incompatible, why.clone());
        }
        let Some(outcome) = outcome else { return (VerdictKind::Unfinished, self.whose_move()) };
        let ending = self.ending(outcome);
        let (auditors, signers) = match outcome {
            Outcome::Won(winner) => (vec![winner], vec![winner.other()]),
            Outcome::Drawn => (Seat::BOTH.to_vec(), Seat::BOTH.to_vec()),
        };
        let unaudited: Vec<_> =
            auditors.into_iter().filter(|s| self.statements.audit(*s).is_none()).collect();
        let unsigned: Vec<_> =
            signers.into_iter().filter(|s| !self.statements.accepts(*s, outcome)).collect();
        if !unaudited.is_empty() {
            let reason = format!(
                "{ending}, but that does not count: {} published no audit",
                titles(&unaudited)
            );
            (VerdictKind::Unaudited, reason)
        } else if !unsigned.is_empty() {
            let reason = format!(
                "{ending}, but {} did not sign the result, and their own log could show a fork",
                titles(&unsigned)
            );
            (VerdictKind::Unsigned, reason)
        } else {
            (VerdictKind::Verified, ending)
        }
    }

    fn ending(&self, outcome: Outcome) -> String {
        let resigned = Seat::BOTH.iter().any(|seat| self.statements.resigned(*seat, &self.state));
        match (outcome, resigned) {
            (Outcome::Won(seat), true) => format!("{} won by resignation", title(seat)),
            (Outcome::Won(seat), false) => format!("{} won", title(seat)),
            (Outcome::Drawn, true) => "both players resigned, so nobody won".into(),
            (Outcome::Drawn, false) => "the match was drawn".into(),
        }
    }

    fn whose_move(&self) -> String {
        let Some((seat, _)) = self.state.owes() else { return "valid so far".into() };
        let mut reason = format!("valid so far, and it is {}'s move", title(seat));
        if self.statements.claims_timeout(seat.other(), self.state.events()) {
            let claimant = title(seat.other());
            reason += &format!("; {claimant} claims a timeout, which no log can prove");
        }
        reason
    }
}
