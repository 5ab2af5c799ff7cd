//! `facedown fetch`.

use std::path::PathBuf;
use std::process::ExitCode;

use facedown_core::error::{Error, Explain, Result};
use facedown_core::home::LOG_EXTENSION;
use facedown_core::link::Address;
use facedown_core::report::verify_log;

use super::{Context, verdict};
use crate::files;

/// Get the log of one of your matches from its witness, and verify it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  facedown fetch --witness /dns/witness.example.org/tcp/4001/p2p/12D3KooW...
  facedown fetch 3fa9c1d2 --witness /dns/witness.example.org/tcp/4001/p2p/12D3KooW... --out final.fdlog")]
pub(super) struct Args {
    /// The start of its id [default: your newest match there]
    #[arg(value_name = "MATCH", value_parser = parse_id)]
    id: Option<String>,
    /// The witness, as `facedown witness` prints it (repeatable)
    #[arg(long, value_name = "ADDRESS", required = true, value_parser = Address::parse_witness)]
    witness: Vec<Address>,
    /// Where to save the log [default: the start of its id, with .fdlog]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let (node, id) = (context.node()?, self.id.unwrap_or_default());
        let log = context.block_on(node.fetch_log(&self.witness, &id))?;
        let mut report = verify_log(&log);
        let is_ours = report.keys.contains(&node.key().to_string());
        let whole_id = report.id.as_ref().filter(|whole| is_ours && whole.starts_with(&id));
        let whole_id = whole_id.ok_or_else(|| Error::new("the witness sent another log"))?;
        let path = self.out.unwrap_or_else(|| format!("{whole_id:.12}.{LOG_EXTENSION}").into());
        if path.exists() {
            return Err(Error::new(format!("{path:?} exists already; name another with --out")));
        }
        files::create(&path, &log).cannot("save the log as", &path)?;
        report.log = Some(path);
        verdict::print(&context.out, &report);
        Ok(report.verdict.exit_code().into())
    }
}

fn parse_id(text: &str) -> Result<String, &'static str> {
    let is_id = text.len() <= 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_id.then(|| text.to_ascii_lowercase()).ok_or("give the start of the match's id, in hex")
}
