//! Runs every file under `scenarios/`. `SCENARIOS=word` runs only the paths that hold that word.

use std::fs;
use std::path::{Path, PathBuf};

use facedown_engine::astra::Astra;
use facedown_engine::legions::Legions;
use facedown_engine::scenario::{Report, ScenarioFile, Shown};
use facedown_engine::{CardSet, Game};

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let files = paths
        .into_iter()
        .flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "scenario")).collect()
}

/// Each scenario under `scenarios/FOLDER` that `is_wanted`, with its file.
fn run(folder: &str, is_wanted: impl Fn(&Path, &ScenarioFile) -> bool) -> Vec<(PathBuf, Report)> {
    let mut reports = Vec::new();
    for path in files_under(&Path::new("scenarios").join(folder)) {
        let fail = |error: &dyn std::error::Error| -> ! { panic!("{}: {error}", path.display()) };
        let file = ScenarioFile::read(&fs::read_to_string(&path).unwrap())
            .unwrap_or_else(|fault| fail(&fault));
        if is_wanted(&path, &file) {
            let cards =
                file.cards().map(|name| fs::read_to_string(path.with_file_name(name)).unwrap());
            let ran = file.run(cards.as_deref()).unwrap_or_else(|error| fail(&error));
            reports.extend(ran.into_iter().map(|report| (path.clone(), report)));
        }
    }
    reports
}

#[test]
fn every_scenario_passes() {
    let word = std::env::var("SCENARIOS").unwrap_or_default();
    let reports = run("", |path, _| path.to_string_lossy().contains(&word));
    let mut failed = 0;
    for (path, report) in &reports {
        if let Some(failure) = &report.failure {
            println!("FAILED {}: {}\n{failure}\n", path.display(), report.name);
            failed += 1;
        }
    }
    assert!(!reports.is_empty(), "no scenario ran");
    assert_eq!(failed, 0, "of {} scenarios", reports.len());
}

/// The lines of card text, and the cards without any, that no passing scenario shows.
fn abilities_not_shown<G: Game>() -> Vec<String> {
    let cards = G::released_sets().last().unwrap();
    let is_built_in = |_: &Path, file: &ScenarioFile| file.cards().or(file.own_cards()).is_none();
    let reports = run(G::ID, is_built_in).into_iter().map(|ran| ran.1);
    let shown: Vec<Shown> =
        reports.filter(|report| report.failure.is_none()).flat_map(|report| report.shows).collect();
    let mut missing = Vec::new();
    for info in cards.faces().map(|face| cards.info(face)) {
        for (number, line) in (1..).zip(info.text.split('\n')) {
            if !shown.contains(&Shown::Ability(info.face, number)) {
                missing.push(format!("{} {number}: {line}", info.name));
            }
        }
    }
    missing
}

#[test]
fn every_ability_of_every_card_has_a_scenario() {
    let missing = [abilities_not_shown::<Astra>(), abilities_not_shown::<Legions>()].concat();
    assert!(missing.is_empty(), "no passing scenario shows:\n{}", missing.join("\n"));
}
