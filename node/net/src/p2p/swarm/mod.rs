//! One libp2p swarm for each key, run by one task, and the handle through which other tasks use it.

pub(crate) mod door;
pub(crate) mod failure;
pub(crate) mod gate;
mod interfaces;
pub(crate) mod listen;
mod owner;
mod permits;
pub(crate) mod relays;
mod services;
mod sightings;
pub(crate) mod streams;
pub(crate) mod transport;
mod view;

use std::{sync::Arc, time::Duration};

use facedown_core::error::{Error, Result};
use facedown_core::link::TableId;
use facedown_core::link::address::Socket;
use facedown_protocol::PlayerKey;
use libp2p::{Multiaddr, PeerId, Stream, swarm::ConnectionId};
use tokio::sync::{mpsc, oneshot, watch};

pub(crate) use self::{
    door::IncomingHello,
    owner::{Dial, Owner},
    permits::{Permit, Permits},
    services::Needs,
    view::{SwarmConnection, View},
};
use crate::system::time::{sleep, timeout};
use crate::system::{AbortOnDropHandle, spawn};
use crate::wire::{self, Hello};

/// Visitors that may wait for one table's attention.
const VISITOR_QUEUE: usize = 32;

type Job = Box<dyn FnOnce(&mut Owner) + Send>;

/// A handle on a running swarm.
#[derive(Clone)]
pub(crate) struct Hub {
    jobs: mpsc::UnboundedSender<Job>,
    view: watch::Sender<View>,
    pub permits: Permits,
    pub key: PlayerKey,
}

/// A swarm, which stops when this is dropped.
pub(crate) struct Running {
    hub: Hub,
    task: Arc<AbortOnDropHandle<()>>,
}

/// One table's use of a swarm: its sockets, relays and discovery last until this is dropped.
pub(crate) struct Lease {
    pub hub: Hub,
    pub sockets: Vec<Socket>,
    /// A sentence for each socket that it does without.
    pub troubles: Vec<String>,
    pub visitors: mpsc::Receiver<IncomingHello>,
    table: TableId,
    running: Arc<Running>,
}

impl Running {
    pub(crate) fn start(secret: [u8; 32]) -> Arc<Running> {
        let keypair = transport::keypair(secret);
        let key = transport::key_of(&keypair.public().to_peer_id()).expect("an Ed25519 key");
        let (jobs, queue) = mpsc::unbounded_channel();
        let hub = Hub { jobs, view: watch::Sender::default(), permits: Permits::default(), key };
        Arc::new(Running {
            task: Arc::new(spawn(Owner::new(&keypair, hub.clone()).run(queue))),
            hub,
        })
    }

    pub(crate) fn key(&self) -> PlayerKey {
        self.hub.key
    }

    pub(crate) async fn lease(self: Arc<Self>, table: TableId, needs: Needs) -> Result<Lease> {
        // A node that has only just stopped may hold its ports a moment longer.
        for _ in 0..10 {
            if !listen::is_any_busy(&needs.listen, &self.hub.view().bound) {
                break;
            }
            sleep(Duration::from_millis(200)).await;
        }
        let (door, visitors) = mpsc::channel(VISITOR_QUEUE);
        let attached = self.hub.ask(move |owner| owner.attach(table, needs, door)).await;
        let listen::Opened { sockets, troubles } =
            attached.ok_or_else(|| Error::new(STOPPED))??;
        Ok(Lease { hub: self.hub.clone(), sockets, troubles, visitors, table, running: self })
    }
}

impl Lease {
    /// Shows the table to the local network under this label, or stops showing it.
    pub(crate) fn list_as(&self, label: Option<String>) {
        let table = self.table;
        self.hub.tell(move |owner| owner.list_as(table, label));
    }

    /// Gives up the lease. If it was the last, peers get a moment to hear that connections are closing.
    pub(crate) async fn release(self) {
        let (hub, _task) = (self.hub.clone(), self.running.task.clone());
        let running = Arc::downgrade(&self.running);
        drop(self);
        if running.strong_count() == 0 {
            hub.tell(Owner::close_all);
            let _ = timeout(
                Duration::from_millis(500),
                hub.until(|view| view.connections.is_empty().then_some(())),
            )
            .await;
            sleep(Duration::from_millis(10)).await;
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let table = self.table;
        self.hub.tell(move |owner| owner.detach(table));
    }
}

const STOPPED: &str = "the network has stopped";

impl Hub {
    /// Never hold this across an `await`.
    pub(crate) fn view(&self) -> watch::Ref<'_, View> {
        self.view.borrow()
    }

    pub(crate) fn change_view(&self, change: impl FnOnce(&mut View)) {
        self.view.send_modify(change);
    }

    pub(crate) fn watch(&self) -> watch::Receiver<View> {
        self.view.subscribe()
    }

    /// Waits until `look` finds something in the view.
    pub(crate) async fn until<T>(&self, mut look: impl FnMut(&View) -> Option<T>) -> T {
        let mut view = self.watch();
        loop {
            if let Some(found) = look(&view.borrow_and_update()) {
                return found;
            }
            view.changed().await.expect("this handle holds a sender");
        }
    }

    pub(crate) fn close(&self, id: ConnectionId) {
        self.tell(move |owner| owner.close(id));
    }

    /// Makes a new connection, or says in a player's words why not.
    pub(crate) async fn dial(
        &self,
        peer: PeerId,
        address: Multiaddr,
        dial: Dial,
    ) -> Result<ConnectionId, String> {
        let (waiter, outcome) = oneshot::channel();
        self.tell(move |owner| owner.dial(peer, address, dial, waiter));
        outcome.await.unwrap_or_else(|_| Err(STOPPED.into()))
    }

    pub(crate) async fn open_stream(&self, connection: ConnectionId) -> Option<Stream> {
        let (opener, stream) = oneshot::channel();
        self.tell(move |owner| owner.open_stream(connection, opener));
        stream.await.ok()
    }

    /// Opens a stream on a connection and says hello.
    pub(crate) async fn greet(&self, connection: ConnectionId, hello: &Hello) -> Option<Stream> {
        let mut stream = self.open_stream(connection).await?;
        wire::write(&mut stream, &hello.encode()).await.ok()?;
        Some(stream)
    }

    pub(crate) fn tell(&self, job: impl FnOnce(&mut Owner) + Send + 'static) {
        let _ = self.jobs.send(Box::new(job));
    }

    async fn ask<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Owner) -> T + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = oneshot::channel();
        self.tell(move |owner| drop(reply.send(job(owner))));
        answer.await.ok()
    }
}
