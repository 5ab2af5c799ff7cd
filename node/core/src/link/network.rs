//! What a node asks of whatever carries its links.

use std::time::Duration;

use futures::future::BoxFuture;

use super::address::Scope;
use super::calls::Switchboard;
use super::{Address, Invite, Link, Route};
use crate::error::{Error, Result};

/// One key's presence on the network. Its matches share ports and relays.
pub trait Network: Send + Sync {
    /// Hosts, joins, resumes or watches, as the route says. `label` is what the local network sees:
    /// a host's one-line description of its table, or the name under which a guest asks for a seat.
    fn open<'a>(
        &'a self,
        route: Route,
        options: &'a NetOptions,
        label: &'a str,
    ) -> BoxFuture<'a, Result<Link>>;

    /// Opens a tournament's hall. Its callers go to `switchboard`, and the link tells only of the
    /// route and the invites.
    fn open_hall<'a>(
        &'a self,
        _route: Route,
        _options: &'a NetOptions,
        _switchboard: Switchboard,
    ) -> BoxFuture<'a, Result<Link>> {
        Box::pin(async { Err(Error::new("this network carries no tournaments")) })
    }

    /// Looks for open tables on the local network for as long as `wait`; two seconds are plenty.
    fn nearby(&self, wait: Duration) -> BoxFuture<'_, Result<Vec<LanTable>>>;
}

/// Where a node listens, and what it may contact besides its opponent.
#[derive(Clone, Debug, Default)]
pub struct NetOptions {
    /// The only sockets to listen on, if there are any.
    pub listen: Vec<Address>,
    /// More addresses to put in invites.
    pub announce: Vec<Address>,
    /// Relays to be reachable through.
    pub relay: Vec<Address>,
    /// Whether to show and find tables on the local network.
    pub lan: bool,
    /// Whether to ask the router for a port, and find relays on the public network.
    pub internet: bool,
    /// Where to enter the public network, if not at its default entry points.
    pub bootstrap: Vec<Address>,
    /// The site at which invites open, if not the saved one.
    pub site: Option<String>,
    /// The witnesses that the player trusts besides the saved ones, and where they are.
    pub witness: Vec<Address>,
}

impl NetOptions {
    /// Whether it listens on loopback and nowhere else.
    pub(crate) fn stays_on_this_machine(&self) -> bool {
        let is_loopback = |address: &Address| Scope::of(&address.0) == Scope::Machine;
        !self.listen.is_empty() && self.listen.iter().all(is_loopback)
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
