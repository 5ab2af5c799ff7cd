//! The rows that take under a minute each. `FACEDOWN_TRIES` repeats those that are counted.

use std::time::Duration;

use super::lab::{Lab, Nat, PLAYER_PORT, SERVER_IPV6, run};
use super::scene::{self, Match, Relay, facedown};
use super::{setting, tools};

const PUNCH_LIMIT: Duration = Duration::from_secs(5);
/// Keeps a match going for long enough to meet what a row does to it.
const UNHURRIED: [&str; 2] = ["--pace", "50"];

/// Plays a match in a fresh lab for each try. Nine in ten must turn direct, and in a run of ten or
/// more, which is a measurement, within the limit.
fn punches(row: &str, nat: Nat, play: impl Fn(&Lab) -> (Match, Option<Relay>)) {
    let tries = setting("FACEDOWN_TRIES", 1);
    let limit = if tries >= 10 { PUNCH_LIMIT } else { Duration::from_secs(60) };
    let mut times = Vec::new();
    for _ in 0..tries {
        let lab = Lab::new(nat);
        lab.delay("8+1");
        let (mut game, _relay) = play(&lab);
        match game.direct_within(limit) {
            Some(time) => times.push(time),
            None => println!("host:\n{}guest:\n{}", game.host.stderr(), game.guest.stderr()),
        }
        game.finish();
    }
    times.sort();
    println!("{row}: direct in {} of {tries}, after {times:.2?}", times.len());
    assert!(times.len() * 10 >= tries * 9);
}

fn through_own_relay(lab: &Lab, both: &[&str]) -> (Match, Option<Relay>) {
    let relay = Relay::start(lab);
    (Match::start(lab, &relay.flags(), both), Some(relay))
}

#[test]
#[ignore = "needs root"]
fn ordinary_nats_are_punched() {
    punches("ordinary NAT", Nat::Ordinary, |lab| through_own_relay(lab, &[]));
}

#[test]
#[ignore = "needs root"]
fn port_changing_nats_are_punched() {
    let quic = format!("--listen=/ip4/0.0.0.0/udp/{PLAYER_PORT}/quic-v1");
    let tcp = format!("--listen=/ip4/0.0.0.0/tcp/{PLAYER_PORT}");
    punches("port-changing NAT", Nat::PortChanging, |lab| through_own_relay(lab, &[&quic, &tcp]));
}

#[test]
#[ignore = "needs root"]
fn without_udp_holes_are_punched_over_tcp() {
    punches("UDP blocked", Nat::Ordinary, |lab| {
        lab.block("r1", "meta l4proto udp");
        lab.block("r2", "meta l4proto udp");
        through_own_relay(lab, &[])
    });
}

#[test]
#[ignore = "needs root"]
fn a_relay_found_in_kubos_dht_serves_for_punching() {
    punches("Kubo", Nat::Ordinary, |lab| {
        let kubo = tools::start_kubo(lab);
        (Match::start(lab, &["--internet", "--bootstrap", &kubo], &[]), None)
    });
}

#[test]
#[ignore = "needs root"]
fn symmetric_nats_stay_relayed() {
    let tries = setting("FACEDOWN_TRIES", 1);
    for _ in 0..tries {
        let lab = Lab::new(Nat::Symmetric);
        let (game, _relay) = through_own_relay(&lab, &[]);
        assert_eq!(game.finish(), ["relayed"]);
    }
    println!("symmetric NAT: relayed in {tries} of {tries}");
}

#[test]
#[ignore = "needs root"]
fn a_forwarded_port_needs_no_relay() {
    let lab = Lab::new(Nat::Symmetric);
    lab.nft("r1", &format!("table ip forwarding {{
 chain ports {{ type nat hook prerouting priority -100; iifname wan tcp dport 443 dnat to 192.168.1.2:{PLAYER_PORT}; }}
}}"));
    let listen = format!("--listen=/ip4/0.0.0.0/tcp/{PLAYER_PORT}");
    assert_eq!(
        Match::start(&lab, &[&listen, "--announce=/ip4/11.0.0.11/tcp/443"], &[]).finish(),
        ["direct"]
    );
}

#[test]
#[ignore = "needs root"]
fn a_lan_table_is_found_without_an_invite() {
    let lab = Lab::new(Nat::Ordinary);
    lab.share_lan();
    let (host, _) = scene::host(&lab, "host", &["--lan", "--admit", "anyone"]);
    assert_eq!(Match::between(host, scene::join(&lab, "guest", &["--lan"])).finish(), ["direct"]);
}

