//! Goes through one log and collects what is wrong with it.

use facedown_engine::{Breach, Game, Seat};

use super::{Accusation, Signatures, Verdict, VerdictKind};
use crate::fold::{Rejection, Statements, Testimonies, check_deck};
use crate::format::event::Event;
use crate::format::note::Note;
use crate::format::testimony::TestimonyBody;
use crate::keys::Verifier;
use crate::{Applied, Hash, Log, Match, TermsError, card_set};

pub(super) const FORK: &str = "two different events were signed for one position";

/// One log being checked. Nobody is accused of anything that their own signature does not prove.
#[derive(Clone)]
pub(super) struct Examination<'a, G: Game> {
    pub(super) log: &'a Log,
    pub(super) state: Match<G>,
    pub(super) statements: Statements,
    pub(super) accusations: Vec<Accusation>,
    pub(super) damage: Option<String>,
    /// Whether an event's signature fails, so that anyone may have written the chain.
    pub(super) is_forged: bool,
    /// The first event that is legal but has another state digest: its author and position.
    pub(super) wrong_digest: Option<(Seat, u32)>,
    /// The notes that were signed on this chain.
    pub(super) notes: Vec<SignedNote<'a>>,
    /// This log's testimony whose signatures fit.
    pub(super) testimony: Vec<TestimonyBody>,
    /// What all the match's logs have from the witness.
    pub(super) testimonies: Testimonies,
    /// Whether any log shows the claimant of a forfeit going on.
    pub(super) is_claim_undone: bool,
    pub(super) signatures: u32,
    verifiers: [Verifier; 2],
    /// Set once an event cannot be applied, or there are no more.
    stopped: bool,
    /// How many of the chain's events each seat's signatures cover, once that has been needed.
    covered: [Option<u32>; 2],
}

/// A note whose signature fits, and the head that it was signed at.
#[derive(Clone, Copy)]
pub(super) struct SignedNote<'a> {
    note: &'a Note,
    head: Hash,
    pub(super) hash: Hash,
}

