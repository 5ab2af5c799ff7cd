//! The small commands, and how every command treats its terminal.

use std::process::Stdio;

use facedown_tests::PageServer;

use super::*;

#[test]
fn the_key_lasts_and_the_name_is_checked() {
    let user = User::new();
    let (first, named) = (user.run("id").last(), user.run("id --name Zoë").last());
    assert_eq!((&named["key"], &named["name"]), (&first["key"], &"Zoë".into()));
    assert_error(&user.run("id --name a\x1b[2Jb"), "control characters");
    assert_eq!(user.run("settings").last()["name"], "Zoë");
}

#[test]
fn a_relay_is_saved_and_forgotten() {
    let user = User::new();
    let relay = text(&user.start(&format!("relay --listen {TCP}")).next("relay")["address"]);
    user.run(&format!("settings --relay {relay}"));
    assert_eq!(user.run("settings").last()["relays"][0], relay);
    assert_eq!(user.run("settings --no-relay").last()["relays"], serde_json::json!([]));
}

#[test]
fn the_lobbys_answer_about_the_internet_is_shown() {
    let user = User::new();
    assert_eq!(user.run("settings").last().get("internet"), Some(&Value::Null));
    let page = PageServer::run_by(user, "");
    let saved = page.send("PUT", "api/settings", r#"{"relays": [], "internet": false}"#);
    assert_eq!(saved.status, 200);
    assert_eq!(page.user.run("settings --no-site").last()["internet"], false);
}

#[test]
fn mistakes_say_what_to_do() {
    let user = User::new();
    let cases = [
        ("join hello --deck unity --bot greedy", "not an invite"),
        ("host --deck missing.txt --bot greedy", "blood-pact"),
        ("host --deck ember-host --bot greedy", "--game legions"),
        ("host --bot greedy", "--deck"),
        ("host --deck unity --bot clever", "choose random, greedy"),
        ("host --deck unity --bot greedy --best-of 2", "odd number"),
        ("host --deck unity --bot greedy --cards missing.ron", "missing.ron"),
        ("resume --bot greedy", "no match to resume"),
        ("resume ../identity --bot greedy", "facedown matches"),
    ];
    for (line, advice) in cases {
        let ended = user.run(line);
        assert_error(&ended, advice);
        assert!(text(&ended.last()["message"]).contains(advice), "{ended:?}");
    }
    assert!(user.run("matches").lines.is_empty());
}

#[test]
fn a_demo_reads_as_a_commentary_and_colour_follows_no_color() {
    let user = User::new();
    let demo = user.run_as_text("demo --game legions");
    assert!(demo.lines.iter().any(|line| line.starts_with("Turn 2: ")));
    assert!(demo.lines.iter().any(|line| line.starts_with("verified: ")));
    let is_coloured = |no_color: &str| {
        let mut verify = user.command("verify demo");
        verify.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color);
        Process::start(&mut verify).finish().lines.concat().contains('\x1b')
    };
    assert_eq!([is_coloured(""), is_coloured("1")], [true, false]);
}

#[test]
fn a_file_name_cannot_act_on_the_terminal() {
    let ended = User::new().run_as_text("verify \x1b]0;title\x07\u{202e}");
    assert_error(&ended, "\\u{1b}]0;title\\u{7}\\u{202e}");
}

#[test]
fn a_closed_pipe_stops_nothing_and_changes_no_exit_code() {
    let user = User::new();
    for line in ["demo", "completions bash", "verify demo"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ended = user.command(line).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        let stderr = String::from_utf8_lossy(&ended.stderr);
        assert!(ended.status.success() && !stderr.contains("pipe"), "{line}: {stderr}");
    }
}
