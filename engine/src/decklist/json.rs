//! Lists in JSON: an array of `{"count", "name"}`, or sections that hold such arrays or maps.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::entry::read_entry;
use super::heading;
use super::names::fold;
use super::tally::{Section, Tally};
use crate::CardSet;
use crate::printable::quoted;

/// A JSON value that keeps repeated keys, which a map would silently drop.
enum Json {
    Scalar(String),
    List(Vec<Json>),
    Fields(Vec<(String, Json)>),
}

/// The text as strict JSON, on the same lines, if it is meant as JSON at all and not as lines under
/// a heading such as `[Main]`. People add comments, a last comma and a chat window's code fence.
pub(super) fn as_json(text: &str) -> Option<String> {
    // Word processors curl every quote; among straight ones, a curly quote is part of a name.
    let text =
        if text.contains('"') { text.to_string() } else { text.replace(['“', '”'], "\"") };
    let mut strict = String::new();
    let mut last_comma = None;
    for line in text.lines() {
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
                '#' | '/' if letter == '#' || line[at..].starts_with("//") => break,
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
    .then_some(strict)
}

/// Reads one value, or one on each line.
pub(super) fn read_json<C: CardSet>(text: &str, tally: &mut Tally<C>) {
    match serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<Json>, _>>() {
        Ok(values) => {
            let mut source = Source { text, read: 0 };
            values.iter().for_each(|json| read_value(json, Section::Main, &mut source, tally));
        }
        Err(error) => {
            tally.line = Some(error.line());
            let error = error.to_string();
            let cause = error.split_once(" at line").map_or(error.as_str(), |cut| cut.0);
            tally.problem(format!("this is not valid JSON: {cause}"));
        }
    }
}

/// Finds each name's line, which the parser does not keep.
struct Source<'a> {
    text: &'a str,
    read: usize,
}

impl Source<'_> {
    fn line_of(&mut self, name: &str) -> Option<usize> {
        self.next_line_with(&format!("\"{name}\""))
    }

    fn next_line_with(&mut self, text: &str) -> Option<usize> {
        let start = self.read + self.text[self.read..].find(text)?;
        self.read = start + 1;
        Some(1 + self.text[..start].matches('\n').count())
    }
}

fn read_value<C: CardSet>(
    json: &Json,
    section: Section,
    source: &mut Source,
    tally: &mut Tally<C>,
) {
    match json {
        _ if tally.has_given_up() => {}
        Json::Scalar(text) => {
            tally.line = source.line_of(text);
            match read_entry(tally.names, text) {
                Ok(entry) => tally.add(section, entry),
                Err(miss) => tally.miss(section, miss),
            }
        }
        Json::List(items) => {
            for item in items {
                match item {
                    Json::Fields(fields) if !tally.has_given_up() => {
                        read_card(fields, section, source, tally)
                    }
                    Json::List(pair)
                        if let [Json::Scalar(one), Json::Scalar(other)] = &pair[..] =>
                    {
                        read_value(&Json::Scalar(format!("{one} {other}")), section, source, tally);
                    }
                    item => read_value(item, section, source, tally),
                }
            }
        }
        Json::Fields(fields)
            if fields.iter().all(|field| matches!(field.1, Json::Scalar(_)))
                && fields.iter().any(|field| field.0 == "count") =>
        {
            read_card(fields, section, source, tally)
        }
        Json::Fields(fields) => read_sections(fields, section, source, tally),
    }
}

/// An object whose keys are sections, cards, or facts about the list.
fn read_sections<C: CardSet>(
    fields: &[(String, Json)],
    section: Section,
    source: &mut Source,
    tally: &mut Tally<C>,
) {
    for (key, value) in fields {
        if tally.has_given_up() {
            return;
        }
        tally.line = source.line_of(key);
        let named = heading::section(key).or((fold(key) == "cards").then_some(section));
        match (named, value) {
            (Some(section), Json::List(_) | Json::Fields(_)) => {
                read_value(value, section, source, tally)
            }
            (_, Json::Scalar(title)) if ["name", "title"].contains(&fold(key).as_str()) => {
                tally.offer_title(title);
            }
            (None, Json::Scalar(count))
                if (count.parse::<f64>().is_ok() && fold(key) != "version")
                    || read_entry(tally.names, key).is_ok() =>
            {
                tally.add_counted(section, key, count);
            }
            (_, Json::Scalar(_)) => tally.note(format!("skipped the field {}", quoted(key))),
            (_, Json::List(items)) if items.is_empty() => {}
            _ => tally.problem(format!(
                "cannot tell what {} holds: call it \"main\" or \"sideboard\"",
                quoted(key)
            )),
        }
    }
}

fn read_card<C: CardSet>(
    fields: &[(String, Json)],
    section: Section,
    source: &mut Source,
    tally: &mut Tally<C>,
) {
    let all = |keys: &[&str]| -> Vec<&str> {
        let values = fields.iter().filter_map(|(key, value)| match value {
            Json::Scalar(text) if keys.contains(&fold(key).as_str()) && !text.is_empty() => {
                Some(text.as_str())
            }
            _ => None,
        });
        values.collect()
    };
    let names = Some(all(&["name", "card", "cardname"])).filter(|names| !names.is_empty());
    let names = names.unwrap_or_else(|| all(&["id", "cardid"]));
    let opening = source.next_line_with("{");
    tally.line = names.first().and_then(|name| source.line_of(name)).or(opening);
    let counts = all(&["count", "quantity", "qty", "copies", "amount"]);
    let ([name], [] | [_]) = (&names[..], &counts[..]) else {
        return tally.problem("each entry needs one \"name\" and one \"count\"".into());
    };
    let section = all(&["section", "board"])
        .first()
        .and_then(|name| heading::section(name))
        .unwrap_or(section);
    let count = counts.first().copied();
    match all(&["sideboard", "side"]).first().copied() {
        None | Some("false") => tally.add_counted(section, name, count.unwrap_or("")),
        Some("true") => tally.add_counted(Section::Side, name, count.unwrap_or("")),
        Some(side) => {
            if let Some(count) = count {
                tally.add_counted(section, name, count);
            }
            tally.add_counted(Section::Side, name, side);
        }
    }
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
