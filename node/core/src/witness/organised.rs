//! What a tournament's organiser needs of the office that witnesses its matches.

use std::time::Duration;

use facedown_protocol::Pairing;

use super::{AnyWitness, Office};
use crate::link::witness::Docket;

impl Office {
    /// The match that it keeps for this table.
    pub(crate) fn docket_at(&self, pairing: Pairing) -> Option<Docket> {
        self.archive.docket_at(pairing)
    }

    pub(crate) fn keeps(&self, docket: Docket) -> bool {
        self.desks.contains_key(&docket) || self.archive.players(docket).is_some()
    }

    /// A match with all of it on disk, unless the disk fails.
    pub(crate) fn witness_of(&mut self, now: Duration, docket: Docket) -> Option<&dyn AnyWitness> {
        if !self.desks.contains_key(&docket) {
            self.archive.players(docket)?;
            let desk = self.reopen(now, docket).ok()?;
            self.desks.insert(docket, desk);
        }
        self.flush_desk(docket).ok()?;
        self.desks.get(&docket).map(|desk| desk.witness())
    }
}
