//! `facedown deck`.

use std::path::PathBuf;
use std::process::ExitCode;

use facedown_core::error::{Error, Result};
use facedown_core::home::NamedDeck;
use facedown_core::with_game;
use facedown_engine::decklist::{self, DeckList, Format, counts};
use facedown_engine::{CardSet, Deck, Face, Game};
use facedown_protocol::fingerprint;
use serde_json::{Value, json};

use super::{Context, GameArgs, Tone};

/// Check, convert and list decks
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Check(Check),
    Export(Export),
    List(List),
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        match self.command {
            Command::Check(args) => with_game!(args.source.game.game, G => args.run::<G>(context)),
            Command::Export(args) => with_game!(args.source.game.game, G => args.run::<G>(context)),
            Command::List(args) => with_game!(args.game.game, G => args.run::<G>(context)),
        }
    }
}

#[derive(clap::Args)]
struct Source {
    /// A deck list as text, CSV or JSON, or the name of a built-in or saved deck
    deck: PathBuf,
    #[command(flatten)]
    game: GameArgs,
}

impl Source {
    fn read<G: Game>(&self, context: &Context, cards: &G::Cards) -> Result<DeckList> {
        Ok(decklist::read_bytes::<G>(cards, &context.home()?.deck_list::<G>(&self.deck)?))
    }
}

/// Say whether a deck is legal, with every problem, and give its fingerprint
#[derive(clap::Args)]
#[command(after_help = "Exits with 0 if the deck is legal and 1 if it is not.

Examples:
  facedown deck check my-deck.txt
  facedown deck check ember-host --game legions")]
struct Check {
    #[command(flatten)]
    source: Source,
}

