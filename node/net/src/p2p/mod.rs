//! Links over libp2p.

// `swarm` holds libp2p and knows no link; `pump` runs one link on top of it; `machine` has all that
// differs between a computer and a browser.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "computer/mod.rs")]
pub(crate) mod machine;
pub(crate) mod presence;
mod pump;
mod race;
pub(crate) mod swarm;
#[cfg(test)]
pub(crate) mod tests;

use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use facedown_core::error::{Error, Result};
use facedown_core::link::calls::Switchboard;
use facedown_core::link::{InviteError, LanTable, Link, NetOptions, Network, Role, Route};
use futures::future::BoxFuture;

use self::swarm::Running;
use crate::system;

/// One key's swarm. It opens no socket until a link is opened, and none stays open after the last
/// link closes.
pub struct Libp2p {
    secret: [u8; 32],
    running: Mutex<Weak<Running>>,
}

impl Libp2p {
    /// A network identity from the player's Ed25519 secret.
    pub fn new(secret: [u8; 32]) -> Libp2p {
        Libp2p { secret, running: Mutex::default() }
    }

    async fn open_link(
        &self,
        mut route: Route,
        options: &NetOptions,
        (label, hall): (&str, Option<Switchboard>),
    ) -> Result<Link> {
        route.take_options(options);
        // A spectator goes by a key of its own, so that anyone can watch, even a player of the match.
        let running = if route.role == Role::Spectator || route.is_anonymous {
            Running::start(system::random())
        } else {
            self.running()
        };
        match route.peer {
            Some(peer) if swarm::transport::peer_of(&peer).is_none() => {
                return Err(Error::new(InviteError::Damaged));
            }
            Some(peer) if peer == running.key() => {
                return Err(Error::new(
                    "this is your own invite: send it to your opponent, or join it with another --home",
                ));
            }
            _ => {}
        }
        let lease = running.lease(route.table, presence::needs(&route, &options.listen)?).await?;
        let (link, end) = Link::pair();
        system::task::spawn(pump::run(lease, route, label.to_owned(), (end, hall)));
        Ok(link)
    }

    fn running(&self) -> Arc<Running> {
        let mut shared = self.running.lock().expect("no holder panics");
        let running = shared.upgrade().unwrap_or_else(|| Running::start(self.secret));
        *shared = Arc::downgrade(&running);
        running
    }
}

impl Network for Libp2p {
    fn open<'a>(
        &'a self,
        route: Route,
        options: &'a NetOptions,
        label: &'a str,
    ) -> BoxFuture<'a, Result<Link>> {
        Box::pin(self.open_link(route, options, (label, None)))
    }

    fn open_hall<'a>(
        &'a self,
        route: Route,
        options: &'a NetOptions,
        switchboard: Switchboard,
    ) -> BoxFuture<'a, Result<Link>> {
        Box::pin(self.open_link(route, options, ("a tournament", Some(switchboard))))
    }

    fn nearby(&self, wait: Duration) -> BoxFuture<'_, Result<Vec<LanTable>>> {
        Box::pin(machine::lan_tables(wait))
    }
}
