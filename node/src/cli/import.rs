//! `facedown import`.

use std::path::PathBuf;
use std::process::ExitCode;

use facedown_core::error::{Error, Explain, Result};
use facedown_core::home::{Imported, KeyChange, MAX_EXPORT_BYTES};
use facedown_core::text::counted;
use serde::Serialize;

use super::Context;
use crate::files;

/// Add the key, settings, decks and matches that `facedown export` wrote
#[derive(clap::Args)]
#[command(after_help = "It writes over nothing, and is safe to repeat.

Examples:
  facedown import me.fdexport
  facedown import me.fdexport --switch-key")]
pub(super) struct Args {
    /// The export
    file: PathBuf,
    /// Play with the export's key from now on, although this home has another, which is kept
    #[arg(long)]
    switch_key: bool,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "import")]
struct Line<'a> {
    #[serde(flatten)]
    imported: &'a Imported,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let (home, out) = (context.home()?, &context.out);
        let file = files::read_at_most(&self.file, MAX_EXPORT_BYTES).cannot("read", &self.file)?;
        let preview = home.preview_import(&file).explain(self.file.display())?;
        if let Some(change) = preview.key_change.filter(|_| !self.switch_key) {
            return Err(Error::new(format!(
                "the export is for the key {:.12}, and this home has {}. Nothing was imported.\n\
                 Add --switch-key to play with the export's key from now on, which keeps the other \
                 for switching back, or give it a home of its own with --home",
                preview.key,
                describe(&change),
            )));
        }
        let imported = home.import(&file, self.switch_key)?;
        out.json(&Line { imported: &imported });
        out.text(format_args!(
            "Your key is {}.\nAdded {} and {}{}.",
            imported.key,
            counted(imported.decks, "deck", "decks"),
            counted(imported.matches, "match", "matches"),
            match imported.already_here {
                0 => String::new(),
                count => format!("; {} here already", counted(count, "was", "were")),
            }
        ));
        imported.notes.iter().for_each(|note| out.text(note));
        Ok(ExitCode::SUCCESS)
    }
}

fn describe(KeyChange { key, matches, resumable }: &KeyChange) -> String {
    let Some(key) = key else { return "a damaged one".into() };
    let played = format!("the key {key:.12}, with {}", counted(*matches, "match", "matches"));
    match resumable {
        0 => played,
        _ => format!("{played}, of which {resumable} can be resumed only with that key"),
    }
}
