//! `facedown verify`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

use facedown_core::error::Result;
use facedown_core::report::Report;
use facedown_protocol::{PlayerKey, Signatures, VerdictKind};

use super::{Context, ERROR_EXIT, Output, verdict};
use crate::batch;

/// Check match logs, and say who won or who cheated
#[derive(clap::Args)]
#[command(after_help = "Exit code:
  0  verified
  1  cheated
  2  damaged or incompatible, or a file cannot be read
  3  unfinished, unaudited or unsigned
For several logs it is the lowest of these that is not 0.

Examples:
  facedown verify match.fdlog
  facedown verify mine.fdlog theirs.fdlog
  facedown verify --json tournament/")]
pub(super) struct Args {
    /// Logs, or folders to search for .fdlog files. Logs of one match are compared for a fork
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Refuse any log in which this key is not a player
    #[arg(long, value_name = "KEY")]
    player: Option<PlayerKey>,
    /// Check every event's signature, although each player's newest covers the rest
    #[arg(long)]
    every_signature: bool,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let out = &context.out;
        let signatures = if self.every_signature { Signatures::Every } else { Signatures::Newest };
        let progress = |done, total| out.progress(format_args!("Verified {done} of {total} logs"));
        let mut results = batch::verify_all(&self.files, signatures, progress);
        out.progress("");
        if let Some(player) = self.player {
            results.iter_mut().flatten().for_each(|report| require_player(report, player));
        }
        let brief = self.files.iter().any(|path| path.is_dir());
        for result in &results {
            match result {
                Ok(report) if brief && !out.is_json() => print_briefly(out, report),
                Ok(report) => verdict::print(out, report),
                Err(error) => out.error(error),
            }
        }
        if brief || results.len() > 1 {
            summarise(out, &results);
        }
        let code = |result: &Result<Report>| {
            result.as_ref().map_or(ERROR_EXIT, |report| report.verdict.exit_code())
        };
        Ok(verdict::worst(results.iter().map(code)).into())
    }
}

/// A log between two other keys is not what this player signed, so it proves nothing about them.
fn require_player(report: &mut Report, player: PlayerKey) {
    if !report.keys.is_empty() && !report.keys.contains(&player.to_string()) {
        report.verdict = VerdictKind::Damaged;
        report.reason = format!("this is not that player's log: neither key is {player}");
        (report.winner, report.culprits, report.offence) = (None, Vec::new(), None);
    }
}

fn print_briefly(out: &Output, report: &Report) {
    let path = report.log.as_deref().map(|path| path.to_string_lossy()).unwrap_or_default();
    out.styled(
        verdict::tone(report.verdict),
        format_args!("{:<12} {path}: {}", report.verdict, report.reason),
    );
}

/// With `--json` it goes to standard error, so that every line of the output is a log's.
fn summarise(out: &Output, results: &[Result<Report>]) {
    let mut counts = BTreeMap::new();
    results.iter().flatten().for_each(|report| *counts.entry(report.verdict).or_insert(0) += 1);
    let mut parts: Vec<_> =
        counts.iter().rev().map(|(kind, count)| format!("{count} {kind}")).collect();
    let unread = results.iter().filter(|result| result.is_err()).count();
    parts.extend((unread > 0).then(|| format!("{unread} not read")));
    let summary = format!("In all: {}", parts.join(", "));
    if out.is_json() { out.note(summary) } else { out.text(summary) }
}
