//! Network addresses as people type them, and how far each one reaches.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::str::FromStr;

use multiaddr::{Multiaddr, PeerId, Protocol};
use serde::{Deserialize, Serialize};

/// The most addresses in an invite or an announcement.
pub const MAX_ADDRESSES: usize = 16;
/// The most bytes in an address, which leaves room for a relay's id within a one-byte length.
const MAX_ADDRESS_BYTES: usize = 200;

/// A multiaddress, such as `/ip4/127.0.0.1/udp/4001/quic-v1`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Address(#[doc(hidden)] pub Multiaddr);

impl Address {
    /// Reads the address of a relay, which ends in its id.
    pub fn parse_relay(text: &str) -> Result<Address, String> {
        let address =
            text.parse().ok().filter(|address: &Address| split_peer(&address.0).is_some());
        address.ok_or_else(|| {
            "expected an address that ends in /p2p/ID, as `facedown relay` prints it".into()
        })
    }

    /// Reads an address to listen on.
    pub fn parse_listen(text: &str) -> Result<Address, String> {
        let address =
            text.parse().ok().filter(|address: &Address| Socket::of(&address.0).is_some());
        address.ok_or_else(|| "expected an IP address and a port, such as /ip4/0.0.0.0/udp/4001/quic-v1 or /ip6/::/tcp/4001".into())
    }

    /// Reads an address for others to dial.
    pub fn parse_announce(text: &str) -> Result<Address, String> {
        let address = text.parse().ok().filter(|address: &Address| is_dialable(&address.0));
        address.ok_or_else(|| "expected a host and a port, such as /ip4/203.0.113.7/udp/4001/quic-v1 or /dns/example.org/tcp/4001".into())
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().parse::<Multiaddr>() {
            Ok(address) if !address.is_empty() => Ok(Address(address)),
            _ => Err("expected a multiaddress, such as /ip4/0.0.0.0/udp/4001/quic-v1 or /ip4/0.0.0.0/tcp/4001".into()),
        }
    }
}

impl TryFrom<String> for Address {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Address> for String {
    fn from(address: Address) -> String {
        address.to_string()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// From how far away an address can be dialled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    Machine,
    Local,
    Public,
}

impl Scope {
    /// The scope of an address's first hop.
    pub fn of(address: &Multiaddr) -> Scope {
        match address.iter().next() {
            Some(Protocol::Ip4(ip)) => Scope::of_ipv4(ip),
            Some(Protocol::Ip6(ip)) => Scope::of_ipv6(ip),
            Some(Protocol::Dns(name) | Protocol::Dns4(name) | Protocol::Dns6(name)) => {
                Scope::of_name(&name)
            }
            _ => Scope::Public,
        }
    }

    fn of_ipv4(ip: Ipv4Addr) -> Scope {
        match ip.octets() {
            [127, ..] => Scope::Machine,
            _ if ip.is_private() || ip.is_link_local() => Scope::Local,
            // Carriers and VPNs use these behind their own NAT.
            [100, 64..=127, ..] | [192, 0, 0, _] | [198, 18..=19, ..] | [240..=255, ..] => {
                Scope::Local
            }
            // Hamachi and Radmin VPN borrow these, which the internet does not route.
            [25 | 26, ..] => Scope::Local,
            _ => Scope::Public,
        }
    }

    fn of_ipv6(ip: Ipv6Addr) -> Scope {
        match ip.segments() {
            _ if ip.is_loopback() => Scope::Machine,
            // Hamachi's.
            [0x2620, 0x9b, ..] => Scope::Local,
            // All that the internet routes, and the prefix by which NAT64 leads to it.
            [0x2000..=0x3fff, ..] | [0x64, 0xff9b, 0, ..] => Scope::Public,
            _ => Scope::Local,
        }
    }

    fn of_name(name: &str) -> Scope {
        if name == "localhost" {
            Scope::Machine
        } else if [".local", ".home.arpa", ".internal"].iter().any(|end| name.ends_with(end)) {
            Scope::Local
        } else {
            Scope::Public
        }
    }
}

/// How an address's first hop is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Transport {
    Quic,
    Tcp,
    SecureWebSocket,
    WebTransport,
    WebSocket,
}

impl Transport {
    /// The transport to the first peer that an address names, if a node speaks it.
    pub fn of(address: &Multiaddr) -> Option<Transport> {
        first_hop(address).map(|(_, transport)| transport)
    }
}

impl fmt::Display for Transport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Transport::Quic => "QUIC",
            Transport::Tcp => "TCP",
            Transport::SecureWebSocket | Transport::WebSocket => "a WebSocket",
            Transport::WebTransport => "WebTransport",
        })
    }
}

