//! Which of a machine's many addresses are worth giving out.

use std::cmp::Reverse;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, UdpSocket};

use facedown_core::link::address::{self, Scope, Socket};
use libp2p::Multiaddr;

use super::View;

/// The address on the default route of each family that has one.
pub(crate) fn default_ips() -> Vec<IpAddr> {
    // Connecting a UDP socket picks a route and sends nothing. No network has these addresses.
    let far_away: [(IpAddr, IpAddr); 2] = [
        (Ipv4Addr::UNSPECIFIED.into(), Ipv4Addr::new(203, 0, 113, 1).into()),
        (Ipv6Addr::UNSPECIFIED.into(), Ipv6Addr::new(0x3fff, 0, 0, 0, 0, 0, 0, 1).into()),
    ];
    let source = |(any, far)| {
        let socket = UdpSocket::bind((any, 0)).ok()?;
        socket.connect((far, 9)).ok()?;
        Some(socket.local_addr().ok()?.ip())
    };
    far_away.into_iter().filter_map(source).collect()
}

impl View {
    pub(crate) fn is_on_default_route(&self, address: &Multiaddr) -> bool {
        address::ip_of(address).is_some_and(|ip| self.default_ips.contains(&ip))
    }

    /// Whether each wildcard socket has heard of the default route's interface. They hear of one at a time.
    pub(crate) fn listens_on_default_route(&self) -> bool {
        let mut wildcards = self.bound.iter().filter(|socket| socket.ip.is_unspecified());
        wildcards.all(|socket| {
            let ip = self.default_ips.iter().find(|ip| ip.is_ipv4() == socket.ip.is_ipv4());
            ip.is_none_or(|&ip| {
                self.listening.contains(&(*socket, Socket { ip, ..*socket }.address()))
            })
        })
    }

    /// Where these sockets can be dialled, likeliest first, and at one address of each IPv6 /64.
    pub(crate) fn own_addresses(&self, sockets: &[Socket]) -> Vec<Multiaddr> {
        let own = self.listening.iter();
        let mut own: Vec<_> = own
            .filter(|(socket, at)| sockets.contains(socket) && address::is_dialable(at))
            .collect();
        // The loopback side of a wildcard is worth naming only on a machine with no network.
        if own.iter().any(|(_, at)| Scope::of(at) > Scope::Machine) {
            own.retain(|(socket, at)| {
                !socket.ip.is_unspecified() || Scope::of(at) > Scope::Machine
            });
        }
        own.sort_by_key(|(_, at)| {
            (!self.is_on_default_route(at), Reverse(Scope::of(at)), is_gateway(at), at.to_vec())
        });
        let mut networks = Vec::new();
        own.retain(|(socket, at)| {
            let network = (*socket, address::ip_of(at).map(address::subscriber_of));
            let is_new = !networks.contains(&network);
            networks.push(network);
            is_new
        });
        own.into_iter().map(|(_, at)| at.clone()).collect()
    }
}

/// A machine that is first on a network has likely made it, for its containers or virtual machines.
fn is_gateway(address: &Multiaddr) -> bool {
    matches!(address::ip_of(address), Some(IpAddr::V4(ip)) if ip.octets()[3] == 1)
}
