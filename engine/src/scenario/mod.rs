//! Scenarios: a position, a script and what should come of it, in plain text.
//!
//! `docs/scenarios.md` gives the format. One runner serves every game; a game only says how to set
//! up a position and how to list one.

mod check;
mod effect;
mod fortune;
mod inventory;
mod labels;
mod opening;
mod parse;
mod play;
mod record;
mod rehearsal;
mod run;
mod script;
mod setup;
mod stage;
mod stand_ins;
mod table;
mod transcript;
mod write;

use std::fmt;

use serde::Serialize;

pub(crate) use effect::{Effect, Origin, Subject, Until};
pub use rehearsal::{Moment, Rehearsed};
pub(crate) use stage::{Arrangement, Board, Fact, Luck, Marks, Piece, Place, Placed, Staged};
pub use transcript::{Input, Transcript};
#[cfg(test)]
pub(crate) use write::tests::{Comparable, built_in_and, prove_random_positions};
pub use write::{Unwritable, Writable};

use crate::decklist::names::fold;
use crate::printable::{printable, quoted};
use crate::{CardSetError, Face, set_file};

/// The longest scenario file, in bytes.
pub const MAX_SCENARIO_BYTES: usize = 1 << 20;
const MAX_LINE_BYTES: usize = 2000;
/// The newest `format:` that this program reads. A file without that line is format 1.
const FORMAT: u32 = 1;
/// The line after which a file holds its own card set.
const CARD_SET_LINE: &str = "card-set:";

/// Runs the scenarios of one game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Runner {
    id: &'static str,
    title: &'static str,
    run: fn(&ScenarioFile, Option<&str>) -> Result<Vec<Report>, CardSetError>,
}

impl Runner {
    pub(crate) const fn of<G: Staged>() -> Runner {
        Runner { id: G::ID, title: G::TITLE, run: ScenarioFile::run_as::<G> }
    }
}

/// A line's number, from 1, and its text without any comment.
type Source = (usize, String);

/// One scenario's lines, not yet read.
#[derive(Clone, Debug)]
struct Written {
    name: String,
    line: usize,
    lines: Vec<Source>,
}

/// A file of scenarios for one game.
#[derive(Clone, Debug)]
pub struct ScenarioFile {
    runner: Runner,
    cards: Option<String>,
    /// The text after its `card-set:` line, behind a blank line for each before it.
    own_cards: Option<String>,
    /// The position lines above the first scenario, which hold for all.
    opening: Vec<Source>,
    scenarios: Vec<Written>,
}

impl ScenarioFile {
    /// As [`ScenarioFile::read`], for any of the games that `runners` serve.
    pub(crate) fn read_for(runners: &[Runner], text: &str) -> Result<ScenarioFile, Fault> {
        if text.len() > MAX_SCENARIO_BYTES {
            return Err(Fault {
                line: 1,
                cause: format!("a scenario file may be at most {MAX_SCENARIO_BYTES} bytes"),
            });
        }
        let (mut runner, mut cards, mut own_cards) = (None, None, None);
        let (mut opening, mut scenarios) = (Vec::new(), Vec::<Written>::new());
        let mut lines = (1..).zip(text.lines());
        while let Some((line, whole)) = lines.next() {
            let fault = |cause: String| Fault { line, cause };
            let text = tidy(whole);
            let (first, rest) = parse::first_word(&text);
            match fold(first).as_str() {
                _ if text.is_empty() => {}
                _ if text.len() > MAX_LINE_BYTES => {
                    return Err(fault(format!("a line may be at most {MAX_LINE_BYTES} bytes")));
                }
                "game" | "cards" | "format" if !scenarios.is_empty() => {
                    return Err(fault(format!("{} goes above the first scenario", quoted(first))));
                }
                "cardset" if cards.is_some() || !rest.is_empty() => {
                    return Err(fault(format!(
                        "write \"cards: FILE\", or else \"{CARD_SET_LINE}\" with the set below it"
                    )));
                }
                "cardset" => {
                    let below: Vec<&str> = lines.by_ref().map(|(_, text)| text).collect();
                    own_cards = Some("\n".repeat(line) + &below.join("\n"));
                }
                "game" => runner = Some(runner_named(runners, rest).map_err(fault)?),
                "cards" => cards = Some(rest.trim_matches('"').to_string()),
                "format" if rest.parse().is_ok_and(|format: u32| format <= FORMAT) => {}
                "format" => {
                    return Err(fault(format!("format {} needs a newer facedown", quoted(rest))));
                }
                "scenario" => {
                    scenarios.push(Written { name: rest.into(), line, lines: Vec::new() })
                }
                _ => scenarios
                    .last_mut()
                    .map_or(&mut opening, |last| &mut last.lines)
                    .push((line, text)),
            }
        }
        let runner = runner.ok_or_else(|| Fault {
            line: 1,
            cause: format!("say which game: {}", game_lines(runners)),
        })?;
        if scenarios.is_empty() {
            scenarios.push(Written {
                name: "unnamed".into(),
                line: 1,
                lines: std::mem::take(&mut opening),
            });
        }
        Ok(ScenarioFile { runner, cards, own_cards, opening, scenarios })
    }

