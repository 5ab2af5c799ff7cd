//! Overlays, and the whole sets that they flatten to.

use facedown_engine::astra::{Astra, Cards};
use facedown_engine::legions::Legions;
use facedown_engine::scenario::ScenarioFile;
use facedown_engine::set_file::{bans, load};
use facedown_engine::{CardSet, Face, decklist};

use super::*;

const OVERLAY: &str = r#"// Winter league
Overlay(
    base: "astra-1",
    ban: ["enrage"],
    change: [
        (name: "ragetusk", cost: 5), // It won too much.
        (id: "IMP000", subtypes: [], renowned: true),
        (id: "IMP001", name: "Abomination"),
    ],
    add: [Card(id: "W1", name: "Thaw", affinity: Lux, rarity: Common, cost: 1, kind: Tactic,
        abilities: [Does([Make(1, "Drone"), /* and */ Draw(You, N(1)),])])],
)"#;

fn face(cards: &impl CardSet, name: &str) -> Option<Face> {
    cards.faces().find(|face| cards.name(*face) == name)
}

fn on_astra(rest: &str) -> String {
    format!("Overlay(base: \"astra-1\",\n{rest})")
}

#[test]
fn an_overlay_flattens_to_a_whole_set_in_which_nothing_else_differs() {
    let (base, flat) = (&*Astra::released_sets()[0], load::<Astra>(OVERLAY).unwrap());
    let cards = Cards::parse(flat.source()).unwrap();
    let [old, new] = [base, &cards].map(|set| set.info(face(set, "Ragetusk").unwrap()));
    assert_eq!((old.stats.cost, new.stats.cost, new.text), (4, 5, old.text));
    assert_eq!((face(&cards, "Enrage"), cards.size()), (None, base.size()));
    let only_in = |one: &Cards, other: &Cards| -> Vec<String> {
        let (own, others) = (one.faces().zip(one.definitions()), other.definitions());
        own.filter(|it| !others.contains(&it.1)).map(|it| one.name(it.0).to_owned()).collect()
    };
    assert_eq!(only_in(&cards, base), ["Experiment", "Abomination", "Ragetusk", "Thaw"]);
    assert_eq!(only_in(base, &cards).len(), 4);
    assert!(Cards::parse(OVERLAY).is_err(), "the terms must never hold an overlay");
}

/// `verify --cards OVERLAY` flattens it again, so a change here fails old matches.
#[test]
fn the_flattened_text_is_fixed_whatever_the_overlay_s_layout() {
    let (base, flat) = (Astra::released_sets()[0].source(), load::<Astra>(OVERLAY).unwrap());
    let new_lines = flat.source().lines().filter(|line| !base.lines().any(|old| old == *line));
    let new_lines = new_lines.collect::<Vec<_>>().join("\n") + "\n";
    assert_eq!(new_lines, include_str!("flattened.txt"));
    let retyped = OVERLAY.replace("It won too much.", "").replace(": ", " :\r\n\t");
    assert_eq!(load::<Astra>(&retyped).unwrap().source(), flat.source());
    assert_eq!(load::<Astra>(&on_astra("")).unwrap().source(), base);
}

fn every_card_can_be_changed_or_banned<G: Game>() {
    for (number, base) in (1..).zip(G::released_sets()) {
        let overlay = |rest| format!("Overlay(base: \"{}-{number}\", {rest})", G::ID);
        let ids = |faces: &[Face], form: &str| -> String {
            faces.iter().map(|face| form.replace("ID", &format!("{:?}", base.id(*face)))).collect()
        };
        let all: Vec<Face> = base.faces().collect();
        let same = load::<G>(&overlay(format!("change: [{}]", ids(&all, "(id: ID),")))).unwrap();
        assert_eq!(same.definitions(), base.definitions());
        for half in 0..2 {
            let is_banned =
                |face: &Face| face.index() % 2 == half && base.info(*face).kind != "token";
            let banned: Vec<Face> = base.faces().filter(is_banned).collect();
            let cards = load::<G>(&overlay(format!("ban: [{}]", ids(&banned, "ID,")))).unwrap();
            assert!(
                bans(&cards).iter().map(|ban| ban.name).eq(banned.iter().map(|it| base.name(*it)))
            );
            assert_eq!(usize::from(cards.size()) + banned.len(), all.len());
        }
    }
}

