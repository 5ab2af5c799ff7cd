//! Real nodes on loopback. What needs routers is in the namespace suite of the `tests` crate.

mod choices;
mod failures;
mod formats;
mod links;
mod strangers;

use std::time::Duration;

use facedown_core::link::seating::Purpose;
use facedown_core::link::*;
use facedown_protocol::{MAX_MESSAGE_BYTES, PlayerKey};

use super::*;
use crate::system::random;
use crate::wire;

pub const QUIC: &str = "/ip4/127.0.0.1/udp/0/quic-v1";
pub const TCP: &str = "/ip4/127.0.0.1/tcp/0";

pub fn listening_on(address: &str) -> NetOptions {
    NetOptions { listen: vec![address.parse().unwrap()], ..NetOptions::default() }
}

/// The public key of the player whose secret is 32 of this byte.
pub fn key(player: u8) -> PlayerKey {
    let peer = swarm::transport::keypair([player; 32]).public().to_peer_id();
    swarm::transport::key_of(&peer).unwrap()
}

pub fn spelt(addresses: &[multiaddr::Multiaddr]) -> Vec<String> {
    addresses.iter().map(ToString::to_string).collect()
}

/// Fails a test that would otherwise hang.
pub async fn soon<T>(future: impl Future<Output = T>) -> T {
    tokio::time::timeout(Duration::from_secs(60), future).await.expect("it never happened")
}

/// One end of a link, which keeps its newest route as a match would.
pub struct Peer {
    link: Link,
    route: Route,
}

impl Peer {
    pub async fn open(player: u8, route: Route, options: &NetOptions) -> Peer {
        Peer::open_on(&Libp2p::new([player; 32]), route, options).await
    }

    pub async fn open_on(network: &Libp2p, route: Route, options: &NetOptions) -> Peer {
        Peer { link: network.open(route.clone(), options, "a\u{1b}name").await.unwrap(), route }
    }

    pub async fn host(options: &NetOptions) -> (Peer, Invites) {
        let mut host = Peer::open(1, Route::host(true, random()), options).await;
        let invites = host.invites().await;
        (host, invites)
    }

    pub async fn join(player: u8, invite: &Invite) -> Peer {
        Peer::open(player, Route::join(invite).unwrap(), &listening_on(TCP)).await
    }

    /// Players 1 and 2, connected and seated.
    async fn seated(options: &NetOptions) -> (Peer, Peer, Invites) {
        let (mut host, invites) = Peer::host(options).await;
        let mut guest = Peer::open(2, Route::join(&invites.player).unwrap(), options).await;
        assert_eq!(host.next().await, Event::Up { peer: key(2), path: Path::Direct });
        assert_eq!(guest.next().await, Event::Up { peer: key(1), path: Path::Direct });
        host.tell(Command::Seat(*key(2).as_bytes()));
        guest.tell(Command::Seat(*key(1).as_bytes()));
        host.talk_with(&mut guest).await;
        (host, guest, invites)
    }

    fn tell(&self, command: Command) {
        self.link.commands.send(command).unwrap();
    }

    async fn event(&mut self) -> Event {
        let event = soon(self.link.events.recv()).await.expect("the link ended");
        if let Event::Route(route) = &event {
            self.route = serde_json::from_str(&serde_json::to_string(route).unwrap()).unwrap();
        }
        event
    }

    /// The next event that a match must act on.
    pub async fn next(&mut self) -> Event {
        loop {
            match self.event().await {
                Event::Route(_) | Event::Invites(_) | Event::Progress(_) => {}
                event => return event,
            }
        }
    }

    pub async fn invites(&mut self) -> Invites {
        loop {
            if let Event::Invites(invites) = self.event().await {
                return invites;
            }
        }
    }

    pub async fn up(&mut self) -> PlayerKey {
        loop {
            if let Event::Up { peer, .. } = self.next().await {
                return peer;
            }
        }
    }

    /// Passes a message each way, with no other event between.
    pub async fn talk_with(&mut self, other: &mut Peer) {
        self.tell(Command::Send(b"there".to_vec()));
        assert_eq!(other.next().await, Event::Message(b"there".to_vec()));
        other.tell(Command::Send(b"back".to_vec()));
        assert_eq!(self.next().await, Event::Message(b"back".to_vec()));
    }

    pub async fn close(self) -> Route {
        self.link.close().await;
        self.route
    }
}
