//! Loading card sets, and their rules text.

use facedown_engine::astra::{Astra, Cards};
use facedown_engine::{CardSet, CardSetError};

use crate::dealt::newest_cards;

const UNIT: &str = "Unit(1, 1, 1)";

/// A set of one card, on line 2.
pub fn set_of(kind: &str, abilities: &str) -> String {
    format!(
        "CardSet(format: 1, cards: [\nCard(id: \"X1\", name: \"Probe\", affinity: Neutral, \
         rarity: Common, cost: 0, kind: {kind}, abilities: [{abilities}]),\n\
         Card(id: \"T\", name: \"Imp\", affinity: Neutral, rarity: Token, cost: 0, \
         kind: Token(1, 1, 0)),\n])"
    )
}

#[test]
fn a_card_that_makes_no_sense_is_refused_with_line_and_cause() {
    let too_deep = format!("Does([{}Float(1){}])", "May([".repeat(6), "])".repeat(6));
    let too_long = format!("Does([{}])", "Float(1),".repeat(65));
    let too_many = "Has(Blitz),".repeat(9);
    for (kind, abilities, cause) in [
        ("Unit(1, 0, 1)", "", "at least 1 health"),
        ("Unit(100, 1, 1)", "", "over the limit of 99"),
        ("Spell", "", "Spell"),
        (UNIT, &too_many, "at most 8 abilities"),
        (UNIT, "Has(Glory(0))", "at least 1"),
        (UNIT, "Has(Stats(1, 1))", "belong in `Static`"),
        (UNIT, "Does([Float(1)])", "does not suit the type unit"),
        (UNIT, "On(Enter, [Ready(Host)])", "only an item"),
        (UNIT, "On(YourTurnEnd, [Ready(It)])", "need an event"),
        (UNIT, "On(Enter, [])", "empty"),
        (UNIT, "Activated(cost: [Discard(1), Discard(1)], does: [Float(1)])", "appear once"),
        (UNIT, "Static(of: [This], gives: [Shielded])", "only be given by a step"),
        (UNIT, "On(Enter, [Counters(This, \"a\\u{202e}b\", 1)])", "only letters"),
        ("Tactic", "Does([Destroy(A)])", "`A` is used before it is bound"),
        ("Tactic", "Does([Target(A, [Unit])])", "`A` is never used"),
        ("Tactic", "Does([Target(A, [Unit]), Target(A, [Item]), Destroy(A)])", "bound twice"),
        ("Tactic", "Does([May([Target(A, [Unit]), Destroy(A)])])", "outside every branch"),
        ("Tactic", "Does([Destroy(This)])", "has no `This`"),
        ("Tactic", "Does([PutCard(That, Hand)])", "no card has been chosen"),
        ("Tactic", "Does([ChooseCard(Hand, [Ready])])", "outside the battlefield"),
        ("Tactic", "Does([Make(1, \"Probe\")])", "no token named"),
        ("Tactic", "Does([IfSo([Float(1)])])", "needs a step before it"),
        ("Tactic", "Does([Mill(You, N(0))])", "at least 1"),
        ("Tactic", "Does([Mill(ItsController, N(1))])", "need an event"),
        ("Tactic", "Does([Gain(You, Count([Other, Unit]))])", "has no `This`"),
        ("Tactic", "Does([Gain(You, CountersOnThis(\"dig\"))])", "has no `This`"),
        ("Tactic", "Does([Gain(You, CardsIn(ItsController, Hand))])", "need an event"),
        ("Tactic", "Does([Gain(You, InGraveyard(You, [Ready]))])", "outside the battlefield"),
        ("Tactic", "Does([Search([Unit])])", "after `Search`"),
        ("Tactic", "Does([Search([Enemy]), Deploy(That)])", "outside the battlefield"),
        ("Tactic", "Does([Look(2), Search([]), Deploy(That), BottomTheRest])", "needs `Look`"),
        ("Tactic", "Does([Negate])", "needs the subtype"),
        ("Tactic", "PlayOnlyIf([Answering([])])", "needs the subtype"),
        (UNIT, "Static(of: [This], only_if: [Answering([])], gives: [Blitz])", "cannot depend"),
        (UNIT, "PlayOnlyIf([Compare(N(1), AtMost, PointsOf(You))])", "starts with"),
        (UNIT, "PlayOnlyIf([Compare(PointsOf(You), AtMost, N(100))])", "over the limit"),
        (UNIT, "PlayOnlyIf([Compare(PointsOf(You), AtMost, CountOf(A))])", "takes no `A`"),
        ("Tactic", &too_deep, "at most 6 deep"),
        ("Tactic", &too_long, "at most 64 steps"),
    ] {
        let error = Cards::parse(&set_of(kind, abilities)).map(drop).expect_err(abilities);
        assert!(error.line == 2 && error.cause.contains(cause), "{abilities}: {error}");
    }
}

#[test]
fn a_newer_format_or_a_repeated_name_is_named() {
    let refusal =
        |from, to| Cards::parse(&set_of(UNIT, "").replace(from, to)).unwrap_err().to_string();
    assert!(refusal("format: 1", "format: 2").contains("needs a newer"));
    assert!(refusal("Imp", "PROBE").starts_with("line 3: \"PROBE\" is already"));
}

