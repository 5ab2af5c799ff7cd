//! Matches and homes whose files are missing, empty or garbled.

use std::path::Path;

use facedown_protocol::Log;
use facedown_tests::{PATIENCE, PageServer, golden};
use serde_json::json;

use super::homes::{abandoned_offer, file_of, finished, half_played, listed};
use super::*;

/// Ways to spoil a JSON file; `None` deletes it.
const SPOILT: [Option<&[u8]>; 5] = [
    None,
    Some(b""),
    Some(b"{\"version\": 1, \"hosting\": tr"),
    Some(&[0; 300]),
    Some(b"{\"version\": 1}"),
];

fn spoil(path: &Path, how: Option<&[u8]>) {
    how.map_or_else(|| std::fs::remove_file(path), |bytes| std::fs::write(path, bytes)).unwrap();
}

/// One resumes and gives an invite, and the other resumes with it. Gives what each printed.
fn meet(giver: &User, taker: &User) -> [Ended; 2] {
    let mut giving = giver.start("resume --bot greedy");
    let invite = text(&giving.next("invite")["invite"]);
    let taken = taker.run(&format!("resume --bot greedy --invite {invite}"));
    assert_eq!(taken.code, Some(0), "{}", taken.stderr);
    let given = giving.finish();
    assert_verified(&given, &taken);
    [given, taken]
}

#[test]
fn either_seat_or_both_go_on_without_their_json_whoever_gives_the_invite() {
    let losers = [&[0][..], &[1], &[0, 1]];
    let cases = losers.into_iter().flat_map(|losers| [(losers, 0), (losers, 1)]);
    for ((losers, giver), how) in cases.zip(SPOILT.into_iter().cycle()) {
        let users = [User::new(), User::new()];
        half_played(&users[0], &users[1]);
        for &loser in losers {
            spoil(&users[loser].match_file("json"), how);
            let stored = users[loser].run("matches").last();
            assert_eq!((&stored["you"], &stored["resumable"]), (&json!(loser), &json!(true)));
            assert_eq!(stored["needs_invite"], true);
        }
        let ended = meet(&users[giver], &users[1 - giver]);
        for (seat, ended) in [giver, 1 - giver].into_iter().zip(ended) {
            assert_eq!(ended.stderr.contains(".json is missing"), losers.contains(&seat));
        }
    }
}

/// The first release drew each table's id at random, so the log does not give it.
#[test]
fn a_match_from_the_first_release_goes_on_without_its_json_too() {
    for (losers, giver) in [(&[0][..], 0), (&[0], 1), (&[1], 0), (&[1], 1), (&[0, 1], 0)] {
        let users = ["opponent", "home"].map(|folder| {
            let user = User::on(QUIC);
            facedown_tests::copy_folder(&golden("0.1.0").join(folder), &user.path(""));
            user.run("settings --no-relay");
            user
        });
        for &loser in losers {
            let open = listed(&users[loser], "").into_iter().find(|each| each["resumable"] == true);
            spoil(&file_of(&users[loser], &open.unwrap(), "json"), None);
        }
        meet(&users[giver], &users[1 - giver]);
    }
}

#[test]
fn an_invite_picks_its_own_match_and_never_another() {
    let (host, guest, stranger) = (User::new(), User::new(), User::new());
    let [older, newer] = [(); 2].map(|()| half_played(&host, &guest));
    for stored in listed(&guest, "") {
        spoil(&file_of(&guest, &stored, "json"), None);
    }
    let mut hosting = host.start(&format!("resume {older} --bot greedy"));
    let invite = text(&hosting.next("invite")["invite"]);
    let misplaced = guest.run(&format!("resume {newer} --bot greedy --invite {invite}"));
    assert_error(&misplaced, "leads back to another match");
    let (_hosting, foreign) = stranger.host("--deck unity");
    for name in ["", &newer] {
        let refused = guest.run(&format!("resume {name} --bot greedy --invite {foreign}"));
        assert_error(&refused, "does not come from your opponent");
    }
    let joined = guest.run(&format!("resume --bot greedy --invite {invite}"));
    assert_eq!(assert_verified(&hosting.finish(), &joined)["match"], older);
}

