//! Collects cards and remarks while a list is read, in whatever format.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::entry::{Entry, Miss, kinds_of, read_count, read_entry};
use super::gaps::{self, Gap};
use super::names::{Names, fold};
use super::totals::{self, Heading, Scope};
use super::{DeckList, MAX_CARDS_IN_LIST, Remark, Suggestion};
use super::{heading, markup};
use crate::printable::{printable, quoted};
use crate::set_file::refusal;
use crate::{CardSet, Deck, Face, Game};

/// Reading stops after this many problems.
const MAX_PROBLEMS: usize = 100;
/// With more problems than this and no card, it is the list that is wrong and not its lines.
const MAX_STRANGERS: usize = 5;

/// The part of a list that a card is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Section {
    Main,
    Side,
    /// Cards that the player is only thinking about.
    Maybe,
    /// A part of another game's decks, such as a commander.
    Foreign,
}

impl Section {
    pub(super) fn title(self) -> &'static str {
        match self {
            Section::Main => "the deck",
            Section::Side => "the sideboard",
            Section::Maybe | Section::Foreign => "neither the deck nor the sideboard",
        }
    }
}

/// One copy of a card.
#[derive(Clone, Copy)]
pub(super) struct Held {
    pub(super) section: Section,
    pub(super) face: Face,
    /// A banned card, or what a typo probably meant. Only the legality check sees it, so that one
    /// fault is not also reported as a deck that is three cards short.
    is_stand_in: bool,
}

pub(super) struct Tally<'a, C> {
    pub(super) names: &'a Names<'a, C>,
    /// The cards from this face on are banned.
    allowed: u16,
    /// The line being read.
    pub(super) line: Option<usize>,
    pub(super) list: DeckList,
    /// In the order of the list.
    pub(super) cards: Vec<Held>,
    pub(super) gaps: Vec<Gap>,
    pub(super) headings: Vec<Heading>,
    /// The words for kinds of card in this set, which headings are made of.
    kinds: OnceCell<Vec<String>>,
    noted: BTreeSet<String>,
    overflowed: bool,
    /// How many problems are a name that no card has, or a banned card's.
    refused_names: usize,
    /// How many of those hold no card's name at all.
    strangers: usize,
    starts_aside: fn(&C, Face) -> bool,
}

