//! One card as values under titles: a spreadsheet's row, or an object in JSON.

use super::entry::{MOST_COPIES, read_count};
use super::heading::{self, is_in};
use super::markup::is_error_cell;
use super::names::{fold, words};
use super::prose::could_be_card;
use super::tally::{Section, Tally};
use crate::CardSet;
use crate::printable::quoted;

// Titles, folded, and the likeliest first.
pub(super) const NAME: &str = "name cardname card cards title nom nombre nome karte carte carta";
pub(super) const ID: &str = "id cardid code cardcode";
pub(super) const COUNT: &str =
    "count qty quantity copies amount cardcount anzahl menge quantite cantidad quantita quantidade";
const LOOSE_COUNT: &str = "num number normal";
pub(super) const SECTION: &str =
    "section board boardtype zone part location deck pile category categories tags";
/// What describes a card or a printing, and says nothing of its place in a deck.
const FACTS: &str = "cost type types subtype subtypes affinity rarity set setcode setname edition \
                     editioncode editionname collector collectornumber cardnumber number printing \
                     foil premium finish condition language price power attack health image url \
                     artist alter signed";
/// The facts that a sheet is often sorted by, where a player may put a section of their own.
const SORTS: &str = "type types";
/// Words that may go with a section's name in a title, as in `Side qty` or `In sideboard?`.
const TITLE_PADDING: &str = "is in qty quantity count copies amount";

/// Which of a record's values holds what.
pub(super) struct Layout {
    titles: Vec<String>,
    pub(super) name: Option<usize>,
    pub(super) id: Option<usize>,
    pub(super) count: Option<usize>,
    /// Each of these three holds a number of copies, or yes or no.
    main: Option<usize>,
    side: Option<usize>,
    maybe: Option<usize>,
    /// Says whether the copies that are counted elsewhere are in the deck.
    in_deck: Option<usize>,
    sections: Vec<usize>,
    pub(super) facts: Vec<usize>,
    pub(super) unknown: Vec<usize>,
}

impl Layout {
    pub(super) fn new(titles: Vec<String>) -> Layout {
        let folded: Vec<String> = titles.iter().map(|title| fold(title)).collect();
        let find = |list: &str| {
            list.split(' ').find_map(|known| folded.iter().position(|title| title == known))
        };
        let of = |section| titles.iter().position(|title| section_of(title) == Some(section));
        let sign = || titles.iter().position(|title| is_in("# x n no.", &title.to_lowercase()));
        let (side, maybe) = (of(Section::Side), of(Section::Maybe));
        // "Deck" alone holds a count only beside a sideboard's.
        let main = of(Section::Main)
            .filter(|at| folded[*at] != "deck" || (side.is_some() && find(COUNT).is_none()));
        let count = find(COUNT).or(main).or_else(|| find(LOOSE_COUNT)).or_else(sign);
        let in_deck = main.filter(|_| main != count);
        let main = main.filter(|_| side.is_some() || main == count);
        let (name, id) = (find(NAME), find(ID));
        let taken = [name, id, count, main, side, maybe, in_deck];
        let rest = (0..titles.len()).filter(|at| !taken.contains(&Some(*at)));
        let (sections, rest): (_, Vec<_>) = rest.partition(|at| is_in(SECTION, &folded[*at]));
        let (facts, unknown) = rest.into_iter().partition(|at| is_in(FACTS, &folded[*at]));
        Layout { titles, name, id, count, main, side, maybe, in_deck, sections, facts, unknown }
    }

    pub(super) fn width(&self) -> usize {
        self.titles.len()
    }

    /// The card that `values` name, by name, id or both.
    pub(super) fn card<C: CardSet>(&self, values: &[String], tally: &Tally<C>) -> String {
        let (name, id) = (value(values, self.name), value(values, self.id));
        // An id may be the sheet's row number, or another program's own.
        let is_id = words(id).len() > 1 && !tally.names.with_id(&fold(id)).is_empty();
        match (name, is_id) {
            ("", _) => id.into(),
            (_, true) if is_error_cell(name) => id.into(),
            (_, true) => format!("{name} {id}"),
            _ => name.into(),
        }
    }

