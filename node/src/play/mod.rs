//! Running matches of any game: starting them, showing them and taking a person's commands.

mod command;
mod connection;
mod guest;
mod handle;
mod news;
mod node;
mod orders;
mod practice;
mod pump;
mod seat;
mod setup;
mod snapshot;
mod spectator;
mod stored;

pub use command::Command;
pub use guest::{Invitation, Offered};
pub use handle::MatchHandle;
pub use news::News;
pub use node::Node;
pub use orders::{Orders, Pass};
pub(crate) use setup::DEFAULT_CLOCK_SECONDS;
pub use setup::{DeckChoice, Hosting, Pacing, Player};
pub use snapshot::{
    Asked, Chat, Connection, Knock, Line, LinkState, MatchTerms, Queued, Sideboarding, Snapshot,
    Stage, Waiting,
};
pub use stored::StoredMatch;
