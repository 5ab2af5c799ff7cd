//! The real drivers of matches and links, over a network and disks that fail as real ones do.
//!
//! `FAULT_SEEDS=N` or `FAULT_SEEDS=FROM..TO` chooses the seeds for each game.

mod disk;
mod machine;
mod network;
mod witnessed;
mod world;

use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use facedown_engine::astra::Astra;
use facedown_engine::bot::Strategy;
use facedown_engine::legions::Legions;

use world::World;

const SLICE: Range<u64> = 0..40;

/// How often each thing happened.
type Tally = BTreeMap<String, u64>;

fn seeds(slice: Range<u64>) -> Range<u64> {
    let Ok(text) = std::env::var("FAULT_SEEDS") else { return slice };
    let (from, to) = text.split_once("..").unwrap_or(("0", &text));
    let number = |text: &str| text.parse().expect("FAULT_SEEDS is N or FROM..TO");
    number(from)..number(to)
}

fn simulate<G: Strategy>(seed: u64, lying_disks: bool) -> std::thread::Result<Tally> {
    let mut world = World::<G>::new(seed, lying_disks);
    catch_unwind(AssertUnwindSafe(|| world.run())).map(|()| world.tally)
}

/// Runs the chosen seeds, and gives their tally if they are as many as the default `slice`.
fn run_seeds<G: Strategy>(
    slice: Range<u64>,
    simulate: impl Fn(u64) -> std::thread::Result<Tally>,
) -> Option<Tally> {
    let (chosen, mut total, mut failed) = (seeds(slice.clone()), Tally::new(), Vec::new());
    for seed in chosen.clone() {
        let tally = simulate(seed).unwrap_or_else(|_| {
            println!("{} failed; repeat it with FAULT_SEEDS={seed}..{}", G::ID, seed + 1);
            failed.push(seed);
            Tally::new()
        });
        tally.into_iter().for_each(|(what, count)| *total.entry(what).or_default() += count);
    }
    println!("{}, seeds {chosen:?}: {total:#?}", G::ID);
    assert!(failed.is_empty(), "{} failed at the seeds {failed:?}", G::ID);
    (chosen.count() >= slice.count()).then_some(total)
}

fn expect_each(total: &Tally, happenings: impl IntoIterator<Item = impl AsRef<str>>) {
    for what in happenings {
        assert!(total.contains_key(what.as_ref()), "no seed had this: {}", what.as_ref());
    }
}

fn every_seed_verifies<G: Strategy>() {
    if let Some(total) = run_seeds::<G>(SLICE, |seed| simulate::<G>(seed, false)) {
        let faults = [
            "message dropped",
            "message repeated",
            "link cut",
            "torn record",
            "full disk",
            "timeout",
            "suspension",
            "lying hello",
            "zero tail",
            "outage",
            "new address",
            "relayed link",
            "moved to a direct path",
            "knock",
            "stranger refused: WrongSecret",
            "stranger refused: SeatTaken",
            "bytes watched",
        ];
        let kills = ["set-up", "coin", "play", "audit"].map(|phase| format!("killed in {phase}"));
        expect_each(&total, faults);
        expect_each(&total, kills);
    }
}

#[test]
fn astra_survives_every_fault() {
    every_seed_verifies::<Astra>();
}

#[test]
fn legions_survives_every_fault() {
    every_seed_verifies::<Legions>();
}

#[test]
fn a_disk_that_only_pretends_to_sync_is_found_out() {
    let panic = simulate::<Legions>(1, true).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"a record was lost after it had been sent"));
}
