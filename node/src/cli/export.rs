//! `facedown export`.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::ExitCode;

use facedown_core::error::{Error, Explain, Result};
use facedown_core::home::{Export, SECRET_KEY_WARNING};
use facedown_core::text::counted;
use serde::Serialize;

use super::Context;
use crate::files;

/// Write your key, settings, decks and finished matches to one file, for another computer
#[derive(clap::Args)]
#[command(after_help = "The file holds your secret key. Give it to nobody.

Examples:
  facedown export
  facedown export me.fdexport")]
pub(super) struct Args {
    /// A new file, or a folder to put it in [default: facedown-KEY.fdexport]
    file: Option<PathBuf>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "export")]
struct Line<'a> {
    file: &'a str,
    #[serde(flatten)]
    export: &'a Export,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let (export, out) = (context.home()?.export()?, &context.out);
        let path = match self.file {
            Some(folder) if folder.is_dir() => folder.join(export.file_name()),
            file => file.unwrap_or_else(|| export.file_name().into()),
        };
        let file = path.to_string_lossy();
        match files::create(&path, &export.bytes) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                return Err(Error::new(format!("{file} exists already; name another file")));
            }
            written => written.cannot("write", &path)?,
        }
        out.json(&Line { file: &file, export: &export });
        out.text(format_args!(
            "Wrote {file}, with the key {:.12}, {} and {}.\nOn the other computer, give it to `facedown import`.",
            export.key,
            counted(export.decks, "saved deck", "saved decks"),
            counted(export.matches, "finished match", "finished matches"),
        ));
        export.left_out.iter().for_each(|sentence| out.note(sentence));
        out.warn(SECRET_KEY_WARNING);
        Ok(ExitCode::SUCCESS)
    }
}
