//! An outside program in a seat, speaking the JSON lines of `docs/bots.md`. Every call may block.

mod answers;
mod compact;
mod decision;
mod messages;
#[cfg(feature = "schema")]
pub mod schema;
#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::time::Duration;

use facedown_engine::bot::{Lookahead, Strategy};
use facedown_engine::{
    Action, CardSet, Chance, Deck, Game, Narration, Outcome, Position, Seat, SeededChance,
};
use serde::de::DeserializeOwned;
use serde_json::json;

use self::answers::{Answer, Decide, Request, Sideboard};
use self::compact::Contents;
use self::decision::OpenDecision;
use self::messages::{Card, Plain, WithCards};
use super::Move;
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
    /// The id of the last question. An answer repeats it, so none lands on the wrong question.
    id: u64,
    happened: Vec<Narration>,
    /// Gives each message's `seed`: 32 bits, which every language's JSON holds exactly.
    seeds: SeededChance,
    /// What its decisions hold, once it has asked for compact ones.
    compact: Option<Contents>,
}

/// A line from the program.
enum Heard<T> {
    Answer(T),
    /// A request, or what is wrong with it.
    Request(Result<Request, String>),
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
        let mut program = Program::over(pipe, command, timeout);
        let mut abilities = cards.abilities().into_iter();
        let card = |face| Card {
            info: cards.info(face),
            abilities: abilities.next().unwrap_or_else(|| json!([])),
        };
        let cards = cards.faces().map(card).collect();
        let hello = WithCards::Hello { protocol: PROTOCOL_VERSION, game: G::ID, cards };
        program.send(hello.line())?;
        Ok(program)
    }

    fn over(pipe: Box<dyn Pipe>, command: &str, timeout: Duration) -> Program {
        Program {
            command: command.into(),
            timeout,
            pipe,
            id: 0,
            happened: Vec::new(),
            seeds: SeededChance::new(0),
            compact: None,
        }
    }

    /// Announces a game, new or resumed. A program that takes its chances from `seed` repeats.
    pub(super) fn begin_game(&mut self, seat: Seat, deck: &Deck, seed: u64) -> Result<()> {
        self.happened.clear();
        self.reseed(seed);
        let seed = self.seeds.next_u32();
        self.send(Plain::Game { seat, deck: deck.main(), seed }.line())
    }

    pub(super) fn reseed(&mut self, seed: u64) {
        self.seeds = SeededChance::new(seed);
    }

    /// Keeps happenings for the next message, if it is to have any.
    pub(super) fn hear(&mut self, happened: impl IntoIterator<Item = Narration>) {
        if self.compact.is_none_or(|contents| contents.happened) {
            self.happened.extend(happened);
        }
    }

    /// Puts the waiting decision to the program, and meets its requests until it answers. It is
    /// shown no more than the deciding seat may know. `None` if no decision waits.
    #[inline(never)]
    pub(super) fn choose<G: Strategy>(
        &mut self,
        cards: &G::Cards,
        position: &Position<G>,
        legal: &[G::Action],
    ) -> Result<Option<Move<G::Action>>> {
        let Some(lookahead) = Lookahead::new(cards, position) else { return Ok(None) };
        let (id, seed, deadline) = self.open_question();
        let happened = std::mem::take(&mut self.happened);
        let decision = OpenDecision { cards, lookahead, legal, happened, id, seed };
        self.send(decision.put(self.compact))?;
        loop {
            let reply = match self.listen(deadline, r#""choice":0"#)? {
                Heard::Answer(answer) => return self.interpret(answer, legal).map(Some),
                Heard::Request(request) => request.and_then(|it| self.meet(it, &decision)),
            };
            self.send(reply.unwrap_or_else(|why| Plain::Refused { why }.line()))?;
        }
    }

    fn meet<G: Strategy>(
        &mut self,
        request: Request,
        decision: &OpenDecision<G>,
    ) -> Result<Vec<u8>, String> {
        match request {
            Request::Compact(contents) => {
                self.compact = Some(contents);
                Ok(decision.put(self.compact))
            }
            Request::Next { path, seed } => decision.next(&path, seed, self.compact),
            Request::Playouts { paths, worlds, turns, seed } => {
                decision.playouts(paths, worlds, turns, seed)
            }
        }
    }

    fn interpret<A: Action>(&self, answer: Decide, legal: &[A]) -> Result<Move<A>> {
        match answer {
            Decide::ByPlace { choice } => legal.get(choice).copied().ok_or_else(|| {
                format!("chose {choice}, but the actions are 0 to {}", legal.len() - 1)
            }),
            Decide::ByCode { code } => (legal.iter().copied().find(|it| it.code() == code))
                .ok_or_else(|| format!("chose the code {code}, which none of the actions has")),
            Decide::Concede { concede: true } => return Ok(Move::Concede),
            Decide::Concede { concede: false } => Err("neither conceded nor chose".into()),
        }
        .map(Move::Take)
        .map_err(|what| self.fault(what))
    }

    /// Announces how a game ended.
    pub(super) fn end_game(&mut self, outcome: Outcome) -> Result<()> {
        let happened = std::mem::take(&mut self.happened);
        self.send(Plain::GameOver { winner: outcome.winner(), happened: &happened }.line())
    }

    /// The legal deck that the program makes of `deck` for the next game.
    pub(super) fn sideboard<G: Game>(&mut self, cards: &G::Cards, deck: &Deck) -> Result<Deck> {
        if deck.side().is_empty() {
            return Ok(deck.clone());
        }
        let (id, seed, deadline) = self.open_question();
        self.send(Plain::Sideboard { id, seed, main: deck.main(), side: deck.side() }.line())?;
        let side = loop {
            match self.listen(deadline, r#""side":[4,4,17]"#)? {
                Heard::Answer(Sideboard { side }) => break side,
                Heard::Request(Ok(Request::Compact(contents))) => self.compact = Some(contents),
                Heard::Request(other) => {
                    let why = other.err().unwrap_or_else(|| "no game is under way".into());
                    self.send(Plain::Refused { why }.line())?;
                }
            }
        };
        let side: Option<Vec<_>> = side.into_iter().map(|index| cards.face(index)).collect();
        let deck = side
            .and_then(|side| deck.with_side(&side))
            .ok_or_else(|| self.fault("put a card in its sideboard that it does not have"))?;
        match G::deck_problems(cards, &deck).first() {
            Some(problem) => Err(self.fault(format_args!("made its deck illegal: {problem}"))),
            None => Ok(deck),
        }
    }

    /// The next question's id and seed, and the pipe's age by which it must be answered.
    fn open_question(&mut self) -> (u64, u32, Duration) {
        self.id += 1;
        (self.id, self.seeds.next_u32(), self.pipe.age().saturating_add(self.timeout))
    }

    /// An answer that is waiting counts however late it is, but a request does not.
    fn listen<T: DeserializeOwned>(
        &mut self,
        deadline: Duration,
        example: &str,
    ) -> Result<Heard<T>> {
        let left = deadline.saturating_sub(self.pipe.age());
        let line = self.pipe.receive(left).map_err(|error| self.fault(error))?;
        let late = |advice| {
            let timeout = self.timeout;
            self.fault(format_args!(
                "did not answer within {timeout:?}; {advice}, or raise --bot-timeout"
            ))
        };
        let line = line.ok_or_else(|| {
            late(if left.is_zero() { "look ahead less" } else { "flush each answer" })
        })?;
        if let Ok(Answer { id, content }) = serde_json::from_slice(&line)
            && id == self.id
        {
            return Ok(Heard::Answer(content));
        }
        match Request::read(&line) {
            Some(_) if left.is_zero() => Err(late("look ahead less")),
            Some(request) => Ok(Heard::Request(request)),
            None => {
                let text = String::from_utf8_lossy(&line);
                let quoted: String = text.trim().chars().take(QUOTED_CHARS).collect();
                Err(self.fault(format_args!(
                    r#"answered `{quoted}`, where a line like {{"id":{},{example}}} was due"#,
                    self.id
                )))
            }
        }
    }

    fn send(&mut self, line: Vec<u8>) -> Result<()> {
        self.pipe.send(line).map_err(|error| self.fault(error))
    }

    fn fault(&self, what: impl Display) -> Error {
        Error::new(format!("the bot `{}` {what}", self.command))
    }
}
