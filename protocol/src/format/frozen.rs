//! The bytes of a player and of terms. They are apart from the public structs, so that a new field
//! there cannot change what is signed. Never change the types here.

use bincode::de::Decoder;
use bincode::enc::Encoder;
use bincode::error::{DecodeError, EncodeError};
use bincode::{Decode, Encode};

use super::options::Tagged;
use crate::{Hash, Options, Player, PlayerKey, Terms};

#[derive(Encode, Decode)]
struct WirePlayer {
    key: PlayerKey,
    name: String,
    nonce: Hash,
    secrets: Hash,
    first_share: Hash,
}

#[derive(Encode, Decode)]
struct WireTerms {
    game: String,
    rules_version: u16,
    card_set: Hash,
    custom_cards: Option<String>,
    best_of: u8,
    clock_seconds: Option<u32>,
    tail: Tail,
}

/// Format 1 ends in a `bool`, whose two values are the first two variants.
#[derive(Encode, Decode)]
enum Tail {
    NoSpectators,
    Spectators,
    FormatTwo { spectators: bool, options: Vec<Tagged> },
}

impl Encode for Player {
    fn encode<E: Encoder>(&self, encoder: &mut E) -> Result<(), EncodeError> {
        let Player { key, name, nonce, secrets, first_share } = self.clone();
        WirePlayer { key, name, nonce, secrets, first_share }.encode(encoder)
    }
}

impl<Context> Decode<Context> for Player {
    fn decode<D: Decoder<Context = Context>>(decoder: &mut D) -> Result<Player, DecodeError> {
        let WirePlayer { key, name, nonce, secrets, first_share } = Decode::decode(decoder)?;
        Ok(Player { key, name, nonce, secrets, first_share })
    }
}

bincode::impl_borrow_decode!(Player);

impl Encode for Terms {
    fn encode<E: Encoder>(&self, encoder: &mut E) -> Result<(), EncodeError> {
        let Terms {
            game,
            rules_version,
            card_set,
            custom_cards,
            best_of,
            clock_seconds,
            spectators,
            options,
        } = self.clone();
        let tail = match (options.tagged(), spectators) {
            (options, _) if !options.is_empty() => Tail::FormatTwo { spectators, options },
            (_, false) => Tail::NoSpectators,
            (_, true) => Tail::Spectators,
        };
        WireTerms { game, rules_version, card_set, custom_cards, best_of, clock_seconds, tail }
            .encode(encoder)
    }
}

impl<Context> Decode<Context> for Terms {
    fn decode<D: Decoder<Context = Context>>(decoder: &mut D) -> Result<Terms, DecodeError> {
        let WireTerms { game, rules_version, card_set, custom_cards, best_of, clock_seconds, tail } =
            Decode::decode(decoder)?;
        let (spectators, options) = match tail {
            Tail::NoSpectators => (false, Vec::new()),
            Tail::Spectators => (true, Vec::new()),
            Tail::FormatTwo { spectators, options } => (spectators, options),
        };
        let options = Options::from_tagged(options).ok_or(DecodeError::Other("a bad option"))?;
        Ok(Terms {
            game,
            rules_version,
            card_set,
            custom_cards,
            best_of,
            clock_seconds,
            spectators,
            options,
        })
    }
}

bincode::impl_borrow_decode!(Terms);
