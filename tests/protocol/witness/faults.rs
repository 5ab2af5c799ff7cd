//! Honest nodes under seeded crashes, cut links, lost messages and long thoughts.

use facedown_engine::astra::Astra;
use facedown_engine::bot::Strategy;
use facedown_engine::legions::Legions;
use facedown_engine::{Chance, Seat, SeededChance};
use facedown_protocol::{Ending, VerdictKind};

use super::trio::{Trio, WAYS, witnessed_terms};

fn ending_after_faults<G: Strategy>(seed: u64) -> Ending {
    let mut terms = witnessed_terms::<G>();
    (terms.options.take_backs, terms.options.private_audit) = (true, seed.is_multiple_of(3));
    let (mut trio, mut chance) = (Trio::<G>::with(terms, seed), SeededChance::new(seed));
    for _ in 0..250 {
        let (seat, way) = (Seat::BOTH[chance.below(2) as usize], WAYS[chance.below(5) as usize]);
        match chance.below(100) {
            0 => trio.restart(seat),
            1 => trio.restart_witness(),
            2..5 => trio.link(seat, chance.below(3) > 0),
            5..7 => trio.link_directly(chance.below(2) > 0),
            7..12 => drop(trio.poll(way)),
            12..14 => trio.wait(25),
            14..24 if trio.seat(seat).can_claim_forfeit() => {
                trio.seat(seat).claim_timeout().unwrap()
            }
            24..28 => {
                if let Some(back) = trio.seat(seat).take_back_to_answer() {
                    trio.seat(seat).answer_take_back(back.target, true).unwrap();
                } else if let Some(back) = trio.seat(seat).possible_take_back() {
                    trio.seat(seat).ask_take_back(back.target).unwrap();
                }
            }
            28..55 => drop(trio.answer(seat)),
            _ => drop(trio.carry(way)),
        }
    }
    Seat::BOTH.into_iter().for_each(|seat| trio.link(seat, true));
    trio.link_directly(seed.is_multiple_of(2));
    trio.wait(40);
    _ = trio.guest().resign();
    trio.exchange();
    trio.witness.publish_audits();
    trio.exchange();

    let (verdict, closing) = (trio.verdict_of_all(), trio.witness.closing().unwrap());
    assert_eq!(verdict.kind, VerdictKind::Verified, "seed {seed}: {}", verdict.reason);
    for player in &trio.players {
        assert_eq!(player.outcome(), Some(closing.outcome), "seed {seed}");
        assert!(player.is_settled() && player.is_delivered(), "seed {seed}");
        assert_eq!(player.verdict().winner, verdict.winner, "seed {seed}");
    }
    verdict.ending.unwrap()
}

#[test]
fn every_match_ends_with_one_outcome_and_nobody_accused() {
    let both = |seed| [ending_after_faults::<Astra>(seed), ending_after_faults::<Legions>(seed)];
    let endings: Vec<Ending> = (0..20).flat_map(both).collect();
    assert!(endings.contains(&Ending::Forfeit) && endings.contains(&Ending::Resignation));
}
