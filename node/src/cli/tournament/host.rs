//! `facedown tournament host`.

use std::path::PathBuf;
use std::process::ExitCode;

use facedown_core::error::{Error, Explain, Result};
use facedown_core::home::Procedure;
use facedown_core::tournament::{DEFAULT_SHOW_UP_SECONDS, Plan};
use facedown_protocol::tournament::Structure;

use super::following::{Following, ShowArgs, check_out};
use crate::cli::Context;
use crate::cli::match_args::MatchArgs;
use crate::cli::signals::Interrupt;

/// Time enough for a node to redial.
const MIN_USUAL_SHOW_UP: u32 = 15;

/// Organise a tournament, and print the one invite for all its players
#[derive(clap::Args)]
#[command(
    after_help = "It starts when --players have entered. Your node is every match's witness, so keep it running.

Examples:
  facedown tournament host --players 8 --rounds 3 --top 4 --out night.fdtour --internet
  facedown tournament host --players 16 --structure elimination --best-of 3 --closed-lists --approve --manual"
)]
pub(super) struct Args {
    /// The most players
    #[arg(long, value_name = "N")]
    players: u16,
    /// Who plays whom
    #[arg(long, value_enum, default_value = "swiss")]
    structure: StructureName,
    /// How many Swiss rounds [default: enough to leave at most one player unbeaten]
    #[arg(long, value_name = "N")]
    rounds: Option<u8>,
    /// After the Swiss rounds, this many of the best play on by elimination
    #[arg(long, value_name = "N")]
    top: Option<u16>,
    /// What to call it
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    title: String,
    #[command(flatten)]
    terms: MatchArgs,
    /// No deck or sideboard may hold this card (repeatable)
    #[arg(long, value_name = "CARD")]
    ban: Vec<String>,
    /// Keep the deck lists secret until the end
    #[arg(long)]
    closed_lists: bool,
    /// A match that is still on this long after it began is a draw, unless one player has left or has taken over 60% of the time. Without --bank, each bank is 40% of it
    #[arg(long, value_name = "SECONDS")]
    round_time: Option<u32>,
    /// How long a player has to check in, to sit down and to audit [default: 180, or a shorter --clock, down to 15]
    #[arg(long, value_name = "SECONDS")]
    show_up: Option<u32>,
    /// The pause between two rounds
    #[arg(long, value_name = "SECONDS", default_value_t = 0, conflicts_with = "manual")]
    pause: u32,
    /// Approve each entry at the table
    #[arg(long)]
    approve: bool,
    /// Close the entries and start each round at the table
    #[arg(long)]
    manual: bool,
    #[command(flatten)]
    show: ShowArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum StructureName {
    Swiss,
    Elimination,
    RoundRobin,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let plan = self.plan()?;
        context.block_on(async {
            let (node, interrupt) = (context.node()?, Interrupt::listen()?);
            let handle = node.organise(&plan, &self.show.net.options()).await?;
            Following { out: &context.out, node, interrupt, args: &self.show }
                .run(handle, false)
                .await
        })
    }

    fn plan(&self) -> Result<Plan> {
        let (rounds, top) = (self.rounds, self.top.filter(|top| *top != 0));
        if self.structure != StructureName::Swiss && (rounds.is_some() || top.is_some()) {
            return Err(Error::new("--rounds and --top are for a Swiss tournament"));
        }
        let hosting = self.terms.hosting()?;
        let usual_show_up = hosting
            .clock_seconds
            .unwrap_or(u32::MAX)
            .clamp(MIN_USUAL_SHOW_UP, DEFAULT_SHOW_UP_SECONDS);
        let absolute = |path: &PathBuf| {
            check_out(path)?;
            std::path::absolute(path).cannot("save the tournament as", path)
        };
        Ok(Plan {
            title: self.title.clone(),
            hosting,
            banned: self.ban.clone(),
            structure: match self.structure {
                StructureName::Swiss => Structure::Swiss { rounds, top },
                StructureName::Elimination => Structure::Elimination,
                StructureName::RoundRobin => Structure::RoundRobin,
            },
            max_players: self.players,
            has_closed_lists: self.closed_lists,
            show_up_seconds: self.show_up.unwrap_or(usual_show_up),
            round_seconds: self.round_time,
            procedure: Procedure {
                approves: self.approve,
                is_manual: self.manual,
                pause_seconds: self.pause,
            },
            out: self.show.out.as_ref().map(absolute).transpose()?,
        })
    }
}
