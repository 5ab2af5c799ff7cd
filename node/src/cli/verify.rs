//! `facedown verify`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use facedown_core::error::{Error, Result};
use facedown_core::games::GameId;
use facedown_core::link::Address;
use facedown_core::report::{Report, RequiredDeck, Requirements};
use facedown_core::tournament::check_all;
use facedown_core::with_game;
use facedown_protocol::{KeyError, PlayerKey, Signatures};
use serde_json::json;

use super::terms_args::TermsArgs;
use super::tournament;
use super::{Context, ERROR_EXIT, Output, results, verdict};
use crate::batch::{self, Verified};

const FINGERPRINT_DIGITS: usize = 32;

/// Check match logs or a tournament's file, and say who won or who cheated
#[derive(clap::Args)]
#[command(after_help = "Exit code:
  0  verified
  1  cheated
  2  damaged or incompatible, a requirement is not met, or a file cannot be read
  3  unfinished, unaudited or unsigned
For several logs it is the lowest of these that is not 0.

Examples:
  facedown verify match.fdlog
  facedown verify mine.fdlog theirs.fdlog
  facedown verify --by-match league/
  facedown verify final.fdlog --no-custom-cards --best-of 3 --player KEY --deck theirs.txt")]
pub(super) struct Args {
    /// Logs, or folders to search for .fdlog files. Logs of one match are compared for a fork
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Give one result for each match: the most that its logs prove together
    #[arg(long)]
    by_match: bool,
    /// Check every event's signature, although each player's newest covers the rest
    #[arg(long)]
    every_signature: bool,
    /// This key must be a player (twice for both). A log between others is damaged
    #[arg(long, value_name = "KEY", help_heading = "Requirements")]
    player: Vec<PlayerKey>,
    /// This deck must have been played (twice for both): a list, a deck's name or a fingerprint.
    /// With one for each --player, they are theirs, in order
    #[arg(long, help_heading = "Requirements")]
    deck: Vec<PathBuf>,
    /// The match must have this witness, or one of these: its key or its address (repeatable)
    #[arg(long, value_name = "KEY", value_parser = parse_witness, help_heading = "Requirements")]
    witness: Vec<PlayerKey>,
    #[command(flatten)]
    terms: TermsArgs,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let (out, required) = (&context.out, self.requirements(context)?);
        let tournaments: Vec<_> =
            self.files.iter().filter_map(|it| tournament::read_file(it)).collect();
        if !tournaments.is_empty() {
            return self.check_tournaments(out, tournaments, &required);
        }
        let signatures = if self.every_signature { Signatures::Every } else { Signatures::Newest };
        let progress = |done, total| out.progress(format_args!("Verified {done} of {total} logs"));
        let logs = batch::verify_all(&self.files, (signatures, &required), progress);
        out.progress("");
        let mut matches: BTreeMap<usize, Vec<&Report>> = BTreeMap::new();
        for log in &logs {
            matches.entry(log.strongest).or_default().extend(&log.report);
        }
        let is_shown = |(place, _): &(usize, &Verified)| {
            !self.by_match || matches.contains_key(place) || logs[*place].report.is_err()
        };
        let shown: Vec<_> = logs.iter().enumerate().filter(is_shown).collect();
        let has_folder = self.files.iter().any(|path| path.is_dir());
        for (place, log) in &shown {
            match &log.report {
                Ok(report) if self.by_match => {
                    print_match(out, report, &matches[place], has_folder)
                }
                Ok(report) if has_folder && !out.is_json() => print_briefly(out, report),
                Ok(report) => verdict::print(out, report),
                Err(error) => out.error(error),
            }
        }
        let strongest: Vec<_> = matches.keys().flat_map(|place| &logs[*place].report).collect();
        if has_folder && !strongest.is_empty() {
            out.text("");
            results::print(out, &strongest);
        }
        let reports: Vec<_> = shown.iter().map(|(_, log)| &log.report).collect();
        if has_folder || reports.len() > 1 {
            summarise(out, &reports);
        }
        let codes =
            reports.iter().map(|report| report.as_ref().map_or(ERROR_EXIT, verdict::exit_code));
        Ok(verdict::worst(codes).into())
    }

    fn check_tournaments(
        &self,
        out: &Output,
        files: Vec<Result<Vec<u8>>>,
        required: &Requirements,
    ) -> Result<ExitCode> {
        if files.len() < self.files.len() {
            return Err(Error::new("check tournaments and match logs in two commands"));
        }
        let mut checked = check_all(files.into_iter().collect::<Result<_>>()?);
        let codes = checked.iter_mut().map(|checked| {
            checked.require(required);
            tournament::print_report(out, &checked.report);
            if checked.report.unmet.is_empty() {
                checked.report.verdict.exit_code()
            } else {
                ERROR_EXIT
            }
        });
        Ok(verdict::worst(codes.collect::<Vec<_>>()).into())
    }

    fn requirements(&self, context: &Context) -> Result<Requirements> {
        if self.player.len() > 2 || self.deck.len() > 2 {
            return Err(Error::new(
                "a match has two seats, so give --player and --deck at most twice each",
            ));
        }
        if matches!(self.player[..], [first, second] if first == second) {
            return Err(Error::new("--player names one key twice; give each player's key"));
        }
        let decks = self.deck.iter().map(|deck| required_deck(context, deck));
        Ok(Requirements {
            players: self.player.clone(),
            witnesses: self.witness.clone(),
            decks: decks.collect::<Result<_>>()?,
            ..self.terms.requirements()?
        })
    }
}