#[test]
fn an_offer_and_a_practice_match_need_no_json_either() {
    let user = User::with_copy_of(&golden("home"));
    let stored = listed(&user, "");
    stored.iter().for_each(|stored| spoil(&file_of(&user, stored, "json"), Some(b"[")));
    spoil(&user.path("practice/matches/2026-12-25-0719-astra-165bb9.json"), Some(b""));
    assert_eq!(listed(&user, "--practice --resumable").len(), 1);
    assert_eq!(user.run("resume --bot greedy").last()["verdict"], "verified");

    let mut hosting = user.start("resume --bot greedy");
    let guest = User::new();
    let joined = guest.join(&text(&hosting.next("invite")["invite"]), "--deck unity").finish();
    assert_verified(&hosting.finish(), &joined);
    let kept = |stored| std::fs::read(file_of(&user, stored, "json.broken-1")).unwrap();
    assert!(stored.iter().all(|stored| kept(stored) == b"["));
}

#[test]
fn bare_resume_takes_the_half_played_match_whatever_is_newer() {
    let (host, guest) = (User::new(), User::new());
    let wanted = half_played(&host, &guest);
    let stranded = half_played(&host, &User::new());
    finished(&host, &User::new(), "--deck unity");
    abandoned_offer(&host);
    for stored in listed(&host, "") {
        if stored["match"] == stranded {
            spoil(&file_of(&host, &stored, "secrets"), None);
        } else if stored["verdict"]["verdict"] == "verified" {
            spoil(&file_of(&host, &stored, "json"), Some(b"{"));
        }
    }
    std::fs::write(host.path("matches/junk.fdlog"), "junk").unwrap();
    std::fs::copy(golden("unfinished.fdlog"), host.path("matches/foreign.fdlog")).unwrap();
    for is_cached in [false, true] {
        let _ = std::fs::remove_file(host.path("matches.cache"));
        is_cached.then(|| host.run("matches"));
        let mut resumed = host.start("resume --bot greedy --pace 60000");
        let first = resumed.next_within(PATIENCE, |_| true).expect("it goes on");
        assert_eq!(first["match"], wanted);
        resumed.next("invite");
        assert!(resumed.kill().stderr.contains("its secrets file is missing"));
    }
}

