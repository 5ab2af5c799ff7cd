//! The options that format 2 adds to the terms.

use std::collections::BTreeMap;

use super::codec::{decode, encode};
use super::terms::MAX_CLOCK_SECONDS;
use crate::{Hash, PlayerKey, TermsError};

/// The longest label, in bytes.
pub const MAX_LABEL_BYTES: usize = 128;
pub(super) const MAX_INCREMENT_SECONDS: u32 = 60 * 60;
const MAX_OPTIONS: usize = 64;
const MAX_OPTION_BYTES: usize = 1024;

const LABEL: u16 = 0;
const OPPONENT: u16 = 1;
const TIME_BANK: u16 = 2;
const TAKE_BACKS: u16 = 3;
const WITNESS: u16 = 4;
const PRIVATE_AUDIT: u16 = 5;
const PAIRING: u16 = 6;

/// An option's tag and its encoded value.
pub(super) type Tagged = (u16, Vec<u8>);

/// What a match has beyond a plain duel. With none of these set, it is played in format 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// What the players say that the match is.
    pub label: Option<Label>,
    /// The one key that may accept.
    pub opponent: Option<PlayerKey>,
    /// Each player's time for the whole match.
    pub time_bank: Option<TimeBank>,
    /// Whether the players may agree to undo plays.
    pub take_backs: bool,
    /// The node that both players trust with time. It needs a clock or a time bank.
    pub witness: Option<PlayerKey>,
    /// Whether audits go to the witness alone. It needs a witness.
    pub private_audit: bool,
    /// The match's place in a tournament. It needs a witness, which cannot then be dismissed.
    pub pairing: Option<Pairing>,
    /// Options from a later version, kept so that the offer's signature can still be checked.
    unknown: BTreeMap<u16, Vec<u8>>,
}

/// The players' own claim of what a match is. It proves nothing more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// At most [`MAX_LABEL_BYTES`], with no control characters.
    pub text: String,
    /// When the host says that they made the offer, in seconds since 1970.
    pub date: u64,
}

/// Each player's time for a whole match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeBank {
    /// What each starts with: up to a week.
    pub seconds: u32,
    /// What each play adds for its author: up to an hour.
    pub increment_seconds: u32,
}

/// One table of one round of a tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    /// The tournament's id.
    pub tournament: Hash,
    /// The hash of the record that paired the round.
    pub round: Hash,
    /// The table's number.
    pub table: u32,
}

impl Options {
    /// The options that are set, by ascending tag.
    pub(super) fn tagged(&self) -> Vec<Tagged> {
        let Options {
            label,
            opponent,
            time_bank,
            take_backs,
            witness,
            private_audit,
            pairing,
            unknown,
        } = self;
        let known = [
            (LABEL, label.as_ref().map(|label| encode(&(&label.text, label.date)))),
            (OPPONENT, opponent.as_ref().map(encode)),
            (TIME_BANK, time_bank.map(|bank| encode(&(bank.seconds, bank.increment_seconds)))),
            (TAKE_BACKS, take_backs.then(Vec::new)),
            (WITNESS, witness.as_ref().map(encode)),
            (PRIVATE_AUDIT, private_audit.then(Vec::new)),
            (PAIRING, pairing.map(|at| encode(&(at.tournament, at.round, at.table)))),
        ];
        let mut all = unknown.clone();
        all.extend(known.into_iter().filter_map(|(tag, value)| Some((tag, value?))));
        all.into_iter().collect()
    }

    /// Order and repeats are left to the codec, which refuses whatever encodes differently.
    pub(super) fn from_tagged(tagged: Vec<Tagged>) -> Option<Options> {
        if tagged.len() > MAX_OPTIONS || tagged.iter().any(|(_, v)| v.len() > MAX_OPTION_BYTES) {
            return None;
        }
        let mut options = Options::default();
        for (tag, value) in tagged {
            match tag {
                LABEL => {
                    let (text, date) = decode(&value).ok()?;
                    options.label = Some(Label { text, date });
                }
                OPPONENT => options.opponent = Some(decode(&value).ok()?),
                TIME_BANK => {
                    let (seconds, increment_seconds) = decode(&value).ok()?;
                    options.time_bank = Some(TimeBank { seconds, increment_seconds });
                }
                TAKE_BACKS => options.take_backs = true,
                WITNESS => options.witness = Some(decode(&value).ok()?),
                PRIVATE_AUDIT => options.private_audit = true,
                PAIRING => {
                    let (tournament, round, table) = decode(&value).ok()?;
                    options.pairing = Some(Pairing { tournament, round, table });
                }
                _ => drop(options.unknown.insert(tag, value)),
            }
        }
        Some(options)
    }

    /// Refuses an option that this version lacks.
    pub(super) fn check_known(&self) -> Result<(), TermsError> {
        self.unknown.keys().next().map_or(Ok(()), |tag| Err(TermsError::UnknownOption(*tag)))
    }

    /// Refuses values that are out of range, and options that lack what they need.
    pub(super) fn check(&self, has_clock: bool) -> Result<(), TermsError> {
        let is_bad_label = |Label { text, .. }: &Label| {
            text.len() > MAX_LABEL_BYTES || text.contains(char::is_control)
        };
        let is_bad_bank = |bank: TimeBank| {
            !(1..=MAX_CLOCK_SECONDS).contains(&bank.seconds)
                || bank.increment_seconds > MAX_INCREMENT_SECONDS
        };
        match self.witness {
            _ if self.label.as_ref().is_some_and(is_bad_label) => Err(TermsError::Label),
            _ if self.time_bank.is_some_and(is_bad_bank) => Err(TermsError::TimeBank),
            Some(key) if key.verifier().is_none() => Err(TermsError::WitnessKey),
            Some(_) if !has_clock && self.time_bank.is_none() => Err(TermsError::NoTimeLimit),
            None if self.private_audit || self.pairing.is_some() => Err(TermsError::NoWitness),
            _ => Ok(()),
        }
    }
}
