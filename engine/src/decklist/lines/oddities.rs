//! Lines that gave a card but look unlike the rest. A card is found among a line's words, so a mark
//! that the player meant something by would otherwise go unnoticed.

use std::collections::{BTreeMap, BTreeSet};

use crate::CardSet;
use crate::decklist::markup;
use crate::decklist::names::fold;
use crate::decklist::tally::{Held, Section, Tally};
use crate::printable::quoted;

/// Punctuation that only parts a count, a name and a printing.
const SEPARATORS: &str = ",.:\"'’‘`´“”×()[]\u{feff}\u{ad}\u{200b}";

/// A line that gave cards.
pub(super) struct CardLine {
    number: Option<usize>,
    /// Whatever leads it, and each other mark.
    marks: BTreeSet<String>,
    has_remark: bool,
    is_in_deck: bool,
    /// Whether it lacks a count, for a card that would usually have one.
    pub(super) is_bare: bool,
}

impl CardLine {
    /// The line being read, of which `text` gave the cards `gained`.
    pub(super) fn new<C: CardSet>(
        text: &str,
        gained: &[Held],
        has_remark: bool,
        is_bare: bool,
        tally: &Tally<C>,
    ) -> CardLine {
        let plain = markup::without_printing(text);
        let plain = markup::uncommented(&plain).0.trim_start_matches(['"', '\u{feff}', ' ', '\t']);
        let is_in_name =
            |mark: char| gained.iter().any(|copy| tally.names.cards.name(copy.face).contains(mark));
        let is_mark = |mark: &char| {
            !mark.is_alphanumeric()
                && !mark.is_whitespace()
                && !SEPARATORS.contains(*mark)
                && !is_in_name(*mark)
        };
        let (lead, rest) = plain.split_at(plain.find(char::is_alphanumeric).unwrap_or(0));
        let lead = Some(lead.trim()).filter(|lead| !lead.chars().all(is_in_name));
        let marks = rest.chars().filter(is_mark).map(String::from).chain(lead.map(String::from));
        let is_in_deck = gained.iter().all(|copy| copy.section == Section::Main);
        CardLine { number: tally.line, marks: marks.collect(), has_remark, is_in_deck, is_bare }
    }
}

/// Notes each line with a mark that most lack.
pub(super) fn doubt_marks<C: CardSet>(lines: &[CardLine], tally: &mut Tally<C>) {
    let mut uses = BTreeMap::<&String, usize>::new();
    lines.iter().flat_map(|line| &line.marks).for_each(|mark| *uses.entry(mark).or_default() += 1);
    for line in lines.iter().filter(|line| !line.has_remark) {
        if let Some(mark) = line.marks.iter().find(|mark| 2 * uses[mark] <= lines.len()) {
            tally.line = line.number;
            tally.note(format!("read this line as if it had no {}", quoted(mark)));
        }
    }
}

/// Notes cards that are indented under another, which may be meant to set them apart.
pub(super) fn doubt_indents<C: CardSet>(text: &[&str], lines: &[CardLine], tally: &mut Tally<C>) {
    let indent =
        |number: usize| text[number - 1].chars().take_while(|it| " \t\u{a0}".contains(*it)).count();
    let in_deck = lines.iter().filter(|line| line.is_in_deck).filter_map(|line| line.number);
    // Pasting often takes the indent off the first line.
    let numbers: Vec<usize> = in_deck.skip(1).collect();
    for pair in numbers.windows(2) {
        if pair[0] + 1 == pair[1] && indent(pair[0]) < indent(pair[1]) {
            tally.line = Some(pair[1]);
            tally.note_once("an indent starts no section: these cards are in the deck".into());
        }
    }
}

/// Decks are often named after a card, so a name without a count at the top of a list that has
/// counts could as well be the title.
pub(super) fn doubt_title<C: CardSet>(text: &str, lines: &[CardLine], tally: &mut Tally<C>) {
    let top = (1..).zip(text.lines()).find(|line| !fold(line.1).is_empty());
    let (Some((number, title)), [first, second, ..]) = (top, lines) else { return };
    let bare = lines.iter().filter(|line| line.is_bare).count();
    if first.number != Some(number) || !first.is_bare || 2 * bare > lines.len() {
        return;
    }
    tally.line = first.number;
    let (title, advice) = (quoted(title), "Put # before a title, and a count before a card");
    if bare == 1 && second.number != Some(number + 1) {
        tally.problem(format!("is {title} the title or a card? {advice}"));
    } else {
        tally.note(format!("read {title} as a card, not as the title. {advice}"));
    }
}
