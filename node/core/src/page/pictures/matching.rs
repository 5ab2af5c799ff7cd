//! Finds the card that a file is named after.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use facedown_engine::decklist::fold;
use serde::Serialize;

use crate::home::picture_key;
use crate::page::cards::Set;

/// Windows hides extensions, so a file that is renamed often ends up with two.
const INNER_EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "webp", "gif", "bmp"];
/// What file managers leave in folders and zips, in lower case.
const CLUTTER: [&str; 5] = ["__macosx", ".ds_store", "thumbs.db", "ehthumbs.db", "desktop.ini"];

#[derive(Serialize)]
pub(super) struct Card {
    #[serde(rename = "card")]
    name: String,
    /// What its picture is kept under.
    pub(super) key: String,
}

/// Card names by folded spelling. `None` stands for a spelling that fits several.
type Index = BTreeMap<String, Option<String>>;

pub(super) struct Matcher {
    /// In the order in which they are tried.
    sets: Vec<(Arc<Set>, OnceCell<[Index; 2]>)>,
}

impl Matcher {
    pub(super) fn new(sets: Vec<Arc<Set>>) -> Matcher {
        Matcher { sets: sets.into_iter().map(|set| (set, OnceCell::new())).collect() }
    }

    /// A whole name or id in any set comes before a looser spelling in the first.
    pub(super) fn card(&self, path: &str) -> Option<Card> {
        let typed = Some(fold(stem(path))).filter(|typed| !typed.is_empty())?;
        [0, 1].into_iter().find_map(|looseness| {
            self.sets.iter().find_map(|(set, indexes)| {
                let name = indexes.get_or_init(|| index(set))[looseness].get(&typed)?.clone()?;
                Some(Card { key: picture_key(set.game, &name), name })
            })
        })
    }

    /// The name in the first set that the file's is probably a misspelling of.
    pub(super) fn nearest(&self, path: &str) -> Option<&str> {
        self.sets.first()?.0.cards.nearest_name(stem(path))
    }
}

/// By name or id; then by both together, or by what comes before a name's comma.
fn index(set: &Set) -> [Index; 2] {
    let [mut whole, mut loose] = [Index::new(), Index::new()];
    for (id, name) in set.cards.ids_and_names() {
        let add = |index: &mut Index, spelling: String| {
            let entry = index.entry(spelling).or_insert_with(|| Some(name.into()));
            entry.take_if(|other| other != name);
        };
        let (folded_id, folded_name) = (fold(id), fold(name));
        add(&mut loose, format!("{folded_id}{folded_name}"));
        add(&mut loose, format!("{folded_name}{folded_id}"));
        if let Some((first, _)) = name.split_once(',') {
            add(&mut loose, fold(first));
        }
        add(&mut whole, folded_id);
        add(&mut whole, folded_name);
    }
    [whole, loose]
}

/// Some Windows programs write a zip's folders with backslashes.
fn parts(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split(['/', '\\'])
}

/// The file's name, without its folders and extensions.
fn stem(path: &str) -> &str {
    let name = parts(path).next_back().unwrap_or_default();
    let name = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    match name.rsplit_once('.') {
        Some((stem, inner)) if INNER_EXTENSIONS.contains(&&*inner.to_lowercase()) => stem,
        _ => name,
    }
}

/// Whether it is a folder, or a file that the player does not know is there.
pub(super) fn is_clutter(path: &str) -> bool {
    path.ends_with(['/', '\\'])
        || parts(path)
            .any(|part| part.starts_with("._") || CLUTTER.contains(&&*part.to_lowercase()))
}
