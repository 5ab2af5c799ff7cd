//! A card set or an overlay that a player brings, which may be for another game than they chose.

use std::sync::Arc;

use facedown_engine::{Game, set_file};

use crate::error::{Error, Result};
use crate::games::GameId;
use crate::with_game;

/// The game that the file is evidently meant for, if any.
pub fn game_of(text: &str) -> Option<GameId> {
    GameId::ALL.iter().copied().find(|game| with_game!(*game, G => set_file::is_for::<G>(text)))
}

/// Loads a whole set or an overlay. `switch` says how to choose the game that it is for instead.
pub fn load_cards<G: Game>(text: &str, switch: fn(GameId) -> String) -> Result<Arc<G::Cards>> {
    set_file::load::<G>(text).map(Arc::new).map_err(|mistakes| {
        let Some(other) = game_of(text).filter(|_| !set_file::is_for::<G>(text)) else {
            return Error::new(mistakes);
        };
        let there = with_game!(other, Other => set_file::load::<Other>(text).err());
        let also = there.map(|mistakes| format!("\n{mistakes}")).unwrap_or_default();
        let (title, advice) = (other.title(), switch(other));
        Error::new(format!("this set is for {title}, not {}; {advice}{also}", G::TITLE))
    })
}
