//! `facedown witness`.

use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use facedown_core::error::{Error, Result};
use facedown_core::reading::role;
use facedown_core::witness::{Activity, Limits};
use facedown_net::relay::Relay;
use facedown_protocol::{Ground, Identity, PlayerKey};
use serde_json::json;

use super::serving::{ServingArgs, log};
use super::{Context, Output};
use crate::platform::Native;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// Keep time for other people's matches, so that a loser who walks away still loses
#[derive(clap::Args)]
#[command(
    after_help = "It is a relay too. It sees what a spectator sees, and keeps its own key and its
matches in the home's `witness` folder. Never run two copies of that folder.

Examples:
  facedown witness
  facedown witness --listen /ip4/0.0.0.0/udp/4001/quic-v1 --listen /ip4/0.0.0.0/tcp/4001
  facedown witness --admit KEY --admit KEY --keep-days 90"
)]
pub(super) struct Args {
    /// The most matches to keep time for at once
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u16).range(1..))]
    max_matches: u16,
    /// Serve only this key, as `facedown id` prints it; both players must be listed (repeatable)
    #[arg(long, value_name = "KEY")]
    admit: Vec<PlayerKey>,
    /// Delete a match this long after its last record
    #[arg(long, value_name = "DAYS", default_value_t = 30, value_parser = clap::value_parser!(u16).range(1..))]
    keep_days: u16,
    #[command(flatten)]
    serving: ServingArgs,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        // Its key stays with its journals: a copy without them could close a match twice.
        let (home, out) = (context.home()?.inner("witness"), &context.out);
        let secret = home.secret_key(&Native)?;
        let (identity, keep) = (Identity::from_secret(secret), DAY * self.keep_days.into());
        let limits = Limits { max_matches: self.max_matches.into(), keep, admitted: self.admit };
        let heading = format!(
            "Witnessing until Ctrl-C, with the key {}.\nPlayers name this witness with one or more of:",
            identity.key()
        );
        let (reception, mut activities) =
            crate::witness::start(identity, home.path(), Arc::new(limits))?;
        let serving = self.serving.run(out, ("witness", &heading), self.max_matches, |options| {
            Relay::for_witness(secret, options, reception)
        });
        let reporting = async {
            while let Some(activity) = activities.recv().await {
                report(out, activity);
            }
            Err(Error::new("the witness has failed; its matches go on when it is started again"))
        };
        context.block_on(async {
            tokio::select! {
                biased;
                code = serving => code,
                failed = reporting => failed,
            }
        })
    }
}

fn report(out: &Output, activity: Activity) {
    match activity {
        Activity::Started(id, keys) => {
            let text = format!("match {id:.12} has begun: {:.12} against {:.12}", keys[0], keys[1]);
            log(out, "started", json!({"match": id.to_string(), "keys": keys}), text);
        }
        Activity::Closed(id, closing) => {
            let winner = closing.outcome.winner();
            let ground = match closing.ground {
                Ground::Forfeit => "forfeit",
                Ground::Offence => "offence",
                _ => "ended",
            };
            let result = winner.map_or("a draw".into(), |seat| format!("the {} wins", role(seat)));
            let line = json!({"match": id.to_string(), "winner": winner, "ground": ground});
            log(out, "closed", line, format_args!("match {id:.12} is closed ({ground}): {result}"));
        }
        Activity::Trouble(error) => out.warn(error),
    }
}
