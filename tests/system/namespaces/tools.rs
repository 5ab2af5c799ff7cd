//! Other people's programs that the suite runs against. `install-tools.sh` fetches them.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::lab::{Lab, SERVER_IP, run, wait_until};

fn tool(path: &str) -> PathBuf {
    let usual = concat!(env!("CARGO_MANIFEST_DIR"), "/../target/namespace-tools");
    let tool = PathBuf::from(std::env::var_os("FACEDOWN_TOOLS").unwrap_or(usual.into())).join(path);
    assert!(
        tool.exists(),
        "{} is missing; run tests/system/namespaces/install-tools.sh",
        tool.display()
    );
    tool
}

fn has_logged(lab: &Lab, log: &str, text: &str) -> bool {
    fs::read_to_string(lab.path(log)).is_ok_and(|logged| logged.contains(text))
}

/// Lets the first router open ports by UPnP.
pub fn start_miniupnpd(lab: &Lab) {
    lab.nft(
        "r1",
        "table inet filter {
            chain miniupnpd { }
            chain prerouting_miniupnpd { }
            chain postrouting_miniupnpd { }
            chain forward { type filter hook forward priority 0; jump miniupnpd; }
            chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
            chain postrouting { type nat hook postrouting priority 99; jump postrouting_miniupnpd; }
        }",
    );
    let config = "ext_ifname=wan\nlistening_ip=lan\nenable_upnp=yes\nuuid=00000000-0000-4000-8000-000000000001\nallow 1024-65535 192.168.1.0/24 1024-65535\n";
    fs::write(lab.path("miniupnpd.conf"), config).unwrap();
    let mut daemon = lab.command("r1", tool("miniupnpd/usr/sbin/miniupnpd"));
    daemon
        .arg("-d")
        .arg("-f")
        .arg(lab.path("miniupnpd.conf"))
        .arg("-P")
        .arg(lab.path("miniupnpd.pid"));
    lab.daemon(&mut daemon, "miniupnpd.log");
    wait_until("miniupnpd starts", || has_logged(lab, "miniupnpd.log", "HTTP listening"));
}

/// The address in each request that the first router has had to forward a port.
pub fn asked_of_miniupnpd(lab: &Lab) -> Vec<String> {
    let log = fs::read_to_string(lab.path("miniupnpd.log")).unwrap();
    let requests = log.lines().filter(|line| line.contains("AddPortMapping: ext port"));
    requests
        .map(|line| line.split_once(" to ").unwrap().1.split(':').next().unwrap().into())
        .collect()
}

/// Starts Kubo on the server as the only DHT node and relay.
pub fn start_kubo(lab: &Lab) -> String {
    Kubo { ip: SERVER_IP, is_relay: true, entry_point: None }.start(lab)
}

/// A DHT node at one of the server's addresses. As a relay it has its stock limits.
pub struct Kubo<'a> {
    pub ip: &'a str,
    pub is_relay: bool,
    pub entry_point: Option<&'a str>,
}

impl Kubo<'_> {
    /// Returns its address, as `--bootstrap` takes it.
    pub fn start(&self, lab: &Lab) -> String {
        let Kubo { ip, is_relay, entry_point } = *self;
        let (home, log) = (lab.path(&format!("kubo-{ip}")), format!("kubo-{ip}.log"));
        let kubo = || {
            let mut command = lab.command("server", tool("kubo/bin/ipfs"));
            command.env("IPFS_PATH", &home).env("IPFS_TELEMETRY", "off");
            command
        };
        run(kubo().args(["init", "--empty-repo"]));
        let path = home.join("config");
        let mut config: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        let quic = format!("/ip4/{ip}/udp/4001/quic-v1");
        let settings = [
            ("Addresses.Swarm", json!([quic, format!("/ip4/{ip}/tcp/4001")])),
            ("Addresses.API", json!([])),
            ("Addresses.Gateway", json!([])),
            ("Swarm.RelayService.Enabled", json!(is_relay)),
            ("Bootstrap", json!(entry_point.as_slice())),
            ("DNS.Resolvers", json!({})),
            ("Routing.DelegatedRouters", json!([])),
            ("Ipns.DelegatedPublishers", json!([])),
            ("AutoConf.Enabled", json!(false)),
            ("AutoTLS.Enabled", json!(false)),
            ("Discovery.MDNS.Enabled", json!(false)),
            ("Swarm.DisableNatPortMap", json!(true)),
            ("HTTPRetrieval.Enabled", json!(false)),
            ("Provide.Enabled", json!(false)),
            ("Routing.Type", json!("dhtserver")),
            ("Internal.Libp2pForceReachability", json!("public")),
        ];
        for (name, value) in settings {
            *name.split('.').fold(&mut config, |section, key| &mut section[key]) = value;
        }
        fs::write(&path, config.to_string()).unwrap();
        lab.daemon(kubo().arg("daemon"), &log);
        wait_until("Kubo starts", || has_logged(lab, &log, "Daemon is ready"));
        format!("{quic}/p2p/{}", config["Identity"]["PeerID"].as_str().unwrap())
    }
}
