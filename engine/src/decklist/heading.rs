//! The lines of a list that group its cards.

use super::entry::{MOST_COPIES, is_number};
use super::names::{fold, is_slip, words};
use super::tally::Section;

/// Each section's names, folded. Those in other languages are what programs export there.
const SECTIONS: [(Section, &str); 4] = [
    (
        Section::Side,
        "sideboard side sidedeck sb sideboards sideboarded sidelist sideslots reserve reserva \
         riserva banquillo саидборд резерв サイトホート 备牌 備牌 사이드보드",
    ),
    (
        Section::Maybe,
        "maybe maybeboard maybes considering wishlist cuts acquire acquireboard scratchpad nodeck \
         outside",
    ),
    (
        Section::Foreign,
        "commander commanders companion companions extra extradeck leader leaders secondleader \
         avatar planes schemes conspiracy attractions stickers signaturespells",
    ),
    (
        Section::Main,
        "main maindeck mainboard deck decklist md mb base bases mazo mazzo baralho колода テッキ \
         套牌 덱",
    ),
];
/// Words that name no section, but may be meant to keep a card out of the deck.
const SETTING_APART: &str = "cut drop remove removed bench spare spares swap swaps backup optional";
/// Words that go with any heading.
const PADDING: &str = "card cards total sum size x my the and";
/// What other games' programs group cards by.
const OTHER_KINDS: &str = "creature land spell instant sorcery artifact enchantment planeswalker \
                           pokemon trainer energy monster trap event other";

/// Whether `word` is one of those in `list`, which has a space between each two.
pub(super) fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// The section that `text` starts, if it is a heading such as `Sideboard (10 cards):`.
pub(super) fn section(text: &str) -> Option<Section> {
    let named = |text: &str| {
        let name = heading_words(text).concat();
        SECTIONS.iter().find(|(_, names)| is_in(names, &name)).map(|found| found.0)
    };
    let remark =
        text.split_once('(').filter(|cut| !cut.1.contains(|digit: char| digit.is_ascii_digit()));
    named(text).or_else(|| named(remark?.0))
}

/// The section that one of a card's categories names, as in `[Ramp,Sideboard{noPrice}]`.
pub(super) fn section_among(categories: &str) -> Option<Section> {
    let named: Vec<_> = categories.split([',', ';', '[', '{', '#']).filter_map(section).collect();
    let is_outside = |section: &&Section| matches!(section, Section::Side | Section::Maybe);
    let is_foreign = |section: &&Section| **section == Section::Foreign;
    named.iter().find(is_outside).or(named.iter().find(is_foreign)).or(named.first()).copied()
}

/// Whether `text` may be meant to start the sideboard, though it is no heading that we know.
pub(super) fn hints_at_sideboard(text: &str) -> bool {
    let words = heading_words(text);
    is_slip(&words.concat(), "sideboard") || words.iter().any(|word| is_slip(word, "sideboard"))
}

/// Whether any word of `text` could put a card outside the deck.
pub(super) fn speaks_of_section(text: &str) -> bool {
    let is_outside = |word: &String| {
        is_in(SETTING_APART, word) || section(word).is_some_and(|named| named != Section::Main)
    };
    hints_at_sideboard(text) || words(text).iter().any(is_outside)
}

/// Whether `text` is a total, such as `50 cards`.
pub(super) fn is_total(text: &str) -> bool {
    heading_words(text).is_empty() && words(text).iter().any(|word| !is_number(word) && word != "x")
}

/// Whether `text` is a total, or a heading made of the sorted `kinds`, such as `Nox units (12)`.
pub(super) fn is_grouping(text: &str, kinds: &[String]) -> bool {
    let is_known = |word: String| is_in(OTHER_KINDS, &word) || kinds.binary_search(&word).is_ok();
    let is_kind = |word: &String| {
        [("", ""), ("s", ""), ("ies", "y")].iter().any(|(plural, singular)| {
            word.strip_suffix(plural).is_some_and(|stem| is_known(format!("{stem}{singular}")))
        })
    };
    // "3 Demons" and "Demon x3" are cards that we do not know, not headings.
    let is_count = |word: &String| word.parse().is_ok_and(|count: usize| count <= MOST_COPIES);
    let all = words(text);
    let is_counted = all.first().is_some_and(is_count)
        || (all.iter().any(is_count) && all.iter().any(|word| word == "x"));
    let words = heading_words(text);
    if words.is_empty() { is_total(text) } else { !is_counted && words.iter().all(is_kind) }
}

/// Whether a group of this name may or may not be part of the deck.
pub(super) fn is_vague(text: &str) -> bool {
    words(text).iter().any(|word| is_in("other others token tokens", word))
}

/// Whether `text` opens the facts about a list, as Arena's `About` and Forge's `[metadata]` do.
pub(super) fn opens_facts(text: &str) -> bool {
    is_in("about metadata meta", &fold(text))
}

/// Its words, without numbers and padding.
pub(super) fn heading_words(text: &str) -> Vec<String> {
    let mut words = words(text);
    words.retain(|word| !is_in(PADDING, word) && !is_number(word));
    words
}
