//! The list of stored matches: its totals, filters, pages and cache, and removing dead invites.

use std::fs::File;
use std::time::{Duration, Instant};

use facedown::{Report, verify_log};
use facedown_protocol::{Identity, Log, Secrets, Session};
use facedown_tests::{PATIENCE, PageServer, golden, key_of};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::homes::{abandoned_offer, file_of, finished, half_played, listed};
use super::*;

fn tally(line: &Value) -> [u64; 4] {
    ["won", "lost", "drawn", "undecided"].map(|result| line[result].as_u64().unwrap())
}

#[test]
fn totals_go_by_key_and_fingerprint_and_filters_narrow_them() {
    let (user, owl, impostor) = (User::new(), User::new(), User::new());
    let owls_key = key_of(&owl);
    owl.run("id --name Lark");
    impostor.run(&format!("id --name {:.8}", owls_key));
    let mut list = user.run_as_text("deck export unity").lines;
    list.reverse();
    std::fs::create_dir_all(user.path("decks/astra")).unwrap();
    std::fs::write(user.path("decks/astra/deck-Mine.txt"), list.join("\n")).unwrap();
    let as_host = |verdict: Value| u64::from(verdict["winner"] == 0);
    let first = as_host(finished(&user, &owl, "--deck unity"));
    owl.run("id --name Owl");
    let second = 1 - as_host(finished(&owl, &user, "--deck unity"));
    let third = as_host(finished(&user, &impostor, "--game legions --deck ember-host"));
    half_played(&user, &owl);
    abandoned_offer(&user);
    // Neither the opponent's log of a match nor a stranger's counts.
    let theirs = listed(&impostor, "").remove(0);
    std::fs::copy(file_of(&impostor, &theirs, "fdlog"), user.path("matches/copy.fdlog")).unwrap();
    std::fs::copy(golden("astra.fdlog"), user.path("matches/foreign.fdlog")).unwrap();

    let totals = listed(&user, "--totals");
    let won = first + second + third;
    assert_eq!(tally(&totals[0]), [won, 3 - won, 0, 1]);
    let row = |field: &str, part: &str, value: &str| {
        tally(totals.iter().find(|line| line[field][part] == value).expect(value))
    };
    assert_eq!(row("deck", "name", "Mine"), [first, 1 - first, 0, 1]);
    assert_eq!(row("deck", "name", "blood-pact"), [second, 1 - second, 0, 0]);
    assert_eq!(row("deck", "name", "ember-host"), [third, 1 - third, 0, 0]);
    assert_eq!(row("opponent", "key", &owls_key), [first + second, 2 - first - second, 0, 1]);
    assert_eq!(row("opponent", "name", "Owl"), row("opponent", "key", &owls_key));
    assert_eq!(totals.len(), 1 + 3 + 2);

    let page = PageServer::run_by(user, "");
    let fingerprint = text(&page.user.run("deck check unity").last()["fingerprint"]);
    let filters = [
        (format!("opponent={:.8}", owls_key), 3),
        ("opponent=lark".into(), 3),
        ("opponent=nobody".into(), 0),
        ("deck=mine".into(), 3),
        ("deck=unity".into(), 3),
        (format!("deck={fingerprint:.6}"), 3),
        ("game=legions".into(), 2),
        ("result=undecided".into(), 1),
        ("opponent=Owl&deck=blood-pact".into(), 1),
    ];
    for (filter, count) in filters {
        let flags = format!("--{}", filter.replace('&', " --"));
        assert_eq!(listed(&page.user, &flags).len(), count, "{filter}");
        assert_eq!(page.get(&format!("listing?{filter}"))["count"], count, "{filter}");
    }
    assert_eq!(listed(&page.user, "--resumable").len(), 2);
    assert_eq!(tally(&page.get("totals")["all"]), tally(&totals[0]));
    assert_eq!(tally(&listed(&page.user, "--totals --practice")[0]), [0; 4]);
}

