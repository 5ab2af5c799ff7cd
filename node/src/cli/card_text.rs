//! A card in words, for a terminal.

use facedown_engine::decklist::fold;
use serde_json::Value;

/// The order in which a card shows its numbers. Any others follow.
const NUMBERS: [&str; 8] =
    ["cost", "attack", "health", "influence", "power", "will", "defense", "capacity"];
/// The fields that every game's cards have, beside their stats.
const COMMON: [&str; 6] = ["face", "id", "name", "type", "subtypes", "text"];

pub(super) struct Card {
    pub(super) title: String,
    pub(super) body: String,
}

impl Card {
    /// `info` is a [`facedown_engine::CardInfo`] as JSON.
    pub(super) fn of(info: &Value) -> Card {
        let text = |field: &str| info[field].as_str().unwrap_or_default();
        let (mut traits, mut numbers) = (Vec::new(), Vec::new());
        for (name, value) in info.as_object().into_iter().flatten() {
            match value {
                _ if COMMON.contains(&name.as_str()) => {}
                Value::Bool(true) => traits.push(name.as_str()),
                Value::Number(number) => numbers.push((name, number.to_string())),
                Value::String(word) if NUMBERS.contains(&name.as_str()) => {
                    numbers.push((name, word.clone()))
                }
                Value::String(word) if fold(word) != text("type") => traits.push(word),
                _ => {}
            }
        }
        numbers.sort_by_key(|(name, _)| {
            NUMBERS.iter().position(|known| known == name).unwrap_or(NUMBERS.len())
        });
        traits.push(text("type"));
        let subtypes = info["subtypes"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let subtypes = match subtypes.collect::<Vec<_>>().join(" ") {
            none if none.is_empty() => none,
            some => format!(" ({some})"),
        };
        let stats: Vec<String> =
            numbers.iter().map(|(name, value)| format!("{name} {value}")).collect();
        Card {
            title: format!("{}  {}", text("id"), text("name")),
            body: format!("{}{subtypes}; {}\n{}", traits.join(" "), stats.join(", "), text("text")),
        }
    }
}
