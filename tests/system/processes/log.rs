//! `facedown log` on live matches and on the golden logs.

use facedown_core::reading::{After, Eyes, Reading};
use facedown_engine::scenario::ScenarioFile;
use facedown_tests::golden;
use serde_json::json;

use super::*;

/// Someone who has this golden log as `log`.
fn holding(name: &str) -> User {
    let user = User::new();
    std::fs::copy(golden(&format!("{name}.fdlog")), user.path("log")).unwrap();
    user
}

fn save(user: &User, line: &str, file: &str) {
    let output = user.command(line).output().unwrap();
    assert!(output.status.success(), "{line}: {output:?}");
    std::fs::write(user.path(file), output.stdout).unwrap();
}

#[test]
fn a_log_reads_as_each_live_node_printed_it() {
    let (host, guest) = (User::new(), User::new());
    let (hosting, invite) = host.host("--game legions --deck ember-host --best-of 3");
    let joined = guest.join(&invite, "--deck mire-court").finish();
    for (user, live, seat) in [(host, hosting.finish(), "host"), (guest, joined, "guest")] {
        let is_stored = |line: &&String| {
            let kind = text(&serde_json::from_str::<Value>(line).unwrap()["type"]);
            ["match", "event", "note", "verdict"].contains(&&*kind)
        };
        let mut command = user.command(&format!("log --json --seat {seat}"));
        let read = Process::start(command.arg(text(&live.last()["log"]))).finish();
        assert_eq!(read.code, Some(0));
        assert_eq!(
            Vec::from_iter(&read.lines),
            Vec::from_iter(live.lines.iter().filter(is_stored))
        );
    }
}

#[test]
fn a_stored_match_is_read_by_the_name_or_id_that_the_list_shows() {
    let user = User::with_copy_of(&golden("0.1.0/home"));
    for stored in user.run("matches").json() {
        for wanted in [text(&stored["name"]), format!("{:.8}", text(&stored["match"]))] {
            assert_eq!(user.run(&format!("log {wanted}")).last(), stored["verdict"]);
        }
    }
    assert_error(&user.run("log nothing.fdlog"), "cannot read nothing.fdlog");
}

#[test]
fn the_commentary_ends_and_exits_as_verify_does() {
    for name in ["astra", "cheated", "damaged", "incompatible", "unaudited", "unfinished"] {
        let user = holding(name);
        let (read, checked) = (user.run("log log"), user.run("verify log"));
        assert_eq!((read.code, read.last()), (checked.code, checked.last()), "{name}");
        let events = read.json().iter().filter(|line| line["type"] == "event").count();
        assert!(
            text(&read.last()["checked"][0]).starts_with(&format!("{events} events")),
            "{name}"
        );
    }
    let numbered = holding("astra").run_as_text("log log --seq");
    assert!(numbered.lines[1].starts_with("    2  Set-up: host plays "), "{}", numbered.lines[1]);
}

#[test]
fn an_audited_list_checks_to_the_verdicts_fingerprint() {
    for (name, game) in
        [("best-of-three", "astra"), ("legions", "legions"), ("custom-set", "astra")]
    {
        let user = holding(name);
        save(&user, "log log --card-set", "set.ron");
        let fingerprints = user.run("verify log").last()["decks"].clone();
        for (seat, role) in ["host", "guest"].into_iter().enumerate() {
            save(&user, &format!("log log --decks --seat {role}"), "deck.txt");
            let checked =
                user.run(&format!("deck check deck.txt --game {game} --cards set.ron")).last();
            assert_eq!(
                (&checked["fingerprint"], &checked["notes"]),
                (&fingerprints[seat], &json!([]))
            );
            assert_eq!(user.run("log log --decks").json()[seat]["fingerprint"], fingerprints[seat]);
        }
        if name == "custom-set" {
            assert_eq!(user.run("verify log --cards set.ron").code, Some(0));
        }
    }
    let missing = holding("unfinished").run("log log --decks");
    assert_eq!((missing.code, &missing.last()["list"]), (Some(3), &Value::Null));
    assert!(text(&missing.last()["unknown"]).contains("the guest never audited"));
}

