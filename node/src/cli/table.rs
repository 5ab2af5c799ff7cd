//! `facedown` without a command: the table in the browser.

use std::process::ExitCode;
use std::sync::Arc;

use facedown_core::error::{Error, Result};
use facedown_core::games::GameId;
use facedown_core::page::{FirstScreen, Page, SetFile};
use facedown_core::with_game;
use facedown_engine::CardSet;
use serde_json::json;

use super::signals::Interrupt;
use super::{Context, GameArgs, Output};
use crate::net::NetArgs;
use crate::server::Server;
use crate::server::running::{self, Claim, Found, RunningTable};

/// How the table is reached.
#[derive(clap::Args, Clone, Debug, Default, PartialEq, Eq)]
#[command(next_help_heading = "Table")]
pub(super) struct TableArgs {
    /// Print the table's address without opening a browser
    #[arg(long)]
    no_open: bool,
    /// Serve the table on this port of 127.0.0.1 [default: any free one]
    #[arg(long)]
    port: Option<u16>,
}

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
        let stem = self.game.cards.as_deref().and_then(|file| file.file_stem());
        let name = stem.map(|stem| stem.to_string_lossy().into_owned());
        let screen =
            FirstScreen::Lobby(self.names_cards().then_some(SetFile { game, source, name }));
        let home = context.home()?;
        // A running table would ignore options, and a script expects a process of its own.
        let claim = if self.has_options() || context.out.is_json() {
            Claim::take(home.path()).ok().flatten()
        } else {
            match running::find(home.path()) {
                Ok(Found::Table(table)) => return Ok(show_again(&context.out, &table)),
                Ok(Found::Nothing(claim)) => Some(claim),
                Err(error) => {
                    context.out.warn(format_args!("opening a table of its own: {error}"));
                    None
                }
            }
        };
        serve(context, &self.net, &self.table, screen, claim.as_ref())
    }

    /// Fails if any was given before a command, where it would otherwise be ignored.
    pub(super) fn refuse(&self) -> Result<()> {
        if self.has_options() {
            return Err(Error::new("only --home and --json may come before a command's name"));
        }
        Ok(())
    }

    fn has_options(&self) -> bool {
        self.names_cards() || self.table != TableArgs::default() || self.net != NetArgs::default()
    }

    fn names_cards(&self) -> bool {
        self.game.game != GameId::default() || self.game.cards.is_some()
    }
}

fn show_again(out: &Output, table: &RunningTable) -> ExitCode {
    out.text(format_args!("facedown is running already. The table is at {}", table.url));
    start_browser(out, &table.ticket_url);
    ExitCode::SUCCESS
}

fn start_browser(out: &Output, url: &str) {
    if open::that_detached(url).is_err() {
        out.warn("no browser could be started; open the table's address in one");
    }
}

/// Serves the table until Ctrl-C, or until the page quits.
pub(super) fn serve(
    context: &Context,
    net: &NetArgs,
    args: &TableArgs,
    screen: FirstScreen,
    claim: Option<&Claim>,
) -> Result<ExitCode> {
    context.block_on(async {
        let interrupt = Interrupt::listen()?;
        let page = Arc::new(Page::new(context.node()?, net.options()));
        let serving = open(&context.out, &interrupt, &page, args, screen, claim);
        let served = interrupt.unless(serving).await;
        page.close().await;
        served.map(|_| ExitCode::SUCCESS)
    })
}

/// Prints the table's address and serves it until the future is dropped.
pub(super) async fn open(
    out: &Output,
    interrupt: &Interrupt,
    page: &Arc<Page>,
    args: &TableArgs,
    screen: FirstScreen,
    claim: Option<&Claim>,
) -> Result<()> {
    let screen = page.open(screen)?;
    let server = Server::bind(args.port).await?;
    if let Some(Err(error)) = claim.map(|claim| claim.publish(&server.url())) {
        out.warn(format_args!("starting facedown again will not find this table: {error}"));
    }
    let url = server.url() + &screen;
    out.json(&json!({"type": "table", "url": url}));
    out.text(format_args!("The table is at {url}\nKeep that address to yourself. Ctrl-C quits."));
    if !args.no_open {
        start_browser(out, &(server.new_ticket_url()? + &screen));
    }
    let interrupt = interrupt.clone();
    server.serve(page.clone(), move || interrupt.raise()).await
}
