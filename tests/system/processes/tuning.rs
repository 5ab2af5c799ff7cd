//! `facedown sim --compare`.

use facedown_engine::Game;
use facedown_engine::astra::Astra;
use facedown_engine::legions::Legions;
use serde_json::{Value, json};

use super::User;

/// A user with `new.txt`: the game's first built-in deck with `from` changed to `to`.
fn tuner<G: Game>(from: &str, to: &str) -> (User, String) {
    let (user, (name, list)) = (User::new(), G::STARTER_DECKS[0]);
    assert!(list.contains(from));
    std::fs::write(user.path("new.txt"), list.replace(from, to)).unwrap();
    (user, format!("sim --game {} --deck {name} --compare new.txt", G::ID))
}

fn lines(user: &User, line: &str) -> Vec<Value> {
    let ended = user.run(line);
    assert_eq!(ended.code, Some(0), "{ended:?}");
    let mut lines = ended.json();
    assert!(lines.last_mut().unwrap()["seconds"].take().is_f64());
    lines
}

fn pairs(score: &Value) -> [u64; 4] {
    ["both", "only_old", "only_new", "neither"].map(|kind| score["pairs"][kind].as_u64().unwrap())
}

fn sum(scores: &[Value]) -> [u64; 4] {
    std::array::from_fn(|kind| scores.iter().map(|score| pairs(score)[kind]).sum())
}

#[test]
fn a_deck_differs_from_itself_in_no_game() {
    for (user, line) in [tuner::<Astra>("", ""), tuner::<Legions>("", "")] {
        let line = format!("{line} --bot random --games 10 --against random");
        let total = lines(&user, &line).pop().unwrap();
        let [both, only_old, only_new, neither] = pairs(&total);
        assert!(both > 0 && neither > 0 && only_old + only_new == 0, "{total}");
        assert_eq!((&total["difference"]["value"], &total["better"]), (&json!(0.0), &Value::Null));
    }
}

#[test]
fn one_changed_card_changes_few_games_on_any_threads_and_shards() {
    let (user, line) = tuner::<Astra>("1 Ragetusk", "1 Guinea Pig");
    let run = |flags: &str| lines(&user, &format!("{line} --bot random --games 30 {flags}"));
    let whole = run("--threads 1");
    assert_eq!(whole, run("--threads 5"));
    let (total, matchups) = whole.split_last().unwrap();
    assert_eq!((matchups.len(), &total["games"]), (3, &json!(90)));
    assert_eq!(
        [&total["removed"], &total["added"]],
        [&json!({"Ragetusk": 1}), &json!({"Guinea Pig": 1})]
    );
    assert_eq!(sum(matchups), pairs(total));
    assert_eq!(sum(&[1, 2].map(|k| run(&format!("--shard {k}/2")).pop().unwrap())), pairs(total));
    // Unrelated games would differ about half of the time.
    let [_, only_old, only_new, _] = pairs(total);
    assert!((1..30).contains(&(only_old + only_new)), "{total}");
}

#[test]
fn swapping_the_versions_turns_the_difference_round_in_every_format() {
    let user = User::new();
    let line = |old, new| {
        format!("sim --deck {old} --compare {new} --against unity --games 12 --bot random")
    };
    let (there, back) = (line("unity", "blood-pact"), line("blood-pact", "unity"));
    let total = lines(&user, &there).pop().unwrap();
    let [both, old, new, neither] = pairs(&total);
    assert_eq!(pairs(&lines(&user, &back).pop().unwrap()), [both, new, old, neither]);
    let csv = user.run_as_text(&format!("{there} --csv")).lines;
    assert!(
        csv[1].starts_with(&format!("unity,12,{},{},{old},{new},", both + old, both + new)),
        "{csv:?}"
    );
    let table = user.run_as_text(&there).lines;
    let row = table.iter().find(|row| row.starts_with("All")).unwrap();
    let points = format!("{:+.1}", 100.0 * (new as f64 - old as f64) / 12.0);
    assert_eq!(row.split_whitespace().nth(4), Some(points.as_str()), "{row}");
}

#[test]
fn a_comparison_needs_two_lists() {
    for (flags, why) in [
        ("--deck unity --deck blood-pact --compare unity", "give --deck once"),
        ("--deck random --compare unity", "only an opponent"),
        ("--deck unity --compare unity --save logs", "--save"),
        ("--against unity", "--compare"),
    ] {
        let ended = User::new().run_as_text(&format!("sim {flags}"));
        assert!(ended.code == Some(2) && ended.stderr.contains(why), "{ended:?}");
    }
}
