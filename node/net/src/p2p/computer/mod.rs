//! What a computer gives a swarm: sockets, and ways to be found through routers and on networks.

mod discovery;
mod lan;
mod punch;
mod search;
mod sockets;

pub(crate) use self::discovery::{Discovery, discover, discovery, note_discovery};
pub(crate) use self::lan::lan_tables;
pub(crate) use self::sockets::{direct, direct_with_certificate, swarm_config};
