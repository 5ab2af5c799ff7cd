//! What a computer gives a swarm: sockets, and ways to be found through routers and on networks.

mod dials;
mod discovery;
mod lan;
mod names;
mod punch;
mod router;
mod search;
mod sockets;
mod txt;

pub(crate) use self::discovery::{Discovery, discover, discovery, follow_network, note_discovery};
pub(crate) use self::lan::lan_tables;
pub(crate) use self::sockets::{cause_of, direct, direct_with_certificate, swarm_config};
