//! No edit of an honest log accuses a player or changes the winner.

use std::sync::LazyLock;

use facedown_engine::Seat;
use facedown_engine::astra::Astra;
use facedown_protocol::{Log, Signatures, Verdict, VerdictKind, verify};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::pair::{Pair, verdict, verdicts};
use crate::spec::{self, Record};

struct Honest {
    file: Vec<u8>,
    records: Vec<Record>,
    winner: Option<Seat>,
}

/// Both players' files of matches that end in each way. All share the same two keys.
static LOGS: LazyLock<Vec<Honest>> = LazyLock::new(|| {
    let endings: [fn(&mut Pair<Astra>); 5] = [
        |_| {},
        |pair| pair.host.resign().unwrap(),
        |pair| pair.guest.concede().unwrap(),
        |pair| {
            pair.play_until(|pair| pair.host.turn().is_some());
            pair.guest.claim_timeout().unwrap();
            pair.guest.resign().unwrap();
        },
        |pair| {
            pair.host.offer_draw().unwrap();
            pair.play_until(|pair| pair.guest.state().unwrap().draw_offer().is_some());
            pair.guest.accept_draw().unwrap();
        },
    ];
    let files = (0..).zip(endings).flat_map(|(seed, ending)| {
        let mut pair = Pair::<Astra>::new(seed, 1).after_events(30);
        ending(&mut pair);
        let pair = pair.finished();
        [pair.host.log_bytes().to_vec(), pair.guest.log_bytes().to_vec()]
    });
    let honest = |file: Vec<u8>| {
        let verdict = verdict::<Astra>(&file);
        assert_eq!(verdict.kind, VerdictKind::Verified);
        Honest { records: spec::read_log(&file), file, winner: verdict.winner }
    };
    files.map(honest).collect()
});

#[derive(Clone, Copy, Debug)]
enum Edit {
    Remove,
    Cut,
    Repeat,
    Move,
    ChangeByte,
    OtherAuthor,
    MakeEvidence,
    CutAndMakeEvidence,
    InsertForeign,
    SpliceTail,
}

const EDITS: [Edit; 10] = [
    Edit::Remove,
    Edit::Cut,
    Edit::Repeat,
    Edit::Move,
    Edit::ChangeByte,
    Edit::OtherAuthor,
    Edit::MakeEvidence,
    Edit::CutAndMakeEvidence,
    Edit::InsertForeign,
    Edit::SpliceTail,
];

/// Half the edits land among the last records, where the ending and the notes are.
fn place(len: usize, (index, near_end): (Index, bool)) -> usize {
    if near_end { len - 1 - index.index(len.min(8)) } else { index.index(len) }
}

type Place = (Index, bool);

