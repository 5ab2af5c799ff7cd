//! What must hold of every message, and of the files at the end.

use facedown_engine::bot::Strategy;
use facedown_engine::{Outcome, Seat};
use facedown_protocol::{Ending, Ground, Log, Signatures, Verdict, VerdictKind, Witness, verify};

use super::cheat::To;
use super::messages::{Message, contains};
use super::spec::{self, Record, two};
use super::world::World;

const VOUCHER: u8 = 2;

fn verdicts<G: Strategy>(files: &[&[u8]]) -> Vec<Verdict> {
    let logs: Vec<_> = files.iter().map(|file| Log::read(file).unwrap()).collect();
    verify::<G>(&logs.iter().collect::<Vec<_>>(), Signatures::Newest)
}

/// The outcome that a verdict proves.
fn proven(verdict: &Verdict) -> Option<Outcome> {
    match (verdict.kind, verdict.winner) {
        (VerdictKind::Verified | VerdictKind::Cheated, Some(seat)) => Some(Outcome::Won(seat)),
        (VerdictKind::Verified, None) => Some(Outcome::Drawn),
        _ => None,
    }
}

fn is_note(record: &Record, seat: Seat, kinds: &[u8]) -> bool {
    matches!(record, Record::Note(note)
        if usize::from(note.author) == seat.index() && kinds.contains(&note.body[0]))
}

impl<G: Strategy> World<G> {
    /// Looks at a message that a player's node lets out.
    pub(super) fn inspect(&mut self, seat: Seat, to: To, bytes: &[u8]) {
        let machine = &self.machines[seat.index()];
        if contains(bytes, &machine.seed) {
            let platter = machine.disk.platter();
            let stored = spec::read_log(&platter.bytes[..platter.durable]);
            let has_result = stored.iter().any(|record| is_note(record, seat, &[spec::RESULT]));
            assert!(has_result, "an audit left before its result was stored");
        }
        match (Message::read(bytes), to) {
            (Message::PrivateAudit(note), To::Witness) => {
                assert!(contains(&note.body, &machine.seed));
                self.private_audits[seat.index()] = Some(note);
            }
            _ => self.expect_no_private_audit(bytes),
        }
    }

    /// The witness may publish a cheat's.
    pub(super) fn expect_no_private_audit(&self, bytes: &[u8]) {
        for seat in self.honest().filter(|_| self.terms.options.private_audit) {
            let is_out = contains(bytes, &self.machines[seat.index()].seed);
            assert!(!is_out, "a private audit reached somebody other than the witness");
        }
    }

    pub(super) fn check_logs(&mut self) {
        let journal = self.keeper.journal(true);
        let witness = Witness::<G>::resume(self.keeper.identity.clone(), &journal).unwrap();
        self.check_forfeit(&witness);
        let outcome = self.agreed_outcome();
        let own = self.honest().map(|seat| self.published(&self.check_file(seat), outcome));
        let own: Vec<_> = own.collect();
        let mut kept = Seat::BOTH.map(|seat| witness.log_bytes(seat)).to_vec();
        kept.retain(|log| self.honest().any(|seat| witness.log_bytes(seat) == *log));
        kept.dedup();
        let kept: Vec<_> = kept.into_iter().map(|log| self.published(log, outcome)).collect();
        let proofs: Vec<_> = own.iter().map(|file| verdicts::<G>(&[file]).remove(0)).collect();
        for proof in &proofs {
            assert_eq!(proven(proof), Some(outcome), "a player's log: {}", proof.reason);
        }
        kept.iter().for_each(|copy| self.check_copy(copy, &own[0], outcome));
        let together = self.check_together([own, kept].concat(), &witness);
        assert_eq!(proven(&together), Some(outcome), "all the logs: {}", together.reason);
        self.check_loser(&proofs[0]);
    }

    /// Players whose own logs are whole do not wait for the witness, so its copy may lack the last
    /// notes. Only a resignation that crossed with another ending can then change what it proves.
    fn check_copy(&mut self, copy: &[u8], own: &[u8], outcome: Outcome) {
        let has_resigned = |file: &[u8], seat: Seat| {
            spec::read_log(file).iter().any(|record| is_note(record, seat, &[spec::RESIGNATION]))
        };
        let is_missed = |seat: Seat| has_resigned(own, seat) && !has_resigned(copy, seat);
        let verdict = verdicts::<G>(&[copy]).remove(0);
        match proven(&verdict) {
            None => self.count("witness missed the end"),
            Some(theirs) if theirs == outcome => {}
            Some(_) if self.honest().any(is_missed) => self.count("witness missed a resignation"),
            Some(_) => panic!("the witness's log disagrees: {}", verdict.reason),
        }
    }

