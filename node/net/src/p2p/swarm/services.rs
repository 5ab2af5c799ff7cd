//! Keeps running just the listeners, reservations and discovery that some open table needs.

use std::collections::HashMap;

use facedown_core::error::{Error, Result};
use facedown_core::link::TableId;
use facedown_core::link::address::Socket;
use libp2p::{PeerId, core::transport::ListenerId};
use tokio::sync::mpsc;

use super::listen::{self, Opened, Wish};
use super::owner::Owner;
use super::relays::{self, Search};
use super::{IncomingHello, interfaces};
use crate::contact::Contact;
use crate::p2p::machine;
use crate::system::{AbortOnDropHandle, spawn};

/// What one table needs of the swarm.
#[derive(Clone, Debug, Default)]
pub(crate) struct Needs {
    pub listen: Vec<Wish>,
    pub relays: Vec<Contact>,
    pub lan: bool,
    pub internet: Option<Search>,
    /// Whether a whole tournament calls here.
    pub is_hall: bool,
}

struct Tenant {
    needs: Needs,
    sockets: Vec<Socket>,
    door: mpsc::Sender<IncomingHello>,
    label: Option<String>,
}

#[derive(Default)]
pub(crate) struct Services {
    tenants: HashMap<TableId, Tenant>,
    pub listeners: Vec<(ListenerId, Socket)>,
    keepers: HashMap<PeerId, AbortOnDropHandle<()>>,
    pub search: Option<AbortOnDropHandle<()>>,
}

impl Services {
    pub(crate) fn socket_of(&self, listener: ListenerId) -> Option<Socket> {
        self.listeners.iter().find(|(id, _)| *id == listener).map(|(_, socket)| *socket)
    }

    pub(crate) fn door_of(&self, table: TableId) -> Option<mpsc::Sender<IncomingHello>> {
        self.tenants.get(&table).map(|tenant| tenant.door.clone())
    }

    pub(crate) fn listed(&self) -> Vec<(TableId, String)> {
        self.tenants
            .iter()
            .filter_map(|(table, tenant)| Some((*table, tenant.label.clone()?)))
            .collect()
    }
}

impl Owner {
    pub(crate) fn attach(
        &mut self,
        table: TableId,
        needs: Needs,
        door: mpsc::Sender<IncomingHello>,
    ) -> Result<Opened> {
        if self.services.tenants.contains_key(&table) {
            return Err(Error::new("this match is open already"));
        }
        let bound = self.hub.view().bound.clone();
        let outcome = listen::open(&needs.listen, &bound, |socket| {
            self.services.listeners.push((self.swarm.listen_on(socket.address())?, socket));
            Ok(())
        });
        if let Ok(Opened { sockets, .. }) = &outcome {
            for relay in needs.internet.iter().flat_map(|search| &search.earlier) {
                self.hub.change_view(|view| view.promise(relay.clone()));
            }
            let tenant = Tenant { needs, sockets: sockets.clone(), door, label: None };
            self.services.tenants.insert(table, tenant);
        }
        self.meet_needs();
        outcome
    }

    pub(crate) fn detach(&mut self, table: TableId) {
        self.services.tenants.remove(&table);
        self.meet_needs();
    }

    pub(crate) fn list_as(&mut self, table: TableId, label: Option<String>) {
        self.services.tenants.entry(table).and_modify(|tenant| tenant.label = label);
    }

    fn meet_needs(&mut self) {
        self.drop_spare_listeners();
        let needs: Vec<Needs> =
            self.services.tenants.values().map(|tenant| tenant.needs.clone()).collect();
        let relays: Vec<&Contact> = needs.iter().flat_map(|needs| &needs.relays).collect();
        self.services.keepers.retain(|peer, _| relays.iter().any(|relay| relay.peer == *peer));
        self.hub.view.send_modify(|view| {
            view.relays.retain(|peer, _| self.services.keepers.contains_key(peer))
        });
        for relay in relays {
            self.services
                .keepers
                .entry(relay.peer)
                .or_insert_with(|| spawn(relays::keep(self.hub.clone(), relay.clone())));
        }
        self.widen_gate(needs.iter().any(|needs| needs.is_hall));
        machine::discover(self, &needs);
        self.follow_network();
    }

    /// Routes change with no word from any listener, so this is also done at intervals.
    pub(super) fn follow_network(&mut self) {
        let is_networked = self.hub.view().bound.iter().any(|socket| !socket.ip.is_loopback());
        let default_ips = if is_networked { interfaces::default_ips() } else { Vec::new() };
        self.hub.view.send_if_modified(|view| {
            let earlier = std::mem::replace(&mut view.default_ips, default_ips);
            for gone in earlier.iter().filter(|ip| !view.default_ips.contains(ip)) {
                view.sightings.forget_family_of(*gone);
            }
            earlier != view.default_ips
        });
        machine::follow_network(self);
    }

    /// A listener stays while any connection does, since QUIC connections die with the socket they use.
    fn drop_spare_listeners(&mut self) {
        let Services { tenants, listeners, .. } = &mut self.services;
        let is_connected = self.swarm.connected_peers().next().is_some();
        let is_needed = |socket: &Socket| {
            (socket.is_quic() && is_connected)
                || tenants.values().any(|tenant| tenant.sockets.contains(socket))
        };
        for (id, _) in listeners.extract_if(.., |(_, socket)| !is_needed(socket)) {
            self.swarm.remove_listener(id);
        }
        self.hub.view.send_modify(|view| {
            view.bound = listeners.iter().map(|(_, socket)| *socket).collect();
            view.listening.retain(|(socket, _)| view.bound.contains(socket));
        });
    }
}
