//! The three ways to pair a round, over players in a given order.

use petgraph::algo::maximum_matching;
use petgraph::graph::{NodeIndex, UnGraph};

use super::{Number, Pairings};

/// `order` is by points and then seeding. `met` gives a player's earlier opponents.
pub(super) fn swiss<'a>(
    mut order: Vec<Number>,
    byes_of: impl Fn(Number) -> usize,
    met: impl Fn(Number) -> &'a [Number],
) -> Pairings {
    let mut byes = Vec::new();
    if !order.len().is_multiple_of(2) {
        let place = (0..order.len()).rev().min_by_key(|place| byes_of(order[*place]));
        byes.extend(place.map(|place| order.remove(place)));
    }
    if !can_pair(&order, &met) {
        return Pairings { tables: order.as_chunks().0.to_vec(), byes };
    }
    let mut tables = Vec::new();
    while let Some((&first, rest)) = order.split_first() {
        let strangers = rest.iter().filter(|other| !met(first).contains(other));
        let mut choices = strangers.map(|&other| {
            (other, rest.iter().copied().filter(|each| *each != other).collect::<Vec<_>>())
        });
        let (other, left) =
            choices.find(|(_, left)| can_pair(left, &met)).expect("they can all be paired");
        tables.push([first, other]);
        order = left;
    }
    Pairings { tables, byes }
}

/// Whether an even number of players can all be paired with no rematch.
fn can_pair<'a>(players: &[Number], met: &impl Fn(Number) -> &'a [Number]) -> bool {
    // By Dirac's theorem they can if each is a stranger to half of them, as in any large field.
    if players.iter().all(|player| met(*player).len() < players.len() / 2) {
        return true;
    }
    let mut graph = UnGraph::<(), ()>::default();
    for (place, player) in players.iter().enumerate() {
        let node = graph.add_node(());
        for earlier in (0..place).filter(|earlier| !met(*player).contains(&players[*earlier])) {
            graph.add_edge(NodeIndex::new(earlier), node, ());
        }
    }
    maximum_matching(&graph).is_perfect()
}

/// The pairs of one round of a round robin among `count` seeds: the first stays, and the others
/// turn about it. A seed of `count` stands for the bye.
pub(super) fn circle(count: usize, round: usize) -> impl Iterator<Item = [usize; 2]> {
    let size = count.next_multiple_of(2);
    let at = move |place: usize| if place == 0 { 0 } else { 1 + (place - 1 + round) % (size - 1) };
    (0..size / 2).map(move |place| {
        let (one, other) = (at(place), at(size - 1 - place));
        [one.min(other), one.max(other)]
    })
}

/// The slots of a bracket for these seeds, best first. Neighbours meet, and the best meet last.
pub(super) fn bracket(seeds: &[Number]) -> Vec<Option<Number>> {
    let mut places = vec![0];
    while places.len() < seeds.len() {
        let last = 2 * places.len() - 1;
        places = places.into_iter().flat_map(|place| [place, last - place]).collect();
    }
    places.into_iter().map(|place| seeds.get(place).copied()).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use facedown_engine::{Chance, SeededChance};

    use super::*;

    /// The first pairing in order that has no rematch, by trying them all.
    fn by_brute_force(order: &[Number], met: &[Vec<Number>]) -> Option<Vec<[Number; 2]>> {
        let Some((&first, rest)) = order.split_first() else { return Some(Vec::new()) };
        rest.iter().filter(|other| !met[usize::from(first)].contains(other)).find_map(|&other| {
            let left: Vec<_> = rest.iter().copied().filter(|each| *each != other).collect();
            Some([vec![[first, other]], by_brute_force(&left, met)?].concat())
        })
    }

    #[test]
    fn swiss_pairings_are_those_of_a_brute_force_search() {
        let (mut rematches, mut detours) = (0, 0);
        for seed in 0..3000 {
            let mut chance = SeededChance::new(seed);
            let (count, density) = (2 + chance.below(11) as Number, chance.below(80));
            let mut met = vec![Vec::new(); count.into()];
            for (one, other) in (0..count).flat_map(|one| (0..one).map(move |other| (one, other))) {
                if chance.below(100) < density {
                    met[usize::from(one)].push(other);
                    met[usize::from(other)].push(one);
                }
            }
            let byes: Vec<_> = (0..count).map(|_| chance.below(3) as usize).collect();
            let mut order: Vec<_> = (0..count).collect();
            order.sort_by_cached_key(|_| chance.next_u32());
            let paired =
                swiss(order.clone(), |it| byes[usize::from(it)], |it| &met[usize::from(it)]);

            let fewest = byes.iter().min().filter(|_| count % 2 == 1);
            let bye = order.iter().rfind(|it| Some(&byes[usize::from(**it)]) == fewest).copied();
            order.retain(|player| Some(*player) != bye);
            let (searched, in_order) = (by_brute_force(&order, &met), order.as_chunks().0.to_vec());
            rematches += u32::from(searched.is_none());
            detours += u32::from(searched.as_ref().is_some_and(|tables| *tables != in_order));
            let tables = searched.unwrap_or(in_order);
            assert_eq!(paired, Pairings { tables, byes: Vec::from_iter(bye) }, "seed {seed}");
        }
        assert!(rematches > 100 && detours > 1000, "{rematches} and {detours}");
    }

    #[test]
    fn in_a_round_robin_each_pair_meets_once() {
        for count in 2..=12_usize {
            let size = count.next_multiple_of(2);
            let mut pairs = BTreeSet::new();
            for round in 0..size - 1 {
                let seated: BTreeSet<_> = circle(count, round).flatten().collect();
                assert_eq!(seated.len(), size);
                pairs.extend(circle(count, round));
            }
            assert_eq!(pairs.len(), size * (size - 1) / 2);
        }
    }

    #[test]
    fn the_best_seeds_get_the_byes_and_meet_last() {
        let slots = [Some(1), None, Some(4), Some(5), Some(2), None, Some(3), Some(6)];
        assert_eq!(bracket(&[1, 2, 3, 4, 5, 6]), slots);
    }
}
