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

/// Starts Kubo on the server as the only DHT node and relay, with its stock relay limits.
/// Returns its address, as `--bootstrap` takes it.
pub fn start_kubo(lab: &Lab) -> String {
    let kubo = || {
        let mut command = lab.command("server", tool("kubo/bin/ipfs"));
        command.env("IPFS_PATH", lab.path("kubo")).env("IPFS_TELEMETRY", "off");
        command
    };
    run(kubo().args(["init", "--empty-repo"]));
    let path = lab.path("kubo/config");
    let mut config: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    let quic = format!("/ip4/{SERVER_IP}/udp/4001/quic-v1");
    let settings = [
        ("Addresses.Swarm", json!([quic, format!("/ip4/{SERVER_IP}/tcp/4001")])),
        ("Bootstrap", json!([])),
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
    lab.daemon(kubo().arg("daemon"), "kubo.log");
    wait_until("Kubo starts", || has_logged(lab, "kubo.log", "Daemon is ready"));
    format!("{quic}/p2p/{}", config["Identity"]["PeerID"].as_str().unwrap())
}
