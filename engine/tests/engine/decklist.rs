//! Deck lists as players write them, all made from the starter decks.

use facedown_engine::astra::Astra;
use facedown_engine::decklist::{self, DeckList, Format, MAX_LIST_BYTES, canonical_text, counts};
use facedown_engine::legions::Legions;
use facedown_engine::{Deck, Game, SeededChance};
use proptest::prelude::*;

pub(super) fn cards<G: Game>() -> &'static G::Cards {
    G::released_sets().last().unwrap()
}

pub(super) fn read(text: &str) -> DeckList {
    decklist::read::<Astra>(cards::<Astra>(), text)
}

pub(super) fn starter() -> Deck {
    decklist::starter::<Astra>(cards::<Astra>(), "Blood Pact").unwrap()
}

/// The starter deck with each line rewritten from its count and name.
fn rewritten(line: impl Fn(usize, &str) -> String) -> String {
    counts(cards::<Astra>(), starter().main())
        .iter()
        .map(|(name, count)| line(*count, name) + "\n")
        .collect()
}

pub(super) fn plain() -> String {
    rewritten(|count, name| format!("{count} {name}"))
}

/// What a list holds, as `2 Brand; 1 Enrage | 3 Rebound`.
#[track_caller]
pub(super) fn held(text: &str) -> String {
    let list = read(text);
    assert!(list.is_whole, "{text:?}: {:?}", list.problems);
    canonical_text(cards::<Astra>(), &list.deck)
        .replace("main\n", "")
        .replace("side\n", "| ")
        .replace('\n', " ")
        .trim_end_matches([' ', '|'])
        .into()
}

#[track_caller]
pub(super) fn assert_refused(text: &str, words: &str) {
    let list = read(text);
    assert!(
        !list.is_whole && list.problems[0].to_string().contains(words),
        "{text:?}: {:?}",
        list.problems
    );
}

#[test]
fn a_count_may_be_written_in_any_usual_way() {
    let layouts = [
        "N @",
        "Nx @",
        "N x @",
        "NX @",
        "N× @",
        "Nx@",
        "xN @",
        "@ xN",
        "@ x N",
        "@ ×N",
        "@ (N)",
        "@ (xN)",
        "@ N",
        "@: N",
        "@ - N",
        "N - @",
        "(N) @",
        "N\t@",
        "@\tN",
        "N,\"@\"",
        "N,@",
        "@;N",
        "N.0,@,,",
        "- N @",
        "* **Nx** _@_",
        "> • N `@`",
        "| N | @ |",
        "  N\u{a0}@  ",
        "7. Nx @",
        "N copies of @",
        "N @ # key card",
        "N @ // why not",
        "N [[@]]",
        "N @,",
        "N [@](https://cards.example/7)",
        "[21:04] N @",
        "\u{1b}[1;32mN\u{1b}[0m @",
        "\"N @\"",
    ];
    for layout in layouts {
        let text =
            rewritten(|count, name| layout.replace('N', &count.to_string()).replace('@', name));
        assert_eq!(read(&text).legal(), Ok(starter()), "{layout}");
    }
}

#[test]
fn a_card_may_be_named_in_any_usual_way() {
    for name in [
        "ENRAGE",
        "énrage",
        "IMP121",
        "imp-121",
        "(IMP) 121",
        "Enrage (IMP) 121",
        "Enrage [IMP121]",
        "IMP121 Enrage",
        "Enrage (IMP)",
        "Ｅｎｒａｇｅ",
        "En\u{200b}rage",
        "Enrage,Solara,Tactic",
    ] {
        assert_eq!(held(&format!("2 {name}")), "2 Enrage", "{name}");
    }
    assert_eq!(held("2 Drifter’s Necklace\n1 drifters necklace"), "3 Drifter's Necklace");
    assert_eq!(
        held("Zhufeng the Ember–Warden\nZhufeng, the Ember Warden"),
        "2 Zhufeng, the Ember-Warden"
    );
    assert_eq!(held("2 Guinea Pig (IMP) 7\n1 Courier Drone"), "1 Courier Drone 2 Guinea Pig");
}

