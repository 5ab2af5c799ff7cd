//! The one byte encoding of each value. Only this module calls bincode.

use bincode::config::{Config, standard};
use bincode::de::Decoder;
use bincode::enc::Encoder;
use bincode::error::{DecodeError, EncodeError};
use bincode::{Decode, Encode};
use facedown_engine::Seat;

/// Bounds what a length prefix can make the decoder allocate.
const MEMORY_LIMIT: usize = 16 << 20;

fn config() -> impl Config {
    standard().with_limit::<MEMORY_LIMIT>()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Malformed {
    #[error("cannot be decoded")]
    Undecodable,
    #[error("is not in its canonical encoding")]
    NotCanonical,
}

pub(crate) fn encode(value: &impl Encode) -> Vec<u8> {
    bincode::encode_to_vec(value, config()).expect("our types always encode into memory")
}

/// bincode accepts padded integers and trailing bytes, so the value is encoded again to compare.
pub(crate) fn decode<T: Encode + Decode<()>>(bytes: &[u8]) -> Result<T, Malformed> {
    let (value, _) =
        bincode::decode_from_slice(bytes, config()).map_err(|_| Malformed::Undecodable)?;
    let mut again = Matching(bytes);
    match bincode::encode_into_writer(&value, &mut again, config()) {
        Ok(()) if again.0.is_empty() => Ok(value),
        _ => Err(Malformed::NotCanonical),
    }
}

/// A writer that only checks that what it is given comes next.
struct Matching<'a>(&'a [u8]);

impl bincode::enc::write::Writer for Matching<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> Result<(), EncodeError> {
        self.0 = self.0.strip_prefix(bytes).ok_or(EncodeError::UnexpectedEnd)?;
        Ok(())
    }
}

/// A seat as one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SeatByte(pub(crate) Seat);

impl Encode for SeatByte {
    fn encode<E: Encoder>(&self, encoder: &mut E) -> Result<(), EncodeError> {
        (self.0.index() as u8).encode(encoder)
    }
}

impl<Context> Decode<Context> for SeatByte {
    fn decode<D: Decoder>(decoder: &mut D) -> Result<SeatByte, DecodeError> {
        let seat = Seat::from_index(u8::decode(decoder)?.into());
        seat.map(SeatByte).ok_or(DecodeError::Other("no such seat"))
    }
}

bincode::impl_borrow_decode!(SeatByte);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_shortest_encoding_is_accepted() {
        assert_eq!(decode::<u32>(&[5]), Ok(5));
        assert_eq!(decode::<u32>(&[251, 5, 0]), Err(Malformed::NotCanonical));
        assert_eq!(decode::<u32>(&[5, 0]), Err(Malformed::NotCanonical));
    }

    #[test]
    fn a_huge_length_prefix_is_refused_without_allocating() {
        let bytes = [253, 255, 255, 255, 255, 255, 255, 255, 127];
        assert_eq!(decode::<Vec<u8>>(&bytes), Err(Malformed::Undecodable));
    }
}
