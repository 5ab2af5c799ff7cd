//! A turn as bytes, for a bot that thinks where it shares no memory with its session.

use std::sync::Arc;

use bincode::{Decode, Encode};
use facedown_engine::{Action, Game, Seat};

use super::{Session, Turn};
use crate::Secrets;
use crate::format::codec::{SeatByte, decode, encode};
use crate::format::log::Reader;
use crate::ledger::Ledger;

/// It holds the seat's secrets and no key. It is never stored or sent, so it has no version.
#[derive(Encode, Decode)]
struct Parcel {
    seat: SeatByte,
    secrets: Vec<u8>,
    chosen: Vec<u32>,
}

impl<G: Game> Session<G> {
    /// What [`Turn::unpack`] needs beside the log.
    #[doc(hidden)]
    pub fn pack_turn(&self) -> Vec<u8> {
        let chosen = self.intents.chosen.iter().map(|action| action.code()).collect();
        encode(&Parcel { seat: SeatByte(self.seat), secrets: self.secrets.to_bytes(), chosen })
    }
}

impl<G: Game> Turn<G> {
    /// The turn that the session had when it was packed, and the match's cards.
    #[doc(hidden)]
    pub fn unpack(packed: &[u8], log: &[u8]) -> Option<(Turn<G>, Arc<G::Cards>)> {
        let Parcel { seat: SeatByte(seat), secrets, chosen } = decode(packed).ok()?;
        let secrets = Arc::new(Secrets::from_bytes(&secrets).ok()?);
        let chosen: Vec<_> = chosen.into_iter().map(G::Action::from_code).collect::<Option<_>>()?;
        let mut reader = Reader::default();
        let known = Seat::BOTH.map(|each| (each == seat).then(|| secrets.clone()));
        let mut ledger = Ledger::<G>::new(reader.offer(log).ok()??, known).ok()?;
        ledger.catch_up(&mut reader, log).ok()?;
        let state = ledger.state.as_mut()?;
        let draft = state.draft(seat, &secrets, &chosen).ok()?;
        Some((Turn::of(draft, state, &chosen).ok()?, ledger.cards))
    }
}
