//! One open match as the page follows it, from the first connection to the verdict.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures::future::{AbortHandle, FutureExt, abortable};
use serde::{Deserialize, Serialize};
use tokio::sync::{Mutex, watch};

use super::Page;
use super::setback::Setback;
use crate::error::{Error, Result};
use crate::link::{Invite, NetOptions};
use crate::model::{Command, Rematch, Snapshot, Stage};
use crate::platform::Platform;
use crate::play::{Controller, DeckChoice, Invitation, MatchHandle, Offered};
use crate::remedy::for_the_page;

/// How long a request for news waits for some.
const POLL: Duration = Duration::from_secs(25);

pub(super) struct OpenMatch {
    shown: watch::Sender<Shown>,
    pub(super) invitation: Mutex<Option<Invitation>>,
    handle: OnceLock<MatchHandle>,
    approach: OnceLock<(Invite, AbortHandle)>,
    /// How the agreed rematch went, so that every tab and click is led to the same one.
    rematch: Mutex<Option<Result<u32>>>,
}

/// A guest's answer to an offer.
#[derive(Deserialize)]
pub(super) struct Acceptance {
    deck: String,
    /// The key of the witness that they were shown and chose to trust.
    witness: Option<String>,
}

/// All that the page is told.
#[derive(Clone, Serialize)]
pub(super) struct Shown {
    /// Rises with each change, from 1.
    revision: u64,
    #[serde(flatten)]
    pub(super) phase: Phase,
}

#[derive(Clone, Serialize)]
#[serde(tag = "phase", rename_all = "lowercase")]
pub(super) enum Phase {
    Connecting {
        progress: String,
        /// What it looks like so far, although the node goes on trying.
        doubt: Option<Setback>,
    },
    Failed(Setback),
    Offered {
        set: String,
        offer: Box<Offered>,
        /// Whether the host has hung up since.
        is_closed: bool,
    },
    Seated {
        set: String,
        #[serde(serialize_with = "for_page")]
        snapshot: Arc<Snapshot>,
    },
}

fn for_page<S: serde::Serializer>(snapshot: &Arc<Snapshot>, out: S) -> Result<S::Ok, S::Error> {
    if snapshot.connection.warning.is_none() && snapshot.error.is_none() {
        return Snapshot::serialize(snapshot, out);
    }
    let mut snapshot = Snapshot::clone(snapshot);
    for message in [&mut snapshot.connection.warning, &mut snapshot.error].into_iter().flatten() {
        *message = for_the_page(message);
    }
    snapshot.serialize(out)
}

impl OpenMatch {
    pub(super) fn new() -> Arc<OpenMatch> {
        let phase = Phase::Connecting { progress: "Reaching the host…".into(), doubt: None };
        Arc::new(OpenMatch {
            shown: watch::Sender::new(Shown { revision: 1, phase }),
            invitation: Mutex::default(),
            handle: OnceLock::new(),
            approach: OnceLock::new(),
            rematch: Mutex::default(),
        })
    }

    /// Follows `invite` in the background: to the host's offer, or to a spectator's place.
    pub(super) fn approach(self: Arc<Self>, page: Arc<Page>, invite: Invite, net: NetOptions) {
        let (open, platform, followed) = (self.clone(), page.node.platform.clone(), invite.clone());
        let (task, abort) = abortable(async move {
            if let Err(setback) = open.reach(&page, &invite, &net).await {
                open.invitation.lock().await.take();
                open.show(Phase::Failed(setback));
            }
        });
        let _ = self.approach.set((followed, abort));
        platform.spawn(Box::pin(task.map(drop)));
    }

    /// Takes the offered seat. After a refusal the offer stands, so another deck can be tried.
    pub(super) async fn accept(self: &Arc<Self>, page: &Page, chosen: Acceptance) -> Result<()> {
        let mut invitation = self.invitation.lock().await;
        let offered = invitation.as_mut().ok_or_else(|| Error::new("no offer is waiting"))?;
        if !offered.is_host_there().map_err(Error::new)? {
            return Err(Error::new("this table is closed"));
        }
        if chosen.witness.is_some() && chosen.witness == offered.offered().terms.witness {
            offered.trust_witness();
        }
        let handle = offered.accept(&DeckChoice::Named(chosen.deck), Controller::Person).await?;
        *invitation = None;
        self.seat(page, handle)
    }

