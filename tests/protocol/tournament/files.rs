//! A tournament's one file: what it proves, and what it gives away.

use facedown_core::tournament::{Checked, TournamentReport, check_all};
use facedown_engine::astra::Astra;
use facedown_engine::{Seat, SeededChance};
use facedown_protocol::tournament::{
    Audit, Departure, Entry, Finding, Record, Structure, Tournament, append_log, log_hash,
};
use facedown_protocol::{Hash, Log, Signatures, VerdictKind, verify};
use facedown_tests::golden;

use super::event::*;

const TWO_ROUNDS: Structure = Structure::Swiss { rounds: Some(2), top: None };
const GOLDEN: &str = "tournament/league-night.fdtour";

fn report(file: &[u8]) -> TournamentReport {
    Checked::of(file.to_vec()).report
}

#[track_caller]
fn assert_caught(file: &[u8], verdict: VerdictKind, words: &str) {
    let report = report(file);
    assert!(report.verdict == verdict && report.reason.contains(words), "{report:?}");
    assert!(report.players.is_empty());
}

fn played() -> Event {
    let mut event = Event::of(4, rules(TWO_ROUNDS));
    (0..2).for_each(|_| event.play_round(Some(Seat::Guest)));
    event
}

/// The records so far, and then one that the organiser signs whether or not it can stand.
fn with_forged(event: &Event, record: &Record) -> Vec<u8> {
    [event.tournament.bytes(), &event.tournament.signed(&organiser(), record)].concat()
}

/// One match, with whatever logs and finding the organiser chooses.
fn final_with(mut event: Event, finding: Finding, logs: Vec<Vec<u8>>) -> Vec<u8> {
    let log_hashes = logs.iter().map(|log| log_hash(log)).collect();
    event.record(0, Finding { log_hashes, ..finding }, logs);
    event.file()
}

fn at_the_final(has_closed_lists: bool) -> Event {
    let mut rules = rules(Structure::Elimination);
    rules.has_closed_lists = has_closed_lists;
    let mut event = Event::of(2, rules);
    event.pair();
    event
}

#[test]
fn an_honest_file_verifies_and_rests_on_nobodys_word() {
    let report = report(&played().file());
    assert_eq!((report.verdict, report.matches), (VerdictKind::Verified, 4), "{}", report.reason);
    assert_eq!(report.players.iter().map(|row| row.points).collect::<Vec<_>>(), [6, 3, 3, 0]);
    assert_eq!(report.on_word, Vec::<String>::new());
}

#[test]
fn any_edited_byte_and_any_cut_is_caught() {
    let mut event = Event::of(2, rules(Structure::Elimination));
    event.play_round(Some(Seat::Guest));
    let mut file = event.file();
    assert_eq!(report(&file).verdict, VerdictKind::Verified);
    for place in 0..file.len() {
        file[place] ^= 1 << (place % 8);
        let verdict = report(&file).verdict;
        assert!(
            [VerdictKind::Damaged, VerdictKind::Incompatible].contains(&verdict),
            "{place}: {verdict}"
        );
        file[place] ^= 1 << (place % 8);
        assert!(report(&file[..place]).verdict.exit_code() >= 2, "cut at {place}");
    }
    file.push(0);
    assert_caught(&file, VerdictKind::Damaged, "something follows");
}

#[test]
fn an_edit_with_its_checksum_mended_fails_the_signature() {
    let event = Event::of(4, rules(TWO_ROUNDS));
    let pairings = Record::Round(event.tournament.next_pairings().unwrap());
    let signed_by_another = event.tournament.signed(&identity(0), &pairings);
    let file = [event.tournament.bytes(), &signed_by_another].concat();
    assert_caught(&file, VerdictKind::Damaged, "is not the organiser's");
}

#[test]
fn a_rigged_pairing_proves_the_organiser_false() {
    let mut event = Event::of(5, rules(TWO_ROUNDS));
    for _ in 0..2 {
        let due = event.tournament.next_pairings().unwrap();
        let [mut swapped, mut turned, mut favoured] = [due.clone(), due.clone(), due];
        (swapped.tables[0][1], swapped.tables[1][1]) = (swapped.tables[1][1], swapped.tables[0][1]);
        turned.tables[0].reverse();
        std::mem::swap(&mut favoured.byes[0], &mut favoured.tables[0][0]);
        for rigged in [swapped, turned, favoured] {
            let file = with_forged(&event, &Record::Round(rigged));
            assert_caught(&file, VerdictKind::Cheated, "not those that the rules give");
            let mut follower = event.tournament.clone();
            assert!(follower.extend(&file[follower.bytes().len()..]).is_err());
            assert_eq!(
                (follower.bytes(), follower.rounds().len()),
                (&file[..], event.tournament.rounds().len())
            );
        }
        event.play_round(Some(Seat::Host));
    }
}

