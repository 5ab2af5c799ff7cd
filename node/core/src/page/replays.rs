//! The logs that the replay viewer has open.

use std::sync::Arc;

use super::Page;
use super::recording::Recording;
use crate::error::{Error, Result};

/// The most replays that are open at once. The oldest makes room.
pub(super) const MAX_REPLAYS: usize = 8;

impl Page {
    /// Opens a log, and gives the number of its replay.
    pub(super) fn record(&self, log: &[u8]) -> Result<u32> {
        let recording = Arc::new(Recording::of(log, &self.sets)?);
        self.replays.add(recording, |_| true).ok_or_else(closed)
    }

    pub(super) fn replay(&self, id: u32) -> Result<Arc<Recording>> {
        self.replays.get(id).ok_or_else(closed)
    }
}

fn closed() -> Error {
    Error::new("this replay is no longer open; open its log again")
}
