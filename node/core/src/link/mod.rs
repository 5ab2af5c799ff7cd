//! A match's side of its link to another node: how that node is named and found again, who may
//! sit down, and the two channels to the network. Nothing here knows any game or transport.

pub mod address;
pub mod calls;
mod channel;
pub mod fields;
pub mod hall;
mod invite;
mod network;
mod route;
pub mod seating;
pub mod site;
pub mod witness;

pub use address::Address;
pub use channel::{Command, Event, Invites, Link, LinkEnd, Miss, Path, Refusal};
pub use invite::{Invite, InviteError, InviteKind, Secret, TableId};
pub use network::{LanTable, NetOptions, Network};
pub use route::{Hex, Role, Route, WrongInvite};
