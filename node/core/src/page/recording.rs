//! A log, unrolled so that the page can jump to any event.

use std::sync::Arc;

use facedown_engine::{CardSet, Game, Narration, Position, Seat};
use facedown_protocol::{EventKind, Log, Replay};
use serde::Serialize;
use serde_json::{Value, json};

use super::sets::Sets;
use crate::driver::{Voice, take_back_words};
use crate::error::Result;
use crate::games::GameId;
use crate::reading::{Eyes, table_after};
use crate::report::{Report, verify_log};
use crate::with_game;

/// The most events that are shown. The verdict covers all of them.
const MAX_EVENTS: usize = 50_000;

#[derive(Serialize)]
pub(super) struct Recording {
    verdict: Report,
    /// `None` if the log does not get as far as a match.
    set: Option<String>,
    steps: Vec<Step>,
    #[serde(skip)]
    views: Option<Box<dyn Views>>,
}

/// One event, and how the game stood after it.
#[derive(Serialize)]
struct Step {
    author: Seat,
    kind: EventKind,
    game: u8,
    turn: u16,
    scores: [u16; 2],
    told: Vec<Narration>,
    /// For a take-back, the first event that it undid.
    #[serde(skip_serializing_if = "Option::is_none")]
    undoes: Option<u32>,
}

/// The view after each event, with the game erased.
trait Views: Send + Sync {
    fn view(&self, event: usize, eyes: Eyes) -> Option<Value>;
}

impl Recording {
    /// Any bytes make one: those that are no log get a verdict and no steps.
    pub(super) fn of(bytes: &[u8], sets: &Sets) -> Result<Recording> {
        let verdict = verify_log(bytes);
        let game = verdict.game;
        let mut recording = Recording { verdict, set: None, steps: Vec::new(), views: None };
        if let (Some(game), Ok(log)) = (game, Log::read(bytes)) {
            with_game!(game, G => recording.unroll::<G>(game, &log, sets))?;
        }
        Ok(recording)
    }

    /// The view after `event`, unless no game has been laid out by then.
    pub(super) fn view(&self, event: usize, eyes: Eyes) -> Option<Value> {
        self.views.as_ref()?.view(event, eyes)
    }

    fn unroll<G: Game>(&mut self, game: GameId, log: &Log, sets: &Sets) -> Result<()> {
        let Ok(mut replay) = Replay::<G>::new(log) else { return Ok(()) };
        let (cards, voice) = (replay.state().cards().clone(), Voice::new(log, None));
        let mut positions = Vec::new();
        while positions.len() < MAX_EVENTS
            && let Some(event) = replay.next()
        {
            let position = table_after(&replay, &event);
            let mut told = voice.tell::<G>(&cards, &event.happenings);
            told.extend(event.take_back.as_ref().map(|take_back| {
                voice.address(|players| take_back_words::<G>(&cards, take_back, players))
            }));
            self.steps.push(Step {
                author: event.author,
                kind: event.kind,
                game: event.game,
                turn: position.map_or(0, |_| event.turn),
                scores: position.map_or([0; 2], |position| position.game().scores()),
                told,
                undoes: event.take_back.as_ref().map(|take_back| take_back.target),
            });
            positions.push(position.cloned());
        }
        self.set = Some(sets.load(game, cards.source())?.id.clone());
        self.views = Some(Box::new(Positions { cards, positions }));
        Ok(())
    }
}

struct Positions<G: Game> {
    cards: Arc<G::Cards>,
    positions: Vec<Option<Position<G>>>,
}

impl<G: Game> Views for Positions<G> {
    fn view(&self, event: usize, eyes: Eyes) -> Option<Value> {
        let position = self.positions.get(event)?.as_ref()?;
        Some(json!(eyes.see(position).view(&self.cards)))
    }
}
