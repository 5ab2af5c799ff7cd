//! Dials the other side: at every address while there is no path, and now and then while it is relayed.

mod seek;
mod upgrade;

use std::fmt;
use std::time::Duration;

use facedown_core::link::{TableId, address};
use facedown_engine::SeededChance;
use facedown_protocol::PlayerKey;
use multiaddr::Multiaddr;

use self::seek::Seeker;
use self::upgrade::Upgrade;
use super::interface::Actions;
use super::{ConnectionId, DialId, Surroundings, earliest};
use crate::contact::Contact;

/// One way to the other side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// An address of its own.
    Direct(Multiaddr),
    /// A relay that holds a place for it.
    Through(Contact),
}

impl Target {
    pub(super) fn among(addresses: impl Iterator<Item = Multiaddr> + Clone) -> Vec<Target> {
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

    fn is_direct(&self) -> bool {
        matches!(self, Target::Direct(_))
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
pub(super) enum Aim {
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

pub(super) struct Dialer {
    aim: Aim,
    targets: Vec<Target>,
    /// One for each target, while any connection will do.
    seekers: Vec<Seeker>,
    upgrade: Option<Upgrade>,
    has_dialled: bool,
    seeds: SeededChance,
}

impl Dialer {
    pub(super) fn new(seed: u64) -> Dialer {
        Dialer {
            aim: Aim::Nothing,
            targets: Vec::new(),
            seekers: Vec::new(),
            upgrade: None,
            has_dialled: false,
            seeds: SeededChance::new(seed),
        }
    }

    /// Carries on if nothing has changed, else starts afresh.
    pub(super) fn pursue(
        &mut self,
        now: Duration,
        (aim, peer): (Aim, PlayerKey),
        targets: Vec<Target>,
        actions: &mut Actions,
    ) {
        let is_same_aim = std::mem::replace(&mut self.aim, aim) == aim;
        if is_same_aim && self.targets == targets {
            return;
        }
        self.targets = targets;
        if let Some(upgrade) = self.upgrade.as_mut().filter(|_| is_same_aim) {
            return upgrade.try_new_addresses(now, actions);
        }
        self.seekers.drain(..).for_each(|seeker| seeker.stop(actions));
        self.upgrade.take().into_iter().for_each(|upgrade| upgrade.stop(actions));
        match aim {
            Aim::Nothing => {}
            Aim::Direct { at_once } => {
                self.upgrade = Some(Upgrade::new(now, peer, at_once, &mut self.seeds));
            }
            Aim::Host => self.seek_everywhere(now, peer, None),
            Aim::Guest(table) => self.seek_everywhere(now, peer, Some(table)),
        }
    }

    /// Circuits are staggered, and the guest's go first, because each one starts a round of punching.
    fn seek_everywhere(&mut self, now: Duration, peer: PlayerKey, recall: Option<TableId>) {
        let direct_at = now + Duration::from_millis(if self.has_dialled { 100 } else { 0 });
        let mut circuit_at = direct_at + Duration::from_secs(if recall.is_some() { 3 } else { 0 });
        self.has_dialled = true;
        for target in &self.targets {
            let mut at = direct_at;
            if !target.is_direct() {
                at = circuit_at;
                circuit_at += Duration::from_secs(1);
            }
            self.seekers.push(Seeker::new(
                at,
                (peer, target.clone()),
                recall,
                self.seeds.next_u64(),
            ));
        }
    }

    pub(super) fn handle_outcome(
        &mut self,
        now: Duration,
        dial: DialId,
        outcome: Result<ConnectionId, String>,
        actions: &mut Actions,
    ) {
        if let Some(upgrade) = &mut self.upgrade {
            upgrade.handle_outcome(dial, outcome.is_ok());
        } else if let Some(seeker) = self.seekers.iter_mut().find(|seeker| seeker.awaits(dial)) {
            seeker.handle_outcome(now, outcome, actions);
        }
    }

    pub(super) fn advance(
        &mut self,
        now: Duration,
        surroundings: &Surroundings,
        actions: &mut Actions,
    ) {
        self.seekers.iter_mut().for_each(|seeker| seeker.advance(now, surroundings, actions));
        if let Some(upgrade) = &mut self.upgrade {
            upgrade.advance(now, &self.targets, surroundings, actions);
        }
    }

    pub(super) fn wake_at(&self) -> Option<Duration> {
        earliest(
            self.seekers
                .iter()
                .map(Seeker::wake_at)
                .chain(self.upgrade.iter().map(Upgrade::wake_at)),
        )
    }

    /// Whether no target looks like answering. A closed port says so at once, except over QUIC,
    /// so those dials are not waited for.
    pub(super) fn is_turned_away(&self) -> bool {
        self.seekers.iter().any(Seeker::has_failed)
            && self.seekers.iter().all(|seeker| seeker.has_failed() || seeker.is_awaiting_quic())
    }

    /// One line for each target, with how it failed.
    pub(super) fn tried(&self) -> Vec<String> {
        self.seekers.iter().map(Seeker::report).collect()
    }
}
