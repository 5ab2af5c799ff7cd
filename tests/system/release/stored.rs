//! `tests/golden/RELEASE`: a lived-in home that the release's own program wrote, the home of an
//! opponent in mid-match, and what that program showed of the first.

use facedown_tests::{
    PageServer, QUIC, TCP, User, assert_verified, await_event, copy_folder, golden, text,
};
use serde_json::{Map, Value, json};

use super::{recorded_release, release_names};

const GAMES: [(&str, &str); 2] = [("astra", "unity"), ("legions", "mire-court")];

/// It was stored on TCP. Back on those ports, two runs of these tests would meet each other's copy.
fn stored_user(release: &str, folder: &str) -> User {
    let user = User::on(QUIC);
    copy_folder(&golden(release).join(folder), &user.path(""));
    user
}

fn fields(object: &Value, names: &[&str]) -> Value {
    names.iter().map(|name| (*name, object[name].clone())).collect()
}

/// All that a home holds, as its owner is shown it, without paths, times or wording.
fn contents(user: User) -> Map<String, Value> {
    let page = PageServer::run_by(user, "");
    let run = |line: &str| page.user.run(line);
    let mut contents = Map::new();
    contents.insert("id".into(), fields(&run("id").last(), &["key", "name"]));
    contents.insert("settings".into(), fields(&run("settings").last(), &["name", "relays"]));
    contents.insert("preferences".into(), page.get("about")["preferences"].take());
    for (game, _) in GAMES {
        let deck = run(&format!("deck check Zoë --game {game}")).last();
        contents.insert(format!("{game} deck"), fields(&deck, &["legal", "main", "side"]));
    }
    for stored in run("matches").json() {
        let listed = json!([
            fields(&stored, &["match", "you", "resumable", "practice"]),
            fields(
                &stored["terms"],
                &["game", "best_of", "clock_seconds", "spectators", "card_set"]
            ),
            fields(&stored["verdict"], &["verdict", "winner", "names", "keys", "decks", "head"]),
        ]);
        contents.insert(text(&stored["name"]), listed);
    }
    contents
}

#[test]
fn a_releases_home_shows_all_that_the_release_showed() {
    for release in release_names() {
        let shown = std::fs::read(golden(&release).join("contents.json")).unwrap();
        let shown: Map<String, Value> = serde_json::from_slice(&shown).unwrap();
        let now = contents(stored_user(&release, "home"));
        for (item, then) in &shown {
            assert_eq!(now.get(item), Some(then), "{release}: {item}");
        }
    }
}

#[test]
fn a_releases_matches_give_their_verdict_or_go_on() {
    for release in release_names() {
        let [user, opponent] = ["home", "opponent"].map(|folder| stored_user(&release, folder));
        // The saved relay is long gone.
        assert_eq!(user.run("settings --no-relay").code, Some(0));
        let (open, over): (Vec<_>, Vec<_>) =
            user.run("matches").json().into_iter().partition(|stored| stored["resumable"] == true);
        assert!(open.len() == 1 && !over.is_empty(), "{release}");
        for stored in over {
            let ended = user.run(&format!("resume {} --bot greedy", text(&stored["name"])));
            assert_eq!((ended.code, &ended.last()["head"]), (Some(0), &stored["verdict"]["head"]));
        }
        let mut hosting = opponent.start("resume --bot greedy");
        let invite = text(&hosting.next("invite")["invite"]);
        let joined = user.run(&format!("resume --bot greedy --invite {invite}"));
        assert_eq!(assert_verified(&hosting.finish(), &joined)["match"], open[0]["match"]);
    }
}

/// Writes a release's folder, unless it exists.
#[test]
#[ignore = "tests/release/record runs it"]
fn record() {
    let folder = golden(&recorded_release());
    if folder.exists() {
        return;
    }
    let (opponent, operator) = (User::new(), User::new());
    let mut relay = operator.start(&format!("relay --listen {TCP}"));
    let user = use_the_page(User::new());

    let (hosting, invite) = opponent.host("--deck blood-pact --best-of 3 --clock off");
    let mut joining = user.join(&invite, "--deck Zoë --pace 20");
    await_event(&mut joining, 30);
    joining.kill();
    hosting.kill();

    let saved = user.run(&format!("settings --relay {}", text(&relay.next("relay")["address"])));
    assert_eq!(saved.code, Some(0));
    let stranger = User::new();
    let (hosting, invite) = user.host("--deck Zoë --spectators");
    let joined = stranger.join(&invite, "--deck blood-pact").finish();
    assert_verified(&hosting.finish(), &joined);
    let (hosting, invite) = stranger.host("--game legions --deck ember-host");
    let joined = user.join(&invite, "--deck Zoë").finish();
    assert_verified(&hosting.finish(), &joined);

    copy_folder(&user.path(""), &folder.join("home"));
    copy_folder(&opponent.path(""), &folder.join("opponent"));
    std::fs::write(folder.join("contents.json"), format!("{:#}\n", json!(contents(user)))).unwrap();
}

/// Saves a name, the lobby's choices and a deck for each game, and resigns a practice match.
fn use_the_page(user: User) -> User {
    let page = PageServer::run_by(user, "");
    let put = |route: &str, body: &Value| {
        assert_eq!(page.send("PUT", &format!("api/{route}"), body.to_string()).status, 200);
    };
    put("settings", &json!({"name": "Early Bird", "relays": []}));
    put(
        "preferences",
        &json!({
            "set": "legions", "decks": {"astra": "Zoë", "legions": "Zoë"}, "bot": "search-easy",
            "bot_deck": "ember-host", "pace_ms": 0, "practice_best_of": 3, "best_of": 5,
            "clock_seconds": null, "spectators": true,
        }),
    );
    for (game, starter) in GAMES {
        let decks = page.get(&format!("sets/{game}/decks"));
        let deck = decks.as_array().unwrap().iter().find(|deck| deck["name"] == starter).unwrap();
        put(&format!("sets/{game}/decks?name=Zo%C3%AB"), deck);
    }
    let practice = page.practise("astra", "unity");
    page.next_prompt(&practice, |_| {});
    page.post(&format!("{practice}/commands"), &json!({"type": "resign"})).json();
    assert_eq!(page.next_prompt(&practice, |_| {})["stage"], "over");
    assert_eq!(page.send("DELETE", &format!("api/{practice}"), "").status, 200);
    page.process.kill();
    page.user
}
