//! How a custom card set differs from the released one, as a player would read the cards.

use std::collections::BTreeMap;

use facedown_engine::CardSet;
use facedown_protocol::{Terms, card_set};
use serde_json::{Map, Value};

use crate::games::{GameId, newest_cards};
use crate::text::quoted;
use crate::with_game;

/// How the terms' custom set differs; `None` if they have none, or it does not load.
pub(crate) fn card_differences(terms: &Terms) -> Option<Vec<String>> {
    terms.custom_cards.as_ref()?;
    with_game!(terms.game.parse::<GameId>().ok()?, G => {
        Some(between(&*newest_cards::<G>(), &*card_set::<G>(terms).ok()?))
    })
}

/// A phrase for each card that was changed, then for each that was added or removed. Whatever the
/// set's author wrote is in quotes.
fn between<C: CardSet>(released: &C, custom: &C) -> Vec<String> {
    let (mut before, mut changed, mut added) = (by_name(released), Vec::new(), Vec::new());
    for (name, card) in by_name(custom) {
        match before.remove(name) {
            Some(old) if old == card => {}
            Some(old) => changed.push(format!("{} has {}", quoted(name), changes(&old, &card))),
            None => added.push(format!("{} is new", quoted(name))),
        }
    }
    let removed = before.into_keys().map(|name| format!("{} is missing", quoted(name)));
    changed.into_iter().chain(added).chain(removed).collect()
}

fn by_name<C: CardSet>(cards: &C) -> BTreeMap<&str, Map<String, Value>> {
    let fields = |face| match serde_json::to_value(cards.info(face)) {
        // A card's place in the file is no part of it.
        Ok(Value::Object(fields)) => {
            fields.into_iter().filter(|(field, _)| field != "face").collect()
        }
        _ => Map::new(),
    };
    cards.faces().map(|face| (cards.name(face), fields(face))).collect()
}

fn changes(old: &Map<String, Value>, new: &Map<String, Value>) -> String {
    let fields = new.keys().chain(old.keys().filter(|field| !new.contains_key(*field)));
    let change = |field: &String| match (field.as_str(), words(new.get(field))) {
        ("text", text) => format!("the text {text}"),
        (_, value) => format!("{field} {value} instead of {}", words(old.get(field))),
    };
    fields
        .filter(|field| old.get(*field) != new.get(*field))
        .map(change)
        .collect::<Vec<_>>()
        .join(" and ")
}

fn words(value: Option<&Value>) -> String {
    match value {
        None | Some(Value::Null) => "none".into(),
        Some(Value::String(text)) => quoted(text),
        Some(Value::Array(items)) => {
            quoted(&items.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" "))
        }
        Some(other) => other.to_string(),
    }
}
