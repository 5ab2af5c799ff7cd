//! A witness's office: all the matches that it keeps, with no socket, thread or clock of its own.
//!
//! Inputs enter by `handle_*`. [`Office::flush`] then stores what they changed, and only after that
//! does [`Office::poll_output`] give anything that rests on it.

mod archive;
mod desk;
mod organised;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use facedown_protocol::{Closing, Hash, Identity, Offer, PlayerKey};

use self::archive::Archive;
pub(crate) use self::desk::AnyWitness;
use self::desk::Desk;
use crate::error::{Error, Result};
pub use crate::link::calls::Call;
use crate::link::witness::{Denial, Docket, Notice, Request};
use crate::storage::Storage;
use crate::timing::{Allowance, Rate};

/// How long a match stays in memory with neither player linked.
const LINGER: Duration = Duration::from_secs(60);
/// No new match is taken while the journals of those with a player linked are longer than this.
const MAX_OPEN_BYTES: usize = 128 << 20;
/// How often a log may be asked for, by everyone together: each time may be a replay.
const FETCH_RATE: Rate = Rate { burst: 32, interval: Duration::from_secs(1) };
const FETCHED_BYTES: usize = 1 << 20;

/// How much a witness takes on.
#[derive(Clone, Debug)]
pub struct Limits {
    /// The most matches in play. As many again may be in memory, so that a player can always return.
    pub max_matches: usize,
    /// How long a match is kept after its last record.
    pub keep: Duration,
    /// If there are any, the only keys that may play.
    pub admitted: Vec<PlayerKey>,
}

impl Limits {
    pub fn admits(&self, key: PlayerKey) -> bool {
        self.admitted.is_empty() || self.admitted.contains(&key)
    }
}

/// Something for the office's caller to do, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    Send(Call, Vec<u8>),
    HangUp(Call),
    /// Tell the keeper.
    Report(Activity),
}

/// What a witness's keeper is told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Activity {
    /// The match with this id has begun between these keys.
    Started(Hash, Vec<PlayerKey>),
    /// The match with this id has been closed.
    Closed(Hash, Closing),
    /// One match is held up, and the others go on.
    Trouble(Error),
}

/// A running witness.
pub struct Office {
    identity: Identity,
    limits: Limits,
    archive: Archive,
    desks: BTreeMap<Docket, Desk>,
    /// The desks that may have something to store or send.
    busy: BTreeSet<Docket>,
    calls: BTreeMap<Call, (PlayerKey, Docket)>,
    fetches: Allowance,
    outputs: VecDeque<Output>,
}

impl Office {
    /// Takes over the journals in `folder`, which only one process may do at a time.
    pub fn open(
        identity: Identity,
        (storage, folder): (Arc<dyn Storage>, PathBuf),
        limits: Limits,
    ) -> Result<Office> {
        let (archive, troubles) = Archive::open(storage, folder)?;
        Ok(Office {
            identity,
            limits,
            archive,
            desks: BTreeMap::new(),
            busy: BTreeSet::new(),
            calls: BTreeMap::new(),
            fetches: Allowance::default(),
            outputs: troubles.into_iter().map(Activity::Trouble).map(Output::Report).collect(),
        })
    }

    /// The holder of `key`, as the transport has authenticated it, has opened a stream.
    pub fn handle_call(&mut self, call: Call, key: PlayerKey, docket: Docket) {
        self.calls.insert(call, (key, docket));
    }

    /// A stream has ended.
    pub fn handle_hang_up(&mut self, now: Duration, call: Call) {
        let docket = self.calls.remove(&call).map(|(_, docket)| docket);
        if let Some(desk) = docket.and_then(|docket| self.desks.get_mut(&docket)) {
            desk.release(now, call);
        }
    }

    /// Takes a message. `now` is when it arrived, so that nobody is charged for a busy witness.
    pub fn handle_message(&mut self, now: Duration, call: Call, bytes: &[u8]) {
        let Some(&(key, docket)) = self.calls.get(&call) else { return };
        let served = match Request::decode(bytes) {
            _ if !self.limits.admits(key) => Err(Denial::Unlisted),
            Some(Request::Match(message)) => self.pass_on(now, (call, key), docket, message),
            Some(Request::Admit(guest)) => {
                self.desks.entry(docket).and_modify(|desk| desk.admit(key, guest));
                Ok(())
            }
            Some(Request::Fetch { id, offset }) => self.fetch(now, (call, key), &id, offset),
            // It may be from a later version.
            None => Ok(()),
        };
        if let Err(denial) = served {
            self.outputs.push_back(Output::Send(call, Notice::Denied(denial).encode()));
        }
    }

    /// Stores what the inputs have changed, and then lets their answers out.
    pub fn flush(&mut self) {
        for docket in std::mem::take(&mut self.busy) {
            // Its players have been told, and call again.
            let _ = self.flush_desk(docket);
        }
    }

    /// The next thing to do.
    pub fn poll_output(&mut self) -> Option<Output> {
        self.outputs.pop_front()
    }