    /// The game's [`crate::Game::ID`].
    pub fn game(&self) -> &'static str {
        self.runner.id
    }

    /// The card set that its `cards:` line names, as a path from the file's own folder.
    pub fn cards(&self) -> Option<&str> {
        self.cards.as_deref()
    }

    /// The text of the card set that it holds after a `card-set:` line.
    pub fn own_cards(&self) -> Option<&str> {
        self.own_cards.as_deref()
    }

    /// Runs every scenario, with the text of a custom card set or overlay, or else the one that the
    /// file holds, or else the newest built-in one.
    pub fn run(&self, custom_cards: Option<&str>) -> Result<Vec<Report>, CardSetError> {
        (self.runner.run)(self, custom_cards.or(self.own_cards.as_deref()))
    }

    fn run_as<G: Staged>(&self, custom_cards: Option<&str>) -> Result<Vec<Report>, CardSetError> {
        let custom = custom_cards.map(set_file::load::<G>).transpose()?;
        let cards = custom.as_ref().or(G::released_sets().last().map(|set| &**set));
        Ok(cards
            .map_or(Vec::new(), |cards| run::run_all::<G>(cards, &self.opening, &self.scenarios)))
    }
}

fn runner_named(runners: &[Runner], name: &str) -> Result<Runner, String> {
    let is_named = |runner: &Runner| [fold(runner.id), fold(runner.title)].contains(&fold(name));
    let runner = runners.iter().copied().find(is_named);
    runner
        .ok_or_else(|| format!("no game is called {}: write {}", quoted(name), game_lines(runners)))
}

fn game_lines(runners: &[Runner]) -> String {
    let lines = runners.iter().map(|runner| format!("\"game: {}\"", runner.id));
    lines.collect::<Vec<_>>().join(" or ")
}

/// The line without its comment, and without what word processors do to punctuation.
fn tidy(line: &str) -> String {
    let mut plain = String::new();
    for letter in line.chars().map(printable) {
        match letter {
            '“' | '”' | '„' => plain.push('"'),
            '–' | '—' | '‑' | '−' => plain.push('-'),
            '→' => plain.push_str("->"),
            '…' => plain.push_str("..."),
            '\u{feff}' | '\u{200b}' => {}
            _ => plain.push(letter),
        }
    }
    let words = plain
        .split_whitespace()
        .take_while(|word| !word.starts_with('#') && !word.starts_with("```"));
    words.collect::<Vec<_>>().join(" ")
}

/// Why a scenario file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Fault {
    /// The line, from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

/// How one scenario went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// Its name.
    pub name: String,
    /// The line that starts it.
    pub line: usize,
    /// What its `shows:` lines name.
    pub shows: Vec<Shown>,
    /// Why it failed, if it did.
    pub failure: Option<Failure>,
}

/// Something that a scenario demonstrates.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shown {
    /// A rule or a reading, as written: `rule 409.4`.
    Rule(String),
    /// A card's line of text, from 1. A card without text has only 1, its numbers.
    Ability(Face, u16),
}

/// Where a scenario went wrong, and the game at that point. It displays as lines for a person.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// The line that failed.
    pub line: usize,
    /// What that line says.
    pub source: String,
    /// Why it failed.
    pub cause: String,
    /// What had happened.
    pub commentary: Vec<String>,
    /// The table, as position lines; empty if the game never started.
    pub board: Vec<String>,
    /// Who was being asked what.
    pub question: Option<String>,
    /// Their legal actions, as a script would write them.
    pub legal: Vec<String>,
}

impl From<Fault> for Box<Failure> {
    fn from(fault: Fault) -> Box<Failure> {
        Box::new(Failure { line: fault.line, cause: fault.cause, ..Failure::default() })
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "line {}: ", self.line)?;
        if !self.source.is_empty() {
            write!(formatter, "{}\n  ", self.source)?;
        }
        formatter.write_str(&self.cause)?;
        let question = self.question.as_deref().unwrap_or_default();
        let parts = [
            ("What happened:", &self.commentary),
            ("The board:", &self.board),
            (question, &self.legal),
        ];
        for (title, lines) in parts.iter().filter(|(_, lines)| !lines.is_empty()) {
            write!(formatter, "\n{title}")?;
            lines.iter().try_for_each(|line| write!(formatter, "\n  {line}"))?;
        }
        Ok(())
    }
}
