//! Overlays: a file that adds to, changes or bans the cards of a released set. `docs/card-sets.md`
//! has the format.
//!
//! People require a set by its overlay, so what one flattens to must never change.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::bans::ban_line;
use super::misreading::{Misreading, misread_start, read};
use super::mistakes::in_each_card;
use super::tokens::{Kind, Token, card_starts, field, parts, span, tokens, top};
use crate::decklist::names::Names;
use crate::english::listed;
use crate::printable::quoted;
use crate::vetting::Format;
use crate::{CardSet, Face, Game};

#[derive(Deserialize)]
#[serde(rename = "Overlay", deny_unknown_fields)]
struct Written {
    #[serde(default, rename = "format")]
    _format: Option<Format>,
    base: String,
    #[serde(default, rename = "add")]
    _add: Vec<IgnoredAny>,
    #[serde(default, rename = "change")]
    _change: Vec<IgnoredAny>,
    #[serde(default)]
    ban: Vec<String>,
}

/// A card, one of its fields, or any other value.
type Value<'a> = &'a [Token<'a>];

pub(super) fn is_overlay(text: &str) -> bool {
    tokens(text).next().is_some_and(|first| first.text.eq_ignore_ascii_case("Overlay"))
}

/// The text after `base:`, even in an overlay with mistakes.
pub(super) fn base_name(text: &str) -> Option<String> {
    let mut from_base = tokens(text).skip_while(|token| token.text != "base");
    read(from_base.nth(2)?.text).ok()
}

/// The released set that is called so: `astra-1` is the first of Echoes of Astra.
pub fn released<G: Game>(name: &str) -> Option<&'static G::Cards> {
    let found = released_names::<G>().position(|known| known.eq_ignore_ascii_case(name.trim()))?;
    Some(&G::released_sets()[found])
}

fn released_names<G: Game>() -> impl Iterator<Item = String> {
    (1..=G::released_sets().len()).map(|number| format!("{}-{number}", G::ID))
}

/// The whole set that an overlay stands for.
#[derive(Default)]
pub(super) struct Flat {
    pub(super) text: String,
    /// From each offset on, the place in the overlay that answers for the text, if any does.
    origins: Vec<(usize, Option<usize>)>,
}

impl Flat {
    /// The offset in the overlay that answers for one in this text.
    pub(super) fn origin(&self, at: usize) -> Option<usize> {
        self.origins.iter().rfind(|(from, _)| *from <= at)?.1
    }

    /// Moves a mistake from this text to the overlay's.
    pub(super) fn trace(&self, Misreading { at, cause }: Misreading, overlay: &str) -> Misreading {
        match self.origin(at) {
            Some(at) => Misreading { at, cause },
            None => Misreading {
                at: tokens(overlay).next().map_or(0, |first| first.at),
                cause: format!("with this overlay, the set does not load: {cause}"),
            },
        }
    }

    fn push(&mut self, text: &str, origin: Option<usize>) {
        self.origins.push((self.text.len(), origin));
        self.text.push_str(text);
    }

    /// Copies a part of the overlay in one fixed layout, so that neither its comments nor its
    /// spacing reach the set's hash.
    fn copy(&mut self, value: Value) {
        for (index, token) in value.iter().enumerate() {
            let (previous, next) = (value[..index].last(), value.get(index + 1));
            if token.text == "," && next.is_some_and(|next| next.kind == Kind::Close) {
                continue;
            }
            self.text.push_str(match (previous.map(|it| it.kind), token.kind, token.text) {
                (None | Some(Kind::Open), ..) | (_, Kind::Close, _) | (.., "," | ":") => "",
                (Some(Kind::Word), _, "(") => "",
                (.., "abilities") => "\n    ",
                _ => " ",
            });
            self.push(token.text, Some(token.at));
        }
    }

    /// Copies a released card with the fields of `change` in place of its own.
    fn merge(&mut self, card: Value, change: Value) {
        let (origin, mut given) = (Some(change[0].at), parts(change));
        // Without an id, the name only says which card is meant, perhaps in other spelling.
        let by_name = field(change, "id").is_empty();
        given.retain(|field| field[0].text != if by_name { "name" } else { "id" });
        self.push(if card[0].kind == Kind::Word { "Card(" } else { "(" }, origin);
        for (index, own) in parts(card).into_iter().enumerate() {
            self.push(if index > 0 { ", " } else { "" }, origin);
            match given.iter().position(|field| field[0].text == own[0].text) {
                Some(found) => self.copy(given.remove(found)),
                None => {
                    let origins = self.origins.len();
                    self.copy(own);
                    self.origins.truncate(origins);
                }
            }
        }
        for field in given {
            self.push(", ", origin);
            self.copy(field);
        }
        self.push(")", origin);
    }
}

/// What an overlay does to one released card.
enum Edit<'a> {
    Change(Value<'a>),
    Ban,
}

