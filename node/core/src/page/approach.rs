//! Follows an invite for the page: to the host's offer, or to a spectator's place.

use std::sync::Arc;
use std::time::Duration;

use super::Page;
use super::open_match::{OpenMatch, Phase};
use super::setback::Setback;
use crate::link::{Event, Invite, InviteKind, NetOptions};

/// How often the link is looked at while the player reads the terms.
const GLANCE: Duration = Duration::from_millis(200);

impl OpenMatch {
    /// Returns once the match is running or the offer has been answered.
    pub(super) async fn reach(
        self: &Arc<Self>,
        page: &Arc<Page>,
        invite: &Invite,
        net: &NetOptions,
    ) -> Result<(), Setback> {
        let (asked, pasted) = (page.clone(), invite.clone());
        let known = page.node.platform.unblock(async move { asked.setback_at_home(&pasted) });
        known.await?.map_or(Ok(()), Err)?;

        let (mut progress, mut doubt) = (String::new(), None);
        let hear = |event: &Event| {
            if let Event::Progress(step) = event {
                progress.clone_from(step);
            }
            doubt = Setback::after(event, invite, doubt.take());
            if matches!(event, Event::Progress(_) | Event::Missed(_)) {
                self.show(Phase::Connecting { progress: progress.clone(), doubt: doubt.clone() });
            }
        };
        if invite.kind() == InviteKind::Watch {
            let handle = page.node.watch_hearing(invite, net, hear).await;
            return Ok(self.seat(page, handle.map_err(|error| doubt.unwrap_or(error.into()))?)?);
        }
        let invitation = page.signer()?.approach_hearing(invite, net, hear).await;
        let invitation = invitation.map_err(|error| doubt.unwrap_or(error.into()))?;
        let offer = Box::new(invitation.offered().clone());
        let set = page.sets.load(offer.terms.game, invitation.card_source())?.id.clone();
        *self.invitation.lock().await = Some(invitation);

        let (platform, mut shown) = (&page.node.platform, None);
        loop {
            if let Some(invitation) = self.invitation.lock().await.as_mut() {
                let refused = |refusal| Setback::refused(refusal, invite);
                let is_closed = !invitation.is_host_there().map_err(refused)?;
                if shown.replace(is_closed) != Some(is_closed) {
                    self.show(Phase::Offered { set: set.clone(), offer: offer.clone(), is_closed });
                }
            } else {
                return Ok(());
            }
            platform.sleep_until(platform.now() + GLANCE).await;
        }
    }
}