#[test]
fn every_encoding_and_line_ending_gives_the_same_deck() {
    let text = plain().replace("Enrage", "Énrage");
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(unit).collect::<Vec<u8>>()
    };
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let files = [
        marked.clone().into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&text, u16::to_le_bytes),
        text.chars().map(|letter| letter as u8).collect(),
    ];
    for bytes in files {
        assert_eq!(decklist::read_bytes::<Astra>(cards::<Astra>(), &bytes).legal(), Ok(starter()));
    }
    assert_eq!(facedown_engine::decode_text(b"Drifter\x92s\r\n").unwrap(), "Drifter’s\n");
}

#[test]
fn a_sideboard_may_be_marked_in_any_usual_way() {
    let lists = [
        "2 Brand\nSideboard\n1 Enrage",
        "2 Brand\n\nSIDEBOARD (1 card):\nTactics\n1 Enrage",
        "2 Brand\n// Sideboard\n1 Enrage",
        "## Main deck\n- 2 Brand\n## Side board\n- 1 Enrage",
        "[Main]\n2 Brand\n[Sideboard]\n1 Enrage",
        "SB: 1 Enrage\n2 Brand",
        "2 Brand\nSB 1 Enrage",
        "1 Enrage (sideboard)\n2 Brand",
        "Sideboard:\n1 Enrage\nDeck:\n2 Brand",
        "Main: 2 Brand\nSide: 1 Enrage",
        "2 Brand\nSideboard: 1\n1 Enrage",
        "Qty,Name\n2,Brand\nSideboard,\n1,Enrage",
        "Name;Count;Board\nBrand;2;main\nEnrage;1;side",
        "Card\tMain\tSide\nBrand\t2\t\nEnrage\t0\t1",
        "count,name,sideboard\n2,Brand,no\n1,Enrage,yes",
        r#"[{"count": 2, "name": "Brand"}, {"sideboard": 1, "name": "Enrage"}]"#,
        r#"[{"count": 2, "name": "Brand"}, {"count": 1, "name": "Enrage", "sideboard": true}]"#,
        r#"{"name": "Burn", "main": {"Brand": 1, "Brand": 1}, "side": [{"id": "IMP121", "count": "1"}]}"#,
    ];
    for list in lists {
        assert_eq!(held(list), "2 Brand | 1 Enrage", "{list}");
    }
}

#[test]
fn spreadsheets_keep_their_other_columns_to_themselves() {
    let sheets = [
        "My deck,,\n,,\nCost,Card name,Qty\n4,\"Calico, the Blood Witch\",1\n1,Brand,2\n,Total,3",
        "sep=;\nName;Cost;Copies;Notes\nCalico, the Blood Witch;4;1;\nBrand;1;2,00;swap for 2 Enrage?",
        "name,count\nCalico, the Blood Witch,1\nBrand,2",
        "Qty,Name,Text\n2,Brand,\"Deal 1 damage.\n3 Enrage\"\n1,IMP003,a 5\" card",
        "#,Card,Count\n1,IMP003,1\n2,IMP115,2",
        "| Qty | Card | Cost |\n|--:|:--|---|\n| 1 | Calico, the Blood Witch | 4 |\n| 2 | **Brand** | 1 |",
        "Count,Name\n1.00E+00,IMP003\n2.00E+00,Brand",
        "2\tBrand\t\t1\tCalico, the Blood Witch",
    ];
    for sheet in sheets {
        assert_eq!(held(sheet), "2 Brand 1 Calico, the Blood Witch", "{sheet}");
    }
}