fn apply(payloads: &mut Vec<Vec<u8>>, (edit, first, second, other): (Edit, Place, Place, Index)) {
    let (at, to) = (place(payloads.len(), first), place(payloads.len(), second));
    let foreign = &other.get(&LOGS).records;
    let from = place(foreign.len(), second);
    match edit {
        Edit::Remove if payloads.len() > 1 => drop(payloads.remove(at)),
        Edit::Remove | Edit::Cut => payloads.truncate(at + 1),
        Edit::Repeat => payloads.insert(to, payloads[at].clone()),
        Edit::Move => payloads.swap(at, to),
        Edit::ChangeByte => {
            let byte = second.0.index(payloads[at].len());
            payloads[at][byte] ^= 1 << other.index(8);
        }
        Edit::OtherAuthor => payloads[at][1] ^= 1,
        Edit::MakeEvidence | Edit::CutAndMakeEvidence => {
            let position = if other.index(4) == 0 { to } else { at }.saturating_sub(2);
            let evidence =
                [&[4], spec::int(position as u32).as_slice(), &payloads[at][1..]].concat();
            if matches!(edit, Edit::CutAndMakeEvidence) {
                payloads.truncate(at);
            }
            payloads.push(evidence);
        }
        Edit::InsertForeign => payloads.insert(at, foreign[from].payload()),
        Edit::SpliceTail => {
            payloads.truncate(at.max(2));
            payloads.extend(foreign[from..].iter().map(Record::payload));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn edits_with_valid_checksums_accuse_nobody_and_crown_nobody_else(
        log: Index,
        edits in prop::collection::vec((prop::sample::select(&EDITS[..]), any::<Place>(), any::<Place>(), any::<Index>()), 1..4),
    ) {
        let mut payloads = log.get(&LOGS).records.iter().map(Record::payload).collect();
        edits.into_iter().for_each(|edit| apply(&mut payloads, edit));
        let file = spec::write_payloads(payloads);
        let alone = verdict::<Astra>(&file);
        prop_assert_eq!(alone.culprits(), [], "{}", alone.reason);
        let original = LOGS.iter().find(|honest| Log::read(&honest.file).unwrap().match_id() == alone.match_id);
        prop_assert!(alone.winner.is_none() || alone.winner == original.unwrap().winner);
        if let Some(original) = original {
            let beside = verdicts::<Astra>(&[&original.file, &file]).remove(0);
            prop_assert_eq!((beside.kind, beside.winner), (VerdictKind::Verified, original.winner));
            let both = verdicts::<Astra>(&[&file, &original.file]);
            let strongest = &both[Verdict::strongest(&both).unwrap()];
            prop_assert_eq!((strongest.kind, strongest.winner), (VerdictKind::Verified, original.winner));
        }
    }
}

#[test]
fn changing_any_one_byte_gives_exit_2_and_cutting_anywhere_accuses_nobody() {
    let file = &LOGS[2].file;
    for at in 0..file.len() {
        let mut changed = file.clone();
        changed[at] ^= 1 << (at % 8);
        assert_eq!(verdict::<Astra>(&changed).kind.exit_code(), 2, "byte {at}");
    }
    for at in (0..file.len()).step_by(7) {
        let verdict = verdict::<Astra>(&file[..at]);
        assert_eq!(verdict.culprits(), [], "cut at {at}");
        assert!(verdict.winner.is_none() || verdict.winner == LOGS[2].winner);
    }
}

#[test]
fn only_two_events_need_their_signatures_checked_unless_all_are_asked_for() {
    let log = Log::read(&LOGS[0].file).unwrap();
    let checked = |which| verify::<Astra>(&[&log], which)[0].checked.signatures;
    assert_eq!([checked(Signatures::Newest), checked(Signatures::Every)], [8, 6 + log.events()]);
}

#[test]
fn more_copies_of_a_match_add_no_work_to_each() {
    let honest = &LOGS[2];
    let mut records = honest.records.clone();
    records.retain(|record| !matches!(record, Record::Note(_)));
    let bare = spec::write_log(&records);
    let beside = |copies| {
        let verdict =
            verdicts::<Astra>(&[vec![&bare[..]], vec![&honest.file[..]; copies]].concat())
                .remove(0);
        (verdict.kind, verdict.checked.signatures)
    };
    assert_eq!([beside(1), beside(30)], [(VerdictKind::Verified, 9); 2]);
}

#[test]
fn a_log_past_the_limits_is_refused() {
    let honest = &LOGS[2];
    let note = honest.records.last().unwrap().clone();
    let many_notes = spec::write_log(&[honest.records.clone(), vec![note; 600]].concat());
    let long_record = [honest.file.clone(), spec::frame(&vec![2; 3 << 20])].concat();
    let long_file = [honest.file.clone(), vec![0; facedown_protocol::MAX_LOG_BYTES]].concat();
    for file in [many_notes, long_record, long_file] {
        let verdict = verdict::<Astra>(&file);
        assert!(
            verdict.kind == VerdictKind::Damaged && verdict.reason.contains("limit"),
            "{}",
            verdict.reason
        );
    }
}
