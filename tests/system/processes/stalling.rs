//! Nodes that are stopped for a while, and opponents who make themselves unreachable.

use std::time::Duration;

use super::*;

#[cfg(unix)]
#[test]
fn a_node_that_was_suspended_claims_no_timeout_for_it() {
    const CLOCK_SECONDS: u64 = 6;
    let (host, guest) = (User::new(), User::new());
    let (mut hosting, invite) = host.host(&format!("--deck unity --clock {CLOCK_SECONDS}"));
    let mut joining = guest.join(&invite, "--deck unity --pace 20 --keep-waiting");
    await_event(&mut joining, 8);
    // With the guest stopped first, the host is sure to be waiting for them.
    joining.signal("STOP");
    while hosting.next_within(Duration::from_millis(700), |_| true).is_some() {}
    hosting.signal("STOP");
    std::thread::sleep(Duration::from_secs(CLOCK_SECONDS));
    hosting.signal("CONT");
    std::thread::sleep(Duration::from_millis(300));
    joining.signal("CONT");
    let hosted = hosting.finish();
    assert!(hosted.json().iter().all(|line| line["kind"] != "timeout-claim"), "{}", hosted.last());
    assert_verified(&hosted, &joining.finish());
}

#[test]
fn a_host_who_refuses_the_link_does_not_stop_the_guest_from_claiming() {
    let (host, guest) = (User::new(), User::new());
    let (hosting, invite) = host.host("--deck unity --clock 8 --pace 60000");
    let mut joining = guest.join(&invite, "--deck unity");
    await_event(&mut joining, 3);
    hosting.kill();
    // The host puts a new offer at the same table and port, to which the guest is a stranger.
    let read_about = || -> Value {
        serde_json::from_slice(&std::fs::read(host.match_file("json")).unwrap()).unwrap()
    };
    let old = read_about();
    std::fs::remove_dir_all(host.path("matches")).unwrap();
    super::homes::abandoned_offer(&host);
    let mut about = read_about();
    for field in ["table", "listen"] {
        about["route"][field] = old["route"][field].clone();
    }
    std::fs::write(host.match_file("json"), about.to_string()).unwrap();
    let _refusing = host.start("resume --bot greedy --keep-waiting");
    let left = joining.finish();
    assert!(left.stderr.contains("refuses the link"), "{}", left.stderr);
    assert_eq!(left.code, Some(3));
    assert!(text(&left.last()["reason"]).contains("the guest claims a timeout"), "{}", left.last());
}

#[test]
fn a_power_cut_that_leaves_zeroes_loses_no_match() {
    let (host, guest) = (User::new(), User::new());
    let (hosting, invite) = host.host("--deck unity");
    let mut joining = guest.join(&invite, "--deck blood-pact --pace 60000");
    await_event(&mut joining, 3);
    joining.kill();
    let path = guest.match_file("fdlog");
    std::fs::write(&path, [std::fs::read(&path).unwrap(), vec![0; 120]].concat()).unwrap();
    let resumed = guest.run("resume --bot greedy");
    assert!(resumed.stderr.contains("torn record"), "{}", resumed.stderr);
    assert_verified(&hosting.finish(), &resumed);
}
