//! What passes between the players outside the log: chat, and the answers to requests.

use serde::Serialize;

use crate::link::{Hex, Secret, TableId};

/// How things stand between the viewer and their opponent. None of it is signed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Talk {
    /// Whether chat and answers can still be sent. That may outlast the match.
    pub is_open: bool,
    /// What holds the other seat, by its own account.
    pub peer: Peer,
    /// Whether the offer of a draw that stands has been declined.
    pub is_draw_declined: bool,
    /// Who wants to play again.
    pub rematch: Rematch,
    /// The viewer's half-typed line of chat.
    pub typed: String,
    /// Where the host awaits the guest for an agreed rematch.
    #[serde(skip)]
    pub(crate) rematch_table: Option<RematchTable>,
}

/// Who or what the opponent is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Peer {
    /// It has not said yet.
    #[default]
    Unknown,
    /// A node of the first release, which can neither decline a draw nor hear of a rematch.
    FirstRelease,
    /// A person.
    Person,
    /// A bot in another node, which leaves when the match ends.
    Bot,
    /// This node's practice bot.
    Practice,
}

/// How far a rematch has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rematch {
    /// Neither has spoken.
    #[default]
    Unasked,
    /// The viewer waits for an answer.
    YouOffered,
    /// The opponent does.
    TheyOffered,
    /// The viewer said no, and may still make an offer of their own.
    YouDeclined,
    /// The opponent did.
    TheyDeclined,
    /// Both want it.
    Agreed,
}

/// With the host's key and addresses, which the guest has, this makes an invite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RematchTable {
    pub(crate) table: TableId,
    pub(crate) secret: Hex<Secret>,
}
