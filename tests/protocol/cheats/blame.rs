//! A loser who wants to void the result, or to have the log blame the winner.

use facedown_engine::astra::Astra;
use facedown_engine::{Seat, Wait};
use facedown_protocol::{Secrets, Session, Verdict, VerdictKind};

use super::chain::{in_main_phase, rewritten};
use crate::duel::{Duel, on_some_deal};
use crate::pair::{identity, seed_for, starter, verdict, verdicts};
use crate::rogue::Rogue;
use crate::spec::{self, Body, Event, Record, TIMEOUT_CLAIM};

/// A duel in which the honest node has a play to make.
fn at_honest_turn(cheat: Seat) -> Duel<Astra> {
    let mut duel = Duel::<Astra>::new(cheat, 0);
    duel.play_until(|rogue| {
        let is_theirs =
            matches!(rogue.wait(), Some(Wait::Decision(prompt)) if prompt.seat != cheat);
        (is_theirs && rogue.chain.len() > 20).then_some(())
    })
    .unwrap();
    duel
}

/// A hello that lists an event or a note which will never come.
fn lying_hello(duel: &Duel<Astra>, extra_events: u32, notes: &[spec::Hash]) -> Vec<u8> {
    let Record::Acceptance(acceptance) = &spec::read_log(duel.honest.log_bytes())[1] else {
        unreachable!()
    };
    let (events, head) =
        (duel.rogue.chain.len() + extra_events, duel.rogue.chain.0.last().unwrap());
    let notes = spec::list(notes, |note| note.to_vec());
    [&[1, 1], &acceptance.encode()[..], &spec::int(events), head, &notes, &[0]].concat()
}

fn title(seat: Seat) -> &'static str {
    ["the host", "the guest"][seat.index()]
}

#[track_caller]
fn assert_says(verdict: &Verdict, words: &str) {
    assert!(verdict.reason.contains(words), "{words:?} is not in: {}", verdict.reason);
}

#[test]
fn nothing_that_the_opponent_sends_or_withholds_stops_a_node_from_signing() {
    let tricks: [fn(&mut Duel<Astra>); 5] = [
        |duel| duel.honest.link_down(),
        |duel| duel.honest.link_up(),
        |duel| duel.deliver(&lying_hello(duel, 1, &[])).unwrap(),
        |duel| duel.deliver(&lying_hello(duel, 0, &[[7; 32]])).unwrap(),
        |duel| {
            duel.rogue.chain.0.last_mut().unwrap()[0] ^= 1;
            duel.deliver(&lying_hello(duel, 0, &[])).unwrap_err();
        },
    ];
    for (cheat, trick) in Seat::BOTH.into_iter().flat_map(|seat| tricks.map(|trick| (seat, trick)))
    {
        let mut duel = at_honest_turn(cheat);
        let events = duel.honest.log().events();
        trick(&mut duel);
        duel.honest.concede().unwrap();
        assert_eq!(duel.honest.log().events(), events + 1);
        assert_eq!(duel.honest.awaited(), Some(cheat));
    }
}

#[test]
fn a_resumed_node_that_is_kept_from_signing_can_put_that_on_record() {
    for cheat in Seat::BOTH {
        let (mut duel, honest) = (at_honest_turn(cheat), cheat.other());
        duel.send_note(duel.rogue.note(vec![TIMEOUT_CLAIM]));
        let secrets = Secrets::new(seed_for(honest, 0), starter::<Astra>(1));
        duel.honest = Session::resume(identity(honest), secrets, duel.honest.log_bytes()).unwrap();
        let events = duel.honest.log().events();
        duel.honest.link_up();
        duel.deliver(&lying_hello(&duel, 1, &[])).unwrap();
        assert!(duel.honest.claim_timeout().is_err(), "it has not chosen its play yet");
        duel.honest.concede().unwrap();
        assert_eq!((duel.honest.log().events(), duel.honest.awaited()), (events, Some(cheat)));
        duel.honest.claim_timeout().unwrap();
        let words = format!("{} says that they cannot reach {}", title(honest), title(cheat));
        assert_says(&duel.verdict(), &words);
    }
}

