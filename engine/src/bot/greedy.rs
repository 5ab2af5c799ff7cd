//! `greedy`: try each action, let the dust settle, and keep the one that leaves the best table.

use super::Strategy;
use super::playout::World;
use crate::{Position, Prompt, Reason, SeededChance};

/// How many worlds each action is tried in, to even out dice and guesses.
const WORLDS: usize = 3;

pub(super) fn choose<G: Strategy>(
    cards: &G::Cards,
    own: &Position<G>,
    prompt: Prompt,
    legal: &[G::Action],
    chance: &mut SeededChance,
) -> G::Action {
    let worlds: [World<G>; WORLDS] =
        std::array::from_fn(|_| World::imagine(cards, own, prompt.seat, chance));
    let mut ranked = legal.to_vec();
    worlds[0].rank(&mut ranked);
    let mut scratch = Vec::new();
    // The first of equals wins, which is the stronger urge.
    let best = ranked.into_iter().min_by_key(|action| {
        -worlds.iter().map(|world| value(world, prompt, *action, &mut scratch)).sum::<i64>()
    });
    best.unwrap_or(legal[0])
}

/// The value once everything that `action` sets off has resolved.
fn value<G: Strategy>(
    start: &World<G>,
    asked: Prompt,
    mut action: G::Action,
    legal: &mut Vec<G::Action>,
) -> i64 {
    let mut world = start.clone();
    while world.step(action, legal).is_some_and(|prompt| !is_settled(prompt)) {
        action = world.hunch(legal);
    }
    // What the end of a turn brings will come anyway, so it must not outbid the plays still open.
    let ended_turn = is_settled(asked) && world.turn() != start.turn() && !world.is_over();
    if ended_turn { start } else { &world }.value(asked.seat)
}

fn is_settled(prompt: Prompt) -> bool {
    prompt.reason == Reason::Turn && prompt.starts_play
}
