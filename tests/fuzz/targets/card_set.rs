//! Custom card sets. One that loads must also render and play, since an opponent can send it.

#![no_main]

use facedown_engine::astra::Astra;
use facedown_engine::legions::Legions;
use facedown_engine::{CardSet, Chance, Game, Position, SeededChance, Wait, set_file};

const DECISIONS: usize = 400;

fn load_and_play<G: Game>(source: &str) -> Option<()> {
    let cards = set_file::load::<G>(source).ok()?;
    cards.faces().for_each(|face| drop(cards.info(face)));
    let mut chance = SeededChance::new(source.len() as u64);
    let deck = G::random_deck(&cards, &mut chance)?;
    let mut position = Position::<G>::deal(&cards, [&deck, &deck], &mut chance);
    let (mut legal, mut happenings) = (Vec::new(), Vec::new());
    for _ in 0..DECISIONS {
        let wait = position.run_to_decision(&cards, &mut chance, &mut happenings).unwrap();
        if matches!(wait, Wait::Over(_)) {
            break;
        }
        position.legal(&cards, &mut legal);
        let action = legal[chance.below(legal.len() as u32) as usize];
        position.apply_listed(&cards, action, &mut happenings);
    }
    position.view(&cards);
    happenings.into_iter().for_each(|happening| drop(G::tell(&cards, happening, ["", ""])));
    position.game().check_invariants(&cards).unwrap();
    Some(())
}

libfuzzer_sys::fuzz_target!(|source: &str| {
    load_and_play::<Astra>(source);
    load_and_play::<Legions>(source);
});