#[test]
fn a_late_event_and_a_counterclaim_do_not_hide_the_first_claim() {
    let (mut duel, end) = in_main_phase(Seat::Guest, 0);
    duel.honest.claim_timeout().unwrap();
    let position = duel.rogue.chain.len();
    let mut late = vec![Record::Event(duel.rogue.sign(end))];
    while duel.rogue.owes() == Some(Seat::Guest) {
        late.push(Record::Event(duel.rogue.sign(duel.rogue.honest_body(&mut duel.bot))));
    }
    late.push(Record::Note(duel.rogue.note(vec![TIMEOUT_CLAIM])));
    let theirs =
        &verdicts::<Astra>(&[duel.honest.log_bytes(), &rewritten(&duel, position, late)])[1];
    assert_says(theirs, "the guest claims a timeout");
    assert_says(theirs, &format!("the host claimed a timeout before event {position}"));
}

#[test]
fn a_wrong_digest_names_its_seat_and_a_resignation_after_it_stands() {
    for cheat in Seat::BOTH {
        let (mut duel, end) = in_main_phase(cheat, 0);
        let position = duel.send_forged(end.encode());
        let named = format!("{} signed event {position}", title(cheat));
        assert_says(&duel.verdict(), &named);

        duel.send_note(duel.rogue.note(vec![spec::RESIGNATION]));
        // The cheat's own log has the event in its chain.
        let mut records = spec::read_log(duel.honest.log_bytes());
        records[2 + position as usize] = Record::Event(duel.rogue.forge(end.encode()));
        for verdict in [duel.verdict(), verdict::<Astra>(&spec::write_log(&records))] {
            assert_eq!(
                (verdict.kind, verdict.winner),
                (VerdictKind::Verified, Some(cheat.other()))
            );
            assert_says(&verdict, &named);
        }
    }
}

#[test]
fn a_loser_cannot_void_the_win_by_adding_to_their_own_chain() {
    let (mut duel, _) = in_main_phase(Seat::Guest, 0);
    duel.send(Body::Concede);
    let mut records = spec::read_log(duel.honest.log_bytes());
    records.push(Record::Event(duel.rogue.forge(Body::Concede.encode())));
    let verdict = verdict::<Astra>(&spec::write_log(&records));
    assert_eq!((verdict.culprits(), verdict.winner), (vec![Seat::Guest], Some(Seat::Host)));
}

#[test]
fn a_fork_is_found_wherever_its_two_events_are_kept() {
    for cheat in Seat::BOTH {
        let (duel, end) = in_main_phase(cheat, 0);
        let position = duel.rogue.chain.len();
        let wrong = |body: &Body| Record::Evidence(position, duel.rogue.forge(body.encode()));
        let right = Record::Event(duel.rogue.clone().sign(end.clone()));
        let sets = [
            vec![vec![wrong(&end)], vec![right]],
            vec![vec![wrong(&end)], vec![wrong(&Body::Concede)]],
            vec![vec![wrong(&end), wrong(&Body::Concede)]],
        ];
        for set in sets {
            let files: Vec<_> =
                set.into_iter().map(|tail| rewritten(&duel, position, tail)).collect();
            for verdict in verdicts::<Astra>(&files.iter().map(Vec::as_slice).collect::<Vec<_>>()) {
                assert_eq!((verdict.kind, verdict.culprits()), (VerdictKind::Cheated, vec![cheat]));
            }
        }
    }
}

/// The cheat signs `body` with a spoilt signature, and goes on from that.
fn spoilt(rogue: &mut Rogue<Astra>, body: Body) -> Event {
    let mut event = rogue.sign(body);
    event.signature[0] ^= 1;
    rogue.chain.0.pop();
    rogue.chain.push(&event);
    event
}

#[test]
fn a_spoilt_signature_hides_neither_a_rewritten_ending_nor_its_fork() {
    on_some_deal(|cheat, seed| {
        let mut duel = Duel::<Astra>::new(cheat, seed);
        let mut bot = duel.bot.clone();
        let mut false_ending = duel.on_own_move(|rogue| {
            let mut rogue = rogue.clone();
            rogue.legal("end-turn").first()?;
            let body = rogue.honest_body(&mut bot);
            let first = spoilt(&mut rogue, body);
            let end = rogue.deciding(*rogue.legal("end-turn").first()?).finish(&mut bot);
            let last = rogue.sign(end);
            let ending =
                vec![Record::Event(first), Record::Event(last), Record::Note(rogue.audit())];
            (rogue.games.first()?.winner() == Some(cheat)).then_some(ending)
        })?;
        let position = duel.send(Body::Concede);
        for _ in 0..2 {
            let false_log = rewritten(&duel, position, false_ending.clone());
            let alone = verdict::<Astra>(&false_log);
            assert_eq!((alone.kind, alone.winner), (VerdictKind::Damaged, None));
            let together = &verdicts::<Astra>(&[duel.honest.log_bytes(), &false_log])[0];
            // With nothing signed after it, the spoilt event could be anyone's work.
            let culprits = if false_ending.len() > 1 { vec![cheat] } else { vec![] };
            assert_eq!((together.culprits(), together.winner), (culprits, Some(cheat.other())));
            false_ending.truncate(1);
        }
        Some(())
    });
}

