//! A tournament: one more hash-chained record, which its organiser signs and everyone folds.
//! `docs/tournament-format.md` gives its bytes and its rules.
//!
//! This module is a private part of `facedown`, and changes with it. Only the format is promised.

mod evidence;
mod fold;
mod pairing;
mod records;
mod rounds;
mod rules;
mod standings;

pub use self::evidence::{append_log, judge, log_hash, split_logs};
use self::records::hasher;
pub use self::records::{
    Audit, Departure, Entry, Finding, List, MatchEnding, Number, Pairings, Petition, Record,
    Ruling, RulingKind, Score,
};
pub use self::rounds::{Round, Slots, Table};
pub use self::rules::{MAX_PLAYERS, Rules, Structure};
pub use self::standings::{Rate, Standing};
use crate::format::{codec, frame};
use crate::keys::{Signature, Verifier};
use crate::{Hash, Identity, PlayerKey};

/// What every file of a tournament begins with.
pub const MAGIC: &[u8] = b"facedown tournament";
const VERSION: u16 = 1;
/// The most bytes of records, and of a whole file with its logs.
pub const MAX_RECORD_BYTES: usize = 64 << 20;
pub const MAX_FILE_BYTES: usize = 1 << 30;

/// Why a tournament cannot be read on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("the tournament is in format {0}, from a newer version of facedown; update to read it")]
    Newer(u16),
    /// It proves nothing against anyone.
    #[error("{0}")]
    Damaged(String),
    /// The organiser has signed something that cannot stand.
    #[error("the organiser is false: {0}")]
    False(String),
}

#[derive(Clone, Debug)]
pub struct Entrant {
    pub entry: Entry,
    /// Set once they have checked in.
    pub nonce: Option<Hash>,
    /// Set once it is public.
    pub list: Option<List>,
    pub departure: Option<Departure>,
}

impl Entrant {
    /// Whether they are to be paired.
    pub fn is_active(&self) -> bool {
        self.nonce.is_some() && self.departure.is_none()
    }
}

/// A tournament as its records so far make it.
#[derive(Clone, Debug)]
pub struct Tournament {
    rules: Rules,
    verifier: Verifier,
    /// The header and every record, with a false one last if there is one.
    bytes: Vec<u8>,
    /// The hash of each of those records, which covers all before it.
    heads: Vec<Hash>,
    entrants: Vec<Entrant>,
    seeds: Vec<Number>,
    rounds: Vec<Round>,
    has_closed: bool,
    stopped: Option<String>,
    /// Whether a closed list has been shown, after which no result changes.
    is_publishing: bool,
    has_ended: bool,
    falsehood: Option<Flaw>,
}

fn link(before: Option<&Hash>, record: &Record) -> Hash {
    hasher("record").hash(before.unwrap_or(&Hash([0; 32]))).bytes(&codec::encode(record)).finish()
}

fn header() -> Vec<u8> {
    [MAGIC, &VERSION.to_le_bytes()].concat()
}

impl Tournament {
    /// Signs the first record.
    pub fn found(identity: &Identity, rules: Rules) -> Result<Tournament, String> {
        rules.check()?;
        let (record, mut bytes) = (Record::Rules(Box::new(rules)), header());
        frame::append(&mut bytes, &(&record, identity.sign(&link(None, &record))));
        let begun = Tournament::begin(&bytes).map_err(|flaw| flaw.to_string())?;
        begun.ok_or_else(|| "the rules are cut short".into())
    }

    /// Reads the header and the rules, and no further; `None` until they are whole.
    pub fn begin(file: &[u8]) -> Result<Option<Tournament>, Flaw> {
        if !file.iter().zip(MAGIC).all(|(found, expected)| found == expected) {
            return Err(Flaw::Damaged("this is not a facedown tournament".into()));
        }
        let version = file.get(MAGIC.len()..).and_then(<[u8]>::split_first_chunk);
        let Some((version, rest)) = version else { return Ok(None) };
        match u16::from_le_bytes(*version) {
            VERSION => {}
            0 => return Err(Flaw::Damaged("the tournament has no format version".into())),
            newer => return Err(Flaw::Newer(newer)),
        }
        let damaged = |why: &str| Flaw::Damaged(format!("the tournament's first record {why}"));
        let Some(((record, signature), size)) =
            frame::next::<(Record, Signature)>(rest).map_err(|why| damaged(&why))?
        else {
            return Ok(None);
        };
        let id = link(None, &record);
        let Record::Rules(rules) = record else { return Err(damaged("is not its rules")) };
        let verifier = rules.organiser.verifier().filter(|key| key.signed(&id, &signature));
        let verifier = verifier.ok_or_else(|| damaged("is not signed by the organiser"))?;
        rules.check().map_err(Flaw::False)?;
        Ok(Some(Tournament {
            rules: *rules,
            verifier,
            bytes: file[..header().len() + size].to_vec(),
            heads: vec![id],
            entrants: Vec::new(),
            seeds: Vec::new(),
            rounds: Vec::new(),
            has_closed: false,
            stopped: None,
            is_publishing: false,
            has_ended: false,
            falsehood: None,
        }))
    }

