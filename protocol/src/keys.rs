//! Ed25519 keys and the one way in which anything is signed.

use std::fmt;
use std::str::FromStr;

use bincode::{Decode, Encode};
use ed25519_dalek::{Signer, SigningKey, VerifyingKey};
use serde::{Serialize, Serializer};

use crate::Hash;

/// libp2p signs its handshakes with the same key, so ours carry a prefix that it never uses.
const SIGNED_PREFIX: &[u8] = b"facedown/1/signature\0";

pub(crate) type Signature = [u8; 64];

fn signed_message(hash: &Hash) -> Vec<u8> {
    [SIGNED_PREFIX, &hash.0].concat()
}

/// A player's signing key.
#[derive(Clone, Debug)]
pub struct Identity(SigningKey);

impl Identity {
    /// The key for a 32-byte Ed25519 secret.
    pub fn from_secret(secret: [u8; 32]) -> Identity {
        Identity(SigningKey::from_bytes(&secret))
    }

    /// Its public half.
    pub fn key(&self) -> PlayerKey {
        PlayerKey(self.0.verifying_key().to_bytes())
    }

    pub(crate) fn sign(&self, hash: &Hash) -> Signature {
        self.0.sign(&signed_message(hash)).to_bytes()
    }
}

/// A player's public key, shown, parsed and serialised as hex.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
pub struct PlayerKey([u8; 32]);

impl PlayerKey {
    /// Any 32 bytes. A key that is weak or no curve point never passes a signature check.
    pub fn from_bytes(bytes: [u8; 32]) -> PlayerKey {
        PlayerKey(bytes)
    }

    /// Its 32 bytes.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }

    /// `None` for a key under which signatures would prove nothing, or one with a second encoding.
    pub(crate) fn verifier(&self) -> Option<Verifier> {
        let key = VerifyingKey::from_bytes(&self.0).ok()?;
        let canonical = key.to_edwards().compress().to_bytes() == self.0;
        (canonical && !key.is_weak()).then_some(Verifier(key))
    }
}

impl fmt::Display for PlayerKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&hex::encode(self.0))
    }
}

impl fmt::Debug for PlayerKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for PlayerKey {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Text that is not a key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a player's key is 64 hexadecimal digits")]
#[non_exhaustive]
pub struct KeyError;

impl FromStr for PlayerKey {
    type Err = KeyError;

    fn from_str(text: &str) -> Result<PlayerKey, KeyError> {
        let mut bytes = [0; 32];
        hex::decode_to_slice(text.trim(), &mut bytes).map_err(|_| KeyError)?;
        Ok(PlayerKey(bytes))
    }
}

/// A key that is known to be sound, decompressed once.
#[derive(Clone, Debug)]
pub(crate) struct Verifier(VerifyingKey);

impl Verifier {
    pub(crate) fn signed(&self, hash: &Hash, signature: &Signature) -> bool {
        let signature = ed25519_dalek::Signature::from_bytes(signature);
        self.0.verify_strict(&signed_message(hash), &signature).is_ok()
    }
}