#[test]
fn a_note_also_covers_a_spoilt_event() {
    let (mut duel, end) = in_main_phase(Seat::Guest, 0);
    let mut other = duel.rogue.clone();
    let ending = vec![Record::Event(spoilt(&mut other, end)), Record::Note(other.audit())];
    let position = duel.send(Body::Concede);
    let both = verdicts::<Astra>(&[duel.honest.log_bytes(), &rewritten(&duel, position, ending)]);
    assert_eq!((both[0].culprits(), both[0].winner), (vec![Seat::Guest], Some(Seat::Host)));
}

/// The verdict that stands for the match, whichever way round its two logs are given.
fn of_the_match(ours: &[u8], theirs: &[u8]) -> Verdict {
    let [first, second] = [[ours, theirs], [theirs, ours]].map(|files| {
        let mut both = verdicts::<Astra>(&files);
        both.remove(Verdict::strongest(&both).unwrap())
    });
    assert_eq!((first.kind, &first.reason), (second.kind, &second.reason));
    first
}

#[test]
fn nothing_signed_after_a_timeout_claim_hides_it() {
    let (mut duel, _) = in_main_phase(Seat::Guest, 0);
    let mut bot = duel.bot.clone();
    let (goes_on, event) = duel
        .on_own_move(|rogue| {
            let mut later = rogue.clone();
            let event = later.sign(rogue.honest_body(&mut bot));
            (later.owes() == Some(Seat::Guest)).then_some((later, event))
        })
        .unwrap();
    duel.honest.claim_timeout().unwrap();
    let position = duel.rogue.chain.len();
    let tails = [
        vec![Record::Event(event), Record::Note(goes_on.note(vec![TIMEOUT_CLAIM]))],
        vec![Record::Note(duel.rogue.note(vec![spec::RESIGNATION]))],
    ];
    for tail in tails {
        let verdict = of_the_match(duel.honest.log_bytes(), &rewritten(&duel, position, tail));
        assert_says(&verdict, &format!("the host claimed a timeout before event {position}"));
    }
}

#[test]
fn a_wrong_digest_is_not_lost_behind_a_log_that_leaves_it_out() {
    let (mut duel, end) = in_main_phase(Seat::Guest, 0);
    let position = duel.send_forged(end.encode());
    let tail = vec![Record::Note(duel.rogue.note(vec![spec::RESIGNATION]))];
    let verdict = of_the_match(duel.honest.log_bytes(), &rewritten(&duel, position, tail));
    assert_eq!(verdict.wrong_digest, Some(Seat::Guest));
}

#[test]
fn forged_events_give_a_cheat_no_score() {
    let mut duel = Duel::<Astra>::with(Seat::Guest, 0, starter::<Astra>(0), 3);
    duel.play_until(|rogue| {
        (rogue.chain.len() > 20
            && rogue.wait() != Some(Wait::Coin)
            && rogue.owes() == Some(Seat::Host))
        .then_some(())
    })
    .unwrap();
    let (position, mut as_host) = (duel.rogue.chain.len(), duel.rogue.clone());
    duel.send_forged(Body::Concede.encode());
    as_host.seat = Seat::Host;
    let forged = rewritten(&duel, position, vec![Record::Event(as_host.sign(Body::Concede))]);
    assert_eq!(verdict::<Astra>(&forged).games, []);
    let verdict = of_the_match(duel.honest.log_bytes(), &forged);
    assert_eq!(
        (verdict.culprits(), verdict.events, verdict.games),
        (vec![Seat::Guest], position, vec![])
    );
}

#[test]
fn a_match_that_the_host_may_never_have_seen_says_so() {
    let duel = Duel::<Astra>::new(Seat::Guest, 0);
    let mut unseen = duel.rogue.clone();
    unseen.chain.0.truncate(1);
    let log = rewritten(&duel, 0, vec![Record::Note(unseen.note(vec![TIMEOUT_CLAIM]))]);
    assert_says(&verdict::<Astra>(&log), "the host has signed nothing since the offer");
    assert!(!duel.verdict().reason.contains("since the offer"));
}
