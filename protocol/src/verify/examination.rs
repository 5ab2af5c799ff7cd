//! Goes through one log and collects what is wrong with it.

use facedown_engine::{Breach, Game, Seat};

use super::{Accusation, Signatures, Verdict, VerdictKind};
use crate::fold::{Rejection, Statements, check_deck};
use crate::format::event::Event;
use crate::format::note::Note;
use crate::keys::Verifier;
use crate::{Applied, Log, Match, card_set};

pub(super) const FORK: &str = "two different events were signed for one position";

/// One log being checked. Nobody is accused of anything that their own signature does not prove.
#[derive(Clone)]
pub(super) struct Examination<'a, G: Game> {
    pub(super) log: &'a Log,
    pub(super) state: Match<G>,
    pub(super) statements: Statements,
    pub(super) accusations: Vec<Accusation>,
    pub(super) damage: Option<String>,
    pub(super) incompatibility: Option<String>,
    pub(super) signatures: u32,
    verifiers: [Verifier; 2],
    /// Set once an event cannot be applied, or there are no more.
    stopped: bool,
}

impl<'a, G: Game> Examination<'a, G> {
    /// Checks the set-up and the notes, or gives the verdict if there is no match to replay.
    /// `others` are other logs of the match, whose notes count where this chain has their heads.
    pub(super) fn begin(log: &'a Log, others: &[&Log]) -> Result<Self, Box<Verdict>> {
        let verdict = |kind, why| Box::new(Verdict::new(Some(log), kind, why));
        let damaged = |why| verdict(VerdictKind::Damaged, why);
        let unless_damaged = |kind, why| log.damage.clone().map_or(verdict(kind, why), damaged);
        let host = log.offer.check().map_err(damaged)?;
        let guest = log.acceptance.as_ref().map(|signed| signed.check(&log.offer)).transpose();
        let guest = guest.map_err(damaged)?;
        let cards = card_set::<G>(log.terms())
            .map_err(|why| unless_damaged(VerdictKind::Incompatible, why.to_string()))?;
        let (Some(guest), Some(state)) = (guest, Match::new(log, cards, [None, None])) else {
            return Err(unless_damaged(
                VerdictKind::Unfinished,
                "nobody has accepted the offer".into(),
            ));
        };
        let mut examination = Examination {
            log,
            state,
            statements: Statements::default(),
            accusations: Vec::new(),
            damage: log.damage.clone(),
            incompatibility: None,
            signatures: 2,
            verifiers: [host, guest],
            stopped: false,
        };
        for note in &log.notes {
            if !examination.take_note(note) {
                examination.damaged("a note does not fit this chain or its signature".into());
            }
        }
        for note in others.iter().flat_map(|other| &other.notes) {
            if !log.notes.contains(note) {
                examination.take_note(note);
            }
        }
        examination.state.hold_to(examination.statements.audits());
        Ok(examination)
    }

    fn damaged(&mut self, why: String) {
        self.damage.get_or_insert(why);
    }

    pub(super) fn accuse(&mut self, culprit: Seat, event: Option<u32>, Breach(rule): Breach) {
        let accusation = Accusation { culprit, event, rule };
        if !self.accusations.contains(&accusation) {
            self.accusations.push(accusation);
        }
    }

    pub(super) fn is_accused(&self, seat: Seat) -> bool {
        self.accusations.iter().any(|accusation| accusation.culprit == seat)
    }

    /// Says whether the note was signed on this chain.
    fn take_note(&mut self, note: &Note) -> bool {
        let Some(anchor) = self.log.anchor(note.position) else { return false };
        let author = note.author();
        self.signatures += 1;
        if !self.verifiers[author.index()].signed(&note.hash(&anchor), &note.signature) {
            return false;
        }
        let player = self.log.players()[author.index()];
        if let Err(breach) = self.statements.add(note, player, &**self.state.cards()) {
            self.accuse(author, None, breach);
        }
        true
    }

