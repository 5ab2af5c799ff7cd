//! What a seat under test takes from its seed in the place of chance.

use facedown_engine::Seat;
use sha2::{Digest, Sha256};

pub(crate) fn secret_key(seed: u64, seat: Seat) -> [u8; 32] {
    derive(seed, seat, "key")
}

pub(crate) fn derive(seed: u64, seat: Seat, purpose: &str) -> [u8; 32] {
    Sha256::digest(format!("facedown seed {seed} {} {purpose}", seat.index())).into()
}
