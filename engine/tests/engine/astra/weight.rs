//! Search clones a game and plays it on, thousands of times for each decision.

use facedown_engine::astra::Astra;
use facedown_engine::{Chance, Position, SeededChance, Wait};

use crate::dealt::{newest_cards, starter};

#[test]
fn a_game_fits_in_six_kilobytes() {
    assert!(size_of::<Astra>() <= 6_000, "{} bytes", size_of::<Astra>());
}

#[test]
fn cloning_and_playing_on_allocate_nothing() {
    let (cards, mut legal) = (newest_cards::<Astra>(), Vec::with_capacity(1024));
    for seed in 0..300 {
        let mut chance = SeededChance::new(seed);
        let decks = [starter::<Astra>(seed), starter::<Astra>(seed / 3)];
        let mut position = Position::<Astra>::deal(cards, decks.each_ref(), &mut chance);
        let allocations = allocation_counter::measure(|| {
            while let Wait::Decision(_) =
                position.run_to_decision(cards, &mut chance, &mut ()).unwrap()
            {
                position = std::hint::black_box(position.clone());
                position.legal(cards, &mut legal);
                let action = legal[chance.below(legal.len() as u32) as usize];
                position.apply_listed(cards, action, &mut ());
            }
        });
        assert_eq!(allocations.count_total, 0, "seed {seed}");
    }
}