    /// Opens the agreed rematch, once, and hangs up this match's link.
    pub(super) async fn rematch(&self, page: &Page) -> Result<u32> {
        let mut outcome = self.rematch.lock().await;
        if let Some(outcome) = &*outcome {
            return outcome.clone();
        }
        if self.snapshot().is_none_or(|snapshot| snapshot.talk.rematch != Rematch::Agreed) {
            return Err(Error::new("no rematch has been agreed"));
        }
        let (node, finished) = (page.signer()?, self.handle()?.clone());
        let next =
            node.agreed_rematch(&finished, &page.network()).await.and_then(|next| page.show(next));
        if next.is_ok() {
            node.platform.spawn(Box::pin(async move { finished.leave().await }));
        }
        outcome.insert(next).clone()
    }

    /// Shows a running match from now on.
    pub(super) fn seat(self: &Arc<Self>, page: &Page, handle: MatchHandle) -> Result<()> {
        let handle = handle.attended();
        let mut snapshots = handle.snapshots();
        let snapshot = snapshots.borrow_and_update().clone();
        let set = page.sets.load(snapshot.game, handle.card_source())?.id.clone();
        let _ = self.handle.set(handle);
        self.show(Phase::Seated { set, snapshot });
        let open = Arc::downgrade(self);
        page.node.platform.spawn(Box::pin(async move {
            while snapshots.changed().await.is_ok()
                && let Some(open) = open.upgrade()
            {
                open.catch_up();
            }
        }));
        Ok(())
    }

    /// The invite that was followed here, if any.
    pub(super) fn invite(&self) -> Option<&Invite> {
        self.approach.get().map(|(invite, _)| invite)
    }

    pub(super) fn handle(&self) -> Result<&MatchHandle> {
        self.handle.get().ok_or_else(|| Error::new("this match has not begun"))
    }

    /// Applies a command, and gives the first revision that shows its result.
    pub(super) async fn send(&self, command: Command) -> Result<u64> {
        self.handle()?.send(command).await?;
        self.catch_up();
        Ok(self.shown.borrow().revision)
    }

    /// What to show once it is not `revision`, or after a while in any case. A node that has
    /// restarted under its page counts from 1 again.
    pub(super) async fn after(&self, revision: u64, platform: &dyn Platform) -> Shown {
        let mut changes = self.shown.subscribe();
        let newer = changes.wait_for(|shown| shown.revision != revision);
        platform.within(POLL, async { drop(newer.await) }).await;
        self.now()
    }

    pub(super) fn now(&self) -> Shown {
        self.shown.borrow().clone()
    }

    /// The match as it stands, once there is one.
    pub(super) fn snapshot(&self) -> Option<Arc<Snapshot>> {
        Some(self.handle.get()?.snapshots().borrow().clone())
    }

    pub(super) fn is_lesson(&self) -> bool {
        self.snapshot().is_some_and(|snapshot| snapshot.coaching.is_some())
    }

    /// Whether the node has nothing more to do for it.
    pub(super) fn has_ended(&self) -> bool {
        match self.now().phase {
            Phase::Failed(_) => true,
            Phase::Connecting { .. } | Phase::Offered { .. } => false,
            Phase::Seated { snapshot, .. } => {
                use Rematch::{Agreed, TheyOffered, YouOffered};
                let talk = &snapshot.talk;
                matches!(snapshot.stage, Stage::Over | Stage::Stopped)
                    && !(talk.is_open && matches!(talk.rematch, YouOffered | TheyOffered | Agreed))
            }
        }
    }

    /// Hangs up. A match that has begun can be resumed as soon as this returns.
    pub(super) async fn close(&self) {
        if let Some((_, approach)) = self.approach.get() {
            approach.abort();
        }
        self.invitation.lock().await.take();
        if let Some(handle) = self.handle.get() {
            handle.leave().await;
            self.catch_up();
        } else {
            self.show(Phase::Failed(Setback::cancelled()));
        }
    }

    pub(super) fn show(&self, phase: Phase) {
        self.shown.send_modify(|shown| *shown = Shown { revision: shown.revision + 1, phase });
    }

    /// The newest snapshot is read under the lock, so that no revision shows an older one.
    fn catch_up(&self) {
        self.shown.send_if_modified(|shown| {
            let Phase::Seated { snapshot, .. } = &mut shown.phase else { return false };
            let Some(newer) = self.snapshot().filter(|newest| !Arc::ptr_eq(newest, snapshot))
            else {
                return false;
            };
            *snapshot = newer;
            shown.revision += 1;
            true
        });
    }
}
