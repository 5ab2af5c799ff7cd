//! What the author of a broken set is told.

use facedown_engine::astra::Astra;
use facedown_engine::legions::Legions;
use facedown_engine::set_file::{is_for, load};
use facedown_engine::{CardSet, Chance, Game, SeededChance};

use super::*;

const TACTIC: &str = "affinity: Nox, rarity: Common, cost: 1, kind: Tactic";

fn tactic(name: &str, steps: &str) -> String {
    format!("Card(id: \"X{name}\", name: \"{name}\", {TACTIC},\n  abilities: [Does([{steps}])]),\n")
}

fn set_of(cards: &[String]) -> String {
    format!("CardSet(format: 1, cards: [\n{}])\n", cards.concat())
}

#[test]
fn a_mistake_in_a_step_gets_its_place_and_the_likely_fix() {
    let deep = format!("{}Float(1){}", "May([".repeat(200), "])".repeat(200));
    for (steps, cause) in [
        ("Draw(You, §2)", "write `N(2)` in place of `2`"),
        ("§Drwa(You, N(2))", "did you mean `Draw`?"),
        ("§draw(You, N(2))", "did you mean `Draw`?"),
        ("Draw(§Everybody, N(2))", "write `You`, `Opponent`"),
        ("Draw(§\"You\", N(2))", "write `You` in place of `\"You\"`"),
        ("§Draw(You)", "`Draw(…)` takes 2 values, not 1"),
        ("Draw(You, N(2), §You)", "`Draw(…)` takes no more values"),
        ("§Draw", "`Draw` takes values"),
        ("Draw(§You(1), N(2))", "`You` takes no values"),
        ("Draw(You§ N(2))", "a comma is missing before `N`"),
        ("Draw(You,§, N(2))", "one too many"),
        ("Float(1)§; Float(1)", "a comma belongs here, not `;`"),
        ("Draw(You, N(2)§", "`Draw(` needs its `)` before this `]`"),
        ("Float(§N(2))", "a whole number belongs here; write `2`"),
        ("Float(§two)", "a whole number belongs here, not `two`"),
        ("Float(§1.5)", "a whole number belongs here, not `1.5`"),
        ("Float(§300)", "`300` is too high"),
        ("Float(§-1)", "`-1` is too low"),
        ("Target(A, §Unit), Destroy(A)", "write `[Unit]`"),
        ("Make(1, §Fire Imp)", "write `\"Fire Imp\"`"),
        ("Make(1, §“Imp”)", "straight double quotes"),
        ("Make(1, §\"Imp)", "a `\"` is missing"),
    ] {
        let set = set_of(&[tactic("Café", steps), tactic("Sound", "Float(1)")]);
        assert_mistakes::<Astra>(&set, &[cause]);
    }
    let found = mistakes_in::<Astra>(&set_of(&[tactic("Deep", &deep)]));
    assert!(matches!(&found[..], [one] if one.cause.contains("nested too deep")), "{found:?}");
    assert!(found[0].excerpt.chars().count() < 100);
}

#[test]
fn a_mistake_in_a_card_or_around_it_gets_the_same() {
    let sound = set_of(&[tactic("One", "Float(1)"), tactic("Two", "Float(1)")]);
    for (right, wrong, cause) in [
        ("cost: 1", "§cots: 1", "`Card(…)` has no field `cots`; did you mean `cost`?"),
        ("cost: 1", "cost §= 1", "write `:` after `cost`"),
        ("cost: 1", "§\"cost\": 1", "did you mean `cost`?"),
        ("cost: 1", "cost: 1, §cost: 2", "given twice"),
        ("cost: 1", "cost: §, renowned: true", "a whole number is missing"),
        ("cost: 1", "cost: 1, renowned: §yes", "`true` or `false`"),
        ("Card(id: \"XOne\", name: \"One\",", "§Card(id: \"XOne\",", "lacks the field `name`"),
        ("Card(id: \"XOne\"", "§Crad(id: \"XOne\"", "write `Card`"),
        ("])]),\nCard", "])])§\nCard", "a comma is missing before `Card`"),
        ("format: 1, cards: [", "format: §2, cards: [Hologram,", "needs a newer"),
        ("CardSet(", "§Cards(", "write `CardSet`"),
        ("CardSet(", "§```ron\nCardSet(", "a card set starts with"),
        ("CardSet(format: 1, cards: [\n", "§", "a card set starts with"),
        ("\n])\n", "\n])§)\n", "after the file's last bracket"),
    ] {
        assert_mistakes::<Astra>(&sound.replacen(right, wrong, 1), &[cause]);
    }
    let unclosed = sound.replacen("Card(", "§Card(", 1).replacen("])]),", "])],", 1);
    assert_mistakes::<Astra>(&unclosed, &["`Card(` is never closed"]);
    let cut = sound.replace("cards: [", "cards: §[").replace("\n])\n", "\n");
    assert_mistakes::<Astra>(&cut, &["`[` is never closed"]);
    assert_eq!(mistakes_in::<Astra>("")[0].line, 1);
}

