//! Imports run one way between the top-level modules of each crate under `node/`.

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use self::imports::{Imports, imports};

fn files_under(folder: &Path) -> impl Iterator<Item = PathBuf> {
    WalkDir::new(folder).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path())
}

/// The text of each Rust file, by its path within `src`.
fn sources(src: &Path) -> BTreeMap<PathBuf, String> {
    let files = files_under(src).filter(|file| file.extension().is_some_and(|it| it == "rs"));
    let read = |file: PathBuf| {
        (file.strip_prefix(src).unwrap().to_owned(), std::fs::read_to_string(&file).unwrap())
    };
    files.map(read).collect()
}

fn leads_to(imports: &Imports, from: &str, goal: &str) -> bool {
    let (mut reached, mut open) = (BTreeSet::from([from]), vec![from]);
    while let Some(module) = open.pop() {
        let next = imports.keys().filter(|(importer, _)| importer == module);
        open.extend(next.map(|(_, imported)| &**imported).filter(|it| reached.insert(*it)));
    }
    reached.contains(goal)
}

/// Every import that is part of a circle, with a file that makes it.
fn circular(imports: &Imports) -> Vec<String> {
    let circular = imports.iter().filter(|((from, to), _)| leads_to(imports, to, from));
    circular
        .map(|((from, to), file)| format!("{from} imports {to} in {}", file.display()))
        .collect()
}

#[test]
fn no_top_level_modules_of_a_node_crate_import_each_other() {
    let node = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().join("node");
    let mut circles = Vec::new();
    let manifests: Vec<_> = files_under(&node).filter(|it| it.ends_with("Cargo.toml")).collect();
    assert!(!manifests.is_empty());
    for src in manifests.iter().map(|manifest| manifest.with_file_name("src")) {
        let found = circular(&imports(&sources(&src)));
        circles.extend(found.iter().map(|import| format!("{}: {import}", src.display())));
    }
    assert!(circles.is_empty(), "these imports run in circles:\n{}", circles.join("\n"));
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    let root = "mod a; mod b; mod c; mod d;
        pub use self::a::{inner::{Thing as Renamed}, Plain}; pub use d::*; pub use other::Foreign;";
    for (file, closing, is_circle) in [
        ("c.rs", "use crate::a::Plain;", true),
        ("c.rs", "use crate::{Foreign, {a::{self as x}}};", true),
        ("c.rs", "use crate::Renamed;", true),
        ("c.rs", "use crate::FromTheGlob;", true),
        ("c.rs", "use super::*;", true),
        ("c.rs", "fn f() -> Vec<super::Plain> {}", true),
        ("c.rs", "mod inline { fn f() { vec![super::super::a::f::<u8>()]; } }", true),
        ("c.rs", "macro_rules! m { () => { $crate::a::f() } }", true),
        ("c/deep.rs", "use super::{x, super::a};", true),
        ("c/deep.rs", "use super::a; use super::*;", false),
        ("c.rs", "mod tests { use super::*; } use crate::Foreign; use other::a;", false),
        ("c.rs", "/// [`crate::a`]\nconst A: &str = \"crate::a\"; // crate::a", false),
    ] {
        let files = [
            ("lib.rs", root),
            ("a/mod.rs", "use crate::b;"),
            ("b.rs", "use crate::c;"),
            ("d.rs", "use crate::a;"),
            (file, closing),
        ];
        let files = files.map(|(file, source)| (file.into(), source.into()));
        assert_eq!(!circular(&imports(&files.into())).is_empty(), is_circle, "{closing}");
    }
}
