//! Lists of one entry a line, with whatever people put around them.

use std::cell::OnceCell;

use super::columns::Columns;
use super::entry::{Entry, MOST_COPIES, Miss, read_count, read_entries, read_entry, words_about};
use super::names::{fold, words};
use super::prose::{Setting, could_be_card, is_prose};
use super::tally::{Section, Tally};
use super::{heading, markup};
use crate::CardSet;
use crate::printable::quoted;

/// The labels of lines about the list.
const ABOUT: [&str; 9] =
    ["author", "player", "by", "date", "event", "format", "game", "note", "notes"];
const TITLES: [&str; 4] = ["name", "title", "deck", "deckname"];
/// What may start a remark after an entry.
const ASIDES: [&str; 6] = [" (", " [", " - ", " – ", " — ", " <"];
const DELIMITERS: [&str; 3] = [",", ";", "\t"];

struct Reader<'t, 'a, C> {
    tally: &'t mut Tally<'a, C>,
    /// The words for kinds of card in this set, which headings are made of.
    kinds: OnceCell<Vec<String>>,
    section: Section,
    columns: Option<Columns>,
    is_after_blank: bool,
    /// The lines that gave a card without a count.
    bare_lines: Vec<Option<usize>>,
}

pub(super) fn read_lines<C: CardSet>(text: &str, tally: &mut Tally<C>) {
    let mut reader = Reader {
        tally,
        kinds: OnceCell::new(),
        section: Section::Main,
        columns: None,
        is_after_blank: true,
        bare_lines: Vec::new(),
    };
    let lines: Vec<&str> = text.lines().collect();
    let mut read = 0;
    while read < lines.len() && !reader.tally.has_given_up() {
        let length =
            reader.columns.as_ref().map_or(1, |columns| columns.row_length(&lines[read..]));
        let line = lines[read..read + length].join(" ");
        reader.tally.line = Some(read + 1);
        reader.read_line(&line);
        reader.is_after_blank = fold(&line).is_empty();
        read += length;
    }
    reader.doubt_title(text);
}

impl<C: CardSet> Reader<'_, '_, C> {
    fn read_line(&mut self, whole: &str) {
        let line = markup::undecorated(whole.trim_start_matches('\u{feff}'));
        let is_fence = line.starts_with("```") && !line.contains(' ');
        if is_fence || fold(&line).is_empty() || line.starts_with("sep=") {
            return;
        }
        if let Some(columns) = Columns::from_header(whole) {
            self.columns = Some(columns);
            return;
        }
        let is_row = |columns: &Columns| columns.read_row(whole, self.section, self.tally);
        match markup::comment(&line) {
            Some(comment) => self.read_comment(comment),
            None if self.columns.as_ref().is_some_and(is_row) => {}
            None => self.read_text(&line),
        }
    }

    /// A comment may be a Markdown heading.
    fn read_comment(&mut self, comment: &str) {
        if let Some(section) = heading::section(comment) {
            self.section = section;
        } else if read_entries(self.tally.names, comment).is_ok() {
            self.tally.note(format!("left out {}, which is a comment", quoted(comment)));
        } else if self.tally.has_cards() && heading::hints_at_sideboard(comment) {
            self.tally.note(format!("{} is a comment and starts no sideboard", quoted(comment)));
        } else if !self.is_grouping(comment) {
            self.tally.offer_title(comment);
        }
    }

    fn read_text(&mut self, whole: &str) {
        let (names, line) = (self.tally.names, markup::uncommented(whole));
        // A custom card's name may itself look like a comment.
        let miss = match read_entries(names, line)
            .or_else(|miss| read_entries(names, whole).or(Err(miss)))
        {
            Ok(entries) => return self.add(self.section, entries),
            Err(miss) => miss,
        };
        if read_count(line).is_some_and(|count| (1..=MOST_COPIES).contains(&count)) {
            self.tally.problem(format!("{} is a count with no card on its line", quoted(line)));
        } else if let Some(section) = heading::section(line) {
            self.section = section;
        } else if !self.is_grouping(line)
            && !self.read_labelled(line)
            && (matches!(miss, Miss::Unclear(_)) || !self.read_annotated(line))
        {
            self.read_unknown(line, miss);
        }
    }