    /// Whether a title for a section has nothing under it.
    pub(super) fn lacks_section(&self, values: &[String]) -> bool {
        let is_empty = |at: &usize| value(values, Some(*at)).is_empty();
        match self.sections[..] {
            [] => self.facts.iter().chain(&self.unknown).any(is_empty),
            _ => self.sections.iter().all(is_empty),
        }
    }

    /// Adds the card, and returns the section that the record names for it, if any. `absent` is the
    /// count where there is no title for one.
    pub(super) fn read<C: CardSet>(
        &self,
        values: &[String],
        absent: &str,
        around: Section,
        tally: &mut Tally<C>,
    ) -> Option<Section> {
        let card = self.card(values, tally);
        let named = self.section(values, around, tally);
        let named = self.read_others(values, &card, tally).or(named);
        let mut section = named.unwrap_or(around);
        let mut count = self.count.map_or(absent, |at| value(values, Some(at)));
        if let Some(title) = self.count.map(|at| &self.titles[at])
            && ["#", "no."].contains(&title.to_lowercase().as_str())
            && read_count(count) > Some(MOST_COPIES)
        {
            let (count, title) = (quoted(count), quoted(title));
            tally.problem(format!("is {count} under {title} a count, or the number of a row?"));
            return named;
        }
        let mut has_others = false;
        for (at, other) in [(self.side, Section::Side), (self.maybe, Section::Maybe)] {
            let (Some(at), copies) = (at, value(values, at)) else { continue };
            let title = fold(&self.titles[at]);
            let is_flag = title.starts_with("is") || title.ends_with("ed");
            match answer(copies) {
                Some(false) => {}
                // Beside the deck's own count, a tick would not say how many.
                Some(true) if self.main.is_none() || self.main != self.count => section = other,
                None if copies.is_empty() => {}
                None if copies == "1" && is_flag => section = other,
                _ => {
                    has_others = true;
                    tally.add_counted(other, &card, copies);
                    if self.main.is_some() {
                        count = value(values, self.main);
                    } else if read_count(count).is_some_and(|count| count > 0) {
                        let title = quoted(&self.titles[at]);
                        tally.note_once(format!("read {title} as copies on top of the count"));
                    }
                }
            }
        }
        if let Some(at) = self.in_deck.filter(|_| section == Section::Main && !has_others) {
            let (title, text) = (quoted(&self.titles[at]), value(values, Some(at)));
            let card = quoted(&card);
            match answer(text) {
                Some(true) => {}
                Some(false) => {
                    tally
                        .note(format!("left out {card}, which has {} under {title}", quoted(text)));
                    return named;
                }
                None if text.is_empty() => {
                    tally.note(format!("{card} has nothing under {title}, but is in the deck"));
                }
                None if self.main.is_some() && read_count(text).is_some() => {}
                // A 1 may be a tick. More is a count, and the other count may be of what is owned.
                None if read_count(text) > Some(1) && read_count(text) != read_count(count) => {
                    let total = quoted(self.count.map_or("", |at| &self.titles[at]));
                    tally.problem_once(format!(
                        "{total} and {title} give different counts: keep only the deck's column"
                    ));
                }
                None => tally.note_once(format!("skipped what is under {title}")),
            }
        }
        if let Some(main) = self.main.filter(|at| read_count(value(values, Some(*at))).is_some())
            && section == Section::Main
        {
            count = &values[main];
        }
        if !(has_others && matches!(count, "" | "0" | "-")) {
            tally.add_counted(section, &card, count);
        }
        named
    }

