//! Lists in columns under a header: CSV, cells pasted from a spreadsheet, Markdown tables.

use super::entry::{read_count, read_entry};
use super::heading::{self, is_in};
use super::names::fold;
use super::record::{COUNT, ID, Layout, NAME};
use super::tally::{Section, Tally};
use crate::CardSet;
use crate::printable::quoted;

const MAX_ROW_LINES: usize = 20;
/// A header has no more cells than this.
const MAX_COLUMNS: usize = 200;

/// A table, as far as it has been read.
pub(super) struct Columns {
    delimiter: u8,
    layout: Layout,
    /// What the rows so far have said of their sections.
    named_last: Option<Section>,
    has_named_deck: bool,
}

impl Columns {
    /// The columns that `line` announces, if it is a header.
    pub(super) fn from_header(line: &str) -> Option<Columns> {
        let is_card_title = |cell: &str| [NAME, ID].iter().any(|list| is_in(list, &fold(cell)));
        b"\t;,|".iter().find_map(|&delimiter| {
            let rough = || line.split(char::from(delimiter));
            if !(2..=MAX_COLUMNS).contains(&rough().count()) || !rough().any(is_card_title) {
                return None;
            }
            let titles = split(line, delimiter);
            let how_many = |list| titles.iter().filter(|title| is_in(list, &fold(title))).count();
            let is_one_table = how_many("name cardname card") < 2 || how_many(COUNT) < 2;
            let layout = Layout::new(titles);
            let has_figures = layout.count.is_some() || !layout.facts.is_empty();
            (layout.name.or(layout.id).is_some() && has_figures && is_one_table)
                .then_some(Columns { delimiter, layout, named_last: None, has_named_deck: false })
        })
    }

    /// Says what is made of a header with no column for counts.
    pub(super) fn doubt_counts<C: CardSet>(&self, tally: &mut Tally<C>) {
        if self.layout.count.is_none() {
            tally.note("no column is called Count, so a row that has no count is one copy".into());
        }
    }

    /// What `line` calls the column of cards, if it is a later header such as `Qty,Sideboard`.
    pub(super) fn title_for_cards(&self, line: &str) -> Option<String> {
        let cells = split(line, self.delimiter);
        let is_header = is_in(COUNT, &fold(cells.get(self.layout.count?)?));
        cells.get(self.layout.name?).filter(|_| is_header).cloned()
    }

    /// How many of `lines` the first row takes: a cell in quotes may hold line breaks.
    pub(super) fn row_length<C: CardSet>(&self, lines: &[&str], tally: &Tally<C>) -> usize {
        let is_closed = |length: &usize| {
            let row = lines[..*length].join("\n");
            !row.contains('"')
                || split(&row, self.delimiter) == split(&(row + "\nmore"), self.delimiter)
        };
        let length = (1..=lines.len().min(MAX_ROW_LINES)).find(is_closed).unwrap_or(1);
        // A stray quote must not swallow the rows under it.
        let is_row = |line: &&str| {
            let cells = split(line, self.delimiter);
            let card = self.layout.card(&cells, tally);
            let count = self.layout.count.and_then(|at| read_count(cells.get(at)?));
            heading::section(line).is_some()
                || (cells.len() > 1 && (count.is_some() || read_entry(tally.names, &card).is_ok()))
        };
        if lines[1..length].iter().any(is_row) { 1 } else { length }
    }

    /// Reads one row. Returns `false`, having done nothing, for a line that is not a card's row.
    pub(super) fn read_row<C: CardSet>(
        &mut self,
        line: &str,
        mut section: Section,
        tally: &mut Tally<C>,
    ) -> bool {
        let cells = self.cells(line, tally);
        let card = self.layout.card(&cells, tally);
        // A card alone on its line is a row only if an empty count stands beside it.
        let is_alone = cells.iter().filter(|cell| !cell.is_empty()).count() < 2;
        let entry = read_entry(tally.names, &card);
        let lacks_count = cells.len() > 1 && entry.as_ref().is_ok_and(|it| it.count.is_none());
        if (is_alone && !lacks_count)
            || card.is_empty()
            || (entry.is_err() && (heading::is_total(&card) || heading::section(&card).is_some()))
        {
            return false;
        }
        // Merged cells leave a section's name on its first row alone.
        if let Some(above) = self.named_last.filter(|above| *above != section)
            && self.layout.lacks_section(&cells)
        {
            section = if self.has_named_deck { above } else { section };
            let (card, place) = (quoted(&card), section.title());
            tally.note(format!("no section is given for {card}, so it is in {place}"));
            self.named_last = self.named_last.filter(|_| self.has_named_deck);
        }
        let own_count = entry.ok().and_then(|entry| entry.count).unwrap_or(1).to_string();
        if let Some(named) = self.layout.read(&cells, &own_count, section, tally) {
            self.has_named_deck |= named == Section::Main;
            self.named_last = Some(named);
        }
        true
    }

    /// What a row has for its card and its count, if it names a card.
    pub(super) fn card_and_count<C: CardSet>(
        &self,
        line: &str,
        tally: &Tally<C>,
    ) -> Option<String> {
        let cells = self.cells(line, tally);
        let count = self.layout.count.and_then(|at| cells.get(at)).map_or("", String::as_str);
        let card = Some(self.layout.card(&cells, tally)).filter(|card| !card.is_empty())?;
        // A mark that leads the line counts, so the one with such a mark goes first.
        Some(match count.starts_with(char::is_alphanumeric) {
            true => format!("{card} {count}"),
            false => format!("{count} {card}"),
        })
    }

    fn cells<C: CardSet>(&self, line: &str, tally: &Tally<C>) -> Vec<String> {
        let mut cells = split(line, self.delimiter);
        let is_name = |text: &str| !tally.names.named(&fold(text)).is_empty();
        // A name with a comma, typed without quotes, spills into the next cell.
        if let Some(name) = self.layout.name
            && let Some([first, second]) = cells.get(name..name + 2)
            && !fold(second).is_empty()
            && (is_name(&format!("{first} {second}"))
                || (cells.len() > self.layout.width() && !is_name(first)))
        {
            let spilled = cells.remove(name + 1);
            cells[name].extend([", ", &spilled]);
        }
        cells
    }
}

fn split(line: &str, delimiter: u8) -> Vec<String> {
    let tidy = |cell: &str| cell.trim().trim_matches('"').to_string();
    // Building a reader costs more than all else in reading a plain list.
    if !line.is_empty() && !line.contains([char::from(delimiter), '"', '\r', '\n', '\u{feff}']) {
        return vec![tidy(line)];
    }
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter)
        .buffer_capacity(256)
        .from_reader(line.as_bytes());
    let row = reader.records().next().and_then(Result::ok).unwrap_or_default();
    row.iter().map(tidy).collect()
}
