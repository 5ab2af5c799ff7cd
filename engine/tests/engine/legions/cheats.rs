//! Every face that a cheat could pull from a sleeve is refused, with the rule.

use facedown_engine::{Game, PublicEncoder, Wait};

use super::{BASES, Table, cards, face};

/// Why the rules refuse the waiting opening if every sleeve shows `name`.
fn refusal(table: &Table, name: &str) -> String {
    let mut game = table.position.game().clone();
    let Wait::Open(_, slots) = game.wait() else { panic!("{:?} is no opening", game.wait()) };
    let faces: Vec<_> = slots.iter().map(|slot| (slot, face(cards(), name))).collect();
    let breach = game.open(cards(), &faces, &mut ()).unwrap_err();
    let [before, after] = [table.position.game(), &game].map(|game| {
        let mut out = PublicEncoder::default();
        game.encode_public(cards(), &mut out);
        (out.bytes().to_vec(), game.wait(), game.shown().clone())
    });
    assert_eq!(before, after, "a refusal changed the game");
    breach.0
}

#[test]
fn a_false_starting_base_is_refused() {
    let mut table =
        Table::new(cards(), ["The Ember Throne", "Cinder Keep", "Glacier Hold"], "Scorch", None);
    table.act(&["declare"; 6]);
    table.act(&["go-first"]);
    // A spectator cannot know that the first base is legendary.
    let seat = table.prompt().seat;
    table.position = table.position.seen_by(Some(seat.other()));
    table.act(&["pick"]);
    assert!(refusal(&table, "The Ember Throne").contains("cannot start face up"));
    assert!(refusal(&table, "Dire Boar").contains("is not a base"));
    let false_cost = "Cinder Keep costs 6 to activate, but was declared to cost 9";
    assert_eq!(refusal(&table, "Cinder Keep"), false_cost);
}

#[test]
fn an_illegal_trio_of_bases_is_refused_when_opened() {
    let mut table = Table::started(cards(), BASES, "Moor Hound");
    table.skip_to(3);
    table.act(&["activate"]);
    assert!(refusal(&table, "Cinder Keep").contains("must differ"));

    let mut table = Table::started(
        cards(),
        ["Cinder Keep", "The Ember Throne", "Court of Reeds"],
        "Moor Hound",
    );
    table.skip_to(11);
    table.act(&["activate", "activate"]);
    assert!(refusal(&table, "Court of Reeds").contains("second legendary base"));
}

#[test]
fn a_played_card_must_be_what_the_play_needs() {
    let mut table = Table::started(cards(), BASES, "Moor Hound");
    table.act(&["play"]);
    assert!(refusal(&table, "Glacier Hold").contains("is a base, but was in the deck"));
    assert!(refusal(&table, "Dire Boar").contains("it takes 4 resource"));
    assert!(refusal(&table, "Sinkhole").contains("cannot be used"));
    assert!(refusal(&table, "Rallying Cry").contains("cannot be used"));

    let mut table = Table::started(cards(), BASES, "Cold Snap");
    table.act(&["redeem"]);
    assert!(refusal(&table, "Rallying Cry").contains("cannot be used"));
}

#[test]
fn a_non_trap_set_face_down_is_refused_when_it_is_opened() {
    let mut table = Table::started(cards(), BASES, "Moor Hound");
    let honest = table.position.known().clone();
    table.position = table.position.seen_by(None);
    table.act(&["set-trap", "pick"]);
    table.position = facedown_engine::Position::new(table.position.game().clone(), honest);
    table.pass_until("main");
    table.skip_to(2);
    table.act(&["play"]);
    table.pass_until("main");
    table.act(&["battle"]);
    table.pass_until("attack");
    table.act(&["attack"]);
    table.position.roll(cards(), &mut Twelves, &mut ()).unwrap();
    table.position = table.position.seen_by(None);
    table.act(&["spring"]);
    assert_eq!(refusal(&table, "Moor Hound"), "Moor Hound was set face down, but is not a trap");
    assert!(refusal(&table, "Mirror Ward").contains("not in the danger"));
}

struct Twelves;

impl facedown_engine::Chance for Twelves {
    fn next_u32(&mut self) -> u32 {
        11
    }
}
