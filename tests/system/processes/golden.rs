//! A home that the first release wrote, which every later one must read. Never regenerate it.

use facedown_tests::golden;

use super::*;

#[test]
fn an_old_home_keeps_its_key_name_deck_and_matches() {
    let user = User::with_copy_of(&golden("home"));
    let id = user.run("id").last();
    assert_eq!(id["name"], "Night Owl");
    assert_eq!(user.run("deck check saved").code, Some(0));

    let listed = user.run("matches").json();
    assert!(listed.len() == 2 && listed.iter().all(|stored| stored["resumable"] == true));
    let name = |practice: bool| {
        text(&listed.iter().find(|stored| stored["practice"] == practice).unwrap()["name"])
    };
    let practised = user.run(&format!("resume {} --bot greedy", name(true)));
    assert_eq!((practised.code, &practised.last()["keys"][0]), (Some(0), &id["key"]));
    assert!(
        practised.json().iter().find(|line| line["type"] == "event").unwrap()["seq"].as_u64()
            > Some(20)
    );

    let mut hosting = user.start(&format!("resume {} --bot greedy", name(false)));
    let guest = User::new();
    let joined = guest.join(&text(&hosting.next("invite")["invite"]), "--deck unity").finish();
    assert_verified(&hosting.finish(), &joined);
}
