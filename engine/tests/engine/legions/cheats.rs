//! Every face that a cheat could pull from a sleeve is refused, with the rule.

use facedown_engine::{Game, PublicEncoder, Wait};

use super::{BASES, MirrorGame, cards, face};

/// Why the rules refuse the waiting opening if every sleeve shows `name`.
fn refusal(mirror: &MirrorGame, name: &str) -> String {
    let mut game = mirror.position.game().clone();
    let Wait::Open(_, slots) = game.wait() else { panic!("{:?} is no opening", game.wait()) };
    let faces: Vec<_> = slots.iter().map(|slot| (slot, face(cards(), name))).collect();
    let breach = game.open(cards(), &faces, &mut ()).unwrap_err();
    let [before, after] = [mirror.position.game(), &game].map(|game| {
        let mut out = PublicEncoder::default();
        game.encode_public(cards(), &mut out);
        (out.bytes().to_vec(), game.wait(), game.shown().clone())
    });
    assert_eq!(before, after, "a refusal changed the game");
    breach.0
}

#[test]
fn a_false_starting_base_is_refused() {
    let mut mirror = MirrorGame::new(
        cards(),
        ["The Ember Throne", "Cinder Keep", "Glacier Hold"],
        "Scorch",
        None,
    );
    mirror.act(&["declare"; 6]);
    mirror.act(&["go-first"]);
    // A spectator cannot know that the first base is legendary.
    let seat = mirror.prompt().seat;
    mirror.position = mirror.position.seen_by(Some(seat.other()));
    mirror.act(&["pick"]);
    assert!(refusal(&mirror, "The Ember Throne").contains("cannot start face up"));
    assert!(refusal(&mirror, "Dire Boar").contains("is not a base"));
    let false_cost = "Cinder Keep costs 6 to activate, but was declared to cost 9";
    assert_eq!(refusal(&mirror, "Cinder Keep"), false_cost);
}

#[test]
fn an_illegal_trio_of_bases_is_refused_when_opened() {
    let mut mirror = MirrorGame::started(cards(), BASES, "Moor Hound");
    mirror.skip_to(3);
    mirror.act(&["activate"]);
    assert!(refusal(&mirror, "Cinder Keep").contains("must differ"));

    let mut mirror = MirrorGame::started(
        cards(),
        ["Cinder Keep", "The Ember Throne", "Court of Reeds"],
        "Moor Hound",
    );
    mirror.skip_to(11);
    mirror.act(&["activate", "activate"]);
    assert!(refusal(&mirror, "Court of Reeds").contains("second legendary base"));
}

#[test]
fn a_played_card_must_be_what_the_play_needs() {
    let mut mirror = MirrorGame::started(cards(), BASES, "Moor Hound");
    mirror.act(&["play"]);
    assert!(refusal(&mirror, "Glacier Hold").contains("is a base, but was in the deck"));
    assert!(refusal(&mirror, "Dire Boar").contains("it takes 4 resource"));
    assert!(refusal(&mirror, "Sinkhole").contains("cannot be used"));
    assert!(refusal(&mirror, "Rallying Cry").contains("cannot be used"));

    let mut mirror = MirrorGame::started(cards(), BASES, "Cold Snap");
    mirror.act(&["redeem"]);
    assert!(refusal(&mirror, "Rallying Cry").contains("cannot be used"));
}

#[test]
fn a_non_trap_set_face_down_is_refused_when_it_is_opened() {
    let mut mirror = MirrorGame::started(cards(), BASES, "Moor Hound");
    let honest = mirror.position.known().clone();
    mirror.position = mirror.position.seen_by(None);
    mirror.act(&["set-trap", "pick"]);
    mirror.position = facedown_engine::Position::new(mirror.position.game().clone(), honest);
    mirror.pass_until("main");
    mirror.skip_to(2);
    mirror.act(&["play"]);
    mirror.pass_until("main");
    mirror.act(&["battle"]);
    mirror.pass_until("attack");
    mirror.act(&["attack"]);
    mirror.position.roll(cards(), &mut Twelves, &mut ()).unwrap();
    mirror.position = mirror.position.seen_by(None);
    mirror.act(&["spring"]);
    assert_eq!(refusal(&mirror, "Moor Hound"), "Moor Hound was set face down, but is not a trap");
    assert!(refusal(&mirror, "Mirror Ward").contains("not in the danger"));
}

struct Twelves;

impl facedown_engine::Chance for Twelves {
    fn next_u32(&mut self) -> u32 {
        11
    }
}
