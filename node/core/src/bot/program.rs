//! An outside program in a seat, speaking the JSON lines of `docs/bots.md`. Every call may block.

use std::fmt::Display;
use std::time::Duration;

use facedown_engine::{
    CardSet, Chance, Deck, Game, Narration, Outcome, Position, Seat, SeededChance, Wait,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::error::{Error, Explain, Result};
use crate::platform::{Pipe, Platform};

/// Rises only if a message changes in a way that would break a program that ignores what is new.
const PROTOCOL_VERSION: u32 = 1;
/// How much of a bad answer an error quotes.
const QUOTED_CHARS: usize = 120;

/// A running program. Dropping it ends its input and, after a moment, kills it.
pub struct Program {
    command: String,
    timeout: Duration,
    pipe: Box<dyn Pipe>,
    /// The id of the last request. An answer repeats it, so none lands on the wrong request.
    id: u64,
    happened: Vec<Narration>,
    /// Gives each message's `seed`: 32 bits, which every language's JSON holds exactly.
    seeds: SeededChance,
}

#[derive(Deserialize)]
struct Chosen {
    choice: usize,
}

#[derive(Deserialize)]
struct Sideboarded {
    side: Vec<u16>,
}

#[derive(Deserialize)]
struct Answer<T> {
    id: u64,
    #[serde(flatten)]
    content: T,
}

impl Program {
    /// Runs `command` in the shell and tells it the game and its cards.
    pub(super) fn start<G: Game>(
        command: &str,
        timeout: Duration,
        cards: &G::Cards,
        platform: &dyn Platform,
    ) -> Result<Program> {
        let pipe = platform
            .start_program(command)
            .explain(format_args!("cannot run the bot `{command}`"))?;
        let mut program = Program {
            command: command.into(),
            timeout,
            pipe,
            id: 0,
            happened: Vec::new(),
            seeds: SeededChance::new(0),
        };
        let cards: Vec<_> = cards.faces().map(|face| cards.info(face)).collect();
        program.send(
            &json!({"type": "hello", "protocol": PROTOCOL_VERSION, "game": G::ID, "cards": cards}),
        )?;
        Ok(program)
    }

    /// Announces a game, new or resumed. A program that takes its chances from `seed` repeats.
    pub(super) fn begin_game(&mut self, seat: Seat, deck: &Deck, seed: u64) -> Result<()> {
        self.happened.clear();
        self.reseed(seed);
        let seed = self.seeds.next_u32();
        self.send(&json!({"type": "game", "seat": seat, "deck": deck.main(), "seed": seed}))
    }

    pub(super) fn reseed(&mut self, seed: u64) {
        self.seeds = SeededChance::new(seed);
    }

    /// Keeps happenings for the next message.
    pub(super) fn hear(&mut self, happened: impl IntoIterator<Item = Narration>) {
        self.happened.extend(happened);
    }

    /// Answers the waiting decision with one of `legal`, asking only if there is a choice. The
    /// program is shown no more than the deciding seat may know.
    pub(super) fn choose<G: Game>(
        &mut self,
        cards: &G::Cards,
        position: &Position<G>,
        legal: &[G::Action],
    ) -> Result<Option<G::Action>> {
        let (Wait::Decision(prompt), [_, _, ..]) = (position.game().wait(), legal) else {
            return Ok(legal.first().copied());
        };
        let own = position.seen_by(Some(prompt.seat));
        let describe = |action: &G::Action| own.game().describe(cards, own.known(), *action);
        let request = json!({
            "type": "decide",
            "seat": prompt.seat,
            "reason": prompt.reason,
            "question": own.game().question(cards),
            "view": own.view(cards),
            "happened": std::mem::take(&mut self.happened),
            "actions": legal.iter().map(describe).collect::<Vec<_>>(),
        });
        let Chosen { choice } = self.ask(request, r#""choice":0"#)?;
        legal.get(choice).copied().map(Some).ok_or_else(|| {
            self.fault(format_args!("chose {choice}, but the actions are 0 to {}", legal.len() - 1))
        })
    }

    /// Announces how a game ended.
    pub(super) fn end_game(&mut self, outcome: Outcome) -> Result<()> {
        let happened = std::mem::take(&mut self.happened);
        self.send(&json!({"type": "game-over", "winner": outcome.winner(), "happened": happened}))
    }

    /// The legal deck that the program makes of `deck` for the next game.
    pub(super) fn sideboard<G: Game>(&mut self, cards: &G::Cards, deck: &Deck) -> Result<Deck> {
        if deck.side().is_empty() {
            return Ok(deck.clone());
        }
        let request = json!({"type": "sideboard", "main": deck.main(), "side": deck.side()});
        let Sideboarded { side } = self.ask(request, r#""side":[4,4,17]"#)?;
        let side: Option<Vec<_>> = side.into_iter().map(|index| cards.face(index)).collect();
        let deck = side
            .and_then(|side| deck.with_side(&side))
            .ok_or_else(|| self.fault("put a card in its sideboard that it does not have"))?;
        match G::deck_problems(cards, &deck).first() {
            Some(problem) => Err(self.fault(format_args!("made its deck illegal: {problem}"))),
            None => Ok(deck),
        }
    }

    fn ask<T: DeserializeOwned>(&mut self, mut request: Value, example: &str) -> Result<T> {
        self.id += 1;
        request["id"] = self.id.into();
        request["seed"] = self.seeds.next_u32().into();
        self.send(&request)?;
        let line = self.pipe.receive(self.timeout).map_err(|error| self.fault(error))?;
        match serde_json::from_slice::<Answer<T>>(&line) {
            Ok(answer) if answer.id == self.id => Ok(answer.content),
            _ => {
                let text = String::from_utf8_lossy(&line);
                let quoted: String = text.trim().chars().take(QUOTED_CHARS).collect();
                Err(self.fault(format_args!(
                    r#"answered `{quoted}`, where a line like {{"id":{},{example}}} was due"#,
                    self.id
                )))
            }
        }
    }

    fn send(&mut self, message: &Value) -> Result<()> {
        self.pipe.send(message.to_string().into_bytes()).map_err(|error| self.fault(error))
    }

    fn fault(&self, what: impl Display) -> Error {
        Error::new(format!("the bot `{}` {what}", self.command))
    }
}
