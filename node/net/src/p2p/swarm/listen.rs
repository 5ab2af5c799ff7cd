//! Chooses the sockets to listen on.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, UdpSocket},
};

use facedown_core::error::{Error, Result};
use facedown_core::link::Address;
use facedown_core::link::address::{Socket, Transport};
use facedown_core::remedy::LISTEN_ELSEWHERE;
use libp2p::TransportError;

use super::failure;

/// A socket to listen on, if it can be had.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wish {
    /// Port 0 is any port.
    socket: Socket,
    /// Whether no other port will do.
    exact_port: bool,
    /// Whether failing to listen on it is an error.
    required: bool,
}

/// The sockets that `--listen` gives, else those of the last run, else QUIC and TCP on every interface.
/// Where any port will do, the last run's is preferred.
pub(crate) fn wishes(
    given: &[Address],
    last_run: &[Address],
    default_port: u16,
) -> Result<Vec<Wish>> {
    let last_run: Vec<Socket> =
        last_run.iter().filter_map(|address| Socket::of(&address.0)).collect();
    let optional = |socket| Wish { socket, exact_port: false, required: false };
    if !given.is_empty() {
        let wish = |address: &Address| {
            let socket = Socket::of(&address.0).ok_or_else(|| {
                Error::new(format!(
                    "cannot listen on {address}: it is not QUIC, TCP or a WebSocket on an IP address"
                ))
            })?;
            let earlier = last_run
                .iter()
                .copied()
                .find(|earlier| socket.port == 0 && earlier.is_like(socket));
            Ok(Wish {
                socket: earlier.unwrap_or(socket),
                exact_port: socket.port != 0,
                required: true,
            })
        };
        return given.iter().map(wish).collect();
    }
    if !last_run.is_empty() {
        return Ok(last_run.into_iter().map(optional).collect());
    }
    let everywhere = [IpAddr::from(Ipv4Addr::UNSPECIFIED), Ipv6Addr::UNSPECIFIED.into()];
    let sockets = everywhere.into_iter().flat_map(|ip| {
        [Transport::Quic, Transport::Tcp].map(|transport| Socket {
            ip,
            port: default_port,
            transport,
        })
    });
    Ok(sockets
        .map(|socket| Wish {
            socket,
            exact_port: default_port != 0,
            required: default_port != 0 && socket.ip.is_ipv4(),
        })
        .collect())
}

/// Whether a port that is wished for is in use by something other than `bound`.
pub(crate) fn is_any_busy(wishes: &[Wish], bound: &[Socket]) -> bool {
    let mut unmet = wishes.iter().filter(|wish| wish.among(bound).is_none());
    unmet
        .any(|wish| probe(wish.socket).is_err_and(|error| error.kind() == io::ErrorKind::AddrInUse))
}

/// What came of some wishes.
#[derive(Debug, Default)]
pub(crate) struct Opened {
    pub sockets: Vec<Socket>,
    /// A sentence for each socket that was free, but on which its transport would not start.
    pub troubles: Vec<String>,
}

/// Meets the wishes with those of `bound` where they fit, else with free sockets, which it gives to `start`.
pub(crate) fn open(
    wishes: &[Wish],
    bound: &[Socket],
    mut start: impl FnMut(Socket) -> Result<(), TransportError<io::Error>>,
) -> Result<Opened> {
    // All are chosen first, since a transport binds an IPv6 wildcard more narrowly than a probe does.
    let mut opened = Opened::default();
    let mut first_failure = None;
    for (socket, required) in choose(wishes, bound)? {
        let outcome = if bound.contains(&socket) { Ok(()) } else { start(socket) };
        match outcome.map_err(|error| failure::root_of(&error)) {
            Ok(()) => opened.sockets.push(socket),
            Err(cause) if required => return Err(cannot_listen(socket, &cause)),
            Err(cause) => {
                let (transport, address) = (socket.transport, socket.address());
                opened.troubles.push(format!("Going on without {transport} at {address}: {cause}"));
                first_failure.get_or_insert(cannot_listen(socket, &cause));
            }
        }
    }
    first_failure.filter(|_| opened.sockets.is_empty()).map_or(Ok(opened), Err)
}

/// Each socket comes with whether it is required.
fn choose(wishes: &[Wish], bound: &[Socket]) -> Result<Vec<(Socket, bool)>> {
    let mut chosen = Vec::new();
    for wish in wishes {
        let free = || {
            probe(wish.socket).or_else(|error| {
                if wish.exact_port { Err(error) } else { probe(Socket { port: 0, ..wish.socket }) }
            })
        };
        match wish.among(bound).map_or_else(free, Ok) {
            Ok(socket) if chosen.iter().any(|(earlier, _)| *earlier == socket) => {}
            Ok(socket) => chosen.push((socket, wish.required)),
            Err(error) if wish.required => return Err(cannot_listen(wish.socket, &error)),
            Err(error) => tracing::debug!(%error, ?wish, "not listening"),
        }
    }
    if chosen.is_empty() && !wishes.is_empty() {
        return Err(cannot_listen(wishes[0].socket, &"this machine does not have that address"));
    }
    Ok(chosen)
}

fn cannot_listen(socket: Socket, cause: &dyn std::fmt::Display) -> Error {
    Error::new(format!("cannot listen on {}: {cause}; {LISTEN_ELSEWHERE}", socket.address()))
}

impl Wish {
    /// A second socket of one kind is avoided: relays would see one, and holes be punched from the other.
    fn among(&self, bound: &[Socket]) -> Option<Socket> {
        bound.iter().copied().find(|socket| {
            socket.is_like(self.socket) && (!self.exact_port || socket.port == self.socket.port)
        })
    }
}

/// Binds for a moment. libp2p would share a TCP port with another node and report nothing.
pub(crate) fn probe(socket: Socket) -> io::Result<Socket> {
    let address = SocketAddr::from(socket);
    let local = if socket.is_quic() {
        UdpSocket::bind(address)?.local_addr()
    } else {
        TcpListener::bind(address)?.local_addr()
    };
    Ok(Socket { port: local?.port(), ..socket })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::p2p::tests::{QUIC, TCP};

    fn open_without_quic(given: &[&str], last_run: &[&str]) -> Result<Opened> {
        let read = |all: &[&str]| all.iter().map(|it| it.parse().unwrap()).collect::<Vec<_>>();
        open(&wishes(&read(given), &read(last_run), 0)?, &[], |socket| match socket.is_quic() {
            true => Err(TransportError::Other(io::Error::other("no such socket option"))),
            false => Ok(()),
        })
    }

    #[test]
    fn a_transport_that_will_not_start_is_done_without_and_says_why() {
        let Opened { sockets, troubles } = open_without_quic(&[], &[QUIC, TCP]).unwrap();
        assert!(matches!(sockets[..], [Socket { transport: Transport::Tcp, .. }]), "{sockets:?}");
        let [trouble] = &troubles[..] else { panic!("{troubles:?}") };
        assert!(trouble.starts_with("Going on without QUIC at /ip4/127.0.0.1/udp/"), "{trouble}");
        assert!(trouble.ends_with(": no such socket option"), "{trouble}");
    }

    #[test]
    fn it_is_an_error_if_it_was_asked_for_or_is_the_only_one() {
        for outcome in [open_without_quic(&[QUIC, TCP], &[]), open_without_quic(&[], &[QUIC])] {
            let error = outcome.unwrap_err().to_string();
            assert!(error.contains("/quic-v1: no such socket option"), "{error}");
        }
    }
}
