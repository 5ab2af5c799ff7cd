//! One match in a witness's memory, and the streams of its players.

use std::collections::VecDeque;
use std::time::Duration;

use facedown_engine::{Game, Seat};
use facedown_protocol::{Clocks, Closing, Identity, Log, Offer, PeerFault, PlayerKey, Witness};

use super::archive::Archive;
use super::{Activity, Call, Output};
use crate::error::{Error, Result};
use crate::games::GameId;
use crate::link::witness::Denial;
use crate::with_game;

pub(super) struct Desk {
    witness: Box<dyn AnyWitness>,
    /// Whom the host last let in, while the seat is free.
    admitted: Option<PlayerKey>,
    calls: Vec<(PlayerKey, Call)>,
    last_left: Duration,
    /// What the keeper has been told, in this run or an earlier one.
    was_started: bool,
    was_closed: bool,
}

impl Desk {
    pub(super) fn open(
        now: Duration,
        identity: Identity,
        sender: PlayerKey,
        offer: Offer,
    ) -> Result<Desk, Denial> {
        let game: GameId = offer.terms().game.parse().or(Err(Denial::Terms))?;
        with_game!(game, G => {
            let witness = Witness::<G>::open(identity, sender, offer).or(Err(Denial::Terms))?;
            Ok(Desk::new(now, Box::new(witness)))
        })
    }

    pub(super) fn resume(now: Duration, identity: Identity, journal: &[u8]) -> Result<Desk> {
        let heading = Log::heading_of_journal(journal).map_err(Error::new)?;
        with_game!(heading.terms().game.parse::<GameId>()?, G => {
            let witness = Witness::<G>::resume(identity, journal).map_err(Error::new)?;
            Ok(Desk::new(now, Box::new(witness)))
        })
    }

    fn new(now: Duration, witness: Box<dyn AnyWitness>) -> Desk {
        let was_started = witness.log().match_id().is_some();
        let was_closed = witness.closing().is_some();
        // At a tournament's table the organiser has chosen the guest.
        let options = &witness.log().terms().options;
        let admitted = options.pairing.and(options.opponent);
        Desk { witness, admitted, calls: Vec::new(), last_left: now, was_started, was_closed }
    }

    pub(super) fn witness(&self) -> &dyn AnyWitness {
        &*self.witness
    }

    fn is_seated(&self, key: PlayerKey) -> bool {
        self.witness.log().players().iter().any(|player| player.key == key)
    }

    fn has_started(&self) -> bool {
        self.witness.log().match_id().is_some()
    }

    pub(super) fn admit(&mut self, sender: PlayerKey, guest: PlayerKey) {
        if sender == self.witness.log().offer().host().key && !self.has_started() {
            self.admitted = Some(guest);
            self.calls.retain(|(key, _)| [sender, guest].contains(key));
        }
    }

    /// Makes this the key's stream, and gives the one that it replaces.
    pub(super) fn connect(&mut self, call: Call, key: PlayerKey) -> Result<Option<Call>, Denial> {
        if self.calls.contains(&(key, call)) {
            return Ok(None);
        }
        match self.is_seated(key) {
            false if self.has_started() => return Err(Denial::SeatTaken),
            false if self.admitted != Some(key) => return Err(Denial::HostAway),
            _ => {}
        }
        let replaced = self.calls.extract_if(.., |(known, _)| *known == key).last();
        self.witness.link_down(key);
        self.calls.push((key, call));
        Ok(replaced.map(|(_, call)| call))
    }

    pub(super) fn release(&mut self, now: Duration, call: Call) {
        for (key, _) in self.calls.extract_if(.., |(_, known)| *known == call) {
            self.witness.link_down(key);
            self.last_left = now;
        }
    }

    pub(super) fn handle_message(
        &mut self,
        now: Duration,
        key: PlayerKey,
        message: &[u8],
    ) -> Result<(), Denial> {
        match self.witness.handle_message(now, key, message) {
            Err(PeerFault::HostAway) => Err(Denial::HostAway),
            Err(PeerFault::SeatTaken) if self.has_started() => Err(Denial::SeatTaken),
            Err(PeerFault::Junk(_)) if !self.has_started() => Err(Denial::Unknown),
            // Whatever else a player sends amiss only lets their time run.
            _ => Ok(()),
        }
    }

