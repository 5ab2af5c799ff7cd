//! Carries a match's messages between two nodes, behind the channels of a [`Link`].

mod address;
mod args;
mod invite;
mod link;
mod route;
mod wire;

use std::time::Duration;

pub use address::Address;
pub use args::NetArgs;
pub use invite::{Invite, InviteError, InviteKind};
pub use link::{Command, Event, Invites, Key, Link, LinkEnd, MAX_MESSAGE, Path, Refusal};
pub use route::{Route, WrongInvite};

/// Why the network could not start.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct NetError(String);

/// One key's presence on the network. Keep one for each key and clone it: its matches share ports and
/// relays. It opens no socket until a link is opened, and none stays open after the last link closes.
#[derive(Clone)]
pub struct Network(#[allow(dead_code)] [u8; 32]);

impl Network {
    /// A network identity from the player's Ed25519 secret.
    pub fn new(secret: [u8; 32]) -> Network {
        Network(secret)
    }

    /// Hosts, joins, resumes or watches, as the route says. `label` is what the local network sees:
    /// a host's one-line description of its table, or the name under which a guest asks for a seat.
    pub async fn open(
        &self,
        _route: Route,
        _args: &NetArgs,
        _label: &str,
    ) -> Result<Link, NetError> {
        Err(NetError("no transport".into()))
    }
}

/// A table with a free seat on the local network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LanTable {
    /// The host's description of it, without control characters.
    pub label: String,
    /// Join with this to ask for the seat.
    pub invite: Invite,
}

/// Looks for open tables on the local network for as long as `wait`; two seconds are plenty.
pub async fn lan_tables(_wait: Duration) -> Result<Vec<LanTable>, NetError> {
    Err(NetError("no transport".into()))
}
