//! Cheats with the chain itself: turns, encodings, digests, forks and replays.

use facedown_engine::astra::Astra;
use facedown_engine::{Action, Game, Seat, Wait};
use facedown_protocol::{PeerFault, Secrets, Session, VerdictKind};

use crate::duel::{Duel, on_some_deal};
use crate::pair::{identity, seed_for, starter, verdict, verdicts};
use crate::rogue::Rogue;
use crate::spec::{self, Body, Record, Step};

/// A duel at one of the cheat's main phases, and the play that ends that turn.
pub fn in_main_phase(seat: Seat, seed: u64) -> (Duel<Astra>, Body) {
    let mut duel = Duel::<Astra>::new(seat, seed);
    let end = duel.on_own_move(|rogue| {
        rogue.legal("end-turn").first().copied().filter(|_| rogue.game().turn() > 2)
    });
    let body = duel.rogue.deciding(end.unwrap()).finish(&mut duel.bot);
    (duel, body)
}

/// The honest log with the cheat's own records in place of all from `position` on.
pub fn rewritten(duel: &Duel<Astra>, position: u32, records: Vec<Record>) -> Vec<u8> {
    let honest = spec::read_log(duel.honest.log_bytes());
    spec::write_log(&[&honest[..2 + position as usize], &records].concat())
}

#[test]
fn a_move_out_of_turn_is_refused_at_once() {
    for seat in Seat::BOTH {
        let mut duel = Duel::<Astra>::new(seat, 0);
        let theirs = |rogue: &Rogue<Astra>| matches!(rogue.wait(), Some(Wait::Decision(prompt)) if prompt.seat != seat);
        duel.play_until(|rogue| theirs(rogue).then_some(())).unwrap();
        let pass = <Astra as Game>::Action::PASS.code();
        let event = duel.send_forged(Body::Play(vec![Step::Decide(pass)]).encode());
        duel.assert_caught_live(event, "out of turn");
    }
}

#[test]
fn a_malformed_event_is_held_against_its_author() {
    let (_, end) = in_main_phase(Seat::Guest, 0);
    let Body::Play(steps) = end.clone() else { unreachable!() };
    let bytes = end.encode();
    let cases = [
        ([&[2, 0xFB, bytes[1], 0], &bytes[2..]].concat(), "canonical"),
        ([bytes.as_slice(), &[0]].concat(), "canonical"),
        (bytes[..bytes.len() - 1].to_vec(), "cannot be decoded"),
        (vec![2, 0xFD, 255, 255, 255, 255, 255, 255, 255, 127], "cannot be decoded"),
        (vec![200], "cannot be decoded"),
        (Body::Play(vec![]).encode(), "stops before"),
        (Body::Play([steps.clone(), steps].concat()).encode(), "past the end"),
        (Body::Play(vec![Step::Decide(u32::MAX)]).encode(), "not the code of any move"),
        (Body::Play(vec![Step::Resleeve(vec![])]).encode(), "other sleeves"),
        (Body::Play(vec![Step::Open(vec![])]).encode(), "no opening is due"),
        (Body::AcceptDraw.encode(), "a draw was accepted"),
    ];
    for (body, rule) in cases {
        let (mut duel, _) = in_main_phase(Seat::Guest, 0);
        let event = duel.send_forged(body);
        duel.assert_caught_live(event, rule);
    }
}

#[test]
fn a_card_cannot_be_played_now_and_opened_later() {
    on_some_deal(|seat, seed| {
        let mut duel = Duel::<Astra>::new(seat, seed);
        let play = duel.on_own_move(|rogue| rogue.bluffs("play").first().copied())?;
        let event = duel.send_forged(Body::Play(vec![Step::Decide(play.code())]).encode());
        duel.assert_caught_live(event, "stops before");
        Some(())
    });
}

#[test]
fn a_wrong_state_digest_stops_the_match_and_accuses_nobody() {
    for seat in Seat::BOTH {
        let (mut duel, end) = in_main_phase(seat, 0);
        duel.send_forged(end.encode());
        let verdict = duel.verdict();
        assert_eq!((verdict.kind, verdict.culprits()), (VerdictKind::Incompatible, vec![]));
        assert!(duel.honest.is_settled());
    }
}

#[test]
fn a_wrong_state_digest_does_not_take_back_a_resignation() {
    let (mut duel, end) = in_main_phase(Seat::Guest, 0);
    duel.send_note(duel.rogue.note(vec![spec::RESIGNATION]));
    let message = spec::event_message(duel.rogue.chain.len(), &duel.rogue.forge(end.encode()));
    assert!(matches!(duel.deliver(&message), Err(PeerFault::Junk(_))));
    let verdict = duel.verdict();
    assert_eq!((verdict.kind, verdict.winner), (VerdictKind::Verified, Some(Seat::Host)));
}