#[test]
fn so_does_any_other_record_out_of_place() {
    let mut event = Event::of(4, rules(TWO_ROUNDS));
    event.pair();
    let late =
        Entry::sign(&identity(9), &event.tournament.id(), "", &list(9), &Hash::from_bytes([0; 32]));
    let unexplained = Departure { was_asked_for: false, reason: " ".into() };
    for (record, words) in [
        (Record::Entry(late), "entries have closed"),
        (Record::Round(Default::default()), "no round is due"),
        (Record::End, "still to be played"),
        (Record::Drop { player: 0, drop: unexplained }, "a reason is"),
        (Record::List { player: 0, list: list(0) }, "before the end"),
        (Record::Rules(Box::new(rules(TWO_ROUNDS))), "cannot be changed"),
    ] {
        assert_caught(&with_forged(&event, &record), VerdictKind::Cheated, words);
    }
}

#[test]
fn a_swapped_or_missing_log_is_caught() {
    let event = played();
    let logs: Vec<_> = event.logs.values().flatten().cloned().collect();
    let records = Tournament::resume(&event.file()).unwrap().unwrap();
    let with = |order: &[usize]| {
        let mut file = records.bytes().to_vec();
        order.iter().for_each(|place| append_log(&mut file, &logs[*place]));
        file
    };
    assert_eq!(report(&with(&[0, 1, 2, 3])).verdict, VerdictKind::Verified);
    assert_caught(&with(&[1, 0, 2, 3]), VerdictKind::Damaged, "round 1, table 1 is not the one");
    assert_caught(&with(&[0, 1, 3]), VerdictKind::Damaged, "round 2, table 1 is not the one");
    assert_caught(&with(&[0, 1, 2]), VerdictKind::Damaged, "round 2, table 2 is missing");
    assert_eq!(report(&with(&[])).verdict, VerdictKind::Unaudited);
}

#[test]
fn a_friendly_between_the_same_players_is_no_round() {
    let event = at_the_final(false);
    let (players, decks) = (event.players_at(0), event.players_at(0).map(starter));
    let real = event.play(0, decks.clone(), Some(Seat::Guest));
    let finding = event.judge(0, &real).unwrap();
    let mut terms = event.tournament.terms_at(0, 0);
    terms.options.pairing = None;
    let friendly = play(players, terms, decks.clone(), Some(Seat::Guest));
    assert_caught(
        &final_with(event.clone(), finding.clone(), friendly),
        VerdictKind::Cheated,
        "another match",
    );
    let strangers =
        play([8, players[1]], event.tournament.terms_at(0, 0), decks, Some(Seat::Guest));
    assert_caught(&final_with(event, finding, strangers), VerdictKind::Cheated, "other players");
}

#[test]
fn a_result_that_its_log_does_not_show_is_caught_or_listed() {
    let event = at_the_final(true);
    let logs = event.play(0, event.players_at(0).map(starter), Some(Seat::Guest));
    let honest = event.judge(0, &logs).unwrap();
    let with = |finding| final_with(event.clone(), finding, logs.clone());
    let framed = |audit| Finding { audits: [audit, Audit::Sound], ..honest.clone() };
    for forged in [
        Finding { played: GUEST_WINS, ..honest.clone() },
        Finding { wins: [1, 1], ..honest.clone() },
        framed(Audit::OtherDeck),
        framed(Audit::BannedCard),
        framed(Audit::Cheated),
    ] {
        assert_caught(&with(forged), VerdictKind::Cheated, "not what its log shows");
    }
    let late = report(&with(framed(Audit::Missing)));
    assert!(
        late.verdict == VerdictKind::Verified && late.on_word[0].contains("no audit in time"),
        "{late:?}"
    );
}

#[test]
fn a_win_that_neither_the_loser_nor_a_closing_bears_out_is_no_result() {
    let event = at_the_final(false);
    let log = event.play(0, event.players_at(0).map(starter), None).remove(0);
    let winner = Log::read(&log).map(|log| verify::<Astra>(&[&log], Signatures::Newest)[0].winner);
    let (loser, mut kept) = (winner.unwrap().unwrap().other().index() as u8, log[..14].to_vec());
    let mut rest = &log[14..];
    while let Some(length) = rest.first_chunk().map(|length| u32::from_le_bytes(*length)) {
        let record = rest.split_off(..length as usize + 12).unwrap();
        let (is_losers_note, is_closing) = (record[8..10] == [3, loser], record[8..10] == [5, 1]);
        kept.extend(record.iter().filter(|_| !is_losers_note && !is_closing));
    }
    assert_eq!(facedown::verify_log(&kept).verdict, VerdictKind::Unsigned);
    assert_eq!(event.judge(0, &[kept]).unwrap_err(), "its match has not ended");
}

