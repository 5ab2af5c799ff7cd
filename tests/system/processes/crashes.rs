//! Kills, torn records, full disks and second processes.

use std::process::Command;
use std::time::Duration;

use facedown_engine::{Chance, SeededChance};

use super::*;

const KILLS: u32 = 50;

/// Plays one match, killing either process or both at random moments. Gives how many it killed.
fn play_through_kills(round: usize, allowed: u32, chance: &mut SeededChance) -> u32 {
    let (game, deck, best_of) = [("astra", "unity", 3), ("legions", "ember-host", 1)][round % 2];
    let users = [User::new(), User::new()];
    let (hosting, invite) =
        users[0].host(&format!("--game {game} --deck {deck} --best-of {best_of} --pace 1"));
    // The guest may die before it has stored anything, and `join` resumes whatever it has.
    let start = |seat: usize| match seat {
        0 => users[0].start("resume --bot greedy --pace 1"),
        _ => users[1].join(&invite, &format!("--deck {deck} --pace 1")),
    };
    let (mut processes, mut kills) = ([hosting, start(1)], 0);
    while kills < allowed && processes.iter_mut().all(Process::is_running) {
        // Most kills fall in mid-play, and the rest while a process starts or reconnects.
        if chance.below(4) > 0 {
            processes[1].next_within(Duration::from_secs(60), |line| line["type"] == "event");
        }
        std::thread::sleep(Duration::from_micros(chance.below(80_000).into()));
        for &seat in [&[0][..], &[1], &[0, 1]][chance.below(3) as usize] {
            let [host, guest] = processes;
            let (victim, other) = if seat == 0 { (host, guest) } else { (guest, host) };
            kills += u32::from(victim.kill().code.is_none());
            processes = if seat == 0 { [start(0), other] } else { [other, start(1)] };
        }
    }
    let [hosted, joined] = processes.map(Process::finish);
    assert_verified(&hosted, &joined);
    kills
}

#[test]
fn fifty_kills_lose_no_match() {
    let (mut chance, mut kills) = (SeededChance::new(9), 0);
    for round in 0.. {
        kills += play_through_kills(round, (KILLS - kills).min(KILLS / 2), &mut chance);
        if kills >= KILLS {
            break;
        }
    }
}

/// A match whose guest has been killed early on.
fn interrupted() -> (User, User, Process) {
    let (host, guest) = (User::new(), User::new());
    let (hosting, invite) = host.host("--deck unity");
    let mut joining = guest.join(&invite, "--deck blood-pact --pace 60000");
    await_event(&mut joining, 3);
    joining.kill();
    (host, guest, hosting)
}

#[test]
fn a_second_process_is_kept_off_a_match() {
    let (host, guest, hosting) = interrupted();
    assert_error(&host.run("resume --bot greedy"), "another facedown process");
    let listed = [&host, &guest].map(|user| user.run("matches").last());
    assert_eq!([&listed[0]["running"], &listed[1]["running"]], [true, false]);
    assert_eq!(listed[1]["resumable"], true);

    let resumed = guest.run(&format!("resume {:.8} --bot greedy", text(&listed[1]["match"])));
    assert_verified(&hosting.finish(), &resumed);
    assert_eq!(guest.run("matches").last()["resumable"], false);
    assert_eq!(guest.run("resume --bot greedy").last(), resumed.last());
}

#[test]
fn a_torn_record_is_dropped_and_a_damaged_one_stops_the_node() {
    let (_host, guest, hosting) = interrupted();
    let path = guest.match_file("fdlog");
    let whole = std::fs::read(&path).unwrap();
    let mut damaged = whole.clone();
    damaged[whole.len() - 9] ^= 1;
    std::fs::write(&path, &damaged).unwrap();
    assert_error(&guest.run("resume --bot greedy"), "nothing was signed");
    assert!(std::fs::read(&path).unwrap() == damaged);

    std::fs::write(&path, [&whole[..], &[200, 0, 0]].concat()).unwrap();
    let resumed = guest.run("resume --bot greedy");
    assert!(resumed.stderr.contains("torn record"), "{}", resumed.stderr);
    assert_verified(&hosting.finish(), &resumed);
}

#[cfg(unix)]
#[test]
fn a_full_disk_stops_the_node_and_loses_nothing() {
    let (_host, guest, hosting) = interrupted();
    let resume = guest.command("resume --bot greedy --json");
    let blocks = guest.match_file("fdlog").metadata().unwrap().len() / 512 + 3;
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$@\"");
    let mut limited = Command::new("sh");
    limited.args(["-c", &script, "sh"]).arg(resume.get_program()).args(resume.get_args());
    assert_error(&Process::start(&mut limited).finish(), "cannot write the log");
    let resumed = guest.run("resume --bot greedy");
    assert_verified(&hosting.finish(), &resumed);
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_the_verdict_so_far_and_secrets_stay_private() {
    use std::os::unix::fs::PermissionsExt;
    let (host, guest, hosting) = interrupted();
    hosting.signal("INT");
    let left = hosting.finish();
    assert_eq!((left.code, &left.last()["verdict"]), (Some(3), &"unfinished".into()));
    assert!(left.stderr.contains("facedown resume"));
    for path in [host.match_file("secrets"), host.match_file("json"), host.path("identity.key")] {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600, "{path:?}");
    }
    let [hosting, joining] = [&host, &guest].map(|user| user.start("resume --bot greedy"));
    assert_verified(&hosting.finish(), &joining.finish());

    let (unanswered, _) = host.host("--deck unity");
    unanswered.signal("INT");
    assert_eq!(unanswered.finish().code, Some(130));
    assert_eq!(host.run("matches").lines.len(), 1);
}
