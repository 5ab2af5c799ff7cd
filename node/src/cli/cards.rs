//! `facedown cards`.

use std::path::PathBuf;
use std::process::ExitCode;

use facedown_core::error::Result;
use facedown_core::with_game;
use facedown_engine::decklist::nearest_name;
use facedown_engine::set_file::bans;
use facedown_engine::{CardSet, Game};
use serde_json::{Value, json};

use super::card_search::terms;
use super::card_text::Card;
use super::{Context, GameArgs, Tone, cards_diff};

/// The glossary entry in which a game says where its built-in cards come from.
const ORIGIN: &str = "Built-in cards";

/// List or search the cards, or compare two sets
#[derive(clap::Args)]
#[command(after_help = "Examples:
  facedown cards
  facedown cards nox vampire cost=3
  facedown cards unit 'cost<=2' 'attack>1'
  facedown cards --game legions trap
  facedown cards --source > my-set.ron
  facedown cards --cards my-set.ron
  facedown cards --diff my-set.ron
  facedown cards --diff final.fdlog")]
pub(super) struct Args {
    /// Show only cards that have all these words in their id, name, type or text, or that meet a
    /// comparison, as in cost=3, 'cost<=2' or rarity=rare
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    #[command(flatten)]
    game: GameArgs,
    /// Print the card set's own file, as a start for a custom set
    #[arg(long, conflicts_with = "words")]
    source: bool,
    /// Show how a set differs from the released one, or the second of two from the first. Each is
    /// a set's file, an overlay, a log, a stored match, or a released set such as astra-1
    #[arg(long, value_name = "SET", num_args = 1..=2, action = clap::ArgAction::Set)]
    #[arg(conflicts_with_all = ["words", "source", "cards"])]
    diff: Vec<PathBuf>,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<ExitCode> {
        if !self.diff.is_empty() {
            return cards_diff::run(context, &self.diff, self.game.game)
                .map(|()| ExitCode::SUCCESS);
        }
        with_game!(self.game.game, G => self.list::<G>(context))
    }

    fn list<G: Game>(&self, context: &Context) -> Result<ExitCode> {
        let ((cards, warnings), out) = (self.game.vet_cards::<G>()?, &context.out);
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
        let infos: Vec<Value> = cards.faces().map(|face| json!(cards.info(face))).collect();
        let (terms, mut shown) = (terms(&self.words), 0);
        terms.iter().filter_map(|term| term.flaw(&infos)).for_each(|flaw| out.warn(flaw));
        for (face, info) in cards.faces().zip(&infos) {
            let card = Card::of(info);
            if terms.iter().all(|term| term.matches(info, &card)) {
                shown += 1;
                out.json(&cards.info(face));
                out.styled(Tone::Strong, &card.title);
                out.text(card.body.lines().map(|line| format!("  {line}\n")).collect::<String>());
            }
        }
        warnings.iter().for_each(|warning| out.warn(warning));
        let (words, mut bans) = (self.words.join(" "), bans(&*cards));
        bans.retain(|ban| words.is_empty() || ban.is_called(&words));
        match nearest_name(&*cards, &words).filter(|_| shown == 0 && bans.is_empty()) {
            Some(name) => out.note(format!("No card matches. Did you mean \"{name}\"?")),
            None => out.text(format!("{shown} of the {} cards of {}", cards.size(), G::TITLE)),
        }
        bans.iter().for_each(|ban| out.note(format_args!("{}.", ban.refusal())));
        if let Some((_, origin)) =
            G::GLOSSARY.iter().find(|entry| entry.0 == ORIGIN && self.game.cards.is_none())
        {
            if out.is_json() { out.note(origin) } else { out.text(origin) }
        }
        Ok(ExitCode::SUCCESS)
    }
}
