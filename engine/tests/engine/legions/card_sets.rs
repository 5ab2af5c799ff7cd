//! Reading card sets, and the text that is rendered from them.

use std::fs;

use facedown_engine::CardSet;

use super::{Cards, cards};

const PROVING: &str = include_str!("../../../scenarios/legions/rules/proving.ron");
const UNIT: &str = "kind: Unit(cost: 1, power: 1, will: 1)";

/// The error for a set whose second card, on line 3, has these fields.
fn refusal(fields: &str) -> String {
    let first = format!("(id: \"A\", name: \"First\", {UNIT})");
    let source = format!("CardSet(format: 1, cards: [\n{first},\n(id: \"B\", {fields}),\n])");
    let error = Cards::parse(&source).unwrap_err();
    assert_eq!(error.line, 3, "{error}");
    error.cause
}

#[test]
fn a_bad_card_is_refused_with_its_line_and_cause() {
    for (fields, cause) in [
        ("kind: Unit(cost: 21, power: 1, will: 1)", "more than a reserve"),
        ("kind: Unit(cost: 1, power: 51, will: 1)", "over the limit"),
        ("kind: Unit(cost: 1, power: -1, will: 1)", "negative"),
        ("kind: Unit(cost: 1, power: 1)", "will"),
        ("kind: Base(cost: 1, defense: 0, capacity: 1, production: 1)", "1 defense"),
        ("kind: Base(cost: 1, defense: 1, capacity: 11, production: 1)", "at most 10"),
        ("kind: Upgrade(cost: 1), keywords: [Nimble]", "only a unit"),
        ("kind: Upgrade(cost: 1), subtypes: [\"a\\u{1b}[2J\"]", "only letters"),
        ("kind: Upgrade(cost: 1), colour: 3", "colour"),
        ("kind: Action(cost: 1)", "an `Effect`"),
        ("kind: Trap(cost: 1), abilities: [Effect(steps: [Draw(You, 1)])]", "a `Trap`"),
        ("kind: Trap(cost: 1), abilities: [Trap(when: [], steps: [Draw(You, 1)])]", "windows"),
        ("kind: Action(cost: 1), abilities: [Effect(steps: [Rest(This)])]", "no `This`"),
    ] {
        let refusal = refusal(&format!("name: \"Second\", {fields}"));
        assert!(refusal.contains(cause), "{fields}: {refusal}");
    }
    assert!(refusal(&format!("name: \"first\", {UNIT}")).contains("already"));
    assert!(refusal(&format!("name: \"Two\\nlines\", {UNIT}")).contains("only letters"));
}

#[test]
fn an_ability_that_refers_to_nothing_or_passes_a_limit_is_refused() {
    let deep = format!("{}Draw(You, 1){}", "May(then: [".repeat(6), "])".repeat(6));
    let long = format!("May(then: [{}]),", "Draw(You, 1),".repeat(8)).repeat(4);
    let at_start = |rest: &str| format!("Triggered(on: TurnStart, {rest})");
    for (ability, cause) in [
        (at_start("steps: []"), "is empty"),
        (at_start("steps: [Rest(Target(0))]"), "no target 0"),
        (at_start("targets: [Unit([])], steps: [Rest(Target(2))]"), "no target 2"),
        (at_start("targets: [Unit([])], steps: [Draw(You, 1)]"), "never used"),
        (at_start("targets: [Unit([]), Unit([]), Unit([]), Unit([])], steps: []"), "3 targets"),
        (at_start("targets: [Base([AtTarget])], steps: [Repair(Target(1))]"), "`AtTarget`"),
        (at_start("steps: [Rest(That)]"), "`That`"),
        (at_start("steps: [Move(Each(Unit([])))]"), "one card"),
        (at_start("steps: [Rest(Each(Unit([FaceDown])))]"), "only a base"),
        (at_start("steps: [Rest(Each(Unit([OnChain, InGraveyard])))]"), "one place"),
        (at_start("steps: [Search(Base([]))]"), "no base"),
        (at_start("steps: [Roll(at_least: 13, then: [Draw(You, 1)])]"), "2 to 12"),
        (at_start("steps: [OneOf([[Draw(You, 1)]])]"), "2 modes"),
        (at_start("steps: [Boost(This, (power: 0))]"), "gives nothing"),
        (at_start(&format!("steps: [{deep}]")), "6 deep"),
        (at_start(&format!("steps: [{long}]")), "32 steps"),
        ("Triggered(on: When(Target(1), Enters), steps: [Rest(This)])".into(), "no target 1"),
        ("Static(to: Each(Unit([PowerAtMost(2)])), bonus: (power: 1))".into(), "depend on power"),
        ("Discount(Base, 1)".into(), "`Discount`"),
        ("HandSize(You, 1),".repeat(9), "8 abilities"),
    ] {
        let refusal = refusal(&format!("name: \"Second\", {UNIT}, abilities: [{ability}]"));
        assert!(refusal.starts_with("Second: ") && refusal.contains(cause), "{ability}: {refusal}");
    }
}

