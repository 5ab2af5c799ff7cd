//! `facedown sim`, and outside programs in a seat.

use std::path::Path;

use facedown_engine::Game;
use facedown_engine::astra::Astra;
use facedown_tests::{Ended, Process};
use serde_json::{Value, json};

use super::{User, assert_verified, text};

const GAMES: [&str; 2] = ["astra", "legions"];

pub(super) fn example_bot() -> String {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../node/examples/bot.py");
    format!("python3 '{}'", script.display())
}

/// Starts `line` with `--bot-cmd program` at the place of the word `PROGRAM`.
pub(super) fn start_with(user: &User, line: &str, program: &str) -> Process {
    let (before, after) = line.split_once("PROGRAM").unwrap();
    let mut command = user.command(before);
    Process::start(command.args(["--json", "--bot-cmd", program]).args(super::words(after)))
}

/// Every line, without the one field that may differ between runs.
fn results(ended: &Ended) -> Vec<Value> {
    assert_eq!(ended.code, Some(0), "{ended:?}");
    let mut lines = ended.json();
    assert!(lines.last_mut().unwrap()["seconds"].take().is_f64());
    lines
}

fn count(summary: &Value, field: &str) -> u64 {
    summary.pointer(field).and_then(Value::as_u64).unwrap_or_else(|| panic!("{field}: {summary}"))
}

#[test]
fn a_seed_gives_the_same_results_on_any_threads_and_shards() {
    let user = User::new();
    for game in GAMES {
        let run = |flags: &str| {
            results(&user.run(&format!("sim --game {game} --bot random --games 30 {flags}")))
        };
        let whole = run("--seed 5 --threads 1");
        assert_eq!(whole, run("--seed 5 --threads 7"));
        assert_ne!(whole[0], run("--seed 6")[0]);
        let (summary, cards) = whole.split_last().unwrap();
        let shards = [1, 2, 3].map(|k| run(&format!("--seed 5 --shard {k}/3")).pop().unwrap());
        for field in ["/games", "/wins/0", "/wins/1", "/draws", "/decisions", "/first_player/wins"]
        {
            let sum: u64 = shards.iter().map(|shard| count(shard, field)).sum();
            assert_eq!(sum, count(summary, field), "{field}");
        }
        assert_eq!(
            ["/wins/0", "/wins/1", "/draws"].map(|it| count(summary, it)).iter().sum::<u64>(),
            30
        );
        assert!(cards.len() > 20 && cards.iter().all(|card| count(card, "/games") <= 30));
    }
}

#[test]
fn the_table_and_the_csv_agree_with_the_json() {
    let (user, line) = (User::new(), "sim --deck unity --bot greedy --bot random --games 6");
    let lines = results(&user.run(line));
    let wins = count(lines.last().unwrap(), "/wins/0");
    assert!(wins >= 5, "the first bot is side A's");
    let csv = user.run_as_text(&format!("{line} --csv")).lines;
    assert_eq!(csv[0], "measure,side,id,name,games,count,value,low,high");
    assert!(csv[1].starts_with(&format!("wins,A,,unity,6,{wins},")), "{}", csv[1]);
    assert_eq!(
        csv.iter().filter(|row| row.starts_with("wins-when-drawn")).count(),
        lines.len() - 1
    );
    let table = user.run_as_text(line).lines;
    let row = table.iter().find_map(|row| row.strip_prefix("A: unity, greedy")).unwrap();
    assert!(super::words(row).take(2).eq(["6", &wins.to_string()]), "{row}");
}

#[test]
fn a_decks_name_stays_text_in_the_csv() {
    let user = User::new();
    let list = Astra::STARTER_DECKS[0].1;
    for (name, field) in [("007", "'007"), ("x;=1+1", "\"x;'=1+1\"")] {
        std::fs::write(user.path(name), list).unwrap();
        let csv = user.run_as_text(&format!("sim --deck {name} --games 1 --csv")).lines;
        assert!(csv[1].starts_with(&format!("wins,A,,{field},1,")), "{}", csv[1]);
    }
}

#[test]
fn checked_games_report_which_cards_were_played() {
    for game in GAMES {
        let line = format!("sim --game {game} --deck random --bot random --games 2 --check");
        let checked = User::new().run(&line).last()["checked"].take();
        assert!(count(&checked, "/cards_played") > 5, "{checked}");
        assert!(checked["never_played"][0].is_string(), "two games cannot play them all");
    }
}

#[test]
fn saved_games_verify_with_the_winners_that_were_counted() {
    for game in GAMES {
        let user = User::new();
        let summary = user.run(&format!("sim --game {game} --games 3 --save logs")).last();
        let verified = user.run("verify logs");
        assert_eq!(verified.code, Some(0), "{verified:?}");
        let won = |seat: u8| verified.json().iter().filter(|line| line["winner"] == seat).count();
        assert_eq!(summary["wins"], json!([won(0), won(1)]));
        // Other players under the same seed must not look like a fork of these matches.
        user.run(&format!("sim --game {game} --games 1 --save logs --bot greedy --bot random"));
        assert_eq!(user.path("logs").read_dir().unwrap().count(), 4);
        assert_eq!(user.run("verify logs").code, Some(0));
    }
}