impl<'a, G: Game> Examination<'a, G> {
    /// Checks the set-up and the notes, or gives the verdict if there is no match to replay.
    pub(super) fn begin(log: &'a Log) -> Result<Self, Box<Verdict>> {
        let verdict = |kind, why| Box::new(Verdict::new(Some(log), kind, why));
        let damaged = |why| verdict(VerdictKind::Damaged, why);
        let unless_damaged = |kind, why| log.damage.clone().map_or(verdict(kind, why), damaged);
        let host = log.offer.check().map_err(damaged)?;
        let guest = log.acceptance.as_ref().map(|signed| signed.check(&log.offer)).transpose();
        let guest = guest.map_err(damaged)?;
        let incompatible = |why: TermsError| verdict(VerdictKind::Incompatible, why.to_string());
        log.terms().check_options_known().map_err(incompatible)?;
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
            is_forged: false,
            wrong_digest: None,
            notes: Vec::new(),
            testimony: Vec::new(),
            testimonies: Testimonies::default(),
            is_claim_undone: false,
            signatures: 2,
            verifiers: [host, guest],
            stopped: false,
            covered: [None; 2],
        };
        for note in &log.notes {
            match examination.check_note(note) {
                Some(signed) => examination.take_note(signed),
                None => {
                    examination.damaged("a note does not fit this chain or its signature".into())
                }
            }
        }
        examination.check_testimony();
        examination.state.hold_to(examination.statements.audits());
        Ok(examination)
    }

    /// Takes the notes of the match's other logs, where this chain has their heads.
    pub(super) fn share_notes(&mut self, notes: &[SignedNote<'a>]) {
        for signed in notes {
            let anchor = self.log.anchor(signed.note.position);
            if anchor.is_some_and(|anchor| anchor.head == signed.head)
                && self.notes.iter().all(|held| held.hash != signed.hash)
            {
                self.signatures += 1;
                self.take_note(*signed);
            }
        }
        self.state.hold_to(self.statements.audits());
    }

    pub(super) fn damaged(&mut self, why: String) {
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

    fn check_note(&mut self, note: &'a Note) -> Option<SignedNote<'a>> {
        let anchor = self.log.anchor(note.position)?;
        let hash = note.hash(&anchor);
        self.signatures += 1;
        let is_signed = self.verifiers[note.author().index()].signed(&hash, &note.signature);
        is_signed.then_some(SignedNote { note, head: anchor.head, hash })
    }

    fn take_note(&mut self, signed: SignedNote<'a>) {
        let author = signed.note.author();
        if let Err(breach) = self.statements.add(signed.note, self.log, &**self.state.cards()) {
            self.accuse(author, None, breach);
        }
        self.notes.push(signed);
    }

    /// Whether its author has put their name to `event`: by its own signature, or if it is in the
    /// chain by any later one, which covers it whatever its own is worth.
    pub(super) fn is_owned(&mut self, position: u32, event: &Event) -> bool {
        let is_in_chain = self.log.events.get(position as usize) == Some(event);
        self.is_signed(position, event)
            || (is_in_chain && position < self.covered_by(event.author()))
    }

    fn covered_by(&mut self, seat: Seat) -> u32 {
        if let Some(covered) = self.covered[seat.index()] {
            return covered;
        }
        let by_notes = self.newest_note(seat);
        let log = self.log;
        let by_events = (by_notes..log.events()).rev().find(|&position| {
            let event = &log.events[position as usize];
            event.author() == seat && self.is_signed(position, event)
        });
        *self.covered[seat.index()].insert(by_events.unwrap_or(by_notes))
    }

    /// Whether `event` was signed for `position` of this chain.
    fn is_signed(&mut self, position: u32, event: &Event) -> bool {
        self.signatures += 1;
        let verifier = &self.verifiers[event.author().index()];
        let anchor = self.log.anchor(position);
        anchor.is_some_and(|anchor| verifier.signed(&event.hash(&anchor), &event.signature))
    }

    fn require_signed(&mut self, position: u32, event: &Event) -> bool {
        let signed = self.is_signed(position, event);
        if !signed {
            self.is_forged = true;
            self.damaged(format!("event {position}, or one before it, is not what was signed"));
        }
        signed
    }

    /// Checks each player's newest event, and any that the other has signed nothing after.
    pub(super) fn check_signatures(&mut self, which: Signatures) {
        let (mut met, noted) = ([false; 2], Seat::BOTH.map(|seat| self.newest_note(seat)));
        for (position, event) in (0..self.log.events()).zip(&self.log.events).rev() {
            let (author, other) = (event.author().index(), event.author().other().index());
            let is_vouched_for = met[author] && (met[other] || position < noted[other]);
            met[author] = true;
            if (which == Signatures::Every || !is_vouched_for)
                && !self.require_signed(position, event)
            {
                return;
            }
        }
    }

    /// The position of a seat's newest note, which covers every event before it.
    fn newest_note(&self, seat: Seat) -> u32 {
        let notes =
            self.notes.iter().map(|signed| signed.note).filter(|note| note.author() == seat);
        notes.map(|note| note.position).max().unwrap_or(0)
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

    /// The match at the chain's end, unless something on the way needs [`Examination::step`].
    fn faultless_end(&self) -> Option<Box<Match<G>>> {
        self.log.evidence.is_empty().then_some(())?;
        let mut rest = (0..).zip(&self.log.events).skip(self.state.events() as usize);
        rest.try_fold(Box::new(self.state.clone()), |state, (position, event)| {
            self.statements.allows_event(event.author(), position).ok()?;
            state.after(&self.log.anchor(position)?, event)
        })
    }

    pub(super) fn finish(&mut self) {
        if let Some(end) = self.faultless_end() {
            self.state = *end;
        }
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
        let (author, anchor) = (event.author(), self.log.anchor(position)?);
        let mut result = self.state.apply(&anchor, author, &event.body, Some(&event.digest));
        let mut offence = match &result {
            Ok(_) | Err(Rejection::Digest) => None,
            Err(Rejection::Illegal(breach)) => Some(breach.clone()),
        };
        // What only the audit shows did not stop the match, so the replay goes on as the opponent
        // saw it: they may have won, or cheated too.
        if offence.is_some() && self.state.forget_secrets(author) {
            result = self.state.apply(&anchor, author, &event.body, Some(&event.digest));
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
                self.wrong_digest.get_or_insert((author, position));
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