    /// Takes the whole records that `bytes` begin with, which follow on [`Tournament::bytes`], up to
    /// the last. A false record is kept as the proof, and nothing is taken after it.
    pub fn extend(&mut self, mut bytes: &[u8]) -> Result<(), Flaw> {
        while !self.has_ended && self.falsehood.is_none() {
            let place = self.heads.len();
            let damaged = |why: &str| Flaw::Damaged(format!("record {place} {why}"));
            let next = frame::next::<(Record, Signature)>(bytes).map_err(|why| damaged(&why))?;
            let Some(((record, signature), size)) = next else { break };
            let hash = link(self.heads.last(), &record);
            if !self.verifier.signed(&hash, &signature) {
                return Err(damaged("is not the organiser's, or follows on other records"));
            }
            if self.bytes.len() + size > MAX_RECORD_BYTES {
                return Err(damaged("is past the limit of a tournament's size"));
            }
            let folded = self.fold(record, hash);
            self.falsehood =
                folded.err().map(|why| Flaw::False(format!("in record {place}, {why}")));
            self.heads.push(hash);
            self.bytes.extend(&bytes[..size]);
            bytes = &bytes[size..];
        }
        self.falsehood.clone().map_or(Ok(()), Err)
    }

    /// Goes on from a file that its node wrote. A torn last record is left out of its bytes.
    pub fn resume(file: &[u8]) -> Result<Option<Tournament>, Flaw> {
        let Some(mut tournament) = Tournament::begin(file)? else { return Ok(None) };
        let mut read_on =
            |file: &[u8]| tournament.extend(file.get(tournament.bytes.len()..).unwrap_or_default());
        read_on(file).or_else(|_| read_on(frame::before_zero_tail(file)))?;
        Ok(Some(tournament))
    }

    /// Adds a record as the organiser, or says why it cannot come next.
    pub fn sign(&mut self, identity: &Identity, record: Record) -> Result<(), &'static str> {
        let (hash, signed) = (link(self.heads.last(), &record), self.signed(identity, &record));
        if self.bytes.len() + signed.len() > MAX_RECORD_BYTES {
            return Err("the tournament is as long as it can be");
        }
        self.fold(record, hash)?;
        self.heads.push(hash);
        self.bytes.extend(signed);
        Ok(())
    }

    /// The bytes of `record` as the next, whether or not it could stand.
    pub fn signed(&self, identity: &Identity, record: &Record) -> Vec<u8> {
        let mut bytes = Vec::new();
        frame::append(&mut bytes, &(record, identity.sign(&link(self.heads.last(), record))));
        bytes
    }

    /// The first record in which two versions of one tournament differ, which proves its organiser false.
    pub fn fork_from(&self, other: &Tournament) -> Option<usize> {
        let first = self.heads.iter().zip(&other.heads).position(|(ours, theirs)| ours != theirs);
        first.filter(|place| *place > 0)
    }

    pub fn id(&self) -> Hash {
        self.heads[0]
    }

    pub fn head(&self) -> Hash {
        self.heads[self.heads.len() - 1]
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    /// There must be such a player.
    pub fn entrant(&self, player: Number) -> &Entrant {
        &self.entrants[usize::from(player)]
    }

    /// Those who have not left.
    pub fn entered(&self) -> impl Iterator<Item = Number> {
        self.numbers().filter(|player| self.entrant(*player).departure.is_none())
    }

    /// The newest entry with this key.
    pub fn number_of(&self, key: PlayerKey) -> Option<Number> {
        self.entrants.iter().rposition(|it| it.entry.key == key).map(|place| place as Number)
    }

    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    pub fn has_closed(&self) -> bool {
        self.has_closed
    }

    /// Why play ended before its time, if it did.
    pub fn stopped(&self) -> Option<&str> {
        self.stopped.as_deref()
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    fn numbers(&self) -> impl Iterator<Item = Number> {
        0..self.entrants.len() as Number
    }
}
