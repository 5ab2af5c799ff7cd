//! A sealed internet of network namespaces: a server, and two players behind a router each.
//!
//! Every link joins two of its namespaces, so no packet can leave. The outside addresses look public
//! because UPnP and Kubo refuse private and documentation ranges.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub const SERVER_IP: &str = "11.0.0.1";
pub const SERVER_IPV6: &str = "2001:db8::10";
/// An entry point on the server at which nothing listens.
pub const NOBODY: &str =
    "/ip4/11.0.0.1/tcp/1/p2p/12D3KooWK99VoVxNE7XzyBwXEzW7xhK7Gpv85r9F3V3fyKSUKPH5";
/// The port that players listen on where a router must know it.
pub const PLAYER_PORT: u16 = 4001;
const NAMESPACES: [&str; 6] = ["net", "server", "r1", "r2", "p1", "p2"];

/// How a router translates outgoing packets. Each drops whatever comes in unasked.
#[derive(Clone, Copy)]
pub enum Nat {
    /// Keeps the port.
    Ordinary,
    /// Shows [`PLAYER_PORT`] as one other port, to every peer.
    PortChanging,
    /// Picks a new port for each peer.
    Symmetric,
}

pub struct Lab {
    prefix: String,
    folder: TempDir,
    daemons: Mutex<Vec<Child>>,
}

impl Lab {
    pub fn new(nat: Nat) -> Lab {
        static LABS: AtomicUsize = AtomicUsize::new(0);
        let prefix =
            format!("facedown-{}-{}", std::process::id(), LABS.fetch_add(1, Ordering::Relaxed));
        let lab = Lab { prefix, folder: tempfile::tempdir().unwrap(), daemons: Mutex::default() };
        for place in NAMESPACES {
            run(Command::new("ip").args(["netns", "add", &lab.name(place)]));
            lab.ip(place, "link set lo up");
        }
        lab.ip("net", "link add wan up type bridge");
        lab.plug("server", "wan", "net", "wan", &format!("{SERVER_IP}/24"));
        for side in [1, 2] {
            let (router, player) = (format!("r{side}"), format!("p{side}"));
            lab.plug(&router, "wan", "net", "wan", &format!("11.0.0.1{side}/24"));
            lab.ip(
                &router,
                &format!("link add lan up type bridge\naddr add 192.168.{side}.1/24 dev lan"),
            );
            lab.plug(&player, "eth0", &router, "lan", &format!("192.168.{side}.2/24"));
            lab.ip(&player, &format!("route add default via 192.168.{side}.1"));
            run(lab.command(&router, "sh").args(["-c", "echo 1 > /proc/sys/net/ipv4/ip_forward"]));
            lab.nft(&router, &router_rules(nat, side));
        }
        lab
    }

    fn name(&self, place: &str) -> String {
        format!("{}-{place}", self.prefix)
    }

    /// A path for this lab's files.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A command that will run in one of the namespaces.
    pub fn command(&self, place: &str, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new("ip");
        command.args(["netns", "exec", &self.name(place)]).arg(program.as_ref());
        command
    }

    /// Runs one `ip` command for each line.
    pub fn ip(&self, place: &str, lines: &str) {
        for line in lines.lines() {
            run(Command::new("ip").args(["-n", &self.name(place)]).args(line.split_whitespace()));
        }
    }

    pub fn nft(&self, place: &str, rules: &str) {
        run(self.command(place, "nft").arg(rules));
    }

    /// Gives `place` a device with this address, cabled to a bridge in `switch`, where its end is `to-PLACE`.
    fn plug(&self, place: &str, device: &str, switch: &str, bridge: &str, address: &str) {
        self.ip(
            switch,
            &format!(
                "link add to-{place} up master {bridge} type veth peer name {device} netns {}",
                self.name(place)
            ),
        );
        self.ip(place, &format!("addr add {address} dev {device}\nlink set {device} up"));
    }

    /// Keeps a program running until the lab is dropped. What it prints goes to the file `log`.
    pub fn daemon(&self, command: &mut Command, log: &str) {
        let log = File::create(self.path(log)).unwrap();
        let child =
            command.stdin(Stdio::piped()).stdout(log.try_clone().unwrap()).stderr(log).spawn();
        self.daemons.lock().unwrap().push(child.unwrap());
    }

    /// Delays both directions of each router's outside link, by `MS` or `MS+JITTER`.
    pub fn delay(&self, milliseconds: &str) {
        for side in [1, 2] {
            self.ip("net", &format!(
                "tuntap add near{side} mode tap\ntuntap add far{side} mode tap\nlink add slow{side} up type bridge
                 link set to-r{side} master slow{side}\nlink set near{side} up master slow{side}\nlink set far{side} up master wan"
            ));
            let socket = self.path(&format!("hub{side}"));
            let mut hub = self.command("net", "vde_switch");
            self.daemon(
                hub.args(["--hub", "--tap", &format!("near{side}"), "--sock"]).arg(&socket),
                &format!("hub{side}.log"),
            );
            wait_until("vde_switch starts", || socket.join("ctl").exists());
            let plugs = format!("{}:tap://far{side}", socket.display());
            self.daemon(
                self.command("net", "wirefilter").args(["-v", &plugs, "-d", milliseconds]),
                &format!("wire{side}.log"),
            );
            wait_until("the delayed link comes up", || {
                run(self.command("net", "bridge").args([
                    "link",
                    "show",
                    "dev",
                    &format!("far{side}"),
                ]))
                .contains("forwarding")
            });
        }
    }

