//! Runs every file under `scenarios/`. `SCENARIOS=word` runs only the paths that hold that word.

use std::fs;
use std::path::{Path, PathBuf};

use facedown_engine::scenario::{Report, ScenarioFile};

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
