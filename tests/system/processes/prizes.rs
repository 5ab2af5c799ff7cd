//! `facedown verify` and `join`, as the organiser and the players of a league use them.

use std::sync::LazyLock;

use facedown_engine::astra::Astra;
use facedown_engine::{CardSet, Game};
use facedown_tests::golden;
use serde_json::json;

use super::*;

/// A match that `blood-pact` hosted against `unity`, under names that pose as the other seat's.
struct Played {
    log: Vec<u8>,
    verdict: Value,
}

fn play(set: Option<&str>) -> Played {
    let (host, guest) = (User::new(), User::new());
    host.run("id --name guest");
    guest.run("id --name host");
    std::fs::write(host.path("set.ron"), set.unwrap_or_default()).unwrap();
    let cards = if set.is_some() { "--cards set.ron" } else { "" };
    let (hosting, invite) = host.host(&format!("--deck blood-pact {cards}"));
    let joined = guest.join(&invite, "--deck unity").finish();
    let verdict = assert_verified(&hosting.finish(), &joined);
    assert_eq!(joined.json()[0]["card_differences"], verdict["card_differences"]);
    Played { log: std::fs::read(host.match_file("fdlog")).unwrap(), verdict }
}

/// The released set, with the cost of one card changed.
static RIGGED_SET: LazyLock<String> = LazyLock::new(|| {
    let source = Astra::released_sets().last().unwrap().source();
    let (before, card) = source.split_at(source.find("\"Ragetusk\"").unwrap());
    format!("{before}{}", card.replacen("cost: 4", "cost: 1", 1))
});
static FAIR: LazyLock<Played> = LazyLock::new(|| play(None));
static RIGGED: LazyLock<Played> = LazyLock::new(|| play(Some(&RIGGED_SET)));

fn organiser() -> User {
    let user = User::new();
    std::fs::create_dir(user.path("league")).unwrap();
    std::fs::write(user.path("league/fair.fdlog"), &FAIR.log).unwrap();
    std::fs::write(user.path("league/rigged.fdlog"), &RIGGED.log).unwrap();
    std::fs::write(user.path("rigged.ron"), &*RIGGED_SET).unwrap();
    user
}

#[test]
fn rigged_cards_show_in_the_first_line_the_json_and_the_table() {
    const CHANGE: &str = "\"Ragetusk\" has cost 1 instead of 4";
    let user = organiser();
    assert_eq!(RIGGED.verdict["decks"], FAIR.verdict["decks"]);
    assert_eq!(RIGGED.verdict["card_differences"], json!([CHANGE]));
    assert_eq!(
        [&FAIR, &RIGGED].map(|it| it.verdict["terms"]["custom_cards"].clone()),
        [false, true]
    );
    let said = format!("the cards were custom: {CHANGE}");
    assert!(user.run_as_text("verify league/rigged.fdlog").lines[0].ends_with(&said));
    let table = user.run_as_text("verify --by-match league").lines;
    assert_eq!(table.iter().filter(|line| line.ends_with(&said)).count(), 1, "{table:#?}");
}

#[test]
fn an_overlay_is_played_as_a_whole_set_whose_bans_reach_the_guest() {
    let (host, guest) = (User::new(), User::new());
    let overlay =
        r#"Overlay(base: "astra-1", change: [(name: "Brand", cost: 2)], ban: ["Enrage"])"#;
    std::fs::write(host.path("set.ron"), overlay).unwrap();
    let (hosting, invite) = host.host("--deck unity --cards set.ron");
    let refused = guest.join(&invite, "--deck blood-pact").finish();
    assert!(refused.stderr.contains("\"Enrage\" is banned in this card set"), "{}", refused.stderr);
    let joined = guest.join(&invite, "--deck unity").finish();
    let verdict = assert_verified(&hosting.finish(), &joined);
    let phrases = json!(["\"Brand\" has cost 2 instead of 1", "\"Enrage\" is banned"]);
    assert_eq!(
        [&joined.json()[0]["card_differences"], &verdict["card_differences"]],
        [&phrases; 2]
    );

    std::fs::copy(guest.match_file("fdlog"), host.path("played.fdlog")).unwrap();
    let listed = host.run("cards --diff played.fdlog").json();
    assert_eq!(json!([listed[0]["phrase"], listed[1]["phrase"]]), phrases);
    assert_eq!(host.run("verify played.fdlog --cards set.ron").code, Some(0));
    assert!(text(&host.run("log played.fdlog --card-set").last()["source"]).contains("CardSet("));
}

