//! The routes behind the lobby, the deck builder and the replay viewer.

use facedown_tests::{TCP, User, golden, text};
use serde_json::{Value, json};

use super::Observed;
use super::page::{Page, mover_and_other};

const PRACTICE_ANSWERS: usize = 40;
/// One view in this many is fetched from a replay.
const VIEW_STRIDE: usize = 7;

pub fn tour(seen: &Observed) {
    let page = Page::run_by(seen, User::new(), "");
    for route in ["GET /", "GET /main.js", "GET /missing.js", "GET /api/sittings/999"] {
        page.request(route, &[], "");
    }
    // With `--listen` on loopback it refuses, and searches no network.
    page.request("POST /api/nearby", &[], "");
    settings(&page);
    for (game, deck) in [("astra", "unity"), ("legions", "mire-court")] {
        decks(seen, &page, game);
        practice(&page, game, deck);
    }
    replays(seen, &page);
    hosting_and_joining(seen, &page);
    // An idle one, since 0.1.0 can report a panic if it is stopped while a match is running.
    let idle = Page::run_by(seen, User::new(), "");
    idle.call("GET /api/sittings", &[], "");
    seen.run("the lobby, until Ctrl-C", &idle.quit());

    let replay = Page::run_by(seen, User::with_copy_of(&golden("")), "replay astra.fdlog");
    replay.call("GET /api/replays/{}", &["1"], "");
    seen.run("replay, until Ctrl-C", &replay.quit());
}

fn settings(page: &Page) {
    page.call("PUT /api/preferences", &[], json!({"bot": "greedy"}).to_string());
    page.call("GET /api/about", &[], "");
    let relay = User::new().start(&format!("relay --listen {TCP}")).next("relay")["address"].take();
    for relays in [json!([relay]), json!([])] {
        page.call("PUT /api/settings", &[], json!({"name": "Owl", "relays": relays}).to_string());
        page.call("GET /api/about", &[], "");
    }
}

fn decks(seen: &Observed, page: &Page, game: &str) {
    // Each game's cards have fields of their own.
    let route = format!("GET /api/sets/{game}/cards");
    page.call(&route, &[], "");
    let source =
        text(&page.server.user.run(&format!("cards --game {game} --source")).last()["source"]);
    let custom = page.call("POST /api/sets?game={}", &[game], format!("// Our own.\n{source}"));
    let built_in = &page.call("GET /api/sets/{}/decks", &[&text(&custom)], "")[0];

    let unfinished =
        json!({"main": [built_in["main"][9]], "side": [built_in["main"][9]]}).to_string();
    let list = text(&page.call("POST /api/sets/{}/check", &[game], &unfinished)["text"]);
    page.call("POST /api/sets/{}/read", &[game], format!("Deck: Short\n{list}\n3 No Such Card"));
    for (route, title) in [
        ("PUT /api/sets/{}/decks?name=mine", "after saving a deck"),
        ("DELETE /api/sets/{}/decks?name=mine", "after deleting it"),
    ] {
        page.call(route, &[game], &unfinished);
        let listed = page.call("GET /api/sets/{}/decks", &[game], "");
        let is_listed = listed.as_array().unwrap().iter().any(|deck| deck["name"] == "mine");
        seen.fact(title, format_args!("the deck is listed: {is_listed}"));
    }
}

fn reach() -> Value {
    json!({"internet": false, "lan": false})
}

