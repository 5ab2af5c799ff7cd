//! Thinks of a hint on a task of its own, so that the match goes on meanwhile.

use std::sync::Arc;

use facedown_engine::bot::Strategy;
use serde_json::{Value, json};
use tokio::sync::{Mutex, oneshot};

use super::seat::TakenSeat;
use crate::bot::{Puzzle, Task, hint};
use crate::error::{Error, Result};
use crate::model::Advice;
use crate::platform::{Platform, Thinker};

/// The slow part of a hint. It holds a copy of the player's view, and no way to sign.
pub(super) struct Thinking {
    here: Box<dyn FnOnce() -> Option<Advice> + Send>,
    elsewhere: Puzzle,
}

impl Thinking {
    async fn advice(self, thinker: Option<Box<dyn Thinker>>) -> Result<Value> {
        let advice = match thinker {
            Some(mut thinker) => self.elsewhere.put_to(&mut *thinker).await?,
            None => json!((self.here)()),
        };
        (!advice.is_null())
            .then_some(advice)
            .ok_or_else(|| Error::new("there is no move to suggest"))
    }
}

pub(super) fn only_in_practice() -> Error {
    Error::new("hints are given only in practice against a bot")
}

impl<G: Strategy> TakenSeat<G> {
    pub(super) fn gives_hints(&self) -> bool {
        self.files.remembered().practice.is_some()
    }

    pub(super) fn thinking(&self) -> Result<Thinking> {
        if !self.gives_hints() {
            return Err(only_in_practice());
        }
        let session = self.driver.session();
        let turn = session.turn().cloned().ok_or_else(|| Error::new("it is not your move"))?;
        let cards = session.cards().clone();
        let here = Box::new(move || hint(&*cards, turn.id, &turn.position, &turn.legal));
        Ok(Thinking { here, elsewhere: Puzzle::new(Task::Hint, session) })
    }
}

/// Thinks of one match's hints, one at a time.
#[derive(Default)]
pub(super) struct Adviser(Arc<Mutex<()>>);

impl Adviser {
    pub(super) fn advise(
        &self,
        platform: &dyn Platform,
        thinking: Result<Thinking>,
        reply: oneshot::Sender<Result<Value>>,
    ) {
        let busy = |_| Error::new("the last hint is still being thought of");
        match thinking.and_then(|it| Ok((it, self.0.clone().try_lock_owned().map_err(busy)?))) {
            Ok((thinking, turn)) => {
                let advice = thinking.advice(platform.thinker());
                // If the task cannot start, the asker sees its reply dropped.
                drop(platform.spawn_bot(Box::pin(async move {
                    let advice = advice.await;
                    drop(turn);
                    let _ = reply.send(advice);
                })))
            }
            Err(error) => drop(reply.send(Err(error))),
        }
    }
}
