//! `facedown scenario`.

use std::path::{Component, Path, PathBuf};
use std::process::ExitCode;

use facedown_core::error::{Error, Explain, Result};
use facedown_core::games::GameId;
use facedown_core::reading::scenario_prompts;
use facedown_core::set_file::load_cards;
use facedown_core::with_game;
use facedown_engine::scenario::{MAX_SCENARIO_BYTES, Report, ScenarioFile};
use facedown_engine::{CardSet, MAX_CARD_SET_BYTES};
use serde_json::json;

use super::{Context, ERROR_EXIT, Tone};
use crate::files;

const EXTENSION: &str = "scenario";
/// How deep a folder is searched, which also ends a loop of links.
const MAX_DEPTH: usize = 8;

/// Set up a position, play a script and check what comes of it
#[derive(clap::Args)]
#[command(after_help = "Exits with 0 if all pass, 1 if one fails, and 2 if a file cannot be read.

Example:
  facedown scenario brand.scenario

where brand.scenario holds:
  game: astra
  scenario: Brand's own damage can earn its point
  host hand: Brand
  host supply: 1 card
  guest staging: Kobold Runt
  host: play Brand
  expect guest graveyard: Kobold Runt
  expect host vp: 1

docs/scenarios.md has the whole format.")]
pub(super) struct Args {
    /// Scenario files, or folders to search for *.scenario
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// A custom card set or an overlay, in place of the built-in one or the one that a file names
    #[arg(long, value_name = "FILE")]
    cards: Option<PathBuf>,
    /// Print only the scenarios that fail
    #[arg(long, short)]
    quiet: bool,
    /// Also print each question on the way, as its player would be asked it
    #[arg(long)]
    prompts: bool,
}

#[derive(Default)]
struct Totals {
    passed: usize,
    failed: usize,
    unreadable: usize,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let (out, mut totals) = (&context.out, Totals::default());
        let mut paths = Vec::new();
        for path in &self.paths {
            let found =
                if path.is_dir() { files_under(path, MAX_DEPTH)? } else { vec![path.clone()] };
            if found.is_empty() {
                return Err(Error::new(format!("{} holds no .{EXTENSION} file", path.display())));
            }
            paths.extend(found);
        }
        for path in &paths {
            match self.run_file(context, path) {
                Ok(reports) => {
                    reports.iter().for_each(|report| self.show(context, path, report, &mut totals))
                }
                Err(error) => {
                    out.error(&error);
                    totals.unreadable += 1;
                }
            }
        }
        let Totals { passed, failed, unreadable } = totals;
        out.json(&json!({
            "type": "scenarios",
            "passed": passed,
            "failed": failed,
            "unreadable": unreadable,
        }));
        let unread =
            if unreadable > 0 { format!(", {unreadable} not read") } else { String::new() };
        let tone = if failed + unreadable == 0 { Tone::Good } else { Tone::Bad };
        out.styled(tone, format!("{passed} passed, {failed} failed{unread}"));
        Ok(ExitCode::from(if unreadable > 0 { ERROR_EXIT } else { u8::from(failed > 0) }))
    }

    fn run_file(&self, context: &Context, path: &Path) -> Result<Vec<Report>> {
        let text = files::read_text(path, MAX_SCENARIO_BYTES).cannot("read", path)?;
        let file = ScenarioFile::read(&text).explain(path.display())?;
        let cards = match (&self.cards, file.cards().map(Path::new)) {
            (Some(cards), _) => cards.clone(),
            (None, None) => {
                return self.play(context, &file, file.own_cards()).explain(path.display());
            }
            // A scenario may come from a stranger, so it cannot point at any file it likes.
            (None, Some(name))
                if name
                    .components()
                    .all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) =>
            {
                path.with_file_name("").join(name)
            }
            (None, Some(_)) => {
                let cause = "its card set must be in or below its own folder; or use --cards";
                return Err(cause).explain(path.display());
            }
        };
        let source =
            files::read_text(&cards, MAX_CARD_SET_BYTES).cannot("read the card set", &cards)?;
        self.play(context, &file, Some(&source)).explain(cards.display())
    }

    fn play(
        &self,
        context: &Context,
        file: &ScenarioFile,
        cards: Option<&str>,
    ) -> Result<Vec<Report>> {
        // Loaded here, since a run would name only the first of the set's mistakes.
        let whole = |text| {
            let switch = |game: GameId| format!("write \"game: {game}\" in the scenario");
            with_game!(file.game().parse::<GameId>()?, G => {
                load_cards::<G>(text, switch).map(|cards| cards.source().to_owned())
            })
        };
        let cards = cards.map(whole).transpose()?;
        let cards = cards.as_deref();
        if self.prompts {
            scenario_prompts(file, cards, |asked| {
                context.out.json(&asked);
                context.out.text(format!("{}: {}", asked.scenario, asked.prompt.question.text));
                for choice in &asked.prompt.choices {
                    context.out.text(format!("  [{}]", choice.label));
                }
            })?;
        }
        file.run(cards).map_err(Error::new)
    }

    fn show(&self, context: &Context, path: &Path, report: &Report, totals: &mut Totals) {
        let out = &context.out;
        let Report { name, line, failure, .. } = report;
        *(if failure.is_none() { &mut totals.passed } else { &mut totals.failed }) += 1;
        if self.quiet && failure.is_none() {
            return;
        }
        let file = path.display().to_string();
        out.json(&json!({
            "type": "scenario",
            "file": file,
            "line": line,
            "name": name,
            "passed": failure.is_none(),
            "failure": failure,
        }));
        match failure {
            None => out.text(format!("ok      {name}")),
            Some(failure) => {
                out.styled(Tone::Bad, format!("FAILED  {name} ({file}:{line})"));
                out.text(
                    failure
                        .to_string()
                        .lines()
                        .map(|line| format!("  {line}\n"))
                        .collect::<String>(),
                );
            }
        }
    }
}

fn files_under(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in files::list(folder).cannot("list", folder)? {
        if path.is_dir() {
            let too_deep =
                || Error::new(format!("{} is over {MAX_DEPTH} folders deep", path.display()));
            found.extend(files_under(&path, depth.checked_sub(1).ok_or_else(too_deep)?)?);
        } else if path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
        {
            found.push(path);
        }
    }
    Ok(found)
}