fn practice(page: &Page, game: &str, deck: &str) {
    let practice = json!({
        "set": game, "deck": deck, "best_of": 1, "bot": "greedy", "bot_deck": deck, "pace_ms": 0,
    });
    let seat = page.open("POST /api/practise", &practice);
    let name = text(&seat.until(|now| !now["prompt"].is_null())["name"]);
    page.call("GET /api/matches", &[], "");
    seat.call("DELETE /api/sittings/{}", &Value::Null);

    let stored = json!({"name": name, "reach": reach()});
    let seat = page.open("POST /api/resume", &stored);
    for pass in ["until-attacked", "never"] {
        let orders = json!({"pass": pass, "this_turn": false, "without_answer": pass != "never"});
        seat.send(&json!({"type": "orders", "orders": orders}));
        assert_eq!(seat.snapshot()["orders"], orders);
    }
    seat.command("cancel");
    for answered in 0..=PRACTICE_ANSWERS {
        let now = seat.until(|now| !now["prompt"].is_null() || now["stage"] == "over");
        if answered < PRACTICE_ANSWERS {
            seat.answer(&now, answered);
        } else if now["stage"] != "over" {
            seat.command("resign");
        }
    }
    seat.until(|now| now["stage"] == "over");
    page.call("GET /api/matches", &[], "");

    let logs = [
        seat.request("GET /api/sittings/{}/log"),
        page.request("GET /api/matches/{}/log", &[&name], ""),
    ];
    let uploaded = logs.map(|log| page.call("POST /api/replays", &[], log.bytes));
    let opened = [
        seat.call("POST /api/sittings/{}/replay", &Value::Null),
        page.call("POST /api/matches/{}/replay", &[&name], ""),
    ];
    for replay in uploaded.iter().chain(&opened) {
        let timeline = page.call("GET /api/replays/{}", &[&replay.to_string()], "");
        assert_eq!(timeline["verdict"]["verdict"], "verified");
    }
    page.open("POST /api/rematch", &stored).call("DELETE /api/sittings/{}", &Value::Null);
}

/// Golden logs replay alike for ever, so the words in them can be recorded too.
fn replays(seen: &Observed, page: &Page) {
    page.call(
        "GET /api/replays/{}",
        &[&page.call("POST /api/replays", &[], "junk").to_string()],
        "",
    );
    for (game, log) in [
        ("astra", "astra-random-decks-1"),
        ("astra", "astra-random-decks-2"),
        ("astra", "astra-random-decks-3"),
        ("astra", "astra-random-decks-4"),
        ("astra", "cheated"),
        ("legions", "legions"),
        ("legions", "legions-random-decks"),
    ] {
        let log = std::fs::read(golden(&format!("{log}.fdlog"))).unwrap();
        let replay = page.call("POST /api/replays", &[], log).to_string();
        let timeline = page.call("GET /api/replays/{}", &[&replay], "");
        let steps = timeline["steps"].as_array().unwrap();
        for told in steps.iter().flat_map(|step| step["told"].as_array().unwrap()) {
            seen.word(&format!("a happening in {game}"), told, "kind");
        }
        let eyes = ["all", "host", "guest", "spectator"].into_iter().cycle();
        for (event, eyes) in (0..steps.len()).step_by(VIEW_STRIDE).zip(eyes) {
            let route = format!("GET /api/replays/{{}}/{{}}/{eyes}");
            let mut view = page.request(&route, &[&replay, &event.to_string()], "").json();
            seen.take_view(game, &mut view);
            seen.json("GET /api/replays/{}/{}/{}", &view);
        }
    }
}

fn hosting_and_joining(seen: &Observed, host: &Page) {
    let terms = json!({
        "set": "astra", "deck": "unity", "best_of": 3, "clock_seconds": 1, "spectators": true,
        "reach": reach(),
    });
    let hosted = host.open("POST /api/host", &terms);
    let inviting = hosted.until(|now| !now["invite"].is_null());
    for term in ["best_of", "clock_seconds", "spectators"] {
        assert_eq!(inviting["terms"][term], terms[term], "{term}");
    }
    let invite = json!({"invite": inviting["invite"], "reach": reach()});
    host.open("POST /api/join", &invite).until_phase("failed");

    let guest = Page::run_by(seen, User::new(), "");
    let note_state = |page: &Page| {
        seen.word("GET /api/sittings", &page.call("GET /api/sittings", &[], "")[0], "state");
    };
    note_state(host);
    // A host that is stopped keeps the guest connecting for as long as it takes to look.
    host.server.process.signal("STOP");
    let joined = guest.open("POST /api/join", &invite);
    joined.until_phase("connecting");
    note_state(&guest);
    host.server.process.signal("CONT");
    joined.until_phase("offered");
    note_state(&guest);
    joined.call("POST /api/sittings/{}/accept", &json!({"deck": "blood-pact"}));

    let seats = [hosted, joined];
    let [_, waiting] = mover_and_other(&seats);
    waiting.until(|now| now["waiting"]["can_claim"] == true);
    waiting.command("claim-timeout");
    waiting.until(|now| !now["verdict"].is_null());
}
