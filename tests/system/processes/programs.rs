//! Outside programs that look ahead, ask for compact messages and concede.

use std::path::Path;

use serde_json::{Value, json};

use super::sim::start_with;
use super::{User, assert_verified, text};

const GAMES: [&str; 2] = ["astra", "legions"];

fn python(script: &str, arguments: &str) -> String {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join(script);
    format!("python3 '{}' {arguments}", script.display())
}

fn lookahead_example() -> String {
    python("../node/examples/lookahead.py", "24")
}

/// Counts each game's decisions from 1, so 0 is never.
fn curious_bot(turns_compact: u32, concedes: u32) -> String {
    python("schemas/curious_bot.py", &format!("{turns_compact} {concedes}"))
}

fn sim(user: &User, line: &str, program: &str) -> Value {
    let ended = start_with(user, line, program).finish();
    assert_eq!(ended.code, Some(0), "{ended:?}");
    ended.last()
}

fn heard(user: &User) -> Vec<String> {
    std::fs::read_to_string(user.path("heard.jsonl")).unwrap().lines().map(Into::into).collect()
}

#[test]
fn the_lookahead_example_beats_random_in_both_games_and_repeats() {
    for game in GAMES {
        let [one, two] = [1, 2].map(|threads| {
            let line =
                format!("sim --game {game} --games 2 --threads {threads} PROGRAM --bot random");
            sim(&User::new(), &line, &lookahead_example())
        });
        assert_eq!(one["wins"], json!([2, 0]));
        assert_eq!(one["decisions"], two["decisions"]);
    }
}

#[test]
fn the_lookahead_example_plays_a_live_match() {
    let (hosting, joining) = (User::new(), User::new());
    let mut host = start_with(&hosting, "host --deck unity PROGRAM", &lookahead_example());
    let guest = joining.join(&text(&host.next("invite")["invite"]), "--deck unity");
    assert_verified(&host.finish(), &guest.finish());
}

#[test]
fn a_program_concedes_each_game_of_a_live_match() {
    let (hosting, joining) = (User::new(), User::new());
    let line = "host --deck unity --best-of 3 PROGRAM";
    let mut host = start_with(&hosting, line, &curious_bot(2, 5));
    let guest = joining.join(&text(&host.next("invite")["invite"]), "--deck unity");
    assert_eq!(assert_verified(&host.finish(), &guest.finish())["winner"], 1);
    let ends = heard(&hosting).into_iter().filter(|line| line.contains(r#""type":"game-over""#));
    let winners = ends.map(|line| serde_json::from_str::<Value>(&line).unwrap()["winner"].take());
    assert_eq!(winners.collect::<Vec<_>>(), [1, 1]);
}

#[test]
fn a_conceded_game_is_lost_in_sim_and_in_its_log() {
    // From before the first turn to the middle of a play.
    for (game, decision) in GAMES.into_iter().flat_map(|game| [(game, 1), (game, 7)]) {
        let user = User::new();
        let line = format!("sim --game {game} --games 4 --save logs --bot random PROGRAM");
        let summary = sim(&user, &line, &curious_bot(0, decision));
        assert_eq!(summary["wins"], json!([4, 0]));
        let verified = user.run("verify logs");
        assert_eq!(verified.code, Some(0), "{verified:?}");
        assert_eq!(verified.json().iter().filter(|line| line["winner"] == 0).count(), 4);
    }
}

#[test]
fn compact_messages_are_shorter_and_change_no_game() {
    let [full, compact] = [0, 1].map(|turns_compact| {
        let user = User::new();
        let line = "sim --games 1 PROGRAM --bot random";
        let mut summary = sim(&user, line, &curious_bot(turns_compact, 0));
        let decisions = heard(&user).into_iter().filter(|line| line.contains(r#"decide""#));
        (summary["decisions"].take(), decisions.map(|line| line.len()).sum::<usize>())
    });
    assert_eq!(full.0, compact.0);
    assert!(compact.1 * 10 < full.1 * 6, "{compact:?} against {full:?}");
}

#[test]
fn hello_gives_each_cards_abilities_as_its_set_writes_them() {
    for (game, name, ability) in [
        ("astra", "Cadaver Supplier", json!({"On": ["Death", [{"Make": [1, "Experiment"]}]]})),
        ("legions", "Aurora Citadel", json!({"HandSize": ["You", 1]})),
    ] {
        let user = User::new();
        let line = format!("sim --game {game} --games 1 PROGRAM --bot random");
        sim(&user, &line, &curious_bot(0, 1));
        let hello = heard(&user).remove(0);
        // Some languages' line readers stop there unless told otherwise.
        assert!(hello.len() < 64 << 10, "{}", hello.len());
        let hello: Value = serde_json::from_str(&hello).unwrap();
        let card = hello["cards"].as_array().unwrap().iter().find(|card| card["name"] == name);
        assert_eq!(card.unwrap()["abilities"], json!([ability]));
    }
}

#[cfg(unix)]
#[test]
fn replies_that_overfill_the_pipe_arrive_whole_and_in_order() {
    let user = User::new();
    let (asks, concedes) = (r#"yes '{"ask":"next"}' | head -50"#, r#"{"id":1,"concede":true}"#);
    let program = format!("{asks}; sleep 0.2; head -53 > heard.jsonl; echo '{concedes}'");
    sim(&user, "sim --games 1 PROGRAM --bot random", &program);
    let kind = |line: &String| text(&serde_json::from_str::<Value>(line).unwrap()["type"]);
    let kinds: Vec<_> = heard(&user).iter().map(kind).collect();
    assert_eq!(kinds, [&["hello", "game", "decide"][..], &["next"; 50]].concat());
}

#[cfg(unix)]
#[test]
fn a_program_that_only_asks_is_stopped() {
    for (program, cause) in [
        (r#"yes '{"ask":"next"}'"#, "is not reading its input"),
        (r#"while read -r line; do echo '{"ask":"?"}'; done"#, "did not answer within 1s"),
    ] {
        let line = "sim --games 1 --bot-timeout 1 PROGRAM --bot random";
        super::assert_error(&start_with(&User::new(), line, program).finish(), cause);
    }
}
