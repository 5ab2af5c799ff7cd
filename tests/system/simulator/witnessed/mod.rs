//! Two players and their witness, with faults on all three and a cheat in most seeds.

mod calls;
mod cheat;
mod checks;
mod keeper;
mod messages;
mod people;
mod players;
#[allow(dead_code, unused_imports, reason = "the protocol's tests use the rest")]
#[path = "../../../protocol/spec/mod.rs"]
mod spec;
mod storage;
mod timesheet;
mod world;

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use facedown_engine::astra::Astra;
use facedown_engine::bot::Strategy;
use facedown_engine::legions::Legions;

use self::cheat::{Scheme, Stage};
use self::keeper::Flaw;
use self::world::World;
use super::{Tally, expect_each, run_seeds, seeds};

/// Enough for each fault. It takes 126 to try each scheme at each stage.
const SLICE: Range<u64> = 0..42;
/// Enough seeds for the rare things too.
const LONG_RUN: usize = 5000;

fn simulate<G: Strategy>(seed: u64, flaw: Option<Flaw>) -> std::thread::Result<Tally> {
    let mut world = World::<G>::new(seed, flaw);
    catch_unwind(AssertUnwindSafe(|| world.run())).map(|()| world.tally)
}

fn every_seed_ends_fairly<G: Strategy>() {
    let Some(total) = run_seeds::<G>(SLICE, |seed| simulate::<G>(seed, None)) else { return };
    let happenings = [
        "message dropped",
        "message repeated",
        "witness message dropped",
        "witness message repeated",
        "witness message delayed",
        "link between the players cut",
        "Host's link to the witness cut",
        "Guest's link to the witness cut",
        "players parted for good",
        "torn record",
        "player's full disk",
        "player's death in a write",
        "witness's full disk",
        "witness's death in a write",
        "witness killed before storing",
        "witness killed while sending",
        "witness killed with a closing unsent",
        "play taken back",
        "person claims",
        "match with private audits",
    ];
    expect_each(&total, happenings);
    let phases = ["set-up", "coin", "play", "audit"];
    expect_each(&total, phases.map(|phase| format!("player killed in {phase}")));
    expect_each(&total, Stage::ALL.map(|stage| format!("cheat at {stage:?}")));
    let endings = ["Played", "Resignation", "Forfeit", "Offence"];
    expect_each(&total, endings.map(|ending| format!("cheat lost: {ending}")));
    if seeds(SLICE).count() >= LONG_RUN {
        expect_each(&total, Scheme::ALL.map(|scheme| format!("cheat {scheme:?}")));
        let rare = [
            "take-back granted",
            "take-back refused",
            "claim raced",
            "fork by a restored log",
            "fork by another digest",
            "forfeit by an honest player who was away or slow",
            "witness dismissed",
        ];
        expect_each(&total, rare);
    }
}

#[test]
fn a_witnessed_astra_match_survives_every_fault_and_cheat() {
    every_seed_ends_fairly::<Astra>();
}

#[test]
fn a_witnessed_legions_match_survives_every_fault_and_cheat() {
    every_seed_ends_fairly::<Legions>();
}

#[test]
fn a_witness_whose_disk_only_pretends_to_sync_is_found_out() {
    let panic = simulate::<Legions>(0, Some(Flaw::LyingDisk)).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"the witness lost something after it had been sent"));
}

#[test]
fn a_witness_that_calls_a_connected_player_late_is_found_out() {
    let panic =
        SLICE.into_iter().find_map(|seed| simulate::<Legions>(seed, Some(Flaw::FastClock)).err());
    let text = panic.unwrap().downcast::<String>().unwrap();
    assert!(text.starts_with("an honest, connected player forfeited"), "{text}");
}
