//! The table in `docs/astra-rules.md` points at what really shows each rule.

use std::collections::BTreeSet;
use std::fs::read_to_string;

/// How many numbers the rulebook has with a rule of their own, rather than only a heading.
const NUMBERED_RULES: usize = 196;

/// The rules that each scenario of a file shows, by the scenario's name.
fn shown_in(file: &str) -> Vec<(String, String)> {
    let text = read_to_string(format!("scenarios/astra/rules/{file}.scenario")).expect(file);
    let mut shown = Vec::new();
    for scenario in text.split("\nscenario: ").skip(1) {
        let (name, rest) = scenario.split_once("\nshows: ").unwrap();
        let rules =
            rest.lines().next().unwrap().split("; ").filter_map(|it| it.strip_prefix("rule "));
        shown.extend(rules.map(|rule| (rule.to_owned(), name.to_owned())));
    }
    shown
}

#[test]
fn every_numbered_rule_is_shown_where_the_table_says() {
    let page = read_to_string("../docs/astra-rules.md").unwrap();
    let table = page.split("## Where each rule is shown").nth(1).unwrap();
    let mut listed = BTreeSet::new();
    for row in table.lines().filter(|line| line.starts_with("| ")).skip(1) {
        let cells: Vec<_> = row.trim_matches(['|', ' ']).split(" | ").collect();
        let (name, file) = (cells[1].trim_matches('`'), cells[2].trim_matches('`'));
        for rule in cells[0].split(", ") {
            listed.insert(rule);
            let is_shown = match file {
                "on paper only" => true,
                _ if file.ends_with(".rs") => read_to_string(format!("tests/engine/astra/{file}"))
                    .is_ok_and(|source| source.contains(&format!("fn {name}()"))),
                _ => shown_in(file).contains(&(rule.to_owned(), name.to_owned())),
            };
            assert!(is_shown, "{file} has no \"{name}\" that shows rule {rule}");
        }
    }
    assert_eq!(listed.len(), NUMBERED_RULES);
}
