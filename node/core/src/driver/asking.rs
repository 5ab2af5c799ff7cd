//! Puts a decision to a person.

use std::collections::{BTreeMap, HashSet};

use facedown_engine::{CardRef, Game, Position, Seat, Slot, Wait};
use serde_json::Value;

use crate::model::Asked;

/// The decision that `position` waits for, with id 0 and no draft open. `position` knows only what
/// the deciding seat does, and `view` is its view.
pub(crate) fn asked<G: Game>(
    cards: &G::Cards,
    position: &Position<G>,
    legal: &[G::Action],
    view: &Value,
) -> Option<Asked> {
    let (game, known) = (position.game(), position.known());
    let Wait::Decision(prompt) = game.wait() else { return None };
    let cards_of = |owner| (0..=Slot::MAX).map(move |slot| CardRef { owner, slot });
    // Both owners' cards, since control can change, but only those that the view shows.
    let mut keys = HashSet::new();
    collect_keys(view, &mut keys);
    let on_the_table = |card: &CardRef| known.get(*card).is_some() && keys.contains(&*card.key());
    let cards_there = Seat::BOTH.into_iter().flat_map(cards_of).filter(on_the_table);
    let mut why_not = BTreeMap::new();
    why_not.extend(cards_there.filter_map(|it| Some((it.key(), game.why_not(cards, known, it)?))));
    let mut briefing = game.briefing(cards, known);
    let idle = briefing.barred.extract_if(.., |barred| barred.target.is_none());
    why_not.extend(idle.map(|barred| (barred.subject, barred.reason)));
    Some(Asked {
        id: 0,
        reason: prompt.reason,
        question: game.question(cards)?,
        choices: legal.iter().map(|action| game.describe(cards, known, *action)).collect(),
        briefing,
        why_not,
        can_cancel: false,
    })
}

fn collect_keys<'a>(value: &'a Value, keys: &mut HashSet<&'a str>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| collect_keys(item, keys)),
        Value::Object(fields) => {
            keys.extend(fields.get("key").and_then(Value::as_str));
            fields.values().for_each(|field| collect_keys(field, keys));
        }
        _ => {}
    }
}
