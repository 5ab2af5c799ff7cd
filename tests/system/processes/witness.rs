//! Matches whose time a third process keeps.

use std::time::Duration;

use facedown_tests::key_of;
use serde_json::json;

use super::*;

struct Keeper {
    user: User,
    process: Process,
    address: String,
}

impl Keeper {
    fn start(flags: &str) -> Keeper {
        Keeper::start_as(User::new(), TCP, flags)
    }

    fn start_as(user: User, listen: &str, flags: &str) -> Keeper {
        let mut process = user.start(&format!("witness --listen {listen} {flags}"));
        let address = text(&process.next("witness")["address"]);
        Keeper { user, process, address }
    }

    /// Kills it, and gives what starts it again at the same address.
    fn kill(self) -> impl FnOnce() -> Keeper {
        self.process.kill();
        move || Keeper::start_as(self.user, self.address.split("/p2p/").next().unwrap(), "")
    }

    /// Seats two bots under it, with these flags for each.
    fn seat(&self, [host, guest]: &[User; 2], flags: [&str; 2]) -> [Process; 2] {
        let witness = format!("--witness {}", self.address);
        let (hosting, invite) = host.host(&format!("{witness} {}", flags[0]));
        [hosting, guest.join(&invite, &format!("{witness} {}", flags[1]))]
    }
}

fn players() -> [User; 2] {
    [User::new(), User::new()]
}

/// What a third process makes of the log that a node ended with.
fn verdict_on(ended: &Ended, flags: &str) -> Ended {
    let third = User::new();
    std::fs::copy(text(&ended.last()["log"]), third.path("match.fdlog")).unwrap();
    third.run(&format!("verify match.fdlog --every-signature {flags}"))
}

fn assert_won_on_time(ended: &Ended, winner: usize) {
    let checked = verdict_on(ended, "");
    let verdict = checked.last();
    assert_eq!((ended.code, checked.code), (Some(0), Some(0)), "{verdict}\n{}", ended.stderr);
    assert_eq!((&verdict["ending"], &verdict["winner"]), (&json!("forfeit"), &json!(winner)));
    assert!(verdict["rests_on_witness"] == true && text(&verdict["headline"]).contains("witness"));
    assert_eq!(verdict["witness"], verdict["terms"]["witness"]);
}

#[test]
fn a_match_with_every_option_is_played_out_and_its_log_fetched() {
    let (mut keeper, users) = (Keeper::start(""), players());
    let terms = format!(
        "--deck unity --bank 900 --increment 2 --take-backs --label round-2 --opponent {}",
        key_of(&users[1])
    );
    let [hosting, joining] = keeper.seat(&users, [&terms, "--deck blood-pact --label round-2"]);
    let hosted = hosting.finish();
    let verdict = assert_verified(&hosted, &joining.finish());
    let terms = &verdict["terms"];
    assert_eq!((&terms["label"], &terms["bank_seconds"]), (&json!("round-2"), &json!(900)));
    assert_eq!(
        (&verdict["ending"], &verdict["rests_on_witness"]),
        (&json!("played"), &json!(false))
    );
    assert_eq!(keeper.process.next("closed")["winner"], verdict["winner"]);

    let required = format!("--label round-2 --witness {}", keeper.address);
    assert_eq!(verdict_on(&hosted, &required).code, Some(0));
    let other = verdict_on(&hosted, &format!("--label final --witness {}", key_of(&users[0])));
    assert_eq!((other.code, other.last()["unmet"].as_array().unwrap().len()), (Some(2), 2));

    let fetch = format!("fetch --witness {}", keeper.address);
    let fetched = users[1].run(&format!("{fetch} {:.8}", text(&verdict["match"]))).last();
    assert_eq!((&fetched["head"], &fetched["winner"]), (&verdict["head"], &verdict["winner"]));
    assert!(users[1].path(&text(&fetched["log"])).is_file());
    assert_error(&users[1].run(&fetch), "name another with --out");
    assert_error(&User::new().run(&fetch), "no such match under your key");
}

#[test]
fn a_loser_who_quits_loses_in_both_games_and_learns_it_on_returning() {
    let keeper = Keeper::start("");
    let games = [("astra", "unity", 0), ("legions", "ember-host", 1)];
    let matches = games.map(|(game, deck, quitter)| {
        let (users, deck) = (players(), format!("--deck {deck} --pace 30"));
        let [mut hosting, joining] =
            keeper.seat(&users, [&format!("--game {game} --clock 8 {deck}"), &deck]);
        await_event(&mut hosting, 12);
        let (gone, staying) = if quitter == 0 { (hosting, joining) } else { (joining, hosting) };
        gone.kill();
        (users, staying, quitter)
    });
    for (users, staying, quitter) in matches {
        assert_won_on_time(&staying.finish(), 1 - quitter);
        assert_won_on_time(&users[quitter].run("resume --bot greedy"), 1 - quitter);
        let results = users.each_ref().map(|user| user.run("matches").last()["result"].take());
        assert_eq!((&results[quitter], &results[1 - quitter]), (&json!("lost"), &json!("won")));
    }
}

#[test]
fn a_staller_who_is_never_late_with_one_move_drains_the_bank() {
    let (keeper, users) = (Keeper::start(""), players());
    let [hosting, joining] =
        keeper.seat(&users, ["--deck unity --bank 5", "--deck unity --pace 2500"]);
    assert_won_on_time(&hosting.finish(), 0);
    assert_won_on_time(&joining.finish(), 0);
}

