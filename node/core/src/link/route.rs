//! What a node must remember to find its opponent again.

use facedown_protocol::{Offer, PlayerKey};
use multiaddr::Multiaddr;
use serde::{Deserialize, Deserializer, Serialize};
use sha2::{Digest, Sha256};

use super::address::{self, MAX_ADDRESSES};
use super::invite::{Secret, TableId};
use super::witness::Docket;
use super::{Address, Invite, InviteKind, NetOptions};

/// How many of the opponent's addresses are remembered, newest first.
const MAX_REMEMBERED: usize = MAX_ADDRESSES + 8;
/// How many addresses are kept for each of `--relay`, `--bootstrap` and `--announce`.
const MAX_GIVEN: usize = 12;

/// A match's place on the network. It holds invite secrets, so store it privately.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route {
    version: Version,
    pub role: Role,
    #[serde(with = "hex")]
    pub table: TableId,
    /// What opens the seat, or for a spectator the log. A guest who asked on the local network has none.
    pub secret: Option<Hex<Secret>>,
    /// What a host's spectators must show, if it allows any.
    pub watch_secret: Option<Hex<Secret>>,
    /// The other side. A host knows it once the seat is taken.
    #[serde(default, deserialize_with = "optional_key")]
    pub peer: Option<PlayerKey>,
    pub seated: bool,
    /// If there are any, the only keys for which a host's invite opens the seat.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub guests: Vec<Hex<[u8; 32]>>,
    pub peer_addresses: Vec<Address>,
    /// The sockets that this node bound.
    pub listen: Vec<Address>,
    pub announce: Vec<Address>,
    pub relays: Vec<Address>,
    /// Relays of the public network that an invite or the opponent may name.
    pub found_relays: Vec<Address>,
    pub lan: bool,
    pub internet: bool,
    pub bootstrap: Vec<Address>,
    /// Whether it leads to the match's witness. Such a route is made anew for each run.
    #[serde(skip)]
    pub is_to_witness: bool,
    /// Whether the table is a tournament's hall.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_tournament: bool,
    /// Whether this node only follows that tournament, under a key that it throws away.
    #[serde(skip)]
    pub is_anonymous: bool,
}

/// What this node is at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Host,
    Guest,
    Spectator,
}

/// Bytes that are stored in hex and kept out of diagnostics.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(bound = "T: AsRef<[u8]> + hex::FromHex<Error = hex::FromHexError>")]
pub struct Hex<T>(#[serde(with = "hex")] pub T);

impl<T> std::fmt::Debug for Hex<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("..")
    }
}

fn optional_key<'de, D: Deserializer<'de>>(stored: D) -> Result<Option<PlayerKey>, D::Error> {
    Ok(Option::<Hex<[u8; 32]>>::deserialize(stored)?.map(|key| PlayerKey::from_bytes(key.0)))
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
    /// It leads to a tournament.
    #[error(
        "this invite is for a tournament; use `facedown tournament join`, or `tournament watch` to follow it"
    )]
    Tournament,
    /// It leads to one match.
    #[error("this invite is for one match, not a tournament; use `facedown join`")]
    NoTournament,
}

impl Route {
    /// A new table, whose id and secrets are cut from `random`.
    pub fn host(spectators: bool, random: [u8; 40]) -> Route {
        fn piece<const N: usize>(random: &[u8], start: usize) -> [u8; N] {
            std::array::from_fn(|index| random[start + index])
        }
        let route = Route::new(Role::Host, piece(&random, 0), Some(piece(&random, 8)));
        Route { watch_secret: spectators.then(|| Hex(piece(&random, 24))), ..route }
    }

    /// The table that goes with an offer. Either player can work it out again from the log.
    pub(crate) fn table_of(offer: &Offer) -> TableId {
        let hash = Sha256::digest(format!("facedown table {}", offer.hash()));
        std::array::from_fn(|index| hash[index])
    }

    /// A guest's way back to a host at no known address. Their key alone gets them their seat.
    pub(crate) fn back_to(host: PlayerKey, table: TableId) -> Route {
        Route { peer: Some(host), seated: true, ..Route::new(Role::Guest, table, None) }
    }