    /// Clears idle matches from memory and old ones from the disk. Call it every few seconds.
    pub fn tidy(&mut self, now: Duration, unix_time: Duration) {
        self.unload(now);
        let is_open = |docket: &Docket| self.desks.contains_key(docket);
        if let Err(error) = self.archive.prune(unix_time.saturating_sub(self.limits.keep), is_open)
        {
            self.report(error);
        }
    }

    /// Clears idle matches from memory.
    pub(crate) fn unload(&mut self, now: Duration) {
        self.flush();
        self.desks.retain(|_, desk| desk.idle_since().is_none_or(|since| now < since + LINGER));
    }

    fn pass_on(
        &mut self,
        now: Duration,
        (call, key): (Call, PlayerKey),
        docket: Docket,
        message: &[u8],
    ) -> Result<(), Denial> {
        if !self.desks.contains_key(&docket) {
            let desk = match self.archive.players(docket) {
                Some(players) if players.contains(&key) => self.reopen(now, docket),
                Some(players) if players.len() > 1 => Err(Denial::SeatTaken),
                Some(_) => Err(Denial::HostAway),
                None => self.take_offer(now, key, docket, message),
            };
            self.desks.insert(docket, desk?);
        }
        let desk = self.desks.get_mut(&docket).ok_or(Denial::Unknown)?;
        self.busy.insert(docket);
        if let Some(replaced) = desk.connect(call, key)? {
            self.calls.remove(&replaced);
            self.outputs.push_back(Output::HangUp(replaced));
        }
        desk.handle_message(now, key, message)
    }

    fn take_offer(
        &mut self,
        now: Duration,
        key: PlayerKey,
        docket: Docket,
        message: &[u8],
    ) -> Result<Desk, Denial> {
        let offer = Offer::from_message(message).ok().filter(|offer| Docket::of(offer) == docket);
        let offer = offer.ok_or(Denial::Unknown)?;
        // Keeping a match a second time could mean closing it twice.
        if self.archive.was_kept(docket).map_err(|error| self.report(error))? {
            return Err(Denial::Unknown);
        }
        let in_play = self.desks.values().filter(|desk| desk.is_in_play()).count();
        let bytes: usize = self
            .desks
            .values()
            .filter(|desk| desk.idle_since().is_none())
            .map(Desk::stored_len)
            .sum();
        if in_play >= self.limits.max_matches || bytes > MAX_OPEN_BYTES || self.archive.is_full() {
            return Err(Denial::Full);
        }
        self.make_room()?;
        Desk::open(now, self.identity.clone(), key, offer)
    }

    fn reopen(&mut self, now: Duration, docket: Docket) -> Result<Desk, Denial> {
        self.make_room()?;
        let identity = self.identity.clone();
        let resume = |journal: &[u8]| {
            Desk::resume(now, identity, journal).map(|desk| (desk.stored_len(), desk))
        };
        self.archive.reopen(docket, resume).map_err(|error| self.report(error))
    }

    /// A match that nobody is linked to loses nothing by leaving memory.
    fn make_room(&mut self) -> Result<(), Denial> {
        if self.desks.len() >= 2 * self.limits.max_matches {
            self.flush();
            let idle = self.desks.iter().filter_map(|(at, desk)| Some((desk.idle_since()?, *at)));
            let (_, docket) = idle.min().ok_or(Denial::Full)?;
            self.desks.remove(&docket);
        }
        Ok(())
    }

    fn fetch(
        &mut self,
        now: Duration,
        (call, key): (Call, PlayerKey),
        id: &str,
        offset: u32,
    ) -> Result<(), Denial> {
        let docket = self.archive.newest_of(key, id).ok_or(Denial::Unknown)?;
        self.fetches.take(now, FETCH_RATE).then_some(()).ok_or(Denial::Full)?;
        if !self.desks.contains_key(&docket) {
            let desk = self.reopen(now, docket)?;
            self.desks.insert(docket, desk);
        }
        self.flush_desk(docket)?;
        let log = self.desks.get(&docket).and_then(|desk| desk.log_of(key));
        let log = log.ok_or(Denial::Unknown)?;
        let rest = log.get(offset as usize..).unwrap_or_default();
        let (length, bytes) = (log.len() as u32, &rest[..rest.len().min(FETCHED_BYTES)]);
        self.outputs.push_back(Output::Send(call, Notice::Log { length, bytes }.encode()));
        Ok(())
    }

    /// A match that cannot be stored leaves memory, and goes on later from what the disk holds.
    fn flush_desk(&mut self, docket: Docket) -> Result<(), Denial> {
        let Some(desk) = self.desks.get_mut(&docket) else { return Ok(()) };
        let Err(error) = desk.flush(&mut self.archive, &mut self.outputs) else { return Ok(()) };
        for call in self.desks.remove(&docket).iter().flat_map(Desk::calls) {
            self.calls.remove(&call);
            self.outputs.push_back(Output::Send(call, Notice::Denied(Denial::Disk).encode()));
            self.outputs.push_back(Output::HangUp(call));
        }
        Err(self.report(error))
    }

    fn report(&mut self, error: Error) -> Denial {
        self.outputs.push_back(Output::Report(Activity::Trouble(error)));
        Denial::Disk
    }
}
