//! `docs/protocol.md`, implemented a second time with none of the protocol crate's code. Whole
//! matches between this and the real thing show that the page is right.

mod bytes;
mod records;
pub mod two;

use ed25519_dalek::{Signer, SigningKey};
use facedown_engine::{Chance, Deck, Face};
use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

pub use self::bytes::{Reader, int, list};
pub use self::records::*;

pub type Hash = [u8; 32];
pub type Salt = [u8; 16];

pub fn hash(tag: &str, parts: &[&[u8]]) -> Hash {
    hash_in(1, tag, parts)
}

pub fn hash_in(format: u8, tag: &str, parts: &[&[u8]]) -> Hash {
    Sha256::digest([format!("facedown/{format}/{tag}\0").into_bytes(), parts.concat()].concat())
        .into()
}

pub fn sign(key: &SigningKey, hash: &Hash) -> [u8; 64] {
    key.sign(&[b"facedown/1/signature\0".as_slice(), hash].concat()).to_bytes()
}

pub struct Stream(ChaCha20Rng);

impl Stream {
    pub fn new(key: Hash) -> Stream {
        Stream(ChaCha20Rng::from_seed(key))
    }

    pub fn secret(
        purpose: &str,
        seed: &Hash,
        match_id: &Hash,
        position: u32,
        index: u32,
    ) -> Stream {
        Stream::new(hash(purpose, &[seed, match_id, &position.to_le_bytes(), &index.to_le_bytes()]))
    }

    pub fn coin(match_id: &Hash, number: u32, shares: [&Hash; 2]) -> Stream {
        Stream::new(hash("coin", &[match_id, &number.to_le_bytes(), shares[0], shares[1]]))
    }

    pub fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let mut bytes = [0; N];
        self.0.fill_bytes(&mut bytes);
        bytes
    }
}

impl Chance for Stream {
    fn next_u32(&mut self) -> u32 {
        u32::from_le_bytes(self.bytes())
    }

    fn below(&mut self, bound: u32) -> u32 {
        let least = ((1u64 << 32) % u64::from(bound)) as u32;
        std::iter::repeat_with(|| self.next_u32()).find(|word| *word >= least).unwrap() % bound
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|i| items.swap(i, self.below(i as u32 + 1) as usize));
    }
}

pub fn card_sleeve(salt: &Salt, face: Face) -> Hash {
    hash("card", &[salt, &face.index().to_le_bytes()])
}

pub fn outer_sleeve(salt: &Salt, inner: &Hash) -> Hash {
    hash("sleeve", &[salt, inner])
}

pub fn shown_sleeve(match_id: &Hash, position: u32, index: u32, slot: u8, face: Face) -> Hash {
    let (position, index) = (position.to_le_bytes(), index.to_le_bytes());
    hash("shown", &[match_id, &position, &index, &[slot], &face.index().to_le_bytes()])
}

pub fn share(seed: &Hash, coin: u32) -> Hash {
    hash("share", &[seed, &coin.to_le_bytes()])
}

pub fn commit(seat: u8, coin: u32, share: &Hash) -> Hash {
    hash("share-commitment", &[&[seat], &coin.to_le_bytes(), share])
}

pub fn disclosure(seed: &Hash, deck: &Deck) -> Vec<u8> {
    let faces = |faces: &[Face]| list(faces, |face| int(face.index().into()));
    [seed.to_vec(), faces(deck.main()), faces(deck.side())].concat()
}

pub fn player(key: &Hash, seat: u8, name: &str, seed: &Hash, deck: &Deck) -> Vec<u8> {
    let name = list(name.as_bytes(), |byte| vec![*byte]);
    let secrets = hash("secrets", &[key, &disclosure(seed, deck)]);
    [key.as_slice(), &name, &hash("nonce", &[seed]), &secrets, &commit(seat, 0, &share(seed, 0))]
        .concat()
}

/// Terms with a released card set, no clock and no spectators.
pub fn terms(game: &str, rules_version: u32, card_text: &str, best_of: u8) -> Vec<u8> {
    let game = list(game.as_bytes(), |byte| vec![*byte]);
    [
        &game,
        &int(rules_version),
        hash("cards", &[card_text.as_bytes()]).as_slice(),
        &[0, best_of, 0, 0],
    ]
    .concat()
}
