//! A disk that fills up, tears writes and forgets what was not synced.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard};

use facedown::driver::Disk;
use facedown_engine::{Chance, SeededChance};

#[derive(Clone, Copy, PartialEq)]
pub enum Mishap {
    /// The process dies inside the call, so no later call of its own does anything.
    Death,
    /// The call fails, and the process lives to handle that.
    Full,
}

pub struct Platter {
    pub bytes: Vec<u8>,
    /// How many of them a power cut would spare for certain.
    pub durable: usize,
    /// How many calls succeed before a mishap.
    pub fuse: Option<(u32, Mishap)>,
    /// Whether it only pretends to sync.
    lies: bool,
    /// Whether its process has died inside a call.
    pub dead: bool,
    chance: SeededChance,
}

#[derive(Clone)]
pub struct FakeDisk(Arc<Mutex<Platter>>);

impl FakeDisk {
    pub fn new(seed: u64, lies: bool) -> FakeDisk {
        let chance = SeededChance::new(seed);
        let platter =
            Platter { bytes: Vec::new(), durable: 0, fuse: None, lies, dead: false, chance };
        FakeDisk(Arc::new(Mutex::new(platter)))
    }

    pub fn platter(&self) -> MutexGuard<'_, Platter> {
        self.0.lock().unwrap()
    }
}

impl Platter {
    /// What the next process finds. After a plain kill, unsynced bytes are there but still at risk.
    /// Says whether the file now ends in zeroes, because its new length was stored before its bytes.
    pub fn reboot(&mut self, power_cut: bool) -> bool {
        (self.dead, self.fuse) = (false, None);
        let (length, at_risk) = (self.bytes.len(), self.bytes.len() - self.durable);
        let has_zeroes = power_cut && at_risk > 0 && self.chance.below(2) == 0;
        if power_cut {
            let spared = self.chance.below(at_risk as u32 + 1) as usize;
            self.bytes.truncate(self.durable + spared);
            if has_zeroes {
                // Unless it begins with a sector, a hole is at least a checksum long.
                self.bytes.resize(length.max(self.bytes.len() + 4), 0);
            }
            self.durable = self.bytes.len();
        }
        has_zeroes
    }

    pub fn erase(&mut self) {
        self.bytes.clear();
        self.durable = 0;
    }

    /// Makes a call that does `whole` steps, of which a mishap lets any number through.
    fn call(&mut self, whole: usize, effect: impl FnOnce(&mut Platter, usize)) -> io::Result<()> {
        if self.dead {
            return Err(io::Error::other("injected death"));
        }
        let Some((_, mishap)) = self.fuse.take_if(|(calls, _)| *calls == 0) else {
            self.fuse.iter_mut().for_each(|(calls, _)| *calls -= 1);
            effect(self, whole);
            return Ok(());
        };
        let part = self.chance.below(whole as u32 + 1) as usize;
        effect(self, part);
        self.dead = mishap == Mishap::Death;
        Err(io::Error::new(io::ErrorKind::StorageFull, "injected failure"))
    }
}

impl Disk for FakeDisk {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.platter().call(bytes.len(), |platter, part| platter.bytes.extend(&bytes[..part]))
    }

    fn truncate(&mut self, length: usize) -> io::Result<()> {
        self.platter().call(1, |platter, done| {
            if done == 1 {
                platter.bytes.truncate(length);
                platter.durable = platter.durable.min(length);
            }
        })
    }

    fn sync(&mut self) -> io::Result<()> {
        self.platter().call(1, |platter, done| {
            if done == 1 && !platter.lies {
                platter.durable = platter.bytes.len();
            }
        })
    }
}
