//! The log file's header and checksummed records.

use bincode::{Decode, Encode};

use super::event::{Event, Evidence};
use super::log::LogError;
use super::note::Note;
use super::setup::{Acceptance, Offer};
use super::testimony::Testimony;
use super::{Format, codec};

const MAGIC: &[u8; 12] = b"facedown log";
pub(crate) const HEADER_BYTES: usize = MAGIC.len() + 2;
const MAX_RECORD_BYTES: usize = 2 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) enum Record {
    Offer(Box<Offer>),
    Acceptance(Box<Acceptance>),
    Event(Event),
    Note(Note),
    Evidence(Evidence),
    /// Only where the terms have a witness.
    Testimony(Testimony),
}

pub(crate) fn header(format: Format) -> Vec<u8> {
    [MAGIC.as_slice(), &(format as u16).to_le_bytes()].concat()
}

/// `Ok(None)` if `bytes` are too few to tell.
pub(crate) fn read_header(bytes: &[u8]) -> Result<Option<Format>, LogError> {
    if !bytes.iter().zip(MAGIC).all(|(found, expected)| found == expected) {
        return Err(LogError::Damaged("this is not a facedown log".into()));
    }
    match bytes.get(MAGIC.len()..).and_then(<[u8]>::first_chunk).copied().map(u16::from_le_bytes) {
        None => Ok(None),
        Some(1) => Ok(Some(Format::One)),
        Some(2) => Ok(Some(Format::Two)),
        Some(0) => Err(LogError::Damaged("the log has no format version".into())),
        Some(newer) => Err(LogError::Newer(newer)),
    }
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    crc32fast::hash(bytes).to_le_bytes()
}

pub(crate) fn append(file: &mut Vec<u8>, record: &impl Encode) {
    let payload = codec::encode(record);
    let length = (payload.len() as u32).to_le_bytes();
    for part in [&length[..], &checksum(&length), &payload, &checksum(&payload)] {
        file.extend_from_slice(part);
    }
}

/// The record that `bytes` start with and its size, or `None` if it is incomplete. The length has
/// its own checksum, so a damaged one is never mistaken for a torn record.
pub(crate) fn next<T: Encode + Decode<()>>(bytes: &[u8]) -> Result<Option<(T, usize)>, String> {
    let Some((prefix, rest)) = bytes.split_first_chunk::<8>() else { return Ok(None) };
    let length = [prefix[0], prefix[1], prefix[2], prefix[3]];
    if checksum(&length) != prefix[4..] {
        return Err("has a length that fails its checksum".into());
    }
    let length = u32::from_le_bytes(length) as usize;
    if length > MAX_RECORD_BYTES {
        return Err(format!("is longer than the limit of {MAX_RECORD_BYTES} bytes"));
    }
    let Some((payload, stored)) = rest.get(..length + 4).and_then(<[u8]>::split_last_chunk) else {
        return Ok(None);
    };
    if checksum(payload) != *stored {
        return Err("fails its checksum".into());
    }
    let record = codec::decode(payload).map_err(|why| why.to_string())?;
    Ok(Some((record, prefix.len() + length + 4)))
}

/// The file without a tail of zeroes that a power cut may have left in place of its last bytes.
/// Fewer than a checksum's worth count only from the start of a sector, since any file may end in some.
pub(crate) fn before_zero_tail(file: &[u8]) -> &[u8] {
    const SECTOR_BYTES: usize = 512;
    let start = file.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1);
    let is_tail = file.len() - start >= 4 || start.next_multiple_of(SECTOR_BYTES) < file.len();
    if is_tail { &file[..start] } else { file }
}
