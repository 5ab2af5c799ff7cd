//! `docs/legions-rules.md` and what it points to agree.

use std::collections::BTreeSet;
use std::fs;

/// Each file in the folder with this extension: its stem and its text.
fn files(folder: &str, extension: &str) -> Vec<(String, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let wanted = paths.filter(|path| path.extension().is_some_and(|it| it == extension));
    let stem = |path: &std::path::Path| path.file_stem().unwrap().to_string_lossy().into_owned();
    wanted.map(|path| (stem(&path), fs::read_to_string(&path).unwrap())).collect()
}

#[test]
fn every_rule_and_reading_is_shown_where_the_page_says() {
    let mut shown = BTreeSet::new();
    for (file, text) in files("scenarios/legions/rules", "scenario") {
        let tags = text.lines().filter_map(|line| line.strip_prefix("shows: "));
        shown.extend(
            tags.flat_map(|tags| tags.split("; ")).map(|tag| (tag.to_owned(), file.clone())),
        );
    }
    let tests: String =
        files("tests/engine/legions", "rs").into_iter().map(|file| file.1).collect();
    let page = fs::read_to_string("../docs/legions-rules.md").unwrap();
    let mut listed = BTreeSet::new();
    for row in page.lines().filter_map(|line| line.strip_prefix("| ")?.strip_suffix("` |")) {
        let (number, place) = (row.split(' ').next().unwrap(), row.rsplit('`').next().unwrap());
        let tag = format!("{} {number}", if number.contains('.') { "rule" } else { "reading" });
        let is_shown = shown.contains(&(tag.clone(), place.to_owned()));
        assert!(
            is_shown || tests.contains(&format!("fn {place}()")),
            "{place} does not show {tag}"
        );
        listed.insert(tag);
    }
    for (tag, file) in shown {
        assert!(listed.contains(&tag), "{file} shows {tag}, which the page lacks");
    }
}
