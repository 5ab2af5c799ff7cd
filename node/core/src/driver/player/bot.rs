//! The driver's side of a seat that a bot fills. The thinking happens elsewhere.

use std::time::Duration;

use facedown_engine::{Deck, Game, Narration, Outcome, Seat};
use facedown_protocol::{EventKind, Ground, NoteKind, PromptId, Turn, Update};

use super::{End, Output, PlayerDriver};
use crate::error::{Error, Result};
use crate::model::News;

/// How a bot treats time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pacing {
    /// How long it takes over each prompt, unless its thinking takes longer.
    pub pace: Duration,
    /// Whether it waits on when the opponent's time runs out. Otherwise it claims and leaves.
    pub waits: bool,
}

/// What a bot is told or asked, in order. Nothing in it is hidden from its seat.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum BotMessage<G: Game> {
    /// A game begins, or is resumed, with this seat and deck.
    Begin(Seat, Deck),
    /// This happened in public.
    Hear(Vec<Narration>),
    /// Answer with [`Decision::Action`] or [`Decision::Concede`].
    Choose(Box<Turn<G>>),
    /// The game ended.
    End(Outcome),
    /// Answer with [`Decision::Deck`], made of these cards.
    Sideboard(Deck),
}

/// A bot's answer to a [`BotMessage`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Decision<G: Game> {
    /// One of the legal actions at this prompt.
    Action(PromptId, G::Action),
    /// The deck for the next game.
    Deck(Deck),
    /// Gives up the game, in the place of an action at this prompt.
    Concede(PromptId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Topic {
    Prompt(PromptId),
    Sideboard,
}

/// The question that the bot was last asked.
pub(super) struct Asking<G: Game> {
    topic: Topic,
    /// The answer is held until then, however quickly it came.
    due: Duration,
    answer: Option<Decision<G>>,
}

impl<G: Game> Asking<G> {
    pub(super) fn wake_at(&self) -> Option<Duration> {
        self.answer.as_ref().map(|_| self.due)
    }
}

impl<G: Game> PlayerDriver<G> {
    /// Takes a bot's answer. One to a question that has lapsed is dropped.
    pub fn handle_decision(&mut self, now: Duration, decision: Decision<G>) {
        let topic = match &decision {
            Decision::Action(prompt, _) | Decision::Concede(prompt) => Topic::Prompt(*prompt),
            Decision::Deck(_) => Topic::Sideboard,
        };
        if let Some(asking) = self.asking.as_mut().filter(|asking| asking.topic == topic) {
            asking.answer = Some(decision);
        }
        self.step(now);
    }

    fn topic(&self) -> Option<Topic> {
        let prompt = self.session.turn().map(|turn| Topic::Prompt(turn.id));
        prompt.or(self.session.sideboarding().map(|_| Topic::Sideboard))
    }

    /// Plays the bot's answer, if it has one and its pause is over.
    pub(super) fn play_answer(&mut self, now: Duration) -> Result<()> {
        let topic = self.topic();
        self.asking.take_if(|asking| Some(asking.topic) != topic);
        let ready = self.asking.take_if(|asking| asking.wake_at().is_some_and(|due| due <= now));
        let played = match ready.and_then(|asking| asking.answer) {
            Some(Decision::Action(prompt, action)) => self.session.choose(prompt, action),
            Some(Decision::Deck(deck)) => self.session.sideboard(deck.side()),
            Some(Decision::Concede(_)) => self.session.concede(),
            None => Ok(()),
        };
        played.map_err(|refusal| Error::new(format!("the bot's choice was refused: {refusal}")))
    }

    /// Puts the open question to the bot, unless it has it already.
    pub(super) fn ask_bot(&mut self, now: Duration, pacing: Pacing) {
        let Some(topic) = self.topic() else { return };
        if self.asking.as_ref().is_some_and(|asking| asking.topic == topic) {
            return;
        }
        let message = match self.session.turn() {
            Some(turn) => BotMessage::Choose(Box::new(turn.clone())),
            None => BotMessage::Sideboard(self.session.deck().clone()),
        };
        self.asking = Some(Asking { topic, due: now + pacing.pace, answer: None });
        self.outputs.push_back(Output::Cue(message));
    }

    /// Tells the bot what an update means for it.
    pub(super) fn tell_bot(&mut self, update: &Update<G>, news: Option<&News>) {
        let seat = self.session.seat();
        let mut messages = Vec::new();
        match update {
            Update::Event(event) if event.kind == EventKind::Layout && event.author == seat => {
                let deck = self.session.state().and_then(|state| state.deck(seat));
                messages.extend(deck.map(|deck| BotMessage::Begin(seat, deck.clone())));
            }
            Update::Event(event) => {
                if let Some(News::Event { happened, .. }) =
                    news.filter(|_| event.kind != EventKind::Layout)
                {
                    messages.push(BotMessage::Hear(
                        happened.iter().map(|line| line.told.clone()).collect(),
                    ));
                }
                messages.extend(event.ended.map(BotMessage::End));
            }
            Update::Note(author, NoteKind::Resignation) => {
                messages.push(BotMessage::End(Outcome::Won(author.other())));
            }
            Update::Closed(closing) if closing.ground != Ground::Ended => {
                messages.push(BotMessage::End(closing.outcome));
            }
            _ => {}
        }
        self.outputs.extend(messages.into_iter().map(Output::Cue));
    }

    /// Has a bot that does not wait claim a timeout, and says whether it should leave. Where a
    /// witness keeps the time it stays for the win, unless the witness is gone.
    pub(super) fn give_up(&mut self, now: Duration, pacing: Pacing) -> Option<End> {
        if pacing.waits {
            return None;
        }
        let is_timed = self.session.is_timed() && self.session.outcome().is_none();
        let is_theirs = self.session.awaited() == Some(self.session.seat().other());
        let is_late = is_theirs && self.clock.has_run_out(now);
        if is_late || self.is_opponent_late(now) {
            // A match that holds all the claims it can is left without another.
            let _ = self.claim_timeout(now);
        }
        if !self.has_lost_patience(now) && (is_timed || !is_late || self.session.is_decided()) {
            return None;
        }
        Some(End::TimedOut)
    }
}