#[test]
fn a_winner_with_another_deck_or_a_banned_card_leaves_the_win_to_a_sound_loser() {
    let event = at_the_final(true);
    let [host, guest] = event.players_at(0);
    let scored = |event: &Event, decks: [_; 2]| {
        let logs = event.play(0, decks.map(starter), Some(Seat::Guest));
        let finding = event.judge(0, &logs).unwrap();
        let checked = report(&final_with(event.clone(), finding.clone(), logs));
        assert!(
            checked.verdict == VerdictKind::Verified && checked.on_word.is_empty(),
            "{checked:?}"
        );
        (finding.audits, finding.scores())
    };
    assert_eq!(scored(&event, [host + 1, guest]), ([Audit::OtherDeck, Audit::Sound], GUEST_WINS));
    assert_eq!(scored(&event, [host + 1, guest + 1]), ([Audit::OtherDeck; 2], BOTH_LOSE));
    assert_eq!(scored(&event, [host, guest + 1]), ([Audit::Sound, Audit::OtherDeck], HOST_WINS));

    let mut rules = event.tournament.rules().clone();
    let only_in_first = list(0).faces().find(|face| !list(1).faces().any(|other| other == *face));
    rules.banned = vec![only_in_first.unwrap().index()];
    let mut event = Event::of(2, rules);
    event.pair();
    let (audits, scores) = scored(&event, event.players_at(0));
    let seat = usize::from(event.players_at(0)[1] == 0);
    assert_eq!((audits[seat], audits[1 - seat]), (Audit::BannedCard, Audit::Sound));
    assert_eq!(scores, [GUEST_WINS, HOST_WINS][seat]);
}

#[test]
fn two_versions_prove_the_organiser_false_but_an_earlier_copy_does_not() {
    let mut event = Event::of(4, rules(TWO_ROUNDS));
    event.play_round(Some(Seat::Guest));
    let (earlier, mut other) = (event.tournament.bytes().to_vec(), event.clone());
    other.drop(0);
    event.play_round(Some(Seat::Guest));
    let verdicts = |files| check_all(files).iter().map(|it| it.report.verdict).collect::<Vec<_>>();
    let file = event.file();
    assert_eq!(
        verdicts(vec![file.clone(), earlier]),
        [VerdictKind::Verified, VerdictKind::Unfinished]
    );
    assert_eq!(verdicts(vec![file, other.tournament.bytes().to_vec()]), [VerdictKind::Cheated; 2]);
}

#[test]
fn an_organiser_goes_on_from_any_torn_record() {
    let (records, mut chance) = (played().tournament, SeededChance::new(1));
    let first = Tournament::begin(records.bytes()).unwrap().unwrap().bytes().len();
    for _ in 0..60 {
        let cut = first
            + facedown_engine::Chance::below(&mut chance, (records.bytes().len() - first) as u32)
                as usize;
        let torn = [&records.bytes()[..cut], &vec![0; cut % 2 * 600]].concat();
        let mut resumed = Tournament::resume(&torn).unwrap().unwrap();
        resumed.extend(&records.bytes()[resumed.bytes().len()..]).unwrap();
        assert_eq!(resumed.head(), records.head());
    }
}

#[test]
fn the_golden_file_verifies_with_its_standings() {
    let checked = Checked::of(std::fs::read(golden(GOLDEN)).unwrap());
    assert_eq!((checked.report.verdict, checked.report.matches), (VerdictKind::Verified, 3));
    let expected = std::fs::read_to_string(golden("tournament/league-night.csv")).unwrap();
    assert_eq!(checked.results().unwrap().csv("standings").unwrap(), expected);
    assert_eq!(checked.report.on_word.len(), 3);
}

#[test]
#[ignore = "it writes a golden file that is missing"]
fn add_the_golden_tournament() {
    if golden(GOLDEN).exists() {
        return;
    }
    let mut rules = rules(Structure::Swiss { rounds: Some(2), top: Some(2) });
    rules.has_closed_lists = true;
    let mut event = Event::of(5, rules);
    event.play_round(Some(Seat::Guest));
    event.pair();
    event.rule(&[DRAW, GUEST_WINS]);
    event.drop(event.players_at(1)[0]);
    event.play_round(None);
    let file = event.file();
    std::fs::create_dir_all(golden("tournament")).unwrap();
    std::fs::write(golden(GOLDEN), &file).unwrap();
    let standings = Checked::of(file).results().unwrap().csv("standings").unwrap();
    std::fs::write(golden("tournament/league-night.csv"), standings).unwrap();
}
