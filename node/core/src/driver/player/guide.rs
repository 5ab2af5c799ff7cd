//! The driver's side of a guided game, which takes only the moves of its plan.

use std::sync::Arc;
use std::time::Duration;

use facedown_engine::Game;
use facedown_protocol::PromptId;

use super::PlayerDriver;
use crate::error::{Error, Result};
use crate::lesson::{Cue, Plan};
use crate::model::{CoachedStep, Coaching, Command, Orders, Snapshot};

pub(super) struct Guide<G: Game> {
    plan: Arc<Plan<G>>,
    pace: Duration,
    /// The prompt that is being paused over, and until when.
    pause: Option<(PromptId, Duration)>,
}

impl<G: Game> Guide<G> {
    pub(super) fn wake_at(&self) -> Option<Duration> {
        self.pause.map(|(_, until)| until)
    }
}

impl<G: Game> PlayerDriver<G> {
    /// Has `plan` answer every prompt that it does not leave to the learner.
    pub(crate) fn guide(&mut self, plan: Arc<Plan<G>>, pace: Duration) {
        self.orders = Orders::default();
        self.guide = Some(Guide { plan, pace, pause: None });
    }

    pub(super) fn follow_plan(&mut self, now: Duration) -> Result<()> {
        let Some(guide) = &mut self.guide else { return Ok(()) };
        let paused = guide.pause.take();
        while let Some(prompt) = self.session.turn().map(|turn| turn.id) {
            let action = match guide.plan.cue(prompt) {
                None => return Err(Error::new("the guided game has left its script")),
                Some(Cue::Coached(_)) => break,
                Some(Cue::Routine(action)) => action,
                Some(Cue::Paced(action)) => {
                    let begun = paused.filter(|(paused, _)| *paused == prompt);
                    let until = begun.map_or(now + guide.pace, |(_, until)| until);
                    if now < until {
                        guide.pause = Some((prompt, until));
                        break;
                    }
                    action
                }
            };
            self.session.choose(prompt, *action).map_err(Error::new)?;
        }
        Ok(())
    }

    fn coached_step(&self) -> Option<&CoachedStep> {
        match self.guide.as_ref()?.plan.cue(self.session.turn()?.id)? {
            Cue::Coached(step) => Some(step),
            Cue::Routine(_) | Cue::Paced(_) => None,
        }
    }

    /// Refuses whatever would take a guided game off its plan.
    pub(super) fn expect_planned(&self, command: &Command) -> Result<()> {
        let advice = self.coached_step().map(|step| &step.advice);
        let is_planned = match command {
            _ if self.guide.is_none() => true,
            Command::Answer { prompt, choice } => {
                advice.is_some_and(|advice| (advice.prompt, advice.choice) == (*prompt, *choice))
            }
            Command::Cancel => advice.is_some(),
            _ => false,
        };
        let refusal = || Error::new("a guided game takes only the move that the coach shows");
        is_planned.then_some(()).ok_or_else(refusal)
    }

    /// Adds the coach, and hides a prompt that is not the learner's to answer.
    pub(super) fn coach(&self, snapshot: &mut Snapshot) {
        let Some(guide) = &self.guide else { return };
        let step = self.coached_step().cloned();
        snapshot.prompt.take_if(|_| step.is_none());
        snapshot.coaching = Some(Coaching { steps: guide.plan.steps, step });
    }
}