    fn section<C: CardSet>(
        &self,
        values: &[String],
        around: Section,
        tally: &mut Tally<C>,
    ) -> Option<Section> {
        let mut named = None;
        for &at in &self.sections {
            let (title, text) = (quoted(&self.titles[at]), value(values, Some(at)));
            let section = match fold(text).as_str() {
                "s" => Some(Section::Side),
                "m" => Some(Section::Main),
                _ => heading::section_among(text),
            };
            match section {
                Some(Section::Main) => named = named.or(section),
                Some(_) => named = section,
                None if heading::hints_at_sideboard(text) || is_error_cell(text) => tally.problem(
                    format!("is {} the sideboard? Write \"Sideboard\" or \"Main\"", quoted(text)),
                ),
                None if text.is_empty()
                    || (tally.is_grouping(text) && !heading::is_vague(text)) => {}
                None => tally.note_once(format!(
                    "{} under {title} is no section, so its cards stay in {}",
                    quoted(text),
                    around.title()
                )),
            }
        }
        named
    }

    /// Notes what is not read, and returns a section that it names.
    fn read_others<C: CardSet>(
        &self,
        values: &[String],
        card: &str,
        tally: &mut Tally<C>,
    ) -> Option<Section> {
        let unknown = self.unknown.iter().copied().chain(self.width()..values.len());
        let mut named = None;
        for (at, is_fact) in
            unknown.map(|at| (at, false)).chain(self.facts.iter().map(|at| (*at, true)))
        {
            let text = value(values, Some(at));
            let section = heading::section(text);
            let title = self.titles.get(at).filter(|title| !title.is_empty());
            let counts_foils = title.is_some_and(|title| fold(title) == "foil")
                && read_count(text).is_some_and(|count| count > 0);
            let is_odd_sort = title.is_some_and(|title| is_in(SORTS, &fold(title)))
                && section.is_none()
                && !tally.is_grouping(text);
            let is_plain_fact =
                || is_fact && !counts_foils && !is_odd_sort && !heading::speaks_of_section(text);
            if text.is_empty() || is_plain_fact() {
                continue;
            }
            let place = title
                .map_or("in a column with no title".into(), |it| format!("under {}", quoted(it)));
            let mentioned = || tally.names.mentioned(text);
            if section == Some(Section::Side) && mentioned().is_none() {
                tally.note_once(format!(
                    "put the cards with {} {place} in the sideboard",
                    quoted(text)
                ));
                named = Some(Section::Side);
            } else if heading::speaks_of_section(text)
                || mentioned().map_or_else(
                    || text.contains(char::is_alphabetic) && could_be_card(tally.names, text),
                    |face| Some(face) != tally.names.mentioned(card),
                )
            {
                tally.note(format!("skipped {} {place}", quoted(text)));
            } else if is_odd_sort {
                tally.note_once(format!("skipped {} {place}", quoted(text)));
            } else {
                tally.note_once(format!("skipped what is {place}"));
            }
        }
        named
    }
}

/// Yes or no, as a spreadsheet has it.
fn answer(text: &str) -> Option<bool> {
    let word = fold(text);
    let is_yes = is_in("yes y x true ja wahr oui vrai si verdadero vero sim", &word)
        || ["✓", "✔", "☑"].contains(&text);
    let is_no = is_in("0 no n false nein falsch non faux falso nao", &word) || text == "-";
    (is_yes || is_no).then_some(is_yes)
}

/// The section whose copies a title stands for.
fn section_of(title: &str) -> Option<Section> {
    let mut words = words(title);
    words.retain(|word| !is_in(TITLE_PADDING, word));
    let name = words.concat();
    // JSON's keys run their words together.
    let unpadded = (TITLE_PADDING.split(' '))
        .filter_map(|padding| name.strip_prefix(padding).or_else(|| name.strip_suffix(padding)));
    unpadded.chain([name.as_str()]).filter(|it| !it.starts_with("base")).find_map(heading::section)
}

fn value(values: &[String], at: Option<usize>) -> &str {
    at.and_then(|at| values.get(at)).map_or("", String::as_str)
}
