//! What the node keeps for the deck builder: decks, drafts and custom card sets.

use facedown_tests::{PageServer, text};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

fn saved_names(table: &PageServer) -> Vec<String> {
    let decks = table.get("sets/astra/decks");
    let saved = decks.as_array().unwrap().iter().filter(|deck| deck["built_in"] == false);
    saved.map(|deck| text(&deck["name"])).collect()
}

fn save(table: &PageServer, name: &str, list: &str, over: &Value) -> Value {
    table
        .post("sets/astra/save", &json!({"name": name, "content": {"text": list}, "over": over}))
        .json()
}

#[test]
#[cfg(target_os = "linux")]
fn decks_that_a_release_saved_in_two_cases_both_stay() {
    let table = PageServer::start();
    save(&table, "Burn", "1 Enrage", &Value::Null);
    std::fs::write(table.user.path("decks/astra/deck-burn.txt"), "2 Brand").unwrap();
    let in_the_way = &save(&table, "burn", "3 Brand", &Value::Null)["in_the_way"];
    assert_eq!(in_the_way["main"].as_array().unwrap().len(), 2);
    save(&table, "burn", "3 Brand", &in_the_way["revision"]);
    let rename = |from, to| table.post("sets/astra/rename-deck", &json!({"from": from, "to": to}));
    assert!(rename("burn", "Burn").body.contains("already have"));
    assert_eq!(rename("burn", "Brands").status, 200);
    assert_eq!(saved_names(&table), ["Brands", "Burn"]);
    for (deck, list) in [("Brands", "3 Brand"), ("Burn", "1 Enrage")] {
        let file = table.user.path(&format!("decks/astra/deck-{deck}.txt"));
        assert_eq!(std::fs::read_to_string(file).unwrap(), list);
    }
}

#[test]
fn a_set_whose_file_was_changed_is_named_and_loading_it_again_mends_it() {
    let table = PageServer::start();
    let source = format!("// Ours.\n{}", text(&table.user.run("cards --source").last()["source"]));
    let load = || text(&table.send("POST", "api/sets?game=astra&name=Ours", &source).json());
    let file = format!("sets/{}.ron", load());
    std::fs::write(table.user.path(&file), "edited").unwrap();
    let about = table.get("about");
    assert!(text(&about["warnings"][0]).contains("That card set is not used"));
    assert_eq!(about["sets"][2]["kept"], false);

    load();
    let about = table.get("about");
    assert_eq!((&about["warnings"], &about["sets"][2]["name"]), (&json!([]), &json!("Ours")));
    assert_eq!(std::fs::read(table.user.path(&format!("{file}.broken-1"))).unwrap(), b"edited");
}

#[test]
fn a_chosen_set_that_only_a_newer_version_can_read_leaves_the_lobby_working() {
    let (table, source) = (PageServer::start(), "CardSet(format: 99, cards: [])");
    let id = format!("astra-{}", hex::encode(Sha256::digest(source)));
    std::fs::create_dir(table.user.path("sets")).unwrap();
    std::fs::write(table.user.path(&format!("sets/{id}.ron")), source).unwrap();
    table.post("preferences", &json!({"set": id}));
    let about = table.get("about");
    assert_eq!(about["sets"].as_array().unwrap().len(), 2);
    assert!(text(&about["warnings"][0]).contains(&id));
}

#[test]
fn a_draft_over_the_limit_is_refused_and_none_makes_room() {
    let table = PageServer::start();
    let keep = |number: u32, replaces: &[u32]| {
        let replaces: Vec<_> = replaces.iter().map(|old| format!("{old:032x}")).collect();
        let draft = json!({"name": "", "content": {"text": "1 Enrage"}, "replaces": replaces});
        table.send("PUT", &format!("api/sets/astra/drafts/{number:032x}"), draft.to_string())
    };
    assert!((0..50).all(|number| keep(number, &[]).status == 200));
    assert!(keep(50, &[]).body.contains("50 unsaved decks"));
    assert_eq!(keep(51, &[7]).status, 200);
    assert_eq!(table.get("sets/astra/drafts").as_array().unwrap().len(), 50);
    assert_eq!(table.send("DELETE", "api/drafts/..%2Fsettings", "").status, 400);
}

#[test]
fn one_tabs_choice_leaves_anothers_as_it_is() {
    let table = PageServer::start();
    table.post("preferences", &json!({"bot": "greedy"}));
    table.post("preferences", &json!({"best_of": 3}));
    assert_eq!(table.get("about")["preferences"], json!({"bot": "greedy", "best_of": 3}));
}
