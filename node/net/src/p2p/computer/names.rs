//! Dials addresses that begin with a name. Each dial asks the system anew, so it follows the machine
//! from one network to the next.

use std::{
    io,
    net::{IpAddr, ToSocketAddrs},
    time::Duration,
};

use facedown_core::link::address::{self, Transport};
use futures::FutureExt;
use libp2p::{Multiaddr, core::transport::DialOpts, multiaddr::Protocol};
use tokio::sync::{Semaphore, oneshot};

use super::dials::{Attempt, Inner, Started};
use super::txt;
use crate::p2p::race::first_to_succeed;
use crate::p2p::swarm::failure::Cause;

/// The head start that each of a name's addresses has over the next.
const HEAD_START: Duration = Duration::from_millis(250);
/// The most addresses that are taken from one name.
const MAX_RESULTS: usize = 8;
/// How many `/dnsaddr` names may lead one to another. The public entry points take two.
const MAX_DEPTH: usize = 3;
/// Each look-up holds a thread.
static LOOK_UPS: Semaphore = Semaphore::const_new(64);

pub(super) fn by_name<O: Send + 'static>(
    inner: &Inner<O>,
    address: Multiaddr,
    options: DialOpts,
) -> Started<O> {
    match address.iter().next() {
        Some(Protocol::Dns(_) | Protocol::Dns4(_) | Protocol::Dns6(_) | Protocol::Dnsaddr(_))
            if is_spoken(&address) =>
        {
            Ok(follow(inner.clone(), address, options, 0))
        }
        _ => inner.start(address, options),
    }
}

fn is_spoken(address: &Multiaddr) -> bool {
    matches!(address.iter().next(), Some(Protocol::Dnsaddr(_)))
        || matches!(Transport::of(address), Some(Transport::Tcp | Transport::Quic))
}

fn follow<O: Send + 'static>(
    inner: Inner<O>,
    address: Multiaddr,
    options: DialOpts,
    depth: usize,
) -> Attempt<O> {
    let following = async move {
        let found = match address.iter().next() {
            Some(Protocol::Dnsaddr(_)) if depth >= MAX_DEPTH => Vec::new(),
            Some(Protocol::Dnsaddr(name)) => {
                listed(&address, &txt::look_up(&format!("_dnsaddr.{name}")).await)
            }
            Some(Protocol::Dns(name) | Protocol::Dns4(name) | Protocol::Dns6(name)) => {
                numbered(&address, ips_of(name.into_owned()).await)
            }
            _ => return inner.dial(address.clone(), options).await,
        };
        let attempts =
            found.into_iter().map(|next| follow(inner.clone(), next, options, depth + 1));
        first_to_connect(attempts.collect()).await
    };
    following.boxed()
}

/// On a thread of its own, since a runtime would wait for a stuck look-up before it let the program end.
async fn ips_of(name: String) -> Vec<IpAddr> {
    let (turn, (sender, answer)) = (LOOK_UPS.acquire().await, oneshot::channel());
    let _ = std::thread::Builder::new().spawn(move || {
        let found = (name.as_str(), 0).to_socket_addrs();
        let found = found.inspect_err(|error| tracing::debug!(name, %error, "no address"));
        let _ = sender.send(found.into_iter().flatten().map(|socket| socket.ip()).collect());
        drop(turn);
    });
    answer.await.unwrap_or_default()
}

/// `address` with each of its name's IP addresses. The families take turns, and IPv4 goes first,
/// so that two players see their NATs alike.
fn numbered(address: &Multiaddr, ips: Vec<IpAddr>) -> Vec<Multiaddr> {
    let ips = ips.into_iter().filter(|ip| match address.iter().next() {
        Some(Protocol::Dns4(_)) => ip.is_ipv4(),
        Some(Protocol::Dns6(_)) => ip.is_ipv6(),
        _ => true,
    });
    let mut ips: Vec<_> = ips.collect();
    ips.sort_by_key(IpAddr::is_ipv6);
    let ips = address::distinct(address::in_turns(ips, IpAddr::is_ipv6), MAX_RESULTS);
    ips.into_iter().filter_map(|ip| address.replace(0, |_| Some(ip.into()))).collect()
}

/// The addresses in a `/dnsaddr` name's records that lead to the peer that `address` names.
fn listed(address: &Multiaddr, records: &[String]) -> Vec<Multiaddr> {
    let peer: Multiaddr = address.iter().skip(1).collect();
    let listed = records.iter().filter_map(|text| text.strip_prefix("dnsaddr=")?.parse().ok());
    let usable = listed.filter(|each: &Multiaddr| each.ends_with(&peer) && is_spoken(each));
    address::distinct(usable, MAX_RESULTS)
}

async fn first_to_connect<O>(attempts: Vec<Attempt<O>>) -> io::Result<O> {
    first_to_succeed(attempts, HEAD_START).await.map_err(|failures| {
        failures.into_iter().next().unwrap_or_else(|| io::Error::other(Cause::UnknownName))
    })
}

#[cfg(test)]
mod tests {
    use futures::future::{pending, ready};

    use super::*;
    use crate::p2p::swarm::failure::explain;
    use crate::p2p::tests::{soon, spelt};

    #[tokio::test]
    async fn an_address_that_never_answers_does_not_hold_up_the_next() {
        let refused = ready(Err(io::ErrorKind::ConnectionRefused.into()));
        let attempts = vec![pending().boxed(), refused.boxed(), ready(Ok(7)).boxed()];
        assert_eq!(soon(first_to_connect(attempts)).await.unwrap(), 7);
    }

    #[tokio::test]
    async fn a_name_with_no_address_says_so() {
        let error = first_to_connect::<()>(Vec::new()).await.unwrap_err();
        assert_eq!(explain(&error), "its name could not be looked up");
    }

    #[test]
    fn a_name_gives_the_families_that_it_asks_for_in_turns() {
        let ips = ["2001:db8::1", "192.0.2.1", "192.0.2.2"].map(|ip| ip.parse().unwrap());
        let of = |address: &str| spelt(&numbered(&address.parse().unwrap(), ips.to_vec()));
        assert_eq!(
            of("/dns/a.example/tcp/1"),
            ["/ip4/192.0.2.1/tcp/1", "/ip6/2001:db8::1/tcp/1", "/ip4/192.0.2.2/tcp/1"]
        );
        assert_eq!(of("/dns6/a.example/tcp/1"), ["/ip6/2001:db8::1/tcp/1"]);
    }

    #[test]
    fn only_records_for_the_peer_and_our_transports_are_followed() {
        let [peer, other] = [(); 2].map(|()| libp2p::PeerId::random());
        let wanted =
            [format!("/dnsaddr/b.example/p2p/{peer}"), format!("/dns/c.example/tcp/1/p2p/{peer}")];
        let records = [
            format!("dnsaddr=/ip4/192.0.2.1/tcp/1/p2p/{other}"),
            format!("dnsaddr=/ip4/192.0.2.1/udp/1/webrtc-direct/p2p/{peer}"),
            format!("dnsaddr={}", wanted[0]),
            "v=spf1".to_owned(),
            format!("dnsaddr={}", wanted[1]),
        ];
        let address = format!("/dnsaddr/a.example/p2p/{peer}").parse().unwrap();
        assert_eq!(spelt(&listed(&address, &records)), wanted);
    }
}