fn parse_witness(text: &str) -> Result<PlayerKey, KeyError> {
    let addressed = text.parse().ok().as_ref().and_then(Address::witness);
    addressed.map_or_else(|| text.parse(), Ok)
}

fn required_deck(context: &Context, deck: &Path) -> Result<RequiredDeck> {
    let (name, home) = (deck.to_string_lossy().into_owned(), context.home()?);
    let read = |game: GameId| Ok((game, with_game!(game, G => home.deck_list::<G>(deck))?));
    let lists: Vec<Result<_>> = GameId::ALL.iter().copied().map(read).collect();
    if lists.iter().any(Result::is_ok) {
        Ok(RequiredDeck::List(name, lists.into_iter().flatten().collect()))
    } else if name.len() == FINGERPRINT_DIGITS && hex::decode(&name).is_ok() {
        Ok(RequiredDeck::Fingerprint(name.to_ascii_lowercase()))
    } else {
        Err(lists.into_iter().find_map(Result::err).expect("there is a game"))
    }
}

/// A match's verdict, and what each of its logs came to.
fn print_match(out: &Output, report: &Report, logs: &[&Report], is_in_table: bool) {
    let path = |log: &Report| log.log.as_ref().map(|path| path.to_string_lossy().into_owned());
    let mut object = json!(report);
    object["logs"] =
        logs.iter().map(|log| json!({"log": path(log), "verdict": log.verdict})).collect();
    out.json(&object);
    if !is_in_table {
        verdict::print_text(out, report);
        for log in logs.iter().filter(|log| !std::ptr::eq(**log, report)) {
            let path = path(log).unwrap_or_default();
            verdict::print_line(
                out,
                format_args!("  {:<8} {path}, whose own verdict is {}", "with", log.verdict),
            );
        }
    }
}

fn print_briefly(out: &Output, report: &Report) {
    let path = report.log.as_deref().map(|path| path.to_string_lossy()).unwrap_or_default();
    let label = verdict::label(report);
    out.styled(verdict::tone(report), format_args!("{label:<12} {path}: {}", report.headline));
}

/// With `--json` it goes to standard error, so that every line of the output is a verdict.
fn summarise(out: &Output, results: &[&Result<Report>]) {
    let (mut counts, mut unmet, mut unread) = (BTreeMap::new(), 0, 0);
    for result in results {
        *match result {
            Ok(report) if report.unmet.is_empty() => counts.entry(report.verdict).or_insert(0),
            Ok(_) => &mut unmet,
            Err(_) => &mut unread,
        } += 1;
    }
    let mut parts: Vec<_> =
        counts.iter().rev().map(|(kind, count)| format!("{count} {kind}")).collect();
    parts.extend((unmet > 0).then(|| format!("{unmet} not as required")));
    parts.extend((unread > 0).then(|| format!("{unread} not read")));
    let summary = format!("In all: {}", parts.join(", "));
    if out.is_json() { out.note(summary) } else { out.text(summary) }
}