/// An IP address, a port and a transport that a node can listen on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Socket {
    pub ip: IpAddr,
    pub port: u16,
    pub transport: Transport,
}

impl Socket {
    /// The socket that an address names, if that is all it names.
    pub fn of(address: &Multiaddr) -> Option<Socket> {
        let (port, transport) = only_hop(address)?;
        (transport != Transport::WebTransport).then_some(Socket {
            ip: ip_of(address)?,
            port,
            transport,
        })
    }

    pub fn address(self) -> Multiaddr {
        let host = Multiaddr::from(self.ip);
        if self.is_quic() {
            return host.with(Protocol::Udp(self.port)).with(Protocol::QuicV1);
        }
        let (tcp, websocket) = (host.with(Protocol::Tcp(self.port)), Protocol::Ws("/".into()));
        match self.transport {
            Transport::WebSocket => tcp.with(websocket),
            Transport::SecureWebSocket => tcp.with(Protocol::Tls).with(websocket),
            _ => tcp,
        }
    }

    pub fn is_quic(self) -> bool {
        self.transport == Transport::Quic
    }

    /// Whether the two differ at most in their port.
    pub fn is_like(self, other: Socket) -> bool {
        self.ip == other.ip && self.transport == other.transport
    }
}

impl From<Socket> for SocketAddr {
    fn from(socket: Socket) -> SocketAddr {
        SocketAddr::new(socket.ip, socket.port)
    }
}

pub fn ip_of(address: &Multiaddr) -> Option<IpAddr> {
    match address.iter().next()? {
        Protocol::Ip4(ip) => Some(ip.into()),
        Protocol::Ip6(ip) => Some(ip.into()),
        _ => None,
    }
}

/// The port and transport that follow the host, up to any peer's id.
fn first_hop(address: &Multiaddr) -> Option<(u16, Transport)> {
    use Protocol::{Certhash, P2p, QuicV1, Tcp, Tls, Udp, WebTransport, Ws, Wss};
    let parts: Vec<_> = address.iter().skip(1).take_while(|part| !matches!(part, P2p(_))).collect();
    Some(match &parts[..] {
        [Tcp(port)] => (*port, Transport::Tcp),
        [Udp(port), QuicV1] => (*port, Transport::Quic),
        [Tcp(port), Ws(path)] if path == "/" => (*port, Transport::WebSocket),
        [Tcp(port), Tls, Ws(path)] | [Tcp(port), Wss(path)] if path == "/" => {
            (*port, Transport::SecureWebSocket)
        }
        [Udp(port), QuicV1, WebTransport, hashes @ ..]
            if hashes.iter().all(|hash| matches!(hash, Certhash(_))) =>
        {
            (*port, Transport::WebTransport)
        }
        _ => return None,
    })
}

/// As [`first_hop`], if nothing else follows the host.
fn only_hop(address: &Multiaddr) -> Option<(u16, Transport)> {
    first_hop(address).filter(|_| !address.iter().any(|part| matches!(part, Protocol::P2p(_))))
}

/// Whether a browser, or else the program, can make an address's first hop. A page that came over
/// TLS may open a plain WebSocket only to its own machine.
pub fn suits(address: &Multiaddr, browser: bool) -> bool {
    match Transport::of(address) {
        Some(Transport::SecureWebSocket) => true,
        Some(Transport::WebSocket) => !browser || Scope::of(address) == Scope::Machine,
        Some(Transport::WebTransport) => browser,
        _ => !browser,
    }
}

/// Rewrites `IP/tcp/PORT/tls/sni/NAME/ws`, as Kubo gives it, to the name alone, as a browser needs it.
pub fn by_name(address: &Multiaddr) -> Multiaddr {
    let name = address.iter().find_map(|part| match part {
        Protocol::Sni(name) if is_ipv6(address) => Some(Protocol::Dns6(name)),
        Protocol::Sni(name) => Some(Protocol::Dns4(name)),
        _ => None,
    });
    let rest = address.iter().skip(1).filter(|part| !matches!(part, Protocol::Sni(_)));
    name.or(address.iter().next()).into_iter().chain(rest).collect()
}

pub fn is_quic(address: &Multiaddr) -> bool {
    Transport::of(address) == Some(Transport::Quic)
}

