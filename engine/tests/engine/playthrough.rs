//! One stored game of each kind, which shows any drift in the rules, the action codes, the order
//! of legal lists, the public encoding or the wording.

use std::fmt::Write;
use std::path::Path;

use facedown_engine::bot::{BotKind, Strategy};
use facedown_engine::{Action, PublicEncoder};

use crate::dealt::{deal, finish, for_each_game, newest_cards, random_decks};

const NAMES: [&str; 2] = ["host", "guest"];

for_each_game!(the_playthrough_is_as_stored);

/// FNV-1a, which never changes, as the standard library's hasher may.
fn checksum(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |sum, byte| (sum ^ u32::from(*byte)).wrapping_mul(0x0100_0193))
}

fn the_playthrough_is_as_stored<G: Strategy>() {
    let cards = newest_cards::<G>();
    let mut text = String::new();
    let mut dealer = deal::<G>(&random_decks::<G>(1), 1);
    let outcome = finish(&mut dealer, [BotKind::Random; 2], 1, |step| {
        for happening in step.happened {
            writeln!(text, "    {}", G::tell(cards, *happening, NAMES).text).unwrap();
        }
        if step.legal.len() > 1 {
            let (game, mut public) = (step.position.game(), PublicEncoder::default());
            game.encode_public(cards, &mut public);
            let label = game.describe(cards, step.position.known(), step.chosen).label;
            let (name, state) = (NAMES[step.seat.index()], checksum(public.bytes()));
            let (code, choices) = (step.chosen.code(), step.legal.len());
            writeln!(text, "{name}: {label} [code {code:x}, 1 of {choices}, state {state:08x}]")
                .unwrap();
        }
    });
    writeln!(text, "{outcome:?} with {:?}", dealer.position().game().scores()).unwrap();

    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/playthroughs");
    let path = folder.join(format!("{}.txt", G::ID));
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(&path, &text).unwrap();
    }
    let stored = std::fs::read_to_string(&path).unwrap();
    let advice = "if that is meant, run this test with BLESS=1";
    for (line, (now, before)) in (1..).zip(text.lines().zip(stored.lines())) {
        assert_eq!(now, before, "{}:{line} differs; {advice}", path.display());
    }
}