#[test]
fn every_released_card_can_be_changed_or_banned() {
    every_card_can_be_changed_or_banned::<Astra>();
    every_card_can_be_changed_or_banned::<Legions>();
}

#[test]
fn a_list_with_a_banned_card_is_refused_as_such_from_the_flattened_set_alone() {
    let flat = load::<Astra>(&on_astra("ban: [\"Enrage\"]")).unwrap();
    let cards = Cards::parse(flat.source()).unwrap();
    let base = &*Astra::released_sets()[0];
    let deck = decklist::starter::<Astra>(base, "blood-pact").unwrap();
    let text = decklist::export::<Astra>(base, &deck, decklist::Format::Text);
    let id = base.id(face(base, "Enrage").unwrap());
    for list in [
        text.clone(),
        text.replace("Enrage", id),
        text.replace("Enrage", "ENRAGE"),
        decklist::export::<Astra>(base, &deck, decklist::Format::Json),
    ] {
        let read = decklist::read::<Astra>(&cards, &list);
        let problems: Vec<_> = read.problems.iter().map(|it| it.text.as_str()).collect();
        assert_eq!(problems, ["\"Enrage\" is banned in this card set"], "{list}");
        assert_eq!((read.is_whole, read.deck.main().len()), (false, deck.main().len() - 2));
    }
    let line = text.lines().position(|line| line.contains("Enrage")).unwrap() + 1;
    let twice = decklist::read::<Astra>(&cards, &text.replace("2 Enrage", "Enrage\nEnrage"));
    let lines: Vec<_> = twice.problems.iter().map(|problem| problem.line).collect();
    assert_eq!(lines, [Some(line), Some(line + 1)]);

    let mended = text.replace("Enrage", "Brand");
    let deck = decklist::read::<Astra>(&cards, &mended).legal().unwrap();
    assert_eq!(deck.main().iter().filter(|face| cards.name(**face) == "Brand").count(), 2);
}

#[test]
fn a_legions_base_can_be_banned() {
    let cards = load::<Legions>("Overlay(base: \"legions-1\", ban: [\"Cinder Keep\"])").unwrap();
    let problems = decklist::read::<Legions>(&cards, Legions::STARTER_DECKS[0].1).problems;
    assert!(
        matches!(&problems[..], [one] if one.text.contains("Keep\" is banned")),
        "{problems:?}"
    );
}

#[test]
fn a_comment_bans_no_card_that_the_set_has() {
    let source = format!("// Banned: IMP000 Experiment\n{}", Astra::released_sets()[0].source());
    assert_eq!(bans(&Cards::parse(&source).unwrap()), []);
}

#[test]
fn a_scenario_takes_an_overlay() {
    let text = format!(
        "game: astra\nscenario: new\nhost hand: Thaw\nhost supply: 1 card\nhost: play Thaw\n\
         expect host staging: Drone\nscenario: banned\nhost hand: Enrage\ncard-set:\n{OVERLAY}"
    );
    let reports = ScenarioFile::read(&text).unwrap().run(None).unwrap();
    let causes: Vec<_> =
        reports.iter().map(|it| it.failure.as_ref().map(|it| &*it.cause)).collect();
    assert_eq!(causes, [None, Some("\"Enrage\" is banned in this card set")]);
}

#[test]
fn a_card_at_the_limit_of_depth_fits_in_an_overlay() {
    let steps = format!("{}Float(1){}", "OneOf([[Float(1)], [".repeat(5), "]])".repeat(5));
    let change = format!("change: [(name: \"Enrage\", abilities: [Does([{steps}])])]");
    let cards = load::<Astra>(&on_astra(&change)).unwrap();
    assert_ne!(cards.definitions(), Astra::released_sets()[0].definitions());
}

