use std::collections::BTreeMap;

use facedown_engine::legions::Legions;

use super::*;
use crate::with_game;

/// About what fits the coach's strip on a phone.
const MAX_CHARACTERS: usize = 170;
const MAX_SEED: u64 = 200_000;

#[test]
fn each_guided_game_fits_the_rules_and_ends_in_the_learners_win() {
    for &game in GameId::ALL {
        if let Err(error) = with_game!(game, G => Lesson::<G>::prepare().map(drop)) {
            panic!("{game}: {error}\nIf only the deal has changed, run `find_seeds`.");
        }
    }
}

#[test]
fn the_coach_is_brief() {
    for game in GameId::ALL {
        for step in Script::read(game.lesson()).unwrap().steps {
            for says in step.notes.iter().map(|note| &note.says).chain(&step.says) {
                assert!(says.chars().count() <= MAX_CHARACTERS, "{says}");
            }
        }
    }
}

#[test]
fn a_script_that_stops_fitting_is_refused_with_the_step() {
    let failure = |change: fn(&mut Script)| {
        let mut script = Script::read(GameId::Legions.lesson()).unwrap();
        change(&mut script);
        Plan::<Legions>::rehearse(&script).err().expect("it must not fit").to_string()
    };
    assert!(failure(|script| script.steps[2].verb = "fly".into()).starts_with("step 3 (fly)"));
    assert!(failure(|script| script.seed += 1).starts_with("step "));
    assert!(failure(|script| drop(script.steps.pop())).contains("is offered only"));
}

/// New cards, rules or decks change the deal. This prints a seed that fits each script again, or
/// else how the seeds failed. It reads the files afresh, so a script can be tried without a build.
#[test]
#[ignore = "a tool for whoever changes a script"]
fn find_seeds() {
    let limit = std::env::var("SEEDS").map_or(MAX_SEED, |limit| limit.parse().unwrap());
    for &game in GameId::ALL {
        let path = format!("{}/lessons/{game}.ron", env!("CARGO_MANIFEST_DIR"));
        let mut script = Script::read(&std::fs::read_to_string(path).unwrap()).unwrap();
        let mut failures = BTreeMap::<String, (u32, String)>::new();
        let found = [script.seed].into_iter().chain(0..limit).find(|seed| {
            script.seed = *seed;
            let rehearsed = with_game!(game, G => Plan::<G>::rehearse(&script).map(drop));
            let Err(error) = rehearsed.map_err(|error| error.to_string()) else { return true };
            let (step, why) = error.split_once(':').unwrap_or((&error, ""));
            failures.entry(step.into()).or_insert((0, why.into())).0 += 1;
            false
        });
        match found {
            Some(seed) => println!("{game}: seed {seed}"),
            None => failures.iter().for_each(|failure| println!("{game}: {failure:?}")),
        }
    }
}
