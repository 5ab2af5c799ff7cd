//! A player's seed and deck list, and everything that derives from them.

use std::fmt;

use bincode::{Decode, Encode};
use facedown_engine::{CardSet, Deck, Face, Game, decklist};

use crate::format::codec;
use crate::hash::{Hasher, Stream};
use crate::{Hash, PlayerKey};

const MAGIC: &[u8] = b"facedown secrets";
const VERSION: u16 = 1;

/// All that a player must keep beside the log to resume a match. The audit publishes it.
#[derive(Clone, PartialEq, Eq)]
pub struct Secrets {
    seed: [u8; 32],
    deck: Deck,
}

impl fmt::Debug for Secrets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secrets(..)")
    }
}

/// Secrets as the audit note and the secrets file hold them.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) struct Disclosure {
    seed: [u8; 32],
    main: Vec<u16>,
    side: Vec<u16>,
}

impl Disclosure {
    /// `None` unless both lists are sorted, which is their one encoding.
    pub(crate) fn secrets(&self) -> Option<Secrets> {
        let faces = |list: &[u16]| list.iter().copied().map(Face::new).collect();
        let secrets = Secrets::new(self.seed, Deck::new(faces(&self.main), faces(&self.side)));
        (secrets.disclosure() == *self).then_some(secrets)
    }
}

/// Why stored secrets cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SecretsError {
    /// They are in a later format.
    #[error("the secrets are in format {0}, from a newer version of facedown; update to read them")]
    Newer(u16),
    /// The bytes are not what was written.
    #[error("the match's secrets file is damaged")]
    Damaged,
}

impl Secrets {
    /// `seed` must come from the operating system, and serve this one match.
    pub fn new(seed: [u8; 32], deck: Deck) -> Secrets {
        Secrets { seed, deck }
    }

    /// The registered deck and sideboard.
    pub fn deck(&self) -> &Deck {
        &self.deck
    }

    /// The contents of a secrets file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes =
            [MAGIC, &VERSION.to_le_bytes(), &codec::encode(&self.disclosure())].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads a secrets file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Secrets, SecretsError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(SecretsError::Damaged)?;
        let (version, rest) = rest.split_first_chunk().ok_or(SecretsError::Damaged)?;
        let version = u16::from_le_bytes(*version);
        if version > VERSION {
            return Err(SecretsError::Newer(version));
        }
        let (body, _checksum) = rest.split_last_chunk::<4>().ok_or(SecretsError::Damaged)?;
        codec::decode::<Disclosure>(body)
            .ok()
            .and_then(|disclosure| disclosure.secrets())
            .filter(|secrets| secrets.to_bytes() == bytes)
            .ok_or(SecretsError::Damaged)
    }

    pub(crate) fn disclosure(&self) -> Disclosure {
        let indices = |faces: &[Face]| faces.iter().map(|face| face.index()).collect();
        Disclosure {
            seed: self.seed,
            main: indices(self.deck.main()),
            side: indices(self.deck.side()),
        }
    }

    pub(crate) fn fit(&self, cards: &impl CardSet) -> bool {
        let mut faces = self.deck.main().iter().chain(self.deck.side());
        faces.all(|face| face.index() < cards.size())
    }

    pub(crate) fn commitment(&self, key: &PlayerKey) -> Hash {
        let disclosure = codec::encode(&self.disclosure());
        Hasher::new("secrets").bytes(key.as_bytes()).bytes(&disclosure).finish()
    }

    pub(crate) fn nonce(&self) -> Hash {
        Hasher::new("nonce").bytes(&self.seed).finish()
    }

    pub(crate) fn share(&self, coin: u32) -> Hash {
        Hasher::new("share").bytes(&self.seed).u32(coin).finish()
    }

    pub(crate) fn stream(&self, purpose: Purpose, place: Place) -> Stream {
        let tag = match purpose {
            Purpose::Order => "order",
            Purpose::Salts => "salts",
            Purpose::Sideboard => "sideboard",
            Purpose::Twin => "twin",
        };
        let hasher = Hasher::new(tag).bytes(&self.seed).hash(&entropy_id(place.match_id));
        hasher.u32(place.position).u32(place.step).stream()
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Order,
    Salts,
    Sideboard,
    Twin,
}

/// One step of one event of one match.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) match_id: Hash,
    pub(crate) position: u32,
    pub(crate) step: u32,
}

/// Names a deck and sideboard whatever their order and spelling, so that an organiser can match
/// an audit to a registered list.
pub fn fingerprint<G: Game>(cards: &G::Cards, deck: &Deck) -> String {
    let text = decklist::canonical_text(cards, deck);
    hex::encode(&Hasher::new("deck").bytes(text.as_bytes()).finish().0[..16])
}

/// The match id as coins and secret orders see it.
pub(crate) fn entropy_id(match_id: Hash) -> Hash {
    #[cfg(feature = "fixed-entropy")]
    if FIXED_ENTROPY.get() {
        return Hash([0; 32]);
    }
    match_id
}

#[cfg(feature = "fixed-entropy")]
thread_local!(static FIXED_ENTROPY: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });

/// For secrecy tests only: while `run` runs, coins and secret orders on this thread follow the
/// seeds alone, so two matches with different decks can share them. Such logs verify nowhere else.
#[cfg(feature = "fixed-entropy")]
#[doc(hidden)]
pub fn fixed_entropy<T>(run: impl FnOnce() -> T) -> T {
    let before = FIXED_ENTROPY.replace(true);
    let result = run();
    FIXED_ENTROPY.set(before);
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Secrets {
        Secrets::new([7; 32], Deck::new([300, 2, 2].map(Face::new).into(), vec![Face::new(9)]))
    }

    #[test]
    fn a_secrets_file_reads_back_and_no_changed_or_cut_one_does() {
        let bytes = sample().to_bytes();
        assert_eq!(Secrets::from_bytes(&bytes), Ok(sample()));
        for at in 0..bytes.len() {
            let mut changed = bytes.clone();
            changed[at] ^= 1;
            assert!(Secrets::from_bytes(&changed).is_err(), "byte {at}");
            assert_eq!(Secrets::from_bytes(&bytes[..at]), Err(SecretsError::Damaged));
        }
    }

    #[test]
    fn a_newer_secrets_file_says_so() {
        let mut bytes = sample().to_bytes();
        bytes[MAGIC.len()] = 2;
        assert_eq!(Secrets::from_bytes(&bytes), Err(SecretsError::Newer(2)));
    }
}
