//! Each cheat gets the right verdict, culprit, event and reason, with the cheat in either seat.

mod astra;
mod blame;
mod chain;
mod coins;
mod hidden;
mod legions;
mod notes;
mod setup;

use facedown_engine::Seat;
use facedown_engine::astra::Astra;
use facedown_engine::bot::Strategy;
use facedown_engine::legions::Legions;
use facedown_protocol::VerdictKind;

use crate::duel::Duel;

fn verifies_when_played_straight<G: Strategy>() {
    for (seed, seat) in (0..4).zip(Seat::BOTH.into_iter().cycle()) {
        let mut duel = Duel::<G>::new(seat, seed);
        duel.play_out();
        let Some(winner) = duel.winner() else { continue };
        duel.send_note(duel.rogue.audit());
        duel.send_note(duel.rogue.result(winner));
        let verdict = duel.verdict();
        assert_eq!(
            (verdict.kind, verdict.winner),
            (VerdictKind::Verified, Some(winner)),
            "{}",
            verdict.reason
        );
        assert_eq!(verdict.checked.audits, [true, true]);
    }
}

#[test]
fn a_peer_written_from_the_specification_plays_verified_matches() {
    verifies_when_played_straight::<Astra>();
    verifies_when_played_straight::<Legions>();
}
