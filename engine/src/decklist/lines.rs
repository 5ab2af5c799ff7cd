//! Lists of one entry a line, with whatever people put around them.

use super::columns::Columns;
use super::entry::{Entry, Miss, read_entry};
use super::heading;
use super::names::{fold, words};
use super::tally::{Section, Tally};
use super::text::{printable, quoted};
use crate::CardSet;

const BULLETS: [char; 10] = ['-', '*', '+', '•', '·', '◦', '▪', '–', '—', '>'];
/// The labels of lines about the list.
const ABOUT: [&str; 9] =
    ["author", "player", "by", "date", "event", "format", "game", "note", "notes"];
const TITLES: [&str; 4] = ["name", "title", "deck", "deckname"];

struct Reader<'t, 'a, C> {
    tally: &'t mut Tally<'a, C>,
    /// The words for kinds of card in this set, which headings are made of.
    kinds: Vec<String>,
    section: Section,
    columns: Option<Columns>,
    after_blank: bool,
    /// Whether some card came without a count, so that a line without one may be a card too.
    has_bare_names: bool,
}

pub(super) fn read_lines<C: CardSet>(text: &str, tally: &mut Tally<C>) {
    let cards = tally.names.cards;
    let mut kinds: Vec<String> =
        cards.faces().flat_map(|face| super::entry::words_about(cards, face)).collect();
    kinds.sort_unstable();
    kinds.dedup();
    let mut reader = Reader {
        tally,
        kinds,
        section: Section::Main,
        columns: None,
        after_blank: true,
        has_bare_names: false,
    };
    for (index, line) in text.lines().enumerate() {
        if reader.tally.has_given_up() {
            break;
        }
        reader.tally.line = Some(index + 1);
        reader.read_line(line);
        reader.after_blank = fold(line).is_empty();
    }
}

impl<C: CardSet> Reader<'_, '_, C> {
    fn read_line(&mut self, whole: &str) {
        let line =
            whole.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
        let is_fence = line.starts_with("```") && !line.contains(' ');
        if is_fence || fold(line).is_empty() || line.starts_with("sep=") {
            return;
        }
        if let Some(columns) = Columns::from_header(whole) {
            self.columns = Some(columns);
        } else if let Some(comment) =
            ["#", "//", "<!--"].iter().find_map(|mark| line.strip_prefix(mark))
        {
            self.read_comment(comment.trim_start_matches(['#', '/']));
        } else if !self
            .columns
            .as_ref()
            .is_some_and(|columns| columns.read_row(whole, self.section, self.tally))
        {
            self.read_text(without_bullets(line));
        }
    }

    /// A comment may be a Markdown heading.
    fn read_comment(&mut self, comment: &str) {
        if let Some(section) = heading::section(comment) {
            self.section = section;
        } else if self.entries(comment).is_ok() {
            self.tally.note(format!("left out {}, which is a comment", quoted(comment)));
        } else if self.tally.has_cards() && heading::hints_at_sideboard(comment) {
            self.tally.note(format!("{} is a comment and starts no sideboard", quoted(comment)));
        } else if !heading::is_grouping(comment, &self.kinds) {
            self.offer_title(comment);
        }
    }

    fn read_text(&mut self, line: &str) {
        let miss = match self.entries(line) {
            Ok(entries) => return self.add(self.section, entries),
            Err(miss) => miss,
        };
        let uncommented = [" #", "\t#", "//"]
            .iter()
            .fold(line, |kept, mark| kept.split_once(mark).map_or(kept, |cut| cut.0));
        if uncommented.len() < line.len() && !line.contains("://") {
            return self.read_text(uncommented.trim());
        }
        if let Some(section) = heading::section(line) {
            self.section = section;
        } else if !heading::is_grouping(line, &self.kinds)
            && !self.read_labelled(line)
            && !self.read_annotated(line)
        {
            self.read_unknown(line, miss);
        }
    }

