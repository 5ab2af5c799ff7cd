//! The player's own pictures for cards. Nothing but their own page ever reads one.

use std::path::PathBuf;

use facedown_engine::decklist::fold;
use sha2::{Digest, Sha256};

use super::Home;
use crate::error::{Error, Explain, Result};
use crate::games::GameId;
use crate::storage::if_present;

/// The longest picture, in bytes.
pub(crate) const MAX_PICTURE_BYTES: usize = 10 << 20;
/// The most pictures in a home.
pub(crate) const MAX_PICTURES: usize = 5000;
const HASH_BYTES: usize = 12;

/// What a card's picture is kept under. Cards of one name share it, whatever set they are in.
pub(crate) fn picture_key(game: GameId, card: &str) -> String {
    let folded = fold(card);
    let hash = Sha256::digest(if folded.is_empty() { card } else { &folded });
    format!("{game}-{}", hex::encode(&hash[..HASH_BYTES]))
}

impl Home {
    /// The key of every picture.
    pub(crate) fn pictures(&self) -> Result<Vec<String>> {
        let folder = self.pictures_folder();
        let paths = self.storage.list(&folder).cannot("list", &folder)?;
        let keys = paths.iter().filter_map(|path| path.file_name()?.to_str());
        Ok(keys.filter(|key| is_key(key)).map(str::to_owned).collect())
    }

    pub(crate) fn picture(&self, key: &str) -> Result<Vec<u8>> {
        let path = self.picture_path(key)?;
        self.storage.read(&path, MAX_PICTURE_BYTES).cannot("read", &path)
    }

    pub(crate) fn save_picture(&self, key: &str, picture: &[u8]) -> Result<()> {
        let path = self.picture_path(key)?;
        self.storage.replace(&path, picture).cannot("write", &path)
    }

    pub(crate) fn remove_picture(&self, key: &str) -> Result<()> {
        let path = self.picture_path(key)?;
        if_present(self.storage.remove(&path)).cannot("delete", &path).map(drop)
    }

    fn pictures_folder(&self) -> PathBuf {
        self.folder.join("pictures")
    }

    fn picture_path(&self, key: &str) -> Result<PathBuf> {
        let path = is_key(key).then(|| self.pictures_folder().join(key));
        path.ok_or_else(|| Error::new("there is no such picture"))
    }
}

fn is_key(key: &str) -> bool {
    key.split_once('-').is_some_and(|(game, hash)| {
        game.parse::<GameId>().is_ok() && super::is_hex(hash, 2 * HASH_BYTES)
    })
}
