//! Where other nodes have seen this one, from outside its NAT.

use std::net::IpAddr;

use facedown_core::link::address::{Socket, Transport};

/// The newest for each family and transport.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sightings(Vec<Socket>);

impl Sightings {
    /// Only QUIC and TCP can be punched, so the others are passed over.
    pub(crate) fn note(&mut self, seen: Socket) {
        if matches!(seen.transport, Transport::Quic | Transport::Tcp) {
            self.0.retain(|earlier| kind(earlier) != kind(&seen));
            self.0.insert(0, seen);
        }
    }

    /// For when the machine has lost one of its own addresses of this family.
    pub(crate) fn forget_family_of(&mut self, ip: IpAddr) {
        self.0.retain(|seen| seen.ip.is_ipv4() != ip.is_ipv4());
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Socket> {
        self.0.iter().copied()
    }
}

pub(crate) fn kind(socket: &Socket) -> (bool, Transport) {
    (socket.ip.is_ipv6(), socket.transport)
}
