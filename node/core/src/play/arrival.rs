//! Reaching a host, as a guest or a spectator, up to their first messages.

use std::time::Duration;

use super::Node;
use crate::error::{Error, Result};
use crate::link::{Event, Invite, Link, NetOptions, Route};
use crate::platform::Platform;

/// How long a host that has let us in may stay silent.
const FIRST_MESSAGE: Duration = Duration::from_secs(30);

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

    /// The host's next message, or why there will be none.
    pub(super) async fn next_message(
        &mut self,
        platform: &dyn Platform,
        progress: &mut impl FnMut(&str),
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
            match event {
                Event::Message(bytes) => return Ok(bytes),
                Event::Route(route) => self.route = route,
                Event::Progress(text) => progress(&text),
                Event::Up { .. } | Event::Down => self.state = Some(event),
                Event::Unreachable(text) => return Err(Error::new(text)),
                Event::Refused(refusal) => return Err(Error::new(refusal)),
                Event::Invites(_) | Event::Knock { .. } | Event::KnockLapsed(_) => {}
            }
        }
    }
}
