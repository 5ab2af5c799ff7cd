//! Lists as other programs export them, and the promise that nothing is lost in silence.

use facedown_engine::astra::Astra;
use facedown_engine::decklist::{self, DeckList, counts};
use facedown_engine::legions::Legions;
use facedown_engine::{CardSet, Chance, Deck, Face, Game, SeededChance};

use super::decklist::{assert_refused, cards, held, read, starter};

/// A layout: what comes first, a line for a card of the deck, what comes between, a line for a card
/// of the sideboard, and what comes last. `%n` is the count, `%c` the name and `%i` the id's number.
type Layout = [&'static str; 5];

const LAYOUTS: [(&str, Layout); 31] = [
    (
        "Forge",
        [
            "[metadata]\nName=Dusk\nDeck Type=constructed\n[Main]\n",
            "%n %c|IMP|1\n",
            "[Sideboard]\n",
            "%n %c+|IMP\n",
            "[Avatar]\n",
        ],
    ),
    ("Forge, bare", ["", "%n %c|IMP|[%i]\n", "[sideboard]\n", "%n %c|IMP|2\n", ""]),
    ("Magic Online", ["", "%n %c\r\n", "\r\n", "%n %c\r\n", "\r\n"]),
    (
        "Magic Online CSV",
        [
            "Card Name,Quantity,ID #,Rarity,Set,Collector #,Premium,Sideboarded,\n",
            "\"%c\",%n,8%i,Rare,IMP,%i/165,No,No\n",
            "",
            "\"%c\",%n,8%i,Rare,IMP,%i/165,No,Yes\n",
            "",
        ],
    ),
    (
        "Arena",
        ["About\nName Dusk\n\nDeck\n", "%n %c (IMP) %i\n", "\nSideboard\n", "%n %c (IMP) %i\n", ""],
    ),
    ("Arena, older", ["Deck\n", "%n %c (IMP) %i\n", "\n", "%n %c (IMP) %i\n", ""]),
    ("Arena in Spanish", ["Mazo\n", "%n %c (IMP) %i\n", "\nBanquillo\n", "%n %c (IMP) %i\n", ""]),
    (
        "Arena in Japanese",
        ["デッキ\n", "%n %c (IMP) %i\n", "\nサイドボード\n", "%n %c (IMP) %i\n", ""],
    ),
    ("Arena in Korean", ["덱\n", "%n %c (IMP) %i\n", "\n사이드보드\n", "%n %c (IMP) %i\n", ""]),
    ("Arena in Russian", ["Колода\n", "%n %c (IMP) %i\n", "\nРезерв\n", "%n %c (IMP) %i\n", ""]),
    (
        "Archidekt with labels",
        [
            "",
            "%nx %c (imp) %i [Unit,Burn] ^Have,#00aa00^\n",
            "1x Rebound (imp) [Maybeboard{noDeck}{noPrice},Sideboard]\n",
            "%nx %c (imp) %i ^Sideboard,#aa0000^\n",
            "",
        ],
    ),
    ("two tables", ["Qty,Name\n", "%n,\"%c\"\n", "Qty,Sideboard\n", "%n,\"%c\"\n", ""]),
    ("sheet in German", ["Anzahl;Name;Sideboard\n", "%n;%c;FALSCH\n", "", "%n;%c;WAHR\n", ""]),
    (
        "JSON Lines",
        [
            "",
            "{\"name\": \"%c\", \"count\": %n}\n",
            "\n",
            "{\"name\": \"%c\", \"count\": %n}\n",
            "",
        ],
    ),
    (
        "ArkhamDB",
        [
            "{\"name\": \"Dusk\", \"tokens\": [\"Drone\"], \"slots\": {\n",
            "\"IMP%i\": %n,\n",
            "}, \"sideSlots\": {\n",
            "\"IMP%i\": %n,\n",
            "}}",
        ],
    ),
    ("Moxfield", ["", "%n %c (IMP) %i *F* #burn\n", "\nSIDEBOARD:\n", "%n %c (IMP) %i *E*\n", ""]),
    (
        "Archidekt",
        [
            "",
            "%nx %c (imp) %i *F* [Draw,Ramp] ^Owned,#00aa00^\n",
            "1x Rebound (imp) [Ideas{noDeck}{noPrice}]\n",
            "%nx %c (imp) %i [Sideboard{noPrice},Burn]\n",
            "",
        ],
    ),
    (
        "Archidekt CSV",
        [
            "Quantity,Name,Finish,Category\n",
            "%n,\"%c\",Foil,Burn\n",
            "1,Rebound,Foil,Maybeboard\n",
            "%n,\"%c\",Foil,\"Sideboard,Burn\"\n",
            "",
        ],
    ),
    (
        "Deckstats",
        [
            "//Main\n",
            "%n [IMP#%i] %c #!Foil\n",
            "\n//Sideboard\n",
            "SB: %n [IMP#%i] %c\n",
            "\n//Maybeboard\n1 Rebound\n",
        ],
    ),
    (
        "TappedOut CSV",
        [
            "Board,Qty,Name,Printing,Foil\n",
            "main,%n,\"%c\",IMP,\n",
            "acquire,1,Rebound,IMP,\n",
            "side,%n,\"%c\",IMP,\n",
            "",
        ],
    ),
    (
        "XMage",
        [
            "NAME:Dusk\n",
            "%n [IMP:%i] %c\n",
            "",
            "SB: %n [IMP:%i] %c\n",
            "LAYOUT MAIN:(1,1)(NONE,false,50)|([IMP:2],[IMP:3])\nLAYOUT SIDEBOARD:(1,1)(NONE,false,50)|([IMP:4])\n",
        ],
    ),
    ("Lackey", ["", "%n\t%c\n", "Sideboard:\n", "%n\t%c\n", ""]),
    (
        "YGOPro with names",
        ["#created by Ana\n#main\n", "%n %c\n", "#extra\n!side\n", "%n %c\n", ""],
    ),
    (
        "Pokémon Live",
        [
            "Pokémon: 31\n",
            "%n %c IMP %i\n",
            "\nEnergy: 0\n\nSideboard: 3\n",
            "%n %c IMP %i\n",
            "\nTotal Cards: 53\n",
        ],
    ),
    ("sheet with errors", ["ID;Name;Count;Side\n", "#N/A;%c;%n;\n", "", "IMP%i;#REF!;;%n\n", ""]),
    (
        "sheet with totals",
        ["Name,Qty,Main,Side qty\n", "\"%c\",%n,%n,0\n", "", "\"%c\",%n,0,%n\n", ""],
    ),
    (
        "chat",
        [
            "",
            "[21:04] ana: %nx %c\n",
            "[21:05] ana: sideboard:\n",
            "[21:05] ana: %nx %c\n",
            "[21:06] bo: 2 more games?\n",
        ],
    ),
    (
        "chat, dated",
        ["", "3/1/26, 21:04 - Ana: %nx %c\n", "", "3/1/26, 21:05 - Ana: SB: %nx %c\n", ""],
    ),
    (
        "SWUDB",
        [
            "{\"metadata\": {\"name\": \"Dusk\", \"author\": \"Ana\"}, \"leader\": null, \"deck\": [\n",
            "{\"id\": \"IMP_%i\", \"count\": %n},\n",
            "], \"sideboard\": [\n",
            "{\"id\": \"IMP_%i\", \"count\": %n},\n",
            "]}",
        ],
    ),
    (
        "Moxfield JSON",
        [
            "{\"name\": \"Dusk\", \"boards\": {\"mainboard\": {\"count\": 50, \"cards\": {\n",
            "\"k%i\": {\"quantity\": %n, \"card\": {\"name\": \"%c\"}},\n",
            "}}, \"sideboard\": {\"count\": 3, \"cards\": {\n",
            "\"k%i\": {\"quantity\": %n, \"card\": {\"name\": \"%c\"}},\n",
            "}}}}",
        ],
    ),
    (
        "Archidekt JSON",
        [
            "{\"name\": \"Dusk\", \"cards\": [\n",
            "{\"quantity\": %n, \"categories\": [\"Burn\"], \"card\": {\"oracleCard\": {\"name\": \"%c\"}}},\n",
            "",
            "{\"quantity\": %n, \"categories\": [\"Sideboard\"], \"card\": {\"oracleCard\": {\"name\": \"%c\"}}},\n",
            "]}",
        ],
    ),
];

fn lines_of(pattern: &str, faces: &[Face]) -> Vec<String> {
    let cards = cards::<Astra>();
    let line = |copies: &[Face]| {
        let number = cards.id(copies[0]).trim_start_matches(['I', 'M', 'P', '0']);
        let line = pattern.replace("%n", &copies.len().to_string()).replace("%i", number);
        line.replace("%c", cards.name(copies[0]))
    };
    faces.chunk_by(|one, other| one == other).map(line).collect()
}

fn written([first, main, between, side, last]: Layout, deck: &Deck) -> String {
    let (main, side) = (lines_of(main, deck.main()).concat(), lines_of(side, deck.side()).concat());
    [first, &main, between, &side, last].concat()
}

/// A legal deck with a sideboard of one to eight cards.
fn random_deck(chance: &mut SeededChance) -> Deck {
    let cards = cards::<Astra>();
    loop {
        let [main, other] = [(); 2].map(|()| Astra::random_deck(cards, chance).unwrap());
        let side = other.main()[..=below(chance, 8)].to_vec();
        let deck = Deck::new(main.main().to_vec(), side);
        if Astra::deck_problems(cards, &deck).is_empty() {
            return deck;
        }
    }
}

fn below(chance: &mut SeededChance, limit: usize) -> usize {
    chance.next_u32() as usize % limit
}

fn pick<T: Copy>(chance: &mut SeededChance, items: &[T]) -> T {
    items[below(chance, items.len())]
}

fn speaks_of(list: &DeckList, line: usize) -> bool {
    list.notes.iter().chain(&list.problems).any(|remark| remark.line == Some(line))
}

#[test]
fn other_programs_layouts_give_the_deck_that_they_hold() {
    let mut chance = SeededChance::new(1);
    let mut wrong = Vec::new();
    for (program, layout) in LAYOUTS {
        for _ in 0..6 {
            let deck = random_deck(&mut chance);
            let list = read(&written(layout, &deck));
            let is_titled = !layout[0].contains("Dusk") || list.title.as_deref() == Some("Dusk");
            if list.deck != deck || !list.problems.is_empty() || !is_titled {
                wrong.push(format!("{program}: {:?} {:?}", list.title, list.problems.first()));
                break;
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_typo_in_any_layout_is_one_problem_that_suggests_the_card() {
    let (cards, mut chance) = (cards::<Astra>(), SeededChance::new(2));
    let mut wrong = Vec::new();
    for (program, layout) in LAYOUTS.into_iter().filter(|it| it.1[1].contains("%c")) {
        let deck = random_deck(&mut chance);
        let face = loop {
            let face = pick(&mut chance, deck.main());
            if !deck.side().contains(&face) && cards.name(face).len() > 8 {
                break face;
            }
        };
        let name = cards.name(face);
        let list =
            read(&written(layout, &deck).replace(name, &format!("{}q{}", &name[..2], &name[3..])));
        let meant: Vec<_> =
            list.problems.iter().map(|it| it.suggestion.as_ref().map(|it| &*it.meant)).collect();
        if meant != [Some(name)] || list.deck.side() != deck.side() {
            wrong.push(format!("{program}: {:?}", list.problems));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Puts one strange line into a list that reads cleanly, and asks that it be read or spoken of.
#[test]
fn no_card_is_passed_over_or_miscounted_in_silence() {
    const BEFORE: [&str; 22] = [
        "",
        "",
        "#",
        "# ",
        "// ",
        "#N/A,",
        "#REF! ",
        "```",
        "sep=",
        "Units ",
        "Total ",
        "Name: ",
        "Notes: ",
        "[21:04] bo: ",
        "<bo> try ",
        "Deck (",
        "Main ",
        "50 cards ",
        "> ",
        "\"",
        "<!-- ",
        "Count,Name,",
    ];
    const CARD: [&str; 8] = ["2 @", "2x @", "@ x2", "@ (2)", "2,@", "@;2", "2\t@", "@: 2"];
    const AFTER: [&str; 16] = [
        "", "", "|IMP|1", "|IMP", ",IMP,1", " (IMP) 1", " [Ramp]", " *F*", " # 3", ")", ",#N/A",
        ":", " cards", "/IMP/3", " {3}", ", 1",
    ];
    let (cards, mut chance) = (cards::<Astra>(), SeededChance::new(3));
    let absent: Vec<Face> = cards.faces().filter(|face| !starter().main().contains(face)).collect();
    let few = Deck::new(starter().main()[..6].to_vec(), Vec::new());
    let mut wrong = Vec::new();
    for _ in 0..1500 {
        let (header, pattern) =
            pick(&mut chance, &[("", "%n %c\n"), ("Qty,Name\n", "%n,\"%c\"\n")]);
        let face = pick(&mut chance, &absent);
        let name = match below(&mut chance, 3) {
            0 if cards.name(face).len() > 7 => cards.name(face).replacen(['a', 'e', 'o'], "", 1),
            _ => cards.name(face).to_string(),
        };
        let card = pick(&mut chance, &CARD).replace('@', &name);
        let strange = [pick(&mut chance, &BEFORE), &card, pick(&mut chance, &AFTER), "\n"].concat();
        let mut lines = lines_of(pattern, few.main());
        let at = below(&mut chance, lines.len() + 1);
        lines.insert(at, strange.clone());
        let list = read(&format!("{header}{}", lines.concat()));
        let whole = Deck::new([few.main(), &[face; 2]].concat(), Vec::new());
        let is_told = speaks_of(&list, at + 1 + header.lines().count());
        let has_stray = list.deck.main().iter().any(|held| !whole.main().contains(held));
        if (list.deck != whole && !is_told) || (has_stray && list.is_whole) {
            wrong.push(format!("{header:?} {strange:?} at {at}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn nothing_that_could_start_a_section_is_passed_over_in_silence() {
    const WORDS: [&str; 16] = [
        "Sideboard",
        "Sidebord",
        "side",
        "SB",
        "Reserves",
        "Extra",
        "Bench",
        "Swaps",
        "Ersatzbank",
        "against aggro",
        "my board",
        "Commander",
        "Maybe",
        "Tech cards",
        "",
        "",
    ];
    const DRESS: [&str; 14] = [
        "@",
        "@:",
        "# @",
        "//@",
        "[@]",
        "== @ ==",
        "--- @ ---",
        "**@**",
        "@ (3)",
        "!@",
        "\n@\n",
        "@,",
        "<!-- @ -->",
        "[21:04] bo: @",
    ];
    let mut chance = SeededChance::new(4);
    for (word, dress) in WORDS.iter().flat_map(|word| DRESS.map(|dress| (word, dress))) {
        let deck = random_deck(&mut chance);
        let (header, pattern) =
            pick(&mut chance, &[("", "%n %c\n"), ("Qty,Name\n", "%n,\"%c\"\n")]);
        let above = header.to_string() + &lines_of(pattern, deck.main()).concat();
        let between = dress.replace('@', word) + "\n";
        let list =
            read(&[above.as_str(), &between, &lines_of(pattern, deck.side()).concat()].concat());
        let first = above.lines().count() + 1;
        let is_told = (first..=first + between.lines().count()).any(|line| speaks_of(&list, line));
        assert!(list.deck == deck || is_told, "{header:?} {between:?}: {list:?}");
    }
}

#[test]
fn sections_may_be_named_inside_json_s_objects() {
    let card = |name| format!(r#""cards": [{{"name": "{name}", "amount": 2}}]"#);
    let (main, side) = (card("Brand"), card("Enrage"));
    let groups = format!(r#"[{{"name": "Main", {main}}}, {{"name": "Sideboard", {side}}}]"#);
    assert_eq!(held(&format!(r#"{{"sections": {groups}}}"#)), "2 Brand | 2 Enrage");
    let inner = r#"[{"count": 2, "card": {"name": "Brand", "sideboard": true}}]"#;
    assert_eq!(held(inner), "| 2 Brand");
}

#[test]
fn bases_may_stand_anywhere_and_hide_neither_a_title_nor_a_gap() {
    let legions = cards::<Legions>();
    let deck = decklist::starter::<Legions>(legions, "ember-host").unwrap();
    let (bases, rest): (Vec<Face>, Vec<Face>) =
        deck.main().iter().partition(|face| Legions::starts_aside(legions, **face));
    let bases: String = bases.iter().map(|face| format!("{}\n", legions.name(*face))).collect();
    let rest: String =
        counts(legions, &rest).iter().map(|(name, count)| format!("{count} {name}\n")).collect();
    let read = |text: String| decklist::read::<Legions>(legions, &text);

    assert_eq!(read(format!("Commander\n{bases}\nDeck\n{rest}")).legal(), Ok(deck));
    let titled = read(format!("Firestorm\n\nBases\n{bases}\n{rest}"));
    assert!(titled.problems[0].text.contains("the title or a card"), "{titled:?}");
    let spare = read(format!("{rest}\n2 Denial\n\n{bases}"));
    assert!(spare.notes[0].text.contains("the 2 cards after this gap"), "{spare:?}");
    assert_refused(&(bases + &rest), "another game");
}

#[test]
fn what_is_marked_as_something_else_is_a_problem() {
    assert_refused("| Card | Qty |\n| ~~Brand~~ | 2 |", "struck out");
    assert_refused("2 B\u{336}r\u{336}a\u{336}n\u{336}d\u{336}", "struck out");
    assert_refused("Card,Main,Side\nBrand,2,x", "whole number");
    assert_refused("–2 Brand", "how many copies");
    assert_refused("1x Brand (imp) 115 [Commander{top}]", "a section that this game lacks");
}

#[test]
fn a_line_that_cannot_be_read_says_why() {
    assert_refused("2 Brand\nEnrage,#N/A", "line 2: \"Enrage,#N/A\" holds \"#N/A\"");
    assert_refused("Name,Qty\n#REF!,2\nBrand,1", "line 2: no card is called \"#REF!\"");
    assert_refused("Qty,Name\n#DIV/0!,Brand", "line 2: the count of \"Brand\"");
    assert_refused("2 Brand\nIMP999 x2", "line 2: no card is called \"IMP999\"");
    assert_refused("2 Brand\nVampire x2", "line 2");
    assert_refused("2 Brand\n2 121", "line 2");
    assert_refused("Commander\n1 Enrage\nDeck\n2 Brand", "line 2: \"Enrage\" is in a section");
    assert_refused("2 Brand\n[21:04] bo: and add 2x Rebond please", "line 2");
    assert_refused(
        "{\"deck\": [\"2 Brand\"], \"bench\": {\"Enrage\": 1}}",
        "cannot tell what \"bench\"",
    );
}

#[test]
fn a_typo_takes_nothing_else_with_it() {
    for (text, typed, main, side) in [
        ("1 Brand\nSideboard: 2 Rebond\n3 Enrage", "Rebond", 1, 3),
        ("1 Brand\n[21:04] bo: 2x Rebond", "Rebond", 1, 0),
        ("2x Brand, 1x Rebond, 3x Enrage", "Rebond", 5, 0),
        ("2x Brand, 1x Calico, the Blod Witch, 3x Enrage", "Calico, the Blod Witch", 5, 0),
        ("<bo> 2 Brand 1 Rebond 3 Enrage", "Rebond", 5, 0),
        ("Brand, Rebond, Enrage", "Rebond", 2, 0),
    ] {
        let list = read(text);
        let found = list.problems[0].suggestion.as_ref().map(|it| it.typed.as_str());
        let sizes = (list.deck.main().len(), list.deck.side().len());
        assert_eq!((found, sizes), (Some(typed), (main, side)), "{text}: {list:?}");
        assert_eq!(list.problems[1].line, None, "{text}");
    }
}

#[test]
fn a_file_that_is_not_read_is_named_in_one_line() {
    let strangers: String = (1..9).map(|number| format!("4 Plains of Quux {number}b\n")).collect();
    for (text, kind) in [
        (
            "<?xml version=\"1.0\"?>\n<cockatrice_deck>\n<card number=\"2\" name=\"Brand\"/>",
            "Cockatrice",
        ),
        ("<Deck>\n<Cards CatID=\"7\" Quantity=\"2\" Name=\"Brand\"/>\n</Deck>", "Magic Online"),
        (
            "<deck game=\"a\"><section name=\"Main\"><card qty=\"2\">Brand</card></section></deck>",
            "OCTGN",
        ),
        ("<deck>\n<superzone name=\"Deck\">\n<card><name>Brand</name></card>", "Lackey"),
        ("<list>\n<item>2 Brand</item>\n</list>", "XML"),
        ("<!DOCTYPE html>\n2 Brand", "web page"),
        ("#created by Ana\n#main\n115\n115\n#extra\n!side\n121", "YGOPro"),
        (
            "{\"ObjectStates\": [{\"ContainedObjects\": [{\"Nickname\": \"Brand\"}]}]}",
            "Tabletop Simulator",
        ),
        ("AAECAQcCrwSRvAIOHLACkQP/A44FqAXUBaQG7gbnB+8HgrACiLAC=", "deck code"),
        ("https://decks.example/42\n", "web address"),
        ("- name: Brand\n  count: 2\n- name: Enrage\n  count: 1", "YAML"),
        (cards::<Astra>().source(), "a card set"),
        (&strangers, "another game"),
    ] {
        let list = read(text);
        assert!(
            matches!(&list.problems[..], [only] if only.text.contains(kind)),
            "{kind}: {:?}",
            list.problems
        );
        assert!(counts(cards::<Astra>(), list.deck.main()).is_empty());
    }
}

#[test]
fn a_fault_that_most_lines_share_is_one_problem() {
    let deck = starter();
    let numbered: String = (1..)
        .zip(deck.main())
        .map(|(row, face)| format!("{row},\"{}\"\n", cards::<Astra>().name(*face)))
        .collect();
    for (text, words) in [
        (lines_of("%n\n%c\n", deck.main()).concat(), "a count with no card"),
        (lines_of("%nx %c [3]\n", deck.main()).concat(), "how many copies"),
        (format!("#,Card\n{numbered}"), "the number of a row"),
        (written(["Name,Qty,Main\n", "\"%c\",3,%n\n", "", "", ""], &deck), "different counts"),
    ] {
        let problems = read(&text).problems;
        assert!(matches!(&problems[..], [only] if only.text.contains(words)), "{problems:?}");
    }
}
