//! Lists in JSON: an array of `{"count", "name"}`, or sections that hold such arrays or maps.

use super::entry::read_entry;
use super::gaps::Gap;
use super::heading::{self, is_in};
use super::loose_json::{Json, Strict};
use super::names::fold;
use super::prose::could_be_card;
use super::record::{COUNT, ID, Layout, SECTION};
use super::tally::{Section, Tally};
use crate::CardSet;
use crate::printable::quoted;

const NAME: &str = "name card cardname";
/// Keys that only wrap a list's cards or sections.
const WRAPPERS: &str = "cards boards entries sections slots nonlands columna columnb";
/// Words that end the keys whose numbers are no card's count.
const FIGURES: &str = "version count total size";

/// Reads one value, or one on each line.
pub(super) fn read_json<C: CardSet>(Strict { text, comments }: &Strict, tally: &mut Tally<C>) {
    for (line, comment) in comments {
        if heading::speaks_of_section(comment)
            || tally.names.mentioned(comment).is_some()
            || could_be_card(tally.names, comment)
        {
            tally.line = Some(*line);
            tally.note(format!("skipped {}, which is a comment", quoted(comment)));
        }
    }
    let mut stream = serde_json::Deserializer::from_str(text).into_iter::<Json>();
    let with_ends =
        std::iter::from_fn(|| Some(stream.next()?.map(|it| (it, stream.byte_offset()))));
    match with_ends.collect::<Result<Vec<_>, _>>() {
        Ok(values) => {
            let mut reader = Reader { source: Source { text, read: 0 }, tally };
            for (json, end) in &values {
                let is_deck = matches!(json, Json::Fields(fields) if !is_card(fields));
                if is_deck && reader.tally.has_cards() {
                    reader.tally.note_once("read this file's objects as one deck".into());
                }
                reader.read_value(json, Section::Main);
                if let Some(line) = reader.source.blank_line_after(*end) {
                    reader.tally.gaps.push(Gap { line: Some(line), at: reader.tally.cards.len() });
                }
            }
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
        Some(self.line_at(start))
    }

    fn blank_line_after(&self, end: usize) -> Option<usize> {
        let spaces = self.text[end..].chars().take_while(|letter| letter.is_whitespace());
        (spaces.filter(|space| *space == '\n').count() > 1).then(|| self.line_at(end) + 1)
    }

    fn line_at(&self, offset: usize) -> usize {
        1 + self.text[..offset].matches('\n').count()
    }
}

struct Reader<'t, 'a, C> {
    source: Source<'t>,
    tally: &'t mut Tally<'a, C>,
}

impl<C: CardSet> Reader<'_, '_, C> {
    fn read_value(&mut self, json: &Json, section: Section) {
        match json {
            _ if self.tally.has_given_up() => {}
            Json::Scalar(text) => {
                self.tally.line = self.source.line_of(text);
                match read_entry(self.tally.names, text) {
                    Ok(entry) => self.tally.add(section, entry),
                    Err(miss) => self.tally.miss(section, miss),
                }
            }
            Json::List(items) => {
                // A second array with no name of its own may be a sideboard.
                let gap = Gap { line: self.tally.line, at: self.tally.cards.len() };
                self.tally.gaps.push(gap);
                items.iter().for_each(|item| self.read_item(item, section));
            }
            Json::Fields(fields) if is_card(fields) => self.read_card(fields, None, section),
            Json::Fields(fields) => {
                fields.iter().for_each(|(key, value)| self.read_field(key, value, section))
            }
        }
    }

    fn read_item(&mut self, item: &Json, section: Section) {
        match item {
            Json::Fields(fields) if let Some((name, cards)) = named_group(fields) => {
                let named = heading::section(name);
                if named.is_none() && (heading::is_vague(name) || !self.tally.is_grouping(name)) {
                    let (name, place) = (quoted(name), section.title());
                    self.tally.note(format!("{name} is no section, so its cards are in {place}"));
                }
                cards.iter().for_each(|card| self.read_item(card, named.unwrap_or(section)));
            }
            Json::Fields(fields) => self.read_card(fields, None, section),
            Json::List(pair) if let [Json::Scalar(one), Json::Scalar(other)] = &pair[..] => {
                self.read_value(&Json::Scalar(format!("{one} {other}")), section);
            }
            item => self.read_value(item, section),
        }
    }

    /// A field whose key is a section, a card, or a fact about the list.
    fn read_field(&mut self, key: &str, value: &Json, section: Section) {
        if self.tally.has_given_up() {
            return;
        }
        self.tally.line = self.source.line_of(key);
        let (names, folded) = (self.tally.names, fold(key));
        let named = heading::section(key).or(self.wraps(key, value, section).then_some(section));
        let is_figure = folded == "id" || FIGURES.split(' ').any(|figure| folded.ends_with(figure));
        match (named, value) {
            (Some(named), Json::List(items)) => {
                items.iter().for_each(|it| self.read_item(it, named))
            }
            (Some(named), Json::Fields(_)) => self.read_value(value, named),
            (_, Json::Scalar(title)) if is_in("name title", &folded) => {
                if names.called(title).is_some() || heading::speaks_of_section(title) {
                    self.tally.note(format!("read {} as a title, and no more", quoted(title)));
                }
                self.tally.offer_title(title)
            }
            (None, Json::Scalar(count))
                if (count.parse::<f64>().is_ok() && !is_figure)
                    || read_entry(names, key).is_ok() =>
            {
                self.tally.add_counted(section, key, count);
            }
            (Some(named), Json::Scalar(text)) if could_be_card(names, text) && folded != "deck" => {
                self.read_value(value, named)
            }
            (_, Json::Scalar(text)) if text.is_empty() => {}
            (None, Json::Fields(fields)) if is_card(fields) || read_entry(names, key).is_ok() => {
                // Moxfield keys each card by a number of its own.
                let is_keyed = fields.iter().any(|field| matches!(field.1, Json::Fields(_)));
                let own = fields.iter().any(|field| is_in(NAME, &fold(&field.0)));
                match read_entry(names, key) {
                    Ok(_) => self.read_card(fields, (!own).then_some(key), section),
                    Err(_) => {
                        let (key, place) = (quoted(key), section.title());
                        if !is_keyed {
                            self.tally.note(format!("read the card under {key} as in {place}"));
                        }
                        self.read_card(fields, None, section);
                    }
                }
            }
            (None, Json::Fields(facts)) if heading::opens_facts(key) => {
                for (key, fact) in facts {
                    match fact {
                        Json::Scalar(title) if is_in("name title", &fold(key)) => {
                            self.tally.offer_title(title)
                        }
                        _ => self.skip(key, fact),
                    }
                }
            }
            _ => self.skip(key, value),
        }
    }

    /// Whether `key` only wraps or groups cards. A second plain array may be meant as a section.
    fn wraps(&mut self, key: &str, value: &Json, section: Section) -> bool {
        let is_wrapper = is_in(WRAPPERS, &fold(key));
        match value {
            Json::List(items) if is_wrapper => {
                if !items.is_empty() && self.tally.cards.iter().any(|it| it.section == section) {
                    let (key, place) = (quoted(key), section.title());
                    self.tally.note_once(format!("the cards under {key} are in {place} too"));
                }
                true
            }
            Json::List(_) => self.tally.is_grouping(key) && !heading::is_vague(key),
            Json::Fields(_) => is_wrapper || key == "data",
            Json::Scalar(_) => is_wrapper,
        }
    }

    fn skip(&mut self, key: &str, value: &Json) {
        let mut texts = Vec::new();
        flatten(key, value, &mut texts);
        let names = self.tally.names;
        let is_card = |text: &String| names.mentioned(text).is_some() || could_be_card(names, text);
        let holds_card =
            || texts.iter().any(|(key, text)| is_card(text) || names.mentioned(key).is_some());
        if !matches!(value, Json::Scalar(_)) && fold(key) != "tokens" && holds_card() {
            let key = quoted(key);
            self.tally.problem(format!(
                "cannot tell what {key} holds: call it \"main\" or \"sideboard\""
            ));
        } else if !texts.is_empty() {
            self.tally.note_once(format!("skipped the field {}", quoted(key)));
        }
    }

    /// `name` is the key that the object stands under, where that is its card.
    fn read_card(&mut self, fields: &[(String, Json)], name: Option<&str>, section: Section) {
        if self.tally.has_given_up() {
            return;
        }
        let mut record = Vec::from_iter(name.map(|name| ("name".to_string(), name.to_string())));
        for (key, value) in fields {
            match value {
                // Moxfield, Archidekt and Scryfall give all that they know of the card.
                Json::Fields(card) if fold(key).starts_with("card") => {
                    record.extend(name_within(card).map(|name| ("name".into(), name.into())));
                    let is_placing = |key: &str| {
                        [COUNT, SECTION].iter().any(|titles| is_in(titles, &fold(key)))
                            || heading::hints_at_sideboard(key)
                    };
                    for (key, value) in card.iter().filter(|field| is_placing(&field.0)) {
                        flatten(key, value, &mut record);
                    }
                }
                _ => flatten(key, value, &mut record),
            }
        }
        let all = |keys| -> Vec<&str> {
            let fields = record.iter().filter(|field| is_in(keys, &fold(&field.0)));
            fields.map(|field| field.1.as_str()).collect()
        };
        let names = Some(all(NAME)).filter(|names| !names.is_empty()).unwrap_or_else(|| all(ID));
        let opening = self.source.next_line_with("{");
        self.tally.line = names.first().and_then(|name| self.source.line_of(name)).or(opening);
        if names.len() != 1 || all(COUNT).len() > 1 {
            return self.tally.problem("each entry needs one \"name\" and one \"count\"".into());
        }
        let (titles, values): (_, Vec<_>) = record.into_iter().unzip();
        Layout::new(titles).read(&values, "", section, self.tally);
    }
}

/// Whether an object is one card and its count, and not a section with a total.
fn is_card(fields: &[(String, Json)]) -> bool {
    let has = |keys| fields.iter().any(|field| is_in(keys, &fold(&field.0)));
    let holds_cards = |(key, value): &(String, Json)| {
        !matches!(value, Json::Scalar(_))
            && (is_in(WRAPPERS, &fold(key)) || heading::section(key).is_some())
    };
    has(COUNT) && !fields.iter().any(holds_cards)
}

/// Deckstats' `{"name": "Main", "cards": […]}`.
fn named_group(fields: &[(String, Json)]) -> Option<(&str, &[Json])> {
    let field = |wanted| fields.iter().find(|field| fold(&field.0) == wanted).map(|field| &field.1);
    let holds_more = fields.iter().filter(|field| !matches!(field.1, Json::Scalar(_))).count() > 1;
    match (field("name")?, field("cards")?) {
        (Json::Scalar(name), Json::List(cards)) if !holds_more => Some((name, cards)),
        _ => None,
    }
}

fn name_within(card: &[(String, Json)]) -> Option<&str> {
    card.iter().find_map(|(key, value)| match value {
        Json::Scalar(name) if key == "name" => Some(name.as_str()),
        Json::Fields(inner) if fold(key).ends_with("card") => name_within(inner),
        _ => None,
    })
}

/// Every value within `json` that is not empty. One in an inner object has its path as its key.
fn flatten(key: &str, json: &Json, into: &mut Vec<(String, String)>) {
    match json {
        Json::Scalar(text) if text.is_empty() => {}
        Json::Scalar(text) => into.push((key.into(), text.clone())),
        Json::List(items) => items.iter().for_each(|item| flatten(key, item, into)),
        Json::Fields(fields) => {
            let key: String = key.chars().take(40).collect();
            fields.iter().for_each(|(inner, value)| flatten(&format!("{key}.{inner}"), value, into))
        }
    }
}
