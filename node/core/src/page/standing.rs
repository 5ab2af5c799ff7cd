//! How an open match stands, for its row in the lobby.

use facedown_engine::Seat;
use serde_json::{Value, json};

use super::open_match::Phase;
use crate::model::{Duty, LinkState, Rematch, Snapshot, Stage, WitnessLink};

pub(super) fn row(id: u32, phase: Phase) -> Value {
    let is_timed = matches!(&phase, Phase::Seated { snapshot, .. } if can_lose_on_time(snapshot));
    let (name, game, title, state) = match phase {
        Phase::Connecting { doubt: None, .. } => (None, None, "An invite".into(), "connecting"),
        Phase::Connecting { .. } | Phase::Failed(_) => {
            (None, None, "An invite".into(), "no answer")
        }
        Phase::Offered { offer, is_closed, .. } => {
            let state = if is_closed { "table closed" } else { "your answer" };
            (None, Some(offer.terms.game), format!("{} invites you", offer.name), state)
        }
        Phase::Seated { snapshot, .. } => {
            let (title, state) = title_and_state(&snapshot);
            (snapshot.name.clone(), Some(snapshot.game), title, state)
        }
    };
    json!({"id": id, "name": name, "game": game, "title": title, "state": state, "is_timed": is_timed})
}

/// A witness that the viewer has given up may still serve the opponent.
fn can_lose_on_time(snapshot: &Snapshot) -> bool {
    matches!(snapshot.stage, Stage::Playing | Stage::Sideboarding)
        && snapshot.witness.as_ref().is_some_and(|witness| witness.duty != Duty::Closed)
}

fn title_and_state(snapshot: &Snapshot) -> (String, &'static str) {
    let Snapshot { names, named, connection, .. } = snapshot;
    let names = [0, 1].map(|seat| if named[seat] { names[seat].as_str() } else { "someone" });
    let watching = if connection.link == LinkState::Down { "not connected" } else { "watching" };
    match (snapshot.you, snapshot.stage) {
        (None, Stage::Inviting) => (format!("A table hosted by {}", names[0]), watching),
        (None, _) => (names.join(" against "), watching),
        (Some(_), Stage::Inviting) => ("Your table".into(), "seat free"),
        (Some(you), _) => (format!("Against {}", names[you.other().index()]), state(snapshot, you)),
    }
}

fn state(snapshot: &Snapshot, you: Seat) -> &'static str {
    let witness = snapshot.witness.as_ref();
    let timer = witness.filter(|it| it.duty == Duty::Timing).map(|it| it.link);
    let is_down = snapshot.connection.link == LinkState::Down && timer != Some(WitnessLink::Up);
    let is_undo_asked = snapshot.take_backs.as_ref().is_some_and(|it| it.to_answer.is_some());
    let is_due = snapshot.prompt.is_some() || snapshot.sideboarding.is_some();
    let is_draw_offered = snapshot.draw_offer == Some(you.other())
        && !snapshot.talk.is_draw_declined
        && snapshot.queued.is_none();
    match (snapshot.stage, &snapshot.waiting) {
        (Stage::Over, _) => match snapshot.talk.rematch {
            Rematch::YouOffered => "over; you offered a rematch",
            Rematch::TheyOffered => "over; they offer a rematch",
            _ => "over; a rematch is agreed",
        },
        (Stage::Auditing, _) if snapshot.winner == Some(you) => "you won; they have yet to sign",
        (Stage::Auditing, _) if snapshot.winner.is_some() => "you lost; they have yet to sign",
        (Stage::Auditing, _) => "drawn; they have yet to sign",
        _ if timer == Some(WitnessLink::Lost) => "the link to the witness is lost",
        _ if witness.is_some_and(|it| it.duty == Duty::Starting) => "waiting for the witness",
        _ if snapshot.events == 0 && is_down => "no answer from the host",
        (_, Some(wait)) if wait.claimed && wait.seat == you => "your move; they claim a timeout",
        (_, Some(wait)) if wait.claimed => "you claimed a timeout",
        _ if is_down && is_due => "your move; not connected",
        _ if is_down => "not connected",
        (_, Some(wait)) if wait.can_claim => "they are out of time",
        _ if is_undo_asked => "they ask for a take-back",
        _ if is_draw_offered => "they offer a draw",
        _ if is_due => "your move",
        _ => "their move",
    }
}
