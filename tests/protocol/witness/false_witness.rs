//! A witness that signs whatever it likes, alone or with one player.

use facedown_engine::astra::Astra;
use facedown_engine::{Outcome, Seat};
use facedown_protocol::{Ending, VerdictKind};

use super::trio::{Letter, Trio, strongest};
use crate::options::signing_key;
use crate::pair::{seed_for, verdict};
use crate::spec::{self, Record, two};

/// The real witness is out of the match, and the test speaks for it.
fn betrayed(turn: Seat) -> Trio<Astra> {
    let mut trio = Trio::<Astra>::new(7).at_turn_of(turn);
    trio.overheard = Some(Vec::new());
    trio
}

fn has_shown_seed(trio: &Trio<Astra>, seat: Seat) -> bool {
    let seed = seed_for(seat, trio.seed);
    let letters = trio.overheard.iter().flatten().map(|letter| letter.bytes.clone());
    letters.chain([trio.file(seat)]).any(|bytes| bytes.windows(32).any(|each| each == seed))
}

fn say(trio: &mut Trio<Astra>, testimony: &spec::Signed) {
    Seat::BOTH
        .into_iter()
        .for_each(|to| trio.tell_as_witness(to, &two::testimony_message(testimony)));
}

#[test]
fn no_closing_alone_makes_a_player_audit_or_stop() {
    let start = betrayed(Seat::Guest);
    for (winner, ground) in Seat::BOTH.into_iter().flat_map(|seat| [0, 1, 2].map(|g| (seat, g))) {
        let mut trio = start.clone();
        let (closing, events) =
            (trio.false_closing(winner, winner, ground), trio.host().log().events());
        say(&mut trio, &closing);
        assert!(trio.play_until(|trio| trio.host().log().events() > events + 8));
        assert!(!has_shown_seed(&trio, Seat::Host) && !has_shown_seed(&trio, Seat::Guest));
        let verdict = trio.verdict_of_all();
        assert_eq!((verdict.kind, verdict.rests_on_witness), (VerdictKind::Unfinished, false));
    }
}

#[test]
fn a_closing_that_another_key_signed_is_dropped_live_and_is_damage_in_a_file() {
    let mut trio = betrayed(Seat::Guest);
    let forged =
        two::closing(&signing_key(Seat::Host), &trio.chain(Seat::Host), Some(0), two::FORFEIT);
    let bytes = two::testimony_message(&forged);
    assert!(
        trio.deliver(&Letter { from: Some(Seat::Host), to: Some(Seat::Guest), bytes }).is_err()
    );
    let file =
        two::write_log(&[trio.records(Seat::Host), vec![Record::Testimony(forged)]].concat());
    assert_eq!(verdict::<Astra>(&file).kind, VerdictKind::Damaged);
}

/// The witness tells the host, untruly, that the guest is late, and the host claims.
fn tricked_into_claiming() -> Trio<Astra> {
    let mut trio = betrayed(Seat::Guest);
    trio.link(Seat::Host, false);
    trio.tell_as_witness(Seat::Host, &two::late_status_message(&trio.chain(Seat::Host), 1));
    trio.host().claim_timeout().unwrap();
    trio
}

#[test]
fn closing_on_a_claim_that_it_has_answered_gets_no_audit_from_one_who_played_on() {
    let mut trio = tricked_into_claiming();
    let closing = trio.false_closing(Seat::Host, Seat::Host, two::FORFEIT);
    trio.make_play(Seat::Guest);
    trio.link(Seat::Host, true);
    trio.carry(super::trio::Way::ToWitnessFrom(Seat::Guest));
    trio.exchange();
    trio = trio.at_turn_of(Seat::Host);
    trio.make_play(Seat::Host);
    trio.exchange();
    say(&mut trio, &closing);
    assert!(!has_shown_seed(&trio, Seat::Host));
    trio.play_until(|_| false);
    let verdict = trio.verdict_of_all();
    assert_eq!((verdict.kind, verdict.ending), (VerdictKind::Verified, Some(Ending::Played)));
}

#[test]
fn two_closings_expose_it_accuse_nobody_and_count_for_nothing() {
    let mut trio = tricked_into_claiming();
    trio.cut_off(Seat::Guest);
    let [first, second] =
        [(Seat::Host, two::FORFEIT), (Seat::Guest, two::ENDED)].map(|(winner, ground)| {
            two::testimony_message(&trio.false_closing(Seat::Host, winner, ground))
        });
    trio.tell_as_witness(Seat::Host, &first);
    trio.tell_as_witness(Seat::Guest, &second);
    assert_eq!(trio.host().verdict().ending, Some(Ending::Forfeit));
    let assert_exposed = |trio: &Trio<Astra>| {
        let verdict = trio.verdict_of_all();
        assert_eq!((verdict.kind, verdict.winner), (VerdictKind::Unfinished, None));
        assert!(verdict.is_witness_false && verdict.reason.contains("two closings"));
    };
    assert_exposed(&trio);

    // The host's audit is out, so it signs no event although its win has gone.
    trio.link_directly(true);
    trio.exchange();
    assert!(!trio.play_until(|_| false));
    assert_eq!((trio.host().outcome(), trio.host().closing()), (None, None));
    assert_eq!(trio.guest().awaited(), Some(Seat::Host));
    assert_exposed(&trio);
}

