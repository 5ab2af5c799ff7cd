//! Chooses the sockets to listen on.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, UdpSocket},
};

use facedown_core::error::{Error, Result};
use facedown_core::link::Address;
use facedown_core::link::address::{Socket, Transport};
use facedown_core::remedy::LISTEN_ELSEWHERE;

/// A socket to listen on, if it can be had.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wish {
    /// Port 0 is any port.
    socket: Socket,
    /// Whether no other port will do.
    exact_port: bool,
    /// Whether it was asked for by name, so that failing to bind it is an error.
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

/// The sockets that meet the wishes: those of `bound` where they fit, else ones that are free now.
pub(crate) fn choose(wishes: &[Wish], bound: &[Socket]) -> Result<Vec<Socket>> {
    let mut chosen = Vec::new();
    for wish in wishes {
        let free = || {
            probe(wish.socket).or_else(|error| {
                if wish.exact_port { Err(error) } else { probe(Socket { port: 0, ..wish.socket }) }
            })
        };
        match wish.among(bound).map_or_else(free, Ok) {
            Ok(socket) if chosen.contains(&socket) => {}
            Ok(socket) => chosen.push(socket),
            Err(error) if wish.required => return Err(cannot_listen(wish.socket, &error)),
            Err(error) => tracing::debug!(%error, ?wish, "not listening"),
        }
    }
    if chosen.is_empty() && !wishes.is_empty() {
        return Err(cannot_listen(wishes[0].socket, &"this machine does not have that address"));
    }
    Ok(chosen)
}

pub(crate) fn cannot_listen(socket: Socket, cause: &dyn std::fmt::Display) -> Error {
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
