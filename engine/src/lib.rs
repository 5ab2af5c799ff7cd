//! Deterministic rules for the card games that facedown plays.
//!
//! A [`Game`] holds public facts only. What one seat knows beyond them lives in a separate
//! [`Faces`], which narrows the legal actions and fills in views but never reaches the rules. A
//! [`Position`] pairs the two and checks every input.
//!
//! Two bots play a game, each choosing from what its own seat knows:
//!
//! ```
//! use facedown_engine::bot::{Bot, BotKind};
//! use facedown_engine::legions::Legions;
//! use facedown_engine::{Game, Position, Seat, SeededChance, Wait, decklist};
//!
//! let cards = &**Legions::released_sets().last().unwrap();
//! let deck = decklist::starter::<Legions>(cards, "ember-host").unwrap();
//! let mut chance = SeededChance::new(7);
//! let mut position = Position::<Legions>::deal(cards, [&deck, &deck], &mut chance);
//! let mut bots = [Bot::new(BotKind::Greedy, 1), Bot::new(BotKind::Random, 2)];
//! let (mut legal, mut happenings) = (Vec::new(), Vec::new());
//!
//! while let Wait::Decision(prompt) = position.run_to_decision(cards, &mut chance, &mut happenings)? {
//!     let own = position.seen_by(Some(prompt.seat));
//!     own.legal(cards, &mut legal);
//!     let action = bots[prompt.seat.index()].choose(cards, &own, &legal).unwrap();
//!     position.apply(cards, action, &mut happenings)?;
//! }
//!
//! for happening in happenings {
//!     println!("{}", Legions::tell(cards, happening, ["greedy", "random"]).text);
//! }
//! let Wait::Over(outcome) = position.game().wait() else { unreachable!() };
//! assert_eq!(outcome.winner(), Some(Seat::Host));
//! # Ok::<(), facedown_engine::Breach>(())
//! ```

pub mod astra;
pub mod bot;
mod briefing;
mod cards;
mod chance;
pub mod dealer;
mod deck;
pub mod decklist;
mod encoding;
mod english;
mod faces;
mod frame;
mod game;
mod games;
mod ids;
pub mod legions;
mod pile;
mod position;
mod present;
mod printable;
pub mod scenario;
pub mod set_file;
mod text_file;
mod vetting;

pub use briefing::{Barred, Briefing, Exhibit, Picks};
pub use cards::{CardInfo, CardSet, CardSetError, MAX_CARD_SET_BYTES, MAX_CARDS_IN_SET};
pub use chance::{Chance, SeededChance};
pub use deck::{Deck, DeckProblem};
pub use encoding::PublicEncoder;
pub use faces::{Faces, SlotSet};
pub use game::{Action, Breach, Game, Observer, Outcome, Prompt, Reason, Setup, Wait};
pub use ids::{CardRef, Face, Seat, Slot};
pub use position::Position;
pub use present::{Choice, Mention, Named, Narration, Question};
pub use printable::is_unsafe_character;
pub use text_file::{NotText, decode_text};

/// The first release's name for [`Narration`].
pub use present::Narration as Told;

/// The first release's name for [`dealer`].
pub use dealer as sim;
