//! Invites, addresses, and the network that carries a match's messages between two nodes.

// A match sees only the two channels of a `Link`. `swarm` holds libp2p and knows no table; `table`
// runs one link on top of it and knows no game.

mod address;
mod args;
pub(crate) mod doctor;
mod invite;
mod lan;
mod link;
mod pace;
mod presence;
pub(crate) mod relay;
mod route;
mod swarm;
mod table;
#[cfg(test)]
mod tests;
mod wire;

use std::sync::{Arc, Mutex, Weak};

pub use self::{
    address::Address,
    args::NetArgs,
    invite::{Invite, InviteError, InviteKind},
    link::{Command, Key},
};
pub(crate) use self::{
    lan::{LanTable, lan_tables},
    link::{Event, Invites, Link, LinkEnd, MAX_MESSAGE, Path, Refusal},
    route::Route,
};
use self::{route::Role, swarm::Running};

/// For the fuzzer: whatever one of the stream's decoders accepts must survive being sent again.
#[cfg(fuzzing)]
pub fn fuzz_stream(bytes: &[u8]) {
    use wire::{Frame, Hello, Reply};
    fn check<T>(bytes: &[u8], decode: fn(&[u8]) -> Option<T>, encode: fn(&T) -> Vec<u8>) {
        if let Some(value) = decode(bytes) {
            assert!(decode(&encode(&value)).is_some());
        }
    }
    check(bytes, Hello::decode, Hello::encode);
    check(bytes, Reply::decode, Reply::encode);
    check(bytes, Frame::decode, Frame::encode);
}

/// Why the network could not start.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct NetError(String);

/// One key's presence on the network. Keep one for each key and clone it: its matches share ports and
/// relays. It opens no socket until a link is opened, and none stays open after the last link closes.
#[derive(Clone)]
pub(crate) struct Network {
    secret: [u8; 32],
    running: Arc<Mutex<Weak<Running>>>,
}

impl Network {
    /// A network identity from the player's Ed25519 secret.
    pub(crate) fn new(secret: [u8; 32]) -> Network {
        Network { secret, running: Arc::default() }
    }

    /// Hosts, joins, resumes or watches, as the route says. `label` is what the local network sees:
    /// a host's one-line description of its table, or the name under which a guest asks for a seat.
    pub(crate) async fn open(
        &self,
        mut route: Route,
        args: &NetArgs,
        label: &str,
    ) -> Result<Link, NetError> {
        route.take_args(args);
        // A spectator goes by a key of its own, so that anyone can watch, even a player of the match.
        let running = if route.role == Role::Spectator {
            Running::start(pace::random())
        } else {
            self.running()
        };
        match route.peer {
            Some(peer) if swarm::transport::peer_of(&peer.0).is_none() => {
                return Err(NetError(InviteError::Damaged.to_string()));
            }
            Some(peer) if peer.0 == running.key() => {
                return Err(NetError("this is your own invite: send it to your opponent, or join it with another --home".into()));
            }
            _ => {}
        }
        let lease = running.lease(route.table, presence::needs(&route, &args.listen)?).await?;
        let (link, end) = Link::pair();
        tokio::spawn(table::run(lease, route, label.to_owned(), end));
        Ok(link)
    }

    fn running(&self) -> Arc<Running> {
        let mut shared = self.running.lock().expect("no holder panics");
        let running = shared.upgrade().unwrap_or_else(|| Running::start(self.secret));
        *shared = Arc::downgrade(&running);
        running
    }
}
