//! Prints a player's totals.

use facedown_core::games::GameId;
use facedown_core::home::{DeckTotal, OpponentTotal, PlayedDeck, Tally, Totals};
use facedown_core::text::quoted;
use serde::Serialize;

use super::{Output, Tone};

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
enum Line<'a> {
    Total(&'a Tally),
    DeckTotal(&'a DeckTotal),
    OpponentTotal(&'a OpponentTotal),
}

pub(super) fn print(out: &Output, totals: &Totals) {
    out.json(&Line::Total(&totals.all));
    if totals.all.matches() == 0 {
        return;
    }
    // Names come last, where no width or wording of theirs can upset the figures.
    let heading =
        |what: &str| out.styled(Tone::Strong, format!("  won   lost  drawn  undecided  {what}"));
    let row = |Tally { won, lost, drawn, undecided }: &Tally, what: String| {
        out.text(format_args!("{won:5}  {lost:5}  {drawn:5}  {undecided:9}  {what}"));
    };
    heading("deck");
    for total in &totals.decks {
        out.json(&Line::DeckTotal(total));
        let deck = total.deck.as_ref().map_or("an unknown deck".into(), deck_title);
        row(&total.tally, format!("{:7}  {deck}", total.game.map_or("-", GameId::id)));
    }
    out.text("");
    heading("opponent");
    for total @ OpponentTotal { opponent, practice, tally } in &totals.opponents {
        out.json(&Line::OpponentTotal(total));
        let name = match opponent.name.as_str() {
            _ if *practice => "the practice bot".into(),
            "" => "unnamed".into(),
            name => quoted(name),
        };
        row(tally, format!("{:.12}  {name}", opponent.key));
    }
    out.text("");
    row(&totals.all, "in all".into());
}

pub(super) fn deck_title(deck: &PlayedDeck) -> String {
    match &deck.name {
        Some(name) if deck.built_in => name.clone(),
        Some(name) => quoted(name),
        None => format!("deck {:.12}", deck.fingerprint),
    }
}
