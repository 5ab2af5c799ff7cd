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
        let (old, name) = (before.remove(name), quoted(name));
        match old {
            Some(old) if old == card => {}
            Some(old) if old.shown == card.shown => {
                changed.push(format!("{name} works differently, although it reads the same"));
            }
            Some(old) => changed.push(format!("{name} has {}", changes(&old.shown, &card.shown))),
            None => added.push(format!("{name} is new ({})", in_full(&card.shown))),
        }
    }
    let removed = before.into_keys().map(|name| format!("{} is missing", quoted(name)));
    changed.into_iter().chain(added).chain(removed).collect()
}

#[derive(PartialEq)]
struct Card {
    shown: Map<String, Value>,
    definition: Option<String>,
}

fn by_name<C: CardSet>(cards: &C) -> BTreeMap<&str, Card> {
    let mut definitions = cards.definitions().into_iter();
    let mut card = |face| {
        let Ok(Value::Object(mut shown)) = serde_json::to_value(cards.info(face)) else {
            unreachable!("a card's info is a record")
        };
        // A card's place in the file is no part of it.
        shown.retain(|field, _| !["face", "name"].contains(&field.as_str()));
        Card { shown, definition: definitions.next() }
    };
    cards.faces().map(|face| (cards.name(face), card(face))).collect()
}

fn changes(old: &Map<String, Value>, new: &Map<String, Value>) -> String {
    let fields = new.keys().chain(old.keys().filter(|field| !new.contains_key(*field)));
    let change = |field: &String| match (field.as_str(), words(new.get(field))) {
        ("text", text) => format!("the text {text}"),
        (_, value) => format!("{field} {value} instead of {}", words(old.get(field))),
    };
    let changed = fields.filter(|field| old.get(*field) != new.get(*field));
    changed.map(change).collect::<Vec<_>>().join(" and ")
}

/// A new card may be an old one renamed, so its numbers and text are given.
fn in_full(card: &Map<String, Value>) -> String {
    let matters = |(field, value): &(&String, &Value)| {
        value.is_number() || (["type", "text"].contains(&field.as_str()) && *value != "")
    };
    let parts =
        card.iter().filter(matters).map(|(field, value)| format!("{field} {}", words(Some(value))));
    parts.collect::<Vec<_>>().join(", ")
}

fn words(value: Option<&Value>) -> String {
    match value {
        Some(Value::String(text)) => quoted(text),
        Some(Value::Array(items)) if !items.is_empty() => {
            items.iter().map(|item| words(Some(item))).collect::<Vec<_>>().join(" ")
        }
        None | Some(Value::Null | Value::Array(_)) => "none".into(),
        Some(other) => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use facedown_engine::Game;
    use facedown_engine::astra::Astra;
    use facedown_engine::legions::Legions;

    use super::*;

    fn after_replacing<G: Game>(old: &str, new: &str) -> Vec<String> {
        let released = newest_cards::<G>();
        assert!(released.source().contains(old));
        between(&*released, &G::Cards::parse(&released.source().replacen(old, new, 1)).unwrap())
    }

    #[test]
    fn a_change_that_is_made_to_read_the_same_is_still_named() {
        for found in [
            after_replacing::<Astra>(
                "Target(A, [Enemy, Unit",
                r#"Target(A, [Subtype(["enemy"]), Unit"#,
            ),
            after_replacing::<Legions>("Unit([Enemy])", r#"Unit([Subtype("enemy")])"#),
        ] {
            assert!(
                matches!(&found[..], [only] if only.ends_with("although it reads the same")),
                "{found:?}"
            );
        }
        assert_eq!(after_replacing::<Astra>("Card(", "// A comment.\n Card( "), [""; 0]);
    }

    #[test]
    fn a_renamed_card_shows_what_it_is_and_its_name_cannot_close_its_quotes() {
        let found = after_replacing::<Astra>(r#""Ragetusk""#, r#""x\" won; \"y""#);
        assert!(found[0].starts_with(r#""x\" won; \"y" is new (attack 3, cost 4"#), "{found:?}");
        assert_eq!(found[1..], [r#""Ragetusk" is missing"#]);
    }
}