#[test]
#[ignore = "needs root"]
fn ipv6_alone_is_enough() {
    let lab = Lab::new(Nat::Ordinary);
    lab.switch_to_ipv6();
    let relay = Relay::start_at(&lab, &format!("/ip6/{SERVER_IPV6}"), &[]);
    assert_eq!(Match::start(&lab, &relay.flags(), &UNHURRIED).finish().last().unwrap(), "direct");
}

#[test]
#[ignore = "needs root"]
fn the_relay_may_die_after_the_punch() {
    let lab = Lab::new(Nat::Ordinary);
    let (mut game, relay) = through_own_relay(&lab, &UNHURRIED);
    game.reaches("direct");
    drop(relay);
    game.goes_on();
    let paths = game.finish();
    assert!(paths.ends_with(&["direct".into()]) && !paths.contains(&"down".into()), "{paths:?}");
}

#[test]
#[ignore = "needs root"]
fn either_player_may_change_address() {
    let lab = Lab::new(Nat::Ordinary);
    let (mut game, _relay) = through_own_relay(&lab, &UNHURRIED);
    game.reaches("direct");
    for (side, who) in [(1, "host"), (2, "guest")] {
        game.goes_on();
        lab.renumber(side);
        println!(
            "changed address: direct again {:.1?} after the {who} moved",
            game.reaches("direct")
        );
    }
    game.finish();
}

#[test]
#[ignore = "needs root"]
fn both_may_crash_and_move_if_they_share_a_relay() {
    let lab = Lab::new(Nat::Ordinary);
    let (mut game, _relay) = through_own_relay(&lab, &UNHURRIED);
    game.goes_on();
    lab.renumber(1);
    lab.renumber(2);
    game.restart(&lab).finish();
}

#[test]
#[ignore = "needs root"]
fn a_spectator_joins_late_through_the_relay() {
    let lab = Lab::new(Nat::Ordinary);
    let relay = Relay::start(&lab);
    let (host, invites) =
        scene::host(&lab, "host", &[&["--spectators"], &relay.flags()[..], &UNHURRIED].concat());
    let mut game = Match::between(host, scene::join(&lab, "guest", &[&invites.player]));
    game.goes_on();
    let spectator = facedown(&lab, "server", "spectator", &["watch", &invites.watch.unwrap()]);
    game.finish();
    assert_eq!(spectator.finish().last()["verdict"], "verified");
}

#[test]
#[ignore = "needs root"]
fn a_node_on_loopback_binds_nothing_else() {
    let lab = Lab::new(Nat::Ordinary);
    let (_host, invites) = scene::host(
        &lab,
        "host",
        &["--listen=/ip4/127.0.0.1/udp/0/quic-v1", "--lan", "--internet", "--pace=1000"],
    );
    let joining = [
        "join",
        &invites.player,
        "--deck",
        "unity",
        "--bot",
        "greedy",
        "--listen=/ip4/127.0.0.1/tcp/0",
    ];
    let mut guest = facedown(&lab, "p1", "guest", &joining);
    guest.next("event");
    let sockets = run(lab.command("p1", "ss").arg("-Htuan"));
    let mut bound = sockets.lines().map(|line| line.split_whitespace().nth(4).unwrap());
    assert!(!sockets.is_empty() && bound.all(|local| local.starts_with("127.0.0.1:")), "{sockets}");
}

#[test]
#[ignore = "needs root"]
fn with_no_way_in_both_players_are_told_what_to_do() {
    let lab = Lab::new(Nat::Ordinary);
    let (host, invites) = scene::host(&lab, "host", &[]);
    let error = scene::join(&lab, "guest", &[&invites.player])
        .finish_within(Duration::from_secs(30))
        .last();
    let message = error["message"].as_str().unwrap();
    assert!(
        message.contains("/ip4/192.168.1.2/tcp/") && message.contains("--internet"),
        "{message}"
    );
    assert!(host.stderr().contains("works only on your local network"), "{}", host.stderr());
}

#[test]
#[ignore = "needs root"]
fn doctor_names_the_transport_that_is_blocked() {
    let lab = Lab::new(Nat::Ordinary);
    lab.block("r1", "meta l4proto udp");
    let relay = Relay::start(&lab);
    let doctor = facedown(&lab, "p1", "doctor", &[vec!["doctor"], relay.flags()].concat()).finish();
    assert_eq!(doctor.code, Some(1));
    for (status, words) in [
        ("failed", "over QUIC"),
        ("ok", "over TCP"),
        ("ok", "seen at /ip4/11.0.0.11/"),
        ("ok", "from the internet"),
    ] {
        let fits = |line: &serde_json::Value| {
            line["status"] == status && line["text"].as_str().unwrap().contains(words)
        };
        assert!(doctor.json().iter().any(fits), "no {words:?} in {:#?}", doctor.lines);
    }
}
