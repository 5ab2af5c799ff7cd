//! What follows an entry on its line: a remark, a category or a comment.

use super::entry::{Entry, is_number, read_count, read_entry};
use super::names::words;
use super::prose::could_be_card;
use super::tally::{Section, Tally};
use super::{heading, markup};
use crate::CardSet;
use crate::printable::quoted;

/// What may start a remark after an entry.
const ASIDES: [&str; 7] = [" (", " [", " `", " - ", " – ", " — ", " <"];
const DELIMITERS: [&str; 3] = [",", ";", "\t"];
const MOST_CUTS: usize = 8;

/// Reads `3 Name (a remark)`, `3 Name - a remark`, `2 Name (sideboard)` or `2 Name [Category]`.
/// Returns `false`, having done nothing, if the line does not start with a counted card.
pub(super) fn read_annotated<C: CardSet>(
    line: &str,
    section: Section,
    tally: &mut Tally<C>,
) -> bool {
    let names = tally.names;
    let starts = ASIDES.iter().chain(&DELIMITERS).flat_map(|start| line.match_indices(start));
    let mut cuts: Vec<usize> = starts.map(|found| found.0).collect();
    cuts.sort_unstable();
    let split = |at: usize| Some((read_entry(names, &line[..at]).ok()?, &line[at..]));
    // The last cut, since a printing in brackets is part of the entry.
    let cuts = cuts.into_iter().take(MOST_CUTS).filter(|at| !markup::is_in_brackets(line, *at));
    let mut splits = cuts.rev().filter_map(split);
    let Some((entry, remark)) = splits.find(|(entry, _)| entry.count.is_some()) else {
        return false;
    };
    let is_aside = ASIDES.iter().any(|start| remark.starts_with(start));
    let has_number = words(remark).iter().any(|word| is_number(word));
    let named = if is_aside { heading::section_among(remark) } else { heading::section(remark) };
    // A category such as "Ramp" or "Draw" is often a letter or two from some short name.
    let is_category = remark.starts_with(" [") && !has_number && names.mentioned(remark).is_none();
    let holds_card = !is_category && could_be_card(names, remark);
    match named.filter(|named| *named != Section::Foreign || is_category) {
        Some(named) if !has_number && names.mentioned(remark).is_none() => tally.add(named, entry),
        None if is_aside && !holds_card && !heading::hints_at_sideboard(remark) => {
            let note = format!("skipped the remark {}", quoted(remark));
            tally.note_once(note);
            tally.add(section, entry);
        }
        _ => tally.problem(format!(
            "cannot read {} after \"{}\": give each card a line, and put # before a comment",
            quoted(remark),
            names.cards.name(entry.face)
        )),
    }
    true
}

/// The section for the entries before an end-of-line `comment`. One that could be a card, a count or
/// a section gets a note.
pub(super) fn read_comment<C: CardSet>(
    comment: &str,
    first: Option<&Entry>,
    section: Section,
    tally: &mut Tally<C>,
) -> Section {
    if comment.is_empty() {
        return section;
    }
    let is_plain = !words(comment).iter().any(|word| is_number(word))
        && tally.names.mentioned(comment).is_none();
    if is_plain
        && section != Section::Side
        && heading::section_among(comment) == Some(Section::Side)
    {
        tally.note(format!("put this line in the sideboard, as {} says", quoted(comment)));
        return Section::Side;
    }
    let could_be_count =
        first.is_some_and(|entry| entry.count.is_none()) && read_count(comment).is_some();
    if could_be_count
        || heading::speaks_of_section(comment)
        || tally.names.mentioned(comment).is_some()
        || could_be_card(tally.names, comment)
    {
        tally.note(format!("skipped {}, which is a comment", quoted(comment)));
    }
    section
}
