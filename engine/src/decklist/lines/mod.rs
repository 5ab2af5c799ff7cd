//! Lists of one entry a line, with whatever people put around them.

mod labels;
mod oddities;
mod sections;

use std::collections::BTreeSet;

use self::oddities::CardLine;
use self::sections::Interruption;
use super::columns::Columns;
use super::entry::{MOST_COPIES, Miss, is_number, read_count};
use super::names::{fold, words};
use super::prose::{Setting, could_be_card, holds_counted_card, is_prose};
use super::several::{Piece, read_entries};
use super::tally::{Section, Tally};
use super::{aside, heading, markup};
use crate::CardSet;
use crate::printable::quoted;

const PAGE_BREAK: char = '\u{c}';

struct Reader<'t, 'a, C> {
    tally: &'t mut Tally<'a, C>,
    section: Section,
    has_named_section: bool,
    has_named_deck: bool,
    /// This section's headings for kinds of card. One that comes again may start a sideboard.
    groups: BTreeSet<String>,
    /// What ends the comment of several lines that is open.
    comment_end: Option<&'static str>,
    /// Whether the lines are facts about the list, until a section starts.
    is_in_facts: bool,
    columns: Option<Columns>,
    is_after_blank: bool,
    interruption: Option<(Option<usize>, Interruption)>,
    /// The lines that gave a card without a count.
    bare_lines: Vec<Option<usize>>,
    card_lines: Vec<CardLine>,
}

pub(super) fn read_lines<C: CardSet>(text: &str, tally: &mut Tally<C>) {
    let mut reader = Reader {
        tally,
        section: Section::Main,
        has_named_section: false,
        has_named_deck: false,
        groups: BTreeSet::new(),
        comment_end: None,
        is_in_facts: false,
        columns: None,
        is_after_blank: true,
        interruption: None,
        bare_lines: Vec::new(),
        card_lines: Vec::new(),
    };
    let lines: Vec<&str> = text.lines().collect();
    let mut read = 0;
    while read < lines.len() && !reader.tally.has_given_up() {
        let columns = reader.columns.as_ref();
        let length = columns.map_or(1, |columns| columns.row_length(&lines[read..], reader.tally));
        let line = lines[read..read + length].join(" ");
        reader.tally.line = Some(read + 1);
        reader.account_for(&line);
        reader.is_after_blank = fold(&line).is_empty();
        read += length;
    }
    oddities::doubt_title(text, &reader.card_lines, reader.tally);
    oddities::doubt_marks(&reader.card_lines, reader.tally);
    oddities::doubt_indents(&lines, &reader.card_lines, reader.tally);
}

impl<C: CardSet> Reader<'_, '_, C> {
    /// Reads a line, and sees to it that no rule for some layout has hidden a card or a section.
    fn account_for(&mut self, line: &str) {
        let (progress, held) = (self.tally.progress(), self.tally.cards.len());
        self.read_line(line);
        let names = self.tally.names;
        if self.tally.progress() == progress {
            if let Some(face) = names.mentioned(line) {
                let name = names.cards.name(face);
                self.tally.note(format!("did not read \"{name}\" in {} as a card", quoted(line)));
            } else if holds_counted_card(names, line) {
                self.tally.note(format!("read no card in {}", quoted(line)));
            }
        }
        let gained = &self.tally.cards[held..];
        if !gained.is_empty() {
            let has_remark = self.tally.progress() > progress + gained.len();
            let is_bare = self.bare_lines.last() == Some(&self.tally.line)
                && !gained.iter().all(|copy| self.tally.starts_aside(copy.face));
            let row = self.columns.as_ref().and_then(|it| it.card_and_count(line, self.tally));
            let text = row.as_deref().unwrap_or(line);
            self.card_lines.push(CardLine::new(text, gained, has_remark, is_bare, self.tally));
        }
        self.explain_interruption(line, held);
    }

    fn read_line(&mut self, whole: &str) {
        if whole.starts_with(PAGE_BREAK) {
            self.interrupt(Interruption::Gap);
        }
        let line = markup::undecorated(whole.trim_start_matches('\u{feff}'));
        if let Some(end) = self.comment_end.or_else(|| markup::comment_left_open(&line)) {
            self.comment_end = Some(end).filter(|end| !line.contains(end));
            let comment = markup::comment(&line).unwrap_or(&line);
            if !fold(comment).is_empty() {
                self.read_comment(comment);
            }
            return;
        }
        let is_fence = line.strip_prefix("```").is_some_and(|language| {
            language.bytes().all(|byte| byte.is_ascii_lowercase())
                && heading::section(language).is_none()
        });
        if is_fence || fold(&line).is_empty() || markup::names_separator(&line) {
            return self.interrupt(Interruption::Gap);
        }
        if let Some(columns) = Columns::from_header(whole) {
            self.columns.insert(columns).doubt_counts(self.tally);
            return self.interrupt(Interruption::Gap);
        }
        if let Some(title) = self.columns.as_ref().and_then(|it| it.title_for_cards(whole))
            && let Some(section) = heading::section(&title)
        {
            return self.start(section, &title);
        }
        let error = markup::error_cell(&line);
        let comment =
            markup::comment(&line).filter(|_| error.is_none_or(|it| !line.starts_with(it)));
        if let Some(comment) = comment {
            return self.read_comment(comment);
        }
        if markup::is_partly_struck(&line) && self.tally.names.mentioned(&line).is_some() {
            let line = quoted(&line);
            return self.tally.problem(format!("part of {line} is struck out: delete that part"));
        }
        if self.columns.as_mut().is_some_and(|it| it.read_row(whole, self.section, self.tally)) {
            return;
        }
        if let Some(error) = error {
            let (line, error) = (quoted(&line), quoted(error));
            self.tally.problem(format!("{line} holds {error}, which is a spreadsheet's error"));
        } else if !self.read_fact(&line) {
            self.read_text(&line);
        }
    }

