//! Slow rows for what real homes have and a plain lab lacks: a public network whose relays are not its
//! entry points, two address families, many interfaces, a firewall on the host, and name servers.

use std::thread::sleep;
use std::time::Duration;

use facedown_core::link::Invite;
use facedown_core::link::address::split_circuit;

use crate::namespaces::lab::{Lab, NOBODY, Nat, SERVER_IP, SERVER_IPV6, wait_until};
use crate::namespaces::scene::{self, Match, Relay, facedown};
use crate::namespaces::tools::{self, Kubo};

fn names_a_relay(invite: &str) -> bool {
    let invite: Invite = invite.parse().unwrap();
    invite.addresses.iter().any(|address| split_circuit(address).is_some())
}

#[test]
#[ignore = "needs root; takes minutes"]
fn an_invite_outlasts_an_outage_though_the_dht_no_longer_leads_to_its_relay() {
    let lab = Lab::new(Nat::Ordinary);
    lab.ip("server", "addr add 11.0.0.2/24 dev wan");
    let entry = Kubo { ip: SERVER_IP, is_relay: false, entry_point: None }.start(&lab);
    Kubo { ip: "11.0.0.2", is_relay: true, entry_point: Some(&entry) }.start(&lab);
    let (mut host, invites) = scene::host(&lab, "host", &["--internet", "--bootstrap", &entry]);
    let mut invite = invites.player;
    while !names_a_relay(&invite) {
        invite = host.next("invite")["invite"].as_str().unwrap().to_owned();
    }
    lab.block("r1", "");
    sleep(Duration::from_secs(20));
    // Among thousands of nodes, a second walk would not meet the same relay.
    lab.block_only("r1", &format!("ip daddr {SERVER_IP}"));
    // The outage must have cost the host its place.
    while names_a_relay(host.next("invite")["invite"].as_str().unwrap()) {}
    Match::between(host, scene::join(&lab, "guest", &[&invite])).finish();
}

#[test]
#[ignore = "needs root; takes minutes"]
fn a_host_that_reaches_its_relay_over_ipv6_punches_to_a_guest_with_ipv4_alone() {
    let lab = Lab::new(Nat::Ordinary);
    lab.add_ipv6(&[1]);
    let ipv4 = ["udp/4001/quic-v1", "tcp/4001"].map(|at| format!("--listen=/ip4/{SERVER_IP}/{at}"));
    let mut relay = Relay::start_at(&lab, &format!("/ip6/{SERVER_IPV6}"), &[&ipv4[0], &ipv4[1]]);
    relay.keep_only("/ip6/", 2);
    let mut game = Match::start(&lab, &relay.flags(), &["--pace", "300"]);
    assert!(game.direct_within(Duration::from_secs(60)).is_some(), "it stayed relayed");
    game.goes_on();
}

#[test]
#[ignore = "needs root; takes minutes"]
fn a_host_with_many_interfaces_is_reached_on_its_lan() {
    let lab = Lab::new(Nat::Ordinary);
    lab.share_lan();
    lab.crowd_host();
    assert_eq!(Match::start(&lab, &[], &[]).finish(), ["direct"]);
}

#[test]
#[ignore = "needs root; takes minutes"]
fn upnp_needs_no_relay_and_is_asked_only_for_the_default_route() {
    let lab = Lab::new(Nat::Symmetric);
    lab.crowd_host();
    tools::start_miniupnpd(&lab);
    let game = Match::start(&lab, &["--internet", "--bootstrap", NOBODY], &[]);
    assert_eq!(tools::asked_of_miniupnpd(&lab), ["192.168.1.2"; 2]);
    assert_eq!(game.finish(), ["direct"]);
}

#[test]
#[ignore = "needs root; takes minutes"]
fn an_invite_waits_for_a_relay_since_a_firewall_may_shut_the_forwarded_port() {
    let lab = Lab::new(Nat::Ordinary);
    tools::start_miniupnpd(&lab);
    lab.nft(
        "p1",
        "table ip firewall {
        chain in { type filter hook input priority 0; ip saddr 11.0.0.0/24 ct state new drop; }
    }",
    );
    let relay = Relay::start(&lab);
    lab.block("r1", &format!("ip daddr {SERVER_IP}"));
    let hosting = [&["--internet", "--bootstrap", NOBODY], &relay.flags()[..]].concat();
    let (host, invites) = std::thread::scope(|scope| {
        scope.spawn(|| {
            wait_until("a port is forwarded", || !tools::asked_of_miniupnpd(&lab).is_empty());
            sleep(Duration::from_secs(4));
            lab.unblock("r1");
        });
        scene::host(&lab, "host", &hosting)
    });
    Match::between(host, scene::join(&lab, "guest", &[&invites.player])).finish();
}

#[test]
#[ignore = "needs root; takes minutes"]
fn doctor_tells_of_names_that_cannot_be_looked_up() {
    let lab = Lab::new(Nat::Ordinary);
    let (_, id) = NOBODY.rsplit_once('/').unwrap();
    let named = format!("/dnsaddr/a.example/p2p/{id}");
    let args = ["doctor", "--internet", "--bootstrap", &named, "--relay", &named];
    let told = facedown(&lab, "p1", "doctor", &args).finish().json();
    for whom in ["the public network at /dnsaddr/a.example", "/dnsaddr/a.example"] {
        let text = format!("Could not reach {whom}: its name could not be looked up");
        assert!(told.iter().any(|line| line["text"] == text), "no {text:?} in {told:#?}");
    }
}
