//! Finds two events that one player signed for one position, in any of a match's logs.

use std::collections::{BTreeMap, HashMap};

use facedown_engine::{Game, Seat};

use super::Accusation;
use super::examination::{Examination, FORK};
use crate::format::event::Event;
use crate::{Hash, Log};

/// A position, who signed for it, and the history before it.
type Place = (u32, Seat, Hash);

/// Each event of a log, in its chain or kept as evidence.
fn placed_events(log: &Log) -> impl Iterator<Item = (Place, &Event)> {
    log.placed_events().filter_map(|(position, event)| {
        Some(((position, event.author(), log.anchor(position)?.head), event))
    })
}

/// It takes time in proportion to the logs' total size, however many there are.
pub(super) fn find<G: Game>(examinations: &mut [&mut Examination<G>]) -> Vec<Accusation> {
    if matches!(examinations, [only] if only.log.evidence.is_empty()) {
        return Vec::new();
    }
    let mut first_seen = HashMap::new();
    // For each place with rival events, those that are known to be their author's own.
    let mut contested: BTreeMap<Place, Vec<&Event>> = BTreeMap::new();
    for (place, event) in examinations.iter().flat_map(|each| placed_events(each.log)) {
        if *first_seen.entry(place).or_insert(event) != event {
            contested.entry(place).or_default();
        }
    }
    for examination in examinations {
        for (place, event) in placed_events(examination.log) {
            if let Some(owned) = contested.get_mut(&place)
                && owned.len() < 2
                && !owned.contains(&event)
                && examination.is_owned(place.0, event)
            {
                owned.push(event);
            }
        }
    }
    let forks = contested.into_iter().filter(|(_, owned)| owned.len() == 2);
    let accuse = |((position, culprit, _), _)| Accusation {
        culprit,
        event: Some(position),
        rule: FORK.into(),
    };
    forks.map(accuse).collect()
}