#[test]
fn prose_is_passed_over_with_a_note() {
    let list = read(&format!(
        "Blood Pact 2026\n[21:04] host: here it is\n```\nUnits (50)\n{}```\n50 cards\n\ngood luck",
        plain()
    ));
    assert_eq!(list.title.as_deref(), Some("Blood Pact 2026"));
    assert_eq!(list.notes.iter().map(|note| note.line.unwrap()).collect::<Vec<_>>(), [1, 2, 35]);
    assert_eq!(list.legal(), Ok(starter()));
    assert_eq!(
        held("Unity\n[21:04] host: 2x Brand, 1x Calico, the Blood Witch"),
        "2 Brand 1 Calico, the Blood Witch"
    );
    assert_eq!(held("two Brand\nRemoval\n1 Enrage\nthanks"), "2 Brand 1 Enrage");
    assert_eq!(held("Deck: Last Stand\n2 Brand and 1 Enrage"), "2 Brand 1 Enrage");
    assert_eq!(held("// mine\n[{\"count\": 2, \"name\": \"Brand\",}, // cheap\n]"), "2 Brand");
    assert_eq!(held("{\"count\": 2, \"name\": \"Brand\"}\n[[\"Enrage\", 3]]"), "2 Brand 3 Enrage");
    assert_eq!(held("```json\n[{“count”: 2, “name”: “Brand”}]\n```"), "2 Brand");
}

#[test]
fn a_card_that_is_left_out_on_purpose_gets_a_note() {
    for text in [
        "2 Brand\n# 1 Enrage",
        "2 Brand\n0 Enrage",
        "2 Brand\n~~1 Enrage~~",
        "2 Brand\nMaybeboard\n1 Enrage",
    ] {
        assert_eq!(held(text), "2 Brand");
        assert!(read(text).notes[0].text.contains("Enrage"), "{text}");
    }
}

#[test]
fn nothing_doubtful_is_guessed() {
    assert_refused(
        "2 Brand\n3 Enrgae",
        "line 2: no card is called \"Enrgae\"; did you mean \"Enrage\"?",
    );
    assert_refused("Enrgae\n2 Brand", "line 1: no card is called");
    assert_refused("1 Calico", "did you mean \"Calico, the Blood Witch\"?");
    assert_refused("2 Curier Drone", "did you mean \"Courier Drone\"?");
    assert_refused(
        "3 Lightning Bolt\n2 Brand",
        "line 1: no card is called \"Lightning Bolt\"; the nearest",
    );
    assert_refused("2 Brand\nLightning Bolt\n1 Enrage", "line 2");
    assert_refused(
        "2 Brand\n\nSidebaord\n1 Enrage",
        "line 3: does \"Sidebaord\" start the sideboard?",
    );
    assert_refused("2 Brand (IMP) 121", "IMP121 is \"Enrage\", not \"Brand\"");
    assert_refused("2 Brand, 1 Enrgae", "Enrgae");
    assert_refused("2 Brand (or 2 Enrage)", "line 1");
    assert_refused("1. Brand\n2. Enrage", "its count?");
    for count in ["1.5", "-2", "2-3", "1,5"] {
        assert_refused(&format!("{count} Brand"), "line 1");
    }
    assert_refused("Last Stand\n\n2 Brand", "line 1: is \"Last Stand\" the title or a card?");
    assert_refused("2\nBrand", "a count with no card");
    assert_refused("Main,,Sideboard,\n2,Brand,1,Enrage", "not beside it");
    assert_refused("2 Brand ~~1 Enrage~~", "struck out");
    assert_refused("2,Brand,1", "how many");
    assert_refused("Name,Qty\nBrand,", "line 2: the count of \"Brand\" is missing");
    assert_refused("[\n{\"name\": \"Brand\"}]", "line 2: the count of \"Brand\" is missing");
    assert_refused("[\n{\"count\": 2}]", "line 2: each entry needs one \"name\"");
    assert_refused("[{\"count\": 2,\n\"name\": \"Brand\"", "line 2: this is not valid JSON");
    assert_refused("", "names no card");
}