/// The host's log up to `position`, with a claim, a closing and the host's audit there.
fn forfeit_at(trio: &Trio<Astra>, position: u32) -> Vec<Record> {
    let records = trio.records(Seat::Host);
    let chain = two::chain(&records, position);
    let note = |body| Record::Note(chain.sign_note(&signing_key(Seat::Host), 0, body));
    let closing = two::closing(&super::trio::witness_key(), &chain, Some(0), two::FORFEIT);
    let ending = [
        note(vec![spec::TIMEOUT_CLAIM]),
        Record::Testimony(closing),
        note(trio.audit_body(Seat::Host)),
    ];
    [&records[..3 + position as usize], &ending].concat()
}

#[test]
fn with_a_player_it_cannot_reach_back_past_that_players_last_event() {
    let mut trio = betrayed(Seat::Guest);
    let position = trio.host().log().events();
    let records = forfeit_at(&trio, position);
    let file = two::write_log(&records);
    trio.make_play(Seat::Guest);
    // That far it can reach, and the verdict says on whose word.
    let verdict = strongest::<Astra>(&[&trio.file(Seat::Guest), &file]);
    assert!(verdict.winner == Some(Seat::Host) && verdict.rests_on_witness);

    trio.exchange();
    trio = trio.at_turn_of(Seat::Host);
    trio.make_play(Seat::Host);
    trio.exchange();
    let verdict = strongest::<Astra>(&[&trio.file(Seat::Guest), &file]);
    assert_eq!((verdict.culprits(), verdict.winner), (vec![Seat::Host], None));
    let unaudited = two::write_log(&records[..records.len() - 1]);
    assert_eq!(strongest::<Astra>(&[&unaudited, &trio.file(Seat::Guest)]).ending, None);

    let Some(Record::Note(audit)) = records.last() else { unreachable!() };
    trio.cut_off(Seat::Host);
    trio.tell_as_witness(Seat::Guest, &two::note_message(audit));
    assert_eq!(trio.guest().outcome(), Some(Outcome::Won(Seat::Guest)));
    assert_eq!(strongest::<Astra>(&[&file, &trio.file(Seat::Guest)]).winner, Some(Seat::Guest));
}

#[test]
fn a_forfeit_falls_to_the_claimants_resignation_or_contrary_result_in_any_log() {
    let mut trio = betrayed(Seat::Guest);
    let file = two::write_log(&forfeit_at(&trio, trio.witness.log().events()));
    trio.make_play(Seat::Guest);
    let chain = trio.chain(Seat::Guest);
    for body in [vec![spec::RESIGNATION], vec![spec::RESULT, 1, 1], vec![spec::DISMISSAL]] {
        let note = Record::Note(chain.sign_note(&signing_key(Seat::Host), 0, body));
        let theirs = two::write_log(&[trio.records(Seat::Guest), vec![note]].concat());
        let verdicts = crate::pair::verdicts::<Astra>(&[&file, &theirs]);
        assert!(verdicts.iter().all(|verdict| verdict.winner.is_none()), "{verdicts:?}");
    }
}

#[test]
fn a_forfeit_needs_the_claim_and_a_claimant_who_was_waiting() {
    let trio = betrayed(Seat::Guest);
    let mut unclaimed = forfeit_at(&trio, trio.witness.log().events());
    unclaimed.remove(unclaimed.len() - 3);
    let trio = betrayed(Seat::Host);
    for records in [unclaimed, forfeit_at(&trio, trio.witness.log().events())] {
        assert_eq!(verdict::<Astra>(&two::write_log(&records)).kind, VerdictKind::Unfinished);
    }
}

#[test]
fn an_event_forged_in_the_claimants_name_undoes_no_forfeit() {
    let trio = betrayed(Seat::Guest);
    let (chain, file) =
        (trio.chain(Seat::Host), two::write_log(&forfeit_at(&trio, trio.witness.log().events())));
    let forged = chain.sign_event(&signing_key(Seat::Guest), 0, vec![3], [0; 16]);
    let theirs = two::write_log(&[trio.records(Seat::Guest), vec![Record::Event(forged)]].concat());
    assert_eq!(strongest::<Astra>(&[&theirs, &file]).winner, Some(Seat::Host));
}
