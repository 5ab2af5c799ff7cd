//! What all the scenarios of a file share, worked out once.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::parse::Parser;
use super::script::{Script, State};
use super::stage::Staged;
use super::{Fault, Source};
use crate::decklist::names::{Names, fold};
use crate::{CardSet, Face};

/// The card set, the game's defaults, and the lines above the first scenario.
pub(super) struct Opening<'a, G: Staged> {
    pub(super) names: &'a Names<'a, G::Cards>,
    pub(super) defaults: Script,
    pub(super) common: Result<Script, Fault>,
    /// The labels that those lines give.
    pub(super) labels: BTreeSet<String>,
    pub(super) fillers: Vec<Face>,
    pub(super) tokens: BTreeSet<Face>,
    text: String,
    /// By face, whether `text` names the card.
    named: Vec<OnceCell<bool>>,
}

impl<'a, G: Staged> Opening<'a, G> {
    pub(super) fn read(names: &'a Names<'a, G::Cards>, lines: &[Source]) -> Opening<'a, G> {
        let (cards, no_labels) = (names.cards, BTreeSet::new());
        let mut parser = Parser::<G>::new(names, &no_labels);
        let defaults = G::DEFAULTS.lines().filter(|line| !line.trim().is_empty());
        let defaults: Vec<Source> = defaults.map(|line| (0, line.into())).collect();
        // A custom set may lack a card that the defaults name; the scenario must then do without.
        let defaults = parser.script(&defaults).unwrap_or_default();
        let common = parser.script(lines).and_then(|mut common| {
            if let Some((line, _)) = common.steps.first() {
                let cause = "only a position may come before the first \"scenario:\"".into();
                return Err(Fault { line: *line, cause });
            }
            drop_repeats(&mut common.position);
            Ok(common)
        });
        Opening {
            names,
            defaults,
            common,
            labels: parser.labels,
            fillers: fillers::<G>(cards),
            tokens: cards.faces().filter(|face| cards.info(*face).kind == "token").collect(),
            text: folded(lines),
            named: cards.faces().map(|_| OnceCell::new()).collect(),
        }
    }

    /// Whether the card is named here or in `own`, a scenario's [`folded`] lines.
    pub(super) fn is_named(&self, face: Face, own: &str) -> bool {
        let cards = self.names.cards;
        let name = cards.name(face);
        let spellings = [name.split(',').next().unwrap_or(name), cards.id(face)];
        let is_in = |text: &str| spellings.iter().any(|spelling| text.contains(&fold(spelling)));
        *self.named[usize::from(face.index())].get_or_init(|| is_in(&self.text)) || is_in(own)
    }
}

/// The lines that use cards, as one text to look for names in.
pub(super) fn folded(lines: &[Source]) -> String {
    lines.iter().map(|line| fold(&line.1)).filter(|line| !line.starts_with("shows")).collect()
}

/// Drops a fact that is given again later, and an empty line for a place that has a later one.
fn drop_repeats(position: &mut Vec<(usize, State)>) {
    let mut seen = BTreeSet::new();
    position.reverse();
    position.retain(|(_, state)| match state {
        State::Fact(fact) => seen.insert((fact.seat, fact.name)),
        State::Place(seat, place, items) => seen.insert((*seat, place.name)) || !items.is_empty(),
    });
    position.reverse();
}

/// The cards that may stand for `5 cards`, those with the least text first.
pub(super) fn fillers<G: Staged>(cards: &G::Cards) -> Vec<Face> {
    let mut faces: Vec<Face> = cards.faces().collect();
    faces.sort_by_cached_key(|face| {
        let info = cards.info(*face);
        (
            info.kind == "token" || G::starts_aside(cards, *face),
            info.kind != "unit",
            info.text.len(),
        )
    });
    faces
}
