//! What a list could mean in two ways, and the note that says which was taken.

use facedown_engine::Game;
use facedown_engine::decklist;
use facedown_engine::legions::Legions;

use super::decklist::{cards, held, plain, read, starter};

#[track_caller]
fn assert_noted(text: &str, words: &str) {
    let list = read(text);
    let is_noted = list.notes.iter().any(|note| note.to_string().contains(words));
    assert!(list.is_whole && is_noted, "{text:?}: {:?} {:?}", list.problems, list.notes);
}

#[test]
fn a_gap_is_a_sideboard_only_after_a_whole_deck_and_never_in_silence() {
    let sided = format!("{}\n2 Brand\n", plain());
    assert_eq!(read(&sided).deck.side().len(), 2);
    assert_noted(&sided, "line 28: read the 2 cards after this gap as the sideboard");
    let (most, last) =
        plain().trim_end().rsplit_once('\n').map(|(a, b)| (a.to_string(), b.to_string())).unwrap();
    let short = format!("{most}\n\n{last}");
    assert_eq!(read(&short).legal(), Ok(starter()));
    assert_noted(&short, "as part of the deck");
    assert_noted(
        &sided.replacen('\n', "\n\n", 2),
        "read the 2 cards after this gap as part of the deck",
    );
    assert_noted(&format!("2 Brand\n\n{}", plain()), "before this gap");
    assert_noted(&format!("{sided}Sideboard\n1 Brand"), "after this gap stay in the deck");
    assert_noted(&format!("Tactics\n{}\nTactics\n2 Brand", plain()), "as the sideboard");
    for quiet in [plain().replacen('\n', "\n\n", 5), format!("{}\nTactics\n2 Brand", plain())] {
        assert_eq!((read(&quiet).notes, read(&quiet).deck.side().len()), (vec![], 0), "{quiet}");
    }
    let legions = format!("{}\n1 Recall", Legions::STARTER_DECKS[0].1);
    let list = decklist::read::<Legions>(cards::<Legions>(), &legions);
    assert!(list.notes[0].text.contains("this game has no sideboard"), "{list:?}");
}

