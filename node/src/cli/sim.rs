//! `facedown sim`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::{Arg, ArgAction, ArgMatches, FromArgMatches, value_parser};
use facedown_core::bot::BotSpec;
use facedown_core::error::{Error, Explain, Result};
use facedown_core::play::DeckChoice;
use facedown_core::with_game;
use facedown_engine::bot::{BotKind, Strategy};
use facedown_engine::{Deck, Game};
use facedown_protocol::Terms;
use serde_json::json;

use super::seat_args::ProgramArgs;
use super::signals::{INTERRUPTED_EXIT, Interrupt};
use super::{Context, GameArgs, Output};
use crate::sim::{Comparison, Failure, Named, Plan, Shard, Side};

/// The `--deck` that stands for a new random legal deck in each game.
const RANDOM_DECK: &str = "random";
/// The largest gauntlet.
const MAX_OPPONENTS: usize = 1000;
/// Where in the home a failed game goes, without `--save`.
const FAILURES_FOLDER: &str = "sim";
/// How often progress is noted where there is no status line to rewrite.
const NOTE_INTERVAL: Duration = Duration::from_secs(10);

/// Play many games between bots, and report who wins and with which cards
#[derive(clap::Args)]
#[command(after_help = "Examples:
  facedown sim --deck blood-pact --deck unity --games 2000
  facedown sim --deck unity --bot search --bot greedy --games 20 --save logs
  facedown sim --bot-cmd 'python3 bot.py' --bot random --games 100
  facedown sim --deck old.txt --compare new.txt --against unity --against blood-pact
  facedown sim --game legions --deck random --bot random --check")]
