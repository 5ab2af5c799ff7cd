//! Tournaments of any game: organising one, attending one, and checking its file.

mod attendee;
mod check;
mod handle;
mod organiser;
mod results;
mod starting;
mod view;
mod word;

pub use check::{Checked, TournamentReport, check_all, is_tournament};
pub use handle::{Order, Ruled, Status, TournamentHandle, TournamentNews};
pub use results::{CardResult, DeckResult, Results};
pub use starting::{DEFAULT_SHOW_UP_SECONDS, Plan};
pub use view::{RoundView, StandingRow, TournamentStage, TournamentView};