#[test]
fn the_winner_is_named_by_seat_key_and_name_together() {
    let (user, seat) = (organiser(), FAIR.verdict["winner"].as_u64().unwrap() as usize);
    let [role, name] = [["host", "guest"], ["guest", "host"]][seat];
    let tag = format!("{:.12} \"{name}\"", text(&FAIR.verdict["keys"][seat]));
    let lines = user.run_as_text("verify league/fair.fdlog").lines;
    assert_eq!(lines[0], format!("verified: the {role} ({tag}) won"));
    assert!(lines.contains(&format!("  winner   the {role} ({tag})")), "{lines:#?}");
    let table = user.run_as_text("verify league").lines;
    let row = table.iter().find(|line| {
        line.starts_with("verified  ")
            && line.contains(&format!("{tag} "))
            && line.contains("astra")
    });
    assert!(words(row.unwrap()).skip(5).take(2).eq([["1-0", "0-1"][seat], role]), "{row:?}");

    std::fs::copy(golden("cheated.fdlog"), user.path("cheated.fdlog")).unwrap();
    let lines = user.run_as_text("verify cheated.fdlog").lines;
    assert!(lines.iter().any(|line| line.starts_with("  cheated  the guest (")), "{lines:#?}");
}

#[test]
fn every_verdict_says_how_its_match_ended() {
    for (name, ending) in [
        ("astra", json!("played")),
        ("cheated-in-audit", json!("resignation")),
        ("cheated", json!("offence")),
        ("unfinished", Value::Null),
        ("incompatible", Value::Null),
    ] {
        let log = std::fs::read(golden(&format!("{name}.fdlog"))).unwrap();
        let verdict = json!(facedown::verify_log(&log));
        assert_eq!(
            (&verdict["ending"], &verdict["terms"]["best_of"]),
            (&ending, &json!(1)),
            "{name}"
        );
        assert_eq!(
            verdict["wrong_digest"],
            if name == "incompatible" { json!(1) } else { Value::Null }
        );
    }
}

#[test]
fn a_requirement_that_is_not_met_is_named_with_exit_code_2() {
    let user = organiser();
    let [host, guest] = [0, 1].map(|seat| text(&FAIR.verdict["keys"][seat]));
    let (fingerprint, other) =
        (text(&FAIR.verdict["decks"][1]).to_uppercase(), text(&RIGGED.verdict["keys"][0]));
    std::fs::write(user.path("typo.txt"), "3 Ragetsk").unwrap();
    let doubtful = text(&user.run("deck export unity").last()["list"]) + "Bench\n1 Banner Squire";
    std::fs::write(user.path("doubtful.txt"), doubtful).unwrap();
    let both = format!("--player {guest} --player {host}");
    let set = std::fs::read_to_string(user.path("rigged.ron")).unwrap();
    let resaved = format!("\r\n{}\r\n", set.replace("    ", "\t").replace('\n', " \r\n"));
    std::fs::write(user.path("resaved.ron"), resaved).unwrap();
    let cases: [(&str, &str, &[&str]); 15] = [
        ("rigged", "--cards resaved.ron", &[]),
        ("fair", &format!("{both} --deck unity --deck blood-pact --no-custom-cards"), &[]),
        ("fair", &format!("{both} --deck {fingerprint} --best-of 1 --clock 300 --game astra"), &[]),
        ("rigged", "--cards rigged.ron --deck unity --deck blood-pact", &[]),
        ("fair", "--best-of 3", &["a best of 1, not of 3"]),
        ("fair", "--game legions --clock off", &["not Legions of Will", "not no clock"]),
        ("fair", "--cards rigged.ron", &["not the required one"]),
        ("rigged", "--no-custom-cards", &["a custom one"]),
        ("fair", &format!("--player {host} --player {other}"), &[&other]),
        ("fair", &format!("{both} --deck blood-pact --deck unity"), &["blood-pact", "unity"]),
        ("fair", "--deck unity --deck unity", &["the host ("]),
        ("fair", "--deck righteous-order", &["not shown to have been played"]),
        ("fair", "--deck ember-host", &["not for Echoes of Astra"]),
        ("fair", "--deck doubtful.txt", &["may have been misread (line"]),
        ("fair", "--deck typo.txt", &["Ragetsk"]),
    ];
    for (log, flags, expected) in cases {
        let ended = user.run(&format!("verify league/{log}.fdlog {flags}"));
        let unmet = ended.last()["unmet"].as_array().unwrap().iter().map(text).collect::<Vec<_>>();
        assert_eq!(ended.code, Some(if expected.is_empty() { 0 } else { 2 }), "{flags}: {unmet:?}");
        assert_eq!(unmet.len(), expected.len(), "{flags}: {unmet:?}");
        assert!(
            unmet.iter().zip(expected).all(|(said, words)| said.contains(words)),
            "{flags}: {unmet:?}"
        );
    }
    let summary = user.run_as_text("verify league --no-custom-cards");
    assert_eq!(summary.lines.last().unwrap(), "In all: 1 verified, 1 not as required");
    assert_error(&user.run("verify league --deck nowhere"), "no deck or file");
    assert_error(&user.run("verify league --cards typo.txt"), "typo.txt: line 1");
    // No audit was due, so a cheat is still reported as one.
    std::fs::copy(golden("cheated.fdlog"), user.path("cheated.fdlog")).unwrap();
    assert_eq!(user.run("verify cheated.fdlog --deck unity --deck unity").code, Some(1));
    assert_error(&user.run(&format!("verify league --player {host} --player {host}")), "twice");
}

