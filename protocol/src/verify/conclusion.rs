//! Picks the first verdict that fits what an examination found.

use facedown_engine::{Game, Outcome, Seat};

use super::examination::Examination;
use super::{Accusation, Checked, Ending, Verdict, VerdictKind};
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

impl<G: Game> Examination<'_, G> {
    pub(super) fn conclude(self) -> Verdict {
        let outcome = self.outcome();
        let (kind, mut reason) = self.kind_and_reason(outcome);
        self.asides(kind).for_each(|aside| reason += &format!("; {aside}"));
        let audits = Seat::BOTH.map(|seat| {
            self.is_replayed(seat, outcome)
                && self.statements.audit(seat).is_some()
                && !self.is_accused(seat)
        });
        let counts =
            matches!(kind, VerdictKind::Cheated | VerdictKind::Unsigned | VerdictKind::Verified);
        let cards = self.state.cards();
        Verdict {
            winner: outcome.and_then(Outcome::winner).filter(|seat| counts && audits[seat.index()]),
            ending: match outcome {
                Some(_) if self.has_resignation() => Some(Ending::Resignation),
                Some(_) => Some(Ending::Played),
                None => (kind == VerdictKind::Cheated).then_some(Ending::Offence),
            },
            wrong_digest: self.wrong_digest.map(|(seat, _)| seat),
            decks: Seat::BOTH.map(|seat| {
                self.statements.audit(seat).map(|audit| fingerprint::<G>(cards, audit.deck()))
            }),
            games: if self.is_forged { Vec::new() } else { self.state.games().to_vec() },
            is_damaged: self.damage.is_some(),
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

    /// How the match ended. What the loser added that cannot be replayed takes nothing away.
    fn outcome(&self) -> Option<Outcome> {
        let outcome = self.statements.outcome(&self.state)?;
        let unreplayed = &self.log.events[self.state.events() as usize..];
        let is_losers = |author: Seat| outcome == Outcome::Won(author.other());
        let stands =
            self.damage.is_none() && unreplayed.iter().all(|event| is_losers(event.author()));
        stands.then_some(outcome)
    }

    /// Whether all of a seat's events were replayed, with nothing left open.
    fn is_replayed(&self, seat: Seat, outcome: Option<Outcome>) -> bool {
        let is_whole = self.damage.is_none() && self.state.events() == self.log.events();
        is_whole || outcome == Some(Outcome::Won(seat))
    }

    fn has_resignation(&self) -> bool {
        Seat::BOTH.iter().any(|seat| self.statements.resigned(*seat, &self.state))
    }

    fn charge(&self, Accusation { culprit, event, rule }: &Accusation) -> String {
        let place = event.map_or("in a note".into(), |event| format!("at event {event}"));
        // A rule may name cards, and a custom set's names are the host's own words.
        let is_custom = self.log.terms().custom_cards.is_some();
        let rule = if is_custom { format!("{rule:?}") } else { rule.clone() };
        format!("{} cheated {place}: {rule}", title(*culprit))
    }

    fn other_state(&self) -> Option<String> {
        let (seat, position) = self.wrong_digest?;
        Some(format!(
            "{} signed event {position}, which is legal, but their rules reached another state",
            title(seat)
        ))
    }

    /// What a reader should know, although it does not change the verdict.
    fn asides(&self, kind: VerdictKind) -> impl Iterator<Item = String> {
        let players = self.log.players();
        let is_one_key = players[0].key == players[1].key;
        let host_has_signed = self.has_signed_since(Seat::Host, 0)
            || self.statements.timeout_claim(Seat::Host).is_some();
        let damage = self.damage.as_ref().filter(|_| kind == VerdictKind::Cheated);
        let asides = [
            self.standing_claim(Seat::Host, kind),
            self.standing_claim(Seat::Guest, kind),
            // A guest can accept one offer any number of times.
            (!host_has_signed && kind != VerdictKind::Damaged).then(|| {
                "the host has signed nothing since the offer, and may never have seen this acceptance".into()
            }),
            damage.map(|why| format!("this log is also damaged: {why}")),
            self.other_state().filter(|_| kind != VerdictKind::Incompatible),
            is_one_key.then(|| "one key holds both seats".into()),
            self.log
                .torn_at
                .map(|_| "the file ends in an incomplete record, which was left out".into()),
        ];
        asides.into_iter().flatten()
    }

    fn kind_and_reason(&self, outcome: Option<Outcome>) -> (VerdictKind, String) {
        if !self.accusations.is_empty() {
            let charges: Vec<_> = self.accusations.iter().map(|each| self.charge(each)).collect();
            return (VerdictKind::Cheated, charges.join("; "));
        }
        if let Some(why) = &self.damage {
            return (VerdictKind::Damaged, why.clone());
        }
        if let Some(why) = self.other_state().filter(|_| outcome.is_none()) {
            return (VerdictKind::Incompatible, why);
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
        match (outcome, self.has_resignation()) {
            (Outcome::Won(seat), true) => format!("{} won by resignation", title(seat)),
            (Outcome::Won(seat), false) => format!("{} won", title(seat)),
            (Outcome::Drawn, true) => "both players resigned, so nobody won".into(),
            (Outcome::Drawn, false) => "the match was drawn".into(),
        }
    }

    fn whose_move(&self) -> String {
        let Some((seat, _)) = self.state.owes() else { return "valid so far".into() };
        format!("valid so far, and it is {}'s move", title(seat))
    }

    /// Whether the seat has signed an event from `position` on, or any note that ends a match.
    fn has_signed_since(&self, seat: Seat, position: u32) -> bool {
        let later = &self.log.events[position as usize..];
        self.statements.has_closed(seat) || later.iter().any(|event| event.author() == seat)
    }

    /// Anyone can answer a claim late and keep the answer back, so it shows until its author goes on.
    fn standing_claim(&self, seat: Seat, kind: VerdictKind) -> Option<String> {
        let at =
            self.statements.timeout_claim(seat).filter(|at| !self.has_signed_since(seat, *at))?;
        let is_at_end = kind == VerdictKind::Unfinished && at == self.state.events();
        let (who, other) = (title(seat), title(seat.other()));
        Some(match self.state.owes().filter(|_| is_at_end) {
            Some((owing, _)) if owing == seat => {
                format!("{who} says that they cannot reach {other}")
            }
            Some(_) => format!("{who} claims a timeout, which no log can prove"),
            None => {
                format!("{who} claimed a timeout before event {at}, and has signed nothing since")
            }
        })
    }
}
