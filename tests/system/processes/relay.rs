//! What a relay tells its keeper.

use std::io::{Read, Write};
use std::net::TcpStream;

use super::*;

fn get(address: &str, path: &str) -> String {
    let mut socket = TcpStream::connect(address).unwrap();
    let request = format!("GET {path} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n");
    socket.write_all(request.as_bytes()).unwrap();
    let mut reply = String::new();
    socket.read_to_string(&mut reply).unwrap();
    reply
}

fn next_logged(relay: &mut Process, event: &str) -> Value {
    std::iter::repeat_with(|| relay.next("connection")).find(|it| it["event"] == event).unwrap()
}

#[test]
fn a_relay_logs_and_counts_its_connections() {
    let (keeper, host, guest) = (User::new(), User::new(), User::new());
    let mut relay =
        keeper.start(&format!("relay --listen {TCP} --log-connections --metrics 127.0.0.1:0"));
    let url = text(&relay.next("metrics")["url"]);
    let metrics = url.strip_prefix("http://").unwrap().strip_suffix("/metrics").unwrap();
    let address = text(&relay.next("relay")["address"]);
    assert!(get(metrics, "/metrics").contains("\nfacedown_relay_connections 0\n"));

    let (hosting, invite) = host.host(&format!("--deck unity --relay {address}"));
    let keys = [&host, &guest].map(|user| user.run("id").last()["key"].take());
    let connected = next_logged(&mut relay, "connected");
    assert!(connected["peer"] == keys[0] && connected["time_ms"].is_u64(), "{connected}");
    assert!(text(&connected["address"]).starts_with("/ip4/127.0.0.1/tcp/"));
    assert_eq!(next_logged(&mut relay, "place-given")["peer"], keys[0]);
    assert!(get(metrics, "/metrics").contains("\nfacedown_relay_connections 1\n"));

    let mut invite: facedown_core::link::Invite = invite.parse().unwrap();
    invite.addresses.retain(|address| address.to_string().contains("p2p-circuit"));
    let joined = guest.join(&invite.to_string(), "--deck unity").finish();
    assert_verified(&hosting.finish(), &joined);
    let circuit = next_logged(&mut relay, "circuit-opened");
    assert_eq!([&circuit["to"], &circuit["peer"]], keys.each_ref());
    next_logged(&mut relay, "disconnected");

    let page = get(metrics, "/metrics");
    assert!(page.contains("application/openmetrics-text") && page.ends_with("# EOF\n"), "{page}");
    for counted in ["{event=\"CircuitReqAccepted\"} ", "libp2p_bandwidth_bytes_total{"] {
        assert!(page.contains(counted), "{counted} is not in {page}");
    }
    assert!(get(metrics, "/").starts_with("HTTP/1.1 404"));
    let second = keeper.run(&format!("relay --listen {TCP} --metrics {metrics}"));
    assert_error(&second, "cannot serve metrics");
    assert_error(&keeper.run(&format!("relay --listen {TCP} --metrics 9464")), "127.0.0.1:9464");
}

#[test]
fn a_relay_tells_nothing_unasked() {
    let (keeper, host) = (User::new(), User::new());
    let mut relay = keeper.start(&format!("relay --listen {TCP}"));
    let address = text(&relay.next("relay")["address"]);
    let _hosting = host.host(&format!("--deck unity --relay {address}"));
    assert_eq!(relay.kill().lines.len(), 1);
}

#[test]
fn a_relay_serves_the_site_and_nothing_around_it() {
    let (keeper, outer) = (User::new(), tempfile::tempdir().unwrap());
    let site = outer.path().join("site");
    std::fs::create_dir(&site).unwrap();
    std::fs::write(outer.path().join("key"), "secret").unwrap();
    std::fs::write(site.join("index.html"), "the page").unwrap();
    let serve = format!("--serve {} --serve-at 127.0.0.1:0", site.display());
    let command = format!("relay --listen {TCP}/ws {serve}");
    assert_error(&keeper.run(&command), "is not the built site");
    std::fs::write(site.join("SHA256SUMS"), "").unwrap();
    assert_error(&keeper.run(&format!("relay --listen {TCP} {serve}")), "no browser could reach");
    let page = site.join("index.html");
    let no_certificate = format!("{command} --cert {0} --cert-key {0}", page.display());
    assert_error(&keeper.run(&no_certificate), "index.html");

    let mut relay = keeper.start(&command);
    let url = text(&relay.next("site")["url"]);
    let server = url.strip_prefix("http://").unwrap().trim_end_matches('/');
    let address = text(&relay.next("relay")["address"]);
    let index = get(server, "/");
    assert!(index.ends_with("the page") && index.contains("frame-ancestors 'none'"), "{index}");
    assert!(get(server, "/site.json").contains(&address));
    for path in ["/../key", "/%2e%2e/key", "/..%2fkey"] {
        assert!(get(server, path).starts_with("HTTP/1.1 404"), "{path}");
    }
}
