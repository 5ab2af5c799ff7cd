//! What the witness decides: whose time is spent, when the match is closed, which audits are sound.

use std::time::Duration;

use facedown_engine::{Game, Outcome, Seat};

use super::Witness;
use super::journal::Entry;
use crate::clocks::millis;
use crate::format::codec::SeatByte;
use crate::format::frame::Record;
use crate::format::message::Item;
use crate::format::note::Note;
use crate::format::testimony::{TestimonyBody, WireGround};
use crate::{EventKind, Signatures, verify};

/// A longer silence from both players may be the witness's own fault, and is charged to nobody.
pub(super) const MAX_SILENCE_MS: u64 = 30_000;
/// How long the players have to reconnect after such a silence or a restart.
pub(super) const GRACE_MS: u64 = 30_000;
/// A wait is journalled at most this often, and at most once a second.
const SAVES_PER_WAIT: u64 = 64;
/// After this many claims by one player, the other's late events lose every race.
const MAX_OUTRUN_CLAIMS: usize = 8;

impl<G: Game> Witness<G> {
    /// Charges the time since a player was last heard.
    pub(super) fn hear(&mut self, now: Duration, seat: Seat) {
        let last = self.lines.iter().filter_map(|line| line.heard_at_ms).max();
        let now = millis(now).max(last.unwrap_or(0));
        self.lines[seat.index()].heard_at_ms = Some(now);
        if self.log().acceptance.is_none() {
            return;
        }
        match last.map(|last| now - last).filter(|silence| *silence <= MAX_SILENCE_MS) {
            Some(silence) => self.clocks.run(Duration::from_millis(silence)),
            None => self.clocks.reading.grace_ms = GRACE_MS,
        }
    }

    /// Whether an event from `sender` is too late to be taken, although nobody has claimed yet. A
    /// staller could otherwise outrun claim after claim, until the log has room for no more.
    pub(super) fn is_too_late(&self, sender: Seat, position: u32) -> bool {
        position == self.log().events()
            && self.clocks.late() == Some(sender)
            && self.books.main().statements.timeout_claims(sender.other()) >= MAX_OUTRUN_CLAIMS
    }

    /// Signs whatever has become due.
    pub(super) fn rule(&mut self) {
        self.close_if_ended();
        let main = self.books.main();
        // Nobody is late with an event that their log has no room for.
        if main.testimonies.has_closed() || main.is_nearly_full() {
            self.clocks.pass(EventKind::Share, None);
        }
        self.save_time();
        Seat::BOTH.into_iter().for_each(|seat| self.judge_audit(seat));
    }

    fn save_time(&mut self) {
        let (Some(allowance), reading) = (self.clocks.allowance_ms(), self.clocks.reading) else {
            return;
        };
        let unsaved = reading.waited_ms.saturating_sub(self.saved_wait_ms);
        let is_spent = unsaved > 0 && reading.waited_ms >= allowance;
        if is_spent || unsaved >= (allowance / SAVES_PER_WAIT).max(1000) {
            let recorded = self.record(Entry::Time(reading));
            debug_assert_eq!(recorded, Ok(()));
        }
    }

    pub(super) fn close_if_ended(&mut self) {
        let main = self.books.main();
        let Some(tip) = main.log.tip().filter(|_| !main.testimonies.has_closed()) else { return };
        let has_claimed = |seat: &Seat| {
            main.statements.has_claimed_at(*seat, tip.position)
                && !main.statements.has_withdrawn_claims(*seat)
        };
        let claimant = self.clocks.late().map(Seat::other).filter(has_claimed);
        let (outcome, ground) = match (main.outcome(), claimant) {
            (Some(outcome), _) if main.has_culprit() => (outcome, WireGround::Offence),
            (Some(outcome), _) => (outcome, WireGround::Ended),
            (None, Some(claimant)) => (Outcome::Won(claimant), WireGround::Forfeit),
            (None, None) => return,
        };
        let (position, head, winner) = (tip.position, tip.head, outcome.winner().map(SeatByte));
        self.testify(TestimonyBody::Closing { position, head, winner, ground });
    }

    /// Vouches for a seat's private audit, or publishes it as the proof that they cheated.
    fn judge_audit(&mut self, seat: Seat) {
        let Some(audit) = &self.audits[seat.index()] else { return };
        let (books, own) = (self.books.all(), self.books.of(seat));
        let is_known_cheat = books.iter().any(|ledger| ledger.culprits[seat.index()]);
        let Some(anchor) = own.log.anchor(audit.position) else { return };
        if is_known_cheat || own.statements.audited_at(seat).is_some_and(|at| at <= audit.position)
        {
            return;
        }
        // The opponent may show such an event long after the voucher.
        let has_played_on =
            books.iter().any(|book| book.log.events_since(seat, audit.position).next().is_some());
        let is_new = !own.testimonies.has_voucher(seat);
        if has_played_on || (is_new && self.is_unsound(audit)) {
            self.publish_audit(seat);
        } else if is_new {
            let (position, head) = (anchor.position, anchor.head);
            self.testify(TestimonyBody::Voucher { seat: SeatByte(seat), position, head });
        }
    }

    fn is_unsound(&self, audit: &Note) -> bool {
        let mut log = self.books.of(audit.author()).log.clone();
        log.push(Record::Note(audit.clone())).is_err()
            || verify::<G>(&[&log], Signatures::Newest)[0].culprits().contains(&audit.author())
    }

    pub(super) fn publish_audit(&mut self, seat: Seat) {
        if let Some(audit) = self.audits[seat.index()].clone() {
            // It is refused only if its author has used up their notes or moved to another branch.
            let _ = self.record(Entry::item(seat, Item::Note(audit)));
        }
    }

    fn testify(&mut self, body: TestimonyBody) {
        if let Some(match_id) = self.log().match_id() {
            self.record_own(Seat::Host, Item::Testimony(body.sign(&self.identity, &match_id)));
        }
    }
}
