//! The custom card sets that a player keeps: each one's text, and its name in a file beside it.

use std::path::{Path, PathBuf};

use facedown_engine::{MAX_CARD_SET_BYTES, is_unsafe_character};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Home;
use super::broken::Fault;
use super::names::{check_name, is_same_name, numbered_names};
use crate::error::{Error, Explain, Result};
use crate::games::GameId;
use crate::storage::if_present;

const MAX_KEPT_SETS: usize = 100;
const MAX_NAME_BYTES: usize = 64;
const HASH_DIGITS: usize = 64;
const VERSION: u32 = 1;
const EXTENSION: &str = "ron";

pub(crate) struct KeptSet {
    pub(crate) id: String,
    pub(crate) game: GameId,
    pub(crate) name: String,
}

#[derive(Serialize, Deserialize)]
struct Label {
    name: String,
}

/// Names a set by its text.
pub(crate) fn set_id(game: GameId, source: &str) -> String {
    format!("{game}-{}", hex::encode(Sha256::digest(source)))
}

/// What a custom set is called until the player names it.
pub(crate) fn usual_set_name(id: &str) -> String {
    format!("Custom {}", &id[id.floor_char_boundary(id.len().saturating_sub(4))..])
}

fn game_of(id: &str) -> Option<GameId> {
    let (game, hash) = id.split_once('-')?;
    game.parse().ok().filter(|_| super::is_hex(hash, HASH_DIGITS))
}

impl Home {
    /// The sets in the order of their names, and a sentence for each file that gives none.
    pub(crate) fn kept_sets(&self) -> (Vec<KeptSet>, Vec<String>) {
        let (mut sets, mut warnings, folder) = (Vec::new(), Vec::new(), self.folder.join("sets"));
        let paths = self.storage.list(&folder).cannot("list", &folder).unwrap_or_else(|error| {
            warnings.push(format!("{error}. No custom card set is kept."));
            Vec::new()
        });
        for path in paths.iter().filter(|path| path.extension() == Some(EXTENSION.as_ref())) {
            let id = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            match self.read_set(&id, path) {
                Ok((game, _)) => sets.push(KeptSet { name: self.set_name(&id), id, game }),
                Err(fault) => warnings.push(format!("{fault}. That card set is not used.")),
            }
        }
        sets.sort_by_cached_key(|set| set.name.to_lowercase());
        (sets, warnings)
    }

    /// A kept set's game and text; `None` if no set of this id is kept.
    pub(crate) fn kept_set(&self, id: &str) -> Result<Option<(GameId, String)>> {
        let path = self.set_path(id, EXTENSION).ok().filter(|path| self.has_file(path));
        Ok(path.map(|path| self.read_set(id, &path)).transpose()?)
    }

    /// Keeps a set, under a free name like `name`. One that is kept already stays as it is.
    pub(crate) fn keep_set(&self, game: GameId, source: &str, name: Option<&str>) -> Result<()> {
        let id = set_id(game, source);
        let path = self.set_path(&id, EXTENSION)?;
        if self.has_file(&path) {
            let Err(fault) = self.read_set(&id, &path) else { return Ok(()) };
            self.make_way(&path, Some(fault))?;
        }
        let (kept, _) = self.kept_sets();
        if kept.len() >= MAX_KEPT_SETS {
            return Err(Error::new(format!(
                "{MAX_KEPT_SETS} custom card sets are kept already; remove one in the lobby"
            )));
        }
        self.storage.replace(&path, source.as_bytes()).cannot("write", &path)?;
        let name = name.unwrap_or_default().replace(is_unsafe_character, " ");
        let is_free = |name: &String| !kept.iter().any(|set| is_same_name(&set.name, name));
        match numbered_names(name.trim(), MAX_NAME_BYTES).find(is_free) {
            Some(name) if !name.is_empty() => self.write_label(&id, name),
            _ => Ok(()),
        }
    }

    /// Gives a set a name that no other has.
    pub(crate) fn rename_set(&self, id: &str, name: &str) -> Result<()> {
        check_name("a card set's name", name, MAX_NAME_BYTES)?;
        let (kept, _) = self.kept_sets();
        match kept.iter().find(|set| set.id != id && is_same_name(&set.name, name)) {
            Some(set) => Err(Error::new(format!("you already have a set called {:?}", set.name))),
            None => self.write_label(id, name.into()),
        }
    }

    /// Its decks stay, and are its own again if it comes back.
    pub(crate) fn remove_set(&self, id: &str) -> Result<()> {
        [EXTENSION, "json"].into_iter().try_for_each(|extension| {
            let path = self.set_path(id, extension)?;
            if_present(self.storage.remove(&path)).cannot("delete", &path).map(drop)
        })
    }

    fn read_set(&self, id: &str, path: &Path) -> Result<(GameId, String), Fault> {
        let bytes = self.storage.read(path, MAX_CARD_SET_BYTES).cannot("read", path);
        let source = String::from_utf8(bytes.map_err(Fault::Unreadable)?).unwrap_or_default();
        match game_of(id) {
            Some(game) if set_id(game, &source) == id => Ok((game, source)),
            _ => Err(Fault::Garbled(Error::new(format!(
                "{} is not as facedown wrote it; move it elsewhere, and load it in the lobby",
                path.display()
            )))),
        }
    }

    fn set_name(&self, id: &str) -> String {
        let label = |path: PathBuf| self.read_json::<Label>(&path, VERSION).ok().flatten();
        let name = self.set_path(id, "json").ok().and_then(label).map(|label| label.name);
        name.filter(|name| check_name("", name, MAX_NAME_BYTES).is_ok())
            .unwrap_or_else(|| usual_set_name(id))
    }

    fn write_label(&self, id: &str, name: String) -> Result<()> {
        let path = self.set_path(id, "json")?;
        self.make_way(&path, self.read_json::<Label>(&path, VERSION).err())?;
        self.write_json(&path, VERSION, &Label { name })
    }

    fn set_path(&self, id: &str, extension: &str) -> Result<PathBuf> {
        game_of(id).ok_or_else(|| Error::new("that is no custom card set"))?;
        Ok(self.folder.join("sets").join(format!("{id}.{extension}")))
    }
}
