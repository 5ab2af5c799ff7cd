//! `facedown id`.

use std::process::ExitCode;

use facedown_core::error::Result;
use serde_json::json;

use super::Context;

/// Show your public key, and set the name that opponents see
#[derive(clap::Args)]
#[command(after_help = "Examples:
  facedown id
  facedown id --name 'Night Owl'")]
pub(super) struct Args {
    /// Your name from now on; an empty one removes it
    #[arg(long)]
    name: Option<String>,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let node = context.node()?;
        let (home, key) = (node.home(), node.key());
        let mut settings = home.settings();
        if let Some(name) = self.name {
            settings.name = Some(name.trim().to_owned()).filter(|name| !name.is_empty());
            home.save_settings(&settings)?;
        }
        let folder = home.path().to_string_lossy();
        context.out.json(&json!({"type": "id", "key": key, "name": settings.name, "home": folder}));
        let name =
            settings.name.as_deref().unwrap_or("none yet; set one with `facedown id --name NAME`");
        context.out.text(format_args!("key   {key}\nname  {name}\nhome  {folder}"));
        Ok(ExitCode::SUCCESS)
    }
}