#[test]
fn a_match_that_cannot_go_on_says_so_and_is_not_passed_over() {
    let (host, guest) = (User::new(), User::new());
    finished(&host, &guest, "--deck unity");
    half_played(&host, &guest);
    let [open, over] = listed(&host, "").try_into().unwrap();
    let secrets = file_of(&host, &open, "secrets");
    let (own, other) = (read(&secrets), read(&file_of(&host, &over, "secrets")));
    for (spoilt, why) in
        [(None, "missing"), (Some(&own[..40]), "damaged"), (Some(&other[..]), "do not belong")]
    {
        spoil(&secrets, spoilt);
        let stored = listed(&host, "").remove(0);
        assert_eq!((&stored["you"], &stored["resumable"]), (&json!(0), &json!(false)));
        assert!(text(&stored["obstacle"]).contains(why), "{stored}");
        assert!(!host.run_as_text("matches").lines.concat().contains("can be resumed"));
        assert_error(&host.run("resume --bot greedy"), why);
    }
    std::fs::write(&secrets, own).unwrap();
    let about = file_of(&host, &open, "json");
    std::fs::write(&about, r#"{"version": 2}"#).unwrap();
    assert_eq!(listed(&host, "")[0]["resumable"], false);
    assert_error(&host.run("resume --bot greedy"), "newer version");
    assert_eq!(read(&about), br#"{"version": 2}"#);
}

#[test]
fn a_log_that_stops_before_its_remembered_end_is_not_played_on() {
    let (host, guest) = (User::new(), User::new());
    finished(&host, &guest, "--deck unity");
    let path = host.match_file("fdlog");
    std::fs::write(&path, &read(&path)[..9000]).unwrap();
    assert_eq!(listed(&host, "")[0]["resumable"], false);
    assert_error(&host.run("resume --bot greedy"), "it had ended");
}

/// A later event of the opponent's stops nothing, or they could strand a match by sending a log.
#[test]
fn a_copy_is_not_played_on_if_another_log_shows_that_its_player_signed_more() {
    let users = [User::new(), User::new()];
    finished(&users[0], &users[1], "--deck unity");
    for (seat, user) in users.iter().enumerate() {
        let stored = listed(user, "").remove(0);
        let (name, path) = (text(&stored["name"]), file_of(user, &stored, "fdlog"));
        let whole = read(&path);
        let events_in = |length: &usize| Log::read(&whole[..*length]).map_or(0, |log| log.events());
        let cut = |events| &whole[..(0..).step_by(50).find(|it| events_in(it) == events).unwrap()];
        let lines = user.run(&format!("log {name}")).json();
        spoil(&file_of(user, &stored, "json"), None);
        for author in [1 - seat, seat] {
            let mut events = lines.iter().filter(|line| line["type"] == "event").skip(20);
            let next = events.find(|line| line["author"] == author).unwrap();
            let seq = next["seq"].as_u64().unwrap() as u32;
            std::fs::write(&path, cut(seq)).unwrap();
            std::fs::write(user.path("matches/later.fdlog"), cut(seq + 1)).unwrap();
            assert_eq!(listed(user, "--resumable").len(), usize::from(author != seat));
        }
        for wanted in ["", &name, &text(&stored["match"])] {
            let _ = std::fs::remove_file(user.path("matches.cache"));
            assert_error(&user.run(&format!("resume {wanted} --bot greedy")), "later.fdlog holds");
        }
    }
}

#[test]
fn an_invite_that_was_given_to_resume_by_mistake_can_still_be_joined() {
    let (host, guest) = (User::new(), User::new());
    let old = half_played(&host, &guest);
    spoil(&guest.match_file("json"), None);
    let (hosting, invite) = host.host("--deck unity");
    let mut mistaken = guest.start(&format!("resume --bot greedy --invite {invite}"));
    assert_eq!(mistaken.next("match")["match"], old);
    mistaken.kill();
    let mut joining = guest.join(&invite, "--deck blood-pact");
    assert_ne!(joining.next("match")["match"], old);
    assert_verified(&hosting.finish(), &joining.finish());
}

#[test]
fn the_key_and_the_log_alone_show_whose_seat_is_whose() {
    let users = [User::new(), User::new()];
    let winner = finished(&users[0], &users[1], "--deck unity")["winner"].take();
    half_played(&users[0], &users[1]);
    for (seat, user) in users.iter().enumerate() {
        let copy = User::new();
        std::fs::create_dir(copy.path("matches")).unwrap();
        for stored in listed(user, "").iter().rev() {
            std::fs::copy(file_of(user, stored, "fdlog"), file_of(&copy, stored, "fdlog")).unwrap();
        }
        std::fs::copy(user.path("identity.key"), copy.path("identity.key")).unwrap();
        let stored = listed(&copy, "");
        assert!(stored.iter().all(|each| each["you"] == seat && each["resumable"] == false));
        let result = if winner == seat { "won" } else { "lost" };
        assert_eq!(listed(&copy, &format!("--result {result}")).len(), 1);

        // All of a match's files, without its key, are somebody else's.
        spoil(&user.path("identity.key"), None);
        user.run("id");
        let stored = listed(user, "");
        assert!(stored.iter().all(|each| each["you"].is_null() && each["resumable"] == false));
    }
}

fn read(path: &Path) -> Vec<u8> {
    std::fs::read(path).unwrap()
}

#[test]
fn broken_settings_are_named_and_kept_and_stop_nothing() {
    let too_long = vec![b' '; 2 << 20];
    let bad_name = format!(r#"{{"version": 1, "name": "{}"}}"#, "x".repeat(65));
    let cases: [&[u8]; 5] =
        [b"", b"{\"version\": 1, \"name\": \"Night", &[0xff; 9], &too_long, bad_name.as_bytes()];
    let user = User::new();
    for (number, broken) in (1..).zip(cases) {
        std::fs::write(user.path("settings.json"), broken).unwrap();
        for line in ["id", "settings", "id --name Owl"] {
            let ended = user.run(line);
            assert_eq!(ended.code, Some(0), "{ended:?}");
            assert_eq!(ended.stderr.matches("warning: cannot read").count(), 1, "{ended:?}");
            assert!(ended.stderr.contains(&format!("settings.json.broken-{number}")));
        }
        assert!(read(&user.path(&format!("settings.json.broken-{number}"))) == broken);
        let mended = user.run("settings");
        assert_eq!((&mended.last()["name"], &*mended.stderr), (&json!("Owl"), ""));
    }
    std::fs::write(user.path("settings.json"), "").unwrap();
    finished(&user, &User::new(), "--deck unity");
    finished(&User::new(), &user, "--deck unity");

    let from_notepad = "\u{feff}{\r\n\"version\": 1, \"name\": \"Zoë\"}\r\n";
    std::fs::write(user.path("settings.json"), from_notepad).unwrap();
    assert_eq!(user.run("id").last()["name"], "Zoë");
}

#[test]
fn the_page_names_each_broken_file_and_saves_over_none() {
    let user = User::new();
    std::fs::create_dir_all(user.path("decks/astra")).unwrap();
    let oversized = "1 Ragetusk\n".repeat(30_000);
    let files =
        [("settings.json", ""), ("table.json", "[1"), ("decks/astra/deck-big.txt", &oversized)];
    files.iter().for_each(|(name, text)| std::fs::write(user.path(name), text).unwrap());
    let decks = user.run("deck list");
    assert!(decks.code == Some(0) && decks.stderr.contains("deck-big.txt"), "{decks:?}");
    assert_eq!((decks.lines.len(), &decks.last()["legal"]), (4, &json!(false)));

    let page = PageServer::run_by(user, "");
    let warnings = page.get("about")["warnings"].take();
    let starter = page.get("sets/astra/decks")[0].take();
    page.next_prompt(&page.practise("astra", "unity"), |_| {});
    let saves = [
        ("settings", json!({"name": "Owl", "relays": []})),
        ("preferences", json!({"bot": "greedy"})),
        ("sets/astra/decks?name=big", starter),
    ];
    for (place, ((name, held), (route, body))) in files.iter().zip(&saves).enumerate() {
        assert!(text(&warnings[place]).contains(name.rsplit('/').next().unwrap()), "{warnings}");
        assert_eq!(page.send("PUT", &format!("api/{route}"), body.to_string()).status, 200);
        assert!(read(&page.user.path(&format!("{name}.broken-1"))) == held.as_bytes());
    }
    assert_eq!(page.get("about")["warnings"], json!([]));

    let newer = r#"{"version": 2, "name": ["Owl"]}"#;
    for ((name, _), (route, body)) in files.iter().zip(&saves).take(2) {
        std::fs::write(page.user.path(name), newer).unwrap();
        assert!(page.get("about")["warnings"].to_string().contains(name));
        let refused = page.send("PUT", &format!("api/{route}"), body.to_string());
        assert!(refused.body.contains("newer version"), "{}", refused.body);
    }
    assert_eq!(page.user.run("id").code, Some(0));
    assert_error(&page.user.run("id --name Lark"), "newer version");
    assert!(files[..2].iter().all(|(name, _)| read(&page.user.path(name)) == newer.as_bytes()));
}