#[test]
fn saving_and_checking_change_no_result() {
    for game in GAMES {
        let user = User::new();
        let run = |flags: &str| {
            let line = format!("sim --game {game} --deck random --bot random --games 6 {flags}");
            let mut lines = results(&user.run(&line));
            lines.last_mut().unwrap().as_object_mut().unwrap().remove("checked");
            lines
        };
        let plain = run("");
        assert!(plain == run("--save logs") && plain == run("--save checked --check"));
        run("--save alone --shard 4/6");
        let log = user.path("alone").read_dir().unwrap().next().unwrap().unwrap();
        let saved = |folder| std::fs::read(user.path(folder).join(log.file_name())).unwrap();
        assert!(saved("alone") == saved("logs") && saved("alone") == saved("checked"));
        assert_eq!(user.run("verify logs checked").code, Some(0));
    }
}

#[cfg(unix)]
#[test]
fn the_game_in_which_a_program_fails_is_saved_as_far_as_it_went() {
    let (user, line) = (User::new(), "sim --games 4 --threads 3 --bot random PROGRAM");
    let twelve_lines = r#"for n in $(seq 12); do read -r line; printf '%s\n' "$line"; done"#;
    let quitter = format!("{twelve_lines} | {}", example_bot());
    let failed = start_with(&user, line, &quitter).finish();
    let notice = &failed.json()[0];
    assert_eq!((&notice["type"], &notice["number"]), (&json!("failed-game"), &json!(1)));
    let log = text(&notice["log"]);
    super::assert_error(&failed, &format!("saved as {log}"));
    assert_eq!(Path::new(&log).parent(), Some(&*user.path("sim")));
    let verdict = user.run("verify sim").last();
    assert!(verdict["verdict"] == "unfinished" && count(&verdict, "/events") > 10, "{verdict}");

    // The mended program, under another command, meets the same game.
    results(&start_with(&user, &format!("{line} --save logs"), &example_bot()).finish());
    let whole = user.path("logs").join(Path::new(&log).file_name().unwrap());
    assert!(std::fs::read(whole).unwrap().starts_with(&std::fs::read(&log).unwrap()));

    let failed = start_with(&user, &format!("{line} --save failed"), &quitter).finish();
    assert!(text(&failed.json()[0]["log"]).starts_with("failed/000001-"), "{failed:?}");
}

#[test]
fn bad_options_are_refused_with_their_cause() {
    for (flags, cause) in [
        ("--deck unity --deck unity --deck unity", "at most twice"),
        ("--deck nowhere", "no deck or file"),
        ("--bot clever", "choose random, greedy"),
        ("--shard 3/2", "K from 1 to N"),
        ("--games 0", "--games"),
        ("--csv", "not both"),
    ] {
        let ended = User::new().run(&format!("sim {flags}"));
        assert!(ended.code == Some(2) && ended.stderr.contains(cause), "{flags}: {ended:?}");
    }
}

#[test]
fn the_example_bot_plays_both_games_and_repeats() {
    for game in GAMES {
        let run = |threads: u8| {
            let line =
                format!("sim --game {game} --games 3 --threads {threads} --bot random PROGRAM");
            results(&start_with(&User::new(), &line, &example_bot()).finish())
        };
        let lines = run(1);
        assert_eq!(lines, run(2));
        assert_eq!(lines.last().unwrap()["bots"], json!(["random", example_bot()]));
    }
}

#[test]
fn the_example_bot_plays_a_live_match_and_sees_only_its_own_cards() {
    let (hosting, joining) = (User::new(), User::new());
    let (_, list) = Astra::STARTER_DECKS.iter().find(|(name, _)| *name == "blood-pact").unwrap();
    std::fs::write(hosting.path("sided.txt"), format!("{list}\nSideboard\n2 Guinea Pig\n"))
        .unwrap();
    let mut host = start_with(
        &hosting,
        "host --deck sided.txt --best-of 3 PROGRAM",
        &format!("tee heard.jsonl | {}", example_bot()),
    );
    let guest = joining.join(&text(&host.next("invite")["invite"]), "--deck unity");
    assert_verified(&host.finish(), &guest.finish());
    let heard = std::fs::read_to_string(hosting.path("heard.jsonl")).unwrap();
    let heard: Vec<Value> = heard.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let mut kinds: Vec<_> = heard.iter().map(|message| text(&message["type"])).collect();
    kinds.dedup();
    assert_eq!(kinds[..6], ["hello", "game", "decide", "game-over", "sideboard", "game"]);
    let hidden = |seat: usize| {
        let hands = heard.iter().filter_map(|it| it["view"]["players"][seat]["hand"].as_array());
        let (hidden, seen): (Vec<_>, Vec<_>) = hands.flatten().partition(|it| it["face"].is_null());
        [hidden.len(), seen.len()]
    };
    let [[own_hidden, own_seen], [their_hidden, their_seen]] = [0, 1].map(hidden);
    // A few of the opponent's cards return to their hand in the open.
    assert!(own_hidden == 0 && own_seen > 0 && their_hidden > 3 * their_seen);
}

#[cfg(unix)]
#[test]
fn a_program_that_misbehaves_gets_an_error_that_says_how() {
    for (program, cause) in [
        ("exit 3", "stopped before it answered (exit status: 3)"),
        ("sleep 600; true", "did not answer within 2s"),
        ("yes", "answered `y`"),
        ("cat /dev/zero", "a line of more than 65536 bytes"),
        (r#"echo '{"id":1,"choice":999}'"#, "chose 999, but the actions are 0 to"),
        (r#"echo '{"id":2,"choice":0}'"#, r#"a line like {"id":1,"choice":0} was due"#),
    ] {
        // It ends only once nothing holds its standard error, so no child is left behind.
        let line = "sim --games 1 --bot-timeout 2 PROGRAM --bot random";
        let ended = start_with(&User::new(), line, program).finish();
        assert!(ended.code == Some(2) && ended.stderr.contains(cause), "{program}: {ended:?}");
    }
}
