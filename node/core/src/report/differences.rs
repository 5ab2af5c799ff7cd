//! How one card set differs from another, as a player would read the cards.

use std::collections::{BTreeMap, BTreeSet};

use facedown_engine::CardSet;
use facedown_engine::set_file::bans;
use facedown_protocol::{Terms, card_set};
use serde::Serialize;
use serde_json::{Value, json};

use crate::games::{GameId, newest_cards};
use crate::text::quoted;
use crate::with_game;

/// What became of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "&str")]
pub enum CardChange {
    /// Both sets have its name.
    Changed,
    /// Only the new set has.
    Added,
    /// Only the old set has, and the new one says that it bans it.
    Banned,
    /// Only the old set has.
    Removed,
}

impl CardChange {
    /// In the order in which differences are listed.
    pub const ALL: [CardChange; 4] =
        [CardChange::Changed, CardChange::Added, CardChange::Banned, CardChange::Removed];

    /// Its name, in text and in JSON.
    pub fn word(self) -> &'static str {
        ["changed", "added", "banned", "removed"][self as usize]
    }
}

impl From<CardChange> for &str {
    fn from(change: CardChange) -> Self {
        change.word()
    }
}

/// One card that two sets do not have alike.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename = "card-difference")]
pub struct CardDifference {
    /// What became of it.
    pub change: CardChange,
    /// Its id, in the new set if that has it.
    pub id: String,
    /// Its name.
    pub name: String,
    /// Its [`facedown_engine::CardInfo`] in the old set.
    pub old: Option<Value>,
    /// The same in the new set.
    pub new: Option<Value>,
    /// The fields in which those two differ. A changed card may have none.
    pub fields: Vec<String>,
    /// All this in words. Whatever the set's author wrote is in quotes.
    pub phrase: String,
}

/// How the terms' custom set differs, a phrase a card; `None` if they have none, or it does not load.
pub(crate) fn card_differences(terms: &Terms) -> Option<Vec<String>> {
    terms.custom_cards.as_ref()?;
    with_game!(terms.game.parse::<GameId>().ok()?, G => {
        Some(phrases(&*newest_cards::<G>(), &*card_set::<G>(terms).ok()?))
    })
}

fn phrases<C: CardSet>(old: &C, new: &C) -> Vec<String> {
    differences_between(old, new).into_iter().map(|difference| difference.phrase).collect()
}

/// Each card that differs, by its kind of change and then by name.
pub fn differences_between<C: CardSet>(old: &C, new: &C) -> Vec<CardDifference> {
    let banned = bans(new).iter().map(|ban| ban.name).collect();
    compare(by_name(old), by_name(new), &banned)
}

struct Card {
    info: Value,
    definition: Option<String>,
}

fn by_name<C: CardSet>(cards: &C) -> BTreeMap<&str, Card> {
    let mut definitions = cards.definitions().into_iter();
    let mut card = |face| Card { info: json!(cards.info(face)), definition: definitions.next() };
    cards.faces().map(|face| (cards.name(face), card(face))).collect()
}

fn compare(
    mut before: BTreeMap<&str, Card>,
    after: BTreeMap<&str, Card>,
    banned: &BTreeSet<&str>,
) -> Vec<CardDifference> {
    let mut found = Vec::new();
    let mut add = |change, name: &str, old: Option<Value>, new: Option<Value>, how: String| {
        let id = new.as_ref().or(old.as_ref()).and_then(|info| info["id"].as_str());
        let fields = old.as_ref().zip(new.as_ref()).map(|(old, new)| changed_fields(old, new));
        found.push(CardDifference {
            change,
            id: id.unwrap_or_default().into(),
            name: name.into(),
            fields: fields.unwrap_or_default(),
            old,
            new,
            phrase: format!("{} {how}", quoted(name)),
        });
    };
    for (name, new) in after {
        let Some(old) = before.remove(name) else {
            let how = format!("is new ({})", in_full(&new.info));
            add(CardChange::Added, name, None, Some(new.info), how);
            continue;
        };
        let how = match &changed_fields(&old.info, &new.info)[..] {
            [] if old.definition == new.definition => continue,
            [] => "works differently, although it reads the same".into(),
            fields => format!("has {}", changes(fields, &old.info, &new.info)),
        };
        add(CardChange::Changed, name, Some(old.info), Some(new.info), how);
    }
    for (name, old) in before {
        match banned.contains(name) {
            true => add(CardChange::Banned, name, Some(old.info), None, "is banned".into()),
            false => add(CardChange::Removed, name, Some(old.info), None, "is missing".into()),
        }
    }
    found.sort_by_key(|difference| difference.change);
    found
}

/// A card's place in the file is no part of it.
fn fields(info: &Value) -> impl Iterator<Item = &String> {
    info.as_object().into_iter().flat_map(|info| info.keys()).filter(|field| *field != "face")
}

fn changed_fields(old: &Value, new: &Value) -> Vec<String> {
    let all = fields(new).chain(fields(old).filter(|field| new.get(field).is_none()));
    all.filter(|field| old.get(field) != new.get(field)).cloned().collect()
}

fn changes(fields: &[String], old: &Value, new: &Value) -> String {
    let change = |field: &String| match (field.as_str(), words(new.get(field))) {
        ("text", text) => format!("the text {text}"),
        (_, value) => format!("{field} {value} instead of {}", words(old.get(field))),
    };
    fields.iter().map(change).collect::<Vec<_>>().join(" and ")
}

/// A new card may be an old one renamed, so its numbers and text are given.
fn in_full(info: &Value) -> String {
    let matters = |field: &&String| {
        let is_worded = ["affinity", "type", "text"].contains(&field.as_str());
        info[field].is_number() || (is_worded && info[field] != "")
    };
    let parts = fields(info).filter(matters).map(|it| format!("{it} {}", words(info.get(it))));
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
        phrases(&*released, &G::Cards::parse(&released.source().replacen(old, new, 1)).unwrap())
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
        assert!(
            found[0].starts_with(r#""x\" won; \"y" is new (affinity "Solara", attack 3, cost 4"#),
            "{found:?}"
        );
        assert_eq!(found[1..], [r#""Ragetusk" is missing"#]);
    }
}
