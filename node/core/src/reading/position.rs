//! A stored match just after one event.

use facedown_engine::scenario::Writable;
use facedown_engine::{Choice, Question, Seat, Wait};
use serde::Serialize;
use serde_json::{Value, json};

use super::{After, Eyes, Reading, table_after};
use crate::error::Result;
use crate::report::wins_in;
use crate::with_game;

/// The match as one observer has it. Pairs hold the host's value, then the guest's.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename = "position")]
#[non_exhaustive]
pub struct PositionReport {
    /// The match id in hex.
    #[serde(rename = "match")]
    pub id: String,
    /// The event that has just applied.
    pub seq: u32,
    /// The game, from 1.
    pub game: u8,
    /// The turn; 0 in set-up.
    pub turn: u16,
    /// The observer's seat, if they have one.
    pub you: Option<Seat>,
    /// Games won so far.
    pub wins: [u8; 2],
    /// Whether this event ended its game.
    pub game_over: bool,
    /// Who won that game.
    pub winner: Option<Seat>,
    /// Whether the view has each seat's hidden cards.
    pub known: [bool; 2],
    /// Why it lacks any that the observer could see, a sentence each.
    pub unknown: Vec<String>,
    /// The table as bots get it; `None` until both decks are laid out.
    pub view: Option<Value>,
    /// The same as lines for a person.
    #[serde(skip)]
    pub table: Vec<String>,
    /// Who must decide, if a decision is next.
    pub asked: Option<Seat>,
    /// What they must decide.
    pub question: Option<Question>,
    /// Their legal actions, if their hidden cards are known.
    pub actions: Option<Vec<Choice>>,
}

impl Reading {
    /// The match just after an event.
    pub fn position(&self, after: After, eyes: Eyes) -> Result<PositionReport> {
        with_game!(self.game()?.0, G => self.position_of::<G>(after, eyes))
    }

    fn position_of<G: Writable>(&self, after: After, eyes: Eyes) -> Result<PositionReport> {
        let (replay, event) = self.seek::<G>(after, |_, _| Ok(()))?;
        let (state, cards) = (replay.state(), &**replay.state().cards());
        let unknown =
            Seat::BOTH.map(|seat| self.why_unknown(&replay, seat).filter(|_| eyes.reach(seat)));
        let known = Seat::BOTH.map(|seat| eyes.reach(seat) && unknown[seat.index()].is_none());
        let seen = table_after(&replay, &event).map(|position| eyes.see(position));
        // A conceded game still waits for the move that never came.
        let playing = seen.as_ref().filter(|_| event.ended.is_none());
        let asked = playing.and_then(|position| match position.game().wait() {
            Wait::Decision(prompt) => Some(prompt.seat),
            _ => None,
        });
        let actions =
            playing.zip(asked.filter(|seat| known[seat.index()])).map(|(position, seat)| {
                let (own, mut legal) = (position.seen_by(Some(seat)), Vec::new());
                own.legal(cards, &mut legal);
                legal
                    .into_iter()
                    .map(|action| own.game().describe(cards, own.known(), action))
                    .collect()
            });
        Ok(PositionReport {
            id: state.id().to_string(),
            seq: event.seq,
            game: event.game,
            turn: event.turn,
            you: eyes.seat(),
            wins: wins_in(state.games()),
            game_over: event.ended.is_some(),
            winner: event.ended.and_then(|outcome| outcome.winner()),
            known,
            unknown: unknown.into_iter().flatten().collect(),
            view: seen.as_ref().map(|position| json!(position.view(cards))),
            table: seen.iter().flat_map(|position| G::write_table(cards, position)).collect(),
            asked,
            question: playing.and_then(|position| position.game().question(cards)),
            actions,
        })
    }
}
