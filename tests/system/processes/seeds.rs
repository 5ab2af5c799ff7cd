//! Live matches that repeat.

use super::sim::{example_bot, start_with};
use super::*;

fn events(ended: &Ended) -> Vec<Value> {
    ended.json().into_iter().filter(|line| line["type"] == "event").collect()
}

#[test]
fn a_seed_repeats_each_match_whatever_the_homes_and_the_pace() {
    let play = |listen, flags: &str| {
        let (host, guest) = (User::on(listen), User::on(listen));
        host.run(&format!("id --name {}", listen.len()));
        let mut hosting =
            host.start(&format!("host --bot random --deck unity --matches 2 {flags}"));
        let invites = [(); 2].map(|()| {
            let invite = text(&hosting.next("invite")["invite"]);
            let joined = guest.join(&invite, &format!("--deck blood-pact {flags}")).finish();
            assert!(joined.code == Some(0) && joined.stderr.contains("for tests"), "{joined:?}");
            hosting.next("verdict");
            invite
        });
        let hosted = hosting.finish();
        assert!(hosted.code == Some(0) && hosted.stderr.contains("for tests"), "{hosted:?}");
        let verdicts = hosted.json().into_iter().filter(|line| line["type"] == "verdict");
        let heads: Vec<_> = verdicts.map(|verdict| text(&verdict["head"])).collect();
        let own_keys = [&host, &guest].map(|user| user.run("id").last()["key"].take());
        let keys = hosted.last()["keys"].take();
        assert!(own_keys[0] != keys[0] && own_keys[1] != keys[1] && keys[0] != keys[1]);
        (heads, events(&hosted), invites, own_keys)
    };
    let (first, again) = (play(TCP, "--seed 7"), play(QUIC, "--seed 7 --pace 2"));
    assert!(first.0 == again.0 && first.1 == again.1);
    assert_ne!(first.0[0], first.0[1]);
    assert_ne!(first.3, again.3);
}

#[test]
fn an_invite_does_not_come_from_the_seed() {
    let [one, other] = [(); 2].map(|()| {
        let user = User::new();
        let _hosting = user.host("--deck unity --seed 7");
        let about = std::fs::read_to_string(user.match_file("json")).unwrap();
        serde_json::from_str::<Value>(&about).unwrap()["route"].take()
    });
    for field in ["table", "secret"] {
        assert!(one[field].is_string() && one[field] != other[field], "{field}: {one}");
    }
}

#[test]
fn a_demo_repeats_and_another_bot_is_no_fork_of_it() {
    let user = User::new();
    let head = |flags: &str| {
        let ended = user.run(&format!("demo --game legions {flags}"));
        assert!(ended.code == Some(0) && ended.stderr.contains("for tests"), "{ended:?}");
        ended.last()["head"].take()
    };
    let first = head("--seed 1");
    assert_eq!(first, head("--seed 1"));
    assert_ne!(first, head("--seed 2"));
    assert_ne!(first, head("--seed 1 --bot random"));
    assert_eq!(user.run("verify demo").code, Some(0));
}

#[test]
fn a_resumed_match_ends_as_an_unbroken_one_does() {
    let play = |kills: &[u64]| {
        let (host, guest, program) = (User::new(), User::new(), example_bot());
        let mut hosting = host.start("host --bot random --deck unity --best-of 3 --seed 3");
        let invite = text(&hosting.next("invite")["invite"]);
        let join = format!("join {invite} --deck unity --seed 3 PROGRAM");
        let mut joining = start_with(&guest, &join, &program);
        for (round, seq) in kills.iter().enumerate() {
            await_event(&mut joining, *seq);
            drop((hosting, joining));
            // The seed is remembered, and may be given again.
            hosting =
                host.start(["resume --bot random", "resume --bot random --seed 3"][round % 2]);
            joining = start_with(&guest, [&join, "resume PROGRAM"][round % 2], &program);
        }
        assert_verified(&hosting.finish(), &joining.finish())["head"].take()
    };
    assert_eq!(play(&[]), play(&[20, 70, 150]));
}

#[test]
fn a_seed_never_serves_a_person_or_a_match_that_began_without_it() {
    let (host, guest) = (User::new(), User::new());
    assert_error(&host.run("host --deck unity --no-open --seed 1"), "only a bot");
    assert!(host.run("matches").lines.is_empty());
    let (mut hosting, invite) = host.host("--deck unity --seed 1");
    let join = format!("join {invite} --deck unity --no-open --seed 1");
    assert_error(&guest.run(&join), "only a bot");
    let joining = guest.join(&invite, "--deck unity --pace 60000");
    await_event(&mut hosting, 1);
    drop((hosting, joining));
    assert_error(&host.run("resume --no-open"), "only a bot");
    assert_error(&host.run("resume --bot greedy --seed 2"), "not played from seed 2");
    assert_error(&guest.run("resume --bot greedy --seed 1"), "not played from seed 1");
}
