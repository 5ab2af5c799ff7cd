//! Lists in columns under a header: CSV, cells pasted from a spreadsheet, Markdown tables.

use super::entry::read_entry;
use super::heading;
use super::names::{fold, words};
use super::tally::{Section, Tally};
use crate::CardSet;
use crate::printable::quoted;

const NAME: [&str; 5] = ["name", "cardname", "card", "cards", "title"];
const ID: [&str; 4] = ["id", "cardid", "code", "cardcode"];
const COUNT: [&str; 11] = [
    "count",
    "qty",
    "quantity",
    "copies",
    "amount",
    "cardcount",
    "main",
    "maindeck",
    "mainboard",
    "num",
    "number",
];
const SECTION: [&str; 6] = ["section", "board", "zone", "part", "location", "deck"];
const MAX_ROW_LINES: usize = 20;

/// Which column holds what. The others are ignored.
pub(super) struct Columns {
    delimiter: u8,
    width: usize,
    name: Option<usize>,
    id: Option<usize>,
    count: Option<usize>,
    section: Option<usize>,
    /// Holds the number of copies in the sideboard, or yes or no.
    side: Option<usize>,
}

impl Columns {
    /// The columns that `line` announces, if it is a header.
    pub(super) fn from_header(line: &str) -> Option<Columns> {
        b"\t;,|".iter().find_map(|&delimiter| {
            let cells = split(line, delimiter);
            let titles: Vec<String> = cells.iter().map(|cell| fold(cell)).collect();
            let find = |names: &[&str]| {
                names.iter().find_map(|name| titles.iter().position(|title| title == name))
            };
            let is_sign =
                |cell: &String| ["#", "x", "n", "no."].contains(&cell.to_lowercase().as_str());
            let columns = Columns {
                delimiter,
                width: cells.len(),
                name: find(&NAME),
                id: find(&ID),
                count: find(&COUNT).or_else(|| cells.iter().position(is_sign)),
                section: find(&SECTION),
                side: cells.iter().position(|cell| heading::section(cell) == Some(Section::Side)),
            };
            let cards = titles.iter().filter(|title| NAME[..3].contains(&title.as_str())).count();
            let is_one_table = cards < 2
                || titles.iter().filter(|title| COUNT.contains(&title.as_str())).count() < 2;
            (columns.name.or(columns.id).is_some() && columns.count.is_some() && is_one_table)
                .then_some(columns)
        })
    }

    /// How many of `lines` the first row takes: a cell in quotes may hold line breaks.
    pub(super) fn row_length(&self, lines: &[&str]) -> usize {
        let is_closed = |length: &usize| {
            let row = lines[..*length].join("\n");
            !row.contains('"')
                || split(&row, self.delimiter) == split(&(row + "\nmore"), self.delimiter)
        };
        (1..=lines.len().min(MAX_ROW_LINES)).find(is_closed).unwrap_or(1)
    }

    /// Reads one row. Returns `false`, having done nothing, for a line that is not a card's row.
    pub(super) fn read_row<C: CardSet>(
        &self,
        line: &str,
        section: Section,
        tally: &mut Tally<C>,
    ) -> bool {
        let mut cells = split(line, self.delimiter);
        if let Some(name) = self.name {
            // A name with a comma, typed without quotes, spills into the next cell.
            if let Some([first, second]) = cells.get(name..name + 2)
                && !fold(second).is_empty()
                && (!tally.names.named(&fold(&format!("{first} {second}"))).is_empty()
                    || (cells.len() > self.width && tally.names.named(&fold(first)).is_empty()))
            {
                let spilled = cells.remove(name + 1);
                cells[name].extend([", ", &spilled]);
            }
        }
        let cell =
            |column: Option<usize>| column.and_then(|at| cells.get(at)).map_or("", String::as_str);
        let card = [cell(self.name), cell(self.id)].join(" ");
        // A card alone on its line is a row only if an empty count stands beside it.
        let is_alone = cells.iter().filter(|cell| !cell.is_empty()).count() < 2;
        let lacks_count = cells.len() > 1
            && read_entry(tally.names, &card).is_ok_and(|entry| entry.count.is_none());
        if (is_alone && !lacks_count)
            || heading::is_grouping(&card, &[])
            || heading::section(&card).is_some()
        {
            return false;
        }
        // An id column may hold the sheet's own row numbers.
        let has_id = cell(self.name).is_empty() || words(cell(self.id)).len() > 1;
        let card = if has_id { card.trim() } else { cell(self.name) };
        let (count, side) = (cell(self.count), cell(self.side));
        let section = match heading::section(cell(self.section)) {
            Some(named) => named,
            None if heading::hints_at_sideboard(cell(self.section)) => {
                tally.problem(format!(
                    "is {} the sideboard? Write \"Sideboard\"",
                    quoted(cell(self.section))
                ));
                return true;
            }
            None if cells.iter().any(|cell| fold(cell) == "sideboard") => Section::Side,
            None => section,
        };
        match fold(side).as_str() {
            "" | "0" | "no" | "n" | "false" => tally.add_counted(section, card, count),
            "yes" | "y" | "true" | "x" => tally.add_counted(Section::Side, card, count),
            _ => {
                if !matches!(count, "" | "0" | "-") {
                    tally.add_counted(section, card, count);
                }
                tally.add_counted(Section::Side, card, side);
            }
        }
        true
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
