//! Deadlines and signals.

use super::*;

fn assert_no_match_is_stored(user: &User) {
    assert_eq!(user.path("matches").read_dir().unwrap().count(), 0);
}

#[test]
fn an_offer_that_nobody_takes_in_time_is_withdrawn() {
    for seat in ["--bot greedy --matches 3", "--no-open"] {
        let user = User::new();
        let ended = user.run(&format!("host --deck unity --guest-timeout 1 {seat}"));
        assert_eq!(ended.code, Some(124), "{ended:?}");
        assert!(text(&ended.last()["message"]).contains("nobody sat down within 1 s"));
        assert_eq!(ended.json().iter().filter(|line| line["type"] == "error").count(), 1);
        assert_no_match_is_stored(&user);
    }
    assert_error(&User::new().run("host --deck unity --guest-timeout 0"), "--guest-timeout");
}

#[test]
fn the_deadline_does_not_touch_a_match_that_has_begun() {
    let (host, guest) = (User::new(), User::new());
    let (mut hosting, invite) = host.host("--deck unity --guest-timeout 10");
    let slow = guest.join(&invite, "--deck unity --pace 60000");
    await_event(&mut hosting, 1);
    // This one began later, so the first deadline has passed when it ends.
    assert_eq!(User::new().host("--deck unity --guest-timeout 10").0.finish().code, Some(124));
    slow.kill();
    let resumed = guest.run("resume --bot greedy");
    assert_verified(&hosting.finish(), &resumed);
}

#[cfg(unix)]
mod signals {
    use std::process::Command;

    use facedown_tests::stop_signals;

    use super::super::sim::start_with;
    use super::*;

    /// It never answers, outlasts its input, and has a child. Both hold the node's standard error,
    /// so [`Process::finish`] returns only once they are gone.
    const STUBBORN: &str =
        "trap '' HUP INT TERM; sleep 200 & echo started >&2; sleep 200; touch outlived";

    fn await_start(process: &mut Process) {
        while !process.stderr().contains("started") {
            assert!(process.is_running());
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
    }

    #[test]
    fn a_match_gives_its_verdict_and_an_offer_is_withdrawn() {
        for signal in stop_signals() {
            let (host, guest) = (User::new(), User::new());
            let (unanswered, _) = host.host("--deck unity");
            unanswered.signal(signal);
            assert_eq!(unanswered.finish().code, Some(130), "{signal}");
            assert_no_match_is_stored(&host);

            let (mut hosting, invite) = host.host("--deck unity");
            let mut joining = guest.join(&invite, "--deck unity --pace 60000");
            await_event(&mut hosting, 1);
            await_event(&mut joining, 1);
            for process in [hosting, joining] {
                process.signal(signal);
                let left = process.finish();
                assert_eq!((left.code, &left.last()["verdict"]), (Some(3), &"unfinished".into()));
            }
        }
    }

    #[test]
    fn a_relay_ends_well() {
        for signal in stop_signals() {
            let mut relay = User::new().start(&format!("relay --listen {TCP}"));
            relay.next("relay");
            relay.signal(signal);
            assert_eq!(relay.finish().code, Some(0), "{signal}");
        }
    }

    #[test]
    fn a_node_under_nohup_plays_on_after_a_hang_up() {
        let (host, guest) = (User::new(), User::new());
        let command = host.command("host --deck unity --bot greedy --json");
        let mut hosting = Process::start(
            Command::new("nohup").arg(command.get_program()).args(command.get_args()),
        );
        let invite = text(&hosting.next("invite")["invite"]);
        hosting.signal("HUP");
        let joined = guest.join(&invite, "--deck unity").finish();
        assert_verified(&hosting.finish(), &joined);
    }

    #[test]
    fn no_program_outlives_its_node() {
        let lines = ["host --deck unity", "sim --threads 2"];
        for line in lines {
            for (signal, code) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
                let user = User::new();
                let mut node = start_with(&user, &format!("{line} PROGRAM"), STUBBORN);
                await_start(&mut node);
                node.signal(signal);
                assert_eq!(node.finish().code, code, "{line}: {signal}");
                assert!(!user.path("outlived").exists(), "{line}: {signal}");
                assert!(!user.path("sim").exists(), "a stopped run has not failed");
            }
        }
    }

    #[test]
    fn a_program_sees_its_input_end_before_it_is_killed() {
        let user = User::new();
        let program = "echo started >&2; while read -r line; do :; done; : > tidied";
        let mut sim =
            start_with(&user, "sim --games 1 --bot-timeout 600 PROGRAM --bot random", program);
        await_start(&mut sim);
        sim.signal("TERM");
        assert_eq!(sim.finish().code, Some(130));
        assert!(user.path("tidied").exists());
    }
}
