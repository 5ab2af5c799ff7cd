//! What differs where the node runs in its page's browser: the site names relays, and a reload
//! stops the node, which then has to open its matches again.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::numbered::Numbered;
use super::open_match::{OpenMatch, Phase};
use super::open_matches::MAX_OPEN_MATCHES;
use super::tournaments::Tournaments;
use super::{Page, replays};
use crate::error::{Error, Result};
use crate::home::{Bookmark, Bookmarks};
use crate::link::{Address, NetOptions};
use crate::play::{Controller, Node};

/// The pause before each thing that a learner only watches.
const LESSON_PACE: Duration = Duration::from_millis(1200);

pub(super) struct InBrowser {
    relays: Vec<Address>,
    /// As they are stored.
    bookmarks: Mutex<Bookmarks>,
}

impl InBrowser {
    fn bookmarks(&self) -> MutexGuard<'_, Bookmarks> {
        self.bookmarks.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Page {
    /// A page whose node is in the browser at `site`. Matches that were under way are open again.
    pub async fn in_browser(node: Node, site: &str, relays: Vec<Address>) -> Arc<Page> {
        let bookmarks = node.home().bookmarks();
        // An address from an earlier run must not lead to something else.
        let seconds = node.platform.unix_time().as_secs() as u32 / 2;
        let last = bookmarks.keys().copied().fold(seconds, u32::max);
        let page = Arc::new(Page {
            open_matches: Numbered::after(last, MAX_OPEN_MATCHES),
            replays: Numbered::after(seconds, replays::MAX_REPLAYS),
            tournaments: Tournaments::after(seconds),
            browser: Some(InBrowser { relays, bookmarks: Mutex::new(bookmarks.clone()) }),
            ..Page::new(node, NetOptions { site: Some(site.into()), ..NetOptions::default() })
        });
        page.resume_tournaments().await;
        for (id, bookmark) in bookmarks {
            if bookmark.is_under_way() {
                page.reopen(id).await;
            }
        }
        page
    }

    /// What the page's matches use. A browser has the saved relays and the site's.
    pub(super) fn network(&self) -> NetOptions {
        let Some(InBrowser { relays, .. }) = &self.browser else { return self.net.clone() };
        let relay = [&self.node.home().settings().relays[..], relays].concat();
        NetOptions { relay, ..self.net.clone() }
    }

    /// Opens a match under the number that it had, if it has a bookmark and is not open.
    pub(super) async fn reopen(self: &Arc<Self>, id: u32) {
        let bookmark = self.browser.as_ref().and_then(|it| it.bookmarks().get(&id).cloned());
        let open = OpenMatch::new();
        let Some(bookmark) = bookmark.filter(|_| self.open_matches.restore(id, open.clone()))
        else {
            return;
        };
        if let Err(error) = self.follow_bookmark(&open, bookmark).await {
            open.show(Phase::Failed(error.into()));
        }
    }

    async fn follow_bookmark(
        self: &Arc<Self>,
        open: &Arc<OpenMatch>,
        bookmark: Bookmark,
    ) -> Result<()> {
        let net = self.network();
        let handle = match bookmark {
            Bookmark::Stored { name, .. } => {
                self.signer()?.resume(Some(&name), None, Controller::Person, &net).await?
            }
            Bookmark::Lesson { game } => self.node.teach(game, LESSON_PACE)?,
            Bookmark::Invited { invite } => {
                open.clone().approach(self.clone(), invite.parse().map_err(Error::new)?, net);
                return Ok(());
            }
        };
        open.seat(self, handle)
    }

    /// Stores how to come back to a match as it now stands, or with `None` that it is closed.
    pub(super) fn bookmark(&self, id: u32, open: Option<&OpenMatch>) {
        let Some(browser) = &self.browser else { return };
        let mut stored = browser.bookmarks();
        let mut wanted = stored.clone();
        match open.map(|open| (bookmark_of(open), open.now().phase)) {
            Some((Some(bookmark), _)) => drop(wanted.insert(id, bookmark)),
            Some((None, Phase::Connecting { .. })) => {}
            _ => drop(wanted.remove(&id)),
        }
        keep_newest_of_each_match(&mut wanted);
        if wanted.len() > MAX_OPEN_MATCHES {
            let spare = wanted.iter().min_by_key(|(id, each)| (each.is_under_way(), **id));
            wanted.remove(&spare.map_or(id, |(id, _)| *id));
        }
        // Without its bookmark, a match is still in the lobby's list.
        if wanted != *stored && self.node.home().save_bookmarks(&wanted).is_ok() {
            *stored = wanted;
        }
    }
}

/// A resumed match has a new number. Reopened under its old one too, it would lock itself out.
fn keep_newest_of_each_match(bookmarks: &mut Bookmarks) {
    let stored = |(id, bookmark): (&u32, &Bookmark)| match bookmark {
        Bookmark::Stored { name, .. } => Some((name.clone(), *id)),
        _ => None,
    };
    let newest: BTreeMap<_, _> = bookmarks.iter().filter_map(stored).collect();
    bookmarks
        .retain(|id, bookmark| stored((id, bookmark)).is_none_or(|(name, id)| newest[&name] == id));
}

fn bookmark_of(open: &OpenMatch) -> Option<Bookmark> {
    let snapshot = open.snapshot();
    if let Some(snapshot) = snapshot.filter(|snapshot| snapshot.you.is_some()) {
        if open.is_lesson() {
            return Some(Bookmark::Lesson { game: snapshot.game });
        }
        let has_ended = snapshot.stage == crate::model::Stage::Over;
        return Some(Bookmark::Stored { name: snapshot.name.clone()?, has_ended });
    }
    Some(Bookmark::Invited { invite: open.invite()?.to_string() })
}