#[test]
fn all_problems_come_at_once_and_a_typo_is_only_one() {
    let typo = plain().replace("Enrage", "Enarge");
    assert_eq!(read(&typo).problems.len(), 1);
    let problems =
        read(&format!("{typo}2 Kobold Runt\n1 Rebound\n1 Rebond")).legal().unwrap_err().to_string();
    for words in ["Enarge", "Rebond", "Kobold Runt", "100.2.a", "100.1"] {
        assert!(problems.contains(words), "{words} is not in {problems}");
    }
}

#[test]
fn sizes_are_limited_and_messages_are_harmless() {
    assert_refused(&"\n".repeat(MAX_LIST_BYTES + 1), "at most");
    assert_refused("99999999999999999999999 Brand", "at most 2000 cards");
    assert_refused(&format!("[{}", "[".repeat(1000)), "not valid JSON");
    assert_refused("PK\u{3}\u{4}", "spreadsheet");
    assert_eq!(read(&"3 Rebond\n".repeat(1000)).problems.len(), 101);
    assert!(!read("3 \u{1b}[2JNobody").problems[0].text.contains('\u{1b}'));
}

#[test]
fn the_canonical_text_is_frozen() {
    let deck = read("1 imp121\nBRAND\nbrand\nSB: 3 Calico the Blood Witch").deck;
    assert_eq!(
        canonical_text(cards::<Astra>(), &deck),
        "main\n2 Brand\n1 Enrage\nside\n3 Calico, the Blood Witch\n"
    );
}

fn assert_exports_read_back<G: Game>() {
    let cards = cards::<G>();
    let starters =
        G::STARTER_DECKS.iter().map(|deck| decklist::starter::<G>(cards, deck.0).unwrap());
    let random = (0..20).map(|seed| G::random_deck(cards, &mut SeededChance::new(seed)).unwrap());
    for deck in starters.chain(random) {
        for deck in [deck.with_side(&deck.main()[..4]).unwrap(), deck] {
            for format in [Format::Text, Format::Json] {
                let list = decklist::read::<G>(cards, &decklist::export::<G>(cards, &deck, format));
                assert_eq!((&list.deck, list.notes.len()), (&deck, 0));
            }
        }
    }
}

#[test]
fn exports_read_back_without_loss() {
    assert_exports_read_back::<Astra>();
    assert_exports_read_back::<Legions>();
}

#[test]
fn bases_may_be_listed_anywhere() {
    let cards = cards::<Legions>();
    let deck = decklist::starter::<Legions>(cards, Legions::STARTER_DECKS[0].0).unwrap();
    let text = decklist::export::<Legions>(cards, &deck, Format::Text);
    let (rest, bases) = text.split_once("\nBases\n").unwrap();
    assert_eq!(bases.lines().count(), 3);
    for text in
        [format!("Bases (3):\n{}\n{rest}", bases.replace("1 ", "")), format!("{bases}{rest}")]
    {
        assert_eq!(decklist::read::<Legions>(cards, &text).legal(), Ok(deck.clone()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::with_cases(200)
    })]

    #[test]
    fn a_counted_card_is_read_or_reported_whatever_surrounds_it(
        noise in "(( |,|;|:|\\||\t|\n|\"|\\(|\\)|-|#|//|x|2|0\\.|é|>|SB|Name|Qty|Deck|Enrage|so|\\[|\\{){0,8}\n?){2}",
        cut in 0usize..20,
    ) {
        let at = noise.char_indices().nth(cut).map_or(noise.len(), |found| found.0);
        let list = read(&format!("{} 3 Rebound {}", &noise[..at], &noise[at..]));
        let is_held = canonical_text(cards::<Astra>(), &list.deck).contains("Rebound");
        let is_comment = noise[..at].contains(['#', '/']);
        let is_in_column = noise.contains("Name");
        let is_noted = list.notes.iter().any(|note| note.text.contains("Rebound"));
        let is_reported = is_noted || !list.is_whole;
        prop_assert!(is_held || is_comment || is_in_column || is_reported, "{list:?}");
    }
}
