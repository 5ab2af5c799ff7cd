//! The deck lists that a match's audits published.

use facedown_engine::decklist::{self, Format};
use facedown_engine::{Game, Seat};
use facedown_protocol::fingerprint;
use serde::Serialize;

use super::Reading;
use crate::error::Result;
use crate::with_game;

/// One seat's deck as it was registered, before any sideboarding.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename = "audited-deck")]
#[non_exhaustive]
pub struct AuditedDeck {
    /// Whose it is.
    pub seat: Seat,
    /// Their name, which proves nothing.
    pub name: String,
    /// Their key in hex.
    pub key: String,
    /// As in the verdict; `None` without an audit.
    pub fingerprint: Option<String>,
    /// A count and a name on each line; `None` without an audit.
    pub list: Option<String>,
    /// Why there is no list.
    pub unknown: Option<String>,
}

impl Reading {
    /// The host's deck and the guest's.
    pub fn decks(&self) -> Result<[AuditedDeck; 2]> {
        with_game!(self.game()?.0, G => self.decks_of::<G>())
    }

    fn decks_of<G: Game>(&self) -> Result<[AuditedDeck; 2]> {
        let replay = self.replay::<G>()?;
        let cards = &**replay.state().cards();
        Ok(Seat::BOTH.map(|seat| {
            let deck = replay.audited_deck(seat);
            AuditedDeck {
                seat,
                name: self.verdict.names[seat.index()].clone(),
                key: self.verdict.keys[seat.index()].clone(),
                fingerprint: deck.map(|deck| fingerprint::<G>(cards, deck)),
                list: deck.map(|deck| decklist::export::<G>(cards, deck, Format::Text)),
                unknown: deck.is_none().then(|| self.why_unaudited(seat)),
            }
        }))
    }
}
