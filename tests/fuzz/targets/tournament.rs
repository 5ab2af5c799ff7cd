//! Tournament files as they come, and any run of records that an organiser could sign.

#![no_main]

use std::sync::LazyLock;

use facedown_core::link::hall::{Plea, Reply};
use facedown_core::tournament::Checked;
use facedown_protocol::Identity;
use facedown_protocol::tournament::{Record, Tournament};

/// The golden tournament, whose organiser's secret is known, after each of its records.
static MOMENTS: LazyLock<Vec<Tournament>> = LazyLock::new(|| {
    let file = include_bytes!("../../golden/tournament/league-night.fdtour");
    let mut moments = vec![Tournament::begin(file).unwrap().unwrap()];
    while let Some(mut next) = moments.last().filter(|last| !last.has_ended()).cloned() {
        let rest = &file[next.bytes().len()..];
        let length = u32::from_le_bytes(*rest.first_chunk().unwrap()) as usize;
        next.extend(&rest[..length + 12]).unwrap();
        moments.push(next);
    }
    moments
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let _ = (Plea::decode(data), Reply::decode(data), Checked::of(data.to_vec()).results());
    let Some((moment, mut rest)) = data.split_first() else { return };
    let mut tournament = MOMENTS[usize::from(*moment) % MOMENTS.len()].clone();
    while let Some(length) = rest.split_off_first()
        && let Some(bytes) = rest.split_off(..usize::from(*length))
    {
        let record = Record::from_bytes(bytes).or(tournament.next_pairings().map(Record::Round));
        let _ = record.map(|record| tournament.sign(&Identity::from_secret([200; 32]), record));
    }
    let checked = Checked::of(tournament.bytes().to_vec());
    assert!(checked.report.verdict.exit_code() != 1, "what the fold took was then refused");
    let _ = checked.results().map(|results| results.csv("standings"));
});
