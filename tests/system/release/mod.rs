//! What each release in `tests/release/releases.txt` promised to programs and to its users' files.

mod contract;
mod crossplay;
mod stored;

use std::path::{Path, PathBuf};

/// A file or folder of `tests/release`.
fn release_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("release").join(name)
}

fn release_names() -> Vec<String> {
    let list = std::fs::read_to_string(release_file("releases.txt")).unwrap();
    let names = list.lines().filter_map(|line| line.split_whitespace().next());
    let names: Vec<_> = names.map(str::to_owned).collect();
    assert!(!names.is_empty());
    names
}

/// The release that `tests/release/record` is recording.
fn recorded_release() -> String {
    std::env::var("FACEDOWN_RECORDING").expect("tests/release/record runs this")
}
