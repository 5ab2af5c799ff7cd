//! A position of a stored match as a scenario file.

use facedown_engine::scenario::{Transcript, Writable};
use facedown_engine::{Seat, Wait};
use facedown_protocol::{Applied, EventKind, Replay};

use super::{After, Reading, table_after};
use crate::error::{Error, Explain, Result};
use crate::with_game;

impl Reading {
    /// The first decision from that moment on, or the game's end, as a scenario that passes.
    pub fn scenario(&self, after: After) -> Result<String> {
        with_game!(self.game()?.0, G => self.scenario_of::<G>(after))
    }

    fn scenario_of<G: Writable>(&self, after: After) -> Result<String> {
        let (mut game, mut undoable) = (None, Vec::new());
        let (mut replay, event) = self.seek::<G>(after, |replay, event| {
            self.rewind(&mut game, &mut undoable, event);
            follow(&mut game, replay, event, |_| false)
        })?;
        let is_at_rest =
            |game: &Option<Transcript<G>>| game.as_ref().is_some_and(Transcript::is_at_rest);
        let (was_at_rest, mut has_ended) = (is_at_rest(&game), event.ended.is_some());
        let mut unknown = Seat::BOTH.map(|seat| self.why_unknown(&replay, seat));
        while !(has_ended || is_at_rest(&game))
            && let Some(next) = replay.next()
        {
            self.rewind(&mut game, &mut undoable, &next);
            follow(&mut game, &replay, &next, Transcript::is_at_rest)?;
            unknown = Seat::BOTH.map(|seat| self.why_unknown(&replay, seat));
            has_ended = next.ended.is_some();
        }
        let seq = event.seq;
        let game = game.ok_or_else(|| {
            Error::new(format!(
                "there is no position after event {seq}: the guest never laid out a deck"
            ))
        })?;
        let is_over = matches!(game.position().game().wait(), Wait::Over(_));
        let remark = match (was_at_rest, game.is_at_rest()) {
            (true, _) if has_ended && !is_over => {
                Some("the players ended the game at this decision")
            }
            (true, _) => None,
            (false, true) => Some("nobody is asked at that event, so this goes on as the log does"),
            (false, false) => {
                Some("nobody is asked again in that game, so this is its last decision")
            }
        };
        let name = format!("After event {seq} of match {:.12}", replay.state().id().to_string());
        let text = G::write_scenario(replay.state().cards(), &game, &name)
            .explain(format_args!("the position after event {seq} cannot be a scenario"))?;
        let remarks = remark.map(String::from).into_iter().chain(unknown.into_iter().flatten());
        Ok(remarks.map(|remark| format!("# Note: {remark}.\n")).chain([text]).collect())
    }

    /// Keeps the transcript from before each play that may yet be undone, and returns to one that is.
    fn rewind<G: Writable>(
        &self,
        game: &mut Option<Transcript<G>>,
        undoable: &mut Vec<(u32, Transcript<G>)>,
        event: &Applied<G>,
    ) {
        let has_take_backs = self.verdict.terms.as_ref().is_some_and(|terms| terms.take_backs);
        match (event.kind, &event.take_back) {
            (_, Some(take_back)) => {
                let undone = undoable.partition_point(|(seq, _)| *seq < take_back.target);
                *game = undoable.drain(undone..).next().map(|(_, before)| before);
            }
            (EventKind::Play, _) if has_take_backs => {
                undoable.extend(game.clone().map(|before| (event.seq, before)));
            }
            (EventKind::Share, _) => undoable.clear(),
            _ => {}
        }
    }
}

/// Adds an event to the transcript of its game, or as much of it as comes before `stop` holds.
fn follow<G: Writable>(
    game: &mut Option<Transcript<G>>,
    replay: &Replay<G>,
    event: &Applied<G>,
    stop: impl Fn(&Transcript<G>) -> bool,
) -> Result<()> {
    if event.kind == EventKind::Layout {
        *game = table_after(replay, event).cloned().map(Transcript::new);
    }
    let Some(game) = game else { return Ok(()) };
    // An audit that fails part of the way through says nothing that can be trusted.
    if replay.state().deck(event.author).is_none() {
        game.forget(event.author);
    }
    for input in replay.inputs() {
        if stop(game) {
            break;
        }
        game.push(replay.state().cards(), input.clone())
            .explain(format_args!("event {} cannot be followed", event.seq))?;
    }
    Ok(())
}
