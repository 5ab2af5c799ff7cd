//! Plays a script through, and notes the answer to each prompt.

use std::collections::BTreeMap;

use facedown_engine::{Choice, Game, Outcome, Reason, Seat};
use facedown_protocol::{PromptId, Session, Turn, Update};

use super::LEARNER;
use super::script::Script;
use crate::error::{Error, Result};
use crate::model::{Advice, CoachedStep, LaterAnswer};

/// Every answer of a guided game, for both seats.
pub(crate) struct Plan<G: Game> {
    cues: BTreeMap<PromptId, Cue<G>>,
    /// How many steps the learner takes.
    pub(crate) steps: usize,
}

/// How one prompt is answered.
pub(crate) enum Cue<G: Game> {
    /// By the learner.
    Coached(CoachedStep),
    /// By the node, at once.
    Routine(G::Action),
    /// By the node, once the learner has had time to look.
    Paced(G::Action),
}

/// An open prompt, with its choices in words.
struct Asked<G: Game> {
    seat: Seat,
    turn: Turn<G>,
    kind: &'static str,
    choices: Vec<Choice>,
}

struct Rehearsal<'a, G: Game> {
    script: &'a Script,
    sessions: [Box<Session<G>>; 2],
    plan: Plan<G>,
}

impl<G: Game> Plan<G> {
    /// Fails unless every step can be taken in order, and the last wins the game for the learner.
    pub(super) fn rehearse(script: &Script) -> Result<Plan<G>> {
        let sessions = script.seats::<G>()?.map(|(session, _)| session);
        let plan = Plan { cues: BTreeMap::new(), steps: 0 };
        let mut rehearsal = Rehearsal { script, sessions, plan };
        for (index, step) in script.steps.iter().enumerate() {
            let failed = |why| Error::new(format!("step {} ({}): {why}", index + 1, step.verb));
            rehearsal.take_step(index).map_err(failed)?;
        }
        while let Some(asked) = rehearsal.asked()? {
            rehearsal.answer_unscripted(&asked)?;
        }
        let is_won = rehearsal.sessions[0].outcome() == Some(Outcome::Won(LEARNER));
        is_won.then_some(rehearsal.plan).ok_or_else(|| Error::new("the learner does not win"))
    }

    pub(crate) fn cue(&self, prompt: PromptId) -> Option<&Cue<G>> {
        self.cues.get(&prompt)
    }
}

