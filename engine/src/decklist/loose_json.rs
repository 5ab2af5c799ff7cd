//! JSON as people leave it: with comments, a last comma, repeated keys and a code fence.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

/// A JSON value that keeps repeated keys, which a map would silently drop.
pub(super) enum Json {
    Scalar(String),
    List(Vec<Json>),
    Fields(Vec<(String, Json)>),
}

/// A text as strict JSON on the same lines, and the comments that were taken off it.
pub(super) struct Strict {
    pub(super) text: String,
    pub(super) comments: Vec<(usize, String)>,
}

/// The text as strict JSON, if it is meant as JSON at all and not as lines under
/// a heading such as `[Main]`.
pub(super) fn as_json(text: &str) -> Option<Strict> {
    // Word processors curl every quote; among straight ones, a curly quote is part of a name.
    let text =
        if text.contains('"') { text.to_string() } else { text.replace(['“', '”'], "\"") };
    let mut strict = String::new();
    let mut last_comma = None;
    let mut comments = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let line = line
            .trim_start()
            .strip_prefix("```")
            .map_or(line, |rest| rest.trim_start_matches(char::is_alphabetic));
        let (mut in_string, mut is_escaped) = (false, false);
        for (at, letter) in line.char_indices() {
            match letter {
                _ if in_string => {
                    in_string = is_escaped || letter != '"';
                    is_escaped = !is_escaped && letter == '\\';
                }
                '#' | '/' if letter == '#' || line[at..].starts_with("//") => {
                    comments.push((number, line[at..].to_string()));
                    break;
                }
                _ if letter == '`' || letter.is_whitespace() => {
                    strict.push(' ');
                    continue;
                }
                _ => {
                    if let (Some(comma), ']' | '}') = (last_comma, letter) {
                        strict.replace_range(comma..=comma, " ");
                    }
                    last_comma = (letter == ',').then_some(strict.len());
                    in_string = letter == '"';
                }
            }
            strict.push(letter);
        }
        strict.push('\n');
    }
    strict.pop();
    let mut letters = strict.chars().filter(|letter| !letter.is_whitespace());
    let opening = (letters.next(), letters.next());
    matches!(
        opening,
        (Some('{'), Some('"' | '\'' | '}')) | (Some('['), Some('{' | '"' | '[' | ']'))
    )
    .then_some(Strict { text: strict, comments })
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Json, D::Error> {
        deserializer.deserialize_any(JsonVisitor)
    }
}

struct JsonVisitor;

impl<'de> Visitor<'de> for JsonVisitor {
    type Value = Json;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a deck list")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Scalar(String::new()))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json, E> {
        Ok(Json::Scalar(value.to_string()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Json, E> {
        Ok(Json::Scalar(value.to_string()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Json, E> {
        Ok(Json::Scalar(value.to_string()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Json, E> {
        Ok(Json::Scalar(value.to_string()))
    }

    fn visit_str<E>(self, value: &str) -> Result<Json, E> {
        Ok(Json::Scalar(value.to_string()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Json, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .collect::<Result<_, _>>()
            .map(Json::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Json, A::Error> {
        std::iter::from_fn(|| fields.next_entry().transpose())
            .collect::<Result<_, _>>()
            .map(Json::Fields)
    }
}
