//! A relay's counters, in the form that Prometheus reads.

use std::sync::Arc;

use libp2p::metrics::{Metrics, Recorder, Registry};
use libp2p::swarm::SwarmEvent;
use prometheus_client::metrics::gauge::Gauge;

use super::BehaviourEvent;

/// Reads a running relay's metrics, from any task.
#[derive(Clone)]
pub struct MetricsReader(Arc<Registry>);

impl MetricsReader {
    /// The media type of [`MetricsReader::text`].
    pub const MEDIA_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

    /// Every metric as it stands.
    pub fn text(&self) -> String {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.0).expect("a string has room");
        text
    }
}

pub(super) struct Meter {
    libp2p: Metrics,
    connections: Gauge,
    pub(super) reader: MetricsReader,
}

impl Meter {
    pub(super) fn new(mut registry: Registry, max_connections: usize) -> Meter {
        let libp2p = Metrics::new(&mut registry);
        let (connections, limit) = (Gauge::default(), <Gauge>::default());
        limit.set(max_connections as i64);
        let own = registry.sub_registry_with_prefix("facedown_relay");
        own.register("connections", "Connections that are open now", connections.clone());
        own.register("max_connections", "The most connections that it takes", limit);
        Meter { libp2p, connections, reader: MetricsReader(Arc::new(registry)) }
    }

    /// What peers say of themselves is left out, since it would let them choose labels.
    pub(super) fn record(&self, event: &SwarmEvent<BehaviourEvent>) {
        self.libp2p.record(event);
        match event {
            SwarmEvent::Behaviour(BehaviourEvent::Relay(event)) => self.libp2p.record(event),
            SwarmEvent::Behaviour(BehaviourEvent::Ping(event)) => self.libp2p.record(event),
            SwarmEvent::ConnectionEstablished { .. } => _ = self.connections.inc(),
            SwarmEvent::ConnectionClosed { .. } => _ = self.connections.dec(),
            _ => {}
        }
    }
}