pub(super) struct Args {
    /// Side A's deck, then B's: a file, a name, or `random`; one serves both [default: the first
    /// two built-in decks]
    #[arg(long = "deck", value_name = "DECK")]
    decks: Vec<PathBuf>,
    /// A new version of the one --deck: both play the same games, and the difference is reported
    #[arg(long, value_name = "DECK", requires = "decks", conflicts_with_all = ["save", "check", "probe_every"])]
    compare: Option<PathBuf>,
    /// With --compare, the opponents' decks [default: the built-in decks]
    #[arg(long, value_name = "DECK", num_args = 1.., requires = "compare")]
    against: Vec<PathBuf>,
    #[command(flatten)]
    bots: Bots,
    #[command(flatten)]
    game: GameArgs,
    /// How many games to play, over all shards; with --compare, against each opponent
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = value_parser!(u64).range(1..=1_000_000_000_000))]
    games: u64,
    /// The same seed gives the same results
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Play only games K, K+N, K+2N and so on, to split a run across N machines
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,
    /// Print the results as CSV
    #[arg(long)]
    csv: bool,
    /// Write each game's log into this folder [default: only a failed game's, into `sim` in the home]
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Check the rules at every step, and list the cards that were never played
    #[arg(long)]
    check: bool,
    /// With --check, run the costly probes at one decision in N
    #[arg(long, value_name = "N", default_value_t = 200, requires = "check")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    probe_every: u32,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        with_game!(self.game.game, G => self.simulate::<G>(context))
    }

    fn simulate<G: Strategy>(&self, context: &Context) -> Result<ExitCode> {
        let out = &context.out;
        if self.csv && out.is_json() {
            return Err(Error::new("choose --csv or --json, not both"));
        }
        let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() as u16);
        let threads = self.threads.unwrap_or(cores);
        if let Some(new) = &self.compare {
            return self.compare::<G>(context, new, threads);
        }
        let plan = Arc::new(self.plan::<G>(context)?);
        let (shared, progress) = (plan.clone(), progress(out.clone()));
        let Some(ended) = unless_interrupted(context, move || shared.run(threads, progress))?
        else {
            return Ok(INTERRUPTED_EXIT.into());
        };
        let report = ended.map_err(|failure| save_failed(context, &plan, &failure))?;
        report.cards.iter().for_each(|card| out.json(card));
        out.json(&report);
        out.text(if self.csv { report.csv() } else { report.to_string() });
        Ok(ExitCode::SUCCESS)
    }

    fn compare<G: Strategy>(
        &self,
        context: &Context,
        new: &Path,
        threads: u16,
    ) -> Result<ExitCode> {
        let out = &context.out;
        let (comparison, progress) = (self.comparison::<G>(context, new)?, progress(out.clone()));
        let Some(report) = unless_interrupted(context, move || comparison.run(threads, progress))?
        else {
            return Ok(INTERRUPTED_EXIT.into());
        };
        let report = report?;
        report.matchups.iter().for_each(|matchup| out.json(matchup));
        out.json(&report);
        out.text(if self.csv { report.csv() } else { report.to_string() });
        Ok(ExitCode::SUCCESS)
    }

    fn comparison<G: Game>(&self, context: &Context, new: &Path) -> Result<Comparison<G>> {
        let [old] = &self.decks[..] else {
            return Err(Error::new(
                "with --compare, give --deck once, and the opponents with --against",
            ));
        };
        if self.against.len() > MAX_OPPONENTS {
            return Err(Error::new(format!("a gauntlet may have at most {MAX_OPPONENTS} decks")));
        }
        let cards = self.game.load_cards::<G>()?;
        let version = |name: &Path| match load_deck::<G>(context, &cards, name)? {
            Named { name, deck: Some(deck) } => Ok(Named { name, deck }),
            _ => Err(Error::new("only an opponent can be `random`: compare two lists")),
        };
        let versions = [version(old)?, version(new)?];
        if versions[0].deck.main() == versions[1].deck.main() {
            context.out.warn("the versions have the same deck, and a sideboard is never played");
        }
        let starters: Vec<PathBuf> = G::STARTER_DECKS.iter().map(|deck| deck.0.into()).collect();
        let opponents = if self.against.is_empty() { &starters } else { &self.against };
        let gauntlet = opponents.iter().map(|name| load_deck::<G>(context, &cards, name));
        let (gauntlet, bots) = (gauntlet.collect::<Result<_>>()?, self.bots()?);
        let Args { seed, games: rounds, shard, .. } = *self;
        Ok(Comparison { cards, versions, gauntlet, bots, seed, rounds, shard })
    }

    fn bots(&self) -> Result<[BotSpec; 2]> {
        let greedy = [(); 2].map(|()| BotSpec::BuiltIn(BotKind::Greedy));
        for_both_sides(&self.bots.0, greedy, "--bot or --bot-cmd")
    }

    fn plan<G: Game>(&self, context: &Context) -> Result<Plan<G>> {
        let cards = self.game.load_cards::<G>()?;
        let starters = [0, 1].map(|side| PathBuf::from(G::STARTER_DECKS[side].0));
        let decks = for_both_sides(&self.decks, starters, "--deck")?;
        let bots = self.bots()?;
        let [a, b] = [0, 1].map(|side| {
            let Named { name, deck } = load_deck::<G>(context, &cards, &decks[side])?;
            Ok::<_, Error>(Side { name, deck, bot: bots[side].clone() })
        });
        let (check, save) = (self.check.then_some(self.probe_every), self.save.clone());
        let terms = Terms::new::<G>(&cards);
        let Args { seed, games, shard, .. } = *self;
        Ok(Plan { cards, sides: [a?, b?], terms, check, save, seed, games, shard })
    }
}

/// What `run` gives, or `None` after Ctrl-C.
fn unless_interrupted<T: Send + 'static>(
    context: &Context,
    run: impl FnOnce() -> T + Send + 'static,
) -> Result<Option<T>> {
    let ended = context.block_on(async {
        let interrupt = Interrupt::listen()?;
        let run = tokio::task::spawn_blocking(run);
        interrupt.unless(async { run.await.explain("the run failed") }).await
    });
    context.out.progress("");
    ended
}