    /// `SB: 2 Name`, `Units: 3 Name, 2 Name`, `Name: My deck`, or a chat line's time and speaker.
    fn read_labelled(&mut self, line: &str) -> bool {
        let is_time = |at: usize| {
            line[..at].ends_with(|digit: char| digit.is_ascii_digit())
                && line[at + 1..].starts_with(|digit: char| digit.is_ascii_digit())
        };
        let colon = line.match_indices([':', '>']).map(|found| found.0).find(|at| !is_time(*at));
        let marked = || {
            line.find([' ', '\t', ',', ';']).filter(|at| heading::section(&line[..*at]).is_some())
        };
        let Some(at) = colon.or_else(marked) else { return false };
        let (label, rest) = (&line[..at], without_bullets(line[at + 1..].trim()));
        if TITLES.contains(&fold(label).as_str())
            && !self.tally.has_cards()
            && !matches!(self.entries(rest), Ok(_) | Err(Miss::Unknown { count: Some(1..=4), .. }))
        {
            self.offer_title(rest);
            return true;
        }
        if ABOUT.contains(&fold(label).as_str()) {
            self.tally.note(format!("skipped {}", quoted(line)));
            return true;
        }
        match (heading::section(label), self.entries(rest)) {
            (Some(section), Ok(entries)) => {
                // `SB:` marks its own line; a longer label is a heading too.
                if fold(label).len() > 2 && colon.is_some() {
                    self.section = section;
                }
                self.add(section, entries);
            }
            (Some(section), Err(miss))
                if colon.is_some() || matches!(miss, Miss::Unknown { count: Some(_), .. }) =>
            {
                self.tally.miss(section, miss)
            }
            _ if self.could_be_card(label) || heading::hints_at_sideboard(label) => return false,
            (None, Ok(entries)) if entries.iter().all(|entry| entry.count.is_some()) => {
                if !heading::is_grouping(label, &self.kinds) {
                    self.tally.note(format!("skipped the label {}", quoted(label)));
                }
                self.add(self.section, entries);
            }
            (None, Err(_)) if !fold(rest).is_empty() && heading::section(rest).is_some() => {
                self.read_text(rest)
            }
            _ => return false,
        }
        true
    }

    /// `3 Name (a remark)`, `3 Name - a remark` or `2 Name (sideboard)`.
    fn read_annotated(&mut self, line: &str) -> bool {
        let starts = [" (", " [", " - ", " – ", " — ", " <", ",", ";", "\t"];
        let mut cuts: Vec<usize> = starts
            .iter()
            .flat_map(|start| line.match_indices(start))
            .map(|found| found.0)
            .collect();
        cuts.sort_unstable();
        for at in cuts.into_iter().take(8) {
            let (entry, remark) = line.split_at(at);
            let Ok(entry @ Entry { count: Some(_), .. }) = read_entry(self.tally.names, entry)
            else {
                continue;
            };
            let has_number = words(remark).iter().any(|word| word.parse::<u64>().is_ok());
            let is_aside = !remark.starts_with([',', ';', '\t']);
            match heading::section(remark) {
                Some(section) if !has_number => self.tally.add(section, entry),
                None if is_aside && !self.could_be_card(remark) && !heading::hints_at_sideboard(remark) => {
                    self.tally.note(format!("skipped the remark {}", quoted(remark)));
                    self.tally.add(self.section, entry);
                }
                _ => self.tally.problem(format!(
                    "cannot read {} after \"{}\": put each card on its own line, and # before a comment",
                    quoted(remark),
                    self.tally.names.cards.name(entry.face)
                )),
            }
            return true;
        }
        false
    }

