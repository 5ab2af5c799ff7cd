//! Reads back those fields of a report whose types only know how to be written.

use facedown_engine::Seat;
use facedown_protocol::{Ending, PlayerKey, VerdictKind};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

#[derive(Deserialize)]
#[serde(remote = "VerdictKind", rename_all = "lowercase")]
enum KindWord {
    Cheated,
    Damaged,
    Incompatible,
    Unfinished,
    Unaudited,
    Unsigned,
    Verified,
}

#[derive(Deserialize)]
#[serde(remote = "Ending", rename_all = "lowercase")]
enum EndingWord {
    Played,
    Resignation,
    Forfeit,
    Offence,
}

pub(super) fn kind<'de, D: Deserializer<'de>>(json: D) -> Result<VerdictKind, D::Error> {
    KindWord::deserialize(json)
}

pub(super) fn ending<'de, D: Deserializer<'de>>(json: D) -> Result<Option<Ending>, D::Error> {
    #[derive(Deserialize)]
    struct Word(#[serde(with = "EndingWord")] Ending);
    Ok(Option::<Word>::deserialize(json)?.map(|word| word.0))
}

pub(super) fn key<'de, D: Deserializer<'de>>(json: D) -> Result<Option<PlayerKey>, D::Error> {
    Option::<String>::deserialize(json)?.map(|key| key.parse().map_err(Error::custom)).transpose()
}

pub(super) fn seat<'de, D: Deserializer<'de>>(json: D) -> Result<Option<Seat>, D::Error> {
    Option::deserialize(json)?.map(numbered).transpose()
}

pub(super) fn seats<'de, D: Deserializer<'de>>(json: D) -> Result<Vec<Seat>, D::Error> {
    Vec::deserialize(json)?.into_iter().map(numbered).collect()
}

fn numbered<E: Error>(index: usize) -> Result<Seat, E> {
    Seat::from_index(index).ok_or_else(|| E::custom("a seat is 0 or 1"))
}