    /// Whether `event` was signed for `position` of this chain.
    pub(super) fn is_signed(&mut self, position: u32, event: &Event) -> bool {
        self.signatures += 1;
        let verifier = &self.verifiers[event.author().index()];
        let anchor = self.log.anchor(position);
        anchor.is_some_and(|anchor| verifier.signed(&event.hash(&anchor), &event.signature))
    }

    fn require_signed(&mut self, position: u32, event: &Event) -> bool {
        let signed = self.is_signed(position, event);
        if !signed {
            self.damaged(format!("event {position}, or one before it, is not what was signed"));
        }
        signed
    }

    /// Each player's newest event covers all before it, so those two are enough.
    pub(super) fn check_signatures(&mut self, which: Signatures) {
        let mut covered = [false; 2];
        for (position, event) in self.log.events.iter().enumerate().rev() {
            let newest = !std::mem::replace(&mut covered[event.author().index()], true);
            if (newest || which == Signatures::Every)
                && !self.require_signed(position as u32, event)
            {
                return;
            }
        }
    }

    /// Applies the chain's next event, after weighing any evidence for its position.
    pub(super) fn step(&mut self) -> Option<Applied<G>> {
        if self.stopped {
            return None;
        }
        let (log, position) = (self.log, self.state.events());
        for evidence in log.evidence.iter().filter(|evidence| evidence.position == position) {
            self.weigh(position, &evidence.event);
        }
        let applied =
            log.events.get(position as usize).and_then(|event| self.apply(position, event));
        self.stopped = applied.is_none();
        applied
    }

    pub(super) fn finish(&mut self) {
        while self.step().is_some() {}
        if self.log.evidence.iter().any(|evidence| evidence.position > self.log.events()) {
            self.damaged("an evidence record follows events that are not in the log".into());
        }
        // A layout checks its deck, but a match can end before there is one.
        for seat in Seat::BOTH {
            if !self.is_accused(seat)
                && self.state.deck(seat).is_none()
                && let Some(audit) = self.statements.audit(seat)
                && let Err(breach) = check_deck::<G>(self.state.cards(), audit.deck())
            {
                self.accuse(seat, None, breach);
            }
        }
    }

    fn apply(&mut self, position: u32, event: &Event) -> Option<Applied<G>> {
        let author = event.author();
        let mut result = self.state.apply(author, &event.body, Some(&event.digest));
        let mut offence = match &result {
            Ok(_) | Err(Rejection::Digest) => None,
            Err(Rejection::Illegal(breach)) => Some(breach.clone()),
        };
        // What only the audit shows did not stop the match, so the replay goes on as the opponent
        // saw it: they may have won, or cheated too.
        if offence.is_some() && self.state.forget_secrets(author) {
            result = self.state.apply(author, &event.body, Some(&event.digest));
            if let Err(Rejection::Illegal(breach)) = &result {
                offence = Some(breach.clone());
            }
        }
        if !self.is_accused(author) {
            offence = offence.or(self.statements.allows_event(author, position).err());
        }
        if (offence.is_some() || result.is_err()) && !self.require_signed(position, event) {
            return None;
        }
        match offence {
            Some(breach) => self.accuse(author, Some(position), breach),
            None if result.is_err() => {
                let why = format!(
                    "event {position} is legal, but its author's rules reached another state"
                );
                self.incompatibility.get_or_insert(why);
            }
            None => {}
        }
        result.ok().map(|(applied, _)| applied)
    }

    /// Evidence is judged afresh: an honest event moved into an evidence record accuses nobody.
    fn weigh(&mut self, position: u32, event: &Event) {
        let held = self.log.events.get(position as usize);
        if !self.require_signed(position, event) {
            return;
        }
        if let Some(held) = held.filter(|held| held.author == event.author && *held != event) {
            if self.require_signed(position, held) {
                self.accuse(event.author(), Some(position), Breach(FORK.into()));
            }
            return;
        }
        let before = self.state.clone();
        if self.apply(position, event).is_some() && !self.is_accused(event.author()) {
            self.damaged(format!("the evidence record for event {position} shows no offence"));
        }
        self.state = before;
    }
}
