//! Cheats with audits, results and resignations.

use facedown_engine::astra::Astra;
use facedown_engine::{Deck, Seat};
use facedown_protocol::{PeerFault, VerdictKind};

use crate::duel::{Duel, on_some_deal};
use crate::pair::{starter, verdict};
use crate::spec::{self, Body, Note, Record};

/// Runs `then` on a finished match that the cheat has won, or lost.
fn after_the_match(cheat_wins: bool, then: impl Fn(&mut Duel<Astra>, Seat)) {
    on_some_deal(|seat, seed| {
        let mut duel = Duel::<Astra>::new(seat, seed);
        duel.play_out();
        ((duel.winner()? == seat) == cheat_wins).then(|| then(&mut duel, seat))
    });
}

fn audit_of(duel: &Duel<Astra>, seed: &[u8; 32], deck: &Deck) -> Note {
    duel.rogue.note([vec![spec::AUDIT], spec::disclosure(seed, deck)].concat())
}

#[test]
fn a_winner_who_withholds_the_audit_has_no_win() {
    after_the_match(true, |duel, seat| {
        duel.send_note(duel.rogue.result(seat));
        let verdict = duel.verdict();
        assert_eq!((verdict.kind, verdict.winner), (VerdictKind::Unaudited, None));
    });
}

#[test]
fn a_false_audit_is_cheating() {
    after_the_match(true, |duel, _| {
        duel.send_note(audit_of(duel, &[0; 32], &duel.rogue.deck));
        assert_eq!(duel.assert_cheated(None, "committed to").winner, None);
    });
    after_the_match(false, |duel, seat| {
        let other_deck = Deck::new(duel.rogue.deck.main()[1..].to_vec(), vec![]);
        duel.send_note(audit_of(duel, &duel.rogue.seed, &other_deck));
        assert_eq!(duel.assert_cheated(None, "committed to").winner, Some(seat.other()));
    });
}

#[test]
fn a_loser_who_signs_needs_no_audit_and_one_who_leaves_is_unsigned() {
    after_the_match(false, |duel, seat| {
        assert_eq!(
            (duel.verdict().kind, duel.verdict().winner),
            (VerdictKind::Unsigned, Some(seat.other()))
        );
        duel.send_note(duel.rogue.result(seat));
        assert_eq!(duel.verdict().kind, VerdictKind::Unsigned, "claiming the win is no signature");
        duel.send_note(duel.rogue.result(seat.other()));
        assert_eq!(duel.verdict().kind, VerdictKind::Verified);
    });
}

#[test]
fn a_loser_cannot_spoil_the_win_with_a_late_event_or_a_junk_note() {
    after_the_match(false, |duel, seat| {
        let event = duel.send_forged(Body::Concede.encode());
        assert_eq!(
            duel.assert_cheated(Some(event), "after the match had ended").winner,
            Some(seat.other())
        );
    });
    after_the_match(false, |duel, seat| {
        duel.send_note(duel.rogue.note(vec![99]));
        assert_eq!(duel.assert_cheated(None, "cannot be decoded").winner, Some(seat.other()));
    });
}

#[test]
fn an_event_after_the_audit_is_cheating_and_the_win_stands() {
    for deck in [starter::<Astra>(0), Deck::new(starter::<Astra>(0).main().repeat(2), vec![])] {
        let mut duel = Duel::<Astra>::with(Seat::Guest, 0, deck, 1);
        duel.on_own_move(|rogue| rogue.legal("end-turn").first().copied()).unwrap();
        duel.send_note(duel.rogue.note(vec![spec::RESIGNATION]));
        duel.send_note(duel.rogue.audit());
        duel.send(Body::Concede);
        let verdict = duel.verdict();
        assert_eq!((verdict.culprits(), verdict.winner), (vec![Seat::Guest], Some(Seat::Host)));
    }
}

#[test]
fn a_forged_or_replayed_resignation_is_dropped_live_and_is_damage_in_a_log() {
    for seat in Seat::BOTH {
        let mut duel = Duel::<Astra>::new(seat, 0);
        duel.play_until(|rogue| (rogue.chain.len() >= 20).then_some(())).unwrap();
        let mut elsewhere = Duel::<Astra>::new(seat, 1);
        elsewhere.honest.resign().unwrap();
        let replayed =
            spec::read_log(elsewhere.honest.log_bytes()).into_iter().filter_map(|record| {
                match record {
                    Record::Note(note) => Some(note),
                    _ => None,
                }
            });
        let honest_seat = seat.other().index() as u8;
        let forged =
            duel.rogue.chain.sign_note(&duel.rogue.key, honest_seat, vec![spec::RESIGNATION]);
        let relabelled = Note { author: honest_seat, ..duel.rogue.note(vec![spec::RESIGNATION]) };
        let records = spec::read_log(duel.honest.log_bytes());
        for note in replayed.chain([forged, relabelled]) {
            assert!(matches!(duel.deliver(&spec::note_message(&note)), Err(PeerFault::Junk(_))));
            assert_eq!(duel.honest.outcome(), None);
            let spliced =
                [records.clone(), vec![Record::Note(note), Record::Note(duel.rogue.audit())]]
                    .concat();
            let verdict = verdict::<Astra>(&spec::write_log(&spliced));
            assert_eq!(
                (verdict.kind, verdict.winner, verdict.culprits()),
                (VerdictKind::Damaged, None, vec![])
            );
        }
    }
}

#[test]
fn a_flood_of_notes_cannot_keep_the_honest_node_from_ending_the_match() {
    let mut duel = Duel::<Astra>::new(Seat::Guest, 0);
    let mut dropped = 0;
    while dropped == 0 {
        duel.on_own_move(|rogue| rogue.wait().map(|_| ())).unwrap();
        for body in
            [vec![1], vec![spec::RESULT, 0], vec![spec::RESULT, 1, 0], vec![spec::RESULT, 1, 1]]
        {
            dropped +=
                usize::from(duel.deliver(&spec::note_message(&duel.rogue.note(body))).is_err());
        }
        let body = duel.rogue.honest_body(&mut duel.bot);
        duel.send(body);
    }
    duel.honest.resign().unwrap();
    assert_eq!(duel.honest.stuck(), None);
    assert_eq!(duel.verdict().kind, VerdictKind::Unaudited);
}
