//! Running matches of any game: starting them, and pumping each between its driver and the world.

mod after_match;
mod arrival;
mod bot_task;
mod handle;
mod hint;
mod invitation;
mod lesson;
mod node;
mod paired;
mod practice;
mod pump;
mod relink;
mod rematch;
mod seat;
mod seed;
mod setup;
mod spectator;
mod witnessed;

pub use handle::MatchHandle;
pub use invitation::{Invitation, Offered, OfferedWitness};
pub use node::Node;
pub(crate) use paired::{Paired, Place};
pub use setup::{Controller, DeckChoice, Hosting};
pub use witnessed::only_witness;
