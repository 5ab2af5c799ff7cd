//! Which section a line is in, and what is said of a line that might have started another.

use super::Reader;
use crate::CardSet;
use crate::decklist::gaps::Gap;
use crate::decklist::heading;
use crate::decklist::names::fold;
use crate::decklist::tally::Section;
use crate::decklist::totals::Scope;
use crate::printable::quoted;

/// What has come since the last card, and could have been meant to start a section.
pub(super) enum Interruption {
    Gap,
    /// A comment, a line of prose, or a line that was alone in being marked for the sideboard.
    Text(String),
    /// A heading that we know, which explains the rest.
    Heading,
}

impl<C: CardSet> Reader<'_, '_, C> {
    pub(super) fn interrupt(&mut self, interruption: Interruption) {
        let is_weaker = match (&self.interruption, &interruption) {
            (Some(_), Interruption::Gap) => true,
            // A heading that we know may follow one that we do not.
            (Some((_, Interruption::Text(_))), Interruption::Heading) => true,
            _ => false,
        };
        if self.tally.has_cards() && !is_weaker {
            self.interruption = Some((self.tally.line, interruption));
        }
    }

    pub(super) fn start(&mut self, section: Section, heading: &str) {
        if section == Section::Main
            && !self.has_named_section
            && self.tally.cards.iter().any(|copy| copy.section == Section::Main)
            && !fold(heading).contains("base")
        {
            self.tally.note(format!("the cards above {} are in the deck too", quoted(heading)));
        }
        self.tally.keep_heading(heading, Scope::Section(section));
        self.groups.clear();
        (self.section, self.has_named_section, self.is_in_facts) = (section, true, false);
        self.interruption = Some((self.tally.line, Interruption::Heading));
    }

    /// Reads `text` if it is a heading that we know.
    pub(super) fn read_heading(&mut self, text: &str) -> bool {
        match heading::section(text) {
            Some(section) if section != Section::Foreign || !self.tally.is_grouping(text) => {
                let is_deck = section == Section::Main && !fold(text).contains("base");
                if is_deck && self.has_named_deck && self.section == section {
                    self.tally.note(format!("{} starts no second deck", quoted(text)));
                }
                self.has_named_deck |= is_deck;
                self.start(section, text)
            }
            _ if self.tally.is_grouping(text) => {
                let kind = heading::heading_words(text).concat();
                // "Dragon (2)" may be short for a card. A total explains no gap.
                if self.tally.names.is_word_of_name(&kind) {
                    self.tally.note(format!("read {} as a heading, not a card", quoted(text)));
                }
                self.leave_foreign_section();
                let is_past_deck = self.section != Section::Main
                    && self.tally.cards.last().is_some_and(|last| last.section == self.section);
                let is_total = kind.is_empty();
                if matches!(self.section, Section::Main | Section::Side) {
                    let scope = if is_total { Scope::Total } else { Scope::Group };
                    self.tally.keep_heading(text, scope);
                }
                let is_repeated = !self.groups.insert(kind);
                self.interrupt(if is_total {
                    Interruption::Gap
                } else if is_past_deck || heading::is_vague(text) {
                    Interruption::Text(quoted(text))
                } else if is_repeated {
                    Interruption::Gap
                } else {
                    Interruption::Heading
                });
            }
            _ => return false,
        }
        true
    }

    /// Another game's program may leave `Commander` empty, and go on with the deck's categories.
    pub(super) fn leave_foreign_section(&mut self) {
        if self.section == Section::Foreign && !self.tally.has_cards() {
            self.section = Section::Main;
        }
    }

    /// If `line` has added to the `held` cards, says what was made of whatever came before it.
    pub(super) fn explain_interruption(&mut self, line: &str, held: usize) {
        let Some(section) = self.tally.cards.get(held).map(|copy| copy.section) else { return };
        let here = self.tally.line;
        match self.interruption.take() {
            Some((line, Interruption::Gap)) => self.tally.gaps.push(Gap { line, at: held }),
            Some((line, Interruption::Text(text))) if line != here && section == self.section => {
                self.tally.line = line;
                let place = section.title();
                self.tally
                    .note(format!("{text} starts no section: the cards under it are in {place}"));
                self.tally.line = here;
            }
            _ => {}
        }
        // `SB: 2 Name` marks one line, but may be meant for the rest. A table marks each row.
        if section != self.section
            && self.tally.cards[0].section == self.section
            && heading::section(first_word(line)) == Some(section)
            && self.columns.is_none()
        {
            self.interruption = Some((here, Interruption::Text(quoted(first_word(line)))));
        }
    }
}

fn first_word(line: &str) -> &str {
    line.split(|letter: char| !letter.is_alphabetic()).find(|word| !word.is_empty()).unwrap_or("")
}