    /// Stores what is new, and then puts out what the players and the keeper are to hear.
    pub(super) fn flush(
        &mut self,
        archive: &mut Archive,
        outputs: &mut VecDeque<Output>,
    ) -> Result<()> {
        let witness = &mut self.witness;
        if !witness.unstored().is_empty() {
            archive.append(witness.log(), witness.stored_len(), witness.unstored())?;
            witness.mark_stored();
        }
        while let Some((to, message)) = witness.poll_message() {
            let call = self.calls.iter().find(|(key, _)| *key == to);
            outputs.extend(call.map(|(_, call)| Output::Send(*call, message)));
        }
        let Some(id) = witness.log().match_id() else { return Ok(()) };
        if !std::mem::replace(&mut self.was_started, true) {
            let keys = witness.log().players().iter().map(|player| player.key).collect();
            outputs.push_back(Output::Report(Activity::Started(id, keys)));
        }
        if let Some(closing) = witness.closing()
            && !std::mem::replace(&mut self.was_closed, true)
        {
            outputs.push_back(Output::Report(Activity::Closed(id, closing)));
        }
        Ok(())
    }

    pub(super) fn calls(&self) -> impl Iterator<Item = Call> {
        self.calls.iter().map(|(_, call)| *call)
    }

    /// Since when nobody has been linked.
    pub(super) fn idle_since(&self) -> Option<Duration> {
        self.calls.is_empty().then_some(self.last_left)
    }

    pub(super) fn is_in_play(&self) -> bool {
        !self.calls.is_empty() && !self.was_closed
    }

    pub(super) fn stored_len(&self) -> usize {
        self.witness.stored_len()
    }

    pub(super) fn log_of(&self, key: PlayerKey) -> Option<&[u8]> {
        self.witness.log_of(key)
    }
}

/// A [`Witness`] with its game erased.
pub(crate) trait AnyWitness: Send {
    fn handle_message(
        &mut self,
        now: Duration,
        key: PlayerKey,
        bytes: &[u8],
    ) -> Result<(), PeerFault>;
    fn link_down(&mut self, key: PlayerKey);
    fn unstored(&self) -> &[u8];
    fn mark_stored(&mut self);
    fn stored_len(&self) -> usize;
    fn poll_message(&mut self) -> Option<(PlayerKey, Vec<u8>)>;
    fn log(&self) -> &Log;
    fn log_of(&self, key: PlayerKey) -> Option<&[u8]>;
    fn closing(&self) -> Option<Closing>;
    fn clocks(&self) -> Clocks;
    fn offer_message(&self) -> Vec<u8>;
    fn has_audit(&self, seat: Seat) -> bool;
    fn audited_logs(&self) -> Vec<Vec<u8>>;
}

impl<G: Game> AnyWitness for Witness<G> {
    fn handle_message(
        &mut self,
        now: Duration,
        key: PlayerKey,
        bytes: &[u8],
    ) -> Result<(), PeerFault> {
        Witness::handle_message(self, now, key, bytes)
    }

    fn link_down(&mut self, key: PlayerKey) {
        Witness::link_down(self, key);
    }

    fn unstored(&self) -> &[u8] {
        Witness::unstored(self)
    }

    fn mark_stored(&mut self) {
        Witness::mark_stored(self);
    }

    fn stored_len(&self) -> usize {
        Witness::stored_len(self)
    }

    fn poll_message(&mut self) -> Option<(PlayerKey, Vec<u8>)> {
        Witness::poll_message(self)
    }

    fn log(&self) -> &Log {
        Witness::log(self)
    }

    fn log_of(&self, key: PlayerKey) -> Option<&[u8]> {
        self.seat_of(key).map(|seat| self.log_bytes(seat))
    }

    fn closing(&self) -> Option<Closing> {
        Witness::closing(self)
    }

    fn clocks(&self) -> Clocks {
        Witness::clocks(self)
    }

    fn offer_message(&self) -> Vec<u8> {
        Witness::offer_message(self)
    }

    fn has_audit(&self, seat: Seat) -> bool {
        Witness::has_audit(self, seat)
    }

    fn audited_logs(&self) -> Vec<Vec<u8>> {
        Witness::audited_logs(self)
    }
}
