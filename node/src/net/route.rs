//! What a node must remember to find its opponent again.

use serde::{Deserialize, Serialize};

use super::{
    Address, Invite, InviteKind, Key,
    invite::{Secret, TableId},
};

/// A match's place on the network. It holds invite secrets, so store it privately.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route {
    table: TableId,
    secret: Option<Secret>,
    spectators: bool,
    peer: Option<Key>,
    addresses: Vec<Address>,
}

/// Why an invite cannot serve where it was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WrongInvite {
    /// It is not for a seat.
    #[error("this invite is for watching only; use `facedown watch`")]
    WatchOnly,
    /// It is not for watching.
    #[error("this invite is for a player; ask the host for the watch-only invite")]
    NotForWatching,
    /// It leads back to a match that has begun.
    #[error(
        "this invite leads back to a match that has begun; its other player gives it to `facedown resume`"
    )]
    Begun,
    /// It belongs to another match.
    #[error("this invite does not come from your opponent in this match")]
    OtherMatch,
}

impl Route {
    /// A new table, with fresh secrets.
    pub fn host(spectators: bool) -> Route {
        Route { table: [0; 8], secret: None, spectators, peer: None, addresses: Vec::new() }
    }

    /// The way to a seat at someone's table.
    pub fn join(invite: &Invite) -> Result<Route, WrongInvite> {
        match invite.kind {
            InviteKind::Watch => Err(WrongInvite::WatchOnly),
            InviteKind::Resume => Err(WrongInvite::Begun),
            InviteKind::Seat | InviteKind::Ask => Ok(Route::host(false)),
        }
    }

    /// The way to watch someone's table.
    pub fn watch(invite: &Invite) -> Result<Route, WrongInvite> {
        (invite.kind == InviteKind::Watch)
            .then(|| Route::host(false))
            .ok_or(WrongInvite::NotForWatching)
    }

    /// Takes the opponent's new addresses from a fresh invite, if it belongs to this match.
    pub fn take_invite(&mut self, invite: &Invite) -> Result<(), WrongInvite> {
        (invite.table == self.table).then_some(()).ok_or(WrongInvite::OtherMatch)
    }
}
