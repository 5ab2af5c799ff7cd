//! What a person can ask of their running match.

use serde::Deserialize;

use super::Orders;

/// A request, as JSON such as `{"type":"answer","prompt":7,"choice":0}`. A refused one does nothing.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Command {
    /// Takes one of a prompt's choices.
    Answer {
        /// The prompt's id. A stale one is refused.
        prompt: u64,
        /// The choice's place in the prompt, from 0.
        choice: usize,
    },
    /// Takes back the open draft.
    Cancel,
    /// Starts the next game without these cards.
    Sideboard {
        /// The new sideboard: a face for each copy.
        side: Vec<u16>,
    },
    /// Replaces the standing orders.
    Orders {
        /// The new ones.
        orders: Orders,
    },
    /// Writes to the opponent.
    Chat {
        /// The message.
        text: String,
    },
    /// Gives up this game.
    Concede,
    /// Gives up the match.
    Resign,
    /// Offers a draw.
    OfferDraw,
    /// Accepts the opponent's offer.
    AcceptDraw,
    /// Signs a claim that the opponent's time ran out. With a witness, that wins the match.
    ClaimTimeout,
    /// Answers a request for the seat.
    Approve {
        /// Whose, in hex.
        key: String,
        /// Whether they may sit down.
        admit: bool,
    },
    /// Turns down the opponent's offer of a draw.
    DeclineDraw,
    /// Keeps a half-typed line of chat. The opponent is told nothing.
    Typing {
        /// The line so far.
        text: String,
    },
    /// Keeps a sideboard that is still being chosen.
    Swap {
        /// A face for each copy.
        side: Vec<u16>,
    },
    /// Offers, accepts or declines a rematch, while the page keeps a finished match's link.
    Rematch {
        /// Whether to play again.
        wanted: bool,
    },
    /// Asks the opponent to undo one of the viewer's plays.
    TakeBack {
        /// As [`super::Undo`] gives it.
        target: u32,
    },
    /// Answers the opponent's request for a take-back.
    AnswerTakeBack {
        /// As [`super::Undo`] gives it. A stale one is refused.
        target: u32,
        /// Whether to allow it.
        grant: bool,
    },
    /// Stops relying on the witness for good.
    DismissWitness,
}