pub fn is_websocket(address: &Multiaddr) -> bool {
    matches!(Transport::of(address), Some(Transport::WebSocket | Transport::SecureWebSocket))
}

/// Whom a limit on `ip` is to count. One subscriber has a whole /64.
pub fn subscriber_of(ip: IpAddr) -> IpAddr {
    match ip {
        IpAddr::V4(_) => ip,
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
    }
}

pub fn is_ipv6(address: &Multiaddr) -> bool {
    matches!(address.iter().next(), Some(Protocol::Ip6(_) | Protocol::Dns6(_)))
}

/// Whether this names one host, by a transport that a node speaks, and nothing more.
pub fn is_dialable(address: &Multiaddr) -> bool {
    let has_port = only_hop(address).is_some_and(|(port, _)| port != 0);
    let is_name = |name: &str| {
        name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte))
    };
    address.len() <= MAX_ADDRESS_BYTES
        && match address.iter().next() {
            Some(Protocol::Ip4(ip)) => {
                has_port
                    && !(ip.is_unspecified()
                        || ip.is_multicast()
                        || ip.is_broadcast()
                        || ip.is_link_local())
            }
            Some(Protocol::Ip6(ip)) => {
                has_port
                    && !(ip.is_unspecified() || ip.is_multicast() || ip.is_unicast_link_local())
            }
            Some(Protocol::Dns(name) | Protocol::Dns4(name) | Protocol::Dns6(name)) => {
                has_port && is_name(&name)
            }
            Some(Protocol::Dnsaddr(name)) => address.iter().count() == 1 && is_name(&name),
            _ => false,
        }
}

/// Splits `ADDRESS/p2p/ID`, if the address is dialable.
pub fn split_peer(address: &Multiaddr) -> Option<(PeerId, Multiaddr)> {
    let mut address = by_name(address);
    let Protocol::P2p(peer) = address.pop()? else { return None };
    is_dialable(&address).then_some((peer, address))
}

/// Splits `ADDRESS/p2p/RELAY/p2p-circuit`, if the address is dialable.
pub fn split_circuit(address: &Multiaddr) -> Option<(PeerId, Multiaddr)> {
    let mut address = address.clone();
    (address.pop()? == Protocol::P2pCircuit).then(|| split_peer(&address))?
}

/// The address of whoever is reachable through a relay.
pub fn circuit(relay: PeerId, address: &Multiaddr) -> Multiaddr {
    address.clone().with(Protocol::P2p(relay)).with(Protocol::P2pCircuit)
}

/// The first `limit` different items.
pub fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>, limit: usize) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if kept.len() < limit && !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

/// The first item of each kind, then the second of each, and so on. A limit then spares every kind.
pub fn in_turns<T, K: PartialEq>(
    items: impl IntoIterator<Item = T>,
    kind_of: impl Fn(&T) -> K,
) -> Vec<T> {
    let (mut kinds, mut turns) = (Vec::new(), Vec::new());
    for item in items {
        let kind = kind_of(&item);
        turns.push((kinds.iter().filter(|earlier| **earlier == kind).count(), item));
        kinds.push(kind);
    }
    turns.sort_by_key(|(turn, _)| *turn);
    turns.into_iter().map(|(_, item)| item).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_the_internet_routes_is_public() {
        let scopes = [
            (Scope::Machine, "ip4/127.0.0.2 ip6/::1 dns/localhost"),
            (Scope::Local, "ip4/10.0.0.2 ip4/100.64.0.1 ip4/100.127.0.1 ip4/169.254.0.1"),
            (Scope::Local, "ip4/198.18.0.1 ip4/198.19.255.1 ip4/192.0.0.2 ip4/240.0.0.2"),
            (Scope::Local, "ip4/25.1.2.3 ip4/26.1.2.3 ip6/2620:9b::1901:203 dns4/den.local"),
            (Scope::Local, "ip6/fd00::1 ip6/fe80::1 ip6/fec0::1 ip6/200::1"),
            (Scope::Public, "ip4/24.0.0.1 ip4/27.0.0.1 ip4/100.128.0.1 ip4/192.0.1.1"),
            (Scope::Public, "ip4/198.17.0.1 ip4/198.20.0.1 ip6/2a00::1 ip6/64:ff9b::b00:1"),
            (Scope::Public, "dns/example.org dnsaddr/example.org"),
        ];
        for (scope, hosts) in scopes {
            for host in hosts.split(' ') {
                assert_eq!(Scope::of(&format!("/{host}").parse().unwrap()), scope, "{host}");
            }
        }
    }
}
