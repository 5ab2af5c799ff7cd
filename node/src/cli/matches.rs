//! `facedown matches`.

use std::process::ExitCode;

use facedown_core::error::Result;
use facedown_core::home::StoredMatch;
use serde::Serialize;

use super::Context;

/// List your stored matches, newest first
#[derive(clap::Args)]
#[command(after_help = "Examples:
  facedown matches
  facedown matches --json")]
pub(super) struct Args {}

#[derive(Serialize)]
#[serde(tag = "type", rename = "stored-match")]
struct Listed<'a> {
    #[serde(rename = "match")]
    id: &'a Option<String>,
    log: Option<std::borrow::Cow<'a, str>>,
    #[serde(flatten)]
    stored: &'a StoredMatch,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let (home, out) = (context.home()?, &context.out);
        let matches = home.matches()?;
        let width = matches.iter().map(|stored| stored.name.len()).max().unwrap_or(0);
        for stored in &matches {
            let report = &stored.verdict;
            let log = report.log.as_deref().map(|path| path.to_string_lossy());
            out.json(&Listed { id: &report.id, log, stored });
            let id = report.id.as_deref().unwrap_or("-");
            out.text(format_args!(
                "{:width$}  {id:8.8}  {:12}  {}",
                stored.name,
                report.verdict,
                summary(stored)
            ));
        }
        let folder = home.matches_folder();
        if matches.is_empty() {
            out.text(format_args!("There are no matches in {}.", folder.display()));
        } else {
            out.text(format_args!("Each log is NAME.fdlog in {}.", folder.display()));
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn summary(stored: &StoredMatch) -> String {
    let report = &stored.verdict;
    let opponent = stored.you.and_then(|you| report.names.get(you.other().index()));
    let mut parts: Vec<_> = opponent.map(|name| format!("against {name}")).into_iter().collect();
    parts.push(match (report.winner, stored.you) {
        (Some(winner), Some(you)) if winner == you => "you won".into(),
        (Some(_), Some(_)) => "you lost".into(),
        _ => report.reason.clone(),
    });
    match (stored.running, stored.resumable) {
        (true, _) => parts.push("running now".into()),
        (false, true) => parts.push("can be resumed".into()),
        (false, false) => {}
    }
    parts.join("; ")
}