    /// Arena's `About` and Forge's `[metadata]`, and the lines under them.
    fn read_fact(&mut self, line: &str) -> bool {
        if heading::opens_facts(line) && !self.tally.has_cards() {
            self.is_in_facts = true;
            return true;
        }
        match line.split_once(['=', ' ']).filter(|_| self.is_in_facts && !self.tally.has_cards()) {
            Some((key, title)) if fold(key) == "name" => self.tally.offer_title(title),
            Some(_) if line.contains('=') => self.tally.note(format!("skipped {}", quoted(line))),
            _ => return false,
        }
        true
    }

    /// A comment may be a Markdown heading.
    fn read_comment(&mut self, comment: &str) {
        let names = self.tally.names;
        let is_entry = read_entries(names, comment).is_ok();
        if !is_entry && self.read_heading(comment) {
            return;
        }
        if is_entry || could_be_card(names, comment) {
            self.tally.note(format!("left out {}, which is a comment", quoted(comment)));
        } else if heading::speaks_of_section(comment) {
            self.tally.note(format!("{} is a comment and starts no section", quoted(comment)));
            self.tally.offer_title(comment);
        } else {
            self.tally.offer_title(comment);
            self.interrupt(Interruption::Text(format!("the comment {}", quoted(comment))));
        }
    }

    fn read_text(&mut self, whole: &str) {
        let names = self.tally.names;
        // A custom card's name may itself look like a comment or a printing.
        let is_exact = whole.split_once(' ').is_some_and(|cut| names.exactly(cut.1).is_some());
        let plain = if is_exact { whole.into() } else { markup::without_printing(whole) };
        let (line, comment) = if is_exact { (whole, "") } else { markup::uncommented(&plain) };
        let entries = read_entries(names, line);
        if entries.is_err()
            && !comment.is_empty()
            && let Ok(entries) = read_entries(names, whole)
        {
            return self.add(self.section, entries);
        }
        let first = entries.as_ref().ok().and_then(|entries| entries[0].as_ref().ok());
        let section = aside::read_comment(comment, first, self.section, self.tally);
        let miss = match entries {
            Ok(entries) => {
                if entries.len() > 1 && ["\t", ",,", ";;", "   "].iter().any(|it| line.contains(it))
                {
                    let place = section.title();
                    self.tally
                        .note_once(format!("cards that stand side by side are all in {place}"));
                }
                return self.add(section, entries);
            }
            Err(miss) => miss,
        };
        if read_count(line).is_some_and(|count| (1..=MOST_COPIES).contains(&count)) {
            self.tally.problem(format!("{} is a count with no card on its line", quoted(line)));
        } else if !self.read_heading(line)
            && !self.read_labelled(line, section)
            && (matches!(miss, Miss::Unclear(_))
                || !aside::read_annotated(line, section, self.tally))
        {
            self.read_unknown(line, miss);
        }
    }

    fn read_unknown(&mut self, line: &str, miss: Miss) {
        let setting = Setting {
            is_above_cards: !self.tally.has_cards(),
            is_after_blank: self.is_after_blank,
            has_bare_names: !self.bare_lines.is_empty(),
        };
        let cells = line.split([',', ';', '\t', '|']).filter(|cell| !fold(cell).is_empty());
        let sections: Vec<_> = cells.map(heading::section).collect();
        if matches!(&miss, Miss::Unknown { name, count: Some(1..=MOST_COPIES) }
            if line.ends_with(']') && self.tally.misspelt(name).is_some())
        {
            let named = line.rsplit_once(" [").and_then(|cut| heading::section_among(cut.1));
            self.tally.miss(named.unwrap_or(self.section), miss);
        } else if sections.iter().skip(1).any(|it| *it == Some(Section::Side))
            || matches!(sections[..], [Some(_), Some(_), ..])
        {
            self.tally.problem("put the sideboard under the deck, not beside it".into());
        } else if !setting.is_above_cards && heading::hints_at_sideboard(line) {
            self.tally
                .problem(format!("does {} start the sideboard? Write \"Sideboard\"", quoted(line)));
        } else if is_figure(line) || is_prose(self.tally.names, line, &miss, setting) {
            let why = match self.tally.names.mentioned(line) {
                Some(face) => {
                    format!("gives no count for \"{}\"", self.tally.names.cards.name(face))
                }
                None => "names no card".into(),
            };
            self.tally.note(format!("skipped {}, which {why}", quoted(line)));
            if !markup::has_time(line) {
                self.leave_foreign_section();
                self.interrupt(Interruption::Text(quoted(line)));
                if !line.ends_with(':') {
                    self.tally.offer_title(line);
                }
            }
        } else {
            self.tally.miss(self.section, miss);
        }
    }

    fn add(&mut self, section: Section, entries: Vec<Piece>) {
        let has_counts = entries.iter().flatten().any(|entry| entry.count.is_some());
        for entry in entries {
            match entry {
                Ok(entry) => {
                    if entry.count.is_none() && has_counts {
                        let name = self.tally.names.cards.name(entry.face);
                        self.tally
                            .note(format!("read \"{name}\", which has no count, as one copy"));
                    }
                    self.bare_lines.extend(entry.count.is_none().then_some(self.tally.line));
                    self.tally.add(section, entry);
                }
                Err(miss) => self.tally.miss(section, miss),
            }
        }
    }
}

/// A date or a total, but not `2 115`, which is a count and a card's number.
fn is_figure(line: &str) -> bool {
    let words = words(line);
    words.len() != 2 && words.iter().all(|word| is_number(word))
}
