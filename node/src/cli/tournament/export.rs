//! `facedown tournament export`.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use facedown_core::error::{Error, Explain, Result};
use facedown_core::home::TOURNAMENT_EXTENSION;
use facedown_core::tournament::{Checked, Results, is_tournament};
use facedown_protocol::VerdictKind;
use facedown_protocol::tournament::{MAGIC, MAX_FILE_BYTES};
use serde_json::json;

use crate::cli::Context;
use crate::files;

/// Give a tournament's standings, its decks' and cards' results, or one match's log
#[derive(clap::Args)]
#[command(after_help = "It prints CSV, or with --json one object that holds all three sheets.

Examples:
  facedown tournament export night.fdtour > standings.csv
  facedown tournament export night.fdtour --sheet cards --out cards.csv
  facedown tournament export night.fdtour --round 3 --table 1 --out final.fdlog")]
pub(super) struct Args {
    /// The tournament's file
    file: PathBuf,
    /// What each row of the CSV is
    #[arg(long, default_value = "standings", value_parser = PossibleValuesParser::new(Results::SHEETS))]
    sheet: String,
    /// With --table, save that match's log for `verify`, `log` and `replay`
    #[arg(long, value_name = "N", requires_all = ["table", "out"], conflicts_with = "sheet")]
    round: Option<usize>,
    /// The table's number in that round
    #[arg(long, value_name = "N", requires = "round")]
    table: Option<usize>,
    /// Save it as this new file, a CSV in the form that Excel reads
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let bytes = files::read_at_most(&self.file, MAX_FILE_BYTES).cannot("read", &self.file)?;
        let (checked, out) = (Checked::of(bytes), &context.out);
        let (verdict, reason) = (checked.report.verdict, &checked.report.reason);
        if verdict != VerdictKind::Verified {
            out.warn(format_args!("{verdict}: {reason}"));
        }
        let saved = match self.round.zip(self.table) {
            Some((round, table)) => checked.log(round, table)?.to_vec(),
            None => {
                let results = checked.results()?;
                let csv = results.csv(&self.sheet).unwrap_or_default();
                if self.out.is_none() {
                    out.json(&results);
                    out.text(csv.trim_end());
                }
                match out.is_json() {
                    true => serde_json::to_vec_pretty(&results).map_err(Error::new)?,
                    false => format!("\u{feff}{csv}").into(),
                }
            }
        };
        if let Some(path) = &self.out {
            files::create(path, &saved).cannot("save it as", path)?;
            out.json(&json!({"type": "saved", "file": path.to_string_lossy()}));
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// The bytes at `path`, if it is a plain file that begins as a tournament's does, or is named as one.
pub(in crate::cli) fn read_file(path: &Path) -> Option<Result<Vec<u8>>> {
    let mut start = Vec::new();
    let file = path.is_file().then(|| files::open(path).ok())??;
    file.take(MAGIC.len() as u64).read_to_end(&mut start).ok()?;
    let is_named = path.extension().is_some_and(|it| it.eq_ignore_ascii_case(TOURNAMENT_EXTENSION));
    (is_tournament(&start) || is_named)
        .then(|| files::read_at_most(path, MAX_FILE_BYTES).cannot("read", path))
}
