//! Exporting a key with its decks and matches, and importing it elsewhere.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::path::PathBuf;

use facedown_tests::{PageServer, golden};
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::homes::{file_of, finished, half_played, listed};
use super::*;

/// The first release's home, with three finished matches and one that is not, and its export.
fn exported() -> (User, Vec<u8>) {
    let user = User::with_copy_of(&golden("0.1.0/home"));
    user.run("settings --site https://cards.example.org/");
    let ended = user.run("export me.fdexport");
    assert!(ended.stderr.contains("secret key") && ended.stderr.contains("1 unfinished"));
    assert_eq!((&ended.last()["decks"], &ended.last()["matches"]), (&json!(2), &json!(3)));
    let file = std::fs::read(user.path("me.fdexport")).unwrap();
    (user, file)
}

fn import(user: &User, file: &[u8], flags: &str) -> Ended {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("export"), file).unwrap();
    let mut command = user.command(&format!("import {flags} --json"));
    Process::start(command.arg(folder.path().join("export"))).finish()
}

/// Every file in the home that holds anything of the player's.
fn contents(user: &User) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = walkdir::WalkDir::new(user.path("")).into_iter().map(|it| it.unwrap().into_path());
    let files = paths.filter(|path| path.is_file() && !path.ends_with("matches.cache"));
    let read = files.map(|path| (path.clone(), std::fs::read(path).unwrap()));
    read.filter(|(_, bytes)| !bytes.is_empty()).collect()
}

