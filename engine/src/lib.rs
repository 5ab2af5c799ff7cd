//! Deterministic rules for the card games that facedown plays.
//!
//! A [`Game`] holds public facts only. What one seat knows beyond them lives in a separate
//! [`Faces`], which narrows the legal actions and fills in views but never reaches the rules. A
//! [`Position`] pairs the two and checks every input.

pub mod bot;
mod cards;
mod chance;
mod deck;
pub mod decklist;
mod encoding;
mod english;
mod faces;
mod frame;
mod game;
mod ids;
pub mod legions;
mod pile;
mod position;
mod present;
pub mod scenario;
pub mod sim;
mod vetting;

pub use cards::{CardInfo, CardSet, CardSetError, MAX_CARD_SET_BYTES, MAX_CARDS_IN_SET};
pub use chance::{Chance, SeededChance};
pub use deck::{Deck, DeckProblem};
pub use decklist::text::{NotText, decode_text};
pub use encoding::PublicEncoder;
pub use faces::{Faces, SlotSet};
pub use game::{Action, Breach, Game, Observer, Outcome, Prompt, Reason, Setup, Wait};
pub use ids::{CardRef, Face, Seat, Slot};
pub use position::Position;
pub use present::{Choice, Named, Question, Told};