    /// Makes a router silently drop the packets that it would forward and that match an nftables expression.
    pub fn block(&self, router: &str, matching: &str) {
        self.nft(router, &format!("add rule inet router faults {matching} drop"));
    }

    /// As [`Lab::block`], in place of the earlier blocks and with no gap between.
    pub fn block_only(&self, router: &str, matching: &str) {
        let chain = "inet router faults";
        self.nft(router, &format!("flush chain {chain}\nadd rule {chain} {matching} drop"));
    }

    pub fn unblock(&self, router: &str) {
        self.nft(router, "flush chain inet router faults");
    }

    /// Moves a player to another address on their network, and their router to another outside.
    pub fn renumber(&self, side: u8) {
        self.ip(
            &format!("r{side}"),
            &format!("addr flush dev wan\naddr add 11.0.0.2{side}/24 dev wan"),
        );
        self.ip(&format!("p{side}"), &format!("addr flush dev eth0\naddr add 192.168.{side}.3/24 dev eth0\nroute add default via 192.168.{side}.1"));
    }

    /// Moves the second player to the first one's network.
    pub fn share_lan(&self) {
        self.ip("p2", "link del eth0");
        self.plug("p2", "eth0", "r1", "lan", "192.168.1.3/24");
        self.ip("p2", "route add default via 192.168.1.1");
    }

    /// Gives the first player eight container bridges, and four IPv6 addresses that lead nowhere.
    pub fn crowd_host(&self) {
        for number in 1..=8 {
            self.ip("p1", &format!(
                "link add docker{number} up type bridge\naddr add 172.2{number}.0.1/16 dev docker{number}"
            ));
        }
        for number in 1..=4 {
            self.ip("p1", &format!("addr add 2001:db8:1::a{number}/64 dev eth0 nodad"));
        }
    }

    /// Takes IPv4 from the players and gives them IPv6.
    pub fn switch_to_ipv6(&self) {
        for player in ["p1", "p2"] {
            self.ip(player, "-4 addr flush dev eth0");
        }
        self.add_ipv6(&[1, 2]);
    }

    /// Gives the server and these sides routed IPv6, which the routers still firewall.
    pub fn add_ipv6(&self, sides: &[u8]) {
        self.ip("server", &format!("addr add {SERVER_IPV6}/64 dev wan nodad"));
        for side in sides {
            let other = 3 - side;
            let router = format!("r{side}");
            run(self
                .command(&router, "sh")
                .args(["-c", "echo 1 > /proc/sys/net/ipv6/conf/all/forwarding"]));
            self.ip("server", &format!("route add 2001:db8:{side}::/64 via 2001:db8::{side}"));
            self.ip(&router, &format!(
                "addr add 2001:db8::{side}/64 dev wan nodad\naddr add 2001:db8:{side}::1/64 dev lan nodad
                 route add 2001:db8:{other}::/64 via 2001:db8::{other}"
            ));
            self.ip(&format!("p{side}"), &format!("addr add 2001:db8:{side}::2/64 dev eth0 nodad\nroute add default via 2001:db8:{side}::1"));
        }
        // A router cannot look for its neighbours until its link-local address is confirmed.
        for router in ["r1", "r2"] {
            wait_until("IPv6 is ready", || {
                run(self.command(router, "ip").args(["-6", "addr", "show", "tentative"])).is_empty()
            });
        }
    }
}

impl Drop for Lab {
    fn drop(&mut self) {
        for mut daemon in self.daemons.get_mut().into_iter().flat_map(std::mem::take) {
            let _ = daemon.kill().and_then(|()| daemon.wait());
        }
        for place in NAMESPACES {
            let _ = Command::new("ip").args(["netns", "del", &self.name(place)]).output();
        }
    }
}

fn router_rules(nat: Nat, side: u8) -> String {
    let translation = match nat {
        Nat::Ordinary => "masquerade".to_owned(),
        Nat::PortChanging => format!(
            "meta l4proto {{ tcp, udp }} th sport {PLAYER_PORT} snat ip to 11.0.0.1{side}:2{PLAYER_PORT}\noifname wan masquerade"
        ),
        Nat::Symmetric => "masquerade random".to_owned(),
    };
    format!(
        "table inet router {{
            chain out {{ type nat hook postrouting priority 100; oifname wan meta nfproto ipv4 {translation}; }}
            chain in {{ type filter hook input priority 0; iifname wan ct state new drop; }}
            chain through {{ type filter hook forward priority 0; iifname wan ct state new ct status & dnat == 0 drop; }}
            chain faults {{ type filter hook forward priority -1; }}
        }}"
    )
}

/// Runs a command that must succeed, and gives what it printed.
pub fn run(command: &mut Command) -> String {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}; see docs/connecting.md"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

pub fn wait_until(what: &str, mut done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < Duration::from_secs(60), "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}
