//! `docs/schemas` is what the types say. `tests/schemas/validate.py` holds real lines to it.

use std::path::{Path, PathBuf};

use facedown_core::bot::schema;
use facedown_core::games::GameId;
use facedown_core::with_game;
use serde_json::Value;

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn assert_published(name: &str, expected: &str) {
    let path = in_repository("docs/schemas").join(name);
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(&path, expected).unwrap();
    }
    let published = std::fs::read_to_string(path).unwrap();
    assert!(published.lines().eq(expected.lines()), "{name} is stale; run this with BLESS=1");
}

/// Rustdoc's links mean nothing outside it.
fn without_links(text: &str) -> String {
    text.replace("[`crate::", "`").replace("[`", "`").replace("`]", "`")
}

fn assert_schema(name: &str, schema: &Value) {
    assert_published(&format!("{name}.json"), &without_links(&format!("{schema:#}\n")));
}

/// The verbs and kinds are plain strings in the types, so they come from the view's own comment.
fn vocabulary(game: GameId) -> String {
    let source = format!("engine/src/{game}/view.rs");
    let text = std::fs::read_to_string(in_repository(&source)).unwrap();
    let comment = text.lines().map_while(|line| line.strip_prefix("//!")).skip(1);
    let page: String = comment.map(|line| format!("{}\n", line.trim_start())).collect();
    let page = without_links(&page).replace("\n# ", "\n## ").replace("::", ".");
    format!("<!-- Generated from {source}. -->\n# {}: keys, verbs and kinds\n{page}", game.title())
}

#[test]
fn the_published_schemas_are_those_of_the_types() {
    assert_schema("answers", &schema::answers());
    for &game in GameId::ALL {
        assert_schema(game.id(), &with_game!(game, G => schema::messages::<G>()));
        let compact = with_game!(game, G => schema::compact_messages::<G>());
        assert_schema(&format!("{game}-compact"), &compact);
        assert_published(&format!("{game}.md"), &vocabulary(game));
    }
}