#[test]
fn only_a_result_that_the_verdict_supports_counts() {
    let users = [User::new(), User::new()];
    let winner = finished(&users[0], &users[1], "--deck unity")["winner"].as_u64().unwrap();
    let user = &users[winner as usize];
    let (path, mut seen) = (user.match_file("fdlog"), Vec::new());
    let whole = std::fs::read(&path).unwrap();
    for length in (whole.len() - 900..=whole.len()).rev().step_by(20) {
        let report = verify_log(&whole[..length]);
        if !seen.contains(&report.verdict.to_string()) {
            seen.push(report.verdict.to_string());
            std::fs::write(&path, &whole[..length]).unwrap();
            let won = u64::from(report.winner.is_some());
            assert_eq!(tally(&listed(user, "--totals")[0]), [won, 0, 0, 1 - won]);
        }
    }
    assert!(
        ["verified", "unaudited", "unfinished"].iter().all(|kind| seen.iter().any(|it| it == kind))
    );
}

#[test]
fn a_weaker_log_of_a_match_takes_no_win_away() {
    let users = [User::new(), User::new()];
    let winner = finished(&users[0], &users[1], "--deck unity")["winner"].as_u64().unwrap();
    let user = &users[winner as usize];
    let whole = std::fs::read(user.match_file("fdlog")).unwrap();
    for length in (whole.len() - 900..whole.len()).step_by(100) {
        std::fs::write(user.path("matches/theirs.fdlog"), &whole[..length]).unwrap();
        assert_eq!(tally(&listed(user, "--totals")[0]), [1, 0, 0, 0], "{length}");
    }
}

#[test]
fn pages_cover_the_list_once_and_a_program_still_gets_all_of_it() {
    let user = User::new();
    std::fs::create_dir(user.path("matches")).unwrap();
    for number in 0..205 {
        std::fs::write(user.path(&format!("matches/{number}.fdlog")), "no log at all").unwrap();
    }
    let page = PageServer::run_by(user, "");
    let names = |all: &[Value]| all.iter().map(|each| text(&each["name"])).collect::<Vec<_>>();
    let all = names(&listed(&page.user, ""));
    assert_eq!((all.len(), &names(page.get("matches").as_array().unwrap())), (205, &all));
    assert_eq!(names(&listed(&page.user, "--page 2")), all[30..60]);
    assert_eq!(names(&listed(&page.user, "--limit 100 --page 3")), all[200..]);
    assert!(listed(&page.user, &format!("--page {}", usize::MAX)).is_empty());
    for (query, range) in [("offset=7&limit=5", 7..12), ("limit=999", 0..200), ("offset=999", 0..0)]
    {
        let listing = page.get(&format!("listing?{query}"));
        assert_eq!(names(listing["matches"].as_array().unwrap()), all[range]);
        assert_eq!(listing["count"], 205);
    }
}

/// Lists until the cache holds `wanted`. A file that has only just changed is not cached.
fn cache_with(user: &User, wanted: &str) -> String {
    let deadline = Instant::now() + PATIENCE;
    loop {
        listed(user, "");
        let cache = std::fs::read_to_string(user.path("matches.cache")).unwrap_or_default();
        if cache.contains(wanted) {
            return cache;
        }
        assert!(Instant::now() < deadline, "{wanted} was never cached");
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[test]
fn the_cache_serves_only_the_same_files_key_and_program() {
    const MARK: &str = "read from the cache";
    let user = User::with_copy_of(&golden("0.1.0/home"));
    let (truth, cache) = (listed(&user, ""), user.path("matches.cache"));
    let stored = truth.iter().find(|each| each["terms"]["game"] == "legions").unwrap();
    let reason = text(&stored["verdict"]["reason"]);
    // A cache that says something else, with the right hash, shows whether it is being used.
    let mark = |user: &User| {
        let json = cache_with(user, &text(&stored["match"]))[64..].replace(&reason, MARK);
        std::fs::write(&cache, hex::encode(Sha256::digest(&json)) + &json).unwrap();
    };
    let is_marked = |user: &User| user.run("matches").lines.concat().contains(MARK);
    mark(&user);
    assert!(is_marked(&user));

    let marked = std::fs::read(&cache).unwrap();
    let flipped = String::from_utf8_lossy(&marked).replacen("\"Over\"", "\"Playing\"", 1);
    for spoilt in [&b""[..], &marked[..marked.len() / 2], &[0; 5000], flipped.as_bytes()] {
        std::fs::write(&cache, spoilt).unwrap();
        assert_eq!(listed(&user, ""), truth);
    }
    std::fs::remove_file(&cache).unwrap();
    std::fs::create_dir(&cache).unwrap();
    assert_eq!(listed(&user, ""), truth);
    std::fs::remove_dir(&cache).unwrap();

    mark(&user);
    let key = std::fs::read(user.path("identity.key")).unwrap();
    std::fs::copy(golden("0.1.0/opponent/identity.key"), user.path("identity.key")).unwrap();
    assert!(!is_marked(&user));
    std::fs::write(user.path("identity.key"), key).unwrap();

    mark(&user);
    let update = user.path(&format!("update{}", std::env::consts::EXE_SUFFIX));
    std::fs::copy(facedown_tests::binary(), &update).unwrap();
    let user = user.using(&update);
    assert_eq!(listed(&user, ""), truth);

    // One bit changes, while the length and, where that is not the only sign, the date stay.
    mark(&user);
    let path = file_of(&user, stored, "fdlog");
    let (mut log, date) = (std::fs::read(&path).unwrap(), path.metadata().unwrap().modified());
    log[2000] ^= 1;
    std::fs::write(&path, log).unwrap();
    if cfg!(unix) {
        File::options().write(true).open(&path).unwrap().set_modified(date.unwrap()).unwrap();
    }
    let now = listed(&user, "").into_iter().find(|each| each["name"] == stored["name"]).unwrap();
    assert_eq!(
        (&now["verdict"]["verdict"], &now["result"]),
        (&json!("damaged"), &json!("undecided"))
    );
}

#[test]
fn every_kind_of_verdict_reads_back_as_it_was_written() {
    let paths = golden("").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let logs: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|it| it == "fdlog")).collect();
    assert!(logs.len() > 10);
    for report in logs.iter().map(|path| verify_log(&std::fs::read(path).unwrap())) {
        assert_eq!(serde_json::from_value::<Report>(json!(report)).unwrap(), report);
    }
}

