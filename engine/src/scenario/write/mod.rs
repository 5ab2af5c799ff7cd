//! Writes a game as a scenario: the last position between plays, the script from there, and what
//! is offered at its end.

mod position;
mod script;
#[cfg(test)]
pub(crate) mod tests;
mod words;

use self::script::ScriptWriter;
use super::opening::Opening;
use super::play::MAX_STEPS;
use super::run::run;
use super::stage::Staged;
use super::stand_ins::fill_in;
use super::transcript::{Transcript, is_at_rest};
use super::{CARD_SET_LINE, MAX_SCENARIO_BYTES, Runner, ScenarioFile, table, tidy};
use crate::decklist::names::Names;
use crate::printable::printable;
use crate::{CardSet, Game, Position};

/// About how wide a list is before it goes on in another line.
const WIDTH: usize = 90;

/// A game that can be put into the words of scenarios. The built-in ones can.
pub trait Writable: Game {
    /// A scenario file that reaches the transcript's last decision, or its end, and expects
    /// exactly the actions that are legal there. It has been run, and passes.
    ///
    /// Cards that the transcript never shows get stand-ins, and the file says so. Their owner's
    /// legal actions are unknown, so it then expects only the question.
    fn write_scenario(
        cards: &Self::Cards,
        transcript: &Transcript<Self>,
        name: &str,
    ) -> Result<String, Unwritable>;

    /// The table as lines for a person, with only the faces that `position` knows.
    fn write_table(cards: &Self::Cards, position: &Position<Self>) -> Vec<String>;
}

/// Why no scenario says what a transcript does.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unwritable(String);

impl<G: Staged> Writable for G {
    fn write_scenario(
        cards: &G::Cards,
        transcript: &Transcript<G>,
        name: &str,
    ) -> Result<String, Unwritable> {
        let names = Names::new(cards);
        let text = write(&names, transcript, name).map_err(Unwritable)?;
        play_through::<G>(&names, &text).map_err(Unwritable)?;
        Ok(with_card_set::<G>(cards, text))
    }

    fn write_table(cards: &G::Cards, position: &Position<G>) -> Vec<String> {
        table::write(cards, position)
    }
}

fn write<G: Staged>(
    names: &Names<G::Cards>,
    transcript: &Transcript<G>,
    name: &str,
) -> Result<String, String> {
    let (first, positions) = last_play(names.cards, transcript)?;
    let inputs = &transcript.inputs[first..first + positions.len() - 1];
    let filled = fill_in(names.cards, &positions, inputs)
        .ok_or("no cards of the set could have done what the hidden ones did")?;
    let mut lines = vec![format!("game: {}", G::ID), String::new()];
    lines.push(format!("scenario: {}", tidy(name)));
    if filled.stand_ins.iter().any(|slots| !slots.is_empty()) {
        lines.push("# A card marked stand-in is made up: the real one was never shown.".into());
    }
    lines.extend(position::write(names, &filled.start, filled.stand_ins));
    lines.push(String::new());
    let mut script = ScriptWriter::new(names, filled.start);
    filled.inputs.iter().try_for_each(|input| script.take(input))?;
    lines.extend(script.finish(filled.stand_ins.map(|slots| slots.is_empty()))?);
    Ok(lines.join("\n") + "\n")
}

/// The positions up to the transcript's last rest, from the last one between plays before that,
/// and how many inputs come before them.
fn last_play<G: Staged>(
    cards: &G::Cards,
    transcript: &Transcript<G>,
) -> Result<(usize, Vec<Position<G>>), String> {
    if !transcript.start.game().is_between_plays() {
        return Err("the game is not known from between plays".into());
    }
    let mut position = transcript.start.clone();
    let (mut first, mut positions) = (0, vec![position.clone()]);
    for (index, input) in transcript.inputs.iter().enumerate() {
        input.give(cards, &mut position, &mut ()).map_err(|breach| breach.0)?;
        if position.game().is_between_plays() {
            first = index + 1;
            positions.clear();
        }
        if positions.len() <= MAX_STEPS {
            positions.push(position.clone());
        }
    }
    if transcript.inputs.len() - first > MAX_STEPS {
        return Err(format!("it is over {MAX_STEPS} steps into one play"));
    }
    while positions.pop_if(|last| !is_at_rest(last.game())).is_some() {}
    Ok((first, positions))
}

/// The game as a file's one scenario leaves it.
fn play_through<G: Staged>(names: &Names<G::Cards>, text: &str) -> Result<Position<G>, String> {
    let file = ScenarioFile::read_for(&[Runner::of::<G>()], text).map_err(|fault| fault.cause)?;
    let opening = Opening::<G>::read(names, &file.opening);
    run(&opening, &file.scenarios[0], &mut Vec::new(), None).map_err(|failure| {
        let source = text.lines().nth(failure.line.saturating_sub(1)).unwrap_or_default();
        format!("it would fail at \"{source}\": {}", failure.cause)
    })
}

/// Adds the card set, unless it is the one that scenarios use anyway.
fn with_card_set<G: Staged>(cards: &G::Cards, text: String) -> String {
    if G::released_sets().last().is_some_and(|newest| newest.source() == cards.source()) {
        return text;
    }
    // What a terminal could act on is only ever space or comment in a set.
    let plain = |line: &str| line.chars().map(printable).chain(['\n']).collect::<String>();
    let source: String = cards.source().lines().map(plain).collect();
    // The margin is for comments that a caller puts before it.
    if text.len() + source.len() + 1024 > MAX_SCENARIO_BYTES {
        return format!(
            "# Its card set is too long to go in this file: give it with --cards.\n{text}"
        );
    }
    format!("{text}\n{CARD_SET_LINE}\n{source}")
}

/// The entries with `;` between them, in as many lines as they need.
pub(super) fn wrap(entries: &[String]) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for entry in entries {
        match lines.last_mut() {
            Some(line) if line.len() + entry.len() <= WIDTH => *line += &format!("; {entry}"),
            _ => lines.push(entry.clone()),
        }
    }
    lines
}
