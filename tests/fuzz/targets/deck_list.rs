//! Deck lists in any encoding. Whatever reads as legal must survive both exports.

#![no_main]

use facedown_engine::Game;
use facedown_engine::astra::Astra;
use facedown_engine::decklist::{self, Format};
use facedown_engine::legions::Legions;

fn read<G: Game>(bytes: &[u8]) {
    let cards = &G::released_sets()[0];
    let Ok(deck) = decklist::read_bytes::<G>(cards, bytes).legal() else { return };
    for format in [Format::Text, Format::Json] {
        let exported = decklist::export::<G>(cards, &deck, format);
        assert_eq!(decklist::read::<G>(cards, &exported).legal().unwrap(), deck);
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // One game for each input: to the other, every line would be a typo, which is slow to answer.
    match bytes.split_first() {
        Some((b'a', list)) => read::<Astra>(list),
        Some((_, list)) => read::<Legions>(list),
        None => {}
    }
});
