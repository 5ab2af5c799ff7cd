//! The matches that the page has open.

use std::sync::Arc;

use serde_json::Value;

use super::open_match::{Acceptance, OpenMatch, Shown};
use super::{Page, standing};
use crate::error::{Error, Result};
use crate::model::Snapshot;
use crate::play::MatchHandle;

/// The most matches that are open at once. The oldest that has ended makes room.
pub(super) const MAX_OPEN_MATCHES: usize = 16;

impl Page {
    /// Opens a running match, and gives its number.
    pub(super) fn show(&self, handle: MatchHandle) -> Result<u32> {
        let open = OpenMatch::new();
        open.seat(self, handle)?;
        self.keep(open)
    }

    pub(super) fn keep(&self, open: Arc<OpenMatch>) -> Result<u32> {
        self.open_matches.add(open, OpenMatch::has_ended).ok_or_else(|| {
            Error::new(format!("at most {MAX_OPEN_MATCHES} matches can be open; close one first"))
        })
    }

    pub(super) fn open_match(&self, id: u32) -> Result<Arc<OpenMatch>> {
        let closed = || Error::new("this match is no longer open here; the lobby lists it");
        self.open_matches.get(id).ok_or_else(closed)
    }

    /// What to show after `revision`. A reload can come back to whatever has been shown.
    pub(super) async fn follow_match(self: &Arc<Self>, id: u32, revision: u64) -> Result<Shown> {
        self.reopen(id).await;
        let shown = self.open_match(id)?.after(revision, &*self.node.platform).await;
        self.bookmark(id, self.open_matches.get(id).as_deref());
        Ok(shown)
    }

    /// Those that have not ended, apart from guided games, newest first.
    pub(super) fn list_open_matches(&self) -> Vec<Value> {
        let all = self.open_matches.all().into_iter().rev();
        let running = all.filter(|(_, open)| !open.has_ended() && !open.is_lesson());
        running.map(|(id, open)| standing::row(id, open.now().phase)).collect()
    }

    /// The open match that has not ended and is `wanted`.
    pub(super) fn running_match(
        &self,
        wanted: impl Fn(&Snapshot) -> bool,
    ) -> Option<(u32, Arc<Snapshot>)> {
        let running = self.open_matches.all().into_iter().filter(|(_, open)| !open.has_ended());
        let mut shown = running.filter_map(|(id, open)| Some((id, open.snapshot()?)));
        shown.find(|(_, snapshot)| wanted(snapshot))
    }

    /// Opens the rematch that both players have agreed on, and gives its number.
    pub(super) async fn agreed_rematch(self: &Arc<Self>, id: u32) -> Result<u32> {
        let (page, open) = (self.clone(), self.open_match(id)?);
        // A reload drops its request, and then asks again.
        self.node.platform.unblock(async move { open.rematch(&page).await }).await
    }

    pub(super) async fn accept(self: &Arc<Self>, id: u32, acceptance: Acceptance) -> Result<()> {
        let (page, open) = (self.clone(), self.open_match(id)?);
        // A reload drops its request, but must not drop an acceptance half made.
        let accepting = async move { open.accept(&page, acceptance).await };
        self.node.platform.unblock(accepting).await
    }

    /// Leaves every open match, which withdraws each invite that nobody has accepted.
    pub async fn close(&self) {
        self.tournaments.close().await;
        let all = self.open_matches.all();
        futures::future::join_all(all.iter().map(|(_, open)| open.close())).await;
    }

    pub(super) async fn close_match(&self, id: u32) {
        self.bookmark(id, None);
        if let Some(open) = self.open_matches.remove(id) {
            open.close().await;
        }
    }
}
