//! `facedown verify` on logs that are whole, changed, cut or missing.

use std::sync::LazyLock;

use super::*;

/// The log of a demo, and the verdict that the demo gave.
static DEMO: LazyLock<(Vec<u8>, Value)> = LazyLock::new(|| {
    let user = User::new();
    let demo = user.run("demo");
    assert_eq!(
        (demo.code, &demo.json()[0]["type"]),
        (Some(0), &"invite".into()),
        "{}",
        demo.stderr
    );
    (std::fs::read(text(&demo.last()["log"])).unwrap(), demo.last())
});

/// Every byte of the header and of the end, and a spread of the rest. `EVERY_BYTE` asks for all.
fn places(length: usize) -> impl Iterator<Item = usize> {
    let stride = if std::env::var_os("EVERY_BYTE").is_some() { 1 } else { 997 };
    (0..length).filter(move |place| *place < 40 || length - place < 40 || place % stride == 0)
}

fn verify_each(variant: impl Fn(usize) -> Vec<u8>, check: impl Fn(usize, &Value)) {
    let (user, places) = (User::new(), places(DEMO.0.len()).collect::<Vec<_>>());
    for &place in &places {
        let report = facedown::verify_log(&variant(place));
        check(place, &serde_json::to_value(&report).unwrap());
        if places.binary_search(&place).unwrap() % (places.len() / 12) == 0 {
            std::fs::write(user.path("variant"), variant(place)).unwrap();
            let checked = user.run("verify variant");
            check(place, &checked.last());
            assert_eq!(checked.code, Some(report.verdict.exit_code().into()));
        }
    }
}

#[test]
fn any_changed_byte_gives_exit_2() {
    let changed = |place: usize| {
        let mut log = DEMO.0.clone();
        log[place] ^= 1 << (place % 8);
        log
    };
    verify_each(changed, |place, verdict| {
        assert!(
            matches!(&*text(&verdict["verdict"]), "damaged" | "incompatible"),
            "{place}: {verdict}"
        );
    });
}

#[test]
fn cutting_a_log_accuses_nobody() {
    verify_each(
        |place| DEMO.0[..place].to_vec(),
        |place, verdict| {
            assert!(
                verdict["verdict"] != "cheated" && verdict["culprits"] == serde_json::json!([]),
                "{place}: {verdict}"
            );
            assert!(verdict["winner"].is_null() || verdict["winner"] == DEMO.1["winner"]);
        },
    );
}

#[test]
fn a_log_must_be_the_named_players() {
    let user = User::new();
    std::fs::write(user.path("log"), &DEMO.0).unwrap();
    let verify_as = |key: &Value| user.run(&format!("verify log --player {}", text(key)));
    assert_eq!(verify_as(&DEMO.1["keys"][1]).code, Some(0));
    let other = verify_as(&user.run("id").last()["key"]);
    assert_eq!((other.code, &other.last()["winner"]), (Some(2), &Value::Null));
}

#[test]
fn folders_are_searched_and_summed_up() {
    let user = User::new();
    std::fs::create_dir_all(user.path("logs/round 1")).unwrap();
    assert_error(&user.run("verify logs"), "no .fdlog file");
    std::fs::write(user.path("logs/round 1/a.fdlog"), &DEMO.0).unwrap();
    std::fs::write(user.path("logs/notes.txt"), "not a log").unwrap();
    assert_eq!(user.run("verify logs").code, Some(0));
    std::fs::write(user.path("logs/z.fdlog"), &DEMO.0[..DEMO.0.len() / 2]).unwrap();
    let both = user.run_as_text("verify logs");
    assert_eq!(
        (both.code, &**both.lines.last().unwrap()),
        (Some(3), "In all: 1 verified, 1 unfinished")
    );
}

#[test]
fn no_mistake_looks_like_a_cheat() {
    let user = User::new();
    std::fs::write(user.path("log"), &DEMO.0).unwrap();
    std::fs::write(user.path("empty"), "").unwrap();
    std::fs::File::create(user.path("huge")).unwrap().set_len(1 << 30).unwrap();
    for line in ["", "missing", "log missing", "empty", "huge", "log --player me", "log --nonsense"]
    {
        assert_eq!(user.run(&format!("verify {line}")).code, Some(2), "{line}");
    }
}