#[test]
fn the_manual_opens_with_a_set_that_loads_and_names_every_word() {
    let manual = std::fs::read_to_string("../docs/astra-cards.md").unwrap();
    let example = manual.split("```ron\n").nth(1).unwrap().split("```").next().unwrap();
    let cards = Cards::parse(example).unwrap();
    for face in cards.faces() {
        assert!(cards.info(face).text.lines().all(|line| manual.contains(line)));
    }
    let language = [
        include_str!("../../../src/astra/cards/language.rs"),
        include_str!("../../../src/astra/cards/steps.rs"),
    ];
    let variants = language.into_iter().flat_map(str::lines).filter_map(|line| {
        let word = line.strip_prefix("    ")?.split(|it: char| !it.is_alphanumeric()).next()?;
        word.starts_with(char::is_uppercase).then_some(word)
    });
    for variant in variants {
        assert!(manual.contains(&format!("`{variant}")), "the manual lacks {variant}");
    }
}

/// `UPDATE_TEXT=1` writes the file anew, for a change of wording that is meant.
pub fn assert_reads_as_recorded(cards: &Cards, path: &str) {
    let mut text = String::new();
    for info in cards.faces().map(|face| cards.info(face)) {
        info.text.lines().for_each(|line| text += &format!("{}: {line}\n", info.name));
    }
    if std::env::var_os("UPDATE_TEXT").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    let recorded = std::fs::read_to_string(path).unwrap();
    assert_eq!(text.lines().collect::<Vec<_>>(), recorded.lines().collect::<Vec<_>>());
}

#[test]
fn the_built_in_cards_read_as_recorded() {
    let cards = newest_cards::<Astra>();
    assert_reads_as_recorded(cards, "tests/engine/astra/text.txt");
    assert_eq!(cards.size(), 167);
}

#[test]
fn what_can_never_work_loads_with_a_warning() {
    let dig = "On(Enter, [Counters(This, \"digs\", 1), If([Counters(\"dig\", 2)], [Float(1)])])";
    for (kind, abilities, cause) in [
        (UNIT, "On(Flip, [Float(1)])", "`Flip` never happens to this unit"),
        ("Item(1, 0, 0)", "On(Attack, [Float(1)])", "`Attack` never happens to this item"),
        (UNIT, "When(event: Score, of: [Territory], does: [Float(1)])", "`Score` never happens"),
        (UNIT, "Grants(of: [Unit], on: Flip, does: [Float(1)])", "`Flip` never happens"),
        (UNIT, "Static(of: [Item], gives: [Blitz])", "only units"),
        (UNIT, dig, "no card puts \"dig\" counters on anything; did you mean \"digs\"?"),
        (UNIT, "ExtraCost([Sacrifice([Enemy])])", "only their own"),
        (UNIT, "On(Death, [Draw(You, CountersOnThis(\"ore\"))])", "once this has died"),
        (UNIT, "PlayOnlyIf([Compare(PointsOf(You), FewerThan, N(0))])", "always comes out"),
        (UNIT, "PlayOnlyIf([Compare(PointsOf(You), FewerThan, PointsOf(You))])", "always comes"),
        (UNIT, "PlayOnlyIf([InCombat, OutOfCombat])", "never hold together"),
        ("Tactic", "Does([Destroy(Each([Friendly, Enemy]))])", "`Friendly` and `Enemy` never"),
        ("Tactic", "Does([May([Gain(You, Count([Territory, Attacker]))])])", "rule out"),
        ("Tactic", "Does([Flip(Each([FaceDown, CostAtMost(2)]))])", "nothing `FaceDown`"),
        ("Tactic", "Does([MayPlay([Affinity(Lux), Affinity(Nox)], AllCosts)])", "one affinity"),
        ("Tactic", "Does([EachPlayer([Heal(Each([Subtype([\"Elf\"])]))])])", "subtype \"Elf\""),
        ("Tactic, subtypes: [\"Conter\"]", "", "did you mean \"Counter\"?"),
        ("Unit(1, 1, 1), subtypes: [\"Counter\"]", "", "needs `Swift`"),
    ] {
        let warnings = Cards::parse(&set_of(kind, abilities)).unwrap().warnings();
        let is_it = |it: &CardSetError| it.line == 2 && it.cause.contains(cause);
        assert!(warnings.iter().any(is_it), "{abilities}: {warnings:?}");
    }
}

#[test]
fn a_misspelt_subtype_is_found_among_the_built_in_cards_which_have_no_warning() {
    let cards = newest_cards::<Astra>();
    assert_eq!(cards.warnings(), []);
    for right in ["subtypes: [\"Vampire\"", "Subtype([\"Drone\""] {
        let source = cards.source().replacen(right, &right.replace("e\"", "\""), 1);
        let [warning] = &Cards::parse(&source).unwrap().warnings()[..] else { panic!("{right}") };
        assert!(warning.cause.ends_with(&format!("mean {}?", right.split_once('[').unwrap().1)));
    }
}

#[test]
fn at_most_a_hundred_warnings_are_listed() {
    let card = |number| {
        format!(
            "(id: \"C{number}\", name: \"Card {number}\", affinity: Nox, rarity: Rare, cost: 0, \
             kind: {UNIT}, abilities: [On(Flip, [Float(1)])]),\n"
        )
    };
    let source =
        format!("CardSet(format: 1, cards: [\n{}])", (0..150).map(card).collect::<String>());
    let warnings = Cards::parse(&source).unwrap().warnings();
    assert_eq!(warnings.len(), 101);
    assert!(warnings[100].to_string().starts_with("line 102: Card 100: more warnings"));
}
