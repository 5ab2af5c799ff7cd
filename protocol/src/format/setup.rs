//! The host's offer and the guest's acceptance.

use bincode::{Decode, Encode};
use facedown_engine::Seat;

use super::codec;
use crate::hash::Hasher;
use crate::keys::{Signature, Verifier};
use crate::{Hash, Identity, PlayerKey, Secrets, Terms};

/// The longest player name, in bytes.
pub const MAX_NAME_BYTES: usize = 64;

/// A player as they introduced themselves. Only the key proves anything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    /// The key that signs their events.
    pub key: PlayerKey,
    /// The name that they gave: at most [`MAX_NAME_BYTES`], with no control characters.
    pub name: String,
    pub(super) nonce: Hash,
    pub(crate) secrets: Hash,
    pub(crate) first_share: Hash,
}

pub(crate) fn is_valid_name(name: &str) -> bool {
    name.len() <= MAX_NAME_BYTES && !name.contains(char::is_control)
}

pub(crate) fn share_commitment(seat: Seat, coin: u32, share: &Hash) -> Hash {
    Hasher::new("share-commitment").seat(seat).u32(coin).hash(share).finish()
}

impl Player {
    fn new(seat: Seat, identity: &Identity, name: &str, secrets: &Secrets) -> Player {
        let key = identity.key();
        Player {
            key,
            name: name.to_owned(),
            nonce: secrets.nonce(),
            secrets: secrets.commitment(&key),
            first_share: share_commitment(seat, 0, &secrets.share(0)),
        }
    }

    /// Whether these are the secrets that they committed to.
    pub fn committed_to(&self, secrets: &Secrets) -> bool {
        self.secrets == secrets.commitment(&self.key)
    }

    /// Names a field that the seed should have given and did not.
    pub(crate) fn field_not_from(&self, seat: Seat, secrets: &Secrets) -> Option<&'static str> {
        let first_share = share_commitment(seat, 0, &secrets.share(0));
        let wrong_share = (self.first_share != first_share).then_some("first share's commitment");
        (self.nonce != secrets.nonce()).then_some("nonce").or(wrong_share)
    }

    fn check(&self, signed: &Hash, signature: &Signature) -> Result<Verifier, &'static str> {
        let verifier =
            self.key.verifier().ok_or("has a weak key, under which anyone could sign")?;
        if !verifier.signed(signed, signature) {
            return Err("has a signature that does not fit");
        }
        is_valid_name(&self.name).then_some(verifier).ok_or("has a name that is not allowed")
    }
}

/// The host's signed proposal of a match.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct Offer {
    host: Player,
    terms: Terms,
    signature: Signature,
}

impl Offer {
    pub(crate) fn sign(identity: &Identity, name: &str, terms: Terms, secrets: &Secrets) -> Offer {
        let host = Player::new(Seat::Host, identity, name, secrets);
        let mut offer = Offer { host, terms, signature: [0; 64] };
        offer.signature = identity.sign(&offer.hash());
        offer
    }

    /// Who is hosting.
    pub fn host(&self) -> &Player {
        &self.host
    }

    /// What they propose.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// Names the offer, and so a match that nobody has accepted yet.
    pub fn hash(&self) -> Hash {
        self.hasher("offer").bytes(&codec::encode(&(&self.host, &self.terms))).finish()
    }

    fn hasher(&self, tag: &str) -> Hasher {
        Hasher::of(self.terms.format(), tag)
    }

    /// Whether the terms let this key accept.
    pub(crate) fn is_open_to(&self, key: PlayerKey) -> bool {
        self.terms.options.opponent.is_none_or(|named| named == key)
    }

    pub(crate) fn check(&self) -> Result<Verifier, String> {
        let checked = self.host.check(&self.hash(), &self.signature).and_then(|verifier| {
            let fits = self.terms.custom_cards_fit();
            fits.then_some(verifier).ok_or("has a custom card set that does not fit its hash")
        });
        checked.map_err(|why| format!("the offer {why}"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub(crate) struct Acceptance {
    pub(crate) guest: Player,
    signature: Signature,
}

impl Acceptance {
    pub(crate) fn sign(identity: &Identity, name: &str, offer: &Offer, secrets: &Secrets) -> Self {
        let mut acceptance = Acceptance::unsigned(identity, name, secrets);
        acceptance.signature = identity.sign(&acceptance.hash(offer));
        acceptance
    }

    /// Enough for the match id, which does not cover the guest's signature.
    pub(crate) fn unsigned(identity: &Identity, name: &str, secrets: &Secrets) -> Self {
        Acceptance { guest: Player::new(Seat::Guest, identity, name, secrets), signature: [0; 64] }
    }

    fn hash(&self, offer: &Offer) -> Hash {
        let hasher = offer.hasher("acceptance").hash(&offer.hash()).bytes(&offer.signature);
        hasher.bytes(&codec::encode(&self.guest)).finish()
    }

    pub(crate) fn check(&self, offer: &Offer) -> Result<Verifier, String> {
        let checked = self.guest.check(&self.hash(offer), &self.signature).and_then(|verifier| {
            let is_named = offer.is_open_to(self.guest.key);
            is_named.then_some(verifier).ok_or("is not by the opponent whom the offer names")
        });
        checked.map_err(|why| format!("the acceptance {why}"))
    }

    pub(crate) fn match_id(&self, offer: &Offer) -> Hash {
        offer.hasher("match").hash(&offer.hash()).hash(&self.hash(offer)).finish()
    }
}
