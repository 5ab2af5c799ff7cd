//! Reaching a host, seeing the offer, and only then accepting it.

use std::time::Duration;

use facedown_engine::{CardSet, Seat};
use facedown_protocol::{Offer, card_set};
use serde::Serialize;
use tokio::time::timeout;

use super::{DeckChoice, MatchHandle, MatchTerms, Node, Player};
use crate::games::with_game;
use crate::home::{About, new_match_name};
use crate::net::{Event, Invite, Link, NetArgs, Route};
use crate::report::names_in;
use crate::{Error, GameId, Result};

/// How long a host that has let us in may stay silent.
const FIRST_MESSAGE: Duration = Duration::from_secs(30);

/// What a host offers.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Offered {
    /// The host's name, which proves nothing.
    pub name: String,
    /// The host's key in hex.
    pub key: String,
    /// The terms.
    pub terms: MatchTerms,
}

/// A host's offer, with the link still open. Dropping it declines.
pub struct Invitation {
    node: Node,
    offer: Offer,
    offered: Offered,
    card_source: String,
    /// Taken by the acceptance.
    arrival: Option<Arrival>,
}

/// A link to a host, and what it has said so far.
pub(super) struct Arrival {
    pub(super) link: Link,
    route: Route,
    /// The newest change in the link's state.
    pub(super) state: Option<Event>,
}

impl Arrival {
    pub(super) async fn open(
        node: &Node,
        route: Route,
        invite: &Invite,
        net: &NetArgs,
    ) -> Result<Arrival> {
        if hex::encode(invite.key()) == node.key() {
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
        progress: &mut impl FnMut(&str),
    ) -> Result<Vec<u8>> {
        loop {
            let admitted = matches!(self.state, Some(Event::Up { .. }));
            let event = match timeout(FIRST_MESSAGE, self.link.events.recv()).await {
                Ok(event) => event.ok_or_else(|| Error::new("the link has closed"))?,
                Err(_) if admitted => {
                    return Err(Error::new(
                        "the host's node answers, but offers no match; ask them for a new invite",
                    ));
                }
                Err(_) => continue,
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

impl Node {
    /// Reaches a host and fetches the offer, telling `progress` each step. Drop it to give up.
    pub async fn approach(
        &self,
        invite: &Invite,
        net: &NetArgs,
        mut progress: impl FnMut(&str) + Send,
    ) -> Result<Invitation> {
        if let Some(name) = self.home().joined_with(invite)? {
            return Err(Error::new(format!("you have joined this match already; resume {name}")));
        }
        let route = Route::join(invite).map_err(Error::new)?;
        let mut arrival = Arrival::open(self, route, invite, net).await?;
        let message = arrival.next_message(&mut progress).await?;
        let offer = Offer::from_message(&message).map_err(Error::new)?;
        if *offer.host().key.as_bytes() != invite.key() {
            return Err(Error::new("the offer is not signed by the key in the invite"));
        }
        let game: GameId = offer.terms().game.parse()?;
        let card_source = with_game!(game, G => card_set::<G>(offer.terms()).map_err(Error::new)?.source().to_owned());
        let [name, _] = names_in(&[offer.host()]);
        let terms = MatchTerms::new(game, offer.terms());
        let offered = Offered { name, key: offer.host().key.to_string(), terms };
        Ok(Invitation { node: self.clone(), offer, offered, card_source, arrival: Some(arrival) })
    }
}

impl Invitation {
    /// Who is hosting, and on what terms.
    pub fn offered(&self) -> &Offered {
        &self.offered
    }

    /// The text of the card set.
    pub fn card_source(&self) -> &str {
        &self.card_source
    }

    /// Sits down. If the deck is refused, the invitation can still be accepted with another.
    pub async fn accept(&mut self, deck: &DeckChoice, player: Player) -> Result<MatchHandle> {
        let (node, game) = (&self.node, self.offered.terms.game);
        with_game!(game, G => {
            let seated = node.accept::<G>(&self.offer, &node.name()?, deck, node.home())?;
            let files = node.home().match_files(&new_match_name(game)?);
            let Arrival { link, route, state } =
                self.arrival.take().ok_or_else(|| Error::new("this offer has been accepted already"))?;
            let rig = seated.begin(files, About::online(Seat::Guest, route), player)?;
            Ok(rig.run(link, state.into_iter().collect()))
        })
    }
}
