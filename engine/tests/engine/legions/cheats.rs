//! Every face that a cheat could pull from a sleeve is refused, with the rule.

use facedown_engine::{Game, PublicEncoder, Wait};

use super::{BASES, Duel, cards, face};

/// Why the rules refuse the waiting opening if every sleeve shows `name`.
fn refusal(duel: &Duel, name: &str) -> String {
    let mut game = duel.position.game().clone();
    let Wait::Open(_, slots) = game.wait() else { panic!("{:?} is no opening", game.wait()) };
    let faces: Vec<_> = slots.iter().map(|slot| (slot, face(cards(), name))).collect();
    let breach = game.open(cards(), &faces, &mut ()).unwrap_err();
    let [before, after] = [duel.position.game(), &game].map(|game| {
        let mut out = PublicEncoder::default();
        game.encode_public(cards(), &mut out);
        (out.bytes().to_vec(), game.wait(), game.shown().clone())
    });
    assert_eq!(before, after, "a refusal changed the game");
    breach.0
}

#[test]
fn a_false_starting_base_is_refused() {
    let mut duel =
        Duel::new(cards(), ["The Ember Throne", "Cinder Keep", "Glacier Hold"], "Scorch", None);
    duel.act(&["declare"; 6]);
    duel.act(&["go-first"]);
    // A spectator cannot know that the first base is legendary.
    let seat = duel.prompt().seat;
    duel.position = duel.position.seen_by(Some(seat.other()));
    duel.act(&["pick"]);
    assert!(refusal(&duel, "The Ember Throne").contains("cannot start face up"));
    assert!(refusal(&duel, "Dire Boar").contains("is not a base"));
    let false_cost = "Cinder Keep costs 6 to activate, but was declared to cost 9";
    assert_eq!(refusal(&duel, "Cinder Keep"), false_cost);
}

#[test]
fn an_illegal_trio_of_bases_is_refused_when_opened() {
    let mut duel = Duel::started(cards(), BASES, "Moor Hound");
    duel.skip_to(3);
    duel.act(&["activate"]);
    assert!(refusal(&duel, "Cinder Keep").contains("must differ"));

    let mut duel =
        Duel::started(cards(), ["Cinder Keep", "The Ember Throne", "Court of Reeds"], "Moor Hound");
    duel.skip_to(11);
    duel.act(&["activate", "activate"]);
    assert!(refusal(&duel, "Court of Reeds").contains("second legendary base"));
}

#[test]
fn a_played_card_must_be_what_the_play_needs() {
    let mut duel = Duel::started(cards(), BASES, "Moor Hound");
    duel.act(&["play"]);
    assert!(refusal(&duel, "Glacier Hold").contains("is a base, but was in the deck"));
    assert!(refusal(&duel, "Dire Boar").contains("it takes 4 resource"));
    assert!(refusal(&duel, "Sinkhole").contains("cannot be used"));
    assert!(refusal(&duel, "Rallying Cry").contains("cannot be used"));

    let mut duel = Duel::started(cards(), BASES, "Cold Snap");
    duel.act(&["redeem"]);
    assert!(refusal(&duel, "Rallying Cry").contains("cannot be used"));
}

#[test]
fn a_non_trap_set_face_down_is_refused_when_it_is_opened() {
    let mut duel = Duel::started(cards(), BASES, "Moor Hound");
    let honest = duel.position.known().clone();
    duel.position = duel.position.seen_by(None);
    duel.act(&["set-trap", "pick"]);
    duel.position = facedown_engine::Position::new(duel.position.game().clone(), honest);
    duel.pass_until("main");
    duel.skip_to(2);
    duel.act(&["play"]);
    duel.pass_until("main");
    duel.act(&["battle"]);
    duel.pass_until("attack");
    duel.act(&["attack"]);
    duel.position.roll(cards(), &mut Twelves, &mut ()).unwrap();
    duel.position = duel.position.seen_by(None);
    duel.act(&["spring"]);
    assert_eq!(refusal(&duel, "Moor Hound"), "Moor Hound was set face down, but is not a trap");
    assert!(refusal(&duel, "Mirror Ward").contains("not in the danger"));
}

struct Twelves;

impl facedown_engine::Chance for Twelves {
    fn next_u32(&mut self) -> u32 {
        11
    }
}
