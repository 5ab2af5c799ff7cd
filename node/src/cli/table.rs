//! `facedown` without a command: the table in the browser.

use std::process::ExitCode;

use facedown_engine::CardSet;

use super::{Context, GameArgs};
use crate::error::Explain;
use crate::games::with_game;
use crate::net::NetArgs;
use crate::play::Node;
use crate::table::{self, Opening, TableArgs};
use crate::{Error, GameId, Result};

#[derive(clap::Args)]
#[group(id = "lobby")]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    table: TableArgs,
    #[command(flatten)]
    net: NetArgs,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        let game = self.game.game;
        let source = with_game!(game, G => self.game.load_cards::<G>()?.source().to_owned());
        let opening = Opening::Lobby(self.names_cards().then_some((game, source)));
        serve(context, &self.net, &self.table, opening)
    }

    /// Fails if any was given before a command, where it would otherwise be ignored.
    pub(super) fn refuse(&self) -> Result<()> {
        if self.names_cards()
            || self.table != TableArgs::default()
            || self.net != NetArgs::default()
        {
            return Err(Error::new("only --home and --json may come before a command's name"));
        }
        Ok(())
    }

    fn names_cards(&self) -> bool {
        self.game.game != GameId::default() || self.game.cards.is_some()
    }
}

/// Serves the table until Ctrl-C.
pub(super) fn serve(
    context: &Context,
    net: &NetArgs,
    args: &TableArgs,
    opening: Opening,
) -> Result<ExitCode> {
    let home = context.home()?;
    context.block_on(async {
        let node = Node::open(home)?;
        tokio::select! {
            served = table::open(&context.out, node, net, args, opening) => served?,
            signal = tokio::signal::ctrl_c() => signal.explain("cannot listen for Ctrl-C")?,
        }
        Ok(ExitCode::SUCCESS)
    })
}