    /// The outcome that the honest players' nodes show.
    fn agreed_outcome(&self) -> Outcome {
        let shown = |seat: Seat| self.outcomes[seat.index()].expect("a node left too soon");
        let outcomes: Vec<_> = self.honest().map(shown).collect();
        assert_eq!(outcomes.first(), outcomes.last(), "the players' nodes disagree");
        outcomes[0]
    }

    fn check_file(&self, seat: Seat) -> Vec<u8> {
        let file = self.machines[seat.index()].lasting_file();
        let records = spec::read_log(&file);
        let ended = records.iter().position(|it| is_note(it, seat, &[spec::RESULT, spec::AUDIT]));
        let mut later = spec::events(&records[ended.unwrap_or(records.len())..]);
        let has_signed = later.any(|event| usize::from(event.author) == seat.index());
        assert!(!has_signed, "an honest player signed an event after their result or audit");
        file
    }

    /// The log once the private audits that the outcome needs, and that it has vouched for, are out.
    fn published(&self, file: &[u8], outcome: Outcome) -> Vec<u8> {
        if !self.terms.options.private_audit {
            return file.into();
        }
        self.expect_no_private_audit(file);
        let records = spec::read_log(file);
        let is_vouched_for = |seat: Seat| {
            let voucher = [VOUCHER, seat.index() as u8];
            records
                .iter()
                .any(|it| matches!(it, Record::Testimony(it) if it.fields.starts_with(&voucher)))
        };
        let due = |seat: &Seat| outcome != Outcome::Won(seat.other()) && is_vouched_for(*seat);
        let audit = |seat: Seat| Record::Note(self.private_audits[seat.index()].clone().unwrap());
        let audits = Seat::BOTH.into_iter().filter(due).map(audit).collect();
        two::write_log(&[records, audits].concat())
    }

    /// Nothing that anybody holds, the cheat included, accuses an honest player or the witness.
    fn check_together(&self, mut files: Vec<Vec<u8>>, witness: &Witness<G>) -> Verdict {
        if let Some(cheat) = &self.cheat {
            let theirs = witness.log_bytes(cheat.seat);
            files.extend((theirs != witness.log_bytes(cheat.seat.other())).then(|| theirs.into()));
            files.push(self.machines[cheat.seat.index()].lasting_file());
        }
        let mut all = verdicts::<G>(&files.iter().map(Vec::as_slice).collect::<Vec<_>>());
        for verdict in &all {
            let is_just = self.honest().all(|seat| !verdict.culprits().contains(&seat));
            assert!(is_just && !verdict.is_witness_false, "a false charge: {}", verdict.reason);
        }
        all.swap_remove(Verdict::strongest(&all).unwrap())
    }

    /// An honest player forfeits only when their own time is gone, by the simulator's account.
    fn check_forfeit(&mut self, witness: &Witness<G>) {
        let Some(closing) = witness.closing() else { return };
        self.count(&format!("closed as {:?}", closing.ground));
        let loser = closing.outcome.winner().map(Seat::other);
        let Some(late) = self.honest().find(|seat| Some(*seat) == loser) else { return };
        if closing.ground == Ground::Forfeit {
            let records = spec::read_log(witness.log_bytes(late));
            let chain = spec::events(&records).take(closing.position as usize).cloned();
            let left = self.timesheet.time_left(&self.terms, &chain.collect::<Vec<_>>(), late);
            assert!(left.is_zero(), "an honest, connected player forfeited with {left:?} left");
            self.count("forfeit by an honest player who was away or slow");
        }
    }

    fn check_loser(&mut self, verdict: &Verdict) {
        let ending = verdict.ending.unwrap();
        *self.tally.entry("events".into()).or_default() += u64::from(verdict.events);
        if self.terms.options.private_audit {
            self.count("match with private audits");
        }
        let Some(cheat) = self.cheat.as_ref() else {
            let how = if self.weary_at.is_none() { "long" } else { "short" };
            return self.count(&format!("{how} honest match ended: {ending:?}"));
        };
        if verdict.winner == Some(cheat.seat.other()) {
            let who = if cheat.has_begun { "cheat" } else { "would-be cheat" };
            return self.count(&format!("{who} lost: {ending:?}"));
        }
        // `check_forfeit` has seen to it that a forfeit was earned.
        let may_play = !cheat.has_begun || cheat.scheme.plays_on();
        let is_earned = ending == Ending::Forfeit || (ending == Ending::Played && may_play);
        assert!(is_earned && verdict.winner.is_some(), "the cheat escaped: {}", verdict.reason);
        self.count(&format!("cheat won fairly: {ending:?}"));
    }
}
