//! What `facedown cards` looks for: words, and comparisons such as `cost<=2`.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::collections::BTreeSet;

use facedown_core::text::quoted;
use facedown_engine::decklist::fold;
use serde_json::Value;

use super::card_text::Card;

const SIGNS: [char; 7] = ['<', '>', '=', '!', '≤', '≥', '≠'];

/// One thing that a card must have.
pub(super) enum Term {
    /// Folded.
    Words(String),
    Comparison {
        field: String,
        sign: String,
        value: String,
    },
}

/// The terms in a command's arguments. A comparison may have spaces around its sign.
pub(super) fn terms(arguments: &[String]) -> Vec<Term> {
    let mut joined: Vec<String> = Vec::new();
    for argument in arguments {
        match joined.last_mut() {
            Some(last) if ends_in_sign(last) || argument.starts_with(SIGNS) => {
                last.push_str(argument)
            }
            _ => joined.push(argument.clone()),
        }
    }
    joined.iter().map(|text| Term::read(text)).collect()
}

/// A `!` alone is punctuation, as in a card's name.
fn ends_in_sign(text: &str) -> bool {
    text.trim_end_matches('!').ends_with(SIGNS)
}

/// How a card's value may stand to the one that is given.
fn orderings(sign: &str) -> &'static [Ordering] {
    match sign {
        "=" | "==" => &[Equal],
        "!=" | "<>" | "≠" => &[Less, Greater],
        "<" => &[Less],
        ">" => &[Greater],
        "<=" | "=<" | "≤" => &[Less, Equal],
        ">=" | "=>" | "≥" => &[Equal, Greater],
        _ => &[],
    }
}

fn is_ranking(sign: &str) -> bool {
    orderings(sign).contains(&Less) != orderings(sign).contains(&Greater)
}

impl Term {
    fn read(text: &str) -> Term {
        let (field, rest) = text.split_at(text.find(SIGNS).unwrap_or(text.len()));
        let (sign, value) = rest.split_at(rest.len() - rest.trim_start_matches(SIGNS).len());
        if !ends_in_sign(sign) {
            return Term::Words(fold(text));
        }
        let field = match fold(field) {
            singular if ["subtype", "keyword"].contains(&singular.as_str()) => singular + "s",
            field => field,
        };
        Term::Comparison { field, sign: sign.into(), value: value.trim().into() }
    }

    /// Why it can match none of these cards, whatever their values.
    pub(super) fn flaw(&self, cards: &[Value]) -> Option<String> {
        let Term::Comparison { field, sign, value } = self else { return None };
        let fields = cards.iter().filter_map(Value::as_object).flat_map(|card| card.keys());
        let fields: BTreeSet<&str> = fields.map(String::as_str).collect();
        if !fields.contains(field.as_str()) {
            let fields = fields.into_iter().collect::<Vec<_>>().join(", ");
            Some(format!("no card has {}; there are: {fields}", quoted(field)))
        } else if orderings(sign).is_empty() {
            Some(format!("{} is no comparison; there are: =, !=, <, <=, >, >=", quoted(sign)))
        } else if is_ranking(sign) && !cards.iter().any(|card| card[field].is_number()) {
            Some(format!("{field} is no number, so it takes only = and !="))
        } else if value.is_empty() || is_ranking(sign) && value.parse::<i64>().is_err() {
            Some(format!("{field}{sign} needs a whole number, not {}", quoted(value)))
        } else {
            None
        }
    }

    pub(super) fn matches(&self, info: &Value, card: &Card) -> bool {
        match self {
            Term::Words(wanted) => {
                let text = format!("{} {}", card.title, card.body);
                // Start where a word does, or "nox" would be found in "an ox".
                let words: Vec<String> = text.split_whitespace().map(fold).collect();
                (0..words.len()).any(|start| words[start..].concat().starts_with(wanted))
            }
            Term::Comparison { field, sign, value } => {
                let ordering = match (info[field].as_i64(), value.parse::<i64>()) {
                    (Some(own), Ok(wanted)) => own.cmp(&wanted),
                    _ if info[field].is_null() || is_ranking(sign) => return false,
                    _ if holds(&info[field], &fold(value)) => Equal,
                    _ => Less,
                };
                orderings(sign).contains(&ordering)
            }
        }
    }
}

fn holds(value: &Value, wanted: &str) -> bool {
    match value {
        Value::String(text) => fold(text) == wanted,
        Value::Array(items) => items.iter().any(|item| holds(item, wanted)),
        Value::Bool(flag) => {
            if *flag { ["true", "yes"] } else { ["false", "no"] }.contains(&wanted)
        }
        _ => false,
    }
}
