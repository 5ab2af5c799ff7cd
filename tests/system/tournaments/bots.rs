//! A league of bots, by the commands that scripts rely on.

use super::*;

#[test]
fn bots_play_a_round_robin_whose_file_verifies_and_exports() {
    let (organiser, watcher, users) = (User::new(), User::new(), [(); 3].map(|()| User::new()));
    let flags = "--game legions --structure round-robin --players 3 --out league.fdtour";
    let (hosting, invites) = organise(&organiser, flags);
    let invite = text(&invites["invite"]);
    users[0].run("id --name =SUM(1)");
    let refused = users[0].run(&format!("join {invite} --deck ember-host --bot greedy"));
    assert!(refused.stderr.contains("facedown tournament join"), "{}", refused.stderr);
    let follow = text(&invites["watch_invite"]);
    let refused = users[0].run(&format!("tournament join {follow} --deck ember-host --bot greedy"));
    assert!(refused.stderr.contains("for following only"), "{}", refused.stderr);

    let mut watching = watcher.start(&format!("tournament watch {follow} --out seen.fdtour"));
    watching.next("rules");
    let join = format!("tournament join {invite} --deck ember-host --bot greedy");
    let played = users.each_ref().map(|user| user.start(&join)).map(Process::finish);
    let hosted = hosting.finish();
    let standings = hosted.last();
    assert_eq!(
        (hosted.code, &standings["type"]),
        (Some(0), &"standings".into()),
        "{}",
        hosted.stderr
    );
    for ended in played.iter().chain([&watching.finish()]) {
        assert_eq!((ended.code, ended.last()), (Some(0), standings.clone()), "{}", ended.stderr);
    }
    let verdicts = played[0].json().into_iter().filter(|line| line["type"] == "verdict");
    assert_eq!(verdicts.map(|line| text(&line["verdict"])).collect::<Vec<_>>(), ["verified"; 2]);
    assert_eq!(users[0].run("matches").lines.len(), 2);

    let checked = watcher.run("verify seen.fdtour");
    assert_eq!((checked.code, &checked.last()["matches"]), (Some(0), &3.into()));
    assert_eq!(checked.last()["players"], standings["players"]);
    assert_eq!(
        std::fs::read(watcher.path("seen.fdtour")).ok(),
        std::fs::read(organiser.path("league.fdtour")).ok()
    );
    assert_eq!(
        watcher.run(&format!("verify seen.fdtour --witness {}", key_of(&watcher))).code,
        Some(2)
    );
    assert_eq!(
        watcher.run(&format!("verify seen.fdtour --witness {}", key_of(&organiser))).code,
        Some(0)
    );

    let sheet = watcher.run_as_text("tournament export seen.fdtour").lines;
    assert!(sheet.len() == 4 && sheet.iter().any(|row| row.contains(",'=SUM(1),")), "{sheet:?}");
    let results = watcher.run("tournament export seen.fdtour").last();
    let deck = &results["decks"][0];
    assert_eq!((deck["players"].as_array().unwrap().len(), &deck["wins"]), (3, &deck["losses"]));
    assert_eq!(results["cards"][0]["players"], 3);
    watcher.run("tournament export seen.fdtour --round 2 --table 1 --out second.fdlog");
    assert_eq!(watcher.run("verify second.fdlog").last()["terms"]["label"], "round 2, table 1");
    assert_eq!(users[1].run("tournament resume --bot greedy").last(), standings);
}

#[test]
fn a_plan_that_cannot_be_run_is_refused_before_any_invite() {
    let user = User::new();
    std::fs::write(user.path("taken"), "").unwrap();
    for (flags, cause) in [
        ("--players 1", "2 to 1024 players"),
        ("--players 65 --structure round-robin", "2 to 64 players"),
        ("--players 4 --top 8", "top cut takes 2 to 4"),
        ("--players 4 --rounds 0", "1 to 16 rounds"),
        ("--players 4 --structure elimination --rounds 2", "for a Swiss"),
        ("--players 4 --clock off", "a clock or a time bank"),
        ("--players 4 --best-of 2", "odd number"),
        ("--players 4 --ban zzzzzz", "no card"),
        ("--players 4 --out taken", "exists already"),
    ] {
        let ended = user.run(&format!("tournament host {flags}"));
        assert!(ended.code == Some(2) && ended.stderr.contains(cause), "{flags}: {ended:?}");
    }
    assert_eq!(stored(&user, "json"), None);
}

#[test]
fn a_quitter_gets_neither_the_deadlines_draw_nor_a_bye() {
    let play = |flags: &str, count: usize| {
        let (organiser, users) = (User::new(), [(); 3].map(|()| User::new()));
        let (mut hosting, invites) = organise(&organiser, &format!("--players {count} {flags}"));
        let join = format!(
            "tournament join {} --deck unity --bot greedy --pace 30",
            text(&invites["invite"])
        );
        let keys = users.each_ref().map(key_of);
        let mut nodes: Vec<_> = users[..count].iter().map(|user| user.start(&join)).collect();
        let host = hosting.next("round")["tables"][0][0].take();
        let quitter = keys.iter().position(|key| *key == host).unwrap();
        nodes[quitter].next("event");
        nodes.remove(quitter).kill();
        let mut standings = hosting.finish().last()["players"].take();
        let last = standings[count - 1].take();
        assert_eq!((&last["key"], &last["points"]), (&host, &0.into()), "{standings}");
    };
    std::thread::scope(|scope| {
        scope.spawn(|| play("--structure elimination --round-time 8 --bank 60", 2));
        play("--rounds 2 --clock 6", 3);
    });
}
