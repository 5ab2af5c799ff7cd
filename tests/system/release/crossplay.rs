//! This build and a released one in the same match. `.ci/slow releases` builds that one.

use std::path::PathBuf;

use facedown_tests::{Ended, Process, User, assert_verified, await_event, binary, text};

fn released() -> PathBuf {
    std::env::var_os("FACEDOWN_RELEASED").expect("`.ci/slow releases` runs this").into()
}

fn each_way_round() -> [[User; 2]; 2] {
    [[released(), binary()], [binary(), released()]]
        .map(|programs| programs.map(|program| User::new().using(&program)))
}

/// Asserts that the match ended `verified`, and that both builds say the same of both logs.
fn assert_both_builds_verify(hosted: &Ended, joined: &Ended) {
    assert_verified(hosted, joined);
    for ended in [hosted, joined] {
        assert_log_verifies(ended, &hosted.last()["head"]);
    }
}

fn assert_log_verifies(ended: &Ended, head: &serde_json::Value) {
    for program in [released(), binary()] {
        let checker = User::new().using(&program);
        std::fs::copy(text(&ended.last()["log"]), checker.path("it.fdlog")).unwrap();
        let checked = checker.run("verify it.fdlog --every-signature");
        assert_eq!((checked.code, &checked.last()["head"]), (Some(0), head), "{program:?}");
    }
}

#[test]
#[ignore = "needs a released program"]
fn each_hosts_a_plain_astra_match_for_the_other() {
    for [host, guest] in each_way_round() {
        let (hosting, invite) = host.host("--deck blood-pact");
        let joined = guest.join(&invite, "--deck unity").finish();
        assert_both_builds_verify(&hosting.finish(), &joined);
    }
}

#[test]
#[ignore = "needs a released program"]
fn each_watches_a_match_that_the_other_hosts() {
    for [host, spectator] in each_way_round() {
        let mut hosting = host.start("host --bot greedy --deck blood-pact --spectators");
        let invites = hosting.next("invite");
        // The guest holds the match up until the spectator is there.
        let guest = User::new();
        let slow = guest.join(&text(&invites["invite"]), "--deck unity --pace 60000");
        await_event(&mut hosting, 1);
        let mut watch = spectator.command(&format!("watch {}", text(&invites["watch_invite"])));
        let mut watching =
            Process::start(watch.args(["--json", "--save"]).arg(spectator.path("seen.fdlog")));
        await_event(&mut watching, 1);
        slow.kill();
        let joined = guest.run("resume --bot greedy");
        let (hosted, watched) = (hosting.finish(), watching.finish());
        assert_both_builds_verify(&hosted, &joined);
        assert_eq!(watched.code, Some(0), "{}", watched.stderr);
        assert_log_verifies(&watched, &hosted.last()["head"]);
    }
}

#[test]
#[ignore = "needs a released program"]
fn a_match_that_the_release_began_goes_on_after_either_or_both_upgrade() {
    for upgrades in [[true, false], [false, true], [true, true]] {
        let [host, guest] = [(); 2].map(|()| User::new().using(&released()));
        let (hosting, invite) = host.host("--deck blood-pact --pace 50");
        let mut joining = guest.join(&invite, "--deck unity --pace 50");
        await_event(&mut joining, 20);
        hosting.kill();
        joining.kill();
        assert_eq!(host.run("matches").last()["verdict"]["verdict"], "unfinished");

        let [host, guest] = [(host, upgrades[0]), (guest, upgrades[1])]
            .map(|(user, upgrades)| if upgrades { user.using(&binary()) } else { user });
        let [hosting, joining] = [&host, &guest].map(|user| user.start("resume --bot greedy"));
        assert_both_builds_verify(&hosting.finish(), &joining.finish());
    }
}
