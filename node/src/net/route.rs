//! What a node must remember to find its opponent again.

use libp2p::Multiaddr;
use serde::{Deserialize, Serialize};

use super::{
    Address, Invite, InviteKind, Key, NetArgs,
    address::{self, MAX_ADDRESSES},
    invite::{Secret, TableId},
    pace::random,
};

/// How many of the opponent's addresses are remembered, newest first.
const MAX_REMEMBERED: usize = MAX_ADDRESSES + 8;
/// How many addresses are kept for each of `--relay`, `--bootstrap` and `--announce`.
const MAX_GIVEN: usize = 12;

/// A match's place on the network. It holds invite secrets, so store it privately.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Route {
    version: Version,
    pub(super) role: Role,
    #[serde(with = "hex")]
    pub(super) table: TableId,
    /// What opens the seat, or for a spectator the log. A guest who asked on the local network has none.
    pub(super) secret: Option<Hex<Secret>>,
    /// What a host's spectators must show, if it allows any.
    pub(super) watch_secret: Option<Hex<Secret>>,
    /// The other side. A host knows it once the seat is taken.
    pub(super) peer: Option<Hex<Key>>,
    pub(super) seated: bool,
    pub(super) peer_addresses: Vec<Address>,
    /// The sockets that this node bound.
    pub(super) listen: Vec<Address>,
    pub(super) announce: Vec<Address>,
    pub(super) relays: Vec<Address>,
    /// Relays of the public network through which the opponent last knew this node.
    pub(super) found_relays: Vec<Address>,
    pub(super) lan: bool,
    pub(super) internet: bool,
    pub(super) bootstrap: Vec<Address>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Role {
    Host,
    Guest,
    Spectator,
}

/// Bytes that are stored in hex and kept out of diagnostics.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(bound = "T: AsRef<[u8]> + hex::FromHex<Error = hex::FromHexError>")]
pub(super) struct Hex<T>(#[serde(with = "hex")] pub T);

impl<T> std::fmt::Debug for Hex<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("..")
    }
}

/// The stored format's number. It is the first field, so a newer file fails here with a clear message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
struct Version(u32);

impl Version {
    const CURRENT: Version = Version(1);
}

impl TryFrom<u32> for Version {
    type Error = &'static str;

    fn try_from(number: u32) -> Result<Version, &'static str> {
        (number <= Version::CURRENT.0)
            .then_some(Version(number))
            .ok_or("this route comes from a newer version of facedown; update yours")
    }
}

/// Why an invite cannot serve where it was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub(crate) enum WrongInvite {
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
    pub(crate) fn host(spectators: bool) -> Route {
        let watch_secret = spectators.then(|| Hex(random()));
        Route { watch_secret, ..Route::new(Role::Host, random(), Some(random())) }
    }

    /// The way to a seat at someone's table.
    pub(crate) fn join(invite: &Invite) -> Result<Route, WrongInvite> {
        match invite.kind {
            InviteKind::Watch => Err(WrongInvite::WatchOnly),
            InviteKind::Resume => Err(WrongInvite::Begun),
            InviteKind::Seat | InviteKind::Ask => Ok(Route::following(Role::Guest, invite)),
        }
    }

    /// The way to watch someone's table.
    pub(crate) fn watch(invite: &Invite) -> Result<Route, WrongInvite> {
        (invite.kind == InviteKind::Watch)
            .then(|| Route::following(Role::Spectator, invite))
            .ok_or(WrongInvite::NotForWatching)
    }

    /// Takes the opponent's new addresses from a fresh invite, if it belongs to this match.
    pub(crate) fn take_invite(&mut self, invite: &Invite) -> Result<(), WrongInvite> {
        if invite.table != self.table || self.peer != Some(Hex(invite.key)) {
            return Err(WrongInvite::OtherMatch);
        }
        self.learn(&invite.addresses);
        Ok(())
    }

    fn new(role: Role, table: TableId, secret: Option<Secret>) -> Route {
        Route {
            version: Version::CURRENT,
            role,
            table,
            secret: secret.map(Hex),
            watch_secret: None,
            peer: None,
            seated: false,
            peer_addresses: Vec::new(),
            listen: Vec::new(),
            announce: Vec::new(),
            relays: Vec::new(),
            found_relays: Vec::new(),
            lan: false,
            internet: false,
            bootstrap: Vec::new(),
        }
    }

    fn following(role: Role, invite: &Invite) -> Route {
        let mut route =
            Route { peer: Some(Hex(invite.key)), ..Route::new(role, invite.table, invite.secret) };
        route.learn(&invite.addresses);
        route
    }

    /// Adds a command line's flags to those that the match has had so far.
    pub(super) fn take_args(&mut self, args: &NetArgs) {
        let given = [
            (&mut self.relays, &args.relay),
            (&mut self.bootstrap, &args.bootstrap),
            (&mut self.announce, &args.announce),
        ];
        for (kept, new) in given {
            *kept = address::distinct(new.iter().chain(&*kept).cloned(), MAX_GIVEN);
        }
        self.lan |= args.lan;
        self.internet |= args.internet;
    }

    /// Puts the other side's current addresses before its earlier ones.
    pub(super) fn learn(&mut self, addresses: &[Multiaddr]) {
        let usable = addresses
            .iter()
            .filter(|new| address::is_dialable(new) || address::split_circuit(new).is_some());
        let all = usable.cloned().map(Address).chain(self.peer_addresses.drain(..));
        self.peer_addresses = address::distinct(all, MAX_REMEMBERED);
    }

    /// The invites for the opponent and for spectators that lead to this node.
    pub(super) fn invites(&self, key: Key, addresses: &[Multiaddr]) -> (Invite, Option<Invite>) {
        let invite = |kind, secret: Option<Hex<Secret>>| Invite {
            kind,
            key,
            table: self.table,
            secret: secret.map(|secret| secret.0),
            addresses: addresses.to_vec(),
        };
        let seat_is_free = self.role == Role::Host && !self.seated;
        let player = if seat_is_free {
            invite(InviteKind::Seat, self.secret)
        } else {
            invite(InviteKind::Resume, None)
        };
        (player, self.watch_secret.map(|secret| invite(InviteKind::Watch, Some(secret))))
    }
}