#[test]
fn two_events_for_one_position_are_caught_live_and_after_a_restart() {
    for seat in Seat::BOTH {
        let (mut duel, end) = in_main_phase(seat, 0);
        let other = duel.rogue.clone().sign(Body::Concede);
        let position = duel.send(end);
        duel.deliver(&spec::event_message(position, &other)).unwrap();
        duel.assert_cheated(Some(position), "two different events");
        let secrets = Secrets::new(seed_for(seat.other(), 0), starter::<Astra>(1));
        let resumed =
            Session::<Astra>::resume(identity(seat.other()), secrets, duel.honest.log_bytes())
                .unwrap();
        assert!(resumed.is_settled() && resumed.turn().is_none());
    }
}

#[test]
fn two_events_for_one_position_are_caught_by_comparing_logs() {
    for seat in Seat::BOTH {
        let (mut duel, end) = in_main_phase(seat, 0);
        let other = duel.rogue.clone().sign(Body::Concede);
        let position = duel.send(end);
        let forked = rewritten(&duel, position, vec![Record::Event(other)]);
        assert_eq!(verdict::<Astra>(&forked).culprits(), []);
        for verdict in verdicts::<Astra>(&[duel.honest.log_bytes(), &forked]) {
            assert_eq!((verdict.kind, verdict.culprits()), (VerdictKind::Cheated, vec![seat]));
            assert_eq!(verdict.accusations[0].event, Some(position));
        }
    }
}

/// The cheat could have won by ending its turn, concedes instead, and later claims the win.
#[test]
fn an_ending_rewritten_by_the_loser_is_unsigned_alone_and_a_fork_beside_the_real_log() {
    on_some_deal(|seat, seed| {
        let mut duel = Duel::<Astra>::new(seat, seed);
        let mut bot = duel.bot.clone();
        let (winning, event) = duel.on_own_move(|rogue| {
            let body = rogue.deciding(*rogue.legal("end-turn").first()?).finish(&mut bot);
            let mut winning = rogue.clone();
            let event = winning.sign(body);
            (winning.games.first()?.winner() == Some(seat)).then_some((winning, event))
        })?;
        let position = duel.send(Body::Concede);
        duel.send_note(duel.rogue.result(seat.other()));
        let ending = vec![
            Record::Event(event),
            Record::Note(winning.audit()),
            Record::Note(winning.result(seat)),
        ];
        let false_log = rewritten(&duel, position, ending.clone());
        assert_eq!(verdict::<Astra>(&false_log).kind, VerdictKind::Unsigned);

        let real_notes = spec::read_log(duel.honest.log_bytes()).split_off(3 + position as usize);
        let with_real_notes = rewritten(&duel, position, [ending, real_notes].concat());
        assert_eq!(verdict::<Astra>(&with_real_notes).kind, VerdictKind::Damaged);

        let both = verdicts::<Astra>(&[duel.honest.log_bytes(), &false_log]);
        assert!(both.iter().all(|verdict| verdict.culprits() == [seat]));
        assert_eq!([both[0].winner, both[1].winner], [Some(seat.other()), None]);
        Some(())
    });
}

#[test]
fn events_from_another_match_or_another_prefix_are_dropped_unstored() {
    let (mut duel, end) = in_main_phase(Seat::Guest, 0);
    let position = duel.rogue.chain.len();
    let mut other_match = duel.rogue.clone();
    other_match.chain.0[0][0] ^= 1;
    let mut other_prefix = duel.rogue.clone();
    other_prefix.chain.0[position as usize][0] ^= 1;
    let mut foreign = vec![other_match.sign(end.clone()), other_prefix.sign(end.clone())];
    foreign.extend(spec::events(&spec::read_log(duel.honest.log_bytes())).cloned());
    let before = duel.honest.log_bytes().to_vec();
    for event in foreign {
        let fault = duel.deliver(&spec::event_message(position, &event));
        assert!(matches!(fault, Err(PeerFault::Junk(_))), "{fault:?}");
        for record in [Record::Event(event.clone()), Record::Evidence(position, event)] {
            let verdict = verdict::<Astra>(&rewritten(&duel, position, vec![record]));
            assert_eq!((verdict.kind, verdict.culprits()), (VerdictKind::Damaged, vec![]));
        }
    }
    assert_eq!(duel.honest.log_bytes(), before);
    duel.send(end);
    assert!(duel.honest.log().events() > position, "the match goes on");
}

#[test]
fn an_illegal_event_in_the_cheats_own_chain_is_held_against_them() {
    let (duel, _) = in_main_phase(Seat::Host, 0);
    let position = duel.rogue.chain.len();
    let event = duel.rogue.forge(Body::AcceptDraw.encode());
    let verdict = verdict::<Astra>(&rewritten(&duel, position, vec![Record::Event(event)]));
    assert_eq!(
        (verdict.culprits(), verdict.accusations[0].event),
        (vec![Seat::Host], Some(position))
    );
}
