//! Runs a bot as a task of its own, so that its thinking holds up nothing.

use std::sync::Arc;
use std::task::{Context, Poll};

use facedown_engine::bot::{BotKind, Strategy};
use facedown_protocol::{Match, Session, Turn};
use sha2::{Digest, Sha256};
use tokio::sync::mpsc;

use crate::bot::{BotSpec, Move, Puzzle, RunningBot, Task};
use crate::driver::{BotMessage, Decision};
use crate::error::{Error, Explain, Result};
use crate::platform::{Platform, Thinker};

/// The channels to a bot's task. That ends after an error, or once these are dropped.
pub(super) struct BotTask<G: Strategy> {
    messages: mpsc::UnboundedSender<(BotMessage<G>, u64, Option<Puzzle>)>,
    decisions: mpsc::UnboundedReceiver<Result<Decision<G>>>,
    /// What all its chances come from.
    secret: [u8; 32],
    /// Its kind, if it searches on a thinker.
    elsewhere: Option<BotKind>,
}

impl<G: Strategy> BotTask<G> {
    pub(super) fn start(
        spec: &BotSpec,
        cards: Arc<G::Cards>,
        secret: [u8; 32],
        platform: &dyn Platform,
    ) -> Result<BotTask<G>> {
        let mut bot = RunningBot::start::<G>(spec, &cards, platform)?;
        let (messages, mut inbox) = mpsc::unbounded_channel();
        let (decided, decisions) = mpsc::unbounded_channel();
        let (elsewhere, mut thinker) = match spec {
            BotSpec::BuiltIn(kind @ BotKind::Search(_)) => {
                Some(*kind).zip(platform.thinker()).unzip()
            }
            _ => (None, None),
        };
        let thinking = async move {
            while let Some((message, seed, puzzle)) = inbox.recv().await {
                let acted = match (message, thinker.as_mut().zip(puzzle)) {
                    (BotMessage::Choose(turn), Some((thinker, puzzle))) => {
                        choose_elsewhere(&mut **thinker, puzzle, &turn).await.map(Some)
                    }
                    (message, _) => act(&mut bot, &*cards, message, seed),
                };
                let Some(result) = acted.transpose() else { continue };
                let failed = result.is_err();
                if decided.send(result).is_err() || failed {
                    break;
                }
            }
            // The program is gone by the time that `decisions` ends.
            drop(bot);
        };
        platform.spawn_bot(Box::pin(thinking)).explain("cannot start the bot")?;
        Ok(BotTask { messages, decisions, secret, elsewhere })
    }

    pub(super) fn send(&self, message: BotMessage<G>, session: &Session<G>) {
        let seed = session.state().map_or(0, |state| self.seed_for(&message, state));
        let puzzle = match (&message, self.elsewhere) {
            // The answer to a question that has lapsed would be dropped.
            (BotMessage::Choose(turn), Some(_))
                if session.turn().is_none_or(|open| open.id != turn.id) =>
            {
                return;
            }
            (BotMessage::Choose(turn), Some(kind)) if turn.legal.len() > 1 => {
                Some(Puzzle::new(Task::Choose { bot: kind.to_string(), seed }, session))
            }
            _ => None,
        };
        // A bot that has failed says so through its decisions.
        let _ = self.messages.send((message, seed, puzzle));
    }

    /// Each question has a seed of its own, so an answer is the same whatever was asked before it,
    /// as after a resume.
    fn seed_for(&self, message: &BotMessage<G>, state: &Match<G>) -> u64 {
        let occasion = match message {
            BotMessage::Choose(turn) => format!("prompt {}", turn.id),
            BotMessage::Begin(..) => format!("game {} {}", state.id(), state.games().len()),
            BotMessage::Sideboard(_) => format!("sideboard {} {}", state.id(), state.games().len()),
            BotMessage::Hear(_) | BotMessage::End(_) => return 0,
        };
        let hash = Sha256::new_with_prefix(self.secret).chain_update(occasion).finalize();
        u64::from_le_bytes(std::array::from_fn(|byte| hash[byte]))
    }

    pub(super) fn poll_decision(&mut self, cx: &mut Context<'_>) -> Poll<Result<Decision<G>>> {
        let stopped = || Err(Error::new("the bot has stopped"));
        self.decisions.poll_recv(cx).map(|decision| decision.unwrap_or_else(stopped))
    }

    /// Waits for the task to take its last messages and end.
    pub(super) async fn stop(self) {
        let BotTask { messages, mut decisions, .. } = self;
        drop(messages);
        while decisions.recv().await.is_some() {}
    }
}

async fn choose_elsewhere<G: Strategy>(
    thinker: &mut dyn Thinker,
    puzzle: Puzzle,
    turn: &Turn<G>,
) -> Result<Decision<G>> {
    let place = puzzle.put_to(thinker).await?.as_u64();
    let action = place.and_then(|place| turn.legal.get(place as usize));
    Ok(Decision::Action(turn.id, *action.ok_or_else(|| Error::new("the bot chose nothing"))?))
}

fn act<G: Strategy>(
    bot: &mut RunningBot,
    cards: &G::Cards,
    message: BotMessage<G>,
    seed: u64,
) -> Result<Option<Decision<G>>> {
    match message {
        BotMessage::Begin(seat, deck) => bot.begin_game(seat, &deck, seed)?,
        BotMessage::Hear(happened) => bot.hear(happened),
        // A program that has already gone must not cost its seat the audit.
        BotMessage::End(outcome) => drop(bot.end_game(outcome)),
        BotMessage::Choose(turn) => {
            bot.reseed(seed);
            return Ok(Some(match bot.choose(cards, &turn.position, &turn.legal)? {
                Move::Take(action) => Decision::Action(turn.id, action),
                Move::Concede => Decision::Concede(turn.id),
            }));
        }
        BotMessage::Sideboard(deck) => {
            bot.reseed(seed);
            return Ok(Some(Decision::Deck(bot.sideboard::<G>(cards, &deck)?)));
        }
    }
    Ok(None)
}
