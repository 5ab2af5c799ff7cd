//! The commands that need no opponent: `deck`, `cards` and `scenario`.

use std::fs;
use std::process::Command;

use facedown_tests::{Ended, Process, binary};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A scratch folder that commands run in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    fn run(&self, line: &str) -> Ended {
        let mut command = Command::new(binary());
        Process::start(
            command.current_dir(self.0.path()).args(line.split(' ')).args(["--home", "home"]),
        )
        .finish()
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn text(&self, line: &str) -> String {
        self.run(line).lines.join("\n") + "\n"
    }
}

#[test]
fn a_deck_keeps_its_fingerprint_through_both_formats() {
    let desk = Desk::new();
    let starter = desk.run("deck check blood-pact --json").last();
    assert_eq!(starter["fingerprint"], "3157ee1407520fa60d6379305b2946fb");
    assert_eq!((&starter["main"]["Enrage"], &starter["side"]), (&json!(2), &json!({})));
    desk.write("mine.txt", desk.text("deck export blood-pact") + "SB: 2 brand");
    desk.write("mine.json", desk.text("deck export mine.txt --format json"));
    desk.write("main.txt", desk.text("deck export mine.json --no-sideboard"));
    let [text, json, main] = ["mine.txt", "mine.json", "main.txt"]
        .map(|file| desk.run(&format!("deck check {file} --json")));
    assert_eq!((text.code, &text.last()["side"]), (Some(0), &json!({"Brand": 2})));
    assert_eq!(text.last(), json.last());
    assert_ne!(text.last()["fingerprint"], starter["fingerprint"]);
    assert_eq!(main.last(), starter);
}

#[test]
fn a_bad_list_exits_1_and_a_missing_one_2() {
    let desk = Desk::new();
    desk.write("bad.txt", "4 Brand\n2 Enrgae");
    let checked = desk.run("deck check bad.txt --json");
    assert_eq!((checked.code, &checked.last()["legal"]), (Some(1), &json!(false)));
    assert_eq!(checked.last()["problems"].as_array().unwrap().len(), 3);
    assert!(desk.text("deck check bad.txt").contains("line 2: no card is called \"Enrgae\""));
    let exported = desk.run("deck export bad.txt");
    assert_eq!((exported.code, exported.lines.len()), (Some(2), 0));
    assert_eq!(desk.run("deck check none.txt").code, Some(2));
}

#[test]
fn the_list_of_decks_says_which_have_notes() {
    let desk = Desk::new();
    desk.write("home/decks/astra/deck-odd.txt", desk.text("deck export unity") + "\nSideboard (2)");
    let listed = desk.text("deck list");
    let noted: Vec<_> = listed.lines().filter(|line| line.contains("has notes")).collect();
    assert!(matches!(noted[..], [only] if only.starts_with("odd")), "{listed}");
}

#[test]
fn legions_decks_list_their_bases() {
    let decks = Desk::new().run("deck list --game legions --json").json();
    assert_eq!(decks.len(), 3);
    for deck in decks {
        let size = |part: &str| {
            deck[part]
                .as_object()
                .unwrap()
                .values()
                .map(|count| count.as_u64().unwrap())
                .sum::<u64>()
        };
        assert_eq!((size("main"), size("bases"), &deck["legal"]), (40, 3, &json!(true)));
    }
}

#[test]
fn cards_are_listed_searched_and_customised() {
    let desk = Desk::new();
    assert_eq!(desk.run("cards --json").json().len(), 167);
    let found = desk.run("cards NOX vampire cost=3 attack=4 --json").json();
    assert_eq!(
        (found.len(), &found[0]["id"], &found[0]["health"]),
        (1, &json!("IMP013"), &json!(3))
    );
    assert!(desk.run("cards enrgae").stderr.contains("\"Enrage\""));
    assert!(desk.text("cards --game legions trap").contains("model-authored"));

    let source =
        desk.text("cards --source").replace("Kobold Runt", "Kobold Café").replace('\n', "\r\n");
    let utf16: Vec<u8> =
        format!("\u{feff}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    desk.write("set.ron", utf16);
    assert_eq!(desk.run("cards cafe --cards set.ron --json").last()["name"], "Kobold Café");
    desk.write(
        "a.scenario",
        "game: astra\ncards: set.ron\nhost left: Kobold Cafe\nexpect IMP103 (attack 2)",
    );
    assert_eq!(desk.run("scenario a.scenario").code, Some(0));
}

#[test]
fn a_set_that_loads_is_listed_with_its_warnings() {
    let desk = Desk::new();
    desk.write("set.ron", desk.text("cards --source").replacen("On(Death", "On(Flip", 1));
    let listed = desk.run("cards --cards set.ron");
    assert_eq!(listed.code, Some(0));
    assert!(listed.stderr.contains("Cadaver Supplier: `Flip` never happens to this unit"));
}

#[test]
fn cards_are_compared_by_their_numbers_and_fields() {
    let desk = Desk::new();
    let all = desk.run("cards --json").json();
    let assert_finds = |query: &str, wanted: &dyn Fn(&Value) -> bool| {
        let wanted: Vec<_> = all.iter().filter(|card| wanted(card)).cloned().collect();
        assert!(!wanted.is_empty(), "{query}");
        assert_eq!(desk.run(&format!("cards {query} --json")).json(), wanted, "{query}");
    };
    let cost = |card: &Value| card["cost"].as_u64().unwrap();
    assert_finds("cost<=2", &|card| cost(card) <= 2);
    assert_finds("Cost > 2 cost<5 cost!=4", &|card| cost(card) == 3);
    assert_finds("attack≥5", &|card| card["attack"].as_u64() >= Some(5));
    assert_finds("influence=x", &|card| card["influence"] == "X");
    assert_finds("subtype=drone type=token", &|card| card["name"] == "Drone");
    for (query, why) in [
        ("cots<3", "there are: affinity, attack, cost"),
        ("cost<two", "needs a whole number"),
        ("rarity>rare", "only = and !="),
        ("cost<<2", "no comparison"),
    ] {
        let found = desk.run(&format!("cards {query} --json"));
        assert!(found.lines.is_empty() && found.stderr.contains(why), "{query}: {}", found.stderr);
    }
}

/// The manual's `number`th block in this language, from 0.
fn in_set_manual(language: &str, number: usize) -> &'static str {
    let manual = include_str!("../../docs/card-sets.md");
    let block = manual.split(&format!("```{language}\n")).nth(number + 1).unwrap();
    block.split("```").next().unwrap()
}