#[test]
fn by_match_no_cut_or_spoilt_copy_lowers_the_result() {
    let user = organiser();
    let mut spoilt = FAIR.log.clone();
    spoilt[FAIR.log.len() / 2] ^= 1;
    std::fs::write(user.path("league/a-cut.fdlog"), &FAIR.log[..FAIR.log.len() / 2]).unwrap();
    assert_eq!(user.run("verify league").code, Some(3));
    std::fs::write(user.path("league/b-spoilt.fdlog"), spoilt).unwrap();
    let ended = user.run("verify league --by-match");
    assert_eq!((ended.code, ended.lines.len()), (Some(0), 2));
    let fair = &ended.json()[0];
    assert_eq!((&fair["head"], &fair["winner"]), (&FAIR.verdict["head"], &FAIR.verdict["winner"]));
    let each: Vec<_> =
        fair["logs"].as_array().unwrap().iter().map(|log| text(&log["verdict"])).collect();
    assert_eq!(each, ["unfinished", "damaged", "verified"]);
    assert!(ended.stderr.contains("In all: 2 verified"), "{}", ended.stderr);
}

#[test]
fn a_guest_sits_down_only_on_the_terms_that_it_requires() {
    let (host, guest) = (User::new(), User::new());
    let [host_key, guest_key] = [&host, &guest].map(|user| text(&user.run("id").last()["key"]));
    let (hosting, invite) = host.host("--deck unity --clock 200");
    for (flags, cause) in [
        (&*format!("--opponent {guest_key}"), "the invite is from the key"),
        ("--best-of 3", "a best of 1, not of 3"),
        ("--clock 300", "has 200 s for each move, not 300"),
    ] {
        assert_error(&guest.join(&invite, &format!("--deck unity {flags}")).finish(), cause);
    }
    assert!(guest.run("matches").lines.is_empty());
    let flags = format!("--deck unity --opponent {host_key} --best-of 1 --clock 200");
    let joined = guest.join(&invite, &flags).finish();
    assert_verified(&hosting.finish(), &joined);
}

#[test]
fn only_an_admitted_key_can_use_the_invite_even_after_a_resume() {
    let (host, guest, stranger) = (User::new(), User::new(), User::new());
    let key = text(&guest.run("id").last()["key"]);
    let (hosting, invite) = host.host(&format!("--deck unity --admit {key}"));
    assert_error(&stranger.join(&invite, "--deck unity").finish(), "did not let you sit down");
    hosting.kill();
    let mut hosting = host.start("resume --bot greedy");
    let invite = text(&hosting.next("invite")["invite"]);
    assert_error(&stranger.join(&invite, "--deck unity").finish(), "did not let you sit down");
    let joined = guest.join(&invite, "--deck unity").finish();
    assert_verified(&hosting.finish(), &joined);
}
