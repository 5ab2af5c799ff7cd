//! Picks the first verdict that fits what an examination found.

use facedown_engine::{Game, Outcome, Seat};

use super::examination::Examination;
use super::{Accusation, Checked, Ending, Verdict, VerdictKind};
use crate::fold::Forfeit;
use crate::format::Format;
use crate::{Ground, fingerprint};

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
                Some(outcome) => Some(self.ending(outcome)),
                None => (kind == VerdictKind::Cheated).then_some(Ending::Offence),
            },
            rests_on_witness: outcome.is_some_and(|outcome| self.rests_on_witness(outcome)),
            is_witness_false: self.testimonies.is_false(),
            vouched: Seat::BOTH.map(|seat| self.is_vouched_for(seat)),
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
        let outcome = match Seat::BOTH.map(|seat| self.has_lost_by_offence(seat)) {
            [true, true] => None,
            [true, false] => Some(Outcome::Won(Seat::Guest)),
            [false, true] => Some(Outcome::Won(Seat::Host)),
            [false, false] => {
                self.forfeit().map(Forfeit::outcome).or(self.statements.outcome(&self.state))
            }
        }?;
        let unreplayed = &self.log.events[self.state.events() as usize..];
        let is_losers = |author: Seat| outcome == Outcome::Won(author.other());
        let stands =
            self.damage.is_none() && unreplayed.iter().all(|event| is_losers(event.author()));
        stands.then_some(outcome)
    }

    fn has_lost_by_offence(&self, seat: Seat) -> bool {
        self.log.format == Format::Two && self.is_accused(seat)
    }

    /// What brought `outcome` about, preferring what needs nobody's word.
    fn ending(&self, outcome: Outcome) -> Ending {
        let is_stated = self.statements.outcome(&self.state) == Some(outcome);
        match () {
            _ if is_stated && self.has_resignation() => Ending::Resignation,
            _ if self.accusations.is_empty() && self.forfeit().is_some() => Ending::Forfeit,
            _ if is_stated => Ending::Played,
            _ => Ending::Offence,
        }
    }

    /// Those who did not win, and have not put their name to that.
    fn unsigned(&self, outcome: Outcome) -> Vec<Seat> {
        let has_to = |seat: &Seat| outcome != Outcome::Won(*seat);
        let seats = Seat::BOTH.into_iter().filter(has_to);
        seats.filter(|seat| !self.statements.accepts(*seat, outcome)).collect()
    }

    /// Whether the witness's closing makes the result, or stands in for a signature that it lacks.
    fn rests_on_witness(&self, outcome: Outcome) -> bool {
        let is_closed = self.testimonies.closing_on(self.log).is_some_and(|closing| {
            // A closing speaks only for the events before it.
            let is_whole = closing.position == self.state.events() || self.has_resignation();
            closing.ground == Ground::Ended && closing.outcome == outcome && is_whole
        });
        let stands_in =
            is_closed && self.accusations.is_empty() && !self.unsigned(outcome).is_empty();
        stands_in || self.ending(outcome) == Ending::Forfeit
    }

    fn is_vouched_for(&self, seat: Seat) -> bool {
        self.testimonies.vouched_at(seat, self.log).is_some() && !self.is_accused(seat)
    }

    /// Why the audits of these seats are not in the log.
    fn missing_audits(&self, seats: &[Seat]) -> String {
        if seats.iter().all(|seat| self.is_vouched_for(*seat)) {
            format!("{} audited in private, which only the witness vouches for", titles(seats))
        } else {
            format!("{} published no audit", titles(seats))
        }
    }

    /// In format 2, what an offence means for the other player.
    fn award(&self, outcome: Option<Outcome>) -> Option<String> {
        let winner = outcome?.winner().filter(|seat| self.has_lost_by_offence(seat.other()))?;
        Some(match self.statements.audit(winner) {
            Some(_) => format!("so {} won", title(winner)),
            None => format!("nobody has won yet: {}", self.missing_audits(&[winner])),
        })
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
            self.testimonies.is_false().then(|| {
                "the witness signed two closings, so its word counts for nothing".into()
            }),
            self.standing_claim(Seat::Host, kind),
            self.standing_claim(Seat::Guest, kind),
            // A guest can accept one offer any number of times.
            (!host_has_signed && kind != VerdictKind::Damaged).then(|| {
                "the host has signed nothing since the offer, and may never have seen this acceptance".into()
            }),
            damage.map(|why| format!("this log is also damaged: {why}")),
            self.other_state().filter(|_| kind != VerdictKind::Incompatible),
            is_one_key.then(|| "one key holds both seats".into()),
            Seat::BOTH
                .into_iter()
                .find(|seat| self.log.terms().options.witness == Some(players[seat.index()].key))
                .map(|seat| format!("{} is also the witness", title(seat))),
            self.log
                .torn_at
                .map(|_| "the file ends in an incomplete record, which was left out".into()),
        ];
        asides.into_iter().flatten()
    }

    fn kind_and_reason(&self, outcome: Option<Outcome>) -> (VerdictKind, String) {
        if !self.accusations.is_empty() {
            let charges = self.accusations.iter().map(|each| self.charge(each));
            let charges: Vec<_> = charges.chain(self.award(outcome)).collect();
            return (VerdictKind::Cheated, charges.join("; "));
        }
        if let Some(why) = &self.damage {
            return (VerdictKind::Damaged, why.clone());
        }
        // Under a witness such an event has simply not arrived, unless the players built on it.
        let is_stopped = !self.log.is_witnessed() || self.state.events() < self.log.events();
        if let Some(why) = self.other_state().filter(|_| outcome.is_none() && is_stopped) {
            return (VerdictKind::Incompatible, why);
        }
        let Some(outcome) = outcome else { return (VerdictKind::Unfinished, self.whose_move()) };
        let (ending, rests_on_witness) = (self.describe(outcome), self.rests_on_witness(outcome));
        let has_to_audit = |seat: &Seat| outcome != Outcome::Won(seat.other());
        let auditors = Seat::BOTH.into_iter().filter(has_to_audit);
        let unaudited: Vec<_> = auditors.filter(|s| self.statements.audit(*s).is_none()).collect();
        let unsigned = if rests_on_witness { Vec::new() } else { self.unsigned(outcome) };
        if !unaudited.is_empty() {
            let why = self.missing_audits(&unaudited);
            (VerdictKind::Unaudited, format!("{ending}, but that does not count: {why}"))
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

    fn describe(&self, outcome: Outcome) -> String {
        let result = match (outcome, self.ending(outcome)) {
            (Outcome::Won(seat), Ending::Resignation) => {
                format!("{} won by resignation", title(seat))
            }
            (Outcome::Won(seat), Ending::Forfeit) => format!("{} won by forfeit", title(seat)),
            (Outcome::Won(seat), _) => format!("{} won", title(seat)),
            (Outcome::Drawn, Ending::Resignation) => "both players resigned, so nobody won".into(),
            (Outcome::Drawn, _) => "the match was drawn".into(),
        };
        match self.log.terms().options.witness.filter(|_| self.rests_on_witness(outcome)) {
            Some(witness) => format!("{result}, on the word of the witness {witness:.16}"),
            None => result,
        }
    }

    fn whose_move(&self) -> String {
        let Some((seat, _)) = self.state.owes() else { return "valid so far".into() };
        format!("valid so far, and it is {}'s move", title(seat))
    }

    /// Whether the seat has signed an event from `position` on, or any note that ends a match.
    fn has_signed_since(&self, seat: Seat, position: u32) -> bool {
        let later = &self.log.events[position as usize..];
        self.statements.has_finished(seat) || later.iter().any(|event| event.author() == seat)
    }

    /// Anyone can answer a claim late and keep the answer back, so it shows until its author goes on.
    fn standing_claim(&self, seat: Seat, kind: VerdictKind) -> Option<String> {
        let at =
            self.statements.timeout_claim(seat).filter(|at| !self.has_signed_since(seat, *at))?;
        if self.forfeit().is_some_and(|forfeit| forfeit.claimant == seat) {
            return None;
        }
        let is_at_end = kind == VerdictKind::Unfinished && at == self.state.events();
        let (who, other) = (title(seat), title(seat.other()));
        Some(match self.state.owes().filter(|_| is_at_end) {
            Some((owing, _)) if owing == seat => {
                format!("{who} says that they cannot reach {other}")
            }
            Some(_) if self.log.is_witnessed() => {
                format!("{who} claims a timeout, which the witness has not upheld")
            }
            Some(_) => format!("{who} claims a timeout, which no log can prove"),
            None => {
                format!("{who} claimed a timeout before event {at}, and has signed nothing since")
            }
        })
    }
}