    /// `SB: 2 Name`, `Units: 3 Name, 2 Name`, `Name: My deck`, or a chat line's time and speaker.
    fn read_labelled(&mut self, line: &str) -> bool {
        let names = self.tally.names;
        let with_colon = markup::labelled(line);
        let without = || {
            line.split_once([' ', '\t', ',', ';']).filter(|cut| heading::section(cut.0).is_some())
        };
        let Some((label, rest)) = with_colon.or_else(without) else { return false };
        let (key, rest) = (fold(label), markup::undecorated(rest));
        let entries = read_entries(names, &rest);
        let is_counted = match &entries {
            Ok(entries) => entries.iter().all(|entry| entry.count.is_some()),
            Err(Miss::Unknown { count, .. }) => count.is_some_and(|count| count <= MOST_COPIES),
            Err(Miss::Unclear(_)) => true,
        };
        match (heading::section(label), entries) {
            _ if TITLES.contains(&key.as_str())
                && with_colon.is_some()
                && !is_counted
                && !self.tally.has_cards() =>
            {
                self.tally.offer_title(&rest);
            }
            _ if ABOUT.contains(&key.as_str()) => {
                self.tally.note(format!("skipped {}", quoted(line)))
            }
            (Some(section), Ok(entries)) => {
                // `SB:` marks its own line; a longer label is a heading too.
                if key.len() > 2 && with_colon.is_some() {
                    self.section = section;
                }
                self.add(section, entries);
            }
            (Some(section), Err(miss)) if with_colon.is_some() || is_counted => {
                self.tally.miss(section, miss)
            }
            _ if could_be_card(names, label) || heading::hints_at_sideboard(label) => return false,
            (None, Ok(entries)) if is_counted => {
                if !self.is_grouping(label) {
                    self.tally.note(format!("skipped the label {}", quoted(label)));
                }
                self.add(self.section, entries);
            }
            (None, Err(Miss::Unknown { .. })) if heading::section(&rest).is_some() => {
                self.read_text(&rest)
            }
            _ => return false,
        }
        true
    }

    /// `3 Name (a remark)`, `3 Name - a remark` or `2 Name (sideboard)`.
    fn read_annotated(&mut self, line: &str) -> bool {
        let names = self.tally.names;
        let starts = ASIDES.iter().chain(&DELIMITERS).flat_map(|start| line.match_indices(start));
        let mut cuts: Vec<usize> = starts.map(|found| found.0).collect();
        cuts.sort_unstable();
        let split = |at: usize| Some((read_entry(names, &line[..at]).ok()?, &line[at..]));
        let mut splits = cuts.into_iter().take(8).filter_map(split);
        let Some((entry, remark)) = splits.find(|(entry, _)| entry.count.is_some()) else {
            return false;
        };
        let has_number = words(remark).iter().any(|word| word.parse::<u64>().is_ok());
        let is_harmless = ASIDES.iter().any(|start| remark.starts_with(start))
            && !could_be_card(names, remark)
            && !heading::hints_at_sideboard(remark);
        match heading::section(remark) {
            Some(section) if !has_number => self.tally.add(section, entry),
            None if is_harmless => {
                self.tally.note(format!("skipped the remark {}", quoted(remark)));
                self.tally.add(self.section, entry);
            }
            _ => self.tally.problem(format!(
                "cannot read {} after \"{}\": give each card a line, and put # before a comment",
                quoted(remark),
                names.cards.name(entry.face)
            )),
        }
        true
    }

    fn read_unknown(&mut self, line: &str, miss: Miss) {
        let setting = Setting {
            is_above_cards: !self.tally.has_cards(),
            is_after_blank: self.is_after_blank,
            has_bare_names: !self.bare_lines.is_empty(),
        };
        if line
            .split([',', ';', '\t', '|'])
            .skip(1)
            .any(|cell| heading::section(cell) == Some(Section::Side))
        {
            self.tally.problem("put the sideboard under the deck, not beside it".into());
        } else if !setting.is_above_cards && heading::hints_at_sideboard(line) {
            self.tally
                .problem(format!("does {} start the sideboard? Write \"Sideboard\"", quoted(line)));
        } else if is_prose(self.tally.names, line, &miss, setting) {
            self.tally.note(format!("skipped {}, which names no card", quoted(line)));
            if !line.ends_with(':') && !markup::has_time(line) {
                self.tally.offer_title(line);
            }
        } else {
            self.tally.miss(self.section, miss);
        }
    }

    fn is_grouping(&self, text: &str) -> bool {
        let cards = self.tally.names.cards;
        let kinds = self.kinds.get_or_init(|| {
            let mut kinds: Vec<String> =
                cards.faces().flat_map(|face| words_about(cards, face)).collect();
            kinds.sort_unstable();
            kinds.dedup();
            kinds
        });
        heading::is_grouping(text, kinds)
    }

    fn add(&mut self, section: Section, entries: Vec<Entry>) {
        for entry in entries {
            self.bare_lines.extend(entry.count.is_none().then_some(self.tally.line));
            self.tally.add(section, entry);
        }
    }

    /// Decks are often named after a card, so the only name without a count, alone at the top,
    /// could as well be the title.
    fn doubt_title(&mut self, text: &str) {
        let is_blank = |line: &(usize, &str)| fold(line.1).is_empty();
        let mut lines = (1..).zip(text.lines()).skip_while(is_blank);
        if let (Some((number, first)), Some(second)) = (lines.next(), lines.next())
            && self.bare_lines == [Some(number)]
            && is_blank(&second)
        {
            self.tally.line = Some(number);
            let advice = "Put # before a title, and a count before a card";
            self.tally.problem(format!("is {} the title or a card? {advice}", quoted(first)));
        }
    }
}