/// Stores what a guest has once it has accepted an offer whose host then vanished.
fn unanswered_acceptance(guest: &User) {
    use facedown_engine::astra::Astra;
    use facedown_engine::{Game, decklist};
    let host = User::new();
    abandoned_offer(&host);
    let log = Log::read(&std::fs::read(host.match_file("fdlog")).unwrap()).unwrap();
    let key = std::fs::read_to_string(guest.path("identity.key")).unwrap();
    let key = hex::FromHex::from_hex(key.trim().rsplit(':').next().unwrap()).unwrap();
    let deck = decklist::starter::<Astra>(Astra::released_sets().last().unwrap(), "unity").unwrap();
    let (identity, secrets) = (Identity::from_secret(key), Secrets::new([7; 32], deck));
    std::fs::write(guest.path("matches/accepted.secrets"), secrets.to_bytes()).unwrap();
    let session = Session::<Astra>::join(identity, "", log.offer().clone(), secrets).unwrap();
    std::fs::write(guest.path("matches/accepted.fdlog"), session.log_bytes()).unwrap();
}

#[test]
fn only_dead_invites_are_removed_and_an_acceptance_only_by_name() {
    let user = User::new();
    finished(&user, &User::new(), "--deck unity");
    let open = half_played(&user, &User::new());
    unanswered_acceptance(&user);
    std::fs::write(user.path("matches/junk.fdlog"), "junk").unwrap();
    let (hosting, invite) = user.host("--deck unity");
    let files = || user.path("matches").read_dir().unwrap().count();
    let (kept, files_before) = (listed(&user, ""), files());
    abandoned_offer(&user);
    abandoned_offer(&user);

    assert_eq!(listed(&user, "--prune").len(), 2);
    assert!(listed(&user, "--prune").is_empty());
    assert_eq!((&listed(&user, ""), files()), (&kept, files_before));
    for stored in kept.iter().filter(|stored| stored["name"] != "accepted") {
        assert!(stored["dead_invite"].is_null());
        let refused = user.run(&format!("matches --remove {}", text(&stored["name"])));
        assert_error(&refused, "was not removed");
    }
    assert_error(&user.run(&format!("matches --remove {open:.8}")), "was not removed");
    assert_error(&user.run("matches --remove ../identity"), "no match");
    assert_error(&user.run("matches --prune --game legions"), "cannot be used with");
    assert_eq!(listed(&user, "--remove accepted")[0]["dead_invite"], "acceptance");
    assert_eq!(listed(&user, "").len(), kept.len() - 1);

    let guest = User::new();
    let joined = guest.join(&invite, "--deck unity").finish();
    assert_verified(&hosting.finish(), &joined);
}
