//! Reaching a host, seeing the offer, and only then accepting it.

use facedown_engine::{CardSet, Seat};
use facedown_protocol::{Offer, Terms, card_set};
use serde::Serialize;

use super::arrival::{Arrival, steps};
use super::{Controller, DeckChoice, MatchHandle, Node};
use crate::error::{Error, Result};
use crate::games::GameId;
use crate::home::About;
use crate::link::witness::relays_in;
use crate::link::{Address, Event, Invite, NetOptions, Refusal, Route};
use crate::model::MatchTerms;
use crate::report::{card_differences, names_in};
use crate::with_game;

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
    /// How each card of a custom set differs from the released one, a phrase each.
    pub card_differences: Vec<String>,
    /// The witness that the terms name.
    pub witness: Option<OfferedWitness>,
}

/// The node that a guest is asked to trust with time.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct OfferedWitness {
    /// Its key in hex.
    pub key: String,
    /// Where it is, by the player's settings or the invite.
    pub addresses: Vec<Address>,
    /// Whether the player has saved or named it, or has called [`Invitation::trust_witness`].
    pub is_trusted: bool,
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

impl Node {
    /// Reaches a host and fetches the offer, telling `progress` each step. Drop it to give up.
    pub async fn approach(
        &self,
        invite: &Invite,
        net: &NetOptions,
        progress: impl FnMut(&str) + Send,
    ) -> Result<Invitation> {
        self.approach_hearing(invite, net, steps(progress)).await
    }

    /// As [`Node::approach`], for a caller that words the link's events itself.
    pub(crate) async fn approach_hearing(
        &self,
        invite: &Invite,
        net: &NetOptions,
        mut hear: impl FnMut(&Event) + Send,
    ) -> Result<Invitation> {
        if let Some(name) = self.home().joined_with(invite)? {
            return Err(Error::new(format!("you have joined this match already; resume {name}")));
        }
        let route = Route::join(invite).map_err(Error::new)?;
        let mut arrival = Arrival::open(self, route, invite, net).await?;
        let message = arrival.next_message(&*self.platform, &mut hear).await?;
        let offer = Offer::from_message(&message).map_err(Error::new)?;
        if offer.host().key != invite.key {
            return Err(Error::new("the offer is not signed by the key in the invite"));
        }
        let game: GameId = offer.terms().game.parse()?;
        let card_source = with_game!(game, G => card_set::<G>(offer.terms()).map_err(Error::new)?.source().to_owned());
        let [name, _] = names_in(&[offer.host()]);
        let terms = MatchTerms::new(game, offer.terms());
        let card_differences = card_differences(offer.terms()).unwrap_or_default();
        let witness = offer.terms().options.witness.map(|key| OfferedWitness {
            key: key.to_string(),
            addresses: self
                .find_witness(key, net, &relays_in(&invite.addresses))
                .unwrap_or_default(),
            is_trusted: self.trusted_witnesses(net).iter().any(|it| it.witness() == Some(key)),
        });
        let key = offer.host().key.to_string();
        let offered = Offered { name, key, terms, card_differences, witness };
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

    pub(super) fn terms(&self) -> &Terms {
        self.offer.terms()
    }

    /// Whether the host is still connected, unless they have turned this node away.
    pub(crate) fn is_host_there(&mut self) -> Result<bool, Refusal> {
        self.arrival.as_mut().map_or(Ok(false), Arrival::catch_up)
    }

    /// Says that the player has seen who the offer's witness is, and trusts it for this match.
    pub fn trust_witness(&mut self) {
        self.offered.witness.iter_mut().for_each(|witness| witness.is_trusted = true);
    }

    /// Where the offer's witness is, if the player may be seated under it.
    fn witness_addresses(&self) -> Result<Vec<Address>> {
        match &self.offered.witness {
            None => Ok(Vec::new()),
            Some(OfferedWitness { key, is_trusted: false, .. }) => Err(Error::new(format!(
                "the match has a witness ({key:.12}) that you have not chosen to trust"
            ))),
            Some(OfferedWitness { addresses, .. }) if addresses.is_empty() => Err(Error::new(
                "the invite does not say where its witness is, since the host had not reached it; \
                 ask them for a new invite",
            )),
            Some(witness) => Ok(witness.addresses.clone()),
        }
    }

    /// Sits down. If the deck is refused, the invitation can still be accepted with another.
    pub async fn accept(&mut self, deck: &DeckChoice, player: Controller) -> Result<MatchHandle> {
        let (node, game) = (&self.node, self.offered.terms.game);
        let witness = self.witness_addresses()?;
        with_game!(game, G => {
            let signed = node.accept::<G>(&self.offer, &node.name()?, deck, node.home())?;
            let files = node.new_match_files(game)?;
            let witness_link = node.link_witness(&self.offer, &witness).await?;
            let Arrival { link, route, state } =
                self.arrival.take().ok_or_else(|| Error::new("this offer has been accepted already"))?;
            let about = About { witness, ..About::online(Seat::Guest, route) };
            let mut seat = node.begin(signed, files, about, player)?;
            seat.witness_link = witness_link;
            Ok(node.run(seat, link, state))
        })
    }
}
