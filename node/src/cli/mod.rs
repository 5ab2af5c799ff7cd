//! The command line. Each command has a file here, with its arguments and a `run` method.

mod card_search;
mod card_text;
mod cards;
mod cards_diff;
mod completions;
mod deck;
mod demo;
mod doctor;
mod export;
mod fetch;
mod follow;
mod game_args;
mod host;
mod id;
mod import;
mod join;
mod log;
mod match_args;
mod matches;
mod narrator;
mod output;
mod publish;
mod relay;
mod replay;
mod results;
mod resume;
mod scenario;
mod seat_args;
mod serving;
mod settings;
mod signals;
mod sim;
mod table;
mod terminal;
mod terms_args;
mod totals;
mod tournament;
mod verdict;
mod verify;
mod watch;
mod witness;

use std::io::{IsTerminal, stderr, stdin};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Parser, Subcommand};
use facedown_core::error::{Explain, Result};
use facedown_core::home::Home;
use facedown_core::play::Node;

use self::game_args::GameArgs;
use self::output::{Output, Tone};
use crate::platform::Native;

/// For anything that could not be done. It is never 1, which means "cheated" or "illegal".
const ERROR_EXIT: u8 = 2;

/// Play trading card games over the internet, with no server and no need to trust your opponent
#[derive(Parser)]
#[command(name = "facedown", version)]
#[command(after_help = "Examples:
  facedown         Open the table in your browser
  facedown demo    Watch two bots play, then verify their log")]
struct Cli {
    /// The folder for your key, decks and matches [default: the platform's data folder]
    #[arg(long, global = true, value_name = "DIR", help_heading = "Global options")]
    home: Option<PathBuf>,
    /// Print one JSON object a line, and nothing else, on standard output
    #[arg(long, global = true, help_heading = "Global options")]
    json: bool,
    #[command(flatten)]
    table: table::Args,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Host(host::Args),
    Join(join::Args),
    Resume(resume::Args),
    Watch(watch::Args),
    Tournament(tournament::Args),
    Demo(demo::Args),
    Verify(verify::Args),
    Log(log::Args),
    Matches(matches::Args),
    Id(id::Args),
    Settings(settings::Args),
    Export(export::Args),
    Import(import::Args),
    Replay(replay::Args),
    Fetch(fetch::Args),
    Publish(publish::Args),
    Relay(relay::Args),
    Witness(witness::Args),
    Doctor(doctor::Args),
    Deck(deck::Args),
    Cards(cards::Args),
    Scenario(scenario::Args),
    Sim(sim::Args),
    Completions(completions::Args),
}

impl Command {
    fn run(self, context: &Context) -> Result<ExitCode> {
        match self {
            Command::Host(args) => args.run(context),
            Command::Join(args) => args.run(context),
            Command::Resume(args) => args.run(context),
            Command::Watch(args) => args.run(context),
            Command::Tournament(args) => args.run(context),
            Command::Demo(args) => args.run(context),
            Command::Verify(args) => args.run(context),
            Command::Log(args) => args.run(context),
            Command::Matches(args) => args.run(context),
            Command::Id(args) => args.run(context),
            Command::Settings(args) => args.run(context),
            Command::Export(args) => args.run(context),
            Command::Import(args) => args.run(context),
            Command::Replay(args) => args.run(context),
            Command::Fetch(args) => args.run(context),
            Command::Publish(args) => args.run(context),
            Command::Relay(args) => args.run(context),
            Command::Witness(args) => args.run(context),
            Command::Doctor(args) => args.run(context),
            Command::Deck(args) => args.run(context),
            Command::Cards(args) => args.run(context),
            Command::Scenario(args) => args.run(context),
            Command::Sim(args) => args.run(context),
            Command::Completions(args) => args.run(context),
        }
    }
}

/// What every command is given.
struct Context {
    home: Option<PathBuf>,
    out: Output,
}

impl Context {
    /// The home that `--home` names, or the standard one.
    fn home(&self) -> Result<Home> {
        let named = self.home.as_ref().map(crate::Home::at);
        Ok(named.map_or_else(crate::Home::standard, Ok)?.core())
    }

    /// The same, for a command that goes by its settings: it warns of any that are broken.
    fn home_with_settings(&self) -> Result<Home> {
        let home = self.home()?;
        home.warnings().iter().for_each(|warning| self.out.warn(warning));
        Ok(home)
    }

    /// The node of that home.
    fn node(&self) -> Result<Node> {
        Node::open(self.home_with_settings()?, Arc::new(Native))
    }

    /// Runs `work` on a runtime of its own. Tasks that are left over end with it.
    fn block_on<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let runtime = tokio::runtime::Runtime::new().explain("cannot start the runtime")?;
        let result = runtime.block_on(work);
        runtime.shutdown_background();
        result
    }
}

/// Runs the command on the process's command line, and gives its exit code.
pub fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|mistake| exit_with_usage(&mistake));
    start_tracing();
    let context = Context { home: cli.home, out: Output::new(cli.json) };
    let result = match cli.command {
        Some(command) => cli.table.refuse().and_then(|()| command.run(&context)),
        None => cli.table.run(&context),
    };
    crate::pipe::end_all();
    let result = result.and_then(|code| context.out.check().map(|()| code));
    result.unwrap_or_else(|error| {
        context.out.error(&error);
        keep_window_open(&context.out);
        ExitCode::from(ERROR_EXIT)
    })
}

/// Windows closes a double click's window with the program, before an error can be read.
fn keep_window_open(out: &Output) {
    let may_be_double_click = cfg!(windows) && std::env::args_os().len() == 1;
    if may_be_double_click && stdin().is_terminal() && stderr().is_terminal() {
        out.note("Press Enter to close.");
        let _ = stdin().read_line(&mut String::new());
    }
}

/// Prints help or a usage error as clap does, and the error as JSON too if that was asked for.
fn exit_with_usage(mistake: &clap::Error) -> ! {
    if mistake.use_stderr() && std::env::args_os().any(|argument| argument == "--json") {
        let text = mistake.to_string();
        let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        Output::new(true).json_error(cause);
    }
    mistake.exit()
}

/// Sends diagnostics to standard error if `FACEDOWN_LOG` asks, as in `debug` or `libp2p=trace`.
fn start_tracing() {
    use tracing_subscriber::prelude::*;
    let wanted = std::env::var("FACEDOWN_LOG").ok();
    if let Some(Ok(targets)) =
        wanted.map(|text| text.parse::<tracing_subscriber::filter::Targets>())
    {
        let layer = tracing_subscriber::fmt::layer().with_writer(stderr);
        tracing_subscriber::registry().with(layer).with(targets).init();
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    fn assert_has_examples(command: &clap::Command) {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let is_group = command.is_subcommand_required_set();
        assert!(is_group || help.contains("facedown "), "{} has no example", command.get_name());
        command.get_subcommands().for_each(assert_has_examples);
    }

    #[test]
    fn every_command_is_well_formed_and_has_an_example() {
        Cli::command().debug_assert();
        assert_has_examples(&Cli::command());
    }
}