#[test]
fn each_card_s_mistake_is_found_in_one_run() {
    let steps = ["Draw(You, §2)", "Float(1", "Float(1)", "§Flaot(1)"];
    let mut cards: Vec<_> =
        ["A", "B", "C", "D"].iter().zip(steps).map(|it| tactic(it.0, it.1)).collect();
    cards[1] = cards[1].replace("Float(1", "Float(1§");
    assert_mistakes::<Astra>(&set_of(&cards), &["N(2)", "needs its `)`", "`Float`"]);

    let many: Vec<_> = (0..50).map(|number| tactic(&format!("N{number}"), "Oops")).collect();
    let shown = load::<Astra>(&set_of(&many)).unwrap_err().to_string();
    assert!(shown.starts_with("10 mistakes, and perhaps more\nline 3, column 21: "), "{shown}");
    assert!(
        shown.ends_with("\n    abilities: [Does([Oops])]),\n                      ^"),
        "{shown}"
    );
}

#[test]
fn cards_that_read_but_make_no_sense_are_all_named_without_their_knock_on_effects() {
    let token = "§Card(id: \"T\", name: \"Imp\", affinity: Nox, rarity: Token, cost: 0, \
                 kind: Token(1, 0, 0)),\n";
    let marked = |name, steps| format!("§{}", tactic(name, steps));
    let cards = [
        token.into(),
        tactic("Maker", "Make(1, \"Imp\")"),
        marked("Unbound", "Destroy(A)"),
        marked("Selfish", "Destroy(This)"),
    ];
    assert_mistakes::<Astra>(&set_of(&cards), &["Imp: ", "Unbound: ", "Selfish: "]);
}

#[test]
fn legions_sets_are_explained_alike() {
    assert_mistakes::<Legions>(
        "CardSet(format: 1, cards: [
            (id: \"A\", name: \"One\", kind: §Unit(cost: 1, power: 1)),
            (id: \"B\", name: \"Two\", kind: Action(cost: 1),
                abilities: [Effect(steps: [Draw(You, §N(1))])]),
        ])",
        &["`Unit(…)` lacks the field `will`", "write `1`"],
    );
}

#[test]
fn a_file_s_game_is_told_despite_its_mistakes() {
    let astra = Astra::released_sets()[0].source().replacen("cost", "price", 1);
    let legions = Legions::released_sets()[0].source().replacen("cost", "price", 1);
    let games = |text: &str| (is_for::<Astra>(text), is_for::<Legions>(text));
    assert_eq!([games(&astra), games(&legions)], [(true, false), (false, true)]);
    assert_eq!(games("Overlay(base: \"legions-9\", ban: ["), (false, true));
    assert_eq!(games("3 Brand"), (false, false));
}

#[test]
fn no_damage_to_a_file_panics_or_gets_the_parser_s_own_words() {
    let overlay = "Overlay(base: \"legions-1\", /* é */ ban: [\"Map Room\"], \
        change: [(name: r\"Cinder Keep\", rarity: Rare)], \
        add: [(id: \"X\", name: \"É\", kind: Action(cost: 1), abilities: [Effect(steps: [Draw(You, 1)])])])";
    let whole = set_of(&[tactic("É", "Draw(You, N(2))"), tactic("B", "May([Float(1)])")]);
    let signs: Vec<char> = "()[]{}\"',:\\/*#r-1.é\n\u{1b}".chars().collect();
    let mut chance = SeededChance::new(1);
    for round in 0..1200 {
        let mut letters: Vec<char> =
            if round % 4 == 0 { overlay } else { &whole }.chars().collect();
        for _ in 0..=chance.below(2) {
            let at = chance.below(letters.len() as u32 - 1) as usize;
            let sign = signs[chance.below(signs.len() as u32) as usize];
            let (gone, put) = [(1, 0), (0, 1), (1, 1)][chance.below(3) as usize];
            letters.splice(at..at + gone, vec![sign; put]);
        }
        let text: String = letters.into_iter().collect();
        let refusal = match round % 4 {
            0 => load::<Legions>(&text).err(),
            _ => load::<Astra>(&text).err(),
        };
        let shown = refusal.map(|it| it.to_string()).unwrap_or_default();
        let has_jargon =
            ["xpected", "struct", "identifier", "\u{1b}"].iter().any(|it| shown.contains(it));
        assert!(!has_jargon, "{text}\n{shown}");
    }
}