/// Shows how far a run has come.
fn progress(out: Output) -> impl FnMut(u64, u64) {
    let mut noted = Instant::now();
    move |done, games| {
        let status = format!("{done} of {games} games ({}%)", done * 100 / games.max(1));
        out.progress(&status);
        if !std::io::stderr().is_terminal() && noted.elapsed() >= NOTE_INTERVAL {
            noted = Instant::now();
            out.note(status);
        }
    }
}

/// Saves the game that failed, and gives the error, which says where.
fn save_failed<G: Game>(context: &Context, plan: &Plan<G>, failure: &Failure<G>) -> Error {
    let in_home = || Ok(context.home()?.path().join(FAILURES_FOLDER));
    let folder = plan.save.clone().map_or_else(in_home, Ok);
    let error = &failure.error;
    match folder.and_then(|folder| failure.save(&plan.terms, &folder)) {
        Ok(None) => error.clone(),
        Ok(Some(log)) => {
            let log = log.display().to_string();
            context.out.json(&json!({"type": "failed-game", "number": failure.number, "log": log}));
            Error::new(format!("{error}\nThe game so far is saved as {log}"))
        }
        Err(why) => Error::new(format!("{error}\nThe game could not be saved: {why}")),
    }
}

/// `random` gives no deck.
fn load_deck<G: Game>(
    context: &Context,
    cards: &G::Cards,
    path: &Path,
) -> Result<Named<Option<Deck>>> {
    let name = path.display().to_string();
    if path == Path::new(RANDOM_DECK) {
        return Ok(Named { name, deck: None });
    }
    let (deck, warnings) = DeckChoice::Argument(path.into()).deck::<G>(&context.home()?, cards)?;
    warnings.iter().for_each(|warning| context.out.warn(warning));
    Ok(Named { name, deck: Some(deck) })
}

fn for_both_sides<T: Clone>(given: &[T], default: [T; 2], option: &str) -> Result<[T; 2]> {
    match given {
        [] => Ok(default),
        [both] => Ok([both.clone(), both.clone()]),
        [a, b] => Ok([a.clone(), b.clone()]),
        _ => Err(Error::new(format!("a game has two sides, so give {option} at most twice"))),
    }
}

/// Every `--bot` and `--bot-cmd`, in the order in which they were typed.
struct Bots(Vec<BotSpec>);

impl clap::Args for Bots {
    fn augment_args(command: clap::Command) -> clap::Command {
        let option = |name| Arg::new(name).long(name).action(ArgAction::Append);
        let bot = option("bot").value_name("BOT").value_parser(value_parser!(BotKind)).help(
            "Side A's bot, then B's: random, greedy, search-easy, search, search-hard or \
             search:N; one serves both [default: greedy]",
        );
        let program =
            option("bot-cmd").value_name("COMMAND").help("A program in the place of a --bot");
        ProgramArgs::augment_args(command.args([bot, program]))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Bots::augment_args(command)
    }
}

impl FromArgMatches for Bots {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Bots, clap::Error> {
        let timeout = ProgramArgs::from_arg_matches(matches)?.timeout();
        let places = |name| matches.indices_of(name).into_iter().flatten();
        let bots = matches.get_many("bot").into_iter().flatten().copied().map(BotSpec::BuiltIn);
        let commands = matches.get_many::<String>("bot-cmd").into_iter().flatten().cloned();
        let programs = commands.map(|command| BotSpec::Program { command, timeout });
        let mut bots: Vec<_> =
            places("bot").zip(bots).chain(places("bot-cmd").zip(programs)).collect();
        bots.sort_unstable_by_key(|(place, _)| *place);
        Ok(Bots(bots.into_iter().map(|(_, bot)| bot).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Bots::from_arg_matches(matches)?;
        Ok(())
    }
}
