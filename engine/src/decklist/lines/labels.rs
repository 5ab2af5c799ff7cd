//! Lines that start with a label: a section, a fact about the list, or a speaker in a chat.

use super::Reader;
use crate::CardSet;
use crate::decklist::entry::{MOST_COPIES, Miss};
use crate::decklist::heading::{self, is_in};
use crate::decklist::names::{fold, words};
use crate::decklist::prose::{holds_counted_card, is_written_as_name};
use crate::decklist::several::read_entries;
use crate::decklist::tally::Section;
use crate::decklist::{aside, markup};
use crate::printable::quoted;

/// The labels of lines about the list. XMage's layouts only say where its editor shows each card.
const ABOUT: &str = "author player by date event format game note notes layoutmain layoutsideboard";
const TITLES: &str = "name title deck deckname";
/// What stands for no cards, as in `Sideboard: none`.
const NOTHING: &str = "none nothing empty na tbd";

impl<C: CardSet> Reader<'_, '_, C> {
    /// `SB: 2 Name`, `Units: 3 Name, 2 Name`, `Name: My deck`, or a chat line's time and speaker.
    pub(super) fn read_labelled(&mut self, line: &str, around: Section) -> bool {
        let names = self.tally.names;
        let with_colon = markup::labelled(line);
        let without = || {
            line.split_once([' ', '\t', ',', ';'])
                .filter(|cut| heading::section(cut.0).is_some_and(|it| it != Section::Foreign))
        };
        let Some((label, rest)) = with_colon.or_else(without) else { return false };
        let (key, rest) = (fold(label), markup::undecorated(rest));
        // In `Name: 2 (IMP) 1`, what comes before the colon is a card and no label.
        let first = rest.split(' ').next().unwrap_or_default();
        if holds_counted_card(names, &format!("{label} {first}")) {
            return false;
        }
        let entries = read_entries(names, &rest);
        let is_counted = match &entries {
            Ok(entries) => !matches!(entries[..], [Ok(entry)] if entry.count.is_none()),
            Err(Miss::Unknown { count, .. }) => count.is_some_and(|count| count <= MOST_COPIES),
            Err(Miss::Unclear(_)) => true,
        };
        match (heading::section(label), entries) {
            _ if is_in(TITLES, &key)
                && with_colon.is_some()
                && !is_counted
                && !self.tally.has_cards() =>
            {
                self.tally.offer_title(&rest);
            }
            _ if is_in(ABOUT, &key) => self.tally.note(format!("skipped {}", quoted(line))),
            (Some(_), Err(_)) if is_in(NOTHING, &fold(&rest)) => {
                self.tally.note(format!("skipped {}, which names no card", quoted(line)));
            }
            (Some(section), entries) if entries.is_ok() || with_colon.is_some() || is_counted => {
                // `SB:` marks its own line; a longer label is a heading too.
                if key.len() > 2 && with_colon.is_some() && section != Section::Foreign {
                    self.start(section, label);
                }
                match entries {
                    Ok(entries) => self.add(section, entries),
                    Err(Miss::Unknown { .. })
                        if aside::read_annotated(&rest, section, self.tally) => {}
                    Err(miss) => self.tally.miss(section, miss),
                }
            }
            // A chat's line may have a label of its own, after the speaker's.
            (None, Err(Miss::Unknown { .. }))
                if (heading::section(&rest).is_some() || is_marked(&rest))
                    && names.mentioned(label).is_none()
                    && !heading::hints_at_sideboard(label) =>
            {
                self.skip_label(label);
                self.read_text(&rest)
            }
            (_, Ok(_)) if !is_counted => return false,
            (_, Err(Miss::Unknown { name, .. }))
                if !is_counted || !self.is_meant_as_card(&name, &rest) =>
            {
                return false;
            }
            _ if names.mentioned(label).is_some()
                || holds_counted_card(names, label)
                || heading::hints_at_sideboard(label) =>
            {
                return false;
            }
            (None, entries) => {
                self.skip_label(label);
                self.add(around, entries.unwrap_or_else(|miss| vec![Err(miss)]));
            }
            _ => return false,
        }
        true
    }

    fn skip_label(&mut self, label: &str) {
        if !self.tally.is_grouping(label) {
            self.tally.note(format!("skipped the label {}", quoted(label)));
        }
    }

    /// Tells `2x Enrge` and `2 Lightning Bolt` from `2 more games?`.
    fn is_meant_as_card(&self, name: &str, entry: &str) -> bool {
        words(entry).iter().any(|word| word == "x")
            || is_written_as_name(name)
            || self.tally.misspelt(name).is_some()
    }
}

/// Whether `text` starts with a section's name and a colon.
fn is_marked(text: &str) -> bool {
    markup::labelled(text).is_some_and(|(label, _)| heading::section(label).is_some())
}