impl<G: Game> Rehearsal<'_, G> {
    fn take_step(&mut self, index: usize) -> Result<()> {
        let (script, step) = (self.script, &self.script.steps[index]);
        let (asked, choice) = self.reach(index)?;
        if step.seat() == LEARNER {
            let happened = self.take_happenings();
            if let Some(kind) = step.after.as_deref().filter(|kind| !happened.contains(kind)) {
                return Err(Error::new(format!("no {kind} came before it")));
            }
        }
        let mut answers = vec![(self.answer(&asked, choice)?, asked)];
        if let Some(name) = &step.pick {
            let asked = self.asked()?.filter(|asked| asked.seat == step.seat());
            let asked = asked.ok_or_else(|| Error::new("no pick follows"))?;
            let choice = asked.choices.iter().position(|choice| script.is_pick(index, choice));
            let choice = choice.ok_or_else(|| Error::new(format!("{name} cannot be picked")))?;
            answers.push((self.answer(&asked, choice)?, asked));
        }
        self.plan.steps += usize::from(step.says.is_some());
        for (place, (choice, asked)) in answers.iter().enumerate() {
            let later = |(choice, asked): &(usize, Asked<G>)| LaterAnswer {
                kind: asked.kind,
                choice: asked.choices[*choice].clone(),
            };
            let then = answers[place + 1..].iter().map(later).collect();
            let cue = match &step.says {
                Some(says) => Cue::Coached(CoachedStep {
                    number: self.plan.steps,
                    notes: step.notes.clone(),
                    says: says.clone(),
                    advice: Advice { prompt: asked.turn.id, choice: *choice, then },
                }),
                None if place == 0 => Cue::Paced(asked.turn.legal[*choice]),
                None => Cue::Routine(asked.turn.legal[*choice]),
            };
            self.plan.cues.insert(asked.turn.id, cue);
        }
        Ok(())
    }

    /// Goes on to the first prompt that offers the step's move.
    fn reach(&mut self, index: usize) -> Result<(Asked<G>, usize)> {
        let (script, seat) = (self.script, self.script.steps[index].seat());
        loop {
            let asked = self.asked()?.ok_or_else(|| Error::new("the game is over"))?;
            let is_its_time = asked.seat == seat && asked.turn.prompt.reason != Reason::Quiet;
            let mut fitting = (0..asked.choices.len())
                .filter(|choice| is_its_time && script.is_move(index, &asked.choices[*choice]));
            let Some(choice) = fitting.next() else {
                self.answer_unscripted(&asked)?;
                continue;
            };
            let label = &asked.choices[choice].label;
            let has_twin = fitting.any(|other| asked.choices[other].label == *label);
            if has_twin && seat == LEARNER && asked.choices[choice].verb != "pick" {
                return Err(Error::new("the learner could not tell which copy is meant"));
            }
            return Ok((asked, choice));
        }
    }

    /// What teaches nothing: the set-up, which lets the learner go first, and declining.
    fn answer_unscripted(&mut self, asked: &Asked<G>) -> Result<()> {
        let order = if asked.seat == LEARNER { "go-first" } else { "go-second" };
        let reason = asked.turn.prompt.reason;
        let is_usual = |choice: &Choice| {
            ["declare", order, "keep", "pass"].contains(&choice.verb)
                || (choice.verb == "done" && asked.seat != LEARNER)
        };
        let choice = asked.choices.iter().position(is_usual).ok_or_else(|| {
            let labels: Vec<_> = asked.choices.iter().map(|choice| &choice.label).collect();
            Error::new(format!("{:?} is offered only {labels:?}", asked.seat))
        })?;
        let action = asked.turn.legal[self.answer(asked, choice)?];
        let is_news = asked.seat == LEARNER && matches!(reason, Reason::Response | Reason::Attack);
        let cue = if is_news { Cue::Paced(action) } else { Cue::Routine(action) };
        self.plan.cues.insert(asked.turn.id, cue);
        Ok(())
    }

    /// The kinds of what has happened since the last call.
    fn take_happenings(&mut self) -> Vec<&'static str> {
        let (session, mut kinds) = (&mut self.sessions[LEARNER.index()], Vec::new());
        while let Some(update) = session.poll_update() {
            let Update::Event(event) = update else { continue };
            let kind = |happening| G::tell(session.cards(), happening, ["", ""]).kind;
            kinds.extend(event.happenings.into_iter().map(kind));
        }
        kinds
    }

    fn answer(&mut self, asked: &Asked<G>, choice: usize) -> Result<usize> {
        let session = &mut self.sessions[asked.seat.index()];
        session.choose(asked.turn.id, asked.turn.legal[choice]).map_err(Error::new)?;
        Ok(choice)
    }

    /// The next prompt of either seat; `None` once the game is over.
    fn asked(&mut self) -> Result<Option<Asked<G>>> {
        let [host, guest] = &mut self.sessions;
        host.exchange(guest).map_err(Error::new)?;
        Ok(self.sessions.iter().find_map(|session| {
            let (turn, cards) = (session.turn()?, session.cards());
            let (game, known) = (turn.position.game(), turn.position.known());
            let choices = turn.legal.iter().map(|it| game.describe(cards, known, *it)).collect();
            let kind = game.question(cards)?.kind;
            Some(Asked { seat: session.seat(), turn: turn.clone(), kind, choices })
        }))
    }
}
