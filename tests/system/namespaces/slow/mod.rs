//! The rows that take minutes, because they wait out time limits or play over a slow link.

mod homes;

use std::thread::sleep;
use std::time::{Duration, Instant};

use facedown_tests::Process;

use super::lab::{Lab, Nat, SERVER_IP};
use super::scene::{self, Invites, Match, Relay, catch_up};
use super::{setting, tools};

const UNHURRIED: [&str; 2] = ["--pace", "100"];

#[test]
#[ignore = "needs root; takes minutes"]
fn a_match_outlasts_two_of_kubos_circuit_cuts() {
    let lab = Lab::new(Nat::Symmetric);
    let kubo = tools::start_kubo(&lab);
    let mut game = Match::start(&lab, &["--internet", "--bootstrap", &kubo], &["--pace", "3000"]);
    let start = Instant::now();
    while game.streams() < 3 {
        game.goes_on();
    }
    println!("Kubo, symmetric NAT: two cuts in {:.0?}", start.elapsed());
    game.goes_on();
    assert!(!game.guest.stderr().contains("still trying"));
    // To spare the rest of a slow match, it is resumed, which must find Kubo again.
    assert_eq!(game.restart(&lab).finish(), ["relayed"]);
}

#[test]
#[ignore = "needs root; takes minutes"]
fn delay_and_loss_only_slow_a_match() {
    let lab = Lab::new(Nat::Ordinary);
    lab.delay("75");
    lab.block("r1", "numgen random mod 100 < 5");
    let relay = Relay::start(&lab);
    let start = Instant::now();
    let paths = Match::start(&lab, &relay.flags(), &[]).finish();
    println!("150 ms each way, 5% loss: {paths:?} in {:.0?}", start.elapsed());
}

fn outage(transport: &str, prepare: impl Fn(&Lab)) {
    let lab = Lab::new(Nat::Ordinary);
    prepare(&lab);
    let relay = Relay::start(&lab);
    let mut game = Match::start(&lab, &relay.flags(), &UNHURRIED);
    game.reaches("direct");
    game.goes_on();
    lab.block("r1", "");
    let noticed = game.reaches("down");
    assert!(noticed < Duration::from_secs(30), "{noticed:?}");
    sleep(Duration::from_secs(60) - noticed);
    lab.unblock("r1");
    prepare(&lab);
    let start = Instant::now();
    game.goes_on();
    let back = start.elapsed();
    println!(
        "60 s outage, {transport}: noticed in {noticed:.1?}, playing {back:.1?} after it, {:?}",
        game.finish()
    );
}

#[test]
#[ignore = "needs root; takes minutes"]
fn an_outage_is_noticed_and_outlasted_over_quic() {
    outage("QUIC", |lab| lab.block("r1", "meta l4proto tcp"));
}

#[test]
#[ignore = "needs root; takes minutes"]
fn an_outage_is_noticed_and_outlasted_over_tcp() {
    outage("TCP", |lab| lab.block("r1", "meta l4proto udp"));
}

#[test]
#[ignore = "needs root; takes minutes"]
fn a_match_moves_to_a_restarted_relay_and_back() {
    let lab = Lab::new(Nat::Ordinary);
    let relay = Relay::start(&lab);
    let mut game = Match::start(&lab, &relay.flags(), &["--pace", "500"]);
    game.reaches("direct");
    drop(relay);
    let _relay = Relay::start(&lab);
    lab.block("r1", &format!("oifname wan ip daddr != {SERVER_IP}"));
    let to_relay = game.reaches("relayed");
    game.goes_on();
    lab.unblock("r1");
    println!(
        "direct path lost: relayed in {to_relay:.1?}; restored: direct in {:.1?}",
        game.reaches("direct")
    );
    game.finish();
}

#[test]
#[ignore = "needs root; takes minutes"]
fn an_idle_link_stays_up() {
    std::thread::scope(|scope| {
        for (nat, path) in [(Nat::Ordinary, "direct"), (Nat::Symmetric, "relayed")] {
            scope.spawn(move || {
                let lab = Lab::new(nat);
                let relay = Relay::start(&lab);
                let mut game = Match::start(&lab, &relay.flags(), &["--pace", "200000"]);
                game.reaches(path);
                let streams = game.streams();
                sleep(Duration::from_secs(150));
                assert_eq!(game.streams(), streams);
                assert_eq!(
                    game.guest.next_within(Duration::from_secs(1), |line| line["type"] == "link"),
                    None
                );
                game.restart(&lab).finish();
            });
        }
    });
}

/// A measurement: `FACEDOWN_MATCHES` pairs of real processes, all relayed at once by one relay.
#[test]
#[ignore = "needs root; starts hundreds of processes"]
fn relay_capacity() {
    let matches = setting("FACEDOWN_MATCHES", 4);
    let lab = Lab::new(Nat::Symmetric);
    let relay = Relay::start_at(&lab, &format!("/ip4/{SERVER_IP}"), &["--max-per-address", "1000"]);
    let read = |file: &str| {
        std::fs::read_to_string(format!("/proc/{}/{file}", relay.process.id())).unwrap()
    };
    let memory = || {
        read("status")
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))
            .unwrap()
            .trim()
            .to_owned()
    };
    // Fields 14 and 15 of `stat` are user and system time, in hundredths of a second.
    let cpu = || {
        read("stat")
            .split(' ')
            .skip(13)
            .take(2)
            .map(|ticks| ticks.parse::<f64>().unwrap() / 100.0)
            .sum::<f64>()
    };
    let idle = memory();
    let pace = setting("FACEDOWN_PACE", 1000).to_string();
    let hosting = [&relay.flags()[..], &["--pace", &pace]].concat();
    // Every table is open before the first guest comes, so that the matches begin close together.
    let hosts: Vec<_> =
        (0..matches).map(|number| scene::host(&lab, &format!("host{number}"), &hosting)).collect();
    let join = |(number, (host, invites)): (usize, (Process, Invites))| {
        sleep(Duration::from_millis(250));
        Match::between(
            host,
            scene::join(&lab, &format!("guest{number}"), &[&invites.player, "--pace", &pace]),
        )
    };
    let mut games: Vec<_> = hosts.into_iter().enumerate().map(join).collect();
    for game in &mut games {
        game.reaches("relayed");
    }
    let positions = |games: &mut [Match]| -> Vec<u64> {
        games.iter_mut().for_each(|game| catch_up(&mut game.guest));
        games.iter_mut().map(|game| game.guest.next("event")["seq"].as_u64().unwrap()).collect()
    };
    // Every match signs an event at each end of this window, so all were under way throughout it.
    let (start, cpu_before, before) = (Instant::now(), cpu(), positions(&mut games));
    sleep(Duration::from_secs(10));
    let after = positions(&mut games);
    let seconds = start.elapsed().as_secs_f64();
    let events = (after.iter().sum::<u64>() - before.iter().sum::<u64>()) as f64 / seconds;
    let load = 100.0 * (cpu() - cpu_before) / seconds;
    for game in games {
        assert_eq!(game.finish(), ["relayed"]);
    }
    println!(
        "{matches} matches at once, {events:.0} events a second: the relay used {load:.0}% of a core and at most {} (idle: {idle})",
        memory()
    );
}
