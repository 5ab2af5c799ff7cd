//! What a browser gives a swarm: WebSockets and WebTransport to dial with, and no discovery.

use std::{convert::Infallible, time::Duration};

use facedown_core::error::{Error, Result};
use facedown_core::link::LanTable;
use libp2p::{
    PeerId, Transport,
    core::muxing::StreamMuxerBox,
    identity::Keypair,
    swarm::{self, dummy},
    websocket_websys, webtransport_websys,
};

use super::swarm::failure::Cause;
use super::swarm::transport::{Muxed, either, secured};
use super::swarm::{Hub, Needs, Owner, View};

pub(crate) type Discovery = dummy::Behaviour;

pub(crate) fn discovery(_: PeerId, _: &Hub) -> Discovery {
    dummy::Behaviour
}

pub(crate) fn discover(_: &mut Owner, _: &[Needs]) {}

pub(crate) fn follow_network(_: &mut Owner) {}

pub(crate) fn note_discovery(_: &mut View, event: Infallible) {
    match event {}
}

pub(crate) async fn lan_tables(_: Duration) -> Result<Vec<LanTable>> {
    Err(Error::new("only the facedown program can, and not a browser"))
}

pub(crate) fn direct(keypair: &Keypair) -> Muxed {
    let webtransport =
        webtransport_websys::Transport::new(webtransport_websys::Config::new(keypair))
            .map(|(peer, muxer), _| (peer, StreamMuxerBox::new(muxer)));
    either(Transport::boxed(webtransport), secured(websocket_websys::Transport::default(), keypair))
}

/// A browser does not tell a page why a connection failed.
pub(crate) fn cause_of(_: &(dyn std::error::Error + 'static)) -> Option<Cause> {
    None
}

pub(crate) fn swarm_config() -> swarm::Config {
    swarm::Config::with_wasm_executor()
}