#[test]
#[cfg(unix)]
fn a_player_who_interrupts_is_told_that_their_clock_runs_on() {
    let (keeper, users) = (Keeper::start(""), players());
    let [mut hosting, _joining] =
        keeper.seat(&users, ["--deck unity", "--deck unity --pace 60000"]);
    await_event(&mut hosting, 1);
    hosting.signal("INT");
    assert!(hosting.finish().stderr.contains("you can lose on time"));
}

#[test]
fn a_killed_witness_is_missed_loudly_and_holds_up_no_move() {
    let (keeper, users) = (Keeper::start(""), players());
    let [mut hosting, joining] = keeper.seat(&users, ["--deck unity --pace 20"; 2]);
    await_event(&mut hosting, 4);
    let restart = keeper.kill();
    let (hosted, joined) = (hosting.finish(), joining.finish());
    let verdict = assert_verified(&hosted, &joined);
    assert!(hosted.stderr.contains("THE LINK TO THE WITNESS IS LOST"), "{}", hosted.stderr);
    let keeper = restart();
    let fetched = users[0].run(&format!("fetch --witness {}", keeper.address));
    assert_eq!((fetched.code, &fetched.last()["match"]), (Some(3), &verdict["match"]));
}

#[test]
fn a_witness_that_is_started_again_keeps_its_closing_and_allows_time_to_reconnect() {
    let (keeper, users) = (Keeper::start(""), players());
    let [mut hosting, joining] =
        keeper.seat(&users, ["--deck unity --clock 6", "--deck unity --pace 200"]);
    await_event(&mut hosting, 6);
    joining.kill();
    let keeper = keeper.kill()();
    assert_error(
        &keeper.user.run(&format!("witness --listen {TCP}")),
        "another witness is running",
    );
    let early = hosting.next_within(Duration::from_secs(20), |line| line["type"] == "note");
    assert_eq!(early, None);
    assert_won_on_time(&hosting.finish(), 0);
    let _keeper = keeper.kill()();
    assert_won_on_time(&users[1].run("resume --bot greedy"), 0);
}

#[test]
fn players_who_cannot_reach_each_other_play_on_through_the_witness() {
    let (keeper, users) = (Keeper::start(""), players());
    let [mut hosting, joining] = keeper.seat(&users, ["--deck unity", "--deck unity --pace 60000"]);
    await_event(&mut hosting, 1);
    drop((hosting.kill(), joining.kill()));
    // Each has forgotten where the other is, and has to be told where the witness is.
    users.iter().for_each(|user| std::fs::remove_file(user.match_file("json")).unwrap());
    assert_error(&users[0].run("resume --bot greedy"), "no address is known for the witness");
    let resume = format!("resume --bot greedy --witness {}", keeper.address);
    let [hosted, joined] = users.each_ref().map(|user| user.start(&resume)).map(Process::finish);
    assert!(hosted.json().iter().all(|line| line["type"] != "link"));
    assert_verified(&hosted, &joined);
}

#[test]
fn a_guest_sits_down_only_under_a_witness_that_they_trust_and_that_lists_them() {
    let ([host, guest], stranger) = (players(), User::new());
    let keeper = Keeper::start(&format!("--admit {} --admit {}", key_of(&host), key_of(&guest)));
    let seated = format!("--deck unity --witness {}", keeper.address);
    assert_error(
        &stranger.run(&format!("host --bot greedy {seated}")),
        "only the keys that it lists",
    );
    let (hosting, invite) = host.host(&seated);
    assert_error(&stranger.join(&invite, &seated).finish(), "only the keys that it lists");
    let advice = format!("add --witness {}", keeper.address);
    assert_error(&guest.join(&invite, "--deck unity").finish(), &advice);
    assert!(stranger.run("matches").lines.is_empty() && guest.run("matches").lines.is_empty());

    guest.run(&format!("settings --witness {}", keeper.address));
    let joined = guest.join(&invite, "--deck unity").finish();
    assert_verified(&hosting.finish(), &joined);
}

#[test]
fn a_private_audit_is_vouched_for_until_its_player_publishes_it() {
    let (keeper, users) = (Keeper::start(""), players());
    let ended = keeper.seat(&users, ["--deck unity --private-audit", "--deck blood-pact"]);
    let ended = ended.map(Process::finish);
    for node in &ended {
        let verdict = verdict_on(node, "").last();
        assert_eq!(
            (&verdict["verdict"], &verdict["decks"]),
            (&json!("unaudited"), &json!([null, null]))
        );
        assert!(text(&verdict["reason"]).contains("vouch"), "{verdict}");
        assert!(!node.stderr.contains("facedown resume"), "{}", node.stderr);
    }
    let closing = ended[0].json().into_iter().find(|line| line["kind"] == "closing");
    assert!(closing.is_some());
    let id = text(&ended[0].last()["match"]);
    let published = users.each_ref().map(|user| user.run(&format!("publish {id}")).last());
    let won = published.iter().position(|verdict| verdict["verdict"] == "verified").unwrap();
    assert_eq!(published[won]["winner"], won);
    let is_advised = ended.each_ref().map(|node| node.stderr.contains("facedown publish"));
    assert_eq!(is_advised, [won == 0, won == 1]);
    assert_error(&users[won].run(&format!("publish {id}")), "no private audit");
}

#[test]
fn without_a_witness_an_empty_bank_allows_a_claim_that_proves_nothing() {
    let [host, guest] = players();
    let (hosting, invite) = host.host("--deck unity --bank 3");
    let _joining = guest.join(&invite, "--deck unity --pace 2500");
    let left = hosting.finish();
    assert_eq!(left.code, Some(3));
    assert!(text(&left.last()["reason"]).contains("the host claims a timeout"), "{}", left.last());
}
