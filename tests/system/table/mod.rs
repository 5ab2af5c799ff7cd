//! What the browser table's server refuses, and what it never sends.

mod keeping;
mod pictures;
mod starting;

use std::collections::BTreeSet;

use facedown_tests::PageServer;
use serde_json::{Value, json};

#[test]
fn nothing_is_served_without_the_token() {
    let (table, other) = (PageServer::start(), PageServer::start());
    let status = |target: &str| table.raw("GET", target, &[("Host", &table.host)], "").status;
    assert!(table.host.starts_with("127.0.0.1:"));
    for path in ["", "main.js", "api/about"] {
        assert_eq!(status(&format!("/{}/{path}", table.token)), 200, "{path}");
        assert_eq!(status(&format!("/{path}")), 403, "{path}");
        for wrong in [&other.token, &table.token[..31], &format!("{}0", table.token)] {
            assert_eq!(status(&format!("/{wrong}/{path}")), 403, "{path}");
        }
    }
    assert_eq!(status(&format!("/{}", table.token)), 303);
}

#[test]
fn another_host_or_origin_is_refused_even_with_the_token() {
    let table = PageServer::start();
    let port = table.host.split_once(':').unwrap().1;
    let save = |host: &str, origin: Option<&str>| {
        let mut headers = vec![("Host", host), ("Content-Type", "application/json")];
        headers.extend(origin.map(|origin| ("Origin", origin)));
        let target = format!("/{}/api/settings", table.token);
        table.raw("PUT", &target, &headers, r#"{"name":"changed","relays":[]}"#).status
    };
    for host in [&format!("other.example:{port}"), "127.0.0.1:1", "127.0.0.1", ""] {
        assert_eq!(save(host, Some(&format!("http://{host}"))), 403, "{host}");
        let page = table.raw("GET", &format!("/{}/", table.token), &[("Host", host)], "");
        assert_eq!(page.status, 403, "{host}");
    }
    for origin in [None, Some("null"), Some("http://other.example"), Some("http://127.0.0.1:1")] {
        assert_eq!(save(&table.host, origin), 403, "{origin:?}");
    }
    assert_eq!(table.get("about")["settings"]["name"], Value::Null);
    let by_name = format!("localhost:{port}");
    assert_eq!(save(&by_name, Some(&format!("http://{by_name}"))), 200);
    assert_eq!(table.get("about")["settings"]["name"], "changed");
}

#[test]
fn every_answer_carries_a_strict_policy() {
    let table = PageServer::start();
    let replies = ["", "api/about", "missing.js"].map(|path| table.send("GET", path, ""));
    for reply in replies.into_iter().chain([table.raw("GET", "/", &[], "")]) {
        let policy =
            reply.head.lines().find_map(|line| line.strip_prefix("content-security-policy: "));
        let policy = policy.unwrap();
        assert!(policy.starts_with("default-src 'none';"), "{policy}");
        assert!(policy.contains("frame-ancestors 'none'"), "{policy}");
        // Only the page's own script can make a blob, which is how it shows the player's pictures.
        let policy = policy.replace("img-src 'self' blob:;", "");
        assert!(!policy.contains("unsafe") && !policy.contains(['*', ':']), "{policy}");
        assert!(reply.head.contains("x-content-type-options: nosniff"));
    }
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let table = PageServer::start();
    let (long, unknown_card) = (" ".repeat((64 << 10) + 1), r#"{"main":[9999],"side":[]}"#);
    for (method, path, body, status, cause) in [
        ("GET", "../../tests/browser/eslint.config.js", "", 404, "no such page"),
        ("GET", "api/matches/..%2Fidentity.key/log", "", 400, "no match"),
        ("GET", "api/sittings/7", "", 400, "no longer open"),
        ("PUT", "api/settings", &long, 413, "limit"),
        ("POST", "api/sets/astra/check", unknown_card, 400, "not in this set"),
        ("POST", "api/sets?game=legions", "junk", 400, "line 1"),
        ("PUT", "api/sets/astra/decks?name=unity", r#"{"main":[],"side":[]}"#, 400, "built-in"),
        ("POST", "api/nearby", "", 400, "for this machine alone"),
    ] {
        let reply = table.send(method, path, body);
        assert_eq!(reply.status, status, "{path}: {}", reply.body);
        assert!(reply.body.contains(cause), "{path}: {}", reply.body);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_save_that_names_no_revision_spares_a_deck_in_another_case() {
    let table = PageServer::start();
    for (name, main) in [("Burn", "[1]"), ("burn", "[1,2]")] {
        let deck = format!(r#"{{"main":{main},"side":[]}}"#);
        let reply = table.send("PUT", &format!("api/sets/astra/decks?name={name}"), &deck);
        assert_eq!(reply.status, 200);
    }
    let decks = table.send("GET", "api/sets/astra/decks", "").json();
    let saved = decks.as_array().unwrap().iter().filter(|deck| deck["built_in"] == false);
    assert_eq!(saved.count(), 2);
}

#[test]
fn an_answer_applies_once() {
    let table = PageServer::start();
    let sitting = table.practise("astra", "unity");
    let first = table.next_prompt(&sitting, |_| {});
    let answer = json!({"type": "answer", "prompt": first["prompt"]["id"], "choice": 0});
    let commands = format!("{sitting}/commands");
    assert_eq!(table.post(&commands, &answer).status, 200);
    let second = table.next_prompt(&sitting, |_| {});
    assert_eq!(table.post(&commands, &answer).status, 400);
    let after = table.next_prompt(&sitting, |_| {});
    assert_eq!((&after["events"], &after["prompt"]), (&second["events"], &second["prompt"]));
}

#[cfg(unix)]
#[test]
fn stopping_the_lobby_withdraws_its_offers() {
    for signal in [&["INT"], facedown_tests::stop_signals()].concat() {
        let table = PageServer::start();
        let reach = json!({"internet": false, "lan": false});
        let offer = json!({"set": "astra", "deck": "unity", "best_of": 1, "reach": reach});
        table.post("host", &offer).json();
        table.process.signal(signal);
        assert_eq!(table.process.finish().code, Some(0), "{signal}");
        assert_eq!(table.user.path("matches").read_dir().unwrap().count(), 0, "{signal}");
    }
}

/// The guest's cards whose faces `value` gives, anywhere in it.
fn guest_faces(value: &Value) -> BTreeSet<(String, u64)> {
    let mut faces: BTreeSet<_> = match value {
        Value::Array(items) => items.iter().flat_map(guest_faces).collect(),
        Value::Object(fields) => fields.values().flat_map(guest_faces).collect(),
        _ => BTreeSet::new(),
    };
    let key = value["key"].as_str().filter(|key| key.starts_with("c1."));
    faces.extend(key.map(str::to_owned).zip(value["face"].as_u64()));
    faces
}

/// The audit shows afterwards which of the bot's cards were hidden at each event.
#[test]
fn the_page_is_never_sent_the_opponents_hidden_cards() {
    const ANSWERS: usize = 60;
    for (game, deck) in [("astra", "unity"), ("legions", "mire-court")] {
        let table = PageServer::start();
        let sitting = table.practise(game, deck);
        let mut sent = Vec::new();
        for answered in 0.. {
            let snapshot = table.next_prompt(&sitting, |snapshot| sent.push(snapshot.clone()));
            let Some(choices) = snapshot["prompt"]["choices"].as_array() else { break };
            let (prompt, choice) = (&snapshot["prompt"]["id"], answered % choices.len());
            let command = match answered {
                ANSWERS.. => json!({"type": "resign"}),
                _ => json!({"type": "answer", "prompt": prompt, "choice": choice}),
            };
            table.post(&format!("{sitting}/commands"), &command).json();
        }

        let replay = table.post(&format!("{sitting}/replay"), &json!({})).json();
        let mut secrets_kept = 0;
        for mut snapshot in sent.into_iter().filter(|snapshot| !snapshot["view"].is_null()) {
            let event = snapshot["events"].as_u64().unwrap() - 1;
            let seen_by =
                |eyes| guest_faces(&table.get(&format!("replays/{replay}/{event}/{eyes}")));
            let hidden = &seen_by("all") - &seen_by("spectator");
            // Older lines name cards that were public then, and may have been re-sleeved since.
            snapshot["history"].take();
            assert_eq!(&guest_faces(&snapshot) & &hidden, BTreeSet::new(), "{game}, event {event}");
            secrets_kept += hidden.len();
        }
        assert!(secrets_kept > 0, "{game}");
    }
}
