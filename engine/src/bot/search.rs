//! `search`: single-observer information-set Monte Carlo tree search.
//!
//! Each iteration plays in a fresh guess at the hidden faces. The tree is keyed by actions, which
//! are public, so one node gathers every world that the seat cannot tell apart. The root shares
//! out its budget by sequential halving, with all candidates tried in the same worlds. Below it,
//! the seat's own choices follow UCB1 and the opponent follows [`Strategy::instinct`].

use std::cmp::Reverse;

use super::Strategy;
use super::playout::{WIN, World};
use crate::{Position, Seat, SeededChance};

/// The weight of UCB1's exploration term.
const EXPLORATION: i64 = WIN / 8;
/// No round of halving plays more worlds than the budget over this, so narrow choices are quick.
const ROUND_SHARE: u32 = 10;
/// The most points of instinct that count against an action, so that playouts can redeem any.
const MAX_DOUBT: i64 = 4000;

struct Node<A> {
    action: A,
    children: Vec<usize>,
    visits: u32,
    /// How often it could have been picked: an action is legal in some worlds only.
    offered: u32,
    total: i64,
}

struct Tree<A> {
    nodes: Vec<Node<A>>,
    seat: Seat,
    path: Vec<usize>,
    legal: Vec<A>,
}

pub(super) fn choose<G: Strategy>(
    cards: &G::Cards,
    own: &Position<G>,
    seat: Seat,
    legal: &[G::Action],
    iterations: u32,
    chance: &mut SeededChance,
) -> G::Action {
    let mut ranked = legal.to_vec();
    let at_a_glance = World::imagine(cards, own, seat, chance).studied();
    at_a_glance.rank(&mut ranked);
    ranked.truncate(iterations.max(1) as usize);
    let urge = |action: &G::Action| i64::from(at_a_glance.urge(*action));
    let best = urge(&ranked[0]);
    let handicaps: Vec<i64> =
        ranked.iter().map(|action| G::TRUST * (best - urge(action)).min(MAX_DOUBT)).collect();
    let mut tree = Tree { nodes: Vec::new(), seat, path: Vec::new(), legal: Vec::new() };
    let mut candidates: Vec<usize> = ranked.iter().map(|action| tree.add(*action)).collect();
    let rounds = candidates.len().next_power_of_two().ilog2();
    while candidates.len() > 1 {
        let worlds = (iterations / rounds / candidates.len() as u32).min(iterations / ROUND_SHARE);
        for _ in 0..worlds.max(1) {
            let world = World::imagine(cards, own, seat, chance).studied();
            candidates.iter().for_each(|candidate| tree.iterate(*candidate, world.clone()));
        }
        candidates.sort_unstable_by_key(|&it| (Reverse(tree.nodes[it].total - handicaps[it]), it));
        candidates.truncate(candidates.len().div_ceil(2));
    }
    tree.nodes[candidates[0]].action
}

impl<A: Copy + Eq> Tree<A> {
    fn add(&mut self, action: A) -> usize {
        self.nodes.push(Node { action, children: Vec::new(), visits: 0, offered: 0, total: 0 });
        self.nodes.len() - 1
    }

    /// The child of `parent` for `action`, added if it is new.
    fn child(&mut self, parent: usize, action: A) -> usize {
        let children = &self.nodes[parent].children;
        let found = children.iter().copied().find(|child| self.nodes[*child].action == action);
        found.unwrap_or_else(|| {
            let child = self.add(action);
            self.nodes[parent].children.push(child);
            child
        })
    }

    /// Goes down from `node` to a new leaf, plays on by rule of thumb, and credits the path.
    fn iterate<G: Strategy<Action = A>>(&mut self, mut node: usize, mut world: World<G>) {
        let first_turn = world.turn();
        let horizon = first_turn.max(1) + G::LOOKAHEAD;
        self.path.clear();
        self.path.push(node);
        let mut action = self.nodes[node].action;
        while let Some(prompt) = world.step(action, &mut self.legal)
            && world.turn() < horizon
        {
            let in_tree = self.nodes[node].visits > 0 && world.turn() == first_turn;
            if self.legal.len() == 1 || !in_tree {
                action = world.hunch(&self.legal);
                continue;
            }
            node = if prompt.seat == self.seat {
                world.rank(&mut self.legal);
                self.select(node)
            } else {
                self.child(node, world.hunch(&self.legal))
            };
            self.path.push(node);
            action = self.nodes[node].action;
        }
        let value = world.value(self.seat);
        for visited in &self.path {
            self.nodes[*visited].visits += 1;
            self.nodes[*visited].total += value;
        }
    }

    /// UCB1 among the strongest urges; more of them are let in as `parent` gains visits.
    fn select(&mut self, parent: usize) -> usize {
        let width = 1 + self.nodes[parent].visits.isqrt() as usize / 3;
        let mut best = (i64::MIN, parent);
        for place in 0..width.min(self.legal.len()) {
            let child = self.child(parent, self.legal[place]);
            self.nodes[child].offered += 1;
            let bound = self.nodes[child].upper_bound();
            if bound > best.0 {
                best = (bound, child);
            }
        }
        best.1
    }
}

impl<A> Node<A> {
    fn upper_bound(&self) -> i64 {
        let visits = i64::from(self.visits);
        if visits == 0 {
            return i64::MAX;
        }
        // The square root of log2(offered) / visits, with eight bits after the point.
        let doubt = ((i64::from(self.offered.ilog2() + 1) << 16) / visits).isqrt();
        self.total / visits + ((EXPLORATION * doubt) >> 8)
    }
}
