//! What a running match reports as it happens. With `--json`, each is printed as it is.

use facedown_engine::Seat;
use facedown_protocol::{EventKind, NoteKind};
use serde::Serialize;

use super::{Chat, Knock, Line, LinkState, MatchTerms};

/// One thing that happened. Pairs hold the host's value, then the guest's.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a release has `terms` unboxed")]
pub enum News {
    /// The node can be reached, or its addresses have changed.
    Invite {
        /// For the opponent.
        invite: String,
        /// For spectators.
        watch_invite: Option<String>,
    },
    /// A step towards a connection.
    Progress {
        /// The step in words.
        text: String,
    },
    /// Something is amiss, but the match goes on.
    Warning {
        /// What, and what to do.
        text: String,
    },
    /// Someone on the local network asks for the seat.
    Knock(Knock),
    /// The link has changed.
    Link {
        /// Its new state.
        path: LinkState,
    },
    /// Both players are seated, or the match has been resumed.
    Match {
        /// The match id in hex.
        #[serde(rename = "match")]
        id: String,
        /// This node's seat; `None` for a spectator.
        you: Option<Seat>,
        /// The players' names.
        names: [String; 2],
        /// Their keys in hex.
        keys: Vec<String>,
        /// What they agreed.
        terms: MatchTerms,
    },
    /// An event joined the chain.
    Event {
        /// Its position, from 0.
        seq: u32,
        /// Who signed it.
        author: Seat,
        /// What it is.
        kind: EventKind,
        /// The game, from 1.
        game: u8,
        /// The turn once it has applied.
        turn: u16,
        /// What it made happen.
        happened: Vec<Line>,
    },
    /// A player signed a note.
    Note {
        /// Who.
        author: Seat,
        /// What it is.
        kind: NoteKind,
        /// The same in words.
        text: String,
    },
    /// The opponent wrote.
    Chat(Chat),
    /// The witness signed something, or the link to it is back.
    Testimony {
        /// `start`, `closing`, `voucher` or `link`.
        kind: &'static str,
        /// The same in words.
        text: String,
    },
}
