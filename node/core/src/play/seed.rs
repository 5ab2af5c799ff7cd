//! A bot's seat that repeats exactly, for tests.
//!
//! Two runs with one seed can sign different histories of one match, which is a fork. So such a
//! seat signs with a key that comes from the seed and never with the home's.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use facedown_engine::Seat;
use facedown_protocol::{Identity, Log, Offer, Secrets};

use super::Controller;
use crate::error::{Error, Result};
use crate::seeded::{derive, secret_key};

/// What a seeded seat goes by. A name is part of the match id, and so of every coin.
pub(super) const NAMES: [&str; 2] = ["seeded host", "seeded guest"];

/// What a seat takes in the place of chance.
#[derive(Clone)]
pub(super) struct Seed {
    pub(super) value: u64,
    pub(super) seat: Seat,
    /// Mixed into each match, so that another kind of bot does not fork it.
    bot: String,
    offers_made: Arc<AtomicU32>,
}

impl Seed {
    pub(super) fn new(value: u64, seat: Seat, player: &Controller) -> Result<Seed> {
        let (bot, _) = player.bot().ok_or_else(Seed::not_for_people)?;
        Ok(Seed { value, seat, bot: bot.kind(), offers_made: Arc::default() })
    }

    /// The seat in `log` that `secrets` are for, if its key comes from this seed. The opponent's
    /// may too.
    pub(super) fn seat_in(value: u64, log: &Log, secrets: &Secrets) -> Option<Seat> {
        let holds = |seat: &Seat| {
            let key = Identity::from_secret(secret_key(value, *seat)).key();
            log.players()
                .get(seat.index())
                .is_some_and(|player| player.key == key && player.committed_to(secrets))
        };
        Seat::BOTH.into_iter().find(holds)
    }

    pub(super) fn not_for_people() -> Error {
        Error::new(
            "a seed gives the cards away, so only a bot may play a seeded seat; give --bot or \
             --bot-cmd",
        )
    }

    pub(super) fn warning(&self) -> String {
        format!(
            "this seat plays from seed {}, which is for tests: whoever knows or guesses it can see \
             the seat's cards and sign in its name. Your own key is not used",
            self.value
        )
    }

    pub(super) fn secret_key(&self) -> [u8; 32] {
        secret_key(self.value, self.seat)
    }

    /// The secret seed of the next match to be offered.
    pub(super) fn for_next_offer(&self) -> [u8; 32] {
        let number = self.offers_made.fetch_add(1, Relaxed);
        derive(self.value, self.seat, &format!("offer {number} {}", self.bot))
    }

    /// The secret seed with which to accept `offer`.
    pub(super) fn for_accepting(&self, offer: &Offer) -> [u8; 32] {
        derive(self.value, self.seat, &format!("acceptance {} {}", offer.hash(), self.bot))
    }

    /// What the bot's chances come from.
    pub(super) fn for_bot(&self) -> [u8; 32] {
        derive(self.value, self.seat, "bot")
    }
}