#[test]
fn a_seat_sees_its_own_hand_and_no_other() {
    let user = holding("astra");
    for (flag, known) in [
        ("", [true, true]),
        ("--seat host", [true, false]),
        ("--seat guest", [false, true]),
        ("--seat spectator", [false, false]),
    ] {
        let position = user.run(&format!("log log --at 120 {flag}")).last();
        assert_eq!((&position["seq"], &position["known"]), (&json!(120), &json!(known)));
        for (seat, is_known) in known.into_iter().enumerate() {
            let hand = position["view"]["players"][seat]["hand"].as_array().unwrap();
            assert!(hand.len() == 4 && hand.iter().all(|card| card["face"].is_null() != is_known));
        }
        assert_eq!((&position["asked"], position["actions"].is_array()), (&json!(1), known[1]));
        let table = user.run_as_text(&format!("log log --at 120 {flag}")).lines.join("\n");
        assert_eq!([table.contains("Grove Shaman"), table.contains("Quash Insurrection")], known);
    }
}

#[test]
fn cards_that_no_sound_audit_shows_are_said_to_be_unknown() {
    let unaudited = holding("unfinished").run("log log --at last --seat host");
    assert_eq!((unaudited.code, &unaudited.last()["known"]), (Some(0), &json!([false, false])));
    assert!(text(&unaudited.last()["unknown"][0]).contains("the host never audited"));
    assert!(unaudited.stderr.contains("unfinished"));
    let cheated = holding("cheated-in-audit").run("log log --at last").last();
    assert_eq!(cheated["known"], json!([true, false]));
    assert!(text(&cheated["unknown"][0]).contains("the guest's audit fails"));
}

#[test]
fn a_printed_scenario_passes_as_it_is() {
    for (name, at) in
        [("best-of-three", "700"), ("custom-set", "100"), ("unfinished", "last"), ("legions", "0")]
    {
        let user = holding(name);
        save(&user, &format!("log log --at {at} --scenario"), "it.scenario");
        let ran = user.run("scenario it.scenario");
        assert_eq!((ran.code, &ran.last()["passed"]), (Some(0), &json!(1)), "{ran:?}");
    }
}

/// `EVERY_EVENT` asks for all of them, in place of a spread.
#[test]
fn each_golden_position_is_a_scenario_with_the_same_actions() {
    let stride = if std::env::var_os("EVERY_EVENT").is_some() { 1 } else { 61 };
    let (mut written, mut compared) = (0, 0);
    for path in golden("").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_none_or(|extension| extension != "fdlog") {
            continue;
        }
        let reading = Reading::of(&std::fs::read(&path).unwrap());
        let last = reading.position(After::Last, Eyes::All).unwrap().seq;
        for seq in (0..=last).rev().step_by(stride) {
            let after = After::Event(seq);
            let text = reading.scenario(after).unwrap_or_else(|error| panic!("{path:?}: {error}"));
            let failure =
                |text: &str| ScenarioFile::read(text).unwrap().run(None).unwrap().remove(0).failure;
            assert!(failure(&text).is_none(), "{text}");
            written += 1;
            let Some(actions) = reading.position(after, Eyes::All).unwrap().actions else {
                continue;
            };
            // A failure lists what the scenario's own game offers.
            let offered = failure(&text.replace(" actions: ", " actions: 9999")).unwrap().legal;
            let mut offered: Vec<_> =
                offered.iter().map(|it| it.split_once("  # ").unwrap().1).collect();
            let mut labels: Vec<_> = actions.iter().map(|action| action.label.as_str()).collect();
            offered.dedup();
            labels.dedup();
            assert_eq!(
                (offered, text.matches(" can: ").count()),
                (labels, actions.len()),
                "{text}"
            );
            compared += 1;
        }
    }
    println!("{written} scenarios, {compared} of them compared with the log's legal actions");
    assert!(compared > 20);
}

#[test]
fn what_cannot_be_read_is_an_error_that_says_why() {
    let user = holding("astra");
    std::fs::write(user.path("notes"), "not a log").unwrap();
    assert_error(&user.run("log log --at 228"), "events are 0 to 227");
    assert_error(&user.run("log log --at -1"), "from 0");
    assert_error(&user.run("log log --scenario"), "--at");
    assert_error(&user.run("log log --at 3 --decks"), "cannot be used with");
    assert_error(&user.run("log log --decks --seat spectator"), "no deck");
    assert_error(&user.run("log missing"), "cannot read");
    assert_error(&user.run("log notes --at 0"), "no match to read (damaged");
    assert_eq!(user.run("log notes").last()["verdict"], "damaged");
    assert_error(&holding("damaged").run("log log --at 20"), "(damaged: ");
    assert_error(&holding("cheated").run("log log --at 58 --scenario"), "(cheated: ");
}
