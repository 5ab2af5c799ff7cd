//! `facedown cards --diff`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use facedown_core::error::{Explain, Result};
use facedown_core::games::{GameId, newest_cards};
use facedown_core::reading::Reading;
use facedown_core::report::{CardChange, CardDifference, differences_between};
use facedown_core::set_file::{game_of, load_cards};
use facedown_core::with_game;
use facedown_engine::{CardSet, Game, decode_text, set_file};
use facedown_protocol::{MAX_LOG_BYTES, VerdictKind};
use serde_json::{Value, json};

use super::card_text::Card;
use super::{Context, Output, Tone};
use crate::files;

/// How every log starts, of any format.
const LOG_START: &[u8] = b"facedown log";

/// One of the sets to compare.
struct Side<'a> {
    name: &'a Path,
    text: String,
    game: Option<GameId>,
}

/// Compares the last of `names` with the one before it, or else with the released set.
pub(super) fn run(context: &Context, names: &[PathBuf], usual_game: GameId) -> Result<()> {
    let sides = names.iter().map(|name| Side::read(context, name)).collect::<Result<Vec<_>>>()?;
    let game = sides.iter().find_map(|side| side.game).unwrap_or(usual_game);
    with_game!(game, G => {
        let mut sets = sides.iter().map(Side::load::<G>).collect::<Result<Vec<_>>>()?;
        let [new, old] = [(); 2].map(|()| sets.pop().unwrap_or_else(newest_cards::<G>));
        print(&context.out, game, &differences_between(&*old, &*new));
        let text = sides.last().map_or("", |side| &side.text);
        set_file::warnings::<G>(text, &new).iter().for_each(|warning| context.out.warn(warning));
    });
    Ok(())
}

impl<'a> Side<'a> {
    fn read(context: &Context, name: &'a Path) -> Result<Side<'a>> {
        let no_file = name.to_str().filter(|_| !name.exists());
        if let Some((game, text)) = no_file.and_then(released_set) {
            return Ok(Side { name, text: text.into(), game: Some(game) });
        }
        let stored = no_file.and_then(|name| context.home().ok()?.match_log_path(name).ok());
        let path = stored.as_deref().unwrap_or(name);
        let bytes = files::read_at_most(path, MAX_LOG_BYTES).cannot("read", path)?;
        if !bytes.starts_with(LOG_START) {
            let text = decode_text(&bytes).cannot("read the card set", path)?;
            return Ok(Side { name, game: game_of(&text), text });
        }
        let reading = Reading::of(&bytes);
        let (text, report) = (reading.card_set().explain(name.display())?, reading.verdict());
        if report.verdict != VerdictKind::Verified {
            context.out.warn(format_args!(
                "the verdict on {} is {}",
                name.display(),
                report.verdict
            ));
        }
        Ok(Side { name, text, game: report.game })
    }

    fn load<G: Game>(&self) -> Result<Arc<G::Cards>> {
        let switch = |_| "only sets of one game can be compared".into();
        load_cards::<G>(&self.text, switch).explain(self.name.display())
    }
}

fn released_set(name: &str) -> Option<(GameId, &'static str)> {
    let text = |game| with_game!(game, G => set_file::released::<G>(name).map(CardSet::source));
    GameId::ALL.iter().find_map(|game| Some((*game, text(*game)?)))
}

fn print(out: &Output, game: GameId, differences: &[CardDifference]) {
    for difference in differences {
        out.json(difference);
        let CardDifference { change, id, name, .. } = difference;
        out.styled(Tone::Strong, format_args!("{}  {id}  {name}", change.word()));
        details(difference).iter().for_each(|line| out.text(format_args!("  {line}")));
    }
    let counts = CardChange::ALL
        .map(|change| (change.word(), differences.iter().filter(|it| it.change == change).count()));
    let mut totals = json!({"type": "card-differences", "game": game});
    counts.iter().for_each(|(word, count)| totals[word] = json!(count));
    out.json(&totals);
    match differences {
        [] => out.text("No card differs."),
        _ => out.text(counts.map(|(word, count)| format!("{count} {word}")).join(", ")),
    }
}

fn details(difference: &CardDifference) -> Vec<String> {
    let (old, new) = match (&difference.old, &difference.new) {
        (_, None) => return Vec::new(),
        (None, Some(new)) => return Card::of(new).body.lines().map(str::to_owned).collect(),
        (Some(old), Some(new)) => (old, new),
    };
    if difference.fields.is_empty() {
        return vec!["works differently, although it reads the same".into()];
    }
    let fields = difference.fields.iter().filter(|field| *field != "text");
    let mut lines: Vec<String> = fields
        .map(|field| format!("{field}: {} -> {}", words(&old[field]), words(&new[field])))
        .collect();
    if old["text"] != new["text"] {
        for (sign, card) in [('-', old), ('+', new)] {
            let text = card["text"].as_str().unwrap_or_default();
            lines.extend(text.lines().map(|line| format!("{sign} {line}")));
        }
    }
    lines
}

fn words(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) if !items.is_empty() => {
            items.iter().map(words).collect::<Vec<_>>().join(", ")
        }
        Value::Null | Value::Array(_) => "none".into(),
        other => other.to_string(),
    }
}