pub(super) fn flatten<G: Game>(text: &str) -> Result<Flat, Vec<Misreading>> {
    let tokens: Vec<Token> = tokens(text).collect();
    let written = read::<Written>(text).map_err(|around| {
        let starts = card_starts(&tokens, &["add", "change"]);
        in_each_card(text, &starts, Some(around), misread_start::<IgnoredAny>)
    })?;
    let refuse = |at, cause| vec![Misreading { at, cause }];
    let file = top(&tokens).ok_or_else(|| refuse(0, "a quote or a bracket is left open".into()))?;
    let base = released::<G>(&written.base).ok_or_else(|| {
        let known: Vec<_> = released_names::<G>().map(|name| format!("\"{name}\"")).collect();
        let (name, known) = (quoted(&written.base), listed(&known, "or"));
        let cause = format!("this facedown has no set {name} for {}; write {known}", G::TITLE);
        refuse(span(field(file, "base")).start, cause)
    })?;

    let mut plan = Plan { names: Names::new(base), edits: BTreeMap::new(), found: Vec::new() };
    let mut added = parts(field(file, "add"));
    added.retain(|card| plan.is_new(card));
    parts(field(file, "change")).into_iter().for_each(|change| plan.change(change));
    for (name, value) in written.ban.iter().zip(parts(field(file, "ban"))) {
        plan.edit(name, value[0].at, Edit::Ban);
    }
    let flat = splice(base, &plan.edits, &added);
    if plan.found.is_empty() {
        return Ok(flat);
    }
    // The other entries' misreadings are shown too, so that one reading finds the most.
    let starts = card_starts(&super::tokens(&flat.text).collect::<Vec<_>>(), &["cards"]);
    let others = in_each_card(&flat.text, &starts, None, G::Cards::misread_card);
    Err(plan.found.into_iter().chain(others.into_iter().map(|it| flat.trace(it, text))).collect())
}

/// Which released card each entry of an overlay means.
struct Plan<'a, C> {
    names: Names<'a, C>,
    edits: BTreeMap<Face, Edit<'a>>,
    found: Vec<Misreading>,
}

/// The text in a card's field, and where it is.
fn label(card: Value, name: &str) -> Option<(String, usize)> {
    let [token] = field(card, name) else { return None };
    Some((read(token.text).ok()?, token.at))
}

impl<'a, C: CardSet> Plan<'a, C> {
    fn refuse(&mut self, at: usize, cause: String) {
        self.found.push(Misreading { at, cause });
    }

    /// Refuses a card that is not.
    fn is_new(&mut self, card: Value) -> bool {
        let cards = self.names.cards;
        let taken = ["name", "id"].into_iter().filter_map(|name| label(card, name)).find(|label| {
            let is_same = |other: &str| other.eq_ignore_ascii_case(&label.0);
            cards.faces().any(|face| is_same(cards.id(face)) || is_same(cards.name(face)))
        });
        let Some((label, at)) = taken else { return true };
        let cause = "is a released card; to alter it, list it under `change`";
        self.refuse(at, format!("{} {cause}", quoted(&label)));
        false
    }

    fn change(&mut self, change: Value<'a>) {
        let key = if field(change, "id").is_empty() { "name" } else { "id" };
        let fields = parts(change);
        let second_key = fields.iter().filter(|field| field[0].text == key).nth(1);
        match (label(change, key), second_key) {
            (_, Some(twice)) => {
                self.refuse(twice[0].at, format!("the field `{key}` is given twice"))
            }
            (Some((name, at)), _) => self.edit(&name, at, Edit::Change(change)),
            (None, _) => {
                let cause = "a change starts with its card, as in `(name: \"…\", cost: 2)`";
                self.refuse(change[0].at, cause.into());
            }
        }
    }

    fn edit(&mut self, name: &str, at: usize, edit: Edit<'a>) {
        // Looking for the nearest name is slow, and these would not be shown.
        if self.found.len() >= super::mistakes::MAX_MISTAKES {
            return;
        }
        let Some(face) = self.names.called(name) else {
            return self.refuse(at, format!("in the released set, {}", self.names.unknown(name)));
        };
        if matches!(edit, Edit::Ban) && self.names.cards.info(face).kind == "token" {
            self.refuse(at, format!("{} is a token, which no deck holds", quoted(name)));
        } else if self.edits.insert(face, edit).is_some() {
            self.refuse(at, format!("{} is changed or banned already", quoted(name)));
        }
    }
}

/// The released text, with the edits in their cards' places and the new cards last.
fn splice<C: CardSet>(base: &C, edits: &BTreeMap<Face, Edit>, added: &[Value]) -> Flat {
    let (source, mut flat) = (base.source(), Flat::default());
    let tokens: Vec<Token> = tokens(source).collect();
    let list = field(top(&tokens).unwrap_or_default(), "cards");
    if !edits.is_empty() || !added.is_empty() {
        flat.push("// A custom set: the released one below, with an overlay's changes.\n", None);
    }
    let mut copied = 0;
    for (face, card) in base.faces().zip(parts(list)) {
        let Some(edit) = edits.get(&face) else { continue };
        flat.push(&source[copied..card[0].at], None);
        copied = span(card).end;
        match edit {
            Edit::Change(change) => flat.merge(card, change),
            // In a released file, each card has its lines to itself and ends with a comma.
            Edit::Ban => {
                flat.push(&ban_line(base, face), None);
                copied += ",".len();
            }
        }
    }
    let end = span(list).end - "]".len();
    flat.push(&source[copied..end], None);
    for card in added {
        flat.copy(card);
        flat.text.push_str(",\n");
    }
    flat.push(&source[end..], None);
    flat
}