impl<'a, C: CardSet> Tally<'a, C> {
    pub(super) fn new<G: Game<Cards = C>>(names: &'a Names<'a, C>, allowed: u16) -> Tally<'a, C> {
        Tally {
            names,
            allowed,
            line: None,
            list: DeckList::default(),
            cards: Vec::new(),
            gaps: Vec::new(),
            headings: Vec::new(),
            kinds: OnceCell::new(),
            noted: BTreeSet::new(),
            overflowed: false,
            refused_names: 0,
            strangers: 0,
            starts_aside: G::starts_aside,
        }
    }

    pub(super) fn starts_aside(&self, face: Face) -> bool {
        (self.starts_aside)(self.names.cards, face)
    }

    pub(super) fn has_cards(&self) -> bool {
        !self.cards.is_empty()
    }

    /// Grows whenever anything is read or said.
    pub(super) fn progress(&self) -> usize {
        self.cards.len() + self.list.problems.len() + self.list.notes.len()
    }

    /// Whether `text` is a total, or a heading made of this set's kinds of card.
    pub(super) fn is_grouping(&self, text: &str) -> bool {
        let cards = self.names.cards;
        let kinds = self.kinds.get_or_init(|| {
            let mut kinds: Vec<_> = cards.faces().flat_map(|face| kinds_of(cards, face)).collect();
            kinds.sort_unstable();
            kinds.dedup();
            kinds
        });
        heading::is_grouping(text, kinds)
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

    /// For what would be said of many lines alike.
    pub(super) fn note_once(&mut self, text: String) {
        if self.noted.insert(text.clone()) {
            self.note(text);
        }
    }

    /// For what is wrong with many lines alike.
    pub(super) fn problem_once(&mut self, text: String) {
        if self.noted.insert(text.clone()) {
            self.problem(text);
        }
    }

    /// Keeps a heading, so that a number in it can be checked against the cards.
    pub(super) fn keep_heading(&mut self, text: &str, scope: Scope) {
        let (line, at) = (self.line, self.cards.len());
        self.headings.push(Heading { line, text: text.into(), scope, at });
    }

    /// The first text that is offered above the cards is the title.
    pub(super) fn offer_title(&mut self, text: &str) {
        if !self.has_cards() && self.list.title.is_none() {
            let is_padding = |letter: char| letter.is_whitespace() || "*_`,;=".contains(letter);
            let text = text.trim_matches(is_padding);
            let unquoted = text.strip_prefix('"').map(|rest| rest.trim_end_matches('"'));
            let title = unquoted.unwrap_or(text).trim_matches(is_padding);
            self.list.title = Some(title.chars().take(80).map(printable).collect());
        }
    }

    pub(super) fn add(&mut self, section: Section, entry: Entry) {
        let name = self.names.cards.name(entry.face);
        match entry.count.unwrap_or(1) {
            0 => self.note(format!("left out \"{name}\", whose count is 0")),
            _ if section == Section::Maybe => self.note(format!("left out \"{name}\", a maybe")),
            count if entry.face.index() >= self.allowed => {
                self.refused_names += 1;
                self.problem(refusal(name));
                self.hold(Held { section, face: entry.face, is_stand_in: true }, count)
            }
            count if section == Section::Foreign && self.starts_aside(entry.face) => {
                self.hold(Held { section: Section::Main, face: entry.face, is_stand_in: false }, count)
            }
            _ if section == Section::Foreign => self.problem(format!(
                "\"{name}\" is in a section that this game lacks: put it in the deck or the sideboard"
            )),
            count => self.hold(Held { section, face: entry.face, is_stand_in: false }, count),
        }
    }

    fn hold(&mut self, copy: Held, count: usize) {
        if count <= MAX_CARDS_IN_LIST - self.cards.len() {
            self.cards.extend(std::iter::repeat_n(copy, count));
        } else if !copy.is_stand_in {
            self.overflowed = true;
            self.problem(format!("a list may hold at most {MAX_CARDS_IN_LIST} cards"));
        }
    }

    pub(super) fn miss(&mut self, section: Section, miss: Miss) {
        match miss {
            _ if self.has_given_up() => {}
            Miss::Unclear(text) => self.problem(text),
            Miss::Unknown { name, count } => {
                let misspelt = self.misspelt(&name);
                let name = misspelt.map_or(name.as_str(), |found| found.0);
                let (text, mut suggestion) = (self.names.unknown(name), None);
                self.refused_names += 1;
                self.strangers += usize::from(self.names.mentioned(name).is_none());
                if let Some((_, face)) = misspelt {
                    self.hold(Held { section, face, is_stand_in: true }, count.unwrap_or(1));
                    let meant = self.names.cards.name(face).into();
                    suggestion = Some(Suggestion { typed: name.trim().into(), meant });
                }
                self.list.problems.push(Remark { line: self.line, text, suggestion });
            }
        }
    }

    /// The part of `text` that resembles a card's name, and that card.
    pub(super) fn misspelt<'t>(&self, text: &'t str) -> Option<(&'t str, Face)> {
        // A name that is right would be a suggestion that mends nothing.
        let bare =
            Some(markup::bare_name(text)).filter(|it| self.names.named(&fold(it)).is_empty());
        bare.into_iter().chain([text]).find_map(|name| Some((name, self.names.resembled(name)?)))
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
        gaps::settle::<G>(&mut self);
        if self.list.problems.is_empty() {
            totals::check(&mut self);
        }
        self.line = None;
        self.list.notes.sort_by_key(|note| note.line);
        self.list.deck = deck_of(self.cards.iter().filter(|copy| !copy.is_stand_in));
        self.list.is_whole = self.list.problems.is_empty() && self.has_cards();
        // Two games may share a few names, and a few more look like slips.
        let is_foreign = self.strangers > MAX_STRANGERS.max(self.cards.len());
        let unreadable = self.list.problems.len() - self.refused_names;
        if is_foreign
            || unreadable > MAX_STRANGERS.max(self.cards.len() / 2)
            || (!self.has_cards() && self.list.problems.len() > MAX_STRANGERS)
        {
            let first = self.list.problems.swap_remove(0);
            self.list.problems.clear();
            let how_many = if self.has_cards() { "hardly any" } else { "no" };
            self.problem(match is_foreign {
                true => format!(
                    "{how_many} card of {} can be read here, so this may be a list for another \
                     game or card set ({first})",
                    G::TITLE
                ),
                false => format!(
                    "this list's layout cannot be read: give each line a count and a name ({first})"
                ),
            });
        } else if self.has_given_up() {
            self.problem("the rest of the list was not read".into());
        } else if self.has_cards() {
            for problem in G::deck_problems(self.names.cards, &deck_of(self.cards.iter())) {
                self.problem(problem.to_string());
            }
        } else if self.list.problems.is_empty() {
            self.problem(format!("the list names no card of {}", G::TITLE));
        }
        self.list
    }
}

pub(super) fn deck_of<'a>(cards: impl Iterator<Item = &'a Held> + Clone) -> Deck {
    let part = |wanted| {
        cards.clone().filter(|copy| copy.section == wanted).map(|copy| copy.face).collect()
    };
    Deck::new(part(Section::Main), part(Section::Side))
}