    /// A line that is no entry: prose where that is plain, and otherwise a problem.
    fn read_unknown(&mut self, line: &str, miss: Miss) {
        let is_first = !self.tally.has_cards();
        let is_counted = match &miss {
            Miss::Unclear(_) => true,
            // A title may end in a year or a version.
            Miss::Unknown { count, .. } => count.is_some_and(|count| {
                count <= 250
                    && (!is_first
                        || words(line)[0].parse() == Ok(count)
                        || words(line).contains(&"x".into()))
            }),
        };
        let name = match &miss {
            Miss::Unknown { name, .. } => name.as_str(),
            Miss::Unclear(_) => line,
        };
        let bare = line.trim_end_matches(['*', '_', '"', ',', ';']);
        let is_heading = bare.ends_with(':')
            || (self.after_blank
                && bare.ends_with(')')
                && !words(line)[0].starts_with(|digit: char| digit.is_ascii_digit()));
        let has_time = line
            .as_bytes()
            .windows(4)
            .any(|part| matches!(part, [b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9']));
        let is_prose =
            is_first || self.after_blank || bare.ends_with(['.', '!', '?']) || line.contains("://");
        if !is_first && heading::hints_at_sideboard(line) {
            self.tally
                .problem(format!("does {} start the sideboard? Write \"Sideboard\"", quoted(line)));
        } else if !self.could_be_card(name)
            && (is_heading || has_time || (is_prose && !is_counted && !self.has_bare_names))
        {
            self.tally.note(format!("skipped {}, which names no card", quoted(line)));
            if !is_heading && !has_time {
                self.offer_title(line);
            }
        } else {
            self.tally.miss(self.section, miss);
        }
    }

    /// Whether `text` is a card's name or close to one, or holds a card with a count.
    fn could_be_card(&self, text: &str) -> bool {
        let names = self.tally.names;
        let words = words(text);
        let is_counted_name = |start: usize| {
            let name = &words[start + 1..];
            let name = name.strip_prefix(&["x".to_string()]).unwrap_or(name);
            words[start].parse::<u8>().is_ok()
                && (1..=name.len().min(8))
                    .any(|length| !names.named(&name[..length].concat()).is_empty())
        };
        let typed = fold(text);
        // "Unity" is a title, though it is part of a card's name.
        let is_near = |face| {
            let name = fold(names.cards.name(face));
            name.starts_with(&typed) || !name.contains(&typed) || self.tally.has_cards()
        };
        (0..words.len()).any(is_counted_name)
            || read_entry(names, text).is_ok()
            || names.nearest(text).is_some_and(|(face, close)| close && is_near(face))
    }

    /// One entry, or several with commas or the like between them.
    fn entries(&self, line: &str) -> Result<Vec<Entry>, Miss> {
        let names = self.tally.names;
        let (numbered, line) = without_numbering(line);
        let miss = match read_entry(names, line) {
            Ok(Entry { face, count: None }) if numbered => {
                let name = names.cards.name(face);
                return Err(Miss::Unclear(format!(
                    "is the number before \"{name}\" its count? Write it as in \"2 {name}\""
                )));
            }
            Ok(entry) => return Ok(vec![entry]),
            Err(miss) => miss,
        };
        let parts: Vec<&str> =
            line.split([',', ';', '|', '\t', '/']).filter(|part| !fold(part).is_empty()).collect();
        let mut entries = Vec::new();
        let mut rest = parts.as_slice();
        while !rest.is_empty() {
            // The shortest run that has a count; a name may itself hold a comma.
            let read = |length: usize| {
                Some((length, read_entry(names, &rest.get(..length)?.join(" ")).ok()?))
            };
            let counted = (1..=3).filter_map(read).find(|(_, entry)| entry.count.is_some());
            let Some((length, entry)) = counted.or_else(|| (1..=2).find_map(read)) else {
                return Err(miss);
            };
            entries.push(entry);
            rest = &rest[length..];
        }
        if entries.len() < 2 { Err(miss) } else { Ok(entries) }
    }

    fn add(&mut self, section: Section, entries: Vec<Entry>) {
        for entry in entries {
            self.has_bare_names |= entry.count.is_none();
            self.tally.add(section, entry);
        }
    }

    fn offer_title(&mut self, text: &str) {
        if !self.tally.has_cards() && self.tally.list.title.is_none() {
            let title = text
                .trim_matches(|letter: char| letter.is_whitespace() || "*_`\",;=".contains(letter));
            self.tally.list.title = Some(title.chars().take(80).map(printable).collect());
        }
    }
}

fn without_bullets(mut line: &str) -> &str {
    while let Some(rest) =
        line.strip_prefix(BULLETS).filter(|rest| rest.starts_with(char::is_whitespace))
    {
        line = rest.trim_start();
    }
    line
}

/// Takes `12.` or `12)` off the front of a numbered list's line, and says whether it did.
fn without_numbering(line: &str) -> (bool, &str) {
    let after = line.trim_start_matches(|digit: char| digit.is_ascii_digit());
    match after.strip_prefix(['.', ')']) {
        Some(rest) if after.len() < line.len() && rest.starts_with(char::is_whitespace) => {
            (true, rest)
        }
        _ => (false, line),
    }
}