#[test]
fn two_sets_are_compared_as_the_manual_shows() {
    let desk = Desk::new();
    desk.write("league.ron", in_set_manual("ron", 0));
    desk.write("legions.ron", in_set_manual("ron", 1));
    desk.write("flat.ron", desk.text("cards --cards league.ron --source"));
    assert_eq!(desk.text("cards --diff league.ron"), in_set_manual("text", 0));
    assert_eq!(desk.text("cards --diff league.ron flat.ron"), "No card differs.\n");
    let back = desk.run("cards --diff flat.ron astra-1 --json").json();
    let changes: Vec<_> = back.iter().map(|it| json!([it["change"], it["name"]])).collect();
    let wanted = json!([["changed", "Ragetusk"], ["added", "Brand"], ["removed", "Second Wind"]]);
    assert_eq!(json!(changes[..3]), wanted);
    let changed = json!([back[0]["fields"], back[0]["old"]["cost"], back[0]["new"]["cost"]]);
    assert_eq!(changed, json!([["cost"], 5, 4]));
    assert_eq!(
        desk.run("cards --diff legions.ron --json").last(),
        json!({"type": "card-differences", "game": "legions", "changed": 1, "added": 0, "banned": 1, "removed": 0})
    );
    let mixed = desk.run("cards --diff league.ron legions.ron");
    assert!(mixed.code == Some(2) && mixed.stderr.contains("one game"), "{}", mixed.stderr);
    assert!(desk.run("cards brand --cards flat.ron").stderr.contains("\"Brand\" is banned"));
}

#[test]
fn a_set_that_does_not_load_says_where_and_what_to_do() {
    let desk = Desk::new();
    desk.write("league.ron", in_set_manual("ron", 0).replace("N(2)", "2"));
    assert_eq!(desk.run("cards --cards league.ron").stderr, in_set_manual("text", 1));
    desk.write("a.scenario", "game: astra\ncards: league.ron\nexpect host vp: 0");
    assert_eq!(desk.run("scenario a.scenario").stderr, in_set_manual("text", 1));
    desk.write("whole.ron", desk.text("cards --game legions --source"));
    desk.write("overlay.ron", in_set_manual("ron", 1));
    for file in ["whole.ron", "overlay.ron"] {
        let wanted = "this set is for Legions of Will, not Echoes of Astra; use --game legions";
        let said = desk.run(&format!("cards --cards {file}")).stderr;
        assert_eq!(said, format!("error: {file}: {wanted}\n"));
    }
}

#[test]
fn scenarios_are_found_in_folders_and_set_the_exit_code() {
    let desk = Desk::new();
    desk.write("all/deep/good.scenario", "game: astra\nscenario: good\nexpect host vp: 0");
    desk.write("all/notes.txt", "not a scenario");
    assert_eq!(desk.run("scenario all").code, Some(0));
    desk.write("all/bad.scenario", "game: astra\nscenario: bad\nexpect host vp: 1");
    let ran = desk.run("scenario all --json");
    assert_eq!((ran.code, &ran.json()[0]["failure"]["line"]), (Some(1), &json!(3)));
    assert_eq!(ran.last(), json!({"type": "scenarios", "passed": 1, "failed": 1, "unreadable": 0}));
    desk.write("all/nosy.scenario", "game: astra\ncards: ../set.ron\nexpect host vp: 0");
    let ran = desk.run("scenario all");
    assert!(ran.code == Some(2) && ran.stderr.contains("its own folder"), "{}", ran.stderr);
}

#[test]
fn the_examples_in_the_manual_and_the_help_pass() {
    let desk = Desk::new();
    let manual = include_str!("../../docs/scenarios.md");
    let help = desk.text("scenario --help");
    let in_help = &help[help.find("game: astra").unwrap()..help.find("docs/scenarios.md").unwrap()];
    let examples =
        manual.split("```\n").filter(|block| block.starts_with("game:")).chain([in_help]);
    examples.enumerate().for_each(|(number, text)| desk.write(&format!("{number}.scenario"), text));
    assert_eq!(
        desk.run("scenario . --json").last(),
        json!({"type": "scenarios", "passed": 3, "failed": 0, "unreadable": 0})
    );
}

#[test]
fn the_manual_has_every_word_of_both_games() {
    let desk = Desk::new();
    let manual = include_str!("../../docs/scenarios.md");
    for game in ["astra", "legions"] {
        // A word that is not known gets the list of those that are.
        for line in [
            "what: 1",
            "host what: 1",
            "host: what",
            "host hand: 1 card (what)",
            "expect host asked what",
        ] {
            desk.write("a.scenario", format!("game: {game}\n{line}"));
            let cause =
                desk.run("scenario a.scenario --json").json()[0]["failure"]["cause"].to_string();
            let words =
                cause.split_once("there are: ").unwrap().1.split([';', '"']).next().unwrap();
            for word in words.split(", ") {
                assert!(manual.contains(&format!("`{word}")), "{game}: {word}");
            }
        }
    }
}