    /// The way to a match's place at its witness, whom a player visits as a seated guest would.
    pub fn to_witness(witness: PlayerKey, addresses: &[Address], docket: Docket) -> Route {
        let (table, secret) = docket.to_hello();
        let mut route = Route::back_to(witness, table);
        (route.secret, route.is_to_witness) = (Some(Hex(secret)), true);
        let sockets = addresses.iter().filter_map(|each| Some(address::split_peer(&each.0)?.1));
        route.learn(&sockets.collect::<Vec<_>>());
        route
    }

    /// The way to a seat at someone's table.
    pub fn join(invite: &Invite) -> Result<Route, WrongInvite> {
        match invite.kind {
            InviteKind::Watch => Err(WrongInvite::WatchOnly),
            InviteKind::Resume => Err(WrongInvite::Begun),
            InviteKind::Seat | InviteKind::Ask => Ok(Route::following(Role::Guest, invite)),
            InviteKind::Enter | InviteKind::Follow => Err(WrongInvite::Tournament),
        }
    }

    /// The way to a tournament's hall, to play or to follow.
    pub fn attend(invite: &Invite) -> Result<Route, WrongInvite> {
        let is_anonymous = invite.kind == InviteKind::Follow;
        let route =
            Route { is_tournament: true, is_anonymous, ..Route::following(Role::Guest, invite) };
        invite.kind.is_for_tournament().then_some(route).ok_or(WrongInvite::NoTournament)
    }

    /// The way to watch someone's table.
    pub fn watch(invite: &Invite) -> Result<Route, WrongInvite> {
        (invite.kind == InviteKind::Watch).then(|| Route::following(Role::Spectator, invite)).ok_or(
            match invite.kind.is_for_tournament() {
                true => WrongInvite::Tournament,
                false => WrongInvite::NotForWatching,
            },
        )
    }

    /// Takes the opponent's new addresses from a fresh invite, if it belongs to this match.
    pub fn take_invite(&mut self, invite: &Invite) -> Result<(), WrongInvite> {
        if invite.table != self.table || self.peer != Some(invite.key) {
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
            guests: Vec::new(),
            peer_addresses: Vec::new(),
            listen: Vec::new(),
            announce: Vec::new(),
            relays: Vec::new(),
            found_relays: Vec::new(),
            lan: false,
            internet: false,
            bootstrap: Vec::new(),
            is_to_witness: false,
            is_tournament: false,
            is_anonymous: false,
        }
    }

    fn following(role: Role, invite: &Invite) -> Route {
        let mut route =
            Route { peer: Some(invite.key), ..Route::new(role, invite.table, invite.secret) };
        route.learn(&invite.addresses);
        route
    }

    /// Adds a run's options to those that the match has had so far.
    pub fn take_options(&mut self, options: &NetOptions) {
        let given = [
            (&mut self.relays, &options.relay),
            (&mut self.bootstrap, &options.bootstrap),
            (&mut self.announce, &options.announce),
        ];
        for (kept, new) in given {
            *kept = address::distinct(new.iter().chain(&*kept).cloned(), MAX_GIVEN);
        }
        self.lan |= options.lan;
        self.internet |= options.internet;
    }

    /// Puts the other side's current addresses before its earlier ones.
    pub fn learn(&mut self, addresses: &[Multiaddr]) {
        let usable = addresses
            .iter()
            .filter(|new| address::is_dialable(new) || address::split_circuit(new).is_some());
        let all = usable.cloned().map(Address).chain(self.peer_addresses.drain(..));
        self.peer_addresses = address::distinct(all, MAX_REMEMBERED);
    }

    /// The invites for the opponent and for spectators that lead to this node.
    pub fn invites(&self, key: PlayerKey, addresses: &[Multiaddr]) -> (Invite, Option<Invite>) {
        let invite = |kind, secret: Option<Hex<Secret>>| Invite {
            kind,
            key,
            table: self.table,
            secret: secret.map(|secret| secret.0),
            addresses: addresses.to_vec(),
        };
        let seat_is_free = self.role == Role::Host && !self.seated;
        let (playing, watching) = match self.is_tournament {
            true => (InviteKind::Enter, InviteKind::Follow),
            false => (InviteKind::Seat, InviteKind::Watch),
        };
        let player = if seat_is_free {
            invite(playing, self.secret)
        } else {
            invite(InviteKind::Resume, None)
        };
        (player, self.watch_secret.map(|secret| invite(watching, Some(secret))))
    }
}
