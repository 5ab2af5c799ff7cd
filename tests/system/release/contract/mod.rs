//! A tour of everything that a program can use, compared with the same tour of each release.

mod bots;
mod flags;
mod lobby;
mod matches;
mod observed;
mod offline;
mod page;

use std::collections::BTreeSet;
use std::path::PathBuf;

use self::observed::Observed;
use super::{recorded_release, release_file, release_names};

/// Each tour deals other cards, so more of them record more of the fields that come by chance.
const RECORDED_TOURS: usize = 10;

fn tour() -> Observed {
    let seen = Observed::default();
    flags::tour(&seen);
    offline::tour(&seen);
    bots::tour(&seen);
    matches::tour(&seen);
    lobby::tour(&seen);
    seen
}

fn recording_of(release: &str) -> PathBuf {
    release_file(&format!("contracts/{release}.tsv"))
}

fn assert_keeps(seen: &Observed, release: &str, recording: &str) {
    let breaches = seen.breaches(recording).join("\n");
    assert!(breaches.is_empty(), "a program written for {release} would break:\n{breaches}");
}

#[test]
fn every_released_contract_is_kept() {
    let seen = tour();
    for release in release_names() {
        assert_keeps(&seen, &release, &std::fs::read_to_string(recording_of(&release)).unwrap());
    }
}

/// Adds to a recording. The release must pass it on every tour, or the test above would be flaky.
#[test]
#[ignore = "tests/release/record runs it"]
fn record() {
    let release = recorded_release();
    let earlier = std::fs::read_to_string(recording_of(&release)).unwrap_or_default();
    let tours: Vec<_> = (0..RECORDED_TOURS).map(|_| tour()).collect();
    let lines = tours.iter().flat_map(Observed::lines).chain(earlier.lines().map(str::to_owned));
    let recording: String =
        lines.map(|line| line + "\n").collect::<BTreeSet<_>>().into_iter().collect();
    tours.iter().for_each(|seen| assert_keeps(seen, &release, &recording));
    std::fs::write(recording_of(&release), recording).unwrap();
}