#[test]
fn an_overlay_s_mistakes_are_shown_in_its_own_lines() {
    let new =
        |rest: &str| format!("add: [§Card(id: \"N1\", name: \"New\", affinity: Nox, {rest})]");
    for (rest, causes) in [
        ("ban: [§\"Enrgae\",\n§\"Drone\"]", &["did you mean \"Enrage\"?", "is a token"][..]),
        (
            "ban: [§\"Enrgae\"],\nchange: [(name: \"Ragetusk\", §cots: 1)]",
            &["did you mean \"Enrage\"?", "did you mean `cost`?"],
        ),
        ("ban: [§Enrage]", &["write `\"Enrage\"`"]),
        ("§bans: []", &["did you mean `ban`?"]),
        ("change: [(name: \"Brand\")], ban: [§\"brand\"]", &["changed or banned already"]),
        ("change: [§(cost: 1)]", &["starts with its card"]),
        ("change: [(name: \"Brand\", §name: \"Enrage\")]", &["given twice"]),
        ("change: [(name: \"Brand\", cost: 1, §cost: 2)]", &["given twice"]),
        (
            "change: [(name: \"Ragetusk\", §cots: 1),\n(name: \"Brand\", cost: §two)]",
            &["did you mean `cost`?", "a whole number"],
        ),
        (
            "change: [(name: \"Ragetusk\"§ cost: 1),\n(name: \"Brand\"§ cost: 2)]",
            &["a comma is missing", "a comma is missing"],
        ),
        ("change: [§(name: \"Ragetusk\", kind: Unit(1, 0, 1))]", &["at least 1 health"]),
        ("add: [Card(id: \"N1\", name: §\"Brand\")]", &["list it under `change`"]),
        (&new("cost: 1, kind: Tactic"), &["lacks the field `rarity`"]),
        (&new("rarity: Rare, cost: 1, kind: Unit(1, 0, 1)"), &["New: "]),
    ] {
        assert_mistakes::<Astra>(&on_astra(rest), causes);
    }
    assert_mistakes::<Astra>("Overlay(base: §\"astra-99\")", &["write \"astra-1\""]);
    assert_mistakes::<Astra>("§Overlay(ban: [])", &["lacks the field `base`"]);
    assert_mistakes::<Astra>("Overlay(format: §2, swap: [])", &["needs a newer"]);
    let renamed = mistakes_in::<Astra>(&on_astra("change: [(id: \"IMP000\", name: \"Subject\")]"));
    assert!(renamed[0].cause.contains("Cadaver Supplier: "), "{renamed:?}");
}

#[test]
fn a_target_in_legions_is_not_taken_for_a_card() {
    let overlay = "Overlay(base: \"legions-1\", change: [(name: \"Glacier Hold\", cost: 7)])";
    let found = mistakes_in::<Legions>(overlay);
    assert!(matches!(&found[..], [only] if only.cause.contains("cost")), "{found:?}");
}

#[test]
fn a_warning_has_the_overlay_s_line() {
    let change = "(name: \"Ragetusk\", abilities: [On(Flip, [Float(1)])])";
    let overlay = format!("Overlay(\nbase: \"astra-1\",\nchange: [\n{change}])");
    let cards = load::<Astra>(&overlay).unwrap();
    let warnings = facedown_engine::set_file::warnings::<Astra>(&overlay, &cards);
    assert_eq!(warnings.iter().map(|warning| warning.line).collect::<Vec<_>>(), [4]);
}

#[test]
fn the_manual_s_overlays_load() {
    let manual = std::fs::read_to_string("../docs/card-sets.md").unwrap();
    let blocks = manual.split("```ron\n").skip(1);
    let overlays: Vec<_> = blocks.map(|block| block.split("```").next().unwrap()).collect();
    assert_eq!(bans(&load::<Astra>(overlays[0]).unwrap()).len(), 1);
    assert_eq!(bans(&load::<Legions>(overlays[1]).unwrap()).len(), 1);
}