fn entries(file: &[u8]) -> BTreeMap<String, Vec<u8>> {
    let mut archive = ZipArchive::new(Cursor::new(file)).unwrap();
    let read = |place| {
        let (mut entry, mut bytes) = (archive.by_index(place).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        (String::from_utf8(entry.name_raw().into()).unwrap(), bytes)
    };
    (0..ZipArchive::new(Cursor::new(file)).unwrap().len()).map(read).collect()
}

/// The export with another manifest, and with one more entry that has a hostile name.
fn changed(file: &[u8], change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut entries = entries(file);
    let mut manifest = serde_json::from_slice(&entries["export.json"]).unwrap();
    change(&mut manifest);
    entries.insert("export.json".into(), manifest.to_string().into());
    entries.insert("../escaped".into(), std::fs::read(golden("astra.fdlog")).unwrap());
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(&bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_new_computer_shows_the_same_player_and_can_sign_in_no_match_of_the_old() {
    let ((old, file), new) = (exported(), User::new());
    assert_error(&old.run("export me.fdexport"), "exists already");
    assert_error(&new.run("export"), "no key");
    assert_eq!(import(&new, &file, "").last()["matches"], 3);

    for line in ["settings", "deck list", "deck list --game legions"] {
        assert_eq!(new.run(line).lines, old.run(line).lines, "{line}");
    }
    assert_eq!(new.run("id").last()["key"], old.run("id").last()["key"]);
    let shown = |stored: &Value| {
        ["match", "you", "updated_ms", "practice", "result", "deck", "resumable"]
            .map(|field| stored[field].clone())
    };
    let mut over = listed(&old, "");
    over.retain(|stored| stored["resumable"] == false);
    let by_name = |all: &[Value]| -> BTreeMap<_, _> {
        all.iter().map(|stored| (text(&stored["name"]), shown(stored))).collect()
    };
    assert_eq!(by_name(&listed(&new, "")), by_name(&over));
    assert!(contents(&new).keys().all(|path| path.extension().unwrap() != "secrets"));
    assert!(entries(&file).values().all(|bytes| !bytes.starts_with(b"facedown secrets")));
    assert_error(&new.run("resume --bot greedy"), "no match to resume");
    #[cfg(unix)]
    for path in [old.path("me.fdexport"), new.path("identity.key")] {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }

    for (user, before) in [&new, &old].map(|user| (user, contents(user))) {
        assert_eq!(import(user, &file, "").last()["already_here"], 5);
        assert!(contents(user) == before);
    }

    let page = PageServer::run_by(new, "");
    let practice = over.iter().find(|stored| stored["practice"] == true).unwrap();
    let again = json!({"name": practice["name"], "reach": {"internet": false, "lan": false}});
    let now =
        page.next_prompt(&format!("sittings/{}", page.post("rematch", &again).json()), |_| {});
    assert_eq!(now["names"], practice["verdict"]["names"]);
    assert_eq!(page.get("matches")[0]["deck"], practice["deck"]);
}

#[test]
fn another_key_deck_or_match_of_the_same_name_is_never_lost() {
    let ((old, file), user, opponent) = (exported(), User::new(), User::new());
    let own = user.run("id --name Lark").last();
    finished(&user, &opponent, "--deck unity");
    half_played(&user, &opponent);
    std::fs::create_dir_all(user.path("decks/astra")).unwrap();
    std::fs::write(user.path("decks/astra/deck-Zo%C3%AB.txt"), "3 Ragetusk").unwrap();
    let names = listed(&old, "--no-practice --game legions");
    std::fs::write(file_of(&user, &names[0], "secrets"), "what a crash left").unwrap();
    let mut before = contents(&user);
    assert_error(&import(&user, &file, ""), "--switch-key");
    let (hosting, _) = user.host("--deck unity");
    assert_error(&import(&user, &file, "--switch-key"), "is open");
    hosting.kill();
    listed(&user, "--prune");
    assert!(contents(&user) == before);

    let imported = import(&user, &file, "--switch-key").last();
    assert_eq!((&imported["decks"], &imported["matches"]), (&json!(2), &json!(3)));
    let id = user.run("id").last();
    assert_eq!((&id["key"], &id["name"]), (&imported["key"], &json!("Lark")));
    assert_eq!(user.run("deck list").json().iter().filter(|it| it["name"] == "Zoë (2)").count(), 1);
    assert!(!file_of(&user, &names[0], "fdlog").exists());
    assert_eq!(import(&user, &file, "--switch-key").last()["already_here"], 5);

    let kept = std::fs::read(user.path(&format!("keys/{}.fdexport", text(&own["key"])))).unwrap();
    assert_eq!(import(&user, &kept, "--switch-key").last()["key"], own["key"]);
    before.remove(&user.path("settings.json"));
    let after = contents(&user);
    assert!(before.iter().all(|(path, bytes)| after.get(path) == Some(bytes)));
    user.run("settings --no-relay");
    let [hosting, joining] = [&user, &opponent].map(|user| user.start("resume --bot greedy"));
    assert_verified(&hosting.finish(), &joining.finish());

    std::fs::write(user.path("identity.key"), "junk").unwrap();
    assert_error(&import(&user, &file, ""), "damaged");
    assert_eq!(import(&user, &file, "--switch-key").code, Some(0));
    assert_eq!(std::fs::read(user.path("identity.key.broken-1")).unwrap(), b"junk");
}

#[test]
fn a_seeded_seats_match_is_listed_as_played_here_but_is_not_the_keys_to_export() {
    let user = User::new();
    finished(&user, &User::new(), "--deck unity --seed 1");
    assert_eq!(listed(&user, "")[0]["you"], 0);
    assert_eq!(user.run("export me.fdexport").last()["matches"], 0);
}

#[test]
fn a_bad_export_changes_nothing() {
    let ((_old, file), user) = (exported(), User::new());
    let mut flipped = file.clone();
    flipped[file.len() / 2] ^= 1;
    let repeated =
        |manifest: &mut Value| manifest["matches"] = json!(vec![&manifest["matches"][0]; 99]);
    let cases = [
        (Vec::new(), "not an export"),
        (std::fs::read(golden("astra.fdlog")).unwrap(), "not an export"),
        (file[..file.len() - 30].to_vec(), "cut short"),
        (flipped, "damaged"),
        (changed(&file, |it| *it = json!({"version": 2})), "newer version"),
        (changed(&file, |it| it["secret_key"] = json!("abc")), "damaged"),
        (changed(&file, |it| it["settings"]["name"] = json!("\x1b[2J")), "control characters"),
        (changed(&file, |it| it["decks"][1]["name"] = json!("")), "no deck can be called"),
        (changed(&file, |it| it["decks"][1]["entry"] = json!("/etc/hostname")), "damaged"),
        (
            changed(&file, |it| it["matches"][2]["entry"] = json!("../escaped")),
            "no match of its key",
        ),
        (changed(&file, repeated), "too long"),
    ];
    for (file, why) in cases {
        assert_error(&import(&user, &file, "--switch-key"), why);
        assert!(contents(&user).is_empty(), "{why}");
    }
}

#[test]
fn no_name_in_an_export_is_taken_for_a_path() {
    let ((_old, file), user) = (exported(), User::new());
    let hostile = changed(&file, |manifest| {
        for (place, name) in ["../identity", "con", "C:\\a-b"].into_iter().enumerate() {
            manifest["matches"][place]["name"] = json!(name);
        }
        manifest["matches"][0]["updated_ms"] = json!(u64::MAX);
        manifest["decks"][0]["name"] = json!("../../settings");
        manifest["decks"][1]["game"] = json!("../..");
    });
    let imported = import(&user, &hostile, "").last();
    assert_eq!((&imported["decks"], &imported["matches"]), (&json!(1), &json!(3)));
    assert!(listed(&user, "").iter().all(|stored| text(&stored["name"]).starts_with("imported-")));
    let folders = ["", "matches", "decks/astra"].map(|folder| user.path(folder));
    assert!(contents(&user).keys().all(|path| folders.iter().any(|it| path.parent() == Some(it))));
    assert_eq!(contents(&user).len(), 3 + 1 + 4);
}

#[test]
fn the_page_exports_and_imports_and_then_plays_with_the_imported_key() {
    let ((old, file), new) = (exported(), PageServer::start());
    let old = PageServer::run_by(old, "");
    assert!(old.send("POST", "api/export", "").bytes == file);
    assert_eq!(old.send("GET", "api/export", "").status, 404);
    let (first_key, key) = (new.get("about")["key"].take(), old.get("about")["key"].take());
    let preview = new.send("POST", "api/import/preview", &file).json();
    assert_eq!((&preview["key"], &preview["key_change"]["key"]), (&key, &first_key));
    assert!(new.send("POST", "api/import", &file).body.contains("another key"));

    new.send("POST", "api/import?switch_key=true", &file).json();
    for field in ["key", "settings", "preferences"] {
        assert_eq!(new.get("about")[field], old.get("about")[field]);
    }
    new.next_prompt(&new.practise("astra", "Zoë"), |_| {});
    assert_eq!(new.get("matches")[0]["verdict"]["keys"][0], key);
}
