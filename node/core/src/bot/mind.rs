//! Thinking that crosses to another worker as bytes, where there are no threads.

use facedown_engine::Game;
use facedown_engine::bot::{Bot, BotKind, Strategy};
use facedown_protocol::{Session, Turn};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::hint;
use crate::error::{Error, Explain, Result};
use crate::games::GameId;
use crate::platform::Thinker;
use crate::with_game;

/// What to work out for a turn.
#[derive(Serialize, Deserialize)]
pub(crate) enum Task {
    /// The place among the legal actions of what this bot chooses.
    Choose { bot: String, seed: u64 },
    /// The advice, or null.
    Hint,
}

/// A task and its turn: one line of JSON, and then the match's log.
pub(crate) struct Puzzle(Vec<u8>);

#[derive(Serialize, Deserialize)]
struct Heading {
    game: String,
    task: Task,
    #[serde(with = "hex")]
    turn: Vec<u8>,
}

impl Puzzle {
    /// About the session's open turn.
    pub(crate) fn new<G: Game>(task: Task, session: &Session<G>) -> Puzzle {
        let heading = json!(Heading { game: G::ID.into(), task, turn: session.pack_turn() });
        Puzzle([format!("{heading}\n").as_bytes(), session.log_bytes()].concat())
    }

    pub(crate) async fn put_to(self, thinker: &mut dyn Thinker) -> Result<Value> {
        serde_json::from_str(&thinker.think(self.0).await?).explain("the bot's answer is garbled")
    }
}

/// The far end of a [`Thinker`]. It keeps its bot, which counts its choices so as to end its turn.
#[derive(Default)]
pub struct Mind(Option<Bot>);

impl Mind {
    /// Answers a puzzle in JSON.
    pub fn think(&mut self, puzzle: &[u8]) -> Result<String> {
        let mut parts = puzzle.splitn(2, |byte| *byte == b'\n');
        let (heading, log) = parts.next().zip(parts.next()).unwrap_or_default();
        let heading: Heading = serde_json::from_slice(heading).explain("the puzzle is garbled")?;
        with_game!(heading.game.parse::<GameId>()?, G => self.solve::<G>(heading, log))
    }

    fn solve<G: Strategy>(&mut self, heading: Heading, log: &[u8]) -> Result<String> {
        let unpacked = Turn::<G>::unpack(&heading.turn, log);
        let (turn, cards) = unpacked.ok_or_else(|| Error::new("the puzzle has no turn"))?;
        let answer = match heading.task {
            Task::Hint => json!(hint(&*cards, turn.id, &turn.position, &turn.legal)),
            Task::Choose { bot, seed } => {
                let kind: BotKind = bot.parse().map_err(Error::new)?;
                let bot = self.0.get_or_insert_with(|| Bot::new(kind, seed));
                bot.reseed(seed);
                let action = bot.choose(&*cards, &turn.position, &turn.legal);
                json!(turn.legal.iter().position(|listed| Some(*listed) == action))
            }
        };
        Ok(answer.to_string())
    }
}