#[test]
fn a_newer_format_says_so() {
    let error = Cards::parse("CardSet(format: 2, cards: [Hologram])").unwrap_err();
    assert!(error.cause.contains("needs a newer"), "{error}");
}

#[test]
fn the_manual_s_example_loads_and_reads_as_it_says() {
    let page = fs::read_to_string("../docs/legions-cards.md").unwrap();
    let example = page.split("```ron").nth(1).unwrap().split("```").next().unwrap();
    let set = Cards::parse(example).unwrap();
    let text = set.info(set.face(1).unwrap()).text;
    assert!(page.contains(&format!("\"{}\"", text.strip_prefix("Nimble\n").unwrap())), "{text}");
}

/// `BLESS=1` rewrites the file.
#[test]
fn rules_text_is_as_reviewed() {
    let path = "tests/engine/legions/text.txt";
    let mut rendered = String::new();
    for set in [cards(), &Cards::parse(PROVING).unwrap()] {
        for info in set.faces().map(|face| set.info(face)) {
            rendered.extend(info.text.lines().map(|line| format!("{}: {line}\n", info.name)));
        }
    }
    if std::env::var_os("BLESS").is_some() {
        fs::write(path, &rendered).unwrap();
    }
    assert_eq!(rendered, fs::read_to_string(path).unwrap());
}

#[test]
fn what_can_never_work_loads_with_a_warning() {
    assert_eq!(cards().warnings(), []);
    let on =
        |trigger| format!("{UNIT}, abilities: [Triggered(on: {trigger}, steps: [Draw(You, 1)])]");
    let destroying = |filter| {
        format!("kind: Action(cost: 1), abilities: [Effect(steps: [Destroy(Each({filter}))])]")
    };
    for (fields, cause) in [
        (on("When(This, IsActivated)"), "`IsActivated` never happens to a unit"),
        (on("When(Each(Upgrade([])), Blocks)"), "`Blocks` never happens to an upgrade"),
        (destroying("Unit([Yours, Enemy])"), "`Yours` and `Enemy` never"),
        (destroying("Unit([PowerAtLeast(3), PowerAtMost(2)])"), "no power is"),
        (destroying("Trap([Attacking])"), "only a unit can fit"),
        (destroying("Unit([Subtype(\"Golm\")])"), "subtype \"Golm\"; did you mean \"Golem\"?"),
        (format!("{UNIT}, subtypes: [\"Redeem\"]"), "only on an action"),
        (format!("{UNIT}, subtypes: [\"redeem\"]"), "did you mean \"Redeem\"?"),
    ] {
        let first = format!("(id: \"A\", name: \"First\", {UNIT}, subtypes: [\"Golem\"])");
        let second = format!("(id: \"B\", name: \"Second\", {fields})");
        let source = format!("CardSet(format: 1, cards: [\n{first},\n{second},\n])");
        let warnings = Cards::parse(&source).unwrap().warnings();
        assert!(warnings.iter().any(|it| it.line == 3 && it.cause.contains(cause)), "{warnings:?}");
    }
}
