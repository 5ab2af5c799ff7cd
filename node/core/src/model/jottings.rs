//! What a person has typed or chosen in a match that the log does not hold.

use serde::{Deserialize, Serialize};

use super::{Chat, Orders, Snapshot};

/// The most chat that is kept, oldest dropped first.
const MAX_KEPT_CHAT_BYTES: usize = 256 << 10;

/// It is stored beside the log until the match is over, so that a restart loses none of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Jottings {
    pub(crate) orders: Option<Orders>,
    /// Each line after its author's seat, oldest first.
    pub(crate) chat: Vec<(usize, String)>,
    /// The lines that were written while the link was down.
    pub(crate) unsent: Vec<String>,
    pub(crate) typed: String,
    pub(crate) swaps: Option<Swaps>,
    /// The position of the last offer of a draw that the player declined.
    pub(crate) declined_draw: Option<u32>,
    /// What each bank held, in milliseconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) banks_ms: Option<[u64; 2]>,
}

/// A sideboard that is still being chosen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Swaps {
    /// How many games had ended.
    pub(crate) after_game: usize,
    pub(crate) side: Vec<u16>,
}

impl Jottings {
    /// The newest lines that fit.
    pub(crate) fn lines<'a>(
        chat: impl DoubleEndedIterator<Item = &'a Chat>,
    ) -> Vec<(usize, String)> {
        let mut bytes = 0;
        let fits = |line: &&Chat| {
            bytes += line.text.len();
            bytes <= MAX_KEPT_CHAT_BYTES
        };
        let newest = chat.rev().take_while(fits);
        let mut lines: Vec<_> = newest.map(|line| (line.seat.index(), line.text.clone())).collect();
        lines.reverse();
        lines
    }

    /// What goes on from a finished match into its rematch.
    pub(crate) fn left_by(finished: &Snapshot) -> Jottings {
        Jottings {
            orders: Some(finished.orders),
            chat: Jottings::lines(finished.chat.iter()),
            typed: finished.talk.typed.clone(),
            ..Jottings::default()
        }
    }
}
