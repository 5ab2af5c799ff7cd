//! `facedown cards`.

use std::process::ExitCode;

use facedown_core::error::Result;
use facedown_core::with_game;
use facedown_engine::decklist::{fold, nearest_name};
use facedown_engine::{CardInfo, CardSet, Game};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Context, GameArgs, Tone};

/// The glossary entry in which a game says where its built-in cards come from.
const ORIGIN: &str = "Built-in cards";
/// The order in which a card shows its numbers. Any others follow.
const NUMBERS: [&str; 8] =
    ["cost", "attack", "health", "influence", "power", "will", "defense", "capacity"];

/// List or search the cards
#[derive(clap::Args)]
#[command(after_help = "Examples:
  facedown cards
  facedown cards nox vampire cost=3
  facedown cards --game legions trap
  facedown cards --source > my-set.ron
  facedown cards --cards my-set.ron")]
pub(super) struct Args {
    /// Show only cards that have all these words in their id, name, type or text, or that have a
    /// number, as in cost=3
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    #[command(flatten)]
    game: GameArgs,
    /// Print the card set's own file, as a start for a custom set
    #[arg(long, conflicts_with = "words")]
    source: bool,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        with_game!(self.game.game, G => self.list::<G>(context))
    }

    fn list<G: Game>(&self, context: &Context) -> Result<ExitCode> {
        let (cards, out) = (self.game.load_cards::<G>()?, &context.out);
        if self.source {
            out.json(&json!({"type": "card-set", "source": cards.source()}));
            // Byte for byte, since a set is named by its hash; a custom one is someone else's text.
            let source = cards.source().strip_suffix('\n').unwrap_or(cards.source());
            if self.game.cards.is_none() {
                out.raw(source)
            } else {
                out.text(source)
            }
            return Ok(ExitCode::SUCCESS);
        }
        let mut shown = 0;
        for info in cards.faces().map(|face| cards.info(face)) {
            let card = Card::of(&info);
            if self.words.iter().all(|word| card.has(word)) {
                shown += 1;
                out.json(&info);
                out.styled(Tone::Strong, &card.title);
                out.text(card.body.lines().map(|line| format!("  {line}\n")).collect::<String>());
            }
        }
        cards.warnings().iter().for_each(|warning| out.warn(warning));
        let words = self.words.join(" ");
        match nearest_name(&*cards, &words).filter(|_| shown == 0) {
            Some(name) => out.note(format!("No card matches. Did you mean \"{name}\"?")),
            None => out.text(format!("{shown} of the {} cards of {}", cards.size(), G::TITLE)),
        }
        if let Some((_, origin)) =
            G::GLOSSARY.iter().find(|entry| entry.0 == ORIGIN && self.game.cards.is_none())
        {
            if out.is_json() { out.note(origin) } else { out.text(origin) }
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// A card in words.
struct Card {
    title: String,
    body: String,
    numbers: Vec<(String, String)>,
}

impl Card {
    fn of(info: &CardInfo<impl Serialize>) -> Card {
        let (mut traits, mut numbers) = (Vec::new(), Vec::new());
        for (name, value) in json!(info.stats).as_object().into_iter().flatten() {
            match value {
                Value::Bool(true) => traits.push(name.clone()),
                Value::Number(number) => numbers.push((name.clone(), number.to_string())),
                Value::String(text) if NUMBERS.contains(&name.as_str()) => {
                    numbers.push((name.clone(), text.clone()))
                }
                Value::String(text) if fold(text) != info.kind => traits.push(text.clone()),
                _ => {}
            }
        }
        numbers.sort_by_key(|(name, _)| {
            NUMBERS.iter().position(|known| known == name).unwrap_or(NUMBERS.len())
        });
        traits.push(info.kind.to_string());
        let subtypes = if info.subtypes.is_empty() {
            String::new()
        } else {
            format!(" ({})", info.subtypes.join(" "))
        };
        let stats: Vec<String> =
            numbers.iter().map(|(name, value)| format!("{name} {value}")).collect();
        let body = format!("{}{subtypes}; {}\n{}", traits.join(" "), stats.join(", "), info.text);
        Card { title: format!("{}  {}", info.id, info.name), body, numbers }
    }

    fn has(&self, word: &str) -> bool {
        match word.split_once('=') {
            Some((name, value)) => self.numbers.iter().any(|number| {
                number.0.eq_ignore_ascii_case(name) && number.1.eq_ignore_ascii_case(value)
            }),
            None => {
                let text = format!("{} {}", self.title, self.body);
                // Start where a word does, or "nox" would be found in "an ox".
                let words: Vec<String> = text.split_whitespace().map(fold).collect();
                (0..words.len()).any(|start| words[start..].concat().starts_with(&fold(word)))
            }
        }
    }
}
