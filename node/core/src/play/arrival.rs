//! Reaching a host, as a guest or a spectator, up to their first messages.

use std::time::Duration;

use super::Node;
use crate::error::{Error, Result};
use crate::link::{Event, Invite, Link, NetOptions, Refusal, Route};
use crate::platform::Platform;

/// How long a host that has let us in may stay silent.
const FIRST_MESSAGE: Duration = Duration::from_secs(30);

/// Passes on only the steps that are in words.
pub(super) fn steps(mut progress: impl FnMut(&str) + Send) -> impl FnMut(&Event) + Send {
    move |event| {
        if let Event::Progress(text) = event {
            progress(text);
        }
    }
}

/// A link to a host, and what it has said so far.
pub(super) struct Arrival {
    pub(super) link: Link,
    pub(super) route: Route,
    /// The newest change in the link's state.
    pub(super) state: Option<Event>,
}

impl Arrival {
    pub(super) async fn open(
        node: &Node,
        route: Route,
        invite: &Invite,
        net: &NetOptions,
    ) -> Result<Arrival> {
        if invite.key == node.key() {
            return Err(Error::new(
                "this invite is your own; for a second node on this machine, give it another --home",
            ));
        }
        let link = node.link(route.clone(), net, &node.name()?).await?;
        Ok(Arrival { link, route, state: None })
    }

    /// Whether the link is up, by all that it has said so far. Messages are dropped, since a host
    /// only repeats its offer.
    pub(super) fn catch_up(&mut self) -> Result<bool, Refusal> {
        while let Ok(event) = self.link.events.try_recv() {
            match event {
                Event::Route(route) => self.route = route,
                Event::Up { .. } | Event::Down => self.state = Some(event),
                Event::Refused(refusal) => return Err(refusal),
                _ => {}
            }
        }
        Ok(matches!(self.state, Some(Event::Up { .. })))
    }

    /// The host's next message, or why there will be none. `hear` gets each event on the way.
    pub(super) async fn next_message(
        &mut self,
        platform: &dyn Platform,
        hear: &mut impl FnMut(&Event),
    ) -> Result<Vec<u8>> {
        loop {
            let admitted = matches!(self.state, Some(Event::Up { .. }));
            let event = match platform.within(FIRST_MESSAGE, self.link.events.recv()).await {
                Some(event) => event.ok_or_else(|| Error::new("the link has closed"))?,
                None if admitted => {
                    return Err(Error::new(
                        "the host's node answers, but offers no match; ask them for a new invite",
                    ));
                }
                None => continue,
            };
            hear(&event);
            match event {
                Event::Message(bytes) => return Ok(bytes),
                Event::Route(route) => self.route = route,
                Event::Up { .. } | Event::Down => self.state = Some(event),
                Event::Unreachable(text) => return Err(Error::new(text)),
                Event::Refused(refusal) => return Err(Error::new(refusal)),
                _ => {}
            }
        }
    }
}