#[test]
fn what_could_be_read_in_two_ways_gets_a_note() {
    for (text, cards, note) in [
        (
            "2 Brand\nSB: 1 Enrage\n1 Rebound",
            "2 Brand 1 Rebound | 1 Enrage",
            "line 2: \"SB\" starts no section",
        ),
        ("2 Brand\n1 Enrage #!Sideboard", "2 Brand | 1 Enrage", "put this line in the sideboard"),
        ("2 Brand\n1 Enrage # cut", "2 Brand 1 Enrage", "skipped \"# cut\""),
        ("2 Brand\n1x Enrage ^Maybe,#aa0000^", "2 Brand 1 Enrage", "skipped \"#Maybe\""),
        ("2 Brand\nSideboard: none", "2 Brand", "names no card"),
        ("2 Brand\n1 Enrage\n  1 Rebound", "2 Brand 1 Enrage 1 Rebound", "line 3: an indent"),
        ("Qty,Name,Cost\n2,Brand,1 or SB", "2 Brand", "skipped \"1 or SB\""),
        ("Qty,Name,Type\n2,Brand,S", "2 Brand", "skipped \"S\" under \"Type\""),
        ("Qty,Name,Text\n2,Brand,not this one", "2 Brand", "under \"Text\""),
        ("Qty,Name\n2,Brand\n(1),Enrage", "2 Brand 1 Enrage", "line 3: read this line as if"),
        (r#"{"deck": ["2 Brand"], "cards": ["1 Enrage"]}"#, "2 Brand 1 Enrage", "the deck too"),
        (r#"{"main": ["2 Brand"], "side": {"name": "Enrage"}}"#, "2 Brand", "as a title"),
        ("2 Brand // 1 Enrage", "2 Brand", "1 Enrage"),
        ("Brand #2", "1 Brand", "which is a comment"),
        ("2 Brand\nSideboard (Enrage)", "2 Brand", "did not read \"Enrage\""),
        ("2 Brand\nVampire (2)", "2 Brand", "as a heading"),
        ("2 Brand\n121", "2 Brand", "skipped \"121\""),
        ("2 Brand, Enrage", "2 Brand 1 Enrage", "as one copy"),
        ("1 Enrage\nDeck\n2 Brand", "2 Brand 1 Enrage", "the cards above"),
        ("Name,Type,Cost\nBrand,Tactic,3", "1 Brand", "no column is called Count"),
        ("Name,Qty,Playing\nBrand,2,no", "2 Brand", "under \"Playing\""),
        ("Qty,Name\n2,Brand,,1,Enrage", "2 Brand", "skipped \"Enrage\""),
        ("Name,Qty,Side\nBrand,2,1", "2 Brand | 1 Brand", "on top of the count"),
        ("Board,Qty,Name\nBench,2,Brand", "2 Brand", "\"Bench\" under \"Board\" is no section"),
        (
            "Board,Qty,Name\nMain,2,Brand\nSide,1,Enrage\n,1,Rebound",
            "2 Brand | 1 Enrage 1 Rebound",
            "no section is given",
        ),
        ("[{\"count\": 2, \"name\": \"Brand\", \"slot\": \"bench\"}]", "2 Brand", "under \"slot\""),
        ("Brand\n2 Enrage\n2 Rebound", "1 Brand 2 Enrage 2 Rebound", "not as the title"),
        ("2 Brand\n\u{c}1 Enrage", "2 Brand 1 Enrage", "after this gap"),
        ("2 Brand\n~1 Enrage~", "2 Brand", "left out"),
        ("2 Brand\n/*\n1 Enrage\n*/\n1 Rebound", "2 Brand 1 Rebound", "line 3: left out"),
        ("2 Brand\n<!-- cut\n1 Enrage -->\n1 Rebound", "2 Brand 1 Rebound", "line 3: left out"),
        ("2\tBrand\t\t1\tEnrage", "2 Brand 1 Enrage", "side by side"),
        ("2 Brand\n\nOther\n1 Enrage", "2 Brand 1 Enrage", "\"Other\" starts no section"),
        ("Sideboard\n2 Brand\nTactics\n1 Enrage", "| 2 Brand 1 Enrage", "in the sideboard"),
        ("Deck\n2 Brand\nDeck\n1 Enrage", "2 Brand 1 Enrage", "no second deck"),
        ("Commander\n\nRemoval\n2 Brand", "2 Brand", "skipped \"Removal\""),
        ("Name,Qty,Main,Side\nBrand,2,TRUE,\nEnrage,1,FALSE,", "2 Brand", "left out \"Enrage\""),
        ("Name,Qty,In deck\nBrand,2,yes\nEnrage,1,no", "2 Brand", "left out \"Enrage\""),
        ("Name,Qty,Main,Side\nBrand,2,,", "2 Brand", "nothing under \"Main\""),
        ("Name,Qty,Location\nBrand,2,Other", "2 Brand", "is no section"),
        ("Name,Qty,Foil\nBrand,1,2", "1 Brand", "under \"Foil\""),
        ("Type,Card,Qty\nSideboard,Brand,2\n,Enrage,1", "1 Enrage | 2 Brand", "no section is"),
        (r#"{"main": {"Brand": 2}} {"main": {"Enrage": 1}}"#, "2 Brand 1 Enrage", "as one deck"),
        ("[\"2 Brand\",\n// sideboard\n\"1 Enrage\"]", "2 Brand 1 Enrage", "line 2: skipped"),
    ] {
        assert_eq!(held(text), cards, "{text}");
        assert_noted(text, note);
    }
    assert_eq!(
        held("Qty,Name,Text\n2,Brand,\"so good\n1,Enrage,\n1,Rebound,\"x\""),
        "2 Brand 1 Enrage 1 Rebound"
    );
    assert_eq!(held("Name,Qty,is_sideboard\nBrand,2,0\nEnrage,3,1"), "2 Brand | 3 Enrage");
}

#[test]
fn a_mark_that_the_other_lines_lack_gets_a_note() {
    for line in ["@?", "@*", "(@)", "; @", "-- @", "% @", "+ @", "❌ @", "[ ] @", "@ / 1 Ransack"]
    {
        let text = plain() + &line.replace('@', "2 Rebound");
        assert_noted(&text, &format!("line {}: read this line as if", text.lines().count()));
    }
    let bulleted: String = plain().lines().map(|line| format!("* {line}!\n")).collect();
    assert_eq!(read(&bulleted).notes, []);
}

#[test]
fn a_number_in_a_heading_is_checked_against_the_cards() {
    for (text, note) in [
        ("2 Brand\nSideboard (3)\n2 Enrage", "line 2: \"Sideboard (3)\" disagrees"),
        ("2 Brand\nSideboard (3)", "come to 0"),
        ("Deck (2)\n2 Brand\n1 Enrage", "come to 3"),
        ("Tactics (5)\n2 Brand\n1 Enrage", "come to 3"),
        ("2 Brand\n1 Enrage\nTotal cards: 5", "line 3"),
    ] {
        assert_noted(text, note);
    }
    for quiet in [
        "Deck (3)\n2 Brand\n1 Enrage\nSideboard (1/10)\n1 Rebound\n4 cards",
        "4 cards\nDeck (4)\nSolara (3)\nTactics (3)\n2 Brand\n1 Enrage\nSideboard: 1\n1 Rebound",
        "Tactics: 2\n2 Brand\n1 Enrage\nMaybeboard (7)",
        "//deck-1\n2 Brand\n//sideboard-1\n2 Enrage",
    ] {
        assert_eq!(read(quiet).notes, [], "{quiet}");
    }
}
