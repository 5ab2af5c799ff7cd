//! Collects cards and remarks while a list is read, in whatever format.

use super::entry::{Entry, Miss, read_count, read_entry};
use super::names::Names;
use super::{DeckList, MAX_CARDS_IN_LIST, Remark, Suggestion};
use crate::printable::{printable, quoted};
use crate::{CardSet, Deck, Face, Game};

/// Reading stops after this many problems.
const MAX_PROBLEMS: usize = 100;

/// The part of a list that a card is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Section {
    Main,
    Side,
    /// Cards that the player is only thinking about.
    Maybe,
}

pub(super) struct Tally<'a, C> {
    pub(super) names: &'a Names<'a, C>,
    /// The line being read.
    pub(super) line: Option<usize>,
    pub(super) list: DeckList,
    cards: Vec<(Section, Face)>,
    /// What the typos probably meant. Only the legality check sees these, so that one typo is not
    /// also reported as a deck that is three cards short.
    meant: Vec<(Section, Face)>,
    overflowed: bool,
}

impl<'a, C: CardSet> Tally<'a, C> {
    pub(super) fn new(names: &'a Names<'a, C>) -> Tally<'a, C> {
        let list = DeckList::default();
        Tally { names, line: None, list, cards: Vec::new(), meant: Vec::new(), overflowed: false }
    }

    pub(super) fn has_cards(&self) -> bool {
        !self.cards.is_empty() || !self.meant.is_empty()
    }

    pub(super) fn has_given_up(&self) -> bool {
        self.overflowed || self.list.problems.len() >= MAX_PROBLEMS
    }

    pub(super) fn problem(&mut self, text: String) {
        self.list.problems.push(Remark { line: self.line, text, suggestion: None });
    }

    pub(super) fn note(&mut self, text: String) {
        self.list.notes.push(Remark { line: self.line, text, suggestion: None });
    }

    /// The first text that is offered above the cards is the title.
    pub(super) fn offer_title(&mut self, text: &str) {
        if !self.has_cards() && self.list.title.is_none() {
            let title = text
                .trim_matches(|letter: char| letter.is_whitespace() || "*_`\",;=".contains(letter));
            self.list.title = Some(title.chars().take(80).map(printable).collect());
        }
    }

    pub(super) fn add(&mut self, section: Section, entry: Entry) {
        let name = self.names.cards.name(entry.face);
        match entry.count.unwrap_or(1) {
            0 => self.note(format!("left out \"{name}\", whose count is 0")),
            _ if section == Section::Maybe => self.note(format!("left out \"{name}\", a maybe")),
            count if count > MAX_CARDS_IN_LIST - self.cards.len() => {
                self.overflowed = true;
                self.problem(format!("a list may hold at most {MAX_CARDS_IN_LIST} cards"));
            }
            count => self.cards.extend(std::iter::repeat_n((section, entry.face), count)),
        }
    }

    pub(super) fn miss(&mut self, section: Section, miss: Miss) {
        match miss {
            Miss::Unclear(text) => self.problem(text),
            Miss::Unknown { name, count } => {
                let (text, mut suggestion) = (self.names.unknown(&name), None);
                if let Some((face, true)) = self.names.nearest(&name) {
                    let count = count.unwrap_or(1).min(MAX_CARDS_IN_LIST);
                    self.meant.extend(std::iter::repeat_n((section, face), count));
                    let meant = self.names.cards.name(face).into();
                    suggestion = Some(Suggestion { typed: name.trim().into(), meant });
                }
                self.list.problems.push(Remark { line: self.line, text, suggestion });
            }
        }
    }

    /// Adds a card whose count was given apart from it, in a column or a field.
    pub(super) fn add_counted(&mut self, section: Section, card: &str, count: &str) {
        let Some(count) = read_count(count) else {
            let fault = match count.trim() {
                "" => "is missing".to_string(),
                count => format!("must be a whole number, not {}", quoted(count)),
            };
            return self.problem(format!("the count of {} {fault}", quoted(card)));
        };
        match read_entry(self.names, card) {
            Ok(Entry { count: Some(other), .. }) if other != count => {
                self.problem(format!("{} has a second count, {count}", quoted(card)));
            }
            Ok(entry) => self.add(section, Entry { count: Some(count), ..entry }),
            Err(Miss::Unknown { .. }) => {
                self.miss(section, Miss::Unknown { name: card.to_string(), count: Some(count) });
            }
            Err(miss) => self.miss(section, miss),
        }
    }

    pub(super) fn finish<G: Game<Cards = C>>(mut self) -> DeckList {
        self.line = None;
        self.list.deck = deck_of(&self.cards);
        self.list.is_whole = self.list.problems.is_empty() && self.has_cards();
        if self.has_given_up() {
            self.problem("the rest of the list was not read".into());
        } else if self.has_cards() {
            self.meant.append(&mut self.cards);
            for problem in G::deck_problems(self.names.cards, &deck_of(&self.meant)) {
                self.problem(problem.to_string());
            }
        } else if self.list.problems.is_empty() {
            self.problem(format!("the list names no card of {}", G::TITLE));
        }
        self.list
    }
}

fn deck_of(cards: &[(Section, Face)]) -> Deck {
    let part = |wanted| cards.iter().filter(|card| card.0 == wanted).map(|card| card.1).collect();
    Deck::new(part(Section::Main), part(Section::Side))
}
