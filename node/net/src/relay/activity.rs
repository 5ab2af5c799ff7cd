//! What a relay can tell its keeper about who uses it.

use facedown_core::link::Address;
use libp2p::{PeerId, core::ConnectedPoint, relay, swarm::SwarmEvent};
use serde::Serialize;

use super::BehaviourEvent;
use crate::p2p::swarm::transport;

/// One thing that a peer did. A player goes by their key in hex, and anyone else by their peer id.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Activity {
    /// A handshake was completed.
    Connected { peer: String, address: Address },
    /// That connection has ended.
    Disconnected { peer: String, address: Address },
    /// The peer can now be reached here.
    PlaceGiven { peer: String },
    /// The peer asked for that in vain.
    PlaceRefused { peer: String, reason: String },
    /// The peer was put through to another.
    CircuitOpened { peer: String, to: String },
    /// The peer asked for that in vain.
    CircuitRefused { peer: String, to: String, reason: String },
}

impl Activity {
    /// Connections that fail before their handshake cost a stranger nothing, so they are left to
    /// the metrics.
    pub(super) fn of(event: &SwarmEvent<BehaviourEvent>) -> Option<Activity> {
        let remote = |endpoint: &ConnectedPoint| Address(endpoint.get_remote_address().clone());
        Some(match event {
            SwarmEvent::ConnectionEstablished { peer_id, endpoint, .. } => {
                Activity::Connected { peer: name(peer_id), address: remote(endpoint) }
            }
            SwarmEvent::ConnectionClosed { peer_id, endpoint, .. } => {
                Activity::Disconnected { peer: name(peer_id), address: remote(endpoint) }
            }
            SwarmEvent::Behaviour(BehaviourEvent::Relay(event)) => Activity::of_request(event)?,
            _ => return None,
        })
    }

    fn of_request(event: &relay::Event) -> Option<Activity> {
        Some(match event {
            relay::Event::ReservationReqAccepted { src_peer_id, renewed: false } => {
                Activity::PlaceGiven { peer: name(src_peer_id) }
            }
            relay::Event::ReservationReqDenied { src_peer_id, status } => {
                Activity::PlaceRefused { peer: name(src_peer_id), reason: reason(status) }
            }
            relay::Event::CircuitReqAccepted { src_peer_id, dst_peer_id } => {
                Activity::CircuitOpened { peer: name(src_peer_id), to: name(dst_peer_id) }
            }
            relay::Event::CircuitReqDenied { src_peer_id, dst_peer_id, status } => {
                let (peer, to) = (name(src_peer_id), name(dst_peer_id));
                Activity::CircuitRefused { peer, to, reason: reason(status) }
            }
            _ => return None,
        })
    }
}

impl std::fmt::Display for Activity {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Activity::Connected { peer, address } => write!(f, "{peer} connected from {address}"),
            Activity::Disconnected { peer, address } => {
                write!(f, "{peer} disconnected from {address}")
            }
            Activity::PlaceGiven { peer } => write!(f, "{peer} holds a place"),
            Activity::PlaceRefused { peer, reason } => {
                write!(f, "{peer} was refused a place: {reason}")
            }
            Activity::CircuitOpened { peer, to } => write!(f, "{peer} has a circuit to {to}"),
            Activity::CircuitRefused { peer, to, reason } => {
                write!(f, "{peer} was refused a circuit to {to}: {reason}")
            }
        }
    }
}

fn name(peer: &PeerId) -> String {
    transport::key_of(peer).map_or_else(|| peer.to_string(), |key| key.to_string())
}

fn reason(status: &relay::StatusCode) -> String {
    match status {
        relay::StatusCode::ResourceLimitExceeded => "a limit was reached".into(),
        relay::StatusCode::NoReservation => "that peer holds no place here".into(),
        relay::StatusCode::ConnectionFailed => "that peer did not answer".into(),
        other => format!("{other:?}"),
    }
}