impl Check {
    fn run<G: Game>(&self, context: &Context) -> Result<ExitCode> {
        let cards = self.source.game.load_cards::<G>()?;
        let list = self.source.read::<G>(context, &cards)?;
        let summary = Summary::of::<G>(&cards, &list);
        context.out.json(&summary.json::<G>(&cards));
        let name = list.title.clone().unwrap_or_else(|| self.source.deck.display().to_string());
        match &summary.fingerprint {
            Some(fingerprint) => {
                context.out.styled(Tone::Good, format!("{name} is legal in {}", G::TITLE));
                context.out.text(format!("  {}\n  fingerprint {fingerprint}", summary.sizes()));
            }
            None => context.out.styled(Tone::Bad, format!("{name} is not legal in {}", G::TITLE)),
        }
        list.problems.iter().for_each(|problem| context.out.text(format!("  {problem}")));
        list.notes.iter().for_each(|note| context.out.text(format!("  note: {note}")));
        Ok(if list.problems.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

/// Print a deck as a tidy list, in plain text or JSON
#[derive(clap::Args)]
#[command(after_help = "Examples:
  facedown deck export blood-pact > my-deck.txt
  facedown deck export my-deck.txt --format json > my-deck.json")]
struct Export {
    #[command(flatten)]
    source: Source,
    /// How to write it
    #[arg(long, value_enum, default_value = "text")]
    format: FormatName,
    /// Leave the sideboard out, for a program that knows no sideboards
    #[arg(long)]
    no_sideboard: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    /// A count and a name on each line
    #[value(alias = "txt", alias = "plain")]
    Text,
    /// An array of objects with a count and a name
    #[value(alias = "tts")]
    Json,
}

impl Export {
    fn run<G: Game>(&self, context: &Context) -> Result<ExitCode> {
        let cards = self.source.game.load_cards::<G>()?;
        let list = self.source.read::<G>(context, &cards)?;
        list.notes.iter().for_each(|note| context.out.note(format!("note: {note}")));
        list.problems.iter().for_each(|problem| context.out.warn(problem));
        if !list.is_whole {
            let name = self.source.deck.display();
            return Err(Error::new(format!(
                "{name} cannot be read in full, so cards would be lost"
            )));
        }
        let side = if self.no_sideboard { &[] } else { list.deck.side() };
        let deck = Deck::new(list.deck.main().to_vec(), side.to_vec());
        let (name, format) = match self.format {
            FormatName::Text => ("text", Format::Text),
            FormatName::Json => ("json", Format::Json),
        };
        let text = decklist::export::<G>(&cards, &deck, format);
        context.out.json(&json!({"type": "deck-export", "format": name, "list": text}));
        context.out.text(text.trim_end());
        Ok(ExitCode::SUCCESS)
    }
}

/// List the built-in decks and the ones that you have saved
#[derive(clap::Args)]
#[command(after_help = "Example:
  facedown deck list --game legions")]
struct List {
    #[command(flatten)]
    game: GameArgs,
}

impl List {
    fn run<G: Game>(&self, context: &Context) -> Result<ExitCode> {
        let (cards, home) = (self.game.load_cards::<G>()?, context.home()?);
        let decks = home.decks::<G>();
        decks.warnings.iter().for_each(|warning| context.out.warn(warning));
        let width = decks.all.iter().map(|deck| deck.name.chars().count()).max().unwrap_or(0);
        for NamedDeck { name, built_in: is_built_in, list: file } in decks.all {
            let list = decklist::read_bytes::<G>(&cards, file.as_deref().unwrap_or_default());
            let summary = Summary::of::<G>(&cards, &list);
            let mut object = summary.json::<G>(&cards);
            object["name"] = json!(name);
            object["built_in"] = json!(is_built_in);
            if let Err(error) = &file {
                object["problems"] = json!([error.to_string()]);
            }
            context.out.json(&object);
            let origin = if is_built_in { "built in" } else { "saved" };
            let state = match summary.fingerprint {
                Some(_) => summary.sizes(),
                None if file.is_err() => "cannot be read".into(),
                None if list.is_whole => format!("{}, not legal", summary.sizes()),
                None => "has cards that are not in this set, or lines that cannot be read".into(),
            };
            let notes = if list.notes.is_empty() { "" } else { "; `deck check` has notes on it" };
            context.out.text(format!("{name:width$}  {origin:8}  {state}{notes}"));
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// A list's parts as players count them.
struct Summary<'a> {
    list: &'a DeckList,
    main: Vec<Face>,
    bases: Vec<Face>,
    /// Only a legal deck has one.
    fingerprint: Option<String>,
}

impl Summary<'_> {
    fn of<'a, G: Game>(cards: &G::Cards, list: &'a DeckList) -> Summary<'a> {
        let (bases, main) =
            list.deck.main().iter().partition(|face| G::starts_aside(cards, **face));
        let fingerprint = list.problems.is_empty().then(|| fingerprint::<G>(cards, &list.deck));
        Summary { list, main, bases, fingerprint }
    }

    fn sizes(&self) -> String {
        let mut text = format!("{} cards", self.main.len());
        for (count, what) in
            [(self.bases.len(), "bases"), (self.list.deck.side().len(), "in the sideboard")]
        {
            if count > 0 {
                text += &format!(", {count} {what}");
            }
        }
        text
    }

    fn json<G: Game>(&self, cards: &G::Cards) -> Value {
        let texts = |remarks: &[decklist::Remark]| {
            remarks.iter().map(ToString::to_string).collect::<Vec<_>>()
        };
        let mut object = json!({
            "type": "deck",
            "legal": self.list.problems.is_empty(),
            "title": self.list.title,
            "main": counts(cards, &self.main),
            "side": counts(cards, self.list.deck.side()),
            "problems": texts(&self.list.problems),
            "notes": texts(&self.list.notes),
            "fingerprint": self.fingerprint,
        });
        if cards.faces().any(|face| G::starts_aside(cards, face)) {
            object["bases"] = json!(counts(cards, &self.bases));
        }
        object
    }
}
