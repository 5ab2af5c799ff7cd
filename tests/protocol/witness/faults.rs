//! Honest nodes under seeded crashes, cut links, lost or garbled messages and edited logs.

use facedown_engine::astra::Astra;
use facedown_engine::bot::Strategy;
use facedown_engine::legions::Legions;
use facedown_engine::{Chance, Seat, SeededChance};
use facedown_protocol::{Ending, VerdictKind};

use super::trio::{Trio, WAYS, private_terms, strongest, witnessed_terms};
use crate::pair::verdict;
use crate::spec::{Record, two};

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

#[test]
fn garbled_copies_of_every_message_accuse_nobody_and_change_no_result() {
    let mut trio = Trio::<Astra>::with(private_terms::<Astra>(), 0).at_turn_of(Seat::Guest);
    let mut chance = SeededChance::new(0);
    trio.make_play(Seat::Guest);
    trio.guest().resign().unwrap();
    let mut refused = 0;
    while let Some(letter) = WAYS.into_iter().find_map(|way| trio.poll(way)) {
        // A garbled greeting asks for more messages, so the garbling has to stop.
        for _ in 0..if refused < 300 { 12 } else { 0 } {
            let mut garbled = letter.clone();
            let at = chance.below(garbled.bytes.len() as u32) as usize;
            garbled.bytes[at] ^= 1 << chance.below(8);
            refused += usize::from(trio.deliver(&garbled).is_err());
        }
        trio.deliver(&letter).unwrap();
    }
    trio.wait(5);
    trio.witness.publish_audits();
    trio.exchange();
    trio.assert_won(Seat::Host, Ending::Resignation);
    assert!(refused >= 100, "only {refused} were refused");
}

#[test]
fn no_edit_of_a_forfeits_last_records_accuses_anyone_or_lowers_the_real_log() {
    let mut trio = Trio::<Astra>::new(0).at_turn_of(Seat::Guest);
    trio.cut_off(Seat::Guest);
    trio.win_on_time(Seat::Host);
    let (records, file) = (trio.records(Seat::Host), trio.file(Seat::Host));
    let edits: [fn(&mut Vec<Record>, usize); 4] = [
        |records, at| drop(records.remove(at)),
        |records, at| records.truncate(at),
        |records, at| records.push(records[at].clone()),
        |records, at| records[at..].rotate_left(1),
    ];
    for (at, edit) in (records.len() - 6..records.len()).flat_map(|at| edits.map(|e| (at, e))) {
        let mut edited = records.clone();
        edit(&mut edited, at);
        let edited = two::write_log(&edited);
        let alone = verdict::<Astra>(&edited);
        assert!(alone.accusations.is_empty() && alone.winner != Some(Seat::Guest), "{alone:?}");
        let both = strongest::<Astra>(&[&edited, &file]);
        assert_eq!((both.kind, both.winner), (VerdictKind::Verified, Some(Seat::Host)));
    }
}
