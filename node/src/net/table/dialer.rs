//! Dials the other side: at every address while there is no path, and now and then while it is relayed.

use std::{fmt, time::Duration};

use futures::future::join_all;
use libp2p::{Multiaddr, PeerId, swarm::ConnectionId};
use tokio::{
    sync::watch,
    task::JoinSet,
    time::{sleep, timeout},
};

use crate::net::{
    address::{self, Contact},
    invite::TableId,
    pace::Backoff,
    swarm::{self, Dial, Hub, relays},
    wire::{Hello, Purpose},
};

const LONGEST_PAUSE: Duration = Duration::from_secs(5);
/// Three punches over TCP take this long, and two rounds at once would get in each other's way.
const PUNCH_ROUND: Duration = Duration::from_secs(40);

/// One way to the other side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Direct(Multiaddr),
    Through(Contact),
}

impl Target {
    pub(crate) fn among(addresses: impl Iterator<Item = Multiaddr> + Clone) -> Vec<Target> {
        let relays = Contact::group(
            addresses.clone().filter_map(|address| address::split_circuit(&address)),
        );
        let direct = address::distinct(addresses.filter(address::is_dialable), usize::MAX);
        direct
            .into_iter()
            .map(Target::Direct)
            .chain(relays.into_iter().map(Target::Through))
            .collect()
    }

    async fn dial(&self, hub: &Hub, peer: PeerId) -> Result<ConnectionId, String> {
        match self {
            Target::Direct(address) => hub.dial(peer, address.clone(), Dial::Player).await,
            Target::Through(relay) => {
                relays::reach(hub, relay).await?;
                hub.dial(peer, address::circuit(relay.peer, &relay.addresses[0]), Dial::Player)
                    .await
            }
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Target::Direct(address) => address.fmt(f),
            Target::Through(relay) => write!(f, "the relay at {relay}"),
        }
    }
}

/// What the dialling is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    Nothing,
    /// Any connection, on which a guest will open its stream.
    Host,
    /// Any connection, on which to recall the guest to this table.
    Guest(TableId),
    /// A direct connection. If `at_once`, the present circuit is not being punched already.
    Direct {
        at_once: bool,
    },
}

pub(crate) struct Dialer {
    hub: Hub,
    aim: Aim,
    targets: watch::Sender<Vec<Target>>,
    /// How the last dial of each target ended.
    outcomes: Vec<watch::Receiver<String>>,
    tasks: JoinSet<()>,
    has_dialled: bool,
}

impl Dialer {
    pub(crate) fn new(hub: Hub) -> Dialer {
        Dialer {
            hub,
            aim: Aim::Nothing,
            targets: watch::Sender::default(),
            outcomes: Vec::new(),
            tasks: JoinSet::new(),
            has_dialled: false,
        }
    }

    /// Carries on if nothing has changed, else starts afresh.
    pub(crate) fn pursue(&mut self, aim: Aim, peer: PeerId, targets: Vec<Target>) {
        let same_targets = *self.targets.borrow() == targets;
        if !same_targets {
            self.targets.send_replace(targets.clone());
        }
        if aim == self.aim && (same_targets || matches!(aim, Aim::Direct { .. })) {
            return;
        }
        self.aim = aim;
        self.tasks = JoinSet::new();
        self.outcomes.clear();
        match aim {
            Aim::Nothing => {}
            Aim::Direct { at_once } => {
                self.tasks.spawn(redial_direct(self.hub.clone(), peer, self.targets.subscribe()));
                self.tasks.spawn(repunch(
                    self.hub.clone(),
                    peer,
                    self.targets.subscribe(),
                    at_once,
                ));
            }
            Aim::Host | Aim::Guest(_) => self.seek_everywhere(peer, targets),
        }
    }

    /// Circuits are staggered, and the guest's go first, because each one starts a round of punching.
    fn seek_everywhere(&mut self, peer: PeerId, targets: Vec<Target>) {
        let recall = if let Aim::Guest(table) = self.aim { Some(table) } else { None };
        let direct_delay = Duration::from_millis(if self.has_dialled { 100 } else { 0 });
        let mut circuit_delay =
            direct_delay + Duration::from_secs(if recall.is_some() { 3 } else { 0 });
        self.has_dialled = true;
        for target in targets {
            let mut delay = direct_delay;
            if matches!(target, Target::Through(_)) {
                delay = circuit_delay;
                circuit_delay += Duration::from_secs(1);
            }
            let (outcome, outcomes) = watch::channel("no answer".to_owned());
            self.outcomes.push(outcomes);
            let hub = self.hub.clone();
            self.tasks.spawn(async move {
                sleep(delay).await;
                seek(&hub, peer, &target, recall, &outcome).await;
            });
        }
    }

    /// One line for each target, with how it failed.
    pub(crate) fn tried(&self) -> Vec<String> {
        self.targets
            .borrow()
            .iter()
            .zip(&self.outcomes)
            .map(|(target, outcome)| format!("{target}: {}", *outcome.borrow()))
            .collect()
    }
}

async fn seek(
    hub: &Hub,
    peer: PeerId,
    target: &Target,
    recall: Option<TableId>,
    outcome: &watch::Sender<String>,
) {
    let mut backoff = Backoff::new(Duration::from_millis(200), LONGEST_PAUSE);
    loop {
        match target.dial(hub, peer).await {
            Ok(connection) => {
                outcome.send_replace("their node answers, but this match is not open on it".into());
                let _recall = match recall {
                    Some(table) => timeout(
                        swarm::transport::HANDSHAKE,
                        hub.greet(connection, &Hello::Visit(table, Purpose::Recall)),
                    )
                    .await
                    .ok(),
                    None => None,
                };
                hub.closed(connection).await;
            }
            Err(cause) => drop(outcome.send_replace(cause)),
        }
        backoff.pause().await;
    }
}

/// Dials every direct address now and then, and whenever the host announces others.
async fn redial_direct(hub: Hub, peer: PeerId, mut targets: watch::Receiver<Vec<Target>>) {
    let mut backoff = Backoff::new(PUNCH_ROUND, 10 * PUNCH_ROUND);
    loop {
        let mut direct = targets.borrow_and_update().clone();
        direct.retain(|target| matches!(target, Target::Direct(_)));
        let round = async {
            join_all(direct.iter().map(|target| target.dial(&hub, peer))).await;
            backoff.pause().await;
        };
        tokio::select! {
            () = round => {}
            Ok(()) = targets.changed() => {}
        }
    }
}

/// Opens another circuit now and then, since each new one is punched anew.
async fn repunch(hub: Hub, peer: PeerId, targets: watch::Receiver<Vec<Target>>, at_once: bool) {
    let mut backoff = Backoff::new(PUNCH_ROUND, 10 * PUNCH_ROUND);
    if !at_once {
        backoff.pause().await;
    }
    // A relay that is connected already is known to work.
    let is_connected = |target: &Target| matches!(target, Target::Through(relay) if hub.view().connections_to(relay.peer).next().is_some());
    loop {
        let mut relays = targets.borrow().clone();
        relays.retain(|target| matches!(target, Target::Through(_)));
        relays.sort_by_cached_key(|relay| !is_connected(relay));
        for relay in relays {
            if relay.dial(&hub, peer).await.is_ok() {
                break;
            }
        }
        backoff.pause().await;
    }
}
