//! The guided games that the page has open: at most one for each game.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Page;
use crate::error::Result;
use crate::games::GameId;

#[derive(Deserialize)]
pub(super) struct NewLesson {
    game: GameId,
    pace_ms: u16,
}

#[derive(Serialize)]
pub(super) struct OpenLesson {
    id: u32,
    game: GameId,
}

impl Page {
    /// Starts a game's lesson afresh, and gives its number among the open matches.
    pub(super) async fn start_lesson(&self, NewLesson { game, pace_ms }: NewLesson) -> Result<u32> {
        let (node, pace) = (self.node.clone(), Duration::from_millis(pace_ms.into()));
        let handle = self.node.platform.unblock(async move { node.teach(game, pace) }).await?;
        for earlier in self.open_lessons().into_iter().filter(|open| open.game == game) {
            self.close_match(earlier.id).await;
        }
        self.show(handle)
    }

    /// Those that have not ended.
    pub(super) fn open_lessons(&self) -> Vec<OpenLesson> {
        let all = self.open_matches.all().into_iter();
        let running = all.filter(|(_, open)| open.is_lesson() && !open.has_ended());
        running
            .filter_map(|(id, open)| Some(OpenLesson { id, game: open.snapshot()?.game }))
            .collect()
    }
}
